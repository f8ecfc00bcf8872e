#include "ui/window/main_window.h"

#include "ui/controls/latin_keys.h"
#include "ui/editor/editor_commands.h"
#include "ui/export/export_commands.h"
#include "ui/files/file_commands.h"
#include "ui/lessons/homework_commands.h"
#include "ui/lessons/lesson_commands.h"
#include "ui/lessons/progress_commands.h"
#include "ui/platform/hosting.h"
#include "ui/window/window_commands.h"

namespace basislab {

MainWindow::MainWindow(Document& document, Appearance& appearance, const QString& lessonStateDirectory)
    : MainWindowBase(document, appearance), saveTracker_(new SaveTracker(document, this)),
      workspace_(new Workspace(*saveTracker_, *this)),
      course_(new Course(*saveTracker_, lessonStateDirectory,
                         std::bind_front(&SaveController::offerToSaveAll, &workspace_->saveController()),
                         this)),
      quiz_(new QuizController(document, lessonStateDirectory, this)) {
    const auto updateTitle = [this] {
        // Qt treats [*] as the placeholder of its modification mark, unless it is doubled.
        setWindowTitle(saveTracker_->formatTitle().replace("[*]", "[*][*]") + " – BasisLab");
    };
    document.observeChanges(this, updateTitle);
    connect(saveTracker_, &SaveTracker::replacementAdded, this, updateTitle);
    addSceneCommands(*this, *workspace_);
    addFileCommands(*this, *workspace_);
    addLessonCommands(*this, *workspace_, *course_, *quiz_);
    addHomeworkCommands(*this, *workspace_, *quiz_);
    addProgressCommands(*this, *workspace_, *course_, *quiz_);
    addViewCommands(*this);
    addExportCommands(*this);
    addFormulaPanel(*this);
    addEditorCommands(*this, *workspace_, *saveTracker_);
    addHelpCommands(*this);
    if (!platform::getPageContext()) {
        addCommand(MenuId::file, "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); });
    }
    installLatinKeyFilter(*this);
}

} // namespace basislab
