#include "ui/tex/parser.h"

#include "ui/tex/command_tables.h"

#include <algorithm>

namespace basislab::tex {
namespace {

struct Environment {
    Grid grid;
    char32_t openingDelimiter = 0;
    char32_t closingDelimiter = 0;
};

const CommandTable<Environment>& getEnvironments() {
    static const Grid matrix{{{0.5, 1}}};
    static const Grid alignedGrid{{{1, 2}, {0, 0}}, MathSize::display, 0.3};
    static const Grid gatheredGrid{{{0.5, 1}}, MathSize::display, 0.3};
    static const CommandTable<Environment> table{
        {u"matrix", {matrix}},
        {u"array", {matrix}},
        {u"pmatrix", {matrix, '(', ')'}},
        {u"bmatrix", {matrix, '[', ']'}},
        {u"Bmatrix", {matrix, '{', '}'}},
        {u"vmatrix", {matrix, '|', '|'}},
        {u"Vmatrix", {matrix, U'‖', U'‖'}},
        {u"smallmatrix", {{{{0.5, 0.4}}, MathSize::script}}},
        {u"cases", {{{{0, 1}}, MathSize::text, 0.24}, '{'}},
        {u"dcases", {{{{0, 1}}, MathSize::display, 0.24}, '{'}},
        {u"aligned", {alignedGrid}},
        {u"align", {alignedGrid}},
        {u"flalign", {alignedGrid}},
        {u"split", {alignedGrid}},
        {u"eqnarray", {{{{1, 2}, {0.5, 0.28}, {0, 0.28}}, MathSize::display, 0.3}}},
        {u"gathered", {gatheredGrid}},
        {u"gather", {gatheredGrid}},
        {u"multline", {gatheredGrid}},
        {u"displaymath", {gatheredGrid}},
        {u"equation", {gatheredGrid}}};
    return table;
}

/// Parses an array's column `specifiers`, such as "l|cr".
std::vector<Grid::Column> parseColumnSpecifiers(const QString& specifiers) {
    std::vector<Grid::Column> columns;
    bool hasRule = false;
    for (const QChar specifier : specifiers) {
        if (const qsizetype alignmentIndex = QStringView(u"lcr").indexOf(specifier); alignmentIndex >= 0) {
            columns.push_back({0.5 * static_cast<double>(alignmentIndex), 1, hasRule});
            hasRule = false;
        } else if (specifier == '|') {
            hasRule = true;
        } else if (!specifier.isSpace()) {
            columns.clear();
            break;
        }
    }
    if (columns.empty()) {
        throw FormulaError{
            QString("an array's columns must consist of l, c, r and |, not “%1”").arg(specifiers)};
    }
    return columns;
}

Node makeGridNode(Grid grid, std::vector<Grid::Line> lines) {
    // A cell whose column has `gapBefore` = 0 continues the previous cell. A leading empty group gives its
    // first operator a left operand, and so the normal spacing.
    for (Grid::Line& line : lines) {
        for (std::size_t i = 1; i < line.cells.size(); ++i) {
            if (grid.columns[i % grid.columns.size()].gapBefore == 0) {
                line.cells[i].insert(line.cells[i].begin(), Node{Group{}});
            }
        }
    }
    grid.lines = std::move(lines);
    return {std::move(grid)};
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

std::vector<Grid::Line> Parser::parseLines() {
    const auto scopeGuard = enterNestedScope();
    std::vector<Grid::Line> result;
    for (bool hasNextLine = true; hasNextLine;) {
        Grid::Line line{.hasRuleAbove = scanner_.takeIf(u"\\hline")};
        do {
            line.cells.push_back(parseList());
        } while (scanner_.takeIf(u"&"));
        hasNextLine = scanner_.takeIf(u"\\\\");
        if (hasNextLine && scanner_.isNextCharacter('[')) {
            line.gapAfter = parseLength(scanner_.takeBetween('[', ']', "\\\\"));
        }
        if (hasNextLine || result.empty() || line.cells.size() > 1 || !line.cells.front().empty()) {
            result.push_back(std::move(line));
        }
    }
    return result;
}

/// Parses the entire source, which may have several lines without an enclosing environment.
NodeList Parser::parseFormula() {
    std::vector<Grid::Line> lines = parseLines();
    const bool isAligned =
        std::ranges::any_of(lines, [](const Grid::Line& line) { return line.cells.size() > 1; });
    if (lines.size() == 1 && !isAligned) {
        return std::move(lines.front().cells.front());
    }
    return {makeGridNode(getEnvironments().at(isAligned ? u"aligned" : u"gathered").grid, std::move(lines))};
}

void Parser::parseEnvironment(const QString& /*name*/, NodeList& output) {
    const QString environmentName = scanner_.takeBetween('{', '}', "\\begin");
    const Environment* environment = findEntry(
        getEnvironments(), environmentName.endsWith('*') ? environmentName.chopped(1) : environmentName);
    if (!environment) {
        throw FormulaError{QString("“%1” is not a known environment, such as aligned, pmatrix or cases")
                               .arg(environmentName)};
    }
    Grid grid = environment->grid;
    if (environmentName == "array") {
        grid.columns = parseColumnSpecifiers(scanner_.takeBetween('{', '}', "\\begin{array}"));
    }
    Node node = makeGridNode(std::move(grid), parseLines());
    if (!scanner_.takeIf(u"\\end") || scanner_.takeBetween('{', '}', "\\end") != environmentName) {
        throw FormulaError{QString("\\end{%1} is missing").arg(environmentName)};
    }
    addNode(output, environment->openingDelimiter == 0
                        ? std::move(node)
                        : wrapInDelimiters(environment->openingDelimiter, std::move(node),
                                           environment->closingDelimiter));
}

void Parser::parseSubstack(const QString& /*name*/, NodeList& output) {
    expectToken("{");
    addNode(output, makeGridNode({{{0.5, 0.4}}, MathSize::script}, parseLines()));
    expectToken("}");
}

// NOLINTEND(misc-no-recursion)

} // namespace basislab::tex
