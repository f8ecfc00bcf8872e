#include "core/analysis/least_squares_summary.h"

#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/numerics/distributions.h"
#include "core/solvers/least_squares.h"

#include <cmath>
#include <format>
#include <numbers>

namespace basislab {
namespace {

/// Returns whether some weights give the same nonzero value at all points. Without an intercept, a constant
/// term or a full set of indicators can still span a constant.
bool spansConstant(const ReducedProblem& problem, const Samples& points) {
    if (problem.featureMap.hasIntercept()) {
        return true;
    }
    const Reduction reduction(problem.featureMap, points.getInputs(), Eigen::MatrixXd::Ones(points.size(), 1),
                              {}, plotTolerance);
    return computeNoiseVariances(ReducedProblem(reduction, problem.featureMap.basis().order))(0) < 1e-26;
}

std::optional<std::string> findMissingSummaryReason(const ReducedProblem& problem) {
    const int weightCount = problem.featureMap.size();
    if (problem.pointCount <= weightCount && problem.rank == problem.pointCount) {
        return std::format(
            "There are no standard errors, because no degree of freedom is left with {} for {}.",
            formatCount(weightCount, "weight"), formatCount(problem.pointCount, "point"));
    }
    if (!problem.isAccurate) {
        return "There are no standard errors, because Φ is too ill-conditioned.";
    }
    if (problem.rank < weightCount) {
        return std::format(
            "There are no standard errors, because the terms are collinear: Φ has {} but rank {}.",
            formatCount(weightCount, "column"), problem.rank);
    }
    return {};
}

LeastSquaresSummaryResult summarizeLeastSquares(const ReducedProblem& problem, const Samples& points) {
    if (std::optional<std::string> reason = findMissingSummaryReason(problem)) {
        return std::unexpected(std::move(*reason));
    }
    const double pointCount = problem.pointCount;
    const int degreesOfFreedom = problem.pointCount - problem.rank;
    const double residualSquares = computeNoiseVariances(problem)(0) * pointCount;
    LeastSquaresSummary summary{.fit = solveLeastSquares(problem),
                                .response = computeLeastSquaresResponse(problem),
                                .residualDegreesOfFreedom = degreesOfFreedom,
                                .residualStdError = std::sqrt(residualSquares / degreesOfFreedom)};
    summary.standardErrors =
        summary.residualStdError * summary.response.getValuesInUserUnits().rowwise().stableNorm();
    summary.tValues = summary.fit.getValuesInUserUnits().col(0).cwiseQuotient(summary.standardErrors);
    // Residuals at the level of t's rounding errors would make arbitrary weights look significant.
    if (residualSquares <= 1e-31 * asVector(points.t).squaredNorm()) {
        summary.tValues.setConstant(NAN);
    }
    summary.pValues = summary.tValues.unaryExpr(
        [degreesOfFreedom](double tValue) { return computeTwoSidedPValue(tValue, degreesOfFreedom); });

    summary.hasConstant = spansConstant(problem, points);
    const int constantCount = summary.hasConstant ? 1 : 0;
    const double baseline = constantCount * Scaling::fromTargets(points.t).offset;
    const double totalSquares = (asVector(points.t).array() - baseline).square().sum();
    const double unexplainedFraction = totalSquares > 0 ? residualSquares / totalSquares : NAN;
    const int modelDegreesOfFreedom = problem.rank - constantCount;
    summary.r2 = 1 - unexplainedFraction;
    summary.adjustedR2 = 1 - unexplainedFraction * (pointCount - constantCount) / degreesOfFreedom;
    summary.fStatistic = modelDegreesOfFreedom > 0
                             ? summary.r2 / unexplainedFraction * degreesOfFreedom / modelDegreesOfFreedom
                             : NAN;

    const double deviance = pointCount * (std::log(2 * std::numbers::pi * residualSquares / pointCount) + 1);
    summary.aic = deviance + 2 * problem.rank;
    summary.bic = deviance + std::log(pointCount) * problem.rank;
    return summary;
}

} // namespace

LeastSquaresIntervals LeastSquaresSummary::computeIntervals(InputRows x, double level,
                                                            double tolerance) const {
    const double noiseHalfWidth = computeCriticalTValue(level, residualDegreesOfFreedom) * residualStdError;
    const Eigen::VectorXd halfWidths =
        noiseHalfWidth * response.evaluate(x, tolerance).rowwise().stableNorm();
    return {.mean = fit.evaluate(x, tolerance).col(0),
            .confidenceHalfWidth = halfWidths,
            .predictionHalfWidth = halfWidths.unaryExpr(
                [noiseHalfWidth](double halfWidth) { return std::hypot(halfWidth, noiseHalfWidth); })};
}

Ref<LeastSquaresSummaryResult> getLeastSquaresSummary(FitSetup setup, Cache& cache) {
    const Ref<TrainingContext> context = getTrainingContext(setup, cache);
    return context->cache().getOrCompute(
        0, [&] { return summarizeLeastSquares(*context->getProblem(), *context->getPoints()); });
}

} // namespace basislab
