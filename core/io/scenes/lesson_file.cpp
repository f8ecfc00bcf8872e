#include "core/io/scenes/lesson_file.h"

#include "core/io/file_io.h"
#include "core/io/scenes/lesson_pictures.h"
#include "core/io/scenes/question_json.h"
#include "core/io/scenes/scene_file.h"
#include "core/io/text/markdown_escapes.h"
#include "core/scene/step_texts.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace basislab {
namespace {

constexpr JsonFormat lessonFormat{"basislab-lesson", "lesson", 3};
constexpr JsonFormat playbackFormat{"basislab-playback", "lesson", lessonFormat.version};

/// The names of the values of StepLayout, in order.
constexpr std::array layoutNames{"plot", "split", "text", "title"};

StepLayout layoutFromJson(const JsonNode& step) {
    if (!step["layout"].exists()) {
        return step["text-only"].toBool() ? StepLayout::text : StepLayout::plot;
    }
    const std::string name = step["layout"].toString();
    const auto index = std::ranges::find(layoutNames, name) - layoutNames.begin();
    if (index == std::ssize(layoutNames)) {
        step["layout"].throwError(
            QString("must be one of plot, split, text, title, not “%1”").arg(QString::fromStdString(name)));
    }
    return static_cast<StepLayout>(index);
}

template <class ItemReader>
std::vector<std::string> stringListFromJson(const JsonNode& list, ItemReader readItem) {
    return list.getItems() | std::views::transform(readItem) | std::ranges::to<std::vector>();
}

QJsonObject stepToJson(const LessonStep& step, SharedPoints& sharedPoints, bool hasSolution) {
    QJsonObject json{{"scene", sceneToJson(step.scene, &sharedPoints)},
                     {"caption", QString::fromStdString(step.caption)},
                     {"formula", QString::fromStdString(step.formula)},
                     {"controls", toJsonArray(step.controlKeys)},
                     {"asks", step.asksForPrediction},
                     {"derivation", toJsonArray(step.derivation)},
                     {"numbers", toJsonArray(step.quantityKeys)},
                     {"layout", layoutNames[std::to_underlying(step.layout)]},
                     {"title", QString::fromStdString(step.title)},
                     {"id", QString::fromStdString(step.id)}};
    if (step.question) {
        json["question"] = questionToJson(*step.question, hasSolution);
    }
    return json;
}

/// Converts text from version 1, which was plain text, to the basic text of version 2.
std::string richTextFromJson(const JsonNode& json, int version) {
    QString text = QString::fromStdString(json.toString());
    if (version == 1) {
        // An invisible word joiner after the backslash prevents a LaTeX delimiter from opening a formula.
        static const QRegularExpression delimiter(R"(\\(?=[(\[]|begin\{))");
        text.replace(delimiter, QStringLiteral(u"\\\u2060")).replace('$', R"(\$)").replace('*', R"(\*)");
    }
    return text.toStdString();
}

LessonStep stepFromJson(const JsonNode& json, const Scene& scene, int version, bool hasSolution) {
    LessonStep step{.scene = scene,
                    .caption = richTextFromJson(json["caption"], version),
                    .formula = richTextFromJson(json["formula"], version),
                    .controlKeys = stringListFromJson(json["controls"], &JsonNode::toString),
                    .asksForPrediction = json["asks"].toBool(),
                    .derivation = stringListFromJson(json["derivation"], &JsonNode::toString),
                    .quantityKeys = stringListFromJson(json["numbers"], quantityKeyFromJson),
                    .layout = layoutFromJson(json),
                    .title = json["title"].toString(),
                    .id = json["id"].toString()};
    json["derivation"].checkMaxCount(std::ssize(step.derivation), maxDerivationLineCount, "lines");
    json["numbers"].checkMaxCount(std::ssize(step.quantityKeys), maxStepQuantityCount, "quantities");
    if (json["question"].exists()) {
        step.question = questionFromJson(json["question"], hasSolution);
    }
    if (version < 3) {
        visitStepTexts(step, [](std::string& text) { text = basicTextToMarkdown(text); });
    }
    return step;
}

/// Returns an undefined value, which a JSON object omits, if `homework` is empty.
QJsonValue homeworkToJson(const std::optional<HomeworkSettings>& homework) {
    if (!homework) {
        return QJsonValue::Undefined;
    }
    return QJsonObject{{"version", QString::fromStdString(homework->version)},
                       {"varied-steps", std::ranges::to<QJsonArray>(homework->variedStepIndices)},
                       {"student", QString::fromStdString(homework->studentName)}};
}

std::optional<HomeworkSettings> homeworkFromJson(const JsonNode& json, qint64 stepCount) {
    if (!json.exists()) {
        return std::nullopt;
    }
    json.checkKeys({"version", "varied-steps", "student"});
    HomeworkSettings homework{.version = json["version"].toString(),
                              .studentName = json["student"].toString()};
    for (const JsonNode& stepIndex : json["varied-steps"].getItems()) {
        homework.variedStepIndices.push_back(static_cast<int>(stepIndex.toInteger(0, stepCount - 1)));
    }
    return homework;
}

/// Adds the lesson's points to `sharedPoints`, and omits them from the result.
QJsonObject lessonToJson(const Lesson& lesson, SharedPoints& sharedPoints) {
    for (const LessonStep& step : lesson.steps) {
        sharedPoints.addScene(step.scene.data);
    }
    QJsonArray steps;
    for (const LessonStep& step : lesson.steps) {
        steps << stepToJson(step, sharedPoints, !lesson.homework);
    }
    return {{"title", QString::fromStdString(lesson.title)},
            {"id", QString::fromStdString(lesson.id)},
            {"homework", homeworkToJson(lesson.homework)},
            {"pictures", picturesToJson(collectUsedPictures(lesson))},
            {"steps", steps}};
}

Lesson lessonFromJson(const JsonFile& file, SharedPoints& sharedPoints) {
    Lesson lesson{.title = file.content["title"].toString(), .id = file.content["id"].toString()};
    const std::vector<JsonNode> steps = file.content["steps"].getItems();
    if (steps.empty() || std::ssize(steps) > maxLessonStepCount) {
        file.content["steps"].throwError(
            QString("must have from 1 to %1 steps, not %2").arg(maxLessonStepCount).arg(steps.size()));
    }
    lesson.homework = homeworkFromJson(file.content["homework"], std::ssize(steps));
    lesson.pictures = picturesFromJson(file.content["pictures"]);
    Scene scene = getDefaultScene(file.version);
    for (const JsonNode& json : steps) {
        json.checkKeys({"scene", "changes", "caption", "formula", "controls", "asks", "derivation", "numbers",
                        "text-only", "question", "layout", "title", "id"});
        if (json["scene"].exists()) {
            scene = sceneFromJson(json["scene"], getDefaultScene(file.version), sharedPoints);
        }
        applySettings(json["changes"], scene);
        lesson.steps.append(
            stepFromJson(json, migrateScene(scene, file.version), file.version, !lesson.homework));
    }
    return lesson;
}

} // namespace

