#pragma once

#include "core/base/cache.h"
#include "core/solvers/reduced_problem.h"

namespace basislab {

/// Points and the zero-based fold index of each.
struct FoldSplit {
    Ref<Samples> points;
    std::vector<int> foldIndices;

    int countTrainingPoints(int foldIndex) const;
    /// Returns a copy of the points outside fold `foldIndex`.
    Ref<Samples> makeTrainingSet(int foldIndex) const;
};

/// The scene's points, the training points of each fold, or the data sets of an ensemble.
struct DataSets {
    std::vector<Ref<Samples>> sets;
    bool sharesX = false;
    /// If set, `sets` holds null pointers, and data set k is built on demand as the training set of fold k.
    Ref<FoldSplit> lazyFolds;
    /// For bootstrap samples: `sets` without repeated rows. Hyperparameters are tuned on `distinctRows`,
    /// because the evidence would interpret repeated rows as noise-free measurements.
    Ref<DataSets> distinctRows;
    /// Caches results that do not depend on the basis.
    std::shared_ptr<Cache> cache = std::make_shared<Cache>();

    static Ref<DataSets> fromSingleSet(Ref<Samples> points);
};

/// Data sets and the basis to fit them in. It caches the methods' intermediate results, so that a sweep or a
/// parameter change computes them once. Thread-safe.
class TrainingContext {
public:
    /// If the basis of `featureMap` is standardized, each data set is scaled by the mean and standard
    /// deviation of its targets. `higherOrderContext`, if not null, has the same data sets at a higher order
    /// of a nested basis, and its reductions are reused.
    TrainingContext(Ref<DataSets> data, const FeatureMap& featureMap, double tolerance,
                    Ref<TrainingContext> higherOrderContext = nullptr);
    /// Constructs a context for one data set with an explicit `scaling`.
    TrainingContext(Ref<Samples> points, FeatureMap featureMap, Scaling scaling, double tolerance);

    int setCount() const { return static_cast<int>(data_->sets.size()); }
    bool sharesX() const { return data_->sharesX; }
    /// Returns data set `setIndex`. A lazily built set stays in memory after this call.
    const Ref<Samples>& getPoints(int setIndex = 0) const;
    int getPointCount(int setIndex = 0) const;
    const FeatureMap& featureMap() const { return featureMap_; }
    /// Returns `featureMap()` with the feature scaling learned from data set `setIndex`.
    FeatureMap getFittedFeatureMap(int setIndex = 0) const;
    /// Returns whether `getFittedFeatureMap` differs between the data sets.
    bool hasFeatureMapPerSet() const { return featureMap_.learnsScaling() && getBatchCount() > 1; }
    Scaling getScaling(int setIndex = 0) const { return scalings_ ? scalings_->at(setIndex) : Scaling(); }
    double tolerance() const { return tolerance_; }

    /// Returns a problem for each data set. If they share their x, returns one problem with a target for
    /// each, in model units. For `minLambda`, see AccuracyOptions.
    Ref<std::vector<ReducedProblem>> getProblems(double minLambda = 0) const;
    /// Returns the problem whose only target is the data set at `setIndex`.
    Ref<ReducedProblem> getProblem(int setIndex = 0, double minLambda = 0) const;

    /// Returns the context for tuning hyperparameters: one over DataSets::distinctRows if set, or else
    /// `*this`.
    const TrainingContext& getTuningSets() const;
    /// Returns a context whose data set n is the first data set without point n.
    const TrainingContext& getLeaveOneOutSets() const;

    /// Returns the cache for the intermediate results of fit methods.
    Cache& cache() const { return cache_; }

private:
    int getBatchCount() const { return sharesX() ? 1 : setCount(); }
    /// Like getPoints, but a lazily built set is released with the returned pointer.
    Ref<Samples> loadPoints(int setIndex) const;
    Ref<Reduction> reduceBatch(int batchIndex) const;

    Ref<DataSets> data_;
    FeatureMap featureMap_;
    Ref<std::vector<Scaling>> scalings_; ///< Null for the identity.
    double tolerance_;
    Ref<TrainingContext> higherOrderContext_;
    mutable Cache cache_;
};

} // namespace basislab
