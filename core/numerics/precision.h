#pragma once

// A computation that amplifies rounding errors by κ, such as a solve with condition number κ, has a relative
// error of about
//
//     κ · getUnitRoundoff(precision).
//
// Each computation uses the lowest precision that keeps this within its tolerance. Above κ = 10⁵⁴ no
// precision does, and the result is marked as inaccurate.

#include <Eigen/Core>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace basislab {

/// The number of doubles per scalar: about 16, 32 or 64 digits.
enum class Precision : std::uint8_t { plain = 1, twofold = 2, fourfold = 4 };

constexpr double getUnitRoundoff(Precision precision) {
    if (precision == Precision::plain) {
        return 0x1p-53;
    }
    return precision == Precision::twofold ? 0x1p-104 : 0x1p-209;
}

/// Relative error tolerances: far below a pixel for curves, and near the last digit for printed numbers.
constexpr double plotTolerance = 1e-8;
constexpr double printTolerance = 1e-15;

/// Returns the largest error amplification at which `precision` meets `tolerance`. 64 digits cost twenty
/// times as much as 32, so they are never used only to meet a tolerance below `plotTolerance`.
constexpr double getMaxAmplification(Precision precision, double tolerance) {
    if (precision == Precision::fourfold) {
        return plotTolerance / getUnitRoundoff(precision);
    }
    return (precision == Precision::twofold ? std::max(tolerance, plotTolerance) : tolerance) /
           getUnitRoundoff(precision);
}

/// Returns the lowest precision that meets `tolerance` at `amplification`, or else the highest.
constexpr Precision selectPrecision(double amplification, double tolerance) {
    for (const Precision precision : {Precision::plain, Precision::twofold}) {
        if (amplification <= getMaxAmplification(precision, tolerance)) {
            return precision;
        }
    }
    return Precision::fourfold;
}

/// A matrix of any precision, stored as the sum of its limbs. The first limb is the nearest matrix of
/// doubles.
struct PreciseMatrix {
    PreciseMatrix() = default;
    explicit PreciseMatrix(Eigen::MatrixXd values) { limbs.front() = std::move(values); }

    std::vector<Eigen::MatrixXd> limbs{1};

    const Eigen::MatrixXd& leadingLimb() const { return limbs.front(); }
    Precision precision() const { return static_cast<Precision>(limbs.size()); }
    Eigen::Index rows() const { return leadingLimb().rows(); }
    Eigen::Index cols() const { return leadingLimb().cols(); }
    PreciseMatrix sliceColumns(Eigen::Index firstColumn, Eigen::Index columnCount) const {
        PreciseMatrix slice;
        slice.limbs.resize(limbs.size());
        for (std::size_t k = 0; k < limbs.size(); ++k) {
            slice.limbs[k] = limbs[k].middleCols(firstColumn, columnCount);
        }
        return slice;
    }
};

} // namespace basislab
