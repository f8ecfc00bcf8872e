#include "ui/platform/windowing.h"

#include "core/base/input_error.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QWidget>

namespace basislab::platform {

void prepareDisplay([[maybe_unused]] DisplayRequirement requirement) {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    if (requirement == DisplayRequirement::none) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Standard error is reserved for the program's error message, so Qt's desktop warnings are
        // suppressed.
        QLoggingCategory::setFilterRules("*.warning=false");
    } else if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        if (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
            throw InputError("There is no display for the window: DISPLAY and WAYLAND_DISPLAY are not set. "
                             "The commands fit and export need none.");
        }
        // On some desktops Qt would try only the X11 plugin.
        qputenv("QT_QPA_PLATFORM", "wayland");
    }
#endif
}

void runWindow(QWidget& window, const std::function<bool()>& /*hasPendingWork*/,
               const std::shared_ptr<void>& /*owner*/) {
    window.show();
    QApplication::exec();
}

void setFullScreen(QWidget& window, bool isFullScreen) {
    window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, isFullScreen));
}

} // namespace basislab::platform
