#pragma once

// The positions of basis functions in the domain:
//
//     u = (x − low)/(high − low),    μⱼ = low + (high − low)·(j − 1)/(M − 1).
//
// A single center μ₁ is the midpoint.

#include "core/features/basis.h"
#include "core/features/latex_format.h"
#include "core/numerics/scalars.h"

#include <algorithm>
#include <format>

namespace basislab {

/// Returns u for each `x`.
template <class T>
Eigen::ArrayX<T> normalizeToDomain(const Basis& basis, const Eigen::ArrayX<T>& x) {
    const T low(basis.domain.low);
    return (x - low) * T(1.0 / (basis.domain.high - low));
}

/// Formats `length` with 12 digits, which removes the rounding error of a difference such as 1902.3 − 1900.1.
inline std::string formatLatexLength(double length) {
    return formatLatexExact(parseNumber(std::format("{:.11e}", length)).value_or(length));
}

inline std::string formatLatexNormalizedX(const Basis& basis) {
    return "u &= " + formatLatexShiftedX(basis.domain.low) + " / (" +
           formatLatexLength(basis.domain.length()) + ")";
}

/// Returns (high − low)/s, clamped so that its square is finite.
template <class T>
T computeScaledDomainLength(const Basis& basis) {
    const double width =
        std::clamp(basis.width, 1e-100 * basis.domain.length(), 1e100 * basis.domain.length());
    return (T(basis.domain.high) - basis.domain.low) / width;
}

/// Returns (μⱼ₊₁ − μⱼ)/s.
template <class T>
T computeScaledSpacing(const Basis& basis) {
    return computeScaledDomainLength<T>(basis) / std::max(1.0, basis.order - 1.0);
}

/// Returns (x − μⱼ)/s, with a row for each `x` and a column for each center. It is computed from u, so that a
/// domain far from zero loses no precision.
template <class T>
Eigen::ArrayXX<T> computeScaledDistances(const Basis& basis, const Eigen::ArrayX<T>& x) {
    const T spacing = computeScaledSpacing<T>(basis);
    const Eigen::ArrayX<T> scaledOffsets = normalizeToDomain(basis, x) * computeScaledDomainLength<T>(basis);
    Eigen::ArrayXX<T> distances(x.size(), basis.order);
    for (int j = 0; j < basis.order; ++j) {
        distances.col(j) = scaledOffsets - T(spacing * (basis.order == 1 ? 0.5 : j));
    }
    return distances;
}

inline Values computeCenters(const Basis& basis) {
    return makeLinearGrid(basis.domain, basis.order);
}

inline std::string formatLatexWidthAndCenters(const Basis& basis) {
    const std::string centers =
        basis.order == 1
            ? formatLatexExact(basis.domain.low) + " + " + formatLatexLength(basis.domain.length() / 2)
            : formatLatexExact(basis.domain.low) + " + " + formatLatexLength(basis.domain.length()) +
                  "\\,(j - 1) / " + std::to_string(basis.order - 1);
    return ", \\quad s = " + formatLatexLength(basis.width) + ", \\quad \\mu_j = " + centers;
}

} // namespace basislab
