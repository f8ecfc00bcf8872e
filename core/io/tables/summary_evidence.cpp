#include "core/io/tables/summary_evidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace basislab::tables {
namespace {

constexpr std::size_t maxStoredValueCount = 2000;
constexpr std::size_t gridSampleCount = 64;
/// A sum exceeds the largest term by this factor only if it has three terms or more. The sum of a doubling
/// series never does.
constexpr double distantSumRatio = 2.5;

bool isNearInteger(double value) {
    return std::abs(value - std::round(value)) <= 1e-14 * std::abs(value);
}

/// Returns 10 to the power of the number of decimals of `value`, counted up to 12 significant digits.
double getDecimalScale(double value) {
    double scale = 1;
    while (!isNearInteger(value * scale) && std::abs(value * scale) < 1e11 && scale < 1e300) {
        scale *= 10;
    }
    return scale;
}

/// Returns the greatest common divisor of the first `values`: 25 for 25, 50, 100, and 0.1 for 0.2, 1.5.
double findGridStep(std::span<const double> values) {
    values = values.first(std::min(values.size(), gridSampleCount));
    double scale = 1;
    for (const double value : values) {
        scale = std::max(scale, getDecimalScale(value));
    }
    long long divisor = 0;
    for (const double value : values) {
        divisor = std::gcd(divisor, std::abs(value * scale) < 1e15 ? std::llround(value * scale) : 1);
    }
    return static_cast<double>(std::max(divisor, 1LL)) / scale;
}

/// Returns the unit of the last digit of `value`. If `gridStep` is fractional, 5 is treated as 5.0.
double getResolution(double value, double gridStep) {
    return 1 / std::max(getDecimalScale(value), isNearInteger(gridStep) ? 1.0 : 10.0);
}

/// Returns whether `value` continues an arithmetic or geometric progression. In 0, 1, 2, 3 and in 1, 1, 2, 4,
/// the last value is both the sum of the others and the next term.
bool continuesProgression(std::span<const double> values, double value) {
    if (values.size() < 2) {
        return false;
    }
    const double lastValue = values.back();
    const double previousValue = values[values.size() - 2];
    const auto equalsValue = [value](double nextValue) {
        return std::abs(nextValue - value) < 1e-9 * std::abs(value);
    };
    return equalsValue(2 * lastValue - previousValue) || equalsValue(lastValue * (lastValue / previousValue));
}

} // namespace

double GroupStatistics::ColumnStatistics::compute(Statistic statistic) const {
    switch (statistic) {
    case Statistic::sum:
        return sum;
    case Statistic::mean:
        return mean;
    case Statistic::median: {
        if (count > std::ssize(firstValues)) {
            return noValue;
        }
        std::vector<double> values = firstValues;
        const auto medianIterator = values.begin() + count / 2;
        std::ranges::nth_element(values, medianIterator);
        return count % 2 == 1
                   ? *medianIterator
                   : std::midpoint(*medianIterator, *std::max_element(values.begin(), medianIterator));
    }
    case Statistic::sampleDeviation:
        return std::sqrt(squaredDeviations / (count - 1));
    case Statistic::populationDeviation:
        return std::sqrt(squaredDeviations / count);
    case Statistic::sampleVariance:
        return squaredDeviations / (count - 1);
    case Statistic::populationVariance:
        return squaredDeviations / count;
    case Statistic::standardError:
        return std::sqrt(squaredDeviations / (count - 1) / count);
    case Statistic::minimum:
        return minimum;
    case Statistic::maximum:
        return maximum;
    case Statistic::count:
        return count;
    }
    return noValue;
}

bool GroupStatistics::ColumnStatistics::matchesValue(double value, Statistic statistic) const {
    if (count < 2) {
        return false;
    }
    const double error = std::abs(value - compute(statistic)) - 1e-12 * std::abs(value);
    // The sum of unrounded terms differs from the sum of the terms as they are written.
    const bool hasRoundedTerms = statistic == Statistic::sum && !isNearInteger(sum);
    const double tolerance = hasRoundedTerms ? 0.5 + 0.3 * std::sqrt(count) : 0.500001;
    // A value whose rounding error exceeds the column's standard deviation, such as 0 among values near 1e-9,
    // matches no statistic.
    return error <= compute(Statistic::sampleDeviation) && error <= tolerance / getDecimalScale(value) &&
           error <= tolerance * getResolution(value, findGridStep(firstValues));
}

