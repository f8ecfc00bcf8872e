#include "core/base/samples.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace basislab {

Interval Interval::withValuesIncluded(std::span<const double> values) const {
    Interval result = *this;
    for (const double value : values) {
        if (std::isfinite(value)) {
            result = {std::min(result.low, value), std::max(result.high, value)};
        }
    }
    return result;
}

Interval computeRange(std::span<const double> values) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Interval range = Interval{infinity, -infinity}.withValuesIncluded(values);
    if (range.low > range.high) {
        return {};
    }
    const double margin = range.low == range.high ? std::max(0.5, 1e-6 * std::abs(range.low)) : 0;
    return {range.low - margin, range.high + margin};
}

Values makeLinearGrid(Interval range, int nodeCount) {
    Values values(nodeCount);
    for (int i = 0; i < nodeCount; ++i) {
        values[i] = range.interpolate(nodeCount == 1 ? 0.5 : i / (nodeCount - 1.0));
    }
    return values;
}

Values extractColumn(InputRows x, int inputIndex) {
    Values column(x.rowCount());
    for (std::ptrdiff_t n = 0; n < x.rowCount(); ++n) {
        column[n] = x.getRow(n)[inputIndex];
    }
    return column;
}

Samples Samples::slice(int firstIndex, int pointCount) const {
    return {.x = {std::from_range, getInputs().sliceRows(firstIndex, pointCount).values()},
            .t = {t.begin() + firstIndex, t.begin() + firstIndex + pointCount},
            .inputCount = inputCount};
}

Samples Samples::copyWithoutPoint(int index) const {
    Samples result = *this;
    const auto row = result.x.begin() + std::ptrdiff_t{index} * inputCount;
    result.x.erase(row, row + inputCount);
    result.t.erase(result.t.begin() + index);
    return result;
}

void Samples::addFrom(const Samples& source, int index) {
    inputCount = source.inputCount;
    for (int d = 0; d < inputCount; ++d) {
        x.push_back(source.x[static_cast<std::size_t>(index) * inputCount + d]);
    }
    t.push_back(source.t[index]);
}

} // namespace basislab
