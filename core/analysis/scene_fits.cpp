#include "core/analysis/scene_fits.h"

#include "core/methods/distance_space.h"

namespace basislab {
namespace {

/// Up to this point count, solving to `printTolerance` takes less time than painting a frame.
constexpr int maxFullPrecisionPointCount = 200;

} // namespace

Ref<TrainingContext> getTrainingContext(FitSetup setup, Cache& cache) {
    const Ref<Samples> points = getTrainingPoints(setup, cache);
    const Scaling scaling = getTargetScaling(setup, cache);
    const FeatureMap featureMap = setup.getFeatureMap();
    return *cache.getOrCompute(std::tuple(points, featureMap, scaling), [&] {
        const double tolerance =
            points->size() <= maxFullPrecisionPointCount && featureMap.size() <= maxOrder + 1 ? printTolerance
                                                                                              : plotTolerance;
        return std::make_shared<const TrainingContext>(points, featureMap, scaling, tolerance);
    });
}

Ref<FitResult> getFitResult(const FitMethod& method, FitSetup setup, Cache& cache) {
    const Ref<TrainingContext> context = getTrainingContext(setup, cache);
    const Estimator estimator(method, setup.model);
    // A method without a basis is not refitted when the basis changes.
    const FeatureMap featureMap = method.usesBasis ? context->featureMap() : FeatureMap();
    return cache.getOrCompute(
        std::tuple(context->getPoints(), featureMap, DistanceSpace(context->featureMap()),
                   context->getScaling(), estimator),
        [&] { return estimator.fit(*context); }, std::string(method.key));
}

Weights getManualFit(const Scene& scene, Cache& cache) {
    Values weights = *scene.display.manualWeights;
    const FeatureMap featureMap = getTrainingContext(scene, cache)->getFittedFeatureMap();
    weights.resize(featureMap.size());
    return Weights::fromValues(featureMap, getTargetScaling(scene, cache), asVector(weights));
}

LinearModel getLinearModel(FitSetup setup, Cache& cache) {
    const Ref<TrainingContext> context = getTrainingContext(setup, cache);
    return {context->getPoints(), context->getProblem(), getFitResult(getFitMethod("ml"), setup, cache),
            getPosterior(setup.model, *context)};
}

TunedValues getTunedValues(const Scene& scene, Cache& cache) {
    const Model linearModel = tunePrecisions(scene.model, *getTrainingContext(scene, cache));
    TunedValues values{.alpha = linearModel.alpha, .beta = linearModel.beta, .sharedBeta = linearModel.beta};
    std::optional<double> methodBeta;
    if (scene.model.noiseModel == NoiseModel::student) {
        methodBeta = getFitResult(getFitMethod("robust"), scene, cache)->beta;
    }
    if (scene.model.kernel != Kernel::none) {
        const Ref<FitResult> process = getFitResult(getFitMethod("gp"), scene, cache);
        methodBeta = process->beta;
        values.lengthScale = process->lengthScale;
        values.amplitude = process->amplitude;
    }
    if (methodBeta && !scene.display.showMap && !getFitMethod("penalized").isEnabled(scene.model)) {
        values.sharedBeta = *methodBeta;
    }
    return values;
}

Scene resolveHyperparameters(Scene scene, Cache& cache) {
    if (scene.model.followEvidence) {
        scene.applyTunedValues(getTunedValues(scene, cache));
    }
    return scene;
}

} // namespace basislab
