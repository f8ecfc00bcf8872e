#pragma once

// The curves of a model that is linear in its weights, PRML (3.3):
//
//     y(x) = offset + scale · wᵀφ(x).
//
// The sum amplifies rounding errors by Σ|wⱼ| divided by the curve's magnitude, which is huge for an
// ill-conditioned fit.

#include "core/features/feature_map.h"
#include "core/numerics/precision.h"

#include <span>

namespace basislab {

/// t = offset + scale · (target in model units). It is the identity unless the model is standardized.
struct Scaling {
    double offset = 0;
    double scale = 1;

    static Scaling fromTargets(std::span<const double> t);
    /// Returns the scaling that a fit in `featureMap` learns from its targets `t`.
    static Scaling learn(const FeatureMap& featureMap, std::span<const double> t);
    /// Returns (t − offset)/scale.
    Eigen::VectorXd toModelUnits(std::span<const double> t) const;
    bool operator==(const Scaling&) const = default;
};

/// Curves in one basis, with a column of weights for each. Ill-conditioned fits have huge weights that nearly
/// cancel, so the weights keep the solver's precision and are evaluated in the precision that they require.
struct Weights {
    FeatureMap featureMap;
    Scaling scaling;
    PreciseMatrix solverValues; ///< The weights in solver units. See FeatureMap::getUnitExponent.
    double typicalSize = 1;     ///< The magnitude of the curves, to which tolerances are relative.
    /// Replaces `scaling` with one per curve, if the curves were fitted to separately standardized data sets.
    std::vector<Scaling> curveScalings;

    static Weights fromValues(const FeatureMap& featureMap, Scaling scaling, const Eigen::MatrixXd& values);
    /// Concatenates the curves of `parts`, with the scaling of the first and the minimum `typicalSize`, which
    /// determines the precision for evaluating them together. All must have the same basis.
    static Weights concatenate(std::span<const Weights> parts);

    int curveCount() const { return static_cast<int>(solverValues.cols()); }
    Scaling getScaling(Eigen::Index curveIndex) const {
        return curveScalings.empty() ? scaling : curveScalings[curveIndex];
    }
    /// Returns the weights in the units of the prior and the penalties: standardized, if the fit is.
    Eigen::MatrixXd getValues() const;
    /// Returns the weights of the same curves for the unscaled features, in the units of t. Row 0 is the
    /// constant if `featureMap.hasUserConstant()`.
    Eigen::MatrixXd getValuesInUserUnits() const;
    /// Returns the weights of getValuesInUserUnits in full precision, and for a polynomial in powers of x −
    /// `center`. Row 0 is always the constant.
    PreciseMatrix toUserUnits(double center) const;
    /// Returns the curves in the units of t, with a row for each `x`.
    Eigen::MatrixXd evaluate(InputRows x, double tolerance = plotTolerance) const;
    /// Returns the factor by which evaluation amplifies rounding errors.
    double estimateCancellation() const;
};

struct PredictiveBand {
    Eigen::VectorXd mean;
    Eigen::VectorXd predictiveStdDev; ///< The standard deviation including the noise.
    Eigen::VectorXd parameterStdDev;  ///< The standard deviation excluding the noise.
};

/// Returns the unit with φⱼ = unit · (solver feature j), clamped to the range of a double.
double getFeatureUnit(const FeatureMap& featureMap, int j);
Eigen::VectorXd getFeatureUnits(const FeatureMap& featureMap);
/// Returns the maximum of getFeatureUnit over all features, and at least 1.
double getMaxUnit(const FeatureMap& featureMap);

inline Values toValues(const Eigen::VectorXd& vector) {
    return {vector.begin(), vector.end()};
}

inline Eigen::Map<const Eigen::VectorXd> asVector(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

} // namespace basislab
