#include "ui/session/recovery_store.h"

#include "core/io/file_io.h"
#include "ui/session/changes.h"

#include <QDir>
#include <QUuid>

namespace basislab {
namespace {

/// Tries to acquire `lock`, and returns whether it succeeded. A lock is stale only if its process has ended,
/// regardless of age. Qt cannot query processes on another host, but removing a lock file fails while such a
/// process holds it.
bool acquireLock(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.tryLock(0) || (lock.removeStaleLockFile() && lock.tryLock(0));
}

} // namespace

RecoveryStore::Policy makeDesktopRecoveryPolicy(SaveTracker& tracker) {
    const auto needsBackup = [&tracker, &document = tracker.document()] {
        // The LessonStateStore already holds the edits to a built-in lesson, and the HomeworkStore each
        // student's answers.
        return document.playback().isActive()
                   ? !tracker.isBundledLesson() && !document.playback().lesson().homework
                   : document.scene() != Scene();
    };
    const auto applyState = [&tracker](SessionState state) {
        // If the scene is an unedited example, restore the scene that it replaced instead.
        if (state.isSceneSaved && !state.snapshot.playback.isActive() && !state.replacedScenes.empty()) {
            state.snapshot.scene = state.replacedScenes.back().scene;
            state.replacedScenes.pop_back();
        }
        tracker.document().reset(state.snapshot.scene, state.snapshot.playback, DocumentSource());
        tracker.restoreReplacedScenes(state.replacedScenes);
    };
    return {.candidatePatterns = {"*"}, .needsBackup = needsBackup, .applyState = applyState};
}

RecoveryStore::RecoveryStore(SaveTracker& tracker, const QString& rootDirectory, Policy policy)
    : tracker_(tracker), rootDirectory_(rootDirectory), policy_(std::move(policy)),
      directory_(rootDirectory + "/" + policy_.directoryPrefix + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(directory_ + ".lock") {
    createPrivateDirectory(rootDirectory);
    acquireLock(lock_);
    if (!policy_.inheritedDirectory.isEmpty()) {
        QDir().rename(policy_.inheritedDirectory, directory_);
    }
    Document& document = tracker.document();
    connect(&document, &Document::changed, this,
            [this, &document] { writer_.scheduleWrite(computeAutosaveDelay(document.scene().data)); });
    connect(&writer_, &DebouncedWriter::failed, &document.status(), &StatusChannel::postMessage);
    writer_.scheduleWrite(500);
}

RecoveryStore::~RecoveryStore() {
    writer_.stopRunningWrite();
    if (policy_.removesOnExit) {
        QDir(directory_).removeRecursively();
    }
}

DebouncedWriter::WriteTask RecoveryStore::makeWriteTask() const {
    return [needsBackup = policy_.needsBackup(), path = directory_, state = tracker_.captureSessionState()] {
        if (needsBackup || !state.replacedScenes.empty()) {
            writeSessionState(path, state);
        } else {
            QDir(path).removeRecursively();
        }
        return [] {};
    };
}

void RecoveryStore::flushIfRemoved() {
    if (!containsSnapshot(directory_)) {
        writer_.flush();
    }
}

QString RecoveryStore::lockNextCandidate() {
    const QDir root(rootDirectory_);
    for (const QString& name :
         root.entryList(policy_.candidatePatterns, QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        const QString path = root.filePath(name);
        auto lock = std::make_unique<QLockFile>(path + ".lock");
        if (containsSnapshot(path) && path != directory_ && acquireLock(*lock)) {
            candidateLock_ = std::move(lock);
            return candidateDirectory_ = path;
        }
    }
    return {};
}

DebouncedWriter::WriteTask RecoveryStore::restoreState(const SessionState& state) {
    policy_.applyState(state);
    writer_.stopRunningWrite();
    return makeWriteTask();
}

void RecoveryStore::removeCandidate() {
    // Without a candidate, `candidateDirectory_` may be empty, which QDir treats as the working directory.
    if (candidateLock_) {
        QDir(candidateDirectory_).removeRecursively();
        candidateLock_.reset();
    }
}

} // namespace basislab
