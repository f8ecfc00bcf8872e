#pragma once

#include "ui/editor/text_form.h"
#include "ui/panels/main_window_base.h"

class QButtonGroup;

namespace basislab {

/// The editor's panel beside the live step, with a page each for its text, plot, controls and question.
class StepInspector : public QFrame {
public:
    /// `pasteAction` is triggered when a picture or steps are pasted into a text field.
    StepInspector(MainWindowBase& window, LessonEditor& editor, QAction& pictureAction, QAction& pasteAction);

    /// Shows the page for the step's text, and returns it.
    TextForm& showTextForm();

private:
    QButtonGroup* pageButtons_;
    TextForm* textForm_;
};

/// Returns a new row of checkable buttons, of which the first is checked. Each is added to `group`, with its
/// index in `texts` as its id.
QFrame* makeSegmentedControl(QButtonGroup& group, const QStringList& texts);

} // namespace basislab
