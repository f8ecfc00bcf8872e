#pragma once

// The global maximum of a smooth function of one variable.

#include <functional>
#include <span>

namespace basislab {

struct FunctionSample {
    double argument = 0;
    double value = 0;
};

/// Evaluates `function` on the ascending `grid`, in that order, and refines each local maximum that could be
/// the highest until its argument is known to within `tolerance`. A value of NaN counts as −∞.
FunctionSample findGlobalMaximum(const std::function<double(double)>& function, std::span<const double> grid,
                                 double tolerance);

} // namespace basislab
