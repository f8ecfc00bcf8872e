#include "core/io/homework/goal_settings.h"

#include "core/analysis/scene_fits.h"
#include "core/io/scenes/points_json.h"
#include "core/scene/parameter.h"

#include <algorithm>

namespace basislab {
namespace {

bool hasControl(const LessonStep& step, const std::string& key) {
    return std::ranges::contains(step.controlKeys, key);
}

bool allowsDataEdits(const LessonStep& step) {
    return step.question.value().allowsDataEdits || hasControl(step, "sampling");
}

bool allowsManualFit(const LessonStep& step) {
    return step.question.value().quantityKey == "own.train";
}

bool allowsParameter(const LessonStep& step, const Parameter& parameter) {
    if (hasControl(step, parameter.key)) {
        return true;
    }
    if (parameter.group == ParameterGroup::data) {
        return allowsDataEdits(step) && !parameter.isDerived;
    }
    if (hasControl(step, "maximize-evidence") && (parameter.key == "alpha" || parameter.key == "beta")) {
        return true;
    }
    // A goal whose step lists no controls is met through the plots or “All controls”.
    const bool hasDedicatedControls = allowsDataEdits(step) || allowsManualFit(step) ||
                                      std::ranges::any_of(getParameters(), [&](const Parameter& other) {
                                          return hasControl(step, other.key);
                                      });
    return !hasDedicatedControls && !parameter.isDerived &&
           (parameter.belongsToModel() || parameter.group == ParameterGroup::primer);
}

/// Returns the points of `data` without its table, which the lesson already stores.
QJsonObject pointEditsToJson(Data data) {
    data.table = {};
    return pointsToJson(data, nullptr);
}

} // namespace

bool hasAllowedData(const LessonStep& step, const Scene& scene) {
    if (allowsDataEdits(step)) {
        return true;
    }
    Scene allowedScene = step.scene;
    for (const Parameter& parameter : getParameters()) {
        if (hasControl(step, parameter.key) &&
            parameter.getValue(scene) != parameter.getValue(allowedScene)) {
            parameter.assignValue(allowedScene, parameter.getValue(scene));
        }
    }
    return scene.data == allowedScene.data &&
           scene.validation.holdOutRange == allowedScene.validation.holdOutRange &&
           scene.validation.trainingRowCount == allowedScene.validation.trainingRowCount;
}

QJsonObject captureGoalSettings(const LessonStep& step, const Scene& scene) {
    QJsonObject settings;
    for (const Parameter& parameter : getParameters()) {
        if (parameter.getValue(scene) != parameter.getValue(step.scene) && allowsParameter(step, parameter)) {
            settings[QString::fromStdString(parameter.key)] =
                QString::fromStdString(formatValue(parameter.getValue(scene)));
        }
    }
    QJsonObject json;
    if (!settings.isEmpty()) {
        json["settings"] = settings;
    }
    if (allowsManualFit(step) && scene.display.manualWeights != step.scene.display.manualWeights) {
        json["own_weights"] = toJsonArray(*scene.display.manualWeights);
    }
    if (allowsDataEdits(step) && scene.data != step.scene.data && scene.data.table == step.scene.data.table) {
        json["points"] = pointEditsToJson(scene.data);
    }
    return json;
}

Scene applyGoalSettings(const LessonStep& step, const QJsonObject& goalSettings, Cache& cache) {
    const JsonNode json(goalSettings, "goal");
    Scene scene = resolveHyperparameters(step.scene, cache);
    if (allowsDataEdits(step) && json["points"].exists()) {
        QJsonObject points = json["points"].value().toObject();
        points["table"] = 0;
        SharedPoints sharedPoints{.tables = {step.scene.data.table}};
        readPoints(JsonNode(points, "goal.points"), scene.data, sharedPoints);
    }
    for (const Parameter& parameter : getParameters()) {
        if (const JsonNode setting = json["settings"][QString::fromStdString(parameter.key)];
            setting.exists() && allowsParameter(step, parameter)) {
            parameter.set(scene, parameter.parse(setting.toString()));
        }
    }
    if (allowsManualFit(step) && json["own_weights"].exists()) {
        scene.display.manualWeights = json["own_weights"].toNumbers();
    }
    scene.clearTunedValues();
    validateScene(scene);
    return scene;
}

} // namespace basislab
