#pragma once

// Cross-validation, which does not need the true function (PRML section 1.3):
//
//     validation RMS² = the mean over all points of the squared error of the fit without that point's fold.
//
// A validation set or a held-out range replaces the folds.

#include "core/analysis/sweep.h"

namespace basislab {

/// Returns the zero-based fold index of each point. Fold sizes differ by at most 1.
std::vector<int> assignFolds(int pointCount, int foldCount, std::uint32_t seed);
/// Returns the fold index of each point, shuffled if `split` sets `shufflesFolds`. Unshuffled folds are
/// runs of consecutive points, the longer runs first.
std::vector<int> assignFolds(DataSplit split, int pointCount, int foldCount);

/// The fold count that replaces a count above `maxTunedFoldCount` if each fold needs separate tuning or a
/// separate predictive band.
constexpr int reducedFoldCount = 10;

/// Returns the number of folds for `pointCount` points. It is lower than `validation` requests if the folds
/// would hold too many points in total, or if `isReducible` and it would exceed `maxTunedFoldCount`.
int getFoldCount(const ValidationSettings& validation, int pointCount, bool isReducible);

/// The number of points within ±1 predictive standard deviation; about 68% are expected.
struct Coverage {
    int coveredCount = 0;
    int pointCount = 0; ///< 0 for a method without a band.

    double getFraction() const { return pointCount > 0 ? 1.0 * coveredCount / pointCount : NAN; }
};

Coverage computeBandCoverage(const Samples& points, const FitResult& fit);

/// Computes the validation error of an estimator at each stage of a sweep.
class Validator {
public:
    /// Returns the cached validator for `sweep`. `isReducible` is passed to getFoldCount.
    static Ref<Validator> getOrCreate(const Sweep& sweep, DataSplit split, bool isReducible, Cache& cache);

    Validator(const Sweep& sweep, DataSplit split, bool isReducible, Ref<Samples> heldOutPoints);

    /// Returns the RMS validation error at `stageIndex`, or NaN if the fit fails or there are no validation
    /// points.
    double computeRms(const Estimator& estimator, int stageIndex) const;
    /// Returns the RMS error of each fold, or an empty list for leave-one-out or if held-out points replace
    /// the folds.
    Values computeRmsPerFold(const Estimator& estimator, int stageIndex) const;
    /// Returns the error over the folds at each value of `sweep`, for which hasLambdaPath must be true.
    /// Returns an empty list if a fit fails, for leave-one-out, or if held-out points replace the folds.
    Values computePathRms(const Sweep& sweep, const FitMethod& method) const;
    /// Returns the coverage at the first stage. Each point is tested against the band of the fit that
    /// excludes it.
    Coverage computeCoverage(const Estimator& estimator) const;

private:
    Ref<TrainingContexts> fullContexts_;
    Ref<Samples> heldOutPoints_; ///< Null if validation uses folds.
    TrainingContexts foldContexts_;
    /// The folds of each stage's points. Empty for leave-one-out.
    std::map<const Samples*, std::vector<Samples>> folds_;
};

/// Returns the RMS error of the first curve, or NaN if there is no curve or no point.
double computeRmsError(const FitResult& fit, const Samples& points, double tolerance = plotTolerance);

/// Returns the RMS error of each curve of `fits`.
Values computeRmsPerCurve(const FitResult& fits, const Samples& points);

} // namespace basislab
