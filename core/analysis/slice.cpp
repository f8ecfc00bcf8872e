#include "core/analysis/slice.h"

#include "core/analysis/points.h"
#include "core/base/number_text.h"
#include "core/scene/input_selection.h"
#include "core/scene/method_visibility.h"

#include <algorithm>
#include <cmath>

namespace basislab {
namespace {

/// The half-width of the segment that is drawn for a level, in units of the distance between levels.
constexpr double levelHalfWidth = 0.3;

double computeTypicalValue(const InputColumn& input, const Values& column) {
    if (!input.isCategorical()) {
        return column.empty() ? input.domain.interpolate(0.5) : asVector(column).mean();
    }
    std::vector<int> levelCounts(input.levels.size());
    for (const double levelIndex : column) {
        ++levelCounts.at(static_cast<std::size_t>(levelIndex));
    }
    return static_cast<double>(std::ranges::max_element(levelCounts) - levelCounts.begin());
}

/// Returns each input's mean or most frequent level. Generated inputs use the mean of their distribution, so
/// that resampling does not move the slice.
Values getTypicalValues(const Data& data, const std::vector<InputColumn>& inputs, Cache& cache) {
    const Ref<Samples> points = getAllPoints(data, cache);
    const bool hasTable = data.hasTableRows();
    return *cache.getOrCompute(std::tuple(points, inputs, hasTable), [&] {
        Values values;
        for (int d = 0; d < std::ssize(inputs); ++d) {
            values.push_back(
                computeTypicalValue(inputs[d], hasTable ? extractColumn(points->getInputs(), d) : Values()));
        }
        return values;
    });
}

} // namespace

double Slice::snapToLevel(double x) const {
    return input().isCategorical()
               ? std::clamp(std::round(x), 0.0, static_cast<double>(input().levels.size()) - 1)
               : x;
}

bool Slice::isBetweenLevels(double x) const {
    return std::abs(x - snapToLevel(x)) > levelHalfWidth;
}

Interval Slice::computeSpan(const Samples& points) const {
    if (input().isCategorical()) {
        return {-0.5, static_cast<double>(input().levels.size()) - 0.5};
    }
    return inputCount() == 1
               ? input().domain.withValuesIncluded(points.x)
               : input().domain.withValuesIncluded(extractColumn(points.getInputs(), inputIndex));
}

Values Slice::makeGrid(Interval span, int nodeCount) const {
    const auto levelCount = static_cast<int>(input().levels.size());
    return levelCount > 0 ? makeLinearGrid({0, levelCount - 1.0}, levelCount)
                          : makeLinearGrid(span, nodeCount);
}

Samples Slice::makeRows(std::span<const double> x) const {
    Samples rows{.inputCount = inputCount()};
    rows.x.reserve(x.size() * inputs.size());
    Values row = fixedValues;
    for (const double value : x) {
        row[inputIndex] = snapToLevel(value);
        rows.x.append_range(row);
    }
    return rows;
}

UnivariateCurves Slice::restrictCurves(CurveFunction curves) const {
    if (inputCount() == 1 && !input().isCategorical()) {
        return curves;
    }
    return [slice = *this, curves = std::move(curves)](std::span<const double> x) {
        Eigen::MatrixXd values = curves(slice.makeRows(x).getInputs());
        for (Eigen::Index i = 0; i < values.rows(); ++i) {
            if (slice.isBetweenLevels(x[i])) {
                values.row(i).setConstant(NAN);
            }
        }
        return values;
    };
}

Eigen::VectorXd Slice::computeAdjustments(InputRows rows) const {
    if (!referenceFit || rows.empty()) {
        return Eigen::VectorXd::Zero(rows.rowCount());
    }
    return referenceFit->evaluate(makeRows(extractColumn(rows, inputIndex)).getInputs()) -
           referenceFit->evaluate(rows);
}

std::string Slice::formatFixedValues() const {
    std::vector<std::string> assignments;
    for (int d = 0; d < inputCount(); ++d) {
        if (d != inputIndex) {
            assignments.push_back(formatInputAssignment(inputs, d, fixedValues[d], 4));
        }
    }
    return joinText(assignments, ", ");
}

Slice getSlice(const Data& data, const Display& display, Cache& cache, const Ref<FitResult>& referenceFit) {
    Slice slice{
        .inputs = data.getInputs(), .inputIndex = getSliceInputIndex(data, display), .fixedValues = {0}};
    if (slice.inputCount() == 1) {
        return slice;
    }
    slice.fixedValues = getTypicalValues(data, slice.inputs, cache);
    const std::vector<std::optional<double>>& explicitValues = *display.fixedInputValues;
    for (std::size_t d = 0; d < std::min(explicitValues.size(), slice.inputs.size()); ++d) {
        slice.fixedValues[d] = explicitValues[d].value_or(slice.fixedValues[d]);
    }
    slice.referenceFit = referenceFit && referenceFit->hasCurves() ? referenceFit : nullptr;
    return slice;
}

Ref<Samples> adjustPoints(const Slice& slice, const Ref<Samples>& points, Cache& cache,
                          const std::string& partitionKey) {
    if (slice.inputCount() == 1 || points->size() == 0) {
        return points;
    }
    const auto computePoints = [&] {
        return Samples{.x = extractColumn(points->getInputs(), slice.inputIndex),
                       .t = toValues(asVector(points->t) + slice.computeAdjustments(points->getInputs()))};
    };
    return cache.getOrCompute(std::tuple(points, slice), computePoints, partitionKey);
}

Samples makePredictionRow(const Data& data, const Display& display, Cache& cache) {
    return getSlice(data, display, cache).makeRows(Values{display.predictionX.value()});
}

const FitMethod& getPrimaryMethod(const Scene& scene) {
    const FitMethod& selectedMethod = getSelectedMethod(scene.model);
    const MethodList visibleMethods = listVisibleMethods(scene);
    return visibleMethods.empty() || std::ranges::contains(visibleMethods, &selectedMethod)
               ? selectedMethod
               : *visibleMethods.front();
}

} // namespace basislab
