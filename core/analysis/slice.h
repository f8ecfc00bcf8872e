#pragma once

// A function of several inputs is plotted along one of them, with the others held at fixed values. A point
// (x, t) is adjusted to that slice by a fit y, which preserves its residual:
//
//     t′ = t − y(x) + y(x with the other inputs at their fixed values).

#include "core/analysis/curve_sampling.h"
#include "core/base/cache.h"
#include "core/methods/fit_method.h"
#include "core/scene/scene.h"

namespace basislab {

/// The sentinel for NaN in a `PinnedCurve`, which must equal its copies and be valid in JSON.
constexpr double pinnedGapValue = 0.987654321 * maxAbsValue;

/// A line through input space along input `inputIndex`. With one numeric input, all its conversions are the
/// identity.
struct Slice {
    const InputColumn& input() const { return inputs.at(inputIndex); }
    int inputCount() const { return static_cast<int>(inputs.size()); }

    /// Returns `x`, or the nearest level index if the input is categorical.
    double snapToLevel(double x) const;
    /// Returns whether `x` is between two levels of a categorical input, where curves have a gap.
    bool isBetweenLevels(double x) const;
    /// Returns the range of the input over its domain and `points`.
    Interval computeSpan(const Samples& points) const;
    /// Returns `nodeCount` evenly spaced values, or each level index if the input is categorical.
    Values makeGrid(Interval span, int nodeCount) const;
    /// Returns the point of the slice at each `x`. `t` is empty.
    Samples makeRows(std::span<const double> x) const;
    UnivariateCurves restrictCurves(CurveFunction curves) const;
    /// Returns t′ − t for each of `rows`.
    Eigen::VectorXd computeAdjustments(InputRows rows) const;
    /// Returns text such as "weight = 2978, origin = USA".
    std::string formatFixedValues() const;

    bool operator==(const Slice&) const = default;

    std::vector<InputColumn> inputs;
    int inputIndex = 0;
    Values fixedValues;          ///< One value for each input. The entry at `inputIndex` is unused.
    Ref<FitResult> referenceFit; ///< The fit that adjusts the points. If null, their targets are unchanged.
};

/// Returns the slice that `display` selects. An input without a value in `Display::fixedInputValues` is held
/// at its mean or its most frequent level. `referenceFit` is ignored if it has no curve or there is only one
/// input.
Slice getSlice(const Data& data, const Display& display, Cache& cache,
               const Ref<FitResult>& referenceFit = nullptr);

/// Returns `points` as they are plotted in `slice`, with one input. `partitionKey` selects the cache
/// partition.
Ref<Samples> adjustPoints(const Slice& slice, const Ref<Samples>& points, Cache& cache,
                          const std::string& partitionKey = {});

/// Returns the point of the slice at `Display::predictionX`, which must be set.
Samples makePredictionRow(const Data& data, const Display& display, Cache& cache);

/// Returns the method for a view that shows one fit: the selected method, unless only others are visible.
const FitMethod& getPrimaryMethod(const Scene& scene);

} // namespace basislab
