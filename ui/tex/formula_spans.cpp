// Finds, checks and typesets the formulas in rich text.

#include "ui/tex/formula_spans.h"

#include "core/io/text/markdown_escapes.h"
#include "ui/tex/command_tables.h"
#include "ui/tex/parser.h"
#include "ui/tex/rich_text.h"
#include "ui/tex/typeset.h"

#include <QRegularExpression>

#include <algorithm>

namespace basislab::tex {
namespace {

bool isKnownCommand(const QString& command) {
    try {
        Parser::parse(command);
    } catch (const FormulaError& error) {
        return !error.isUnknownCommand;
    }
    return true;
}

/// Returns the TeX command whose first two characters became the control character at `index`, or an
/// empty string. JSON decodes the start of \beta, \frac, \nu, \rho or \theta as a control character unless
/// the backslash is doubled.
QString findUnescapedCommand(const QString& source, qsizetype index) {
    constexpr QStringView controlCharacters = u"\b\f\n\r\t";
    static const QRegularExpression lettersPattern("^[a-zA-Z]+");
    constexpr qsizetype maxCommandLength = 24;
    if (!controlCharacters.contains(source[index])) {
        return {};
    }
    const QString suffix = lettersPattern.match(source.mid(index + 1, maxCommandLength)).captured();
    const QString command = "\\" + QString("bfnrt").mid(controlCharacters.indexOf(source[index]), 1) + suffix;
    const bool isWhitespace = QStringView(u"\n\r\t").contains(source[index]);
    return !suffix.isEmpty() && (!isWhitespace || isKnownCommand(command)) ? command : QString();
}

/// Returns `span`, or a text span with an error if `span` is a formula in which JSON decoded the start of a
/// command as a control character.
TextSpan checkFormulaSource(TextSpan span) {
    if (!span.isFormula()) {
        return span;
    }
    QString source;
    QString error;
    for (qsizetype index = 0; index < span.source.size(); ++index) {
        // In a display formula, a newline followed by the single letter e or u is a line break, not an
        // unescaped \ne or \nu.
        const QString command = findUnescapedCommand(span.source, index);
        if (command.isEmpty() ||
            (span.type == TextSpan::Type::displayMath && command.startsWith("\\n") && command.size() == 3)) {
            source += replaceControlCharacters(span.source.at(index));
        } else {
            source += command.first(2);
            if (error.isEmpty()) {
                error = QString("%1 has one backslash in the file, but JSON needs two: \\%1").arg(command);
            }
        }
    }
    span.source = source;
    return error.isEmpty() ? span : TextSpan{.text = source, .error = error};
}

} // namespace

TypesetSpan typesetSpan(const TextSpan& span) {
    TypesetSpan result{checkFormulaSource(span)};
    try {
        if (result.isFormula()) {
            result.formula = Parser::parse(result.text);
            result.segments = result.type == TextSpan::Type::inlineMath
                                  ? breakInlineFormula(result.formula)
                                  : std::vector{typeset(result.formula, {MathSize::display})};
        }
    } catch (const FormulaError& error) {
        return {{.text = result.source, .error = error.message}};
    }
    return result;
}

} // namespace basislab::tex

namespace basislab {

QString findTexError(const QString& source) {
    for (const TextSpan& span : listTextSpans(source)) {
        if (QString error = tex::typesetSpan(span).error; !error.isEmpty()) {
            return error;
        }
    }
    return {};
}

QString findTexSyntaxError(const QString& source) {
    try {
        for (const TextSpan& sourceSpan : listTextSpans(source)) {
            const TextSpan span = tex::checkFormulaSource(sourceSpan);
            if (span.isFormula()) {
                tex::Parser::parse(span.text);
            } else if (!span.error.isEmpty()) {
                return span.error;
            }
        }
    } catch (const tex::FormulaError& error) {
        return error.message;
    }
    return {};
}

bool containsTex(const QString& label) {
    static const QRegularExpression formulaPattern(
        R"(\\\$|(?<![\p{L}\d$])\$\$?(?![\s)\]])[^$]+(?<![\s(])\$(?!\d))");
    // A formula may adjoin a word, as in CO$_2$, if it has a command or a script, or consists of letters.
    static const QRegularExpression markupPattern(R"([\\^_]|^\$\p{L}+\$$)");
    if (!label.contains('$') && !label.contains('\\')) {
        return false;
    }
    return label.contains(formulaPattern) ||
           std::ranges::any_of(listTextSpans(basicTextToMarkdown(label)),
                               [](const TextSpan& span) { return span.source.contains(markupPattern); });
}

QString makeColoredFormula(const QString& formula, ColorRole colorRole) {
    const auto& names = tex::getCommands().colorNames;
    const auto name =
        std::ranges::find_if(names, [colorRole](const auto& entry) { return entry.second == colorRole; });
    return "$\\color{" + (name == names.end() ? "text" : name->first.toString()) + "}{" + formula + "}$";
}

} // namespace basislab
