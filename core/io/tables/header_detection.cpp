#include "core/io/tables/header_detection.h"

#include "core/base/samples.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/column_profile.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace basislab::tables {
namespace {

/// Returns whether `row` is a header such as ",0,1", which pandas writes for a data frame without column
/// names.
bool isNumberedHeader(const SampleRow& row) {
    for (int i = 0; i < row.size(); ++i) {
        if (row.texts[i] != (i == 0 ? QString() : QString::number(i - 1))) {
            return false;
        }
    }
    return row.size() > 2;
}

bool isYear(const Cell& cell) {
    const double value = cell.candidates[decimalPointIndex];
    return cell.type == CellType::number && !cell.hasUnit && value >= 1750 && value <= 2100 &&
           value == std::floor(value);
}

class HeaderDetector {
public:
    HeaderDetector(const TableSample& sample, const std::vector<const SampleRow*>& typicalRows)
        : sample_(sample), typicalRows_(typicalRows), columns_(computeColumnProfiles(typicalRows)) {
        const auto firstNumericRow =
            std::ranges::find_if(typicalRows, [&](const SampleRow* row) { return !hasText(*row); });
        anchorIndex_ = static_cast<int>(
            (firstNumericRow == typicalRows.end() ? typicalRows.front() : *firstNumericRow) - &getRow(0));
        firstDataIndex_ = anchorIndex_;
        while (firstDataIndex_ > 0 && mayBeData(getRow(firstDataIndex_ - 1))) {
            --firstDataIndex_;
        }
    }

    TableHeader detect(std::optional<int> headerLine) {
        if (headerLine > 0) {
            readHeaderAtLine(*headerLine);
        } else if (!sample_.declaredNames.isEmpty()) {
            header_.names = sample_.declaredNames;
            firstDataIndex_ = 0;
        } else if (!headerLine && !findNumericHeader() && !findTextHeader()) {
            handleMissingHeader();
        }
        header_.firstDataIndex = firstDataIndex_;
        return header_;
    }

private:
    int columnCount() const { return static_cast<int>(columns_.size()); }
    int rowCount() const { return static_cast<int>(sample_.rows.size()); }
    const SampleRow& getRow(int index) const { return sample_.rows[index]; }
    std::span<const SampleRow> getDataRows() const {
        return std::span(sample_.rows).subspan(firstDataIndex_);
    }
    bool isAdjacentToNext(int index) const {
        return getRow(index).position.line + 1 == getRow(index + 1).position.line;
    }

    /// Returns whether `row` has a text cell (if `searchesText`) or a value. Tests only the value columns,
    /// since a data row may have text in the others.
    bool hasCell(const SampleRow& row, bool searchesText) const {
        for (int i = 0; i < std::min(columnCount(), row.size()); ++i) {
            const CellType type = row.cells[i].type;
            const bool isText =
                type == CellType::text || (type == CellType::date && columns_[i].type == ColumnType::numbers);
            if (columns_[i].hasValues() && type != CellType::missing && isText == searchesText) {
                return true;
            }
        }
        return false;
    }
    bool hasText(const SampleRow& row) const { return hasCell(row, true); }
    bool hasValues(const SampleRow& row) const { return hasCell(row, false); }

    /// Returns whether `row` may be a data row. Also true for a row with an invalid cell, which must be
    /// reported rather than skipped as a title.
    bool mayBeData(const SampleRow& row) const {
        if (!hasText(row)) {
            return hasValues(row) || row.rawCellCount >= columnCount();
        }
        const bool isNumericText =
            row.line.find_first_not_of("0123456789eE+-.,;| \t") == std::string_view::npos &&
            std::ranges::any_of(row.line, isDigit);
        return (isNumericText && row.size() < columnCount()) ||
               (hasValues(row) && (sample_.delimiter != blankDelimiter || row.size() == columnCount() ||
                                   row.cells.front().isValue()));
    }

    QStringList extractNames(const SampleRow& row) const {
        return sample_.delimiter == blankDelimiter
                   ? joinHeaderWords(row.texts, decodeUtf8(row.line), columnCount())
                   : row.texts;
    }

    /// Returns the cells of header row `index`. In a row of units, "[m]" is a separate cell, not the suffix
    /// of a name.
    QStringList getHeaderCells(int index) const {
        return getRow(index).size() == columnCount() && isUnitsRow(getRow(index).texts)
                   ? getRow(index).texts
                   : extractNames(getRow(index));
    }

    /// Reads the header at `line`. The sample starts at that line, which is row 0 unless the line is a
    /// comment.
    void readHeaderAtLine(int line) {
        const bool isRow = getRow(0).position.line == line;
        const TableSample comment = readSample(sample_.firstLine, sample_.delimiter);
        if (!isRow && comment.rows.empty()) {
            throw FormatError(FormatField::headerRow, formatLineMessage(line, "the header row is empty."));
        }
        QList<QStringList> headerRows{extractNames(isRow ? getRow(0) : comment.rows.front())};
        firstDataIndex_ = isRow ? 1 : 0;
        while (firstDataIndex_ < anchorIndex_ && !hasValues(getRow(firstDataIndex_)) &&
               hasText(getRow(firstDataIndex_))) {
            headerRows.append(getRow(firstDataIndex_++).texts);
        }
        header_.names = mergeHeaderRows(headerRows, 0);
        if (header_.names.size() == columnCount() - 1 && firstDataIndex_ < rowCount() &&
            startsWithRowNames()) {
            header_.names.prepend(QString());
        }
        header_.headerLine = line;
    }

