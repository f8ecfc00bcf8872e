#include "core/scene/swept_settings.h"

#include "core/base/input_error.h"
#include "core/methods/distance_space.h"
#include "core/scene/parameter.h"
#include "core/scene/row_roles.h"
#include "core/solvers/weights.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>

namespace basislab {
namespace {

/// The maximum weight count in a sweep of the order, unless the scene's model has more weights.
constexpr int maxSweptWeightCount = 100;

Values listOrders(const Scene& scene) {
    if (!usesOrder(scene.data, scene.model)) {
        throw NoDataError("The terms do not use M, so nothing changes with the order.");
    }
    const FeatureMap featureMap = scene.getFeatureMap();
    return {std::from_range, featureMap.listOrders(getMaxPlottedOrder(scene),
                                                   std::max(maxSweptWeightCount, featureMap.size()))};
}

/// Returns the range of the natural logarithms of the features' approximate magnitudes, extended to include
/// 0.
Interval estimateLnFeatureRange(const FeatureMap& featureMap) {
    Interval range{.low = 0, .high = 0};
    for (int j = 0; j < featureMap.size() && !featureMap.learnsScaling(); ++j) {
        const double lnMagnitude = featureMap.getUnitExponent(j) * std::numbers::ln2;
        range = range.withValuesIncluded({&lnMagnitude, 1});
    }
    return range;
}

/// Returns the approximate range of ln λ from a penalty that has no effect to one that makes all weights
/// nearly zero.
Interval estimateLnLambdaRange(const Data& data, const Model& model) {
    const FeatureMap featureMap = makeFeatureMap(data, model);
    const double lnPointCount = std::log(data.getActivePointCount() + 1.0);
    const bool isPolynomial = model.basisKind == BasisKind::polynomial && model.featureSettings.terms.empty();
    // Powers of x are so ill conditioned that a much weaker prior still has an effect. More points need a
    // stronger prior.
    Interval range{.low = isPolynomial && !featureMap.learnsScaling() ? -35.0 : -15.0,
                   .high = std::max(10.0, lnPointCount + 3)};
    if (featureMap.isPlainBasis()) {
        return range;
    }
    const Interval lnFeatures = estimateLnFeatureRange(featureMap);
    const double lnTarget =
        model.standardize ? 0 : std::log(Scaling::fromTargets(data.table->training.t).scale);
    // Ridge regression compares λ with Σφ², and the lasso compares it with 2Σφt.
    range.low = (isPolynomial && model.order <= 1 ? -5 : range.low) + lnFeatures.low +
                std::min(lnFeatures.low, lnTarget);
    range.high =
        std::max(range.high, lnPointCount + lnFeatures.high + std::max(lnFeatures.high + 3, lnTarget + 1));
    return {.low = std::max(range.low, -300.0), .high = std::min(range.high, 300.0)};
}

Values listLnLambdas(const Scene& scene) {
    const auto [minLnLambda, maxLnLambda] = estimateLnLambdaRange(scene.data, scene.model);
    const double currentValue = std::clamp(std::round(scene.model.getLnLambda() * 100) / 100, -700.0, 700.0);
    const Interval range{5 * std::floor(std::min(minLnLambda, currentValue) / 5),
                         5 * std::ceil(std::max(maxLnLambda, currentValue) / 5)};
    const double step = range.length() <= 30 ? 0.5 : std::ceil(range.length() / 60);
    Values values(static_cast<int>(std::ceil(range.length() / step)) + 1);
    for (int i = 0; i < std::ssize(values); ++i) {
        values[i] = std::min(range.low + i * step, range.high);
    }
    return values;
}

/// Returns logarithmically spaced lengths from 1% to 100% of `domain`, extended to include `length`.
Values listLengths(Interval domain, std::optional<double> length) {
    const double currentValue =
        std::clamp(std::log10(resolveLength(domain, length)) - std::log10(domain.length()), -100.0, 100.0);
    Values values = makeLinearGrid(
        {std::min(-2.0, std::floor(currentValue)), std::max(0.0, std::ceil(currentValue))}, 25);
    for (double& value : values) {
        value = std::pow(10, value) * domain.length();
    }
    return values;
}

Values listLengthScales(const Scene& scene) {
    return listLengths(getKernelExtent(scene.model.kernel, {scene.data.getInputs(), scene.model.standardize}),
                       scene.getLengthScale());
}

Values listBandwidths(const Scene& scene) {
    return listLengths(DistanceSpace(scene.data.getInputs(), scene.model.standardize).getExtent(),
                       getFitMethod("local").extractSettings(scene.model).bandwidth);
}

/// Returns counts from `minCount` to `maxCount`: consecutive while small, then logarithmically spaced.
std::set<int> makeCountGrid(int minCount, int maxCount) {
    std::set<int> counts{maxCount};
    for (int pointCount = minCount; pointCount < maxCount;
         pointCount += 1 + pointCount / (pointCount < 40 ? 8 : 2)) {
        counts.insert(pointCount);
    }
    return counts;
}

Values listPointCounts(const Scene& scene) {
    const int pointCount = scene.data.getPointCount();
    int firstCount = 1;
    int lastCount = std::min(pointCount - getExcludedRows(scene).size(), maxGeneratedPointCount);
    if (getSubsetMode(scene) == SubsetMode::generated) {
        const int requiredCount = std::max(pointCount, 2 * scene.data.getFixedPointCount());
        const int roundedCount =
            requiredCount <= 200 ? 200 : static_cast<int>(std::pow(10, std::ceil(std::log10(requiredCount))));
        firstCount = std::max(1, scene.data.getFixedPointCount());
        lastCount = std::max(pointCount, std::min(roundedCount, maxGeneratedPointCount));
    }
    std::set<int> counts = makeCountGrid(firstCount, std::max(firstCount, lastCount));
    counts.insert(std::clamp(countIncludedPoints(scene), firstCount, std::max(firstCount, lastCount)));
    if (getSubsetMode(scene) == SubsetMode::leading) {
        counts.insert_range(std::views::iota(1, std::clamp(lastCount, 1, 40)));
    }
    return {counts.begin(), counts.end()};
}

Values listNeighborCounts(const Scene& scene) {
    const int lastValue = std::max(
        {2, scene.model.neighborCount, std::min(countIncludedPoints(scene), maxGeneratedPointCount)});
    std::set<int> counts = makeCountGrid(1, lastValue);
    counts.insert_range(std::views::iota(1, std::min(lastValue, 30)));
    return {counts.begin(), counts.end()};
}

Values listStepCounts(const Scene& /*scene*/) {
    Values stepCounts{1};
    while (stepCounts.back() < 1e12) {
        stepCounts.insert(stepCounts.end(), {3 * stepCounts.back(), 10 * stepCounts.back()});
    }
    return stepCounts;
}

} // namespace

const std::vector<SweptSetting>& getSweptSettings() {
    constexpr auto logarithmic = SweepScale::logarithmic;
    static const std::vector<SweptSetting> table{
        {.name = "order",
         .parameterKey = "order",
         .symbol = "M",
         .scale = SweepScale::integer,
         .flexibilitySign = 1,
         .computeValues = listOrders,
         .label = "Order",
         .inlineName = "order",
         .rangeKey = "last-order"},
        {"lambda", "ln-lambda", "ln λ", SweepScale::linear, -1, listLnLambdas},
        {"width", "width", "s", logarithmic, -1,
         [](const Scene& scene) { return listLengths(scene.data.domain, scene.model.width); }},
        {"length-scale", "length-scale", "ℓ", logarithmic, -1, listLengthScales},
        {"bandwidth", "bandwidth", "τ", logarithmic, -1, listBandwidths},
        {"neighbours", "neighbours", "K", logarithmic, -1, listNeighborCounts},
        {"steps", "steps", "T", logarithmic, 1, listStepCounts},
        {"points", "points", "N", logarithmic, 0, listPointCounts},
    };
    return table;
}

const SweptSetting& getSweptSetting(std::string_view name) {
    return *std::ranges::find(getSweptSettings(), name, &SweptSetting::name);
}

bool SweptSetting::appliesTo(const FitMethod& method, const Model& model) const {
    const bool isListed = std::ranges::contains(method.complexitySettings, name);
    const bool hasWidth = getBasisFamily(model.basisKind).hasWidth && model.featureSettings.terms.empty();
    return isPointCount() || (isListed && (name != "width" || hasWidth));
}

std::vector<const SweptSetting*> listSweepableSettings(const FitMethod& method, const Model& model) {
    std::vector<const SweptSetting*> settings;
    for (const std::string_view name : method.complexitySettings) {
        if (getSweptSetting(name).appliesTo(method, model)) {
            settings.push_back(&getSweptSetting(name));
        }
    }
    settings.push_back(&getSweptSetting("points"));
    return settings;
}

bool usesOrder(const Data& data, const Model& model) {
    return model.featureSettings.terms.empty() || makeFeatureMap(data, model).getLayout()->dependsOnOrder;
}

const SweptSetting& findMainSetting(const Data& data, const Model& model) {
    const auto settings = listSweepableSettings(getSelectedMethod(model), model);
    return *settings.at(settings.front()->name == "order" && !usesOrder(data, model) ? 1 : 0);
}

const SweptSetting& selectSweptSetting(const Scene& scene) {
    const auto settings = listSweepableSettings(getSelectedMethod(scene.model), scene.model);
    const auto it = std::ranges::find(settings, scene.display.sweptSettingName, &SweptSetting::name);
    return it == settings.end() ? findMainSetting(scene.data, scene.model) : **it;
}

const FitMethod& selectSweptMethod(const Scene& scene, const SweptSetting& setting) {
    MethodList candidates = listVisibleMethods(scene);
    candidates.insert(candidates.begin(), &getSelectedMethod(scene.model));
    for (const FitMethod& method : getFitMethods()) {
        candidates.push_back(&method);
    }
    const auto it = std::ranges::find_if(
        candidates, [&](const FitMethod* method) { return setting.appliesTo(*method, scene.model); });
    if (it == candidates.end()) {
        throw NoDataError(scene.model.featureSettings.terms.empty()
                              ? "This basis has no width. Choose Gaussians or sigmoids."
                              : "Typed terms have no width.");
    }
    return **it;
}

Interval getLnLambdaSliderRange(const Scene& scene) {
    constexpr Interval defaultRange{.low = -40, .high = 12};
    if (scene.getFeatureMap().isPlainBasis()) {
        return defaultRange;
    }
    const Interval range = estimateLnLambdaRange(scene.data, scene.model);
    return defaultRange.withValuesIncluded(std::array{std::floor(range.low), std::ceil(range.high)});
}

int getMaxPlottedOrder(const Scene& scene) {
    return std::max(scene.model.order, static_cast<int>(getParameter("last-order").getNumber(scene)));
}

Values makeIntegerRange(int firstValue, int lastValue) {
    return {std::from_range, std::views::iota(firstValue, lastValue + 1)};
}

SubsetMode getSubsetMode(DataSplit split) {
    if (hasValidationSet(split) || split.validation.trainingRowCount) {
        return SubsetMode::leading;
    }
    if (!split.data.hasTruth() || split.data.hasTableRows()) {
        return SubsetMode::shuffled;
    }
    return split.data.getActivePointCount() < split.data.getPointCount() ? SubsetMode::timeline
                                                                         : SubsetMode::generated;
}

} // namespace basislab
