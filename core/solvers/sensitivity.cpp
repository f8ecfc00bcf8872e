#include "core/solvers/sensitivity.h"

#include "core/base/random.h"
#include "core/numerics/products.h"

namespace basislab {
namespace {

double getRelativeError(const ReducedProblem& problem) {
    return (problem.isTruncated ? negligiblePivotUlps : featureErrorUlps) *
           getUnitRoundoff(problem.factor.precision());
}

/// Returns the maximum acceptable error estimate: 10 times the tolerance, because the estimates are upper
/// bounds.
double getMaxError(const ReducedProblem& problem) {
    return 10 * std::max(problem.tolerance, plotTolerance);
}

} // namespace

Eigen::RowVectorXd estimateColumnErrors(const ReducedProblem& problem) {
    Eigen::RowVectorXd columnNorms = problem.factor.leadingLimb().colwise().stableNorm();
    if (problem.isTruncated) {
        columnNorms.setConstant(columnNorms.maxCoeff());
    }
    return getRelativeError(problem) * columnNorms;
}

bool toleratesAmplification(const ReducedProblem& problem, double amplification) {
    return getRelativeError(problem) * amplification <= getMaxError(problem);
}

ReducedProblem withPerturbedFactor(ReducedProblem problem) {
    const int featureCount = problem.featureMap.size();
    const int rowCount = problem.isTruncated ? std::min(featureCount, problem.pointCount) : problem.rank;
    const int restoredRowCount = rowCount - problem.rank;
    const Eigen::MatrixXd errors =
        makePerturbationMatrix(rowCount, featureCount) * estimateColumnErrors(problem).asDiagonal();
    dispatchPrecision(problem.factor.precision(), [&]<class T>(T) {
        Matrix<T> factor = errors.cast<T>();
        factor.topRows(problem.rank) += unpackLimbs<T>(problem.factor);
        Matrix<T> projectedTargets(rowCount, problem.residualSquares.size());
        projectedTargets.topRows(problem.rank) = unpackLimbs<T>(problem.projectedTargets);
        if (restoredRowCount > 0) {
            projectedTargets.bottomRows(restoredRowCount).rowwise() =
                (problem.residualSquares / restoredRowCount).cwiseSqrt().cast<T>();
            problem.residualSquares.setZero();
        }
        problem.factor = packLimbs(factor);
        problem.projectedTargets = packLimbs(projectedTargets);
    });
    problem.rank = rowCount;
    return problem;
}

bool areCurvesClose(const ReducedProblem& problem, Weights first, Weights second) {
    first.scaling = second.scaling = {};
    const Samples probes = problem.featureMap.makeProbePoints(2 * problem.featureMap.size());
    const InputRows x = probes.getInputs();
    const Eigen::ArrayXd curve = first.evaluate(x, problem.tolerance).col(0);
    const Eigen::ArrayXd differences = (second.evaluate(x, problem.tolerance).col(0).array() - curve).abs();
    const double differenceAtPoints =
        (problem.computeResiduals(first).col(0) - problem.computeResiduals(second).col(0)).norm();
    const double maxError = getMaxError(problem);
    return (differences <= maxError * curve.abs().max(first.typicalSize)).all() &&
           differenceAtPoints <= maxError * first.typicalSize * std::sqrt(problem.pointCount);
}

Eigen::MatrixXd makePerturbationMatrix(Eigen::Index rowCount, Eigen::Index columnCount) {
    return Eigen::MatrixXd::NullaryExpr(rowCount, columnCount, [&](Eigen::Index i, Eigen::Index j) {
        return hashToSignedFraction(i + j * rowCount);
    });
}

} // namespace basislab
