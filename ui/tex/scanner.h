#pragma once

#include <QString>

namespace basislab::tex {

/// Splits TeX into tokens, each a character or a command with its backslash. At the end of the source, the
/// token is an empty string.
class Scanner {
public:
    explicit Scanner(QString source) : source_(std::move(source)) {}

    QString peek() const { return readToken(findNextNonSpace()); }
    QString take();
    bool takeIf(QStringView token);
    /// Like take(), but a space is a token too, as in text mode.
    QString takeIncludingSpace();
    /// Returns the unparsed text between the next token, which must be `openingDelimiter`, and
    /// `closingDelimiter`.
    QString takeBetween(QChar openingDelimiter, QChar closingDelimiter, const QString& commandName);
    /// Returns true if `character` is at the current position, without skipping spaces.
    bool isNextCharacter(QChar character) const { return source_.mid(position_, 1) == character; }

    /// Inserts `tex` at the current position, so that it is scanned next.
    void insert(const QString& tex) { source_.insert(position_, tex); }

private:
    qsizetype findNextNonSpace() const;
    QString readToken(qsizetype start) const;

    QString source_;
    qsizetype position_ = 0;
};

} // namespace basislab::tex
