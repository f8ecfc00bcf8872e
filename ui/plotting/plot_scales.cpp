#include "ui/plotting/plot_scales.h"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace basislab {
namespace {

/// QCustomPlot addresses a pixel by its corner, and draws grid lines through the pixel's center.
constexpr double halfPixel = 0.5;

} // namespace

double toAxisCoordinate(AxisScale scale, double value) {
    return scale == AxisScale::signedLog ? std::asinh(value) : value;
}

double fromAxisCoordinate(AxisScale scale, double coordinate) {
    return scale == AxisScale::signedLog ? std::sinh(coordinate) : coordinate;
}

PixelScale::PixelScale(const QCPAxis& axis, AxisScale scale)
    : axis_(&axis), scale_(scale), minValue_(axis.range().lower),
      startPixel_(axis.coordToPixel(minValue_) + halfPixel),
      endPixel_(axis.coordToPixel(axis.range().upper) + halfPixel),
      pixelsPerUnit_((endPixel_ - startPixel_) / axis.range().size()) {}

double PixelScale::mapNonlinear(double value) const {
    const bool isBelowRange = scale_ == AxisScale::logarithmic && value < minValue_;
    return isBelowRange ? startPixel_ : axis_->coordToPixel(toAxisCoordinate(scale_, value)) + halfPixel;
}

double PixelScale::toValue(double pixel) const {
    return fromAxisCoordinate(scale_, axis_->pixelToCoord(pixel - halfPixel));
}

QPolygonF PlotScales::toPixels(const Values& xValues, const double* yValues) const {
    QPolygonF points(std::ssize(xValues));
    std::ranges::transform(xValues, std::span(yValues, xValues.size()), points.begin(),
                           [xScale = x, yScale = y](double xValue, double yValue) {
                               return QPointF(xScale(xValue), yScale(yValue));
                           });
    return points;
}

std::vector<QPolygonF> PlotScales::toPixels(const Lines& lines) const {
    if (lines.y.cols() == 0) {
        return {};
    }
    std::vector<QPolygonF> polylines{toPixels(lines.x, lines.y.data())};
    for (Eigen::Index k = 1; k < lines.y.cols(); ++k) {
        QPolygonF polyline(polylines.front().size());
        std::transform(
            polylines.front().cbegin(), polylines.front().cend(), lines.y.col(k).data(), polyline.begin(),
            [yScale = y](QPointF point, double yValue) { return QPointF(point.x(), yScale(yValue)); });
        polylines.push_back(std::move(polyline));
    }
    return polylines;
}

QPolygonF PlotScales::toPixels(const ReferenceLine& line, double inset) const {
    const QPointF position = toPixel(line.position, line.position);
    return line.orientation == Orientation::vertical
               ? QPolygonF{{position.x(), box.top() + inset}, {position.x(), box.bottom() - inset}}
               : QPolygonF{{box.left() + inset, position.y()}, {box.right() - inset, position.y()}};
}

} // namespace basislab
