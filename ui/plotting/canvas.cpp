#include "ui/plotting/canvas.h"

#include "core/base/progress.h"
#include "ui/plotting/clipping.h"

#include <QPaintEngine>

namespace basislab {
namespace {

/// Returns alternating dash and gap lengths, proportional to `width` and corrected for the round caps.
std::vector<double> makeDashPattern(DashStyle dash, double width) {
    width = std::max(width, 1.5);
    if (dash == DashStyle::dashDot) {
        return {4 * width, 2.2 * width, 0.05 * width, 2.2 * width};
    }
    return dash == DashStyle::dashed ? std::vector{2.4 * width, 2.4 * width}
                                     : std::vector{0.05 * width, 1.9 * width};
}

bool isSinglePoint(const QPolygonF& points) {
    return std::ranges::all_of(points, [&](QPointF point) { return point == points.front(); });
}

QRectF expandRect(const QRectF& box, double margin) {
    return box.adjusted(-margin, -margin, margin, margin);
}

/// Returns the image that `painter` paints on if its 32-bit pixels can be written directly, otherwise null.
QImage* getTargetImage(const QPainter& painter) {
    // A widget's paint engine paints into its window's backing image.
    auto* image = dynamic_cast<QImage*>(painter.paintEngine()->paintDevice());
    const bool isWritable = image != nullptr && (image->format() == QImage::Format_RGB32 ||
                                                 image->format() == QImage::Format_ARGB32_Premultiplied);
    return isWritable ? image : nullptr;
}

} // namespace

std::vector<const QRgb*> findSourceRows(const QImage& image) {
    std::vector<const QRgb*> rows(image.height());
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        rows[y] = y > 0 && std::equal(row, row + image.width(), rows[y - 1]) ? rows[y - 1] : row;
    }
    return rows;
}

Canvas::Canvas(QPainter& painter, const QRectF& box, const Theme& theme)
    : painter_(painter), box_(box), theme_(theme), deviceTransform_(painter.deviceTransform()) {
    painter.setRenderHint(QPainter::Antialiasing);
    QImage* image = getTargetImage(painter);
    isRaster_ = image != nullptr && image->width() >= Surface::minWidth;
    if (isRaster_) {
        const QRegion exposedRegion = painter.paintEngine()->systemClip();
        for (const QRect& exposedRect :
             exposedRegion.isEmpty() ? QRegion(image->rect()) : exposedRegion & image->rect()) {
            surfaces_.push_back({reinterpret_cast<QRgb*>(image->bits()),
                                 static_cast<int>(image->bytesPerLine() / 4), exposedRect});
        }
    }
}

template <class Paint>
void Canvas::forEachSurface(const QRectF& bounds, Paint paint) const {
    const QRect clip = deviceTransform_.mapRect(bounds).toRect();
    for (Surface surface : surfaces_) {
        surface.clip &= clip;
        if (!surface.clip.isEmpty()) {
            paint(surface);
        }
    }
}

// Maps `points` to device pixels without QTransform::map, whose 0·∞ term would turn an infinite coordinate
// into NaN.
QPolygonF Canvas::mapToDevice(QPolygonF points) const {
    for (QPointF& p : points) {
        p = {p.x() * deviceTransform_.m11() + deviceTransform_.dx(),
             p.y() * deviceTransform_.m22() + deviceTransform_.dy()};
    }
    return points;
}

void Canvas::strokePolylines(std::vector<QPolygonF> subpaths, double width, QColor color) const {
    if (isRaster_) {
        for (QPolygonF& subpath : subpaths) {
            subpath = mapToDevice(std::move(subpath));
        }
        forEachSurface(expandRect(box_, width), [&](const Surface& surface) {
            rasterizeLines(surface, subpaths, width * deviceTransform_.m11(), color);
        });
        return;
    }
    // Qt writes an invalid PDF path for a polyline of zero length.
    std::erase_if(subpaths, isSinglePoint);
    painter_.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.setBrush(Qt::NoBrush);
    for (const QPolygonF& subpath : subpaths) {
        painter_.drawPolyline(subpath);
    }
}

void Canvas::drawPolylines(std::vector<QPolygonF> polylines, const Pen& pen) const {
    const double width = theme_.toStrokeWidth(pen.width);
    std::vector<QPolygonF> subpaths;
    // Curves that share x values are all sampled as densely as the most irregular curve requires, so simplify
    // each polyline.
    const double tolerance = isRaster_ ? 0.06 / deviceTransform_.m11() : 0.015;
    for (QPolygonF& points : polylines) {
        points = simplifyPolyline(simplifyPolyline(std::move(points), tolerance), tolerance);
        for (QPolygonF& subpath : clipPolyline(points, expandRect(box_, 0.01))) {
            if (pen.dash == DashStyle::solid) {
                subpaths.push_back(std::move(subpath));
            } else {
                subpaths.append_range(splitIntoDashes(subpath, makeDashPattern(pen.dash, width)));
            }
        }
    }
    strokePolylines(std::move(subpaths), width, theme_.getColor(pen));
}

