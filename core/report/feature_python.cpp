#include "core/report/feature_python.h"

#include "core/base/number_text.h"
#include "core/report/formula_syntax.h"

#include <algorithm>
#include <format>
#include <map>

namespace basislab {
namespace {

constexpr std::string_view pythonInputFunctions = R"(

def read_columns(x):
    """x is a dict or a DataFrame with the columns INPUTS, or else rows of those inputs in that order."""
    if hasattr(x, "keys"):
        return [np.ravel(x[name]) for name in INPUTS]
    rows = np.asarray(x, dtype=object)
    if len(INPUTS) > 1 and rows.shape[-1:] != (len(INPUTS),):
        raise ValueError(f"x has the shape {rows.shape}, but each row needs {len(INPUTS)} inputs.")
    return rows.reshape(-1, len(INPUTS)).T


def to_numbers(column):
    return np.array([number(float(value)) for value in column])
)";

constexpr std::string_view pythonIndicatorFunction = R"(

def to_indicators(column, levels):
    """Return a dict from each level to its indicator. Raises ValueError for a value that is not in levels."""
    indices = np.array([levels.index(str(value)) for value in column])
    return {level: to_numbers(indices == index) for index, level in enumerate(levels)}
)";

struct PythonFragment {
    std::string code;
    Precedence precedence = Precedence::atom;
    bool isArray = false;

    std::string formatOperand(Precedence minPrecedence) const {
        return precedence >= minPrecedence ? code : std::format("({})", code);
    }
};

std::string formatPythonString(std::string_view text) {
    std::string literal = "\"";
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < ' ' || byte == 0x7f) {
            literal += std::format("\\x{:02x}", byte);
        } else {
            literal += std::format("{}{}", character == '"' || character == '\\' ? "\\" : "", character);
        }
    }
    return literal + '"';
}

std::string formatPythonStrings(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), formatPythonString);
    return std::format("[{}]", joinText(texts, ", "));
}

/// Returns `digits` as a float literal. Python's integers have different rules for powers and overflow, and
/// cannot have leading zeros.
PythonFragment makePythonFloat(const std::string& digits) {
    return {.code = digits.find_first_of(".eE") == std::string::npos ? digits + ".0" : digits,
            .precedence = digits.starts_with('-') ? Precedence::sum : Precedence::atom};
}

std::string formatPythonIndicator(const FeatureLayout& layout, int inputIndex, int levelIndex) {
    return std::format("x{}[{}]", inputIndex + 1,
                       formatPythonString(layout.inputs[inputIndex].levels[levelIndex]));
}

PythonFragment makePythonArgument(const FeatureLayout& layout, const TermArgument& argument) {
    if (!argument.inputIndex) {
        return makePythonFloat(formatExact(argument.constant));
    }
    return {.code = argument.levelIndex
                        ? formatPythonIndicator(layout, *argument.inputIndex, *argument.levelIndex)
                        : std::format("x{}", *argument.inputIndex + 1),
            .isArray = true};
}

PythonFragment makePythonBinary(const std::string& symbol, const PythonFragment& lhs,
                                const PythonFragment& rhs) {
    using enum Precedence;
    if (symbol == "+" || symbol == "-") {
        return {.code = std::format("{} {} {}", lhs.code, symbol, rhs.formatOperand(product)),
                .precedence = sum};
    }
    // Python's built-in floats raise exceptions or become complex where NumPy returns infinity or NaN.
    if ((symbol == "/" || symbol == "^") && !lhs.isArray && !rhs.isArray) {
        return {.code = std::format("np.{}({}, {})", symbol == "/" ? "divide" : "power", lhs.code, rhs.code)};
    }
    if (symbol == "*" || symbol == "/") {
        return {.code = std::format("{} {} {}", lhs.formatOperand(product), symbol, rhs.formatOperand(power)),
                .precedence = product};
    }
    if (symbol == "^") {
        return {.code = std::format("{} ** {}", lhs.formatOperand(atom), rhs.formatOperand(atom)),
                .precedence = power};
    }
    // NumPy's Booleans cannot be subtracted, and their sum is a disjunction.
    if (symbol == "&&" || symbol == "||") {
        return {.code = std::format("1.0 * np.logical_{}({}, {})", symbol == "&&" ? "and" : "or", lhs.code,
                                    rhs.code),
                .precedence = product};
    }
    return {.code = std::format("1.0 * ({} {} {})", lhs.code, symbol, rhs.code), .precedence = product};
}

PythonFragment makePythonCall(const std::string& name, std::span<const PythonFragment> operands) {
    std::vector<std::string> codes(operands.size());
    std::ranges::transform(operands, codes.begin(), &PythonFragment::code);
    const std::string arguments = joinText(codes, ", ");
    if (name == "rint") {
        // muParser rounds halves upward, and np.rint to the even neighbor.
        return {.code = std::format("np.floor({} + 0.5)", arguments)};
    }
    static const std::map<std::string, std::string> reductions{
        {"min", "min"}, {"max", "max"}, {"sum", "sum"}, {"avg", "mean"}};
    if (const auto reduction = reductions.find(name); reduction != reductions.end()) {
        return {.code = std::format("np.{}(np.broadcast_arrays({}), axis=0)", reduction->second, arguments)};
    }
    if (name.starts_with('a') && name != "abs") {
        return {.code = std::format("np.arc{}({})", name.substr(1), arguments)};
    }
    return {.code = std::format("np.{}({})", name == "ln" ? "log" : name, arguments)};
}

