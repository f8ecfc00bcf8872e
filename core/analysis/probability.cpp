#include "core/analysis/probability.h"

#include "core/solvers/weights.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace basislab {

double ScreeningModel::computeLikelihood(bool isPositive, bool hasDisease) const {
    const double positiveRate = hasDisease ? settings.truePositiveRate : settings.falsePositiveRate;
    return isPositive ? positiveRate : 1 - positiveRate;
}

double ScreeningModel::computeConditional(bool hasDisease, bool isPositive) const {
    switch (settings.screeningCondition) {
    case ScreeningCondition::ill:
        return hasDisease ? computeLikelihood(isPositive, hasDisease) : 0;
    case ScreeningCondition::positive:
        return isPositive ? computeJoint(hasDisease, isPositive) / computePositiveMarginal() : 0;
    default:
        return computeJoint(hasDisease, isPositive);
    }
}

Normal Normal::fitMaximumLikelihood(const Values& sample) {
    const auto sampleCount = static_cast<double>(sample.size());
    const double sampleMean = asVector(sample).sum() / sampleCount;
    return {sampleMean, std::sqrt((asVector(sample).array() - sampleMean).square().sum() / sampleCount)};
}

double Normal::computeLogDensity(double x) const {
    return -std::pow((x - mean) / stdDev, 2) / 2 - std::log(stdDev * std::sqrt(2 * std::numbers::pi));
}

double Normal::computeDensity(double x) const {
    return std::exp(computeLogDensity(x));
}

double Normal::computeLogLikelihood(const Values& sample) const {
    return std::ranges::fold_left(sample, 0.0,
                                  [&](double sum, double x) { return sum + computeLogDensity(x); });
}

BivariateNormal BivariateNormal::fromSettings(const PrimerSettings& settings) {
    return {
        {settings.gaussianMean, settings.gaussianStdDev}, {0, settings.secondStdDev}, settings.correlation};
}

Normal BivariateNormal::conditionOnFirst(double x1) const {
    return {second.mean + correlation * second.stdDev * (x1 - first.mean) / first.stdDev,
            second.stdDev * std::sqrt(1 - correlation * correlation)};
}

double BivariateNormal::computeLogLikelihood(const Samples& sample) const {
    double sum = 0;
    for (int n = 0; n < sample.size(); ++n) {
        sum += computeLogDensity(sample.x[n], sample.t[n]);
    }
    return sum;
}

Gaussian BivariateNormal::toGaussian() const {
    const Eigen::Matrix2d root{{first.stdDev, 0}, {correlation * second.stdDev, conditionOnFirst(0).stdDev}};
    return Gaussian::fromRoot(Eigen::Vector2d(first.mean, second.mean), root);
}

Samples drawGaussianSample(const Data& data, const PrimerSettings& primers) {
    constexpr BivariateNormal source{{1, 0.7}, {0, 1}, 0.8};
    Random random(data.seed, RandomStream::primer);
    const auto drawValue = [&](const Normal& normal) {
        return normal.mean + normal.stdDev * random.drawNormal();
    };
    Samples sample;
    for (int n = 0; n < primers.sampleSize; ++n) {
        const double x1 = drawValue(source.first);
        sample.addPoint(x1, drawValue(source.conditionOnFirst(x1)));
    }
    return sample;
}

} // namespace basislab
