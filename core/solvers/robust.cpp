#include "core/solvers/robust.h"

#include "core/base/progress.h"
#include "core/base/work_budget.h"
#include "core/solvers/least_absolute_error.h"
#include "core/solvers/least_squares.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace basislab {
namespace {

/// The maximum entry count of Q, which is the point count times the weight count.
constexpr int maxRobustEntryCount = 4'000'000;

/// The result of a robust solver. The fitted values are Q·`coordinates`.
struct RobustSolution {
    std::optional<Eigen::VectorXd> coordinates; ///< Empty if the solver did not converge.
    std::optional<double> beta;
};

/// Returns half the Hessian of Σ ln(1 + z²).
Eigen::MatrixXd computeStudentHessian(const Eigen::MatrixXd& q, const Eigen::ArrayXd& z) {
    return q.transpose() * ((1 - z.square()) / (1 + z.square()).square()).matrix().asDiagonal() * q;
}

/// Returns the Newton step for Σ ln(1 + z²) if it lowers the objective, or else the reweighted least-squares
/// step, which always does.
Eigen::VectorXd computeStudentStep(const Eigen::MatrixXd& q, const Eigen::ArrayXd& z) {
    const Eigen::ArrayXd weights = 1 / (1 + z.square());
    const Eigen::VectorXd gradient = q.transpose() * (weights * z).matrix();
    Eigen::VectorXd newtonStep = computeStudentHessian(q, z).ldlt().solve(gradient);
    const Eigen::ArrayXd shift = q * newtonStep;
    const double costChange = (shift * (shift - 2 * z) * weights).log1p().sum();
    if (newtonStep.dot(gradient) > 0 && costChange <= 0 && std::isfinite(costChange)) {
        return newtonStep;
    }
    return Eigen::MatrixXd(q.transpose() * weights.matrix().asDiagonal() * q).ldlt().solve(gradient);
}

/// Returns a direction of negative curvature, or nullopt. Such a direction exists if the curve is midway
/// between two distant points.
std::optional<Eigen::VectorXd> findNegativeCurvature(const Eigen::MatrixXd& q, const Eigen::ArrayXd& z) {
    const Eigen::LDLT<Eigen::MatrixXd> hessian(computeStudentHessian(q, z));
    Eigen::Index minIndex = 0;
    if (hessian.vectorD().minCoeff(&minIndex) >= -1e-13) {
        return std::nullopt;
    }
    const Eigen::VectorXd permutedDirection =
        hessian.matrixU().solve(Eigen::VectorXd::Unit(q.cols(), minIndex));
    return Eigen::VectorXd(hessian.transpositionsP().transpose() * permutedDirection).normalized();
}

RobustSolution solveStudent(const Eigen::MatrixXd& orthonormalBasis, const Eigen::VectorXd& targets,
                            double beta, const Eigen::VectorXd& initialCoordinates) {
    constexpr int maxStepCount = 1000;
    const Eigen::VectorXd initialResiduals = targets - orthonormalBasis * initialCoordinates;
    const double maxResidual = initialResiduals.cwiseAbs().maxCoeff();
    if (maxResidual == 0) {
        return {.coordinates = initialCoordinates};
    }
    // A smaller scale would not visibly change the fit, and would make the steps ill conditioned.
    const double medianMagnitude = computeMedian(initialResiduals.cwiseAbs());
    const double scale =
        std::max({2 / std::sqrt(beta), 1e-6 * medianMagnitude, 1e-14 * initialCoordinates.stableNorm()});
    const double residualScale = std::min(scale, maxResidual) * std::sqrt(targets.size());
    Eigen::VectorXd displacement = Eigen::VectorXd::Zero(initialCoordinates.size());
    for (int iteration = 0; iteration < maxStepCount; ++iteration) {
        throwIfCancelled();
        const Eigen::ArrayXd z = (initialResiduals - orthonormalBasis * displacement) / scale;
        const Eigen::VectorXd change = scale * computeStudentStep(orthonormalBasis, z);
        if (!change.allFinite()) {
            break;
        }
        displacement += change;
        if (change.stableNorm() <= 1e-10 * (residualScale + displacement.stableNorm())) {
            const std::optional<Eigen::VectorXd> descentDirection =
                findNegativeCurvature(orthonormalBasis, z);
            if (!descentDirection) {
                return {.coordinates = Eigen::VectorXd(initialCoordinates + displacement)};
            }
            displacement += *descentDirection * (scale / 10);
        }
    }
    return {};
}

/// Returns the scale σ = 1/√β ≥ `minScale` that maximizes the likelihood of `residuals`, by bisection on
///
///     mean(5r²/(4σ² + r²)) = 1.
double estimateStudentScale(const Eigen::ArrayXd& residuals, double minScale) {
    Interval bracket{.low = minScale, .high = std::max(minScale, 2 * residuals.abs().maxCoeff())};
    while (bracket.high > bracket.low * (1 + 1e-10)) {
        const double scale = std::sqrt(bracket.low) * std::sqrt(bracket.high);
        const bool isTooSmall = (5 / (1 + (2 * scale / residuals).square())).mean() > 1;
        (isTooSmall ? bracket.low : bracket.high) = scale;
    }
    return bracket.low;
}

/// Maximizes the Student likelihood alternately over the scale and the coordinates, starting at `solution`.
RobustSolution fitStudentWithScale(const Eigen::MatrixXd& orthonormalBasis, const Eigen::VectorXd& targets,
                                   RobustSolution solution) {
    constexpr int maxIterationCount = 500;
    // If the curve can pass through four fifths of the points, the likelihood grows without bound as σ → 0.
    const double minScale =
        std::max(1e-10 * solution.coordinates->stableNorm() / std::sqrt(targets.size()), 1e-150);
    double previousScale = 0;
    for (int iteration = 0; iteration < maxIterationCount && solution.coordinates; ++iteration) {
        const double scale =
            estimateStudentScale(targets - orthonormalBasis * *solution.coordinates, minScale);
        if (std::abs(scale - previousScale) <= 1e-8 * scale + 1e-4 * minScale && iteration > 0) {
            solution.beta = std::pow(scale, -2);
            return solution;
        }
        solution = solveStudent(orthonormalBasis, targets, std::pow(scale, -2), *solution.coordinates);
        previousScale = scale;
    }
    return {};
}

} // namespace

