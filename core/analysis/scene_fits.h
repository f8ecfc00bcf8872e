#pragma once

// The fits to the scene's points, which nearly every view uses.

#include "core/analysis/points.h"
#include "core/methods/bayesian.h"
#include "core/methods/estimator.h"
#include "core/scene/scene.h"

namespace basislab {

/// Returns the training points with the feature map of `setup`.
Ref<TrainingContext> getTrainingContext(FitSetup setup, Cache& cache);

Ref<FitResult> getFitResult(const FitMethod& method, FitSetup setup, Cache& cache);

/// Returns the manual fit, at the scene's order.
Weights getManualFit(const Scene& scene, Cache& cache);

/// The inputs of the views of the linear model's weights, geometry and evidence.
struct LinearModel {
    Ref<Samples> points;
    Ref<ReducedProblem> problem;
    Ref<FitResult> mlFit;
    Ref<Posterior> posterior;

    bool hasPoints() const { return points->size() > 0; }
};
LinearModel getLinearModel(FitSetup setup, Cache& cache);

/// Returns the hyperparameters that the scene's fits have learned. Requires `scene.model.followEvidence`.
TunedValues getTunedValues(const Scene& scene, Cache& cache);

/// Returns `scene` with the tuned values applied, if `followEvidence` is set. No fit or analysis depends on
/// the applied values.
Scene resolveHyperparameters(Scene scene, Cache& cache);

} // namespace basislab
