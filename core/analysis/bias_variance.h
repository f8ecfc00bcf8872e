#pragma once

// The bias–variance decomposition of the expected squared test error, PRML (3.41) to (3.47):
//
//     E(y(x) − t)² = (ȳ(x) − h(x))² + E(y(x) − ȳ(x))² + σ².
//
// For ML and MAP on data sets that share their x, the first two terms are exact, unless the fits are
// standardized or tuned. Otherwise they are estimated from the L fits. The left side is measured
// independently, on test points.

#include "core/analysis/sweep.h"

namespace basislab {

/// The terms of the decomposition. Without a true function, all terms except `variance` are NaN.
struct BiasVarianceDecomposition {
    double squaredBias = NAN;
    double variance = NAN;
    double noise = NAN;
    double testError = NAN;
    bool isBiasUnresolved = false; ///< `squaredBias` is within its sampling error.
    /// The number of fits that account for half of `variance` if they are outliers, or else 0.
    int outlierFitCount = 0;
    Diagnostics diagnostics; ///< The reason why the terms are NaN.

    double getTotal() const { return squaredBias + variance + noise; }
};

struct BiasVarianceSweep {
    Values settingValues;
    std::vector<BiasVarianceDecomposition> decompositions; ///< One for each of `settingValues`.
    int datasetCount = 0;
    bool isExact = false;

    /// Applies `projector`, a member pointer or a function, to each decomposition.
    template <class Projector>
    Values extractColumn(Projector projector) const {
        Values values;
        for (const BiasVarianceDecomposition& decomposition : decompositions) {
            values.push_back(std::invoke(projector, decomposition));
        }
        return values;
    }
};

/// Returns the decomposition at each value of `sweep`, averaged over x uniform on the domain.
BiasVarianceSweep computeBiasVarianceSweep(const Sweep& sweep, const FitMethod& method, DataSplit split,
                                           Cache& cache, TimeSlice* slice = nullptr);

/// Returns the decomposition for the selected method at the current settings.
BiasVarianceDecomposition computeBiasVariance(FitSetup setup, Cache& cache);

/// Returns the decomposition on a grid of x. `testError` is measured at a subset of the grid, and is NaN
/// elsewhere.
BiasVarianceSweep computePointwiseBiasVariance(FitSetup setup, Cache& cache);

} // namespace basislab
