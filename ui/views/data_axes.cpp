#include "ui/views/data_axes.h"

#include "core/features/formula.h"
#include "core/features/terms.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {

Interval extendRangeInSteps(Interval range, const Values& values, int divisionCount, double maxStepCount) {
    const Interval requiredRange = range.withPadding(-0.02).withValuesIncluded(values).withPadding(0.02);
    const double step = range.length() / divisionCount;
    const auto computeExtension = [&](double excess) {
        return step * std::clamp(std::ceil(excess / step), 0.0, maxStepCount);
    };
    return {.low = range.low - computeExtension(range.low - requiredRange.low),
            .high = range.high + computeExtension(requiredRange.high - range.high)};
}

Interval computeTargetRange(const Data& data, const Samples& points) {
    if (!data.hasTruth() && !data.table->training.x.empty()) {
        return computeRange(points.t).withPadding(0.15);
    }
    const int inputCount = data.getInputCount();
    const Samples probePoints{.x = inputCount == 1 ? makeLinearGrid(data.domain, 201)
                                                   : drawInputs(data, 201, {0, RandomStream::testX}),
                              .inputCount = inputCount};
    const Interval truthRange = data.hasTruth()
                                    ? computeRange(evaluateFormula(data.truth, probePoints.getInputs()))
                                    : Interval{-1, 1};
    const double margin = std::max(0.375 * truthRange.length(), 0.75);
    return extendRangeInSteps({truthRange.low - margin, truthRange.high + margin}, points.t, 7, HUGE_VAL);
}

Axis makeInputAxis(const Data& data, Interval range, bool isHeldDuringDrag, int inputIndex) {
    const std::vector<InputColumn> inputs = data.getInputs();
    const InputRows rows = data.table->training.getInputs();
    const auto isInteger = [&](std::ptrdiff_t n) {
        const double x = rows.getRow(n)[inputIndex];
        return x == std::trunc(x);
    };
    Axis axis{.label = getInputName(inputs, inputIndex),
              .range = range,
              .isHeldDuringDrag = isHeldDuringDrag,
              .timeScale = inputs.at(inputIndex).timeScale,
              .hasIntegerData =
                  !rows.empty() &&
                  std::ranges::all_of(std::views::iota(std::ptrdiff_t{0}, rows.rowCount()), isInteger)};
    for (const std::string& level : inputs.at(inputIndex).levels) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()), level});
    }
    return axis;
}

std::string getXLabel(const Data& data) {
    return getInputName(data.getInputs(), 0);
}

} // namespace basislab
