#include "ui/platform/web/page_integration.h"

#include "ui/platform/clipboard.h"
#include "ui/platform/web/bridge.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextCharFormat>

#include <algorithm>

namespace basislab::platform {
namespace {

/// Returns the focused widget if it accepts text, or else null. Also returns null while a popup is open,
/// since the popup receives the key events.
QWidget* findFocusedField() {
    QWidget* focusedWidget = QApplication::focusWidget();
    const bool acceptsText =
        focusedWidget != nullptr && focusedWidget->testAttribute(Qt::WA_InputMethodEnabled);
    return acceptsText && QApplication::activePopupWidget() == nullptr ? focusedWidget : nullptr;
}

void sendText(const QString& committedText, const QString& preeditText) {
    QTextCharFormat underlineFormat;
    underlineFormat.setFontUnderline(true);
    const int length = static_cast<int>(preeditText.size());
    QInputMethodEvent event(preeditText, {{QInputMethodEvent::TextFormat, 0, length, underlineFormat},
                                          {QInputMethodEvent::Cursor, length, 1}});
    event.setCommitString(committedText);
    if (QWidget* field = findFocusedField()) {
        QApplication::sendEvent(field, &event);
    }
}

/// Sets `caret.x` and `caret.y` in page coordinates, if a field has the focus.
void locateCaret(JsValue caret) {
    if (const QWidget* field = findFocusedField()) {
        const QPoint position =
            field->mapToGlobal(field->inputMethodQuery(Qt::ImCursorRectangle).toRect().topLeft());
        caret.set("x", position.x());
        caret.set("y", position.y());
    }
}

/// Sets `selection.text` to the selected text of the focused field, and deletes it if `selection.cut` is
/// true.
void takeSelection(JsValue selection) {
    QWidget* field = findFocusedField();
    if (field == nullptr) {
        return;
    }
    const QString text = field->inputMethodQuery(Qt::ImCurrentSelection).toString();
    selection.set("text", toJsString(QString(text).replace(QChar::ParagraphSeparator, '\n')));
    if (selection["cut"].isTrue() && !text.isEmpty()) {
        QKeyEvent deleteEvent(QEvent::KeyPress, Qt::Key_Delete, Qt::NoModifier);
        QApplication::sendEvent(field, &deleteEvent);
    }
}

bool hasTypedText(const QWidget* window) {
    const auto isModified = [](const QPlainTextEdit* edit) { return edit->document()->isModified(); };
    return window->isVisible() && window->isModal() &&
           (std::ranges::any_of(window->findChildren<QLineEdit*>(), &QLineEdit::isModified) ||
            std::ranges::any_of(window->findChildren<QPlainTextEdit*>(), isModified));
}

} // namespace

void connectTextInput() {
    const JsValue textInput = getHost()["textInput"];
    textInput.call<void>("connect", makeJsFunction(locateCaret), makeJsFunction(takeSelection),
                         makeJsFunction([](const JsValue& text) {
                             sendText(fromJsString(text["committed"]), fromJsString(text["preedit"]));
                         }));
    QObject::connect(
        qApp, &QApplication::focusChanged, qApp, [textInput] { textInput.call<void>("updateFocus"); },
        Qt::QueuedConnection);
}

bool pasteIntoField(const QString& text) {
    QWidget* field = findFocusedField();
    if (field == nullptr) {
        return false;
    }
    if (qobject_cast<QPlainTextEdit*>(field) != nullptr) {
        sendText(text, {});
    } else if (!isMultiline(text)) {
        // A spreadsheet appends a newline to a copied cell.
        sendText(QString(text).remove('\r').remove('\n'), {});
    } else if (qobject_cast<QDialog*>(field->window()) != nullptr) {
        sendText(text.simplified(), {});
    } else {
        return false;
    }
    return true;
}

bool hasDialogWithTypedText() {
    return std::ranges::any_of(QApplication::topLevelWidgets(), hasTypedText);
}

} // namespace basislab::platform
