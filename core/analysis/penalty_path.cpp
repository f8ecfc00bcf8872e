#include "core/analysis/penalty_path.h"

#include "core/analysis/scene_fits.h"
#include "core/scene/swept_settings.h"
#include "core/solvers/free_intercept.h"
#include "core/solvers/penalized.h"
#include "core/solvers/ridge.h"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace basislab {
namespace {

IterativeFit fitRidge(const ReducedProblem& problem, double alpha, double beta) {
    Posterior posterior(problem, {alpha}, beta);
    return posterior.isAccurate ? IterativeFit{std::move(posterior.mean)}
                                : IterativeFit::makeFailure(DiagnosticCode::precisionExhausted);
}

Eigen::RowVectorXd getWeightsOrNaN(const IterativeFit& fit, int weightCount) {
    if (!fit.weights) {
        return Eigen::RowVectorXd::Constant(weightCount, std::nan(""));
    }
    return fit.weights->getValues().transpose();
}

Eigen::MatrixXd computeWeightPath(ReducedProblem problem, double q, const Values& lnLambdas) {
    problem.tolerance = std::max(problem.tolerance, plotTolerance);
    const Values descendingLambdas = toValues(asVector(lnLambdas).reverse().array().exp());
    std::vector<IterativeFit> fits;
    if (q == 2) {
        // With many weights, one decomposition for all λ is much faster than a factorization for each.
        const std::vector problems{problem};
        const auto solver =
            problem.featureMap.isPlainBasis() ? std::nullopt : std::optional(RidgeSolver(problems));
        for (const double lambda : descendingLambdas) {
            throwIfCancelled();
            fits.push_back(solver && solver->isAccurateFor(0, lambda) ? IterativeFit{solver->fit(lambda)}
                                                                      : fitRidge(problem, lambda, 1));
        }
    } else {
        fits = solvePenalizedPath(problem, q, descendingLambdas);
    }
    Eigen::MatrixXd weights(fits.size(), problem.featureMap.size());
    for (Eigen::Index k = 0; k < weights.rows(); ++k) {
        weights.row(weights.rows() - 1 - k) = getWeightsOrNaN(fits[k], problem.featureMap.size());
    }
    return weights;
}

/// Returns the range of ln λ over which the weights change from their unpenalized values to nearly zero, or
/// nullopt if they are zero at every λ. The lasso's weights are all zero from λ = 2·max|Φⱼᵀt|.
std::optional<Interval> estimateLnLambdaRange(const ReducedProblem& problem, double q) {
    const ReducedProblem centeredProblem = CenteredProblem(problem).problem;
    const Eigen::MatrixXd columns =
        (centeredProblem.factor.leadingLimb() * getFeatureUnits(problem.featureMap).asDiagonal())
            .rightCols(problem.featureMap.size() - (problem.hasFreeIntercept() ? 1 : 0));
    if (columns.size() == 0) {
        return std::nullopt;
    }
    const double lnGradient = std::log(
        (columns.transpose() * centeredProblem.projectedTargets.leadingLimb()).cwiseAbs().maxCoeff());
    const double lnWeight = lnGradient - 2 * std::log(columns.colwise().stableNorm().maxCoeff());
    const double high = std::numbers::ln2 + lnGradient + (1 - q) * lnWeight + 4 * std::abs(q - 1) + 0.3;
    const double length = std::clamp(q * (std::log(problem.getUnscaledCondition()) + 3), 7.0, 45.0);
    return std::abs(high) + length < 600 ? std::optional(Interval{.low = high - length, .high = high})
                                         : std::nullopt;
}

/// Returns the ln λ range of the path. A plain basis uses the range of the other plots against ln λ. For
/// other features, which can have any scale, the range is estimated from `problem`.
Interval selectLnLambdaRange(const Scene& scene, const Ref<ReducedProblem>& problem, Cache& cache) {
    const double q = scene.model.q;
    const std::optional<Interval> estimate =
        problem->featureMap.isPlainBasis()
            ? std::nullopt
            : *cache.getOrCompute(std::tuple(problem, q), [&] { return estimateLnLambdaRange(*problem, q); });
    if (!estimate) {
        return computeRange(getSweptSetting("lambda").computeValues(scene));
    }
    // The tolerance prevents a click on the boundary from widening the range.
    const double currentValue = std::clamp(scene.model.getLnLambda(), -700.0, 700.0);
    return {.low = std::floor(std::min(estimate->low, currentValue + 1e-6)),
            .high = std::ceil(std::max(estimate->high, currentValue - 1e-6))};
}

} // namespace

Ref<IterativeFit> getRegularizedFit(FitSetup setup, Cache& cache) {
    if (setup.model.q != 2) {
        const Ref<FitResult> fit = getFitResult(getFitMethod("penalized"), setup, cache);
        return std::make_shared<const IterativeFit>(IterativeFit{fit->weights, fit->diagnostics});
    }
    const Ref<ReducedProblem> problem = getTrainingContext(setup, cache)->getProblem();
    return std::make_shared<const IterativeFit>(fitRidge(*problem, setup.model.alpha, setup.model.beta));
}

PenaltyPath computePenaltyPath(const Scene& scene, Cache& cache) {
    const Ref<ReducedProblem> problem = getTrainingContext(scene, cache)->getProblem();
    const Interval range = selectLnLambdaRange(scene, problem, cache);
    // The lasso path has kinks and is the cheapest to compute, so it is sampled more densely.
    const double samplesPerUnit = scene.model.q == 1 ? 4 : 2;
    const double sampledLength = std::clamp(range.length(), 25.0, 100.0);
    PenaltyPath path{makeLinearGrid(range, static_cast<int>(samplesPerUnit * sampledLength) + 1)};
    const Ref<Eigen::MatrixXd> sweptWeights =
        cache.getOrCompute(std::tuple(problem, scene.model.q, range),
                           [&] { return computeWeightPath(*problem, scene.model.q, path.lnLambdas); });

    const Ref<IterativeFit> currentFit = getRegularizedFit(scene, cache);
    const auto it = std::ranges::lower_bound(path.lnLambdas, scene.model.getLnLambda());
    path.currentRow = it - path.lnLambdas.begin();
    path.lnLambdas.insert(it, scene.model.getLnLambda());
    path.weights.resize(sweptWeights->rows() + 1, sweptWeights->cols());
    path.weights.topRows(path.currentRow) = sweptWeights->topRows(path.currentRow);
    path.weights.row(path.currentRow) = getWeightsOrNaN(*currentFit, problem->featureMap.size());
    path.weights.bottomRows(sweptWeights->rows() - path.currentRow) =
        sweptWeights->bottomRows(sweptWeights->rows() - path.currentRow);
    if (path.weights.hasNaN()) {
        path.gapMessage = "The curves have gaps where the fit cannot be computed accurately.";
    }
    return path;
}

} // namespace basislab
