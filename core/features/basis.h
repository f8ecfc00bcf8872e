#pragma once

// A model that is linear in its weights, PRML (3.2):
//
//     y(x) = w₀ + Σ wⱼ φⱼ(x),    j = 1 … M.
//
// Each family of functions φⱼ has one file in this directory, with its evaluation, LaTeX and NumPy code. A
// new family also needs a BasisKind and an entry in basis.cpp.

#include "core/base/samples.h"

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace basislab {

constexpr int maxOrder = 30;

enum class BasisKind : std::uint8_t { polynomial, gaussian, sigmoid, fourier, legendre, spline, haar };

enum class Smoothness : std::uint8_t { analytic, piecewise, steps };

/// The number type of exported Python code: float, or Decimal if cancellation exceeds float precision.
enum class PythonNumberType : std::uint8_t { floating, decimal };

struct Basis;

struct BasisFamily {
    std::string_view name;
    std::string_view label;
    std::string_view formula; ///< φⱼ in TeX.
    Smoothness smoothness;
    bool isNested; ///< Each order's functions include those of lower orders.
    bool hasWidth;
    int zerosPerFunction; ///< Bounds the zero count of a curve; 0 if there is no bound.

    /// Formats φⱼ as a term of a sum. Only polynomials use `center`: see FitFormula.
    std::string (*formatLatexTerm)(int j, double center);
    /// Returns the lines of an align* environment that define the symbols used by `formatLatexTerm`.
    std::string (*formatLatexDefinition)(const Basis& basis);
    /// Returns the Python function `basis`, which evaluates φ₁ … φ_M for a column of x. It may use math, np,
    /// M, the row j = 1 … M, the domain's lo and hi, and the width s. Other constants must be integers or be
    /// converted with `number`, because floats and Decimals cannot be mixed.
    std::string (*generateNumpyCode)(PythonNumberType numberType);
};

/// The basis families, indexed by BasisKind.
extern const std::array<BasisFamily, 7> basisFamilies;

inline const BasisFamily& getBasisFamily(BasisKind kind) {
    return basisFamilies.at(static_cast<std::size_t>(kind));
}

/// A basis of φ₀ = 1 and `order` more functions, distributed over `domain`.
struct Basis {
    BasisKind kind = BasisKind::polynomial;
    int order = 0;
    Interval domain;
    double width = 0.1;
    bool isStandardized = false; ///< The polynomial's variable is x mapped from `domain` to [0, 1].

    int size() const { return order + 1; }
    const BasisFamily& getFamily() const { return getBasisFamily(kind); }
    Basis withOrder(int newOrder) const { return {kind, newOrder, domain, width, isStandardized}; }

    /// Returns the exponent e for which solvers use φⱼ / 2^(j·e), which has a magnitude near 1 even where xʲ
    /// would overflow.
    int getUnitExponent() const;
    /// Returns the x at which the functions peak or jump, so that curve sampling misses no narrow feature.
    Values getBreakpoints() const;

    bool operator==(const Basis&) const = default;
};

/// The maximum relative error of a feature value, in units of the roundoff.
constexpr double featureErrorUlps = 5;

/// Returns the design matrix Φ of PRML (3.16) in solver units, with a row for each `x`. T is the scalar type
/// of a Precision.
template <class T>
Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic> computeDesignMatrix(const Basis& basis,
                                                                     std::span<const double> x);

} // namespace basislab
