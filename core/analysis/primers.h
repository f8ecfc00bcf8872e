#pragma once

// The computations of the primers on coin flips, two-class decisions and the curse of dimensionality.

#include "core/scene/scene.h"

namespace basislab {

struct BetaDistribution {
    double a = 1;
    double b = 1;

    double computeMean() const { return a / (a + b); }
    /// Returns NaN for the uniform distribution.
    double computeMode() const { return (a - 1) / (a + b - 2); }
    double computeDensity(double mu) const;
};

struct CoinFlips {
    int headCount = 0;
    int tailCount = 0;
    BetaDistribution prior;

    /// Returns the likelihood, normalized to integrate to 1.
    BetaDistribution getNormalizedLikelihood() const { return {headCount + 1.0, tailCount + 1.0}; }
    BetaDistribution getPosterior() const { return {prior.a + headCount, prior.b + tailCount}; }
};

/// Returns the simulated head and tail counts and the prior. Increasing `flipCount` preserves the earlier
/// outcomes.
CoinFlips flipCoin(const Data& data, const PrimerSettings& primers);

/// Class 1 is N(−d/2, 1) and class 2 is N(d/2, s²). The class index `k` is zero-based.
struct TwoClassModel {
    explicit TwoClassModel(const PrimerSettings& settings);

    double computeLikelihood(int k, double x) const;
    double computeJoint(int k, double x) const { return priors.at(k) * computeLikelihood(k, x); }
    double computePosterior(int k, double x) const;
    /// Returns the values of x (at most two) at which the posteriors are equal, in ascending order.
    Values findDecisionBoundaries() const;
    /// Returns the misclassification rate of choosing the more probable class.
    double computeBayesError() const;

    std::array<double, 2> means;
    std::array<double, 2> stdDevs;
    std::array<double, 2> priors;
};

/// Returns (D + M)! / (D! M!), the coefficient count of a polynomial of `order` M in `inputCount` D
/// variables.
double countCoefficients(int inputCount, int order);

} // namespace basislab
