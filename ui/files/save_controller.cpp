#include "ui/files/save_controller.h"

#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/report/feedback.h"
#include "ui/controls/long_task.h"
#include "ui/files/file_dialogs.h"
#include "ui/session/changes.h"
#include "ui/session/recent_files.h"

#include <QEvent>
#include <QFileInfo>
#include <QScopedValueRollback>

namespace basislab {

SaveController::SaveController(SaveTracker& tracker, QWidget& window)
    : QObject(&window), tracker_(tracker), document_(tracker.document()), window_(window) {
    window.installEventFilter(this);
}

void SaveController::offerToSaveAll(const Continuation& onDone) {
    offerToSaveDocument([this, onDone] { offerToSaveReplacedScenes(onDone); });
}

void SaveController::offerToSaveReplacedScenes(const Continuation& onDone) {
    const std::vector<SaveTracker::Replacement> replacements = tracker_.findUnsavedReplacements();
    if (replacements.empty()) {
        onDone();
        return;
    }
    const SaveRequest request{.source = replacements.back().source,
                              .content = {.scene = replacements.back().replacedScene.scene},
                              .onDone = [this, onDone] { offerToSaveReplacedScenes(onDone); }};
    showQuestion(
        window_,
        replacements.size() == 1
            ? QString("Save your scene that Example replaced?")
            : QString("Save your %1 scenes that Example replaced?").arg(replacements.size()),
        {{.button = QMessageBox::Save, .continuation = [this, request] { choosePath(request, true); }},
         {.button = QMessageBox::Discard, .continuation = onDone},
         {.button = QMessageBox::Cancel}});
}

void SaveController::offerToSaveDocument(const Continuation& onDone) {
    if (!tracker_.differsFromDisk()) {
        onDone();
        return;
    }
    const LessonPlayback playback = document_.capturePlayback();
    QString prompt = "Save the changes to this scene?";
    Continuation onSave = [this, onDone] { saveScene(false, onDone); };
    if (playback.isActive() && playback.lesson() != document_.source().lesson) {
        prompt = "Save the changes to this lesson?";
        onSave = [this, onDone] { saveLesson(false, onDone); };
    } else if (playback.isActive()) {
        prompt = QString("Save the changes to %1 of this lesson?")
                     .arg(QString::fromStdString(formatStepList(findModifiedSteps(playback))));
        onSave = [this, onDone] { writeLessonWithEdits(false, onDone); };
    }
    if (!tracker_.isUnsaved()) {
        prompt = QString("“%1” has been changed or removed on the disk. Save what is shown here?")
                     .arg(QFileInfo(document_.source().file.path).fileName());
    }
    showQuestion(window_, prompt,
                 {{.button = QMessageBox::Save, .continuation = onSave},
                  {.button = QMessageBox::Discard, .continuation = onDone},
                  {.button = QMessageBox::Cancel}});
}

void SaveController::saveDocument(bool asksForPath) {
    if (document_.playback().isActive()) {
        saveLesson(asksForPath);
    } else {
        saveScene(asksForPath);
    }
}

void SaveController::saveScene(bool asksForPath, const Continuation& onDone) {
    const auto source = document_.playback().isActive() ? std::make_shared<DocumentSource>()
                                                        : document_.history().state().source;
    choosePath({.source = source, .content = {.scene = document_.scene()}, .onDone = onDone}, asksForPath);
}

void SaveController::saveLesson(bool asksForPath, const Continuation& onDone) {
    const Continuation saveWithoutEdits = [this, asksForPath, onDone] { writeLesson(asksForPath, onDone); };
    const std::vector<int> editedSteps = findModifiedSteps(document_.capturePlayback());
    if (editedSteps.empty() || document_.playback().lesson().homework) {
        saveWithoutEdits();
        return;
    }
    const auto saveWithEdits = [this, asksForPath, onDone] { writeLessonWithEdits(asksForPath, onDone); };
    showQuestion(window_,
                 QString("Keep the changes to %1 in the saved lesson?")
                     .arg(QString::fromStdString(formatStepList(editedSteps))),
                 {{.button = QMessageBox::Yes, .continuation = saveWithEdits, .label = "&Keep"},
                  {.button = QMessageBox::No, .continuation = saveWithoutEdits, .label = "&Leave out"},
                  {.button = QMessageBox::Cancel}});
}

void SaveController::writeLessonWithEdits(bool asksForPath, const Continuation& onDone) {
    // The answer to a homework goal is stored as its difference from the scene that was handed out.
    if (!document_.playback().lesson().homework) {
        document_.editPlayback("Keep the changed steps", [](LessonPlayback& playback, Scene& scene) {
            playback.saveStepEdits(playback.stepIndex(), scene);
            for (const int stepIndex : findModifiedSteps(playback)) {
                playback.commitStepEdits(stepIndex);
            }
        });
    }
    writeLesson(asksForPath, onDone);
}

void SaveController::writeLesson(bool asksForPath, const Continuation& onDone) {
    choosePath({.source = document_.history().state().source,
                .content = {.lesson = document_.playback().lesson()},
                .onDone = onDone},
               asksForPath);
}

void SaveController::choosePath(const SaveRequest& request, bool asksForPath) {
    const FileStamp& file = request.source->file;
    const QString typeName = request.getTypeName();
    const QString suffix = request.content.scene ? sceneSuffix : lessonSuffix;
    const auto askForPath = [this, request, typeName, suffix](const QString& suggestedPath) {
        promptForSavePath(window_, "Save " + typeName, suggestedPath, "BasisLab " + typeName, suffix,
                          [this, request](const QString& path) { writeFile(request, path); });
    };
    if (file.path.isEmpty()) {
        askForPath(findUnusedPath(makeFileName(request.content.lesson.title, typeName), suffix));
    } else if (const QFileInfo info(file.path); file.isOutdated() && info.exists()) {
        showError(
            window_,
            QString("“%1” has been changed by another window or program. Choose where to save this one.")
                .arg(info.fileName()),
            [askForPath, path = findUnusedPath(info.completeBaseName(), suffix)] { askForPath(path); });
    } else if (asksForPath || request.source->needsSaveAs || file.isOutdated()) {
        askForPath(file.path);
    } else {
        writeFile(request, file.path);
    }
}

void SaveController::writeFile(const SaveRequest& request, const QString& path) {
    startLongTask(window_, "Saving…", [this, request, path] {
        DocumentSource savedSource = request.content;
        if (savedSource.scene) {
            basislab::saveScene(*savedSource.scene, path);
        } else {
            basislab::saveLesson(savedSource.lesson, path);
        }
        savedSource.file = FileStamp::fromPath(path);
        const auto markSaved = [this, request, savedSource, path] {
            addRecentFile(path);
            document_.updateSource(*request.source, savedSource);
            document_.status().postMessage(
                QString("Saved the %1 as “%2”.").arg(request.getTypeName(), QFileInfo(path).fileName()));
            if (request.onDone) {
                request.onDone();
            }
        };
        return [this, path, markSaved] { confirmSaved(window_, path, markSaved); };
    });
}

bool SaveController::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Close || isCloseConfirmed_ ||
        (!tracker_.differsFromDisk() && tracker_.findUnsavedReplacements().empty())) {
        return false;
    }
    event->ignore();
    offerToSaveAll([this] {
        const QScopedValueRollback rollback(isCloseConfirmed_, true);
        window_.close();
    });
    return true;
}

} // namespace basislab
