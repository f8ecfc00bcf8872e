#include "core/solvers/evidence.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/progress.h"
#include "core/numerics/householder.h"
#include "core/numerics/maximization.h"
#include "core/solvers/free_intercept.h"
#include "core/solvers/least_squares.h"
#include "core/solvers/ridge_recurrence.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

constexpr double minRelativeStdDev = 1e-6;
constexpr double maxLogValue = 640;
/// The relative error allowed in the smallest relevant singular value. It is too small to move a contour or
/// the maximum.
constexpr double curveTolerance = 1e-7;

template <class T>
PreciseMatrix computeBidiagonalRows(const ReducedProblem& problem, const Eigen::VectorXd& units) {
    const Bidiagonal<T> bidiagonal(unpackLimbs<T>(problem.factor) * units.cast<T>().asDiagonal(),
                                   unpackLimbs<T>(problem.projectedTargets).col(0),
                                   Matrix<T>(0, units.size()));
    Matrix<T> rows = Matrix<T>::Zero(units.size(), 3);
    rows.topRows(problem.rank) << bidiagonal.diagonal, bidiagonal.superdiagonal, bidiagonal.targets;
    return packLimbs(rows);
}

/// The profile log evidence: a function of λ, maximized over β.
class EvidenceProfile {
public:
    explicit EvidenceProfile(const EvidenceCurve& curve)
        : curve_(curve), problem_(curve.problem()),
          meanSquare_((problem_.projectedTargets.leadingLimb().squaredNorm() + problem_.residualSquares(0)) /
                      problem_.pointCount) {
        const double targetStdDev =
            std::max(problem_.typicalSize, minRelativeStdDev * std::sqrt(meanSquare_));
        const Eigen::VectorXd columnNorms =
            problem_.factor.leadingLimb().colwise().norm().transpose().cwiseProduct(
                getFeatureUnits(problem_.featureMap));
        lnTrace_ = 2 * std::log(columnNorms.stableNorm());
        lnMaxBeta_ = std::min(-2 * std::log(minRelativeStdDev * targetStdDev), maxLogValue);
        lnMaxAlpha_ = std::min(lnMaxBeta_ + lnTrace_ - std::log(problem_.pointCount), maxLogValue);
    }

    double meanSquare() const { return meanSquare_; }
    double getMaxAlpha() const { return std::exp(lnMaxAlpha_); }
    double getMaxBeta() const { return std::exp(lnMaxBeta_); }

    /// Returns the range of ln λ that can contain a maximum. At a maximum, α = γ/‖m‖² and β ≤ N/residual, and
    /// the MAP weight norm never exceeds the ML weight norm.
    Interval computeLnLambdaRange() const {
        const double lnBeta =
            std::min(lnMaxBeta_, std::log(problem_.pointCount / problem_.residualSquares(0)));
        const double lnWeightNorm = std::log(solveLeastSquares(problem_).getValues().col(0).stableNorm());
        const double lnLambdaAtBounds = lnMaxAlpha_ - lnMaxBeta_;
        const double low =
            std::min(-2 * lnWeightNorm - lnBeta, lnLambdaAtBounds - std::log(problem_.featureMap.size())) - 2;
        const double high = std::max(lnMaxAlpha_ + std::log(meanSquare_), lnLambdaAtBounds) + 2;
        return {std::max(low, -maxLogValue), std::min(high, maxLogValue)};
    }

    /// Evaluates the evidence at `lnLambda` with the optimal β within the bounds.
    EvidenceMaximum evaluate(double lnLambda) const {
        throwIfCancelled();
        const EvidenceTerms terms = curve_.evaluate(std::exp(lnLambda), 1);
        const double lnBeta =
            std::min({std::log(std::max(1, problem_.pointCount - terms.freeWeightCount) / terms.penalizedRss),
                      lnMaxBeta_, lnMaxAlpha_ - lnLambda});
        const double beta = std::exp(lnBeta);
        return {std::exp(std::max(lnLambda + lnBeta, -maxLogValue)), beta,
                terms.computeLogEvidence(problem_, beta)};
    }

    /// Replaces `bestEstimate` with (`alpha`, `beta`) and returns true, unless the evidence would decrease by
    /// more than rounding error. The evidence is flat near a bound, so rounding errors must not determine the
    /// result.
    bool acceptIfNotWorse(EvidenceMaximum& bestEstimate, double alpha, double beta) const {
        const double logEvidence = curve_.evaluate(alpha, beta).computeLogEvidence(problem_, beta);
        const bool isNotWorse = logEvidence >= bestEstimate.logEvidence - 1e-9 * problem_.pointCount;
        if (isNotWorse) {
            bestEstimate = {alpha, beta, logEvidence};
        }
        return isNotWorse;
    }

private:
    const EvidenceCurve& curve_;
    const ReducedProblem& problem_;
    double meanSquare_;
    double lnTrace_ = 0; ///< ln trace(ΦᵀΦ)
    double lnMaxAlpha_ = 0;
    double lnMaxBeta_ = 0;
};

