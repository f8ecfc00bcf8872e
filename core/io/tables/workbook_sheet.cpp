#include "core/io/tables/workbook_sheet.h"

#include "core/base/progress.h"
#include "core/io/tables/row_reader.h"
#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_errors.h"
#include "core/io/tables/workbook_references.h"
#include "core/io/tables/xml_scanner.h"

#include <algorithm>
#include <bitset>
#include <span>

namespace basislab::tables {
namespace {

constexpr int maxSheetRow = 1 << 20;

using ColumnSet = std::bitset<maxColumnCount>;

/// Joins rows into CSV lines that all have the same number of cells.
class CsvWriter {
public:
    void writeRow(int row, std::span<const std::string> cells) {
        const std::size_t start = text_.size();
        for (const std::string& cell : cells) {
            appendCell(cell);
            text_ += ',';
        }
        text_.pop_back();
        lines_.resize(row);
        lines_.back() = {.size = static_cast<int>(text_.size() - start),
                         .cellCount = static_cast<int>(cells.size())};
        columnCount_ = std::max(columnCount_, lines_.back().cellCount);
        checkByteCount(std::ssize(text_), "The unpacked workbook");
    }

    QByteArray finish() const {
        QByteArray csv;
        csv.reserve(std::ssize(text_) + std::ssize(lines_));
        qsizetype start = 0;
        for (const Line& line : lines_) {
            csv.append(text_.data() + start, line.size);
            csv.append(line.cellCount > 0 ? columnCount_ - line.cellCount : 0, ',').append('\n');
            start += line.size;
            checkByteCount(csv.size(), "The unpacked workbook");
        }
        return csv;
    }

private:
    struct Line {
        int size = 0;
        int cellCount = 0;
    };

    void appendCell(const std::string& cell) {
        // In a sheet, only "# " starts a comment. Quoting prevents a label such as #3 or % from being read as
        // a comment.
        const bool resemblesComment = parseComment(cell) && !cell.starts_with("# ");
        if (resemblesComment || cell.contains(',') || cell.contains('"')) {
            text_ += '"' + QByteArray::fromStdString(cell).replace("\"", "\"\"").toStdString() + '"';
        } else {
            text_ += cell;
        }
    }

    std::string text_;
    std::vector<Line> lines_;
    int columnCount_ = 0;
};

/// Repeats the value of a merged range in each of its rows, and clears the other cells that it covers.
class MergedCells {
public:
    /// Reads the merged ranges in advance, because they follow the rows in `sheetXml`.
    explicit MergedCells(std::string_view sheetXml) {
        const std::size_t nameOffset = sheetXml.find("mergeCells", sheetXml.rfind("sheetData"));
        if (nameOffset == std::string_view::npos) {
            return;
        }
        XmlScanner xml(sheetXml.substr(std::min(sheetXml.rfind('<', nameOffset), nameOffset)));
        xml.findChild(0);
        while (xml.findChild(1)) {
            const CellRange range = parseCellRange(xml.getAttribute("ref"));
            if (range.first.column >= 0 && range.first.column < maxColumnCount) {
                pendingRanges_.push_back(range);
            }
        }
        std::ranges::sort(pendingRanges_, std::greater(), [](CellRange range) { return range.first.row; });
    }

    /// Applies the merged ranges to `cells`. `row` must increase from call to call. `cells` has
    /// `maxColumnCount` elements, of which the first `cellCount` are in use. Returns the new cell count.
    int applyToRow(int row, std::span<std::string> cells, int cellCount) {
        std::erase_if(activeRanges_,
                      [row](const ActiveRange& activeRange) { return activeRange.range.last.row < row; });
        for (; !pendingRanges_.empty() && pendingRanges_.back().first.row <= row; pendingRanges_.pop_back()) {
            if (const CellRange range = pendingRanges_.back(); range.last.row >= row) {
                // A merged heading is not repeated, since it would look like a second header row.
                const std::string& text = cells[range.first.column];
                const bool isRepeated = range.first.row == row && holdsValue(text);
                activeRanges_.push_back({.range = range, .value = isRepeated ? text : ""});
            }
        }
        if (activeRanges_.size() > maxColumnCount) {
            throwWorkbookError("its merged cells overlap");
        }
        for (const auto& [range, value] : activeRanges_) {
            for (int column = range.first.column + 1; column <= std::min(range.last.column, cellCount - 1);
                 ++column) {
                cells[column].clear();
            }
            if (row > range.first.row) {
                cells[range.first.column] = value;
                cellCount = std::max(cellCount, range.first.column + 1);
            }
        }
        return cellCount;
    }

private:
    struct ActiveRange {
        CellRange range;
        std::string value;
    };

    std::vector<CellRange> pendingRanges_; ///< Sorted by descending first row.
    std::vector<ActiveRange> activeRanges_;
};

/// Returns whether the current `row` or `col` element is hidden, or has a `sizeAttribute` of 0.
bool isHiddenElement(const XmlScanner& xml, std::string_view sizeAttribute) {
    const std::string_view size = xml.getAttribute(sizeAttribute);
    const std::string_view hiddenAttribute = xml.getAttribute("hidden");
    return hiddenAttribute == "1" || hiddenAttribute == "true" ||
           (!size.empty() && parseCell(size).getValue() == 0);
}

class SheetConverter {
public:
    SheetConverter(std::string_view xml, const WorkbookContext& context, const ColumnSet& uncalculatedColumns)
        : xml_(xml), context_(context), uncalculatedColumns_(uncalculatedColumns), mergedCells_(xml),
          cells_(maxColumnCount) {}

