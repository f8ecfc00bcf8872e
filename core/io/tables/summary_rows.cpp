#include "core/io/tables/summary_rows.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace basislab::tables {
namespace {

/// The maximum number of summary rows at the start or the end of a table.
constexpr int maxBlockRowCount = 12;
/// In a longer group, only a row with a summary label is tested as its subtotal.
constexpr int maxGroupRowCount = 200;

// A row is a summary if the probability of a coincidence is below these thresholds. The thresholds are lower
// inside a table, where every row is tested.
constexpr double lastRowsThreshold = 0.01;
constexpr double firstRowsThreshold = 0.004;
constexpr double subtotalThreshold = 0.004;
constexpr double groupStatisticThreshold = 2e-6;
/// A summary label, or an empty line before the row, multiplies the probability of a coincidence by this
/// factor.
constexpr double separationFactor = 0.003;

bool isTotalWord(std::string_view word) {
    return isOneOf(word, {"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "insgesamt",
                          "gesamtergebnis", "zwischensumme", "totale", "totaal", "somme", "suma"});
}

bool isMeanWord(std::string_view word) {
    return isOneOf(word, {"mean", "average", "median", "mittelwert", "durchschnitt", "moyenne", "promedio"});
}

bool isSummaryWord(std::string_view word) {
    return isTotalWord(word) || isMeanWord(word) ||
           isOneOf(word, {"avg", "sd", "std", "stdev", "deviation", "variance", "min", "minimum", "max",
                          "maximum", "count"});
}

LabelType classifyLabel(std::string_view label) {
    label.remove_prefix(label.starts_with('#') ? 1 : 0);
    label.remove_suffix(label.ends_with(':') || label.ends_with('.') ? 1 : 0);
    if (isTotalWord(label)) {
        return LabelType::total;
    }
    if (isMeanWord(label)) {
        return LabelType::mean;
    }
    const bool hasSummaryWord = isSummaryWord(label.substr(0, label.find(' '))) ||
                                (label.contains(' ') && isSummaryWord(label.substr(label.rfind(' ') + 1)));
    return hasSummaryWord ? LabelType::summaryWord : LabelType::other;
}

LabelType classifyRowLabel(const std::vector<std::string_view>& cells) {
    const auto firstCell = std::ranges::find_if_not(cells, &std::string_view::empty);
    const auto label = std::find_if(firstCell, cells.end(), [](std::string_view cell) {
        return !cell.empty() && !isDigit(cell.front()) && cell.front() != '-';
    });
    // After other cells, "Total" is more often a category than a summary label.
    const LabelType maxType = label == firstCell ? LabelType::total : LabelType::summaryWord;
    return label == cells.end() ? LabelType::none : std::min(classifyLabel(*label), maxType);
}

bool hasSummaryLabel(const CandidateRow& row) {
    return row.label >= LabelType::summaryWord;
}

double getLabelFactor(const CandidateRow& row) {
    if (hasSummaryLabel(row)) {
        return separationFactor;
    }
    // A label in a value column is otherwise an error, which must not be suppressed on weak evidence.
    return row.hasLabelAsValue ? 10 * separationFactor : 1;
}

/// Returns the probability that the rows of `block` are data that match the statistics of `group` by chance.
template <class Block>
double estimateBlockCoincidence(const Block& block, const GroupStatistics& group) {
    double probability = 1;
    bool isPlausible = false;
    int matchCount = 0;
    int unknownCount = 0;
    for (const CandidateRow& row : block) {
        const double coincidenceProbability = row.isSummary ? 1 : group.estimateCoincidence(row.numbers);
        if (!std::isinf(coincidenceProbability) && (!row.hasMissingValue || hasSummaryLabel(row))) {
            const double labelFactor = row.isSummary ? 1 : getLabelFactor(row);
            probability *= coincidenceProbability * labelFactor;
            isPlausible =
                isPlausible || (hasSummaryLabel(row) && !row.isSummary) ||
                ((group.rowCount() >= 3 || row.hasLabelAsValue) && group.matchesSumOrAverage(row.numbers));
            ++matchCount;
        } else if (matchCount == 0 || (row.label == LabelType::none && !row.hasMissingValue)) {
            return std::numeric_limits<double>::infinity();
        } else if (!hasSummaryLabel(row) && !row.hasMissingValue) {
            // A labelled row may hold a statistic that is not computed here, such as a confidence limit.
            probability *= 100;
            ++unknownCount;
        }
    }
    return isPlausible && unknownCount < matchCount ? probability : std::numeric_limits<double>::infinity();
}

/// Marks the run at the end of `rows` that most probably summarizes the preceding data rows, if its
/// probability of a coincidence is below `threshold`.
template <class Rows>
void markSummaryBlock(Rows rows, double threshold) {
    GroupStatistics group;
    auto blockStart = rows.end();
    int maxLineDistance = 1;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const int lineDistance = row == rows.begin() ? 1 : std::abs(row[0].line - row[-1].line);
        const double factor = lineDistance > maxLineDistance ? separationFactor : 1;
        maxLineDistance = std::max(maxLineDistance, lineDistance);
        if (row->isSummary) {
            continue;
        }
        if (rows.end() - row <= maxBlockRowCount && group.rowCount() >= 2) {
            const double probability =
                factor * estimateBlockCoincidence(std::ranges::subrange(row, rows.end()), group);
            if (probability < threshold) {
                blockStart = row;
                // A shorter run is preferred, unless the additional rows also lower the probability of a
                // coincidence.
                threshold = std::min(threshold, 30 * probability);
            }
        }
        group.addRow(row->numbers);
    }
    std::for_each(blockStart, rows.end(), [](CandidateRow& row) { row.isSummary = true; });
}

