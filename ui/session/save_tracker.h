#pragma once

#include "ui/session/document.h"
#include "ui/session/session_state.h"

namespace basislab {

/// Tracks a document's unsaved content, including scenes that the Example command has replaced and that exist
/// only in the undo history.
class SaveTracker : public QObject {
    Q_OBJECT

public:
    /// A record of an unsaved scene that the Example command has replaced.
    struct Replacement {
        ReplacedScene replacedScene;
        std::shared_ptr<DocumentSource> source; ///< The source of the replaced scene.
        /// The source of the replacing history entry. Expires when the history drops that entry.
        std::weak_ptr<DocumentSource> successor;
        int historyIndex = 0; ///< The index of the replacing history entry.
    };

    SaveTracker(Document& document, QObject* parent) : QObject(parent), document_(document) {}

    Document& document() const { return document_; }
    /// Whether the document is a lesson that has no file and equals `source().lesson`, such as a built-in
    /// lesson. Scene edits in such a lesson never cause a save prompt.
    bool isBundledLesson() const;
    /// Whether the document has unsaved content. Always false if isBundledLesson().
    bool isUnsaved() const;
    /// Whether the document is unsaved, or its file has been changed or removed.
    bool differsFromDisk() const { return isUnsaved() || document_.source().file.isOutdated(); }
    /// Whether importing a table would discard the scene's file association or user data: points, pinned
    /// curves, manual weights, a general prior or compared models. Always false during a lesson.
    bool isImportDestructive() const;
    /// Returns the replacements that are not undone and whose scenes are still unsaved, oldest first.
    std::vector<Replacement> findUnsavedReplacements() const;
    /// Returns the lesson title, the file name or "Untitled", prefixed with a bullet if there is unsaved
    /// content.
    QString formatTitle() const;

    /// Switches to `snapshot` in one undo step, and records a Replacement if the replaced scene has user
    /// data.
    void replaceScene(const DocumentSnapshot& snapshot, const DocumentSource& source);
    DocumentSnapshot captureSnapshot() const {
        return {.scene = document_.scene(), .playback = document_.capturePlayback()};
    }
    SessionState captureSessionState() const;
    /// Rebuilds the history, so that repeated Undo restores each of `scenes`, from last to first.
    void restoreReplacedScenes(const std::vector<ReplacedScene>& scenes);

signals:
    void replacementAdded();

private:
    Document& document_;
    std::vector<Replacement> replacements_;
};

} // namespace basislab
