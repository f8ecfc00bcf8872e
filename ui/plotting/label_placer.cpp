#include "ui/plotting/label_placer.h"

#include "ui/plotting/clipping.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// The number of candidate anchors along a curve.
constexpr int curveAnchorCount = 25;
// Placement costs, in the unit of `Candidate::cost`: pixels of displacement at scale 1.
constexpr double leaderCost = 60;
constexpr double oppositeSideCost = 120;
constexpr double fullWidthShiftCost = 160;
constexpr double relocationCost = 45;
/// The number of leader line lengths that are tried on each side of an anchor. Those of a curve label are
/// shorter, because a long line would cross other curves and could appear to end on any of them.
constexpr int pointLeaderLengthCount = 36;
constexpr int curveLeaderLengthCount = 20;
/// The ids of candidates with a leader line start here, above all other ids.
constexpr int firstLeaderId = 1000;

/// Maps each anchor index to the first segment of `subpaths` that crosses the anchor's x, translated to start
/// at the crossing. If no anchor is crossed, maps index 0 to the middle segment of the first subpath.
std::map<int, QLineF> findAnchorSegments(const std::vector<QPolygonF>& subpaths, const QRectF& box) {
    std::map<int, QLineF> segments;
    const double pitch = box.width() / curveAnchorCount;
    for (const QPolygonF& subpath : subpaths) {
        for (qsizetype i = 1; i < subpath.size(); ++i) {
            const QPointF delta = subpath[i] - subpath[i - 1];
            const double startIndex = (subpath[i - 1].x() - box.left()) / pitch - 0.5;
            const double endIndex = (subpath[i].x() - box.left()) / pitch - 0.5;
            for (int anchorIndex = qCeil(std::min(startIndex, endIndex));
                 anchorIndex < std::max(startIndex, endIndex); ++anchorIndex) {
                const QPointF anchor =
                    subpath[i - 1] + delta * ((anchorIndex - startIndex) / (endIndex - startIndex));
                segments.try_emplace(anchorIndex, anchor, anchor + delta);
            }
        }
    }
    if (segments.empty() && !subpaths.empty() && subpaths.front().size() > 1) {
        const QPolygonF& subpath = subpaths.front();
        const QLineF middleSegment(subpath[subpath.size() / 2 - 1], subpath[subpath.size() / 2]);
        segments.try_emplace(0, middleSegment.center(), middleSegment.p2());
    }
    return segments;
}

/// Returns half the length of the projection of a box of `size` onto the unit vector `direction`.
double computeHalfExtent(QPointF direction, QSizeF size) {
    return (std::abs(direction.x()) * size.width() + std::abs(direction.y()) * size.height()) / 2;
}

/// Returns the curve's maximum displacement along `normal` from the anchor at `anchorIndex`, over the length
/// of a label of `size`.
double computeDeflection(QPointF normal, QSizeF size, const std::map<int, QLineF>& segments,
                         int anchorIndex) {
    const QPointF tangent(normal.y(), -normal.x());
    const double halfLength = computeHalfExtent(tangent, size);
    double deflection = 0;
    for (const int indexIncrement : {-1, 1}) {
        double tangentDistance = 0;
        for (int neighborIndex = anchorIndex + indexIncrement;
             tangentDistance < halfLength && segments.contains(neighborIndex);
             neighborIndex += indexIncrement) {
            const QPointF delta = segments.at(neighborIndex).p1() - segments.at(anchorIndex).p1();
            tangentDistance = std::abs(QPointF::dotProduct(delta, tangent));
            deflection = std::max(deflection, QPointF::dotProduct(delta, normal) * halfLength /
                                                  std::max(tangentDistance, halfLength));
        }
    }
    return deflection;
}

/// Returns whether `label` is a number that is centered on a contour or a matrix cell.
bool isInlineValue(const Label& label) {
    return label.role == TextRole::value && label.xSide == 0 && label.ySide == 0;
}

/// Returns the vertical line, one pixel wide, from `anchor` to the nearest edge of `box`.
QRectF makeLeaderRect(QPointF anchor, const QRectF& box) {
    const double edge = std::clamp(anchor.y(), box.top(), box.bottom());
    return {std::floor(anchor.x()), std::min(anchor.y(), edge), 1, std::abs(edge - anchor.y())};
}

QRectF makeCenteredRect(QPointF center, QSizeF size) {
    return {center - QPointF(size.width(), size.height()) / 2, size};
}

} // namespace

bool hasLabels(const std::vector<Mark>& marks) {
    return std::ranges::any_of(marks, [](const Mark& mark) {
        return std::holds_alternative<Label>(mark.shape) || std::holds_alternative<CurveLabel>(mark.shape);
    });
}

