#pragma once

// Maximizes the evidence over α and β under the prior N(0, I/α). With K weights and A = αI + βΦᵀΦ,
//
//     ln p(t | α, β) = K/2·ln α + N/2·ln β − β/2·‖t − Φm‖² − α/2·‖m‖² − ½ ln |A| − N/2·ln 2π.   (PRML 3.86)
//
// For a given λ = α/β the optimal β has a closed form. The range of λ that can contain a maximum is scanned
// and each local maximum is refined, because re-estimation (PRML 3.92, 3.95) can converge to a lower one.
//
// The evidence can increase monotonically with β if the model fits the points exactly, or with α for pure
// noise. So the standard deviations of the noise and of the prior's curves at the points are bounded below by
// 10⁻⁶ times that of the targets.

#include "core/solvers/diagnostics.h"
#include "core/solvers/posterior.h"

namespace basislab {

/// The terms of the log evidence, PRML (3.86), under N(0, I/α) for any λ, in time linear in the order. They
/// are invariant under the reflections that reduce R to a bidiagonal B, for which RidgeRecurrence gives
///
///     penalizedRss = residual + min ‖B·z − c‖² + λ‖z‖²,    complexity = ½ ln det(I + BᵀB/λ).
///
/// Mixing R's columns amplifies rounding errors by up to ‖R‖/√λ. Where that exceeds the precision in use, the
/// terms are computed by a separate factorization.
class EvidenceCurve {
public:
    explicit EvidenceCurve(ReducedProblem problem);

    const ReducedProblem& problem() const { return problem_; }
    EvidenceTerms evaluate(double alpha, double beta) const;

private:
    ReducedProblem problem_;
    Interval accurateLambdaRange_{HUGE_VAL, 0};
    PreciseMatrix rows_; ///< The columns a, b and c of the recurrence, with a row for each weight.
};

struct EvidenceMaximum {
    double alpha = 0;
    double beta = 0;
    double logEvidence = 0;
    Diagnostics diagnostics;
    bool isAtBound = false;
};

/// Returns the α and β that maximize the evidence. `curve.problem()` must have at least one point.
EvidenceMaximum maximizeEvidence(const EvidenceCurve& curve);

} // namespace basislab
