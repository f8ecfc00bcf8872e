#include "core/solvers/reduction.h"

#include "core/base/input_error.h"
#include "core/base/progress.h"
#include "core/base/random.h"
#include "core/features/legendre.h"
#include "core/numerics/householder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <format>

namespace basislab {
namespace {

// The task and block sizes are fixed, so that the sums do not depend on the thread count.
constexpr Eigen::Index rowsPerTask = 8192;
constexpr Eigen::Index rowsPerBlock = 256;

/// Counts the rows of `x` that differ by more than `minGap`, in some input, from all rows counted before.
/// Stops at `maxCount`.
int countSeparatedValues(InputRows x, double minGap, int maxCount) {
    Eigen::MatrixXd rows(x.inputCount(), maxCount);
    int count = 0;
    for (Eigen::Index n = 0; n < x.rowCount() && count < maxCount; ++n) {
        const auto row = asVector(x.getRow(n));
        const auto isClose = [&](const auto& other) { return ((other - row).array().abs() <= minGap).all(); };
        const auto countedRows = rows.colwise();
        if (std::none_of(countedRows.begin(), countedRows.begin() + count, isClose)) {
            rows.col(count++) = row;
        }
    }
    return count;
}

/// Shifts each `x` by 2 to 2048 ulps. The shift depends only on the value, so equal x stay equal.
Values perturbValues(std::span<const double> x) {
    const Interval range = computeRange(x);
    const double ulp = std::max(std::abs(range.low), std::abs(range.high)) * 0x1p-52;
    const double maxShift = std::clamp(1e-10 * range.length(), 4 * ulp, 2048 * ulp);
    Values result(x.size());
    std::ranges::transform(x, result.begin(), [&](double value) {
        return value + maxShift * hashToSignedFraction(std::bit_cast<std::uint64_t>(value + 0.0));
    });
    return result;
}

template <class T>
struct Accumulator {
    Matrix<T> triangle;
    Eigen::RowVectorXd residualSquares;

