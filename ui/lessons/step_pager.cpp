#include "ui/lessons/step_pager.h"

#include "ui/controls/buttons.h"

#include <QBoxLayout>
#include <QScrollBar>

#include <utility>

namespace basislab {

bool hasGoalQuestion(const LessonStep& step) {
    return step.question && step.question->kind == QuestionKind::goal;
}

StepPager::StepPager(MainWindowBase& window, const QuizController& quiz, QAction& nextAction)
    : window_(window), quiz_(quiz), nextButton_(makeButton("primary", &nextAction)),
      scrollButton_(makeButton("primary", "More ▼")), nextViewButton_(makeButton("primary", "Next view ▶")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QToolButton* button : {nextButton_, scrollButton_, nextViewButton_}) {
        row->addWidget(button);
    }
    QScrollBar* scrollBar = window.detailsPane().verticalScrollBar();
    connect(scrollButton_, &QToolButton::clicked, scrollBar,
            [scrollBar] { scrollBar->setValue(scrollBar->value() + scrollBar->pageStep() * 9 / 10); });
    connect(nextViewButton_, &QToolButton::clicked, &window.viewGrid(), &ViewGrid::showNextView);
    connect(&window.viewGrid(), &ViewGrid::viewsChanged, this, &StepPager::updateButtons);
    connect(scrollBar, &QScrollBar::rangeChanged, this, &StepPager::updateButtons);
    connect(scrollBar, &QScrollBar::valueChanged, this, &StepPager::updateButtons);
    connect(&window.detailsPane(), &DetailsPane::layoutUpdated, this, &StepPager::updateButtons);
}

void StepPager::updateButtons() {
    const QScrollBar* scrollBar = window_.detailsPane().verticalScrollBar();
    const bool hasOffscreenControls = areControlsBelowGoal() && !showsAllControls_ &&
                                      quiz_.hasUnrevealedItems() && scrollBar->value() < scrollBar->maximum();
    QToolButton* primaryButton = nextButton_;
    if (window_.viewGrid().hasUnseenView()) {
        primaryButton = nextViewButton_;
    } else if (hasOffscreenControls || window_.viewGrid().isSideWidgetBelowViewport()) {
        primaryButton = scrollButton_;
    }
    // Hide first: show() updates the layout at once, and two of these buttons are wider than the bar.
    for (QToolButton* button : {nextButton_, scrollButton_, nextViewButton_}) {
        button->setFixedWidth(window_.appearance().theme().toPixels(122));
        if (button != primaryButton) {
            button->hide();
        }
    }
    primaryButton->show();
}

bool StepPager::areControlsBelowGoal() const {
    const LessonPlayback& playback = window_.document().playback();
    return window_.appearance().isCompact() && playback.isActive() &&
           hasGoalQuestion(playback.currentStep()) && !playback.currentStep().controlKeys.empty();
}

void StepPager::scrollToNewContent() {
    const LessonPlayback& playback = window_.document().playback();
    const LessonPlayback previousPlayback = std::exchange(displayedPlayback_, playback);
    if (previousPlayback.stepIndex() != playback.stepIndex() ||
        previousPlayback.lesson().title != playback.lesson().title) {
        window_.detailsPane().scrollToTop();
        window_.viewGrid().showFirstView();
    } else if (previousPlayback != playback && playback.hasRevealedItems()) {
        window_.viewGrid().scrollToSideWidgetEnd();
    }
}

} // namespace basislab
