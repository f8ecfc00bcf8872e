#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/session/lesson_editor.h"
#include "ui/tex/stored_picture.h"

class QMimeData;

namespace basislab {

class Workspace;

/// Moves steps and pictures between the editor and the clipboard, files and dropped data.
class EditorTransfers : public QObject {
public:
    /// `getCursorOffset` returns the byte offset in the current step's text at which pictures are inserted.
    EditorTransfers(MainWindowBase& window, Workspace& workspace, LessonEditor& editor,
                    std::function<std::size_t()> getCursorOffset);

    /// Copies the selected steps to the system clipboard. If `shouldRemove`, deletes them once they are
    /// copied.
    void copySteps(bool shouldRemove);
    /// Inserts the steps or the picture in the clipboard. Imports any other text as a table.
    void paste();
    /// Opens the dialog that inserts steps, with the file at `path` unless `path` is empty.
    void promptForSteps(const QString& path = {});
    void promptForPicture();

protected:
    /// Takes the steps and pictures that are dropped on the window. A browser also delivers pastes as drops.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Returns a callback that inserts `data`, or an empty function if `data` holds neither steps nor a
    /// picture.
    std::function<void()> makeInsertAction(const QMimeData& data);
    void insertEncodedSteps(const QString& text);
    void insertPicture(const std::function<StoredPicture()>& makePicture);
    void insertPictureFile(const QString& path);

    MainWindowBase& window_;
    Workspace& workspace_;
    LessonEditor& editor_;
    std::function<std::size_t()> getCursorOffset_;
};

} // namespace basislab
