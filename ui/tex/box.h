#pragma once

#include "ui/style/theme.h"

#include <QPainterPath>

#include <optional>
#include <vector>

class QPainter;

namespace basislab::tex {

/// A typeset formula. Lengths are in ems from the left end of the baseline, with y downward.
struct Box {
    struct Shape {
        QPainterPath outline;
        QPointF origin;
        double scale = 1;
        bool isRule = false;
        std::optional<ColorRole> colorRole;

        QRectF computeBounds() const;
    };

    double width = 0;
    double ascent = 0;
    double descent = 0;
    double italicCorrection = 0; ///< The leftward shift of a subscript.
    /// The x of an accent's attachment point. Set only for a single character.
    std::optional<double> accentX;
    std::vector<Shape> shapes;

    /// Returns a box that fills `outline` by the winding rule, with the ascent and descent of `bounds`.
    static Box makeOutline(QPainterPath outline, const QRectF& bounds, double advance);
    static Box makeRule(const QRectF& rect);

    double height() const { return ascent + descent; }
    /// Adds the shapes of `other` at `origin`, and extends the box to contain them.
    void insert(const Box& other, QPointF origin);
    void insertCentered(const Box& other, double spanWidth, double y) {
        insert(other, {(spanWidth - other.width) / 2, y});
    }
    void append(const Box& other);
    Box withScale(double factor) &&;
    Box withVerticalShift(double distance) &&;

    void paint(QPainter& painter, QPointF origin, double em, const QColor& defaultColor,
               const Theme& theme) const;
};

} // namespace basislab::tex
