#include "core/solvers/free_intercept.h"

#include "core/numerics/products.h"

namespace basislab {

CenteredProblem::CenteredProblem(const ReducedProblem& originalProblem) : problem(originalProblem) {
    if (!originalProblem.hasFreeIntercept()) {
        return;
    }
    dispatchPrecision(problem.factor.precision(), [&]<class T>(T) {
        const Matrix<T> factor = unpackLimbs<T>(problem.factor);
        const Matrix<T> targets = unpackLimbs<T>(problem.projectedTargets);
        const Matrix<T> ones = factor.col(0);
        const Matrix<T> averaging = ones.transpose() * T(1.0 / multiply<T>(ones.transpose(), ones)(0));
        Matrix<T> means = multiply(averaging, factor);
        means(0) = 0.0;
        featureMeans = packLimbs(means);
        targetMeans = packLimbs(multiply(averaging, targets));
        problem.factor = packLimbs<T>(factor - multiply(ones, means));
        problem.projectedTargets = packLimbs<T>(targets - multiply(ones, unpackLimbs<T>(targetMeans)));
    });
}

PreciseMatrix CenteredProblem::restoreIntercept(const PreciseMatrix& weights) const {
    if (featureMeans.cols() == 0) {
        return weights;
    }
    return dispatchPrecision(std::max(weights.precision(), featureMeans.precision()), [&]<class T>(T) {
        Matrix<T> result = unpackLimbs<T>(weights);
        result(0) = unpackLimbs<T>(targetMeans)(0) - multiply(unpackLimbs<T>(featureMeans), result)(0);
        return packLimbs(result);
    });
}

} // namespace basislab
