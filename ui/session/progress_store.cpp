#include "ui/session/progress_store.h"

#include "core/base/input_error.h"
#include "core/report/answers.h"
#include "core/report/feedback.h"
#include "core/report/quantities.h"
#include "ui/session/catalog.h"
#include "ui/session/progress_keys.h"

#include <QJsonArray>
#include <QUuid>

#include <ranges>
#include <utility>

namespace basislab {
namespace {

constexpr QLatin1StringView firstOutcomePrefix("first/");

/// Returns the stored names of the values of Outcome, in order.
QStringList listOutcomeNames() {
    return {"unanswered", "correct", "incorrect", "revealed", "skipped", "ungraded"};
}

QJsonValue outcomeToJson(Outcome outcome) {
    return listOutcomeNames().at(std::to_underlying(outcome));
}

Outcome outcomeFromJson(const QJsonValue& json) {
    return static_cast<Outcome>(std::max<qsizetype>(0, listOutcomeNames().indexOf(json.toString())));
}

QJsonValue responseToJson(const Response& response) {
    QJsonObject json{{"given", response.answer}, {"value", response.quantityValue}};
    if (!response.text.empty()) {
        json["text"] = QString::fromStdString(response.text);
    }
    return json;
}

/// Returns the step's id, or its index if it has no id or repeats the id of an earlier step.
QJsonValue stepReferenceToJson(const Lesson& lesson, int stepIndex) {
    const std::string& stepId = lesson.steps[stepIndex].id;
    return findStepIndex(lesson, stepId) == stepIndex ? QJsonValue(QString::fromStdString(stepId))
                                                      : QJsonValue(stepIndex);
}

std::optional<int> stepReferenceFromJson(const Lesson& lesson, const QJsonValue& json) {
    if (json.isDouble()) {
        return std::clamp(json.toInt(), 0, static_cast<int>(lesson.steps.size()) - 1);
    }
    return findStepIndex(lesson, json.toString().toStdString());
}

/// Whether a legacy answer applies to the scene of `stepIndex`. A legacy key does not identify the scene, so
/// the stored `value` is compared with the scene's quantity. Always true for a question that is not a number
/// question.
bool matchesQuestionScene(const Lesson& lesson, int stepIndex, double value, Cache& cache) {
    const Question& question = lesson.steps[stepIndex].question.value();
    if (question.kind != QuestionKind::number) {
        return true;
    }
    try {
        const Scene& scene = getQuestionScene(lesson, stepIndex);
        return std::abs(getQuantity(question.quantityKey).evaluate(scene, cache) - value) <=
               1e-6 * std::abs(value) + 1e-6 * question.tolerance;
    } catch (const InputError&) {
        return false;
    }
}

Outcome gradeOutcome(const Question& question, const Response& response) {
    if (question.kind == QuestionKind::freeText) {
        return Outcome::ungraded;
    }
    return isCorrectResponse(question, response) ? Outcome::correct : Outcome::incorrect;
}

QString getPracticeKeyPrefix(const QString& problemId) {
    return "practice/" + problemId + "/";
}

/// Returns the values of the `entries` whose keys start with `keyPrefix`, sorted by key.
QJsonArray listValuesByKeyPrefix(const QJsonObject& entries, const QString& keyPrefix) {
    QJsonArray values;
    for (auto it = entries.begin(); it != entries.end(); ++it) {
        if (it.key().startsWith(keyPrefix)) {
            values << it.value();
        }
    }
    return values;
}

} // namespace

ProgressStore::QuestionKeys ProgressStore::getQuestionKeys(const Lesson& lesson, int stepIndex) const {
    if (lesson != keyedLesson_) {
        keyedLesson_ = lesson;
        keysByStep_.clear();
    }
    if (!keysByStep_.contains(stepIndex)) {
        const QString key = computeQuestionKey(lesson, stepIndex, cache_);
        keysByStep_[stepIndex] = {.key = key,
                                  .contentKey = isBuiltInLesson(lesson)
                                                    ? key
                                                    : computeContentQuestionKey(lesson, stepIndex, cache_),
                                  .legacyKey = computeLegacyQuestionKey(lesson, stepIndex)};
    }
    return keysByStep_[stepIndex];
}

QJsonValue ProgressStore::findEntry(const QString& keyPrefix, const Lesson& lesson, int stepIndex) const {
    const QuestionKeys keys = getQuestionKeys(lesson, stepIndex);
    return entries()[keyPrefix + (entries().contains(keyPrefix + keys.key) ? keys.key : keys.contentKey)];
}

QJsonValue ProgressStore::findAnswer(const Lesson& lesson, int stepIndex) const {
    if (const QJsonValue answer = findEntry({}, lesson, stepIndex); !answer.isUndefined()) {
        return answer;
    }
    const QJsonValue legacyEntry = entries()[getQuestionKeys(lesson, stepIndex).legacyKey];
    const bool isUsable = legacyEntry.isObject() && !legacyEntry["migrated"].toBool() &&
                          matchesQuestionScene(lesson, stepIndex, legacyEntry["value"].toDouble(), cache_);
    return isUsable ? legacyEntry : QJsonValue();
}

void ProgressStore::migrateAnswers(const Lesson& lesson) {
    for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
        if (!lesson.steps[stepIndex].question) {
            continue;
        }
        const QuestionKeys keys = getQuestionKeys(lesson, stepIndex);
        for (const QString& keyPrefix : {QString(), QString(firstOutcomePrefix)}) {
            setEntry(keyPrefix + keys.key, findEntry(keyPrefix, lesson, stepIndex));
        }
        if (QJsonObject legacyEntry = entries().value(keys.legacyKey).toObject();
            !legacyEntry.isEmpty() && findAnswer(lesson, stepIndex) == legacyEntry) {
            setEntry(keys.key, legacyEntry);
            legacyEntry["migrated"] = true;
            setEntry(keys.legacyKey, legacyEntry);
        }
    }
}

