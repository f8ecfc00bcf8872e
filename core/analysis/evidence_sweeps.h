#pragma once

// The log evidence as a function of the order, and of α and β.

#include "core/analysis/outline.h"
#include "core/analysis/scene_fits.h"
#include "core/scene/scene.h"
#include "core/solvers/evidence.h"

namespace basislab {

/// Returns the log evidence of each order that is plotted, under the scene's prior and β.
Values computeEvidenceByOrder(const Scene& scene, Cache& cache);

/// Returns the log evidence of the constant model, maximized over α and β.
double computeConstantModelEvidence(FitSetup setup, Cache& cache);

/// The result of selecting the order by the evidence.
struct OrderSelection {
    Values orders;
    Values logEvidences; ///< One for each of `orders`.
    double constantModelEvidence = 0;
    int bestOrder = 0;
    int tieCount = 1; ///< The number of orders that tie with `bestOrder`, including itself.

    /// Returns NaN if `order` is not among `orders`.
    double getEvidence(int order) const;
    double getMaxEvidence() const { return getEvidence(bestOrder); }
    bool prefersConstantModel() const { return bestOrder > 0 && constantModelEvidence > getMaxEvidence(); }
    bool hasUniqueBest() const { return tieCount == 1 && !prefersConstantModel(); }
};

/// Returns nullopt if the evidence of any order is not finite.
std::optional<OrderSelection> selectOrderByEvidence(const Scene& scene, Cache& cache);

struct EvidenceContour {
    double logEvidenceGap = 0;     ///< The maximum log evidence minus this contour's level.
    std::vector<Outline> outlines; ///< In log₁₀ α and log₁₀ β; one per local maximum above this level.
};

/// The evidence under N(0, I/α). Contours are solved for instead of interpolated from a grid, so they stay
/// accurate when many points make the peak narrow.
struct EvidenceMap {
    Ref<EvidenceCurve> curve;
    Interval log10AlphaRange; ///< An integer range around the maximum that includes the scene's log₁₀ α.
    Interval log10BetaRange;  ///< An integer range around the maximum that includes the scene's log₁₀ β.
    EvidenceMaximum maximum;
    std::vector<EvidenceContour> contours; ///< In ascending order of log evidence.

    double evaluate(double alpha, double beta) const;
    /// Returns rows of (α, β, log evidence) on a logarithmic grid.
    Eigen::MatrixX3d computeGrid() const;
};

/// Returns the cached evidence map. `setup` must have points. Throws NoDataError if it has one point and a
/// free intercept.
Ref<EvidenceMap> getEvidenceMap(FitSetup setup, Cache& cache);

} // namespace basislab
