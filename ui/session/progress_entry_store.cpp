#include "ui/session/progress_entry_store.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/io/scenes/json_file.h"
#include "ui/session/progress_migration.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace basislab {
namespace {

constexpr JsonFormat progressFormat{"basislab-progress", "record of progress", 1};
constexpr int progressWriteDelayMs = 300;

/// Returns the entries in the file at `path`, which may be absent, or else the bytes of a damaged file.
/// Throws InputError if the file cannot be read or has a newer version.
std::expected<QJsonObject, QByteArray> readProgressEntries(const QString& path) {
    if (!QFile::exists(path)) {
        return QJsonObject();
    }
    const QByteArray bytes = readFileBytes(path);
    try {
        return migrateProgressEntries(progressFormat.read(bytes).content.value().toObject());
    } catch (const InputError&) {
        // The sizes differ if another window has replaced the file.
        if (bytes.size() != QFileInfo(path).size() ||
            QJsonDocument::fromJson(bytes).object().value("version").toDouble() > progressFormat.version) {
            throw;
        }
        return std::unexpected(bytes);
    }
}

/// Writes `bytes`, the content of the damaged file at `path`, to a backup beside it, and returns the backup's
/// path. The name has a hash of `bytes`, so a retry or another window makes no second backup.
QString backUpDamagedFile(const QString& path, const QByteArray& bytes) {
    QString backupPath =
        path + ".damaged-" + QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(16);
    if (!QFile::exists(backupPath)) {
        writeAtomically(backupPath, bytes);
    }
    return backupPath;
}

QJsonObject mergeEntries(QJsonObject entries, const QJsonObject& updates) {
    for (const QString& key : updates.keys()) {
        entries[key] = updates[key];
    }
    return entries;
}

} // namespace

ProgressEntryStore::ProgressEntryStore(QString directory) : directory_(std::move(directory)) {
    connect(&writer_, &DebouncedWriter::failed, this, &ProgressEntryStore::failed);
    try {
        entries_ = readProgressEntries(getFilePath()).value_or(QJsonObject());
    } catch (const InputError&) {
        // Ignored: the first write reports the same error, and leaves the file unchanged.
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): the std::function objects that flush() calls are never empty.
ProgressEntryStore::~ProgressEntryStore() {
    blockSignals(true);
    writer_.flush();
}

void ProgressEntryStore::reportDamagedFile(const QString& backupPath) {
    const QString message = QString("The file with your answers and progress was damaged. It is kept as "
                                    "“%1”, and your progress is now saved in a new file.")
                                .arg(QDir::toNativeSeparators(backupPath));
    // Posted separately from the write's completion, which DebouncedWriter::flush() may discard.
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Qt deletes the slot object.
    QMetaObject::invokeMethod(this, [this, message] { emit failed(message); }, Qt::QueuedConnection);
}

void ProgressEntryStore::setEntry(const QString& key, const QJsonValue& value) {
    if (entries_.value(key) != value) {
        entries_[key] = value;
        pendingEntries_[key] = value;
        writer_.scheduleWrite(progressWriteDelayMs);
    }
}

DebouncedWriter::WriteTask ProgressEntryStore::makeWriteTask() {
    return [this, loadedEntries = entries_, updates = pendingEntries_]() -> BackgroundJob::Completion {
        if (updates.isEmpty()) {
            return [] {};
        }
        const auto fileEntries = readProgressEntries(getFilePath());
        const QJsonObject storedEntries = mergeEntries(fileEntries.value_or(loadedEntries), updates);
        createPrivateDirectory(directory_);
        const QString backupPath =
            fileEntries ? QString() : backUpDamagedFile(getFilePath(), fileEntries.error());
        writeAtomically(getFilePath(), progressFormat.write(storedEntries));
        if (!fileEntries) {
            reportDamagedFile(backupPath);
        }
        return [this, storedEntries] {
            entries_ = mergeEntries(storedEntries, pendingEntries_);
            if (!writer_.hasPendingWork()) {
                pendingEntries_ = {};
            }
        };
    };
}

} // namespace basislab
