#include "ui/figure/axis.h"

#include "core/base/number_text.h"
#include "core/base/time_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace basislab {
namespace {

constexpr int maxExponent = 300;

double applyScale(AxisScale scale, double value) {
    if (scale == AxisScale::logarithmic) {
        return std::log(value);
    }
    return scale == AxisScale::signedLog ? std::asinh(value) : value;
}

Interval getScaledRange(const Axis& axis) {
    return {applyScale(axis.scale, axis.range.low), applyScale(axis.scale, axis.range.high)};
}

/// Returns the smallest product of 1, 2 or 5 and a power of ten that is at least `value`.
double roundUpStep(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * decade >= value) {
            return multiple * decade;
        }
    }
    return 10 * decade;
}

std::string formatWithDigits(int number, const std::array<std::string_view, 10>& digits) {
    std::string text;
    for (const char digit : std::to_string(std::abs(number))) {
        text += digits.at(digit - '0');
    }
    return text;
}

int computeCeilLog10(double value) {
    return static_cast<int>(std::clamp<double>(std::ceil(std::log10(value)), -maxExponent, maxExponent));
}

} // namespace

double Axis::toFraction(double value) const {
    return getScaledRange(*this).toFraction(
        applyScale(scale, scale == AxisScale::logarithmic && value < range.low ? range.low : value));
}

double Axis::fromFraction(double fraction) const {
    const double value = getScaledRange(*this).interpolate(fraction);
    if (scale == AxisScale::logarithmic) {
        return std::exp(value);
    }
    return scale == AxisScale::signedLog ? std::sinh(value) : value;
}

std::string Axis::formatValue(double value) const {
    if (timeScale != TimeScale::none) {
        return formatTime(value, timeScale, range.length() / 500);
    }
    const bool isInteger = std::abs(value) < 1e15 && value == std::round(value);
    if (isInteger && (hasIntegerTicks || scale == AxisScale::logarithmic)) {
        return formatCount(std::llround(value));
    }
    const int leadingDigitCount = scale == AxisScale::linear && std::isfinite(value)
                                      ? computeCeilLog10(std::abs(value)) - computeCeilLog10(range.length())
                                      : 0;
    return formatRounded(value, std::clamp(leadingDigitCount + 4, 3, 17));
}

Axis makeLinearAxis(std::string label, std::span<const double> values) {
    Interval range = computeRange(values);
    range = {std::clamp(range.low, -1e300, 1e299), std::clamp(range.high, -1e299, 1e300)};
    const double minLength = 1e-9 * std::max({std::abs(range.low), std::abs(range.high), 1e-290});
    const double margin = std::max(0.03 * range.length(), minLength);
    const double step = roundUpStep(std::max(range.length() / 8, minLength));
    const double low = range.low == 0 ? 0 : step * std::floor((range.low - margin) / step);
    return {std::move(label), {low, step * std::ceil((range.high + margin) / step)}};
}

double computeAxisLimit(double maxValue) {
    return makeLinearAxis("", std::array{0.0, maxValue}).range.high;
}

Axis makeLogAxis(std::string label, std::span<const double> values, int maxDecadeCount) {
    Interval positiveRange{HUGE_VAL, 0};
    bool hasNonPositive = false;
    for (const double value : values) {
        positiveRange = value > 0 ? positiveRange.withValuesIncluded({&value, 1}) : positiveRange;
        hasNonPositive = hasNonPositive || value <= 0;
    }
    positiveRange = positiveRange.high > 0 ? positiveRange : Interval{1, 1};
    const int topExponent = computeCeilLog10(1.05 * positiveRange.high);
    const int minDataExponent = computeCeilLog10(positiveRange.low / 1.05) - 1;
    maxDecadeCount = std::min(maxDecadeCount, maxExponent);
    const bool isTruncated = minDataExponent < topExponent - maxDecadeCount;
    const int bottomExponent =
        isTruncated ? topExponent - maxDecadeCount
                    : std::min(minDataExponent, topExponent - 1) - static_cast<int>(hasNonPositive);

    Axis axis{
        std::move(label), {std::pow(10, bottomExponent), std::pow(10, topExponent)}, AxisScale::logarithmic};
    if (isTruncated || hasNonPositive) {
        axis.floorText = isTruncated ? "≤" + formatPowerOfTen(bottomExponent) : "0";
    }
    return axis;
}

Axis makeSignedAxis(std::string label, std::span<const double> values) {
    const Interval range = Interval{0, 0}.withValuesIncluded(values);
    const double maxMagnitude = std::max(-range.low, range.high);
    if (maxMagnitude <= 20) {
        const double limit = maxMagnitude > 1e-290 ? roundUpStep(1.05 * maxMagnitude) : 1;
        return {std::move(label), {-limit, limit}};
    }
    const double limit = 2 * std::pow(10, computeCeilLog10(maxMagnitude));
    return {std::move(label), {-limit, limit}, AxisScale::signedLog};
}

Axis makeIntegerAxis(std::string label, int minValue, int maxValue) {
    return {.label = std::move(label),
            .range = {minValue - 0.6, maxValue + 0.6},
            .hasIntegerTicks = true,
            .isHeldDuringDrag = false};
}

Axis mergeAxes(const Axis& lhs, const Axis& rhs) {
    const Interval range = lhs.range.withValuesIncluded(std::array{rhs.range.low, rhs.range.high});
    if (range == lhs.range || range == rhs.range) {
        return range == lhs.range ? lhs : rhs;
    }
    if (lhs.scale == AxisScale::logarithmic && rhs.scale == lhs.scale) {
        return makeLogAxis(lhs.label, std::array{range.low * 1.1, range.high / 1.1}, maxExponent);
    }
    Axis result = lhs.scale == AxisScale::logarithmic ? rhs : lhs;
    result.range = range;
    return result;
}

std::string appendSubscript(const std::string& symbol, int index) {
    return symbol + formatWithDigits(index, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
}

std::string formatPowerOfTen(int exponent) {
    if (exponent >= -2 && exponent <= 2) {
        return formatRounded(std::pow(10, exponent));
    }
    return (exponent < 0 ? "10⁻" : "10") +
           formatWithDigits(exponent, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
}

} // namespace basislab
