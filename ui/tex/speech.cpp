// Converts rich text and its formulas to spoken English, for a screen reader.

#include "ui/tex/command_tables.h"
#include "ui/tex/formula_spans.h"
#include "ui/tex/rich_text.h"
#include "ui/tex/symbols.h"

#include <QStringList>

namespace basislab::tex {
namespace {

QString describeSymbol(char32_t code) {
    const NamedSymbol* symbol = findSymbolByCode(code);
    if (!symbol) {
        return code == 0 ? QString() : codePointToQString(code);
    }
    return symbol->spokenName ? symbol->spokenName : symbol->name;
}

QString describeAccent(char32_t mark) {
    for (const auto& [name, accent] : getCommands().accents) {
        if (accent.mark == mark && accent.extent == AccentExtent::narrow) {
            return name == u"vec" ? "vector" : name.toString();
        }
    }
    return {};
}

bool isPartOfNumber(const Node& node) {
    const auto* symbol = std::get_if<Symbol>(&node.content);
    return symbol != nullptr && (QChar::isDigit(symbol->code) || symbol->code == '.');
}

/// Returns `text`, followed by "end of `constructName`" if `text` has several words.
QString appendEndMarker(const QString& text, const QString& constructName) {
    return text.contains(' ') ? text + ", end of " + constructName + "," : text;
}

QString describePower(const QString& exponent) {
    static const CommandTable<QStringView> phrases{
        {u"2", u"squared"},           {u"3", u"cubed"},     {u"T", u"transpose"},
        {u"transpose", u"transpose"}, {u"prime", u"prime"}, {u"prime prime", u"double prime"},
        {u"minus 1", u"inverse"},     {u"star", u"star"},   {u"dagger", u"dagger"}};
    const QStringView* phrase = findEntry(phrases, exponent);
    return phrase ? phrase->toString() : "to the power " + appendEndMarker(exponent, "power");
}

// NOLINTBEGIN(misc-no-recursion): formulas nest, and the parser limits the depth.

QString formulaToSpeech(const NodeList& nodes);

struct SpeechVisitor {
    QString operator()(const Symbol& symbol) const {
        return (symbol.alphabet.isBold ? "bold " : "") + describeSymbol(symbol.code);
    }
    QString operator()(const TextRun& text) const { return text.text; }
    QString operator()(const Space& space) const { return space.width >= 1 ? "," : ""; }
    QString operator()(const SizeSwitch& /*size*/) const { return {}; }
    QString operator()(const Group& group) const { return formulaToSpeech(group.nodes); }
    QString operator()(const Delimiter& delimiter) const { return describeSymbol(delimiter.code); }

    QString operator()(const Scripts& scripts) const {
        const QString base = formulaToSpeech(scripts.base);
        const QString lowerText = formulaToSpeech(scripts.subscript);
        const QString upperText = formulaToSpeech(scripts.superscript);
        const auto addPrefix = [](const QString& prefix, const QString& text) {
            return text.isEmpty() ? QString() : prefix + text;
        };
        const Node* baseNode = scripts.base.empty() ? nullptr : &scripts.base.front();
        if (baseNode && baseNode->atom == AtomClass::operation &&
            (baseNode->limits != LimitPlacement::never ||
             std::holds_alternative<Symbol>(baseNode->content))) {
            return base + addPrefix(upperText.isEmpty() ? " over " : " from ", lowerText) +
                   addPrefix(" to ", upperText) + " of";
        }
        if (baseNode && baseNode->limits == LimitPlacement::always) {
            return base + addPrefix(", labelled ", upperText) + addPrefix(", labelled ", lowerText) + ",";
        }
        return base + addPrefix(" sub ", lowerText) +
               (upperText.isEmpty() ? "" : " " + describePower(upperText));
    }

    QString operator()(const Fraction& fraction) const {
        const QString upperText = formulaToSpeech(fraction.numerator);
        const QString lowerText = formulaToSpeech(fraction.denominator);
        if (!fraction.hasBar) {
            return upperText + " choose " + lowerText;
        }
        const bool isShort = !upperText.contains(' ') && !lowerText.contains(' ');
        return isShort ? upperText + " over " + lowerText
                       : "the fraction " + upperText + ", over " + lowerText + ", end of fraction,";
    }

    QString operator()(const Root& root) const {
        return (root.degree.empty() ? "the square root of "
                                    : "root " + formulaToSpeech(root.degree) + " of ") +
               appendEndMarker(formulaToSpeech(root.radicand), "root");
    }

    QString operator()(const Accent& accent) const {
        return formulaToSpeech(accent.base) + " " + describeAccent(accent.mark);
    }

    QString operator()(const Decoration& decoration) const {
        switch (decoration.effect) {
        case DecorationType::overline:
            return formulaToSpeech(decoration.nodes) + " bar";
        case DecorationType::cancel:
            return formulaToSpeech(decoration.nodes) + ", cancelled,";
        case DecorationType::negation:
            return "not " + formulaToSpeech(decoration.nodes);
        case DecorationType::phantom:
        case DecorationType::horizontalPhantom:
        case DecorationType::verticalPhantom:
            return {};
        default:
            return formulaToSpeech(decoration.nodes);
        }
    }

    QString operator()(const Grid& grid) const {
        const bool isEquationList = grid.size == MathSize::display;
        QStringList lines;
        for (const Grid::Line& line : grid.lines) {
            QStringList cells;
            for (const NodeList& cell : line.cells) {
                cells << formulaToSpeech(cell);
            }
            lines << (isEquationList ? cells.join(' ')
                                     : QString("row %1: ").arg(lines.size() + 1) + cells.join(", "));
        }
        return lines.join("; ");
    }
};

QString formulaToSpeech(const NodeList& nodes) {
    QString text;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto* scripts = std::get_if<Scripts>(&nodes[i].content);
        const Node& firstNode = scripts && !scripts->base.empty() ? scripts->base.front() : nodes[i];
        const bool continuesNumber = i > 0 && isPartOfNumber(nodes[i - 1]) && isPartOfNumber(firstNode);
        text += (continuesNumber ? "" : " ") + std::visit(SpeechVisitor(), nodes[i].content);
    }
    return text.simplified().replace(" ,", ",").replace(",,", ",");
}

// NOLINTEND(misc-no-recursion)

QString spanToSpeech(const TypesetSpan& span) {
    if (span.type == TextSpan::Type::picture) {
        return span.text.isEmpty() ? " Picture. " : " Picture: " + span.text + ". ";
    }
    if (span.type == TextSpan::Type::text) {
        return span.text + (span.error.isEmpty() ? "" : " (" + span.error + ")");
    }
    const QString formula = formulaToSpeech(span.formula);
    const QString separator = span.type == TextSpan::Type::displayMath ? " " : "";
    return separator + (formula.endsWith(',') ? formula.chopped(1) : formula) + separator;
}

} // namespace
} // namespace basislab::tex

namespace basislab {

QString richTextToSpeech(const QString& source) {
    QString spokenText;
    for (const MarkdownBlock& block : parseMarkdown(source)) {
        spokenText += block.listMarker.endsWith('.') ? '\n' + block.listMarker + ' ' : QString('\n');
        for (const TextSpan& span : block.spans) {
            spokenText += tex::spanToSpeech(tex::typesetSpan(span));
        }
    }
    return spokenText.trimmed();
}

} // namespace basislab
