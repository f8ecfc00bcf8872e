#include "ui/session/session_state.h"

#include "core/io/file_io.h"
#include "core/io/scenes/json_file.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "ui/session/document.h"

#include <QDir>

namespace basislab {
namespace {

constexpr JsonFormat sessionFormat{.name = "basislab-session", .displayName = "session", .version = 1};
constexpr QLatin1StringView sessionFileName("session.json");
constexpr QLatin1StringView sceneFileName("/scene.basislab");
constexpr QLatin1StringView playbackFileName("/lesson.json");
/// The lesson's file name in version 1.0.
constexpr QLatin1StringView legacyLessonFileName("/as-left.basislesson");

QString getReplacedFileName(const QString& id) {
    return "replaced-" + id + sceneSuffix;
}

int countRevealedItems(LessonPlayback playback) {
    int revealedCount = 0;
    for (; playback.hasRevealedItems(); playback.hideLastItem()) {
        ++revealedCount;
    }
    return revealedCount;
}

void writeSnapshot(const QString& directory, const DocumentSnapshot& snapshot) {
    if (snapshot.playback.isActive()) {
        savePlayback(snapshot.playback, directory + playbackFileName);
    } else {
        saveScene(snapshot.scene, directory + sceneFileName);
    }
    QFile::remove(directory + (snapshot.playback.isActive() ? sceneFileName : playbackFileName));
}

} // namespace

bool containsSnapshot(const QString& directory) {
    return QFile::exists(directory + sceneFileName) || QFile::exists(directory + playbackFileName);
}

DocumentSnapshot readSnapshot(const QString& directory) {
    DocumentSnapshot snapshot;
    if (QFile::exists(directory + playbackFileName)) {
        snapshot = DocumentSnapshot::fromPlayback(openPlayback(directory + playbackFileName));
    } else if (QFile::exists(directory + legacyLessonFileName)) {
        snapshot = DocumentSnapshot::fromPlayback({openLesson(directory + legacyLessonFileName), 0});
    } else {
        snapshot.scene = openScene(directory + sceneFileName);
    }
    validateForWindow(snapshot.scene, snapshot.playback);
    return snapshot;
}

void writeSessionState(const QString& directory, const SessionState& state) {
    QDir().mkpath(directory);
    QDir files(directory);
    QStringList obsoleteFiles = files.entryList({getReplacedFileName("*")}, QDir::Files);
    QJsonArray replacedIds;
    for (const auto& [id, scene] : state.replacedScenes) {
        if (!obsoleteFiles.removeOne(getReplacedFileName(id))) {
            saveScene(scene, files.filePath(getReplacedFileName(id)));
        }
        replacedIds << id;
    }
    // Write session.json first, because writeSnapshot() may overwrite the only other copy of a replaced
    // scene.
    writeAtomically(files.filePath(sessionFileName),
                    sessionFormat.write({{"file-name", state.fileName},
                                         {"scene-saved", state.isSceneSaved},
                                         {"lesson-saved", state.isLessonSaved},
                                         {"unfolded", countRevealedItems(state.snapshot.playback)},
                                         {"replaced", replacedIds}}));
    writeSnapshot(directory, state.snapshot);
    for (const QString& name : obsoleteFiles) {
        files.remove(name);
    }
}

SessionState readSessionState(const QString& directory) {
    const QDir files(directory);
    SessionState state{.snapshot = readSnapshot(directory)};
    if (!files.exists(sessionFileName)) {
        return state;
    }
    const JsonNode json = sessionFormat.read(readFileBytes(files.filePath(sessionFileName))).content;
    state.fileName = QString::fromStdString(json["file-name"].toString());
    state.isSceneSaved = json["scene-saved"].toBool();
    state.isLessonSaved = json["lesson-saved"].toBool();
    LessonPlayback& playback = state.snapshot.playback;
    for (int remainingCount = json["unfolded"].value().toInt();
         remainingCount > 0 && playback.isActive() && !playback.isAnswerShown(); --remainingCount) {
        playback.revealNext();
    }
    for (const JsonNode& item : json["replaced"].getItems()) {
        const QString id = QString::fromStdString(item.toString());
        state.replacedScenes.push_back(
            {.id = id, .scene = openScene(files.filePath(getReplacedFileName(id)))});
        validateForWindow(state.replacedScenes.back().scene);
    }
    return state;
}

} // namespace basislab
