#pragma once

// The ML estimate of the noise variance over the ensemble. For fixed x, with P the projection onto the span
// of Φ,
//
//     E(1/β_ML) = σ²(N − rank)/N + ‖h − Ph‖²/N.
//
// The fitted noise biases it downward, and the model's approximation error biases it upward.

#include "core/analysis/ensemble.h"

namespace basislab {

struct NoiseEstimates {
    Eigen::VectorXd estimates; ///< 1/β_ML of each data set.
    /// The two terms of the expected value, averaged over the data sets' x. NaN without a true function.
    double residualNoise = NAN;
    double approximationError = NAN;
    bool isInterpolating = false; ///< ML passes through every point of every data set.

    double getExpectedValue() const { return residualNoise + approximationError; }
};

/// Returns the ML noise estimates of the ensemble. `setup` must have at least one point.
NoiseEstimates computeNoiseEstimates(FitSetup setup, Cache& cache);

/// Counts `values` in `binCount` equal bins of `range`. Values outside it count in the first or last bin.
Values computeHistogram(const Eigen::VectorXd& values, Interval range, int binCount);

} // namespace basislab
