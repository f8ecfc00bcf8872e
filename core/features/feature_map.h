#pragma once

// FeatureMap maps rows of inputs to the design matrix Φ of PRML (3.16). Solvers access the inputs only
// through Φ, and so do not depend on the number of inputs.

#include "core/features/feature_layout.h"
#include "core/numerics/precision.h"

#include <memory>

namespace basislab {

/// A feature map with value semantics. It is cheap to copy and to compare, so it can be a cache key.
class FeatureMap {
public:
    /// Constructs the map of φ₀ = 1 and the functions of `basis`, for one numeric input.
    FeatureMap(const Basis& basis = {}, Intercept intercept = Intercept::penalized);
    /// `basis.domain` must be the domain of the first of `inputs`. Throws an InputError for an error in the
    /// terms, and if the number of features is 0 or more than `maxWeightCount`.
    FeatureMap(const Basis& basis, std::vector<InputColumn> inputs, const FeatureSettings& settings);

    const Basis& basis() const { return basis_; }
    Intercept intercept() const { return intercept_; }
    int size() const { return layout_ ? static_cast<int>(layout_->features.size()) : basis_.size(); }
    /// Returns the features with their names. In frequently executed code, prefer the specific accessors
    /// below.
    std::shared_ptr<const FeatureLayout> getLayout() const;

    /// Whether Φ is φ₀ = 1 and the unscaled functions of `basis()`, for one numeric input.
    bool isPlainBasis() const { return !layout_; }
    /// Returns whether Φ has one numeric input and no typed terms. Unlike a plain basis, it may be scaled or
    /// lack the intercept.
    bool isUnivariateBasis() const;
    /// Whether a higher order only appends features.
    bool isNested() const { return isPlainBasis() && basis_.getFamily().isNested; }
    bool hasIntercept() const { return intercept_ != Intercept::none; }
    /// Whether a fit subtracts the mean of its targets.
    bool centersTargets() const { return basis_.isStandardized && hasIntercept(); }
    /// Returns whether features are standardized, so that `withLearnedScaling` depends on its `x`.
    bool learnsScaling() const { return settings_ && settings_->scaling != FeatureScaling::off; }

    FeatureMap withOrder(int order) const;
    /// Returns the orders up to `lastOrder` at which there are from 1 to `maxSize` features.
    std::vector<int> listOrders(int lastOrder, int maxSize) const;
    /// Returns the map whose features, except the intercept, have mean 0 and standard deviation 1 over `x`.
    FeatureMap withLearnedScaling(InputRows x) const;

    /// Returns the exponent e for which solvers use feature `index` divided by 2^e.
    int getUnitExponent(int index) const;
    /// Returns whether `getUnitExponent` is nonzero for any feature.
    bool hasUnits() const;

    /// Returns Φ in the solvers' units, with a row for each row of `x`. T is the number type of a Precision.
    template <class T>
    Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic> evaluate(InputRows x) const;
    /// See FeatureLayout::makeProbePoints.
    Samples makeProbePoints(int probeCount) const;

    /// Converts `weights` from solver units to user units, in 64 digits. Row 0 of the result is the constant,
    /// even without an intercept. Polynomials are in powers of x − `center`.
    PreciseMatrix toUserWeights(const PreciseMatrix& weights, double center) const;
    /// Returns whether row 0 of `toUserWeights` can be nonzero. Centered features give a constant even
    /// without an intercept.
    bool hasUserConstant() const { return hasIntercept() || learnsScaling(); }

    bool operator==(const FeatureMap& other) const;

private:
    /// The standardization of each column of Φ, in solver units. The intercept has mean 0 and factor 1.
    struct ColumnScaling {
        Eigen::ArrayXd means;
        Eigen::ArrayXd factors; ///< The inverse standard deviations.
    };

    Basis basis_;
    Intercept intercept_;
    std::shared_ptr<const FeatureSettings> settings_; ///< Null for a plain basis, as is `layout_`.
    std::shared_ptr<const FeatureLayout> layout_;
    std::shared_ptr<const ColumnScaling> scaling_; ///< Null until `withLearnedScaling` sets it.
};

} // namespace basislab
