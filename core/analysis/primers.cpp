#include "core/analysis/primers.h"

#include "core/analysis/probability.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace basislab {
namespace {

/// Returns ln Γ(z) for `z` ≥ 1, by Stirling's series for `z` ≥ 100. std::lgamma writes a global, so it is not
/// thread-safe.
double computeLogGamma(double z) {
    if (z < 100) {
        return std::log(std::tgamma(z));
    }
    return (z - 0.5) * std::log(z) - z + std::log(2 * std::numbers::pi) / 2 + 1 / (12 * z) -
           1 / (360 * z * z * z);
}

double computeLogOdds(const TwoClassModel& classes, double x) {
    const auto computeLogJoint = [&](int k) {
        return std::log(classes.priors.at(k) / classes.stdDevs.at(k)) -
               std::pow((x - classes.means.at(k)) / classes.stdDevs.at(k), 2) / 2;
    };
    return computeLogJoint(1) - computeLogJoint(0);
}

} // namespace

double BetaDistribution::computeDensity(double mu) const {
    const auto computeLogPower = [](double power, double base) {
        return power == 0 ? 0 : power * std::log(base);
    };
    return std::exp(computeLogGamma(a + b) - computeLogGamma(a) - computeLogGamma(b) +
                    computeLogPower(a - 1, mu) + computeLogPower(b - 1, 1 - mu));
}

CoinFlips flipCoin(const Data& data, const PrimerSettings& primers) {
    CoinFlips coinFlips{.prior = {primers.priorHeads, primers.priorTails}};
    Random random(data.seed, RandomStream::primer);
    for (int n = 0; n < primers.flipCount; ++n) {
        ++(random.drawUniform() < primers.headsProbability ? coinFlips.headCount : coinFlips.tailCount);
    }
    return coinFlips;
}

TwoClassModel::TwoClassModel(const PrimerSettings& settings)
    : means{-settings.separation / 2, settings.separation / 2}, stdDevs{1, settings.stdDevRatio},
      priors{1 - settings.classPrior, settings.classPrior} {}

double TwoClassModel::computeLikelihood(int k, double x) const {
    return Normal{means.at(k), stdDevs.at(k)}.computeDensity(x);
}

double TwoClassModel::computePosterior(int k, double x) const {
    return 1 / (1 + std::exp((k == 0 ? 1 : -1) * computeLogOdds(*this, x)));
}

// The log odds are a·x² + b·x + c.
Values TwoClassModel::findDecisionBoundaries() const {
    const double precision = std::pow(stdDevs[1], -2);
    const double a = (1 - precision) / 2;
    const double b = means[1] * precision - means[0];
    const double c = computeLogOdds(*this, 0);
    const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
    Values roots{q / a, c / q};
    std::erase_if(roots, [](double root) { return !std::isfinite(root); });
    std::ranges::sort(roots);
    return roots;
}

double TwoClassModel::computeBayesError() const {
    Values upperBounds = findDecisionBoundaries();
    upperBounds.push_back(HUGE_VAL);
    double error = 0;
    double lower = -HUGE_VAL;
    for (const double upper : upperBounds) {
        const auto computeMass = [&](int k) {
            const auto computeCdf = [&](double x) {
                return std::erfc((means.at(k) - x) / (stdDevs.at(k) * std::numbers::sqrt2)) / 2;
            };
            return priors.at(k) * (computeCdf(upper) - computeCdf(lower));
        };
        error += std::min(computeMass(0), computeMass(1));
        lower = upper;
    }
    return error;
}

double countCoefficients(int inputCount, int order) {
    double count = 1;
    for (int m = 1; m <= order; ++m) {
        count = count * (inputCount + m) / m;
    }
    return count;
}

} // namespace basislab
