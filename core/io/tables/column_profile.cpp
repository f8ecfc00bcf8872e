#include "core/io/tables/column_profile.h"

#include "core/io/tables/date_parsing.h"
#include "core/io/tables/table_errors.h"

#include <algorithm>
#include <cmath>

namespace basislab::tables {
namespace {

ColumnType inferColumnType(const std::vector<const SampleRow*>& rows, int column) {
    const auto countCells = [&](CellType type) {
        return std::ranges::count_if(rows, [&](const SampleRow* row) {
            return column < row->size() && row->cells[column].type == type;
        });
    };
    const auto numberCount = countCells(CellType::number) + countCells(CellType::notFinite);
    const auto dateCount = countCells(CellType::date);
    const auto timeCount = countCells(CellType::timeOfDay);
    if (countCells(CellType::text) > numberCount + dateCount + timeCount) {
        return ColumnType::text;
    }
    if (numberCount + dateCount + timeCount == 0) {
        return ColumnType::empty;
    }
    if (numberCount > dateCount + timeCount) {
        return ColumnType::numbers;
    }
    return dateCount >= timeCount ? ColumnType::dates : ColumnType::timesOfDay;
}

ColumnProfile computeColumnProfile(const std::vector<const SampleRow*>& rows, int column) {
    ColumnProfile profile{inferColumnType(rows, column)};
    profile.hasCompactDates = profile.type == ColumnType::numbers;
    double previousValue = noValue;
    int stepCount = 0;
    int increaseCount = 0;
    int repeatCount = 0;
    for (const SampleRow* row : rows) {
        if (const double value = column < row->size() ? row->cells[column].getValue() : noValue;
            !std::isnan(value)) {
            stepCount += std::isnan(previousValue) ? 0 : 1;
            increaseCount += value > previousValue ? 1 : 0;
            repeatCount += value == previousValue ? 1 : 0;
            profile.hasTimesOfDay = profile.hasTimesOfDay || std::fmod(value, secondsPerDay) != 0;
            profile.hasCompactDates = profile.hasCompactDates && !std::isnan(parseCompactDate(value, false));
            previousValue = value;
        }
    }
    profile.isConstant = stepCount >= 2 && repeatCount == stepCount;
    profile.isIncreasing = stepCount >= 1 && increaseCount >= 0.9 * stepCount;
    return profile;
}

[[noreturn]] void throwNoNumbersError(const std::vector<SampleRow>& rows) {
    if (rows.empty()) {
        throwTableError("The table is empty.");
    }
    const SampleRow& exampleRow = rows[rows.size() > 1 ? 1 : 0];
    const QString message = QString("The table has no rows of numbers; line %1 is %2.")
                                .arg(exampleRow.position.line)
                                .arg(quoteExcerpt(exampleRow.line));
    if (std::ranges::none_of(exampleRow.line, isDigit)) {
        throwTableError(message);
    }
    throw FormatError(FormatField::delimiter, message);
}

} // namespace

std::vector<const SampleRow*> findTypicalRows(const TableSample& sample) {
    std::vector<const SampleRow*> typicalRows;
    for (int minValueCount = 2; minValueCount > 0 && typicalRows.empty(); --minValueCount) {
        for (const SampleRow& row : sample.rows) {
            if (row.rawCellCount == sample.typicalCellCount && row.countValues() >= minValueCount) {
                typicalRows.push_back(&row);
            }
        }
    }
    if (sample.parseError && (typicalRows.empty() || sample.typicalCellCount < 2)) {
        std::rethrow_exception(sample.parseError);
    }
    if (typicalRows.empty()) {
        throwNoNumbersError(sample.rows);
    }
    if (sample.typicalCellCount < 2) {
        throw FormatError(
            FormatField::delimiter,
            formatLineMessage(typicalRows.front()->position.line,
                              "the table has only one column; it needs one for x and one for t."));
    }
    return typicalRows;
}

std::vector<ColumnProfile> computeColumnProfiles(const std::vector<const SampleRow*>& rows) {
    std::vector<ColumnProfile> profiles(std::ranges::max(rows, {}, &SampleRow::size)->size());
    for (int column = 0; column < std::ssize(profiles); ++column) {
        profiles[column] = computeColumnProfile(rows, column);
    }
    return profiles;
}

bool isFirstColumnInteger(const std::vector<const SampleRow*>& rows) {
    return std::ranges::all_of(rows, [](const SampleRow* row) {
        const double value = row->cells.front().getValue();
        return std::isnan(value) || (value >= 0 && value == std::floor(value));
    });
}

} // namespace basislab::tables
