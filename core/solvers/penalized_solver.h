#pragma once

// The iterations that minimize the objective of penalized.h, in one precision.

#include "core/solvers/lasso.h"
#include "core/solvers/reduced_problem.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace basislab {

/// (λ/2)·|w|^q, as a function of one weight.
struct PowerPenalty {
    static constexpr double minWeight = 1e-200;

    double q;
    double strength;  ///< λ/2
    double maxWeight; ///< A bound on |w|: a larger weight has a higher objective than w = 0.

    double computeCost(double w) const {
        return strength * (q == 1 ? std::abs(w) : std::pow(std::abs(w), q));
    }
    double computeSlope(double w) const {
        return std::copysign(q == 1 ? strength : strength * q * std::pow(std::abs(w), q - 1), w);
    }

    /// Returns the weight magnitude at which the slope equals |`gradient`|. Requires q > 1.
    double invertSlope(double gradient) const {
        const double magnitude = std::pow(std::abs(gradient) / (strength * q), 1 / (q - 1));
        return std::max(minWeight, std::min(magnitude, maxWeight));
    }

    /// Returns the mean second derivative between the magnitudes `first` and `second`.
    double computeCurvature(double first, double second) const {
        if (std::abs(first - second) < 1e-4 * first) {
            return (q - 1) * computeSlope(first) / first;
        }
        return (computeSlope(first) - computeSlope(second)) / (first - second);
    }

    /// Returns whether the slope at some point within `weightTolerance` of `w` is within `slopeTolerance` of
    /// `gradient`.
    bool isStationary(double w, double weightTolerance, double gradient, double slopeTolerance) const {
        if (q < 1 && std::abs(w) <= weightTolerance) {
            return true; // The slope at zero is infinite.
        }
        const auto [low, high] =
            std::minmax({computeSlope(w - weightTolerance), computeSlope(w + weightTolerance)});
        return low - slopeTolerance <= gradient && gradient <= high + slopeTolerance;
    }
};

/// Minimizes the penalized least-squares objective. The iterate is stored in solver units and in the
/// precision of T, because its terms may nearly cancel in the curve. The penalty is evaluated in user units,
/// where doubles suffice.
template <class T>
class PenalizedSolver {
public:
    PenalizedSolver(const ReducedProblem& problem, PowerPenalty penalty, double amplification,
                    const PreciseMatrix& initialWeights)
        : penalty_(penalty), size_(problem.featureMap.size()), factor_(unpackLimbs<T>(problem.factor)),
          rows_(problem.rank, size_ + 1), units_(getFeatureUnits(problem.featureMap)),
          columnNorms_(problem.factor.leadingLimb().colwise().norm().transpose()),
          targetNorm_(problem.projectedTargets.leadingLimb().col(0).stableNorm()),
          relativeError_(getUnitRoundoff(std::min(precision, problem.factor.precision()))),
          resolution_(std::clamp(amplification * getUnitRoundoff(precision), 1e-14, 1e-8)),
          weights_(unpackLimbs<T>(initialWeights)), convexMinimum_(weights_) {
        rows_ << factor_, unpackLimbs<T>(problem.projectedTargets).col(0);
    }

    /// Minimizes the objective, and returns whether the iteration converged.
    bool solve() {
        if (!(penalty_.q > 1 ? solveNewton()
                             : solveLasso(Eigen::ArrayXd::Constant(size_, penalty_.strength)))) {
            return false;
        }
        convexMinimum_ = weights_;
        return penalty_.q >= 1 || solveReweighted();
    }

    /// For q = 1, solves at `lambda` and keeps the factorization for the next call. Returns whether the
    /// iteration converged.
    bool resumeLasso(double lambda) {
        penalty_.strength = lambda / 2;
        const Eigen::VectorXd penalties = toSolverSlopes(Eigen::ArrayXd::Constant(size_, penalty_.strength));
        if (!lasso_) {
            lasso_.emplace(rows_, penalties, weights_, relativeError_);
        }
        lasso_->setPenalties(penalties);
        const bool isSolved = lasso_->solve();
        weights_ = lasso_->weights();
        return isSolved;
    }

    /// Checks the optimality conditions against the original problem, independently of the iteration's state.
    bool isStationary() const {
        const double termMagnitude =
            targetNorm_ + (columnNorms_ * toDoubleMatrix<T>(weights_).array().abs()).sum();
        const double curveError = 100 * std::max(relativeError_ * termMagnitude, resolution_ * targetNorm_);
        const Eigen::ArrayXd gradients = computeGradients();
        return curveError <= 1e-5 * targetNorm_ &&
               isOptimal(weights_, gradients, 1e-6 * gradients.abs() + curveError * columnNorms_ * units_);
    }

