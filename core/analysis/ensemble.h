#pragma once

// An ensemble of L data sets from the same distribution as the scene's points.

#include "core/analysis/sweep.h"

namespace basislab {

/// The data sets at each stage of a sweep. Without a true function, they are bootstrap samples.
struct Ensemble {
    TrainingContexts noisyContexts;
    /// The true function, if known, at the x of `noisyContexts` (one data set if they share x).
    TrainingContexts noiselessContexts;

    /// Returns the cached ensemble for `sweep`, with as many data sets as the work budget of `method` allows.
    static Ref<Ensemble> getOrCreate(const Sweep& sweep, const FitMethod& method, DataSplit split,
                                     Cache& cache);
    /// Returns the ensemble for the selected method at the current settings.
    static Ref<Ensemble> getOrCreate(FitSetup setup, Cache& cache);

    /// Returns the number of data sets at the last stage, which has the fewest.
    int getDatasetCount() const { return noisyContexts.back()->setCount(); }
};

/// Fits the selected method to each data set, at the current settings.
Ref<FitResult> getEnsembleFits(FitSetup setup, Cache& cache);

/// Returns standard normal numbers for the test points, with a column for each data set.
Eigen::MatrixXd drawTestNormals(std::uint32_t seed, int pointCount, int datasetCount);

/// The mean and variance over curves, at each x.
struct PointwiseMoments {
    Eigen::VectorXd mean;
    Eigen::VectorXd variance; ///< (1/L)Σ(yₗ − ȳ)²
};

/// Returns the mean and variance of each row of `curves`, which has a row for each x.
PointwiseMoments computePointwiseMoments(const Eigen::MatrixXd& curves);

} // namespace basislab
