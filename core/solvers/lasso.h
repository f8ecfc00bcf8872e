#pragma once

// The lasso (PRML 3.29 with q = 1) with a separate penalty for each weight. It minimizes
//
//     ½‖A·w − b‖² + Σ pⱼ|wⱼ|.
//
// At the minimum, Aⱼᵀ(b − A·w) equals pⱼ·sign(wⱼ) where wⱼ ≠ 0, and its magnitude is at most pⱼ where wⱼ = 0.
// The active-set method solves the first condition, removes a weight that would change sign, and adds one
// that violates the second condition. It terminates in finitely many steps, with exact zeros.
//
// [A | b] is kept rotated so that the active columns are upper triangular. They stay linearly independent for
// any rank of A, and gradients are computed from the triangle without cancellation.

#include "core/base/progress.h"
#include "core/numerics/householder.h"

#include <optional>
#include <ranges>

namespace basislab {

template <class T>
class Lasso {
public:
    /// `rows` is [A | b], accurate to `relativeError`. The columns with nonzero `initialWeights` must be
    /// linearly independent, as they are in any earlier solution.
    Lasso(Matrix<T> rows, Eigen::VectorXd penalties, const Vector<T>& initialWeights, double relativeError)
        : rows_(std::move(rows)), penalties_(std::move(penalties)), weights_(initialWeights),
          permutation_(initialWeights.size()), signs_(initialWeights.size()),
          gradient_(Eigen::VectorXd::Zero(initialWeights.size())),
          columnErrors_(100 * relativeError * toDoubleMatrix(rows_).colwise().norm()) {
        std::ranges::copy(std::views::iota(0, getWeightCount()), permutation_.begin());
        for (int j = 0; j < getWeightCount(); ++j) {
            signs_(j) = std::copysign(1.0, toDouble(initialWeights(j)));
            if (toDouble(initialWeights(j)) != 0) {
                activateColumn(j);
            }
        }
    }

    /// Replaces the penalties. The next call of solve() starts from the current weights and their
    /// factorization.
    void setPenalties(Eigen::VectorXd penalties) { penalties_ = std::move(penalties); }

    /// Runs the active-set method, and returns whether it reached the optimality conditions.
    bool solve() {
        constexpr int maxStepCount = 20'000;
        for (int iteration = 0; iteration < maxStepCount; ++iteration) {
            throwIfCancelled();
            const Matrix<T> residual = computeOptimalResidual();
            const Matrix<T> targetWeights =
                solveUpper<T>(rows_, (rows_.col(getWeightCount()) - residual).topRows(activeCount_));
            if (!toDoubleMatrix(targetWeights).allFinite()) {
                return false;
            }
            if (advanceWeights(targetWeights.col(0) - weights_(getActiveIndices()), 1).isBlocked) {
                continue;
            }
            weights_(getActiveIndices()) = targetWeights.col(0);
            const std::optional<int> column = selectEnteringColumn(residual);
            if (!column) {
                return true;
            }
            if (!enterActiveSet(*column)) {
                return false;
            }
        }
        return false;
    }

    const Vector<T>& weights() const { return weights_; }
    /// Returns Aᵀ(b − A·w), which is valid for the zero weights only.
    const Eigen::VectorXd& gradient() const { return gradient_; }
    /// Returns whether the zero weights stay zero under any rounding error of A.
    bool hasStableZeros() const { return hasStableZeros_; }

private:
    struct StepResult {
        T stepLength;
        bool isBlocked;
    };

    int getWeightCount() const { return static_cast<int>(permutation_.size()); }
    Eigen::Map<const Eigen::VectorXi> getActiveIndices() const { return {permutation_.data(), activeCount_}; }

    void swapColumns(int firstColumn, int secondColumn) {
        rows_.col(firstColumn).swap(rows_.col(secondColumn));
        std::swap(permutation_[firstColumn], permutation_[secondColumn]);
    }

    void activateColumn(int column) {
        swapColumns(column, activeCount_);
        eliminateBelowDiagonal(rows_, activeCount_, rows_.rows() - activeCount_ - 1);
        ++activeCount_;
    }

    void deactivateColumn(int column) {
        weights_(permutation_[column]) = 0.0;
        --activeCount_;
        for (int k = column; k < activeCount_; ++k) {
            swapColumns(k, k + 1);
            eliminateBelowDiagonal(rows_, k, 1);
        }
    }

