#include "core/features/terms.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/term_text.h"

#include <algorithm>
#include <format>
#include <map>
#include <regex>

namespace basislab {
namespace {

constexpr std::size_t maxTermsLength = 20'000;
constexpr std::size_t maxTermLength = 500;

/// One item of the term list, before its `for` clause and categorical inputs are expanded.
struct TermPattern {
    std::string formulaText;
    std::string indexName; ///< Empty without a `for` clause.
    int firstIndex = 0;
    int lastIndex = 0;
    bool dependsOnOrder = false;
};

/// Parses a bound of a `for` clause: an integer, M, or M plus or minus an integer.
int parseBound(std::string text, int order) {
    std::erase(text, ' ');
    if (!text.starts_with('M')) {
        return std::stoi(text);
    }
    return order + (text.size() > 1 ? std::stoi(text.substr(1)) : 0);
}

TermPattern parsePattern(const std::string& text, int order) {
    if (text.size() > maxTermLength) {
        throw InputError(
            std::format("A term has {} characters, but the limit is {}. Separate terms with “;”.",
                        text.size(), maxTermLength));
    }
    static const std::regex clausePattern(R"(\s+for\s+([^`]*)$)");
    std::smatch clause;
    if (!std::regex_search(text, clause, clausePattern)) {
        return {.formulaText = text};
    }
    static const std::string bound = R"((-?\d{1,6}|M(?: *[-+] *\d{1,6})?))";
    static const std::regex rangePattern(R"(([A-Za-z]+)\s*=\s*)" + bound + R"(\s*\.\.\s*)" + bound);
    std::smatch range;
    if (!std::regex_match(clause[1].first, clause[1].second, range, rangePattern)) {
        throw InputError(std::format(
            "In the term “{}”, “for” must be followed by a range of integers with at most six digits, as in "
            "“for j=1..5” or “for j=1..M”.",
            text));
    }
    const TermPattern pattern{.formulaText = clause.prefix(),
                              .indexName = range[1],
                              .firstIndex = parseBound(range[2], order),
                              .lastIndex = parseBound(range[3], order),
                              .dependsOnOrder = (range.str(2) + range.str(3)).contains('M')};
    if (pattern.firstIndex > pattern.lastIndex && !pattern.dependsOnOrder) {
        throw InputError(std::format("In the term “{}”, the range is empty: {} is greater than {}.", text,
                                     pattern.firstIndex, pattern.lastIndex));
    }
    return pattern;
}

std::vector<TermPattern> parsePatterns(const std::string& text, int order) {
    if (text.size() > maxTermsLength) {
        throw InputError(
            std::format("The terms have {} characters, but the limit is {}.", text.size(), maxTermsLength));
    }
    std::vector<TermPattern> patterns;
    for (const std::string& item : splitTerms(text)) {
        patterns.push_back(parsePattern(item, order));
    }
    return patterns;
}

/// Returns a description of `inputs` with up to `maxNameCount` names, for the unknown-name error message.
std::string describeInputs(std::span<const InputColumn> inputs) {
    constexpr int maxNameCount = 4;
    std::vector<std::string> names;
    for (int d = 0; d < std::ssize(inputs) && d <= maxNameCount; ++d) {
        names.push_back(d < maxNameCount ? getInputName(inputs, d) : "…");
    }
    return std::format("an input ({})", joinText(names, ", "));
}

/// Throws an InputError for a comma outside parentheses. Decimal commas are skipped, because Formula reports
/// them.
void rejectCommaSeparator(const std::string& text, const FormulaTokens& tokens) {
    int depth = 0;
    for (std::size_t k = 0; k < tokens.size(); ++k) {
        depth += tokens[k].getDepthChange();
        const bool precedesDigit = k + 1 < tokens.size() && tokens[k + 1].role == TokenRole::number &&
                                   tokens[k + 1].position == tokens[k].position + 1;
        if (depth == 0 && tokens[k].hasSpelling(",") && !precedesDigit) {
            throw InputError(
                std::format("In “{}”, separate the terms with “;” or a new line, not with a comma.", text));
        }
    }
}

class TermExpander {
public:
    TermExpander(std::span<const InputColumn> inputs, int order, int maxCount)
        : inputs_(inputs), maxCount_(maxCount) {
        // A name that is added later takes precedence.
        variables_["M"] = {.constant = static_cast<double>(order)};
        variables_["x"] = {.inputIndex = 0};
        for (int d = 0; d < std::ssize(inputs); ++d) {
            variables_[std::format("x{}", d + 1)] = {.inputIndex = d};
        }
        for (int d = 0; d < std::ssize(inputs); ++d) {
            variables_[getInputName(inputs, d)] = {.inputIndex = d};
            for (int level = 0; level < std::ssize(inputs[d].levels); ++level) {
                variables_[getIndicatorName(inputs, d, level)] = {.inputIndex = d, .levelIndex = level};
            }
        }
    }

    void expand(const TermPattern& pattern) {
        const auto isVariable = [&](std::string_view name) {
            return (!name.empty() && name == pattern.indexName) || variables_.contains(std::string(name));
        };
        const FormulaTokens typedTokens = tokenize(pattern.formulaText, isVariable);
        rejectCommaSeparator(pattern.formulaText, typedTokens);
        const auto formula =
            std::make_shared<const Formula>(pattern.formulaText, isVariable, describeInputs(inputs_));
        const bool readsOrder = std::ranges::contains(formula->variables(), "M") &&
                                pattern.indexName != "M" && !variables_.at("M").inputIndex;
        result_.dependsOnOrder = result_.dependsOnOrder || pattern.dependsOnOrder || readsOrder;
        for (int index = pattern.firstIndex; index <= pattern.lastIndex && !isFull(); ++index) {
            Term term{.formula = formula};
            for (const std::string& name : formula->variables()) {
                term.arguments.push_back(name == pattern.indexName
                                             ? TermArgument{.constant = static_cast<double>(index)}
                                             : variables_.at(name));
            }
            addForEachLevel(std::move(term), pattern.formulaText, typedTokens);
        }
    }

