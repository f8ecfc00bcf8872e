#pragma once

// LaTeX formatting shared by the bases and the exported formulas.

#include "core/base/number_text.h"

#include <cmath>
#include <string>

namespace basislab {

constexpr const char* latexNewLine = " \\\\\n";

/// Formats `value` with all its digits.
inline std::string formatLatexExact(double value) {
    const std::string text = formatExact(value);
    const std::size_t exponentPosition = text.find('e');
    return exponentPosition == std::string::npos
               ? text
               : text.substr(0, exponentPosition) + " \\times 10^{" +
                     std::to_string(std::stoi(text.substr(exponentPosition + 1))) + "}";
}

/// Formats `value` with three significant digits.
inline std::string formatLatexRounded(double value) {
    if (!std::isfinite(value)) {
        return "\\text{none}";
    }
    const std::string text = formatRounded(value);
    const std::size_t exponentPosition = text.find('e');
    return exponentPosition == std::string::npos
               ? text
               : text.substr(0, exponentPosition) + " \\times 10^{" + text.substr(exponentPosition + 1) + "}";
}

inline std::string formatLatexShiftedX(double shift) {
    return shift == 0 ? "x"
                      : std::string(shift > 0 ? "(x - " : "(x + ") + formatLatexExact(std::abs(shift)) + ")";
}

inline std::string formatLatexPhi(int j) {
    return "\\phi_{" + std::to_string(j) + "}(x)";
}

} // namespace basislab
