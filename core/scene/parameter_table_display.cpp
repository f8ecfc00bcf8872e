#include "core/scene/input_selection.h"
#include "core/scene/parameter_builder.h"
#include "core/scene/row_roles.h"
#include "core/scene/swept_settings.h"

namespace basislab::rows {
namespace {

std::vector<Choice> makeSweptChoices() {
    std::vector<Choice> choices = makeChoices(getSweptSettings(), &SweptSetting::name, &SweptSetting::symbol);
    choices.insert(choices.begin(), Choice{"auto", "Auto"});
    return choices;
}

} // namespace

ParameterList makeViewParameters() {
    constexpr auto view = ParameterGroup::view;
    return {
        ParameterBuilder(view, "draws", "Posterior samples",
                         "The number of functions that are sampled from the posterior.")
            .bindField(&Display::posteriorSampleCount)
            .withFullSlider({1, 100})
            .withCondition(bindPart(&Display::showPosteriorSamples))
            .markAdvanced(),
        ParameterBuilder(view, "level", "Confidence level",
                         "The probability that a confidence or prediction interval of ML covers its value, "
                         "if the model is correct.")
            .bindField(&Display::confidenceLevel)
            .withLimits({1e-6, 1 - 1e-6})
            .withSlider(linear, {0.5, 0.99})
            .withStep(0.01)
            .withCondition(bindPart(&Display::showConfidenceInterval))
            .markAdvanced(),
        ParameterBuilder(view, "weight-basis", "Weight the basis functions",
                         "Multiplies each basis function by its weight, so that they add up to the MAP fit, "
                         "or to the ML fit if MAP is hidden. Formula: wⱼ φⱼ(x).")
            .bindField(&Display::showWeightedBasis)
            .withCondition(bindPart(&Display::showBasis)),
        ParameterBuilder(view, "last-order", "Orders up to",
                         "The highest order on the order axis. It may be greater than N.")
            .bindField(&Display::maxPlottedOrder)
            .withFullSlider({1, maxOrder})
            .withAutomaticValue([](const Scene& scene) { return scene.model.order <= 12 ? 12 : maxOrder; })
            .markAdvanced(),
        ParameterBuilder(
            view, "metric", "Error metric",
            "The measure of error: the root-mean-square error (RMS), the mean squared error (MSE), the "
            "residual sum of squares (RSS), or the fraction of the variance of t that the fit explains (R²).")
            .bindField(&Display::metric, {{"rms", "RMS"}, {"mse", "MSE"}, {"rss", "RSS"}, {"r2", "R²"}})
            .markAdvanced(),
        ParameterBuilder(view, "log-errors", "Errors on a log axis",
                         "A logarithmic axis shows very small and very large errors in one plot.")
            .bindField(&Display::useLogErrorAxis)
            .markAdvanced(),
        ParameterBuilder(view, "ensemble-fit", "Fit", "The method that is fitted to each data set or fold.")
            .bindField(&Model::selectedMethod)
            .withChoices(makeChoices(getFitMethods(), &FitMethod::key, &FitMethod::label))
            .markModelSetting()
            .markOnDemand(),
        ParameterBuilder(ParameterGroup::layout, "also-scored", "Also scored",
                         "The other fits whose errors are plotted in the view errors, separated by commas.")
            .bindField(&Display::extraScoredMethods)
            .runAfterSet([](const Scene& scene) { listScoredMethods(scene.model, scene.display); }),
        ParameterBuilder(ParameterGroup::layout, "against", "Against",
                         "The setting on the horizontal axis of the views errors and bias-variance. Auto is "
                         "the main complexity setting of the fit.")
            .bindField(&Display::sweptSettingName)
            .withChoices(makeSweptChoices()),
        ParameterBuilder(view, "fold", "Show fold", "The fold that is held out from the fit that is drawn.")
            .bindField(&Display::selectedFold)
            .withLimits({1, 2e6})
            .withSlider(linear,
                        [](const Scene& scene) {
                            return Interval{1, std::max(2.0, 1.0 * getEffectiveFoldCount(scene))};
                        })
            .withCondition(usesFolds)
            .markOnDemand(),
        ParameterBuilder(
            view, "slice-input", "Slice along",
            "The name or number of the input on the horizontal axis, if there are several inputs.")
            .bindAccessors<std::string>(
                [](const Scene& scene) { return std::to_string(scene.display.sliceInputIndex + 1); },
                [](Scene& scene, const std::string& text) {
                    selectSliceInput(scene.display, parseInputReference(scene.data, text));
                })
            .withCondition(bindPart(&Data::hasSeveralInputs)),
        ParameterBuilder(view, "surface-input", "Second input",
                         "The name or number of the input on the vertical axis of the surface.")
            .bindAccessors<std::string>(
                [](const Scene& scene) { return std::to_string(scene.display.surfaceInputIndex + 1); },
                [](Scene& scene, const std::string& text) {
                    scene.display.surfaceInputIndex = parseInputReference(scene.data, text);
                })
            .withCondition([](const Scene& scene) { return scene.data.getInputCount() > 2; })
            .markOnDemand(),
        ParameterBuilder(
            ParameterGroup::layout, "slice-at", "Slice at",
            "The values at which a slice holds the other inputs, such as weight=3000;origin=USA. "
            "An input that is not listed is held at its mean, or at its most frequent level.")
            .bindAccessors<std::string>(formatFixedInputValues, parseFixedInputValues),
        ParameterBuilder(
            view, "predict-at", "Predict at x",
            "Marks the prediction of the fit at this x, which may be outside the range of the data.")
            .bindField(&Display::predictionX)
            .withLimits({-maxAbsValue, maxAbsValue})
            .withAutomaticValue([](const Scene&) { return NAN; })
            .markAdvanced(),
        ParameterBuilder(ParameterGroup::layout, "overlay", "Overlay",
                         "Draws the compared models in one plot.")
            .bindField(&Comparison::overlay),
        ParameterBuilder(view, "fits-so-far", "Fits shown",
                         "Draws only this number of fits. The play button adds the fits one at a time.")
            .bindField(&Display::visibleFitCount)
            .withLimits({1, 2000})
            .withAutomaticValue([](const Scene& scene) { return scene.validation.datasetCount; })
            .withSlider(SliderScale::count,
                        [](const Scene& scene) {
                            return Interval{1, static_cast<double>(scene.validation.datasetCount)};
                        })
            .runAfterSet([](Scene& scene) {
                scene.display.visibleFitCount = scene.display.visibleFitCount < scene.validation.datasetCount
                                                    ? scene.display.visibleFitCount
                                                    : std::nullopt;
            })
            .markOnDemand(),
        ParameterBuilder(
            view, "dataset", "Show data set",
            "Shows the points of one data set together with its fit. At 0, no data set is shown.")
            .bindField(&Display::selectedDataset)
            .withLimits({0, 2000})
            .withSlider(linear,
                        [](const Scene& scene) {
                            return Interval{0, static_cast<double>(scene.validation.datasetCount)};
                        })
            .markOnDemand(),
        ParameterBuilder(view, "newest-likelihood", "Likelihood of the newest point",
                         "Shows the likelihood of only the newest data point, as a function of the weights.")
            .bindField(&Display::showLastPointLikelihood)
            .markOnDemand(),
        ParameterBuilder(view, "turn", "Turn",
                         "The rotation of the drawing, in degrees. Dragging the drawing also changes it.")
            .bindField(&Display::azimuth)
            .withFullSlider({-180, 180})
            .markOnDemand(),
        ParameterBuilder(view, "tilt", "Tilt",
                         "The tilt of the drawing, in degrees. Dragging the drawing also changes it.")
            .bindField(&Display::elevation)
            .withFullSlider({-90, 90})
            .markOnDemand(),
        ParameterBuilder(view, "probe", "Kernel at",
                         "The x at which the equivalent kernel is drawn while the pointer is outside the "
                         "plot, as a fraction of the domain.")
            .bindField(&Display::kernelPosition)
            .withFullSlider({0, 1})
            .markOnDemand(),
    };
}

ParameterList makeLayerParameters() {
    constexpr auto layer = ParameterGroup::layer;
    return {
        ParameterBuilder(layer, "show-truth", "True function",
                         "The function from which the data points were sampled. Formula: h(x).")
            .bindField(&Display::showTruth)
            .withCondition(bindPart(&Data::hasTruth)),
        ParameterBuilder(layer, "show-ml", "ML",
                         "The maximum likelihood (ML) fit, which equals the least-squares fit. Φ⁺ is the "
                         "pseudo-inverse of the design matrix. Formula: w = Φ⁺t.")
            .bindField(&Display::showMl),
        ParameterBuilder(layer, "show-map", "MAP",
                         "The maximum a posteriori (MAP) fit, which is also the mean of the predictive "
                         "distribution. Formula: m = βSΦᵀt.")
            .bindField(&Display::showMap),
        ParameterBuilder(layer, "show-band", "Predictive ±1 sd",
                         "The predictive interval of ±1 standard deviation. The model expects it to contain "
                         "68% of new points. Formula: √(1/β + φᵀSφ).")
            .bindField(&Display::showBand),
        ParameterBuilder(layer, "show-wide-band", "±2 sd",
                         "The predictive interval of ±2 standard deviations. The model expects it to contain "
                         "95% of new points. Formula: 2√(1/β + φᵀSφ).")
            .bindField(&Display::showWideBand),
        ParameterBuilder(layer, "show-split", "Uncertainty",
                         "Shows the two parts of the predictive variance: the noise, which is irreducible, "
                         "and the parameter uncertainty, which more data reduce. Formula: 1/β + φᵀSφ.")
            .bindField(&Display::showVarianceComponents),
        ParameterBuilder(layer, "show-ml-band", "ML ±1 sd",
                         "The predictive interval of ML, which is ±1 standard deviation of the estimated "
                         "noise at every x. Formula: ±√(1/β_ML).")
            .bindField(&Display::showMlBand),
        ParameterBuilder(
            layer, "show-confidence", "ML confidence interval",
            "If the model is correct, this interval covers the expected target at one x with the probability "
            "of the confidence level. Here s is the residual standard error. "
            "Formula: y(x) ± t* s √(φᵀ(ΦᵀΦ)⁻¹φ).")
            .bindField(&Display::showConfidenceInterval),
        ParameterBuilder(layer, "show-target-density", "Density of the target",
                         "The Gaussian density of t at one x, drawn along the t axis. It is the predictive "
                         "distribution, or that of ML if MAP is hidden. Formula: p(t | x).")
            .bindField(&Display::showTargetDensity),
        ParameterBuilder(layer, "show-draws", "Posterior samples",
                         "Functions whose weights are sampled from the posterior, or from the prior if there "
                         "are no data points. Formula: w ~ N(m, S).")
            .bindField(&Display::showPosteriorSamples),
        ParameterBuilder(
            layer, "show-residuals", "Residuals",
            "The difference between the target of each data point and the fit. Formula: t − y(x).")
            .bindField(&Display::showResiduals),
        ParameterBuilder(layer, "show-basis", "Basis",
                         "The basis functions, of which the fits are linear combinations. Formula: φⱼ(x).")
            .bindField(&Display::showBasis),
        ParameterBuilder(layer, "show-test-points", "Test points",
                         "The points on which the test error is measured: the test set, or else 1,000 newly "
                         "sampled points.")
            .bindField(&Display::showTestPoints)
            .withCondition(hasTestSet),
        ParameterBuilder(layer, "show-training", "Training", "The error on the points that were fitted.")
            .bindField(&Display::showTraining),
        ParameterBuilder(layer, "show-test", "Test",
                         "The error on the test set, or else on 1,000 newly sampled points. It estimates the "
                         "generalization error, and must not be used for model selection.")
            .bindField(&Display::showTest)
            .withCondition(hasTestSet),
        ParameterBuilder(
            layer, "show-validation", "Validation",
            "The error on points that were held out from the fit. It is the criterion for model selection.")
            .bindField(&Display::showValidation)
            .withCondition(
                [](const Scene& scene) { return scene.data.hasTruth() && !hasValidationSet(scene); }),
        ParameterBuilder(
            layer, "show-loo", "Leave-one-out",
            "The cross-validation error when each point in turn is predicted by the fit to all other points.")
            .bindField(&Display::showLeaveOneOut)
            .withCondition(bindPart(&Data::hasTruth)),
    };
}

ParameterList makeLayoutParameters() {
    constexpr auto layout = ParameterGroup::layout;
    return {
        ParameterBuilder(layout, "upper-views", "Upper views",
                         "The views in the upper row of the window, separated by commas.")
            .bindField(&Display::upperViews),
        ParameterBuilder(layout, "lower-views", "Lower views",
                         "The views in the lower row of the window, separated by commas.")
            .bindField(&Display::lowerViews),
        ParameterBuilder(layout, "x-range", "Range of x", "The visible range of the x axis.")
            .bindField(&Display::xRange),
        ParameterBuilder(layout, "t-range", "Range of t", "The visible range of the t axis.")
            .bindField(&Display::tRange),
    };
}

} // namespace basislab::rows
