#pragma once

// An unpenalized intercept w₀ can be eliminated: with the other features and the targets centered,
//
//     w₀ = t̄ − Σ φ̄ⱼwⱼ,
//
// and the other weights solve the centered problem. In that problem φ₀ is orthogonal to the other features
// and to the targets, so its weight is zero under any penalty.

#include "core/solvers/reduced_problem.h"

namespace basislab {

struct CenteredProblem {
    /// Centers `originalProblem` if it has a free intercept, and otherwise copies it unchanged.
    explicit CenteredProblem(const ReducedProblem& originalProblem);

    /// Converts weights of the centered problem's first target to those of the original problem.
    PreciseMatrix restoreIntercept(const PreciseMatrix& weights) const;

    ReducedProblem problem; ///< The centered problem. Centering makes its factor non-triangular.
    /// A row with the mean of each feature, and 0 for φ₀. Empty without a free intercept.
    PreciseMatrix featureMeans;
    PreciseMatrix targetMeans; ///< A row with the mean of each target.
};

} // namespace basislab
