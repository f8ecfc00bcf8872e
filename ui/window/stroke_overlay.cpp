#include "ui/window/stroke_overlay.h"

#include <QMouseEvent>
#include <QPainter>

namespace basislab {
namespace {

constexpr double pointerHaloRadius = 15;

} // namespace

StrokeOverlay::StrokeOverlay(QWidget& target, const Appearance& appearance)
    : QWidget(target.window()), target_(target), appearance_(appearance) {
    setObjectName("strokeOverlay");
    setMouseTracking(true);
    setCursor(Qt::BlankCursor);
    target.installEventFilter(this);
    setTool(PresenterTool::none);
}

void StrokeOverlay::setTool(PresenterTool tool) {
    tool_ = tool;
    setAttribute(Qt::WA_TransparentForMouseEvents, tool == PresenterTool::none);
    updatePlacement();
    const QPointF position = mapFromGlobal(QCursor::pos());
    moveDot(tool != PresenterTool::none && QRectF(rect()).contains(position) ? std::optional(position)
                                                                             : std::nullopt);
}

void StrokeOverlay::eraseStrokes() {
    strokes_.clear();
    updatePlacement();
    update();
}

void StrokeOverlay::updatePlacement() {
    setGeometry({target_.mapTo(window(), QPoint()), target_.size()});
    setVisible(tool_ != PresenterTool::none || !strokes_.empty());
}

bool StrokeOverlay::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move) {
        updatePlacement();
    }
    return false;
}

void StrokeOverlay::updateSegment(QPointF start, QPointF end) {
    const int margin = appearance_.theme().toPixels(pointerHaloRadius) + 2;
    update(QRectF(start, end).normalized().toAlignedRect().adjusted(-margin, -margin, margin, margin));
}

void StrokeOverlay::moveDot(std::optional<QPointF> position) {
    if (dotPosition_ || position) {
        updateSegment(dotPosition_ ? *dotPosition_ : *position, position ? *position : *dotPosition_);
    }
    dotPosition_ = position;
}

void StrokeOverlay::mousePressEvent(QMouseEvent* event) {
    if (tool_ == PresenterTool::pen && event->button() == Qt::LeftButton) {
        strokes_.emplace_back();
    }
    mouseMoveEvent(event);
}

void StrokeOverlay::mouseMoveEvent(QMouseEvent* event) {
    if (tool_ == PresenterTool::pen && event->buttons().testFlag(Qt::LeftButton) && !strokes_.empty()) {
        strokes_.back() << getStrokeTransform().inverted().map(event->position());
    }
    moveDot(event->position());
}

void StrokeOverlay::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = appearance_.theme();
    const QPen pen(theme.getColor(ColorRole::warning), theme.toStrokeWidth(3), Qt::SolidLine, Qt::RoundCap,
                   Qt::RoundJoin);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    for (const QPolygonF& stroke : strokes_) {
        const QPolygonF points = getStrokeTransform().map(stroke);
        points.size() == 1 ? painter.drawPoints(points) : painter.drawPolyline(points);
    }
    if (!dotPosition_) {
        return;
    }
    const auto paintDisc = [&](double radius, double opacity) {
        painter.setBrush(theme.getColor(ColorRole::warning, opacity));
        painter.drawEllipse(*dotPosition_, radius * theme.scale, radius * theme.scale);
    };
    painter.setPen(Qt::NoPen);
    if (tool_ == PresenterTool::pointer) {
        paintDisc(pointerHaloRadius, 0.3);
    }
    paintDisc(tool_ == PresenterTool::pointer ? 7 : 3.5, 1);
}

} // namespace basislab
