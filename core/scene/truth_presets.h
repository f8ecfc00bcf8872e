#pragma once

#include "core/base/samples.h"

#include <array>
#include <string_view>

namespace basislab {

struct TruthPreset {
    std::string_view name;
    std::string_view label;
    std::string_view formula;
    Interval domain;
    std::string_view tex;
};

constexpr std::array<TruthPreset, 5> truthPresets{{
    {"sine", "sin(2πx)", "sin(2*pi*x)", {0, 1}, R"(\sin(2πx))"},
    {"line", "Line: −0.3 + 0.5x", "-0.3+0.5*x", {-1, 1}, "-0.3 + 0.5x"},
    {"constant", "Constant: 0.5", "0.5", {0, 1}, "0.5"},
    {"step", "Step at 0.5", "x<0.5 ? -1 : 1", {0, 1}, R"(-1\text{ if }x < 0.5\text{, else }1)"},
    {"runge", "Runge: 1/(1 + 25x²)", "1/(1+25*x^2)", {-1, 1}, "1/(1 + 25x^2)"},
}};

} // namespace basislab
