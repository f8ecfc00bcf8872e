#include "app/application.h"
#include "app/commands.h"
#include "app/scene_source.h"
#include "app/table_source.h"
#include "ui/session/recent_files.h"
#include "ui/window/session_hosts.h"

#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>

namespace basislab {
namespace {

/// Restores the theme and the zoom from the user's settings, and saves them on every change.
void persistAppearance(Appearance& appearance) {
    const QSettings settings;
    appearance.setColorScheme(static_cast<ColorScheme>(
        std::clamp(settings.value("palette").toInt(), 0, static_cast<int>(ColorScheme::highContrast))));
    appearance.setZoom(settings.value("zoomPercent", 100).toInt() / 100.0);
    QObject::connect(&appearance, &Appearance::changed, [&appearance] {
        QSettings updatedSettings;
        updatedSettings.setValue("palette", static_cast<int>(appearance.theme().colorScheme));
        updatedSettings.setValue("zoomPercent", qRound(100 * appearance.zoom()));
    });
}

/// The objects that share the main window's lifetime.
struct WindowContext {
    WindowContext() {
        persistAppearance(appearance);
        window.emplace(document, appearance, getDefaultProgressDirectory());
    }

    std::unique_ptr<QApplication> application = startApplication(DisplayRequirement::required);
    QString dataDirectory = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation);
    Document document;
    Appearance appearance;
    std::optional<MainWindow> window;
    std::optional<DesktopHost> desktopHost;
    std::optional<WebHost> webHost;
};

void showSource(const CommandLine& commandLine, const DocumentSnapshot& source, MainWindow& window) {
    if (commandLine.isSet("lesson")) {
        // Command-line settings replace the saved edits of the current step.
        LessonPlayback playback = source.playback;
        playback.saveStepEdits(playback.stepIndex(), source.scene);
        window.course().startLesson(playback);
        return;
    }
    const FileStamp file =
        FileStamp::fromPath(hasTableFile(commandLine) ? QString() : commandLine.getFilePath());
    window.document().reset(source.scene, source.playback, {file, source.scene, source.playback.lesson()});
    addRecentFile(file.path);
}

void runWindow(const CommandLine& commandLine) {
    // A table without options opens in the import preview, as it does from the menu.
    const bool showsPreview = hasTableFile(commandLine) && !commandLine.hasOptions() &&
                              QFileInfo(commandLine.getFilePath()).isFile();
    const DocumentSnapshot source = [&] {
        Cache cache;
        return showsPreview ? DocumentSnapshot() : loadSource(commandLine, cache);
    }();
    validateForWindow(source.scene, source.playback);
    const auto context = std::make_shared<WindowContext>();
    MainWindow& window = *context->window;
    if (const auto page = platform::getPageContext()) {
        context->webHost.emplace(window, *page, context->dataDirectory);
    } else {
        showSource(commandLine, source, window);
        context->desktopHost.emplace(window, context->dataDirectory + "/recovery");
    }
    if (showsPreview) {
        QTimer::singleShot(
            0, &window, [&window, path = commandLine.getFilePath()] { window.workspace().openFile(path); });
    }
    platform::runWindow(window, [&window] { return window.hasPendingWork(); }, context);
}

} // namespace

Command makeWindowCommand() {
    return {"", "[FILE] [OPTIONS]", "Open the window.", {}, runWindow};
}

} // namespace basislab