double GroupStatistics::ColumnStatistics::estimateProbability(double value, double stdDev) const {
    const double gridStep = findGridStep(firstValues);
    const double resolution = getResolution(value, gridStep);
    // A data value is rarely off the grid of the preceding values, or far outside their range.
    const bool hasMoreDecimals = getDecimalScale(value) > getDecimalScale(gridStep);
    const bool isDistant = std::abs(value) > distantSumRatio * getMaxMagnitude();
    const bool isOnGrid = !hasMoreDecimals && isNearInteger(value / gridStep);
    const double width = isOnGrid ? std::max(resolution, gridStep) : resolution;
    return (width < stdDev ? width / stdDev : 1) * (hasMoreDecimals || (!isOnGrid && count > 3) ? 0.1 : 1) *
           (isDistant ? 0.25 : 1);
}

void GroupStatistics::addRow(NumberPair row) {
    const double xDeviation = row[0] - columns_[0].mean;
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (ColumnStatistics& column = columns_[i]; !std::isnan(row[i])) {
            // Welford's update.
            const double deviation = row[i] - column.mean;
            column.mean += deviation / ++column.count;
            column.squaredDeviations += deviation * (row[i] - column.mean);
            column.sum += row[i];
            column.minimum = std::min(column.minimum, row[i]);
            column.maximum = std::max(column.maximum, row[i]);
            if (column.firstValues.size() < maxStoredValueCount) {
                column.firstValues.push_back(row[i]);
            }
        }
    }
    if (const double product = xDeviation * (row[1] - columns_[1].mean); !std::isnan(product)) {
        productOfDeviations_ += product;
    }
    ++rowCount_;
}

bool GroupStatistics::matchesStatistics(NumberPair row, Statistic xStatistic, Statistic tStatistic) const {
    return (std::isnan(row[0]) || columns_[0].matchesValue(row[0], xStatistic)) &&
           (std::isnan(row[1]) || columns_[1].matchesValue(row[1], tStatistic));
}

bool GroupStatistics::matchesAnyStatistic(NumberPair row, std::initializer_list<Statistic> statistics) const {
    return std::ranges::any_of(
        statistics, [&](Statistic statistic) { return matchesStatistics(row, statistic, statistic); });
}

std::optional<std::size_t> GroupStatistics::findSum(NumberPair row, double minRatio) const {
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (std::abs(row[i]) > minRatio * columns_[i].getMaxMagnitude() &&
            columns_[i].matchesValue(row[i], Statistic::sum)) {
            return i;
        }
    }
    return {};
}

bool GroupStatistics::matchesSumOrAverage(NumberPair row) const {
    return containsSum(row) || matchesAnyStatistic(row, {Statistic::sum, Statistic::mean, Statistic::median});
}

double GroupStatistics::estimateCoincidence(NumberPair row) const {
    using enum Statistic;
    // A totals row may hold the sum of one column and the mean of the other.
    if (matchesAnyStatistic(row, {sum, mean, median, sampleDeviation, populationDeviation, sampleVariance,
                                  populationVariance, standardError}) ||
        matchesStatistics(row, sum, mean) || matchesStatistics(row, mean, sum)) {
        return estimateMatchProbability(row, {!std::isnan(row[0]), !std::isnan(row[1])});
    }
    // Otherwise it may hold one sum, and a ratio or a weighted mean that cannot be checked.
    if (const auto index = findSum(row, distantSumRatio)) {
        return std::min(1.0, 5 * estimateMatchProbability(row, {index == 0U, index == 1U}));
    }
    return matchesAnyStatistic(row, {minimum, maximum, count}) ? 1 : std::numeric_limits<double>::infinity();
}

double GroupStatistics::estimateMatchProbability(NumberPair row, std::array<bool, 2> isMatched) const {
    const auto& [x, t] = columns_;
    if (isMatched[0] && continuesProgression(x.firstValues, row[0])) {
        return 1;
    }
    double probability = 1;
    // A replicate of an earlier x is not evidence of a summary.
    if (isMatched[0] && !std::ranges::contains(x.firstValues, row[0])) {
        const double stdDev = std::max(x.compute(Statistic::sampleDeviation), std::abs(row[0] - x.mean));
        probability *= x.estimateProbability(row[0], stdDev);
    }
    if (isMatched[1]) {
        // Only the residual from the regression line is evidence: on t = 2x, a match in x implies one in t.
        const bool hasSlope = !std::isnan(row[0]) && x.squaredDeviations > 0;
        const double slope = hasSlope ? productOfDeviations_ / x.squaredDeviations : 0;
        const double residual = row[1] - t.mean - (hasSlope ? slope * (row[0] - x.mean) : 0);
        const double variance = std::max(0.0, t.squaredDeviations - slope * productOfDeviations_) / t.count;
        probability *= t.estimateProbability(row[1], std::max(std::sqrt(variance), std::abs(residual)));
    }
    return probability;
}

} // namespace basislab::tables
