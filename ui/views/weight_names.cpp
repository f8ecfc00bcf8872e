#include "ui/views/weight_names.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <ranges>

namespace basislab {
namespace {

constexpr std::size_t maxTermLabelLength = 22;
constexpr double termCharacterWidth = 7.5;

bool startsCodePoint(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
}

/// Returns `text` with its middle elided if it exceeds `maxTermLabelLength` bytes. Both ends are kept,
/// because related terms often differ only at one end.
std::string elideMiddle(const std::string& text) {
    if (text.size() <= maxTermLabelLength) {
        return text;
    }
    const auto findBoundary = [&](std::size_t position) {
        return std::find_if(text.begin() + static_cast<std::ptrdiff_t>(position), text.end(),
                            startsCodePoint);
    };
    constexpr std::size_t partLength = maxTermLabelLength / 2 - 1;
    return std::string(text.begin(), findBoundary(partLength)) + "…" +
           std::string(findBoundary(text.size() - partLength), text.end());
}

} // namespace

WeightNames::WeightNames(const Scene& scene)
    : featureMap_(scene.getFeatureMap()), layout_(hasTermNames() ? featureMap_.getLayout() : nullptr) {}

std::string WeightNames::formatLabel(int j, const std::string& letter) const {
    return layout_ ? elideMiddle(layout_->features[j].name) : formatSymbol(j, letter);
}

std::string WeightNames::formatWeight(int j) const {
    return layout_ ? std::format("w({})", formatLabel(j)) : formatSymbol(j);
}

std::string WeightNames::formatColumnName(int j, const std::string& prefix) const {
    return layout_ ? layout_->features[j].name : std::format("{}{}", prefix, getSubscript(j));
}

double WeightNames::estimateLabelWidth() const {
    std::ptrdiff_t maxLength = 0;
    for (int j = 0; j < count(); ++j) {
        maxLength = std::max(maxLength, std::ranges::count_if(formatLabel(j), startsCodePoint));
    }
    return termCharacterWidth * static_cast<double>(maxLength);
}

std::vector<Tick> WeightNames::makeTicks(int tickCount, double width, const std::string& letter) const {
    const bool usesLabels = layout_ && canFitLabels(tickCount, width);
    std::vector<Tick> ticks(tickCount);
    for (int j = 0; j < tickCount; ++j) {
        ticks[j] = {.value = 1.0 * j, .text = usesLabels ? formatLabel(j) : formatSymbol(j, letter)};
    }
    return ticks;
}

Axis WeightNames::makeValueAxis(std::span<const double> values) const {
    Axis axis = makeSignedAxis(isStandardized() ? "Standardized" : "Weight", values);
    // The weights of standardized terms have the same unit, so a linear axis shows them in proportion.
    if (hasTermNames() && featureMap_.learnsScaling() && axis.scale != AxisScale::linear) {
        const Interval range = computeRange(values);
        const double limit = computeAxisLimit(std::max(-range.low, range.high));
        return {.label = axis.label, .range = {.low = -limit, .high = limit}};
    }
    return axis;
}

std::string formatWeightName(const Scene& scene, int j) {
    const WeightNames names(scene);
    const bool isIntercept = names.getSubscript(j) == 0;
    if (names.hasTermNames() && !isIntercept) {
        return (names.isStandardized() ? "Standardized weight of " : "Weight of ") + names.formatLabel(j);
    }
    if (names.isStandardized()) {
        return "Standardized " + names.formatSymbol(j);
    }
    const bool isStraightLine = scene.model.order == 1 && scene.model.basisKind == BasisKind::polynomial;
    const std::string prefix = isIntercept ? "Intercept " : "Slope ";
    return (isStraightLine || names.hasTermNames() ? prefix : "") + names.formatSymbol(j);
}

Axis makeWeightAxis(const Scene& scene, int j, double maxMagnitude) {
    const double limit = computeAxisLimit(maxMagnitude);
    return {formatWeightName(scene, j), {-limit, limit}};
}

std::vector<int> rankByMagnitude(std::span<const double> magnitudes) {
    std::vector<int> indices(std::from_range, std::views::iota(0, static_cast<int>(magnitudes.size())));
    std::ranges::stable_sort(indices, std::greater(),
                             [&](int j) { return std::fmax(std::abs(magnitudes[j]), -1); });
    return indices;
}

} // namespace basislab