RobustFit solveRobust(const ReducedProblem& problem, const Samples& points, RobustNoise noise,
                      std::optional<double> beta) {
    if (problem.pointCount == 0) {
        return {IterativeFit::makeFailure(DiagnosticCode::noPoints)};
    }
    if (const int maxPointCount = scaleWorkBudget(maxRobustEntryCount) / problem.featureMap.size();
        problem.pointCount > maxPointCount) {
        return {IterativeFit::makeFailure(DiagnosticCode::tooManyPoints, maxPointCount)};
    }
    if (!problem.isAccurate) {
        return {IterativeFit::makeFailure(DiagnosticCode::precisionExhausted)};
    }
    if (problem.rank == problem.pointCount) {
        return {{.weights = solveLeastSquares(problem)}};
    }
    const Eigen::MatrixXd orthonormalBasis =
        computeLeastSquaresResponse(problem).evaluate(points.getInputs(), problem.tolerance);
    const Eigen::VectorXd targets = problem.scaling.toModelUnits(points.t);
    RobustSolution solution{
        .coordinates = solveLeastAbsoluteError(orthonormalBasis, targets, problem.featureMap.hasIntercept())};
    if (noise == RobustNoise::student && solution.coordinates) {
        solution = beta ? solveStudent(orthonormalBasis, targets, *beta, *solution.coordinates)
                        : fitStudentWithScale(orthonormalBasis, targets, solution);
    }
    if (!solution.coordinates) {
        return {IterativeFit::makeFailure(DiagnosticCode::notConverged)};
    }
    Weights weights = solveLeastSquares(problem, PreciseMatrix(*solution.coordinates));
    // Checks that the weights reproduce the optimal fitted values.
    const Eigen::ArrayXd optimalValues =
        problem.scaling.offset + problem.scaling.scale * (orthonormalBasis * *solution.coordinates).array();
    const double maxError =
        1e-6 * (problem.scaling.scale * problem.typicalSize + optimalValues.abs().maxCoeff());
    if (!((weights.evaluate(points.getInputs(), problem.tolerance).array() - optimalValues).abs() <= maxError)
             .all()) {
        return {IterativeFit::makeFailure(DiagnosticCode::precisionExhausted)};
    }
    return {{.weights = std::move(weights)}, solution.beta};
}

} // namespace basislab
