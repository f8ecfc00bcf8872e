#pragma once

// Haar wavelets, from coarse to fine, where u is x mapped from the domain to [0, 1]:
//
//     φⱼ(x) = √(2ⁿ) ψ(2ⁿu − k),    j = 2ⁿ + k,    ψ = 1 on [0, ½), −1 on [½, 1) and 0 elsewhere.
//
// The boundary values extend outside the domain. Cells without points leave weights undetermined.

#include "core/features/layout.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace basislab {

struct HaarBasis {
    static constexpr BasisKind kind = BasisKind::haar;
    static constexpr std::string_view name = "haar";
    static constexpr std::string_view label = "Haar wavelet";
    static constexpr std::string_view formula = R"(\text{Haar wavelets, coarse to fine})";
    static constexpr Smoothness smoothness = Smoothness::steps;
    static constexpr bool isNested = true;
    static constexpr bool hasWidth = false;
    static constexpr int zerosPerFunction = 0;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        using std::sqrt;
        // The offset assigns an x within rounding error of a discontinuity to its right side.
        const Eigen::ArrayXd u = normalizeToDomain(basis, x).unaryExpr(&toDouble<T>) + 1e-14;
        phi.rightCols(basis.order).setZero();
        for (int waveletCount = 1; waveletCount <= basis.order; waveletCount *= 2) {
            const T height = sqrt(T(static_cast<double>(waveletCount)));
            for (Eigen::Index n = 0; n < x.size(); ++n) {
                const auto halfCellIndex =
                    static_cast<int>(std::clamp(u(n) * 2 * waveletCount, 0.0, 2 * waveletCount - 1.0));
                const int j = waveletCount + halfCellIndex / 2;
                if (j <= basis.order) {
                    phi(n, j) = halfCellIndex % 2 == 0 ? height : -height;
                }
            }
        }
    }

    /// Returns every x at which a wavelet can be discontinuous.
    static Values getBreakpoints(const Basis& basis) {
        constexpr int cellCount = std::bit_ceil(maxOrder + 1U);
        return makeLinearGrid(basis.domain, cellCount + 1);
    }

    static std::string formatLatexTerm(int j, double /*centre*/) { return formatLatexPhi(j); }

    static std::string formatLatexDefinition(const Basis& basis) {
        return R"(\phi_{2^n + k}(x) &= 2^{n/2}\,\psi(2^n u - k), \quad \psi \text{ the Haar wavelet})" +
               (latexNewLine + formatLatexNormalizedX(basis));
    }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x):
    count = 2 ** np.log2(j).astype(int)
    half = np.clip((((x - lo) / (hi - lo)).astype(float) + 1e-14) * 2 * count, 0, 2 * count - 1).astype(int)
    return (count + half // 2 == j) * (1 - 2 * (half % 2)) * np.sqrt(number(1) * count)
)";
    }
};

} // namespace basislab
