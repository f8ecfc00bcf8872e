#include "ui/session/save_tracker.h"

#include "ui/session/changes.h"

#include <QFileInfo>
#include <QUuid>

namespace basislab {
namespace {

bool hasUserData(const Scene& scene) {
    return scene.data.getFixedPointCount() > 0 || !scene.display.pinnedCurves->empty() ||
           !scene.display.manualWeights->empty() || scene.model.getPrior().isGeneral() ||
           !scene.comparison.comparedModels->empty();
}

bool isSceneUnsaved(const DocumentSource& source, const Scene& scene) {
    return !source.scene || isModified(*source.scene, scene);
}

} // namespace

bool SaveTracker::isBundledLesson() const {
    const LessonPlayback& playback = document_.playback();
    return playback.isActive() && document_.source().file.path.isEmpty() &&
           playback.lesson() == document_.source().lesson;
}

bool SaveTracker::isUnsaved() const {
    if (!document_.playback().isActive()) {
        return isSceneUnsaved(document_.source(), document_.scene());
    }
    // The answers to homework are stored apart from the lesson.
    return !isBundledLesson() && !document_.playback().lesson().homework &&
           (document_.playback().lesson() != document_.source().lesson ||
            !findModifiedSteps(document_.capturePlayback()).empty());
}

bool SaveTracker::isImportDestructive() const {
    // An import during a lesson keeps the document, and an import into a scene preserves its settings.
    return !document_.playback().isActive() &&
           (!document_.source().file.path.isEmpty() || hasUserData(document_.scene()));
}

std::vector<SaveTracker::Replacement> SaveTracker::findUnsavedReplacements() const {
    std::vector<Replacement> result;
    std::ranges::copy_if(replacements_, std::back_inserter(result), [this](const Replacement& replacement) {
        return !replacement.successor.expired() && replacement.historyIndex <= document_.history().index() &&
               isSceneUnsaved(*replacement.source, replacement.replacedScene.scene);
    });
    return result;
}

QString SaveTracker::formatTitle() const {
    const LessonPlayback& playback = document_.playback();
    const QString name = playback.isActive() ? QString::fromStdString(playback.lesson().title)
                                             : QFileInfo(document_.source().file.path).fileName();
    const bool hasUnsavedWork = isUnsaved() || !findUnsavedReplacements().empty();
    return (hasUnsavedWork ? "• " : "") + (name.isEmpty() ? "Untitled" : name.simplified());
}

void SaveTracker::replaceScene(const DocumentSnapshot& snapshot, const DocumentSource& source) {
    Replacement replacement{
        .replacedScene = {.id = QUuid::createUuid().toString(QUuid::Id128), .scene = document_.scene()},
        .source = document_.history().state().source};
    if (document_.replaceDocument("Example", snapshot.scene, snapshot.playback, source) &&
        hasUserData(replacement.replacedScene.scene)) {
        replacement.successor = document_.history().state().source;
        replacement.historyIndex = document_.history().index();
        std::erase_if(replacements_, [](const Replacement& other) { return other.successor.expired(); });
        replacements_.push_back(std::move(replacement));
        emit replacementAdded();
    }
}

SessionState SaveTracker::captureSessionState() const {
    const DocumentSource& source = document_.source();
    SessionState state{.snapshot = captureSnapshot(),
                       .fileName = QFileInfo(source.file.path).fileName(),
                       .isSceneSaved = !isSceneUnsaved(source, document_.scene()),
                       .isLessonSaved = document_.playback().lesson() == source.lesson};
    std::ranges::transform(findUnsavedReplacements(), std::back_inserter(state.replacedScenes),
                           &Replacement::replacedScene);
    return state;
}

void SaveTracker::restoreReplacedScenes(const std::vector<ReplacedScene>& scenes) {
    if (scenes.empty()) {
        return;
    }
    const DocumentSnapshot snapshot{.scene = document_.scene(), .playback = document_.playback()};
    const DocumentSource source = document_.source();
    document_.reset(scenes.front().scene, {}, {});
    for (const ReplacedScene& replacedScene : std::span(scenes).subspan(1)) {
        replaceScene({.scene = replacedScene.scene}, {});
    }
    replaceScene(snapshot, source);
}

} // namespace basislab
