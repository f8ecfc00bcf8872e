#include "ui/tex/parser.h"

#include "ui/tex/command_tables.h"
#include "ui/tex/symbols.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace basislab::tex {
namespace {

/// Appends `nodes` without an enclosing group, so that a font or color command changes no spacing.
void spliceNodes(NodeList nodes, NodeList& output) {
    std::ranges::move(nodes, std::back_inserter(output));
}

/// Returns the atom class of `nodes` if it is a single relation or binary operator, and otherwise `ordinary`.
AtomClass getOperatorClass(const NodeList& nodes) {
    const bool isOperator =
        nodes.size() == 1 && (nodes[0].atom == AtomClass::relation || nodes[0].atom == AtomClass::binary);
    return isOperator ? nodes[0].atom : AtomClass::ordinary;
}

void appendText(const QString& letters, Alphabet alphabet, NodeList& output) {
    if (output.empty() || !std::holds_alternative<TextRun>(output.back().content)) {
        output.push_back({TextRun{{}, alphabet}});
    }
    QString& text = std::get<TextRun>(output.back().content).text;
    if (letters != " " || !text.endsWith(' ')) {
        text += letters;
    }
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

void Parser::parseCommand(const QString& name, NodeList& output) {
    static const CommandTable<void (Parser::*)(const QString&, NodeList&)> handlers{
        {u"frac", &Parser::parseFraction},
        {u"dfrac", &Parser::parseFraction},
        {u"tfrac", &Parser::parseFraction},
        {u"cfrac", &Parser::parseFraction},
        {u"pmod", &Parser::parseModulus},
        {u"pod", &Parser::parseModulus},
        {u"binom", &Parser::parseFraction},
        {u"dbinom", &Parser::parseFraction},
        {u"tbinom", &Parser::parseFraction},
        {u"sqrt", &Parser::parseRoot},
        {u"left", &Parser::parseLeftRight},
        {u"overset", &Parser::parseStack},
        {u"stackrel", &Parser::parseStack},
        {u"underset", &Parser::parseStack},
        {u"xrightarrow", &Parser::parseLabeledArrow},
        {u"xleftarrow", &Parser::parseLabeledArrow},
        {u"operatorname", &Parser::parseOperatorName},
        {u"limits", &Parser::parseLimitPlacement},
        {u"nolimits", &Parser::parseLimitPlacement},
        {u"color", &Parser::parseColor},
        {u"textcolor", &Parser::parseColor},
        {u"dots", &Parser::parseDots},
        {u"hspace", &Parser::parseSpace},
        {u"tag", &Parser::parseTag},
        {u"label", &Parser::parseTag},
        {u"nonumber", &Parser::parseTag},
        {u"notag", &Parser::parseTag},
        {u"begin", &Parser::parseEnvironment},
        {u"substack", &Parser::parseSubstack}};
    if (const auto* handler = findEntry(handlers, name)) {
        (this->**handler)(name, output);
    } else if (const QStringView* expansion = findEntry(getCommands().abbreviations, name)) {
        scanner_.insert(expansion->toString());
        parseItem(output);
    } else if (!tryParseSimpleCommand(name, output) && !tryParseCommandWithArgument(name, output)) {
        throw FormulaError{name.isEmpty() ? "the formula ends in a backslash"
                                          : QString("\\%1 is not a known command").arg(name),
                           true};
    }
}

bool Parser::tryParseSimpleCommand(const QString& name, NodeList& output) {
    if (const NamedSymbol* symbol = findSymbolByName(name)) {
        addSymbol(output, symbol->code, symbol->atom);
    } else if (const LimitPlacement* placement = findEntry(getCommands().functionNames, name)) {
        addNode(output, {TextRun{name, {FontFamily::roman, scope_.alphabet.isBold}}, AtomClass::operation,
                         *placement});
    } else if (const double* width = findEntry(getCommands().spaces, name)) {
        addNode(output, {Space{*width}, AtomClass::none});
    } else if (const MathSize* size = findEntry(getCommands().sizeSwitches, name)) {
        addNode(output, {SizeSwitch{*size}, AtomClass::none});
    } else if (const FontChange* change = findEntry(getCommands().fontSwitches, name)) {
        scope_.alphabet = change->applyTo({});
    } else if (const QStringView* letter = findEntry(getCommands().textLetters, name)) {
        addNode(output, {TextRun{letter->toString(), {FontFamily::roman, scope_.alphabet.isBold}}});
    } else {
        return addGreekVariant(name, output);
    }
    return true;
}

/// Adds an upright letter such as \upmu, or an italic capital such as \varPhi. Returns false for other names.
bool Parser::addGreekVariant(const QString& name, NodeList& output) const {
    const bool isUpright = name.startsWith("up") || name.startsWith("Up");
    const NamedSymbol* symbol =
        isUpright || name.startsWith("var") ? findSymbolByName(name.mid(isUpright ? 2 : 3)) : nullptr;
    if (!symbol || QChar::script(symbol->code) != QChar::Script_Greek ||
        !(isUpright || QChar::isUpper(symbol->code))) {
        return false;
    }
    const char32_t code = name.startsWith("Up") ? QChar::toUpper(symbol->code) : symbol->code;
    addNode(output,
            {Symbol{code, {isUpright ? FontFamily::upright : FontFamily::italic, scope_.alphabet.isBold}}});
    return true;
}

bool Parser::tryParseCommandWithArgument(const QString& name, NodeList& output) {
    const QString commandName = "\\" + name;
    if (const FontChange* font = findEntry(getCommands().fonts, name)) {
        const QScopedValueRollback alphabetGuard(scope_.alphabet, font->applyTo(scope_.alphabet));
        spliceNodes(parseArgument(commandName), output);
    } else if (const FontChange* fontChange = findEntry(getCommands().textFonts, name)) {
        addNode(output, {Group{parseText(commandName, fontChange->applyTo({FontFamily::roman}))}});
    } else if (const AccentSpec* accent = findEntry(getCommands().accents, name)) {
        addNode(output, {Accent{parseArgument(commandName), accent->mark, accent->extent},
                         AtomClass::ordinary, accent->limits});
    } else if (const DecorationType* effect = findEntry(getCommands().decorations, name)) {
        NodeList argument = parseArgument(commandName);
        const AtomClass atomClass = getOperatorClass(argument);
        addNode(output, {Decoration{std::move(argument), *effect}, atomClass});
    } else if (const AtomClass* atom = findEntry(getCommands().atomClasses, name)) {
        addNode(output, {Group{parseArgument(commandName)}, *atom,
                         *atom == AtomClass::operation ? LimitPlacement::inDisplay : LimitPlacement::never});
    } else if (const std::optional<BigDelimiterSpec> bigDelimiter = parseBigDelimiterCommand(name)) {
        addNode(output, {Delimiter{parseDelimiter(commandName), bigDelimiter->height}, bigDelimiter->atom});
    } else {
        return false;
    }
    return true;
}

void Parser::parseFraction(const QString& name, NodeList& output) {
    const bool hasBar = name.endsWith("frac");
    if (name == "cfrac") {
        parseOptionalArgument(); // The numerator's alignment, which is ignored.
    }
    NodeList upperNodes = parseArgument("\\" + name);
    NodeList lowerNodes = parseArgument("\\" + name);
    Node node{Fraction{std::move(upperNodes), std::move(lowerNodes), hasBar}};
    if (!hasBar) {
        node = wrapInDelimiters('(', std::move(node), ')');
    }
    if (name != "frac" && name != "binom") {
        const SizeSwitch size{name.startsWith('t') ? MathSize::text : MathSize::display};
        node = {Group{{{size, AtomClass::none}, std::move(node)}}};
    }
    addNode(output, std::move(node));
}

/// Reads \over, \atop or \choose, and the rest of the group as the denominator.
NodeList Parser::parseInfixFraction(NodeList numerator, QStringView terminator) {
    const auto scopeGuard = enterNestedScope();
    const QString token = scanner_.take();
    Node node{Fraction{std::move(numerator), parseList(terminator), token == "\\over"}};
    NodeList result;
    addNode(result, token == "\\choose" ? wrapInDelimiters('(', std::move(node), ')') : std::move(node));
    return result;
}

void Parser::parseModulus(const QString& name, NodeList& output) {
    addNode(output, {Space{8 / 18.0}, AtomClass::none});
    addSymbol(output, '(', AtomClass::open);
    if (name == "pmod") {
        addNode(output, {TextRun{"mod", {FontFamily::roman}}});
        addNode(output, {Space{1 / 3.0}, AtomClass::none});
    }
    spliceNodes(parseArgument("\\" + name), output);
    addSymbol(output, ')', AtomClass::close);
}

void Parser::parseRoot(const QString& name, NodeList& output) {
    NodeList degree = parseOptionalArgument();
    addNode(output, {Root{std::move(degree), parseArgument("\\" + name)}});
}

char32_t Parser::parseDelimiter(const QString& commandName) {
    static const CommandTable<char32_t> aliases{{u".", 0}, {u"<", U'⟨'}, {u">", U'⟩'}, {u"\\mid", '|'}};
    constexpr std::u32string_view stretchableDelimiters = U"()[]{}⟨⟩⌊⌋⌈⌉⟦⟧|‖∥/\\↑↓";
    const QString token = scanner_.take();
    if (const char32_t* alias = findEntry(aliases, token)) {
        return *alias;
    }
    const NamedSymbol* symbol = token.startsWith('\\') ? findSymbolByName(token.mid(1)) : nullptr;
    const bool isLiteral = token.size() == 1 && token != "{" && token != "}";
    const char32_t literal = isLiteral ? token.front().unicode() : 0;
    const char32_t code = symbol ? symbol->code : literal;
    if (!stretchableDelimiters.contains(code)) {
        throw FormulaError{QString("%1 needs a bracket after it, such as ( or \\{").arg(commandName)};
    }
    return code;
}

void Parser::parseLeftRight(const QString& /*name*/, NodeList& output) {
    const auto scopeGuard = enterNestedScope();
    NodeList content{{Delimiter{parseDelimiter("\\left")}, AtomClass::open}};
    spliceNodes(parseList(), content);
    while (scanner_.takeIf(u"\\middle")) {
        content.push_back({Delimiter{parseDelimiter("\\middle")}, AtomClass::inner});
        spliceNodes(parseList(), content);
    }
    expectToken("\\right");
    content.push_back({Delimiter{parseDelimiter("\\right")}, AtomClass::close});
    addNode(output, {Group{std::move(content)}, AtomClass::inner});
}

void Parser::parseStack(const QString& name, NodeList& output) {
    Scripts scripts;
    (name == "underset" ? scripts.subscript : scripts.superscript) = parseArgument("\\" + name);
    NodeList base = parseArgument("\\" + name);
    const AtomClass atom = base.size() == 1 && base[0].atom == AtomClass::operation ? AtomClass::operation
                                                                                    : getOperatorClass(base);
    scripts.base.push_back({Group{std::move(base)}, AtomClass::ordinary, LimitPlacement::always});
    addNode(output, {Group{{{std::move(scripts)}}}, name == "stackrel" ? AtomClass::relation : atom});
}

void Parser::parseLabeledArrow(const QString& name, NodeList& output) {
    const Symbol arrow{name == "xleftarrow" ? U'←' : U'→'};
    NodeList lowerNodes = parseOptionalArgument();
    NodeList upperNodes = parseArgument("\\" + name);
    addNode(output, {Scripts{{{arrow, AtomClass::relation, LimitPlacement::always}},
                             std::move(lowerNodes),
                             std::move(upperNodes)},
                     AtomClass::relation});
}

void Parser::parseOperatorName(const QString& name, NodeList& output) {
    const LimitPlacement placement =
        scanner_.takeIf(u"*") ? LimitPlacement::inDisplay : LimitPlacement::never;
    addNode(output, {Group{parseText("\\" + name, {FontFamily::roman, scope_.alphabet.isBold})},
                     AtomClass::operation, placement});
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): all handlers have the same type.
void Parser::parseLimitPlacement(const QString& name, NodeList& output) {
    if (output.empty() || output.back().atom != AtomClass::operation) {
        throw FormulaError{QString("\\%1 must follow an operator such as \\sum").arg(name)};
    }
    output.back().limits = name == "limits" ? LimitPlacement::always : LimitPlacement::never;
}

void Parser::parseColor(const QString& name, NodeList& output) {
    const QString color = scanner_.takeBetween('{', '}', "\\" + name);
    const ColorRole* colorRole = findEntry(getCommands().colorNames, color.toLower());
    if (!colorRole) {
        throw FormulaError{QString("“%1” is not a known colour, such as ml, map, truth or noise").arg(color)};
    }
    const std::optional<ColorRole> outerColorRole = std::exchange(scope_.colorRole, *colorRole);
    if (name == "textcolor" || scanner_.peek() == "{") {
        spliceNodes(parseArgument("\\" + name), output);
        scope_.colorRole = outerColorRole;
    }
}

/// Appends centered dots after a binary operator or a relation, and baseline dots otherwise.
void Parser::parseDots(const QString& /*name*/, NodeList& output) {
    const bool isCentered = !output.empty() && (output.back().atom == AtomClass::binary ||
                                                output.back().atom == AtomClass::relation);
    addSymbol(output, isCentered ? U'⋯' : U'…', AtomClass::inner);
}

void Parser::parseSpace(const QString& name, NodeList& output) {
    scanner_.takeIf(u"*");
    addNode(output, {Space{parseLength(scanner_.takeBetween('{', '}', "\\" + name))}, AtomClass::none});
}

/// Appends the argument of \tag as an equation number, and ignores \label. There is no automatic numbering.
void Parser::parseTag(const QString& name, NodeList& output) {
    if (name == "label") {
        scanner_.takeBetween('{', '}', "\\label");
    } else if (name == "tag") {
        addNode(output, {Space{2}, AtomClass::none});
        addNode(output, {TextRun{"(" + scanner_.takeBetween('{', '}', "\\tag") + ")", {FontFamily::roman}}});
    }
}

NodeList Parser::parseText(const QString& commandName, Alphabet alphabet) {
    const auto scopeGuard = enterNestedScope();
    if (!scanner_.takeIf(u"{")) {
        throw FormulaError{QString("%1 needs {…} after it").arg(commandName)};
    }
    NodeList result;
    for (QString token = scanner_.takeIncludingSpace(); token != "}"; token = scanner_.takeIncludingSpace()) {
        if (token.isEmpty()) {
            throw FormulaError{"a } is missing"};
        }
        if (token == "$") {
            addNode(result, {Group{parseList()}});
            expectToken("$");
        } else if (token == "{") {
            scanner_.insert(token);
            addNode(result, {Group{parseText(commandName, alphabet)}});
        } else if (token.startsWith('\\')) {
            parseTextCommand(token.mid(1), alphabet, result);
        } else {
            appendText(token == "~" || token.front().isSpace() ? " " : token, alphabet, result);
        }
    }
    return result;
}

void Parser::parseTextCommand(const QString& name, Alphabet alphabet, NodeList& output) {
    if (const FontChange* fontChange = findEntry(getCommands().textFonts, name)) {
        addNode(output, {Group{parseText("\\" + name, fontChange->applyTo(alphabet))}});
    } else if (const char16_t* accent = findEntry(getCommands().textAccents, name)) {
        const QString base =
            scanner_.peek() == "{" ? scanner_.takeBetween('{', '}', "\\" + name) : scanner_.take();
        const QString letter = base == "\\i" ? "i" : base;
        if (letter.size() != 1 || !letter.front().isLetter()) {
            throw FormulaError{QString("\\%1 needs a letter after it").arg(name)};
        }
        appendText((letter + QChar(*accent)).normalized(QString::NormalizationForm_C), alphabet, output);
    } else if (name.size() == 1 && findSymbolByName(name)) {
        appendText(name, alphabet, output);
    } else if (!tryParseSimpleCommand(name, output)) {
        throw FormulaError{QString("\\%1 is not allowed in text; put it between $ signs").arg(name)};
    }
}

// NOLINTEND(misc-no-recursion)

} // namespace basislab::tex