std::optional<Response> ProgressStore::findResponse(const Lesson& lesson, int stepIndex) const {
    const std::optional<Question>& question = lesson.steps[stepIndex].question;
    const QJsonValue entry = question ? findAnswer(lesson, stepIndex) : QJsonValue();
    if (!entry.isObject()) {
        return std::nullopt;
    }
    const Response result{.answer = entry["given"].toDouble(),
                          .quantityValue = entry["value"].toDouble(),
                          .text = entry["text"].toString().toStdString()};
    const Interval choiceIndices{0, static_cast<double>(question->choices.size()) - 1};
    return question->kind != QuestionKind::choice || choiceIndices.contains(result.answer)
               ? std::optional(result)
               : std::nullopt;
}

void ProgressStore::setResponse(const Lesson& lesson, int stepIndex,
                                const std::optional<Response>& response) {
    storeFirstOutcome(lesson, stepIndex);
    setEntry(getQuestionKeys(lesson, stepIndex).key, response ? responseToJson(*response) : QJsonValue());
}

std::vector<std::optional<Response>> ProgressStore::listResponses(const Lesson& lesson) const {
    std::vector<std::optional<Response>> result(lesson.steps.size());
    for (int stepIndex = 0; stepIndex < std::ssize(result); ++stepIndex) {
        result[stepIndex] = findResponse(lesson, stepIndex);
    }
    return result;
}

QString ProgressStore::getFirstOutcomeKey(const Lesson& lesson, int stepIndex) const {
    return firstOutcomePrefix + getQuestionKeys(lesson, stepIndex).key;
}

QuestionResult ProgressStore::computeResult(const Lesson& lesson, int stepIndex,
                                            const std::set<int>& visitedSteps) const {
    const bool isPrediction = lesson.isPrediction(stepIndex);
    const bool isPredictionRevealed = isPrediction && visitedSteps.contains(stepIndex + 1);
    Outcome outcome = Outcome::unanswered;
    if (const std::optional<Response> response = findResponse(lesson, stepIndex)) {
        outcome = isPrediction && !isPredictionRevealed
                      ? Outcome::ungraded
                      : gradeOutcome(lesson.steps[stepIndex].question.value(), *response);
    } else if (isPredictionRevealed) {
        outcome = Outcome::revealed;
    } else if (visitedSteps.upper_bound(stepIndex) != visitedSteps.end()) {
        outcome = Outcome::skipped;
    }
    const Outcome storedOutcome = outcomeFromJson(findEntry(firstOutcomePrefix, lesson, stepIndex));
    return {.firstOutcome = storedOutcome == Outcome::unanswered ? outcome : storedOutcome,
            .latestOutcome = outcome};
}

void ProgressStore::storeFirstOutcome(const Lesson& lesson, int stepIndex) {
    const Outcome outcome = computeResult(lesson, stepIndex, getProgress(lesson).visitedSteps).firstOutcome;
    if (outcome == Outcome::correct || outcome == Outcome::incorrect || outcome == Outcome::revealed) {
        setEntry(getFirstOutcomeKey(lesson, stepIndex), outcomeToJson(outcome));
    }
}

