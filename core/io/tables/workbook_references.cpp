#include "core/io/tables/workbook_references.h"

#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <optional>

namespace basislab::tables {
namespace {

bool isColumnLetter(char c) {
    return c >= 'A' && c <= 'Z';
}

constexpr std::string_view referenceCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$";

/// Returns the first range in `formula` that lies on the same sheet and in the column of `cell`.
std::optional<CellRange> findRangeInSameColumn(CellAddress cell, std::string_view formula) {
    for (std::size_t colon = formula.find(':'); colon < formula.size();
         colon = formula.find(':', colon + 1)) {
        const std::size_t start = formula.substr(0, colon).find_last_not_of(referenceCharacters) + 1;
        const std::size_t end = formula.find_first_not_of(referenceCharacters, colon + 1);
        const CellRange range = parseCellRange(formula.substr(start, end - start));
        const bool isOnOtherSheet = start > 0 && formula[start - 1] == '!';
        if (!isOnOtherSheet && range.first.column == cell.column && range.last.column == cell.column) {
            return range;
        }
    }
    return {};
}

bool callsAggregateFunction(std::string_view formula) {
    // A file stores the English names, whatever the language of the spreadsheet.
    static const QRegularExpression functionPattern(
        R"(\b(SUM|SUBTOTAL|AGGREGATE|AVERAGE|AVEDEV|MEDIAN|MODE|MIN|MAX|COUNT|STDEV|VAR|DEVSQ|QUARTILE|)"
        R"(PERCENTILE|GEOMEAN|HARMEAN|TRIMMEAN|SKEW|KURT|CORREL|PEARSON|RSQ|SLOPE|INTERCEPT)[A-Z.]*\()",
        QRegularExpression::CaseInsensitiveOption);
    return functionPattern.match(decodeUtf8(formula)).hasMatch();
}

} // namespace

CellAddress parseCellAddress(std::string_view reference) {
    // This limit is far above any sheet's size, and small enough that the next digit cannot overflow an int.
    constexpr int maxCoordinate = 1 << 24;
    int row = 0;
    int column = 0;
    for (const char c : reference) {
        if (isDigit(c)) {
            row = std::min(10 * row + (c - '0'), maxCoordinate);
        } else if (isColumnLetter(c)) {
            column = std::min(26 * column + (c - 'A' + 1), maxCoordinate);
        }
    }
    return {.row = row, .column = column - 1};
}

CellRange parseCellRange(std::string_view reference) {
    const std::size_t colon = reference.find(':');
    return {.first = parseCellAddress(reference.substr(0, colon)),
            .last = parseCellAddress(colon < reference.size() ? reference.substr(colon + 1) : reference)};
}

void AggregateFormulas::addFormula(CellAddress cell, std::string_view formula) {
    if (const auto range = findRangeInSameColumn(cell, formula); range && callsAggregateFunction(formula)) {
        lastRangeRows_[{cell.row, cell.column}] = range->last.row;
    }
}

std::set<std::pair<int, int>> AggregateFormulas::findSummaryCells() const {
    std::set<std::pair<int, int>> cells;
    for (const auto& entry : lastRangeRows_) {
        const auto isShiftedCopy = [&](int rowOffset) {
            const auto otherRange = lastRangeRows_.find({entry.first.first + rowOffset, entry.first.second});
            return otherRange != lastRangeRows_.end() && otherRange->second == entry.second + rowOffset;
        };
        // Two consecutive shifted formulas may be a subtotal and the grand total. Three are a recurrence.
        const bool isRecurrence = (isShiftedCopy(1) && (isShiftedCopy(2) || isShiftedCopy(-1))) ||
                                  (isShiftedCopy(-1) && isShiftedCopy(-2));
        if (!isRecurrence) {
            cells.insert(entry.first);
        }
    }
    return cells;
}

} // namespace basislab::tables