    /// Returns whether `header` holds sorted years above columns of other values. Less evidence is required
    /// if it also has a text or empty cell.
    bool isYearHeader(const SampleRow& header) const {
        Values years;
        int valueCountBelow = 0;
        int yearCountBelow = 0;
        for (int i = 0; i < header.size(); ++i) {
            if (!header.cells[i].isValue()) {
                continue;
            }
            years.push_back(isYear(header.cells[i]) ? header.cells[i].getValue() : noValue);
            for (const SampleRow* dataRow : typicalRows_) {
                const bool isValueBelow =
                    dataRow > &header && i < dataRow->size() && dataRow->cells[i].isValue();
                valueCountBelow += isValueBelow ? 1 : 0;
                yearCountBelow +=
                    isValueBelow && std::abs(dataRow->cells[i].getValue() - 2000) < 1000 ? 1 : 0;
            }
        }
        const auto isStrictlySorted = [&](auto order) {
            return std::ranges::adjacent_find(years, std::not_fn(order)) == years.end();
        };
        const bool hasLabel = std::ssize(years) < header.size();
        return yearCountBelow < valueCountBelow && (hasLabel || yearCountBelow == 0) &&
               !std::isnan(years.front()) && (years.size() > 1 || hasText(header)) &&
               (isStrictlySorted(std::less()) || isStrictlySorted(std::greater()));
    }

    /// Returns whether `row` has a distinct name for each column after the first. False for a title, and for
    /// a row that names groups of columns.
    bool hasNameForEachColumn(const SampleRow& row) const {
        QStringList names = row.texts.mid(1);
        return row.size() >= columnCount() && !names.contains("") && names.removeDuplicates() == 0;
    }

    bool findNumericHeader() {
        int index = firstDataIndex_;
        while (index < anchorIndex_ && !hasValues(getRow(index))) {
            ++index;
        }
        const bool isBelowNames = firstDataIndex_ > 0 && hasNameForEachColumn(getRow(firstDataIndex_ - 1));
        const bool isNumbered = index == 0 && isNumberedHeader(getRow(0));
        if (index + 1 >= rowCount() || isBelowNames || !(isNumbered || isYearHeader(getRow(index)))) {
            return false;
        }
        header_.names = getRow(index).texts;
        header_.headerLine = getRow(index).position.line;
        if (!isNumbered) {
            header_.notes.append(
                {formatLineMessage(header_.headerLine, "the years are read as the columns' names."),
                 FormatField::headerRow});
        }
        firstDataIndex_ = index + 1;
        return true;
    }

    bool findTextHeader() {
        if (firstDataIndex_ > 0 && readHeader(firstDataIndex_ - 1)) {
            // In a row of units, a dash marks a column without a unit.
            if (firstDataIndex_ < anchorIndex_ &&
                std::ranges::all_of(getRow(firstDataIndex_).texts, isEmptyUnit)) {
                ++firstDataIndex_;
            }
            return true;
        }
        // A line between the header and the numbers that is not a header row is an invalid data row.
        if (firstDataIndex_ > 1 && isAdjacentToNext(firstDataIndex_ - 2) &&
            isAdjacentToNext(firstDataIndex_ - 1) && readHeader(firstDataIndex_ - 2)) {
            --firstDataIndex_;
            return true;
        }
        return false;
    }

    /// Reads the header that ends at `lastIndex`, including the rows of equal length above it.
    bool readHeader(int lastIndex) {
        const auto isHeaderRow = [&](int index) {
            const bool hasSameLength = sample_.delimiter == blankDelimiter
                                           ? extractNames(getRow(index)).size() == columnCount()
                                           : getRow(index).rawCellCount == getRow(lastIndex).rawCellCount;
            return isAdjacentToNext(index) && getRow(index).size() > 1 &&
                   (isUnitsRow(getHeaderCells(index + 1)) || (hasSameLength && !hasValues(getRow(index))));
        };
        int topIndex = lastIndex;
        QList<QStringList> headerRows{getHeaderCells(lastIndex)};
        while (topIndex > 0 && headerRows.size() < 5 && isHeaderRow(topIndex - 1)) {
            headerRows.prepend(getHeaderCells(--topIndex));
        }
        const std::optional<int> nameRowIndex = findNameRow(headerRows);
        if (!nameRowIndex || !matchColumnCount(topIndex + *nameRowIndex, lastIndex)) {
            return false;
        }
        header_.names += mergeHeaderRows(headerRows, *nameRowIndex);
        header_.headerLine = getRow(topIndex + *nameRowIndex).position.line;
        return true;
    }

