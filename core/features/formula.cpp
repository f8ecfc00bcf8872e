#include "core/features/formula.h"

#include "core/base/dataset.h"
#include "core/base/input_error.h"

#include <muParser.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <memory>
#include <numbers>
#include <unordered_map>

namespace basislab {
namespace {

constexpr std::size_t maxFormulaTextLength = 500;
constexpr std::size_t maxCachedParserCount = 1000;
/// The allowed operators. Tokens are copied into exported code, so none may be arbitrary text, and muParser
/// would ignore all text after a NUL.
constexpr auto formulaOperators = std::to_array<std::string_view>(
    {"+", "-", "*", "/", "^", "(", ")", ",", "?", ":", "<", "<=", ">", ">=", "==", "!=", "&&", "||"});

/// A parser, and the values that its variables are bound to.
struct BoundParser {
    BoundParser(const std::string& expression, std::size_t variableCount) : values(variableCount) {
        parser.ClearConst();
        parser.DefineConst("pi", std::numbers::pi);
        parser.DefineConst("e", std::numbers::e);
        for (std::size_t k = 0; k < variableCount; ++k) {
            parser.DefineVar(std::format("v{}", k), &values[k]);
        }
        // muParser's constant folding truncates the operands of && and || to integers.
        parser.EnableOptimizer(!expression.contains("&&") && !expression.contains("||"));
        parser.SetExpr(expression);
        parser.Eval();
    }

