#include "core/base/number_text.h"
#include "core/features/latex_format.h"
#include "core/report/feature_latex.h"
#include "core/report/fit_formula.h"
#include "core/report/formula_text.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// Converts 1.2500e+03 to 1250, and 1.2500e+09 to 1.25 \times 10^{9}. Omits the sign.
std::string formatLatexMagnitude(const std::string& scientificText) {
    const std::size_t exponentPosition = scientificText.find('e');
    const int exponent = std::stoi(scientificText.substr(exponentPosition + 1));
    std::string digits = scientificText.substr(0, exponentPosition);
    std::erase_if(digits, [](char c) { return c == '.' || c == '-'; });
    digits.erase(digits.find_last_not_of('0') + 1);
    const bool isFixedNotation = exponent >= -4 && exponent <= 7;
    const int integerDigitCount = isFixedNotation ? std::max(exponent, 0) + 1 : 1;
    digits.insert(0, isFixedNotation ? std::max(0, -exponent) : 0, '0');
    digits.resize(std::max<std::size_t>(digits.size(), integerDigitCount), '0');
    digits.insert(integerDigitCount, std::ssize(digits) > integerDigitCount ? "." : "");
    return isFixedNotation ? digits : digits + " \\times 10^{" + std::to_string(exponent) + "}";
}

/// Returns the factor that follows weight `j`.
std::string formatLatexWeightFactor(const FitFormula& fit, int j) {
    if (j == 0) {
        return "";
    }
    if (fit.featureMap.isUnivariateBasis()) {
        return "\\," + fit.featureMap.basis().getFamily().formatLatexTerm(j, fit.center);
    }
    const Ref<FeatureLayout> layout = fit.featureMap.getLayout();
    return formatLatexFactor(*layout, layout->features[fit.toFeatureIndex(j)]);
}

/// Returns the lines that define the basis functions, each after a line break.
std::string formatLatexDefinitions(const FeatureMap& featureMap) {
    const Ref<FeatureLayout> layout = featureMap.getLayout();
    std::string lines;
    for (int d = 0; d < std::ssize(layout->inputs) && !layout->features.back().factors.empty(); ++d) {
        const Basis& basis = layout->inputBases[d];
        const std::string definition = basis.getFamily().formatLatexDefinition(basis);
        if (definition.empty() || layout->inputs[d].isCategorical()) {
            continue;
        }
        if (!featureMap.isUnivariateBasis()) {
            lines += std::format(R"({}\text{{For }} x &= {}\text{{:}})", latexNewLine,
                                 formatLatexInput(*layout, d));
        }
        lines += latexNewLine + definition;
    }
    return lines;
}

/// Returns the terms with nonzero weights, each with its sign.
std::vector<std::string> formatLatexTerms(const FitFormula& fit) {
    std::vector<std::string> terms;
    for (int j = 0; j < std::ssize(fit.weights); ++j) {
        if (const std::string& weight = fit.weights[j]; weight != "0") {
            const std::string positiveSign = terms.empty() ? " " : " + ";
            terms.push_back((weight.front() == '-' ? " - " : positiveSign) + formatLatexMagnitude(weight) +
                            formatLatexWeightFactor(fit, j));
        }
    }
    return terms.empty() ? std::vector<std::string>{" 0"} : terms;
}

std::string formatLatexEquation(const FitFormula& fit) {
    constexpr std::size_t maxLineLength = 75;
    const std::string label = fit.name == "ml" ? "ML" : fit.name;
    std::string text = "y_{\\mathrm{" + (label == "map" ? "MAP" : label) + "}}(" +
                       (fit.featureMap.getLayout()->inputs.size() > 1 ? "\\mathbf x" : "x") + ") &=";
    std::string line;
    for (const std::string& term : formatLatexTerms(fit)) {
        if (line.size() > maxLineLength) {
            text += line + latexNewLine;
            line = "&\\quad";
        }
        line += term;
    }
    return text + line;
}

} // namespace

std::string formatAbbreviatedLatex(const Weights& weights) {
    const FitFormula fit = makeFitFormula({}, weights, 3);
    std::vector<std::string> terms = formatLatexTerms(fit);
    // Weights that cancel need many digits each.
    const int maxTermCount = std::clamp(40 / fit.digitCount, 2, 6);
    if (std::ssize(terms) > maxTermCount) {
        terms.erase(terms.begin() + maxTermCount, terms.end() - 1);
        terms[maxTermCount - 1] = " + \\cdots";
    }
    return joinText(terms, "");
}

std::string exportLatex(const Scene& scene, Cache& cache) {
    std::string lines;
    for (const FitFormula& fit : makeFitFormulas(scene, cache, 4)) {
        lines += (lines.empty() ? "" : latexNewLine) + formatLatexEquation(fit);
    }
    return "\\begin{align*}\n" + lines + formatLatexDefinitions(scene.getFeatureMap()) + "\n\\end{align*}\n";
}

} // namespace basislab
