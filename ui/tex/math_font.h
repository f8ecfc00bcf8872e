#pragma once

// The glyphs and metrics of the font Latin Modern Math, loaded on first use. For the GUI thread only.

#include "ui/tex/box.h"

#include <cstdint>
#include <vector>

namespace basislab::tex {

/// The indices of constants in OpenType's MATH table. A display-style constant follows its text-style one.
enum class MathConstant : std::uint8_t {
    axisHeight = 1,
    accentBaseHeight = 2,
    subscriptShiftDown = 4,
    subscriptTopMax = 5,
    subscriptBaselineDropMin = 6,
    superscriptShiftUp = 7,
    superscriptShiftUpCramped = 8,
    superscriptBottomMin = 9,
    superscriptBaselineDropMax = 10,
    subSuperscriptGapMin = 11,
    superscriptBottomMaxWithSubscript = 12,
    spaceAfterScript = 13,
    upperLimitGapMin = 14,
    upperLimitBaselineRiseMin = 15,
    lowerLimitGapMin = 16,
    lowerLimitBaselineDropMin = 17,
    stackTopShiftUp = 18,
    stackBottomShiftDown = 20,
    stackGapMin = 22,
    numeratorShiftUp = 28,
    denominatorShiftDown = 30,
    numeratorGapMin = 32,
    ruleThickness = 34,
    denominatorGapMin = 35,
    overbarGap = 39,
    radicalGap = 45,
    radicalKernBeforeDegree = 49,
    radicalKernAfterDegree = 50
};

using GlyphId = quint32;

/// The size variants of a stretchable glyph, and the parts from which larger sizes are assembled.
struct GlyphConstruction {
    struct Variant {
        GlyphId glyph;
        double length;
    };
    struct Part {
        GlyphId glyph;
        double connectorLength; ///< The maximum overlap with the previous part.
        double length;
        bool isExtender;
    };

    std::vector<Variant> variants;
    std::vector<Part> parts; ///< Ordered bottom to top, or left to right.
    double minOverlap = 0;
};

double getConstant(MathConstant constant, bool isDisplayStyle = false);
/// Returns the font scale for `scriptLevel`: 0 is the baseline, 1 a script, and 2 a nested script.
double getScriptScale(int scriptLevel);
double getRadicalDegreeRaise();

/// Returns the glyph for `code` at `scriptLevel`, or 0 if the font lacks the character.
GlyphId findGlyphId(char32_t code, int scriptLevel = 0);
/// Returns a box whose only shape is the glyph's outline, and whose width is its advance.
const Box& getGlyphBox(GlyphId id);
GlyphConstruction getGlyphConstruction(char32_t code, Qt::Orientation orientation);

} // namespace basislab::tex
