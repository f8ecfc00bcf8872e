#include "core/solvers/least_squares.h"

#include "core/numerics/householder.h"
#include "core/solvers/sensitivity.h"

namespace basislab {
namespace {

template <class T>
Matrix<T> solveFullRank(const ReducedProblem& problem, const Matrix<T>& rhs) {
    const Matrix<T> factor = unpackLimbs<T>(problem.factor);
    Matrix<T> weights(rhs.rows(), rhs.cols());
    weights(problem.pivots, Eigen::indexing::all) =
        solveUpper<T>(factor(Eigen::indexing::all, problem.pivots), rhs);
    return weights;
}

/// Minimizes the norm of the unscaled weights, whose units may differ by hundreds of orders of magnitude.
/// Pivoting in those units gives rows A that are well conditioned after row scaling, so w = Aᵀ(AAᵀ)⁻¹c is
/// stable.
template <class T>
Matrix<T> solveMinNorm(const ReducedProblem& problem, const Matrix<T>& rhs) {
    const int featureCount = problem.featureMap.size();
    const int rank = problem.rank;
    const double maxUnit = getMaxUnit(problem.featureMap);
    Vector<T> units(featureCount);
    for (int j = 0; j < featureCount; ++j) {
        units(j) = std::max(getFeatureUnit(problem.featureMap, j) / maxUnit, 1e-250) * 1e130;
    }
    Matrix<T> rows(rank, featureCount + rhs.cols());
    rows << unpackLimbs<T>(problem.factor) * units.asDiagonal(), rhs;
    const std::vector<int> permutation = factorizePivotedQr(rows, featureCount, rank);
    for (int i = 0; i < rank; ++i) {
        rows.row(i) *= T(1.0 / rows(i, i));
    }
    const Matrix<T> transposedRows = rows.leftCols(featureCount).transpose();
    Matrix<T> root = Matrix<T>::Zero(rank, rank);
    updateQr(root, transposedRows);
    Matrix<T> weights(featureCount, rhs.cols());
    weights(permutation, Eigen::indexing::all) =
        multiply(transposedRows, solveUpper(root, solveUpperTransposed<T>(root, rows.rightCols(rhs.cols()))));
    return units.asDiagonal() * weights;
}

} // namespace

Weights solveLeastSquares(const ReducedProblem& problem, const PreciseMatrix& projectedTargets) {
    return dispatchPrecision(problem.factor.precision(), [&]<class T>(T) {
        const auto solve = problem.rank == problem.featureMap.size() ? solveFullRank<T> : solveMinNorm<T>;
        return problem.makeWeights(packLimbs(solve(problem, unpackLimbs<T>(projectedTargets))));
    });
}

Weights solveLeastSquares(const ReducedProblem& problem) {
    return solveLeastSquares(problem, problem.projectedTargets);
}

Weights computeLeastSquaresResponse(const ReducedProblem& problem) {
    const PreciseMatrix identity(Eigen::MatrixXd::Identity(problem.rank, problem.rank));
    return toUnscaledResponse(solveLeastSquares(problem, identity), problem.pointCount);
}

Weights toUnscaledResponse(Weights fits, int pointCount) {
    fits.scaling = {};
    fits.typicalSize = 1 / std::sqrt(std::max(1, pointCount));
    return fits;
}

bool isMinNormAccurate(const ReducedProblem& problem) {
    const Precision precision = problem.factor.precision();
    const double maxAmplification = getMaxAmplification(precision, problem.tolerance);
    const Eigen::VectorXd units = getFeatureUnits(problem.featureMap);
    // An analysis averages over its points, so it tolerates larger errors between them than a plot does.
    const bool isPlotted = problem.tolerance <= plotTolerance;
    const bool mayBeUnstable =
        (isPlotted || precision == Precision::fourfold) && std::pow(problem.condition, 2) > maxAmplification;
    if (units.isOnes(0) && !mayBeUnstable) {
        return true;
    }
    // The posterior uses the same R. Under a weak prior, its variance at the training points is computed with
    // cancellation in the largest column.
    const double factorNorm = (problem.factor.leadingLimb() * units.asDiagonal()).norm();
    if (isPlotted && precision != Precision::fourfold && factorNorm > 1e-8 * maxAmplification) {
        return false;
    }
    ReducedProblem testProblem = problem;
    testProblem.projectedTargets = PreciseMatrix(makePerturbationMatrix(problem.rank, 1));
    testProblem.residualSquares.setZero(1);
    testProblem.typicalSize = 1;
    return areCurvesClose(testProblem, solveLeastSquares(testProblem),
                          solveLeastSquares(withPerturbedFactor(testProblem)));
}

Eigen::RowVectorXd computeNoiseVariances(const ReducedProblem& problem) {
    return problem.residualSquares * (problem.scaling.scale * problem.scaling.scale / problem.pointCount);
}

} // namespace basislab
