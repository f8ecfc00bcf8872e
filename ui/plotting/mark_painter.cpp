#include "ui/plotting/mark_painter.h"

#include "core/analysis/contours.h"
#include "ui/plotting/clipping.h"

#include <QPainterPath>

#include <algorithm>
#include <array>
#include <cmath>

namespace basislab {

QRectF getPlotRect(const PlotFrame& frame) {
    return {frame.xPixelRange.low, frame.yPixelRange.low, frame.xPixelRange.length(),
            frame.yPixelRange.length()};
}

void MarkPainter::operator()(const Lines& lines) const {
    std::vector<QPolygonF> polylines = scales_.toPixels(lines);
    Pen pen = lines.pen;
    for (const QPolygonF& polyline : polylines) {
        if (lines.hasOverflowArrows) {
            drawOverflowArrows(polyline, pen);
        }
        if (pen.hueIndex >= 0) {
            canvas_.drawPolyline(polyline, pen);
            ++pen.hueIndex;
        }
    }
    if (pen.hueIndex < 0) {
        canvas_.drawPolylines(std::move(polylines), pen);
    }
}

void MarkPainter::drawOverflowArrows(const QPolygonF& polyline, const Pen& pen) const {
    const QRectF& box = canvas_.box();
    const double halfWidth = canvas_.theme().toStrokeWidth(3.5 + 0.8 * pen.width);
    const auto clampY = [](QPointF p) { return QPointF(p.x(), std::clamp(p.y(), -1e9, 1e9)); };
    for (const auto& [edge, outwardSign] : {std::pair(box.top(), -1), std::pair(box.bottom(), 1)}) {
        for (qsizetype i = 1; i < polyline.size(); ++i) {
            QPointF innerPoint = clampY(polyline[i - 1]);
            QPointF outerPoint = clampY(polyline[i]);
            if (outwardSign * innerPoint.y() > outwardSign * outerPoint.y()) {
                std::swap(innerPoint, outerPoint);
            }
            if (outwardSign * (innerPoint.y() - edge) <= 0.5 && outwardSign * (outerPoint.y() - edge) > 0.5) {
                const QPointF step = outerPoint - innerPoint;
                canvas_.drawArrowhead(innerPoint + step * ((edge - innerPoint.y()) / step.y()), step,
                                      halfWidth, canvas_.theme().getColor(pen));
            }
        }
    }
}

void MarkPainter::operator()(const Band& band) const {
    canvas_.fillBand(scales_.toPixels(band.x, band.high.data()), scales_.toPixels(band.x, band.low.data()),
                     getColor(band.colorRole, band.opacity));
}

void MarkPainter::operator()(const Area& area) const {
    canvas_.fillPolygon(scales_.toPixels(area.x, area.y.data()), getColor(area.colorRole, area.opacity));
}

void MarkPainter::operator()(const Dots& dots) const {
    const QColor markerColor = getColor(dots.colorRole, dots.opacity);
    const QRectF& box = canvas_.box();
    const double halfWidth = canvas_.theme().toStrokeWidth(dots.size) * 0.65;
    for (const QPointF& center : scales_.toPixels(dots.x, dots.y.data())) {
        const bool isAbove = center.y() < box.top() - 0.5;
        if (dots.hasOverflowArrows && (isAbove || center.y() > box.bottom() + 0.5)) {
            canvas_.drawArrowhead({center.x(), isAbove ? box.top() : box.bottom()},
                                  QPointF(0, isAbove ? -1 : 1), halfWidth, markerColor);
        } else {
            canvas_.drawMarker(center, dots.marker, dots.size, markerColor);
        }
    }
}

// Points in the same grid cell, half a dot wide, merge into one dot with their combined opacity. The painting
// cost and the size of a vector file are therefore bounded by the plot's area.
void MarkPainter::operator()(const PointCloud& cloud) const {
    const Samples& points = *cloud.points;
    const double diameter = std::clamp(5 * std::pow(1000.0 / points.size(), 0.15), 3.0, 5.0);
    const double opacity = std::clamp(0.4 * std::pow(1000.0 / points.size(), 0.45), 0.012, 0.4);
    const QRectF& box = canvas_.box();
    const double cellSize = canvas_.theme().toStrokeWidth(diameter) / 2;
    const int columnCount = static_cast<int>(box.width() / cellSize) + 2;
    const int rowCount = static_cast<int>(box.height() / cellSize) + 2;
    const double cellsPerPixel = 1 / cellSize;
    struct Cell {
        int pointCount = 0;
        float x = 0;
        float y = 0;
    };
    std::vector<Cell> cells(static_cast<std::size_t>(columnCount) * rowCount);
    for (int n = 0; n < points.size(); ++n) {
        const double x = (scales_.x(points.x[n]) - box.left()) * cellsPerPixel;
        const double y = (scales_.y(points.t[n]) - box.top()) * cellsPerPixel;
        if (x >= 0 && x <= box.width() * cellsPerPixel && y >= 0 && y <= box.height() * cellsPerPixel) {
            Cell& gridCell = cells[static_cast<int>(y) * columnCount + static_cast<int>(x)];
            gridCell = {gridCell.pointCount + 1, static_cast<float>(x), static_cast<float>(y)};
        }
    }
    // Opacity is clamped so that a single outlier is visible and dense regions are lighter than the curves.
    constexpr int shadeCount = 32;
    std::array<QColor, shadeCount> shades;
    for (std::size_t pointCount = 0; pointCount < shades.size(); ++pointCount) {
        shades.at(pointCount) = getColor(
            cloud.colorRole, std::clamp(1 - std::pow(1 - opacity, pointCount), 0.06, std::max(opacity, 0.1)));
    }
    std::array<QPolygonF, shadeCount> centersByShade;
    for (const Cell& gridCell : cells) {
        if (gridCell.pointCount > 0) {
            centersByShade.at(std::min(gridCell.pointCount, shadeCount - 1))
                << box.topLeft() + QPointF(gridCell.x, gridCell.y) * cellSize;
        }
    }
    for (std::size_t pointCount = 1; pointCount < shades.size(); ++pointCount) {
        canvas_.fillDiscs(std::move(centersByShade.at(pointCount)), cellSize, shades.at(pointCount));
    }
}

void MarkPainter::operator()(const Bars& bars) const {
    const QRectF& box = canvas_.box();
    const auto clampToBox = [&](QPointF p) {
        return QPointF(std::clamp(p.x(), box.left(), box.right()),
                       std::clamp(p.y(), box.top(), box.bottom()));
    };
    for (std::size_t i = 0; i < bars.x.size(); ++i) {
        const QRectF bar(clampToBox(scales_.toPixel(bars.x[i] - bars.width / 2, 0)),
                         clampToBox(scales_.toPixel(bars.x[i] + bars.width / 2, bars.y[i])));
        if (std::abs(bar.height()) > 0.01 && std::isfinite(bar.width())) {
            canvas_.fillRect(bar.normalized(), getColor(bars.colorRole, bars.opacity));
        }
    }
}

void MarkPainter::operator()(const ReferenceLine& referenceLine) const {
    const double inset = canvas_.theme().toStrokeWidth(referenceLine.pen.width) / 2;
    canvas_.drawPolyline(scales_.toPixels(referenceLine, inset), referenceLine.pen);
}

// Paints `heatmap` on a vector device as nested filled contours. Each contour's opacity is chosen so that the
// cumulative opacity equals the contour's level.
void MarkPainter::fillContours(const Heatmap& heatmap, const QRectF& target) const {
    constexpr int levelCount = 32;
    const QTransform pageTransform(target.width() / heatmap.values.rows(), 0, 0,
                                   -target.height() / heatmap.values.cols(), target.left(), target.bottom());
    for (int level = 0; level < levelCount; ++level) {
        QPainterPath path;
        for (const Outline& contour :
             traceContours(heatmap.values, (level + 0.5) / levelCount, ContourBorder::closed)) {
            QPolygonF polygon;
            for (std::size_t k = 0; k < contour.x.size(); ++k) {
                polygon << pageTransform.map(QPointF(contour.x[k], contour.y[k]));
            }
            path.addPolygon(clipPolygon(polygon, canvas_.box()));
        }
        if (!path.isEmpty()) {
            canvas_.painter().fillPath(path, getColor(heatmap.colorRole, 1.0 / (levelCount - level)));
        }
    }
}

void MarkPainter::operator()(const Heatmap& heatmap) const {
    const QRectF target(scales_.toPixel(heatmap.x.low, heatmap.y.high),
                        scales_.toPixel(heatmap.x.high, heatmap.y.low));
    if (heatmap.values.size() == 0 || !std::isfinite(target.width() + target.height()) ||
        !target.intersects(canvas_.box())) {
        return;
    }
    if (!canvas_.isRaster()) {
        fillContours(heatmap, target);
        return;
    }
    const auto clampOpacity = [](double value) {
        return static_cast<float>(value > 0 ? std::min(value, 1.0) : 0);
    };
    canvas_.drawHeatmap(heatmap.values.rowwise().reverse().unaryExpr(clampOpacity), target,
                        getColor(heatmap.colorRole));
}

} // namespace basislab
