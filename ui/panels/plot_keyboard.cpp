#include "ui/panels/plot_keyboard.h"

#include "ui/plotting/mark_painter.h"

#include <QApplication>
#include <QKeyEvent>

namespace basislab {

PlotKeyboard::PlotKeyboard(PlotWidget& plot, PlotPointer& pointer) : plot_(plot), pointer_(pointer) {
    plot.installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* previousWidget) {
        // Qt also reports Qt::TabFocusReason when it moves the focus from a widget that became hidden or
        // disabled.
        const bool isForwardedFocus =
            previousWidget != nullptr && !(previousWidget->isVisible() && previousWidget->isEnabled());
        if (std::exchange(hasTabFocusIn_, false) && !isForwardedFocus) {
            moveCrosshair(getCrosshairBounds().center());
        }
    });
}

QRectF PlotKeyboard::getCrosshairBounds() const {
    const std::vector<PlotFrame>& frames = plot_.ensureLayout().frames;
    return frames.empty() ? QRectF(plot_.rect()) : getPlotRect(frames.front()) | getPlotRect(frames.back());
}

void PlotKeyboard::moveCrosshair(QPointF position) {
    const QRectF bounds = getCrosshairBounds();
    position_ = {std::clamp(position.x(), bounds.left(), bounds.right()),
                 std::clamp(position.y(), bounds.top(), bounds.bottom())};
    plot_.setCrosshair(position_);
    if (pointer_.isPressed()) {
        pointer_.dragTo(position_);
    } else {
        pointer_.handleHover(position_);
    }
}

void PlotKeyboard::stepCrosshair(QPointF direction, Qt::KeyboardModifiers modifiers) {
    if (!modifiers.testFlag(Qt::ShiftModifier)) {
        pointer_.release();
    } else if (!pointer_.isPressed()) {
        pointer_.beginDrag(position_);
    }
    const QRectF bounds = getCrosshairBounds();
    const double stepLength =
        modifiers.testFlag(Qt::ControlModifier) ? 1 : std::max(bounds.width(), bounds.height()) / 64;
    moveCrosshair(position_ + stepLength * direction);
}

void PlotKeyboard::jumpToHandle(int direction) {
    pointer_.release();
    const std::vector<PlotFrame>& frames = plot_.ensureLayout().frames;
    const auto& getDragHandles = plot_.figure().interaction.getDragHandles;
    QList<QPointF> positions;
    for (const DragHandle& handle : getDragHandles ? getDragHandles() : std::vector<DragHandle>()) {
        const PlotFrame& frame = frames.at(handle.plotIndex);
        if (const QPointF position(frame.toPixelX(handle.x), frame.toPixelY(handle.y));
            getPlotRect(frame).contains(position)) {
            positions << position;
        }
    }
    // The handles after the crosshair come first, so that the order wraps around.
    const auto getSortKey = [&](QPointF position) {
        const std::pair coordinates(direction * position.x(), direction * position.y());
        return std::pair(coordinates <= std::pair(direction * position_.x(), direction * position_.y()),
                         coordinates);
    };
    moveCrosshair(positions.isEmpty() ? position_ : std::ranges::min(positions, {}, getSortKey));
}

bool PlotKeyboard::handleKeyPress(const QKeyEvent& event) {
    static const QMap<int, QPointF> arrowDirections{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event.key();
    if (position_.isNull()) {
        position_ = getCrosshairBounds().center();
    }
    if (arrowDirections.contains(key)) {
        stepCrosshair(arrowDirections[key], event.modifiers());
    } else if (key == Qt::Key_N || key == Qt::Key_P) {
        jumpToHandle(key == Qt::Key_N ? 1 : -1);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        pointer_.zoomAxes(position_, key == Qt::Key_Minus ? 1.25 : 0.8);
    } else if (const bool isRemoval = key == Qt::Key_Delete || key == Qt::Key_Backspace;
               isRemoval || key == Qt::Key_Return || key == Qt::Key_Enter) {
        pointer_.release();
        plot_.setCrosshair(position_);
        pointer_.handleClick(position_, event.modifiers(), isRemoval);
    } else {
        return false;
    }
    return true;
}

bool PlotKeyboard::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::KeyPress:
        return handleKeyPress(*static_cast<QKeyEvent*>(event));
    case QEvent::KeyRelease:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Shift &&
            QGuiApplication::mouseButtons() == Qt::NoButton) {
            pointer_.release();
        }
        return false;
    case QEvent::FocusIn:
        if (const auto reason = static_cast<QFocusEvent*>(event)->reason();
            reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) {
            hasTabFocusIn_ = true;
        }
        return false;
    case QEvent::MouseMove:
        // `position_` follows the mouse, so that Delete removes the point under the cursor.
        position_ = static_cast<QMouseEvent*>(event)->position();
        [[fallthrough]];
    case QEvent::FocusOut:
        plot_.setCrosshair({});
        return false;
    default:
        return false;
    }
}

} // namespace basislab
