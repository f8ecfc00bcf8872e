#pragma once

#include <cstddef>
#include <ranges>
#include <span>
#include <vector>

namespace basislab {

using Values = std::vector<double>;

struct Interval {
    double low = 0;
    double high = 1;

    double length() const { return high - low; }
    double interpolate(double fraction) const { return fraction == 1 ? high : low + fraction * length(); }
    double toFraction(double value) const { return (value - low) / length(); }
    bool contains(double value) const { return low <= value && value <= high; }
    Interval withPadding(double fraction) const {
        return {low - fraction * length(), high + fraction * length()};
    }
    /// Returns this interval extended to contain all finite `values`.
    Interval withValuesIncluded(std::span<const double> values) const;
    bool operator==(const Interval&) const = default;
};

/// Returns the range of the finite `values`, widened if its length would be zero.
Interval computeRange(std::span<const double> values);

/// Returns `nodeCount` evenly spaced values, including both ends of `range`. A single value is the midpoint.
Values makeLinearGrid(Interval range, int nodeCount);

/// A non-owning view of `rowCount()` points in a space of `inputCount()` inputs, stored row by row.
class InputRows {
public:
    InputRows() = default;
    InputRows(const double* values, std::ptrdiff_t rowCount, int inputCount = 1)
        : values_(values, rowCount * inputCount), inputCount_(inputCount) {}
    /// Constructs a view with one input: each element of `values` is a row.
    template <std::ranges::contiguous_range Range>
        requires std::same_as<std::ranges::range_value_t<Range>, double>
    InputRows(const Range& values) : values_(std::ranges::data(values), std::ranges::size(values)) {}

    int inputCount() const { return inputCount_; }
    std::ptrdiff_t rowCount() const { return std::ssize(values_) / inputCount_; }
    bool empty() const { return values_.empty(); }
    std::span<const double> values() const { return values_; }

    std::span<const double> getRow(std::ptrdiff_t rowIndex) const {
        return values_.subspan(rowIndex * inputCount_, inputCount_);
    }
    InputRows sliceRows(std::ptrdiff_t firstRow, std::ptrdiff_t sliceRowCount) const {
        return {values_.data() + firstRow * inputCount_, sliceRowCount, inputCount_};
    }

private:
    std::span<const double> values_;
    int inputCount_ = 1;
};

/// Returns the values of input `inputIndex` in every row of `x`.
Values extractColumn(InputRows x, int inputIndex);

/// A list of data points, each with `inputCount` input values in `x` and a target in `t`.
struct Samples {
    Values x; ///< `inputCount` values for each point, row by row.
    Values t;
    int inputCount = 1;

    int size() const { return static_cast<int>(x.size()) / inputCount; }
    InputRows getInputs() const { return {x.data(), size(), inputCount}; }
    /// Returns `pointCount` points, starting at index `firstIndex`.
    Samples slice(int firstIndex, int pointCount) const;
    Samples copyWithoutPoint(int index) const;
    void addPoint(double newX, double newT) {
        x.push_back(newX);
        t.push_back(newT);
    }
    /// Appends point `index` of `source`, and adopts its `inputCount`.
    void addFrom(const Samples& source, int index);
    bool operator==(const Samples&) const = default;
};

} // namespace basislab
