#pragma once

#include "ui/session/document_snapshot.h"

namespace basislab {

/// An unsaved scene that the Example command has replaced. Only Undo can restore it.
struct ReplacedScene {
    QString id; ///< A unique part of the scene's file name, so that the file is written only once.
    Scene scene;
};

/// The state that a window needs to resume after a reload or a crash.
struct SessionState {
    DocumentSnapshot snapshot;
    QString fileName; ///< Without its directory. Empty if the document has no file.
    bool isSceneSaved = false;
    bool isLessonSaved = false;
    std::vector<ReplacedScene> replacedScenes; ///< Oldest first.
};

bool containsSnapshot(const QString& directory);
/// Reads the snapshot in `directory`. Throws InputError if it is unreadable or fails validateForWindow().
DocumentSnapshot readSnapshot(const QString& directory);

/// Writes `state` to `directory`, which holds only that state.
void writeSessionState(const QString& directory, const SessionState& state);
/// Reads the state in `directory`, where session.json is optional. Throws InputError if the content is
/// invalid.
SessionState readSessionState(const QString& directory);

} // namespace basislab
