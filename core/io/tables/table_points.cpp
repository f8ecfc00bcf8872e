// Implements Table::read.

#include "core/base/progress.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/level_parser.h"
#include "core/io/tables/row_checks.h"
#include "core/io/tables/summary_rows.h"
#include "core/io/tables/table.h"
#include "core/io/tables/table_errors.h"
#include "core/io/tables/table_omissions.h"
#include "core/io/tables/time_columns.h"

#include <algorithm>

namespace basislab {
namespace tables {
namespace {

/// The parsing state of one input or of the target.
struct ColumnReader {
    int column;
    ColumnParser valueParser;
    std::optional<LevelParser> levelParser; ///< Replaces `valueParser` for a text input.
    Cell cell;                              ///< The cell in the current row.
    int missingCount = 0;
};

class PointReader {
public:
    PointReader(const TableStructure& layout, const ColumnChoice& columns, std::vector<int> summaryLines)
        : layout_(layout), columns_(columns), timeColumn_(findTimeOfDayColumn(layout, columns.x, columns.t)),
          timeParser_(layout.describeColumn(timeColumn_.value_or(0)), layout.format),
          decimalMarks_(layout.decimalMarks), summaryFinder_(layout, columns) {
        if (timeColumn_ && columns.usesColumn(*timeColumn_)) {
            timeColumn_.reset();
        }
        for (const int column : columns.getInputs()) {
            ColumnReader& reader = addReader(column);
            if (const auto levels = columns.levelsByColumn.find(column);
                levels != columns.levelsByColumn.end()) {
                reader.levelParser.emplace(layout, column, levels->second);
            }
        }
        if (columns.hasTarget) {
            addReader(columns.t);
        }
        summaryInputIndex_ =
            std::ranges::find(readers_, summaryFinder_.xColumn(), &ColumnReader::column) - readers_.begin();
        points_.columns = columns;
        points_.summaryLines = std::move(summaryLines);
        points_.format = layout.format;
        points_.notes = layout.notes;
    }

    void readRows(std::string_view text) {
        RowReader row(text, layout_.getSyntax(), layout_.dataStart);
        int previousLine = 0;
        for (int rowCount = 1; row.readNextRow(); ++rowCount) {
            if (rowCount % 256 == 1) {
                throwIfCancelled(static_cast<double>(row.position().offset) / text.size());
            }
            const auto matchesRow = [&](const auto& headerRow) {
                return std::ranges::equal(headerRow, row.cells());
            };
            if (std::ranges::any_of(layout_.headerRows, matchesRow)) {
                continue;
            }
            const std::string_view firstCell =
                *std::ranges::find_if_not(row.cells(), &std::string_view::empty);
            const bool isLabeled = !isDigit(firstCell.front()) && firstCell.front() != '-';
            if (isLabeled && pointCount_ > 0 &&
                isFootnoteStart(text, layout_, row, row.position().line > previousLine + 1)) {
                points_.notes.append({formatLineMessage(
                    row.position().line, QString("%1 and the following lines are skipped as footnotes.")
                                             .arg(quoteExcerpt(row.line())))});
                break;
            }
            checkRowLimit(pointCount_ + points_.missingRowCount + 1);
            previousLine = row.position().line;
            if (!std::ranges::binary_search(points_.summaryLines, previousLine)) {
                readRow(row);
            }
        }
        reportSummaryRows(points_);
        reportCommentedRows(points_, row.commentedRowCount());
    }

    std::vector<int> findSummaryLines() { return summaryFinder_.findSummaryLines(); }

