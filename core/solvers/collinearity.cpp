#include "core/solvers/collinearity.h"

#include <algorithm>

namespace basislab {
namespace {

/// Returns a basis of the solutions of R·w = 0. With R = [R₁ | R₂] in pivot order, it is [−R₁⁻¹R₂; I].
Eigen::MatrixXd computeNullSpace(const ReducedProblem& problem) {
    const int featureCount = problem.featureMap.size();
    const int nullity = featureCount - problem.rank;
    const Eigen::MatrixXd rows = problem.factor.leadingLimb()(Eigen::indexing::all, problem.pivots);
    Eigen::MatrixXd pivotedVectors(featureCount, nullity);
    pivotedVectors.topRows(problem.rank) =
        -rows.leftCols(problem.rank).triangularView<Eigen::Upper>().solve(rows.rightCols(nullity));
    pivotedVectors.bottomRows(nullity).setIdentity();
    Eigen::MatrixXd vectors(featureCount, nullity);
    vectors(problem.pivots, Eigen::indexing::all) = pivotedVectors;
    return vectors;
}

} // namespace

std::vector<int> findCollinearFeatures(const ReducedProblem& problem) {
    constexpr double minCoefficient = 1e-8; // Smaller coefficients are treated as rounding error.
    // Gaussian elimination from the last row: a null vector whose last nonzero element is j expresses feature
    // j by earlier ones.
    Eigen::MatrixXd vectors = computeNullSpace(problem);
    std::vector<int> indices;
    for (int j = problem.featureMap.size() - 1; j >= 0 && std::ssize(indices) < vectors.cols(); --j) {
        Eigen::Index pivotColumn = 0;
        if (vectors.row(j).cwiseAbs().maxCoeff(&pivotColumn) > minCoefficient) {
            const Eigen::VectorXd pivotVector = vectors.col(pivotColumn) / vectors(j, pivotColumn);
            const Eigen::RowVectorXd multipliers = vectors.row(j);
            vectors -= pivotVector * multipliers;
            vectors.col(pivotColumn).setZero();
            indices.push_back(j);
        }
    }
    std::ranges::reverse(indices);
    return indices;
}

} // namespace basislab
