#include "app/application.h"

#include <QDir>
#include <QFontDatabase>

#include <array>
#include <cstdlib>
#include <iostream>

namespace basislab {
namespace {

/// Replaces Qt's multi-line report and abort for an unreachable display. Must not throw.
void reportStartupFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type == QtFatalMsg) {
        QStringList displayVariables;
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            if (!qEnvironmentVariableIsEmpty(name)) {
                displayVariables << name + ("=" + qEnvironmentVariable(name).simplified());
            }
        }
        std::cerr << "basislab: Cannot open the display (" << displayVariables.join(", ").toStdString()
                  << "). The commands fit and export need none.\n";
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace

std::unique_ptr<QApplication> startApplication(DisplayRequirement requirement) {
    platform::prepareDisplay(requirement);
    // QApplication keeps references to `argumentCount` and `arguments` for its lifetime.
    static int argumentCount = 1;
    static std::string programName = "basislab";
    static std::array<char*, 2> arguments{programName.data(), nullptr};
    QApplication::setOrganizationName("BasisLab");
    QApplication::setApplicationName("BasisLab");
    QApplication::setApplicationVersion(BASISLAB_VERSION);
    QApplication::setDesktopFileName("basislab");
    const QtMessageHandler previousHandler = qInstallMessageHandler(reportStartupFailure);
    auto application = std::make_unique<QApplication>(argumentCount, arguments.data());
    qInstallMessageHandler(previousHandler);
    // These resources exist only if the build embeds the fonts.
    for (const QFileInfo& font : QDir(":/text-fonts").entryInfoList()) {
        QFontDatabase::addApplicationFont(font.filePath());
    }
    return application;
}

} // namespace basislab
