#pragma once

// The scene's points, and their training and test subsets.

#include "core/base/cache.h"
#include "core/scene/row_roles.h"
#include "core/solvers/weights.h"

namespace basislab {

Ref<Samples> getAllPoints(const Data& data, Cache& cache);
/// Returns the points up to `timelineLimit`.
Ref<Samples> getActivePoints(const Data& data, Cache& cache);
/// Returns independent samples of the true function.
Ref<Samples> getTestPoints(const Data& data, Cache& cache);
/// Returns the test rows, or else samples of the true function. The result is empty unless
/// hasTestSet(split).
Ref<Samples> getTestPoints(DataSplit split, Cache& cache);

/// Returns `points`, a prefix of the points of `split.data`, without the rows that `trainingRowCount`
/// excludes.
Ref<Samples> removeExcludedRows(const Ref<Samples>& points, DataSplit split, Cache& cache);

/// Returns the active points that are neither test rows nor inside `holdOutRange`.
Ref<Samples> getTrainingPoints(DataSplit split, Cache& cache);
/// Returns the points that replace the folds: those inside `holdOutRange`, or else the validation set.
Ref<Samples> getHeldOutPoints(DataSplit split, Cache& cache);

/// Returns `points`, or a seeded sample of `maxGeneratedPointCount` rows of a larger table, because an
/// analysis fits its points dozens of times.
Ref<Samples> subsampleToBudget(const Ref<Samples>& points, const Data& data, Cache& cache);

/// Returns the training points, subsampled by subsampleToBudget. Throws NoDataError if there are none.
Ref<Samples> getAnalysisPoints(DataSplit split, Cache& cache);

/// Returns the identity, or the standardization of the training points. Fewer than two points have no scale,
/// so at the start of the timeline all points that are not held out are used.
Scaling getTargetScaling(FitSetup setup, Cache& cache);

/// Returns the reference scale for errors: the standard deviation of t, or else its magnitude, or else 1.
double getTargetScale(DataSplit split, Cache& cache);

/// Returns the first `sampleCount` entries of a random permutation of 0 … `populationSize` − 1.
std::vector<int> sampleIndices(int populationSize, int sampleCount, Random random);
Samples samplePoints(const Samples& points, int sampleCount, std::uint32_t seed);

} // namespace basislab
