#include "ui/tex/outline_offset.h"

#include <QLineF>

#include <algorithm>
#include <span>
#include <vector>

namespace basislab::tex {
namespace {

using Contour = std::vector<QPointF>;

/// Returns the contours of `outline`, including the control points of their curves.
std::vector<Contour> extractContours(const QPainterPath& outline) {
    std::vector<Contour> contours;
    for (int i = 0; i < outline.elementCount(); ++i) {
        if (outline.elementAt(i).isMoveTo()) {
            contours.emplace_back();
        }
        contours.back().emplace_back(outline.elementAt(i));
    }
    return contours;
}

/// Returns 1 if the outer contours run clockwise on the page, and otherwise −1.
double computeOrientation(std::span<const Contour> contours) {
    double signedArea = 0;
    for (const Contour& contour : contours) {
        for (std::size_t i = 0; i < contour.size(); ++i) {
            const QPointF nextPoint = contour[(i + 1) % contour.size()];
            signedArea += contour[i].x() * nextPoint.y() - nextPoint.x() * contour[i].y();
        }
    }
    return signedArea > 0 ? 1 : -1;
}

/// Returns the unit vector from point `start` to the next distinct point, advancing cyclically by `step`.
QPointF computeDirection(const Contour& contour, std::size_t start, std::size_t step) {
    for (std::size_t i = 1; i < contour.size(); ++i) {
        const QLineF edge(contour[start], contour[(start + i * step) % contour.size()]);
        if (edge.length() > 1e-6) {
            return (edge.p2() - edge.p1()) / edge.length();
        }
    }
    return {};
}

} // namespace

QPainterPath offsetOutline(QPainterPath outline) {
    const std::vector<Contour> contours = extractContours(outline);
    const double distance = outlineOffset * computeOrientation(contours);
    int elementIndex = 0;
    for (const Contour& contour : contours) {
        for (std::size_t i = 0; i < contour.size(); ++i) {
            const QPointF incomingDirection = -computeDirection(contour, i, contour.size() - 1);
            const QPointF outgoingDirection = computeDirection(contour, i, 1);
            // Moves the point along the bisector so that both edges shift by `distance`, with a miter limit.
            const QPointF tangent =
                (incomingDirection + outgoingDirection) * distance /
                std::max(0.5, 1 + QPointF::dotProduct(incomingDirection, outgoingDirection));
            outline.setElementPositionAt(elementIndex++, contour[i].x() + tangent.y(),
                                         contour[i].y() - tangent.x());
        }
    }
    return outline;
}

} // namespace basislab::tex