bool isGroupSummary(const CandidateRow& row, const GroupStatistics& group, bool followsSummary) {
    const double factor = getLabelFactor(row) * (followsSummary ? 0.1 : 1);
    if (row.hasMissingValue ||
        (factor == 1 && (group.rowCount() < 3 || group.rowCount() > maxGroupRowCount))) {
        return false;
    }
    if (group.containsSum(row.numbers)) {
        return factor * group.estimateCoincidence(row.numbers) < subtotalThreshold;
    }
    if (row.hasLabelAsValue && !hasSummaryLabel(row) && !followsSummary &&
        !group.matchesSumOrAverage(row.numbers)) {
        return false;
    }
    return row.label != LabelType::none && group.rowCount() <= maxGroupRowCount &&
           factor * group.estimateCoincidence(row.numbers) <
               (factor < 1 ? subtotalThreshold : groupStatisticThreshold);
}

/// Marks the rows that summarize the data rows since the previous summary.
void markGroupSummaries(std::span<CandidateRow> rows) {
    GroupStatistics group;
    bool followsSummary = false;
    for (CandidateRow& row : rows) {
        row.isSummary = row.isSummary || isGroupSummary(row, group, followsSummary);
        if (!row.isSummary) {
            if (followsSummary) {
                group = {};
            }
            group.addRow(row.numbers);
        }
        followsSummary = row.isSummary;
    }
}

/// Marks a row labelled "Total" at any index, and one labelled "Mean" if only summary labels follow, even if
/// the values do not match: the values may be weighted, or include rows that the file lacks. A label that
/// many rows share is a category.
void markLabeledSummaries(std::span<CandidateRow> rows) {
    const bool isCategory =
        2 * std::ranges::count(rows, LabelType::total, &CandidateRow::label) > std::ssize(rows);
    for (CandidateRow& row : rows) {
        if (row.label == LabelType::total && isCategory) {
            row.label = LabelType::other;
        }
        row.isSummary = row.isSummary || row.label == LabelType::total;
    }
    const auto mean = std::ranges::find(rows, LabelType::mean, &CandidateRow::label);
    if (mean != rows.begin() && std::all_of(mean, rows.end(), hasSummaryLabel)) {
        std::for_each(mean, rows.end(), [](CandidateRow& row) { row.isSummary = true; });
    }
}

