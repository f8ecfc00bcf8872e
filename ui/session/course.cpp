#include "ui/session/course.h"

#include "ui/session/changes.h"

#include <QSettings>
#include <QStandardPaths>

namespace basislab {

QString getDefaultProgressDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/lessons";
}

Course::Course(SaveTracker& tracker, const QString& progressDirectory, SavePrompt offerToSave,
               QObject* parent)
    : QObject(parent), tracker_(tracker), document_(tracker.document()), offerToSave_(std::move(offerToSave)),
      stateStore_(progressDirectory) {
    connect(&document_, &Document::changed, this, [this] {
        if (const std::optional<int> lessonIndex = findCurrentIndex()) {
            stateStore_.storePlayback(*lessonIndex, document_.capturePlayback());
            if (std::exchange(lastLessonIndex_, lessonIndex) != lessonIndex) {
                QSettings().setValue("lastLesson", listLessonIds().at(*lessonIndex));
            }
        }
    });
    // Queued, because the Document::changed() signal that follows the message would hide it.
    connect(&stateStore_, &LessonStateStore::failed, &document_.status(), &StatusChannel::postMessage,
            Qt::QueuedConnection);
}

std::optional<int> Course::findCurrentIndex() const {
    return tracker_.isBundledLesson() ? findCourseIndex(document_.playback().lesson()) : std::nullopt;
}

void Course::startLesson(const LessonPlayback& playback, const std::function<void()>& onStarted) {
    offerToSave_([this, playback, onStarted] {
        const int lessonIndex = findCourseIndex(playback.lesson()).value();
        const LessonPlayback storedPlayback = stateStore_.loadPlayback(lessonIndex);
        LessonPlayback mergedPlayback(storedPlayback.lesson(), playback.stepIndex());
        for (const int stepIndex : findModifiedSteps(storedPlayback)) {
            mergedPlayback.saveStepEdits(stepIndex, storedPlayback.getStepScene(stepIndex));
        }
        const bool hasStoredEdits = !findModifiedSteps(mergedPlayback).empty();
        for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
            if (playback.getStepScene(stepIndex) != playback.lesson().steps[stepIndex].scene) {
                mergedPlayback.saveStepEdits(stepIndex, playback.getStepScene(stepIndex));
            }
        }
        for (LessonPlayback remainingPlayback = playback; remainingPlayback.hasRevealedItems();
             remainingPlayback.hideLastItem()) {
            mergedPlayback.revealNext();
        }
        predecessors_.clear();
        document_.reset(mergedPlayback.getStepScene(mergedPlayback.stepIndex()), mergedPlayback,
                        {.lesson = mergedPlayback.lesson()});
        if (hasStoredEdits) {
            QTimer::singleShot(0, &document_, [&document = document_] {
                document.status().postMessage(
                    "This lesson is as you left it. Reset brings back the original.");
            });
        }
        if (onStarted) {
            onStarted();
        }
    });
}

QString Course::getLastLessonId() {
    const QString id = QSettings().value("lastLesson").toString();
    return !id.isEmpty() && listLessonIds().contains(id) ? id : QString();
}

QString Course::getPathId() {
    const QSettings settings;
    // "followsShortPath" is the setting of the versions that had one path.
    const QString id =
        settings.value("coursePath", settings.value("followsShortPath").toBool() ? "short" : "").toString();
    return findCoursePath(id) ? id : QString();
}

void Course::setPathId(const QString& pathId) {
    QSettings().setValue("coursePath", pathId);
    emit lessonOrderChanged();
}

const CoursePath* Course::findCurrentPath() const {
    const CoursePath* path = findCoursePath(getPathId());
    const QString lessonId = QString::fromStdString(document_.playback().lesson().id);
    return path != nullptr && isActive() && path->lessonIds.contains(lessonId) ? path : nullptr;
}

std::optional<int> Course::findAdjacentIndex(int direction) const {
    const std::optional<int> currentIndex = findCurrentIndex();
    if (!currentIndex || direction < 0) {
        return currentIndex && predecessors_.contains(*currentIndex)
                   ? std::optional(predecessors_.at(*currentIndex))
                   : std::nullopt;
    }
    const QStringList ids = listLessonIds();
    const CoursePath* path = findCurrentPath();
    const QStringList& orderedIds = path ? path->lessonIds : ids;
    const qsizetype nextIndex = ids.indexOf(orderedIds.value(orderedIds.indexOf(ids[*currentIndex]) + 1));
    return nextIndex < 0 ? std::nullopt : std::optional(static_cast<int>(nextIndex));
}

const Lesson* Course::findAdjacentLesson(int direction) const {
    const std::optional<int> lessonIndex = findAdjacentIndex(direction);
    return lessonIndex ? &getBuiltInLessons().at(*lessonIndex) : nullptr;
}

void Course::goToAdjacentLesson(int direction) {
    const int targetIndex = findAdjacentIndex(direction).value();
    LessonPlayback playback = stateStore_.loadPlayback(targetIndex);
    Scene scene = playback.getStepScene(playback.stepIndex());
    playback.goToStep(direction < 0 ? playback.stepCount() - 1 : 0, scene);
    if (direction > 0) {
        predecessors_[targetIndex] = findCurrentIndex().value();
    } else {
        playback.revealAllLines();
    }
    document_.replaceDocument(direction < 0 ? "Previous lesson" : "Next lesson", scene, playback,
                              {.lesson = playback.lesson()});
}

} // namespace basislab
