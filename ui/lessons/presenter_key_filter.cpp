#include "ui/lessons/presenter_key_filter.h"

#include "ui/controls/latin_keys.h"
#include "ui/panels/main_window_base.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>

#include <cstdint>

namespace basislab {
namespace {

class BlankScreen : public QWidget {
public:
    explicit BlankScreen(QWidget& window) : QWidget(&window) {
        setObjectName("blank");
        setAttribute(Qt::WA_OpaquePaintEvent);
        setCursor(Qt::BlankCursor);
        hide();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), Qt::black); }
    void mousePressEvent(QMouseEvent* /*event*/) override { hide(); }
};

/// Whether `widget` is a QPlainTextEdit, or `widget` or its direct child is a modified QLineEdit.
bool hasUncommittedText(const QWidget& widget) {
    const auto* field = qobject_cast<const QLineEdit*>(&widget);
    field = field ? field : widget.findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly);
    return (field != nullptr && field->isModified()) ||
           qobject_cast<const QPlainTextEdit*>(&widget) != nullptr;
}

class PresenterKeyFilter : public QObject {
public:
    PresenterKeyFilter(MainWindowBase& window, QAction& previousAction, QAction& nextAction)
        : QObject(&window), window_(window), previousAction_(previousAction), nextAction_(nextAction),
          blankScreen_(new BlankScreen(window)) {
        connect(&window.appearance(), &Appearance::changed, blankScreen_, &QWidget::hide);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Resize && watched == &window_) {
            blankScreen_->setGeometry(window_.rect());
        }
        if ((event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) ||
            !watched->isWidgetType()) {
            return false;
        }
        const auto& receiver = *static_cast<QWidget*>(watched);
        return receiver.window() == &window_ && handleKey(*static_cast<QKeyEvent*>(event), receiver);
    }

private:
    enum class KeyCommand : std::uint8_t { none, previous, next, blank };

    KeyCommand classifyKey(const QKeyEvent& event, const QWidget& receiver) const {
        const bool isPresenting = window_.appearance().isPresenting();
        if ((event.modifiers() & ~Qt::KeypadModifier) != 0 ||
            !(isPresenting || window_.document().playback().isActive())) {
            return KeyCommand::none;
        }
        const int key = getLatinKey(event);
        if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            return key == Qt::Key_PageUp ? KeyCommand::previous : KeyCommand::next;
        }
        if (!isPresenting || hasUncommittedText(receiver)) {
            return KeyCommand::none;
        }
        switch (key) {
        case Qt::Key_Left:
        case Qt::Key_Up:
            return KeyCommand::previous;
        case Qt::Key_Right:
        case Qt::Key_Down:
            return KeyCommand::next;
        case Qt::Key_Space:
            // Space propagates to the window only if no button has consumed it.
            return &receiver == &window_ ? KeyCommand::next : KeyCommand::none;
        case Qt::Key_B:
        case Qt::Key_Period:
            return KeyCommand::blank;
        default:
            return KeyCommand::none;
        }
    }

    bool handleKey(QKeyEvent& event, const QWidget& receiver) {
        const KeyCommand command = classifyKey(event, receiver);
        if (command == KeyCommand::none && blankScreen_->isHidden()) {
            return false;
        }
        // An accepted ShortcutOverride is redelivered as a key press, and triggers no shortcut.
        event.accept();
        if (event.type() == QEvent::ShortcutOverride) {
            return true;
        }
        if (!blankScreen_->isHidden() || command == KeyCommand::blank) {
            blankScreen_->raise();
            blankScreen_->setVisible(event.isAutoRepeat() ? !blankScreen_->isHidden()
                                                          : blankScreen_->isHidden());
        } else if (QAction& action = command == KeyCommand::next ? nextAction_ : previousAction_;
                   action.isEnabled()) {
            action.trigger();
        }
        return true;
    }

    MainWindowBase& window_;
    QAction& previousAction_;
    QAction& nextAction_;
    QWidget* blankScreen_;
};

} // namespace

void installPresenterKeyFilter(MainWindowBase& window, QAction& previousAction, QAction& nextAction) {
    qApp->installEventFilter(new PresenterKeyFilter(window, previousAction, nextAction));
}

} // namespace basislab
