#include "core/scene/data.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/formula.h"
#include "core/features/terms.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

/// Manual points are drawn and stored one by one, so larger generated sets are not converted to them.
constexpr int maxConvertedPointCount = 1000;

void appendManualPoint(Data& data, const ManualPoint& point) {
    data.manualPoints.modify([&](ManualPoints& points) { points.append(point); });
    data.timelineLimit.reset();
}

std::uint32_t getNextNoiseIndex(const Data& data) {
    std::uint32_t noiseIndex = 0;
    for (const ManualPoint& point : *data.manualPoints) {
        noiseIndex = std::max(noiseIndex, point.noiseIndex + 1);
    }
    return noiseIndex;
}

/// Converts a point `index` to its index among all imported and generated points, including removed ones.
int toSourceIndex(const Data& data, int index) {
    for (const int removedIndex : *data.removedIndices) {
        index += removedIndex <= index ? 1 : 0;
    }
    return index;
}

/// Returns `domain` with its low or its high bound moved to the nearest of the `values` that it contains, or
/// the range of `values` if that leaves no interval.
Interval shrinkDomain(Interval domain, bool movesLowBound, const Values& values) {
    Interval shrunkDomain =
        movesLowBound ? Interval{domain.high, domain.high} : Interval{domain.low, domain.low};
    for (const double value : values) {
        if (domain.contains(value)) {
            shrunkDomain = {std::min(shrunkDomain.low, value), std::max(shrunkDomain.high, value)};
        }
    }
    return shrunkDomain.length() > 0 ? shrunkDomain : computeRange(values);
}

/// Shrinks each domain that has a value of `removedRow` as a bound, so that no saved file contains that
/// value, and extends it to the value of `addedRow`, if any. The domain of a true function without a table is
/// independent of the points.
void shrinkDomains(Data& data, const Values& removedRow, const Values& addedRow = {}) {
    if (data.hasTruth() && !data.hasTableRows()) {
        return;
    }
    std::optional<Samples> points;
    for (int d = 0; d < std::min(std::ssize(removedRow), std::ssize(data.table->inputs)); ++d) {
        const Interval previousDomain = d == 0 ? data.domain : data.table->inputs[d].domain;
        if (data.table->inputs[d].isCategorical() ||
            (removedRow[d] != previousDomain.low && removedRow[d] != previousDomain.high)) {
            continue;
        }
        if (!points) {
            Data remainingData = data; // Generated points follow the domain, and so must not determine it.
            remainingData.setPointCount(0);
            points = generateAllPoints(remainingData);
        }
        const Interval searchRange =
            d < std::ssize(addedRow) ? previousDomain.withValuesIncluded({&addedRow[d], 1}) : previousDomain;
        const Interval domain = shrinkDomain(searchRange, removedRow[d] == previousDomain.low,
                                             extractColumn(points->getInputs(), d));
        if (d == 0) {
            data.domain = domain;
        } else if (domain != previousDomain) {
            data.table.modify([&](Dataset& table) { table.inputs[d].domain = domain; });
        }
    }
}

/// Returns the inputs of the point at `index`, or nothing if it is generated.
Values getFixedInputs(const Data& data, int index) {
    if (const int manualIndex = index - data.countSourcePoints(); manualIndex >= 0) {
        return getPointInputs(data, data.manualPoints->at(manualIndex));
    }
    const Samples& rows = data.table->training;
    const int sourceIndex = toSourceIndex(data, index);
    return sourceIndex < rows.size() ? Values(std::from_range, rows.getInputs().getRow(sourceIndex))
                                     : Values();
}

void removeSourcePoint(Data& data, int index) {
    const int sourceIndex = toSourceIndex(data, index);
    data.removedIndices.modify([&](ChunkedList<int>& indices) {
        indices.insert(data.countRemovedBefore(sourceIndex), sourceIndex);
    });
}

/// Replaces the generated points with manual points that have the same values and indices.
void convertGeneratedPoints(Data& data) {
    const Samples points = generateAllPoints(data);
    const int rowCount = data.table->training.size();
    ManualPoints manualPoints;
    for (int n = rowCount - data.countRemovedBefore(rowCount); n < data.countSourcePoints(); ++n) {
        const Values inputs = points.slice(n, 1).x;
        manualPoints.append(
            {.x = inputs.front(), .t = points.t[n], .otherInputs = {inputs.begin() + 1, inputs.end()}});
    }
    for (const ManualPoint& point : *data.manualPoints) {
        manualPoints.append(point);
    }
    data.removedIndices.modify([rowCount](ChunkedList<int>& indices) {
        while (!indices.empty() && indices.back() >= rowCount) {
            indices.erase(indices.size() - 1);
        }
    });
    data.generatedCount = 0;
    data.manualPoints = std::move(manualPoints);
}

} // namespace

int Data::getInputCount() const {
    if (hasTableRows() || table->inputs.size() > 1) {
        return static_cast<int>(table->inputs.size());
    }
    return std::max(minInputCount, hasTruth() ? countFormulaInputs(truth) : 1);
}

std::vector<InputColumn> Data::getInputs() const {
    std::vector<InputColumn> inputs = table->inputs;
    inputs.front().domain = domain;
    inputs.resize(getInputCount(), {.domain = domain});
    return inputs;
}

int Data::countSourcePoints() const {
    return table->training.size() + generatedCount - static_cast<int>(removedIndices->size());
}

int Data::countRemovedBefore(int sourceIndex) const {
    return static_cast<int>(
        std::distance(removedIndices->begin(), std::ranges::lower_bound(*removedIndices, sourceIndex)));
}