    TermList takeResult() { return std::move(result_); }

private:
    bool isFull() const { return std::ssize(result_.terms) > maxCount_; }

    // NOLINTNEXTLINE(misc-no-recursion): the depth is the number of categorical inputs in the term.
    void addForEachLevel(Term term, const std::string& text, const FormulaTokens& typedTokens) {
        const auto argument = std::ranges::find_if(term.arguments, [&](const TermArgument& candidate) {
            return candidate.inputIndex && !candidate.levelIndex &&
                   inputs_[*candidate.inputIndex].isCategorical();
        });
        if (argument == term.arguments.end()) {
            term.name = formatName(term, text, typedTokens);
            result_.terms.push_back(std::move(term));
            return;
        }
        const int inputIndex = argument->inputIndex.value_or(0);
        const auto levelCount = std::ssize(inputs_[inputIndex].levels);
        if (levelCount == 1) {
            throw InputError(std::format("In the term “{}”, the input “{}” has only one level.", text,
                                         getInputName(inputs_, inputIndex)));
        }
        for (int level = 1; level < levelCount && !isFull(); ++level) {
            argument->levelIndex = level;
            addForEachLevel(term, text, typedTokens);
        }
    }

    /// Returns `text` with the variables of `term` replaced by their constants and indicators, and without
    /// backticks.
    std::string formatName(const Term& term, std::string text, const FormulaTokens& typedTokens) const {
        const std::vector<std::string>& names = term.formula->variables();
        for (auto k = std::ssize(typedTokens) - 1; k >= 0; --k) {
            const FormulaToken& token = typedTokens[k];
            if (token.role != TokenRole::variable) {
                continue;
            }
            const TermArgument& argument =
                term.arguments[std::ranges::find(names, token.text) - names.begin()];
            std::string replacement = token.text;
            if (!argument.inputIndex) {
                const bool followsValue = k > 0 && typedTokens[k - 1].endsValue();
                replacement = argument.constant < 0
                                  ? std::format("({})", argument.constant)
                                  : std::format("{}{}", followsValue ? "*" : "", argument.constant);
            } else if (argument.levelIndex) {
                replacement = getIndicatorName(inputs_, *argument.inputIndex, *argument.levelIndex);
            }
            text.replace(token.position, token.text.size() + (text[token.position] == '`' ? 2 : 0),
                         replacement);
        }
        return text;
    }

    std::span<const InputColumn> inputs_;
    int maxCount_;
    std::map<std::string, TermArgument> variables_;
    TermList result_;
};

} // namespace

Values Term::evaluate(InputRows x) const {
    std::vector<Values> columns;
    for (const TermArgument& argument : arguments) {
        columns.push_back(argument.inputIndex ? extractColumn(x, *argument.inputIndex)
                                              : Values(x.rowCount(), argument.constant));
        if (const std::optional<int> level = argument.levelIndex) {
            std::ranges::transform(columns.back(), columns.back().begin(),
                                   [&](double value) { return value == *level ? 1.0 : 0.0; });
        }
    }
    return formula->evaluate(columns, x.rowCount());
}

TermList parseTerms(const std::string& text, std::span<const InputColumn> inputs, int order, int maxCount) {
    TermExpander expander(inputs, order, maxCount);
    for (const TermPattern& pattern : parsePatterns(text, order)) {
        expander.expand(pattern);
    }
    return expander.takeResult();
}

std::vector<int> findColumnsInTerms(const std::string& text, std::span<const std::string> columnNames) {
    const auto findColumn = [&](std::string_view name) {
        const auto column = std::ranges::find(columnNames, name);
        const bool mayBeIndicator = column == columnNames.end() && name.ends_with(']');
        return mayBeIndicator ? std::ranges::find(columnNames, name.substr(0, name.find('['))) : column;
    };
    const auto isColumn = [&](std::string_view name) { return findColumn(name) != columnNames.end(); };
    std::vector<int> indices;
    for (const TermPattern& pattern : parsePatterns(text, 1)) {
        for (const FormulaToken& token : tokenize(pattern.formulaText, isColumn)) {
            const auto index = static_cast<int>(findColumn(token.text) - columnNames.begin());
            if (token.role == TokenRole::variable && token.text != pattern.indexName &&
                index < std::ssize(columnNames) && !std::ranges::contains(indices, index)) {
                indices.push_back(index);
            }
        }
    }
    return indices;
}

std::string getInputName(std::span<const InputColumn> inputs, int inputIndex) {
    if (!inputs[inputIndex].name.empty()) {
        return inputs[inputIndex].name;
    }
    return inputs.size() == 1 ? "x" : std::format("x{}", inputIndex + 1);
}

std::string getIndicatorName(std::span<const InputColumn> inputs, int inputIndex, int levelIndex) {
    return std::format("{}[{}]", getInputName(inputs, inputIndex), inputs[inputIndex].levels[levelIndex]);
}

} // namespace basislab