    /// Returns whether row `index` has a name for each column. Adds an empty name for a column of row names
    /// that the header omits.
    bool matchColumnCount(int index, int lastIndex) {
        const bool isBlankDelimited = sample_.delimiter == blankDelimiter;
        const int nameCount = isBlankDelimited ? static_cast<int>(extractNames(getRow(index)).size())
                                               : getRow(index).rawCellCount;
        if (nameCount == columnCount() - 1 && startsWithRowNames()) {
            header_.names = {QString()};
            return true;
        }
        if (isBlankDelimited) {
            return nameCount == columnCount();
        }
        const bool hasTooFewNames =
            std::any_of(columns_.begin() + std::min(nameCount, columnCount()), columns_.end(),
                        [](const ColumnProfile& column) { return column.hasValues(); });
        if (hasTooFewNames && isAdjacentToNext(lastIndex)) {
            throwCellCountError(typicalRows_.front()->position.line, columnCount(), nameCount,
                                sample_.delimiter);
        }
        return !hasTooFewNames;
    }

    /// Returns whether the first column holds row names, which R omits from the header. Below "x,t", however,
    /// an unquoted 1,2,5 may be 1 and 2.5.
    bool startsWithRowNames() const {
        const auto startsWithRowNumber = [&](const SampleRow& row) {
            return row.cells.front().candidates[decimalPointIndex] == &row - getDataRows().data() + 1;
        };
        const bool isQuoted =
            typicalRows_.back()->line.starts_with('"') && isFirstColumnInteger(typicalRows_);
        if (columns_.front().type == ColumnType::text || isQuoted) {
            return true;
        }
        rejectSpacedThousands();
        return sample_.delimiter != ',' && std::ranges::all_of(getDataRows(), startsWithRowNumber);
    }

    /// Throws if spaces may be both the delimiter and the thousands separator: below the header "x t", the
    /// row 1 2 500 may be 1 and 2500.
    void rejectSpacedThousands() const {
        static const QRegularExpression groupedPattern(R"((^|\s)-?\d{1,3} \d{3}\b)");
        const auto isGrouped = [](const SampleRow& row) {
            return groupedPattern.match(decodeUtf8(row.line)).hasMatch();
        };
        if (sample_.delimiter == blankDelimiter && std::ranges::all_of(getDataRows(), isGrouped)) {
            const SampleRow& firstRow = getRow(firstDataIndex_);
            throwTableError(firstRow.position.line,
                            QString("%1 is ambiguous: a space may separate columns or thousands. "
                                    "Name every column, or remove the spaces inside numbers.")
                                .arg(quoteExcerpt(firstRow.line)));
        }
    }

    void handleMissingHeader() {
        rejectSingleDecimalCommaColumn();
        // A line such as "Samples,133" is a note if the next row is not on the next line.
        for (int i = firstDataIndex_; i < anchorIndex_; ++i) {
            firstDataIndex_ = hasText(getRow(i)) && !isAdjacentToNext(i) ? i + 1 : firstDataIndex_;
        }
        const SampleRow& firstRow = getRow(firstDataIndex_);
        if (hasText(firstRow)) {
            throw FormatError(
                FormatField::headerRow,
                formatLineMessage(firstRow.position.line,
                                  QString("%1 has text where the rows below have a number. It may be "
                                          "the header, or a row with an invalid cell.")
                                      .arg(quoteExcerpt(firstRow.line))));
        }
        // NumPy and gnuplot write the header as a comment: "# x t".
        for (const SampleRow& header : readSample(firstRow.comment, sample_.delimiter).rows) {
            if (const QStringList names = extractNames(header);
                names.size() == columnCount() && header.countValues() == 0) {
                header_.names = names;
                header_.headerLine = firstRow.commentLine;
            }
        }
        if (header_.names.isEmpty() && firstRow.cells.front().type == CellType::text) {
            header_.notes.append(
                {formatLineMessage(firstRow.position.line,
                                   QString("%1 is read as a point, but may name the columns.")
                                       .arg(quoteExcerpt(firstRow.line))),
                 FormatField::headerRow});
        }
    }

    void rejectSingleDecimalCommaColumn() const {
        const auto isOneNumber = [&](const SampleRow& row) { return holdsValue(row.line); };
        if (sample_.delimiter == ',' && firstDataIndex_ > 0 && getRow(firstDataIndex_ - 1).size() == 1 &&
            isAdjacentToNext(firstDataIndex_ - 1) && std::ranges::all_of(getDataRows(), isOneNumber)) {
            throwTableError(getDataRows().front().position.line,
                            QString("%1 under a single name may be one column with decimal "
                                    "commas. Give the table two named columns.")
                                .arg(quoteExcerpt(getDataRows().front().line)));
        }
    }

    const TableSample& sample_;
    const std::vector<const SampleRow*>& typicalRows_;
    std::vector<ColumnProfile> columns_;
    int anchorIndex_ = 0; ///< The index of the first row that is certainly data.
    int firstDataIndex_ = 0;
    TableHeader header_;
};

} // namespace

TableHeader detectHeader(const TableSample& sample, const std::vector<const SampleRow*>& typicalRows,
                         std::optional<int> headerLine) {
    return HeaderDetector(sample, typicalRows).detect(headerLine);
}

} // namespace basislab::tables
