#include "ui/tex/box.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace basislab::tex {
namespace {

/// Aligns `rule` with device pixels on a raster device, where antialiasing would otherwise blur it.
QRectF snapToPixels(const QRectF& rule, const QPainter& painter) {
    const QTransform deviceTransform = painter.deviceTransform();
    if (painter.paintEngine()->type() != QPaintEngine::Raster || deviceTransform.isRotating()) {
        return rule;
    }
    const QRectF deviceRect = deviceTransform.mapRect(rule);
    const QSizeF size(std::max(1.0, std::round(deviceRect.width())),
                      std::max(1.0, std::round(deviceRect.height())));
    const QPointF topLeft(std::round(deviceRect.center().x() - size.width() / 2),
                          std::round(deviceRect.center().y() - size.height() / 2));
    return deviceTransform.inverted().mapRect(QRectF(topLeft, size));
}

/// Returns `outline`, which is in ems, with curves replaced by chords and without edges shorter than
/// `minEdgeLength`.
QPainterPath simplifyOutline(const QPainterPath& outline) {
    constexpr double minEdgeLength = 0.1;
    QPainterPath polygon;
    polygon.setFillRule(outline.fillRule());
    for (int i = 0; i < outline.elementCount(); ++i) {
        i += outline.elementAt(i).isCurveTo() ? 2 : 0; // Skips the control points.
        const QPainterPath::Element vertex = outline.elementAt(i);
        if (vertex.isMoveTo()) {
            polygon.moveTo(vertex);
        } else if ((vertex - polygon.currentPosition()).manhattanLength() >= minEdgeLength) {
            polygon.lineTo(vertex);
        }
    }
    return polygon;
}

} // namespace

QRectF Box::Shape::computeBounds() const {
    return QTransform(scale, 0, 0, scale, origin.x(), origin.y()).mapRect(outline.boundingRect());
}

Box Box::makeOutline(QPainterPath outline, const QRectF& bounds, double advance) {
    outline.setFillRule(Qt::WindingFill);
    return {.width = advance, .ascent = -bounds.top(), .descent = bounds.bottom(), .shapes = {{outline}}};
}

Box Box::makeRule(const QRectF& rect) {
    QPainterPath outline;
    outline.addRect(rect);
    return {.width = rect.right(),
            .ascent = -rect.top(),
            .descent = rect.bottom(),
            .shapes = {{.outline = outline, .isRule = true}}};
}

void Box::insert(const Box& other, QPointF origin) {
    width = std::max(width, origin.x() + other.width);
    ascent = std::max(ascent, other.ascent - origin.y());
    descent = std::max(descent, other.descent + origin.y());
    for (const Shape& shape : other.shapes) {
        shapes.emplace_back(shape).origin += origin;
    }
}

void Box::append(const Box& other) {
    const double start = width;
    insert(other, {start, 0});
    width = start + other.width;
}

Box Box::withScale(double factor) && {
    for (double* length : {&width, &ascent, &descent, &italicCorrection}) {
        *length *= factor;
    }
    if (accentX) {
        *accentX *= factor;
    }
    for (Shape& shape : shapes) {
        shape.origin *= factor;
        shape.scale *= factor;
    }
    return std::move(*this);
}

Box Box::withVerticalShift(double distance) && {
    ascent -= distance;
    descent += distance;
    for (Shape& shape : shapes) {
        shape.origin.ry() += distance;
    }
    return std::move(*this);
}

void Box::paint(QPainter& painter, QPointF origin, double em, const QColor& defaultColor,
                const Theme& theme) const {
    const QTransform pageTransform(em, 0, 0, em, origin.x(), origin.y());
    // A vector file repeats the outline of every glyph. Simplifying glyphs below 3 pt, which are illegible,
    // bounds the number of curves by the area of the page.
    constexpr double minLegibleEm = 4;
    const bool isIllegible = painter.paintEngine()->type() != QPaintEngine::Raster &&
                             em * std::sqrt(std::abs(painter.transform().determinant())) < minLegibleEm;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Shape& shape : shapes) {
        const QColor color = shape.colorRole ? theme.getColor(*shape.colorRole) : defaultColor;
        if (shape.isRule) {
            painter.fillRect(snapToPixels(pageTransform.mapRect(shape.computeBounds()), painter), color);
        } else {
            const QTransform shapeTransform(shape.scale, 0, 0, shape.scale, shape.origin.x(),
                                            shape.origin.y());
            painter.fillPath((shapeTransform * pageTransform)
                                 .map(isIllegible ? simplifyOutline(shape.outline) : shape.outline),
                             color);
        }
    }
    painter.restore();
}

} // namespace basislab::tex
