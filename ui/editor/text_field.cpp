#include "ui/editor/text_field.h"

#include "ui/session/step_transfer.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMimeData>

namespace basislab {
namespace {

class UndoShortcutFilter : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
            return false;
        }
        const auto& keyEvent = *static_cast<QKeyEvent*>(event);
        const bool isUndoOrRedo =
            keyEvent.matches(QKeySequence::Undo) || keyEvent.matches(QKeySequence::Redo);
        if (isUndoOrRedo) {
            event->ignore();
        }
        return isUndoOrRedo;
    }
};

} // namespace

void forwardUndoShortcuts(QWidget& field) {
    field.installEventFilter(new UndoShortcutFilter(&field));
    // The standard context menu has its own Undo, and runs a nested event loop.
    field.setContextMenuPolicy(Qt::NoContextMenu);
}

TextField::TextField(const QString& placeholder, int minRowCount) : minRowCount_(minRowCount) {
    setObjectName("textField");
    setPlaceholderText(placeholder);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    forwardUndoShortcuts(*this);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &TextField::updateHeight);
}

QString TextField::getText() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

std::string TextField::getStoredText() const {
    return getText().replace(QChar::LineSeparator, '\n').toStdString();
}

void TextField::showText(const QString& text) {
    const QString previousText = getText();
    if (text == previousText) {
        return;
    }
    const qsizetype commonSuffixLength =
        std::ranges::mismatch(text.rbegin(), text.rend(), previousText.rbegin(), previousText.rend()).in1 -
        text.rbegin();
    setPlainText(text);
    QTextCursor cursor = textCursor();
    cursor.movePosition(QTextCursor::End);
    if (hasFocus()) {
        cursor.setPosition(std::min(cursor.position(), static_cast<int>(text.size() - commonSuffixLength)));
    }
    setTextCursor(cursor);
}

bool TextField::canInsertFromMimeData(const QMimeData* source) const {
    return source->hasImage() || QPlainTextEdit::canInsertFromMimeData(source);
}

void TextField::insertFromMimeData(const QMimeData* source) {
    if (isEncodedLesson(source->text()) || (source->hasImage() && source->text().isEmpty())) {
        emit attachmentPasted();
    } else {
        QPlainTextEdit::insertFromMimeData(source);
    }
}

void TextField::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    updateHeight();
}

void TextField::updateHeight() {
    // The layout of a QPlainTextEdit measures its height in lines.
    const int rowCount = std::max(minRowCount_, qRound(document()->size().height()));
    setFixedHeight(rowCount * (fontMetrics().lineSpacing() + 1) + qRound(2 * document()->documentMargin()) +
                   2 * frameWidth() + 1);
}

} // namespace basislab
