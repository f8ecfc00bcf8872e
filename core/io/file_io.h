#pragma once

#include <QByteArray>
#include <QString>

namespace basislab {

/// The file size limit. A scene with a million points is well below it.
constexpr qint64 maxFileBytes = 200'000'000;

/// Returns the content of the file at `path`. Throws InputError if the file cannot be read or is larger than
/// `maxFileBytes`.
QByteArray readFileBytes(const QString& path);

/// Replaces the file at `path` only after all of `bytes` is on disk. On failure, throws InputError and leaves
/// an existing file intact.
void writeAtomically(const QString& path, const QByteArray& bytes);

/// Renames the file at `path` to an unused name beside it, and returns the new path. Throws InputError on
/// failure.
QString renameDamagedFile(const QString& path);

/// Creates the directory if necessary, and restricts access to its owner.
void createPrivateDirectory(const QString& path);

} // namespace basislab