    /// Returns the rotated b − A·w, where w is optimal for the current active set and signs.
    Matrix<T> computeOptimalResidual() const {
        Matrix<T> penaltyGradient(activeCount_, 1);
        for (int k = 0; k < activeCount_; ++k) {
            penaltyGradient(k) = signs_(permutation_[k]) * penalties_(permutation_[k]);
        }
        Matrix<T> residual = rows_.col(getWeightCount());
        residual.topRows(activeCount_) = solveUpperTransposed(rows_, penaltyGradient);
        return residual;
    }

    /// Moves the active weights by up to `maxStepLength` along `direction`. If a weight reaches zero, stops
    /// and deactivates that weight.
    StepResult advanceWeights(const Vector<T>& direction, double maxStepLength) {
        T stepLength(maxStepLength);
        std::optional<int> blockingColumn;
        for (int k = 0; k < activeCount_; ++k) {
            if (signs_(permutation_[k]) * toDouble(direction(k)) < 0) {
                const T distanceToZero = -weights_(permutation_[k]) / direction(k);
                if (distanceToZero <= stepLength) {
                    stepLength = distanceToZero;
                    blockingColumn = k;
                }
            }
        }
        if (blockingColumn) {
            weights_(getActiveIndices()) += direction * stepLength;
            deactivateColumn(*blockingColumn);
        }
        return {stepLength, blockingColumn.has_value()};
    }

    /// Returns the squared norm of the component of `column` that is orthogonal to the active columns.
    double computeSquaredOrthogonalNorm(int column) const {
        return toDoubleMatrix<T>(rows_.col(column).tail(rows_.rows() - activeCount_)).squaredNorm();
    }

    /// Returns the inactive column whose weight would lower the objective most.
    std::optional<int> selectEnteringColumn(const Matrix<T>& residual) {
        const double residualNorm = toDoubleMatrix(residual).stableNorm();
        std::optional<int> bestColumn;
        double bestGain = 0;
        hasStableZeros_ = true;
        for (int column = activeCount_; column < getWeightCount(); ++column) {
            const int j = permutation_[column];
            gradient_(j) = toDouble(rows_.col(column).cwiseProduct(residual.col(0)).sum());
            const double excess = std::abs(gradient_(j)) - penalties_(j);
            hasStableZeros_ =
                hasStableZeros_ && excess + columnErrors_(j) * residualNorm <= 1e-6 * penalties_(j);
            const double gain = excess / (std::sqrt(computeSquaredOrthogonalNorm(column)) + columnErrors_(j));
            if (excess > 1e-11 * penalties_(j) + columnErrors_(j) * residualNorm && gain > bestGain) {
                bestColumn = column;
                bestGain = gain;
            }
        }
        return bestColumn;
    }

    /// Activates `column` by increasing the magnitude of its weight from zero, while the active weights
    /// compensate. If the active columns span `column`, it must replace one of them. Returns false if the
    /// step is unbounded.
    bool enterActiveSet(int column) {
        const int j = permutation_[column];
        signs_(j) = std::copysign(1.0, gradient_(j));
        const Vector<T> direction =
            solveUpper<T>(rows_, rows_.col(column).head(activeCount_)) * T(-signs_(j));
        const double maxStepLength =
            (std::abs(gradient_(j)) - penalties_(j)) / computeSquaredOrthogonalNorm(column);
        const StepResult step = advanceWeights(direction, maxStepLength);
        if (step.isBlocked) {
            weights_(j) = step.stepLength * signs_(j);
        } else if (std::isfinite(maxStepLength)) {
            weights_(getActiveIndices()) += direction * step.stepLength;
            weights_(j) = maxStepLength * signs_(j);
        } else {
            return false;
        }
        activateColumn(column);
        return true;
    }

    Matrix<T> rows_;
    Eigen::VectorXd penalties_;
    Vector<T> weights_;
    std::vector<int> permutation_; ///< The weight index of each column of `rows_`, active ones first.
    Eigen::VectorXd signs_;
    Eigen::VectorXd gradient_;
    Eigen::RowVectorXd columnErrors_; ///< The rounding error of each weight's column.
    int activeCount_ = 0;
    bool hasStableZeros_ = true;
};

} // namespace basislab
