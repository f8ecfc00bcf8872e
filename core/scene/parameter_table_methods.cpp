#include "core/base/input_error.h"
#include "core/methods/distance_space.h"
#include "core/methods/gradient_descent.h"
#include "core/scene/method_visibility.h"
#include "core/scene/parameter_builder.h"
#include "core/scene/row_roles.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab::rows {
namespace {

/// Returns the slider's minimum: 1 if `method` is selected, since 0 disables it, or else 0.
double getSliderMinimum(std::string_view method, const Model& model) {
    return model.selectedMethod == method ? 1 : 0;
}

DistanceSpace getDistanceSpace(const Data& data, const Model& model) {
    return {data.getInputs(), model.standardize};
}

/// Returns the automatic learning rate for the training points, or 1 if there are none.
double computeAutomaticLearningRate(const Scene& scene) {
    const Samples allPoints = generateAllPoints(scene.data);
    const IndexRange excludedRows = getExcludedRows(scene);
    const int activeCount = scene.data.getActivePointCount();
    const auto points = std::make_shared<const Samples>(removeHeldOutPoints(
        filterPoints(allPoints, [&](int n) { return n < activeCount && !excludedRows.contains(n); }),
        scene.validation));
    return points->size() == 0 ? 1
                               : computeDefaultLearningRate(
                                     TrainingContext(points, scene.getFeatureMap(), {}, plotTolerance));
}

std::string formatInitialWeights(const Scene& scene) {
    std::vector<std::string> texts;
    for (const double weight : *scene.model.initialWeights) {
        texts.push_back(formatExact(weight));
    }
    return joinText(texts, ",");
}

void assignInitialWeights(Scene& scene, const std::string& list) {
    Values weights;
    for (const std::string& text : splitText(list, ',')) {
        const std::optional<double> weight = parseNumber(text);
        if (!weight || std::abs(*weight) > maxAbsValue) {
            throw InputError(std::format(
                "initial-weights must be numbers from −1e100 to 1e100 with commas between them, not “{}”.",
                text));
        }
        weights.push_back(*weight);
    }
    scene.model.initialWeights = std::move(weights);
}

/// Builds a derived layer toggle of `method`. `setValue` is called only if the value changes.
ParameterBuilder makeMethodToggle(const FitMethod& method, const std::string& key, std::string_view help,
                                  bool (*getValue)(const Scene&, const FitMethod&),
                                  void (*setValue)(Scene&, const FitMethod&, bool)) {
    const auto assignIfChanged = [=, &method](Scene& scene, bool isOn) {
        if (isOn != getValue(scene, method)) {
            setValue(scene, method, isOn);
        }
    };
    return ParameterBuilder(ParameterGroup::layer, key, std::string(method.label),
                            std::format("{}: {}", method.label, help))
        .bindDerived<bool>([=, &method](const Scene& scene) { return getValue(scene, method); },
                           assignIfChanged);
}

bool isMethodScored(const Scene& scene, const FitMethod& method) {
    return std::ranges::contains(listScoredMethods(scene.model, scene.display), &method);
}

} // namespace

