#include "core/scene/input_selection.h"
#include "core/scene/parameter_builder.h"
#include "core/scene/row_roles.h"
#include "core/scene/truth_presets.h"

#include <algorithm>

namespace basislab::rows {
namespace {

std::vector<Choice> makeTruthChoices() {
    std::vector<Choice> choices = makeChoices(truthPresets, &TruthPreset::name, &TruthPreset::label);
    choices.push_back({"none", "None: unknown"});
    return choices;
}

/// Adapts the Fit tab's layout to the input count. If `previousInputCount` is 1 and `scene` has several
/// inputs, also sets each model that is at the default order to order 1, since the default would give each
/// input nine weights.
void adaptToInputCount(Scene& scene, int previousInputCount) {
    adaptFitLayout(scene, previousInputCount > 1);
    if (previousInputCount > 1 || scene.data.getInputCount() == 1) {
        return;
    }
    const auto adaptOrder = [](Model& model) {
        model.order = model.order == Model().order ? 1 : model.order;
    };
    adaptOrder(scene.model);
    scene.comparison.comparedModels.modify(
        [&](std::vector<Model>& models) { std::ranges::for_each(models, adaptOrder); });
}

void setInputCount(Scene& scene, int inputCount) {
    const int previousInputCount = scene.data.getInputCount();
    scene.data.minInputCount = inputCount;
    adaptToInputCount(scene, previousInputCount);
}

void setTruth(Scene& scene, const std::string& text) {
    const int previousInputCount = scene.data.getInputCount();
    if (text == "none") {
        scene.removeTruth();
        adaptFitLayout(scene, previousInputCount > 1);
        return;
    }
    scene.data.truth = text;
    for (const TruthPreset& preset : truthPresets) {
        if (text == preset.name) {
            scene.data.truth = preset.formula;
            scene.data.domain = scene.data.hasTableRows() ? scene.data.domain : preset.domain;
        }
    }
    scene.display.resetZoom();
    adaptToInputCount(scene, previousInputCount);
}

std::string getValidationMode(const Scene& scene) {
    if (scene.validation.holdOutRange) {
        return "range";
    }
    return scene.validation.leaveOneOut ? "loo" : "folds";
}

void setValidation(Scene& scene, const std::string& name) {
    scene.validation.leaveOneOut = name == "loo";
    const Interval lastQuarter{scene.data.domain.interpolate(0.75), scene.data.domain.high};
    scene.validation.holdOutRange =
        name == "range" ? std::optional(scene.validation.holdOutRange.value_or(lastQuarter)) : std::nullopt;
}

bool hasSeveralPointsPerFold(const Scene& scene) {
    return usesFolds(scene) && !scene.validation.leaveOneOut;
}

void setTrainRows(Scene& scene, std::optional<int> rowCount) {
    setTrainingRowCount(scene.data, scene.validation, rowCount);
}

} // namespace

ParameterList makeDataParameters() {
    constexpr auto data = ParameterGroup::data;
    return {
        ParameterBuilder(data, "truth", "True function",
                         "The function h(x) from which the data points are sampled: sine, line, constant, "
                         "step, runge, any formula in x or in x1, x2, …, or none if it is unknown.")
            .bindAccessors<std::string>(bindPart(&Data::truth), setTruth)
            .withSuggestions(makeTruthChoices())
            .withCondition(
                [](const Scene& scene) { return scene.data.isUnivariate() || !scene.data.hasTableRows(); }),
        ParameterBuilder(
            data, "domain", "Domain",
            "The interval from which x is sampled, and over which the basis functions are placed.")
            .bindField(&Data::domain)
            .runAfterSet(bindPart(&Display::resetZoom))
            .markAdvanced(),
        ParameterBuilder(data, "spacing", "Spacing",
                         "The values of x are either evenly spaced, with both ends included, or sampled "
                         "uniformly at random.")
            .bindField(&Data::spacing, {{"even", "Even"}, {"random", "Random"}})
            .withCondition(
                [](const Scene& scene) { return scene.data.hasTruth() && scene.data.isUnivariate(); })
            .markAdvanced(),
        ParameterBuilder(data, "points", "Points N",
                         "The number of data points. Points that you added are always kept. Type a number "
                         "for more than 1,000.")
            .bindDerived<int>(bindPart(&Data::getPointCount),
                              [](Scene& scene, int n) { scene.data.setPointCount(n); })
            .withLimits({0, maxGeneratedPointCount})
            .withSlider(SliderScale::count, {0, 1000})
            .withCondition(bindPart(&Data::hasTruth)),
        ParameterBuilder(data, "noise", "Noise σ",
                         "The standard deviation of the noise in the data, which the model does not know. "
                         "Formula: t = h(x) + ε, ε ~ N(0, σ²).")
            .bindField(&Data::noise)
            .withLimits({0, maxAbsValue})
            .withSlider(linear, {0, 2})
            .withStep(0.01)
            .withCondition(bindPart(&Data::hasTruth)),
        ParameterBuilder(data, "input-count", "Inputs D",
                         "The number of generated inputs x1, x2, …, each over the domain. There are more if "
                         "the true function uses more.")
            .bindAccessors<int>(bindPart(&Data::minInputCount), setInputCount)
            .withAutomaticValue(bindPart(&Data::getInputCount))
            .withLimits({1, maxInputCount})
            .withSlider(linear, {1, 20})
            .withCondition(
                [](const Scene& scene) { return scene.data.hasTruth() && !scene.data.hasTableRows(); })
            .markAdvanced(),
        ParameterBuilder(
            data, "seed", "Seed",
            "The seed of the random numbers. The same seed gives the same data points on every computer.")
            .bindField(&Data::seed)
            .withLimits({0, 4294967295.0})
            .markAdvanced(),
        ParameterBuilder(
            data, "seen", "Points seen n",
            "Only the first n of the N data points are fitted. At n = 0, the posterior equals the prior.")
            .bindField(&Data::timelineLimit)
            .withLimits({0, 2e6})
            .withAutomaticValue(bindPart(&Data::getPointCount))
            .withSlider(linear,
                        [](const Scene& scene) {
                            return Interval{0, static_cast<double>(scene.data.getPointCount())};
                        })
            .runAfterSet([](Scene& scene) {
                scene.data.timelineLimit = scene.data.timelineLimit < scene.data.getPointCount()
                                               ? scene.data.timelineLimit
                                               : std::nullopt;
            })
            .markOnDemand(),
    };
}

ParameterList makeValidationParameters() {
    constexpr auto validation = ParameterGroup::validation;
    return {
        ParameterBuilder(
            validation, "validation", "Validate on",
            "Selects the points that are held out from the fit, on which the validation error is measured.")
            .bindDerived<std::string>(getValidationMode, setValidation)
            .withChoices(
                {{"folds", "Each of k folds"}, {"loo", "Each point in turn"}, {"range", "A range of x"}})
            .withCondition([](const Scene& scene) { return scene.data.table->validation.size() == 0; })
            .markOnDemand(),
        ParameterBuilder(validation, "folds", "Folds k",
                         "The number of folds in cross-validation. Each fold is predicted by the fit to all "
                         "the other folds.")
            .bindField(&ValidationSettings::foldCount)
            .withLimits({2, 1e6})
            .withSlider(linear, {2, 20})
            .withCondition(hasSeveralPointsPerFold)
            .markOnDemand(),
        ParameterBuilder(validation, "shuffle-folds", "Shuffle the folds",
                         "The points are assigned to the folds at random. Otherwise each fold is a run of "
                         "consecutive rows.")
            .bindField(&ValidationSettings::shufflesFolds)
            .withCondition(hasSeveralPointsPerFold)
            .markAdvanced(),
        ParameterBuilder(
            validation, "train-rows", "Training rows",
            "Only this many leading rows are fitted, and the rest are the test set. Auto is all rows.")
            .bindAccessors<std::optional<int>>(bindPart(&ValidationSettings::trainingRowCount), setTrainRows)
            .withLimits({1, 1e9})
            .withAutomaticValue(bindPart(&Data::getPointCount))
            .withCondition([](const Scene& scene) {
                return scene.validation.trainingRowCount || scene.data.hasTableRows();
            })
            .markAdvanced(),
        ParameterBuilder(ParameterGroup::layout, "leave-one-out", "Leave one out",
                         "Uses leave-one-out cross-validation, in which each point is a fold.")
            .bindField(&ValidationSettings::leaveOneOut),
        ParameterBuilder(
            validation, "hold-out", "Held out",
            "The points in this range of x are held out from every fit, and give the validation error.")
            .bindField(&ValidationSettings::holdOutRange)
            .withCondition([](const Scene& scene) { return scene.validation.holdOutRange.has_value(); }),
        ParameterBuilder(
            validation, "datasets", "Data sets L",
            "The number of data sets that are sampled and fitted to estimate the bias and the variance.")
            .bindField(&ValidationSettings::datasetCount)
            .withFullSlider({2, 2000}, logarithmic)
            .runAfterSet([](Scene& scene) { scene.display.visibleFitCount.reset(); })
            .markAdvanced(),
    };
}

} // namespace basislab::rows
