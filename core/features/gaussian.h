#pragma once

// Gaussians of width s at evenly spaced centers μⱼ, PRML (3.4):
//
//     φⱼ(x) = exp(−(x − μⱼ)²/2s²).
//
// Gaussians much wider than their spacing are nearly linearly dependent, so a fit may need 32 or 64 digits. A
// Gaussian underflows to zero about 38 widths from its center.

#include "core/features/layout.h"
#include "core/numerics/exponential.h"

namespace basislab {

struct GaussianBasis {
    static constexpr BasisKind kind = BasisKind::gaussian;
    static constexpr std::string_view name = "gaussian";
    static constexpr std::string_view label = "Gaussian";
    static constexpr std::string_view formula = R"(\exp\bigl(-(x - μ_j)^2/2s^2\bigr))";
    static constexpr Smoothness smoothness = Smoothness::analytic;
    static constexpr bool isNested = false;
    static constexpr bool hasWidth = true;
    static constexpr int zerosPerFunction = 2;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const Eigen::ArrayXX<T> a = computeScaledDistances(basis, x); // (x − μⱼ)/s
        const T spacing = computeScaledSpacing<T>(basis);
        if (limbCount<T> == 1 || spacing > 10) {
            phi.rightCols(basis.order) = computeElementwiseExp<T>(T(-0.5) * a.square());
        } else {
            phi.rightCols(basis.order) = evaluateByRecurrence(a, spacing);
        }
    }

    /// Evaluates the Gaussians with two exponentials per x, because an exponential in 32 or 64 digits costs
    /// fifty multiplications. With centers `d` widths apart, each Gaussian is exp(d·a − d²/2) times the
    /// previous one. The recurrence starts at the nearest center, so that these ratios are at most 1.
    template <class T>
    static Eigen::ArrayXX<T> evaluateByRecurrence(const Eigen::ArrayXX<T>& a, const T& d) {
        const T ratioDecay = computeExp<T>(-d * d);
        Eigen::ArrayXX<T> values = Eigen::ArrayXX<T>::Zero(a.rows(), a.cols());
        for (Eigen::Index n = 0; n < a.rows(); ++n) {
            Eigen::Index centerIndex = 0;
            a.row(n).unaryExpr(&toDouble<T>).abs().minCoeff(&centerIndex);
            values(n, centerIndex) = computeExp<T>(-0.5 * a(n, centerIndex) * a(n, centerIndex));
            if (toDouble(values(n, centerIndex)) == 0) {
                continue;
            }
            T rightRatio = computeExp<T>(d * (a(n, centerIndex) - 0.5 * d));
            T leftRatio = ratioDecay / rightRatio;
            for (Eigen::Index j = centerIndex + 1; j < a.cols(); ++j, rightRatio *= ratioDecay) {
                values(n, j) = values(n, j - 1) * rightRatio;
            }
            for (Eigen::Index j = centerIndex - 1; j >= 0; --j, leftRatio *= ratioDecay) {
                values(n, j) = values(n, j + 1) * leftRatio;
            }
        }
        return values;
    }

    static Values getBreakpoints(const Basis& basis) { return computeCenters(basis); }

    static std::string formatLatexTerm(int j, double /*centre*/) { return formatLatexPhi(j); }

    static std::string formatLatexDefinition(const Basis& basis) {
        return R"(\phi_j(x) &= \exp\bigl(-(x - \mu_j)^2 / 2s^2\bigr))" + formatLatexWidthAndCenters(basis);
    }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x):
    mu = lo + (hi - lo) * (j - 1) / (M - 1) if M > 1 else (lo + hi) / 2
    return np.exp(-((x - mu) / s) ** 2 / 2)
)";
    }
};

} // namespace basislab