LabelPlacer::LabelPlacer(const std::vector<Mark>& marks, const PlotScales& scales, const Theme& theme,
                         OccupancyGrid cloudGrid, const TextLayer& obstacles)
    : marks_(marks), scales_(scales), theme_(theme), occupancy_(std::move(cloudGrid)),
      isBackgroundForced_(std::ranges::any_of(
          marks, [](const Mark& mark) { return std::holds_alternative<Heatmap>(mark.shape); })) {
    occupancy_.addMarks(marks, scales, theme);
    occupiedRects_.append_range(obstacles.texts | std::views::transform(&PositionedText::box));
    occupiedRects_.append_range(obstacles.buttons | std::views::transform(&ButtonGeometry::box));
}

TextLayer LabelPlacer::placeLabels(LabelPlacementCache& cache, const QRectF& marginRect) {
    marginRect_ = marginRect;
    std::map<std::string, int> nameCounts;
    const auto getPreviousId = [&](const Mark& mark) -> int& {
        return cache.try_emplace(mark.name + std::to_string(nameCounts[mark.name]++), -1).first->second;
    };
    // Point labels are placed first, because curve labels have more candidates.
    for (const Mark& mark : marks_) {
        if (const auto* label = std::get_if<Label>(&mark.shape)) {
            placePointLabel(*label, mark.role, getPreviousId(mark));
        }
    }
    for (const Mark& mark : marks_) {
        if (const auto* label = std::get_if<CurveLabel>(&mark.shape)) {
            placeCurveLabel(*label, getPreviousId(mark));
        }
    }
    return std::move(textLayer_);
}

TextLayer LabelPlacer::placeOverlayLabels() {
    isBackgroundForced_ = true;
    LabelPlacementCache emptyCache;
    return placeLabels(emptyCache, {});
}

void LabelPlacer::placePointLabel(const Label& label, MarkRole role, int& previousId) {
    const QPointF anchor = scales_.toPixel(label.x, label.y);
    if (!std::isfinite(anchor.x() + anchor.y())) {
        return;
    }
    const ShapedText text = shapeText(label.text, label.isBold);
    const double gap = 6 * theme_.scale;
    const QPointF offset(label.xSide * (text.width() / 2 + gap), -label.ySide * (text.height() + gap) / 2);
    const Candidate preferredCandidate{
        .box = clampToPlot({.box = makeCenteredRect(anchor + offset, text.size())}).box};
    if (placeInPlot(text, label.colorRole, {preferredCandidate}, previousId, isInlineValue(label)) ||
        placeInPlot(text, label.colorRole, generateCandidates(label, preferredCandidate.box), previousId,
                    isInlineValue(label))) {
        return;
    }
    // Away from its anchor, a label is identified only by its color or by naming the optimum.
    const ColorRole colorRole = label.bandPen ? label.bandPen->colorRole : label.colorRole;
    if (!isInlineValue(label) && (colorRole != ColorRole::text || role == MarkRole::optimum)) {
        placeInMargin(label.text, colorRole);
    }
}

void LabelPlacer::placeCurveLabel(const CurveLabel& label, int& previousId) {
    const ShapedText text = shapeText(label.text, true);
    const std::vector<Candidate> candidates = generateCandidates(label, text.size());
    // A curve without candidates is out of view.
    if (!candidates.empty() && !placeInPlot(text, label.colorRole, candidates, previousId)) {
        placeInMargin(label.text, label.colorRole);
    }
}

ShapedText LabelPlacer::shapeText(const std::string& text, bool isBold) const {
    const bool isLargePlot =
        scales_.box.width() > theme_.toPixels(340) && scales_.box.height() > theme_.toPixels(220);
    return {sanitizeLines(text),
            isBold ? theme_.makePlotFont(isLargePlot ? 14 : 12, QFont::DemiBold) : theme_.makePlotFont(12),
            scales_.box.width() - 8};
}

LabelPlacer::Candidate LabelPlacer::clampToPlot(Candidate candidate) const {
    const QRectF availableRect = scales_.box.adjusted(3, 0, -3, 0);
    const QPointF preferredTopLeft = candidate.box.topLeft();
    candidate.box.moveTo(
        std::max(availableRect.left(),
                 std::min(preferredTopLeft.x(), availableRect.right() - candidate.box.width())),
        std::max(availableRect.top(),
                 std::min(preferredTopLeft.y(), availableRect.bottom() - candidate.box.height())));
    candidate.cost += (candidate.box.topLeft() - preferredTopLeft).manhattanLength() / theme_.scale;
    return candidate;
}

