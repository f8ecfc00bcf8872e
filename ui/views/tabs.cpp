#include "ui/views/tabs.h"

#include "core/base/number_text.h"
#include "core/scene/input_selection.h"
#include "core/scene/parameter.h"

#include <ranges>

namespace basislab {
namespace {

Scene makeExampleScene(const Tab& tab) {
    Scene scene;
    tab.applyLayout(scene);
    for (const std::string& setting : splitText(tab.exampleSettings, ' ')) {
        const std::size_t separatorIndex = setting.find('=');
        const Parameter& parameter = getParameter(setting.substr(0, separatorIndex));
        parameter.set(scene, parameter.parse(setting.substr(separatorIndex + 1)));
    }
    return scene;
}

/// Returns whether `scene` equals `example`, ignoring display settings and the timeline position. Returns
/// false if `scene` has pinned curves, manual weights or a prediction.
bool isUneditedExample(Scene scene, const Scene& example) {
    const bool hasUserCurves = !scene.display.pinnedCurves->empty() ||
                               !scene.display.manualWeights->empty() || scene.display.predictionX;
    scene.display = example.display;
    scene.data.timelineLimit = example.data.timelineLimit;
    return !hasUserCurves && scene == example;
}

} // namespace

bool Tab::isShown(const Scene& scene) const {
    if (upperViews.empty()) {
        return hasFitLayout(scene.display);
    }
    const std::string upperRow = joinText(scene.display.upperViews, ",");
    return (upperRow == upperViews || upperRow == alternateUpperViews) &&
           joinText(scene.display.lowerViews, ",") == lowerViews;
}

void Tab::applyLayout(Scene& scene) const {
    if (upperViews.empty()) {
        applyFitLayout(scene);
    } else {
        scene.display.upperViews = splitText(upperViews, ',');
        scene.display.lowerViews = splitText(lowerViews, ',');
    }
    scene.display.showPosteriorSamples = showsPosteriorSamples;
    scene.display.showValidation = showsValidation;
}

const Scene& Tab::getExample() const {
    static const std::vector<Scene> examples(std::from_range, tabs | std::views::transform(makeExampleScene));
    return examples.at(this - tabs.data());
}

void Tab::activate(Scene& scene) const {
    if (std::ranges::any_of(tabs,
                            [&](const Tab& tab) { return isUneditedExample(scene, tab.getExample()); })) {
        scene = getExample();
    } else {
        applyLayout(scene);
    }
}

} // namespace basislab
