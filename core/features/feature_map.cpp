#include "core/features/feature_map.h"

#include "core/base/cache.h"
#include "core/base/input_error.h"
#include "core/numerics/products.h"

#include <format>
#include <map>

namespace basislab {
namespace {

constexpr Eigen::Index scalingBlockRowCount = 504;

bool isOneNumericInput(std::span<const InputColumn> inputs) {
    return inputs.size() == 1 && !inputs.front().isCategorical();
}

/// Returns the memoized FeatureLayout. A slider drag requests the same layouts repeatedly, and parsing terms
/// takes longer than a small fit.
Ref<FeatureLayout> getCachedLayout(const Basis& basis, const std::vector<InputColumn>& inputs,
                                   const FeatureSettings& settings) {
    static Cache cache;
    return cache.getOrCompute(
        std::tuple(basis, inputs, settings), [&] { return FeatureLayout(basis, inputs, settings); },
        std::to_string(basis.order));
}

/// Returns a matrix whose column j holds basis function j of input `inputIndex`, or its indicator of level j.
template <class T>
Matrix<T> evaluateInputFunctions(const FeatureLayout& layout, InputRows x, int inputIndex) {
    const Values values = extractColumn(x, inputIndex);
    const InputColumn& input = layout.inputs[inputIndex];
    if (!input.isCategorical()) {
        return computeDesignMatrix<T>(layout.inputBases[inputIndex], values);
    }
    Matrix<T> indicators(x.rowCount(), std::ssize(input.levels));
    for (Eigen::Index level = 0; level < indicators.cols(); ++level) {
        for (Eigen::Index n = 0; n < indicators.rows(); ++n) {
            indicators(n, level) = values[n] == static_cast<double>(level) ? 1.0 : 0.0;
        }
    }
    return indicators;
}

template <class T>
Matrix<T> evaluateLayout(const FeatureLayout& layout, InputRows x) {
    Matrix<T> phi = Matrix<T>::Ones(x.rowCount(), std::ssize(layout.features));
    std::vector<Matrix<T>> inputFunctions(layout.inputs.size());
    for (Eigen::Index j = 0; j < phi.cols(); ++j) {
        const Feature& feature = layout.features[j];
        if (feature.term) {
            std::ranges::transform(
                feature.term->evaluate(x), phi.col(j).begin(),
                [unit = std::ldexp(1.0, -feature.unitExponent)](double value) { return T(value * unit); });
        }
        for (const auto [inputIndex, functionIndex] : feature.factors) {
            if (inputFunctions[inputIndex].cols() == 0) {
                inputFunctions[inputIndex] = evaluateInputFunctions<T>(layout, x, inputIndex);
            }
            phi.col(j).array() *= inputFunctions[inputIndex].col(functionIndex).array();
        }
    }
    return phi;
}

/// Returns a matrix whose column j holds the coefficients of the jth power of the solvers' variable, slope·(x
/// − origin), in powers of x − `center`.
Matrix<qd_real> expandPowers(const Basis& basis, double center) {
    const qd_real origin(basis.isStandardized ? basis.domain.low : 0.0);
    const qd_real slope = basis.isStandardized ? 1.0 / (basis.domain.high - origin)
                                               : qd_real(std::ldexp(1.0, -basis.getUnitExponent()));
    Matrix<qd_real> expansion = Matrix<qd_real>::Identity(basis.size(), basis.size());
    for (int j = 1; j < basis.size(); ++j) {
        expansion.col(j) = expansion.col(j - 1) * ((center - origin) * slope);
        expansion.col(j).tail(basis.order) += expansion.col(j - 1).head(basis.order) * slope;
    }
    return expansion;
}

using Polynomial = std::vector<std::pair<std::vector<FeatureFactor>, qd_real>>;

/// Expands the product of `factors`, which are powers of the solvers' variables, into monomials. `expansions`
/// has the result of `expandPowers` for each numeric input.
Polynomial expandProduct(std::span<const FeatureFactor> factors,
                         std::span<const Matrix<qd_real>> expansions) {
    Polynomial polynomial{{{}, qd_real(1.0)}};
    for (const auto [inputIndex, functionIndex] : factors) {
        const Matrix<qd_real>& expansion = expansions[inputIndex];
        const bool isIndicator = expansion.size() == 0;
        Polynomial nextPolynomial;
        for (int power = isIndicator ? functionIndex : 0; power <= functionIndex; ++power) {
            for (auto [monomial, coefficient] : polynomial) {
                if (power > 0) {
                    monomial.push_back({.inputIndex = inputIndex, .functionIndex = power});
                }
                nextPolynomial.emplace_back(std::move(monomial),
                                            isIndicator ? coefficient
                                                        : coefficient * expansion(power, functionIndex));
            }
        }
        polynomial = std::move(nextPolynomial);
    }
    return polynomial;
}

/// Converts `weights` to the coefficients of monomials in x − `center`. `weights` and the result have a row
/// for the constant, and then one for each of `monomials`.
Matrix<qd_real> toUserMonomials(const FeatureLayout& layout, std::span<const Feature> monomials,
                                const Matrix<qd_real>& weights, double center) {
    std::vector<Matrix<qd_real>> expansions(layout.inputs.size());
    for (std::size_t d = 0; d < expansions.size(); ++d) {
        if (!layout.inputs[d].isCategorical()) {
            expansions[d] = expandPowers(layout.inputBases[d], center);
        }
    }
    std::map<std::vector<FeatureFactor>, Eigen::Index> rowIndices{{{}, 0}};
    Matrix<qd_real> result = Matrix<qd_real>::Zero(weights.rows(), weights.cols());
    result.row(0) = weights.row(0);
    // Every divisor of a monomial precedes it in `monomials`, so `rowIndices` already contains the divisor.
    for (Eigen::Index j = 1; j < weights.rows(); ++j) {
        rowIndices[monomials[j - 1].factors] = j;
        for (const auto& [monomial, coefficient] : expandProduct(monomials[j - 1].factors, expansions)) {
            result.row(rowIndices.at(monomial)) += weights.row(j) * coefficient;
        }
    }
    return result;
}

} // namespace

FeatureMap::FeatureMap(const Basis& basis, Intercept intercept) : basis_(basis), intercept_(intercept) {}

FeatureMap::FeatureMap(const Basis& basis, std::vector<InputColumn> inputs, const FeatureSettings& settings)
    : basis_(basis), intercept_(settings.intercept) {
    if (isOneNumericInput(inputs) && settings.terms.empty() && hasIntercept() &&
        settings.scaling == FeatureScaling::off) {
        return;
    }
    settings_ = std::make_shared<const FeatureSettings>(settings);
    layout_ = getCachedLayout(basis, inputs, settings);
    if (size() > maxWeightCount) {
        throw InputError(
            std::format("The model has more than {} weights, which is the limit. Lower the order "
                        "(now {}), or use fewer inputs or terms.",
                        maxWeightCount, basis.order));
    }
    if (size() == 0) {
        throw InputError("The model has no weights: it has no intercept, and no other feature at order 0.");
    }
}

std::shared_ptr<const FeatureLayout> FeatureMap::getLayout() const {
    if (layout_) {
        return layout_;
    }
    return getCachedLayout(basis_, {{.domain = basis_.domain}}, {});
}

bool FeatureMap::isUnivariateBasis() const {
    return !layout_ || (isOneNumericInput(layout_->inputs) && settings_->terms.empty());
}

FeatureMap FeatureMap::withOrder(int order) const {
    if (order == basis_.order) {
        return *this;
    }
    return layout_ ? FeatureMap(basis_.withOrder(order), layout_->inputs, *settings_)
                   : FeatureMap(basis_.withOrder(order), intercept_);
}

std::vector<int> FeatureMap::listOrders(int lastOrder, int maxSize) const {
    std::vector<int> orders;
    for (int order = 0; order <= lastOrder; ++order) {
        const auto featureCount =
            layout_
                ? std::ssize(getCachedLayout(basis_.withOrder(order), layout_->inputs, *settings_)->features)
                : order + 1;
        if (featureCount > maxSize) {
            break;
        }
        if (featureCount > 0) {
            orders.push_back(order);
        }
    }
    return orders;
}

FeatureMap FeatureMap::withLearnedScaling(InputRows x) const {
    if (!learnsScaling() || x.empty()) {
        return *this;
    }
    // The blocks' sums of squares are merged pairwise, so that a large mean causes no cancellation.
    Eigen::ArrayXd means = Eigen::ArrayXd::Zero(size());
    Eigen::ArrayXd squares = means;
    for (Eigen::Index firstRow = 0; firstRow < x.rowCount(); firstRow += scalingBlockRowCount) {
        throwIfCancelled();
        const Eigen::MatrixXd block = evaluateLayout<double>(
            *layout_, x.sliceRows(firstRow, std::min(scalingBlockRowCount, x.rowCount() - firstRow)));
        const double blockFraction =
            static_cast<double>(block.rows()) / static_cast<double>(firstRow + block.rows());
        for (Eigen::Index j = 0; j < size(); ++j) {
            const double blockMean = block.col(j).mean();
            const double shift = blockMean - means(j);
            squares(j) += (block.col(j).array() - blockMean).square().sum() +
                          shift * shift * static_cast<double>(firstRow) * blockFraction;
            means(j) += shift * blockFraction;
        }
    }
    const auto divisor = x.rowCount() - (settings_->scaling == FeatureScaling::sample ? 1 : 0);
    const Eigen::ArrayXd stdDevs = (squares / std::max(1.0, static_cast<double>(divisor))).sqrt();
    // A constant feature is only centered.
    ColumnScaling scaling{.means = means,
                          .factors = (stdDevs > 1e-14 * means.abs()).select(1 / stdDevs, 1.0)};
    if (hasIntercept()) {
        scaling.means(0) = 0;
    }
    FeatureMap result = *this;
    result.scaling_ = std::make_shared<const ColumnScaling>(std::move(scaling));
    return result;
}

int FeatureMap::getUnitExponent(int index) const {
    if (!layout_) {
        return index * basis_.getUnitExponent();
    }
    return scaling_ ? 0 : layout_->features[index].unitExponent;
}

bool FeatureMap::hasUnits() const {
    if (!layout_) {
        return basis_.getUnitExponent() != 0;
    }
    return !scaling_ && std::ranges::any_of(layout_->features, &Feature::unitExponent);
}

template <class T>
Matrix<T> FeatureMap::evaluate(InputRows x) const {
    const int inputCount = layout_ ? static_cast<int>(layout_->inputs.size()) : 1;
    if (x.inputCount() != inputCount && !x.empty()) {
        throw InputError(
            std::format("The model has {} inputs, but the points have {}.", inputCount, x.inputCount()));
    }
    if (!layout_) {
        return computeDesignMatrix<T>(basis_, x.values());
    }
    Matrix<T> phi = evaluateLayout<T>(*layout_, x);
    for (Eigen::Index j = 0; scaling_ && j < phi.cols(); ++j) {
        phi.col(j) = (phi.col(j).array() - T(scaling_->means(j))) * T(scaling_->factors(j));
    }
    return phi;
}

template Matrix<double> FeatureMap::evaluate(InputRows) const;
template Matrix<dd_real> FeatureMap::evaluate(InputRows) const;
template Matrix<qd_real> FeatureMap::evaluate(InputRows) const;

Samples FeatureMap::makeProbePoints(int probeCount) const {
    return layout_ ? layout_->makeProbePoints(probeCount)
                   : Samples{.x = makeLinearGrid(basis_.domain, probeCount), .t = Values(probeCount)};
}

PreciseMatrix FeatureMap::toUserWeights(const PreciseMatrix& weights, double center) const {
    const Ref<FeatureLayout> layout = getLayout();
    const int interceptCount = hasIntercept() ? 1 : 0;
    const auto otherFeatures = std::span(layout->features).subspan(interceptCount);
    Matrix<qd_real> result = Matrix<qd_real>::Zero(1 + std::ssize(otherFeatures), weights.cols());
    result.bottomRows(size()) = unpackLimbs<qd_real>(weights);
    bool isPolynomial = basis_.kind == BasisKind::polynomial;
    for (Eigen::Index row = 1; row < result.rows(); ++row) {
        if (scaling_) {
            result.row(row) *= qd_real(scaling_->factors(row - 1 + interceptCount));
            result.row(0) -= result.row(row) * qd_real(scaling_->means(row - 1 + interceptCount));
        }
        if (const Feature& feature = otherFeatures[row - 1]; feature.term) {
            result.row(row) *= qd_real(std::ldexp(1.0, -feature.unitExponent));
            isPolynomial = false;
        }
    }
    return packLimbs(isPolynomial ? toUserMonomials(*layout, otherFeatures, result, center) : result);
}

bool FeatureMap::operator==(const FeatureMap& other) const {
    if (basis_ != other.basis_ || intercept_ != other.intercept_ || scaling_ != other.scaling_) {
        return false;
    }
    return layout_ == other.layout_ || (layout_ && other.layout_ && *settings_ == *other.settings_ &&
                                        layout_->inputs == other.layout_->inputs);
}

} // namespace basislab