/// Marks a few labelled rows that follow two summary rows at the end of the table as further statistics, such
/// as a confidence limit.
void markUnknownStatistics(std::span<CandidateRow> rows) {
    const auto firstSummary = std::ranges::find_if(rows, &CandidateRow::isSummary);
    const std::span block(firstSummary, rows.end());
    const auto isUnknown = [](const CandidateRow& row) { return !row.isSummary; };
    const auto isUnlabeled = [](const CandidateRow& row) { return row.label == LabelType::none; };
    if (block.size() > 2 && block[1].isSummary && std::ranges::none_of(block, isUnlabeled) &&
        std::ranges::count_if(block, isUnknown) <
            std::min<std::ptrdiff_t>(firstSummary - rows.begin() - 1, 5)) {
        std::ranges::for_each(block, [](CandidateRow& row) { row.isSummary = true; });
    }
}

} // namespace

SummaryFinder::SummaryFinder(const TableStructure& layout, const ColumnChoice& columns)
    : layout_(layout), xColumn_(columns.t), tColumn_(columns.t) {
    for (const int column : columns.getInputs()) {
        if (!columns.levelsByColumn.contains(column)) {
            xColumn_ = column;
            hasNumericInput_ = true;
            break;
        }
    }
}

void SummaryFinder::addRow(const RowReader& reader, const std::array<Cell, 2>& cells) {
    const bool hasDecimalComma = layout_.format.decimalMark
                                     ? layout_.format.decimalMark == ','
                                     : layout_.decimalMarks.hasComma && !layout_.decimalMarks.hasPoint;
    CandidateRow row{.line = reader.position().line, .label = classifyRowLabel(reader.cells())};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const int column = i == 0 ? xColumn_ : tColumn_;
        if (const Cell& cell = cells[i]; cell.isValue() && cell.type != CellType::notFinite) {
            const double candidate = cell.candidates[hasDecimalComma ? decimalCommaIndex : decimalPointIndex];
            row.numbers[i] = std::isnan(candidate) ? cell.getValue() : candidate;
        } else if (cell.type == CellType::text && column == std::min(xColumn_, tColumn_) &&
                   std::ranges::none_of(reader.getCell(column), isDigit)) {
            row.hasLabelAsValue = true;
        } else {
            row.hasMissingValue = true;
        }
        row.isSummary = row.isSummary || layout_.summaryCells.contains({row.line, column});
    }
    if (row.isSummary || !std::isnan(row.numbers[0]) || !std::isnan(row.numbers[1])) {
        rows_.push_back(row);
    }
}

void SummaryFinder::addAllRows(std::string_view text) {
    for (RowReader reader(text, layout_.getSyntax(), layout_.dataStart); reader.readNextRow();) {
        addRow(reader, {parseCell(reader.getCell(xColumn_)), parseCell(reader.getCell(tColumn_))});
    }
}

std::vector<int> SummaryFinder::findSummaryLines() {
    const std::span rows(rows_);
    const auto countSummaries = [&] { return std::ranges::count_if(rows, &CandidateRow::isSummary); };
    markLabeledSummaries(rows);
    // A match in the target alone is too often a coincidence.
    if (hasNumericInput_) {
        markSummaryBlock(rows, lastRowsThreshold);
        markSummaryBlock(rows | std::views::reverse, firstRowsThreshold);
        const auto summaryCount = countSummaries();
        markGroupSummaries(rows);
        if (countSummaries() > summaryCount) {
            // A grand total can match only after the subtotals are excluded.
            markSummaryBlock(rows, lastRowsThreshold);
        }
        markUnknownStatistics(rows);
    }
    return rows | std::views::filter(&CandidateRow::isSummary) | std::views::transform(&CandidateRow::line) |
           std::ranges::to<std::vector>();
}

} // namespace basislab::tables
