#pragma once

// Sinusoids with k = 1, 2, … periods over the domain, where u is x mapped from the domain to [0, 1]:
//
//     φ₂ₖ₋₁(x) = sin 2πku,    φ₂ₖ(x) = cos 2πku.
//
// Every curve is periodic, so the two ends of the domain are equivalent.

#include "core/features/layout.h"

#include <cmath>
#include <numbers>

namespace basislab {

struct FourierBasis {
    static constexpr BasisKind kind = BasisKind::fourier;
    static constexpr std::string_view name = "fourier";
    static constexpr std::string_view label = "Fourier";
    static constexpr std::string_view formula = R"(\sin 2πu,\ \cos 2πu,\ \sin 4πu,\ \ldots)";
    static constexpr Smoothness smoothness = Smoothness::analytic;
    static constexpr bool isNested = true;
    static constexpr bool hasWidth = false;
    static constexpr int zerosPerFunction = 0;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const Eigen::ArrayX<T> angle = normalizeToDomain(basis, x).unaryExpr(&computeAngle<T>);
        const Eigen::ArrayX<T> sine = angle.sin();
        const Eigen::ArrayX<T> cosine = angle.cos();
        // Each harmonic follows from the previous one by the angle addition formulas.
        const auto getColumn = [&](int j) { return phi.col(j).array(); };
        for (int j = 1; j <= basis.order; ++j) {
            if (j <= 2) {
                phi.col(j) = j == 1 ? sine : cosine;
            } else if (j % 2 == 1) {
                phi.col(j) = getColumn(j - 2) * cosine + getColumn(j - 1) * sine;
            } else {
                phi.col(j) = getColumn(j - 2) * cosine - getColumn(j - 3) * sine;
            }
        }
    }

    /// Returns 2πu reduced to [−π, π).
    template <class T>
    static T computeAngle(const T& u) {
        using std::floor;
        const T fractionalPart = u - floor(u + 0.5);
        if constexpr (limbCount<T> > 1) {
            return T::_2pi * fractionalPart;
        } else {
            return 2 * std::numbers::pi * fractionalPart;
        }
    }

    static Values getBreakpoints(const Basis& /*basis*/) { return {}; }

    static std::string formatLatexTerm(int j, double /*centre*/) {
        return (j % 2 == 1 ? "\\sin " : "\\cos ") + std::to_string(j + j % 2) + "\\pi u";
    }

    static std::string formatLatexDefinition(const Basis& basis) { return formatLatexNormalizedX(basis); }

    static std::string generateNumpyCode(PythonNumberType numberType) {
        const std::string floatSine = R"(
def sine(turns):
    return np.sin(2 * np.pi * turns)
)";
        const std::string decimalSine = R"(
def sine(turns):
    angle = turns % 1 * 2 * number("3.14159265358979323846264338327950288419716939937510582097494459230782")
    return angle * (1 + sum((-angle * angle) ** k / math.factorial(2 * k + 1) for k in range(1, 60)))
)";
        return (numberType == PythonNumberType::decimal ? decimalSine : floatSine) + R"(

def basis(x):
    return sine((x - lo) / (hi - lo) * ((j + 1) // 2) + number(1) * (1 - j % 2) / 4)
)";
    }
};

} // namespace basislab
