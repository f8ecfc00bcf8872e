#pragma once

// Training, test and validation errors as functions of one setting, with the others fixed.

#include "core/analysis/sweep.h"

#include <cstdint>

namespace basislab {

enum class ErrorKind : std::uint8_t {
    training,   ///< On the points that were fitted.
    test,       ///< On the test rows, or else on independent samples of the true function.
    validation, ///< On folds, the validation set or the range that is held out.
    leaveOneOut
};

struct ErrorCurve {
    Values rms;              ///< One per sweep value; NaN if undefined or not yet computed.
    Diagnostics diagnostics; ///< The diagnostics of the first fit that failed.
};

ErrorCurve computeErrorCurve(const Sweep& sweep, const FitMethod& method, ErrorKind kind, FitSetup setup,
                             Cache& cache, TimeSlice* slice = nullptr);

/// Returns the points on which the error `kind` of a fit to `fittedPoints` is measured.
Ref<Samples> getScoredPoints(ErrorKind kind, const Ref<Samples>& fittedPoints, DataSplit split, Cache& cache);

/// Converts `rms`, which has an error of `kind` for each value of `sweep`, to the scene's metric.
Values convertErrorCurve(Values rms, const Sweep& sweep, ErrorKind kind, const Scene& scene, Cache& cache);

/// Returns the RMS error of `fit` on the only data set of `context`.
double computeTrainingRms(const FitResult& fit, const TrainingContext& context);

/// Returns the index of the smallest finite error. Among errors equal up to rounding, selects the least
/// flexible fit.
std::optional<int> findMinErrorIndex(const Values& errors, const SweptSetting& setting, double targetScale);

} // namespace basislab
