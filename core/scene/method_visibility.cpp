#include "core/scene/method_visibility.h"

#include "core/scene/parameter.h"

#include <algorithm>

namespace basislab {

MethodList listEnabledMethods(const Model& model) {
    MethodList methods;
    for (const FitMethod& method : getFitMethods()) {
        if (method.isEnabled(model)) {
            methods.push_back(&method);
        }
    }
    return methods;
}

bool isMethodVisible(const FitMethod& method, const Scene& scene) {
    return method.layerKey.empty() ? method.isEnabled(scene.model)
                                   : getParameter(method.layerKey).getValue(scene) == ParameterValue(true);
}

MethodList listVisibleMethods(const Scene& scene) {
    MethodList methods = listEnabledMethods(scene.model);
    std::erase_if(methods, [&](const FitMethod* method) { return !isMethodVisible(*method, scene); });
    return methods;
}

MethodList listPredictiveMethods(const Scene& scene) {
    MethodList methods = listVisibleMethods(scene);
    std::erase_if(methods, [](const FitMethod* method) { return !method->hasBand; });
    return methods.empty() ? MethodList{&getFitMethod("map")} : methods;
}

MethodList listScoredMethods(const Model& model, const Display& display) {
    MethodList methods{&getSelectedMethod(model)};
    for (const std::string& key : display.extraScoredMethods) {
        if (!std::ranges::contains(methods, &getFitMethod(key))) {
            methods.push_back(&getFitMethod(key));
        }
    }
    return methods;
}

void setMethodScored(Scene& scene, const FitMethod& method, bool isScored) {
    MethodList methods = listScoredMethods(scene.model, scene.display);
    std::erase(methods, &method);
    if (isScored || methods.empty()) {
        methods.push_back(&method);
    }
    if (isScored && !method.isEnabled(scene.model)) {
        method.setEnabled(scene.model, true);
    }
    scene.model.selectedMethod = methods.front()->key;
    scene.display.extraScoredMethods.clear();
    for (const FitMethod* other : std::span(methods).subspan(1)) {
        scene.display.extraScoredMethods.emplace_back(other->key);
    }
}

std::string getToggleKey(const FitMethod& method) {
    return "show-" + std::string(method.key);
}

void showMethodLayers(Scene& scene, const FitMethod& method) {
    for (const FitMethod& other : getFitMethods()) {
        if (!other.layerKey.empty()) {
            getParameter(other.layerKey).set(scene, &other == &method);
        }
    }
    scene.display.showBand = scene.display.showMap;
}

void deselectDisabledMethods(Scene& scene) {
    for (const FitMethod* method : listScoredMethods(scene.model, scene.display)) {
        if (!method->isEnabled(scene.model)) {
            setMethodScored(scene, *method, false);
            if (scene.model.selectedMethod == method->key) {
                scene.model.selectedMethod = Model().selectedMethod;
            }
        }
    }
}

void showOnlyMethod(Scene& scene, const FitMethod& method) {
    scene.model.selectedMethod = method.key;
    scene.display.extraScoredMethods.clear();
    for (const FitMethod& other : getFitMethods()) {
        if (const bool shouldEnable = &other == &method; other.isEnabled(scene.model) != shouldEnable) {
            other.setEnabled(scene.model, shouldEnable);
        }
    }
    showMethodLayers(scene, method);
}

} // namespace basislab
