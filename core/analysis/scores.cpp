#include "core/analysis/scores.h"

#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"

namespace basislab {

double computeScore(const FitMethod& method, ErrorKind kind, FitSetup setup, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, setup, cache);
    if (kind == ErrorKind::test) {
        return computeRmsError(*fit, *getTestPoints(setup, cache));
    }
    if (!fit->hasCurves() || getTrainingPoints(setup, cache)->size() == 0) {
        return NAN;
    }
    if (kind == ErrorKind::training) {
        const auto computeRms = [&] { return computeTrainingRms(*fit, *getTrainingContext(setup, cache)); };
        return *cache.getOrCompute(fit, computeRms, std::string(method.key));
    }
    return computeErrorCurve(Sweep::fromSetup(setup, cache), method, kind, setup, cache).rms.front();
}

double computeMetricScore(const FitMethod& method, ErrorKind kind, const Scene& scene, Cache& cache) {
    const double rms = computeScore(method, kind, scene, cache);
    if (scene.display.metric == ErrorMetric::rms) {
        return rms;
    }
    // Only validation is limited to a subsample of a large table.
    const Ref<Samples> points = getTrainingPoints(scene, cache);
    const Ref<Samples> fittedPoints =
        kind == ErrorKind::training ? points : subsampleToBudget(points, scene.data, cache);
    return convertRms(rms, scene.display.metric, *getScoredPoints(kind, fittedPoints, scene, cache));
}

Coverage computeSceneCoverage(const FitMethod& method, FitSetup setup, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, setup, cache);
    const std::string partitionKey(method.key);
    if (hasTestSet(setup)) {
        const Ref<Samples> points = getTestPoints(setup, cache);
        return *cache.getOrCompute(
            std::tuple(fit, points), [&] { return computeBandCoverage(*points, *fit); }, partitionKey);
    }
    if (!fit->predictBand || getTrainingPoints(setup, cache)->size() == 0) {
        return {};
    }
    const Ref<Validator> validator =
        Validator::getOrCreate(Sweep::fromSetup(setup, cache), setup, true, cache);
    const Estimator estimator(method, setup.model);
    return *cache.getOrCompute(
        std::tuple(validator, estimator), [&] { return validator->computeCoverage(estimator); },
        partitionKey);
}

} // namespace basislab