QByteArray encodeLesson(const Lesson& lesson) {
    SharedPoints sharedPoints;
    QJsonObject json = lessonToJson(lesson, sharedPoints);
    json["shared"] = sharedPointsToJson(sharedPoints);
    return lessonFormat.write(json);
}

Lesson decodeLesson(const QByteArray& bytes) {
    const JsonFile file = lessonFormat.read(bytes);
    file.content.checkKeys({"title", "id", "steps", "homework", "pictures", "shared"});
    SharedPoints sharedPoints = sharedPointsFromJson(file.content["shared"]);
    return lessonFromJson(file, sharedPoints);
}

void saveLesson(const Lesson& lesson, const QString& path) {
    writeAtomically(path, encodeLesson(lesson));
}

Lesson openLesson(const QString& path) {
    return decodeLesson(readFileBytes(path));
}

void savePlayback(const LessonPlayback& playback, const QString& path) {
    SharedPoints sharedPoints;
    for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
        sharedPoints.addScene(playback.getStepScene(stepIndex).data);
    }
    QJsonObject json = lessonToJson(playback.lesson(), sharedPoints);
    QJsonArray editedSteps;
    for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
        if (const Scene& scene = playback.getStepScene(stepIndex);
            scene != playback.lesson().steps[stepIndex].scene) {
            editedSteps << QJsonObject{{"step", stepIndex}, {"scene", sceneToJson(scene, &sharedPoints)}};
        }
    }
    json["left"] = editedSteps;
    json["step"] = playback.stepIndex();
    json["shared"] = sharedPointsToJson(sharedPoints);
    writeAtomically(path, playbackFormat.write(json));
}

LessonPlayback openPlayback(const QString& path) {
    const JsonFile file = playbackFormat.read(readFileBytes(path));
    file.content.checkKeys({"title", "id", "steps", "homework", "pictures", "shared", "left", "step"});
    SharedPoints sharedPoints = sharedPointsFromJson(file.content["shared"]);
    const Lesson lesson = lessonFromJson(file, sharedPoints);
    const auto readStepIndex = [&](const JsonNode& json) {
        return static_cast<int>(json["step"].toInteger(0, std::ssize(lesson.steps) - 1));
    };
    LessonPlayback playback(lesson, readStepIndex(file.content));
    for (const JsonNode& editedStep : file.content["left"].getItems()) {
        playback.saveStepEdits(
            readStepIndex(editedStep),
            migrateScene(sceneFromJson(editedStep["scene"], getDefaultScene(file.version), sharedPoints),
                         file.version));
    }
    return playback;
}

} // namespace basislab
