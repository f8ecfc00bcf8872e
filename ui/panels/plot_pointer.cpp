#include "ui/panels/plot_pointer.h"

#include "ui/plotting/mark_painter.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QToolTip>

namespace basislab {
namespace {

/// The distance in pixels that the pointer may move during a click.
constexpr double clickTolerance = 4;

PointerState makePointer(int plotIndex, const PlotFrame& frame, QPointF position) {
    return {plotIndex, frame.x.fromFraction(std::clamp(frame.xPixelRange.toFraction(position.x()), 0.0, 1.0)),
            frame.y.fromFraction(std::clamp(1 - frame.yPixelRange.toFraction(position.y()), 0.0, 1.0)),
            frame};
}

Interval zoomInterval(Interval range, double anchorFraction, double factor) {
    const double anchor = range.interpolate(anchorFraction);
    const Interval newRange{anchor - anchorFraction * factor * range.length(),
                            anchor + (1 - anchorFraction) * factor * range.length()};
    const bool isValid =
        newRange.length() > 1e-9 * std::abs(anchor) && newRange.length() > 1e-90 && newRange.length() < 1e90;
    return isValid ? newRange : range;
}

} // namespace

PlotPointer::PlotPointer(PlotWidget& plot, Document& document) : plot_(plot), document_(document) {
    plot.installEventFilter(this);
    wheelIdleTimer_.setSingleShot(true);
    wheelIdleTimer_.setInterval(400);
    connect(&wheelIdleTimer_, &QTimer::timeout, this, &PlotPointer::release);
    // `drag_` derives its result from the scene at the start of the drag, so any other scene change must end
    // the drag.
    const auto endDrag = [this] {
        drag_ = nullptr;
        gesture_.reset();
    };
    connect(&document, &Document::stateReplaced, this, endDrag);
    connect(&document, &Document::changed, this, [this, endDrag] {
        if (!isEditing_ && lastEditedScene_ != document_.scene()) {
            endDrag();
        }
    });
}

std::optional<PointerState> PlotPointer::findPointer(QPointF position) const {
    const std::vector<PlotFrame>& frames = plot_.ensureLayout().frames;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (getPlotRect(frames[i]).adjusted(-6, -4, 6, 6).contains(position)) {
            return makePointer(static_cast<int>(i), frames[i], position);
        }
    }
    return std::nullopt;
}

bool PlotPointer::applyEdit(const QString& description, const std::function<void(Scene&)>& change) {
    const QScopedValueRollback rollback(isEditing_, true);
    const bool isApplied = document_.edit(description, change);
    lastEditedScene_ = isPressed() ? std::optional(document_.scene()) : std::nullopt;
    return isApplied;
}