EvidenceMaximum findProfileMaximum(const EvidenceProfile& profile) {
    const Interval range = profile.computeLnLambdaRange();
    if (!std::isfinite(range.length())) {
        throw InputError(std::format(
            "The log evidence overflows for targets with a mean square of {}. Turn on standardize.",
            formatRounded(profile.meanSquare())));
    }
    const int gridSize = std::clamp(static_cast<int>(2 * range.length()), 8, 500);
    const auto computeLogEvidence = [&](double lnLambda) { return profile.evaluate(lnLambda).logEvidence; };
    return profile.evaluate(
        findGlobalMaximum(computeLogEvidence, makeLinearGrid(range, gridSize), 3e-8).argument);
}

} // namespace

EvidenceCurve::EvidenceCurve(ReducedProblem problem) : problem_(std::move(problem)) {
    const Eigen::VectorXd units = getFeatureUnits(problem_.featureMap);
    const double norm = (problem_.factor.leadingLimb() * units.asDiagonal()).norm();
    if (!ridgeNormRange.contains(norm)) {
        return;
    }
    const double condition = problem_.getUnscaledCondition();
    // At least 32 digits are needed, because the mean of the targets may be large relative to their spread.
    const Precision precision = std::max(selectPrecision(condition, curveTolerance), Precision::twofold);
    const double maxAmplification = getMaxAmplification(precision, curveTolerance);
    accurateLambdaRange_ = {std::max(condition <= maxAmplification ? 0 : std::pow(norm / maxAmplification, 2),
                                     ridgeLambdaRange.low),
                            ridgeLambdaRange.high};
    rows_ = dispatchPrecision(precision, [&]<class T>(T) {
        return computeBidiagonalRows<T>(CenteredProblem(problem_).problem, units);
    });
}

EvidenceTerms EvidenceCurve::evaluate(double alpha, double beta) const {
    const double lambda = alpha / beta;
    if (!accurateLambdaRange_.contains(lambda)) {
        return computeEvidenceTerms(problem_, {alpha}, beta);
    }
    const Matrix<dd_real> rows = unpackLimbs<dd_real>(rows_);
    EvidenceTerms terms{problem_.residualSquares(0)};
    RidgeRecurrence<dd_real> recurrence(lambda);
    for (const auto& row : rows.rowwise()) {
        const auto step = recurrence.eliminate(row(0), row(1), row(2));
        terms.penalizedRss += step.penalizedRss;
        terms.complexity += std::log(step.pivot / lambda) / 2;
    }
    if (problem_.hasFreeIntercept()) {
        // The centered problem has φ₀ with the squared norm N, under the prior of the other weights.
        terms.complexity -= std::log(1.0 / problem_.pointCount + 1 / lambda) / 2;
        terms.freeWeightCount = 1;
    }
    return terms;
}

EvidenceMaximum maximizeEvidence(const EvidenceCurve& curve) {
    const EvidenceProfile profile(curve);
    EvidenceMaximum bestEstimate = findProfileMaximum(profile);
    const bool isBetaAtBound =
        profile.acceptIfNotWorse(bestEstimate, bestEstimate.alpha, profile.getMaxBeta());
    const bool isAlphaAtBound =
        profile.acceptIfNotWorse(bestEstimate, profile.getMaxAlpha(), bestEstimate.beta);
    bestEstimate.isAtBound = isBetaAtBound || isAlphaAtBound;
    if (isBetaAtBound && isAlphaAtBound) {
        bestEstimate.diagnostics = {{DiagnosticCode::zeroTargets}};
    } else if (isBetaAtBound) {
        bestEstimate.diagnostics = {{DiagnosticCode::noNoise, bestEstimate.beta}};
    } else if (isAlphaAtBound) {
        bestEstimate.diagnostics = {{DiagnosticCode::onlyNoise, bestEstimate.alpha}};
    }
    if (!Posterior(curve.problem(), {bestEstimate.alpha}, bestEstimate.beta).isAccurate) {
        bestEstimate.diagnostics = {{DiagnosticCode::precisionExhausted}};
    }
    return bestEstimate;
}

} // namespace basislab
