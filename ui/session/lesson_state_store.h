#pragma once

#include "core/scene/lesson.h"
#include "ui/session/debounced_writer.h"

#include <map>

namespace basislab {

/// Stores the user's edits to the steps of the built-in lessons, in one file for each lesson.
class LessonStateStore : public QObject {
    Q_OBJECT

public:
    explicit LessonStateStore(QString directory);

    /// Returns the built-in lesson at `lessonIndex` with the stored edits, or without them if they are
    /// unreadable.
    LessonPlayback loadPlayback(int lessonIndex);
    /// Schedules a write of the edited steps of `playback`.
    void storePlayback(int lessonIndex, const LessonPlayback& playback);
    std::expected<void, QString> tryFlush() { return writer_.tryFlush(); }
    void discardPendingEdits() { pendingEdits_.clear(); }

signals:
    void failed(const QString& message);

private:
    /// Scenes by lesson index and step index.
    using Edits = std::map<int, std::map<int, Scene>>;

    QString getFilePath(int lessonIndex) const;
    /// Returns the lesson with the edits in its file. Edited steps that the lesson no longer has are
    /// appended, so that writeEdits() retains them.
    std::expected<LessonPlayback, QString> readPlayback(int lessonIndex) const;
    /// Merges `edits` into the lessons' files. A file that cannot be read is renamed rather than overwritten.
    void writeEdits(const Edits& edits);
    /// Emits failed() from the event loop. May be called on any thread.
    void reportRenamedFile(const QString& newPath);
    DebouncedWriter::WriteTask makeWriteTask();

    QString directory_;
    std::map<int, LessonPlayback> playbacks_;
    /// The only edits that are written, so that another window's edits to other steps are preserved.
    Edits pendingEdits_;
    DebouncedWriter writer_{"the lesson edits", directory_, [this] { return makeWriteTask(); }};
};

} // namespace basislab
