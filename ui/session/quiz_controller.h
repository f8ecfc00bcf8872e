#pragma once

#include "ui/session/document.h"
#include "ui/session/homework_store.h"
#include "ui/session/progress_store.h"

#include <cstdint>

namespace basislab {

/// Evaluates the quantities of the current lesson step, grades and stores answers, and sets the document's
/// redaction while a question's answer is unrevealed.
class QuizController : public QObject {
    Q_OBJECT

public:
    /// The step's quantities in the current scene. They are empty or NaN until they have been computed.
    struct StepValues {
        Values quantityValues;
        double questionValue = NAN;
        /// The value of the quantity in the previous step's prediction question.
        double predictionValue = NAN;
        bool hasAllowedData = true; ///< Whether the scene has data with which the step's goal may be met.
    };

    QuizController(Document& document, const QString& progressDirectory, QObject* parent);
    ~QuizController() override { document_.setEditValidator({}); }

    const std::optional<QuestionState>& questionState() const { return questionState_; }
    /// Returns the previous step's prediction, which the current step reveals.
    const std::optional<QuestionState>& predictionState() const { return predictionState_; }
    const StepValues& stepValues() const { return stepValues_; }
    const ProgressStore& progressStore() const { return progressStore_; }
    ProgressStore& progressStore() { return progressStore_; }
    const HomeworkStore& homeworkStore() const { return homeworkStore_; }
    /// Whether the step has a line or an answer that Next reveals before it leaves the step.
    bool hasUnrevealedItems() const;
    bool hasPendingWork() const { return evaluationJob_.hasPendingWork() || gradingJob_.hasPendingWork(); }

    /// Grades and stores `answer`, which is a choice index or a numeric answer.
    void submitAnswer(double answer);
    /// Stores a typed `response` without grading it: free text, or any response in homework. An empty
    /// `response` removes the stored one.
    void storeTypedResponse(const std::optional<Response>& response);
    /// Reveals the next line, or else the answer. Revealing a goal's answer edits the scene to meet the goal.
    void revealNextItem();
    /// Restores the step's original scene if revealNextItem() has solved its goal, so that the student can
    /// attempt the goal later.
    void revertSolution();
    void retryQuestion();
    /// Removes all responses to the current lesson.
    void clearResponses();
    void importProgressEntries(const QJsonObject& entries);

signals:
    /// The step, its revealed lines or its questions have changed.
    void changed();
    void stepValuesChanged();

private:
    /// A goal that is met before the student edits the scene does not count as answered.
    enum class GoalState : std::uint8_t { unknown, open, metFromStart };

    void syncWithDocument();
    void updateQuestionStates();
    void evaluateStep();
    void checkGoal();
    /// Stores the current settings as the answer to a homework goal, unless they would replace a solution
    /// with a failed attempt.
    void storeHomeworkGoal(double value);
    void validateEdit(const DocumentState& nextState) const;
    std::optional<Response> findResponse(int stepIndex) const;
    void storeResponse(const Lesson& lesson, int stepIndex, const std::optional<Response>& response);

    Document& document_;
    ProgressStore progressStore_;
    HomeworkStore homeworkStore_;
    LessonPlayback playback_; ///< The document's playback at the last syncWithDocument().
    std::optional<QuestionState> questionState_;
    std::optional<QuestionState> predictionState_;
    StepValues stepValues_;
    bool isEditing_ = false; ///< While the lesson is edited, no response or visit is read or stored.
    GoalState goalState_ = GoalState::unknown;
    BackgroundJob evaluationJob_;
    BackgroundJob gradingJob_;
};

} // namespace basislab
