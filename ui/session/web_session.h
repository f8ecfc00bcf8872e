#pragma once

#include "ui/platform/hosting.h"
#include "ui/session/course.h"
#include "ui/session/recovery_store.h"

namespace basislab {

/// The session of a browser tab. It starts from the page content (the link's fragment or the embedded data),
/// or resumes an earlier session with the same content. All pages and tabs share `dataDirectory` without
/// overwriting each other's edits.
class WebSession : public QObject {
    Q_OBJECT

public:
    WebSession(SaveTracker& tracker, Course& course, const platform::PageContext& page,
               const QString& dataDirectory);

    RecoveryStore& recoveryStore() { return *recoveryStore_; }
    /// Returns the text of the command that calls returnToPageContent(), or an empty string if the page has
    /// no content.
    QString getBackActionText() const;
    /// Loads `pageContent_` with its stored lesson edits. Returns an error message if the edits are
    /// unreadable.
    std::expected<void, QString> returnToPageContent();
    /// Loads `pageContent_` without the edits in `stashDirectory_`.
    void resetToPageContent() { applyState({.snapshot = pageContent_}); }

signals:
    /// The page's link or embedded content is invalid. Emitted from the event loop after construction.
    void loadFailed(const QString& message);

private:
    void readPageContent(const platform::PageContext& page);
    /// Resumes the newest readable session in `rootDirectory` whose name matches `pattern`. Returns its
    /// directory, or an empty string if there is none.
    QString resumeSession(const QString& rootDirectory, const QString& pattern);
    void applyState(const SessionState& state);
    bool isPageLesson(const LessonPlayback& playback) const;
    void trackPageLesson();
    void stashPageLesson(DocumentSnapshot snapshot) const;

    SaveTracker& tracker_;
    Document& document_;
    Course& course_;
    QString dataDirectory_;
    DocumentSnapshot pageContent_;
    QString contentHash_;
    QString stashDirectory_; ///< Holds the edits to the page's lesson while another document is shown.
    std::optional<DocumentSnapshot> pageLessonSnapshot_; ///< Set while the page's lesson is shown.
    std::unique_ptr<RecoveryStore> recoveryStore_;
};

} // namespace basislab
