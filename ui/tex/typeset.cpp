#include "ui/tex/typeset.h"

#include "ui/tex/glyph_boxes.h"
#include "ui/tex/math_font.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace basislab::tex {
namespace {

/// Returns the space in ems between atoms of the classes `left` and `right`. `spaces` is indexed by
/// AtomClass, in eighteenths of an em. "!" is 3/18 em, and is the only entry that applies in scripts.
double getAtomSpacing(AtomClass left, AtomClass right, Style style) {
    constexpr std::array<std::string_view, 8> spaces{"0!450003", "!!050003", "44004004", "55005005",
                                                     "00000000", "0!450003", "33033333", "3!453033"};
    const char entry = spaces.at(static_cast<std::size_t>(left)).at(static_cast<std::size_t>(right));
    if (entry == '!') {
        return 3 / 18.0;
    }
    return style.getScriptLevel() == 0 ? (entry - '0') / 18.0 : 0;
}

/// Returns the atom class of each of `nodes`. A binary operator that lacks an operand, as in −x, becomes
/// `ordinary`.
std::vector<AtomClass> resolveAtomClasses(const NodeList& nodes) {
    using enum AtomClass;
    std::vector<AtomClass> classes(nodes.size(), none);
    AtomClass initialClass = open;
    AtomClass* previousClass = &initialClass;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        AtomClass& atom = classes[i] = nodes[i].atom;
        if (atom == binary && *previousClass != ordinary && *previousClass != close &&
            *previousClass != inner) {
            atom = ordinary;
        } else if (*previousClass == binary && (atom == relation || atom == close || atom == punctuation)) {
            *previousClass = ordinary;
        }
        previousClass = atom == none ? previousClass : &atom;
    }
    if (*previousClass == binary) {
        *previousClass = ordinary;
    }
    return classes;
}

double getRelativeScale(Style outerStyle, Style style) {
    return getScriptScale(style.getScriptLevel()) / getScriptScale(outerStyle.getScriptLevel());
}

void checkSize(double width, double height) {
    if (std::abs(width) > maxFormulaWidth || height > maxFormulaHeight) {
        throw FormulaError{QString("the formula is too large: the limit is %1 em wide and %2 em high")
                               .arg(maxFormulaWidth)
                               .arg(maxFormulaHeight)};
    }
}

Box makeDelimiterBox(char32_t code, double height) {
    constexpr double nullDelimiterWidth = 0.12;
    return code == 0 ? Box{.width = nullDelimiterWidth}
                     : centerOnMathAxis(makeStretchedGlyph(code, Qt::Vertical, height));
}

/// Replaces the box of each stretchable delimiter in `nodes` by one that covers at least 90% of the enclosed
/// height, and is at most 0.5 em shorter than that height.
void stretchDelimiters(const NodeList& nodes, std::vector<Atom>& atoms) {
    const double axis = getConstant(MathConstant::axisHeight);
    double maxAxisDistance = 0;
    for (const Atom& atom : atoms) {
        maxAxisDistance = std::max({maxAxisDistance, atom.box.ascent - axis, atom.box.descent + axis});
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (const auto* delimiter = std::get_if<Delimiter>(&nodes[i].content);
            delimiter != nullptr && !delimiter->height) {
            atoms[i].box = makeDelimiterBox(delimiter->code,
                                            std::max(2 * maxAxisDistance * 0.901, 2 * maxAxisDistance - 0.5));
        }
    }
}

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

struct TypesetVisitor {
    AtomClass atom;
    Style style;

    Box operator()(const Symbol& symbol) const {
        constexpr double displayOperatorHeight = 1.3;
        return atom == AtomClass::operation
                   ? centerOnMathAxis(makeStretchedGlyph(symbol.code, Qt::Vertical,
                                                         style.isDisplay() ? displayOperatorHeight : 0))
                   : makeBox(symbol, style.getScriptLevel());
    }
    Box operator()(const TextRun& textRun) const { return makeBox(textRun, style.getScriptLevel()); }
    Box operator()(const Space& space) const { return {.width = space.width}; }
    Box operator()(const SizeSwitch& /*size*/) const { return {}; }
    Box operator()(const Group& group) const { return typeset(group.nodes, style); }
    Box operator()(const Delimiter& delimiter) const {
        return delimiter.height ? makeDelimiterBox(delimiter.code, *delimiter.height) : Box();
    }
    template <class Structure>
    Box operator()(const Structure& structure) const {
        return makeBox(structure, style);
    }
};

} // namespace

std::vector<Atom> typesetAtoms(const NodeList& nodes, Style outerStyle) {
    const std::vector<AtomClass> classes = resolveAtomClasses(nodes);
    std::vector<Atom> atoms(nodes.size());
    Style style = outerStyle;
    std::optional<std::size_t> previousIndex;
    std::vector<double> spaces(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (const auto* sizeSwitch = std::get_if<SizeSwitch>(&nodes[i].content)) {
            style.size = sizeSwitch->size;
        }
        const double scale = getRelativeScale(outerStyle, style);
        atoms[i] = {std::visit(TypesetVisitor{nodes[i].atom, style}, nodes[i].content).withScale(scale),
                    classes[i]};
        checkSize(atoms[i].box.width, atoms[i].box.height());
        if (classes[i] != AtomClass::none) {
            spaces[previousIndex.value_or(i)] =
                previousIndex ? scale * getAtomSpacing(classes[*previousIndex], classes[i], style) : 0;
            previousIndex = i;
        }
    }
    stretchDelimiters(nodes, atoms);
    double width = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        atoms[i].box.width += spaces[i];
        width += atoms[i].box.width;
        checkSize(width, 0);
        for (Box::Shape& shape : atoms[i].box.shapes) {
            shape.colorRole = shape.colorRole ? shape.colorRole : nodes[i].colorRole;
        }
    }
    return atoms;
}

Box typeset(const NodeList& nodes, Style style) {
    std::vector<Atom> atoms = typesetAtoms(nodes, style);
    if (atoms.size() == 1) {
        return std::move(atoms.front().box);
    }
    Box result;
    for (const Atom& atom : atoms) {
        result.append(atom.box);
    }
    return result;
}

Box typesetNested(Style outerStyle, const NodeList& nodes, Style style) {
    return typeset(nodes, style).withScale(getRelativeScale(outerStyle, style));
}

// NOLINTEND(misc-no-recursion)

} // namespace basislab::tex
