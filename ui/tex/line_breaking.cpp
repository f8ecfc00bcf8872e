// The line breaks of inline and display formulas.

#include "ui/tex/typeset.h"

#include <algorithm>
#include <limits>

namespace basislab::tex {
namespace {

constexpr double continuationIndent = 1.2;
constexpr double noBreakPenalty = std::numeric_limits<double>::infinity();

/// Returns the atoms of `nodes`. A \left ... \right group wider than `maxWidth` is replaced by its own atoms,
/// so that a line can break inside it.
// NOLINTNEXTLINE(misc-no-recursion): formulas nest, and the parser limits the depth.
std::vector<Atom> typesetBreakableAtoms(const NodeList& nodes, double maxWidth) {
    std::vector<Atom> atoms;
    std::vector<Atom> outerAtoms = typesetAtoms(nodes, {MathSize::display});
    const bool hasSizeSwitch = std::ranges::any_of(
        nodes, [](const Node& node) { return std::holds_alternative<SizeSwitch>(node.content); });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto* group = std::get_if<Group>(&nodes[i].content);
        if (group == nullptr || nodes[i].atom != AtomClass::inner || hasSizeSwitch ||
            outerAtoms[i].box.width <= maxWidth) {
            atoms.push_back(std::move(outerAtoms[i]));
            continue;
        }
        NodeList innerNodes = group->nodes;
        for (Node& node : innerNodes) {
            node.colorRole = node.colorRole ? node.colorRole : nodes[i].colorRole;
        }
        double trailingSpace = outerAtoms[i].box.width;
        for (Atom& atom : typesetBreakableAtoms(innerNodes, maxWidth)) {
            trailingSpace -= atom.box.width;
            atoms.push_back(std::move(atom));
        }
        atoms.back().box.width += trailingSpace;
    }
    return atoms;
}

/// Returns the penalty of a line break before each atom. A penalty of 1 equals that of one more line.
std::vector<double> computeBreakPenalties(const std::vector<Atom>& atoms) {
    std::vector<double> penalties(atoms.size(), noBreakPenalty);
    int bracketDepth = 0;
    for (std::size_t i = 1; i < atoms.size(); ++i) {
        const Atom& previousAtom = atoms[i - 1];
        bracketDepth += previousAtom.atomClass == AtomClass::open ? 1 : 0;
        bracketDepth -= previousAtom.atomClass == AtomClass::close && bracketDepth > 0 ? 1 : 0;
        const double bracketPenalty = 2.0 * bracketDepth;
        if (previousAtom.isWideSpace() && !atoms[i].isWideSpace()) {
            penalties[i] = bracketPenalty;
        } else if (atoms[i].atomClass == AtomClass::relation &&
                   previousAtom.atomClass != AtomClass::relation) {
            penalties[i] = bracketPenalty + 0.3;
        } else if (atoms[i].atomClass == AtomClass::binary) {
            penalties[i] = bracketPenalty + 0.9;
        } else if (previousAtom.atomClass == AtomClass::inner && atoms[i].atomClass == AtomClass::inner) {
            penalties[i] = bracketPenalty + 1.5; // A product of matrices or of bracketed factors.
        }
    }
    return penalties;
}

/// Returns, for each atom that can start a line, the start index of the next line at the least total cost.
std::vector<std::size_t> computeNextLineStarts(const std::vector<Atom>& atoms, double maxWidth) {
    constexpr double overflowCost = 40;
    constexpr double slackCost = 0.3;
    const std::vector<double> penalties = computeBreakPenalties(atoms);
    // For a line that starts at each index: the least cost of the remainder, and the next line's start.
    std::vector<double> costs(atoms.size() + 1, noBreakPenalty);
    std::vector<std::size_t> nextStarts(atoms.size(), atoms.size());
    costs.back() = 0;
    for (std::size_t start = atoms.size(); start-- > 0;) {
        if (start > 0 && penalties[start] == noBreakPenalty) {
            continue;
        }
        double width = start > 0 ? continuationIndent : 0;
        for (std::size_t end = start + 1; end <= atoms.size(); ++end) {
            width += atoms[end - 1].box.width;
            const double slack = 1 - width / maxWidth;
            const double cost = 1 + (start > 0 ? penalties[start] : 0) + costs[end] +
                                (slack < 0 ? overflowCost * (1 - slack) : slackCost * slack * slack);
            if (cost < costs[start]) {
                costs[start] = cost;
                nextStarts[start] = end;
            }
        }
    }
    return nextStarts;
}

} // namespace

std::vector<Box> breakInlineFormula(const NodeList& nodes) {
    using enum AtomClass;
    const std::vector<Atom> atoms = typesetAtoms(nodes, {MathSize::text});
    std::vector<Box> segments(1);
    int bracketDepth = 0;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
        const AtomClass atomClass = atoms[i].atomClass;
        segments.back().append(atoms[i].box);
        bracketDepth += (atomClass == open ? 1 : 0) - (atomClass == close ? 1 : 0);
        const bool canBreak = atomClass == relation || atomClass == binary || atoms[i].isWideSpace();
        if (canBreak && bracketDepth <= 0 && i + 1 < atoms.size() && atoms[i + 1].atomClass != relation) {
            segments.emplace_back();
        }
    }
    return segments;
}

Box breakDisplayFormula(const NodeList& nodes, double maxWidth) {
    constexpr double lineGap = 0.35;
    const std::vector<Atom> atoms =
        typesetBreakableAtoms(nodes, std::max(maxWidth - continuationIndent, 1.0));
    const std::vector<std::size_t> nextStarts = computeNextLineStarts(atoms, std::max(maxWidth, 1.0));
    Box result;
    for (std::size_t start = 0; start < atoms.size(); start = nextStarts[start]) {
        Box line{.ascent = 0.75, .descent = 0.25};
        for (std::size_t i = start; i < nextStarts[start]; ++i) {
            line.append(atoms[i].box);
        }
        result.insert(line, start == 0 ? QPointF()
                                       : QPointF(continuationIndent, result.descent + lineGap + line.ascent));
    }
    return result;
}

} // namespace basislab::tex