void ProgressStore::recordReveal(const Lesson& lesson, int stepIndex) {
    storeFirstOutcome(lesson, stepIndex);
    if (const QString key = getFirstOutcomeKey(lesson, stepIndex); !entries().value(key).isString()) {
        setEntry(key, outcomeToJson(Outcome::revealed));
    }
}

bool ProgressStore::wasRevealed(const Lesson& lesson, int stepIndex) const {
    return computeResult(lesson, stepIndex, getProgress(lesson).visitedSteps).firstOutcome ==
           Outcome::revealed;
}

std::map<int, QuestionResult> ProgressStore::listResults(const Lesson& lesson) const {
    const std::set<int> visitedSteps = getProgress(lesson).visitedSteps;
    std::map<int, QuestionResult> results;
    for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
        if (lesson.steps[stepIndex].question) {
            results[stepIndex] = computeResult(lesson, stepIndex, visitedSteps);
        }
    }
    return results;
}

void ProgressStore::clearLesson(const Lesson& lesson) {
    // Null entries, unlike absent ones, are not migrated again.
    for (const int stepIndex : listResults(lesson) | std::views::keys) {
        setEntry(getQuestionKeys(lesson, stepIndex).key, QJsonValue());
        setEntry(getFirstOutcomeKey(lesson, stepIndex), QJsonValue());
    }
    setEntry(computeLessonKey(lesson, cache_), QJsonValue());
}

void ProgressStore::recordPracticeOutcome(const QString& problemId, Outcome outcome) {
    // The attempt index orders the keys. The UUID distinguishes the attempts of different windows and
    // computers.
    const QString keyPrefix = getPracticeKeyPrefix(problemId);
    const qsizetype attemptIndex = listValuesByKeyPrefix(entries(), keyPrefix).size();
    setEntry(keyPrefix + QString::number(attemptIndex).rightJustified(6, '0') + "-" +
                 QUuid::createUuid().toString(QUuid::Id128),
             outcomeToJson(outcome));
}

PracticeProgress ProgressStore::getPracticeProgress(const QString& problemId) const {
    PracticeProgress progress;
    for (const QJsonValue item : listValuesByKeyPrefix(entries(), getPracticeKeyPrefix(problemId))) {
        progress.lastOutcome = outcomeFromJson(item);
        progress.correctCount += progress.lastOutcome == Outcome::correct ? 1 : 0;
        progress.incorrectCount += progress.lastOutcome == Outcome::incorrect ? 1 : 0;
        progress.revealedCount += progress.lastOutcome == Outcome::revealed ? 1 : 0;
        progress.skippedCount += progress.lastOutcome == Outcome::skipped ? 1 : 0;
    }
    return progress;
}

LessonProgress ProgressStore::getProgress(const Lesson& lesson) const {
    const QString key = computeLessonKey(lesson, cache_);
    const QJsonValue entry = entries()[entries().contains(key) ? key : computeLegacyLessonKey(lesson)];
    if (!entry.isObject()) {
        return {};
    }
    LessonProgress result{.lastStepIndex = stepReferenceFromJson(lesson, entry["step"]).value_or(0)};
    for (const QJsonValue item : entry["seen"].toArray()) {
        if (const std::optional<int> stepIndex = stepReferenceFromJson(lesson, item)) {
            result.visitedSteps.insert(*stepIndex);
        }
    }
    result.isFinished = result.visitedSteps.size() == lesson.steps.size();
    return result;
}

void ProgressStore::recordVisit(const LessonPlayback& playback) {
    const Lesson& lesson = playback.lesson();
    if (std::exchange(migratedLesson_, lesson) != lesson) {
        migrateAnswers(lesson);
    }
    const QString key = computeLessonKey(lesson, cache_);
    std::set<int> visitedSteps = getProgress(lesson).visitedSteps;
    visitedSteps.insert(playback.stepIndex());
    QJsonArray steps;
    for (const int stepIndex : visitedSteps) {
        steps << stepReferenceToJson(lesson, stepIndex);
    }
    setEntry(key, QJsonObject{{"step", stepReferenceToJson(lesson, playback.stepIndex())},
                              {"seen", steps},
                              {"own", !isBuiltInLesson(lesson)}});
    setEntry("last", key);
    if (playback.isAnswerShown() && playback.currentStep().question) {
        recordReveal(lesson, playback.stepIndex());
    }
}

bool ProgressStore::wasLastVisited(const Lesson& lesson) const {
    return entries()["last"] == computeLessonKey(lesson, cache_) ||
           entries()["last"] == computeLegacyLessonKey(lesson);
}

} // namespace basislab
