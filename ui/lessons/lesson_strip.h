#pragma once

#include "ui/lessons/quantity_bar.h"
#include "ui/lessons/step_pager.h"
#include "ui/panels/main_window_base.h"
#include "ui/session/course.h"
#include "ui/session/quiz_controller.h"

class QToolButton;

namespace basislab {

class RichTextLabel;

/// The bar under the plots. It shows the current step's caption, formula and quantities, the navigation
/// buttons, and up to two controls.
class LessonStrip : public QFrame {
    Q_OBJECT

public:
    struct Commands {
        QAction* overviewAction = nullptr;
        QAction* previousAction = nullptr;
        QAction* nextAction = nullptr;
        QAction* commitAction = nullptr;
        QAction* resetStepAction = nullptr;
        QAction* resetLessonAction = nullptr;
        QAction* retryAction = nullptr;
        QAction* practiceAction = nullptr;
    };

    LessonStrip(MainWindowBase& window, const Course& course, const QuizController& quiz,
                const Commands& commands);

private:
    void updateContent();
    void updateText();
    void updateQuantities();
    void updateControls();
    QString getNextButtonText() const;
    void updateEditButtons();
    void updateScore();
    void updateLayout();
    /// In a small window the navigation bar is pinned below the details pane, and `actionBar_` has a row of
    /// its own.
    void arrangeBars(bool isCompact);

    MainWindowBase& window_;
    Document& document_;
    const Appearance& appearance_;
    const Course& course_;
    const QuizController& quiz_;
    QAction& nextAction_;
    QWidget* contentWidget_;
    QBoxLayout* controlLayout_;
    int minContentHeight_ = 0;
    RichTextLabel* captionLabel_;
    RichTextLabel* formulaLabel_;
    QuantityBar* quantityBar_;
    QToolButton* titleButton_;
    QLabel* progressLabel_;
    QLabel* scoreLabel_;
    QLabel* hintLabel_;
    QToolButton* commitButton_;
    QToolButton* resetStepButton_;
    QToolButton* resetLessonButton_;
    QToolButton* allControlsButton_;
    QToolButton* retryButton_;
    QToolButton* practiceButton_;
    StepPager* pager_;
    QWidget* actionBar_;
    QWidget* navigationBar_;
    std::optional<bool> isCompact_; ///< The argument of the last arrangeBars().
};

} // namespace basislab
