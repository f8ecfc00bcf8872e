#include "tests/driver/driver.h"

#include "tests/driver/dialog_responder.h"
#include "ui/controls/long_task.h"
#include "ui/session/catalog.h"

#include <QAction>
#include <QApplication>
#include <QSettings>
#include <QTest>
#include <QToolButton>
#include <QWheelEvent>
#include <QWindow>

#include <format>

namespace basislab {

bool runLongTask(QWidget& parent, const QString& label, const std::function<void()>& task) {
    bool isFinished = false;
    startLongTask(parent, label, [&] {
        task();
        return [&] { isFinished = true; };
    });
    while (isLongTaskRunning()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return isFinished;
}

} // namespace basislab

namespace basislab::testing {
namespace {

/// Stores QSettings in a temporary directory, so that parallel test processes do not share the recent files
/// or the last directory.
void useTemporarySettings() {
    static const QTemporaryDir directory;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, directory.path());
}
Q_COREAPP_STARTUP_FUNCTION(useTemporarySettings)

/// Maps `position` from `widget` to its top-level window. Events are sent to that window, so that they are
/// routed like real mouse events.
QPoint mapToWindow(QWidget& widget, QPoint position) {
    return widget.mapTo(widget.window(), position);
}

} // namespace

Driver::Driver(const Scene& scene, QSize size, const QString& stateDirectory)
    : document(scene),
      window(document, appearance, stateDirectory.isEmpty() ? temporaryDirectory.path() : stateDirectory) {
    window.resize(size);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) {
        throw std::runtime_error("The window did not appear.");
    }
    waitUntilIdle();
}

void Driver::waitUntilIdle() const {
    const auto isBusy = [this] { return window.hasPendingWork() || DialogResponder::hasPendingDialog(); };
    do {
        while (isBusy()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        // The first pass runs the layouts, and the second paints.
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    } while (isBusy());
}

PlotWidget& Driver::findPlot(std::string_view viewName) const {
    for (ViewPanel* panel : window.viewGrid().getVisiblePanels()) {
        if (panel->currentView().name == viewName) {
            return panel->plot();
        }
    }
    throw std::runtime_error(std::format("No panel shows the view '{}'.", viewName));
}

QPoint Driver::mapToPixel(std::string_view viewName, double x, double y, int plotIndex) const {
    const PlotFrame& frame = findPlot(viewName).ensureLayout().frames.at(plotIndex);
    return QPointF(frame.toPixelX(x), frame.toPixelY(y)).toPoint();
}

Control* Driver::findControl(const QString& key) const {
    auto* widget = window.controlPanel().findChild<Control*>(key);
    return widget && widget->isVisible() ? widget : nullptr;
}

Slider& Driver::findSlider(const QString& key) const {
    for (QToolButton* moreButton : window.controlPanel().findChildren<QToolButton*>()) {
        if (findControl(key) == nullptr && moreButton->text().startsWith("More")) {
            moreButton->click();
            waitUntilIdle();
        }
    }
    Slider* widget = findControl(key) ? findControl(key)->findChild<Slider*>() : nullptr;
    if (!widget) {
        throw std::runtime_error(std::format("Parameter '{}' has no visible slider.", key.toStdString()));
    }
    window.controlPanel().ensureWidgetVisible(widget);
    return *widget;
}

QAction& Driver::findAction(const QString& text) const {
    for (QAction* candidate : window.findChildren<QAction*>()) {
        if (candidate->text().remove('&') == text || candidate->iconText() == text) {
            return *candidate;
        }
    }
    throw std::runtime_error(std::format("No action has the text '{}'.", text.toStdString()));
}

QAbstractButton* Driver::findButton(const QString& text) const {
    for (QAbstractButton* candidate : window.findChildren<QAbstractButton*>()) {
        if (candidate->isVisible() && candidate->text() == text) {
            return candidate;
        }
    }
    return nullptr;
}

void Driver::clickPlot(std::string_view viewName, QPoint position, Qt::MouseButton button,
                       Qt::KeyboardModifiers modifiers) const {
    QTest::mouseClick(window.windowHandle(), button, modifiers, mapToWindow(findPlot(viewName), position));
    waitUntilIdle();
}

void Driver::pressMouse(QWidget& widget, QPoint position) const {
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, mapToWindow(widget, position));
    waitUntilIdle();
}

void Driver::moveMouse(QWidget& widget, QPoint position) const {
    QTest::mouseMove(window.windowHandle(), mapToWindow(widget, position));
    waitUntilIdle();
}

void Driver::releaseMouse(QWidget& widget, QPoint position) const {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, mapToWindow(widget, position));
    waitUntilIdle();
}

void Driver::dragMouse(QWidget& widget, QPoint start, QPoint end) const {
    pressMouse(widget, start);
    moveMouse(widget, (start + end) / 2);
    moveMouse(widget, end);
    releaseMouse(widget, end);
}

void Driver::scrollWheel(QWidget& widget, QPoint position, int notchCount) const {
    QWheelEvent event(mapToWindow(widget, position), widget.mapToGlobal(position), {}, {0, 120 * notchCount},
                      Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QSpontaneKeyEvent::setSpontaneous(&event);
    qApp->notify(window.windowHandle(), &event);
    waitUntilIdle();
}

void Driver::typeValue(const QString& key, const QString& text) const {
    QLineEdit* field = findControl(key) ? findControl(key)->findChild<QLineEdit*>() : nullptr;
    if (!field) {
        throw std::runtime_error(std::format("Parameter '{}' has no visible field.", key.toStdString()));
    }
    // Without a window manager, nothing restores the keyboard focus after a dialog closes.
    QApplication::setActiveWindow(field->window());
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(QApplication::focusWidget(), text);
    this->pressKey(Qt::Key_Return);
}

void Driver::pressKey(Qt::Key keyCode, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window.windowHandle(), keyCode, modifiers);
    waitUntilIdle();
}

void Driver::triggerAction(const QString& text) const {
    findAction(text).trigger();
    waitUntilIdle();
}

void Driver::openFile(const QString& path) const {
    window.workspace().openFile(path);
    waitUntilIdle();
}

void Driver::startLesson(const QString& id, int step) const {
    window.course().startLesson(LessonPlayback(loadBuiltInLesson(id), step));
    waitUntilIdle();
}

bool Driver::closeWindow() {
    window.close();
    waitUntilIdle();
    return !window.isVisible();
}

int countDifferingPixels(const QImage& a, const QImage& b, int tolerance) {
    int differenceCount = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb firstPixel = a.pixel(x, y);
            const QRgb secondPixel = b.pixel(x, y);
            differenceCount += std::max({std::abs(qRed(firstPixel) - qRed(secondPixel)),
                                         std::abs(qGreen(firstPixel) - qGreen(secondPixel)),
                                         std::abs(qBlue(firstPixel) - qBlue(secondPixel))}) > tolerance
                                   ? 1
                                   : 0;
        }
    }
    return differenceCount;
}

double interpolateY(const Values& xs, const Eigen::VectorXd& ys, double x) {
    const auto upperIndex =
        std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(xs, x) - xs.begin(), 1, std::ssize(xs) - 1);
    return std::lerp(ys(upperIndex - 1), ys(upperIndex),
                     (x - xs[upperIndex - 1]) / (xs[upperIndex] - xs[upperIndex - 1]));
}

} // namespace basislab::testing
