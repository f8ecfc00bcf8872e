#include "core/solvers/posterior.h"

#include "core/numerics/householder.h"
#include "core/solvers/least_squares.h"
#include "core/solvers/sensitivity.h"

#include <algorithm>
#include <numbers>

namespace basislab {
namespace {

constexpr Interval representableRange{1e-280, 1e280};

/// The prior's rows W and mean m₀ of the augmented problem, in solver units.
struct PriorRows {
    PriorRows(const ReducedProblem& problem, const Prior& prior, double beta) {
        const int featureCount = problem.featureMap.size();
        const Eigen::VectorXd units = getFeatureUnits(problem.featureMap);
        double inverseNorm = 0; // ‖W⁻¹‖
        if (prior.isGeneral()) {
            const Gaussian gaussian = prior.toGaussian(featureCount);
            const Eigen::MatrixXd root = units.asDiagonal() * gaussian.root * std::sqrt(beta);
            rows = solveUpper<double>(root, Eigen::MatrixXd::Identity(featureCount, featureCount));
            mean = units.cwiseProduct(gaussian.mean);
            inverseNorm = root.cwiseAbs().sum();
        } else {
            const Eigen::ArrayXd unclampedDiagonal = std::sqrt(prior.alpha) / std::sqrt(beta) / units.array();
            const Eigen::VectorXd diagonal =
                unclampedDiagonal.max(representableRange.low).min(representableRange.high);
            rows = diagonal.asDiagonal();
            inverseNorm = 1 / diagonal.minCoeff();
            isClamped = (unclampedDiagonal != diagonal.array()).any();
        }
        if (problem.hasFreeIntercept()) {
            // W is upper triangular, so its other rows are those of the marginal prior of the other weights.
            rows.row(0).setZero();
            freeWeightCount = 1;
            // w₀ depends on the other weights through the means of their features.
            inverseNorm += (1 + inverseNorm * problem.factor.leadingLimb().norm()) /
                           problem.factor.leadingLimb().col(0).norm();
        }
        condition = 1 + problem.factor.leadingLimb().norm() * inverseNorm;
        const bool isDeterminedByData = problem.rank == featureCount && problem.isAccurate;
        condition = isDeterminedByData ? std::min(condition, problem.condition) : condition;
        amplification = isDeterminedByData ? condition : condition * condition;
    }

    Eigen::MatrixXd rows;
    Eigen::VectorXd mean; ///< m₀; empty if it is zero.
    double condition = 1; ///< A bound on the condition number of [W; R].
    /// A bound on the amplification of R's errors in the curve. It is `condition` squared if the data leave
    /// weights undetermined.
    double amplification = 1;
    int freeWeightCount = 0; ///< The number of leading weights that have a flat prior and a zero row in W.
    bool isClamped = false;  ///< True if W was clamped to `representableRange`.
};

/// [U | d], from the QR factorization of the prior's rows stacked on the problem's.
template <class T>
struct AugmentedQr {
    AugmentedQr(const ReducedProblem& problem, const PriorRows& prior, const PreciseMatrix& projectedTargets)
        : size(problem.featureMap.size()) {
        const Eigen::Index targetCount = projectedTargets.cols();
        triangle = Matrix<T>::Zero(size, size + targetCount);
        triangle.leftCols(size) = prior.rows.cast<T>();
        if (prior.mean.size() > 0) {
            triangle.rightCols(targetCount).colwise() =
                multiply<T>(prior.rows.cast<T>(), prior.mean.cast<T>()).col(0);
        }
        Matrix<T> rows(problem.rank, size + targetCount);
        rows.leftCols(size) = unpackLimbs<T>(problem.factor);
        rows.rightCols(targetCount) = unpackLimbs<T>(projectedTargets);
        residualSquares = updateQr(triangle, rows);
    }

    /// Returns m = U⁻¹d.
    Weights solveMean(const ReducedProblem& problem) const {
        return problem.makeWeights(
            packLimbs(solveUpper<T>(triangle, triangle.rightCols(triangle.cols() - size))));
    }

    /// Returns U⁻¹, which is √β times a root of S.
    Matrix<T> computeInverse() const { return solveUpper<T>(triangle, Matrix<T>::Identity(size, size)); }

    EvidenceTerms computeTerms(const ReducedProblem& problem, const PriorRows& prior) const {
        Eigen::ArrayXd logRatios = toDoubleMatrix<T>(triangle.diagonal()).array().abs().log();
        logRatios.tail(size - prior.freeWeightCount) -=
            prior.rows.diagonal().tail(size - prior.freeWeightCount).array().abs().log();
        return {.penalizedRss = problem.residualSquares(0) + residualSquares(0),
                .complexity = logRatios.sum(),
                .freeWeightCount = prior.freeWeightCount};
    }

