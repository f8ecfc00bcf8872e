#include "ui/lessons/progress_commands.h"

#include "ui/controls/long_task.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/workspace.h"
#include "ui/panels/main_window_base.h"
#include "ui/session/progress_transfer.h"

#include <QFileInfo>
#include <QMenu>

namespace basislab {
namespace {

void exportProgressFile(MainWindowBase& window, const ProgressArchive& archive, const QString& path) {
    const auto reportSaved = [&window, path] {
        window.document().status().postMessage("Saved your progress as “" + QFileInfo(path).fileName() +
                                               "”.");
    };
    startLongTask(window, "Saving…", [&window, archive, path, reportSaved] {
        saveProgress(archive, path);
        return [&window, path, reportSaved] { confirmSaved(window, path, reportSaved); };
    });
}

/// Merges `importedArchive` into the stored progress. If they conflict, asks which of them takes precedence.
void mergeProgressArchive(MainWindowBase& window, Course& course, QuizController& quiz,
                          const ProgressArchive& importedArchive) {
    const ProgressArchive localArchive = collectProgress(window.document(), course, quiz);
    const auto makeMerge = [&](ConflictPolicy policy) -> Continuation {
        return [&window, &course, &quiz, updates = selectUpdates(localArchive, importedArchive, policy)] {
            if (const auto result = applyProgress(updates, window.document(), course, quiz)) {
                window.document().status().postMessage("Restored your progress.");
            } else {
                showError(window, result.error());
            }
        };
    };
    const int conflictCount = countConflicts(localArchive, importedArchive);
    if (conflictCount == 0) {
        makeMerge(ConflictPolicy::useImported)();
        return;
    }
    showQuestion(
        window,
        QString("The file differs in %1 of your answers and changed steps. Which do you want to keep?")
            .arg(conflictCount),
        {{.button = QMessageBox::No, .continuation = makeMerge(ConflictPolicy::keepLocal), .label = "&Mine"},
         {.button = QMessageBox::Yes,
          .continuation = makeMerge(ConflictPolicy::useImported),
          .label = "The &file's"},
         {.button = QMessageBox::Cancel}});
}

} // namespace

void addProgressCommands(MainWindowBase& window, Workspace& workspace, Course& course, QuizController& quiz) {
    const auto exportFile = [&window, &course, &quiz](const QString& path) {
        exportProgressFile(window, collectProgress(window.document(), course, quiz), path);
    };
    const auto restoreFile = [&window, &course, &quiz](const QString& path) {
        startLongTask(window, "Opening…", [&window, &course, &quiz, path] {
            return [&window, &course, &quiz, archive = openProgress(path)] {
                mergeProgressArchive(window, course, quiz, archive);
            };
        });
    };
    workspace.registerFileType(progressSuffix, restoreFile);
    window.getMenu(MenuId::lessons).addSeparator();
    window.addCommand(MenuId::lessons, "Export progress…", {}, [&window, exportFile] {
        promptForSavePath(window, "Export progress", findUnusedPath("progress", progressSuffix),
                          "BasisLab progress", progressSuffix, exportFile);
    });
    window.addCommand(MenuId::lessons, "Restore progress…", {}, [&window, restoreFile] {
        promptForOpenPath(window, "Restore progress", "BasisLab progress (*" + progressSuffix + ")",
                          restoreFile);
    });
}

} // namespace basislab
