#include "core/io/tables/row_checks.h"

#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_errors.h"

#include <algorithm>

namespace basislab::tables {

void checkRowCount(std::string_view text, const TableStructure& layout) {
    const std::string_view dataText = text.substr(layout.dataStart.offset);
    // Repeated find() is several times faster than std::count, which tests each byte.
    const auto countCharacter = [dataText](char character) {
        int matchCount = 0;
        for (std::size_t offset = dataText.find(character); offset != std::string_view::npos;
             offset = dataText.find(character, offset + 1)) {
            ++matchCount;
        }
        return matchCount;
    };
    const bool endsWithLineBreak = dataText.ends_with('\n') || dataText.ends_with('\r');
    if (std::max(countCharacter('\n'), countCharacter('\r')) + (endsWithLineBreak ? 0 : 1) > maxRowCount) {
        RowReader reader(text, layout.getSyntax(), layout.dataStart);
        for (int rowCount = 1; reader.readNextRow(); ++rowCount) {
            checkRowLimit(rowCount);
        }
    }
}

void checkCellCount(const RowReader& row, const TableStructure& layout) {
    const auto& cells = row.cells();
    const auto cellCount = std::ssize(cells);
    if (cellCount > maxColumnCount) {
        throwColumnLimitError(row.position().line);
    }
    const bool isTooLong = cellCount > layout.columnCount();
    const bool isTooShort = layout.delimiter() == blankDelimiter && row.rawCellCount() > 1 &&
                            row.rawCellCount() < layout.columnCount();
    if (!isTooLong && !isTooShort) {
        return;
    }
    auto firstNoteColumn = std::ssize(layout.columns);
    while (firstNoteColumn > 0 && layout.columns[firstNoteColumn - 1].type == ColumnType::text) {
        --firstNoteColumn;
    }
    const auto isNote = [](std::string_view cell) {
        return cell.empty() || parseCell(cell).type == CellType::text;
    };
    if (cellCount < firstNoteColumn || !std::all_of(cells.begin() + firstNoteColumn, cells.end(), isNote)) {
        throwCellCountError(row.position().line, cellCount, layout.columnCount(), layout.delimiter());
    }
}

bool isFootnoteStart(std::string_view text, const TableStructure& layout, const RowReader& firstRow,
                     bool followsEmptyLine) {
    constexpr std::size_t maxFootnoteBytes = 4000;
    const bool isBlankDelimited = layout.delimiter() == blankDelimiter;
    if (text.size() - firstRow.position().offset > maxFootnoteBytes ||
        (firstRow.cells().size() > 1 && !followsEmptyLine && !isBlankDelimited) ||
        parseCell(firstRow.cells().front()).type != CellType::text || firstRow.line().starts_with('#')) {
        return false;
    }
    for (RowReader row(text, layout.getSyntax(), firstRow.position()); row.readNextRow();) {
        const auto cellCount = std::ssize(row.cells());
        const auto valueCount = std::ranges::count_if(row.cells(), holdsValue);
        // With blanks as the delimiter, the numbers in a sentence are separate cells.
        const bool isSentence =
            isBlankDelimited && cellCount != layout.columnCount() && 2 * valueCount < cellCount;
        if (valueCount > 0 && !isSentence) {
            return false;
        }
    }
    return true;
}

} // namespace basislab::tables