void LabelPlacer::appendLeaderCandidates(std::vector<Candidate>& candidates, QPointF anchor, QSizeF size,
                                         double baseCost, int firstId, int lengthCount) const {
    int nextId = firstId;
    for (int lengthIndex = 1; lengthIndex <= lengthCount; ++lengthIndex) {
        const double leaderLength = (8 + 6 * lengthIndex) * theme_.scale;
        for (const int side : {-1, 1}) {
            for (const double xShift : {0.0, -0.4, 0.4}) {
                const QPointF offset(xShift * size.width(), side * (leaderLength + size.height() / 2));
                candidates.push_back(clampToPlot(
                    {.id = nextId++,
                     .box = makeCenteredRect(anchor + offset, size),
                     .cost = baseCost + leaderCost + leaderLength / theme_.scale + 20 * std::abs(xShift),
                     .leaderAnchor = anchor}));
            }
        }
    }
}

std::vector<LabelPlacer::Candidate> LabelPlacer::generateCandidates(const Label& label,
                                                                    const QRectF& preferredRect) const {
    // A label on a contour or inside a band would appear to label another contour or band if it moved far.
    const bool isBoundToAnchor = isInlineValue(label) || label.bandPen;
    const int maxYStep = isBoundToAnchor ? 2 : 6;
    const int maxXStep = isInlineValue(label) ? 1 : 4;
    const double gap = 4 * theme_.scale;
    const double xStepLength = (preferredRect.width() + 5 * gap) / (label.xSide == 0 ? 8 : 4);
    // An anchor at the edge of the plot only aligns its label. It marks nothing that the label must stay next
    // to.
    const QPointF anchor = scales_.toPixel(label.x, label.y);
    const double inset = 0.02 * scales_.box.height();
    const bool isAnchorAtEdge = !scales_.box.adjusted(1, inset, -1, -inset).contains(anchor);
    std::vector<Candidate> candidates;
    for (int xStep = -maxXStep; xStep <= maxXStep; ++xStep) {
        if (!isAnchorAtEdge && xStep * label.xSide * xStepLength > 6 * gap) {
            continue;
        }
        for (int yStep = -maxYStep; yStep <= maxYStep; ++yStep) {
            const QPointF shift(xStep * xStepLength, yStep * gap);
            const QRectF box = preferredRect.translated(shift);
            const bool isOnOppositeSide = label.ySide * (box.center().y() - anchor.y()) > 0;
            candidates.push_back(clampToPlot({.id = static_cast<int>(candidates.size()) + 1,
                                              .box = box,
                                              .cost = std::hypot(0.5 * shift.x(), shift.y()) / theme_.scale +
                                                      (isOnOppositeSide ? oppositeSideCost : 0)}));
        }
    }
    if (!isBoundToAnchor && !isAnchorAtEdge) {
        appendLeaderCandidates(candidates, anchor, preferredRect.size(), 0, firstLeaderId,
                               pointLeaderLengthCount);
    }
    return candidates;
}

std::vector<LabelPlacer::Candidate> LabelPlacer::generateCandidates(const CurveLabel& label,
                                                                    QSizeF size) const {
    std::vector<QPolygonF> subpaths = clipPolyline(scales_.toPixels(label.x, label.y.data()), scales_.box);
    std::vector<Candidate> candidates;
    appendCurveCandidates(candidates, findAnchorSegments(subpaths, scales_.box), label, size, 0);
    // A contour crosses an x twice, and the reverse direction finds the other crossing.
    if (!std::ranges::is_sorted(label.x)) {
        std::ranges::reverse(subpaths);
        std::ranges::for_each(subpaths, std::ranges::reverse);
        appendCurveCandidates(candidates, findAnchorSegments(subpaths, scales_.box), label, size,
                              curveAnchorCount);
    }
    return candidates;
}

