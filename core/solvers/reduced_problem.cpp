#include "core/solvers/reduced_problem.h"

#include "core/numerics/householder.h"
#include "core/solvers/least_squares.h"

#include <algorithm>
#include <optional>
#include <ranges>

namespace basislab {
namespace {

/// A safety factor: the pivot ratio underestimates the condition number, and each feature has an error of a
/// few roundoffs.
constexpr double conditionMargin = 30;
/// A pivot of at least `minStablePivotRatio` times the first pivot cannot result from the rounding of x.
constexpr double minStablePivotRatio = 1e-8;

/// Returns [R | c] for the first `featureCount` basis functions. The remaining rows add to the residuals.
template <class T>
Matrix<T> extractLeadingBlock(const TriangularFactor& triangle, int featureCount) {
    const Matrix<T> fullRows = unpackLimbs<T>(triangle.rows);
    const Eigen::Index targetCount = triangle.residualSquares.size();
    Matrix<T> block(featureCount, featureCount + targetCount);
    block << fullRows.topLeftCorner(featureCount, featureCount),
        fullRows.topRightCorner(featureCount, targetCount);
    return block;
}

/// Stores the first `problem.rank` rows of `rows` = [R | c], whose columns are in pivot order.
template <class T>
void storeRows(ReducedProblem& problem, const TriangularFactor& triangle, const Matrix<T>& rows) {
    const int featureCount = problem.featureMap.size();
    const Eigen::Index targetCount = triangle.residualSquares.size();
    Matrix<T> factor(problem.rank, featureCount);
    for (int j = 0; j < featureCount; ++j) {
        factor.col(problem.pivots[j]) = rows.col(j).head(problem.rank);
    }
    problem.factor = packLimbs(factor);
    problem.projectedTargets = packLimbs<T>(rows.topRightCorner(problem.rank, targetCount));
    problem.residualSquares =
        triangle.residualSquares +
        triangle.rows.leadingLimb()
            .bottomRightCorner(triangle.rows.rows() - featureCount, targetCount)
            .colwise()
            .squaredNorm() +
        toDoubleMatrix<T>(rows.bottomRightCorner(featureCount - problem.rank, targetCount))
            .colwise()
            .squaredNorm();
    if (problem.rank == problem.pointCount && std::isfinite(problem.condition)) {
        problem.residualSquares.setZero();
    }
}

/// Returns whether the rank could be lower without the rounding of x. It cannot if there are more
/// well-separated x than a curve of `featureMap` can have zeros.
bool mayDependOnRoundingOfX(const FeatureMap& featureMap, const Reduction& reduction) {
    if (!featureMap.isPlainBasis()) {
        return true;
    }
    const Basis& basis = featureMap.basis();
    const BasisFamily& family = basis.getFamily();
    if (family.zerosPerFunction == 0) {
        return family.smoothness != Smoothness::steps;
    }
    const bool isUnisolvent =
        family.zerosPerFunction == 1 && reduction.separatedXCount() == reduction.distinctXCount();
    return !isUnisolvent && reduction.separatedXCount() < family.zerosPerFunction * basis.size();
}

/// The column-pivoted QR factorization of the triangle, with its columns multiplied by `columnScales`.
template <class T>
class PivotedQr {
public:
    PivotedQr(const Reduction& reduction, const FeatureMap& featureMap, const Eigen::VectorXd& columnScales)
        : reduction_(reduction), featureMap_(featureMap), columnScales_(columnScales.cast<T>()),
          rows_(scaleColumns(reduction.getFactor(precision))) {
        const int stepCount = std::min(featureMap.size(), reduction.distinctXCount());
        permutation_ = factorizePivotedQr(rows_, featureMap.size(), stepCount);
        pivots_ = toDoubleMatrix<T>(rows_.diagonal().head(stepCount)).cwiseAbs();
    }

    const std::vector<int>& permutation() const { return permutation_; }
    double getPivotRatio(int pivotCount) const {
        return pivotCount == 0 ? 1 : pivots_(0) / pivots_(pivotCount - 1);
    }
    /// Counts the pivots that exceed `ratio` times the first.
    int countPivotsAbove(double ratio) const {
        return pivots_.size() == 0 ? 0 : static_cast<int>((pivots_.array() > ratio * pivots_(0)).count());
    }
    int countSignificantPivots() const {
        return countPivotsAbove(negligiblePivotUlps * getUnitRoundoff(precision));
    }

