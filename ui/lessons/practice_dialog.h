#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/session/practice_session.h"

#include <QDialog>

class QComboBox;
class QGridLayout;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace basislab {

class RichTextLabel;

/// Shows one practice problem at a time, with a field for each answer, and then its worked solution.
class PracticeDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts with the set named `setTitle`, or with all problems if there is none. `showScene` opens the
    /// calculation of a problem in the window.
    PracticeDialog(MainWindowBase& window, ProgressStore& store, const QString& setTitle,
                   const std::function<void(const Scene&)>& showScene);

    const PracticeSession& session() const { return *session_; }
    /// Shows a new problem of the type at `typeIndex` in the current set.
    void startProblem(int typeIndex);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct AnswerRow {
        RichTextLabel* label;
        QLineEdit* field;
    };

    QWidget* makeProblemPage();
    void startSet(int setIndex);
    void showProblem();
    void submitResponses();
    /// Shows the input widgets while the problem is open, or else its feedback, and updates the set's
    /// results.
    void showOutcome();

    MainWindowBase& window_;
    ProgressStore& store_;
    std::vector<PracticeSet> sets_;
    std::unique_ptr<PracticeSession> session_;
    QComboBox* setBox_;
    QComboBox* typeBox_;
    QScrollArea* scrollArea_;
    RichTextLabel* statementLabel_;
    QGridLayout* answerLayout_;
    std::vector<AnswerRow> answerRows_;
    QLabel* hintLabel_;
    RichTextLabel* feedbackLabel_;
    QLabel* resultLabel_;
    QPushButton* checkButton_;
    QPushButton* solutionButton_;
    QPushButton* calculationButton_;
    QPushButton* nextButton_;
};

} // namespace basislab
