#pragma once

// The prior, likelihood and posterior over the scene's pair of weights, in the units of the prior.

#include "core/analysis/scene_fits.h"

namespace basislab {

/// exp(−½‖rows·w − target‖²) over two weights. `rows` may have rank 2, 1 (a ridge) or 0 (a constant).
struct GaussianSurface {
    Eigen::Matrix2d rows = Eigen::Matrix2d::Zero();
    Eigen::Vector2d target = Eigen::Vector2d::Zero();

    static GaussianSurface fromGaussian(const Gaussian& gaussian);
    /// Evaluates the surface on a `cellCount` × `cellCount` grid, normalized to a maximum of 1. It is blurred
    /// by half a cell, to prevent aliasing of a ridge narrower than a cell.
    Eigen::MatrixXd rasterize(Interval xRange, Interval yRange, int cellCount) const;
    /// Evaluates the surface along the first weight, normalized to a maximum of 1.
    Eigen::VectorXd evaluateFirstAxis(std::span<const double> weights) const;
    /// Returns a Gaussian of the same shape within `extent` of zero. A ridge becomes a very elongated
    /// Gaussian.
    Gaussian toGaussian(const Eigen::Vector2d& extent) const;
};

/// The distributions over the weight pair. In a model with one weight, the second is an unused placeholder.
struct WeightSpace {
    Diagnostics diagnostics;    ///< If not empty, the posterior failed and the other members are unset.
    Gaussian initialPrior;      ///< The marginal prior before any point is observed.
    int priorPointCount = 0;    ///< N − 1 if `likelihood` is of the last point only, else 0.
    Gaussian prior;             ///< The marginal distribution after `priorPointCount` points.
    Gaussian posterior;         ///< The marginal posterior.
    GaussianSurface likelihood; ///< A slice, with the other weights fixed at MAP.
    std::optional<Eigen::Vector2d> mlWeights;
    std::optional<Eigen::Vector2d> trueWeights; ///< Set if the basis spans the true function.
    std::optional<Eigen::Vector2d> manualWeights;
    Eigen::Matrix2Xd posteriorSamples;
    /// The axis, 0 or 1, of a free intercept. Along this axis, `initialPrior` is far wider than `extent`.
    std::optional<int> flatAxis;
    Eigen::Vector2d extent; ///< The plot's half-size, valid for the whole timeline.

    bool isPriorFlat(int axis) const { return priorPointCount == 0 && flatAxis == axis; }
};

WeightSpace computeWeightSpace(const Scene& scene, Cache& cache);

/// Returns the weights of the true function, if the basis represents it exactly.
std::optional<Eigen::VectorXd> findTrueWeights(FitSetup setup, Cache& cache);

/// Returns the ellipse at `stdDevCount` standard deviations from the mean.
Eigen::Matrix2Xd computeGaussianContour(const Gaussian& gaussian, double stdDevCount);

} // namespace basislab
