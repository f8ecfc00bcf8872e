#pragma once

#include "ui/session/debounced_writer.h"

#include <QJsonObject>

namespace basislab {

/// The key-value store in progress.json, which several windows may share. A write replaces a damaged
/// file after making a backup of it, but never a file that is unreadable or has a newer version.
class ProgressEntryStore : public QObject {
    Q_OBJECT

public:
    explicit ProgressEntryStore(QString directory);
    ~ProgressEntryStore() override;

    const QJsonObject& entries() const { return entries_; }
    void setEntry(const QString& key, const QJsonValue& value);

signals:
    void failed(const QString& message);

private:
    QString getFilePath() const { return directory_ + "/progress.json"; }
    /// Emits failed() from the event loop. May be called on any thread.
    void reportDamagedFile(const QString& backupPath);
    DebouncedWriter::WriteTask makeWriteTask();

    QString directory_;
    QJsonObject entries_;
    /// The only entries that are written, so that another window's answers are preserved.
    QJsonObject pendingEntries_;
    DebouncedWriter writer_{"the answers and progress", directory_, [this] { return makeWriteTask(); }};
};

} // namespace basislab
