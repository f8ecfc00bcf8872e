#include "ui/views/builders.h"

#include <format>

namespace basislab {
namespace {

using Keys = std::vector<std::string>;

Keys concatenateKeys(std::initializer_list<Keys> keyLists) {
    Keys result;
    for (const Keys& keys : keyLists) {
        result.append_range(keys);
    }
    return result;
}

Keys getMethodToggleKeys(const std::string& prefix = "show-") {
    Keys keys;
    for (const FitMethod& method : getFitMethods()) {
        keys.push_back(prefix + std::string(method.key));
    }
    return keys;
}

Keys getCurvePlotKeys() {
    return {"show-truth", "x-range", "t-range", "slice-input", "slice-at"};
}

Keys getValidationKeys() {
    return {"validation", "folds", "shuffle-folds", "leave-one-out"};
}

Keys getErrorKeys() {
    return concatenateKeys({getValidationKeys(),
                            {"ensemble-fit", "metric", "log-errors", "show-training", "show-test",
                             "show-validation", "show-loo"}});
}

std::vector<View> makeFitViews() {
    const Keys layerKeys{
        "show-band",       "show-wide-band", "show-split", "show-ml-band", "show-draws",
        "draws",           "show-residuals", "show-basis", "weight-basis", "show-test-points",
        "predict-at",      "alpha",          "beta",       "ln-lambda",    "lock-beta",
        "follow-evidence", "basis",          "order",      "width"};
    return {
        {.name = "data",
         .title = "Data and fits",
         .buildFigure = makeDataFigure,
         .methodScope = MethodScope::enabled,
         .dependencyKeys = concatenateKeys({getMethodToggleKeys(),
                                            getCurvePlotKeys(),
                                            layerKeys,
                                            {"show-confidence", "level", "show-target-density"}}),
         .columnSpan = 2},
        {.name = "coefficients",
         .title = "Coefficients",
         .buildFigure = makeCoefficientsFigure,
         .methodScope = MethodScope::enabled,
         .controlKeys = {"metric"},
         .dependencyKeys = concatenateKeys({getMethodToggleKeys(), getValidationKeys()}),
         .columnSpan = 2,
         .role = ViewRole::coefficients},
        {.name = "points",
         .title = "Points",
         .buildFigure = makePointsFigure,
         .methodScope = MethodScope::selected,
         .role = ViewRole::pointTable},
        {.name = "calculation",
         .title = "Calculation",
         .buildFigure = makeCalculationFigure,
         .topic = ViewTopic::leastSquares,
         .methodScope = MethodScope::enabled,
         .controlKeys = {"alpha", "beta", "predict-at"},
         .dependencyKeys =
             concatenateKeys({getMethodToggleKeys(), {"show-band", "show-draws", "slice-input", "slice-at"}}),
         .columnSpan = 3,
         .role = ViewRole::calculation},
        {.name = "surface",
         .title = "Fit over two inputs",
         .buildFigure = makeSurfaceFigure,
         .methodScope = MethodScope::enabled,
         .controlKeys = {"fit", "slice-input", "surface-input"},
         .dependencyKeys = concatenateKeys({getMethodToggleKeys(), {"ensemble-fit", "slice-at"}}),
         .columnSpan = 2,
         .role = ViewRole::surface},
        {.name = "predicted",
         .title = "Observed against predicted",
         .buildFigure = makePredictedFigure,
         .methodScope = MethodScope::enabled,
         .controlKeys = {"fit"},
         .dependencyKeys = concatenateKeys({getMethodToggleKeys(), {"ensemble-fit", "show-test-points"}})},
        {.name = "weights",
         .title = "Weights",
         .buildFigure = makeWeightsFigure,
         .methodScope = MethodScope::enabled,
         .dependencyKeys = getMethodToggleKeys(),
         .exportsWeights = true},
        {.name = "residuals",
         .title = "Residuals",
         .buildFigure = makeResidualsFigure,
         .methodScope = MethodScope::enabled,
         .dependencyKeys = getMethodToggleKeys(),
         .columnSpan = 2},
    };
}

std::vector<View> makeAnalysisViews() {
    const Keys singleFitKeys{"ensemble-fit", "fit"};
    const Keys ensembleKeys = concatenateKeys({singleFitKeys, {"datasets"}});
    const Keys ensembleSweepKeys = concatenateKeys({ensembleKeys, getValidationKeys(), {"log-errors"}});
    return {
        {.name = "folds",
         .title = "Cross-validation folds",
         .buildFigure = makeFoldsFigure,
         .topic = ViewTopic::validation,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit", "validation", "folds", "hold-out", "fold", "predict-at"},
         .dependencyKeys =
             concatenateKeys({singleFitKeys, getValidationKeys(), getCurvePlotKeys(), {"metric"}})},
        {.name = "errors",
         .title = "Error against complexity",
         .buildFigure = makeSelectedErrorsFigure,
         .topic = ViewTopic::validation,
         .methodScope = MethodScope::scored,
         .controlKeys = {"fit"},
         .dependencyKeys = concatenateKeys(
             {getErrorKeys(), getMethodToggleKeys("score-"), {"also-scored", "against", "last-order"}}),
         .sweepsChosenSetting = true},
        {.name = "picks",
         .title = "Model selection by validation",
         .buildFigure = makeModelSelectionFigure,
         .topic = ViewTopic::validation,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit"},
         .dependencyKeys =
             concatenateKeys({singleFitKeys, getValidationKeys(), {"against", "last-order", "metric"}}),
         .sweepsChosenSetting = true},
        {.name = "ensemble",
         .title = "Fits to many data sets",
         .buildFigure = makeEnsembleFigure,
         .topic = ViewTopic::biasVariance,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit", "fits-so-far", "dataset"},
         .dependencyKeys = concatenateKeys({ensembleKeys, getCurvePlotKeys()})},
        {.name = "bias-variance",
         .title = "Bias–variance trade-off",
         .buildFigure = makeSelectedBiasVarianceFigure,
         .topic = ViewTopic::biasVariance,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit"},
         .dependencyKeys = concatenateKeys({ensembleSweepKeys, {"against", "last-order"}}),
         .sweepsChosenSetting = true},
        {.name = "error-parts",
         .title = "Bias–variance decomposition",
         .buildFigure = makeErrorComponentsFigure,
         .topic = ViewTopic::biasVariance,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit"},
         .dependencyKeys = concatenateKeys({ensembleKeys, getValidationKeys()})},
        {.name = "bias-variance-x",
         .title = "Bias and variance along x",
         .buildFigure = makePointwiseBiasVarianceFigure,
         .topic = ViewTopic::biasVariance,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit"},
         .dependencyKeys = concatenateKeys({ensembleKeys, {"log-errors"}})},
        {.name = "noise-estimate",
         .title = "ML estimate of the noise",
         .buildFigure = makeNoiseEstimateFigure,
         .topic = ViewTopic::leastSquares,
         .controlKeys = {"datasets"}},
        {.name = "compare",
         .title = "Model comparison",
         .buildFigure = makeComparisonFigure,
         .topic = ViewTopic::validation,
         .methodScope = MethodScope::selected,
         .controlKeys = {"fit", "tune"},
         .dependencyKeys = concatenateKeys(
             {ensembleKeys, getValidationKeys(), getCurvePlotKeys(), {"overlay", "predict-at", "metric"}}),
         .columnSpan = 2,
         .comparesModels = true},
    };
}

/// Returns an error view and a bias–variance view for each setting, independent of the scene's selection.
std::vector<View> makeSweepViews() {
    std::vector<View> result;
    for (const SweptSetting& setting : getSweptSettings()) {
        const std::string name(setting.name);
        const std::string titleSuffix = std::format(" against {}", setting.inlineName);
        const Keys rangeKeys = setting.rangeKey.empty() ? Keys() : Keys{std::string(setting.rangeKey)};
        result.push_back(
            {.name = "errors-" + name,
             .title = "Error" + titleSuffix,
             .buildFigure =
                 [&setting](const ViewRequest& request) { return makeErrorsFigure(request, setting); },
             .methodScope = MethodScope::enabled,
             .dependencyKeys = concatenateKeys({getErrorKeys(), getMethodToggleKeys(), rangeKeys}),
             .availability = ViewAvailability::byName,
             .sweptSetting = &setting});
        result.push_back(
            {.name = "bias-variance-" + name,
             .title = "Bias and variance" + titleSuffix,
             .buildFigure =
                 [&setting](const ViewRequest& request) { return makeBiasVarianceFigure(request, setting); },
             .methodScope = MethodScope::enabled,
             .controlKeys = {"fit"},
             .dependencyKeys = concatenateKeys(
                 {getValidationKeys(), rangeKeys, {"ensemble-fit", "datasets", "log-errors"}}),
             .availability = ViewAvailability::byName,
             .sweptSetting = &setting,
             .substitutesMethod = true});
    }
    return result;
}

std::vector<View> makeLinearModelViews() {
    const Keys weightPairKeys{"weight-across", "weight-up"};
    const Keys timelineKeys = concatenateKeys({{"seen", "newest-likelihood"}, weightPairKeys});
    const Keys priorShapeKeys{"prior-sd-across", "prior-sd-up", "prior-correlation"};
    const Keys priorMeanKeys{"prior-mean-across", "prior-mean-up"};
    const Keys markerKeys{"draws", "show-draws", "show-truth", "show-ml", "show-map"};
    const Keys penaltyKeys = concatenateKeys({{"ln-lambda"}, weightPairKeys});
    const Keys basisKeys{"basis", "order", "width"};
    const Keys featureKeys{"terms", "interactions", "intercept", "scale-features"};
    return {
        {.name = "basis",
         .title = "Basis functions",
         .buildFigure = makeBasisFigure,
         .topic = ViewTopic::leastSquares,
         .methodScope = MethodScope::none,
         .controlKeys = basisKeys,
         .dependencyKeys = concatenateKeys({featureKeys, {"domain", "standardize", "x-range"}})},
        {.name = "design-matrix",
         .title = "Design matrix Φ",
         .buildFigure = makeDesignMatrixFigure,
         .topic = ViewTopic::leastSquares,
         .methodScope = MethodScope::none,
         .controlKeys = basisKeys,
         .dependencyKeys = concatenateKeys(
             {featureKeys, {"domain", "standardize", "spacing", "points", "seed", "seen", "hold-out"}})},
        {.name = "weight-update",
         .title = "Weight space",
         .buildFigure = makeWeightUpdateFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = timelineKeys,
         .dependencyKeys = concatenateKeys({markerKeys, priorMeanKeys, priorShapeKeys}),
         .columnSpan = 2},
        {.name = "weight-space",
         .title = "Weight space, side by side",
         .buildFigure = makeWeightSpaceFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = concatenateKeys({timelineKeys, priorShapeKeys, {"adopt-posterior"}}),
         .dependencyKeys = concatenateKeys({markerKeys, priorMeanKeys}),
         .columnSpan = 2,
         .availability = ViewAvailability::byName,
         .exportsWeights = true},
        {.name = "weight-estimates",
         .title = "Posterior of the weights",
         .buildFigure = makeWeightEstimatesFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = timelineKeys,
         .dependencyKeys = concatenateKeys({priorMeanKeys, priorShapeKeys}),
         .exportsWeights = true},
        {.name = "error-surface",
         .title = "Error surface",
         .buildFigure = makeErrorSurfaceFigure,
         .topic = ViewTopic::leastSquares,
         .methodScope = MethodScope::selected,
         .controlKeys =
             concatenateKeys({{"fit", "steps", "learning-rate", "scale-features"}, weightPairKeys}),
         .dependencyKeys =
             concatenateKeys({basisKeys, {"initial-weights", "terms", "interactions", "intercept"}}),
         .columnSpan = 2,
         .exportsWeights = true},
        {.name = "geometry",
         .title = "Geometry of least squares",
         .buildFigure = makeGeometryFigure,
         .topic = ViewTopic::leastSquares,
         .dependencyKeys = {"turn", "tilt"}},
        {.name = "lasso-ridge",
         .title = "Lasso and ridge constraints",
         .buildFigure = makeLassoRidgeFigure,
         .topic = ViewTopic::regularization,
         .controlKeys = penaltyKeys,
         .columnSpan = 2},
        {.name = "penalty-weights",
         .title = "Weights of ML, the lasso and ridge",
         .buildFigure = makePenaltyWeightsFigure,
         .topic = ViewTopic::regularization,
         .controlKeys = penaltyKeys,
         .exportsWeights = true},
        {.name = "constraint",
         .title = "Constraint region for any q",
         .buildFigure = makeConstraintFigure,
         .topic = ViewTopic::regularization,
         .controlKeys = concatenateKeys({{"q"}, weightPairKeys}),
         .exportsWeights = true},
        {.name = "path",
         .title = "Regularization path",
         .buildFigure = makePenaltyPathFigure,
         .topic = ViewTopic::regularization,
         .controlKeys = {"q"},
         .exportsWeights = true},
        {.name = "evidence-order",
         .title = "Evidence",
         .buildFigure = makeEvidenceOrderFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = {"maximize-evidence"},
         .dependencyKeys = {"last-order"},
         .columnSpan = 2},
        {.name = "evidence-map",
         .title = "Evidence over α and β",
         .buildFigure = makeEvidenceMapFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = {"maximize-evidence"},
         .columnSpan = 2,
         .availability = ViewAvailability::byName},
        {.name = "evidence-picks",
         .title = "Model selection by the evidence",
         .buildFigure = makeEvidenceSelectionFigure,
         .topic = ViewTopic::bayesian,
         .dependencyKeys = {"last-order"}},
        {.name = "kernel",
         .title = "Equivalent kernel",
         .buildFigure = makeKernelFigure,
         .topic = ViewTopic::bayesian,
         .controlKeys = {"probe"},
         .dependencyKeys = {"x-range"},
         .dependsOnHover = true},
    };
}

std::vector<View> makePrimerViews() {
    std::vector<View> primers{
        {.name = "joint",
         .title = "An illness and its test",
         .buildFigure = makeJointProbabilityFigure,
         .controlKeys = {"ill-share", "detection-rate", "false-alarm-rate", "given"}},
        {.name = "gaussian",
         .title = "A Gaussian",
         .buildFigure = makeGaussianFigure,
         .controlKeys = {"gaussian-mean", "gaussian-sd", "sample-size"},
         .dependencyKeys = {"seed"}},
        {.name = "gaussian-2d",
         .title = "A Gaussian in two dimensions",
         .buildFigure = makeBivariateGaussianFigure,
         .controlKeys = {"gaussian-mean", "gaussian-sd", "gaussian-sd-up", "gaussian-correlation",
                         "sample-size"},
         .dependencyKeys = {"seed"}},
        {.name = "coin",
         .title = "A biased coin",
         .buildFigure = makeCoinFigure,
         .controlKeys = {"flips", "heads-chance", "prior-heads", "prior-tails"},
         .dependencyKeys = {"seed"}},
        {.name = "decision",
         .title = "Two classes",
         .buildFigure = makeDecisionFigure,
         .controlKeys = {"class-prior", "separation", "spread-ratio", "decision-stage"}},
        {.name = "dimensions",
         .title = "Coefficients of a polynomial",
         .buildFigure = makeDimensionsFigure,
         .controlKeys = {"inputs"},
         .dependencyKeys = {"order"}},
    };
    for (View& primer : primers) {
        primer.methodScope = MethodScope::none;
        primer.availability = ViewAvailability::inLessons;
    }
    return primers;
}

} // namespace

const std::vector<View>& getViews() {
    static const std::vector<View> registry = [] {
        std::vector<View> result;
        for (const auto makeViews :
             {makeFitViews, makeAnalysisViews, makeSweepViews, makeLinearModelViews, makePrimerViews}) {
            result.append_range(makeViews());
        }
        return result;
    }();
    return registry;
}

} // namespace basislab
