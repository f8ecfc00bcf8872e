#include "core/report/formula_syntax.h"

#include "core/base/input_error.h"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

namespace basislab {
namespace {

std::optional<Precedence> findBinaryPrecedence(const FormulaToken& token) {
    using enum Precedence;
    static const std::map<std::string, Precedence> precedences{
        {"?", conditional}, {"||", disjunction}, {"&&", conjunction}, {"<", comparison},  {"<=", comparison},
        {">", comparison},  {">=", comparison},  {"==", comparison},  {"!=", comparison}, {"+", sum},
        {"-", sum},         {"*", product},      {"/", product},      {"^", power}};
    const auto entry = precedences.find(token.text);
    return entry != precedences.end() && token.hasSpelling(entry->first) ? std::optional(entry->second)
                                                                         : std::nullopt;
}

/// Parses by precedence climbing, with muParser's precedences.
class PostfixParser {
public:
    explicit PostfixParser(const Formula& formula) : variables_(formula.variables()) {
        for (const FormulaToken& token : formula.tokens()) {
            if (token.role == TokenRole::superscript) {
                tokens_.push_back({.text = "^"});
                tokens_.push_back({.text = token.text.substr(1), .role = TokenRole::number});
            } else {
                tokens_.push_back(token);
            }
        }
        tokens_.emplace_back(); // Marks the end.
    }

    std::vector<FormulaOperation> parse() {
        parseExpression(Precedence::conditional);
        expectToken("");
        return std::move(operations_);
    }

private:
    bool takeToken(std::string_view text) {
        const bool isMatch = tokens_[position_].hasSpelling(text);
        position_ += isMatch ? 1 : 0;
        return isMatch;
    }

    [[noreturn]] void throwTokenError() const {
        throw InputError(std::format("A term cannot be exported because of “{}”.", tokens_[position_].text));
    }

    void expectToken(std::string_view text) {
        if (!takeToken(text)) {
            throwTokenError();
        }
    }

    // NOLINTBEGIN(misc-no-recursion): the length limit of a formula bounds the depth.
    void parseExpression(Precedence minPrecedence) {
        parseOperand();
        for (auto precedence = findBinaryPrecedence(tokens_[position_]);
             precedence && *precedence >= minPrecedence;
             precedence = findBinaryPrecedence(tokens_[position_])) {
            const std::string symbol = tokens_[position_++].text;
            if (symbol == "?") {
                parseExpression(Precedence::conditional);
                expectToken(":");
                parseExpression(Precedence::conditional);
                operations_.push_back({.kind = OperationKind::conditional, .operandCount = 3});
            } else {
                // Only ^ is right-associative.
                parseExpression(std::min(static_cast<Precedence>(std::to_underlying(*precedence) + 1),
                                         Precedence::power));
                operations_.push_back({.kind = OperationKind::binary, .text = symbol, .operandCount = 2});
            }
        }
    }

    void parseOperand() {
        if (takeToken("-")) {
            parseExpression(Precedence::power);
            operations_.push_back({.kind = OperationKind::negation, .operandCount = 1});
        } else if (takeToken("+")) {
            parseExpression(Precedence::power);
        } else if (takeToken("(")) {
            parseExpression(Precedence::conditional);
            expectToken(")");
        } else if (tokens_[position_].role == TokenRole::function) {
            parseCall();
        } else {
            parseValue();
        }
    }

    /// Parses a function call. Formula has verified that the name is one of muParser's functions.
    void parseCall() {
        FormulaOperation callOperation{.kind = OperationKind::call, .text = tokens_[position_++].text};
        expectToken("(");
        do {
            parseExpression(Precedence::conditional);
            ++callOperation.operandCount;
        } while (takeToken(","));
        expectToken(")");
        operations_.push_back(std::move(callOperation));
    }
    // NOLINTEND(misc-no-recursion)

    void parseValue() {
        const FormulaToken& token = tokens_[position_];
        if (token.role == TokenRole::variable) {
            const auto index = std::ranges::find(variables_, token.text) - variables_.begin();
            operations_.push_back(
                {.kind = OperationKind::variable, .variableIndex = static_cast<int>(index)});
        } else if (token.role == TokenRole::number) {
            operations_.push_back({.kind = OperationKind::number, .text = token.text});
        } else if (token.role == TokenRole::constant) {
            operations_.push_back({.kind = OperationKind::constant, .text = token.text});
        } else {
            throwTokenError();
        }
        ++position_;
    }

    std::span<const std::string> variables_;
    FormulaTokens tokens_;
    std::size_t position_ = 0;
    std::vector<FormulaOperation> operations_;
};

} // namespace

std::vector<FormulaOperation> listPostfixOperations(const Formula& formula) {
    return PostfixParser(formula).parse();
}

} // namespace basislab
