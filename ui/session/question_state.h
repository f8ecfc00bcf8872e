#pragma once

#include "core/scene/lesson.h"

#include <QString>

namespace basislab {

/// A question, the student's response to it, and the rules for reading and grading a response.
struct QuestionState {
    enum class ChoiceGrade : std::uint8_t { unmarked, guessed, correct, incorrect };

    Question question;
    std::optional<Response> response;
    bool isPrediction = false;
    bool isRevealed = false; ///< Whether the correct answer is displayed.
    std::string quantityName;
    bool isHomework = false;
    bool needsStudentName = false; ///< Whether a homework takes no response yet.
    /// Whether the response to a prediction is final, because its result has been shown.
    bool isLocked = false;
    bool showsResults = false; ///< Whether the step's controls include the result table.
    /// The quantities that other unanswered questions about the same fits ask for.
    std::vector<std::string> relatedQuantityKeys;

    bool acceptsResponse() const { return !isRevealed && !isLocked && !needsStudentName; }
    /// Returns the question with its choices, tolerance or goal, as rich text for a page.
    std::string formatForPrint() const;

    ChoiceGrade gradeChoice(int choiceIndex) const;
    /// Calls parseTypedAnswer() for the unit of the question's quantity.
    std::optional<double> parseAnswer(const QString& text) const;

    bool operator==(const QuestionState&) const = default;
};

/// Whether both scenes have the same data and settings, apart from how they are displayed.
bool hasSameFits(const Scene& first, const Scene& second);

/// Returns the quantities that other number questions about the fits of step `stepIndex` ask for. `isOpen`
/// selects those questions by their step index.
std::vector<std::string> listRelatedQuantityKeys(const Lesson& lesson, int stepIndex,
                                                 const std::function<bool(int)>& isOpen);

/// Returns the question that step `stepIndex` asks, if any. A prediction is not revealed in its own step, and
/// a question of a homework copy is never revealed.
std::optional<QuestionState> findStepQuestion(const Lesson& lesson, int stepIndex,
                                              const std::optional<Response>& response, bool isAnswerShown);
/// Returns the prediction question of step `stepIndex - 1`, if any, in its revealed state.
std::optional<QuestionState> findRevealedPrediction(const Lesson& lesson, int stepIndex,
                                                    const std::optional<Response>& response);
/// Returns the scene on which the question of `stepIndex` is graded: the next step's scene for a prediction,
/// or else `currentScene`.
Scene getGradingScene(const Lesson& lesson, int stepIndex, const Scene& currentScene);

} // namespace basislab
