#include "core/io/tables/table_matching.h"

#include "core/features/terms.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/table_errors.h"
#include "core/io/tables/table_import.h"

#include <QFileInfo>

#include <algorithm>
#include <ranges>

namespace basislab {
namespace {

bool hasColumnNames(const Table& table) {
    return !std::ranges::all_of(table.columnNames(), &QString::isEmpty);
}

/// Returns the index of the column of `table` that matches `name`, or throws InputError. `name` may end with
/// a unit taken from the cells or, if `isDate`, with the name of a time-of-day column.
int findMatchingColumn(const Table& table, const QString& name, bool isDate = false) {
    QStringList queries{name, tables::stripUnit(name)};
    if (isDate) {
        queries << name.section(' ', 0, -2);
    }
    for (const QString& query : queries) {
        // Only a name without a unit may match a shortened `name`: "mass (g)" is not "mass (kg)".
        QList<int> matches = tables::findColumnsByName(table.columnNames(), query);
        matches.removeIf(
            [&](int column) { return query != name && table.columnNames()[column].size() != query.size(); });
        if (matches.size() > 1) {
            tables::throwTableError(
                QString("The table has several columns named %1.").arg(tables::quoteExcerpt(query)));
        }
        if (matches.size() == 1) {
            return matches.first();
        }
    }
    tables::throwTableError(QString("The table has no column %1.").arg(tables::quoteExcerpt(name)));
}

/// Reads `columns`, whose inputs correspond to `inputs`, with the same levels and the same time scales.
MatchedRows readAsInputs(const Table& table, ColumnChoice columns, const std::vector<InputColumn>& inputs) {
    const std::vector<int> inputColumns = columns.getInputs();
    for (std::size_t d = 0; d < inputs.size(); ++d) {
        if (inputs[d].isCategorical()) {
            columns.levelsByColumn[inputColumns[d]] = inputs[d].levels;
        }
    }
    TablePoints points = table.read(columns);
    for (int d = 0; d < std::ssize(inputs); ++d) {
        if (points.inputs[d].timeScale != inputs[d].timeScale) {
            const QStringList contents{"numbers", "dates", "times of day"};
            tables::throwTableError(QString("The input %1 holds %2, but the training rows have %3.")
                                        .arg(tables::quoteExcerpt(std::string_view(getInputName(inputs, d))),
                                             contents[static_cast<int>(points.inputs[d].timeScale)],
                                             contents[static_cast<int>(inputs[d].timeScale)]));
        }
    }
    auto notes = points.notes | std::views::transform(&TableNote::text) | std::ranges::to<QStringList>();
    if (points.missingRowCount > 0) {
        notes << QString::fromStdString(describeMissingRows(points));
    }
    return {.samples = std::move(points.samples), .notes = notes};
}

ColumnChoice matchColumns(const Table& table, const Table& trainingTable,
                          const ColumnChoice& trainingColumns) {
    std::vector<int> columns = trainingColumns.getInputs();
    columns.push_back(trainingColumns.t);
    const QStringList& trainingNames = trainingTable.columnNames();
    const qsizetype columnCount = table.columnNames().size();
    if (hasColumnNames(table) && hasColumnNames(trainingTable)) {
        for (int& column : columns) {
            // A column with an empty or duplicate name is matched by its index.
            if (table.columnNames().value(column, "?") != trainingNames[column]) {
                column = findMatchingColumn(table, trainingNames[column]);
            }
        }
    } else if (columnCount != trainingNames.size()) {
        tables::throwTableError(QString("The table has %1 columns, but the training table has %2. Without "
                                        "a header in both, columns are matched by position.")
                                    .arg(columnCount)
                                    .arg(trainingNames.size()));
    }
    ColumnChoice choice{.t = columns.back()};
    columns.pop_back();
    choice.setInputs(columns);
    return choice;
}

/// Returns whether `cell` is a value or a level of `input`.
bool isInputValue(const QString& cell, const InputColumn& input) {
    const std::string text = cell.trimmed().toStdString();
    return tables::holdsValue(text) || std::ranges::contains(input.levels, text);
}

/// Returns the table in `bytes` and its column count. A Table needs two columns, so a single one is padded.
std::pair<Table, qsizetype> openInputTable(const QByteArray& bytes, const std::vector<InputColumn>& inputs) {
    const TableText text(bytes, {});
    QStringList lines = QString::fromUtf8(text.utf8).trimmed().split('\n');
    const auto isValue = [&](const QString& cell) { return isInputValue(cell, inputs.front()); };
    const auto hasComma = [](const QString& line) { return line.contains(','); };
    if (inputs.size() == 1 && isValue(lines.back()) && std::ranges::none_of(lines, hasComma)) {
        const int headerRow = isValue(lines.front()) ? 0 : 1;
        for (QString& line : lines) {
            line = line.trimmed() + ",0";
        }
        return {Table(lines.join('\n').toUtf8(), {.delimiter = ',', .headerRow = headerRow}), 1};
    }
    // A single row without a header would otherwise be rejected as transposed.
    const bool isShortAndHeaderless =
        lines.size() < 10 && std::ranges::all_of(lines.front().split(','), isValue);
    const Table table = isShortAndHeaderless ? Table(bytes, {.headerRow = 0}) : Table(text);
    return {table, table.columnNames().size()};
}

MatchedRows readInputColumns(const QByteArray& bytes, const std::vector<InputColumn>& inputs) {
    const auto [table, columnCount] = openInputTable(bytes, inputs);
    std::vector<int> columns(std::from_range, std::views::iota(0, static_cast<int>(inputs.size())));
    const auto getName = [&](int d) { return QString::fromStdString(getInputName(inputs, d)); };
    const bool matchesNames =
        hasColumnNames(table) && (!inputs.front().name.empty() ||
                                  !tables::findColumnsByName(table.columnNames(), getName(0)).isEmpty());
    if (matchesNames) {
        for (int& column : columns) {
            column = findMatchingColumn(table, getName(column), inputs[column].timeScale == TimeScale::date);
        }
    } else if (columnCount < std::ssize(inputs) || columnCount > std::ssize(inputs) + 1) {
        tables::throwTableError(
            QString("The table has %1 columns, but the model has %2 inputs. Without names, "
                    "columns are matched by position.")
                .arg(columnCount)
                .arg(inputs.size()));
    }
    ColumnChoice choice{.t = columns.front(), .hasTarget = false};
    choice.setInputs(columns);
    MatchedRows rows = readAsInputs(table, choice, inputs);
    if (!matchesNames && columnCount > std::ssize(inputs)) {
        rows.notes << "The last column is taken as the target, and is not used.";
    }
    return rows;
}

/// Calls `readRows` on the content of the file at `path`, and adds the file's name to the messages.
template <class Reader>
MatchedRows readNamedFile(const QString& path, Reader readRows) {
    const QByteArray bytes = loadTableBytes(path);
    const QString prefix = QFileInfo(path).fileName() + ": ";
    try {
        MatchedRows rows = readRows(bytes);
        for (QString& note : rows.notes) {
            note.prepend(prefix);
        }
        return rows;
    } catch (const InputError& error) {
        throw InputError(prefix.toStdString() + error.what());
    }
}

} // namespace

MatchedRows readMatchingRows(const QString& path, const Table& trainingTable, const TablePoints& training,
                             TableFormat userFormat) {
    userFormat.sheet.reset();
    if (!training.format.missingMarks.value_or(QStringList()).isEmpty()) {
        userFormat.missingMarks = training.format.missingMarks;
    }
    return readNamedFile(path, [&](const QByteArray& bytes) {
        const auto readRows = [&](const TableFormat& format) {
            const Table table(bytes, format);
            return readAsInputs(table, matchColumns(table, trainingTable, training.columns), training.inputs);
        };
        // A few rows may be ambiguous, so they are read with the training table's conventions if possible.
        TableFormat inheritedFormat = userFormat;
        inheritedFormat.decimalMark = training.format.decimalMark;
        inheritedFormat.dateOrder = training.format.dateOrder;
        if (!userFormat.headerRow && !hasColumnNames(trainingTable)) {
            inheritedFormat.headerRow = 0;
        }
        try {
            return readRows(inheritedFormat);
        } catch (const FormatError&) {
            return readRows(userFormat);
        }
    });
}

MatchedRows readInputRows(const QString& path, const std::vector<InputColumn>& inputs) {
    return readNamedFile(path, [&](const QByteArray& bytes) { return readInputColumns(bytes, inputs); });
}

} // namespace basislab