    /// Estimates the rank of Φ in exact arithmetic, within the precision of T.
    int estimateRank() const {
        // Typed terms, and inputs that are sums of other inputs, are accurate to only 16 digits.
        if (!featureMap_.isUnivariateBasis()) {
            return countPivotsAbove(negligiblePivotUlps * getUnitRoundoff(Precision::plain));
        }
        constexpr bool isExtendedPrecision = precision != Precision::plain;
        int rank = static_cast<int>(pivots_.size());
        if (isExtendedPrecision && countPivotsAbove(minStablePivotRatio) < rank &&
            mayDependOnRoundingOfX(featureMap_, reduction_)) {
            rank = std::max(1, countStablePivots());
        }
        // Functions with local support can be linearly dependent even on well-separated points.
        const Smoothness smoothness = featureMap_.basis().getFamily().smoothness;
        const bool hasLocalSupport =
            smoothness == Smoothness::steps ||
            ((smoothness == Smoothness::piecewise || !featureMap_.isPlainBasis()) && isExtendedPrecision);
        return hasLocalSupport ? std::min(rank, countSignificantPivots()) : rank;
    }

    /// Returns [R | c] without the column scales, with its columns in pivot order.
    Matrix<T> getUnscaledRows() const {
        Matrix<T> rows = rows_;
        for (int k = 0; k < featureMap_.size(); ++k) {
            rows.col(k) *= T(1 / toDouble(columnScales_(permutation_[k])));
        }
        return rows;
    }

private:
    static constexpr auto precision = static_cast<Precision>(limbCount<T>);

    Matrix<T> scaleColumns(const TriangularFactor& triangle) const {
        Matrix<T> block = extractLeadingBlock<T>(triangle, featureMap_.size());
        block.leftCols(featureMap_.size()) *= columnScales_.asDiagonal();
        return block;
    }

    /// Counts the pivots before the first one that changes by 20% or more when x is perturbed.
    int countStablePivots() const {
        Matrix<T> perturbedFactor = Matrix<T>::Zero(featureMap_.size(), featureMap_.size());
        updateQr<T>(perturbedFactor, scaleColumns(reduction_.getPerturbedFactor(precision))(
                                         Eigen::indexing::all, permutation_));
        for (int k = 0; k < pivots_.size(); ++k) {
            const auto [minPivot, maxPivot] =
                std::minmax({pivots_(k), std::abs(toDouble(perturbedFactor(k, k)))});
            if (maxPivot > negligiblePivotUlps * getUnitRoundoff(precision) * pivots_(0) &&
                minPivot < 0.8 * maxPivot) {
                return k;
            }
        }
        return static_cast<int>(pivots_.size());
    }

