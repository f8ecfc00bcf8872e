#include "ui/tex/glyph_boxes.h"

#include "ui/tex/math_font.h"
#include "ui/tex/outline_offset.h"
#include "ui/tex/symbols.h"

#include <QFontMetricsF>
#include <QtMath>

#include <algorithm>

namespace basislab::tex {
namespace {

/// Typesets `text`, which the math font lacks, in the UI font. The result is scaled by `sizeInEms`, since the
/// UI font's glyphs are larger.
Box makeFallbackBox(const QString& text, bool isBold) {
    constexpr double pixelSize = 100;
    constexpr double sizeInEms = 0.85;
    const QFont font = Theme().makeFont(pixelSize, isBold ? QFont::Bold : QFont::Normal);
    QPainterPath outline;
    outline.addText(0, 0, font, text);
    return Box::makeOutline(outline, outline.boundingRect(), QFontMetricsF(font).horizontalAdvance(text))
        .withScale(sizeInEms / pixelSize);
}

/// Returns the assembly's parts, with the extenders repeated until the total reaches `length`.
std::vector<GlyphConstruction::Part> expandAssemblyParts(const GlyphConstruction& construction,
                                                         double length) {
    double fixedLength = construction.minOverlap;
    double extenderLength = 0;
    for (const GlyphConstruction::Part& part : construction.parts) {
        (part.isExtender ? extenderLength : fixedLength) += part.length - construction.minOverlap;
    }
    const int repeatCount =
        extenderLength > 0 ? std::max(0, qCeil((length - fixedLength) / extenderLength)) : 0;
    std::vector<GlyphConstruction::Part> parts;
    for (const GlyphConstruction::Part& part : construction.parts) {
        parts.insert(parts.end(), part.isExtender ? repeatCount : 1, part);
    }
    return parts;
}

/// Returns a glyph of `length` assembled from the parts of `construction`. The parts form one outline, so
/// that their overlaps are invisible in a translucent color.
Box assembleGlyph(const GlyphConstruction& construction, Qt::Orientation orientation, double length) {
    const std::vector<GlyphConstruction::Part> parts = expandAssemblyParts(construction, length);
    double excessLength = -length;
    double maxOverlap = length;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        excessLength += parts[i].length;
        maxOverlap = i == 0 ? maxOverlap : std::min(maxOverlap, parts[i].connectorLength);
    }
    const double overlap =
        std::min(excessLength / std::max(1.0, static_cast<double>(parts.size()) - 1), maxOverlap);
    const bool isVertical = orientation == Qt::Vertical;
    QPainterPath outline;
    double offset = 0;
    double advance = 0;
    for (const GlyphConstruction::Part& part : parts) {
        const Box& glyph = getGlyphBox(part.glyph);
        outline.addPath(
            glyph.shapes.front().outline.translated(isVertical ? QPointF(0, -offset) : QPointF(offset, 0)));
        advance = isVertical ? glyph.width : offset + part.length;
        offset += part.length - overlap;
    }
    return Box::makeOutline(outline, outline.boundingRect().adjusted(0, outlineOffset, 0, -outlineOffset),
                            advance);
}

} // namespace

Box makeBox(const Symbol& symbol, int scriptLevel) {
    const char32_t code = mapToAlphabet(symbol.code, symbol.alphabet);
    const GlyphId id = findGlyphId(code, scriptLevel);
    if (id == 0) {
        return makeFallbackBox(codePointToQString(symbol.code), symbol.alphabet.isBold);
    }
    Box box = getGlyphBox(id);
    // The italic correction would add gaps between the upright letters of a word.
    if (code < 0x80) {
        box.italicCorrection = 0;
    }
    box.width += box.italicCorrection;
    return box;
}

Box makeBox(const TextRun& textRun, int scriptLevel) {
    Box box;
    for (const char32_t code : textRun.text.toStdU32String()) {
        const GlyphId id = findGlyphId(mapToAlphabet(code, textRun.alphabet), scriptLevel);
        if (id == 0) {
            return makeFallbackBox(textRun.text, textRun.alphabet.isBold);
        }
        box.append(getGlyphBox(id));
    }
    return box;
}

Box makeStretchedGlyph(char32_t code, Qt::Orientation orientation, double length) {
    // The font's variants are slightly shorter than TeX's nominal sizes.
    constexpr double tolerance = 0.02;
    const GlyphConstruction construction = getGlyphConstruction(code, orientation);
    for (const GlyphConstruction::Variant& variant : construction.variants) {
        if (variant.length >= length - tolerance) {
            return getGlyphBox(variant.glyph);
        }
    }
    return construction.parts.empty() ? getGlyphBox(construction.variants.back().glyph)
                                      : assembleGlyph(construction, orientation, length);
}

Box makeAccentGlyph(char32_t code, double width) {
    const GlyphConstruction construction = getGlyphConstruction(code, Qt::Horizontal);
    GlyphId widestGlyph = construction.variants.front().glyph;
    for (const GlyphConstruction::Variant& variant : construction.variants) {
        widestGlyph = variant.length <= width ? variant.glyph : widestGlyph;
    }
    return getGlyphBox(widestGlyph);
}

Box centerOnMathAxis(Box box) {
    const double distance = (box.ascent - box.descent) / 2 - getConstant(MathConstant::axisHeight);
    box.accentX.reset();
    return std::move(box).withVerticalShift(distance);
}

} // namespace basislab::tex
