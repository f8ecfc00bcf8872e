#include "ui/platform/web/page_integration.h"

#include "ui/platform/web/bridge.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QPointer>
#include <QScrollBar>

namespace basislab::platform {
namespace {

/// The scroll bar that the current gesture moves.
struct ScrollGesture {
    QPointer<QScrollBar> scrollBar;
    int startValue = 0;
    double unitsPerPixel = 1; ///< Lists and text editors scroll by rows, not by pixels.
};

/// Returns the gesture for the innermost scroll area at `position` that can scroll along `orientation`. Its
/// `scrollBar` is null if there is none, or if the widget at `position` handles that drag itself.
ScrollGesture findScrollGesture(QPoint position, Qt::Orientation orientation) {
    for (QWidget* widget = QApplication::widgetAt(position); widget != nullptr;
         widget = widget->parentWidget()) {
        const auto* slider = qobject_cast<QAbstractSlider*>(widget);
        if ((slider != nullptr && slider->orientation() == orientation) || widget->inherits("QCustomPlot")) {
            break;
        }
        if (const auto* area = qobject_cast<QAbstractScrollArea*>(widget)) {
            const bool isVertical = orientation == Qt::Vertical;
            QScrollBar* scrollBar = isVertical ? area->verticalScrollBar() : area->horizontalScrollBar();
            if (scrollBar->maximum() > scrollBar->minimum()) {
                const double pageLength = isVertical ? area->viewport()->height() : area->viewport()->width();
                return {.scrollBar = scrollBar,
                        .startValue = scrollBar->value(),
                        .unitsPerPixel = scrollBar->pageStep() / pageLength};
            }
        }
        if (widget->isWindow()) {
            break;
        }
    }
    return {};
}

} // namespace

void connectTouchScrolling() {
    const auto gesture = std::make_shared<ScrollGesture>();
    // `drag` is {x, y, isVertical}. The function sets `drag.scrolls`.
    getHost().set("beginScroll", makeJsFunction([gesture](JsValue drag) {
                      *gesture =
                          findScrollGesture(QPointF(drag["x"].as<double>(), drag["y"].as<double>()).toPoint(),
                                            drag["isVertical"].isTrue() ? Qt::Vertical : Qt::Horizontal);
                      drag.set("scrolls", !gesture->scrollBar.isNull());
                  }));
    // `distance` is the finger's displacement since beginScroll, in pixels.
    getHost().set("continueScroll", makeJsFunction([gesture](const JsValue& distance) {
                      if (gesture->scrollBar) {
                          gesture->scrollBar->setValue(
                              gesture->startValue - qRound(distance.as<double>() * gesture->unitsPerPixel));
                      }
                  }));
}

} // namespace basislab::platform