    const Reduction& reduction_;
    FeatureMap featureMap_;
    Vector<T> columnScales_;
    Matrix<T> rows_;
    std::vector<int> permutation_;
    Eigen::VectorXd pivots_;
};

/// Stores `triangle` in a `problem` that has full rank and needs no pivoting.
template <class T>
void storeFactor(ReducedProblem& problem, const TriangularFactor& triangle, double condition) {
    problem.rank = problem.featureMap.size();
    problem.pivots.assign_range(std::views::iota(0, problem.rank));
    problem.condition = condition;
    storeRows(problem, triangle, extractLeadingBlock<T>(triangle, problem.rank));
}

/// Returns a bound on R's condition number if it proves that R has full rank and `precision` suffices.
std::optional<double> findFullRankCondition(const ReducedProblem& problem, const Reduction& reduction,
                                            Precision precision) {
    const int featureCount = problem.featureMap.size();
    if (reduction.distinctXCount() < featureCount) {
        return {};
    }
    const Eigen::MatrixXd triangle =
        reduction.getFactor(precision).rows.leadingLimb().topLeftCorner(featureCount, featureCount);
    // With this argument order, std::max propagates a NaN from underflow, which then fails the test.
    const double condition = std::max(featureErrorUlps * estimateCondition(triangle), conditionMargin);
    const bool isStable = precision == Precision::plain || condition < 1 / minStablePivotRatio ||
                          !mayDependOnRoundingOfX(problem.featureMap, reduction);
    return isStable && condition <= getMaxAmplification(precision, problem.tolerance)
               ? std::optional(condition)
               : std::nullopt;
}

/// Reduces `problem` in the precision of T, and returns whether that precision suffices.
template <class T>
bool tryReduce(ReducedProblem& problem, const Reduction& reduction, const Eigen::VectorXd& columnScales) {
    constexpr auto precision = static_cast<Precision>(limbCount<T>);
    const TriangularFactor& triangle = reduction.getFactor(precision);
    if (const std::optional<double> condition = findFullRankCondition(problem, reduction, precision)) {
        storeFactor<T>(problem, triangle, *condition);
        return true;
    }
    const PivotedQr<T> qr(reduction, problem.featureMap, columnScales);
    const int rank = qr.estimateRank();
    const bool isResolved =
        qr.countPivotsAbove(conditionMargin / getMaxAmplification(precision, problem.tolerance)) >= rank;
    if (!isResolved && precision != Precision::fourfold) {
        return false;
    }
    problem.rank = isResolved ? rank : std::clamp(qr.countSignificantPivots(), 1, rank);
    problem.isTruncated = problem.rank < rank;
    problem.pivots = qr.permutation();
    problem.condition = conditionMargin * qr.getPivotRatio(problem.rank) * columnScales.maxCoeff();
    storeRows(problem, triangle, qr.getUnscaledRows());
    return isResolved && (rank == 0 || rank == problem.featureMap.size() || isMinNormAccurate(problem));
}

/// Returns the powers of two that scale the columns of `factor` to a norm near 1, limited so that their
/// squares do not overflow.
Eigen::VectorXd computeEquilibration(const Eigen::MatrixXd& factor) {
    return factor.colwise().stableNorm().transpose().unaryExpr(
        [](double norm) { return std::ldexp(1.0, -std::ilogb(std::clamp(norm, 1e-140, 1.0))); });
}

/// Stores the double-precision triangle if it suffices for λ ≥ `minLambda`. A MAP curve amplifies R's
/// rounding errors by at most ‖R‖²/λ.
bool tryReduceForRidge(ReducedProblem& problem, const Reduction& reduction, double minLambda) {
    const TriangularFactor& triangle = reduction.getFactor(Precision::plain);
    const int featureCount = problem.featureMap.size();
    const double norm =
        triangle.rows.leadingLimb().leftCols(featureCount).norm() * getMaxUnit(problem.featureMap);
    if (selectPrecision(norm * norm / minLambda, problem.tolerance) != Precision::plain) {
        return false;
    }
    storeFactor<double>(problem, triangle, HUGE_VAL);
    return true;
}

} // namespace

ReducedProblem::ReducedProblem(const Reduction& reduction, int order, AccuracyOptions accuracy)
    : featureMap(reduction.featureMap().withOrder(order)), scaling(reduction.scaling()),
      pointCount(reduction.pointCount()), tolerance(accuracy.tolerance / reduction.targetScale().offsetRatio),
      typicalSize(reduction.targetScale().typicalSize) {
    if (accuracy.minLambda > 0 && tryReduceForRidge(*this, reduction, accuracy.minLambda)) {
        return;
    }
    const Eigen::VectorXd unitScales = Eigen::VectorXd::Ones(featureMap.size());
    const double minCondition = std::max(conditionMargin, accuracy.conditionHint / 100);
    const bool shouldTryDoubles = selectPrecision(minCondition, tolerance) == Precision::plain;
    isAccurate = (shouldTryDoubles && tryReduce<double>(*this, reduction, unitScales)) ||
                 tryReduce<dd_real>(*this, reduction, unitScales) ||
                 tryReduce<qd_real>(*this, reduction, unitScales);
    // The tail of a narrow basis function is tiny, but has full relative precision.
    if (!isAccurate && featureMap.isPlainBasis() && featureMap.basis().getFamily().hasWidth) {
        isAccurate = tryReduce<qd_real>(*this, reduction, computeEquilibration(factor.leadingLimb()));
    }
}

ReducedProblem::ReducedProblem(const FeatureMap& modelFeatures, const Samples& samples, Scaling targetScaling,
                               AccuracyOptions accuracy)
    : ReducedProblem(Reduction(modelFeatures.withLearnedScaling(samples.getInputs()), samples.getInputs(),
                               asVector(samples.t), targetScaling, accuracy.tolerance),
                     modelFeatures.basis().order, accuracy) {}

Eigen::MatrixXd ReducedProblem::computeResiduals(const Weights& weights) const {
    return dispatchPrecision(selectPrecision(weights.estimateCancellation(), tolerance), [&]<class T>(T) {
        const Matrix<T> fittedValues = multiply(unpackLimbs<T>(factor), unpackLimbs<T>(weights.solverValues));
        return toDoubleMatrix<T>(
            fittedValues -
            unpackLimbs<T>(projectedTargets).replicate(1, weights.curveCount() / residualSquares.size()));
    });
}

double ReducedProblem::getUnscaledCondition() const {
    const Eigen::VectorXd units = getFeatureUnits(featureMap);
    return condition * units.maxCoeff() / units.minCoeff();
}

ReducedProblem ReducedProblem::withTarget(int targetIndex) const {
    ReducedProblem result = *this;
    result.residualSquares = residualSquares.col(targetIndex);
    result.projectedTargets = projectedTargets.sliceColumns(targetIndex, 1);
    return result;
}

Eigen::RowVectorXd ReducedProblem::computeMeanSquaredErrors(const Weights& weights) const {
    const Eigen::RowVectorXd sums =
        computeResiduals(weights).colwise().squaredNorm() +
        residualSquares.replicate(1, weights.curveCount() / residualSquares.size());
    return sums * (scaling.scale * scaling.scale / pointCount);
}

} // namespace basislab
