#pragma once

// Converts numerical results to the shapes of marks.

#include "core/analysis/outline.h"
#include "core/solvers/weights.h"
#include "ui/figure/figure.h"

#include <functional>

namespace basislab {

inline Eigen::VectorXd tabulateFunction(const Values& x, const std::function<double(double)>& function) {
    return asVector(x).unaryExpr(function);
}

inline Lines makeLines(const Outline& outline, Pen pen) {
    return {outline.x, asVector(outline.y), pen};
}

/// Returns a polyline through the columns of `positions`.
inline Lines makePolyline(const Eigen::Matrix2Xd& positions, Pen pen) {
    return {toValues(positions.row(0)), positions.row(1).transpose(), pen};
}

/// Returns a dot for each column of `positions`.
inline Dots makeDots(const Eigen::Matrix2Xd& positions, ColorRole colorRole, Marker marker, double size) {
    return {toValues(positions.row(0)), toValues(positions.row(1)), colorRole, marker, size};
}

/// The maximum number of points that are drawn individually.
constexpr int maxRingCount = 500;
double computeRingSize(int pointCount);

/// Returns the columns `center` − `halfWidth` and `center` + `halfWidth`.
Eigen::MatrixXd makeBandEdges(const Eigen::VectorXd& center, const Eigen::ArrayXd& halfWidth);

/// Returns a vertical line from each of `points` to its entry in `predictions`.
Lines makeResidualLines(const Samples& points, const Eigen::VectorXd& predictions, Pen pen);

/// Adds a mark for each part of `band` between its NaN values.
void addBandWithGaps(Plot& plot, const std::string& name, const Band& band);

/// Returns markers for `points`, or a point cloud if there are more than `maxRingCount`.
Shape makeScatter(const Ref<Samples>& points, ColorRole colorRole, Marker marker = Marker::disc);

} // namespace basislab
