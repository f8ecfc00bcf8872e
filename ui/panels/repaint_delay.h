#pragma once

#include "ui/panels/view_grid.h"

namespace basislab {

/// After a step change, an undo or a load, delays the repaint of the window until its views have their new
/// figures, but by at most platform::getMaxRepaintDelay(). The window is then painted once, and shows no
/// stale or empty plot.
class RepaintDelay : public QObject {
public:
    /// `window` owns this object.
    RepaintDelay(QWidget& window, const Document& document, const ViewGrid& viewGrid);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void repostRequest();

    const ViewGrid& viewGrid_;
    QTimer timeoutTimer_;
    bool hasDelayedRequest_ = false;
};

} // namespace basislab
