#include "core/io/text/formula_masking.h"

#include "core/io/text/formula_scanner.h"

#include <algorithm>

namespace basislab {
namespace {

constexpr char16_t firstPlaceholderSurrogate = QChar::highSurrogate(firstPlaceholder);

TextSpan makeFormulaSpan(const QString& source, const FormulaMatch& match) {
    if (match.type == FormulaMatch::Type::unclosed) {
        return {
            .text = replaceControlCharacters(source),
            .error =
                QString("a %1 is not closed; \\$ is a dollar sign").arg(source.first(match.delimiterLength))};
    }
    return {.type = match.type == FormulaMatch::Type::inlineMath ? TextSpan::Type::inlineMath
                                                                 : TextSpan::Type::displayMath,
            .text =
                replaceControlCharacters(source.sliced(match.delimiterLength).chopped(match.delimiterLength)),
            .source = source};
}

/// Returns the length of the code span or fenced code block at the start of `text`, or that of its opening
/// backticks if it is not closed.
qsizetype measureCode(QStringView text) {
    const auto countBackticks = [text](qsizetype start) {
        return std::find_if(text.begin() + start, text.end(), [](QChar c) { return c != '`'; }) -
               (text.begin() + start);
    };
    const qsizetype backtickCount = countBackticks(0);
    // Only a fenced block, which has at least three backticks, can contain an empty line.
    for (qsizetype i = backtickCount; i < text.size() && (backtickCount >= 3 || text.mid(i, 2) != u"\n\n");) {
        const qsizetype closingCount = countBackticks(i);
        if (closingCount == backtickCount) {
            return i + closingCount;
        }
        i += std::max<qsizetype>(1, closingCount);
    }
    return backtickCount;
}

} // namespace

MaskedSource maskFormulas(const QString& source) {
    MaskedSource maskedSource;
    FormulaScanner scanner(source);
    qsizetype codeEnd = 0;
    for (qsizetype index = 0; index < std::min<qsizetype>(source.size(), maxRichTextLength);) {
        const QStringView remainder = QStringView(source).sliced(index);
        const bool isInCode = index < codeEnd;
        qsizetype tokenLength = 1;
        if (const auto match = isInCode ? std::nullopt : scanner.matchFormula(index)) {
            tokenLength = match->length;
            maskedSource.appendPlaceholder(makeFormulaSpan(source.mid(index, tokenLength), *match));
        } else if (remainder[0].isHighSurrogate() && remainder[0].unicode() >= firstPlaceholderSurrogate) {
            tokenLength = remainder.size() > 1 && remainder[1].isLowSurrogate() ? 2 : 1;
            maskedSource.appendPlaceholder({.text = source.mid(index, tokenLength)});
        } else if (!isInCode && (remainder.startsWith(u"\\(") || remainder.startsWith(u"\\["))) {
            maskedSource.markdown += "\\\\"; // A LaTeX delimiter that is not closed keeps its backslash.
        } else if (!isInCode && remainder.size() > 1 && remainder[0] == '\\' &&
                   QStringView(u"\\$`").contains(remainder[1])) {
            tokenLength = 2;
            maskedSource.markdown += remainder.first(tokenLength);
        } else {
            codeEnd = !isInCode && remainder[0] == '`' ? index + measureCode(remainder) : codeEnd;
            maskedSource.markdown += remainder[0] == '\r' ? QChar(' ') : remainder[0];
        }
        index += tokenLength;
    }
    return maskedSource;
}

} // namespace basislab
