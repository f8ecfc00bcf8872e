#include "ui/platform/hosting.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"

#include <QCoreApplication>
#include <QDir>

#include <format>

namespace basislab::platform {

std::optional<PageContext> getPageContext() {
    return std::nullopt;
}

QByteArray readProgramHtml() {
    if (const QString overridePath = qEnvironmentVariable("BASISLAB_WEB_PAGE"); !overridePath.isEmpty()) {
        return readFileBytes(overridePath);
    }
    const QDir programDirectory(QCoreApplication::applicationDirPath());
    // The directory of BasisLab.html relative to the executable: in an archive, a build tree and an
    // installation.
    for (const QString directory : {".", "..", "../share/basislab"}) {
        if (const QString path = programDirectory.filePath(directory + "/BasisLab.html");
            QFile::exists(path)) {
            return readFileBytes(path);
        }
    }
    throw InputError(std::format(
        "A web page is made from the file BasisLab.html, which was not found. It comes with every "
        "package, and “./run package web” builds it. Put it beside the program, in {}.",
        QDir::toNativeSeparators(programDirectory.path()).toStdString()));
}

void registerUnloadHandler(QObject& /*owner*/, const std::function<void()>& /*saveSession*/) {}

} // namespace basislab::platform
