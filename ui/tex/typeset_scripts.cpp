// Constructs that attach to a base: scripts, limits and accents.

#include "ui/tex/typeset.h"

#include "ui/tex/glyph_boxes.h"
#include "ui/tex/math_font.h"

#include <algorithm>

namespace basislab::tex {
namespace {

using OptionalBox = std::optional<Box>;

Box attachLimits(const Box& base, const OptionalBox& subscript, const OptionalBox& superscript) {
    using enum MathConstant;
    const double totalWidth = std::max({base.width, subscript ? subscript->width + base.italicCorrection : 0,
                                        superscript ? superscript->width + base.italicCorrection : 0});
    Box box{.width = totalWidth};
    box.insertCentered(base, totalWidth, 0);
    if (superscript) {
        const double shiftUp = std::max(getConstant(upperLimitBaselineRiseMin),
                                        getConstant(upperLimitGapMin) + superscript->descent);
        box.insertCentered(*superscript, totalWidth + base.italicCorrection, -base.ascent - shiftUp);
    }
    if (subscript) {
        const double shiftDown = std::max(getConstant(lowerLimitBaselineDropMin),
                                          getConstant(lowerLimitGapMin) + subscript->ascent);
        box.insertCentered(*subscript, totalWidth - base.italicCorrection, base.descent + shiftDown);
    }
    return box;
}

Box attachScripts(const Box& base, const OptionalBox& subscript, const OptionalBox& superscript,
                  Style style) {
    using enum MathConstant;
    // If `base` is a single character, the script shifts do not depend on its height, so that scripts align.
    const bool isCharacter = base.accentX.has_value();
    double shiftUp = isCharacter ? 0 : base.ascent - getConstant(superscriptBaselineDropMax);
    double shiftDown = isCharacter ? 0 : base.descent + getConstant(subscriptBaselineDropMin);
    if (superscript) {
        shiftUp =
            std::max({shiftUp, getConstant(style.isCramped ? superscriptShiftUpCramped : superscriptShiftUp),
                      superscript->descent + getConstant(superscriptBottomMin)});
    }
    if (subscript) {
        // `subscriptShiftDown` assumes that there is also a superscript. This is TeX's shift for a subscript
        // alone.
        constexpr double subscriptOnlyShift = 0.15;
        shiftDown = std::max({shiftDown, superscript ? getConstant(subscriptShiftDown) : subscriptOnlyShift,
                              subscript->ascent - getConstant(subscriptTopMax)});
    }
    if (superscript && subscript) {
        const double gapDeficit = getConstant(subSuperscriptGapMin) - (shiftUp - superscript->descent) -
                                  (shiftDown - subscript->ascent);
        const double maxExtraShift =
            getConstant(superscriptBottomMaxWithSubscript) - (shiftUp - superscript->descent);
        const double extraShift = std::max(0.0, std::min(gapDeficit, maxExtraShift));
        shiftUp += extraShift;
        shiftDown += std::max(0.0, gapDeficit - extraShift);
    }
    Box box;
    box.insert(base, {});
    if (superscript) {
        box.insert(*superscript, {base.width, -shiftUp});
    }
    if (subscript) {
        box.insert(*subscript, {base.width - base.italicCorrection, shiftDown});
    }
    box.width += getConstant(spaceAfterScript);
    return box;
}

/// Returns `base` with the brace or arrow `code` stretched to its width.
Box attachWideAccent(const Box& base, char32_t code, bool isBelow) {
    const Box mark = makeStretchedGlyph(code, Qt::Horizontal, base.width);
    const QRectF markBounds = mark.shapes.front().computeBounds();
    const double gap = getConstant(MathConstant::overbarGap);
    Box box{.width = std::max(base.width, markBounds.width())};
    const double totalWidth = box.width;
    box.insertCentered(base, totalWidth, 0);
    box.insert(mark, {totalWidth / 2 - markBounds.center().x(),
                      isBelow ? base.descent + gap + mark.ascent : -base.ascent - gap - mark.descent});
    box.width = totalWidth;
    return box;
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

Box makeBox(const Scripts& scripts, Style style) {
    const auto typesetScript = [outerStyle = style](const NodeList& nodes, Style scriptStyle) {
        return nodes.empty() ? OptionalBox() : typesetNested(outerStyle, nodes, scriptStyle);
    };
    const OptionalBox subscript =
        typesetScript(scripts.subscript, style.getSuperscriptStyle().getCrampedStyle());
    const OptionalBox superscript = typesetScript(scripts.superscript, style.getSuperscriptStyle());
    const LimitPlacement limits = scripts.base.empty() ? LimitPlacement::never : scripts.base.front().limits;
    Box base = typeset(scripts.base, style);
    if (limits == LimitPlacement::never || (limits == LimitPlacement::inDisplay && !style.isDisplay())) {
        return attachScripts(base, subscript, superscript, style);
    }
    const auto* arrow = std::get_if<Symbol>(&scripts.base.front().content);
    if (arrow && scripts.base.front().atom == AtomClass::relation) {
        constexpr double overhang = 0.6;
        const double labelWidth =
            std::max(subscript ? subscript->width : 0, superscript ? superscript->width : 0);
        base = makeStretchedGlyph(arrow->code, Qt::Horizontal, labelWidth + overhang);
    }
    return attachLimits(base, subscript, superscript);
}

Box makeBox(const Accent& accent, Style style) {
    Box base =
        typeset(accent.base, accent.extent == AccentExtent::wideBelow ? style : style.getCrampedStyle());
    if (accent.extent != AccentExtent::narrow &&
        !getGlyphConstruction(accent.mark, Qt::Horizontal).parts.empty()) {
        return attachWideAccent(base, accent.mark, accent.extent == AccentExtent::wideBelow);
    }
    const Box mark = makeAccentGlyph(accent.mark, accent.extent == AccentExtent::narrow ? 0 : base.width);
    const double width = base.width;
    base.insert(mark, {base.accentX.value_or(width / 2) - mark.shapes.front().computeBounds().center().x(),
                       -std::max(0.0, base.ascent - getConstant(MathConstant::accentBaseHeight))});
    base.width = width;
    return base;
}

// NOLINTEND(misc-no-recursion)

} // namespace basislab::tex
