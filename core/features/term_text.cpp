#include "core/features/term_text.h"

#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <regex>
#include <utility>

namespace basislab {
namespace {

/// Returns the variable name by which a term refers to input `inputIndex`.
std::string formatInputVariable(std::span<const InputColumn> inputs, int inputIndex) {
    static const std::regex identifierPattern(R"([A-Za-z_]\w*)");
    constexpr std::size_t maxNameLength = 100;
    const std::string name = getInputName(inputs, inputIndex);
    if (name.size() > maxNameLength || name.find_first_of("`\n") != std::string::npos ||
        std::ranges::count(inputs, name, &InputColumn::name) > 1) {
        return std::format("x{}", inputIndex + 1);
    }
    return std::regex_match(name, identifierPattern) ? name : std::format("`{}`", name);
}

/// Returns `variable` minus the value at `fraction` of `domain`, in brackets unless that value is zero.
std::string formatShiftedVariable(const std::string& variable, Interval domain, double fraction) {
    const double resolution = std::pow(10.0, std::floor(std::log10(domain.length())) - 4);
    const double origin = std::round(domain.interpolate(fraction) / resolution) * resolution;
    return origin == 0 ? variable : std::format("({}{:+.15g})", variable, -origin);
}

std::string formatBasisFunction(const Basis& basis, const std::string& variable, int j) {
    constexpr int splineDegree = 3;
    const auto formatAtFraction = [&](double fraction) {
        return formatShiftedVariable(variable, basis.domain, fraction);
    };
    const double centerFraction = basis.order == 1 ? 0.5 : (j - 1.0) / (basis.order - 1);
    if (basis.kind == BasisKind::gaussian) {
        return std::format("exp(-({}/{:.6g})^2/2)", formatAtFraction(centerFraction), basis.width);
    }
    if (basis.kind == BasisKind::sigmoid) {
        return std::format("1/(1+exp(-{}/{:.6g}))", formatAtFraction(centerFraction), basis.width);
    }
    if (basis.kind == BasisKind::fourier) {
        const double period = basis.domain.length();
        return std::format("{}({}*pi*{}{})", j % 2 == 1 ? "sin" : "cos", j + j % 2, formatAtFraction(0),
                           period == 1 ? "" : std::format("/{:.6g}", period));
    }
    if (basis.kind == BasisKind::haar) {
        return std::format("{} > 0", formatAtFraction(j / (basis.order + 1.0)));
    }
    if (basis.kind == BasisKind::spline && j > splineDegree) {
        return std::format("max({}, 0)^3",
                           formatAtFraction((j - splineDegree) / (basis.order - splineDegree + 1.0)));
    }
    return j == 1 ? variable : std::format("{}^{}", variable, j);
}

} // namespace

std::vector<std::string> splitTerms(std::string_view text) {
    std::vector<std::string> items;
    std::string item;
    const auto finishItem = [&] {
        item.erase(0, item.find_first_not_of(" \t\r"));
        item.erase(item.find_last_not_of(" \t\r") + 1);
        if (!item.empty()) {
            items.push_back(std::exchange(item, {}));
        }
    };
    bool isQuoted = false;
    for (const char character : text) {
        isQuoted = isQuoted != (character == '`');
        if (!isQuoted && (character == ';' || character == '\n')) {
            finishItem();
        } else {
            item += character;
        }
    }
    finishItem();
    return items;
}

std::vector<std::string> convertBasisToTerms(const FeatureMap& featureMap) {
    const auto layout = featureMap.withOrder(std::max(1, featureMap.basis().order)).getLayout();
    std::vector<std::string> terms;
    for (const Feature& feature : layout->features) {
        std::vector<std::string> factors;
        // The name of a categorical input expands to all of its indicators, so only the first gives a term.
        bool isRepeatedIndicator = false;
        for (const auto [inputIndex, j] : feature.factors) {
            const std::string variable = formatInputVariable(layout->inputs, inputIndex);
            const bool isIndicator = layout->inputs[inputIndex].isCategorical();
            isRepeatedIndicator = isRepeatedIndicator || (isIndicator && j > 1);
            factors.push_back(isIndicator ? variable
                                          : formatBasisFunction(layout->inputBases[inputIndex], variable, j));
        }
        if (!factors.empty() && !isRepeatedIndicator) {
            terms.push_back(joinText(factors, "*"));
        }
    }
    return terms;
}

} // namespace basislab
