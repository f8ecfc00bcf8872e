#pragma once

#include <QPlainTextEdit>

namespace basislab {

/// A plain-text editor that grows with its content, and that leaves Undo and Redo to the window.
class TextField : public QPlainTextEdit {
    Q_OBJECT

public:
    TextField(const QString& placeholder, int minRowCount);

    /// Replaces the text if it differs from `text`, and puts the cursor after the changed part.
    void showText(const QString& text);
    /// Returns the text with '\n' between paragraphs. Unlike toPlainText(), it converts no other character.
    QString getText() const;
    /// Returns the text as a lesson stores it: in UTF-8, with '\n' also for a line break within a paragraph.
    std::string getStoredText() const;

signals:
    /// The user has pasted a picture or copied steps, which the field does not insert.
    void attachmentPasted();

protected:
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateHeight();

    int minRowCount_;
};

/// Makes the shortcuts of Undo and Redo in `field` trigger the window's commands.
void forwardUndoShortcuts(QWidget& field);

} // namespace basislab
