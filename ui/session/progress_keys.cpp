#include "ui/session/progress_keys.h"

#include "core/io/scenes/question_json.h"
#include "core/io/scenes/scene_file.h"
#include "core/io/text/markdown_escapes.h"
#include "core/scene/parameter.h"
#include "ui/session/catalog.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace basislab {
namespace {

QString hashJson(const QJsonArray& json) {
    return QCryptographicHash::hash(QJsonDocument(json).toJson(), QCryptographicHash::Sha256).toHex();
}

/// Returns the settings of `scene` that differ from their version 2 defaults. Omitting the defaults keeps the
/// keys stable when a later version adds a setting.
QJsonObject listChangedSettings(const Scene& scene) {
    static const Scene defaults = migrateScene(getDefaultScene(2), 2);
    QJsonObject settings;
    for (const Parameter& parameter : getParameters()) {
        if (!parameter.isDerived && parameter.getValue(scene) != parameter.getValue(defaults)) {
            settings[QString::fromStdString(parameter.key)] =
                QString::fromStdString(formatValue(parameter.getValue(scene)));
        }
    }
    return settings;
}

QJsonArray summarizeScene(Scene scene, Cache& cache) {
    QJsonArray summary{*cache.getOrCompute(std::tuple(scene.data.table, scene.data.generatedCount,
                                                      scene.data.removedIndices, scene.data.manualPoints),
                                           [&] { return hashJson({pointsToJson(scene.data, nullptr)}); })};
    std::vector<Model> models = *scene.comparison.comparedModels;
    models.insert(models.begin(), scene.model);
    for (const Model& model : models) {
        scene.setModel(model);
        const Gaussian& prior = *model.generalPrior;
        summary << listChangedSettings(scene) << toJsonArray(Values(prior.mean.begin(), prior.mean.end()))
                << toJsonArray(Values(prior.root.data(), prior.root.data() + prior.root.size()));
    }
    for (const PinnedCurve& pin : *scene.display.pinnedCurves) {
        summary << toJsonArray(pin.curve.t);
    }
    return summary << toJsonArray(*scene.display.manualWeights) << scene.comparison.selectedModelIndex;
}

/// Returns `question` with its texts as lesson format 2 stored them, which is the form that the keys hash.
Question restoreBasicTexts(Question question) {
    question.text = markdownToBasicText(question.text);
    question.explanation = markdownToBasicText(question.explanation);
    for (QuestionChoice& choice : question.choices) {
        choice.text = markdownToBasicText(choice.text);
        choice.explanation = markdownToBasicText(choice.explanation);
    }
    return question;
}

Question removeFeedback(Question question) {
    question.explanation.clear();
    for (QuestionChoice& choice : question.choices) {
        choice.explanation.clear();
    }
    return question;
}

/// Returns `question`, the scene at `stepIndex`, and for a prediction the next step's scene.
QJsonArray summarizeQuestion(const Lesson& lesson, int stepIndex, const Question& question, Cache& cache) {
    QJsonArray summary{questionToJson(question), summarizeScene(lesson.steps[stepIndex].scene, cache)};
    if (lesson.isPrediction(stepIndex)) {
        summary << summarizeScene(lesson.steps[stepIndex + 1].scene, cache);
    }
    return summary;
}

/// Whether `stepIndex` and `otherIndex` ask the same question about the same scenes, ignoring feedback.
/// `stepIndex` must have a question.
bool isSameQuestion(const Lesson& lesson, int stepIndex, int otherIndex) {
    const LessonStep& firstStep = lesson.steps[stepIndex];
    const LessonStep& secondStep = lesson.steps[otherIndex];
    return secondStep.question && secondStep.question->text == firstStep.question.value().text &&
           removeFeedback(*secondStep.question) == removeFeedback(firstStep.question.value()) &&
           firstStep.scene == secondStep.scene &&
           lesson.isPrediction(stepIndex) == lesson.isPrediction(otherIndex) &&
           (!lesson.isPrediction(stepIndex) ||
            lesson.steps[stepIndex + 1].scene == lesson.steps[otherIndex + 1].scene);
}

/// Returns the key prefix that separates a homework copy, or a modified copy of a built-in lesson, from its
/// original, which may have the same content hash.
QString getCopyPrefix(const Lesson& lesson) {
    if (lesson.homework) {
        return "homework/";
    }
    return listLessonIds().contains(QString::fromStdString(lesson.id)) ? "copy/" : "";
}

QString hashTitleAndCaption(const Lesson& lesson, int stepIndex, const QJsonObject& question) {
    return getCopyPrefix(lesson) +
           hashJson({QString::fromStdString(lesson.title),
                     QString::fromStdString(markdownToBasicText(lesson.steps[stepIndex].caption)), question});
}

/// Returns text such as "choice:010", "number:ml.test" or "goal:ml.train<0.2".
QString formatGradingRule(const Question& question) {
    const QString quantityKey = QString::fromStdString(question.quantityKey);
    if (question.kind == QuestionKind::goal) {
        return "goal:" + quantityKey + (question.isGoalAbove ? ">" : "<") +
               QString::number(question.threshold);
    }
    if (question.kind != QuestionKind::choice) {
        return "number:" + quantityKey;
    }
    QString rule = "choice:";
    for (const QuestionChoice& choice : question.choices) {
        rule += choice.isCorrect ? '1' : '0';
    }
    return rule;
}

} // namespace

