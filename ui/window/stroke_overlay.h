#pragma once

#include "ui/style/appearance.h"

#include <QPolygonF>
#include <QWidget>

#include <optional>
#include <vector>

namespace basislab {

enum class PresenterTool : std::uint8_t { none, pointer, pen };

/// Covers `target` with the pen's strokes and the pointer's dot. While a tool is selected it takes all mouse
/// input, so that none reaches the plots.
class StrokeOverlay : public QWidget {
public:
    StrokeOverlay(QWidget& target, const Appearance& appearance);

    PresenterTool tool() const { return tool_; }
    void setTool(PresenterTool tool);
    void eraseStrokes();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { moveDot(std::nullopt); }
    void paintEvent(QPaintEvent* event) override;

private:
    void updatePlacement();
    void moveDot(std::optional<QPointF> position);
    /// Schedules a repaint of the line from `start` to `end`, with a margin for the dot.
    void updateSegment(QPointF start, QPointF end);
    /// Maps the unit square of the strokes to the widget.
    QTransform getStrokeTransform() const { return QTransform::fromScale(width(), height()); }

    QWidget& target_;
    const Appearance& appearance_;
    PresenterTool tool_ = PresenterTool::none;
    std::vector<QPolygonF> strokes_;
    std::optional<QPointF> dotPosition_;
};

} // namespace basislab
