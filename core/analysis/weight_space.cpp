#include "core/analysis/weight_space.h"

#include "core/base/input_error.h"
#include "core/numerics/householder.h"
#include "core/scene/sampling.h"
#include "core/solvers/least_squares.h"

#include <numbers>

namespace basislab {
namespace {

using WeightPair = std::pair<int, int>;

/// Returns the rows of `matrix` for `weightPair`. With one weight, the second row is zero.
Eigen::MatrixXd selectPairRows(WeightPair weightPair, const Eigen::MatrixXd& matrix) {
    Eigen::MatrixXd rows = matrix(std::array{weightPair.first, weightPair.second}, Eigen::indexing::all);
    rows.row(1) *= matrix.rows() == 1 ? 0 : 1;
    return rows;
}

Gaussian marginalizeToPair(WeightPair weightPair, const Gaussian& jointDistribution) {
    if (jointDistribution.size() == 1) {
        return {Eigen::Vector2d(jointDistribution.mean(0), 0),
                Eigen::Vector2d(jointDistribution.root(0, 0), 1).asDiagonal()};
    }
    return Gaussian::fromRoot(selectPairRows(weightPair, jointDistribution.mean),
                              selectPairRows(weightPair, jointDistribution.root));
}

/// Returns the problem of `pointCount` points from index `firstIndex`, with the scaling of t and of the
/// features that `fit` learned from all its points.
ReducedProblem reducePointRange(const LinearModel& fit, int firstIndex, int pointCount) {
    const Samples points = fit.points->slice(firstIndex, pointCount);
    const ReducedProblem& problem = *fit.problem;
    return {Reduction(problem.featureMap, points.getInputs(), asVector(points.t), problem.scaling,
                      problem.tolerance),
            problem.featureMap.basis().order,
            {.tolerance = problem.tolerance}};
}

GaussianSurface computeLikelihoodSlice(const Scene& scene, const LinearModel& fit) {
    const ReducedProblem problem = scene.display.showLastPointLikelihood && fit.hasPoints()
                                       ? reducePointRange(fit, fit.points->size() - 1, 1)
                                       : (*fit.problem);
    const WeightPair weightPair = scene.getWeightPair();
    const Eigen::VectorXd units = getFeatureUnits(problem.featureMap);
    const Eigen::MatrixXd columns =
        selectPairRows(weightPair, (problem.factor.leadingLimb() * units.asDiagonal()).transpose())
            .transpose();
    const Weights& mapWeights = fit.posterior->mean;
    Eigen::MatrixXd rows(problem.rank, 3);
    rows.leftCols(2) = columns;
    rows.col(2) =
        columns * selectPairRows(weightPair, mapWeights.getValues()) - problem.computeResiduals(mapWeights);
    Eigen::MatrixXd triangle = Eigen::MatrixXd::Zero(2, 3);
    updateQr(triangle, rows);
    triangle *= std::sqrt(scene.model.beta);
    return {triangle.leftCols(2), triangle.col(2)};
}

/// Returns `pair` with mean 0 and `stdDev` along `axis`, independent of the other weight.
Gaussian withWideAxis(Gaussian pair, int axis, double stdDev) {
    Eigen::Vector2d stdDevs(pair.getStdDev(0), pair.getStdDev(1));
    stdDevs(axis) = stdDev;
    pair.mean(axis) = 0;
    pair.root = stdDevs.asDiagonal();
    return pair;
}

/// Returns the weights of `featureMap` that reproduce `noiselessPoints` up to rounding errors.
std::optional<Eigen::VectorXd> findExactWeights(const FeatureMap& featureMap, const Samples& noiselessPoints,
                                                Scaling scaling) {
    const Reduction reduction(featureMap, noiselessPoints.getInputs(), asVector(noiselessPoints.t), scaling,
                              plotTolerance);
    const double maxAbsTarget = asVector(noiselessPoints.t).cwiseAbs().maxCoeff();
    const int lastOrder = featureMap.basis().order;
    // The residual of a function in the span falls to rounding error at one order. That of a function that is
    // only approximated, such as a sine by polynomials, decreases gradually.
    for (int order = featureMap.isNested() ? 0 : lastOrder; order <= lastOrder; ++order) {
        const ReducedProblem problem(reduction, order);
        const double rmsError = std::sqrt(computeNoiseVariances(problem)(0));
        if (rmsError <= 1e-7 * maxAbsTarget) {
            Eigen::VectorXd weights = Eigen::VectorXd::Zero(featureMap.size());
            weights.head(problem.featureMap.size()) = solveLeastSquares(problem).getValues();
            const bool isUnique = featureMap.isPlainBasis() || problem.rank == featureMap.size();
            return rmsError <= 1e-13 * maxAbsTarget && problem.condition < 1e11 && isUnique
                       ? std::optional(weights)
                       : std::nullopt;
        }
    }
    return std::nullopt;
}

Eigen::Vector2d computeExtent(const Scene& scene, const WeightSpace& space, Cache& cache) {
    Scene fullScene = scene;
    fullScene.data.timelineLimit.reset();
    const Gaussian finalPosterior = marginalizeToPair(
        scene.getWeightPair(), getLinearModel(fullScene, cache).posterior->getWeightDistribution());
    Eigen::Vector2d extent;
    for (int k = 0; k < 2; ++k) {
        // A wide prior is clipped, so that the posterior stays visible.
        const double priorExtent =
            std::min(space.flatAxis == k ? HUGE_VAL : 2 * space.initialPrior.getStdDev(k),
                     2 * std::abs(finalPosterior.mean(k)) + 6 * finalPosterior.getStdDev(k));
        extent(k) = std::max({std::abs(space.initialPrior.mean(k)) + priorExtent,
                              std::abs(finalPosterior.mean(k)) + 2.5 * finalPosterior.getStdDev(k),
                              space.trueWeights ? 1.2 * std::abs((*space.trueWeights)(k)) : 0,
                              space.manualWeights ? std::abs((*space.manualWeights)(k)) : 0});
    }
    // A common scale keeps an isotropic prior circular.
    return scene.getWeightCount() > 1 && extent.maxCoeff() < 3 * extent.minCoeff()
               ? Eigen::Vector2d::Constant(extent.maxCoeff())
               : extent;
}

} // namespace

GaussianSurface GaussianSurface::fromGaussian(const Gaussian& gaussian) {
    const Eigen::Matrix2d rows = solveUpper<double>(gaussian.root, Eigen::Matrix2d::Identity());
    return {rows, rows * gaussian.mean};
}

Eigen::MatrixXd GaussianSurface::rasterize(Interval xRange, Interval yRange, int cellCount) const {
    const Eigen::Vector2d cellSize(xRange.length() / cellCount, yRange.length() / cellCount);
    const Eigen::Matrix2d cellJacobian = rows * cellSize.asDiagonal();
    const Eigen::Vector2d firstCellResidual =
        rows * (Eigen::Vector2d(xRange.low, yRange.low) + cellSize / 2) - target;
    // `cellRoot` adds cellJacobian·cellJacobianᵀ/4 to the unit covariance of rows·w − target.
    Eigen::MatrixXd root = Eigen::Matrix2d::Identity();
    Eigen::MatrixXd cellRoot = cellJacobian.transpose() / 2;
    updateQr(root, cellRoot);
    const Eigen::Matrix2d slopes = solveUpperTransposed<double>(root, cellJacobian);
    const Eigen::Vector2d start = solveUpperTransposed<double>(root, firstCellResidual);
    const Eigen::ArrayXXd energy =
        Eigen::ArrayXXd::NullaryExpr(cellCount, cellCount, [&](Eigen::Index i, Eigen::Index j) {
            return (start + slopes * Eigen::Vector2d(i, j)).squaredNorm() / 2;
        });
    return (energy.minCoeff() - energy).max(-30).exp();
}

Eigen::VectorXd GaussianSurface::evaluateFirstAxis(std::span<const double> weights) const {
    return (-(rows(0, 0) * asVector(weights).array() - target(0)).square() / 2).exp();
}

Gaussian GaussianSurface::toGaussian(const Eigen::Vector2d& extent) const {
    Eigen::MatrixXd triangle = Eigen::MatrixXd::Zero(2, 3);
    triangle.diagonal() = (1000 * extent).cwiseInverse();
    Eigen::MatrixXd augmentedRows(2, 3);
    augmentedRows << rows, target;
    updateQr(triangle, augmentedRows);
    const Eigen::MatrixXd upperTriangle = triangle.leftCols(2);
    const Eigen::MatrixXd root = solveUpper<double>(upperTriangle, Eigen::Matrix2d::Identity());
    return {root * triangle.col(2), root};
}

std::optional<Eigen::VectorXd> findTrueWeights(FitSetup setup, Cache& cache) {
    if (!setup.data.hasTruth()) {
        return std::nullopt;
    }
    const FeatureMap featureMap = getTrainingContext(setup, cache)->getFittedFeatureMap();
    const Scaling scaling = getTargetScaling(setup, cache);
    return *cache.getOrCompute(std::tuple(setup.data.truth, featureMap, scaling), [&] {
        const Samples noiselessPoints = makeNoiselessPoints(
            setup.data, featureMap.isPlainBasis()
                            ? sampleUniformX(setup.data.domain, 200, {0, RandomStream::testX})
                            : featureMap.makeProbePoints(200 + 2 * featureMap.size()).x);
        return noiselessPoints.size() > featureMap.size()
                   ? findExactWeights(featureMap, noiselessPoints, scaling)
                   : std::nullopt;
    });
}

WeightSpace computeWeightSpace(const Scene& scene, Cache& cache) {
    const LinearModel fit = getLinearModel(scene, cache);
    if (!fit.posterior->isAccurate) {
        return {.diagnostics = {{DiagnosticCode::precisionExhausted}}};
    }
    const WeightPair weightPair = scene.getWeightPair();
    const Gaussian posterior = fit.posterior->getWeightDistribution();
    const Gaussian initialPrior =
        marginalizeToPair(weightPair, scene.model.getPrior().toGaussian(posterior.size()));
    const Eigen::MatrixXd normals =
        drawNormals(scene.data.seed, posterior.size(), scene.display.posteriorSampleCount);
    WeightSpace space{.initialPrior = initialPrior,
                      .prior = initialPrior,
                      .posterior = marginalizeToPair(weightPair, posterior),
                      .likelihood = computeLikelihoodSlice(scene, fit),
                      .posteriorSamples =
                          selectPairRows(weightPair, (posterior.root * normals).colwise() + posterior.mean)};
    if (scene.display.showLastPointLikelihood && fit.points->size() > 1) {
        const Posterior previousPosterior(reducePointRange(fit, 0, fit.points->size() - 1),
                                          scene.model.getPrior(), scene.model.beta);
        if (!previousPosterior.isAccurate) {
            return {.diagnostics = {{DiagnosticCode::precisionExhausted}}};
        }
        space.priorPointCount = fit.points->size() - 1;
        space.prior = marginalizeToPair(weightPair, previousPosterior.getWeightDistribution());
    }
    if (fit.mlFit->hasCurves()) {
        space.mlWeights = selectPairRows(weightPair, fit.mlFit->weights->getValues());
    }
    if (const auto trueWeights = findTrueWeights(scene, cache)) {
        space.trueWeights = selectPairRows(weightPair, *trueWeights);
    }
    if (!scene.display.manualWeights->empty()) {
        space.manualWeights = selectPairRows(weightPair, getManualFit(scene, cache).getValues());
    }
    if (fit.problem->hasFreeIntercept() && std::min(weightPair.first, weightPair.second) == 0) {
        space.flatAxis = weightPair.first == 0 ? 0 : 1;
    }
    space.extent = computeExtent(scene, space, cache);
    if (const std::optional<int> axis = space.flatAxis) {
        space.initialPrior = withWideAxis(initialPrior, *axis, 300 * space.extent(*axis));
        space.prior = space.priorPointCount == 0 ? space.initialPrior : space.prior;
    }
    return space;
}

Eigen::Matrix2Xd computeGaussianContour(const Gaussian& gaussian, double stdDevCount) {
    const Eigen::RowVectorXd angles = Eigen::RowVectorXd::LinSpaced(65, 0, 2 * std::numbers::pi);
    Eigen::Matrix2Xd circle(2, angles.size());
    circle << angles.array().cos(), angles.array().sin();
    return (stdDevCount * gaussian.root * circle).colwise() + gaussian.mean;
}

} // namespace basislab
