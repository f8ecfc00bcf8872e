#pragma once

// Translates mathematical notation to the expression syntax of a programming language.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace basislab {

enum class TokenRole : std::uint8_t {
    number,
    variable,
    constant, ///< pi or e.
    function, ///< Any other name.
    superscript,
    impliedProduct,
    other
};

struct FormulaToken {
    std::string text;
    std::size_t position = 0; ///< The byte offset in the source text.
    TokenRole role = TokenRole::other;

    /// Returns whether `text` equals `spelling`. Always false for a variable, whose name may be any text.
    bool hasSpelling(std::string_view spelling) const {
        return role != TokenRole::variable && text == spelling;
    }
    int getDepthChange() const {
        return static_cast<int>(hasSpelling("(")) - static_cast<int>(hasSpelling(")"));
    }
    bool endsValue() const;
    bool startsFactor() const;
};

using FormulaTokens = std::vector<FormulaToken>;

using VariablePredicate = std::function<bool(std::string_view name)>;

bool isFormulaFunction(const std::string& name);

/// Splits `formula` into tokens, and converts symbols such as π and ≤ to ASCII. A variable is an identifier,
/// or any text in backticks, for which `isVariable` is true. A variable takes precedence over a constant, and
/// over a function that is not called.
FormulaTokens tokenize(const std::string& formula, const VariablePredicate& isVariable);

/// Makes implicit syntax explicit: 2x becomes 2*x, e^-2x becomes e^(-2*x), and a<x<b becomes a<x&&x<b.
FormulaTokens expandImplicitSyntax(const FormulaTokens& tokens);

} // namespace basislab