PythonFragment makePythonOperation(const FormulaOperation& operation,
                                   std::span<const PythonFragment> operands) {
    switch (operation.kind) {
    case OperationKind::number:
        return makePythonFloat(operation.text);
    case OperationKind::constant:
        return {.code = "np." + operation.text};
    case OperationKind::negation:
        return {.code = "-" + operands[0].formatOperand(Precedence::power), .precedence = Precedence::sum};
    case OperationKind::binary:
        return makePythonBinary(operation.text, operands[0], operands[1]);
    case OperationKind::conditional:
        return {.code = std::format("np.where({}, {}, {})", operands[0].code, operands[1].code,
                                    operands[2].code)};
    default:
        return makePythonCall(operation.text, operands);
    }
}

std::string formatPythonTerm(const FeatureLayout& layout, const Term& term) {
    const auto translateOperation = [&](const FormulaOperation& operation,
                                        std::span<const PythonFragment> operands) {
        if (operation.kind == OperationKind::variable) {
            return makePythonArgument(layout, term.arguments[operation.variableIndex]);
        }
        PythonFragment result = makePythonOperation(operation, operands);
        result.isArray = std::ranges::any_of(operands, &PythonFragment::isArray);
        return result;
    };
    return translateFormula<PythonFragment>(*term.formula, translateOperation).code;
}

std::string formatPythonFeature(const FeatureLayout& layout, const Feature& feature) {
    if (feature.term) {
        return formatPythonTerm(layout, *feature.term);
    }
    std::vector<std::string> factors;
    for (const auto [d, j] : feature.factors) {
        if (layout.inputs[d].isCategorical()) {
            factors.push_back(formatPythonIndicator(layout, d, j));
        } else if (layout.inputBases[d].kind != BasisKind::polynomial) {
            factors.push_back(std::format("phi{}[:, {}]", d + 1, j - 1));
        } else {
            factors.push_back(j == 1 ? std::format("x{}", d + 1) : std::format("x{} ** {}", d + 1, j));
        }
    }
    return joinText(factors, " * ");
}

/// Nests the family's code in a function whose parameters are the constants of one input.
std::string generatePythonBasis(const Basis& basis, PythonNumberType numberType) {
    std::string code = std::format("\n\ndef evaluate_basis(column, lo, hi, s):\n    M = {}\n"
                                   "    j = np.arange(1, M + 1)\n",
                                   basis.order);
    for (const std::string& line : splitText(basis.getFamily().generateNumpyCode(numberType), '\n')) {
        code += line.empty() ? "\n" : std::format("    {}\n", line);
    }
    return code + "    return basis(column.reshape(-1, 1))\n";
}

std::string generatePythonInput(const FeatureLayout& layout, int inputIndex, bool usesBasisFamily) {
    if (const InputColumn& input = layout.inputs[inputIndex]; input.isCategorical()) {
        return std::format("    x{} = to_indicators(columns[{}], {})\n", inputIndex + 1, inputIndex,
                           formatPythonStrings(input.levels));
    }
    std::string code = std::format("    x{} = to_numbers(columns[{}])\n", inputIndex + 1, inputIndex);
    if (const Basis& basis = layout.inputBases[inputIndex]; usesBasisFamily) {
        code += std::format("    phi{0} = evaluate_basis(x{0}, number({1}), number({2}), number({3}))\n",
                            inputIndex + 1, formatExact(basis.domain.low), formatExact(basis.domain.high),
                            formatExact(basis.width));
    }
    return code;
}

} // namespace

std::string generatePythonFeatures(const FeatureLayout& layout, PythonNumberType numberType) {
    const Basis& basis = layout.inputBases.front();
    const bool usesBasisFamily =
        basis.kind != BasisKind::polynomial &&
        std::ranges::any_of(layout.features, [](const Feature& feature) { return !feature.factors.empty(); });
    std::vector<std::string> inputNames;
    std::string body;
    for (int d = 0; d < std::ssize(layout.inputs); ++d) {
        inputNames.push_back(getInputName(layout.inputs, d));
        body += generatePythonInput(layout, d, usesBasisFamily);
    }
    body += "    with np.errstate(all=\"ignore\"):\n"
            "        return np.column_stack(np.broadcast_arrays(\n"
            "            to_numbers(np.ones(len(columns[0]))),\n";
    for (const Feature& feature : layout.features) {
        if (feature.term || !feature.factors.empty()) {
            body += std::format("            {},\n", formatPythonFeature(layout, feature));
        }
    }
    return std::format(
        "INPUTS = {}\n{}{}{}\n\ndef compute_features(x):\n    columns = read_columns(x)\n{}        ))\n",
        formatPythonStrings(inputNames), pythonInputFunctions,
        std::ranges::any_of(layout.inputs, &InputColumn::isCategorical) ? pythonIndicatorFunction : "",
        usesBasisFamily ? generatePythonBasis(basis, numberType) : "", body);
}

} // namespace basislab
