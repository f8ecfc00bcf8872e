#pragma once

// The scores of the scene's fits. An undefined score is NaN.

#include "core/analysis/errors.h"
#include "core/analysis/validation.h"

namespace basislab {

/// Returns the RMS error. Training and test errors are computed from the displayed curve.
double computeScore(const FitMethod& method, ErrorKind kind, FitSetup setup, Cache& cache);

/// Returns the result of computeScore, converted to the scene's metric.
double computeMetricScore(const FitMethod& method, ErrorKind kind, const Scene& scene, Cache& cache);

/// Returns the coverage of the predictive band on the test set or, without one, on the folds or the held-out
/// points.
Coverage computeSceneCoverage(const FitMethod& method, FitSetup setup, Cache& cache);

} // namespace basislab
