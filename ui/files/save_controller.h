#pragma once

#include "ui/controls/dialogs.h"
#include "ui/session/save_tracker.h"

namespace basislab {

/// Runs the dialogs that save a window's document, and the save prompt on closing the window. A member
/// function calls `onDone` after a successful save, after Discard, or if there is nothing to save, and never
/// after Cancel or an error.
class SaveController : public QObject {
public:
    SaveController(SaveTracker& tracker, QWidget& window);

    /// Prompts to save the content that clearing the history would discard: the document, and the unsaved
    /// scenes that the Example command has replaced.
    void offerToSaveAll(const Continuation& onDone);
    /// Prompts to save the document if SaveTracker::differsFromDisk() is true.
    void offerToSaveDocument(const Continuation& onDone);

    /// Saves the lesson if one is active, or else the scene.
    void saveDocument(bool asksForPath);
    /// Saves the current scene. During a lesson, saves a copy and always prompts for a path.
    void saveScene(bool asksForPath, const Continuation& onDone = {});
    /// Saves the lesson. If steps have been edited, first asks whether to include the edits.
    void saveLesson(bool asksForPath, const Continuation& onDone = {});

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct SaveRequest {
        std::shared_ptr<DocumentSource> source; ///< The source that is updated after saving.
        DocumentSource content;                 ///< Holds the scene to save, or else the lesson.
        Continuation onDone;

        QString getTypeName() const { return content.scene ? "scene" : "lesson"; }
    };

    void offerToSaveReplacedScenes(const Continuation& onDone);
    void writeLessonWithEdits(bool asksForPath, const Continuation& onDone);
    void writeLesson(bool asksForPath, const Continuation& onDone);
    void choosePath(const SaveRequest& request, bool asksForPath);
    void writeFile(const SaveRequest& request, const QString& path);

    SaveTracker& tracker_;
    Document& document_;
    QWidget& window_;
    bool isCloseConfirmed_ = false;
};

} // namespace basislab
