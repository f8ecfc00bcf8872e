#include "ui/session/quiz_controller.h"

#include "core/base/input_error.h"
#include "core/commands/goal.h"
#include "core/io/homework/goal_settings.h"
#include "core/report/answers.h"
#include "core/report/quantities.h"

#include <format>
#include <tuple>

namespace basislab {
namespace {

QuizController::StepValues computeStepValues(const LessonPlayback& playback, const Scene& currentScene,
                                             Cache& cache) {
    const Lesson& lesson = playback.lesson();
    const LessonStep& step = playback.currentStep();
    QuizController::StepValues values;
    for (const std::string& key : step.quantityKeys) {
        values.quantityValues.push_back(getQuantity(key).evaluate(currentScene, cache));
    }
    if (step.question && !lesson.isPrediction(playback.stepIndex())) {
        const bool isGoal = step.question->kind == QuestionKind::goal;
        // In homework, the student sees the value that the grader will compute.
        const Scene scene = isGoal && lesson.homework
                                ? applyGoalSettings(step, captureGoalSettings(step, currentScene), cache)
                                : currentScene;
        values.questionValue = evaluateQuestion(*step.question, scene, cache);
        values.hasAllowedData = !isGoal || hasAllowedData(step, scene);
    }
    if (const std::optional<QuestionState> prediction =
            findRevealedPrediction(lesson, playback.stepIndex(), {})) {
        values.predictionValue = evaluateQuestion(prediction->question, step.scene, cache);
    }
    return values;
}

/// Throws InputError if the question `state` of `step` forbids the change from `scene` to `nextScene`.
void validateSceneEdit(const LessonStep& step, const QuestionState& state, const Scene& scene,
                       const Scene& nextScene) {
    if (state.isRevealed || nextScene == step.scene) {
        return;
    }
    const auto tieData = [](const Scene& source) { return std::tie(source.data, source.validation); };
    if (state.question.kind == QuestionKind::goal && tieData(nextScene) != tieData(scene) &&
        !hasAllowedData(step, nextScene)) {
        throw InputError("The data cannot be edited in this step. Reach the goal with the step's controls.");
    }
    if (state.isHomework && state.isPrediction && !state.isLocked && !hasSameFits(scene, nextScene)) {
        throw InputError("The settings of this step are fixed until you have made your prediction and gone "
                         "to the next step.");
    }
}

/// Throws InputError if a homework has an unanswered prediction before the current step of `nextPlayback`.
void validateStepChange(const LessonPlayback& nextPlayback, const HomeworkStore& store) {
    const Lesson& lesson = nextPlayback.lesson();
    for (int stepIndex = 0; lesson.homework && stepIndex < nextPlayback.stepIndex(); ++stepIndex) {
        if (lesson.isPrediction(stepIndex) && !store.findAnswer(stepIndex)) {
            throw InputError(
                std::format("Answer the question of step {} first, because the later steps show its result.",
                            stepIndex + 1));
        }
    }
}

} // namespace

QuizController::QuizController(Document& document, const QString& progressDirectory, QObject* parent)
    : QObject(parent), document_(document), progressStore_(progressDirectory),
      homeworkStore_(progressDirectory + "/homework") {
    document.setEditValidator([this](const DocumentState& nextState) { validateEdit(nextState); });
    connect(&homeworkStore_, &HomeworkStore::failed, &document.status(), &StatusChannel::postMessage);
    connect(&progressStore_, &ProgressStore::failed, &document.status(), &StatusChannel::postMessage);
    connect(&gradingJob_, &BackgroundJob::failed, &document.status(), &StatusChannel::postMessage);
    connect(&evaluationJob_, &BackgroundJob::failed, this, [this] {
        stepValues_ = {};
        emit stepValuesChanged();
    });
    connect(&document, &Document::gestureEnded, this, &QuizController::checkGoal, Qt::QueuedConnection);
    document.observeChanges(this, [this] { syncWithDocument(); });
}

bool QuizController::hasUnrevealedItems() const {
    return playback_.hasHiddenLines() || (!isEditing_ && questionState_ && !questionState_->isHomework &&
                                          !questionState_->isPrediction && !questionState_->isRevealed);
}

void QuizController::syncWithDocument() {
    const LessonPlayback& playback = document_.playback();
    if (document_.isInTextEdit()) {
        playback_ = playback;
        updateQuestionStates();
        return;
    }
    const bool wasEditing = std::exchange(isEditing_, document_.isEditingLesson());
    if (const LessonPlayback previousPlayback = std::exchange(playback_, playback);
        previousPlayback != playback || wasEditing != isEditing_) {
        if (!previousPlayback.isActive() || !playback.isActive() ||
            previousPlayback.currentStep() != playback.currentStep()) {
            evaluationJob_.cancel();
            stepValues_ = {};
            goalState_ = GoalState::unknown;
        }
        homeworkStore_.selectLesson(playback.lesson());
        if (playback.lesson().homework) {
            homeworkStore_.lockPredictions(playback);
        } else if (playback.isActive() && !isEditing_) {
            progressStore_.recordVisit(playback);
        }
        updateQuestionStates();
    }
    if (playback.isActive()) {
        evaluateStep();
    }
}

void QuizController::validateEdit(const DocumentState& nextState) const {
    const LessonPlayback& nextPlayback = nextState.playback;
    if (!nextPlayback.isActive() || nextPlayback.lesson() != playback_.lesson()) {
        return;
    }
    if (nextPlayback.stepIndex() > playback_.stepIndex()) {
        validateStepChange(nextPlayback, homeworkStore_);
    } else if (questionState_ && nextPlayback.stepIndex() == playback_.stepIndex()) {
        validateSceneEdit(playback_.currentStep(), *questionState_, document_.scene(), nextState.scene);
    }
}

std::optional<Response> QuizController::findResponse(int stepIndex) const {
    if (playback_.lesson().homework) {
        return homeworkStore_.findAnswer(stepIndex).transform(
            [](const SubmittedAnswer& answer) { return answer.response; });
    }
    return stepIndex < 0 || isEditing_ ? std::nullopt
                                       : progressStore_.findResponse(playback_.lesson(), stepIndex);
}

void QuizController::updateQuestionStates() {
    questionState_.reset();
    predictionState_.reset();
    if (playback_.isActive()) {
        const Lesson& lesson = playback_.lesson();
        const int stepIndex = playback_.stepIndex();
        questionState_ =
            findStepQuestion(lesson, stepIndex, findResponse(stepIndex), playback_.isAnswerShown());
        predictionState_ = findRevealedPrediction(lesson, stepIndex, findResponse(stepIndex - 1));
        if (questionState_) {
            questionState_->relatedQuantityKeys =
                listRelatedQuantityKeys(lesson, stepIndex, [&](int otherIndex) {
                    return lesson.homework || isEditing_ ||
                           (!findResponse(otherIndex) && !progressStore_.wasRevealed(lesson, otherIndex));
                });
            questionState_->isLocked =
                questionState_->isPrediction && questionState_->response &&
                (lesson.homework ? homeworkStore_.findAnswer(stepIndex).value().isLocked
                                 : progressStore_.getProgress(lesson).visitedSteps.contains(stepIndex + 1));
        }
    }
    goalState_ = questionState_ && !questionState_->isRevealed ? goalState_ : GoalState::unknown;
    document_.redaction().setQuestion(questionState_);
    emit changed();
}

void QuizController::evaluateStep() {
    evaluationJob_.start(
        [this, playback = playback_, currentScene = document_.scene(), &cache = document_.cache()] {
            return [this, values = computeStepValues(playback, currentScene, cache)] {
                stepValues_ = values;
                emit stepValuesChanged();
                checkGoal();
            };
        });
}

void QuizController::checkGoal() {
    if (isEditing_ || !questionState_ || questionState_->question.kind != QuestionKind::goal ||
        questionState_->isRevealed || evaluationJob_.hasPendingWork()) {
        return;
    }
    const double value = stepValues_.questionValue;
    if (questionState_->isHomework) {
        storeHomeworkGoal(value);
        return;
    }
    const bool isMet =
        stepValues_.hasAllowedData && std::isfinite(value) && questionState_->question.isGoalMet(value);
    if (!isMet) {
        goalState_ = GoalState::open;
    } else if (goalState_ == GoalState::unknown) {
        goalState_ = GoalState::metFromStart;
        document_.status().postMessage("This step's goal is met already. Reset the step to try it yourself.");
    }
    // Intermediate values during a gesture, such as a slider drag, do not count as meeting the goal.
    if (isMet && goalState_ == GoalState::open && !playback_.hasHiddenLines() && !document_.isInGesture()) {
        storeResponse(playback_.lesson(), playback_.stepIndex(),
                      Response{.answer = value, .quantityValue = value});
    }
}

void QuizController::storeHomeworkGoal(double value) {
    const QuestionState& state = questionState_.value();
    if (!state.acceptsResponse() || !std::isfinite(value) || playback_.hasHiddenLines() ||
        document_.isInGesture()) {
        return;
    }
    const SubmittedAnswer answer{.response = {.answer = value},
                                 .goalSettings =
                                     captureGoalSettings(playback_.currentStep(), document_.scene())};
    const bool hasSolution = state.response && state.question.isGoalMet(state.response->answer);
    if ((state.question.isGoalMet(value) || (!hasSolution && !answer.goalSettings.isEmpty())) &&
        answer != homeworkStore_.findAnswer(playback_.stepIndex())) {
        homeworkStore_.setAnswer(playback_.stepIndex(), answer);
        updateQuestionStates();
    }
}

void QuizController::revealNextItem() {
    document_.editPlayback("Next line", [](LessonPlayback& playback, Scene&) { playback.revealNext(); });
    if (playback_.isAnswerShown() && questionState_.value().question.kind == QuestionKind::goal) {
        document_.editInBackground("Show answer",
                                   [step = playback_.currentStep()](Scene& scene, Cache& cache) {
                                       solveGoal(step, scene, cache);
                                       return std::string();
                                   });
    }
}

void QuizController::revertSolution() {
    if (playback_.isAnswerShown() && questionState_.value().question.kind == QuestionKind::goal) {
        document_.editPlayback("Take back the solution", [](LessonPlayback& playback, Scene& currentScene) {
            currentScene = playback.currentStep().scene;
        });
    }
}

void QuizController::storeTypedResponse(const std::optional<Response>& response) {
    if (questionState_ && questionState_->acceptsResponse()) {
        storeResponse(playback_.lesson(), playback_.stepIndex(), response);
    }
}

void QuizController::submitAnswer(double answer) {
    if (!questionState_ || questionState_->isLocked) {
        return;
    }
    if (questionState_->isHomework) {
        storeTypedResponse(Response{.answer = answer});
        return;
    }
    const Scene scene = getGradingScene(playback_.lesson(), playback_.stepIndex(), document_.scene());
    gradingJob_.start([this, answer, scene, playback = playback_, &cache = document_.cache()] {
        return [this, answer, playback,
                value = evaluateQuestion(playback.currentStep().question.value(), scene, cache)] {
            if (std::isfinite(value)) {
                storeResponse(playback.lesson(), playback.stepIndex(),
                              Response{.answer = answer, .quantityValue = value});
            } else {
                document_.status().postMessage(
                    QString(
                        "The quantity “%1” is undefined in the current scene. Reset the step, and try again.")
                        .arg(QString::fromStdString(playback.currentStep().question.value().quantityKey)));
            }
        };
    });
}

void QuizController::retryQuestion() {
    const bool isGoal = questionState_.value().question.kind == QuestionKind::goal;
    document_.editPlayback("Try again", [isGoal](LessonPlayback& playback, Scene& currentScene) {
        playback.revealAllLines();
        currentScene = isGoal ? playback.currentStep().scene : currentScene;
    });
    storeResponse(playback_.lesson(), playback_.stepIndex(), std::nullopt);
}

void QuizController::importProgressEntries(const QJsonObject& entries) {
    for (const QString& key : entries.keys()) {
        progressStore_.setEntry(key, entries[key]);
    }
    updateQuestionStates();
}

void QuizController::clearResponses() {
    progressStore_.clearLesson(playback_.lesson());
    for (int stepIndex = 0; playback_.lesson().homework && stepIndex < playback_.stepCount(); ++stepIndex) {
        homeworkStore_.setAnswer(stepIndex, std::nullopt);
    }
    updateQuestionStates();
    syncWithDocument();
}

void QuizController::storeResponse(const Lesson& lesson, int stepIndex,
                                   const std::optional<Response>& response) {
    if (isEditing_) {
        document_.status().postMessage("To try the question, press Done or Present.");
    } else if (lesson.homework) {
        homeworkStore_.setAnswer(stepIndex, response.transform([](const Response& value) {
            return SubmittedAnswer{.response = value};
        }));
    } else {
        progressStore_.setResponse(lesson, stepIndex, response);
    }
    updateQuestionStates();
    syncWithDocument();
}

} // namespace basislab
