#pragma once

#include "core/io/tables/table_cells.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace basislab::tables {

/// The values of x and t in one row. Each is NaN where the cell is not a number.
using NumberPair = std::array<double, 2>;

/// The statistics of a growing group of data rows, against which a possible summary row is tested.
class GroupStatistics {
public:
    void addRow(NumberPair row);
    int rowCount() const { return rowCount_; }

    /// If `row` holds a statistic of the group in each of its numbers, estimates the probability that a data
    /// row would match as closely by coincidence: 1 if the match is no evidence. Otherwise returns infinity.
    double estimateCoincidence(NumberPair row) const;
    /// Returns whether `row` contains sums, means or medians. Other statistics are so numerous that a single
    /// match is too often a coincidence.
    bool matchesSumOrAverage(NumberPair row) const;
    /// Returns whether a number of `row` is its column's sum, and is larger in magnitude than every value of
    /// the column.
    bool containsSum(NumberPair row) const { return findSum(row, 1).has_value(); }

private:
    enum class Statistic : char {
        sum,
        mean,
        median,
        sampleDeviation,
        populationDeviation,
        sampleVariance,
        populationVariance,
        standardError,
        minimum,
        maximum,
        count
    };

    struct ColumnStatistics {
        int count = 0;
        double sum = 0;
        double mean = 0;
        double squaredDeviations = 0;
        double minimum = std::numeric_limits<double>::infinity();
        double maximum = -std::numeric_limits<double>::infinity();
        std::vector<double> firstValues; ///< The first `maxStoredValueCount` values.

        double compute(Statistic statistic) const;
        double getMaxMagnitude() const { return std::max(-minimum, maximum); }
        bool matchesValue(double value, Statistic statistic) const;
        /// Returns the probability that a value with the standard deviation `stdDev` rounds to `value`.
        double estimateProbability(double value, double stdDev) const;
    };

    bool matchesStatistics(NumberPair row, Statistic xStatistic, Statistic tStatistic) const;
    /// Returns whether both numbers of `row` match the same one of `statistics`.
    bool matchesAnyStatistic(NumberPair row, std::initializer_list<Statistic> statistics) const;
    /// Returns the index in `row` of a sum whose magnitude is over `minRatio` times that of every value of
    /// its column.
    std::optional<std::size_t> findSum(NumberPair row, double minRatio) const;
    double estimateMatchProbability(NumberPair row, std::array<bool, 2> isMatched) const;

    std::array<ColumnStatistics, 2> columns_;
    double productOfDeviations_ = 0;
    int rowCount_ = 0;
};

} // namespace basislab::tables
