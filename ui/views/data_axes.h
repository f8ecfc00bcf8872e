#pragma once

// The axes of plots over the inputs and the target.

#include "core/scene/data.h"
#include "ui/figure/axis.h"

namespace basislab {

/// Extends `range` to include `values`, at each end by at most `maxStepCount` steps of its length /
/// `divisionCount`. The steps keep an axis constant under small changes of `values`.
Interval extendRangeInSteps(Interval range, const Values& values, int divisionCount, double maxStepCount);

/// Returns the t range of a plot of `points`. With a true function, the range is derived from that function,
/// and grows in fixed steps only to include outlying points, so that sliders rarely change it.
Interval computeTargetRange(const Data& data, const Samples& points);

/// Returns an axis for input `inputIndex` over `range`, with the table's column name, time scale, and integer
/// ticks or levels.
Axis makeInputAxis(const Data& data, Interval range, bool isHeldDuringDrag = true, int inputIndex = 0);

/// Return the table's column names, or "x" and "t" if it has none.
std::string getXLabel(const Data& data);

} // namespace basislab
