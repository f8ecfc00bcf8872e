#include "core/features/feature_layout.h"

#include "core/base/random.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

using FactorList = std::vector<FeatureFactor>;

Basis layOutBasis(Basis basis, Interval domain, Intercept intercept) {
    basis.width *= domain.length() / basis.domain.length();
    basis.domain = domain;
    // Shifting x would add a constant to a polynomial that has none.
    if (basis.isStandardized && basis.kind == BasisKind::polynomial && intercept == Intercept::none) {
        basis.domain = {.low = 0, .high = std::max(std::abs(domain.low), std::abs(domain.high))};
    }
    return basis;
}

/// Returns the number of degree-one factors of `input`: 1 if it is numeric, or else its indicator count.
int countLinearFactors(const InputColumn& input) {
    return input.isCategorical() ? static_cast<int>(input.levels.size()) - 1 : 1;
}

std::vector<FactorList> listAdditiveFactors(std::span<const InputColumn> inputs, int order) {
    std::vector<FactorList> products;
    for (int d = 0; d < std::ssize(inputs) && order > 0 && std::ssize(products) <= maxWeightCount; ++d) {
        for (int j = 1; j <= (inputs[d].isCategorical() ? countLinearFactors(inputs[d]) : order); ++j) {
            products.push_back({{.inputIndex = d, .functionIndex = j}});
        }
    }
    return products;
}

/// Appends to `products` the product of `monomial` with its last input and with each later input. Two
/// indicators of the same input are not multiplied, since the product would be the indicator or zero.
void appendNextDegree(std::vector<FactorList>& products, FactorList monomial,
                      std::span<const InputColumn> inputs) {
    const int lastInput = monomial.empty() ? -1 : monomial.back().inputIndex;
    if (lastInput >= 0 && !inputs[lastInput].isCategorical()) {
        products.push_back(monomial);
        ++products.back().back().functionIndex;
    }
    monomial.emplace_back();
    for (int d = lastInput + 1; d < std::ssize(inputs); ++d) {
        for (int j = 1; j <= countLinearFactors(inputs[d]); ++j) {
            monomial.back() = {.inputIndex = d, .functionIndex = j};
            products.push_back(monomial);
        }
    }
}

/// Returns the factors of the monomials of degree 1 to `order`, ordered as a, b, a², ab, b², …
std::vector<FactorList> listMonomialFactors(std::span<const InputColumn> inputs, int order) {
    std::vector<FactorList> products(1);
    std::size_t nextIndex = 0;
    for (int degree = 1; degree <= order; ++degree) {
        for (const std::size_t end = products.size();
             nextIndex < end && std::ssize(products) <= maxWeightCount + 1; ++nextIndex) {
            appendNextDegree(products, products[nextIndex], inputs);
        }
    }
    products.erase(products.begin());
    return products;
}

std::string formatFactor(const FeatureLayout& layout, FeatureFactor factor) {
    const auto [d, j] = factor;
    if (layout.inputs[d].isCategorical()) {
        return getIndicatorName(layout.inputs, d, j);
    }
    const std::string name = getInputName(layout.inputs, d);
    if (layout.inputBases[d].kind != BasisKind::polynomial) {
        return std::format("φ{}({})", j, name);
    }
    return j == 1 ? name : std::format("{}^{}", name, j);
}

Feature makeProductFeature(const FeatureLayout& layout, const FactorList& factors) {
    Feature feature{.factors = factors};
    for (const FeatureFactor factor : factors) {
        feature.name += (feature.name.empty() ? "" : "*") + formatFactor(layout, factor);
        if (!layout.inputs[factor.inputIndex].isCategorical()) {
            feature.unitExponent +=
                factor.functionIndex * layout.inputBases[factor.inputIndex].getUnitExponent();
        }
    }
    return feature;
}

/// Returns `probeCount` rows distributed over the domains of `inputs`. The result is deterministic.
Samples coverDomains(std::span<const InputColumn> inputs, int probeCount) {
    Samples points{.t = Values(probeCount), .inputCount = static_cast<int>(inputs.size())};
    for (int n = 0; n < probeCount; ++n) {
        for (const InputColumn& input : inputs) {
            const double fraction =
                inputs.size() == 1
                    ? (n + 0.5) / probeCount
                    : std::ldexp(static_cast<double>(hashBits(points.x.size() + 1) >> 11), -53);
            points.x.push_back(input.isCategorical()
                                   ? std::floor(fraction * static_cast<double>(input.levels.size()))
                                   : input.domain.interpolate(fraction));
        }
    }
    return points;
}

int estimateUnitExponent(const Term& term, InputRows x) {
    double maxMagnitude = 0;
    for (const double value : term.evaluate(x)) {
        maxMagnitude = std::isfinite(value) ? std::max(maxMagnitude, std::abs(value)) : maxMagnitude;
    }
    return maxMagnitude > 0 ? std::clamp(std::ilogb(maxMagnitude), -900, 900) : 0;
}

} // namespace

FeatureLayout::FeatureLayout(const Basis& basis, std::vector<InputColumn> inputColumns,
                             const FeatureSettings& settings)
    : inputs(std::move(inputColumns)) {
    for (const InputColumn& input : inputs) {
        inputBases.push_back(layOutBasis(basis, input.domain, settings.intercept));
    }
    if (settings.intercept != Intercept::none) {
        features.push_back({.name = "intercept"});
    }
    if (settings.terms.empty()) {
        const bool hasProducts = settings.hasInteractions && basis.kind == BasisKind::polynomial;
        for (const FactorList& factors :
             (hasProducts ? listMonomialFactors : listAdditiveFactors)(inputs, basis.order)) {
            features.push_back(makeProductFeature(*this, factors));
        }
        return;
    }
    const TermList termList = parseTerms(settings.terms, inputs, basis.order, maxWeightCount);
    dependsOnOrder = termList.dependsOnOrder;
    const Samples probes = coverDomains(inputs, 61);
    std::optional<Samples> denseProbes;
    for (const Term& term : termList.terms) {
        int unitExponent = estimateUnitExponent(term, probes.getInputs());
        // The sparse `probes` can miss a narrow peak, or lie on the zeros of a periodic term.
        if (unitExponent < -8) {
            if (!denseProbes) {
                denseProbes = coverDomains(inputs, 1009);
            }
            unitExponent = std::max(unitExponent, estimateUnitExponent(term, denseProbes->getInputs()));
        }
        features.push_back({.name = term.name, .term = term, .unitExponent = unitExponent});
    }
}

Samples FeatureLayout::makeProbePoints(int probeCount) const {
    const Samples candidates = coverDomains(inputs, probeCount);
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(probeCount);
    for (const Feature& feature : features) {
        if (feature.term) {
            sums += Eigen::ArrayXd::Map(feature.term->evaluate(candidates.getInputs()).data(), probeCount);
        }
    }
    Samples probes{.inputCount = candidates.inputCount};
    for (int n = 0; n < probeCount; ++n) {
        if (std::isfinite(sums(n))) {
            probes.addFrom(candidates, n);
        }
    }
    return probes;
}

} // namespace basislab
