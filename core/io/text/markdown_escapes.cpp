#include "core/io/text/markdown_escapes.h"

#include "core/io/text/formula_scanner.h"

#include <QRegularExpression>

namespace basislab {
namespace {

/// Invisible, and neither whitespace nor punctuation to Markdown. It keeps an empty line in its paragraph,
/// and makes ** a delimiter whatever its neighbors are.
constexpr QChar wordJoiner(0x2060);
/// Closes bold text that the basic text leaves open.
constexpr QStringView addedBoldDelimiter = u"\u2060\u2060\u2060**";

QString encodeEntity(QChar character) {
    return QString("&#%1;").arg(static_cast<int>(character.unicode()));
}

bool isAsciiPunctuation(QChar character) {
    return character.unicode() < 0x80 && (character.isPunct() || character.isSymbol());
}

class BasicTextConverter {
public:
    BasicTextConverter(const QString& text, bool encodesDollarSigns)
        : text_(text), scanner_(text), encodesDollarSigns_(encodesDollarSigns) {}

    QString convert() && {
        bool isEndInFormula = false;
        while (index_ < text_.size()) {
            const QStringView remainder = QStringView(text_).sliced(index_);
            if (remainder.startsWith(u"\\$") || remainder.startsWith(u"\\*")) {
                copyText(2);
            } else if (const auto match = scanner_.matchFormula(index_)) {
                copyText(match->length);
                isEndInFormula = match->type == FormulaMatch::Type::unclosed;
            } else if (remainder.startsWith(u"**") && (isBold_ || remainder.indexOf(u"**", 2) > 0)) {
                convertBoldDelimiter();
            } else {
                markdown_ += convertCharacter();
                ++index_;
            }
        }
        if (markdown_.endsWith('\n') && !isEndInFormula) {
            markdown_ += wordJoiner;
        }
        return isBold_ ? markdown_ + addedBoldDelimiter.toString() : markdown_;
    }

private:
    /// Returns the character at `offset` from `index_`, or a newline outside the text.
    QChar peekCharacter(qsizetype offset) const {
        return index_ + offset >= 0 && index_ + offset < text_.size() ? text_[index_ + offset] : QChar('\n');
    }

    void copyText(qsizetype length) {
        markdown_ += text_.mid(index_, length);
        index_ += length;
    }

    void convertBoldDelimiter() {
        const QChar innerNeighbor = peekCharacter(isBold_ ? -1 : 2);
        const QChar outerNeighbor = peekCharacter(isBold_ ? 2 : -1);
        const bool isFlanking =
            innerNeighbor.isLetterOrNumber() ||
            (innerNeighbor != '*' && innerNeighbor.isPunct() && QStringView(u" \n").contains(outerNeighbor));
        // Adjacent asterisks would form a single delimiter run.
        const bool needsJoinerBefore = markdown_.endsWith('*') || (isBold_ && !isFlanking);
        markdown_ += needsJoinerBefore ? QString(wordJoiner) : QString();
        copyText(2);
        markdown_ += !isBold_ && !isFlanking ? QString(wordJoiner) : QString();
        isBold_ = !isBold_;
    }

    /// Returns whether the character at `index_` ends the number of an ordered list's item.
    bool isListNumberEnd() const {
        qsizetype offset = -1;
        while (peekCharacter(offset).isDigit()) {
            --offset;
        }
        return offset < -1 && peekCharacter(offset) == '\n' && !peekCharacter(1).isLetterOrNumber();
    }

    /// Returns whether the character at `index_` could be markup, and a backslash can escape it.
    bool needsBackslash() const {
        const QChar previousCharacter = peekCharacter(-1);
        const QChar nextCharacter = peekCharacter(1);
        switch (peekCharacter(0).unicode()) {
        case '\\':
            return !nextCharacter.isLetterOrNumber();
        case '`':
            return true;
        case '_':
            return !previousCharacter.isLetterOrNumber() || !nextCharacter.isLetterOrNumber();
        case '&':
        case '<':
            return nextCharacter != ' ';
        case ':':
            return previousCharacter == ']';
        case '.':
        case ')':
            return isListNumberEnd();
        default:
            return previousCharacter == '\n' && QStringView(u"#-+=>~").contains(peekCharacter(0));
        }
    }

