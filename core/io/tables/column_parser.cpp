#include "core/io/tables/column_parser.h"

#include "core/base/time_text.h"
#include "core/io/tables/date_parsing.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace basislab::tables {
namespace {

constexpr int monthFirstIndex = static_cast<int>(DateOrder::monthFirst);
constexpr int dayFirstIndex = static_cast<int>(DateOrder::dayFirst);
constexpr int yearFirstIndex = static_cast<int>(DateOrder::yearFirst);

/// Returns the ratio of the longest to the shortest gap between consecutive distinct days.
double computeGapRatio(Values seconds) {
    std::ranges::sort(seconds);
    Interval gapRange{std::numeric_limits<double>::infinity(), 0};
    for (std::size_t i = 1; i < seconds.size(); ++i) {
        if (const double gap =
                std::floor(seconds[i] / secondsPerDay) - std::floor(seconds[i - 1] / secondsPerDay);
            gap > 0) {
            gapRange = {std::min(gapRange.low, gap), std::max(gapRange.high, gap)};
        }
    }
    return std::max(1.0, gapRange.high / gapRange.low);
}

/// Returns whether `text` may be a year range: 2009-10 is October 2009 or the academic year 2009/10.
bool mayBeYearRange(std::string_view text) {
    static const QRegularExpression yearRangePattern(R"(^\d\d(\d\d)[-/](\d\d)$)");
    const auto match = yearRangePattern.match(decodeUtf8(text));
    return match.hasMatch() && match.captured(1).toInt() + 1 == match.captured(2).toInt();
}

QString describeParsedDate(const QString& text, int convention) {
    const double year = toDecimalYear(parseCell(text.toStdString()).candidates[convention]);
    return "is read as " + QString::fromStdString(formatTime(year, TimeScale::date, 1 / 365.0));
}

} // namespace

void DecimalMarks::addCell(const Cell& cell) {
    if (cell.type == CellType::number) {
        hasPoint = hasPoint || std::isnan(cell.candidates[decimalCommaIndex]);
        hasComma = hasComma || std::isnan(cell.candidates[decimalPointIndex]);
    }
}

void ColumnParser::CellEvidence::recordIf(bool condition, std::string_view cell, int cellLine) {
    if (condition && !isSet()) {
        *this = {cellLine, decodeUtf8(cell)};
    }
}

ColumnParser::ColumnParser(QString label, TableFormat format)
    : label_(std::move(label)), format_(std::move(format)) {
    for (const QString& mark : *format_.missingMarks) {
        missingNumbers_.push_back(parseCell(mark.toStdString()).getValue());
    }
}

bool ColumnParser::isMarkedMissing(std::string_view text, const Cell& cell) const {
    if (cell.type == CellType::text) {
        return format_.missingMarks->contains(decodeUtf8(text), Qt::CaseInsensitive);
    }
    const bool isComma = format_.decimalMark == ',';
    return std::ranges::contains(missingNumbers_,
                                 isComma ? cell.candidates[decimalCommaIndex] : cell.getValue());
}

Cell ColumnParser::parseValue(std::string_view text, int line) {
    const Cell cell = parseCell(text);
    if (cell.type == CellType::missing || (!missingNumbers_.empty() && isMarkedMissing(text, cell))) {
        return {CellType::missing};
    }
    if (cell.type == CellType::text && text.starts_with('=')) {
        throwTableError(formatCellMessage({line, decodeUtf8(text)},
                                          "is a formula with no value. Save the file from a spreadsheet."));
    }
    if (cell.type == CellType::text || cell.type == CellType::notFinite) {
        throw FormatError(
            FormatField::missingMarks,
            formatCellMessage({line, decodeUtf8(text)},
                              QString("is %1. Correct the cell, or mark it as missing.")
                                  .arg(cell.isValue() ? "infinite or outside the double-precision range"
                                                      : "not a number or a date")));
    }
    if (cell.type != cellType_ && firstCell_.isSet()) {
        throwTableError(formatMismatch(firstCell_, {line, decodeUtf8(text)}, "dates, times or numbers"));
    }
    cellType_ = cell.type;
    firstCell_.recordIf(true, text, line);
    for (std::size_t i = 0; i < counterexamples_.size(); ++i) {
        counterexamples_[i].recordIf(std::isnan(cell.candidates[i]), text, line);
    }
    ambiguousCell_.recordIf(std::islessgreater(cell.candidates[0], cell.candidates[1]), text, line);
    shortYearCell_.recordIf(cell.hasShortYear, text, line);
    areAllYearRanges_ = areAllYearRanges_ && mayBeYearRange(text);
    cellWithoutUnit_.recordIf(!cell.hasUnit && cell.candidates[0] != 0, text, line);
    if (cell.hasUnit) {
        checkUnit(text, line);
    }
    hasHundreds_ =
        hasHundreds_ || (cell.candidates[0] == cell.candidates[1] && std::abs(cell.candidates[0]) >= 100);
    return cell;
}

