#include "ui/controls/value_field.h"

#include "ui/platform/clipboard.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QTimer>

namespace basislab {

ValueField::ValueField(const QString& name) {
    setAccessibleName(name);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        // Unmodified text is a rounded value, which must not overwrite the parameter's exact value.
        if (isModified()) {
            setModified(false);
            emit textCommitted(text().remove('\r').remove('\n').toStdString());
        }
    });
}

void ValueField::showValue(const std::string& value) {
    valueText_ = QString::fromStdString(value);
    if (!(hasFocus() && isModified()) && text() != valueText_) {
        setText(valueText_);
        setCursorPosition(0);
    }
}

bool ValueField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* keyEvent = static_cast<QKeyEvent*>(event);
        if (!isModified() &&
            (keyEvent->matches(QKeySequence::Undo) || keyEvent->matches(QKeySequence::Redo))) {
            event->ignore();
            return false;
        }
        // Multi-line clipboard text is handled by the window's paste command, which opens the import dialog.
        if (event->type() == QEvent::ShortcutOverride && keyEvent->matches(QKeySequence::Paste) &&
            platform::isMultiline(QApplication::clipboard()->text())) {
            event->ignore();
            return false;
        }
        if (keyEvent->key() == Qt::Key_Escape && text() != valueText_) {
            event->accept();
            setText(event->type() == QEvent::KeyPress ? valueText_ : text());
            return true;
        }
    }
    // Select all text when a right-aligned (numeric) field gains the focus, so that typing replaces it.
    if (event->type() == QEvent::FocusIn && alignment().testFlag(Qt::AlignRight)) {
        QTimer::singleShot(0, this, [this] {
            if (hasFocus() && !isModified()) {
                selectAll();
            }
        });
    }
    return QLineEdit::event(event);
}

} // namespace basislab
