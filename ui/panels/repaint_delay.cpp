#include "ui/panels/repaint_delay.h"

#include "ui/platform/scheduling.h"

#include <QCoreApplication>

namespace basislab {

RepaintDelay::RepaintDelay(QWidget& window, const Document& document, const ViewGrid& viewGrid)
    : QObject(&window), viewGrid_(viewGrid) {
    timeoutTimer_.setSingleShot(true);
    timeoutTimer_.setInterval(platform::getMaxRepaintDelay());
    // The timer is not restarted, so that a key that repeats cannot prevent every repaint.
    connect(&document, &Document::stateReplaced, this, [this] {
        if (timeoutTimer_.interval() > 0 && !timeoutTimer_.isActive() && !hasDelayedRequest_) {
            timeoutTimer_.start();
        }
    });
    connect(&timeoutTimer_, &QTimer::timeout, this, &RepaintDelay::repostRequest);
    connect(&viewGrid, &ViewGrid::figureUpdated, this, &RepaintDelay::repostRequest);
    window.installEventFilter(this);
}

bool RepaintDelay::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::UpdateRequest) {
        return false;
    }
    hasDelayedRequest_ = timeoutTimer_.isActive() && viewGrid_.hasPendingWork();
    if (!hasDelayedRequest_) {
        timeoutTimer_.stop();
    }
    return hasDelayedRequest_;
}

// Qt accumulates the dirty regions, and posts no further request until one has been delivered.
void RepaintDelay::repostRequest() {
    if (hasDelayedRequest_) {
        QCoreApplication::postEvent(parent(), new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
    }
}

} // namespace basislab
