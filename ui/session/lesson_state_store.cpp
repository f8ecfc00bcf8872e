#include "ui/session/lesson_state_store.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/io/scenes/lesson_file.h"
#include "ui/session/catalog.h"
#include "ui/session/changes.h"
#include "ui/session/document.h"
#include "ui/session/progress_migration.h"

#include <QDir>

namespace basislab {
namespace {

LessonPlayback makeUneditedPlayback(int lessonIndex) {
    return {getBuiltInLessons().at(lessonIndex), 0};
}

/// Returns the built-in lesson at `lessonIndex` with the edits of `storedPlayback`, which may be of an
/// earlier revision. Edited steps that the lesson no longer has are appended to it.
LessonPlayback mergeStoredEdits(int lessonIndex, const LessonPlayback& storedPlayback) {
    Lesson lesson = getBuiltInLessons().at(lessonIndex);
    std::map<int, Scene> editedScenes;
    for (const int storedIndex : findModifiedSteps(storedPlayback)) {
        LessonStep step = storedPlayback.lesson().steps[storedIndex];
        step.id = step.id.empty() ? getReleasedStepId(storedIndex) : step.id;
        if (!findStepIndex(lesson, step.id)) {
            lesson.steps.append(step);
        }
        editedScenes[findStepIndex(lesson, step.id).value()] = storedPlayback.getStepScene(storedIndex);
    }
    LessonPlayback playback(lesson, 0);
    for (const auto& [stepIndex, scene] : editedScenes) {
        playback.saveStepEdits(stepIndex, scene);
    }
    return playback;
}

} // namespace

LessonStateStore::LessonStateStore(QString directory) : directory_(std::move(directory)) {
    connect(&writer_, &DebouncedWriter::failed, this, &LessonStateStore::failed);
}

QString LessonStateStore::getFilePath(int lessonIndex) const {
    return directory_ + "/" + listLessonIds().at(lessonIndex) + ".json";
}

std::expected<LessonPlayback, QString> LessonStateStore::readPlayback(int lessonIndex) const {
    const QString path = getFilePath(lessonIndex);
    if (!QFile::exists(path)) {
        return makeUneditedPlayback(lessonIndex);
    }
    try {
        const LessonPlayback storedPlayback = openPlayback(path);
        validateForWindow(storedPlayback.currentStep().scene, storedPlayback);
        return mergeStoredEdits(lessonIndex, storedPlayback);
    } catch (const InputError& error) {
        return std::unexpected(QString("Cannot read the lesson edits in %1: %2")
                                   .arg(QDir::toNativeSeparators(path), QString::fromUtf8(error.what())));
    }
}

LessonPlayback LessonStateStore::loadPlayback(int lessonIndex) {
    if (!playbacks_.contains(lessonIndex)) {
        const auto result = readPlayback(lessonIndex);
        LessonPlayback playback = makeUneditedPlayback(lessonIndex);
        for (const int stepIndex : findModifiedSteps(result.value_or(playback))) {
            if (stepIndex < playback.stepCount()) {
                playback.saveStepEdits(stepIndex, result->getStepScene(stepIndex));
            }
        }
        playbacks_[lessonIndex] = playback;
        if (!result) {
            emit failed(result.error());
        }
    }
    return playbacks_[lessonIndex];
}

void LessonStateStore::storePlayback(int lessonIndex, const LessonPlayback& playback) {
    const LessonPlayback previousPlayback = loadPlayback(lessonIndex);
    playbacks_[lessonIndex] = playback;
    for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
        const Scene& scene = playback.getStepScene(stepIndex);
        const Scene& originalScene = playback.lesson().steps[stepIndex].scene;
        const Scene& previousScene = previousPlayback.getStepScene(stepIndex);
        if (scene != previousScene &&
            (isModified(originalScene, scene) || isModified(originalScene, previousScene))) {
            pendingEdits_[lessonIndex][stepIndex] = scene;
            writer_.scheduleWrite(computeAutosaveDelay(scene.data));
        }
    }
}

void LessonStateStore::reportRenamedFile(const QString& newPath) {
    const QString message = QString("The file with your earlier edits of this lesson cannot be read. It was "
                                    "renamed to “%1”, and your edits are now saved in a new file.")
                                .arg(QDir::toNativeSeparators(newPath));
    // Posted separately from the write's completion, which DebouncedWriter::flush() may discard.
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Qt deletes the slot object.
    QMetaObject::invokeMethod(this, [this, message] { emit failed(message); }, Qt::QueuedConnection);
}

void LessonStateStore::writeEdits(const Edits& edits) {
    for (const auto& [lessonIndex, scenes] : edits) {
        const auto storedPlayback = readPlayback(lessonIndex);
        if (!storedPlayback) {
            reportRenamedFile(renameDamagedFile(getFilePath(lessonIndex)));
        }
        LessonPlayback playback = storedPlayback.value_or(makeUneditedPlayback(lessonIndex));
        for (const auto& [stepIndex, scene] : scenes) {
            playback.saveStepEdits(stepIndex, scene);
        }
        if (findModifiedSteps(playback).empty()) {
            QFile::remove(getFilePath(lessonIndex));
        } else {
            createPrivateDirectory(directory_);
            savePlayback(playback, getFilePath(lessonIndex));
        }
    }
}

DebouncedWriter::WriteTask LessonStateStore::makeWriteTask() {
    return [this, edits = pendingEdits_] {
        writeEdits(edits);
        return [this] {
            if (!writer_.hasPendingWork()) {
                pendingEdits_.clear();
            }
        };
    };
}

} // namespace basislab
