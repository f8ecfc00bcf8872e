#include "ui/plotting/raster.h"

#include "core/base/progress.h"
#include "core/numerics/vector_units.h"
#include "ui/plotting/raster_runs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ui/plotting/raster_lines.cpp"
#include <hwy/foreach_target.h>

#include "ui/plotting/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace basislab::HWY_NAMESPACE {
namespace {

using Segment = RasterSegment;

constexpr float maxSquaredDistance = 1e12F;

/// Computes the coverage of one strip's pixels from their distance to each run. On a smooth curve the nearest
/// point is on the segment that crosses the pixel's column; a search is needed only near corners.
class StripPainter {
public:
    StripPainter(const Surface& strip, double width, QColor color)
        : strip_(strip), color_(color.rgb()), opacity_(color.alphaF() * std::min(width, 1.0)),
          coverageRadius_(std::max(width, 1.0) / 2 + 0.5), left_(strip.clip.left()),
          end_(strip.clip.right() + 1), top_(strip.clip.top()), bottom_(strip.clip.bottom() + 1) {}

    void paint(std::span<const Segment> run) {
        const auto firstSegment = std::ranges::partition_point(
            run, [&](const Segment& s) { return s.endX < getPixelCenter(left_) - coverageRadius_; });
        const auto lastSegment = std::partition_point(firstSegment, run.end(), [&](const Segment& s) {
            return s.x < getPixelCenter(end_) + coverageRadius_;
        });
        if (firstSegment == lastSegment) {
            return;
        }
        std::span<const Segment> segments(firstSegment, lastSegment);
        analyzeSegments(segments);
        const int endGroup = countGroupsBefore(segments.back().endX + coverageRadius_);
        for (int groupIndex = getGroupIndex(segments.front().x - coverageRadius_); groupIndex < endGroup;
             ++groupIndex) {
            const int column = left_ + groupIndex * laneCount;
            const ColumnBlender blender(strip_, column, end_, color_, opacity_);
            if (isNearCorner_[groupIndex] || column + laneCount > end_) {
                paintCornerGroup(blender, segments);
            } else {
                paintStraightGroup(blender, groupIndex * laneCount);
            }
        }
    }

private:
    int getGroupIndex(float x) const {
        return std::clamp(ceilToPixel(x) - left_, 0, end_ - left_) / laneCount;
    }
    int countGroupsBefore(float x) const {
        return (std::clamp(ceilToPixel(x) - left_, 0, end_ - left_) + laneCount - 1) / laneCount;
    }

    /// Returns whether `a` and `b`, extrapolated past their shared vertex, stay within 0.1 pixels of each
    /// other.
    bool isSmoothJoint(const Segment& a, const Segment& b) const {
        const float turnSine = std::abs(a.dx * b.dy - a.dy * b.dx) * a.inverseLength * b.inverseLength;
        const float maxSlope = std::max({std::abs(a.slope), std::abs(b.slope), 0.5F});
        const float extrapolationLength = coverageRadius_ * maxSlope;
        // With short segments, the extrapolation length contains several vertices.
        const float jointCount =
            std::max(1.0F, extrapolationLength * (a.inverseLength + b.inverseLength) / 4);
        return maxSlope < 50 && a.dx * b.dx + a.dy * b.dy > 0 &&
               turnSine * extrapolationLength * jointCount < 0.2F;
    }

    void markCorner(float x) {
        std::fill(isNearCorner_.begin() + getGroupIndex(x - coverageRadius_),
                  isNearCorner_.begin() + countGroupsBefore(x + coverageRadius_), true);
    }

    /// Records the run's y and slope cosine in each column, and which groups are near a corner.
    void analyzeSegments(std::span<const Segment> segments) {
        isNearCorner_.fill(false);
        markCorner(segments.front().x);
        markCorner(segments.back().endX);
        int column = std::max(left_, ceilToPixel(segments.front().x));
        for (const Segment& segment : segments) {
            if (&segment != segments.data() && !isSmoothJoint(*(&segment - 1), segment)) {
                markCorner(segment.x);
            }
            const int endColumn = std::clamp(ceilToPixel(segment.endX), column, std::max(column, end_));
            for (; column < endColumn; column += laneCount) {
                const Lanes centerY =
                    broadcast(segment.y) +
                    broadcast(segment.slope) * (getLaneCenters(column) - broadcast(segment.x));
                hn::StoreU(centerY, FloatTag(), &centerYs_[column - left_]);
                hn::StoreU(broadcast(segment.dx * segment.inverseLength), FloatTag(),
                           &cosines_[column - left_]);
            }
            column = endColumn;
        }
    }

    void paintStraightGroup(const ColumnBlender& blender, int offset) const {
        const Lanes centerY = loadLanes(&centerYs_[offset]);
        const Lanes cosine = hn::Max(loadLanes(&cosines_[offset]), broadcast(0.01F));
        const Lanes coverageRadius = broadcast(coverageRadius_);
        const Lanes height = coverageRadius / cosine;
        const int firstRow = ceilToPixel(std::max<float>(top_, reduceMin(centerY - height)));
        const int endRow = ceilToPixel(std::min<float>(bottom_, reduceMax(centerY + height)));
        Lanes distance = (broadcast(getPixelCenter(firstRow)) - centerY) * cosine;
        for (int row = firstRow; row < endRow; ++row, distance = distance + cosine) {
            blender.blend(row, clampToUnit(coverageRadius - hn::Abs(distance)));
        }
    }

