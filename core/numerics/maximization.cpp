#include "core/numerics/maximization.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace basislab {
namespace {

FunctionSample sampleFunction(const std::function<double(double)>& function, double argument) {
    const double value = function(argument);
    return {.argument = argument, .value = std::isnan(value) ? -HUGE_VAL : value};
}

/// Returns the offset from `middleSample` to the vertex of the parabola through the three samples.
double computeParabolicStep(FunctionSample low, FunctionSample middleSample, FunctionSample high) {
    const double lowOffset = low.argument - middleSample.argument;
    const double highOffset = high.argument - middleSample.argument;
    const double lowTerm = lowOffset * (middleSample.value - high.value);
    const double highTerm = highOffset * (middleSample.value - low.value);
    return (lowOffset * lowTerm - highOffset * highTerm) / (2 * (lowTerm - highTerm));
}

/// Returns the maximum refined by parabolic interpolation, with a golden-section step whenever two steps have
/// not halved the bracket. `bestSample` must lie between `low` and `high`, with a value at least as high as
/// both.
FunctionSample refineMaximum(const std::function<double(double)>& function, FunctionSample low,
                             FunctionSample bestSample, FunctionSample high, double tolerance) {
    double previousWidth = HUGE_VAL;
    double secondPreviousWidth = HUGE_VAL;
    while (high.argument - low.argument > 3 * tolerance) {
        const double width = high.argument - low.argument;
        const double farEnd = bestSample.argument - low.argument > width / 2 ? low.argument : high.argument;
        double step = computeParabolicStep(low, bestSample, high);
        if (!std::isfinite(step) || width > secondPreviousWidth / 2) {
            step = (2 - std::numbers::phi) * (farEnd - bestSample.argument);
        }
        if (std::abs(step) < tolerance) {
            step = std::copysign(tolerance, farEnd - bestSample.argument);
        }
        secondPreviousWidth = std::exchange(previousWidth, width);
        const FunctionSample trial = sampleFunction(function, bestSample.argument + step);
        if (trial.value > bestSample.value) {
            (step > 0 ? low : high) = std::exchange(bestSample, trial);
        } else {
            (step > 0 ? high : low) = trial;
        }
    }
    return bestSample;
}

} // namespace

FunctionSample findGlobalMaximum(const std::function<double(double)>& function, std::span<const double> grid,
                                 double tolerance) {
    std::vector<FunctionSample> samples;
    samples.reserve(grid.size());
    for (const double argument : grid) {
        samples.push_back(sampleFunction(function, argument));
    }
    FunctionSample bestSample = std::ranges::max(samples, {}, &FunctionSample::value);
    for (std::size_t k = 1; k + 1 < samples.size(); ++k) {
        const auto [lower, higher] = std::minmax(samples[k - 1].value, samples[k + 1].value);
        const double valueDecrease = samples[k].value - lower;
        // A peak between samples k − 1 and k + 1 exceeds `samples[k].value` by less than `valueDecrease`.
        if (samples[k].value >= higher && valueDecrease > 1e-10 &&
            samples[k].value + valueDecrease >= bestSample.value) {
            const FunctionSample peak =
                refineMaximum(function, samples[k - 1], samples[k], samples[k + 1], tolerance);
            bestSample = peak.value > bestSample.value ? peak : bestSample;
        }
    }
    return bestSample;
}

} // namespace basislab
