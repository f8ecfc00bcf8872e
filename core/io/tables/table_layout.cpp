#include "core/io/tables/table_layout.h"

#include "core/io/tables/column_names.h"
#include "core/io/tables/header_detection.h"
#include "core/io/tables/missing_marks.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>
#include <span>

namespace basislab::tables {
namespace {

constexpr int maxPreviewRowCount = 50;
constexpr int maxHeaderRowCount = 6;
constexpr std::size_t maxPreambleBytes = 1 << 16;

bool isRowNameHeader(const QString& name) {
    static const QRegularExpression headerPattern(
        R"(^(|#|id|index|n[or]\.?|obs|row|row[._ ]?names?|unnamed: 0)$)",
        QRegularExpression::CaseInsensitiveOption);
    return headerPattern.match(name).hasMatch();
}

void rejectTransposedTable(std::span<const SampleRow> dataRows, const TableStructure& layout) {
    const auto rowCount = std::ssize(dataRows);
    const auto valueColumnCount = std::ranges::count_if(layout.columns, &ColumnProfile::hasValues);
    const bool isWide =
        layout.names.isEmpty() && (rowCount <= 2 || (rowCount < 10 && valueColumnCount >= 3 * rowCount));
    const bool hasRowLabels =
        rowCount == 2 && containsXAndT({dataRows[0].texts.first(), dataRows[1].texts.first()});
    if (layout.columnCount() <= maxColumnCount && ((isWide && valueColumnCount > 2) || hasRowLabels)) {
        throwTableError(
            dataRows.front().position.line,
            QString("the table appears to be transposed, with %1 numbers in a row. Transpose it so that "
                    "each point is a row, or add a header if it already is.")
                .arg(valueColumnCount));
    }
}

void normalizeColumnNames(TableStructure& layout, bool hasIntegerFirstColumn) {
    const int columnCount =
        static_cast<int>(std::max<qsizetype>({layout.columnCount(), layout.names.size(), 2}));
    if (columnCount > maxColumnCount) {
        throwColumnLimitError(layout.dataStart.line);
    }
    if (!layout.names.isEmpty() && isRowNameHeader(layout.names.first()) && hasIntegerFirstColumn &&
        layout.columns.front().type == ColumnType::numbers) {
        layout.columns.front().type = ColumnType::rowNames;
    }
    layout.columns.resize(columnCount);
    layout.names.resize(columnCount);
    for (QString& name : layout.names) {
        name = name.simplified();
    }
}

std::vector<std::string> copyCellTexts(const SampleRow& row) {
    return row.texts | std::views::transform(&QString::toStdString) | std::ranges::to<std::vector>();
}

void applyAnnotations(TableStructure& layout, const SheetAnnotations& annotations) {
    for (int column = 0; column < layout.columnCount(); ++column) {
        layout.columns[column].isHidden = annotations.hiddenColumns.contains(column);
        layout.columns[column].isDuration = annotations.durationColumns.contains(column);
    }
    layout.summaryCells = annotations.summaryCells;
}

} // namespace

QString TableStructure::describeColumn(int column) const {
    return "column " + (names[column].isEmpty() ? QString::number(column + 1) : quoteExcerpt(names[column]));
}

TableStructure detectLayout(std::string_view text, const TableFormat& userFormat,
                            const SheetAnnotations& annotations) {
    const TableSample sample = detectDialect(text, userFormat);
    std::vector<const SampleRow*> typicalRows = findTypicalRows(sample);
    const TableHeader header = detectHeader(sample, typicalRows, userFormat.headerRow);
    const auto dataRows = std::span(sample.rows).subspan(header.firstDataIndex);
    std::erase_if(typicalRows, [&](const SampleRow* row) { return row < dataRows.data(); });
    if (typicalRows.empty()) {
        throw FormatError(FormatField::headerRow, "The table has no rows of numbers below its header.");
    }

    TableStructure layout{userFormat, dataRows.front().position, header.names,
                          computeColumnProfiles(typicalRows)};
    layout.notes = header.notes;
    layout.format.delimiter = sample.delimiter;
    layout.format.headerRow = header.headerLine;
    layout.hashLabels = sample.hashLabels;
    layout.detectsMissingMarks = !userFormat.missingMarks || !(userFormat.missingMarks->isEmpty() ||
                                                               userFormat.missingMarks->contains("none"));
    if (!userFormat.missingMarks) {
        layout.format.missingMarks = findDeclaredMissingMarks(
            decodeUtf8(text.substr(0, std::min(layout.dataStart.offset, maxPreambleBytes))));
    }
    if (!userFormat.headerRow && !sample.parseError) {
        rejectTransposedTable(dataRows, layout);
    }
    normalizeColumnNames(layout, isFirstColumnInteger(typicalRows));
    applyAnnotations(layout, annotations);
    for (int i = std::max(0, header.firstDataIndex - maxHeaderRowCount); i < header.firstDataIndex; ++i) {
        layout.headerRows.push_back(copyCellTexts(sample.rows[i]));
    }
    for (const SampleRow& row : dataRows) {
        std::ranges::for_each(row.cells, [&](const Cell& cell) { layout.decimalMarks.addCell(cell); });
        if (layout.previewRows.size() < maxPreviewRowCount) {
            layout.previewRows.emplace_back(row.texts).resize(layout.columnCount());
            layout.previewLineNumbers.append(row.position.line);
        }
    }
    return layout;
}

} // namespace basislab::tables
