#pragma once

#include "ui/plotting/raster.h"
#include "ui/style/theme.h"

#include <QPainter>

namespace basislab {

/// Returns the pixels of each row of the 32-bit `image`. Consecutive equal rows have the same address, so
/// that a copy of a mostly empty plot reads from the CPU cache.
std::vector<const QRgb*> findSourceRows(const QImage& image);

/// Paints shapes of any extent, clipped to `box`, in the painter's coordinates. It uses the custom rasterizer
/// on an image, and vector operations on other devices.
class Canvas {
public:
    Canvas(QPainter& painter, const QRectF& box, const Theme& theme);

    QPainter& painter() const { return painter_; }
    const Theme& theme() const { return theme_; }
    const QRectF& box() const { return box_; }
    bool isRaster() const { return isRaster_; }

    void drawPolyline(const QPolygonF& points, const Pen& pen) const { drawPolylines({points}, pen); }
    void drawPolylines(std::vector<QPolygonF> polylines, const Pen& pen) const;
    void fillBand(const QPolygonF& upper, const QPolygonF& lower, QColor color) const;
    void fillPolygon(const QPolygonF& vertices, QColor color) const;
    /// Draws an arrowhead if `tip` is inside `box()` or on its edge.
    void drawArrowhead(QPointF tip, QPointF direction, double halfWidth, QColor color) const;
    /// Fills `rect` without clipping, so `rect` must be inside or near `box()`.
    void fillRect(const QRectF& rect, QColor color) const;
    /// Paints `opacities` scaled to `target`, as `rasterizeHeatmap` does. Requires `isRaster()`.
    void drawHeatmap(const Eigen::ArrayXXf& opacities, const QRectF& target, QColor color) const;
    /// Draws the opaque 32-bit `image` at the origin. It must have the painter's device pixel ratio, and
    /// `sourceRows` must be the result of findSourceRows for it.
    void copyImage(const QImage& image, const std::vector<const QRgb*>& sourceRows) const;
    /// Draws the marker unclipped if `center` is inside `box()`, and otherwise draws nothing.
    void drawMarker(QPointF center, Marker shape, double diameter, QColor color) const;

    /// Fills a disc at each of `centers`, which must be inside `box()`.
    void fillDiscs(QPolygonF centers, double radius, QColor color) const;

private:
    void strokePolylines(std::vector<QPolygonF> subpaths, double width, QColor color) const;
    QPolygonF mapToDevice(QPolygonF points) const;
    template <class Paint>
    void forEachSurface(const QRectF& bounds, Paint paint) const;

    QPainter& painter_;
    QRectF box_;
    const Theme& theme_;
    bool isRaster_ = false;
    QTransform deviceTransform_;
    std::vector<Surface> surfaces_; ///< One for each rectangle that is being repainted.
};

} // namespace basislab
