#pragma once

// Sigmoids of width s at evenly spaced centers μⱼ, PRML (3.5) and (3.6):
//
//     φⱼ(x) = σ((x − μⱼ)/s),    σ(a) = 1/(1 + exp(−a)).
//
// Sigmoids much wider than their spacing are nearly linearly dependent, so a fit may need 32 or 64 digits.

#include "core/features/layout.h"
#include "core/numerics/exponential.h"

namespace basislab {

struct SigmoidBasis {
    static constexpr BasisKind kind = BasisKind::sigmoid;
    static constexpr std::string_view name = "sigmoid";
    static constexpr std::string_view label = "Sigmoid";
    static constexpr std::string_view formula = R"(1/\big(1 + \exp(-(x - μ_j)/s)\big))";
    static constexpr Smoothness smoothness = Smoothness::analytic;
    static constexpr bool isNested = false;
    static constexpr bool hasWidth = true;
    static constexpr int zerosPerFunction = 2;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const Eigen::ArrayXX<T> a = computeScaledDistances(basis, x); // (x − μⱼ)/s
        if (limbCount<T> > 1 && (a.abs() < T(300.0)).all()) {
            // Exponentials in 32 or 64 digits are slow, so exp(−a) is factored into a term for x and a term
            // for the center.
            const Eigen::ArrayXd indices = Eigen::ArrayXd::LinSpaced(basis.order, 0, basis.order - 1);
            const Vector<T> pointFactors = computeElementwiseExp<T>(-a.col(0));
            const Vector<T> centerFactors =
                computeElementwiseExp<T>(computeScaledSpacing<T>(basis) * indices.cast<T>());
            phi.rightCols(basis.order) =
                T(1.0) / (T(1.0) + (pointFactors * centerFactors.transpose()).array());
        } else {
            // exp(−a) can overflow for a < 0, so there σ is computed as exp(a)/(1 + exp(a)).
            const Eigen::ArrayXX<T> decay = computeElementwiseExp<T>(-a.abs());
            phi.rightCols(basis.order) = (a < T(0.0)).select(decay, T(1.0)) / (T(1.0) + decay);
        }
    }

    static Values getBreakpoints(const Basis& basis) { return computeCenters(basis); }

    static std::string formatLatexTerm(int j, double /*centre*/) { return formatLatexPhi(j); }

    static std::string formatLatexDefinition(const Basis& basis) {
        return R"(\phi_j(x) &= 1 / \bigl(1 + \exp(-(x - \mu_j) / s)\bigr))" +
               formatLatexWidthAndCenters(basis);
    }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x):
    mu = lo + (hi - lo) * (j - 1) / (M - 1) if M > 1 else (lo + hi) / 2
    return 1 / (1 + np.exp(-(x - mu) / s))
)";
    }
};

} // namespace basislab
