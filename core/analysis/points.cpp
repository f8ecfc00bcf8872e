#include "core/analysis/points.h"

#include "core/base/input_error.h"
#include "core/scene/sampling.h"
#include "core/solvers/reduction.h"

#include <ranges>

namespace basislab {
namespace {

Ref<Samples> filterByRange(const Ref<Samples>& points, Interval range, bool selectsInside, Cache& cache) {
    return cache.getOrCompute(std::tuple(points, range, selectsInside), [&] {
        return filterPoints(*points, [&](int n) {
            return range.contains(points->getInputs().getRow(n).front()) == selectsInside;
        });
    });
}

Ref<Samples> selectTrainingPoints(const Ref<Samples>& points, DataSplit split, Cache& cache) {
    const Ref<Samples> includedPoints = removeExcludedRows(points, split, cache);
    return split.validation.holdOutRange
               ? filterByRange(includedPoints, *split.validation.holdOutRange, false, cache)
               : includedPoints;
}

/// Returns the rows of the table that have `role`. Returns the same pointer until `data.table` changes.
Ref<Samples> getTableRows(const Data& data, RowRole role, Cache& cache) {
    return cache.getOrCompute(std::tuple(data.table, role), [&] { return data.table->getRows(role); });
}

/// Evicts unused cache entries if `pointCount` exceeds `maxGeneratedPointCount`. Otherwise every view shown
/// earlier would retain old copies of a large table.
void releaseMemoryIfLarge(int pointCount, Cache& cache) {
    if (pointCount > maxGeneratedPointCount) {
        cache.evictUnused();
    }
}

} // namespace

// Other cache keys use the address of the result in place of `data`, so it cannot alias the table's rows.
Ref<Samples> getAllPoints(const Data& data, Cache& cache) {
    Data fullData = data;
    fullData.timelineLimit.reset();
    return cache.getOrCompute(fullData, [&] {
        releaseMemoryIfLarge(fullData.getPointCount(), cache);
        return generateAllPoints(fullData);
    });
}

Ref<Samples> getActivePoints(const Data& data, Cache& cache) {
    Ref<Samples> allPoints = getAllPoints(data, cache);
    const int activeCount = data.getActivePointCount();
    if (activeCount == allPoints->size()) {
        return allPoints;
    }
    return cache.getOrCompute(std::tuple(allPoints, activeCount), [&] {
        releaseMemoryIfLarge(activeCount, cache);
        return allPoints->slice(0, activeCount);
    });
}

Ref<Samples> getTestPoints(const Data& data, Cache& cache) {
    return cache.getOrCompute(
        std::tuple(data.truth, data.domain, data.noise, data.seed, data.getInputCount()),
        [&] { return generateTestPoints(data); });
}

Ref<Samples> getTestPoints(DataSplit split, Cache& cache) {
    if (split.data.table->test.size() > 0 || !hasTestSet(split)) {
        return getTableRows(split.data, RowRole::test, cache);
    }
    const IndexRange excludedRows = getExcludedRows(split);
    if (excludedRows.size() == 0) {
        return getTestPoints(split.data, cache);
    }
    const Ref<Samples> allPoints = getAllPoints(split.data, cache);
    return cache.getOrCompute(std::tuple(allPoints, excludedRows),
                              [&] { return allPoints->slice(excludedRows.first, excludedRows.size()); });
}

Ref<Samples> removeExcludedRows(const Ref<Samples>& points, DataSplit split, Cache& cache) {
    const IndexRange excludedRows = getExcludedRows(split);
    if (excludedRows.size() == 0) {
        return points;
    }
    return cache.getOrCompute(std::tuple(points, excludedRows), [&] {
        return filterPoints(*points, [&](int n) { return !excludedRows.contains(n); });
    });
}

Ref<Samples> getTrainingPoints(DataSplit split, Cache& cache) {
    return selectTrainingPoints(getActivePoints(split.data, cache), split, cache);
}

Ref<Samples> getHeldOutPoints(DataSplit split, Cache& cache) {
    static const auto emptyPoints = std::make_shared<const Samples>();
    if (!split.validation.holdOutRange) {
        return hasValidationSet(split) ? getTableRows(split.data, RowRole::validation, cache) : emptyPoints;
    }
    return filterByRange(removeExcludedRows(getActivePoints(split.data, cache), split, cache),
                         *split.validation.holdOutRange, true, cache);
}

Ref<Samples> subsampleToBudget(const Ref<Samples>& points, const Data& data, Cache& cache) {
    if (points->size() <= maxGeneratedPointCount || !data.hasTableRows()) {
        return points;
    }
    return cache.getOrCompute(points,
                              [&] { return samplePoints(*points, maxGeneratedPointCount, data.seed); });
}

Ref<Samples> getAnalysisPoints(DataSplit split, Cache& cache) {
    const Ref<Samples> points = getTrainingPoints(split, cache);
    if (points->size() == 0) {
        throw NoDataError(split.data.getActivePointCount() == 0
                              ? "There are no data points to fit."
                              : "Every point is held out, so there is nothing to fit.");
    }
    return subsampleToBudget(points, split.data, cache);
}

Scaling getTargetScaling(FitSetup setup, Cache& cache) {
    if (!setup.model.standardize) {
        return {};
    }
    Ref<Samples> points = getTrainingPoints(setup, cache);
    if (points->size() < 2) {
        points = selectTrainingPoints(getAllPoints(setup.data, cache), setup, cache);
    }
    return *cache.getOrCompute(std::tuple(points, setup.model.featureSettings.intercept),
                               [&] { return Scaling::learn(setup.getFeatureMap(), points->t); });
}

double getTargetScale(DataSplit split, Cache& cache) {
    const Ref<Samples> points = split.data.hasTruth()
                                    ? getTestPoints(split.data, cache)
                                    : removeExcludedRows(getAllPoints(split.data, cache), split, cache);
    return *cache.getOrCompute(points,
                               [&] { return TargetScale::fromTargets(asVector(points->t)).typicalSize; });
}

std::vector<int> sampleIndices(int populationSize, int sampleCount, Random random) {
    std::vector<int> indices(std::from_range, std::views::iota(0, populationSize));
    for (int n = 0; n < sampleCount; ++n) {
        std::swap(indices[n], indices[n + static_cast<int>(random.drawUniform() * (populationSize - n))]);
    }
    indices.resize(sampleCount);
    return indices;
}

Samples samplePoints(const Samples& points, int sampleCount, std::uint32_t seed) {
    Samples result;
    for (const int n : sampleIndices(points.size(), sampleCount, {seed, RandomStream::ensembleX})) {
        result.addFrom(points, n);
    }
    return result;
}

} // namespace basislab