    Values values;
    mu::Parser parser;
};

/// Returns this thread's cached parser for `expression`. A parser is not thread-safe, and takes longer to
/// construct than a curve takes to evaluate.
BoundParser& getParser(const std::string& expression, std::size_t variableCount) {
    thread_local std::unordered_map<std::string, std::unique_ptr<BoundParser>> parsers;
    if (parsers.size() > maxCachedParserCount) {
        parsers.clear();
    }
    std::unique_ptr<BoundParser>& parser = parsers[expression];
    if (!parser) {
        parser = std::make_unique<BoundParser>(expression, variableCount);
    }
    return *parser;
}

[[noreturn]] void throwSyntaxError(std::string_view text, std::size_t position, std::string_view cause) {
    throw InputError(
        std::format("In the formula “{}▸{}”, {}.", text.substr(0, position), text.substr(position), cause));
}

/// Throws an InputError for invalid `tokens` that muParser would misinterpret without an error.
void validateTokens(std::string_view text, const FormulaTokens& tokens,
                    std::string_view variableDescription) {
    bool isAfterValue = false;
    int depth = 0;
    for (const FormulaToken& token : tokens) {
        depth += token.getDepthChange();
        if (token.role == TokenRole::function && !isFormulaFunction(token.text)) {
            throwSyntaxError(
                text, token.position,
                std::format("“{}” is not {}, pi, e or a known function", token.text, variableDescription));
        }
        if (token.hasSpelling("=") || token.hasSpelling("\"")) {
            throwSyntaxError(text, token.position,
                             std::format("“{}” is not allowed; enter only the right-hand side", token.text));
        }
        if (token.role == TokenRole::other && !std::ranges::contains(formulaOperators, token.text)) {
            throwSyntaxError(text, token.position, "this token is unexpected");
        }
        if (token.hasSpelling(",") && depth == 0) {
            throwSyntaxError(text, token.position, "write decimals with a point, not a comma");
        }
        if (isAfterValue && token.role == TokenRole::number) {
            throwSyntaxError(text, token.position, "an operator is missing");
        }
        isAfterValue = token.endsValue();
    }
}

/// Rethrows `error` as an InputError. `positions` maps each character of `expression` to its position in
/// `text`.
[[noreturn]] void throwParserError(std::string_view text, const mu::Parser::exception_type& error,
                                   std::string_view expression, std::span<const std::size_t> positions) {
    switch (error.GetCode()) {
    case mu::ecMISSING_PARENS:
        throwSyntaxError(text, text.size(), "a closing bracket is missing");
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
    case mu::ecMISSING_ELSE_CLAUSE:
        throwSyntaxError(text, text.size(), "the expression is incomplete");
    default:
        break;
    }
    // `error.GetPos()` may be just past the token, or out of range.
    const std::size_t index = expression.rfind(error.GetToken(), static_cast<std::size_t>(error.GetPos()));
    const std::size_t position = index < positions.size() ? positions[index] : text.size();
    throwSyntaxError(
        text, position,
        isFormulaFunction(error.GetToken())
            ? std::format("“{}” needs the correct number of arguments, in brackets", error.GetToken())
            : "this token is unexpected");
}

const Formula& getFormulaInInputs(const std::string& text) {
    thread_local std::optional<std::pair<std::string, Formula>> lastFormula;
    if (!lastFormula || lastFormula->first != text) {
        const auto isInputName = [](std::string_view name) { return parseInputName(name).has_value(); };
        lastFormula = {text, Formula(text, isInputName, "x")};
    }
    return lastFormula->second;
}

} // namespace

Formula::Formula(const std::string& text, const VariablePredicate& isVariable,
                 std::string_view variableDescription) {
    if (text.size() > maxFormulaTextLength) {
        throw InputError(std::format("The formula has {} characters, but the limit is {}.", text.size(),
                                     maxFormulaTextLength));
    }
    const FormulaTokens typedTokens = tokenize(text, isVariable);
    validateTokens(text, typedTokens, variableDescription);
    tokens_ = expandImplicitSyntax(typedTokens);
    std::vector<std::size_t> positions;
    for (const FormulaToken& token : tokens_) {
        if (token.role == TokenRole::variable) {
            if (!std::ranges::contains(variables_, token.text)) {
                variables_.push_back(token.text);
            }
            expression_ += std::format("v{}", std::ranges::find(variables_, token.text) - variables_.begin());
        } else {
            expression_ += token.text;
        }
        positions.resize(expression_.size(), token.position);
    }
    try {
        getParser(expression_, variables_.size());
    } catch (const mu::Parser::exception_type& error) {
        throwParserError(text, error, expression_, positions);
    }
}

Values Formula::evaluate(std::span<const Values> arguments, std::ptrdiff_t rowCount) const {
    auto& [values, parser] = getParser(expression_, variables_.size());
    Values results(rowCount);
    for (std::ptrdiff_t n = 0; n < rowCount; ++n) {
        for (std::size_t k = 0; k < values.size(); ++k) {
            values[k] = arguments[k][n];
        }
        results[n] = parser.Eval();
    }
    return results;
}

std::optional<int> parseInputName(std::string_view name) {
    if (name == "x") {
        return 0;
    }
    int number = 0;
    const char* end = name.data() + name.size();
    const bool isNumbered = name.starts_with('x') && std::from_chars(&name[1], end, number).ptr == end;
    return isNumbered && number >= 1 && number <= maxInputCount ? std::optional(number - 1) : std::nullopt;
}

int countFormulaInputs(const std::string& formula) {
    int inputCount = 1;
    for (const std::string& name : getFormulaInInputs(formula).variables()) {
        inputCount = std::max(inputCount, parseInputName(name).value_or(0) + 1);
    }
    return inputCount;
}

Values evaluateFormula(const std::string& formula, InputRows x) {
    if (const int inputCount = countFormulaInputs(formula); inputCount > x.inputCount()) {
        throw InputError(std::format("The formula “{}” uses x{}, but the number of inputs is {}.", formula,
                                     inputCount, x.inputCount()));
    }
    const Formula& parsedFormula = getFormulaInInputs(formula);
    std::vector<Values> arguments;
    for (const std::string& name : parsedFormula.variables()) {
        arguments.push_back(extractColumn(x, parseInputName(name).value_or(0)));
    }
    return parsedFormula.evaluate(arguments, x.rowCount());
}

} // namespace basislab