    Sheet convert() {
        xml_.findChild(0);
        while (xml_.findChild(1)) {
            if (xml_.name() == "cols" && !context_.includesHiddenCells) {
                readColumns();
            } else if (xml_.name() == "sheetData") {
                while (xml_.findChild(2)) {
                    readRow();
                }
            }
        }
        for (int column = 0; column < maxColumnCount; ++column) {
            if (hiddenColumns_[column] && usedColumns_[column]) {
                sheet_.annotations.hiddenColumns.insert(column);
            }
        }
        sheet_.annotations.summaryCells = aggregates_.findSummaryCells();
        sheet_.csv = writer_.finish();
        return std::move(sheet_);
    }

    /// Returns the columns in which every formula has the saved value 0. Valid after convert().
    ColumnSet findColumnsOfZeroFormulas() const { return zeroFormulaColumns_ & ~nonzeroFormulaColumns_; }

private:
    void readColumns() {
        while (xml_.findChild(2)) {
            const int firstColumn = std::max(parseCellAddress(xml_.getAttribute("min")).row, 1);
            const int lastColumn = std::min(parseCellAddress(xml_.getAttribute("max")).row, maxColumnCount);
            const bool isHidden = isHiddenElement(xml_, "width");
            for (int number = firstColumn; isHidden && number <= lastColumn; ++number) {
                hiddenColumns_.set(number - 1);
            }
        }
    }

    void readRow() {
        const std::string_view reference = xml_.getAttribute("r");
        const int row = reference.empty() ? row_ + 1 : parseCellAddress(reference).row;
        if (row <= row_ || row > maxSheetRow) {
            throwWorkbookError("its rows are out of order");
        }
        row_ = row;
        if (++rowCount_ % 1024 == 0) {
            throwIfCancelled(xml_.getProgress());
        }
        const bool isHidden = !context_.includesHiddenCells && isHiddenElement(xml_, "ht");
        int cellCount = mergedCells_.applyToRow(row_, cells_, readCells());
        while (cellCount > 0 && cells_[cellCount - 1].empty()) {
            --cellCount;
        }
        const std::span cells(cells_.data(), cellCount);
        if (!cells.empty() && isHidden) {
            ++sheet_.hiddenRowCount;
        } else if (!cells.empty()) {
            writer_.writeRow(row_, cells);
        }
        for (std::string& cell : cells) {
            sheet_.valueCount += sheet_.valueCount < minTableValueCount && holdsValue(cell) ? 1 : 0;
            cell.clear();
        }
    }

    /// Fills `cells_` from the current row, and returns the number of columns up to its last value.
    int readCells() {
        int cellCount = 0;
        for (int column = -1; xml_.findChild(3);) {
            if (xml_.name() != "c") {
                continue;
            }
            const std::string_view reference = xml_.getAttribute("r");
            column = reference.empty() ? column + 1 : parseCellAddress(reference).column;
            readSheetCell(xml_, context_, cell_);
            if (cell_.text.empty()) {
                continue;
            }
            if (column >= maxColumnCount) {
                throwColumnLimitError(row_);
            }
            if (column < cellCount) {
                throwWorkbookError("its cells are out of order");
            }
            storeCell(column);
            cellCount = column + 1;
        }
        return cellCount;
    }

    void storeCell(int column) {
        if (cell_.formula) {
            (cell_.isZero ? zeroFormulaColumns_ : nonzeroFormulaColumns_).set(column);
            if (!cell_.isFilledDown) {
                aggregates_.addFormula({.row = row_, .column = column}, *cell_.formula);
            }
            if (uncalculatedColumns_[column]) {
                cell_.text = formatUncalculatedFormula(*cell_.formula);
            }
        }
        if (cell_.isDuration) {
            sheet_.annotations.durationColumns.insert(column);
        }
        usedColumns_.set(column);
        cells_[column].swap(cell_.text);
    }

    XmlScanner xml_;
    const WorkbookContext& context_;
    ColumnSet uncalculatedColumns_;
    MergedCells mergedCells_;
    std::vector<std::string> cells_; ///< The current row, by column.
    SheetCell cell_;
    int row_ = 0;
    int rowCount_ = 0;
    ColumnSet hiddenColumns_;
    ColumnSet usedColumns_;
    ColumnSet zeroFormulaColumns_;
    ColumnSet nonzeroFormulaColumns_;
    AggregateFormulas aggregates_;
    CsvWriter writer_;
    Sheet sheet_;
};

} // namespace

Sheet convertSheet(std::string_view xml, const WorkbookContext& context) {
    SheetConverter converter(xml, context, {});
    Sheet sheet = converter.convert();
    // Libraries such as XlsxWriter save 0 for every formula. One 0 among other results is a real value.
    if (const ColumnSet columns = converter.findColumnsOfZeroFormulas();
        context.mayHavePlaceholders && columns.any()) {
        return SheetConverter(xml, context, columns).convert();
    }
    return sheet;
}

} // namespace basislab::tables
