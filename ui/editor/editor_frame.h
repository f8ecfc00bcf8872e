#pragma once

#include "ui/editor/step_inspector.h"
#include "ui/editor/step_list.h"

class QLineEdit;

namespace basislab {

/// The menus and actions for which the editor has buttons.
struct EditorActions {
    QMenu* newStepMenu = nullptr;
    QMenu* selectionMenu = nullptr;
    QMenu* handOutMenu = nullptr;
    QAction* insertStepsAction = nullptr;
    QAction* insertPictureAction = nullptr;
    QAction* pasteAction = nullptr;
    QAction* undoAction = nullptr;
    QAction* saveAction = nullptr;
    QAction* presentAction = nullptr;
    QAction* closeAction = nullptr;
};

/// Becomes the window's central widget, and surrounds the previous one with the editor's bar and panels while
/// the editor is open. A narrow window shows one of the three columns at a time.
class EditorFrame : public QWidget {
public:
    EditorFrame(MainWindowBase& window, LessonEditor& editor, const EditorActions& actions);

    StepList& stepList() const { return *stepList_; }
    StepInspector& inspector() const { return *inspector_; }

protected:
    /// Handles the Paste shortcut if the focused widget does not.
    bool event(QEvent* event) override;

private:
    QFrame* makeBar(const EditorActions& actions);
    QFrame* makeStepPanel(const EditorActions& actions);
    void syncFromDocument();
    void arrangeColumns();

    MainWindowBase& window_;
    LessonEditor& editor_;
    QAction& pasteAction_;
    QLineEdit* titleEdit_;
    QToolButton* saveButton_;
    StepList* stepList_;
    QFrame* bar_;
    QFrame* stepPanel_;
    QWidget* liveStep_;
    QLabel* hintLabel_;
    StepInspector* inspector_;
    QButtonGroup* columnButtons_;
    QFrame* columnSwitch_;
    QBoxLayout* columns_;
};

} // namespace basislab
