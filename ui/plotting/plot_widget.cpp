#include "ui/plotting/plot_widget.h"

#include "ui/plotting/dirty_rect.h"
#include "ui/plotting/hover_tooltip.h"
#include "ui/plotting/mark_painter.h"
#include "ui/tex/rich_text.h"

#include <QAccessible>
#include <QPaintEvent>

namespace basislab {

PlotWidget::PlotWidget(const Appearance& appearance, QWidget* parent)
    : FigurePlot(true, parent), appearance_(appearance) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&appearance, &Appearance::changed, this, &PlotWidget::layOutFigure);
    trailAnimation_.setStartValue(0.0);
    trailAnimation_.setEndValue(1.0);
    trailAnimation_.setDuration(550);
    connect(&trailAnimation_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
}

bool PlotWidget::layOutFigure() {
    const bool hasChanged = layOut(*figure_, rect(), appearance_.theme(), areAxesHeld_);
    if (hasChanged) {
        isBackdropStale_ = true;
        update();
    }
    emit layoutUpdated();
    return hasChanged;
}

void PlotWidget::setFigure(Ref<Figure> figure, bool shouldHoldAxes) {
    const Ref<Figure> oldFigure = std::exchange(figure_, std::move(figure));
    const TextLayer oldTextLayer = currentLayout().textLayer;
    areAxesHeld_ = shouldHoldAxes;
    if (layOutFigure() || hoverState_ != HoverState() || hoverPosition_ || crosshair_) {
        update();
    } else {
        update(computeDirtyRect(*oldFigure, *figure_, currentLayout(), appearance_.theme()) |
               currentLayout().textLayer.computeDirtyRect(oldTextLayer));
    }
    QString description = QString::fromStdString(figure_->description);
    // Speech parses each formula again, so it is generated only for a screen reader.
    if (QAccessible::isActive()) {
        for (const FormulaGroup& group : figure_->formulaGroups) {
            for (const EvaluatedFormula& formula : group.formulas) {
                description += " " + richTextToSpeech(QString::fromStdString("$" + formula.expression +
                                                                             " = " + formula.value + "$."));
            }
        }
    }
    setAccessibleDescription(description);
}

// The layout is deferred to paintEvent() or setFigure(), because a step change resizes the plot several
// times.
void PlotWidget::resizeEvent(QResizeEvent* /*event*/) {
    emit resized();
}

const FigureLayout& PlotWidget::ensureLayout() {
    if (currentLayout().area != rect()) {
        layOutFigure();
    }
    return currentLayout();
}

void PlotWidget::setHoverState(const HoverState& hoverState) {
    const std::vector<PlotFrame>& frames = currentLayout().frames;
    const auto hasOverlay = [&](const HoverState& state) {
        const auto& makeOverlay = figure_->interaction.makeOverlay;
        return makeOverlay && !frames.empty() &&
               !makeOverlay(state, static_cast<int>(frames.size()) - 1, frames.back()).empty();
    };
    if (!isBackdropStale_ && (hasOverlay(hoverState_) || hasOverlay(hoverState))) {
        update();
    }
    hoverState_ = hoverState;
}

void PlotWidget::setCrosshair(std::optional<QPointF> position) {
    if (std::exchange(crosshair_, position) != position) {
        update();
    }
}

void PlotWidget::setHoverPosition(std::optional<QPointF> position) {
    const TextLayer oldTooltip = makeTooltip();
    hoverPosition_ = position;
    update(makeTooltip().computeDirtyRect(oldTooltip));
}

void PlotWidget::setProgress(std::optional<double> fraction) {
    if (std::exchange(progress_, fraction) != fraction) {
        update();
    }
}

void PlotWidget::animateTrail(QPointF start, const DragHandle& target) {
    trailStart_ = start;
    trailEnd_ = target;
    trailAnimation_.stop();
    trailAnimation_.start();
}

TextLayer PlotWidget::makeTooltip() const {
    const std::optional<QPointF> position = crosshair_ ? crosshair_ : hoverPosition_;
    for (const PlotArea* plot : areas()) {
        if (position && plot->getScales().box.adjusted(-1, -1, 1, 1).contains(*position)) {
            // Keep the tooltip below any button, which would cover it.
            QRect availableRect = rect();
            for (const ButtonGeometry& button : currentLayout().textLayer.buttons) {
                if (button.box.bottom() < position->y()) {
                    availableRect.setTop(std::max(availableRect.top(), button.box.bottom()));
                }
            }
            return makeHoverTooltip(*position, *plot, availableRect, appearance_.theme(),
                                    crosshair_.has_value());
        }
    }
    return {};
}