void LabelPlacer::appendCurveCandidates(std::vector<Candidate>& candidates,
                                        const std::map<int, QLineF>& segments, const CurveLabel& label,
                                        QSizeF size, int anchorIdOffset) const {
    const QRectF& box = scales_.box;
    for (const auto& [anchorIndex, segment] : segments) {
        const double shiftCost = fullWidthShiftCost * std::abs((segment.x1() - box.left()) / box.width() -
                                                               label.preferredXFraction);
        int nextId = 4 * (anchorIdOffset + anchorIndex);
        for (const int side : {1, -1}) {
            const QPointF normal =
                side * QPointF(segment.dy(), -segment.dx()) / std::max(segment.length(), 1e-9);
            const double clearance =
                computeHalfExtent(normal, size) + computeDeflection(normal, size, segments, anchorIndex);
            // Penalize slopes and bends, where the far end of the text could appear to label another curve.
            const double cost =
                shiftCost + (clearance - size.height() / 2) / theme_.scale / 2 + (side < 0 ? 3 : 0);
            for (const double gap : {7, 19}) {
                candidates.push_back(clampToPlot(
                    {.id = nextId++,
                     .box = makeCenteredRect(segment.p1() + (clearance + gap * theme_.scale) * normal, size),
                     .cost = cost + 2 * gap}));
            }
        }
        // Leader lines start at every second anchor, and not on a steep segment, which they would run along.
        if (anchorIndex % 2 == 0 && std::abs(segment.dy()) < 2 * std::abs(segment.dx())) {
            appendLeaderCandidates(candidates, segment.p1(), size, shiftCost + leaderCost,
                                   firstLeaderId * (anchorIdOffset + anchorIndex + 1),
                                   curveLeaderLengthCount);
        }
    }
}

bool LabelPlacer::intersectsText(const QRectF& box) const {
    const QRectF paddedBox = box.adjusted(-4 * theme_.scale, 0, 4 * theme_.scale, 0);
    return std::ranges::any_of(occupiedRects_,
                               [&](const QRectF& other) { return other.intersects(paddedBox); });
}

bool LabelPlacer::isFree(const Candidate& candidate, bool mayInterruptLines) const {
    // The padding covers the width of lines and of a cloud's points. A text's box includes vertical padding.
    const QRectF paddedBox = candidate.box + QMarginsF(4, 0.5, 4, 0.5) * theme_.scale;
    return candidate.box.height() <= scales_.box.height() &&
           !(mayInterruptLines ? occupancy_.intersectsPoints(paddedBox)
                               : occupancy_.intersectsMarks(paddedBox)) &&
           !intersectsText(candidate.box) &&
           !(candidate.leaderAnchor &&
             intersectsText(makeLeaderRect(*candidate.leaderAnchor, candidate.box)));
}

bool LabelPlacer::placeInPlot(const ShapedText& text, ColorRole colorRole,
                              const std::vector<Candidate>& candidates, int& previousId,
                              bool mayInterruptLines) {
    const Candidate* bestCandidate = nullptr;
    double minCost = HUGE_VAL;
    for (const Candidate& candidate : candidates) {
        const double cost = candidate.cost - (candidate.id == previousId ? relocationCost : 0);
        if (cost < minCost && isFree(candidate, mayInterruptLines)) {
            bestCandidate = &candidate;
            minCost = cost;
        }
    }
    if (bestCandidate == nullptr || text.height() == 0) {
        return false;
    }
    const Candidate& placement = *bestCandidate;
    previousId = placement.id;
    occupiedRects_.push_back(placement.box);
    if (placement.leaderAnchor) {
        occupiedRects_.push_back(makeLeaderRect(*placement.leaderAnchor, placement.box));
        textLayer_.backgrounds.push_back(
            {.box = occupiedRects_.back(), .fillColor = theme_.getColor(colorRole, 0.8)});
    }
    if (colorRole != ColorRole::background &&
        (isBackgroundForced_ || (mayInterruptLines && occupancy_.intersectsMarks(placement.box)))) {
        textLayer_.backgrounds.push_back({.box = placement.box.adjusted(-2, 1, 2, -1),
                                          .fillColor = theme_.getColor(ColorRole::background, 0.75)});
    }
    textLayer_.addText(text, placement.box, Qt::AlignLeft, theme_.getColor(colorRole));
    return true;
}

void LabelPlacer::placeInMargin(const std::string& text, ColorRole colorRole) {
    const ShapedText shapedText(sanitizeLine(text), theme_.makeFont(11, QFont::DemiBold));
    if (shapedText.height() > marginRect_.height()) {
        return;
    }
    // Scan inward from the right end and then from the left end. A label that adjoins the axis title, at the
    // center, would be read as a part of it.
    const double step = 4 * theme_.scale;
    for (const bool isRight : {true, false}) {
        QRectF box({}, shapedText.size());
        isRight ? box.moveTopRight(marginRect_.topRight()) : box.moveTopLeft(marginRect_.topLeft());
        while (box.width() <= marginRect_.width() &&
               (box.center().x() > marginRect_.center().x()) == isRight) {
            if (!intersectsText(box.adjusted(-step, 0, step, 0))) {
                occupiedRects_.push_back(box);
                textLayer_.addText(shapedText, box, Qt::AlignLeft, theme_.getColor(colorRole));
                return;
            }
            box.translate(isRight ? -step : step, 0);
        }
    }
}

} // namespace basislab
