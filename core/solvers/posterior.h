#pragma once

// Bayesian linear regression with the prior N(m₀, S₀) and noise precision β:
//
//     m = S(S₀⁻¹m₀ + βΦᵀt)            (PRML 3.50)  the posterior mean, which is MAP
//     S⁻¹ = S₀⁻¹ + βΦᵀΦ               (PRML 3.51)  the posterior precision
//     σ²(x) = 1/β + φ(x)ᵀSφ(x)        (PRML 3.59)  the predictive variance
//
// These are the normal equations of a least-squares problem that is augmented with rows for the prior:
//
//     [W; Φ]·w ≈ [W·m₀; t],    WᵀW = S₀⁻¹/β.
//
// QR reduces it to U·m = d, with UᵀU = S⁻¹/β. S⁻¹ is never formed, because that would square the condition
// number, and variances are sums of squares. The prior and β are in model units. Curves, standard deviations
// and the evidence are in the units of t.

#include "core/solvers/prior.h"
#include "core/solvers/reduced_problem.h"

#include <optional>

namespace basislab {

/// The standard deviations are √(1/β + φᵀSφ) including the noise, and √(φᵀSφ) excluding it.
struct Prediction : PredictiveBand {
    Eigen::MatrixXd modes; ///< A posterior sample is mean + modes·z, with z standard normal.

    Eigen::MatrixXd sampleCurves(const Eigen::MatrixXd& normals) const;
};

struct Posterior {
    Posterior(const ReducedProblem& problem, const Prior& prior, double beta);

    Prediction predict(InputRows x, double tolerance = plotTolerance) const;
    Gaussian getWeightDistribution() const { return {mean.getValues().col(0), root.getValues()}; }

    Weights mean; ///< MAP: a curve for each target.
    Weights root; ///< Upper triangular, with S = root·rootᵀ.
    double noiseStdDev = 0;
    double logEvidence = 0;             ///< The log evidence of the first target.
    double effectiveParameterCount = 0; ///< γ (PRML 3.91)
    Eigen::MatrixXd leverageFactor;     ///< G = √β·R·root. The hat matrix is Q·GGᵀ·Qᵀ.
    /// True if the precision suffices for all members, which is possible even if it does not for ML.
    bool isAccurate = true;
};

/// Returns only the posterior mean, at a third of the cost of a Posterior.
Weights solveMap(const ReducedProblem& problem, const Prior& prior, double beta);

/// Like solveMap, but returns nullopt if the precision is insufficient.
std::optional<Weights> trySolveMap(const ReducedProblem& problem, const Prior& prior, double beta);

/// Like computeLeastSquaresResponse: the sum of squares of these curves is the variance of the MAP curve
/// under unit noise variance.
Weights computeMapResponse(const ReducedProblem& problem, const Prior& prior, double beta);

/// The log evidence (PRML 3.86) is N/2·ln(β/2π) − β·penalizedRss/2 − complexity. Both terms depend only on λ
/// = α/β, so one factorization suffices for all α and β with that ratio.
struct EvidenceTerms {
    double penalizedRss = 0; ///< ‖Φm − t‖² + λ‖m‖²
    double complexity = 0;   ///< ½ ln det(I + ΦᵀΦ/λ)
    /// 1 for a free intercept, or else 0. Its flat prior of density one reduces N by one in the log evidence.
    int freeWeightCount = 0;

    double computeLogEvidence(const ReducedProblem& problem, double beta) const;
};

EvidenceTerms computeEvidenceTerms(const ReducedProblem& problem, const Prior& prior, double beta);

} // namespace basislab
