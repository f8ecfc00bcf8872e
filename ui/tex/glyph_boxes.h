#pragma once

// Boxes made directly from the font's glyphs.

#include "ui/tex/box.h"
#include "ui/tex/formula.h"

namespace basislab::tex {

/// Returns the box of `symbol`. `scriptLevel` is 0 on the baseline, 1 in a script, and 2 in a nested script.
Box makeBox(const Symbol& symbol, int scriptLevel);
Box makeBox(const TextRun& textRun, int scriptLevel);

/// Returns the smallest variant of `code` that reaches `length`. If there is none, returns a glyph assembled
/// from parts or, if `code` has no parts, the longest variant.
Box makeStretchedGlyph(char32_t code, Qt::Orientation orientation, double length);
/// Returns the widest variant of the accent `code` that is no wider than `width`, or else the narrowest.
Box makeAccentGlyph(char32_t code, double width);

/// Returns `box` centered vertically on the math axis, which is the height of a minus sign.
Box centerOnMathAxis(Box box);

} // namespace basislab::tex
