#pragma once

// MAP under N(0, I/α), which is the ridge regression of PRML (3.28), for any λ from one decomposition R =
// U·B·Vᵀ with B bidiagonal:
//
//     m = V·z,    z minimizes ‖B·z − Uᵀc‖² + λ‖z‖².
//
// It uses doubles, and amplifies rounding errors by the smaller of ‖R‖/√λ and R's condition number. It is
// valid only where that is within the problem's tolerance. Other fits need solveMap.

#include "core/solvers/reduced_problem.h"

#include <span>
#include <vector>

namespace basislab {

/// Solves problems with a common basis for many λ: one problem with any number of targets, or many with one
/// target each.
class RidgeSolver {
public:
    explicit RidgeSolver(std::span<const ReducedProblem> problems);

    bool isAccurateFor(int problemIndex, double lambda) const {
        return accurateLambdaRanges_[problemIndex].contains(lambda);
    }
    int countAccurateProblems(double lambda) const;
    /// Like solveMap, for each problem. A curve is invalid unless isAccurateFor returns true for its problem.
    Weights fit(double lambda) const;
    /// Returns the curves of computeMapResponse at `lambda`. Requires a single problem without a free
    /// intercept.
    Weights computeResponse(double lambda) const;

private:
    void decompose(int index, const ReducedProblem& problem);
    /// Returns the weights for each row of `targets`.
    PreciseMatrix solve(double lambda, const Eigen::MatrixXd& targets) const;

    FeatureMap featureMap_;
    Scaling scaling_;
    double typicalSize_; ///< The minimum over the problems.
    int pointCount_;
    int rank_;
    std::vector<Interval> accurateLambdaRanges_; ///< One for each problem.
    Eigen::MatrixXd diagonals_;                  ///< B's diagonal, padded with zeros: a row for each problem.
    Eigen::MatrixXd superdiagonals_;
    Eigen::MatrixXd targets_;                   ///< cᵀU: a row for each curve.
    Eigen::RowVectorXd interceptOffsets_;       ///< For each curve: t̄ if the intercept is free, and else 0.
    std::vector<Eigen::MatrixXd> rightVectors_; ///< V, in the solvers' units.
};

} // namespace basislab