    TablePoints finish() {
        if (pointCount_ == 0) {
            throwNoPointsError();
        }
        std::vector<ParsedColumn> columns;
        QStringList names;
        for (ColumnReader& reader : readers_) {
            columns.push_back(finishColumn(reader));
            names.append(getNameWithUnit(reader.column, columns.back().unit));
        }
        const auto holdsNumbers = [&](std::size_t index) {
            return !readers_[index].levelParser && columns[index].timeScale == TimeScale::none;
        };
        for (std::size_t index = columns.size(); layout_.detectsMissingMarks && index-- > 0;) {
            if (holdsNumbers(index)) {
                removeMissingMarks(points_, columns, index, layout_.describeColumn(readers_[index].column));
            }
        }
        if (columns.front().values.empty()) {
            throwNoPointsError();
        }
        reportHiddenColumns(points_, layout_);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (holdsNumbers(index) && convertNumbersToDates(readers_[index].column, columns[index].values)) {
                columns[index].timeScale = TimeScale::date;
            }
        }
        if (timeColumn_) {
            names.front() = (names.front() + ' ' + layout_.names[*timeColumn_]).trimmed();
            points_.notes.append({QString("The times in %1 are added to the dates.")
                                      .arg(layout_.describeColumn(*timeColumn_))});
        }
        if (columns.front().timeScale == TimeScale::clock && !layout_.columns[columns_.x].isDuration &&
            unwrapMidnight(columns.front().values)) {
            points_.notes.append({"The times pass midnight, so they continue beyond 24:00."});
        }
        storeColumns(std::move(columns), names);
        return std::move(points_);
    }

private:
    ColumnReader& addReader(int column) {
        readers_.push_back(
            {.column = column, .valueParser = {layout_.describeColumn(column), layout_.format}});
        return readers_.back();
    }

    void readRow(const RowReader& row) {
        const int line = row.position().line;
        for (ColumnReader& reader : readers_) {
            const std::string_view text = row.getCell(reader.column);
            reader.cell = reader.levelParser ? reader.levelParser->classifyCell(text)
                                             : reader.valueParser.parseValue(text, line);
            decimalMarks_.addCell(reader.cell);
        }
        if (columns_.hasTarget) {
            summaryFinder_.addRow(row, {readers_[summaryInputIndex_].cell, readers_.back().cell});
        }
        if (timeColumn_) {
            Cell& x = readers_.front().cell;
            const Cell timeOfDay = timeParser_.parseValue(row.getCell(*timeColumn_), line);
            x.type = timeOfDay.isValue() ? x.type : CellType::missing;
            std::ranges::for_each(x.candidates, [&](double& seconds) { seconds += timeOfDay.getValue(); });
        }
        checkCellCount(row, layout_);
        if (hasMissingCell(line)) {
            ++points_.missingRowCount;
            return;
        }
        for (ColumnReader& reader : readers_) {
            reader.levelParser ? reader.levelParser->appendCell(row.getCell(reader.column), line)
                               : reader.valueParser.appendCell(reader.cell);
        }
        ++pointCount_;
    }

    /// Returns whether the current row has a missing cell, and updates `missingCount`. Without a target, a
    /// missing cell is an error, since every row needs a prediction.
    bool hasMissingCell(int line) {
        bool isIncomplete = false;
        for (ColumnReader& reader : readers_) {
            if (reader.cell.type == CellType::missing) {
                if (!columns_.hasTarget) {
                    throwTableError(line,
                                    QString("%1 has no value.").arg(layout_.describeColumn(reader.column)));
                }
                ++reader.missingCount;
                isIncomplete = true;
            }
        }
        return isIncomplete;
    }

    [[noreturn]] void throwNoPointsError() const {
        if (columns_.otherInputs.empty()) {
            throwTableError(QString("No row has a value in both %1 and %2.")
                                .arg(layout_.describeColumn(columns_.x), layout_.describeColumn(columns_.t)));
        }
        throwTableError(
            QString("No row has a value in every chosen column. Most are missing in %1.")
                .arg(layout_.describeColumn(
                    std::ranges::max_element(readers_, {}, &ColumnReader::missingCount)->column)));
    }

    ParsedColumn finishColumn(ColumnReader& reader) {
        if (reader.levelParser) {
            return {.values = reader.levelParser->takeValues()};
        }
        ParsedColumn column = reader.valueParser.finish(decimalMarks_);
        TableFormat& format = points_.format;
        format.decimalMark = column.decimalMark ? column.decimalMark : format.decimalMark;
        format.dateOrder = format.dateOrder ? format.dateOrder : column.dateOrder;
        points_.notes += column.notes;
        return column;
    }

    QString getNameWithUnit(int column, const QString& unit) const {
        const QString& name = layout_.names[column];
        return name.contains(unit) || stripUnit(name) != name ? name : withUnit(name, unit);
    }

