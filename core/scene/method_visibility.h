#pragma once

// Selects the fit methods that a scene enables, displays and scores.

#include "core/methods/fit_method.h"
#include "core/scene/scene.h"

namespace basislab {

using MethodList = std::vector<const FitMethod*>;

/// Returns the enabled methods, which are scored and exported even if their layer is hidden.
MethodList listEnabledMethods(const Model& model);
bool isMethodVisible(const FitMethod& method, const Scene& scene);
MethodList listVisibleMethods(const Scene& scene);
/// Returns the visible methods that have a predictive band and posterior samples, or else MAP.
MethodList listPredictiveMethods(const Scene& scene);

/// Returns the selected method, followed by `extraScoredMethods`.
MethodList listScoredMethods(const Model& model, const Display& display);
void setMethodScored(Scene& scene, const FitMethod& method, bool isScored);

/// Returns the key of the parameter that shows or hides `method`.
std::string getToggleKey(const FitMethod& method);

inline const FitMethod& getSelectedMethod(const Model& model) {
    return getFitMethod(model.selectedMethod);
}

/// Shows the layer of `method`, and hides those of the other methods.
void showMethodLayers(Scene& scene, const FitMethod& method);

/// Removes disabled methods from the selected and scored methods.
void deselectDisabledMethods(Scene& scene);

/// Selects and enables `method`, and disables the others.
void showOnlyMethod(Scene& scene, const FitMethod& method);

} // namespace basislab