int Data::getFixedPointCount() const {
    const int rowCount = table->training.size();
    return rowCount - countRemovedBefore(rowCount) + static_cast<int>(manualPoints->size());
}

bool Data::hasFixedTarget(int index) const {
    const int manualIndex = index - countSourcePoints();
    return manualIndex >= 0 && manualPoints->at(manualIndex).t;
}

void Data::setPointCount(int totalCount) {
    const int requestedCount = std::max(0, totalCount - getFixedPointCount());
    if (requestedCount == getPointCount() - getFixedPointCount()) {
        return;
    }
    const int rowCount = table->training.size();
    ChunkedList<int> remainingIndices;
    generatedCount = requestedCount;
    for (const int removedIndex : *removedIndices) {
        // An even grid is regenerated, which invalidates its removed indices.
        if (removedIndex < rowCount ||
            (spacing == Spacing::random && removedIndex < rowCount + generatedCount)) {
            remainingIndices.append(removedIndex);
            generatedCount += removedIndex < rowCount ? 0 : 1;
        }
    }
    removedIndices = std::move(remainingIndices);
    timelineLimit.reset();
}

void Data::addSample(double x, Values otherInputs) {
    appendManualPoint(*this, {x, std::nullopt, getNextNoiseIndex(*this), std::move(otherInputs)});
}

void Data::addRandomSample() {
    const Values x =
        sampleUniformX(domain, getInputCount(), {seed, RandomStream::addedX, getNextNoiseIndex(*this)});
    addSample(x.front(), {x.begin() + 1, x.end()});
}

void Data::addFixedPoint(double x, double t, Values otherInputs) {
    appendManualPoint(*this, {x, t, getNextNoiseIndex(*this), std::move(otherInputs)});
}

int Data::movePoint(int index, double x, double t, Values otherInputs) {
    const int manualIndex = index - countSourcePoints();
    if (manualIndex < 0) {
        const Values previousInputs = getFixedInputs(*this, index);
        removeSourcePoint(*this, index);
        addFixedPoint(x, t, std::move(otherInputs));
        shrinkDomains(*this, previousInputs, getFixedInputs(*this, getPointCount() - 1));
        return getPointCount() - 1;
    }
    manualPoints.modify([&](ManualPoints& points) {
        points.replace(manualIndex, {x, t, points.at(manualIndex).noiseIndex, std::move(otherInputs)});
    });
    return index;
}

int Data::replacePoint(int index, const Values& row) {
    const Values previousInputs = getFixedInputs(*this, index);
    const bool isSourcePoint = index < countSourcePoints();
    if (const int rowIndex = toSourceIndex(*this, index);
        isSourcePoint && rowIndex < table->training.size()) {
        table.modify([&](Dataset& dataset) {
            Samples& rows = dataset.training;
            std::copy(row.begin(), row.end() - 1,
                      rows.x.begin() + std::ptrdiff_t{rowIndex} * rows.inputCount);
            rows.t[rowIndex] = row.back();
        });
    } else {
        if (isSourcePoint && generatedCount <= maxConvertedPointCount) {
            convertGeneratedPoints(*this);
        }
        index = movePoint(index, row.front(), row.back(), {row.begin() + 1, row.end() - 1});
    }
    shrinkDomains(*this, previousInputs, row);
    return index;
}

void Data::removePoint(int index) {
    const Values removedInputs = getFixedInputs(*this, index);
    if (const int manualIndex = index - countSourcePoints(); manualIndex >= 0) {
        manualPoints.modify([manualIndex](ManualPoints& points) { points.erase(manualIndex); });
    } else {
        removeSourcePoint(*this, index);
    }
    shrinkDomains(*this, removedInputs);
    if (timelineLimit && index < *timelineLimit) {
        --*timelineLimit;
    }
    if (timelineLimit >= getPointCount()) {
        timelineLimit.reset();
    }
}

void Data::clearPoints() {
    *this = {.truth = truth,
             .domain = domain,
             .noise = noise,
             .spacing = spacing,
             .seed = seed,
             .minInputCount = minInputCount,
             .generatedCount = 0};
}

void Data::importPoints(Dataset points) {
    for (const Values* column : {&points.training.x, &points.training.t, &points.validation.x,
                                 &points.validation.t, &points.test.x, &points.test.t}) {
        for (const double value : *column) {
            if (!(std::abs(value) <= maxAbsValue)) {
                throw InputError(std::format("The table contains {}. Values must be within ±1e100.", value));
            }
        }
    }
    clearPoints();
    truth.clear();
    minInputCount = 1;
    for (int d = 1; d < std::ssize(points.inputs); ++d) {
        points.inputs[d].domain = computeRange(extractColumn(points.training.getInputs(), d));
    }
    domain = computeRange(extractColumn(points.training.getInputs(), 0));
    table = std::move(points);
}

std::vector<std::string> listInputNames(const Data& data) {
    const std::vector<InputColumn> inputs = data.getInputs();
    std::vector<std::string> names(inputs.size());
    for (int d = 0; d < std::ssize(inputs); ++d) {
        names[d] = getInputName(inputs, d);
    }
    return names;
}

std::string formatInputAssignment(std::span<const InputColumn> inputs, int inputIndex, double value,
                                  int digitCount) {
    const InputColumn& input = inputs[inputIndex];
    return std::format("{} = {}", getInputName(inputs, inputIndex),
                       input.isCategorical() ? input.levels.at(static_cast<std::size_t>(value))
                                             : formatRounded(value, digitCount));
}

} // namespace basislab
