#pragma once

#include <QString>

#include <string_view>

namespace basislab::tables {

constexpr int maxRowCount = 1'000'000;
constexpr int maxColumnCount = 1'000;
constexpr qsizetype maxTableBytes = qsizetype{200} << 20;

[[noreturn]] void throwTableError(const QString& message);
[[noreturn]] void throwTableError(int line, const QString& cause);
[[noreturn]] void throwColumnLimitError(int line);
[[noreturn]] void throwCellCountError(int line, qsizetype actualCount, qsizetype expectedCount,
                                      char delimiter);

void checkRowLimit(int rowCount);
void checkByteCount(qint64 byteCount, const char* subject = "The table");

QString formatLineMessage(int line, const QString& statement);
QString decodeUtf8(std::string_view utf8);

/// Returns `text` in quotes, truncated and without control characters, for a one-line message.
QString quoteExcerpt(const QString& text);
QString quoteExcerpt(std::string_view utf8);

} // namespace basislab::tables
