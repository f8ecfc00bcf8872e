#pragma once

#include "core/analysis/weight_space.h"
#include "ui/views/view.h"

namespace basislab {

/// Adds the posterior samples and the ML, MAP, true and manual weights to the plots of `figure`. The last
/// plot must show the posterior.
void addWeightMarkers(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace);

/// Adds the pointer handlers. A drag moves the initial prior's mean, if that prior is shown and hit, or
/// otherwise the manual weights. Hovering over a sample highlights its curve.
void addWeightSpaceInteraction(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace);

} // namespace basislab
