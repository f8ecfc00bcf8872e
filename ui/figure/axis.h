#pragma once

#include "core/base/samples.h"
#include "core/base/time_scale.h"

#include <cstdint>
#include <string>

namespace basislab {

enum class AxisScale : std::uint8_t {
    linear,
    logarithmic, ///< Values below the range, including zero, are drawn at its lower bound.
    signedLog    ///< Linear near zero, logarithmic on both sides.
};

struct Tick {
    double value = 0;
    std::string text;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    std::string label;
    Interval range;
    AxisScale scale = AxisScale::linear;
    std::vector<Tick> ticks;      ///< Explicit ticks, subsampled to fit. Empty selects automatic ticks.
    bool hasIntegerTicks = false; ///< Automatic ticks are integers.
    bool isHeldDuringDrag = true; ///< `range` is held constant during a slider or pointer drag.
    TimeScale timeScale = TimeScale::none;
    std::string floorText;          ///< Optional tick label at a logarithmic axis's lower bound, such as 0.
    bool isTexLabelAllowed = false; ///< True only for a custom label, never for a column name.
    bool hasIntegerData = false;    ///< Ticks are integers while at least two integers are in view.

    /// Maps `value` to a fraction: 0 at `range.low` and 1 at `range.high`.
    double toFraction(double value) const;
    double fromFraction(double fraction) const;
    /// Formats `value` as a date, a time, or a number with enough digits to distinguish adjacent pixels.
    std::string formatValue(double value) const;

    bool operator==(const Axis&) const = default;
};

/// Returns an axis that covers the finite `values` with a margin. Its bounds are rounded, so that small
/// changes to `values` do not change it.
Axis makeLinearAxis(std::string label, std::span<const double> values);
/// Returns the upper bound of a linear axis that covers 0 and `maxValue`.
double computeAxisLimit(double maxValue);
/// Returns an axis of full decades that covers the positive `values`, with at most `maxDecadeCount` decades.
/// Sets `floorText` if any value is below the range.
Axis makeLogAxis(std::string label, std::span<const double> values, int maxDecadeCount = 16);
/// Returns an axis symmetric about zero: linear for magnitudes up to 20, otherwise `signedLog`.
Axis makeSignedAxis(std::string label, std::span<const double> values);
/// Returns an axis for the integers from `minValue` to `maxValue`, with margins and `isHeldDuringDrag` false.
Axis makeIntegerAxis(std::string label, int minValue, int maxValue);

/// Returns an axis that covers the ranges of `lhs` and `rhs`.
Axis mergeAxes(const Axis& lhs, const Axis& rhs);

/// Returns `symbol` with `index` as a subscript, such as w₁₂.
std::string appendSubscript(const std::string& symbol, int index);
/// Formats 10^`exponent` as a power, such as 10⁻³, or as a decimal if |`exponent`| ≤ 2.
std::string formatPowerOfTen(int exponent);

} // namespace basislab
