#pragma once

#include "core/base/samples.h"

#include <cmath>

namespace basislab {

/// A closed curve in a plane. Its last point repeats its first.
struct Outline {
    Values x;
    Values y;

    void addPoint(double pointX, double pointY) {
        x.push_back(pointX);
        y.push_back(pointY);
    }
    void close() { addPoint(x.front(), y.front()); }
};

/// Returns `nodeCount` Chebyshev–Lobatto nodes. They are densest at the ends of `range`, where an outline has
/// high curvature.
inline Values makeChebyshevGrid(Interval range, int nodeCount) {
    Values nodes = makeLinearGrid({0, std::acos(-1.0)}, nodeCount);
    for (double& node : nodes) {
        node = range.interpolate((1 - std::cos(node)) / 2);
    }
    return nodes;
}

} // namespace basislab