    void add(const Matrix<T>& rows) { residualSquares += updateQr(triangle, rows); }
};

template <class T>
TriangularFactor reduceRows(const FeatureMap& featureMap, InputRows x, const Eigen::MatrixXd& targets) {
    const Eigen::Index pointCount = x.rowCount();
    const Eigen::Index columnCount = featureMap.size() + targets.cols();
    std::vector<Accumulator<T>> accumulators(
        std::max<Eigen::Index>(1, (pointCount + rowsPerTask - 1) / rowsPerTask),
        {Matrix<T>::Zero(featureMap.size(), columnCount), Eigen::RowVectorXd::Zero(targets.cols())});
    parallelFor(static_cast<int>(accumulators.size()), [&](int taskIndex) {
        const Eigen::Index end = std::min(pointCount, (taskIndex + 1) * rowsPerTask);
        Matrix<T> block;
        for (Eigen::Index blockStart = taskIndex * rowsPerTask; blockStart < end;
             blockStart += rowsPerBlock) {
            throwIfCancelled();
            const Eigen::Index rowCount = std::min(rowsPerBlock, end - blockStart);
            block.resize(rowCount, columnCount);
            block.leftCols(featureMap.size()) = featureMap.evaluate<T>(x.sliceRows(blockStart, rowCount));
            block.rightCols(targets.cols()) = targets.middleRows(blockStart, rowCount).cast<T>();
            accumulators[taskIndex].add(block);
        }
    });
    Accumulator<T>& total = accumulators.front();
    for (auto part = accumulators.begin() + 1; part != accumulators.end(); ++part) {
        total.add(part->triangle);
        total.residualSquares += part->residualSquares;
    }
    return {packLimbs(total.triangle), total.residualSquares};
}

/// Converts the triangle of Legendre polynomials over `range` to that of the monomials of `basis`.
template <class T>
TriangularFactor convertToMonomials(const TriangularFactor& legendre, const Basis& basis, Interval range) {
    const int featureCount = basis.size();
    const Vector<T> endpoints = computeDesignMatrix<T>(basis, std::array{range.low, range.high}).col(1);
    const T midpoint = (endpoints(0) + endpoints(1)) * 0.5;
    Vector<T> coefficients(featureCount - 1);
    for (int j = 1; j < featureCount; ++j) {
        coefficients(j - 1) = (endpoints(1) - midpoint) * LegendreBasis::getRecurrenceCoefficient<T>(j);
    }
    // Column j holds the jth power as a sum of Legendre polynomials.
    Matrix<T> powers = Matrix<T>::Zero(featureCount, featureCount);
    powers(0, 0) = 1.0;
    for (int j = 1; j < featureCount; ++j) {
        const auto previousPower = powers.col(j - 1).head(j);
        powers.col(j).head(j) = midpoint * previousPower;
        powers.col(j).segment(1, j) += coefficients.head(j).cwiseProduct(previousPower);
        powers.col(j).head(j - 1) += coefficients.head(j - 1).cwiseProduct(previousPower.tail(j - 1));
    }
    Matrix<T> rows = unpackLimbs<T>(legendre.rows);
    rows.leftCols(featureCount) = multiply<T>(rows.leftCols(featureCount), powers);
    return {packLimbs(rows), legendre.residualSquares};
}

} // namespace

TargetScale TargetScale::fromTargets(const Eigen::VectorXd& targets) {
    if (targets.isZero(0)) {
        return {};
    }
    const Scaling standardization =
        Scaling::fromTargets({targets.data(), static_cast<std::size_t>(targets.size())});
    const double typicalSize =
        targets.minCoeff() == targets.maxCoeff() ? std::abs(standardization.offset) : standardization.scale;
    return {typicalSize, std::clamp(std::abs(standardization.offset) / typicalSize, 1.0, 1e10)};
}

// Monomials are ill conditioned, unlike Legendre polynomials, which have the same span. So the points are
// reduced in the Legendre basis at low precision, and only the small triangle is converted at high precision.
const TriangularFactor* Reduction::findLegendreFactor(Precision requiredPrecision) const {
    const Basis& basis = featureMap_.basis();
    if (!featureMap_.isPlainBasis() || basis.kind != BasisKind::polynomial || basis.order == 0 ||
        separatedXCount_ < 2 * basis.size()) {
        return nullptr;
    }
    const auto findIfAccurate = [&](double tolerance, Precision precision) -> const TriangularFactor* {
        if (!legendreFactors_.contains(precision)) {
            const Basis legendre{BasisKind::legendre, basis.order, computeRange(x_.values())};
            legendreFactors_[precision] = dispatchPrecision(
                precision, [&]<class T>(T) { return reduceRows<T>(legendre, x_, targets_); });
        }
        const TriangularFactor& triangle = legendreFactors_.at(precision);
        const double condition = estimateCondition(triangle.rows.leadingLimb().leftCols(basis.size()));
        return condition * targetScale_.offsetRatio * getUnitRoundoff(precision) < tolerance ? &triangle
                                                                                             : nullptr;
    };
    // Precision::plain cannot meet a `tolerance_` below `plotTolerance`, and Precision::twofold saves time
    // only if it replaces Precision::fourfold.
    const TriangularFactor* doubleFactor =
        tolerance_ >= plotTolerance ? findIfAccurate(1e-3 * tolerance_, Precision::plain) : nullptr;
    return doubleFactor == nullptr && requiredPrecision == Precision::fourfold
               ? findIfAccurate(1e-17, Precision::twofold)
               : doubleFactor;
}

Reduction::Reduction(const FeatureMap& featureMap, InputRows x, const Eigen::MatrixXd& targets,
                     Scaling scaling, double tolerance)
    : featureMap_(featureMap), scaling_(scaling), tolerance_(tolerance), x_(x),
      targets_((targets.array() - scaling.offset) / scaling.scale) {
    if (!x.empty()) {
        const int maxCount = 2 * featureMap.size();
        const double minGap = x.inputCount() == 1 ? 1e-9 * asVector(x.values()).cwiseAbs().maxCoeff() : 0;
        separatedXCount_ = countSeparatedValues(x, minGap, maxCount);
        distinctXCount_ = minGap == 0 || separatedXCount_ == std::min(maxCount, pointCount())
                              ? separatedXCount_
                              : countSeparatedValues(x, 0, maxCount);
    }
    if (targets_.size() > 0) {
        targetScale_ = TargetScale::fromTargets(targets_.col(0));
    }
}

const TriangularFactor& Reduction::getOrComputeFactor(Precision precision, bool isPerturbed) const {
    const std::scoped_lock lock(mutex_);
    const auto key = std::pair(precision, isPerturbed);
    if (!factors_.contains(key)) {
        const TriangularFactor* legendre = isPerturbed ? nullptr : findLegendreFactor(precision);
        TriangularFactor result = dispatchPrecision(precision, [&]<class T>(T) {
            if (legendre) {
                return convertToMonomials<T>(*legendre, featureMap_.basis(), computeRange(x_.values()));
            }
            return isPerturbed ? reduceRows<T>(featureMap_, perturbValues(x_.values()),
                                               Eigen::MatrixXd(pointCount(), 0))
                               : reduceRows<T>(featureMap_, x_, targets_);
        });
        if (!(result.rows.leadingLimb().leftCols(featureMap_.size()).array().abs() < 1e150).all()) {
            const Basis& basis = featureMap_.basis();
            throw InputError(std::format("The basis overflows at points outside the domain (order = {}, "
                                         "domain = {:g},{:g}). Widen the domain or lower the order.",
                                         basis.order, basis.domain.low, basis.domain.high));
        }
        factors_.emplace(key, std::move(result));
    }
    return factors_.at(key);
}

} // namespace basislab
