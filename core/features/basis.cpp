#include "core/features/basis.h"

#include "core/features/fourier.h"
#include "core/features/gaussian.h"
#include "core/features/haar.h"
#include "core/features/legendre.h"
#include "core/features/polynomial.h"
#include "core/features/sigmoid.h"
#include "core/features/spline.h"

namespace basislab {
namespace {

/// The table of basis families. It names every member of each `Family`, so that a missing member is a compile
/// error.
template <class... Family>
struct BasisRegistry {
    static_assert(
        [] {
            std::size_t index = 0;
            return ((static_cast<std::size_t>(Family::kind) == index++) && ...);
        }(),
        "The rows must be in the order of BasisKind.");

    static constexpr std::array families{
        BasisFamily{Family::name, Family::label, Family::formula, Family::smoothness, Family::isNested,
                    Family::hasWidth, Family::zerosPerFunction, &Family::formatLatexTerm,
                    &Family::formatLatexDefinition, &Family::generateNumpyCode}...};
    static constexpr std::array breakpointFunctions{&Family::getBreakpoints...};
    /// Each function fills the columns of Φ from index 1, for order ≥ 1. Column 0 already holds ones.
    template <class T>
    static constexpr std::array evaluators{&Family::template evaluate<T>...};
};

using RegisteredBases = BasisRegistry<PolynomialBasis, GaussianBasis, SigmoidBasis, FourierBasis,
                                      LegendreBasis, SplineBasis, HaarBasis>;

} // namespace

constinit const decltype(basisFamilies) basisFamilies = RegisteredBases::families;

int Basis::getUnitExponent() const {
    return kind == BasisKind::polynomial ? PolynomialBasis::getUnitExponent(*this) : 0;
}

Values Basis::getBreakpoints() const {
    return RegisteredBases::breakpointFunctions.at(static_cast<std::size_t>(kind))(*this);
}

template <class T>
Matrix<T> computeDesignMatrix(const Basis& basis, std::span<const double> x) {
    Matrix<T> phi(std::ssize(x), basis.size());
    phi.col(0).setOnes();
    if (basis.order > 0 && !x.empty()) {
        const Eigen::ArrayX<T> points = Eigen::ArrayXd::Map(x.data(), phi.rows()).template cast<T>();
        RegisteredBases::evaluators<T>.at(static_cast<std::size_t>(basis.kind))(basis, points, phi);
    }
    return phi;
}

template Matrix<double> computeDesignMatrix(const Basis&, std::span<const double>);
template Matrix<dd_real> computeDesignMatrix(const Basis&, std::span<const double>);
template Matrix<qd_real> computeDesignMatrix(const Basis&, std::span<const double>);

} // namespace basislab