ParameterList makeMethodParameters() {
    constexpr auto alternatives = ParameterGroup::alternatives;
    const auto hasKernel = [](const Scene& scene) { return scene.model.kernel != Kernel::none; };
    return {
        ParameterBuilder(alternatives, "q", "Exponent q",
                         "The exponent of the penalty: 2 is ridge regression (L2, the MAP fit), and 1 is the "
                         "lasso (L1). Any q other than 2 adds a fit. Formula: (λ/2) Σ|wⱼ|^q.")
            .bindField(&Model::q)
            .withFullSlider({0.5, 4})
            .withStep(0.05)
            .markAdvanced(),
        ParameterBuilder(alternatives, "noise-model", "Noise",
                         "The noise distribution that the model assumes. Laplace or Student noise adds a "
                         "robust fit, which is less sensitive to outliers in t.")
            .bindField(&Model::noiseModel,
                       {{"gaussian", "Gaussian"}, {"laplace", "Laplace"}, {"student", "Student (ν = 4)"}})
            .runAfterSet(deselectDisabledMethods)
            .markAdvanced(),
        ParameterBuilder(alternatives, "kernel", "GP kernel",
                         "Adds a Gaussian process, which is a prior over functions. The kernel is the "
                         "covariance function of that prior.")
            .bindField(
                &Model::kernel,
                {{"none", "None"}, {"rbf", "RBF"}, {"matern32", "Matérn 3/2"}, {"periodic", "Periodic"}})
            .runAfterSet(deselectDisabledMethods)
            .markAdvanced(),
        ParameterBuilder(alternatives, "length-scale", "Length scale ℓ",
                         "The distance along x over which the function values are strongly correlated. Auto "
                         "is tuned by the evidence, or else a tenth of the domain, or 1 for the periodic "
                         "kernel. Formula: a² exp(−d²/2ℓ²).")
            .bindField(&Model::lengthScale)
            .withLimits(positiveRange)
            .withSlider(logarithmic,
                        [](const Scene& scene) {
                            return getLengthSliderRange(getKernelExtent(
                                scene.model.kernel, getDistanceSpace(scene.data, scene.model)));
                        })
            .withAutomaticValue(&Scene::getLengthScale)
            .withCondition(hasKernel),
        ParameterBuilder(alternatives, "amplitude", "Amplitude a",
                         "The prior standard deviation of the function values. Auto is tuned by the "
                         "evidence, or else 1. Formula: a² exp(−d²/2ℓ²).")
            .bindField(&Model::amplitude)
            .withLimits(positiveRange)
            .withSlider(logarithmic, {0.01, 100})
            .withAutomaticValue(&Scene::getAmplitude)
            .withCondition(hasKernel),
        ParameterBuilder(
            alternatives, "period", "Period p",
            "The distance along x after which the process repeats. Auto is the length of the domain. "
            "Formula: a² exp(−2 sin²(πd/p)/ℓ²).")
            .bindField(&Model::period)
            .withLimits(positiveRange)
            .withSlider(logarithmic,
                        [](const Scene& scene) {
                            return Interval{0.02 * scene.data.domain.length(),
                                            2 * scene.data.domain.length()};
                        })
            .withAutomaticValue([](const Scene& scene) { return scene.data.domain.length(); })
            .withCondition([](const Scene& scene) { return scene.model.kernel == Kernel::periodic; }),
        ParameterBuilder(alternatives, "neighbours", "Neighbours K",
                         "Adds a fit that averages the targets of the K nearest points. A smaller K gives a "
                         "higher variance, and 0 turns the fit off.")
            .bindField(&Model::neighborCount)
            .runAfterSet(deselectDisabledMethods)
            .withLimits({0, 1e6})
            .withSlider(SliderScale::count,
                        [](const Scene& scene) {
                            return Interval{getSliderMinimum("knn", scene.model),
                                            std::max(10.0, 1.0 * scene.data.getPointCount())};
                        })
            .markAdvanced(),
        ParameterBuilder(alternatives, "steps", "Descent steps T",
                         "Adds a fit that takes T steps of gradient descent. A small T regularizes the "
                         "fit, and 0 turns the fit off.")
            .bindField(&Model::stepCount)
            .runAfterSet(deselectDisabledMethods)
            .withLimits({0, 1e12})
            .withSlider(
                SliderScale::count,
                [](const Scene& scene) { return Interval{getSliderMinimum("descent", scene.model), 1e12}; })
            .markAdvanced(),
        ParameterBuilder(
            alternatives, "learning-rate", "Learning rate η",
            "The step size of gradient descent. Auto is half the rate above which descent diverges. "
            "Formula: w ← w − ηΦᵀ(Φw − t)/N.")
            .bindField(&Model::learningRate)
            .withLimits(positiveRange)
            .withSlider(logarithmic, {0.001, 3})
            .withAutomaticValue(computeAutomaticLearningRate)
            .withCondition([](const Scene& scene) { return scene.model.stepCount > 0; }),
        // This parameter has no control in the sidebar, because a click in the error surface sets it.
        ParameterBuilder(
            alternatives, "initial-weights", "Initial weights",
            "The weights from which gradient descent starts, separated by commas. Missing weights are zero.")
            .bindAccessors<std::string>(formatInitialWeights, assignInitialWeights)
            .withCondition([](const Scene&) { return false; }),
        ParameterBuilder(alternatives, "bandwidth", "Bandwidth τ",
                         "Adds local regression, which fits the points near each x. A smaller bandwidth "
                         "gives a higher variance. Auto is a tenth of the domain, and 0 turns the fit off. "
                         "Formula: weights exp(−d²/2τ²).")
            .bindField(&Model::bandwidth)
            .runAfterSet(deselectDisabledMethods)
            .withLimits({0, maxAbsValue})
            .withSlider(logarithmic,
                        [](const Scene& scene) {
                            return getLengthSliderRange(
                                getDistanceSpace(scene.data, scene.model).getExtent());
                        })
            .withAutomaticValue([](const Scene& scene) {
                return resolveLength(getDistanceSpace(scene.data, scene.model).getExtent(), {});
            })
            .markAdvanced(),
        ParameterBuilder(alternatives, "local-order", "Local order",
                         "Local regression fits a constant at order 0, and a straight line at order 1.")
            .bindField(&Model::localOrder)
            .withFullSlider({0, 1})
            .withCondition([](const Scene& scene) { return getFitMethod("local").isEnabled(scene.model); }),
    };
}

ParameterList makeToggleParameters() {
    ParameterList toggles;
    for (const FitMethod& method : getFitMethods()) {
        toggles.push_back(makeMethodToggle(method, "score-" + std::string(method.key),
                                           "plots the errors of this fit in the view errors.", isMethodScored,
                                           setMethodScored));
        if (method.layerKey.empty()) {
            toggles.push_back(
                makeMethodToggle(
                    method, getToggleKey(method), "shows this fit, with its default settings.",
                    [](const Scene& scene, const FitMethod& m) { return m.isEnabled(scene.model); },
                    [](Scene& scene, const FitMethod& m, bool isOn) { m.setEnabled(scene.model, isOn); })
                    .runAfterSet(deselectDisabledMethods));
        }
    }
    return toggles;
}

} // namespace basislab::rows
