#include "ui/platform/web/page_integration.h"

#include "ui/platform/web/bridge.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPlainTextEdit>
#include <QPointer>
#include <QScrollBar>
#include <QTextEdit>
#include <QTimer>

#include <optional>

namespace basislab::platform {
namespace {

/// Clears the selection if `candidate` is an `Editor`, since dragging selected text would run a nested event
/// loop.
template <class Editor>
void clearEditorSelection(QObject* candidate) {
    if (auto* editor = qobject_cast<Editor*>(candidate)) {
        QTextCursor cursor = editor->textCursor();
        cursor.clearSelection();
        editor->setTextCursor(cursor);
    }
}

/// Edits `text` with the browser's prompt(), which opens a tablet's virtual keyboard, unlike a canvas.
/// Returns nullopt if the user cancels.
std::optional<QString> promptForText(const QWidget& field, const QString& text) {
    const JsValue response =
        JsValue::global().call<JsValue>("prompt", toJsString(field.accessibleName()), toJsString(text));
    return response.isString() ? std::optional(fromJsString(response)) : std::nullopt;
}

void editWithPrompt(QLineEdit& field) {
    if (const auto text = promptForText(field, field.text())) {
        field.selectAll();
        field.insert(*text);
        // In a dialog, Return would trigger the default button.
        if (qobject_cast<QDialog*>(field.window()) == nullptr) {
            QKeyEvent enterEvent(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
            QApplication::sendEvent(&field, &enterEvent);
        }
    }
}

void editWithPrompt(QPlainTextEdit& field) {
    if (const auto text = promptForText(field, field.toPlainText())) {
        field.selectAll();
        field.insertPlainText(*text);
    }
}

template <class Field>
void schedulePrompt(QObject* tappedObject) {
    if (auto* field = qobject_cast<Field*>(tappedObject);
        field != nullptr && !field->isReadOnly() && field->isEnabled()) {
        QTimer::singleShot(0, field, [field] { editWithPrompt(*field); });
    }
}

class WindowManager : public QObject {
public:
    explicit WindowManager(QWidget& mainWindow)
        : QObject(&mainWindow), mainWindow_(mainWindow), modalOverlay_(new QWidget(&mainWindow)) {
        modalOverlay_->setStyleSheet("background: rgba(20, 24, 32, 90)");
        modalOverlay_->hide();
        updatePageTitle();
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        switch (event->type()) {
        case QEvent::Show:
        case QEvent::Hide:
            if (auto* dialog = qobject_cast<QDialog*>(watched)) {
                QTimer::singleShot(
                    0, this, [this, dialogPointer = QPointer(dialog)] { activateTopWindow(dialogPointer); });
            } else if (event->type() == QEvent::Hide && watched->isWidgetType()) {
                restoreActiveWindow(*static_cast<QWidget*>(watched));
            }
            return false;
        case QEvent::Resize:
            if (watched == &mainWindow_) {
                handlePageResize();
            }
            return false;
        case QEvent::WindowTitleChange:
            updatePageTitle();
            return false;
        case QEvent::MouseButtonPress:
            if (const auto* mouseEvent = static_cast<QMouseEvent*>(event);
                mouseEvent->button() == Qt::LeftButton && mouseEvent->modifiers() == Qt::NoModifier) {
                clearEditorSelection<QTextEdit>(watched->parent());
                clearEditorSelection<QPlainTextEdit>(watched->parent());
            }
            return false;
        case QEvent::MouseButtonRelease:
            if (getHost()["tapping"].isTrue()) {
                schedulePrompt<QLineEdit>(watched);
                schedulePrompt<QPlainTextEdit>(watched->parent());
            }
            return false;
        case QEvent::ContextMenu: // These widgets' context menus run nested event loops.
            return qobject_cast<QScrollBar*>(watched) != nullptr ||
                   qobject_cast<QAbstractSpinBox*>(watched) != nullptr;
        default:
            return false;
        }
    }

private:
    void updatePageTitle() const {
        JsValue::global("document").set("title", toJsString(mainWindow_.windowTitle()));
    }

    /// Fits the overlay and the dialogs to the page, and repaints every window: a simultaneous change of the
    /// device pixel ratio leaves the windows blank.
    void handlePageResize() {
        modalOverlay_->resize(mainWindow_.size());
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (window->isVisible() && qobject_cast<QDialog*>(window) != nullptr) {
                fitIntoPage(*window);
            }
            window->update();
        }
    }

    /// Activates `dialog` if it is visible, or else the active modal window, or else the main window.
    void activateTopWindow(QWidget* dialog) {
        QWidget* topWindow = QApplication::activeModalWidget();
        modalOverlay_->setVisible(topWindow != nullptr);
        modalOverlay_->raise();
        if (dialog != nullptr && dialog->isVisible()) {
            fitIntoPage(*dialog);
            topWindow = dialog;
        }
        (topWindow != nullptr ? topWindow : &mainWindow_)->activateWindow();
    }

    /// If `hiddenWidget` is a popup, reactivates the window below it. Qt leaves a clicked popup active after
    /// it closes, which disables all shortcuts.
    void restoreActiveWindow(const QWidget& hiddenWidget) {
        if (hiddenWidget.windowType() != Qt::Popup) {
            return;
        }
        QWidget* owner = hiddenWidget.parentWidget();
        while (owner != nullptr && owner->window()->windowType() == Qt::Popup) {
            owner = owner->window()->parentWidget();
        }
        QTimer::singleShot(
            0, this, [this, window = QPointer(owner != nullptr ? owner->window() : &mainWindow_)] {
                if (QApplication::activePopupWidget() == nullptr) {
                    QWidget* modalWindow = QApplication::activeModalWidget();
                    QWidget* modelessWindow = window && window->isVisible() ? window.data() : &mainWindow_;
                    (modalWindow != nullptr ? modalWindow : modelessWindow)->activateWindow();
                }
            });
    }

    void fitIntoPage(QWidget& dialog) const {
        const QSize decorationSize = dialog.frameSize() - dialog.size();
        dialog.resize(dialog.size().boundedTo(mainWindow_.size() - decorationSize));
        const QSize margin = ((mainWindow_.size() - dialog.frameSize()) / 2).expandedTo({0, 0});
        dialog.move(margin.width(), margin.height());
    }

    QWidget& mainWindow_;
    QWidget* modalOverlay_; ///< Dims the page behind a modal dialog, which has no shadow.
};

} // namespace

void installWindowManager(QWidget& mainWindow) {
    qApp->setAutoSipEnabled(false);
    qApp->installEventFilter(new WindowManager(mainWindow));
}

} // namespace basislab::platform