void Canvas::fillBand(const QPolygonF& upper, const QPolygonF& lower, QColor color) const {
    if (isRaster_) {
        forEachSurface(box_, [&](const Surface& surface) {
            rasterizeBand(surface, mapToDevice(upper), mapToDevice(lower), color);
        });
    } else {
        fillPolygon(upper + QList<QPointF>(lower.rbegin(), lower.rend()), color);
    }
}

void Canvas::fillPolygon(const QPolygonF& vertices, QColor color) const {
    if (const QPolygonF clippedPolygon = clipPolygon(vertices, box_);
        clippedPolygon.size() > 2 && !isSinglePoint(clippedPolygon)) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(color);
        painter_.drawPolygon(clippedPolygon);
    }
}

void Canvas::drawArrowhead(QPointF tip, QPointF direction, double halfWidth, QColor color) const {
    const QPointF axialOffset = direction * (halfWidth / std::hypot(direction.x(), direction.y()));
    if (!std::isfinite(tip.x() + tip.y() + axialOffset.x() + axialOffset.y()) ||
        !expandRect(box_, 0.5).contains(tip)) {
        return;
    }
    // Move `tip` slightly past the plot's edge to cover the line's round cap.
    tip += 0.5 * axialOffset;
    const QPointF normalOffset(-axialOffset.y(), axialOffset.x());
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(color);
    painter_.drawPolygon(
        QPolygonF{tip, tip - 2 * axialOffset + normalOffset, tip - 2 * axialOffset - normalOffset});
}

void Canvas::fillRect(const QRectF& rect, QColor color) const {
    if (isRaster_) {
        forEachSurface(expandRect(rect, 2), [&](const Surface& surface) {
            rasterizeBox(surface, deviceTransform_.mapRect(rect), color);
        });
    } else {
        painter_.fillRect(rect, color);
    }
}

void Canvas::drawHeatmap(const Eigen::ArrayXXf& opacities, const QRectF& target, QColor color) const {
    forEachSurface(target & box_, [&](const Surface& surface) {
        rasterizeHeatmap(surface, opacities, deviceTransform_.mapRect(target), color);
    });
}

void Canvas::copyImage(const QImage& image, const std::vector<const QRgb*>& sourceRows) const {
    if (!isRaster_) {
        painter_.drawImage(QPoint(), image);
        return;
    }
    // The copy is a quarter of a tick on one thread, so it is divided between all of them.
    constexpr int rowsPerChunk = 64;
    const QRect target(deviceTransform_.map(QPointF()).toPoint(), image.size());
    for (const Surface& surface : surfaces_) {
        const QRect clip = surface.clip & target;
        parallelFor((clip.height() + rowsPerChunk - 1) / rowsPerChunk, [&](int chunkIndex) {
            const int firstRow = clip.top() + chunkIndex * rowsPerChunk;
            for (int y = firstRow; y < std::min(firstRow + rowsPerChunk, clip.bottom() + 1); ++y) {
                std::copy_n(sourceRows[y - target.top()] + (clip.left() - target.left()), clip.width(),
                            surface.getPixelAddress(clip.left(), y));
            }
        });
    }
}

void Canvas::fillDiscs(QPolygonF centers, double radius, QColor color) const {
    if (isRaster_) {
        centers = mapToDevice(std::move(centers));
        forEachSurface(expandRect(box_, radius + 2), [&](const Surface& surface) {
            rasterizeDiscs(surface, centers, radius * deviceTransform_.m11(), color);
        });
        return;
    }
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(color);
    for (const QPointF& center : centers) {
        painter_.drawEllipse(center, radius, radius);
    }
}

void Canvas::drawMarker(QPointF center, Marker shape, double diameter, QColor color) const {
    if (!std::isfinite(center.x() + center.y()) || !expandRect(box_, 0.5).contains(center)) {
        return;
    }
    const double radius = theme_.toStrokeWidth(diameter) / 2;
    const QColor backgroundColor = theme_.getColor(ColorRole::background);
    const auto drawDiamond = [&](double halfDiagonal, QColor fillColor) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(fillColor);
        painter_.drawPolygon(
            QPolygonF({{halfDiagonal, 0}, {0, halfDiagonal}, {-halfDiagonal, 0}, {0, -halfDiagonal}})
                .translated(center));
    };
    const auto drawCross = [&](double width, QColor strokeColor) {
        strokePolylines({{center - QPointF(radius, 0), center + QPointF(radius, 0)},
                         {center - QPointF(0, radius), center + QPointF(0, radius)}},
                        width, strokeColor);
    };
    switch (shape) {
    case Marker::ring:
        fillDiscs({center}, radius, color);
        fillDiscs({center}, radius - std::max(theme_.toStrokeWidth(1.2), 0.3 * radius), backgroundColor);
        break;
    case Marker::disc:
        fillDiscs({center}, radius, color);
        break;
    case Marker::diamond:
        drawDiamond(1.2 * radius + theme_.toStrokeWidth(1.2), backgroundColor);
        drawDiamond(1.2 * radius, color);
        break;
    case Marker::cross: // Outlined, to be visible on any background.
        drawCross(0.3 * radius + theme_.toStrokeWidth(2),
                  color == backgroundColor ? theme_.getColor(ColorRole::text) : backgroundColor);
        drawCross(0.3 * radius, color);
        break;
    }
}

} // namespace basislab
