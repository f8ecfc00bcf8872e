#include "ui/tex/parser.h"

#include "core/io/text/formula_scanner.h"
#include "ui/tex/command_tables.h"
#include "ui/tex/symbols.h"

#include <algorithm>
#include <string_view>

namespace basislab::tex {
namespace {

/// Returns a table from each token that ends a node list to the error message for an unexpected occurrence.
const CommandTable<QStringView>& getListTerminators() {
    static const CommandTable<QStringView> terminators{
        {u"}", u"a } has no matching {"},
        {u"$", u"a $ is not allowed inside a formula"},
        {u"&", u"an & is allowed only in a matrix or aligned lines"},
        {u"\\\\", u"a \\\\ is allowed only in a matrix or aligned lines"},
        {u"\\right", u"\\right has no \\left"},
        {u"\\middle", u"\\middle has no \\left"},
        {u"\\end", u"\\end has no \\begin"}};
    return terminators;
}

bool isListTerminator(const QString& token) {
    return token.isEmpty() || getListTerminators().contains(token);
}

char32_t getFirstCodePoint(const QString& token) {
    return token.isEmpty() ? U'\0' : token.toStdU32String().front();
}

bool isAccentMark(char32_t code) {
    return std::ranges::any_of(getCommands().accents, [code](const auto& accent) {
        return accent.second.mark == code && accent.second.extent == AccentExtent::narrow;
    });
}

/// Maps a keyboard character such as - or * to its mathematical symbol.
char32_t normalizeSymbol(char32_t code) {
    constexpr std::u32string_view typedSymbols = U"-*·µ–";
    constexpr std::u32string_view mathSymbols = U"−∗⋅μ−";
    const std::size_t index = typedSymbols.find(code);
    return index == std::u32string_view::npos ? code : mathSymbols[index];
}

/// Removes and returns the last atom of `nodes`, if any, as the base of a script or an accent.
NodeList takeBase(NodeList& nodes) {
    NodeList base;
    if (!nodes.empty() && nodes.back().atom != AtomClass::none) {
        base.push_back(std::move(nodes.back()));
        nodes.pop_back();
    }
    return base;
}

bool isPrime(const Node& node) {
    const auto* symbol = std::get_if<Symbol>(&node.content);
    return symbol != nullptr && symbol->code == U'′';
}

} // namespace

QScopedValueRollback<Parser::Scope> Parser::enterNestedScope() {
    constexpr int maxNestingDepth = 40;
    if (scope_.depth >= maxNestingDepth) {
        throw FormulaError{QString("the formula is nested more than %1 levels deep").arg(maxNestingDepth)};
    }
    return QScopedValueRollback<Scope>(scope_, {scope_.alphabet, scope_.colorRole, scope_.depth + 1});
}

NodeList Parser::parse(const QString& source) {
    if (source.size() > maxFormulaLength) {
        throw FormulaError{QString("the formula has %1 characters, but the limit is %2")
                               .arg(source.size())
                               .arg(maxFormulaLength)};
    }
    Parser parser(source);
    NodeList formula = parser.parseFormula();
    parser.expectToken({});
    return formula;
}

void Parser::expectToken(const QString& expected) {
    if (scanner_.takeIf(expected)) {
        return;
    }
    const QString nextToken = scanner_.peek();
    const QStringView* message = findEntry(getListTerminators(), nextToken);
    const bool closesOuterGroup =
        !expected.isEmpty() && (nextToken == "}" || nextToken == "\\end" || nextToken == "\\right");
    throw FormulaError{message && !closesOuterGroup ? message->toString()
                                                    : QString("a %1 is missing").arg(expected)};
}

void Parser::addNode(NodeList& output, Node node) const {
    node.colorRole = scope_.colorRole;
    output.push_back(std::move(node));
}

void Parser::addSymbol(NodeList& output, char32_t code, AtomClass atom) const {
    const bool isIntegral = code >= U'∫' && code <= U'∮';
    addNode(output, {Symbol{code, scope_.alphabet}, atom,
                     atom == AtomClass::operation && !isIntegral ? LimitPlacement::inDisplay
                                                                 : LimitPlacement::never});
}

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

NodeList Parser::parseList(QStringView terminator) {
    NodeList result;
    const QScopedValueRollback scopeGuard(scope_);
    for (QString nextToken = scanner_.peek(); !isListTerminator(nextToken) && nextToken != terminator;
         nextToken = scanner_.peek()) {
        if (nextToken == "\\choose" || nextToken == "\\over" || nextToken == "\\atop") {
            result = parseInfixFraction(std::move(result), terminator);
        } else if (!tryParseScript(result)) {
            parseItem(result);
        }
    }
    return result;
}

NodeList Parser::parseArgument(const QString& commandName) {
    const auto scopeGuard = enterNestedScope();
    NodeList result;
    if (scanner_.takeIf(u"{")) {
        result = parseList();
        expectToken("}");
    } else if (const QString nextToken = scanner_.peek();
               isListTerminator(nextToken) || nextToken == "^" || nextToken == "_") {
        throw FormulaError{QString("%1 lacks an argument").arg(commandName)};
    } else {
        parseItem(result);
    }
    return result;
}

NodeList Parser::parseOptionalArgument() {
    const auto scopeGuard = enterNestedScope();
    NodeList result;
    if (scanner_.takeIf(u"[")) {
        result = parseList(u"]");
        expectToken("]");
    }
    return result;
}

void Parser::parseItem(NodeList& output) {
    if (scanner_.peek() == "{") {
        addNode(output, {Group{parseArgument("{")}});
    } else if (const QString token = scanner_.take(); token.startsWith('\\')) {
        parseCommand(token.mid(1), output);
    } else {
        parseCharacter(getFirstCodePoint(token), output);
    }
}

void Parser::parseCharacter(char32_t code, NodeList& output) {
    const std::u32string decomposition = QChar::decomposition(code).toStdU32String();
    if (code == '~') {
        addNode(output, {Space{1 / 3.0}, AtomClass::none});
    } else if (code == U'√') {
        parseRoot("sqrt", output);
    } else if (isAccentMark(code)) {
        if (output.empty() || !std::holds_alternative<Symbol>(output.back().content)) {
            throw FormulaError{"a combining accent must follow a letter"};
        }
        addNode(output, {Accent{takeBase(output), code}});
    } else if (QChar::isLetter(code) && decomposition.size() == 2 && isAccentMark(decomposition[1])) {
        addNode(output, {Accent{{{Symbol{decomposition[0], scope_.alphabet}}}, decomposition[1]}});
    } else {
        const NamedSymbol* symbol = findSymbolByCode(normalizeSymbol(code));
        addSymbol(output, normalizeSymbol(code), symbol ? symbol->atom : AtomClass::ordinary);
    }
}

/// Parses ^, _, a prime, or Unicode scripts such as ² and ₀. Returns false if the next token is none of them.
bool Parser::tryParseScript(NodeList& output) {
    const QString token = scanner_.peek();
    const QChar::Decomposition decompositionTag = QChar::decompositionTag(getFirstCodePoint(token));
    NodeList content;
    if (token == "^" || token == "_") {
        content = parseArgument(scanner_.take());
    } else if (scanner_.takeIf(u"'") || scanner_.takeIf(u"′") || scanner_.takeIf(u"’")) {
        addSymbol(content, U'′', AtomClass::ordinary);
    } else if (decompositionTag == QChar::Super || decompositionTag == QChar::Sub) {
        while (QChar::decompositionTag(getFirstCodePoint(scanner_.peek())) == decompositionTag) {
            parseCharacter(getFirstCodePoint(QChar::decomposition(getFirstCodePoint(scanner_.take()))),
                           content);
        }
    } else {
        return false;
    }
    if (output.empty() || !std::holds_alternative<Scripts>(output.back().content)) {
        NodeList base = takeBase(output);
        const AtomClass atom = base.empty() ? AtomClass::ordinary : base.front().atom;
        addNode(output, {Scripts{std::move(base)}, atom});
    }
    auto& scripts = std::get<Scripts>(output.back().content);
    const bool isSubscript = token == "_" || decompositionTag == QChar::Sub;
    NodeList& script = isSubscript ? scripts.subscript : scripts.superscript;
    if (!std::ranges::all_of(script, isPrime)) {
        throw FormulaError{QString("two %1scripts in a row need braces").arg(isSubscript ? "sub" : "super")};
    }
    std::ranges::move(content, std::back_inserter(script));
    return true;
}

// NOLINTEND(misc-no-recursion)

Node wrapInDelimiters(char32_t openingDelimiter, Node content, char32_t closingDelimiter) {
    return {Group{{{Delimiter{openingDelimiter}, AtomClass::open},
                   std::move(content),
                   {Delimiter{closingDelimiter}, AtomClass::close}}},
            AtomClass::inner};
}

} // namespace basislab::tex