void ColumnParser::checkUnit(std::string_view text, int line) {
    if (!cellWithUnit_.isSet()) {
        cellWithUnit_.recordIf(true, text, line);
        unit_ = findUnit(text);
    } else if (findUnit(text) != unit_) {
        throwTableError(formatMismatch(cellWithUnit_, {line, decodeUtf8(text)}, "units"));
    }
}

void ColumnParser::appendCell(const Cell& cell) {
    // The decimal comma's values are stored only while they are valid and differ from the decimal point's.
    const bool hasCommaValues = !counterexamples_[decimalCommaIndex].isSet() &&
                                (ambiguousCell_.isSet() || counterexamples_[decimalPointIndex].isSet());
    if (cell.type == CellType::date || hasCommaValues) {
        if (candidates_[1].empty()) {
            candidates_[1] = candidates_[0];
        }
        candidates_[1].push_back(cell.candidates[1]);
    }
    candidates_[0].push_back(cell.candidates[0]);
    if (cell.type == CellType::date) {
        candidates_[2].push_back(cell.candidates[2]);
    }
}

ParsedColumn ColumnParser::finish(DecimalMarks tableMarks) {
    if (cellType_ == CellType::number) {
        finishNumbers(tableMarks);
    } else if (cellType_ == CellType::date) {
        finishDates();
    } else {
        column_.timeScale = TimeScale::clock;
        column_.values = std::move(candidates_[0]);
        static const QRegularExpression hoursMinutesPattern(R"(^\d+:\d\d$)");
        if (hoursMinutesPattern.match(firstCell_.text).hasMatch()) {
            column_.notes.append(
                {formatCellMessage(firstCell_, "is read as hours and minutes, and counted in seconds.")});
        }
    }
    return std::move(column_);
}

void ColumnParser::finishNumbers(DecimalMarks tableMarks) {
    // In a column that contains 10%, a plain 0.12 may mean 12% or 0.12%.
    if ((unit_ == "%" || unit_ == "‰") && cellWithoutUnit_.isSet()) {
        throwTableError(formatMismatch(cellWithUnit_, cellWithoutUnit_, "units"));
    }
    const int convention = selectDecimalConvention(tableMarks);
    column_.values = std::move(candidates_[candidates_[convention].empty() ? decimalPointIndex : convention]);
    column_.unit = decodeUtf8(unit_);
    if (ambiguousCell_.isSet() || counterexamples_[decimalPointIndex].isSet() ||
        counterexamples_[decimalCommaIndex].isSet()) {
        column_.decimalMark = convention == decimalCommaIndex ? ',' : '.';
    }
}

void ColumnParser::finishDates() {
    if (areAllYearRanges_ && candidates_[0].size() > 1) {
        throwTableError(formatCellMessage(
            firstCell_, "is ambiguous: it may be a month or a season. Write the year alone, or add a day."));
    }
    const int convention = selectDateConvention();
    column_.timeScale = TimeScale::date;
    column_.values = std::move(candidates_[convention]);
    std::ranges::transform(column_.values, column_.values.begin(), toDecimalYear);
    if (ambiguousCell_.isSet() || std::ranges::any_of(counterexamples_, &CellEvidence::isSet) ||
        shortYearCell_.isSet()) {
        column_.dateOrder = static_cast<DateOrder>(convention);
    }
    if (shortYearCell_.isSet()) {
        column_.notes.append(
            {formatCellMessage(shortYearCell_, describeParsedDate(shortYearCell_.text, convention) +
                                                   QString(": years of two digits lie from %1 to %2.")
                                                       .arg(earliestShortYear)
                                                       .arg(earliestShortYear + 99))});
    }
}

QString ColumnParser::formatCellMessage(const CellEvidence& cell, const QString& statement) const {
    return formatLineMessage(cell.line,
                             QString("%1 in %2 %3").arg(quoteExcerpt(cell.text), label_, statement));
}

QString ColumnParser::formatMismatch(const CellEvidence& lhs, const CellEvidence& rhs,
                                     const char* cause) const {
    const CellEvidence& earlierCell = lhs.line < rhs.line ? lhs : rhs;
    return formatCellMessage(
        lhs.line < rhs.line ? rhs : lhs,
        QString("is inconsistent with %1 on line %2: the column mixes %3.")
            .arg(quoteExcerpt(earlierCell.text), QString::number(earlierCell.line), cause));
}

int ColumnParser::checkConvention(int convention, FormatField field) const {
    if (counterexamples_[convention].isSet()) {
        throw FormatError(
            field,
            formatCellMessage(
                counterexamples_[convention],
                QString("is invalid with the chosen %1.").arg(getFormatSetting(field).label.toLower())));
    }
    return convention;
}

int ColumnParser::selectDecimalConvention(DecimalMarks tableMarks) {
    if (format_.decimalMark) {
        return checkConvention(format_.decimalMark == ',' ? decimalCommaIndex : decimalPointIndex,
                               FormatField::decimalMark);
    }
    const CellEvidence& nonPointCell = counterexamples_[decimalPointIndex];
    const CellEvidence& nonCommaCell = counterexamples_[decimalCommaIndex];
    if (nonPointCell.isSet() && nonCommaCell.isSet()) {
        throwTableError(formatMismatch(nonPointCell, nonCommaCell, "decimal points and decimal commas"));
    }
    if (nonPointCell.isSet()) {
        return decimalCommaIndex;
    }
    return nonCommaCell.isSet() || !ambiguousCell_.isSet() ? decimalPointIndex
                                                           : inferDecimalConvention(tableMarks);
}