    QString convertCharacter() const {
        const QChar character = peekCharacter(0);
        const QChar previousCharacter = peekCharacter(-1);
        if (character == '\n') {
            return previousCharacter == '\n' ? QString(wordJoiner) + character : QString(character);
        }
        // These characters are encoded as entities, because \* and \$ are escapes in basic text too, and \(
        // opens a formula.
        const bool isLineEdge = previousCharacter == '\n' || peekCharacter(1) == '\n';
        if (character == '*' || character == wordJoiner || (character == '$' && encodesDollarSigns_) ||
            (character == '(' && previousCharacter == ']') || (character.unicode() <= ' ' && isLineEdge)) {
            return encodeEntity(character);
        }
        return needsBackslash() ? '\\' + QString(character) : QString(character);
    }

    QString text_;
    FormulaScanner scanner_;
    bool encodesDollarSigns_;
    QString markdown_;
    qsizetype index_ = 0;
    bool isBold_ = false;
};

} // namespace

QString escapeMarkdown(const QString& plainText) {
    QString markdown;
    for (const QChar character : plainText) {
        if (QStringView(u"[]()").contains(character) || character.unicode() < ' ' ||
            (markdown.isEmpty() && character == ' ')) {
            markdown += encodeEntity(character);
        } else {
            markdown += isAsciiPunctuation(character) ? '\\' + QString(character) : QString(character);
        }
    }
    return markdown;
}

QString basicTextToMarkdown(const QString& basicText) {
    if (basicText.size() > maxRichTextLength || BasicTextConverter(basicText, false).convert() == basicText) {
        return basicText;
    }
    // Escapes change the context by which a price is recognized, so its dollar sign is then encoded.
    return BasicTextConverter(basicText, true).convert();
}

std::string basicTextToMarkdown(const std::string& basicText) {
    return basicTextToMarkdown(QString::fromStdString(basicText)).toStdString();
}

std::string markdownToBasicText(const std::string& markdown) {
    static const QRegularExpression entityPattern(R"(&#(\d{1,4});)");
    constexpr qsizetype maxEntityLength = 7;
    QString text = QString::fromStdString(markdown);
    if (text.size() > (maxEntityLength + 1) * maxRichTextLength) {
        return markdown;
    }
    text.chop(text.endsWith(addedBoldDelimiter) ? addedBoldDelimiter.size() : 0);
    FormulaScanner scanner(text);
    QString basicText;
    for (qsizetype index = 0; index < text.size();) {
        const QChar character = text.at(index);
        const QChar nextCharacter = index + 1 < text.size() ? text.at(index + 1) : QChar();
        // A substring could end inside a surrogate pair, and would then match nothing.
        const auto entity =
            character == '&' ? entityPattern.match(text, index, QRegularExpression::NormalMatch,
                                                   QRegularExpression::AnchorAtOffsetMatchOption |
                                                       QRegularExpression::DontCheckSubjectStringMatchOption)
                             : QRegularExpressionMatch();
        if (const auto match = scanner.matchFormula(index)) {
            basicText += text.mid(index, match->length);
            index += match->length;
        } else if (character == '\\' && isAsciiPunctuation(nextCharacter)) {
            basicText +=
                nextCharacter == '$' || nextCharacter == '*' ? text.mid(index, 2) : QString(nextCharacter);
            index += 2;
        } else if (entity.hasMatch()) {
            basicText += QChar(entity.captured(1).toUShort());
            index += entity.capturedLength();
        } else {
            basicText += character == wordJoiner ? QString() : QString(character);
            ++index;
        }
    }
    return basicText.toStdString();
}

} // namespace basislab
