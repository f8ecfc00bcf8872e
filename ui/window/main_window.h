#pragma once

#include "ui/files/workspace.h"
#include "ui/panels/main_window_base.h"
#include "ui/session/course.h"
#include "ui/session/quiz_controller.h"

namespace basislab {

/// The application window: a MainWindowBase with the session objects and all menu commands.
class MainWindow : public MainWindowBase {
    Q_OBJECT

public:
    /// Answers, progress and edits to the built-in lessons are stored in `lessonStateDirectory`.
    MainWindow(Document& document, Appearance& appearance, const QString& lessonStateDirectory);

    SaveTracker& saveTracker() const { return *saveTracker_; }
    Workspace& workspace() const { return *workspace_; }
    Course& course() const { return *course_; }
    QuizController& quizController() const { return *quiz_; }
    bool hasPendingWork() const override {
        return MainWindowBase::hasPendingWork() || quiz_->hasPendingWork();
    }

private:
    SaveTracker* saveTracker_;
    Workspace* workspace_;
    Course* course_;
    QuizController* quiz_;
};

} // namespace basislab