    bool hasStableZeros() const { return hasStableZeros_; }
    PreciseMatrix weights() const { return packLimbs<T>(weights_); }
    /// Returns the lasso solution for q < 1, and otherwise the minimizer.
    PreciseMatrix convexMinimum() const { return packLimbs<T>(convexMinimum_); }

private:
    static constexpr auto precision = static_cast<Precision>(limbCount<T>);

    /// The minimizer of a surrogate objective, and the gradients Φᵀ(t − Φw) there.
    struct Step {
        Vector<T> weights;
        Eigen::ArrayXd gradients;
    };

    Eigen::ArrayXd toUserUnits(const Vector<T>& weights) const {
        return toDoubleMatrix<T>(weights).array() / units_;
    }
    Eigen::VectorXd toSolverSlopes(const Eigen::ArrayXd& slopes) const {
        return (slopes / units_).min(1e280);
    }

    /// Returns Φᵀ(t − Φw).
    Eigen::ArrayXd computeGradients() const {
        const Matrix<T> residual = rows_.col(size_) - multiply<T>(factor_, weights_);
        return toDoubleMatrix(multiply<T>(factor_.transpose(), residual)).array() * units_;
    }

    /// Returns the largest change of a weight that is within rounding error.
    double computeWeightResolution(const Eigen::ArrayXd& w) const {
        return std::max(resolution_ * w.abs().maxCoeff(), 2 * PowerPenalty::minWeight);
    }

    /// Returns whether `weights` satisfy the optimality conditions within `tolerances`.
    bool isOptimal(const Vector<T>& weights, const Eigen::ArrayXd& gradients,
                   const Eigen::ArrayXd& tolerances) const {
        const Eigen::ArrayXd w = toUserUnits(weights);
        const double weightTolerance = computeWeightResolution(w);
        for (int j = 0; j < size_; ++j) {
            if (!penalty_.isStationary(w(j), weightTolerance, gradients(j), tolerances(j))) {
                return false;
            }
        }
        return true;
    }

    bool solveLasso(const Eigen::ArrayXd& slopes) {
        Lasso<T> lasso(rows_, toSolverSlopes(slopes), weights_, relativeError_);
        const bool isSolved = lasso.solve();
        weights_ = lasso.weights();
        hasStableZeros_ = hasStableZeros_ && lasso.hasStableZeros();
        return isSolved;
    }

    /// For q < 1, each iteration solves a lasso with the tangents of the penalty. They bound the penalty from
    /// above, so the objective never increases.
    bool solveReweighted() {
        constexpr int maxIterationCount = 2000;
        for (int iteration = 0; iteration < maxIterationCount; ++iteration) {
            const Eigen::ArrayXd slopes =
                toUserUnits(weights_).unaryExpr([&](double w) { return penalty_.computeSlope(w); });
            if (!solveLasso(slopes.abs())) {
                return false;
            }
            if (isOptimal(weights_, slopes, 1e-10 * slopes.abs())) {
                return true;
            }
        }
        return false;
    }

    /// Runs Newton's method, for q > 1, and returns whether it converged.
    bool solveNewton() {
        constexpr int maxStepCount = 300;
        Eigen::ArrayXd gradients = computeGradients();
        for (int iteration = 0; iteration < maxStepCount; ++iteration) {
            throwIfCancelled();
            const std::optional<Step> step = computeNewtonStep(gradients);
            if (!step || !toDoubleMatrix<T>(step->weights).allFinite()) {
                return false;
            }
            if (isOptimal(step->weights, step->gradients, 1e-10 * step->gradients.abs())) {
                weights_ = solveNegligibleWeights(*step);
                return true;
            }
            weights_ = searchLine(*step);
            gradients = step->gradients;
        }
        return false;
    }

    /// Computes the weights that are too small to affect the curve directly from their gradients.
    Vector<T> solveNegligibleWeights(Step step) const {
        const Eigen::ArrayXd w = toUserUnits(step.weights);
        for (int j = 0; j < size_; ++j) {
            const double magnitude = penalty_.invertSlope(step.gradients(j));
            const double threshold =
                std::min(computeWeightResolution(w), 1e-14 * targetNorm_ / (columnNorms_(j) * units_(j)));
            if (magnitude > PowerPenalty::minWeight && std::max(magnitude, std::abs(w(j))) < threshold) {
                step.weights(j) = std::copysign(magnitude, step.gradients(j)) * units_(j);
            }
        }
        return step.weights;
    }

