#include "core/solvers/ridge.h"

#include "core/numerics/householder.h"
#include "core/solvers/free_intercept.h"
#include "core/solvers/ridge_recurrence.h"

#include <algorithm>
#include <cmath>

namespace basislab {

RidgeSolver::RidgeSolver(std::span<const ReducedProblem> problems)
    : featureMap_(problems.front().featureMap), scaling_(problems.front().scaling),
      typicalSize_(std::ranges::min_element(problems, {}, &ReducedProblem::typicalSize)->typicalSize),
      pointCount_(problems.front().pointCount), rank_(problems.front().rank),
      accurateLambdaRanges_(problems.size(), {HUGE_VAL, 0}),
      diagonals_(Eigen::MatrixXd::Zero(std::ssize(problems), featureMap_.size())),
      superdiagonals_(diagonals_),
      targets_(Eigen::MatrixXd::Zero(std::ssize(problems) * problems.front().projectedTargets.cols(),
                                     featureMap_.size())),
      interceptOffsets_(Eigen::RowVectorXd::Zero(targets_.rows())),
      rightVectors_(problems.size(), Eigen::MatrixXd(getFeatureUnits(featureMap_).asDiagonal())) {
    parallelFor(static_cast<int>(problems.size()), [&](int index) { decompose(index, problems[index]); });
}

void RidgeSolver::decompose(int index, const ReducedProblem& problem) {
    Eigen::MatrixXd factor = problem.factor.leadingLimb() * getFeatureUnits(featureMap_).asDiagonal();
    if (!ridgeNormRange.contains(factor.norm())) {
        return;
    }
    // If the units differ, the curve amplifies the error of a weight with a large unit a second time.
    const double maxAmplification =
        std::pow(getMaxAmplification(Precision::plain, problem.tolerance), !featureMap_.hasUnits() ? 1 : 0.5);
    const bool isWellConditioned =
        problem.rank == featureMap_.size() && problem.getUnscaledCondition() <= maxAmplification;
    accurateLambdaRanges_[index] = {isWellConditioned ? ridgeLambdaRange.low
                                                      : std::pow(factor.norm() / maxAmplification, 2),
                                    ridgeLambdaRange.high};

    Eigen::MatrixXd targets = problem.projectedTargets.leadingLimb();
    if (problem.hasFreeIntercept()) {
        const CenteredProblem centeredProblem(problem);
        factor = centeredProblem.problem.factor.leadingLimb() * rightVectors_[index].diagonal().asDiagonal();
        targets = centeredProblem.problem.projectedTargets.leadingLimb();
        rightVectors_[index].row(0) = -centeredProblem.featureMeans.leadingLimb()
                                           .cwiseProduct(rightVectors_[index].diagonal().transpose())
                                           .eval();
        interceptOffsets_.segment(index, targets.cols()) = centeredProblem.targetMeans.leadingLimb();
    }
    Bidiagonal<double> bidiagonal(std::move(factor), std::move(targets), std::move(rightVectors_[index]));
    diagonals_.row(index).head(problem.rank) = bidiagonal.diagonal;
    superdiagonals_.row(index).head(problem.rank) = bidiagonal.superdiagonal;
    targets_.block(index, 0, bidiagonal.targets.cols(), problem.rank) = bidiagonal.targets.transpose();
    rightVectors_[index] = std::move(bidiagonal.rotatedRightFactor);
}

int RidgeSolver::countAccurateProblems(double lambda) const {
    return static_cast<int>(
        std::ranges::count_if(accurateLambdaRanges_, [&](Interval range) { return range.contains(lambda); }));
}

PreciseMatrix RidgeSolver::solve(double lambda, const Eigen::MatrixXd& targets) const {
    const Eigen::Index curveCount = targets.rows();
    const int featureCount = featureMap_.size();
    const bool isSingleProblem = rightVectors_.size() == 1;
    // The inner loop runs over curves, because each step of a recurrence depends on the previous one.
    std::vector recurrences(curveCount, RidgeRecurrence<double>(lambda));
    Eigen::MatrixXd z(curveCount, featureCount);
    Eigen::MatrixXd couplings(curveCount, featureCount);
    for (int k = 0; k < featureCount; ++k) {
        for (Eigen::Index curveIndex = 0; curveIndex < curveCount; ++curveIndex) {
            const Eigen::Index problemIndex = isSingleProblem ? 0 : curveIndex;
            const auto step = recurrences[curveIndex].eliminate(
                diagonals_(problemIndex, k), superdiagonals_(problemIndex, k), targets(curveIndex, k));
            z(curveIndex, k) = step.offset;
            couplings(curveIndex, k) = step.coupling;
        }
    }
    for (int k = featureCount - 2; k >= 0; --k) {
        z.col(k) -= couplings.col(k).cwiseProduct(z.col(k + 1));
    }
    if (isSingleProblem) {
        return PreciseMatrix(multiply<double>(rightVectors_.front(), z.transpose()));
    }
    Eigen::MatrixXd weights(featureCount, curveCount);
    for (Eigen::Index curveIndex = 0; curveIndex < curveCount; ++curveIndex) {
        weights.col(curveIndex).noalias() = rightVectors_[curveIndex] * z.row(curveIndex).transpose();
    }
    return PreciseMatrix(std::move(weights));
}

Weights RidgeSolver::fit(double lambda) const {
    PreciseMatrix weights = solve(lambda, targets_);
    weights.limbs.front().row(0) += interceptOffsets_;
    return {featureMap_, scaling_, std::move(weights), typicalSize_};
}

Weights RidgeSolver::computeResponse(double lambda) const {
    return {featureMap_,
            {},
            solve(lambda, Eigen::MatrixXd::Identity(rank_, featureMap_.size())),
            1 / std::sqrt(pointCount_)};
}

} // namespace basislab
