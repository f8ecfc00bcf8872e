#pragma once

// The penalty ½‖t − Φw‖² + (λ/2) Σ|wⱼ|^q in the conventions of other libraries, for the same Φ and for t in
// the user's units. See docs/conventions.md.

#include "core/base/cache.h"
#include "core/methods/fit_method.h"
#include "core/scene/fit_setup.h"

namespace basislab {

struct LibraryPenalties {
    double scikitLearnAlpha = 0;
    double glmnetLambda = 0;

    /// Returns text such as "scikit-learn alpha = 100, glmnet lambda = 171".
    std::string format(int digitCount = 3) const;
};

/// Returns the equivalent penalties for the exponent `q`. `setup` must have its hyperparameters resolved.
/// Returns nullopt without points, for a `q` other than 1 and 2, for ridge under a general prior, and if
/// `standardize` changes the minimized objective.
std::optional<LibraryPenalties> computeLibraryPenalties(FitSetup setup, double q, Cache& cache);

/// Returns the equivalent penalties if `method` is MAP or the penalized fit, or else nullopt.
std::optional<LibraryPenalties> computeLibraryPenalties(const FitMethod& method, FitSetup setup,
                                                        Cache& cache);

} // namespace basislab