    int size;
    Matrix<T> triangle;
    Eigen::RowVectorXd residualSquares;
};

template <class Visitor>
auto visitAugmentedQr(const ReducedProblem& problem, const PriorRows& prior,
                      const PreciseMatrix& projectedTargets, Visitor&& visitor) {
    const Precision usefulPrecision =
        std::min(problem.factor.precision(), selectPrecision(prior.amplification, problem.tolerance));
    return dispatchPrecision(
        std::max(usefulPrecision, selectPrecision(prior.condition, problem.tolerance)),
        [&]<class T>(T) { return visitor(AugmentedQr<T>(problem, prior, projectedTargets)); });
}

/// Returns whether `posterior` is insensitive to a perturbation of R. Used if the condition number is
/// inconclusive.
bool isStableUnderRounding(const Posterior& posterior, const ReducedProblem& problem, const PriorRows& prior,
                           double beta) {
    // R's errors relative to the posterior's standard deviations bound the error of the predictive interval.
    const Eigen::VectorXd weightStdDevs = posterior.root.solverValues.leadingLimb().rowwise().stableNorm();
    if (!(std::sqrt(beta) * estimateColumnErrors(problem).dot(weightStdDevs) <= 1e-6)) {
        return false;
    }
    const ReducedProblem perturbedProblem = withPerturbedFactor(problem);
    return visitAugmentedQr(perturbedProblem, prior, perturbedProblem.projectedTargets, [&](const auto& qr) {
        const double evidenceChange =
            qr.computeTerms(perturbedProblem, prior).computeLogEvidence(perturbedProblem, beta) -
            posterior.logEvidence;
        return areCurvesClose(problem, posterior.mean, qr.solveMean(perturbedProblem)) &&
               std::abs(evidenceChange) <= 1e-6 * std::max(1.0, std::abs(posterior.logEvidence));
    });
}

} // namespace

Eigen::MatrixXd Prediction::sampleCurves(const Eigen::MatrixXd& normals) const {
    return (modes * normals).colwise() + mean;
}

Posterior::Posterior(const ReducedProblem& problem, const Prior& prior, double beta)
    : noiseStdDev(problem.scaling.scale / std::sqrt(beta)) {
    const PriorRows rows(problem, prior, beta);
    visitAugmentedQr(problem, rows, problem.projectedTargets, [&]<class T>(const AugmentedQr<T>& qr) {
        mean = qr.solveMean(problem);
        logEvidence = qr.computeTerms(problem, rows).computeLogEvidence(problem, beta);
        const Matrix<T> inverse = qr.computeInverse();
        leverageFactor = toDoubleMatrix(multiply(unpackLimbs<T>(problem.factor), inverse));
        root = {problem.featureMap,
                {0, problem.scaling.scale},
                packLimbs<T>(inverse * T(1 / std::sqrt(beta))),
                1 / std::sqrt(beta)};
    });
    effectiveParameterCount = leverageFactor.squaredNorm();
    isAccurate = !rows.isClamped && (toleratesAmplification(problem, rows.amplification) ||
                                     isStableUnderRounding(*this, problem, rows, beta));
}

Prediction Posterior::predict(InputRows x, double tolerance) const {
    Prediction prediction{{.mean = mean.evaluate(x, tolerance).col(0)}, root.evaluate(x, tolerance)};
    prediction.parameterStdDev = prediction.modes.rowwise().norm();
    if (!prediction.parameterStdDev.allFinite()) {
        prediction.parameterStdDev = prediction.modes.rowwise().stableNorm();
    }
    prediction.predictiveStdDev = prediction.parameterStdDev.unaryExpr(
        [&](double parameterStdDev) { return std::hypot(parameterStdDev, noiseStdDev); });
    return prediction;
}

Weights solveMap(const ReducedProblem& problem, const Prior& prior, double beta) {
    return visitAugmentedQr(problem, {problem, prior, beta}, problem.projectedTargets,
                            [&](const auto& qr) { return qr.solveMean(problem); });
}

std::optional<Weights> trySolveMap(const ReducedProblem& problem, const Prior& prior, double beta) {
    if (problem.isAccurate) {
        return solveMap(problem, prior, beta);
    }
    Posterior posterior(problem, prior, beta);
    return posterior.isAccurate ? std::optional(std::move(posterior.mean)) : std::nullopt;
}

Weights computeMapResponse(const ReducedProblem& problem, const Prior& prior, double beta) {
    PriorRows rows(problem, prior, beta);
    rows.mean.resize(0);
    const PreciseMatrix identity(Eigen::MatrixXd::Identity(problem.rank, problem.rank));
    return toUnscaledResponse(
        visitAugmentedQr(problem, rows, identity, [&](const auto& qr) { return qr.solveMean(problem); }),
        problem.pointCount);
}

double EvidenceTerms::computeLogEvidence(const ReducedProblem& problem, double beta) const {
    const double logNormalizerPerPoint =
        (std::log(beta) - std::log(2 * std::numbers::pi)) / 2 - std::log(problem.scaling.scale);
    return (problem.pointCount - freeWeightCount) * logNormalizerPerPoint - beta * penalizedRss / 2 -
           complexity;
}

EvidenceTerms computeEvidenceTerms(const ReducedProblem& problem, const Prior& prior, double beta) {
    const PriorRows rows(problem, prior, beta);
    return visitAugmentedQr(problem, rows, problem.projectedTargets,
                            [&](const auto& qr) { return qr.computeTerms(problem, rows); });
}

} // namespace basislab
