#pragma once

#include "core/scene/data.h"

namespace basislab {

constexpr int testPointCount = 1000;

/// Returns h(x). Throws InputError if it is not within ±`maxAbsValue` at some `x`.
Values evaluateTruth(const Data& data, InputRows x);

Values sampleUniformX(Interval domain, int pointCount, Random random);

/// Returns the inputs of `pointCount` points that are uniform over the domain, row by row.
Values drawInputs(const Data& data, int pointCount, Random random);

/// Returns h(x) at the inputs `x`, given row by row, or zeros if the true function is unknown.
Samples makeNoiselessPoints(const Data& data, Values x);

/// Returns all inputs of `point`.
Values getPointInputs(const Data& data, const ManualPoint& point);

/// Returns the fixed t of `point`, or else its noisy sample of the true function.
double computeTarget(const Data& data, const ManualPoint& point);

/// Returns all points in index order, ignoring `timelineLimit`.
Samples generateAllPoints(const Data& data);

/// Returns independent samples of the same true function and noise, at random x.
Samples generateTestPoints(const Data& data);

} // namespace basislab
