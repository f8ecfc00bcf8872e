#pragma once

// Each color has one meaning in all views. Dash styles also distinguish the curves, for color-blind users.

#include "core/methods/fit_method.h"
#include "core/scene/scene.h"
#include "ui/figure/marks.h"

#include <array>

namespace basislab::pens {

constexpr Pen truth{ColorRole::truth, 3, DashStyle::dashed};
constexpr Pen ml{ColorRole::ml, 3};
constexpr Pen map{ColorRole::map, 3};
constexpr Pen manual{ColorRole::manual, 2.5};
constexpr Pen curveSample{ColorRole::map, 1.5, DashStyle::solid, 0.25};
/// The sampled curve under the pointer.
constexpr Pen highlight{ColorRole::text, 2};
constexpr Pen noiseLevel{ColorRole::truth, 1.5, DashStyle::dashed};
/// Marks a parameter's current value on its axis.
constexpr Pen currentValue{ColorRole::muted, 2, DashStyle::dotted};
constexpr Pen guideLine{ColorRole::muted, 1, DashStyle::solid, 0.6};

/// Returns the pen at the index of `method` in the method registry.
inline Pen getMethodPen(const FitMethod& method) {
    constexpr std::array methodPens{ml,
                                    map,
                                    Pen{ColorRole::penalized, 3, DashStyle::dashDot},
                                    Pen{ColorRole::robust, 3.5, DashStyle::dotted},
                                    Pen{ColorRole::gaussianProcess, 3, DashStyle::dashDot},
                                    Pen{ColorRole::neighbors, 2.5},
                                    Pen{ColorRole::gradientDescent, 3, DashStyle::dashed},
                                    Pen{ColorRole::localRegression, 3, DashStyle::dashDot}};
    return methodPens.at((&method - getFitMethods().data()) % methodPens.size());
}

/// Returns the color of the penalized fit with exponent `q`, which is the MAP fit if `q` = 2.
constexpr ColorRole getPenaltyColorRole(double q) {
    return q == 2 ? ColorRole::map : ColorRole::penalized;
}

constexpr Pen makeFillPen(ColorRole colorRole, double opacity) {
    return {colorRole, 0, DashStyle::solid, opacity};
}

} // namespace basislab::pens