/// Infers the decimal mark of a column whose only evidence is ambiguous, such as 1,234 or 1.234.
int ColumnParser::inferDecimalConvention(DecimalMarks tableMarks) {
    const bool isComma = ambiguousCell_.text.contains(',');
    const char delimiter = *format_.delimiter;
    const bool isFromSpreadsheet = delimiter == ';' || delimiter == '\t';
    const auto selectWithNote = [&](int convention, const char* statement) {
        column_.notes.append({formatCellMessage(ambiguousCell_, statement), FormatField::decimalMark});
        return convention;
    };
    if (tableMarks.hasPoint != tableMarks.hasComma && (tableMarks.hasPoint || isComma || isFromSpreadsheet)) {
        return tableMarks.hasComma ? decimalCommaIndex : decimalPointIndex;
    }
    if (isOneOf(unit_, {"$", "£", "¥"})) {
        return decimalPointIndex;
    }
    if (!tableMarks.hasPoint && !tableMarks.hasComma) {
        // Spreadsheets use the delimiter ';' if the decimal mark is a comma, and ',' otherwise.
        if (isComma && delimiter == ';') {
            return decimalCommaIndex;
        }
        if (isComma && delimiter == ',') {
            return selectWithNote(decimalPointIndex,
                                  "is read as thousands, but the comma may mark decimals.");
        }
        if (!isComma && isFromSpreadsheet && unit_ == "€") {
            return selectWithNote(decimalCommaIndex,
                                  "is read as thousands, but the point may mark decimals.");
        }
        if (!isComma && !isFromSpreadsheet && unit_ != "€") {
            return decimalPointIndex;
        }
        // In a spreadsheet's column that also contains 950, 1.200 is equally likely to be 1.2 or 1200.
        if (!isComma && !(hasHundreds_ && isFromSpreadsheet)) {
            return selectWithNote(decimalPointIndex,
                                  "is read with a decimal point, but the point may mark thousands.");
        }
    }
    throw FormatError(
        FormatField::decimalMark,
        formatCellMessage(ambiguousCell_, QString("is ambiguous: the %1 may mark decimals or thousands.")
                                              .arg(isComma ? "comma" : "point")));
}

/// Returns the date orders that are valid for all cells, are conventional for the separator, and give
/// distinct dates.
std::vector<int> ColumnParser::findValidDateOrders() const {
    static const QRegularExpression dottedPattern(R"(^\d+\.)");
    static const QRegularExpression dashedPattern(R"(^\d+-\d)");
    std::vector<int> orders;
    const auto addIfValid = [&](int order, bool isConventional) {
        const auto hasSameDates = [&](int otherOrder) {
            return candidates_[otherOrder] == candidates_[order];
        };
        if (!counterexamples_[order].isSet() && (isConventional || orders.empty()) &&
            std::ranges::none_of(orders, hasSameDates)) {
            orders.push_back(order);
        }
    };
    addIfValid(dayFirstIndex, true);
    addIfValid(monthFirstIndex, !dottedPattern.match(ambiguousCell_.text).hasMatch());
    addIfValid(yearFirstIndex, dashedPattern.match(shortYearCell_.text).hasMatch());
    return orders;
}

int ColumnParser::selectDateConvention() {
    if (format_.dateOrder) {
        return checkConvention(static_cast<int>(*format_.dateOrder), FormatField::dateOrder);
    }
    const std::vector<int> orders = findValidDateOrders();
    if (orders.empty()) {
        throwTableError(formatMismatch(counterexamples_[monthFirstIndex], counterexamples_[dayFirstIndex],
                                       "the order of day and month"));
    }
    if (orders.size() == 1) {
        return orders.front();
    }
    // In the wrong order, the first days of the months become twelve days in January followed by a long gap.
    std::vector<std::pair<double, int>> rankedOrders;
    rankedOrders.reserve(orders.size());
    for (const int order : orders) {
        rankedOrders.emplace_back(computeGapRatio(candidates_[order]), order);
    }
    std::ranges::sort(rankedOrders);
    const CellEvidence& exampleCell = ambiguousCell_.isSet() ? ambiguousCell_ : shortYearCell_;
    if (rankedOrders[0].first > 4 || rankedOrders[1].first < 5 * rankedOrders[0].first) {
        throw FormatError(
            FormatField::dateOrder,
            formatCellMessage(exampleCell, QString("is ambiguous: the day or the %1 may come first.")
                                               .arg(ambiguousCell_.isSet() ? "month" : "year")));
    }
    column_.notes.append(
        {formatCellMessage(exampleCell, describeParsedDate(exampleCell.text, rankedOrders[0].second) +
                                            ", which spaces the dates evenly."),
         FormatField::dateOrder});
    return rankedOrders[0].second;
}

} // namespace basislab::tables
