#include "core/features/formula_tokens.h"

#include "core/base/input_error.h"

#include <muParser.h>

#include <algorithm>
#include <format>
#include <map>
#include <optional>
#include <regex>

namespace basislab {
namespace {

bool isAnyOf(const FormulaToken& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::any_of(texts, [&](std::string_view text) { return token.hasSpelling(text); });
}

FormulaTokens insertImpliedProducts(const FormulaTokens& tokens) {
    FormulaTokens result;
    for (const FormulaToken& token : tokens) {
        if (!result.empty() && result.back().endsValue() && token.startsFactor()) {
            result.push_back({"*", token.position, TokenRole::impliedProduct});
        }
        result.push_back(token);
    }
    return result;
}

/// Returns `tokens[index]`, or an empty token if `index` is out of range.
FormulaToken getToken(const FormulaTokens& tokens, std::ptrdiff_t index) {
    return index >= 0 && index < std::ssize(tokens) ? tokens[index] : FormulaToken();
}

std::ptrdiff_t skipSign(const FormulaTokens& tokens, std::ptrdiff_t index) {
    return isAnyOf(getToken(tokens, index), {"-", "+"}) ? index + 1 : index;
}

/// Returns the index after the value, call or parenthesized expression at `index`, including its exponents.
std::ptrdiff_t findFactorEnd(const FormulaTokens& tokens, std::ptrdiff_t index) {
    for (int depth = 0; index < std::ssize(tokens);) {
        const FormulaToken& token = tokens[index++];
        depth += token.getDepthChange();
        const FormulaToken nextToken = getToken(tokens, index);
        if (depth == 0 && token.endsValue() && !nextToken.hasSpelling("^") &&
            nextToken.role != TokenRole::superscript) {
            break;
        }
    }
    return index;
}

/// Returns whether the token at `index` is a ^ whose base is e or a number, except in scientific notation
/// such as 3*10^-2.
bool isExponential(const FormulaTokens& tokens, std::ptrdiff_t index) {
    const FormulaToken base = getToken(tokens, index - 1);
    const std::string precedingText = getToken(tokens, index - 2).text;
    const bool isScientificNotation = base.hasSpelling("10") && precedingText == "*" &&
                                      getToken(tokens, index - 3).role == TokenRole::number;
    return tokens[index].hasSpelling("^") && (base.hasSpelling("e") || base.role == TokenRole::number) &&
           !isScientificNotation;
}

/// In an exponential, groups the leading constants of the exponent with the factor that follows them.
FormulaTokens bracketExponents(FormulaTokens tokens) {
    for (std::ptrdiff_t index = 0; index < std::ssize(tokens); ++index) {
        if (!isExponential(tokens, index)) {
            continue;
        }
        const std::ptrdiff_t firstIndex = skipSign(tokens, index + 1);
        std::ptrdiff_t lastIndex = firstIndex;
        while (getToken(tokens, lastIndex + 1).role == TokenRole::impliedProduct &&
               (tokens[lastIndex].role == TokenRole::number || tokens[lastIndex].hasSpelling("pi"))) {
            lastIndex += 2;
        }
        if (lastIndex > firstIndex) {
            const std::ptrdiff_t end = findFactorEnd(tokens, lastIndex);
            tokens.insert(tokens.begin() + end, {")", tokens[end - 1].position});
            tokens.insert(tokens.begin() + index + 1, {"(", tokens[index].position});
        }
    }
    return tokens;
}

FormulaTokens unchainComparisons(const FormulaTokens& tokens) {
    constexpr std::size_t maxTokenCount = 3000; // Each nested chain doubles its tokens.
    FormulaTokens result;
    // For each open parenthesis, the index in `result` of the right operand of its latest comparison.
    std::vector<std::optional<std::ptrdiff_t>> rightOperandStarts(1);
    for (const FormulaToken& token : tokens) {
        if (token.hasSpelling("(")) {
            rightOperandStarts.emplace_back();
        } else if (token.hasSpelling(")") && rightOperandStarts.size() > 1) {
            rightOperandStarts.pop_back();
        } else if (isAnyOf(token, {"?", ":", ",", "&&", "||"})) {
            rightOperandStarts.back().reset();
        } else if (isAnyOf(token, {"<", "<=", ">", ">=", "==", "!="})) {
            if (rightOperandStarts.back()) {
                const FormulaTokens middleOperand(result.begin() + *rightOperandStarts.back(), result.end());
                result.push_back({"&&", token.position});
                result.append_range(middleOperand);
            }
            rightOperandStarts.back() = std::ssize(result) + 1;
        }
        result.push_back(token);
        if (result.size() > maxTokenCount) {
            throw InputError(std::format("The formula's chained comparisons expand to more than {} tokens.",
                                         maxTokenCount));
        }
    }
    return result;
}

constexpr std::string_view whitespace = " \t\n\v\f\r";

struct TokenMatch {
    FormulaToken token;
    std::size_t length = 0; ///< The token's length in the source text, in bytes.
};

std::smatch matchPrefix(const std::string& formula, std::size_t position, const std::regex& pattern) {
    std::smatch match;
    std::regex_search(formula.begin() + static_cast<std::ptrdiff_t>(position), formula.end(), match, pattern,
                      std::regex_constants::match_continuous);
    return match;
}

/// Returns the variable or compound name at `position`, or nullopt. A name in backticks that is not a
/// variable gets the role `function`, and so is reported as unknown.
std::optional<TokenMatch> readVariable(const std::string& formula, std::size_t position,
                                       const VariablePredicate& isVariable) {
    static const std::regex pattern(R"(`([^`]*)`|([A-Za-z_]\w*(?:\[[^\]`]*\])?)(\s*\()?)");
    const std::smatch match = matchPrefix(formula, position, pattern);
    if (match.empty()) {
        return std::nullopt;
    }
    const bool isQuoted = match[1].matched;
    const std::string name = match.str(isQuoted ? 1 : 2);
    const std::size_t length = name.size() + (isQuoted ? 2 : 0);
    if (isVariable(name) && !(match[3].matched && isFormulaFunction(name))) {
        return TokenMatch{{.text = name, .position = position, .role = TokenRole::variable}, length};
    }
    // A name with digits or a level, such as log10 or shelf[good], is one token.
    if (isQuoted || name.find_first_of("_[0123456789") != std::string::npos) {
        return TokenMatch{
            {.text = formula.substr(position, length), .position = position, .role = TokenRole::function},
            length};
    }
    return std::nullopt;
}

TokenMatch readToken(const std::string& formula, std::size_t position) {
    static const std::regex pattern(R"(((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))"
                                    R"(|([A-Za-z]+|π))"
                                    R"(|(²|³))"
                                    R"(|\*\*|[<>=!]=|&&|\|\||−|×|·|≤|≥|[!-~]|\S+)");
    static const std::map<std::string, std::string> spellings{
        {"π", "pi"}, {"−", "-"},  {"×", "*"},  {"·", "*"},  {"**", "^"},
        {"²", "^2"}, {"³", "^3"}, {"≤", "<="}, {"≥", ">="}, {"X", "x"}};
    const std::smatch match = matchPrefix(formula, position, pattern);
    const auto spelling = spellings.find(match.str());
    FormulaToken token{.text = spelling == spellings.end() ? match.str() : spelling->second,
                       .position = position};
    if (match[1].matched) {
        token.role = TokenRole::number;
    } else if (token.text == "x") {
        token.role = TokenRole::variable;
    } else if (match[2].matched) {
        token.role = isAnyOf(token, {"pi", "e"}) ? TokenRole::constant : TokenRole::function;
    } else if (match[3].matched) {
        token.role = TokenRole::superscript;
    }
    return {.token = token, .length = static_cast<std::size_t>(std::max<std::ptrdiff_t>(1, match.length()))};
}

} // namespace

bool FormulaToken::endsValue() const {
    return role == TokenRole::number || role == TokenRole::variable || role == TokenRole::constant ||
           role == TokenRole::superscript || hasSpelling(")");
}

bool FormulaToken::startsFactor() const {
    return role == TokenRole::variable || role == TokenRole::constant || role == TokenRole::function ||
           hasSpelling("(");
}

bool isFormulaFunction(const std::string& name) {
    static const mu::Parser parser;
    return parser.GetFunDef().contains(name) && name != "rnd";
}

FormulaTokens tokenize(const std::string& formula, const VariablePredicate& isVariable) {
    FormulaTokens tokens;
    for (std::size_t position = formula.find_first_not_of(whitespace); position < formula.size();) {
        const auto [token, length] =
            readVariable(formula, position, isVariable).value_or(readToken(formula, position));
        tokens.push_back(token);
        position = formula.find_first_not_of(whitespace, position + length);
    }
    return tokens;
}

FormulaTokens expandImplicitSyntax(const FormulaTokens& tokens) {
    return unchainComparisons(bracketExponents(insertImpliedProducts(tokens)));
}

} // namespace basislab
