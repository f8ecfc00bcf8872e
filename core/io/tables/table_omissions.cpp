#include "core/io/tables/table_omissions.h"

#include "core/base/number_text.h"
#include "core/io/tables/missing_marks.h"

namespace basislab::tables {
namespace {

QString formatCountAsQString(qsizetype count, std::string_view noun) {
    return QString::fromStdString(formatCount(count, noun));
}

QString joinFirstItems(const QStringList& items) {
    constexpr qsizetype maxItemCount = 6;
    return items.mid(0, maxItemCount).join(", ") + (items.size() > maxItemCount ? ", …" : "");
}

/// Removes the rows in which column `index` has `value`, and returns their number.
int removeRows(std::vector<ParsedColumn>& columns, std::size_t index, double value) {
    const Values keys = columns[index].values;
    for (ParsedColumn& column : columns) {
        std::size_t outputCount = 0;
        for (std::size_t row = 0; row < keys.size(); ++row) {
            if (keys[row] != value) {
                column.values[outputCount++] = column.values[row];
            }
        }
        column.values.resize(outputCount);
    }
    return static_cast<int>(keys.size() - columns[index].values.size());
}

} // namespace

void removeMissingMarks(TablePoints& points, std::vector<ParsedColumn>& columns, std::size_t index,
                        const QString& description) {
    const ParsedColumn& pairedColumn = index + 1 == columns.size() ? columns.front() : columns.back();
    for (const auto& [value, isMissing] : findOutlyingMarks(columns[index].values, pairedColumn.values)) {
        const QString mark = QString::fromStdString(formatExact(value));
        if (isMissing) {
            points.missingRowCount += removeRows(columns, index, value);
            points.format.missingMarks->append(mark);
            points.format.missingMarks->removeDuplicates();
        }
        const QString message = isMissing
                                    ? "%1 in %2 lies far from the other values, and is read as missing."
                                    : "%1 in %2 is read as a number, but may stand for a missing value.";
        points.notes.append({.text = message.arg(mark, description), .field = FormatField::missingMarks});
    }
}

void reportSummaryRows(TablePoints& points) {
    if (points.summaryLines.empty()) {
        return;
    }
    QStringList lines;
    for (const int line : points.summaryLines) {
        lines.append(QString::number(line));
    }
    points.format.includesSummaryRows = false;
    points.notes.append({.text = QString("Left out %1, such as a total or a mean: %2 %3.")
                                     .arg(formatCountAsQString(lines.size(), "summary row"),
                                          lines.size() > 1 ? "lines" : "line", joinFirstItems(lines)),
                         .field = FormatField::summaryRows});
}

void reportCommentedRows(TablePoints& points, int rowCount) {
    if (rowCount > 0) {
        points.notes.append({.text = QString("Left out %1 after a comment mark such as #.")
                                         .arg(formatCountAsQString(rowCount, "row"))});
    }
}

void reportHiddenColumns(TablePoints& points, const TableStructure& layout) {
    QStringList omittedColumns;
    for (int column = 0; column < layout.columnCount(); ++column) {
        if (!layout.columns[column].isHidden) {
            continue;
        }
        if (points.columns.usesColumn(column)) {
            points.notes.append({.text = QString("The sheet hides %1, which is read because it was chosen.")
                                             .arg(layout.describeColumn(column))});
        } else {
            omittedColumns.append(layout.describeColumn(column));
        }
    }
    if (!omittedColumns.isEmpty()) {
        points.notes.append({.text = QString("Left out %1 that the sheet hides: %2.")
                                         .arg(formatCountAsQString(omittedColumns.size(), "column"),
                                              joinFirstItems(omittedColumns)),
                             .field = FormatField::hiddenCells});
    }
}

void reportUnusableColumns(TablePoints& points, const TableStructure& layout) {
    std::map<QString, QStringList> columnsByReason;
    for (int column = 0; column < layout.columnCount(); ++column) {
        const ColumnProfile& profile = layout.columns[column];
        if (points.columns.usesColumn(column) || profile.isHidden) {
            continue;
        }
        QString reason =
            profile.type == ColumnType::rowNames ? "with row names" : "with no values in the first rows";
        if (profile.type == ColumnType::text) {
            reason = QString("of text with more than %1 levels").arg(maxLevelCount);
        }
        columnsByReason[reason].append(layout.describeColumn(column));
    }
    for (const auto& [reason, columns] : columnsByReason) {
        points.notes.append({.text = QString("Left out %1 %2: %3.")
                                         .arg(formatCountAsQString(columns.size(), "column"), reason,
                                              joinFirstItems(columns))});
    }
}

} // namespace basislab::tables