    /// Paints one column group by distance search, and advances `segments` past those left of the group.
    void paintCornerGroup(const ColumnBlender& blender, std::span<const Segment>& segments) const {
        // Squared distance to the run, per row and lane. Reset to `maxSquaredDistance` after each use.
        thread_local std::vector<float> distanceBuffer;
        distanceBuffer.resize(std::max<std::size_t>(distanceBuffer.size(), bottom_ * laneCount),
                              maxSquaredDistance);
        float* const squaredDistances = distanceBuffer.data();
        const float minX = getPixelCenter(blender.left()) - coverageRadius_;
        const float maxX = getPixelCenter(blender.left() + laneCount - 1) + coverageRadius_;
        while (!segments.empty() && segments.front().endX < minX) {
            segments = segments.subspan(1);
        }
        int minRow = bottom_;
        int maxEndRow = 0;
        for (auto segment = segments.begin(); segment != segments.end() && segment->x <= maxX; ++segment) {
            const float entryY = segment->y + segment->slope * std::max(minX - segment->x, 0.0F);
            const float exitY =
                segment->y + segment->dy - segment->slope * std::max(segment->endX - maxX, 0.0F);
            const int firstRow = std::max(top_, ceilToPixel(std::min(entryY, exitY) - coverageRadius_));
            const int endRow = std::min(bottom_, ceilToPixel(std::max(entryY, exitY) + coverageRadius_));
            updateDistances(*segment, blender.centers(), squaredDistances, firstRow, endRow);
            minRow = std::min(minRow, firstRow);
            maxEndRow = std::max(maxEndRow, endRow);
        }
        for (int row = minRow; row < maxEndRow; ++row) {
            blender.blend(row, clampToUnit(broadcast(coverageRadius_) -
                                           hn::Sqrt(loadLanes(squaredDistances + row * laneCount))));
            hn::StoreU(broadcast(maxSquaredDistance), FloatTag(), squaredDistances + row * laneCount);
        }
    }

    /// Sets each entry of `squaredDistances` in rows [`firstRow`, `endRow`) to the minimum of its value and
    /// the squared distance to `segment`.
    static void updateDistances(const Segment& segment, Lanes centers, float* squaredDistances, int firstRow,
                                int endRow) {
        const Lanes dx = broadcast(segment.dx);
        const Lanes dy = broadcast(segment.dy);
        const Lanes inverseSquaredLength = broadcast(segment.inverseLength * segment.inverseLength);
        const Lanes offsetX = centers - broadcast(segment.x);
        Lanes offsetY = broadcast(getPixelCenter(firstRow) - segment.y);
        for (int row = firstRow; row < endRow; ++row, offsetY = offsetY + broadcast(1)) {
            const Lanes projection =
                clampToUnit(offsetX * (dx * inverseSquaredLength) + offsetY * (dy * inverseSquaredLength));
            const Lanes gapX = offsetX - projection * dx;
            const Lanes gapY = offsetY - projection * dy;
            float* const rowDistances = squaredDistances + row * laneCount;
            hn::StoreU(hn::Min(loadLanes(rowDistances), gapX * gapX + gapY * gapY), FloatTag(), rowDistances);
        }
    }

    const Surface& strip_;
    QRgb color_;
    float opacity_;        ///< A line thinner than a pixel is drawn one pixel wide with reduced opacity.
    float coverageRadius_; ///< Distance from the center line at which coverage reaches 0.
    int left_, end_, top_, bottom_;

    std::array<float, stripWidth + laneCount> centerYs_{};
    std::array<float, stripWidth + laneCount> cosines_{};
    std::array<bool, stripWidth / laneCount> isNearCorner_{};
};

void paintStrip(const Surface& strip, const RasterRuns& rasterRuns, double width, QColor color) {
    StripPainter painter(strip, width, color);
    for (const auto& run : rasterRuns.runs) {
        painter.paint(run);
    }
}

} // namespace
} // namespace basislab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace basislab {

HWY_EXPORT(paintStrip);

void rasterizeLines(const Surface& surface, const std::vector<QPolygonF>& lines, double width, QColor color) {
    constexpr int minParallelSegmentCount = 1'500;
    const RasterRuns rasterRuns(lines);
    const QRect clip = surface.clip;
    const auto paintStripByIndex = [&](int stripIndex) {
        const QRect stripRect(clip.left() + stripIndex * stripWidth, clip.top(), stripWidth, clip.height());
        HWY_DYNAMIC_DISPATCH(paintStrip)({surface.pixels, surface.stride, clip & stripRect}, rasterRuns,
                                         width, color);
    };
    // At the image's edge the last strip can overlap the previous one, so it is not painted in parallel.
    const int lastStripIndex = (clip.width() - 1) / stripWidth;
    paintStripByIndex(lastStripIndex);
    if (std::ssize(rasterRuns.segments) > minParallelSegmentCount) {
        parallelFor(lastStripIndex, paintStripByIndex);
        return;
    }
    for (int stripIndex = 0; stripIndex < lastStripIndex; ++stripIndex) {
        paintStripByIndex(stripIndex);
    }
}

} // namespace basislab
#endif