    void storeColumns(std::vector<ParsedColumn> columns, const QStringList& names) {
        const std::size_t inputCount = columns_.otherInputs.size() + 1;
        const std::size_t rowCount = columns.front().values.size();
        for (std::size_t d = 0; d < inputCount; ++d) {
            points_.inputs.push_back({.name = names[d].toStdString(), .timeScale = columns[d].timeScale});
            if (readers_[d].levelParser) {
                points_.inputs.back().levels = readers_[d].levelParser->sortLevels(columns[d].values);
            }
        }
        Samples& samples = points_.samples;
        samples.inputCount = static_cast<int>(inputCount);
        samples.t = columns_.hasTarget ? std::move(columns.back().values) : Values(rowCount);
        points_.tName = columns_.hasTarget ? names.back() : QString();
        if (inputCount == 1) {
            samples.x = std::move(columns.front().values);
            return;
        }
        samples.x.reserve(rowCount * inputCount);
        for (std::size_t row = 0; row < rowCount; ++row) {
            for (std::size_t d = 0; d < inputCount; ++d) {
                samples.x.push_back(columns[d].values[row]);
            }
        }
    }

    bool convertNumbersToDates(int column, Values& values) {
        const QString& name = layout_.names[column];
        const bool isConverted = convertCompactDates(values, name);
        if (isConverted) {
            points_.notes.append({QString("The numbers in %1 are read as dates, with the year first.")
                                      .arg(layout_.describeColumn(column))});
        } else if (name.compare("date", Qt::CaseInsensitive) == 0 && values.front() > 9999) {
            points_.notes.append(
                {"The dates are read as plain numbers. To see dates, write them as 2024-01-31."});
        }
        return isConverted;
    }

    const TableStructure& layout_;
    ColumnChoice columns_;
    std::optional<int> timeColumn_;
    std::vector<ColumnReader> readers_; ///< The inputs, then the target.
    std::size_t summaryInputIndex_ = 0;
    ColumnParser timeParser_;
    DecimalMarks decimalMarks_;
    SummaryFinder summaryFinder_;
    int pointCount_ = 0;
    TablePoints points_;
};

TablePoints readChosenColumns(std::string_view text, const TableStructure& layout,
                              const ColumnChoice& columns) {
    // Most tables have no summary row, and are parsed only once.
    std::vector<int> summaryLines;
    const bool excludesSummaries = columns.hasTarget && !layout.format.includesSummaryRows.value_or(false);
    try {
        PointReader reader(layout, columns, {});
        reader.readRows(text);
        if (excludesSummaries) {
            summaryLines = reader.findSummaryLines();
        }
        if (summaryLines.empty()) {
            return reader.finish();
        }
    } catch (const LevelLimitError&) {
        throw;
    } catch (const InputError&) {
        // The invalid cell may be in a summary row, for example "Mean" in a numeric column.
        if (excludesSummaries) {
            SummaryFinder finder(layout, columns);
            finder.addAllRows(text);
            summaryLines = finder.findSummaryLines();
        }
        if (summaryLines.empty()) {
            throw;
        }
    }
    PointReader reader(layout, columns, std::move(summaryLines));
    reader.readRows(text);
    return reader.finish();
}

} // namespace
} // namespace tables

TablePoints Table::read(ColumnChoice columns) const {
    std::vector<int> usedColumns = columns.getInputs();
    usedColumns.push_back(columns.t);
    for (const int column : usedColumns) {
        if (column < 0 || column >= layout_->columnCount()) {
            tables::throwTableError(QString("The table has no column %1.").arg(column + 1LL));
        }
    }
    // A column of names exceeds the level limit within its first rows, so a restart is cheap.
    while (true) {
        try {
            TablePoints points = tables::readChosenColumns(text_.toStringView(), *layout_, columns);
            if (columns.usesAllColumns) {
                tables::reportUnusableColumns(points, *layout_);
            }
            points.notes = text_.notes + points.notes;
            return points;
        } catch (const tables::LevelLimitError& error) {
            if (!columns.usesAllColumns || columns.otherInputs.empty()) {
                throw;
            }
            std::vector<int> inputs = columns.getInputs();
            std::erase(inputs, error.column());
            columns.setInputs(inputs);
        }
    }
}

} // namespace basislab
