#pragma once

// B-splines of degree p = min(M, 3) on M + 1 − p equal segments, where u is x mapped from the domain to [0,
// 1]:
//
//     φⱼ(x) = B((M + 1 − p)·u − j + p),    B the B-spline on the knots 0, …, p + 1.
//
// They sum to 1, so φ₀ = 1 replaces the first. The boundary segments extend outside the domain. Each spline
// is nonzero on only p + 1 segments, so segments without points can leave weights undetermined.

#include "core/features/layout.h"

#include <algorithm>
#include <array>

namespace basislab {

struct SplineBasis {
    static constexpr BasisKind kind = BasisKind::spline;
    static constexpr std::string_view name = "spline";
    static constexpr std::string_view label = "Cubic spline";
    static constexpr std::string_view formula = R"(\text{B-splines on even knots})";
    static constexpr Smoothness smoothness = Smoothness::piecewise;
    static constexpr bool isNested = false;
    static constexpr bool hasWidth = false;
    static constexpr int zerosPerFunction = 0;

    static constexpr int maxDegree = 3;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const int degree = std::min(basis.order, maxDegree);
        const double segmentCount = basis.size() - degree;
        const Eigen::ArrayX<T> positions = normalizeToDomain(basis, x) * T(segmentCount);
        phi.setZero();
        for (Eigen::Index n = 0; n < x.size(); ++n) {
            const auto segmentIndex =
                static_cast<int>(std::clamp(toDouble(positions(n)), 0.0, segmentCount - 1));
            const auto values = evaluateSegment<T>(degree, positions(n) - static_cast<double>(segmentIndex));
            for (int i = 0; i <= degree; ++i) {
                phi(n, segmentIndex + i) = values[i];
            }
        }
        phi.col(0).setOnes();
    }

    /// Returns the nonzero B-splines at the fraction `v` of a segment. De Boor's recurrence raises the degree
    /// by one per step, with all its divisions applied to the initial value.
    template <class T>
    static std::array<T, maxDegree + 1> evaluateSegment(int degree, const T& v) {
        static const std::array<T, maxDegree + 1> inverseFactorials{T(1.0), T(1.0), T(0.5), T(1.0) / 6.0};
        std::array<T, maxDegree + 1> values{inverseFactorials.at(degree)};
        for (int p = 1; p <= degree; ++p) {
            for (int i = p; i > 0; --i) {
                values[i] = (v + static_cast<double>(p - i)) * values[i - 1] + (i + 1.0 - v) * values[i];
            }
            values[0] *= 1.0 - v;
        }
        return values;
    }

    static Values getBreakpoints(const Basis& /*basis*/) { return {}; }

    static std::string formatLatexTerm(int j, double /*centre*/) { return formatLatexPhi(j); }

    static std::string formatLatexDefinition(const Basis& basis) {
        const int degree = std::min(basis.order, maxDegree);
        return "\\phi_j(x) &= B(" + std::to_string(basis.size() - degree) + "u - j + " +
               std::to_string(degree) + R"(), \quad B \text{ the B-spline on the knots } 0, \dots, )" +
               std::to_string(degree + 1) + latexNewLine + formatLatexNormalizedX(basis);
    }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x):
    p = min(M, 3)
    v = (x - lo) / (hi - lo) * (M + 1 - p)
    piece = np.clip(v.astype(float), 0, M - p).astype(int)
    terms = [(-1) ** i * math.comb(p + 1, i) * (v - j + p - i) ** p * (piece >= j - p + i) for i in range(p + 1)]
    return sum(terms) * (piece <= j) / math.factorial(p)
)";
    }
};

} // namespace basislab
