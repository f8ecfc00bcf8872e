#pragma once

// Powers of x, PRML (1.1):
//
//     φⱼ(x) = xʲ,    or uʲ if the basis is standardized.
//
// High powers are nearly linearly dependent, especially on a domain far from zero, so a fit may need 32 or 64
// digits. To prevent overflow, the solvers divide x by a power of two near the largest |x| of the domain.

#include "core/features/layout.h"

#include <algorithm>
#include <cmath>

namespace basislab {

struct PolynomialBasis {
    static constexpr BasisKind kind = BasisKind::polynomial;
    static constexpr std::string_view name = "polynomial";
    static constexpr std::string_view label = "Polynomial";
    static constexpr std::string_view formula = "x^j";
    static constexpr Smoothness smoothness = Smoothness::analytic;
    static constexpr bool isNested = true;
    static constexpr bool hasWidth = false;
    static constexpr int zerosPerFunction = 1;

    template <class T>
    static void evaluate(const Basis& basis, const Eigen::ArrayX<T>& x, Matrix<T>& phi) {
        const Eigen::ArrayX<T> variable =
            basis.isStandardized ? normalizeToDomain(basis, x)
                                 : Eigen::ArrayX<T>(x * T(std::ldexp(1.0, -getUnitExponent(basis))));
        for (int j = 1; j <= basis.order; ++j) {
            phi.col(j) = phi.col(j - 1).array() * variable;
        }
    }

    static int getUnitExponent(const Basis& basis) {
        const double maxAbsX = std::max(std::abs(basis.domain.low), std::abs(basis.domain.high));
        return basis.isStandardized ? 0 : static_cast<int>(std::round(std::log2(maxAbsX)));
    }

    static Values getBreakpoints(const Basis& /*basis*/) { return {}; }

    static std::string formatLatexTerm(int j, double center) {
        return formatLatexShiftedX(center) + (j == 1 ? "" : "^{" + std::to_string(j) + "}");
    }

    static std::string formatLatexDefinition(const Basis& /*basis*/) { return {}; }

    static std::string generateNumpyCode(PythonNumberType /*number*/) {
        return R"(
def basis(x, centre):
    return (x - centre) ** j
)";
    }
};

} // namespace basislab
