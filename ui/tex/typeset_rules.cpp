// Constructs that are drawn with rules: fractions, roots, overlines, underlines and frames.

#include "ui/tex/typeset.h"

#include "ui/tex/glyph_boxes.h"
#include "ui/tex/math_font.h"
#include "ui/tex/outline_offset.h"

#include <QPainterPathStroker>
#include <QTransform>

#include <algorithm>

namespace basislab::tex {
namespace {

Box makeHorizontalRule(double width, double centerY) {
    const double thickness = getConstant(MathConstant::ruleThickness) + 2 * outlineOffset;
    return Box::makeRule({0, centerY - thickness / 2, width, thickness});
}

Box addFrame(const Box& content) {
    constexpr double margin = 0.3;
    const double thickness = getConstant(MathConstant::ruleThickness) + 2 * outlineOffset;
    const QRectF frame(0, -content.ascent - margin, content.width + 2 * margin,
                       content.height() + 2 * margin);
    Box box;
    box.insert(content, {margin, 0});
    for (const double y : {frame.top(), frame.bottom()}) {
        box.insert(makeHorizontalRule(frame.width(), y), {});
    }
    for (const double x : {frame.left(), frame.right() - thickness}) {
        box.insert(Box::makeRule({x, frame.top(), thickness, frame.height()}), {});
    }
    return box;
}

/// Returns `box` with a stroke from the bottom left of `rect` to its top right.
Box addStrikethrough(Box box, const QRectF& rect) {
    QPainterPath line(rect.bottomLeft());
    line.lineTo(rect.topRight());
    // QPainterPathStroker is too imprecise for lengths of about 1, so the path is scaled up for stroking.
    constexpr double magnification = 1000;
    QPainterPathStroker stroker;
    stroker.setWidth(magnification * getConstant(MathConstant::ruleThickness));
    const QPainterPath stroke =
        stroker.createStroke(QTransform::fromScale(magnification, magnification).map(line));
    box.insert({.ascent = -rect.top(), .descent = rect.bottom(), .shapes = {{stroke, {}, 1 / magnification}}},
               {});
    return box;
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

Box makeBox(const Fraction& fraction, Style style) {
    using enum MathConstant;
    const Box numerator = typesetNested(style, fraction.numerator, style.getNumeratorStyle());
    const Box denominator =
        typesetNested(style, fraction.denominator, style.getNumeratorStyle().getCrampedStyle());
    const bool isDisplay = style.isDisplay();
    const double contentWidth = std::max(numerator.width, denominator.width);
    const double margin = fraction.hasBar ? 0.12 : 0;
    double shiftUp = getConstant(fraction.hasBar ? numeratorShiftUp : stackTopShiftUp, isDisplay);
    double shiftDown = getConstant(fraction.hasBar ? denominatorShiftDown : stackBottomShiftDown, isDisplay);
    Box box{.width = contentWidth + 2 * margin};
    if (fraction.hasBar) {
        const double axis = getConstant(axisHeight);
        const double halfThickness = getConstant(ruleThickness) / 2;
        shiftUp = std::max(shiftUp, axis + halfThickness + getConstant(numeratorGapMin, isDisplay) +
                                        numerator.descent);
        shiftDown = std::max(shiftDown, -axis + halfThickness + getConstant(denominatorGapMin, isDisplay) +
                                            denominator.ascent);
        box.insert(makeHorizontalRule(contentWidth, -axis), {margin, 0});
    } else {
        const double gapDeficit = getConstant(stackGapMin, isDisplay) - (shiftUp - numerator.descent) -
                                  (shiftDown - denominator.ascent);
        shiftUp += std::max(0.0, gapDeficit / 2);
        shiftDown += std::max(0.0, gapDeficit / 2);
    }
    box.insertCentered(numerator, box.width, -shiftUp);
    box.insertCentered(denominator, box.width, shiftDown);
    return box;
}

Box makeBox(const Root& root, Style style) {
    using enum MathConstant;
    const Box radicand = typeset(root.radicand, style.getCrampedStyle());
    const double thickness = getConstant(ruleThickness);
    const double minHeight = radicand.height() + getConstant(radicalGap, style.isDisplay()) + thickness;
    const Box radical = makeStretchedGlyph(U'√', Qt::Vertical, minHeight);
    const double top = radicand.descent - minHeight - std::max(0.0, radical.height() - minHeight) / 2;
    Box box;
    double radicalX = 0;
    if (!root.degree.empty()) {
        const Box degree = typesetNested(style, root.degree, {MathSize::scriptScript});
        const double degreeShift = getRadicalDegreeRaise() * radical.height();
        box.insert(degree, {getConstant(radicalKernBeforeDegree), top + radical.height() - degreeShift});
        radicalX = std::max(0.0, box.width + getConstant(radicalKernAfterDegree));
    }
    box.insert(radical, {radicalX, top + radical.ascent});
    // The bar must touch the radical, so it is not snapped to pixels.
    Box bar = makeHorizontalRule(radicand.width, top + thickness / 2);
    bar.shapes.front().isRule = false;
    bar.ascent += thickness;
    box.insert(bar, {radicalX + radical.width, 0});
    box.insert(radicand, {radicalX + radical.width, 0});
    return box;
}

Box makeBox(const Decoration& decoration, Style style) {
    Box box = typeset(decoration.nodes,
                      decoration.effect == DecorationType::overline ? style.getCrampedStyle() : style);
    const double gap = getConstant(MathConstant::overbarGap) + getConstant(MathConstant::ruleThickness) / 2;
    box.accentX.reset();
    switch (decoration.effect) {
    case DecorationType::overline:
        box.insert(makeHorizontalRule(box.width, -box.ascent - gap), {});
        break;
    case DecorationType::underline:
        box.insert(makeHorizontalRule(box.width, box.descent + gap), {});
        break;
    case DecorationType::boxed:
        return addFrame(box);
    case DecorationType::cancel:
        return addStrikethrough(box, {0, -box.ascent - gap, box.width, box.height() + 2 * gap});
    case DecorationType::negation:
        return addStrikethrough(box, {box.width / 2 - 0.18, -0.7, 0.36, 0.9});
    case DecorationType::phantom:
        box.shapes.clear();
        break;
    case DecorationType::horizontalPhantom:
        return {.width = box.width};
    case DecorationType::verticalPhantom:
        return {.ascent = box.ascent, .descent = box.descent};
    case DecorationType::smash:
        box.ascent = box.descent = 0;
        break;
    }
    return box;
}

// NOLINTEND(misc-no-recursion)

} // namespace basislab::tex
