#include "core/report/feature_latex.h"

#include "core/features/latex_format.h"
#include "core/report/formula_syntax.h"
#include "core/report/tex_numbers.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <map>

namespace basislab {
namespace {

struct LatexFragment {
    std::string text;
    Precedence precedence = Precedence::atom;
    std::string condition; ///< If the value is 1 or 0, the statement that holds where it is 1.
    /// If true, the fragment needs no brackets as the first factor of a product.
    bool isNegatedProduct = false;

    static LatexFragment fromCondition(const std::string& statement) {
        return {.text = std::format(R"(\left[{}\right])", statement), .condition = statement};
    }
    std::string formatOperand(Precedence minPrecedence) const {
        return precedence >= minPrecedence ? text : std::format(R"(\left({}\right))", text);
    }
    std::string formatCondition() const { return condition.empty() ? text + R"( \ne 0)" : condition; }
    /// Returns the text that multiplies a preceding value by this fragment.
    std::string formatAsFactor() const {
        const std::string operand = formatOperand(Precedence::product);
        const bool resemblesNumber =
            std::isdigit(static_cast<unsigned char>(operand.front())) != 0 || operand.starts_with(R"(\frac)");
        return (resemblesNumber ? R"( \cdot )" : R"(\,)") + operand;
    }
};

/// Replaces the Greek letters of `text` with their commands, since pdfLaTeX has no text font for them.
std::string convertGreekLetters(std::string text) {
    static const std::map<std::string_view, std::string_view> commands{
        {"α", "alpha"},  {"β", "beta"},   {"γ", "gamma"}, {"δ", "delta"},   {"ε", "varepsilon"},
        {"ζ", "zeta"},   {"η", "eta"},    {"θ", "theta"}, {"ι", "iota"},    {"κ", "kappa"},
        {"λ", "lambda"}, {"μ", "mu"},     {"ν", "nu"},    {"ξ", "xi"},      {"π", "pi"},
        {"ρ", "rho"},    {"σ", "sigma"},  {"τ", "tau"},   {"υ", "upsilon"}, {"φ", "varphi"},
        {"χ", "chi"},    {"ψ", "psi"},    {"ω", "omega"}, {"Γ", "Gamma"},   {"Δ", "Delta"},
        {"Θ", "Theta"},  {"Λ", "Lambda"}, {"Ξ", "Xi"},    {"Π", "Pi"},      {"Σ", "Sigma"},
        {"Φ", "Phi"},    {"Ψ", "Psi"},    {"Ω", "Omega"}};
    for (const auto& [letter, command] : commands) {
        if (text.contains(letter)) {
            text = replaceSymbol(std::move(text), letter, std::format(R"({{$\{}$}})", command));
        }
    }
    return text;
}

std::string escapeLatexText(std::string_view text) {
    static const std::map<char, std::string_view> symbols{{'\\', R"($\backslash$)"},
                                                          {'^', R"($\hat{\ }$)"},
                                                          {'~', R"($\sim$)"},
                                                          {'<', "$<$"},
                                                          {'>', "$>$"},
                                                          {'|', "$|$"}};
    std::string escapedText;
    for (const char character : text) {
        if (const auto symbol = symbols.find(character); symbol != symbols.end()) {
            escapedText += std::format("{{{}}}", symbol->second);
        } else if (std::string_view("#$%&_{}").contains(character)) {
            escapedText += {'\\', character};
        } else {
            escapedText += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
        }
    }
    return std::format(R"(\text{{{}}})", convertGreekLetters(escapedText));
}

LatexFragment makeLatexIndicator(const FeatureLayout& layout, int inputIndex, int levelIndex) {
    return LatexFragment::fromCondition(formatLatexInput(layout, inputIndex) + " = " +
                                        escapeLatexText(layout.inputs[inputIndex].levels[levelIndex]));
}

LatexFragment makeLatexNumber(double value) {
    const std::string text = formatLatexExact(value);
    const Precedence unsignedPrecedence = text.contains(' ') ? Precedence::product : Precedence::atom;
    return {.text = text, .precedence = value < 0 ? Precedence::sum : unsignedPrecedence};
}

LatexFragment makeLatexArgument(const FeatureLayout& layout, const TermArgument& argument) {
    if (!argument.inputIndex) {
        return makeLatexNumber(argument.constant);
    }
    return argument.levelIndex ? makeLatexIndicator(layout, *argument.inputIndex, *argument.levelIndex)
                               : LatexFragment{.text = formatLatexInput(layout, *argument.inputIndex)};
}

LatexFragment makeLatexBinary(const std::string& symbol, const LatexFragment& lhs, const LatexFragment& rhs) {
    using enum Precedence;
    if (symbol == "+" || symbol == "-") {
        return {.text = std::format("{} {} {}", lhs.text, symbol, rhs.formatOperand(product)),
                .precedence = sum};
    }
    if (symbol == "*") {
        return {.text = lhs.formatOperand(lhs.isNegatedProduct ? sum : product) + rhs.formatAsFactor(),
                .precedence = lhs.isNegatedProduct ? sum : product,
                .isNegatedProduct = lhs.isNegatedProduct};
    }
    if (symbol == "/") {
        return {.text = std::format(R"(\frac{{{}}}{{{}}})", lhs.text, rhs.text), .precedence = power};
    }
    if (symbol == "^") {
        return {.text = std::format("{}^{{{}}}", lhs.formatOperand(atom), rhs.text), .precedence = power};
    }
    if (symbol == "&&" || symbol == "||") {
        return LatexFragment::fromCondition(std::format(R"(({}) {} ({}))", lhs.formatCondition(),
                                                        symbol == "&&" ? R"(\wedge)" : R"(\vee)",
                                                        rhs.formatCondition()));
    }
    static const std::map<std::string, std::string> relations{
        {"<", "<"}, {">", ">"}, {"<=", R"(\le)"}, {">=", R"(\ge)"}, {"==", "="}, {"!=", R"(\ne)"}};
    return LatexFragment::fromCondition(std::format("{} {} {}", lhs.text, relations.at(symbol), rhs.text));
}

LatexFragment makeLatexCall(const std::string& name, std::span<const LatexFragment> operands) {
    std::vector<std::string> texts(operands.size());
    std::ranges::transform(operands, texts.begin(), &LatexFragment::text);
    const std::string arguments = joinText(texts, ", ");
    if (name == "sqrt") {
        return {.text = std::format(R"(\sqrt{{{}}})", arguments), .precedence = Precedence::power};
    }
    if (name == "abs") {
        return {.text = std::format(R"(\left|{}\right|)", arguments)};
    }
    return {.text =
                std::format(R"(\operatorname{{{}}}\left({}\right))", name == "log" ? "ln" : name, arguments),
            .precedence = Precedence::power};
}

LatexFragment makeLatexTerm(const FeatureLayout& layout, const Term& term) {
    return translateFormula<LatexFragment>(
        *term.formula,
        [&](const FormulaOperation& operation, std::span<const LatexFragment> operands) -> LatexFragment {
            switch (operation.kind) {
            case OperationKind::number:
                return makeLatexNumber(parseNumber(operation.text).value_or(0));
            case OperationKind::constant:
                return {.text = operation.text == "pi" ? R"(\pi)" : "e"};
            case OperationKind::variable:
                return makeLatexArgument(layout, term.arguments[operation.variableIndex]);
            case OperationKind::negation:
                return {.text = "-" + operands[0].formatOperand(Precedence::product),
                        .precedence = Precedence::sum,
                        .isNegatedProduct = true};
            case OperationKind::binary:
                return makeLatexBinary(operation.text, operands[0], operands[1]);
            case OperationKind::conditional:
                return {.text = std::format(
                            R"(\left(\begin{{cases}} {} & \text{{if }} {} \\ {{{}}} & \text{{otherwise}} )"
                            R"(\end{{cases}}\right))",
                            operands[1].text, operands[0].formatCondition(), operands[2].text)};
            case OperationKind::call:
                break;
            }
            return makeLatexCall(operation.text, operands);
        });
}

std::string formatLatexInputFunction(const FeatureLayout& layout, FeatureFactor factor) {
    const auto [inputIndex, j] = factor;
    if (layout.inputs[inputIndex].isCategorical()) {
        return makeLatexIndicator(layout, inputIndex, j).text;
    }
    const std::string input = formatLatexInput(layout, inputIndex);
    const Basis& basis = layout.inputBases[inputIndex];
    if (basis.kind == BasisKind::polynomial) {
        return j == 1 ? input : std::format("{}^{{{}}}", input, j);
    }
    // A family's term ends either in φⱼ(x), or in the normalized input u.
    const std::string function = basis.getFamily().formatLatexTerm(j, 0);
    return std::format("{}({})", function.substr(0, function.rfind("(x)")), input);
}

} // namespace

std::string formatLatexInput(const FeatureLayout& layout, int inputIndex) {
    const std::string& name = layout.inputs[inputIndex].name;
    if (name.empty()) {
        return layout.inputs.size() == 1 ? "x" : std::format("x_{{{}}}", inputIndex + 1);
    }
    return name == "x" ? name : escapeLatexText(name);
}

std::string formatLatexFactor(const FeatureLayout& layout, const Feature& feature) {
    if (feature.term) {
        return makeLatexTerm(layout, *feature.term).formatAsFactor();
    }
    std::string text;
    for (const FeatureFactor factor : feature.factors) {
        text += R"(\,)" + formatLatexInputFunction(layout, factor);
    }
    return text;
}

} // namespace basislab
