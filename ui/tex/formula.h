#pragma once

// The syntax tree of a formula, which the parser builds from TeX for typesetting and for speech.

#include "ui/figure/marks.h"

#include <QString>

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace basislab::tex {

/// Thrown for TeX that cannot be parsed or typeset.
struct FormulaError {
    QString message;
    bool isUnknownCommand = false;
};

/// TeX's atom classes, which determine the space between adjacent nodes. Space and SizeSwitch nodes have the
/// class `none`.
enum class AtomClass : std::uint8_t {
    ordinary,
    operation,
    binary,
    relation,
    open,
    close,
    punctuation,
    inner,
    none
};

enum class MathSize : std::uint8_t { display, text, script, scriptScript };

/// Whether scripts are placed above and below their base, rather than beside it.
enum class LimitPlacement : std::uint8_t { never, inDisplay, always };

enum class FontFamily : std::uint8_t {
    math,
    roman,
    italic,
    calligraphic,
    fraktur,
    blackboard,
    sans,
    typewriter,
    upright
};

struct Alphabet {
    FontFamily family = FontFamily::math;
    bool isBold = false;
};

struct Node;
using NodeList = std::vector<Node>;

struct Symbol {
    char32_t code = 0;
    Alphabet alphabet;
};

/// Upright text, or the name of a function.
struct TextRun {
    QString text;
    Alphabet alphabet;
};

struct Space {
    double width = 0;
};

/// Sets `size` for the remaining nodes of the enclosing list.
struct SizeSwitch {
    MathSize size = MathSize::text;
};

/// A subformula. Its delimiters without an explicit `height` stretch to the height of the other nodes.
struct Group {
    NodeList nodes;
};

struct Delimiter {
    char32_t code = 0; ///< 0 for no delimiter.
    std::optional<double> height;
};

struct Scripts {
    NodeList base;
    NodeList subscript;
    NodeList superscript;
};

struct Fraction {
    NodeList numerator;
    NodeList denominator;
    bool hasBar = true;
};

struct Root {
    NodeList degree;
    NodeList radicand;
};

enum class AccentExtent : std::uint8_t { narrow, wide, wideBelow };

/// A `mark`, such as a hat, an arrow or a brace, attached to `base`.
struct Accent {
    NodeList base;
    char32_t mark = 0;
    AccentExtent extent = AccentExtent::narrow;
};

enum class DecorationType : std::uint8_t {
    overline,
    underline,
    boxed,
    cancel,
    negation,
    phantom,
    horizontalPhantom,
    verticalPhantom,
    smash
};

struct Decoration {
    NodeList nodes;
    DecorationType effect = DecorationType::overline;
};

/// Cells in rows and columns: a matrix, a cases environment, or aligned equations.
struct Grid {
    struct Column {
        double alignment = 0.5; ///< 0 for left, 0.5 for centered, 1 for right.
        double gapBefore = 1;
        bool hasRuleBefore = false;
    };
    struct Line {
        std::vector<NodeList> cells;
        double gapAfter = 0;
        bool hasRuleAbove = false;
    };

    std::vector<Column> columns; ///< Repeated cyclically if a line has more cells.
    MathSize size = MathSize::text;
    double lineGap = 0;
    std::vector<Line> lines;
};

struct Node {
    std::variant<Symbol, TextRun, Space, SizeSwitch, Group, Delimiter, Scripts, Fraction, Root, Accent,
                 Decoration, Grid>
        content;
    AtomClass atom = AtomClass::ordinary;
    LimitPlacement limits = LimitPlacement::never;
    std::optional<ColorRole> colorRole;
};

inline QString codePointToQString(char32_t code) {
    return QString::fromUcs4(&code, 1);
}

} // namespace basislab::tex
