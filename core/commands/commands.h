#pragma once

// Scene edits that require fit results.

#include "core/analysis/scene_fits.h"
#include "core/base/cache.h"
#include "core/scene/sweep_plan.h"

namespace basislab {

/// Returns the scene of `sweep` at `value`. If that turns off `followEvidence`, the other hyperparameters
/// keep their tuned values.
Scene applySweepValue(const Scene& scene, const SweepPlan& sweep, const ParameterValue& value, Cache& cache);

/// Adds each visible curve to `pinnedCurves`, with a label.
void pinFits(Scene& scene, Cache& cache);

/// Sets the primary complexity setting of each compared model to the value with the lowest validation error.
/// No model's validation error increases.
void tuneByValidation(Scene& scene, Cache& cache);

/// Sets `standardize`, and converts β and the amplitude to the new unit of t, so that they mean the same
/// noise and the same prior spread. λ is unchanged.
void setStandardizeKeepingNoise(Scene& scene, bool isStandardized, Cache& cache);

/// Makes the posterior the prior, and clears the points so that they are not counted twice.
void adoptPosterior(Scene& scene, Cache& cache);

/// Sets α and β to the maximum of the evidence, and the prior to N(0, I/α). If the Gaussian process is the
/// selected method, sets its hyperparameters. Without a true function, turns on `followEvidence` instead.
/// Returns any warning.
std::string adoptEvidenceMaximum(Scene& scene, Cache& cache);

/// Sets the basis, order and width to those of selectBasisByEvidence. Returns a sentence that names the
/// selected values.
std::string adoptBestBasis(Scene& scene, Cache& cache);

} // namespace basislab
