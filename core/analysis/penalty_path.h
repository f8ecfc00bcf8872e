#pragma once

// The penalized weights as a function of λ. At q = 2 they equal the MAP weights under the prior N(0, I/α).

#include "core/base/cache.h"
#include "core/scene/scene.h"
#include "core/solvers/iterative_fit.h"

namespace basislab {

/// Returns the penalized fit at the λ of `setup`, for any q.
Ref<IterativeFit> getRegularizedFit(FitSetup setup, Cache& cache);

struct PenaltyPath {
    Values lnLambdas;            ///< Ascending; includes the scene's ln λ.
    Eigen::MatrixXd weights;     ///< A row for each λ; NaN where there is no fit.
    Eigen::Index currentRow = 0; ///< The row of the scene's λ.
    std::string gapMessage;      ///< Empty unless `weights` has NaN.
};

PenaltyPath computePenaltyPath(const Scene& scene, Cache& cache);

} // namespace basislab
