#pragma once

// The QR factorization of the design matrix Φ (PRML 3.16). It is a sufficient statistic for a fit, and its
// size is independent of the point count:
//
//     ‖Φw − t‖² = ‖R·w − c‖² + residual,    R of size rank × weight count.
//
// Small singular values are not truncated, because that would be implicit regularization. Instead the
// precision increases from 16 to 32 to 64 digits until the smallest pivot is resolved. A pivot counts as zero
// only if it results from the rounding of x, which is detected by perturbing x.

#include "core/solvers/reduction.h"

namespace basislab {

/// A pivot below `negligiblePivotUlps` × unit roundoff × the first pivot is treated as rounding error.
constexpr double negligiblePivotUlps = 1e3;

struct AccuracyOptions {
    double tolerance = plotTolerance;
    /// If positive, the problem is valid only for MAP fits under N(0, I/α) with λ ≥ `minLambda`. That often
    /// needs far less precision. `rank` is then only the row count of R.
    double minLambda = 0;
    /// The condition number of a similar problem, which avoids a failed attempt in double precision.
    double conditionHint = 1;
};

struct ReducedProblem {
    ReducedProblem(const Reduction& reduction, int order, AccuracyOptions accuracy = {});
    ReducedProblem(const FeatureMap& modelFeatures, const Samples& samples, Scaling targetScaling = {},
                   AccuracyOptions accuracy = {});

    /// Returns the mean squared residual of each curve, in the units of t. Curve k is compared with target k,
    /// or with the only target.
    Eigen::RowVectorXd computeMeanSquaredErrors(const Weights& weights) const;
    /// Returns R·w − c for each curve. Curves and targets are paired as in computeMeanSquaredErrors.
    Eigen::MatrixXd computeResiduals(const Weights& weights) const;
    /// Returns a bound on R's condition number in the units of the prior.
    double getUnscaledCondition() const;
    /// Returns the curves with `solverValues`, in this problem's features and scaling.
    Weights makeWeights(PreciseMatrix solverValues) const {
        return {featureMap, scaling, std::move(solverValues), typicalSize};
    }
    /// Returns a copy with only the target at `targetIndex`.
    ReducedProblem withTarget(int targetIndex) const;
    /// Returns whether w₀ is exempt from the prior and the penalty. False without points, where w₀ would be
    /// undetermined.
    bool hasFreeIntercept() const { return featureMap.intercept() == Intercept::free && pointCount > 0; }

    FeatureMap featureMap;
    Scaling scaling;
    int pointCount = 0;
    int rank = 0;
    bool isAccurate = true;   ///< The precision suffices for ML. Regularized fits check their own accuracy.
    bool isTruncated = false; ///< Rows of R below rounding error were dropped.

    PreciseMatrix factor;               ///< R, in the solvers' units.
    PreciseMatrix projectedTargets;     ///< c: a column for each target, in model units.
    Eigen::RowVectorXd residualSquares; ///< The residual sum of squares of each target, in model units.
    std::vector<int> pivots;            ///< R's columns in this order are upper triangular.
    double condition = 1;               ///< An estimate of R's condition number.
    double tolerance = plotTolerance;
    double typicalSize = 1;
};

} // namespace basislab
