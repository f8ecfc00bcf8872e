#pragma once

#include "core/scene/lesson.h"

#include <QDateTime>
#include <QFileInfo>

namespace basislab {

/// A file's path, modification time and size when this window last read or wrote it.
struct FileStamp {
    QString path; ///< Empty if there is no file.
    QDateTime modificationTime;
    qint64 size = 0;

    static FileStamp fromPath(const QString& path) {
        const QFileInfo file(path);
        return path.isEmpty() ? FileStamp()
                              : FileStamp{file.absoluteFilePath(), file.lastModified(), file.size()};
    }
    /// Whether the file has been changed or removed since the stamp was taken.
    bool isOutdated() const { return !path.isEmpty() && fromPath(path) != *this; }

    bool operator==(const FileStamp&) const = default;
};

/// A document's file and saved content. All states of one document in the history share one instance, so Undo
/// cannot transfer a path between documents.
struct DocumentSource {
    FileStamp file;
    /// The content as last saved or loaded. A document with neither `scene` nor `lesson` is unsaved.
    std::optional<Scene> scene;
    Lesson lesson;
    /// Whether Save must prompt for a path: Undo has restored an ended lesson, or only the file name is
    /// known.
    bool needsSaveAs = false;
};

} // namespace basislab
