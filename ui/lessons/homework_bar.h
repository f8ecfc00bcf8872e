#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/session/quiz_controller.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace basislab {

/// The student's panel in a homework copy: it asks for the name, lists the answered questions, and hands in.
class HomeworkBar : public QFrame {
public:
    HomeworkBar(MainWindowBase& window, const QuizController& quiz);

private:
    void updateContent();
    void populateQuestionMenu(QMenu& menu);
    /// Restarts the homework with the data and the stored answers of the student `name`.
    void selectStudent(const QString& name);
    void confirmHandIn();
    void saveSubmission();

    MainWindowBase& window_;
    Document& document_;
    const HomeworkStore& store_;
    QLabel* statusLabel_;
    QLineEdit* nameEdit_;
    QToolButton* startButton_;
    QToolButton* questionsButton_;
    QToolButton* handInButton_;
};

} // namespace basislab
