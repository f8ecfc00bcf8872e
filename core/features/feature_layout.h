#pragma once

// The list of the columns of the design matrix Φ: the intercept, and then the typed terms, or the basis
// functions and indicators input by input, or all monomials by rising degree.

#include "core/base/dataset.h"
#include "core/features/basis.h"
#include "core/features/terms.h"

#include <compare>

namespace basislab {

constexpr int maxWeightCount = 500;

enum class Intercept : std::uint8_t { penalized, free, none };

/// Whether features are standardized, and if so whether their variance is divided by N or by N − 1.
enum class FeatureScaling : std::uint8_t { off, population, sample };

/// The settings that define Φ, other than those of the basis.
struct FeatureSettings {
    std::string terms; ///< If not empty, replaces the basis. See terms.h for the syntax.
    bool hasInteractions = false;
    Intercept intercept = Intercept::penalized;
    FeatureScaling scaling = FeatureScaling::off;

    bool operator==(const FeatureSettings&) const = default;
};

/// Basis function `functionIndex` of a numeric input, or the indicator of that level of a categorical one.
struct FeatureFactor {
    int inputIndex = 0;
    int functionIndex = 0;

    auto operator<=>(const FeatureFactor&) const = default;
};

/// One column of Φ: a typed term, or else the product of `factors`. The intercept has neither.
struct Feature {
    std::string name;
    std::vector<FeatureFactor> factors;
    std::optional<Term> term;
    /// Solvers divide the feature by 2^unitExponent, which makes its magnitude about one.
    int unitExponent = 0;
};

struct FeatureLayout {
    /// Lists the features, and stops once there are more than `maxWeightCount`. Throws an InputError if
    /// `settings.terms` is invalid.
    FeatureLayout(const Basis& basis, std::vector<InputColumn> inputColumns, const FeatureSettings& settings);

    /// Returns up to `probeCount` rows distributed over the input domains, omitting rows at which a term is
    /// not finite. The targets are zero.
    Samples makeProbePoints(int probeCount) const;

    std::vector<InputColumn> inputs;
    std::vector<Basis> inputBases; ///< The basis laid out over the domain of each input.
    std::vector<Feature> features;
    bool dependsOnOrder = true;
};

} // namespace basislab
