#pragma once

#include <QStringList>

#include <optional>

namespace basislab::tables {

/// Builds names from a header that was split at blanks: rejoins "time" and "(s)", and drops a label such as
/// "Data:". If more than `columnCount` names remain, tries splitting `line` at wider gaps.
QStringList joinHeaderWords(const QStringList& words, const QString& line, int columnCount);

/// Returns the index of the header row that names the columns, if any.
std::optional<int> findNameRow(const QList<QStringList>& rows);

/// Returns the names in row `nameRowIndex`, with units from the other rows. An empty or duplicate name is
/// qualified with the other rows' text.
QStringList mergeHeaderRows(const QList<QStringList>& rows, int nameRowIndex);

/// Returns whether `names` contains x, and t or y.
bool containsXAndT(const QStringList& names);

bool isEmptyUnit(const QString& text);
bool isUnitsRow(const QStringList& cells);

/// Combines "time" and either "s" or "[s]" into "time (s)".
QString withUnit(const QString& name, const QString& unit);
QString stripUnit(const QString& name);

} // namespace basislab::tables
