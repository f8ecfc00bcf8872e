#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/session/quiz_controller.h"

class QToolButton;

namespace basislab {

bool hasGoalQuestion(const LessonStep& step);

/// A lesson's Next button. A small window shows only part of a step, so Next is first replaced by a button
/// for the step's next view, and then by a button that scrolls, while the question, the derivation or a
/// goal's controls are below the viewport of the details pane.
class StepPager : public QWidget {
public:
    StepPager(MainWindowBase& window, const QuizController& quiz, QAction& nextAction);

    void setShowsAllControls(bool showsAllControls) { showsAllControls_ = showsAllControls; }
    void updateButtons();
    /// Scrolls the details pane to the start of a new step, or to what has just been revealed.
    void scrollToNewContent();
    /// Returns whether the step's controls are below its goal, so that both fit into a small window's pane.
    bool areControlsBelowGoal() const;

private:
    MainWindowBase& window_;
    const QuizController& quiz_;
    QToolButton* nextButton_;
    QToolButton* scrollButton_;
    QToolButton* nextViewButton_;
    bool showsAllControls_ = false;
    LessonPlayback displayedPlayback_;
};

} // namespace basislab
