#pragma once

// TeX's typesetting rules for formulas (The TeXbook, appendix G), with an OpenType font's constants.

#include "ui/tex/box.h"
#include "ui/tex/formula.h"

namespace basislab::tex {

constexpr double maxFormulaWidth = 500;
constexpr double maxFormulaHeight = 60;

struct Style {
    MathSize size = MathSize::text;
    bool isCramped = false; ///< True under a bar or an accent, where superscripts are raised less.

    bool isDisplay() const { return size == MathSize::display; }
    /// Returns 0 on the baseline, 1 in a script, and 2 in a nested script.
    int getScriptLevel() const { return isDisplay() ? 0 : static_cast<int>(size) - 1; }
    Style getSuperscriptStyle() const {
        return {getScriptLevel() == 0 ? MathSize::script : MathSize::scriptScript, isCramped};
    }
    Style getNumeratorStyle() const {
        return isDisplay() ? Style{MathSize::text, isCramped} : getSuperscriptStyle();
    }
    Style getCrampedStyle() const { return {size, true}; }
};

/// A typeset node, including the space that follows it.
struct Atom {
    Box box;
    AtomClass atomClass = AtomClass::none;

    bool isWideSpace() const { return atomClass == AtomClass::none && box.width >= 1; }
};

/// Typesets `nodes`, and returns a box in ems of `style`. Throws FormulaError if the box exceeds
/// `maxFormulaWidth` or `maxFormulaHeight`.
Box typeset(const NodeList& nodes, Style style);
/// Like typeset, but returns each node separately.
std::vector<Atom> typesetAtoms(const NodeList& nodes, Style outerStyle);
/// Typesets `nodes` in `style`, and returns a box in ems of `outerStyle`.
Box typesetNested(Style outerStyle, const NodeList& nodes, Style style);

/// Typesets `nodes` in text style, split after each relation or operator at which a line may break.
std::vector<Box> breakInlineFormula(const NodeList& nodes);
/// Typesets `nodes` in display style on lines of at most `maxWidth` ems. A line starts at a relation or after
/// a wide space if possible, and otherwise at an operator. A part without any of these can exceed `maxWidth`.
Box breakDisplayFormula(const NodeList& nodes, double maxWidth);

Box makeBox(const Scripts& scripts, Style style);
Box makeBox(const Fraction& fraction, Style style);
Box makeBox(const Root& root, Style style);
Box makeBox(const Accent& accent, Style style);
Box makeBox(const Decoration& decoration, Style style);
Box makeBox(const Grid& grid, Style style);

} // namespace basislab::tex
