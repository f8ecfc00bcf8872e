#include "core/solvers/leave_one_out.h"

#include "core/base/parallel_map.h"
#include "core/solvers/equivalent_kernel.h"
#include "core/solvers/least_squares.h"

namespace basislab {
namespace {

constexpr int pointsPerTask = 2048;
constexpr double maxLeverage = 0.99;

/// Fits a problem. Returns nullopt if the precision is insufficient, or if ML has no points.
using FitFunction = std::function<std::optional<Weights>(const ReducedProblem&)>;
/// Returns the diagonal of the hat matrix at the given x.
using LeverageFunction = std::function<Eigen::VectorXd(InputRows)>;

double getEffectiveTolerance(const ReducedProblem& problem) {
    return std::max(problem.tolerance, plotTolerance);
}

double computeRefitResidual(const ReducedProblem& problem, const Samples& points, int n,
                            const FitFunction& fitProblem) {
    const Samples otherPoints = points.copyWithoutPoint(n);
    const Scaling scaling = Scaling::learn(problem.featureMap, otherPoints.t);
    const std::optional<Weights> fit =
        fitProblem({problem.featureMap, otherPoints, scaling, {getEffectiveTolerance(problem)}});
    return fit ? points.t[n] - fit->evaluate(points.getInputs().sliceRows(n, 1))(0) : NAN;
}

/// Returns `problem` with all targets equal to 1, which is the first column of Φ.
ReducedProblem withUnitTargets(ReducedProblem problem) {
    problem.scaling = {};
    problem.residualSquares.setZero();
    problem.projectedTargets = problem.factor.sliceColumns(0, 1);
    return problem;
}

double computeResidualRms(const ReducedProblem& problem, const Samples& points, const FitFunction& fitProblem,
                          const LeverageFunction& computeLeverages) {
    const std::optional<Weights> fit = fitProblem(problem);
    const bool isCentered = problem.featureMap.centersTargets() && points.size() > 1;
    const std::optional<Weights> unitFit = isCentered ? fitProblem(withUnitTargets(problem)) : std::nullopt;
    if (!fit || points.size() == 0 || (isCentered && !unitFit)) {
        return NAN;
    }
    const Eigen::VectorXd meanShifts = isCentered ? computeMeanShifts(points.t) : Eigen::VectorXd();
    const Values norms = parallelMap((points.size() + pointsPerTask - 1) / pointsPerTask, [&](int taskIndex) {
        const int firstIndex = taskIndex * pointsPerTask;
        const InputRows x =
            points.getInputs().sliceRows(firstIndex, std::min(pointsPerTask, points.size() - firstIndex));
        Eigen::VectorXd residuals = asVector(points.t).segment(firstIndex, x.rowCount()) -
                                    fit->evaluate(x, getEffectiveTolerance(problem));
        if (unitFit) {
            residuals.array() += meanShifts.segment(firstIndex, x.rowCount()).array() *
                                 (1 - unitFit->evaluate(x, getEffectiveTolerance(problem)).array());
        }
        const Eigen::VectorXd h = computeLeverages(x);
        for (int n = 0; n < h.size(); ++n) {
            residuals(n) = h(n) > maxLeverage
                               ? computeRefitResidual(problem, points, firstIndex + n, fitProblem)
                               : residuals(n) / (1 - h(n));
        }
        return residuals.stableNorm();
    });
    return asVector(norms).stableNorm() / std::sqrt(points.size());
}

} // namespace

Eigen::VectorXd computeMeanShifts(std::span<const double> t) {
    return (asVector(t).array() - asVector(t).mean()) / std::max(1.0, static_cast<double>(t.size()) - 1);
}

// The hat matrix is QQᵀ.
double computeLeaveOneOutRms(const ReducedProblem& problem, const Samples& points) {
    const auto fitProblem = [](const ReducedProblem& subproblem) {
        return subproblem.isAccurate && subproblem.pointCount > 0
                   ? std::optional(solveLeastSquares(subproblem))
                   : std::nullopt;
    };
    const Weights q = computeLeastSquaresResponse(problem);
    return computeResidualRms(problem, points, fitProblem, [&](InputRows x) -> Eigen::VectorXd {
        return q.evaluate(x, getEffectiveTolerance(problem)).rowwise().squaredNorm();
    });
}

// The hat matrix is Q·GGᵀ·Qᵀ. Q needs the same precision as ML, so the leverages come from the equivalent
// kernel if `problem.isAccurate` is false.
double computeLeaveOneOutRms(const ReducedProblem& problem, const Samples& points, const Prior& prior,
                             double beta) {
    const auto fitProblem = [&](const ReducedProblem& subproblem) {
        return trySolveMap(subproblem, prior, beta);
    };
    const Posterior posterior(problem, prior, beta);
    const Weights q = computeLeastSquaresResponse(problem);
    return computeResidualRms(problem, points, fitProblem, [&](InputRows x) -> Eigen::VectorXd {
        if (!problem.isAccurate) {
            return computeKernelDiagonal(posterior, x);
        }
        return (q.evaluate(x, getEffectiveTolerance(problem)) * posterior.leverageFactor)
            .rowwise()
            .squaredNorm();
    });
}

} // namespace basislab