void PlotPointer::handleHover(QPointF position) {
    const Interaction& interaction = plot_.figure().interaction;
    const std::optional<PointerState> pointer = findPointer(position);
    const LegendEntry* entry = plot_.ensureLayout().legend.findEntry(position);
    const HoverState hoverState =
        pointer && interaction.computeHoverState ? interaction.computeHoverState(*pointer) : HoverState();
    document_.pointer().setHover(hoverState);
    plot_.setHoverPosition(hoverState.pointIndex ? std::nullopt : std::optional(position));
    if (hoverState.pointIndex && interaction.beginDrag) {
        plot_.setCursor(Qt::OpenHandCursor);
    } else if (pointer && (interaction.handleClick || interaction.beginDrag) &&
               (document_.pointer().allowsPointClicks() || !interaction.findAddedPoint)) {
        plot_.setCursor(Qt::CrossCursor);
    } else {
        plot_.setCursor(entry && !entry->toggleKey.empty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void PlotPointer::handleClick(QPointF position, Qt::KeyboardModifiers modifiers, bool isRemoval) {
    const LegendEntry* entry = plot_.ensureLayout().legend.findEntry(position);
    if (entry && !entry->toggleKey.empty() && !isRemoval) {
        const Parameter& layer = getParameter(entry->toggleKey);
        document_.setParameter(layer, !std::get<bool>(layer.getValue(document_.scene())));
        return;
    }
    std::optional<PointerState> pointer = findPointer(position);
    if (const auto clickHandler = plot_.figure().interaction.handleClick; pointer && clickHandler) {
        pointer->isInserting = document_.pointer().isInsertMode() || modifiers.testFlag(Qt::ShiftModifier);
        pointer->isRemoving = isRemoval;
        const auto getClickTarget = plot_.figure().interaction.findAddedPoint;
        std::optional<DragHandle> clickTarget;
        const bool isApplied = applyEdit(isRemoval ? "Remove" : "Click", [&](Scene& scene) {
            if (std::optional<Scene> newScene = clickHandler(scene, *pointer);
                newScene && (document_.pointer().allowsPointClicks() || newScene->data == scene.data)) {
                scene = std::move(*newScene);
                clickTarget = getClickTarget && !isRemoval ? getClickTarget(scene, *pointer) : std::nullopt;
            }
        });
        if (isApplied && clickTarget &&
            pointer->computePixelDistance(clickTarget->x, clickTarget->y) > clickTolerance) {
            plot_.animateTrail(position, *clickTarget);
        }
        document_.pointer().setHover({.x = document_.pointer().hover().x});
    }
}

DragCallback PlotPointer::makePanDrag(const PointerState& start) const {
    return [scene = document_.scene(), start](const PointerState& pointer) {
        const auto shiftInterval = [](Interval range, double offset) {
            return Interval{range.low - offset, range.high - offset};
        };
        return withParameter(
            withParameter(scene, "x-range", shiftInterval(start.frame.x.range, pointer.x - start.x)),
            "t-range", shiftInterval(start.frame.y.range, pointer.y - start.y));
    };
}

bool PlotPointer::beginDrag(QPointF position) {
    release();
    const Interaction& interaction = plot_.figure().interaction;
    dragStart_ = findPointer(position);
    if (dragStart_ && interaction.beginDrag) {
        // `interaction.beginDrag` runs in a no-op edit, so that an InputError from generating the points is
        // reported.
        applyEdit("Grab", [&](Scene& scene) { drag_ = interaction.beginDrag(scene, *dragStart_); });
    }
    if (dragStart_ && !drag_ && interaction.isZoomable) {
        drag_ = makePanDrag(*dragStart_);
    }
    return drag_ != nullptr;
}

void PlotPointer::dragTo(QPointF position) {
    if (!drag_) {
        return;
    }
    if (!gesture_) {
        gesture_.emplace(document_);
        document_.pointer().setHover({});
        plot_.setHoverPosition({});
    }
    applyEdit("Drag", [&](Scene& scene) {
        scene = drag_(makePointer(dragStart_->plotIndex, dragStart_->frame, position));
    });
}

void PlotPointer::release() {
    wheelIdleTimer_.stop();
    clickPosition_.reset();
    dragStart_.reset();
    lastEditedScene_.reset();
    drag_ = nullptr;
    gesture_.reset();
}

void PlotPointer::zoomAxes(QPointF position, double factor) {
    const std::optional<PointerState> pointer = findPointer(position);
    if (!pointer || !plot_.figure().interaction.isZoomable || isPressed()) {
        return;
    }
    if (!gesture_) {
        gesture_.emplace(document_);
    }
    wheelIdleTimer_.start();
    const PlotFrame& frame = pointer->frame;
    applyEdit("Zoom", [&](Scene& scene) {
        scene.display.xRange = zoomInterval(scene.display.xRange.value_or(frame.x.range),
                                            frame.x.toFraction(pointer->x), factor);
        scene.display.tRange = zoomInterval(scene.display.tRange.value_or(frame.y.range),
                                            frame.y.toFraction(pointer->y), factor);
    });
}

void PlotPointer::handleMousePress(const QMouseEvent& event) {
    // A double-click in a plot counts as a single click, but its second press may still begin a drag.
    isDoubleClick_ = event.type() == QEvent::MouseButtonDblClick && findPointer(event.position());
    if (event.button() == Qt::LeftButton) {
        beginDrag(event.position());
        clickPosition_ = event.position();
    } else if (event.button() == Qt::RightButton && !isPressed() && !isDoubleClick_) {
        release();
        handleClick(event.position(), event.modifiers(), true);
    }
}

void PlotPointer::handleMouseMove(const QMouseEvent& event) {
    if (clickPosition_ && QLineF(*clickPosition_, event.position()).length() > clickTolerance) {
        clickPosition_.reset();
    }
    if (!event.buttons().testFlag(Qt::LeftButton)) {
        handleHover(event.position());
    } else if (!clickPosition_) {
        dragTo(event.position());
    }
}

void PlotPointer::handleMouseRelease(const QMouseEvent& event) {
    if (event.button() == Qt::LeftButton) {
        const std::optional<QPointF> clickPosition = clickPosition_;
        release();
        if (clickPosition && !isDoubleClick_) {
            handleClick(*clickPosition, event.modifiers(), false);
        }
    }
}

void PlotPointer::showToolTip(const QHelpEvent& event) const {
    const LegendEntry* entry = plot_.ensureLayout().legend.findEntry(event.pos());
    const std::string helpText =
        entry && !entry->toggleKey.empty() ? getParameter(entry->toggleKey).help : "";
    QToolTip::showText(event.globalPos(), QString::fromStdString(helpText), &plot_);
}

bool PlotPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        handleMousePress(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        handleMouseMove(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        handleMouseRelease(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel: {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        // Ignore a mostly horizontal scroll, because any zoom disables automatic axis ranges.
        if (const QPoint delta = wheel->angleDelta(); std::abs(delta.y()) > std::abs(delta.x())) {
            zoomAxes(wheel->position(), std::pow(0.85, delta.y() / 120.0));
        }
        return true;
    }
    case QEvent::ToolTip:
        showToolTip(*static_cast<QHelpEvent*>(event));
        return true;
    case QEvent::Hide:
    case QEvent::FocusOut:
        release();
        [[fallthrough]];
    case QEvent::Leave:
        plot_.setHoverPosition({});
        document_.pointer().setHover({});
        return false;
    default:
        return false;
    }
}

} // namespace basislab
