#pragma once

// Polylines converted to left-to-right order for the rasterizer.

#include <QPolygonF>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace basislab {

/// Strip width in pixels. All lines are painted strip by strip, so that the pixels stay in the CPU cache.
constexpr int stripWidth = 128;

/// A segment with `x` ≤ `endX`.
struct RasterSegment {
    RasterSegment(QPointF from, QPointF to)
        : x(from.x()), y(from.y()), endX(to.x()), dx(endX - x), dy(to.y() - from.y()),
          slope(dy / (dx + 1e-12F)), inverseLength(1 / std::sqrt(dx * dx + dy * dy + 1e-12F)) {}

    float x, y, endX, dx, dy, slope, inverseLength;
};

/// Polylines split into runs that are monotonic in x.
struct RasterRuns {
    explicit RasterRuns(const std::vector<QPolygonF>& lines) {
        // `runs` points into `segments`, which therefore must not reallocate.
        segments.reserve(
            std::accumulate(lines.begin(), lines.end(), qsizetype{0},
                            [](qsizetype sum, const QPolygonF& line) { return sum + line.size(); }));
        for (const QPolygonF& points : lines) {
            for (qsizetype i = 1; i < points.size();) {
                const bool isLeftward = points[i].x() < points[i - 1].x();
                const std::size_t firstIndex = segments.size();
                for (; i < points.size() && (points[i].x() < points[i - 1].x()) == isLeftward; ++i) {
                    segments.emplace_back(points[isLeftward ? i : i - 1], points[isLeftward ? i - 1 : i]);
                }
                std::reverse(isLeftward ? segments.begin() + firstIndex : segments.end(), segments.end());
                runs.emplace_back(segments.begin() + firstIndex, segments.end());
            }
        }
    }

    std::vector<RasterSegment> segments;
    std::vector<std::span<const RasterSegment>> runs;
};

} // namespace basislab
