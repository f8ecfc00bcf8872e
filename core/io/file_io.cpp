#include "core/io/file_io.h"

#include "core/base/input_error.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QUuid>

namespace basislab {

QByteArray readFileBytes(const QString& path) {
    QFile file(path);
    const auto makeError = [&](const QString& cause) {
        return InputError(
            QString("Cannot read “%1”: %2.").arg(QDir::toNativeSeparators(path), cause).toStdString());
    };
    if (!file.open(QIODevice::ReadOnly)) {
        throw makeError(file.errorString());
    }
    if (file.size() > maxFileBytes) {
        throw makeError("it is larger than the limit of 200 MB");
    }
    QByteArray bytes = file.read(file.size());
    if (file.error() != QFile::NoError) {
        throw makeError(file.errorString());
    }
    return bytes;
}

void writeAtomically(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    bool isOk = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    // When the disk fills up, a partial write reports no error. Only the next write reports the cause.
    for (qint64 offset = 0; isOk && offset < bytes.size();) {
        const qint64 writtenCount = file.write(bytes.constData() + offset, bytes.size() - offset);
        isOk = writtenCount > 0;
        offset += writtenCount;
    }
    if (!isOk || !file.commit()) {
        throw InputError(QString("Cannot write “%1”: %2.")
                             .arg(QDir::toNativeSeparators(path), file.errorString())
                             .toStdString());
    }
}

QString renameDamagedFile(const QString& path) {
    QString newPath = path + ".damaged-" + QUuid::createUuid().toString(QUuid::Id128).left(8);
    if (QFile file(path); !file.rename(newPath)) {
        throw InputError(QString("“%1” cannot be read, and cannot be renamed: %2.")
                             .arg(QDir::toNativeSeparators(path), file.errorString())
                             .toStdString());
    }
    return newPath;
}

void createPrivateDirectory(const QString& path) {
    QDir().mkpath(path);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace basislab
