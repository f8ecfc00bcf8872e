#include "core/solvers/penalized.h"

#include "core/solvers/free_intercept.h"
#include "core/solvers/penalized_solver.h"
#include "core/solvers/sensitivity.h"

#include <algorithm>

namespace basislab {
namespace {

/// Returns a bound on the fit's amplification of rounding errors. It is small under a strong penalty, for any
/// problem.
double estimateAmplification(const ReducedProblem& problem, const PowerPenalty& penalty, double targetNorm) {
    const double maxSolverWeight = penalty.maxWeight * getMaxUnit(problem.featureMap);
    const double bound = 100 * (1 + problem.factor.leadingLimb().norm() * maxSolverWeight / targetNorm);
    if (!problem.isAccurate) {
        return bound;
    }
    const bool isFullRank = problem.rank == problem.featureMap.size();
    return std::min(bound, isFullRank ? problem.condition : 100 * problem.getUnscaledCondition());
}

/// Solves at `lambda` from `initialWeights`, and sets `initialWeights` to the warm start for the next λ. For
/// q < 1 the warm start is the lasso solution, so that the local minimum does not depend on the previous λ.
IterativeFit solveWithWarmStart(const ReducedProblem& problem, double q, double lambda,
                                PreciseMatrix& initialWeights) {
    const double targetNorm = problem.projectedTargets.leadingLimb().col(0).stableNorm();
    if (targetNorm == 0) {
        return {problem.makeWeights(initialWeights)};
    }
    lambda = std::clamp(lambda, 1e-280, 1e280);
    const double maxWeight = std::pow(targetNorm / std::sqrt(lambda), 2 / std::max(q, 1.0));
    const PowerPenalty penalty{q, lambda / 2, std::min(maxWeight, 1e280)};
    const double amplification = estimateAmplification(problem, penalty, targetNorm);
    const bool isWithinTolerance = toleratesAmplification(problem, amplification);
    return dispatchPrecision(
        selectPrecision(amplification, problem.tolerance / 100), [&]<class T>(T) -> IterativeFit {
            PenalizedSolver<T> solver(problem, penalty, amplification, initialWeights);
            if (!solver.solve() || !solver.isStationary()) {
                return IterativeFit::makeFailure(isWithinTolerance ? DiagnosticCode::notConverged
                                                                   : DiagnosticCode::precisionExhausted);
            }
            Weights weights = problem.makeWeights(solver.weights());
            if (!isWithinTolerance) {
                PenalizedSolver<T> perturbedSolver(withPerturbedFactor(problem), penalty, amplification,
                                                   solver.convexMinimum());
                if (!perturbedSolver.solve() || !perturbedSolver.hasStableZeros() ||
                    !areCurvesClose(problem, weights, problem.makeWeights(perturbedSolver.weights()))) {
                    return IterativeFit::makeFailure(DiagnosticCode::precisionExhausted);
                }
            }
            initialWeights = solver.convexMinimum();
            return {std::move(weights), q < 1 ? Diagnostics{{DiagnosticCode::localMinimum}} : Diagnostics()};
        });
}

/// Solves the lasso at each of `lambdas` with one factorization. Returns an empty list unless doubles suffice
/// at every λ.
std::vector<IterativeFit> traceLassoPath(const CenteredProblem& centeredProblem,
                                         std::span<const double> lambdas) {
    const ReducedProblem& problem = centeredProblem.problem;
    if (!problem.isAccurate || problem.rank < problem.featureMap.size() ||
        !toleratesAmplification(problem, problem.condition) ||
        selectPrecision(problem.condition, problem.tolerance / 100) != Precision::plain) {
        return {};
    }
    PenalizedSolver<double> solver(problem, {.q = 1, .strength = 0, .maxWeight = 1e280}, problem.condition,
                                   PreciseMatrix(Eigen::MatrixXd::Zero(problem.featureMap.size(), 1)));
    std::vector<IterativeFit> fits;
    fits.reserve(lambdas.size());
    for (const double lambda : lambdas) {
        if (!solver.resumeLasso(std::clamp(lambda, 1e-280, 1e280)) || !solver.isStationary()) {
            return {};
        }
        fits.push_back({problem.makeWeights(centeredProblem.restoreIntercept(solver.weights()))});
    }
    return fits;
}

} // namespace

std::vector<IterativeFit> solvePenalizedPath(const ReducedProblem& problem, double q,
                                             std::span<const double> lambdas) {
    PreciseMatrix initialWeights(Eigen::MatrixXd::Zero(problem.featureMap.size(), 1));
    const CenteredProblem centeredProblem(problem);
    std::vector<IterativeFit> fits =
        q == 1 && lambdas.size() > 1 ? traceLassoPath(centeredProblem, lambdas) : std::vector<IterativeFit>();
    if (!fits.empty()) {
        return fits;
    }
    fits.reserve(lambdas.size());
    for (const double lambda : lambdas) {
        throwIfCancelled(static_cast<double>(fits.size()) / lambdas.size());
        fits.push_back(solveWithWarmStart(centeredProblem.problem, q, lambda, initialWeights));
        if (std::optional<Weights>& weights = fits.back().weights) {
            weights->solverValues = centeredProblem.restoreIntercept(weights->solverValues);
        }
    }
    return fits;
}

IterativeFit solvePenalized(const ReducedProblem& problem, double q, double lambda) {
    return std::move(solvePenalizedPath(problem, q, {&lambda, 1}).front());
}

} // namespace basislab