void PlotWidget::paintBackdropImage() {
    const qreal ratio = devicePixelRatio();
    // Round up so that the image covers the widget at a fractional `ratio`. The widget may have zero area,
    // but a painter needs at least one pixel.
    const QSize imageSize = QSize(qCeil(width() * ratio), qCeil(height() * ratio)).expandedTo({1, 1});
    if (backdropImage_.size() != imageSize || backdropImage_.devicePixelRatio() != ratio) {
        pixelBuffer_.resize(static_cast<std::size_t>(imageSize.width()) * imageSize.height());
        backdropImage_ = QImage(reinterpret_cast<uchar*>(pixelBuffer_.data()), imageSize.width(),
                                imageSize.height(), QImage::Format_RGB32);
        backdropImage_.setDevicePixelRatio(ratio);
        isBackdropStale_ = true;
    }
    if (std::exchange(isBackdropStale_, false)) {
        backdropImage_.fill(appearance_.theme().getColor(ColorRole::background));
        QCPPainter painter;
        beginPainting(painter, backdropImage_);
        paintBackdrop(painter);
        backdropRows_ = findSourceRows(backdropImage_);
    }
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/) {
    // Unlike ensureLayout(), this neither moves the buttons nor schedules another repaint.
    if (currentLayout().area != rect()) {
        layOut(*figure_, rect(), appearance_.theme(), areAxesHeld_);
        isBackdropStale_ = true;
    }
    paintBackdropImage();
    QCPPainter painter;
    beginPainting(painter, *this);
    Canvas(painter, rect(), appearance_.theme()).copyImage(backdropImage_, backdropRows_);
    paintMarks(painter);
    paintOverlays(painter);
}

void PlotWidget::paintOverlays(QPainter& painter) const {
    const Theme& theme = appearance_.theme();
    for (std::size_t i = 0; figure_->interaction.makeOverlay && i < areas().size(); ++i) {
        const std::vector<Mark> marks =
            figure_->interaction.makeOverlay(hoverState_, static_cast<int>(i), currentLayout().frames[i]);
        const PlotScales scales = areas()[i]->getScales();
        for (const Mark& mark : marks) {
            std::visit(MarkPainter(painter, scales, theme), mark.shape);
        }
        if (hasLabels(marks)) {
            LabelPlacer(marks, scales, theme, OccupancyGrid(scales, theme), currentLayout().textLayer)
                .placeOverlayLabels()
                .paint(painter, theme);
        }
    }
    if (isAnimatingTrail()) {
        paintTrail(painter);
    }
    if (crosshair_) {
        Canvas(painter, rect(), theme)
            .drawMarker(*crosshair_, Marker::cross, 18, theme.getColor(ColorRole::text));
    }
    makeTooltip().paint(painter, theme);
    if (progress_) {
        paintProgressOverlay(painter);
    }
}

// Paints a dot that moves from `trailStart_` to `trailEnd_`, and a trail that then fades.
void PlotWidget::paintTrail(QPainter& painter) const {
    if (trailEnd_.plotIndex >= std::ssize(areas())) {
        return;
    }
    const Theme& theme = appearance_.theme();
    const PlotScales scales = areas()[trailEnd_.plotIndex]->getScales();
    const double time = trailAnimation_.currentValue().toDouble();
    const double easedProgress = QEasingCurve(QEasingCurve::OutCubic).valueForProgress(2 * time);
    const double opacity = std::min(1.0, 2 * (1 - time));
    const QPointF dotCenter =
        trailStart_ + easedProgress * (scales.toPixel(trailEnd_.x, trailEnd_.y) - trailStart_);
    const Canvas canvas(painter, scales.box, theme);
    canvas.drawPolyline({trailStart_, dotCenter}, {ColorRole::text, 2, DashStyle::dotted, 0.7 * opacity});
    canvas.drawMarker(dotCenter, Marker::disc, 10 + 12 * (1 - opacity),
                      theme.getColor(ColorRole::text, 0.6 * opacity));
}

void PlotWidget::paintProgressOverlay(QPainter& painter) const {
    const Theme& theme = appearance_.theme();
    const double thickness = theme.toPixels(3);
    const TextLayer progressLayer{
        {{rect(), theme.getColor(ColorRole::background, 0.45)},
         {{0, 0, 1.0 * width(), thickness}, theme.getTint(ColorRole::map, 0.2)},
         {{0, 0, width() * std::max(*progress_, 0.04), thickness}, theme.getColor(ColorRole::map)}}};
    progressLayer.paint(painter, theme);
    layOutTooltip(rect().topRight(), "Computing…", rect(), theme).paint(painter, theme);
}

} // namespace basislab