    /// Returns the two weight magnitudes between which the penalty's slope is linearized: `magnitude`, and
    /// the magnitude at which the slope equals `gradient`. For q < 2 the secant's length is limited, because
    /// a long secant underestimates the penalty, and its endpoints are at least `minMagnitude`, because the
    /// curvature at zero is infinite.
    std::pair<double, double> computeSecantEndpoints(double magnitude, double gradient,
                                                     double minMagnitude) const {
        const double balancingMagnitude = penalty_.invertSlope(gradient);
        if (penalty_.q >= 2) {
            return {magnitude, balancingMagnitude};
        }
        const double targetMagnitude = std::max(balancingMagnitude, minMagnitude);
        return magnitude < minMagnitude ? std::pair(targetMagnitude, targetMagnitude)
                                        : std::pair(magnitude, std::min(targetMagnitude, 30 * magnitude));
    }

    /// Linearizes the slope of each penalty as intercept + curvature·w. The curvatures form a ridge penalty,
    /// whose rows are stacked on R. For q ≥ 2 the intercepts are added to those rows. For q < 2 they are
    /// mirrored at zero into a lasso penalty, which prevents the step from overshooting the high curvature
    /// there.
    std::optional<Step> computeNewtonStep(const Eigen::ArrayXd& gradients) const {
        const bool isMirrored = penalty_.q < 2;
        const Eigen::ArrayXd w = toUserUnits(weights_);
        const double minMagnitude = std::max(PowerPenalty::minWeight, 1e-16 * w.abs().maxCoeff());
        Eigen::ArrayXd curvatures(size_);
        Eigen::ArrayXd intercepts(size_);
        Matrix<T> triangle = Matrix<T>::Zero(size_, size_ + 1);
        for (int j = 0; j < size_; ++j) {
            const auto [magnitude, balancingMagnitude] =
                computeSecantEndpoints(std::abs(w(j)), gradients(j), minMagnitude);
            const double root =
                std::clamp(std::sqrt(penalty_.computeCurvature(magnitude, balancingMagnitude)) / units_(j),
                           1e-140, 1e140);
            curvatures(j) = std::pow(root * units_(j), 2);
            intercepts(j) = penalty_.computeSlope(magnitude) - curvatures(j) * magnitude;
            triangle(j, j) = root;
            if (!isMirrored) {
                intercepts(j) *= std::copysign(1.0, w(j));
                triangle(j, size_) = -intercepts(j) / (root * units_(j));
            }
        }
        updateQr(triangle, rows_);
        if (!isMirrored) {
            const Vector<T> solution = solveUpper<T>(triangle, triangle.col(size_));
            return Step{solution, intercepts + curvatures * toUserUnits(solution)};
        }
        intercepts = intercepts.max(0);
        Lasso<T> lasso(triangle, toSolverSlopes(intercepts), weights_, relativeError_);
        if (!lasso.solve()) {
            return std::nullopt;
        }
        const Eigen::ArrayXd solution = toUserUnits(lasso.weights());
        return Step{lasso.weights(), (solution == 0)
                                         .select(lasso.gradient().array() * units_,
                                                 solution.sign() * intercepts + curvatures * solution)};
    }

    /// Returns the weights after halving `step` until the objective does not increase. The objective's change
    /// is summed term by term, because the penalty may be far smaller than the rounding error of the squared
    /// error.
    Vector<T> searchLine(const Step& step) const {
        const Vector<T> change = step.weights - weights_;
        const Eigen::ArrayXd w = toUserUnits(weights_);
        const Eigen::ArrayXd direction = toUserUnits(change);
        const double directionalDerivative = (step.gradients * direction).sum();
        const double squaredCurveChange = toDoubleMatrix(multiply<T>(factor_, change)).squaredNorm();
        const auto computePenalty = [&](double fraction) {
            return (w + fraction * direction)
                .unaryExpr([&](double value) { return penalty_.computeCost(value); })
                .sum();
        };
        const double maxCost = computePenalty(0) * (1 + 1e-13);
        for (int halvingCount = 0; halvingCount < 60; ++halvingCount) {
            const double fraction = std::ldexp(1.0, -halvingCount);
            if (computePenalty(fraction) - fraction * directionalDerivative -
                    fraction * (1 - fraction / 2) * squaredCurveChange <=
                maxCost) {
                return halvingCount == 0 ? step.weights : Vector<T>(weights_ + change * T(fraction));
            }
        }
        return weights_;
    }

    PowerPenalty penalty_;
    int size_;
    Matrix<T> factor_; ///< R
    Matrix<T> rows_;   ///< [R | c]
    Eigen::ArrayXd units_;
    Eigen::ArrayXd columnNorms_; ///< The norm of each column of R.
    double targetNorm_;          ///< ‖c‖
    double relativeError_;       ///< The relative error of `rows_`.
    double resolution_;          ///< The resolution of the weights, relative to the largest weight.
    Vector<T> weights_;
    Vector<T> convexMinimum_;
    std::optional<Lasso<T>> lasso_; ///< The solver state that resumeLasso reuses.
    bool hasStableZeros_ = true;
};

} // namespace basislab
