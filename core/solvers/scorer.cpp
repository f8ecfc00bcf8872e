#include "core/solvers/scorer.h"

#include "core/numerics/products.h"

#include <cmath>

namespace basislab {
namespace {

/// A nested basis is reduced only at `lowReductionOrder`, which suffices for most scenes, and at `maxOrder`.
constexpr int lowReductionOrder = 12;

} // namespace

Scorer::Scorer(const Basis& basis, Samples points, const Eigen::MatrixXd& noise)
    : basis_(basis), x_(std::move(points.x)), targets_(asVector(points.t).replicate(1, 1 + noise.cols())),
      orderCaches_(std::make_unique<std::array<OrderCache, maxOrder + 1>>()) {
    if (noise.size() > 0) {
        targets_.rightCols(noise.cols()) += noise;
    }
}

const Scorer::Rows& Scorer::getRows(const Weights& curves) const {
    const Precision precision = selectPrecision(curves.estimateCancellation(), analysisTolerance);
    Basis basis = basis_.withOrder(curves.featureMap.basis().order);
    if (basis.getFamily().isNested) {
        basis.order = basis.order <= lowReductionOrder ? lowReductionOrder : maxOrder;
    }
    // For a single curve that needs extended precision, a reduction costs more than it saves.
    const bool shouldReduce = precision == Precision::plain || curves.curveCount() > 1;
    OrderCache& orderCache = orderCaches_->at(basis.order);
    const std::scoped_lock lock(orderCache.mutex);
    const std::pair key(precision, shouldReduce);
    if (!orderCache.entries.contains(key)) {
        orderCache.entries.emplace(key, makeRows(basis, precision, shouldReduce));
    }
    return orderCache.entries.at(key);
}

Scorer::Rows Scorer::makeRows(const Basis& basis, Precision precision, bool shouldReduce) const {
    const double normalization = 1 / std::sqrt(x_.size());
    return dispatchPrecision(precision, [&]<class T>(T) -> Rows {
        if (!shouldReduce) {
            return {packLimbs(computeDesignMatrix<T>(basis, x_)), targets_ * normalization,
                    Eigen::RowVectorXd::Zero(targets_.cols())};
        }
        const TriangularFactor triangle =
            Reduction(basis, x_, targets_, {}, analysisTolerance).getFactor(precision);
        return {packLimbs<T>(unpackLimbs<T>(triangle.rows).leftCols(basis.size())),
                triangle.rows.leadingLimb().rightCols(targets_.cols()) * normalization,
                triangle.residualSquares / x_.size()};
    });
}

Eigen::MatrixXd Scorer::computeCoordinates(const Weights& curves, const Rows& rows) const {
    Eigen::MatrixXd coordinates = dispatchPrecision(rows.factor.precision(), [&]<class T>(T) {
        return toDoubleMatrix(multiply<T>(unpackLimbs<T>(rows.factor).leftCols(curves.featureMap.size()),
                                          unpackLimbs<T>(curves.solverValues)));
    });
    const double normalization = 1 / std::sqrt(x_.size());
    for (int curveIndex = 0; curveIndex < curves.curveCount(); ++curveIndex) {
        const Scaling scaling = curves.getScaling(curveIndex);
        coordinates.col(curveIndex) *= scaling.scale * normalization;
        if (scaling.offset != 0) {
            // The offset is a multiple of φ₀.
            coordinates.col(curveIndex) += scaling.offset * normalization * rows.factor.leadingLimb().col(0);
        }
    }
    return coordinates;
}

Eigen::RowVectorXd Scorer::computeMeanSquaredErrors(const Weights& curves) const {
    const Rows& rows = getRows(curves);
    const Eigen::MatrixXd coordinates = computeCoordinates(curves, rows);
    Eigen::RowVectorXd errors(curves.curveCount());
    for (int k = 0; k < curves.curveCount(); ++k) {
        const int targetIndex = targets_.cols() > 1 ? k + 1 : 0;
        errors(k) = (coordinates.col(k) - rows.targets.col(targetIndex)).squaredNorm() +
                    rows.residualSquares(targetIndex);
    }
    return errors;
}

CurveDispersion Scorer::computeDispersion(const Weights& curves) const {
    const Rows& rows = getRows(curves);
    const Eigen::MatrixXd coordinates = computeCoordinates(curves, rows);
    const Eigen::VectorXd mean = coordinates.rowwise().mean();
    return {(coordinates.colwise() - mean).colwise().squaredNorm(),
            (mean - rows.targets.col(0)).squaredNorm() + rows.residualSquares(0)};
}

double Scorer::computeMeanSquare(const Weights& curves) const {
    return computeCoordinates(curves, getRows(curves)).squaredNorm();
}

} // namespace basislab
