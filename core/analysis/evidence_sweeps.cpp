#include "core/analysis/evidence_sweeps.h"

#include "core/analysis/scene_fits.h"
#include "core/analysis/sweep.h"
#include "core/base/input_error.h"
#include "core/base/parallel_map.h"
#include "core/solvers/scorer.h"

#include <algorithm>
#include <numbers>
#include <ranges>
#include <tuple>

namespace basislab {
namespace {

/// The maximum of the evidence at a fixed λ = α/β. At that λ, the log evidence is logEvidence − N/2·(eᵘ − 1 −
/// u), with u = ln β − lnBeta.
struct ProfilePoint {
    double lnLambda;
    double lnBeta;
    double logEvidence;
};

/// Returns the N of the evidence: the point count, minus 1 if the intercept is free.
int countEvidencePoints(const ReducedProblem& problem) {
    return problem.pointCount - (problem.hasFreeIntercept() ? 1 : 0);
}

std::vector<ProfilePoint> computeProfile(const EvidenceCurve& curve, const Values& lnLambdas) {
    const ReducedProblem& problem = curve.problem();
    std::vector<ProfilePoint> profile;
    for (const double lnLambda : lnLambdas) {
        throwIfCancelled(static_cast<double>(profile.size()) / lnLambdas.size());
        EvidenceTerms terms = curve.evaluate(std::exp(lnLambda), 1);
        terms.penalizedRss = std::max(terms.penalizedRss, 1e-290);
        const double beta = countEvidencePoints(problem) / terms.penalizedRss;
        profile.push_back({lnLambda, std::log(beta), terms.computeLogEvidence(problem, beta)});
    }
    return profile;
}

/// Solves eᵘ − 1 − u = `evidenceDecrease` for the u of the given `sign`, by Newton's method from a larger
/// |u|.
double solveLnBetaOffset(double evidenceDecrease, double sign) {
    if (evidenceDecrease <= 1e-12) {
        return 0;
    }
    const double quadraticEstimate = std::sqrt(2 * evidenceDecrease);
    double u =
        sign > 0 ? std::log1p(evidenceDecrease + quadraticEstimate) : -evidenceDecrease - quadraticEstimate;
    for (int iteration = 0; iteration < 4; ++iteration) {
        const double slope = std::expm1(u);
        u -= (slope - u - evidenceDecrease) / slope;
    }
    return u;
}

ProfilePoint interpolateProfile(const ProfilePoint& first, const ProfilePoint& second, double fraction) {
    return {std::lerp(first.lnLambda, second.lnLambda, fraction),
            std::lerp(first.lnBeta, second.lnBeta, fraction),
            std::lerp(first.logEvidence, second.logEvidence, fraction)};
}

/// Returns the contour around `segment`, a part of the profile that is above `level` and ends at `level`.
Outline makeContourOutline(std::span<const ProfilePoint> segment, double level, int pointCount) {
    const int lastIndex = static_cast<int>(segment.size()) - 1;
    std::vector<ProfilePoint> profile;
    for (const double position :
         makeChebyshevGrid({0, 1.0 * lastIndex}, std::clamp(2 * lastIndex, 40, 160))) {
        const int k = std::min(static_cast<int>(position), lastIndex - 1);
        profile.push_back(interpolateProfile(segment[k], segment[k + 1], position - k));
    }
    Outline outline;
    const auto addPoint = [&](const ProfilePoint& point, double sign) {
        const double lnBeta =
            point.lnBeta + solveLnBetaOffset(2 * (point.logEvidence - level) / pointCount, sign);
        outline.addPoint((point.lnLambda + lnBeta) / std::numbers::ln10, lnBeta / std::numbers::ln10);
    };
    std::ranges::for_each(profile, [&](const ProfilePoint& point) { addPoint(point, 1); });
    std::ranges::for_each(std::views::reverse(profile),
                          [&](const ProfilePoint& point) { addPoint(point, -1); });
    outline.close();
    return outline;
}

std::vector<Outline> findContourOutlines(const std::vector<ProfilePoint>& profile, double level,
                                         int pointCount) {
    std::vector<Outline> outlines;
    std::vector<ProfilePoint> segment;
    for (std::size_t k = 0; k < profile.size(); ++k) {
        const bool isAbove = profile[k].logEvidence > level;
        if (k > 0 && isAbove != (profile[k - 1].logEvidence > level)) {
            segment.push_back(interpolateProfile(
                profile[k - 1], profile[k],
                Interval{profile[k - 1].logEvidence, profile[k].logEvidence}.toFraction(level)));
        }
        if (isAbove) {
            segment.push_back(profile[k]);
        }
        if (segment.size() > 1 && (!isAbove || k + 1 == profile.size())) {
            outlines.push_back(makeContourOutline(segment, level, pointCount));
            segment.clear();
        }
    }
    return outlines;
}

/// Returns the log₁₀ range of `decadeCount` decades on each side of `optimum`, extended to include
/// `currentValue`.
Interval computeDecadeRange(double optimum, double decadeCount, double currentValue) {
    const double centerExponent = std::round(std::log10(optimum));
    const double currentExponent = std::log10(currentValue);
    // The tolerance prevents a click on the boundary from widening the range.
    return {std::max(std::min(centerExponent - decadeCount, std::floor(currentExponent + 1e-6)), -300.0),
            std::min(std::max(centerExponent + decadeCount, std::ceil(currentExponent - 1e-6)), 300.0)};
}

void addContours(EvidenceMap& map) {
    const ReducedProblem& problem = map.curve->problem();
    // The axes are fixed during a drag, so the contours extend beyond the map's corners.
    constexpr double margin = 10;
    const Interval range{
        std::clamp((map.log10AlphaRange.low - map.log10BetaRange.high) * std::numbers::ln10 - margin, -700.0,
                   690.0),
        std::clamp((map.log10AlphaRange.high - map.log10BetaRange.low) * std::numbers::ln10 + margin, -690.0,
                   700.0)};
    Values lnLambdas = makeLinearGrid(range, static_cast<int>(3 * std::min(range.length(), 130.0)));
    const double bestLnLambda =
        std::clamp(std::log(map.maximum.alpha) - std::log(map.maximum.beta), range.low, range.high);
    lnLambdas.insert(std::ranges::lower_bound(lnLambdas, bestLnLambda), bestLnLambda);
    const std::vector<ProfilePoint> profile = computeProfile(*map.curve, lnLambdas);

    Values logEvidenceGaps = problem.pointCount <= 100 ? Values{100, 30, 10, 3, 1} : Values{1000, 100, 10, 1};
    while (logEvidenceGaps.front() < problem.pointCount) {
        logEvidenceGaps.insert(logEvidenceGaps.begin(), 10 * logEvidenceGaps.front());
    }
    for (const double logEvidenceGap : logEvidenceGaps) {
        map.contours.push_back(
            {logEvidenceGap, findContourOutlines(profile, map.maximum.logEvidence - logEvidenceGap,
                                                 countEvidencePoints(problem))});
    }
}

} // namespace

Values computeEvidenceByOrder(const Scene& scene, Cache& cache) {
    const Sweep sweep = Sweep::fromSetting(getSweptSetting("order"), scene, cache);
    const std::vector<Estimator> estimators = sweep.makeEstimators(getFitMethod("map"));
    const auto computeEvidence = [&](int index) {
        throwIfCancelled();
        return estimators[index].fit(*getStageItem(*sweep.fullContexts, index)).logEvidence;
    };
    return *cache.getOrCompute(std::tuple(sweep.fullContexts, estimators),
                               [&] { return parallelMap(sweep.size(), computeEvidence); });
}

double computeConstantModelEvidence(FitSetup setup, Cache& cache) {
    const Ref<Samples> points = getAnalysisPoints(setup, cache);
    const bool isFree = setup.model.featureSettings.intercept == Intercept::free;
    const FeatureMap constantFeatures(setup.getBasis().withOrder(0), setup.data.getInputs(),
                                      {.intercept = isFree ? Intercept::free : Intercept::penalized});
    return *cache.getOrCompute(std::tuple(points, constantFeatures), [&] {
        const TrainingContext context(DataSets::fromSingleSet(points), constantFeatures, analysisTolerance);
        return maximizeEvidence(setup.model, context).logEvidence;
    });
}

double OrderSelection::getEvidence(int order) const {
    const auto position = std::ranges::find(orders, order);
    return position == orders.end() ? NAN : logEvidences[position - orders.begin()];
}

std::optional<OrderSelection> selectOrderByEvidence(const Scene& scene, Cache& cache) {
    // Within this tolerance, the Bayes factor differs from 1 by at most 0.1%.
    constexpr double tieTolerance = 1e-3;
    OrderSelection selection{.orders = getSweptSetting("order").computeValues(scene),
                             .logEvidences = computeEvidenceByOrder(scene, cache),
                             .constantModelEvidence = computeConstantModelEvidence(scene, cache)};
    const Eigen::VectorXd logEvidences = asVector(selection.logEvidences);
    if (!logEvidences.allFinite()) {
        return std::nullopt;
    }
    int bestIndex = 0;
    const double maxEvidence = logEvidences.maxCoeff(&bestIndex);
    selection.bestOrder = static_cast<int>(selection.orders[bestIndex]);
    selection.tieCount = static_cast<int>((logEvidences.array() >= maxEvidence - tieTolerance).count());
    return selection;
}

double EvidenceMap::evaluate(double alpha, double beta) const {
    return curve->evaluate(alpha, beta).computeLogEvidence(curve->problem(), beta);
}

Eigen::MatrixX3d EvidenceMap::computeGrid() const {
    const double log10Spacing =
        std::ceil(std::max(log10AlphaRange.length(), log10BetaRange.length()) / 20) / 4;
    const int columnCount = static_cast<int>(log10AlphaRange.length() / log10Spacing + 1.001);
    const int rowCount = static_cast<int>(log10BetaRange.length() / log10Spacing + 1.001);
    Eigen::MatrixX3d table(columnCount * rowCount, 3);
    // The cells of a diagonal have the same λ = α/β, and therefore the same `terms`.
    for (int diagonal = 1 - rowCount; diagonal < columnCount; ++diagonal) {
        throwIfCancelled();
        std::optional<EvidenceTerms> terms;
        for (int j = std::max(0, -diagonal); j < std::min(rowCount, columnCount - diagonal); ++j) {
            const double alpha = std::pow(10, log10AlphaRange.low + (j + diagonal) * log10Spacing);
            const double beta = std::pow(10, log10BetaRange.low + j * log10Spacing);
            terms = terms ? *terms : curve->evaluate(alpha, beta);
            table.row((j + diagonal) * rowCount + j) << alpha, beta,
                terms->computeLogEvidence(curve->problem(), beta);
        }
    }
    return table;
}

Ref<EvidenceMap> getEvidenceMap(FitSetup setup, Cache& cache) {
    const Ref<EvidenceCurve> curve = getEvidenceCurve(*getTrainingContext(setup, cache));
    if (countEvidencePoints(curve->problem()) == 0) {
        throw NoDataError("A free intercept fits one point exactly, so every α and β has the same evidence.");
    }
    const EvidenceMaximum maximum = maximizeEvidence(setup.model, *getTrainingContext(setup, cache));
    const Interval log10AlphaRange = computeDecadeRange(maximum.alpha, 4, setup.model.alpha);
    const Interval log10BetaRange = computeDecadeRange(maximum.beta, 2, setup.model.beta);
    return cache.getOrCompute(std::tuple(curve, log10AlphaRange, log10BetaRange), [&] {
        EvidenceMap map{curve, log10AlphaRange, log10BetaRange, maximum};
        addContours(map);
        return map;
    });
}

} // namespace basislab
