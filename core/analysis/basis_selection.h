#pragma once

// Model selection by the evidence (PRML section 3.4), among a fixed list of bases.

#include "core/analysis/points.h"

namespace basislab {

/// Returns the basis with the highest evidence for the training points of `setup`, each at its optimal α and
/// β. The candidates are polynomials of order 1 to 3, and 4 to 30 Gaussians as wide as their spacing, or of
/// the model's width if set. A polynomial is preferred unless Gaussians are clearly better.
Basis selectBasisByEvidence(FitSetup setup, Cache& cache);

} // namespace basislab
