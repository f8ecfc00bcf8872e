#include "ui/plotting/clipping.h"

#include <QLineF>

#include <algorithm>
#include <array>
#include <cmath>

namespace basislab {
namespace {

QPointF clampCoordinates(QPointF point) {
    constexpr double maxCoordinate = 1e100;
    return {std::clamp(point.x(), -maxCoordinate, maxCoordinate),
            std::clamp(point.y(), -maxCoordinate, maxCoordinate)};
}

bool isGap(QPointF point) {
    return std::isnan(point.x()) || std::isnan(point.y());
}

/// An edge of the clipping rectangle.
struct Edge {
    bool isVertical;
    double position;
    double inwardSign;

    double computeSignedDistance(QPointF point) const {
        return inwardSign * ((isVertical ? point.x() : point.y()) - position);
    }

    /// Returns the intersection of this edge with the segment from `a` to `b`. Interpolates from the nearer
    /// endpoint, because the farther one can cause catastrophic cancellation.
    QPointF findIntersection(QPointF a, QPointF b) const {
        if (std::abs(computeSignedDistance(a)) > std::abs(computeSignedDistance(b))) {
            std::swap(a, b);
        }
        const QPointF point =
            a + (b - a) * (computeSignedDistance(a) / (computeSignedDistance(a) - computeSignedDistance(b)));
        return isVertical ? QPointF(position, point.y()) : QPointF(point.x(), position);
    }
};

std::array<Edge, 4> getEdges(const QRectF& box) {
    return {
        {{false, box.top(), 1}, {false, box.bottom(), -1}, {true, box.left(), 1}, {true, box.right(), -1}}};
}

bool clipSegment(QPointF& startPoint, QPointF& endPoint, const QRectF& box) {
    for (const Edge& edge : getEdges(box)) {
        const bool isFromOutside = edge.computeSignedDistance(startPoint) < 0;
        const bool isToOutside = edge.computeSignedDistance(endPoint) < 0;
        if (isFromOutside && isToOutside) {
            return false;
        }
        if (isFromOutside || isToOutside) {
            (isFromOutside ? startPoint : endPoint) = edge.findIntersection(startPoint, endPoint);
        }
    }
    return true;
}

} // namespace

std::vector<QPolygonF> clipPolyline(const QPolygonF& line, const QRectF& box) {
    const auto isInside = [&](QPointF p) {
        return p.x() >= box.left() && p.x() <= box.right() && p.y() >= box.top() && p.y() <= box.bottom();
    };
    std::vector<QPolygonF> subpaths;
    const auto addClippedSegment = [&](QPointF a, QPointF b, bool isContinuation) {
        QPointF startPoint = clampCoordinates(a);
        QPointF endPoint = clampCoordinates(b);
        if (!isGap(a) && !isGap(b) && clipSegment(startPoint, endPoint, box)) {
            (isContinuation ? subpaths.back() : subpaths.emplace_back(QPolygonF{startPoint})) << endPoint;
        }
    };
    for (auto point = line.begin(); point != line.end();) {
        const bool isContinuation = isInside(*point);
        if (isContinuation) {
            const auto end = std::find_if_not(point, line.end(), isInside);
            if (point == line.begin() || isGap(point[-1])) {
                subpaths.emplace_back(QList<QPointF>(point, end));
            } else {
                subpaths.back() << QList<QPointF>(point + 1, end);
            }
            point = end - 1;
        }
        if (++point != line.end()) {
            addClippedSegment(point[-1], *point, isContinuation);
        }
    }
    return subpaths;
}

QPolygonF simplifyPolyline(QPolygonF line, double tolerance) {
    // Only every second point is a candidate for removal, so that errors do not accumulate.
    QPointF* const points = line.data();
    qsizetype outputCount = std::min<qsizetype>(1, line.size());
    for (qsizetype i = 1; i < line.size(); i += 2) {
        const QPointF nextPoint = points[std::min(i + 1, line.size() - 1)];
        const QPointF incomingVector = points[i] - points[outputCount - 1];
        const QPointF outgoingVector = nextPoint - points[i];
        const double area = incomingVector.x() * outgoingVector.y() - incomingVector.y() * outgoingVector.x();
        const bool isCollinear = QPointF::dotProduct(incomingVector, outgoingVector) > 0 &&
                                 area * area < tolerance * tolerance *
                                                   QPointF::dotProduct(incomingVector + outgoingVector,
                                                                       incomingVector + outgoingVector);
        points[outputCount] = points[i];
        outputCount += isCollinear ? 0 : 1;
        if (i + 1 < line.size()) {
            points[outputCount++] = nextPoint;
        }
    }
    line.resize(outputCount);
    return line;
}

// Uses the Sutherland–Hodgman algorithm.
QPolygonF clipPolygon(QPolygonF polygon, const QRectF& box) {
    polygon.removeIf(isGap);
    std::ranges::transform(polygon, polygon.begin(), clampCoordinates);
    for (const Edge& edge : getEdges(box)) {
        QPolygonF clippedPolygon;
        for (qsizetype i = 0; i < polygon.size(); ++i) {
            const QPointF startPoint = polygon[i];
            const QPointF endPoint = polygon[(i + 1) % polygon.size()];
            if (edge.computeSignedDistance(startPoint) >= 0) {
                clippedPolygon << startPoint;
            }
            if ((edge.computeSignedDistance(startPoint) >= 0) !=
                (edge.computeSignedDistance(endPoint) >= 0)) {
                clippedPolygon << edge.findIntersection(startPoint, endPoint);
            }
        }
        polygon = clippedPolygon;
    }
    return polygon;
}

std::vector<QPolygonF> splitIntoDashes(const QPolygonF& line, const std::vector<double>& pattern) {
    std::vector<QPolygonF> dashes{QPolygonF{line.front()}};
    std::size_t patternIndex = 0;
    double nextBreakDistance = pattern.front();
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF segment(line[i - 1], line[i]);
        const double length = segment.length();
        while (nextBreakDistance < length) {
            (patternIndex % 2 == 0 ? dashes.back() : dashes.emplace_back())
                << segment.pointAt(nextBreakDistance / length);
            nextBreakDistance += pattern[++patternIndex % pattern.size()];
        }
        nextBreakDistance -= length;
        if (patternIndex % 2 == 0) {
            dashes.back() << line[i];
        }
    }
    return dashes;
}

} // namespace basislab
