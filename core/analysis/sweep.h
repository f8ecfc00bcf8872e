#pragma once

// The scene at each value of one setting. Every analysis of a setting iterates over a Sweep.

#include "core/analysis/points.h"
#include "core/base/time_slice.h"
#include "core/methods/estimator.h"
#include "core/scene/swept_settings.h"

namespace basislab {

/// The inputs of a TrainingContext.
struct SweepStage {
    Ref<Samples> points;
    FeatureMap featureMap;

    static SweepStage fromSetup(FitSetup setup, Cache& cache);

    bool operator==(const SweepStage&) const = default;
};

using TrainingContexts = std::vector<Ref<TrainingContext>>;

struct Sweep {
    const SweptSetting* setting = nullptr; ///< Null for a sweep of only the current settings.
    Values values;
    std::vector<SweepStage> stages;
    std::vector<Model> models;
    Model sceneModel;                   ///< For the methods that do not have the swept setting.
    Ref<TrainingContexts> fullContexts; ///< The contexts of each stage's complete point set.

    /// fromSetup makes a sweep of one value. Both functions need at least one point, unless the sweep
    /// generates points.
    static Sweep fromSetup(FitSetup setup, Cache& cache);
    static Sweep fromSetting(const SweptSetting& setting, const Scene& scene, Cache& cache);

    int size() const { return static_cast<int>(stages.size()); }
    /// Returns whether all stages have the same points and basis.
    bool hasOneStage() const { return stages.front() == stages.back(); }
    std::vector<Estimator> makeEstimators(const FitMethod& method) const;
    /// Returns the cache partition of this sweep's results. All single-stage sweeps share a partition.
    std::string getPartitionKey() const { return hasOneStage() ? "" : std::string(setting->name); }
    std::string getPartitionKey(const FitMethod& method) const;

    /// Returns a TrainingContext for each stage, with the data sets from `makeSets`. They share data sets and
    /// reductions where possible.
    TrainingContexts makeContexts(const std::function<Ref<DataSets>(const SweepStage&)>& makeSets) const;
};

/// Returns `items[i]`, or `items[0]` if there is only one item, as in a single-stage sweep.
template <class Container>
const Container::value_type& getStageItem(const Container& items, int i) {
    return items[items.size() == 1 ? 0 : i];
}

} // namespace basislab
