#include "ui/session/lesson_navigation.h"

#include "ui/session/lesson_score.h"

namespace basislab {

void navigateForward(Document& document, Course& course, QuizController& quiz) {
    if (document.isEditingLesson()) {
        document.selectStep(
            std::min(document.playback().stepIndex() + 1, document.playback().stepCount() - 1));
        return;
    }
    if (quiz.hasUnrevealedItems()) {
        quiz.revealNextItem();
        return;
    }
    quiz.revertSolution();
    if (hasNextStep(document.playback())) {
        document.editPlayback("Next step", [](LessonPlayback& playback, Scene& scene) {
            playback.goToStep(playback.stepIndex() + 1, scene);
        });
    } else {
        course.goToAdjacentLesson(1);
    }
}

void navigateBack(Document& document, Course& course, QuizController& quiz) {
    if (document.isEditingLesson()) {
        document.selectStep(std::max(document.playback().stepIndex() - 1, 0));
        return;
    }
    quiz.revertSolution();
    if (document.playback().hasRevealedItems()) {
        document.editPlayback("Previous line",
                              [](LessonPlayback& playback, Scene&) { playback.hideLastItem(); });
    } else if (hasPreviousStep(document.playback())) {
        document.editPlayback("Previous step", [](LessonPlayback& playback, Scene& scene) {
            playback.goToStep(playback.stepIndex() - 1, scene);
            playback.revealAllLines();
        });
    } else {
        course.goToAdjacentLesson(-1);
    }
}

void retryStep(Document& document, QuizController& quiz, int stepIndex) {
    quiz.revertSolution();
    document.editPlayback("Go to a step", [stepIndex](LessonPlayback& playback, Scene& scene) {
        playback.goToStep(stepIndex, scene);
    });
    if (quiz.questionState()) {
        quiz.retryQuestion();
    }
}

void retryNextMistake(Document& document, QuizController& quiz) {
    const std::vector<int> stepIndices =
        computeLessonScore(quiz.progressStore(), document.playback().lesson()).mistakeIndices;
    if (!stepIndices.empty()) {
        const auto it = std::ranges::upper_bound(stepIndices, document.playback().stepIndex());
        retryStep(document, quiz, it == stepIndices.end() ? stepIndices.front() : *it);
    }
}

} // namespace basislab
