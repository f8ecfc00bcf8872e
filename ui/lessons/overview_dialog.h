#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/session/course.h"
#include "ui/session/practice_session.h"
#include "ui/session/quiz_controller.h"

#include <QDialog>

class QAbstractButton;
class QLabel;
class QLineEdit;
class QListWidget;

namespace basislab {

/// Lists the lessons and their steps with the student's results, for the whole course, a path, the mistakes
/// or a search. Accepting opens the selected step, and makes Next follow the selected path.
class OverviewDialog : public QDialog {
    Q_OBJECT

public:
    OverviewDialog(MainWindowBase& window, Course& course, QuizController& quiz);

    void accept() override;

signals:
    /// `typeIndex` is −1 if no problem type of the set is selected.
    void practiceRequested(const QString& setTitle, int typeIndex);

private:
    QLayout* makeFilterButtons();
    /// Returns the steps of `lesson` that match the search and the filter.
    std::vector<int> listMatchingSteps(const Lesson& lesson) const;
    void populateLessonList();
    void addHeading(const QString& text);
    void addPracticeRow(const PracticeSet& set);
    void populateStepList();
    void updateDescription();
    const Lesson* getSelectedLesson() const;
    bool isActiveLesson(const Lesson& lesson) const;

    MainWindowBase& window_;
    Course& course_;
    QuizController& quiz_;
    const ProgressStore& progressStore_;
    LessonPlayback playback_;
    QString pathId_ = Course::getPathId();
    bool showsMistakes_ = false;
    std::vector<const Lesson*> lessonByRow_; ///< Null for a heading row or a practice row.
    std::map<int, PracticeSet> practiceSetByRow_;
    std::vector<int> stepIndexByRow_;
    QLineEdit* searchField_;
    QLabel* descriptionLabel_;
    QLabel* scoreLabel_;
    QListWidget* lessonList_;
    QListWidget* stepList_;
    QAbstractButton* acceptButton_ = nullptr;
};

} // namespace basislab
