#pragma once

#include "ui/panels/main_window_base.h"
#include "ui/window/chrome_fader.h"
#include "ui/window/stroke_overlay.h"

class QGridLayout;

namespace basislab {

/// The tools of presentation mode, in a bar that floats at the bottom of the window and fades with the
/// chrome.
class PresenterBar : public QWidget {
public:
    PresenterBar(MainWindowBase& window, QAction& presentAction);

    /// Deselects the pen or the pointer. Returns false if neither was selected.
    bool deselectTool();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QAction* addTool(const QString& text, const QString& buttonText, const QString& shortcut);
    void connectTools();
    void selectTool(PresenterTool tool);
    void applyAppearance();
    void updatePlacement();
    void updateOpacity();
    void updatePointEditing();

    MainWindowBase& window_;
    StrokeOverlay* overlay_;
    ChromeFader* fader_;
    QFrame* frame_;
    QGridLayout* buttonLayout_;
    std::vector<QToolButton*> buttons_;
    QAction* pointerAction_;
    QAction* penAction_;
    QAction* eraseAction_;
    QAction* addPointsAction_;
    QAction* hideCaptionsAction_;
    QPixmap snapshot_; ///< The image of `frame_` while it fades; otherwise null.
    /// The lesson title and step index that the strokes belong to.
    std::pair<std::string, int> strokeStepKey_;
};

} // namespace basislab
