#include "ui/tex/scanner.h"

#include "ui/tex/formula.h"

namespace basislab::tex {

qsizetype Scanner::findNextNonSpace() const {
    qsizetype index = position_;
    while (index < source_.size() && source_[index].isSpace()) {
        ++index;
    }
    return index;
}

QString Scanner::readToken(qsizetype start) const {
    const auto isLetter = [this](qsizetype i) {
        return i < source_.size() && source_[i].unicode() < 0x80 && source_[i].isLetter();
    };
    const auto skipCharacter = [this](qsizetype i) {
        return i + (i < source_.size() && source_[i].isHighSurrogate() ? 2 : 1);
    };
    qsizetype end = skipCharacter(start);
    if (start < source_.size() && source_[start] == '\\') {
        const bool isWord = isLetter(end);
        end = skipCharacter(end);
        while (isWord && isLetter(end)) {
            ++end;
        }
    }
    return source_.mid(start, end - start);
}

QString Scanner::take() {
    position_ = findNextNonSpace();
    return takeIncludingSpace();
}

bool Scanner::takeIf(QStringView token) {
    const bool isMatch = peek() == token;
    if (isMatch) {
        take();
    }
    return isMatch;
}

QString Scanner::takeIncludingSpace() {
    QString token = readToken(position_);
    position_ += token.size();
    return token;
}

QString Scanner::takeBetween(QChar openingDelimiter, QChar closingDelimiter, const QString& commandName) {
    const qsizetype end =
        takeIf(QString(openingDelimiter)) ? source_.indexOf(closingDelimiter, position_) : -1;
    if (end < 0) {
        throw FormulaError{
            QString("%1 needs %2…%3 after it").arg(commandName, openingDelimiter, closingDelimiter)};
    }
    const QString content = source_.mid(position_, end - position_);
    position_ = end + 1;
    return content.trimmed();
}

} // namespace basislab::tex
