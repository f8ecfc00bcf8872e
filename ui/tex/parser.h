#pragma once

#include "ui/tex/formula.h"
#include "ui/tex/scanner.h"

#include <QScopedValueRollback>

namespace basislab::tex {

/// A recursive descent parser for TeX formulas. The set of commands is fixed, and there are no macros.
class Parser {
public:
    /// Throws FormulaError if `source` is invalid.
    static NodeList parse(const QString& source);

private:
    /// The parser state that is restored at the end of a group.
    struct Scope {
        Alphabet alphabet;
        std::optional<ColorRole> colorRole;
        int depth = 0;
    };

    explicit Parser(const QString& source) : scanner_(source) {}

    // parser.cpp: node lists, characters and scripts.
    /// Increments the nesting depth. The result restores the scope on destruction.
    QScopedValueRollback<Scope> enterNestedScope();
    NodeList parseList(QStringView terminator = {});
    NodeList parseArgument(const QString& commandName);
    NodeList parseOptionalArgument();
    void parseItem(NodeList& output);
    void parseCharacter(char32_t code, NodeList& output);
    bool tryParseScript(NodeList& output);
    void expectToken(const QString& expected);
    void addNode(NodeList& output, Node node) const;
    void addSymbol(NodeList& output, char32_t code, AtomClass atom) const;

    // parser_commands.cpp
    void parseCommand(const QString& name, NodeList& output);
    bool tryParseSimpleCommand(const QString& name, NodeList& output);
    bool tryParseCommandWithArgument(const QString& name, NodeList& output);
    void parseFraction(const QString& name, NodeList& output);
    NodeList parseInfixFraction(NodeList numerator, QStringView terminator);
    bool addGreekVariant(const QString& name, NodeList& output) const;
    void parseModulus(const QString& name, NodeList& output);
    void parseRoot(const QString& name, NodeList& output);
    void parseLeftRight(const QString& name, NodeList& output);
    void parseStack(const QString& name, NodeList& output);
    void parseLabeledArrow(const QString& name, NodeList& output);
    void parseOperatorName(const QString& name, NodeList& output);
    void parseLimitPlacement(const QString& name, NodeList& output);
    void parseColor(const QString& name, NodeList& output);
    void parseDots(const QString& name, NodeList& output);
    void parseSpace(const QString& name, NodeList& output);
    void parseTag(const QString& name, NodeList& output);
    char32_t parseDelimiter(const QString& commandName);
    NodeList parseText(const QString& commandName, Alphabet alphabet);
    void parseTextCommand(const QString& name, Alphabet alphabet, NodeList& output);

    // parser_grids.cpp
    NodeList parseFormula();
    void parseEnvironment(const QString& name, NodeList& output);
    void parseSubstack(const QString& name, NodeList& output);
    std::vector<Grid::Line> parseLines();

    Scanner scanner_;
    Scope scope_;
};

/// Returns `content` between the stretchable delimiters `openingDelimiter` and `closingDelimiter`.
Node wrapInDelimiters(char32_t openingDelimiter, Node content, char32_t closingDelimiter);

} // namespace basislab::tex
