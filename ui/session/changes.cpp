#include "ui/session/changes.h"

#include "ui/views/tabs.h"

namespace basislab {

bool isModified(const Scene& originalScene, const Scene& currentScene) {
    const auto isTabSwitch = [&](const Tab& tab) {
        Scene sceneOnTab = originalScene;
        tab.applyLayout(sceneOnTab);
        Scene openedScene = originalScene;
        tab.activate(openedScene);
        return sceneOnTab == currentScene || openedScene == currentScene;
    };
    return originalScene != currentScene && std::ranges::none_of(tabs, isTabSwitch);
}

std::vector<int> findModifiedSteps(const LessonPlayback& playback) {
    std::vector<int> stepIndices;
    for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
        if (isModified(playback.lesson().steps[stepIndex].scene, playback.getStepScene(stepIndex))) {
            stepIndices.push_back(stepIndex);
        }
    }
    return stepIndices;
}

} // namespace basislab
