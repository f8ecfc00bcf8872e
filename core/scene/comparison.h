#pragma once

// Model comparison. The scene's model is the selected one, which the controls edit.

#include "core/scene/scene.h"

namespace basislab {

/// Returns the two to four compared models, including the scene's. Until the user chooses any, the other
/// models are defaults: other methods with the same basis.
std::vector<Model> listComparedModels(const Scene& scene);
int getSelectedModelIndex(const Comparison& comparison);

/// Stores `models`, and selects the one at `modelIndex`.
void setModels(Scene& scene, std::vector<Model> models, int modelIndex);
/// Stores the default compared models in `scene`, if the user has not chosen any.
void storeDefaultComparison(Scene& scene);
/// Makes the model at `modelIndex` the scene's model.
void selectModel(Scene& scene, int modelIndex);
/// Adds and selects a model whose method is not yet in the comparison.
void addModel(Scene& scene);
void removeSelectedModel(Scene& scene);

} // namespace basislab
