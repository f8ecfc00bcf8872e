#include "core/io/homework/homework_copy.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/progress.h"
#include "core/io/homework/submission.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/lesson_pictures.h"
#include "core/io/scenes/points_json.h"
#include "core/io/scenes/question_json.h"
#include "core/report/answers.h"
#include "core/report/feedback.h"
#include "core/scene/parameter.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QtEndian>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <utility>

namespace basislab {
namespace {

bool hasComputedAnswer(const LessonStep& step) {
    return step.question && isComputedNumber(*step.question);
}

/// Whether the answer at `index` is defined for other seeds, and depends on the seed.
bool dependsOnSeed(const Lesson& lesson, int index, Cache& cache) {
    const Question& question = lesson.steps[index].question.value();
    const Scene& scene = getQuestionScene(lesson, index);
    const double originalValue = evaluateQuestion(question, scene, cache);
    bool isDifferent = false;
    for (const char* name : {"a", "b", "c"}) {
        const double value = evaluateQuestion(question, withStudentSeed(scene, name), cache);
        if (!std::isfinite(value)) {
            return false;
        }
        isDifferent = isDifferent || std::abs(value - originalValue) > 1e-6 * (1 + std::abs(originalValue));
    }
    return isDifferent;
}

/// Returns the settings that can change an answer. Numbers are rounded, because the last bits of a derived
/// setting differ between platforms.
QJsonArray summarizeForVersion(const Scene& scene) {
    static const Scene defaults;
    QJsonArray summary{pointsToJson(scene.data, nullptr)};
    for (const Parameter& parameter : getParameters()) {
        const ParameterValue value = parameter.getValue(scene);
        if (!parameter.isDerived && parameter.group < ParameterGroup::layer &&
            value != parameter.getValue(defaults)) {
            const double* number = std::get_if<double>(&value);
            summary << QString::fromStdString(
                parameter.key + "=" + (number ? std::format("{:.10g}", *number) : formatValue(value)));
        }
    }
    return summary;
}

void removeSolution(Question& question) {
    question.explanation.clear();
    question.tolerance = 0;
    question.suppliedAnswer.reset();
    for (QuestionChoice& choice : question.choices) {
        choice = {.text = choice.text};
    }
}

void requireDefinedAnswers(const Lesson& lesson, Cache& cache) {
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        throwIfCancelled();
        const LessonStep& step = lesson.steps[index];
        if (hasComputedAnswer(step) &&
            !std::isfinite(evaluateQuestion(step.question.value(), getQuestionScene(lesson, index), cache))) {
            throw InputError(std::format(
                "The question of step {} cannot be graded, because “{}” is undefined in its scene.",
                index + 1, step.question.value().quantityKey));
        }
    }
}

} // namespace

void requireSolutions(const Lesson& lesson) {
    if (lesson.homework) {
        throw InputError("This is the students' copy, which has no solutions. Use the original lesson.");
    }
    if (std::ranges::none_of(lesson.steps,
                             [](const LessonStep& step) { return step.question.has_value(); })) {
        throw InputError("The lesson has no questions.");
    }
}

std::vector<int> findVariableSteps(const Lesson& lesson, Cache& cache) {
    const auto allowsOtherData = [&](int index) {
        const LessonStep& step = lesson.steps[index];
        return (!step.question || hasComputedAnswer(step)) && step.scene.display.pinnedCurves->empty();
    };
    const auto hasSeededAnswer = [&](int index) {
        return hasComputedAnswer(lesson.steps[index]) && dependsOnSeed(lesson, index, cache);
    };
    std::vector<int> stepIndices;
    // A prediction and the step that reveals it must have the same seed, so they form one group.
    std::vector<int> group;
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        throwIfCancelled();
        group.push_back(index);
        if (lesson.isPrediction(index)) {
            continue;
        }
        if (std::ranges::all_of(group, allowsOtherData) && std::ranges::any_of(group, hasSeededAnswer)) {
            stepIndices.append_range(group);
        }
        group.clear();
    }
    return stepIndices;
}

std::string computeHomeworkVersion(const Lesson& lesson, const std::vector<int>& variedStepIndices) {
    QJsonArray content;
    content.append(std::ranges::to<QJsonArray>(variedStepIndices));
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        if (const LessonStep& step = lesson.steps[index]; step.question) {
            Question question = *step.question;
            removeSolution(question);
            content << index << questionToJson(question, false)
                    << summarizeForVersion(getQuestionScene(lesson, index));
            if (question.kind == QuestionKind::goal) {
                content << QString::fromStdString(joinText(step.controlKeys, ","));
            }
        }
    }
    return QCryptographicHash::hash(QJsonDocument(content).toJson(QJsonDocument::Compact),
                                    QCryptographicHash::Sha256)
        .toHex()
        .left(16)
        .toStdString();
}

HomeworkCopy makeHomeworkCopy(const Lesson& lesson, bool variesData, Cache& cache) {
    requireSolutions(lesson);
    requireDefinedAnswers(lesson, cache);
    // Saving renumbers the rows of a table, and the version must be that of the saved lesson.
    HomeworkCopy copy{.lesson = decodeLesson(encodeLesson(lesson))};
    HomeworkSettings settings;
    if (variesData) {
        settings.variedStepIndices = findVariableSteps(copy.lesson, cache);
        if (settings.variedStepIndices.empty()) {
            throw InputError("The lesson has no generated data to vary. Only a question whose number is "
                             "computed from generated data can differ between students.");
        }
        copy.notes.push_back(std::format(
            "Each student has other data in {}. Check that the text there quotes no value of the data.",
            formatStepList(settings.variedStepIndices)));
    }
    settings.version = computeHomeworkVersion(copy.lesson, settings.variedStepIndices);
    copy.lesson.id = "homework-" + settings.version;
    copy.lesson.homework = settings;
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        LessonStep step = copy.lesson.steps[index];
        if (step.question) {
            removeSolution(*step.question);
            if (step.question->text.empty()) {
                copy.notes.push_back(std::format("The question of step {} has no text.", index + 1));
            }
        }
        if (lesson.isPrediction(index - 1) && step.question) {
            copy.notes.push_back(std::format("Step {} has a question, so its text is kept. Check that it "
                                             "does not answer the prediction of step {}.",
                                             index + 1, index));
        } else if (lesson.isPrediction(index - 1)) {
            step = {.scene = step.scene,
                    .caption = "This step shows the actual result. Compare it with your prediction.",
                    .controlKeys = step.controlKeys,
                    .quantityKeys = step.quantityKeys,
                    .id = step.id};
            copy.notes.push_back(std::format(
                "The text of step {} is left out, because that step reveals a prediction.", index + 1));
        }
        copy.lesson.steps.replace(index, step);
    }
    copy.lesson.pictures = collectUsedPictures(copy.lesson);
    return copy;
}

Scene withStudentSeed(Scene scene, const QString& name) {
    if (!name.isEmpty()) {
        const QByteArray digest =
            QCryptographicHash::hash(normalizeStudentName(name).toUtf8(), QCryptographicHash::Sha256);
        scene.data.seed ^= qFromBigEndian<quint32>(digest.constData());
    }
    return scene;
}

Lesson assignStudent(Lesson lesson, const QString& name) {
    HomeworkSettings& settings = lesson.homework.value();
    const QString previousName =
        QString::fromStdString(std::exchange(settings.studentName, name.toStdString()));
    for (const int index : settings.variedStepIndices) {
        LessonStep step = lesson.steps[index];
        step.scene = withStudentSeed(withStudentSeed(step.scene, previousName), name);
        lesson.steps.replace(index, step);
    }
    return lesson;
}

} // namespace basislab
