#include "ui/session/question_state.h"

#include "core/base/number_text.h"
#include "core/report/answers.h"
#include "core/report/feedback.h"
#include "core/report/quantities.h"

#include <algorithm>

namespace basislab {

QuestionState::ChoiceGrade QuestionState::gradeChoice(int choiceIndex) const {
    if (isRevealed && question.choices[choiceIndex].isCorrect) {
        return ChoiceGrade::correct;
    }
    if (response && response->answer == choiceIndex) {
        return isRevealed ? ChoiceGrade::incorrect : ChoiceGrade::guessed;
    }
    return ChoiceGrade::unmarked;
}

std::string QuestionState::formatForPrint() const {
    std::string text = (isPrediction ? "**Predict.** " : "**Question.** ") + question.text;
    for (int choiceIndex = 0; choiceIndex < std::ssize(question.choices); ++choiceIndex) {
        text += "\n**" + formatChoiceLetter(choiceIndex) + "**  " + question.choices[choiceIndex].text;
    }
    if (question.kind == QuestionKind::number && question.tolerance > 0) {
        text += "\nGive it to within " + formatRounded(question.tolerance) + ".";
    }
    return question.kind == QuestionKind::goal
               ? text + "\nGoal: " + quantityName + " " + formatGoal(question) + "."
               : text;
}

std::optional<double> QuestionState::parseAnswer(const QString& text) const {
    const bool isPercentage = isComputedNumber(question) && getQuantity(question.quantityKey).isPercentage;
    return parseTypedAnswer(text.simplified().toStdString(), isPercentage);
}

bool hasSameFits(const Scene& first, const Scene& second) {
    return first.data == second.data && first.model == second.model &&
           first.validation == second.validation && first.primers == second.primers;
}

std::vector<std::string> listRelatedQuantityKeys(const Lesson& lesson, int stepIndex,
                                                 const std::function<bool(int)>& isOpen) {
    const LessonStep& step = lesson.steps[stepIndex];
    // The student needs the quantities that a step lists to answer a choice, text or goal question.
    const bool needsListedNumbers = step.question && step.question->kind != QuestionKind::number;
    std::vector<std::string> keys;
    for (int otherIndex = 0; otherIndex < std::ssize(lesson.steps); ++otherIndex) {
        const std::optional<Question>& question = lesson.steps[otherIndex].question;
        if (otherIndex != stepIndex && question && isComputedNumber(*question) &&
            !lesson.isPrediction(otherIndex) &&
            !(needsListedNumbers && std::ranges::contains(step.quantityKeys, question->quantityKey)) &&
            hasSameFits(step.scene, lesson.steps[otherIndex].scene) && isOpen(otherIndex)) {
            keys.push_back(question->quantityKey);
        }
    }
    return keys;
}

std::optional<QuestionState> findStepQuestion(const Lesson& lesson, int stepIndex,
                                              const std::optional<Response>& response, bool isAnswerShown) {
    const LessonStep& step = lesson.steps[stepIndex];
    const bool isPrediction = lesson.isPrediction(stepIndex);
    return step.question.transform([&](const Question& question) {
        return QuestionState{.question = question,
                             .response = response,
                             .isPrediction = isPrediction,
                             .isRevealed = !lesson.homework && !isPrediction && (response || isAnswerShown),
                             .quantityName = question.quantityKey.empty()
                                                 ? ""
                                                 : getQuantity(question.quantityKey).formatName(step.scene),
                             .isHomework = lesson.homework.has_value(),
                             .needsStudentName = lesson.homework && lesson.homework->studentName.empty(),
                             .showsResults = std::ranges::contains(step.controlKeys, "results"),
                             .relatedQuantityKeys =
                                 listRelatedQuantityKeys(lesson, stepIndex, [&](int) { return !response; })};
    });
}

std::optional<QuestionState> findRevealedPrediction(const Lesson& lesson, int stepIndex,
                                                    const std::optional<Response>& response) {
    if (lesson.homework || !lesson.isPrediction(stepIndex - 1)) {
        return std::nullopt;
    }
    return QuestionState{.question = lesson.steps[stepIndex - 1].question.value(),
                         .response = response,
                         .isPrediction = true,
                         .isRevealed = true};
}

Scene getGradingScene(const Lesson& lesson, int stepIndex, const Scene& currentScene) {
    return lesson.isPrediction(stepIndex) ? lesson.steps[stepIndex + 1].scene : currentScene;
}

} // namespace basislab
