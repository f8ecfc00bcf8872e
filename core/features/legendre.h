#pragma once

// Legendre polynomials, scaled to be orthonormal over the domain, where u is x mapped from the domain to [0,
// 1]:
//
//     φⱼ(x) = √(2j + 1) Pⱼ(z),    z = 2u − 1.
//
// They span the same space as the powers of x, but are well conditioned on points that cover the domain.
// Outside the domain they grow as fast as the powers.

#include "core/features/layout.h"

#include <array>
#include <cmath>

namespace basislab {

struct LegendreBasis {
    static constexpr BasisKind kind = BasisKind::legendre;
    static constexpr std::string_view name = "legendre";
    static constexpr std::string_view label = "Legendre";
    static constexpr std::string_view formula = R"(\sqrt{2j + 1}\,P_j(2u - 1))";
    static constexpr Smoothness smoothness = Smoothness::analytic;
    static constexpr bool isNested = true;
    static constexpr bool hasWidth = false;
    static constexpr int zerosPerFunction = 1;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const Eigen::ArrayX<T> z = T(2.0) * normalizeToDomain(basis, x) - T(1.0);
        phi.col(1) = z * T(1.0 / getRecurrenceCoefficient<T>(1));
        for (int j = 2; j <= basis.order; ++j) {
            phi.col(j) =
                (z * phi.col(j - 1).array() - getRecurrenceCoefficient<T>(j - 1) * phi.col(j - 2).array()) *
                T(1.0 / getRecurrenceCoefficient<T>(j));
        }
    }

    /// Returns bⱼ = j/√(4j² − 1) of the recurrence z φⱼ = bⱼ₊₁ φⱼ₊₁ + bⱼ φⱼ₋₁.
    template <class T>
    static const T& getRecurrenceCoefficient(int j) {
        static const auto coefficients = [] {
            using std::sqrt;
            std::array<T, maxOrder + 1> result{};
            for (int k = 1; k <= maxOrder; ++k) {
                result[k] = static_cast<double>(k) / sqrt(T(4.0 * k * k - 1));
            }
            return result;
        }();
        return coefficients.at(j);
    }

    static Values getBreakpoints(const Basis& /*basis*/) { return {}; }

    static std::string formatLatexTerm(int j, double /*centre*/) { return formatLatexPhi(j); }

    static std::string formatLatexDefinition(const Basis& basis) {
        return R"(\phi_j(x) &= \sqrt{2j + 1}\,P_j(2u - 1))" + (latexNewLine + formatLatexNormalizedX(basis));
    }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x):
    z = 2 * (x - lo) / (hi - lo) - 1
    p = [0 * z + 1, z]
    for n in range(1, M):
        p.append(((2 * n + 1) * z * p[n] - n * p[n - 1]) / (n + 1))
    return np.hstack(p[1:]) * np.sqrt(number(1) * (2 * j + 1))
)";
    }
};

} // namespace basislab
