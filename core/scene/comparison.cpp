#include "core/scene/comparison.h"

#include "core/base/input_error.h"
#include "core/scene/method_visibility.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// Returns the scene's model with the first default method that none of `models` uses.
Model makeComparisonModel(Scene scene, const std::vector<Model>& models) {
    for (const char* key : {"ml", "map", "knn", "penalized"}) {
        if (!std::ranges::contains(models, key, &Model::selectedMethod)) {
            showOnlyMethod(scene, getFitMethod(key));
            break;
        }
    }
    return scene.getStoredModel();
}

} // namespace

void setModels(Scene& scene, std::vector<Model> models, int modelIndex) {
    scene.setModel(models.at(modelIndex));
    showMethodLayers(scene, getSelectedMethod(scene.model));
    models.erase(models.begin() + modelIndex);
    scene.comparison.comparedModels = std::move(models);
    scene.comparison.selectedModelIndex = modelIndex;
}

int getSelectedModelIndex(const Comparison& comparison) {
    return std::min(comparison.selectedModelIndex, static_cast<int>(comparison.comparedModels->size()));
}

std::vector<Model> listComparedModels(const Scene& scene) {
    std::vector<Model> models = *scene.comparison.comparedModels;
    models.insert(models.begin() + getSelectedModelIndex(scene.comparison), scene.getStoredModel());
    while (scene.comparison.comparedModels->empty() && models.size() < 3) {
        models.push_back(makeComparisonModel(scene, models));
    }
    return models;
}

void storeDefaultComparison(Scene& scene) {
    if (scene.comparison.comparedModels->empty()) {
        const std::vector<Model> models = listComparedModels(scene);
        scene.comparison.comparedModels = std::vector(models.begin() + 1, models.end());
    }
}

void selectModel(Scene& scene, int modelIndex) {
    setModels(scene, listComparedModels(scene), modelIndex);
}

void addModel(Scene& scene) {
    std::vector<Model> models = listComparedModels(scene);
    const auto modelIndex = static_cast<int>(models.size());
    if (modelIndex == Comparison::maxModelCount) {
        throw InputError(
            std::format("At most {} models can be compared. Remove one first.", Comparison::maxModelCount));
    }
    models.push_back(makeComparisonModel(scene, models));
    setModels(scene, std::move(models), modelIndex);
}

void removeSelectedModel(Scene& scene) {
    std::vector<Model> models = listComparedModels(scene);
    if (models.size() == 2) {
        throw InputError("A comparison needs at least 2 models.");
    }
    models.erase(models.begin() + getSelectedModelIndex(scene.comparison));
    setModels(scene, std::move(models), std::max(0, getSelectedModelIndex(scene.comparison) - 1));
}

} // namespace basislab
