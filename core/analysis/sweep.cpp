#include "core/analysis/sweep.h"

#include "core/base/parallel_map.h"
#include "core/scene/parameter.h"
#include "core/scene/sampling.h"
#include "core/solvers/scorer.h"

namespace basislab {
namespace {

/// Returns the training points for each N in `counts`.
std::vector<Ref<Samples>> getPointSubsets(DataSplit split, const Values& counts, Cache& cache) {
    const SubsetMode mode = getSubsetMode(split);
    const Ref<Samples> allPoints = removeExcludedRows(getAllPoints(split.data, cache), split, cache);
    return *cache.getOrCompute(std::tuple(allPoints, counts, mode, split.validation.holdOutRange), [&] {
        const Samples orderedPoints =
            mode == SubsetMode::shuffled
                ? samplePoints(*allPoints, static_cast<int>(counts.back()), split.data.seed)
                : *allPoints;
        return parallelMap(static_cast<int>(counts.size()), [&](int i) {
            const auto pointCount = static_cast<int>(counts[i]);
            Data data = split.data;
            data.setPointCount(pointCount);
            const Samples points =
                mode == SubsetMode::generated
                    ? generateAllPoints(data)
                    : (pointCount < allPoints->size() ? orderedPoints : *allPoints).slice(0, pointCount);
            return std::make_shared<const Samples>(removeHeldOutPoints(points, split.validation));
        });
    });
}

void addPointCountStages(Sweep& sweep, FitSetup setup, Cache& cache) {
    if (const SubsetMode mode = getSubsetMode(setup);
        mode == SubsetMode::shuffled || mode == SubsetMode::leading) {
        getAnalysisPoints(setup, cache); // Throws NoDataError if there are no points.
    }
    const std::vector<Ref<Samples>> points = getPointSubsets(setup, sweep.values, cache);
    Values counts;
    for (int i = 0; i < std::ssize(points); ++i) {
        if (points[i]->size() > 0) {
            sweep.stages.push_back({.points = points[i], .featureMap = setup.getFeatureMap()});
            counts.push_back(sweep.values[i]);
        }
    }
    if (counts.empty()) {
        sweep.stages.push_back(SweepStage::fromSetup(setup, cache));
        counts.push_back(countIncludedPoints(setup));
    }
    sweep.values = counts;
    sweep.models.assign(counts.size(), setup.model);
}

void addParameterStages(Sweep& sweep, const Scene& scene, Cache& cache) {
    const Parameter& parameter = getParameter(sweep.setting->parameterKey);
    SweepStage stage = SweepStage::fromSetup(scene, cache);
    Scene variedScene = scene;
    if (parameter.group == ParameterGroup::prior) {
        variedScene.model.generalPrior = {};
    }
    for (const double value : sweep.values) {
        parameter.set(variedScene, value);
        stage.featureMap = variedScene.getFeatureMap();
        sweep.stages.push_back(stage);
        sweep.models.push_back(variedScene.model);
    }
}

void prepareContexts(Sweep& sweep, Cache& cache) {
    const std::vector<SweepStage> key(sweep.stages.begin(),
                                      sweep.stages.begin() + (sweep.hasOneStage() ? 1 : sweep.size()));
    sweep.fullContexts = cache.getOrCompute(
        key,
        [&] {
            return sweep.makeContexts(
                [](const SweepStage& stage) { return DataSets::fromSingleSet(stage.points); });
        },
        sweep.getPartitionKey());
}

} // namespace

SweepStage SweepStage::fromSetup(FitSetup setup, Cache& cache) {
    return {.points = getAnalysisPoints(setup, cache), .featureMap = setup.getFeatureMap()};
}

Sweep Sweep::fromSetup(FitSetup setup, Cache& cache) {
    Sweep sweep{nullptr, {NAN}, {SweepStage::fromSetup(setup, cache)}, {setup.model}};
    prepareContexts(sweep, cache);
    return sweep;
}

Sweep Sweep::fromSetting(const SweptSetting& setting, const Scene& scene, Cache& cache) {
    Sweep sweep{.setting = &setting, .values = setting.computeValues(scene), .sceneModel = scene.model};
    if (setting.isPointCount()) {
        addPointCountStages(sweep, scene, cache);
    } else {
        addParameterStages(sweep, scene, cache);
    }
    prepareContexts(sweep, cache);
    return sweep;
}

std::vector<Estimator> Sweep::makeEstimators(const FitMethod& method) const {
    std::vector<Estimator> estimators;
    estimators.reserve(models.size());
    // Setting λ turns off `followEvidence`, which must not fix the hyperparameters of other methods.
    const bool hasSetting = setting == nullptr || setting->appliesTo(method, sceneModel);
    for (const Model& model : models) {
        estimators.emplace_back(method, hasSetting ? model : sceneModel);
    }
    return estimators;
}

std::string Sweep::getPartitionKey(const FitMethod& method) const {
    return std::string(method.key) + " " + std::string(setting ? setting->name : "");
}

TrainingContexts Sweep::makeContexts(const std::function<Ref<DataSets>(const SweepStage&)>& makeSets) const {
    const SweepStage& lastStage = stages.back();
    const bool hasSamePoints = stages.front().points == lastStage.points;
    const Ref<DataSets> lastSets = makeSets(lastStage);
    // A nested basis is reduced once, at the highest order.
    const bool isNested = hasSamePoints && lastStage.featureMap.isNested() &&
                          stages.front().featureMap.basis().order < lastStage.featureMap.basis().order;
    const Ref<TrainingContext> highestOrderContext =
        isNested ? std::make_shared<const TrainingContext>(lastSets, lastStage.featureMap, analysisTolerance)
                 : nullptr;
    return parallelMap(hasOneStage() ? 1 : size(), [&](int i) {
        const SweepStage& stage = stages[i];
        return std::make_shared<const TrainingContext>(
            stage.points == lastStage.points ? lastSets : makeSets(stage), stage.featureMap,
            analysisTolerance, highestOrderContext);
    });
}

} // namespace basislab
