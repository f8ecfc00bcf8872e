#pragma once

#include "ui/figure/axis.h"
#include "ui/figure/marks.h"

#include <QPolygonF>
#include <QRectF>

class QCPAxis;

namespace basislab {

/// Maps `value` to a QCPAxis coordinate: asinh(`value`) for `signedLog`, which QCustomPlot lacks, and
/// otherwise `value`.
double toAxisCoordinate(AxisScale scale, double value);
double fromAxisCoordinate(AxisScale scale, double coordinate);

/// Maps values on a QCPAxis to pixel centers. It is invalidated when the axis changes.
class PixelScale {
public:
    PixelScale(const QCPAxis& axis, AxisScale scale);

    /// Returns the pixel coordinate of `value`. A linear scale is computed inline, because calling QCPAxis
    /// for each of a million points is slow.
    double operator()(double value) const {
        return scale_ == AxisScale::linear ? startPixel_ + (value - minValue_) * pixelsPerUnit_
                                           : mapNonlinear(value);
    }
    double toValue(double pixel) const;
    /// Returns the pixel coordinates of the axis's ends, in ascending order.
    Interval getPixelRange() const {
        return {std::min(startPixel_, endPixel_), std::max(startPixel_, endPixel_)};
    }

private:
    double mapNonlinear(double value) const;

    const QCPAxis* axis_;
    AxisScale scale_;
    double minValue_;
    double startPixel_;
    double endPixel_;
    double pixelsPerUnit_;
};

struct PlotScales {
    PixelScale x;
    PixelScale y;
    QRectF box{x.getPixelRange().low, y.getPixelRange().low, x.getPixelRange().length(),
               y.getPixelRange().length()};

    QPointF toPixel(double xValue, double yValue) const { return {x(xValue), y(yValue)}; }
    QPolygonF toPixels(const Values& xValues, const double* yValues) const;
    /// Returns one polyline for each column of `lines.y`.
    std::vector<QPolygonF> toPixels(const Lines& lines) const;
    /// Returns the ends of `line`, which are `inset` pixels inside `box`.
    QPolygonF toPixels(const ReferenceLine& line, double inset = 0) const;
};

} // namespace basislab
