#include "ui/session/web_session.h"

#include "core/base/input_error.h"
#include "ui/session/catalog.h"
#include "ui/session/changes.h"
#include "ui/session/progress_migration.h"

#include <QCryptographicHash>
#include <QDir>

#include <format>

namespace basislab {
namespace {

QString computeShortHash(const QByteArray& content) {
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().left(16);
}

/// Returns the playback stored in `directory`, or an inactive playback if it has no readable lesson.
LessonPlayback readStoredPlayback(const QString& directory) {
    try {
        return readSnapshot(directory).playback;
    } catch (const InputError&) {
        return {};
    }
}

/// Returns the current revision of the built-in lesson of `playback`, at the same step. Returns an inactive
/// playback if `playback` is not of a built-in lesson.
LessonPlayback findRevisedPlayback(const LessonPlayback& playback) {
    const bool hasIds = !playback.lesson().id.empty();
    const QString lessonId =
        QString::fromStdString(hasIds ? playback.lesson().id : findReleasedLessonId(playback.lesson().title));
    if (!listLessonIds().contains(lessonId)) {
        return {};
    }
    const Lesson lesson = loadBuiltInLesson(lessonId);
    const std::string stepId = hasIds ? playback.currentStep().id : getReleasedStepId(playback.stepIndex());
    return {lesson, findStepIndex(lesson, stepId).value_or(0)};
}

} // namespace

WebSession::WebSession(SaveTracker& tracker, Course& course, const platform::PageContext& page,
                       const QString& dataDirectory)
    : tracker_(tracker), document_(tracker.document()), course_(course), dataDirectory_(dataDirectory) {
    readPageContent(page);
    stashDirectory_ = dataDirectory + "/pages/" + contentHash_;
    const QString rootDirectory = dataDirectory + "/recovery";
    const QString addressHash =
        computeShortHash(page.address.toUtf8() + (isEncodedSnapshot(page.fragment) ? page.fragment : ""));
    resetToPageContent();
    // A reload resumes the session with the same `tabId`. A new tab resumes the newest session with the same
    // `contentHash_`.
    const QString prefix = contentHash_ + "-" + addressHash + "-" + page.tabId + "-";
    // A new tab of a homework page may belong to another student, so it resumes and offers no other session.
    const bool isHomework = pageContent_.playback.lesson().homework.has_value();
    const QString resumedDirectory =
        isHomework && !page.isReload
            ? QString()
            : resumeSession(rootDirectory, page.isReload ? prefix + "*" : contentHash_ + "-*");
    const auto needsBackup = [this] {
        return tracker_.captureSnapshot() != pageContent_ || !document_.source().file.path.isEmpty();
    };
    // A session with the same `addressHash` but another content hash is a restore candidate, and is not
    // resumed automatically.
    recoveryStore_ = std::make_unique<RecoveryStore>(
        tracker, rootDirectory,
        RecoveryStore::Policy{.directoryPrefix = prefix,
                              .candidatePatterns =
                                  isHomework ? QStringList{prefix + "*"}
                                             : QStringList{contentHash_ + "-*", "*-" + addressHash + "-*"},
                              .inheritedDirectory = resumedDirectory,
                              .needsBackup = needsBackup,
                              .applyState = [this](const SessionState& state) { applyState(state); },
                              .removesOnExit = false});
    // A tab cannot detect whether the tab that owns a recovery directory is still open, so the owning tab
    // rewrites its directory if another tab moves it.
    page.onStorageChanged([this] { recoveryStore_->flushIfRemoved(); });
    document_.observeChanges(this, [this] { trackPageLesson(); });
}

void WebSession::readPageContent(const platform::PageContext& page) {
    const bool hasLink = isEncodedSnapshot(page.fragment);
    const QByteArray text = hasLink ? page.fragment : page.embeddedData;
    contentHash_ = computeShortHash(text);
    try {
        if (hasLink && text.size() > maxLinkByteCount) {
            throw InputError(
                std::format("The link has {} bytes, and the limit is {}.", text.size(), maxLinkByteCount));
        }
        pageContent_ = text.isEmpty() ? DocumentSnapshot() : decodeSnapshot(text);
    } catch (const InputError& error) {
        const QString message =
            QString(hasLink ? "Cannot open this link: %1" : "Cannot open the content of this page: %1")
                .arg(QString::fromUtf8(error.what()));
        QTimer::singleShot(0, this, [this, message] { emit loadFailed(message); });
    }
}

QString WebSession::resumeSession(const QString& rootDirectory, const QString& pattern) {
    for (const QFileInfo& directory : QDir(rootDirectory).entryInfoList({pattern}, QDir::Dirs, QDir::Time)) {
        try {
            applyState(readSessionState(directory.filePath()));
        } catch (const InputError&) {
            continue; // The directory remains, and Restore reports its error.
        }
        const bool isOtherDocument = document_.playback().lesson() != pageContent_.playback.lesson() ||
                                     !pageContent_.playback.isActive();
        const QString message =
            "This is as you left it." +
            (isOtherDocument && !document_.playback().lesson().homework && pageContent_ != DocumentSnapshot()
                 ? " The File menu has “" + getBackActionText() + "”."
                 : "");
        QTimer::singleShot(0, this, [this, message] { document_.status().postMessage(message); });
        return directory.filePath();
    }
    return {};
}

void WebSession::applyState(const SessionState& state) {
    const auto& [scene, playback] = state.snapshot;
    const bool hasNoFile = playback.isActive() && state.fileName.isEmpty();
    // A saved lesson without a file is the page's lesson, or else a built-in lesson of some revision.
    const LessonPlayback revisedPlayback = hasNoFile && state.isLessonSaved && !isPageLesson(playback)
                                               ? findRevisedPlayback(playback)
                                               : LessonPlayback();
    if (const bool isCurrentRevision = hasNoFile && isBuiltInLesson(playback.lesson());
        isCurrentRevision || revisedPlayback.isActive()) {
        // Use the edits in the course's LessonStateStore, which another page may have updated since `state`
        // was saved.
        document_.reset({}, {}, {.scene = Scene()});
        LessonPlayback uneditedPlayback = isCurrentRevision ? playback : revisedPlayback;
        for (int stepIndex = 0; stepIndex < uneditedPlayback.stepCount(); ++stepIndex) {
            uneditedPlayback.saveStepEdits(stepIndex, uneditedPlayback.lesson().steps[stepIndex].scene);
        }
        course_.startLesson(uneditedPlayback);
    } else {
        // `path` is a placeholder: the saved file is in the browser's download directory, which a page cannot
        // access.
        const QString path = state.fileName.isEmpty() ? "" : dataDirectory_ + "/downloads/" + state.fileName;
        document_.reset(
            scene, playback,
            {.file = FileStamp::fromPath(path),
             .scene = state.isSceneSaved ? scene : pageContent_.scene,
             .lesson = state.isLessonSaved || isPageLesson(playback) ? playback.lesson() : Lesson(),
             .needsSaveAs = true});
    }
    tracker_.restoreReplacedScenes(state.replacedScenes);
}

bool WebSession::isPageLesson(const LessonPlayback& playback) const {
    return playback.isActive() && playback.lesson() == pageContent_.playback.lesson();
}

void WebSession::trackPageLesson() {
    if (isPageLesson(document_.playback())) {
        pageLessonSnapshot_ = tracker_.captureSnapshot();
    } else if (const std::optional<DocumentSnapshot> snapshot =
                   std::exchange(pageLessonSnapshot_, std::nullopt)) {
        stashPageLesson(*snapshot);
    }
}

void WebSession::stashPageLesson(DocumentSnapshot snapshot) const {
    // Another tab's edits are preserved, except in the steps that this tab has edited.
    const LessonPlayback storedPlayback = readStoredPlayback(stashDirectory_);
    const std::vector<int> editedSteps = findModifiedSteps(snapshot.playback);
    for (const int stepIndex : findModifiedSteps(storedPlayback)) {
        if (!std::ranges::contains(editedSteps, stepIndex)) {
            snapshot.playback.saveStepEdits(stepIndex, storedPlayback.getStepScene(stepIndex));
        }
    }
    writeSessionState(stashDirectory_, {.snapshot = snapshot});
}

std::expected<void, QString> WebSession::returnToPageContent() {
    try {
        const bool isStashed = !pageLessonSnapshot_ && containsSnapshot(stashDirectory_);
        applyState(isStashed ? readSessionState(stashDirectory_)
                             : SessionState{.snapshot = pageLessonSnapshot_.value_or(pageContent_)});
        if (isStashed) {
            recoveryStore_->writer().flush();
            QDir(stashDirectory_).removeRecursively();
        }
        return {};
    } catch (const InputError& error) {
        return std::unexpected(QString::fromUtf8(error.what()));
    }
}

QString WebSession::getBackActionText() const {
    if (pageContent_ == DocumentSnapshot()) {
        return {};
    }
    return pageContent_.playback.isActive() ? "Back to this page's lesson" : "Back to this page's scene";
}

} // namespace basislab
