#include "core/io/tables/table_errors.h"

#include "core/base/input_error.h"

#include <algorithm>

namespace basislab::tables {

void throwTableError(const QString& message) {
    throw InputError(message.toStdString());
}

void throwTableError(int line, const QString& cause) {
    throwTableError(formatLineMessage(line, cause));
}

void checkRowLimit(int rowCount) {
    if (rowCount > maxRowCount) {
        throwTableError("The table has more rows than the limit of 1,000,000.");
    }
}

void checkByteCount(qint64 byteCount, const char* subject) {
    if (byteCount > maxTableBytes) {
        throwTableError(QString("%1 is larger than the limit of 200 MB.").arg(subject));
    }
}

QString formatLineMessage(int line, const QString& statement) {
    return QString("Line %1: %2").arg(line).arg(statement);
}

void throwColumnLimitError(int line) {
    throwTableError(line, "the table has more columns than the limit of 1,000.");
}

void throwCellCountError(int line, qsizetype actualCount, qsizetype expectedCount, char delimiter) {
    QString errorHint = "Give each column a name.";
    if (delimiter == ',') {
        errorHint = "Give each column a name, and put a value with a comma in quotes.";
    } else if (delimiter == ' ') {
        errorHint = "Write NA for a missing value, and put a text with spaces in quotes.";
    }
    throwTableError(line, QString("the row has %1 cells, but the table has %2 columns. %3")
                              .arg(actualCount)
                              .arg(expectedCount)
                              .arg(errorHint));
}

QString decodeUtf8(std::string_view utf8) {
    return QString::fromUtf8(utf8);
}

QString quoteExcerpt(const QString& text) {
    constexpr int maxLength = 40;
    QString excerpt = text.size() > maxLength ? text.left(maxLength) + "..." : text;
    std::ranges::replace_if(
        excerpt, [](QChar c) { return c.isSpace() || c.category() == QChar::Other_Control; }, QChar(' '));
    return '"' + excerpt + '"';
}

QString quoteExcerpt(std::string_view utf8) {
    return quoteExcerpt(decodeUtf8(utf8));
}

} // namespace basislab::tables
