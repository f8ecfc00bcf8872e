#pragma once

// The computations of the primers on the sum and product rules (PRML 1.10 to 1.12) and on the Gaussian.

#include "core/scene/scene.h"

namespace basislab {

/// The screening example: the distribution of two binary variables, illness and test result.
struct ScreeningModel {
    PrimerSettings settings;

    double computePrior(bool hasDisease) const {
        return hasDisease ? settings.prevalence : 1 - settings.prevalence;
    }
    double computeLikelihood(bool isPositive, bool hasDisease) const;
    /// Returns p(`hasDisease`, `isPositive`) by the product rule.
    double computeJoint(bool hasDisease, bool isPositive) const {
        return computeLikelihood(isPositive, hasDisease) * computePrior(hasDisease);
    }
    /// Returns p(positive) by the sum rule.
    double computePositiveMarginal() const { return computeJoint(true, true) + computeJoint(false, true); }
    /// Returns p(ill | positive) by Bayes' theorem.
    double computeDiseasePosterior() const { return computeJoint(true, true) / computePositiveMarginal(); }
    /// Returns the probability of an outcome given `settings.screeningCondition`, or 0 if the condition
    /// excludes it.
    double computeConditional(bool hasDisease, bool isPositive) const;
};

/// A Gaussian in one dimension (PRML 1.46).
struct Normal {
    double mean = 0;
    double stdDev = 1;

    /// Returns the maximum likelihood estimate (PRML 1.55 and 1.56), or NaN for an empty `sample`.
    static Normal fitMaximumLikelihood(const Values& sample);

    double computeLogDensity(double x) const;
    double computeDensity(double x) const;
    double computeLogLikelihood(const Values& sample) const;
};

/// A Gaussian in two dimensions: p(x₁, x₂) = p(x₂ | x₁) p(x₁).
struct BivariateNormal {
    Normal first; ///< The marginal distribution of x₁; `second` is that of x₂.
    Normal second;
    double correlation = 0;

    static BivariateNormal fromSettings(const PrimerSettings& settings);

    Normal conditionOnFirst(double x1) const;
    double computeLogDensity(double x1, double x2) const {
        return first.computeLogDensity(x1) + conditionOnFirst(x1).computeLogDensity(x2);
    }
    double computeLogLikelihood(const Samples& sample) const;
    Gaussian toGaussian() const;
};

/// Samples a fixed bivariate Gaussian that the primer does not display, with x₁ as x and x₂ as t. Increasing
/// `sampleSize` preserves the earlier points.
Samples drawGaussianSample(const Data& data, const PrimerSettings& primers);

} // namespace basislab
