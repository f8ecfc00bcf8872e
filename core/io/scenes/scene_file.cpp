#include "core/io/scenes/scene_file.h"

#include "core/io/file_io.h"
#include "core/io/scenes/dataset_json.h"
#include "core/io/scenes/released_defaults.h"
#include "core/methods/fit_method.h"
#include "core/scene/parameter.h"

#include <algorithm>
#include <limits>

namespace basislab {
namespace {

constexpr JsonFormat sceneFormat{"basislab-scene", "scene", 3};

QJsonValue settingToJson(const ParameterValue& value) {
    struct Writer {
        QJsonValue operator()(std::monostate /*unset*/) const { return QJsonValue::Null; }
        QJsonValue operator()(bool isOn) const { return isOn; }
        QJsonValue operator()(double number) const { return number; }
        QJsonValue operator()(const std::string& text) const { return QString::fromStdString(text); }
        QJsonValue operator()(Interval range) const { return QJsonArray{range.low, range.high}; }
    };
    return std::visit(Writer(), value);
}

ParameterValue settingFromJson(const JsonNode& json) {
    switch (json.value().type()) {
    case QJsonValue::Null:
        return {};
    case QJsonValue::Bool:
        return json.value().toBool();
    case QJsonValue::Double:
        return json.toNumber();
    case QJsonValue::Array:
        if (const Values bounds = json.toNumbers(); bounds.size() == 2) {
            return Interval{bounds[0], bounds[1]};
        }
        json.throwError("must contain exactly two numbers");
    default:
        return json.toString();
    }
}

QJsonObject priorToJson(const Gaussian& prior) {
    QJsonArray root;
    for (int i = 0; i < prior.size(); ++i) {
        const auto row = prior.root.row(i).tail(prior.size() - i);
        root << toJsonArray(Values(row.begin(), row.end()));
    }
    return {{"mean", toJsonArray(Values(prior.mean.begin(), prior.mean.end()))}, {"root", root}};
}

Gaussian priorFromJson(const JsonNode& json) {
    json.checkKeys({"mean", "root"});
    const Values mean = json["mean"].toNumbers();
    const std::vector<JsonNode> rows = json["root"].getItems();
    const Eigen::Index weightCount = std::ssize(mean);
    if (weightCount > maxWeightCount || std::ssize(rows) != weightCount) {
        json.throwError(QString("must have one row of “root” for each element of “mean”, and at most %1")
                            .arg(maxWeightCount));
    }
    Gaussian prior{Eigen::Map<const Eigen::VectorXd>(mean.data(), weightCount),
                   Eigen::MatrixXd::Zero(weightCount, weightCount)};
    for (Eigen::Index i = 0; i < weightCount; ++i) {
        const Values row = rows[i].toNumbers();
        if (std::ssize(row) != weightCount - i || row.front() == 0) {
            rows[i].throwError(
                QString("must contain %1 numbers, of which the first is nonzero").arg(weightCount - i));
        }
        std::ranges::copy(row, prior.root.row(i).begin() + i);
    }
    return prior;
}

QJsonArray pinsToJson(const std::vector<PinnedCurve>& pins) {
    QJsonArray array;
    for (const PinnedCurve& pin : pins) {
        QJsonObject object{{"label", QString::fromStdString(pin.label)},
                           {"fit", QString::fromStdString(pin.methodKey)},
                           {"x", toJsonArray(pin.curve.x)},
                           {"t", toJsonArray(pin.curve.t)}};
        if (pin.inputIndex > 0) {
            object["input"] = pin.inputIndex + 1;
        }
        array << object;
    }
    return array;
}

std::vector<PinnedCurve> pinsFromJson(const JsonNode& json) {
    std::vector<PinnedCurve> pins;
    for (const JsonNode& pin : json.getItems()) {
        pin.checkKeys({"label", "fit", "x", "t", "input"});
        pins.push_back(
            {pin["label"].toString(), std::string(getFitMethod(pin["fit"].toString()).key),
             samplesFromJson(pin),
             pin["input"].exists() ? static_cast<int>(pin["input"].toInteger(1, maxInputCount)) - 1 : 0});
    }
    return pins;
}

QJsonObject settingsToJson(const Scene& scene, bool isModelOnly) {
    QJsonObject settings;
    for (const Parameter& parameter : getParameters()) {
        if (!parameter.isDerived && (!isModelOnly || parameter.belongsToModel())) {
            settings[QString::fromStdString(parameter.key)] = settingToJson(parameter.getValue(scene));
        }
    }
    return settings;
}

QJsonObject comparisonToJson(Scene scene) {
    QJsonArray comparedModels;
    for (const Model& comparedModel : *scene.comparison.comparedModels) {
        scene.setModel(comparedModel);
        comparedModels << QJsonObject{{"settings", settingsToJson(scene, true)},
                                      {"prior", priorToJson(*comparedModel.generalPrior)}};
    }
    return {{"others", comparedModels}, {"own_place", scene.comparison.selectedModelIndex}};
}

void readComparison(const JsonNode& json, const Model& defaultModel, Scene& scene) {
    json.checkKeys({"others", "own_place"});
    std::vector<Model> comparedModels;
    for (const JsonNode& modelJson : json["others"].getItems()) {
        if (comparedModels.size() + 1 == Comparison::maxModelCount) {
            json["others"].throwError("must contain at most 3 models");
        }
        modelJson.checkKeys({"settings", "prior"});
        Scene comparedScene = scene;
        comparedScene.setModel(defaultModel);
        comparedScene.model.generalPrior = priorFromJson(modelJson["prior"]);
        applySettings(modelJson["settings"], comparedScene);
        comparedModels.push_back(comparedScene.model);
    }
    scene.comparison.selectedModelIndex =
        json["own_place"].exists() ? json["own_place"].toInteger(0, static_cast<int>(comparedModels.size()))
                                   : 0;
    scene.comparison.comparedModels = std::move(comparedModels);
}

} // namespace

QJsonObject sceneToJson(const Scene& scene, SharedPoints* sharedPoints) {
    QJsonObject settings = settingsToJson(scene, false);
    bool hasOnlyTestRows = false;
    if (const std::optional<int> rowCount = scene.validation.trainingRowCount) {
        // `rowCount` includes removed rows. Without the subtraction, a test row would replace each omitted
        // row.
        const int storedCount = *rowCount - countOmittedRows(scene.data, sharedPoints, *rowCount);
        settings["train-rows"] = std::max(1, storedCount);
        hasOnlyTestRows = storedCount == 0;
    }
    return {{"settings", settings},
            {"only_test_rows", hasOnlyTestRows},
            {"compared", comparisonToJson(scene)},
            {"points", pointsToJson(scene.data, sharedPoints)},
            {"prior", priorToJson(*scene.model.generalPrior)},
            {"pins", pinsToJson(*scene.display.pinnedCurves)},
            {"own_weights", toJsonArray(*scene.display.manualWeights)}};
}

Scene getDefaultScene(int version) {
    static const std::array releasedDefaults = [] {
        SharedPoints sharedPoints;
        const Scene version2Scene = sceneFromJson(JsonNode(getVersion2Defaults()), {}, sharedPoints);
        return std::array{sceneFromJson(JsonNode(getVersion1Defaults()), version2Scene, sharedPoints),
                          version2Scene};
    }();
    return version <= std::ssize(releasedDefaults) ? releasedDefaults.at(version - 1) : Scene();
}

Scene migrateScene(Scene scene, int version) {
    if (version < 3) {
        // The amplitude could not be automatic before version 3, and every file stated the default.
        const auto migrateModel = [](Model& model) {
            model.amplitude = model.amplitude == defaultAmplitude ? std::nullopt : model.amplitude;
        };
        migrateModel(scene.model);
        std::vector<Model> comparedModels = *scene.comparison.comparedModels;
        std::ranges::for_each(comparedModels, migrateModel);
        scene.comparison.comparedModels = std::move(comparedModels);
    }
    return scene;
}

Scene sceneFromJson(const JsonNode& json, Scene scene, SharedPoints& sharedPoints) {
    json.checkKeys({"settings", "points", "prior", "pins", "own_weights", "compared", "only_test_rows"});
    const Model defaultModel = scene.model;
    if (json["points"].exists()) {
        readPoints(json["points"], scene.data, sharedPoints);
    }
    scene.model.generalPrior = priorFromJson(json["prior"]);
    scene.display.pinnedCurves = pinsFromJson(json["pins"]);
    scene.display.manualWeights = json["own_weights"].toNumbers();
    // Assigned directly, because setting "train-rows" through its parameter would recompute the stored
    // domains.
    if (const JsonNode rowCount = json["settings"]["train-rows"]; rowCount.value().isDouble()) {
        scene.validation.trainingRowCount =
            static_cast<int>(rowCount.toInteger(1, std::numeric_limits<int>::max()));
    }
    applySettings(json["settings"], scene);
    readComparison(json["compared"], defaultModel, scene);
    if (json["only_test_rows"].toBool()) {
        scene.validation.trainingRowCount = 0;
    }
    return scene;
}

void applySettings(const JsonNode& json, Scene& scene) {
    QStringList knownKeys;
    for (const Parameter& parameter : getParameters()) {
        knownKeys << QString::fromStdString(parameter.key);
        if (const JsonNode setting = json[knownKeys.last()]; setting.exists()) {
            parameter.set(scene, settingFromJson(setting));
        }
    }
    json.checkKeys(knownKeys);
    validateScene(scene);
}

QByteArray encodeScene(const Scene& scene) {
    return sceneFormat.write(sceneToJson(scene));
}

Scene decodeScene(const QByteArray& bytes) {
    const JsonFile file = sceneFormat.read(bytes);
    SharedPoints sharedPoints;
    return migrateScene(sceneFromJson(file.content, getDefaultScene(file.version), sharedPoints),
                        file.version);
}

void saveScene(const Scene& scene, const QString& path) {
    writeAtomically(path, encodeScene(scene));
}

Scene openScene(const QString& path) {
    return decodeScene(readFileBytes(path));
}

} // namespace basislab
