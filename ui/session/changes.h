#pragma once

// Detection of the user's modifications.

#include "core/scene/lesson.h"

namespace basislab {

/// Whether `currentScene` differs from `originalScene` by more than a tab switch.
bool isModified(const Scene& originalScene, const Scene& currentScene);

/// Returns the indices of the steps whose edited scene differs from the lesson's original.
std::vector<int> findModifiedSteps(const LessonPlayback& playback);

/// Returns the delay from an edit of a scene with `data` to its autosave, in milliseconds. The delay grows
/// with the table's training row count, because writing a million points takes a second.
inline int computeAutosaveDelay(const Data& data) {
    return 500 + data.table->training.size() / 100;
}

} // namespace basislab
