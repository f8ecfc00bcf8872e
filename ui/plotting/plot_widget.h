#pragma once

#include "ui/plotting/figure_plot.h"
#include "ui/style/appearance.h"

#include <QVariantAnimation>

namespace basislab {

/// Displays a figure in the window. Each frame copies the cached backdrop and paints the marks over it.
class PlotWidget : public FigurePlot {
    Q_OBJECT

public:
    explicit PlotWidget(const Appearance& appearance, QWidget* parent = nullptr);

    const Figure& figure() const { return *figure_; }
    /// Displays `figure`. If `shouldHoldAxes`, axes with `isHeldDuringDrag` keep their current ranges.
    void setFigure(Ref<Figure> figure, bool shouldHoldAxes);
    void releaseAxes() { setFigure(figure_, false); }
    void setHoverState(const HoverState& hoverState);
    /// Sets the position of the keyboard cursor.
    void setCrosshair(std::optional<QPointF> position);
    /// Shows a tooltip if a curve with a caption is near `position`.
    void setHoverPosition(std::optional<QPointF> position);
    /// Dims the stale figure and shows the progress of its replacement. An empty `fraction` clears both.
    void setProgress(std::optional<double> fraction);
    /// Animates a short trail from the pixel `start` to `target`.
    void animateTrail(QPointF start, const DragHandle& target);

    /// Returns the figure's layout, recomputing it if the widget's size changed.
    const FigureLayout& ensureLayout();
    /// Returns the tooltip at the crosshair or the pointer, which may be empty.
    TextLayer makeTooltip() const;
    bool hasProgressOverlay() const { return progress_.has_value(); }
    bool isAnimatingTrail() const { return trailAnimation_.state() == QAbstractAnimation::Running; }

signals:
    void resized();
    /// Emitted after each layout, because the figure's buttons may have changed.
    void layoutUpdated();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Lays out `figure_` and returns whether the backdrop changed.
    bool layOutFigure();
    void paintBackdropImage();
    void paintOverlays(QPainter& painter) const;
    void paintTrail(QPainter& painter) const;
    void paintProgressOverlay(QPainter& painter) const;

    const Appearance& appearance_;
    Ref<Figure> figure_ = std::make_shared<Figure>();
    bool areAxesHeld_ = false;
    HoverState hoverState_;
    std::optional<QPointF> crosshair_;
    std::optional<QPointF> hoverPosition_;
    std::optional<double> progress_;
    QPointF trailStart_;
    DragHandle trailEnd_;
    QVariantAnimation trailAnimation_;

    std::vector<QRgb> pixelBuffer_; ///< Pixels of `backdropImage_`, reused to avoid page faults.
    QImage backdropImage_;          ///< Valid unless `isBackdropStale_`.
    std::vector<const QRgb*> backdropRows_;
    bool isBackdropStale_ = true;
};

} // namespace basislab
