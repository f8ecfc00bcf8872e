#pragma once

#include "ui/controls/slider.h"
#include "ui/window/main_window.h"

#include <QLineEdit>
#include <QTemporaryDir>

#include <stdexcept>

class QAbstractButton;

namespace basislab {

/// Runs `task` as a long task and blocks until it ends. Returns false if it was cancelled or failed.
bool runLongTask(QWidget& parent, const QString& label, const std::function<void()>& task);

} // namespace basislab

namespace basislab::testing {

/// Shows the real window and sends it mouse and key events. Input methods return once the window is idle and
/// painted. Looking up a plot, slider or action that does not exist throws.
class Driver {
public:
    /// Drivers with the same `stateDirectory` simulate successive runs by one user. An empty one simulates a
    /// first run.
    explicit Driver(const Scene& scene = {}, QSize size = {1280, 800}, const QString& stateDirectory = {});

    const Scene& getScene() const { return document.scene(); }
    /// Processes events until no work is pending, including dialogs that a DialogResponder will answer.
    void waitUntilIdle() const;

    PlotWidget& findPlot(std::string_view viewName = "data") const;
    const Figure& getFigure(std::string_view viewName = "data") const { return findPlot(viewName).figure(); }
    /// Maps the plot coordinates (`x`, `y`) to a position in the plot widget.
    QPoint mapToPixel(std::string_view viewName, double x, double y, int plotIndex = 0) const;

    Control* findControl(const QString& key) const;
    Slider& findSlider(const QString& key) const;
    QAction& findAction(const QString& text) const;
    /// Returns the visible button with `text`, or null if there is none.
    QAbstractButton* findButton(const QString& text) const;

    void clickPlot(std::string_view viewName, QPoint position, Qt::MouseButton button = Qt::LeftButton,
                   Qt::KeyboardModifiers modifiers = {}) const;
    void pressMouse(QWidget& widget, QPoint position) const;
    /// Moves the mouse to `position` in `widget`. After pressMouse(), the left button remains pressed.
    void moveMouse(QWidget& widget, QPoint position) const;
    void releaseMouse(QWidget& widget, QPoint position) const;
    void dragMouse(QWidget& widget, QPoint start, QPoint end) const;
    void scrollWheel(QWidget& widget, QPoint position, int notchCount) const;
    /// Replaces the text in the field of parameter `key`, and presses Enter.
    void typeValue(const QString& key, const QString& text) const;
    void pressKey(Qt::Key keyCode, Qt::KeyboardModifiers modifiers = {}) const;
    void triggerAction(const QString& text) const;
    void openFile(const QString& path) const;
    /// Starts the built-in lesson `id`, as the menu does.
    void startLesson(const QString& id, int step = 0) const;
    /// Requests that the window close. Returns true if it is closed after any prompts have been answered.
    bool closeWindow();

    QTemporaryDir temporaryDirectory;
    Document document;
    Appearance appearance;
    MainWindow window;
};

/// Returns the descendant of `parent` that has `accessibleName`. Throws if there is none.
template <class Widget>
Widget& findWidget(const QWidget& parent, const QString& accessibleName) {
    for (Widget* widget : parent.findChildren<Widget*>()) {
        if (widget->accessibleName() == accessibleName) {
            return *widget;
        }
    }
    throw std::runtime_error("No widget has the accessible name " + accessibleName.toStdString());
}

/// Counts the pixels that differ by more than `tolerance` in any channel.
int countDifferingPixels(const QImage& a, const QImage& b, int tolerance);

/// Interpolates the polyline (`xs`, `ys`) linearly at `x`.
double interpolateY(const Values& xs, const Eigen::VectorXd& ys, double x);

} // namespace basislab::testing
