#include "ui/plotting/occupancy_grid.h"

#include "ui/plotting/clipping.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace basislab {
namespace {

/// `Lines` with more curves are slow to trace, so the region between their extremes is added instead.
constexpr int maxTracedCurveCount = 12;

} // namespace

OccupancyGrid::OccupancyGrid(const PlotScales& scales, const Theme& theme,
                             const std::vector<PointCloud>& clouds)
    : box_(scales.box), cellSize_(3 * theme.scale) {
    occupancy_.setZero(qFloor(box_.width() / cellSize_) + 2, qFloor(box_.height() / cellSize_) + 2);
    for (const PointCloud& cloud : clouds) {
        for (const auto& [x, t] : std::views::zip(cloud.points->x, cloud.points->t)) {
            const QPointF center = scales.toPixel(x, t);
            addBox(center, center, pointFlag);
        }
    }
}

void OccupancyGrid::addMarks(const std::vector<Mark>& marks, const PlotScales& scales, const Theme& theme) {
    for (const Mark& mark : marks) {
        if (const auto* lines = std::get_if<Lines>(&mark.shape)) {
            addLines(*lines, scales);
        } else if (const auto* referenceLine = std::get_if<ReferenceLine>(&mark.shape)) {
            addLine(scales.toPixels(*referenceLine));
        } else if (const auto* dots = std::get_if<Dots>(&mark.shape)) {
            addDots(*dots, scales, theme);
        } else if (const auto* bars = std::get_if<Bars>(&mark.shape)) {
            for (const auto& [x, y] : std::views::zip(bars->x, bars->y)) {
                addBox(scales.toPixel(x - bars->width / 2, 0), scales.toPixel(x + bars->width / 2, y),
                       pointFlag);
            }
        }
    }
}

void OccupancyGrid::addDots(const Dots& dots, const PlotScales& scales, const Theme& theme) {
    const QPointF halfSize = QPointF(0.5, 0.5) * theme.toStrokeWidth(dots.size);
    for (QPointF center : scales.toPixels(dots.x, dots.y.data())) {
        if (dots.hasOverflowArrows && (center.y() < box_.top() || center.y() > box_.bottom())) {
            center.setY(center.y() < box_.top() ? box_.top() + halfSize.y() : box_.bottom() - halfSize.y());
        }
        addBox(center - halfSize, center + halfSize, pointFlag);
    }
}

void OccupancyGrid::addLines(const Lines& lines, const PlotScales& scales) {
    if (lines.y.cols() > maxTracedCurveCount) {
        addEnvelope(lines, scales);
        return;
    }
    for (const QPolygonF& line : scales.toPixels(lines)) {
        addLine(line);
    }
}

void OccupancyGrid::addEnvelope(const Lines& lines, const PlotScales& scales) {
    Eigen::ArrayXd low = Eigen::ArrayXd::Constant(lines.y.rows(), HUGE_VAL);
    Eigen::ArrayXd high = -low;
    for (const auto& curve : lines.y.colwise()) {
        // The comparisons are false for NaN, so gaps are ignored.
        low = (curve.array() < low).select(curve.array(), low);
        high = (curve.array() > high).select(curve.array(), high);
    }
    for (Eigen::Index i = 1; i < low.size(); ++i) {
        const Interval yRange{std::min(low(i - 1), low(i)), std::max(high(i - 1), high(i))};
        if (yRange.low <= yRange.high) {
            addBox(scales.toPixel(lines.x[i - 1], yRange.low), scales.toPixel(lines.x[i], yRange.high),
                   lineFlag);
        }
    }
}

void OccupancyGrid::addLine(const QPolygonF& line) {
    for (const QPolygonF& subpath : clipPolyline(line, box_)) {
        for (qsizetype i = 1; i < subpath.size(); ++i) {
            const QPointF delta = subpath[i] - subpath[i - 1];
            const int stepCount = static_cast<int>(delta.manhattanLength() / cellSize_) + 1;
            for (int stepIndex = 0; stepIndex <= stepCount; ++stepIndex) {
                const QPoint cell = findCell(subpath[i - 1] + delta * (1.0 * stepIndex / stepCount));
                occupancy_(cell.x(), cell.y()) |= lineFlag;
            }
        }
    }
}

QPoint OccupancyGrid::findCell(QPointF position) const {
    return {static_cast<int>(std::clamp(position.x() - box_.left(), 0.0, box_.width()) / cellSize_),
            static_cast<int>(std::clamp(position.y() - box_.top(), 0.0, box_.height()) / cellSize_)};
}

void OccupancyGrid::addBox(QPointF start, QPointF end, std::uint8_t flag) {
    const QPointF topLeft(std::min(start.x(), end.x()), std::min(start.y(), end.y()));
    const QPointF bottomRight(std::max(end.x(), start.x()), std::max(end.y(), start.y()));
    // NaN in `start` reaches `topLeft`, and NaN in `end` reaches `bottomRight`. Both fail this test.
    const bool isVisible = topLeft.x() <= box_.right() && topLeft.y() <= box_.bottom() &&
                           bottomRight.x() >= box_.left() && bottomRight.y() >= box_.top();
    if (!isVisible) {
        return;
    }
    const QRect cells(findCell(topLeft), findCell(bottomRight));
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            occupancy_(x, y) |= flag;
        }
    }
}

bool OccupancyGrid::intersects(const QRectF& box, std::uint8_t flags) const {
    const QRect cells(findCell(box.topLeft()), findCell(box.bottomRight()));
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        if (std::ranges::any_of(std::span(&occupancy_(cells.left(), y), cells.width()),
                                [flags](std::uint8_t cell) { return (cell & flags) != 0; })) {
            return true;
        }
    }
    return false;
}

} // namespace basislab
