#pragma once

#include "core/scene/lesson.h"

#include <QString>

namespace basislab {

/// A window's content: a scene, and the playback of the active lesson if there is one.
struct DocumentSnapshot {
    Scene scene;
    LessonPlayback playback;

    static DocumentSnapshot fromPlayback(const LessonPlayback& playback) {
        return {playback.getStepScene(playback.stepIndex()), playback};
    }

    bool operator==(const DocumentSnapshot&) const = default;
};

/// The maximum link length in bytes. Mail clients and course sites truncate longer links.
constexpr qsizetype maxLinkByteCount = 8'000;

/// Encodes the scene, or the original lesson and the current step number, in characters that are safe in URLs
/// and in HTML.
QByteArray encodeSnapshot(const DocumentSnapshot& snapshot);
bool isEncodedSnapshot(const QByteArray& text);
/// Decodes the output of encodeSnapshot(). Throws InputError if `text` is corrupt or fails
/// validateForWindow().
DocumentSnapshot decodeSnapshot(const QByteArray& text);

} // namespace basislab