QString makeBuiltInLessonKey(const QString& lessonId) {
    return "course/" + lessonId;
}

QString computeLessonKey(const Lesson& lesson, Cache& cache) {
    if (isBuiltInLesson(lesson)) {
        return makeBuiltInLessonKey(QString::fromStdString(lesson.id));
    }
    return getCopyPrefix(lesson) +
           hashJson({QString::fromStdString(lesson.title), summarizeScene(lesson.steps[0].scene, cache)});
}

QString computeQuestionKey(const Lesson& lesson, int stepIndex, Cache& cache) {
    if (isBuiltInLesson(lesson)) {
        return computeLessonKey(lesson, cache) + "/" + QString::fromStdString(lesson.steps[stepIndex].id) +
               "/" + formatGradingRule(lesson.steps[stepIndex].question.value());
    }
    const std::string& stepId = lesson.steps[stepIndex].id;
    if (lesson.id.empty() || !getCopyPrefix(lesson).isEmpty() || findStepIndex(lesson, stepId) != stepIndex) {
        return computeContentQuestionKey(lesson, stepIndex, cache);
    }
    Question question = removeFeedback(lesson.steps[stepIndex].question.value());
    question.text.clear();
    return "own/" + hashJson({QString::fromStdString(lesson.id), QString::fromStdString(stepId),
                              summarizeQuestion(lesson, stepIndex, question, cache)});
}

QString computeContentQuestionKey(const Lesson& lesson, int stepIndex, Cache& cache) {
    QJsonArray identity =
        summarizeQuestion(lesson, stepIndex,
                          restoreBasicTexts(removeFeedback(lesson.steps[stepIndex].question.value())), cache);
    identity.prepend(QString::fromStdString(lesson.title));
    // `repetitionIndex` distinguishes identical questions. The key also includes `repetitionCount`, because
    // inserting a repetition shifts the indices.
    int repetitionIndex = 0;
    int repetitionCount = 0;
    for (int otherIndex = 0; otherIndex < std::ssize(lesson.steps); ++otherIndex) {
        if (isSameQuestion(lesson, stepIndex, otherIndex)) {
            repetitionIndex += otherIndex < stepIndex ? 1 : 0;
            ++repetitionCount;
        }
    }
    return getCopyPrefix(lesson) + hashJson(identity << repetitionIndex << repetitionCount);
}

QString computeLegacyLessonKey(const Lesson& lesson) {
    return hashTitleAndCaption(lesson, 0, {});
}

QString computeLegacyQuestionKey(const Lesson& lesson, int stepIndex) {
    const LessonStep& questionStep = lesson.steps[stepIndex];
    int repetitionIndex = 0;
    for (int earlierIndex = 0; earlierIndex < stepIndex; ++earlierIndex) {
        const LessonStep& other = lesson.steps[earlierIndex];
        repetitionIndex +=
            other.caption == questionStep.caption && other.question == questionStep.question ? 1 : 0;
    }
    return hashTitleAndCaption(lesson, stepIndex,
                               questionToJson(restoreBasicTexts(questionStep.question.value()))) +
           "-" + QString::number(repetitionIndex);
}

} // namespace basislab
