#include "ui/panels/view_panel.h"

#include "ui/panels/point_table.h"
#include "ui/platform/scheduling.h"
#include "ui/plotting/readout_layout.h"

#include <QApplication>
#include <QBoxLayout>

namespace basislab {
namespace {

/// The latency above which a figure visibly lags behind a slider. If such a figure is already stale when
/// delivered, the progress indicator is shown.
constexpr std::chrono::milliseconds perceptibleLatency(60);

} // namespace

ViewPanel::ViewPanel(Document& document, const Appearance& appearance, QWidget* parent)
    : QFrame(parent), document_(document), appearance_(appearance), header_(appearance), plot_(appearance),
      pointer_(plot_, document), keyboard_(plot_, pointer_),
      buttons_(plot_, [this](const Action& action) { applyAction(action); }) {
    setObjectName("card");
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->addWidget(&header_);
    columnLayout->addWidget(&plot_, 1);
    columnLayout->setSizeConstraint(QLayout::SetNoConstraint);
    applyAppearance();

    progressTimer_.setInterval(150);
    connect(&progressTimer_, &QTimer::timeout, this, [this] {
        plot_.setProgress(job_.hasPendingWork() ? std::optional(job_.getProgressFraction()) : std::nullopt);
    });
    connect(&header_, &PanelHeader::viewSelected, this,
            [this](const QString& name) { selectedViewName_ = name.toStdString(); });
    connect(&header_, &PanelHeader::actionTriggered, this, &ViewPanel::applyAction);
    connect(&appearance, &Appearance::changed, this, &ViewPanel::applyAppearance);
    connect(&plot_, &PlotWidget::resized, this, &ViewPanel::refresh);
    connect(&plot_, &PlotWidget::layoutUpdated, this,
            [this] { buttons_.updateButtons(plot_.currentLayout().textLayer.buttons); });
    connect(&job_, &BackgroundJob::failed, this, [this](const QString& message) {
        showFigure(std::make_shared<Figure>(Figure::fromMessage(message.toStdString())), false);
    });
    connect(&document, &Document::gestureEnded, &plot_, &PlotWidget::releaseAxes);
    connect(&document.redaction(), &RedactionState::changed, this, &ViewPanel::refresh);
    connect(&document.pointer(), &PointerChannel::hoverChanged, this, [this] {
        plot_.setHoverState(document_.pointer().hover());
        if (view_->dependsOnHover) {
            refresh();
        }
    });
}

void ViewPanel::applyAppearance() {
    const Theme& theme = appearance_.theme();
    layout()->setContentsMargins(theme.toPixels(10), theme.toPixels(5), theme.toPixels(8), theme.toPixels(5));
    layout()->setSpacing(theme.toPixels(3));
    refresh();
}

void ViewPanel::setView(const View& newView) {
    if (std::exchange(view_, &newView) == &newView) {
        return;
    }
    job_.cancel();
    plot_.setFigure(std::make_shared<Figure>(), false);
    isViewNew_ = true;
    updateHeader();
    updatePointTable();
}

void ViewPanel::updatePointTable() {
    if (view_->role == ViewRole::pointTable) {
        pointTable_ = new PointTable(document_, appearance_);
        pointTable_->setParent(this);
        pointTable_->show();
        setTabOrder(&plot_, pointTable_);
        plot_.setFocusProxy(pointTable_);
    } else if (pointTable_ != nullptr) {
        const bool hadFocus = pointTable_->isAncestorOf(QApplication::focusWidget());
        plot_.setFocusProxy(nullptr);
        if (hadFocus) {
            plot_.setFocus();
        }
        pointTable_->hide();
        std::exchange(pointTable_, nullptr)->deleteLater();
    }
}

void ViewPanel::setMaximized(bool isMaximized) {
    isMaximized_ = isMaximized;
    header_.setMaximized(isMaximized);
    updateHeader();
}

void ViewPanel::setViewNumber(int number, int viewCount) {
    isMaximized_ = true;
    header_.setViewNumber(number, viewCount);
    updateHeader();
}

void ViewPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    if (pointTable_ != nullptr) {
        pointTable_->setGeometry(plot_.geometry());
        pointTable_->refresh();
    }
    const QSizeF size = QSizeF(plot_.size()) / appearance_.theme().scale;
    const double resolution = plot_.devicePixelRatio() * appearance_.theme().scale;
    const HoverState hoverState = view_->dependsOnHover ? document_.pointer().hover() : HoverState();
    job_.start([this, view = view_, scene = document_.scene(), &cache = document_.cache(), size, resolution,
                hoverState, redaction = document_.redaction().current(),
                requestTime = std::chrono::steady_clock::now()]() -> BackgroundJob::Completion {
        TimeSlice slice{std::chrono::steady_clock::now() + platform::getTimeSliceDuration()};
        auto figure = std::make_shared<Figure>(view->makeFigureOrMessage(
            {scene, cache, size.width(), size.height(), resolution, hoverState, &slice}));
        redaction.maskAnswers(*figure, scene, cache);
        return [this, figure, requestTime, isUnfinished = slice.hasRemainingWork.load()] {
            if (isUnfinished && !job_.hasPendingWork()) {
                refresh();
            }
            document_.redaction().current().redactFigure(*figure, document_.playback());
            showFigure(figure, std::chrono::steady_clock::now() - requestTime > perceptibleLatency);
        };
    });
    if (!progressTimer_.isActive()) {
        progressTimer_.start();
    }
}

void ViewPanel::showFigure(Ref<Figure> figure, bool isDelayed) {
    // A message figure keeps the previous `readoutFigure_`, so that the grid's layout does not change.
    const bool hadReadoutFigure = readoutFigure_ != nullptr;
    if (std::exchange(isViewNew_, false) || !figure->plots.empty() || figure->hasReadouts()) {
        readoutFigure_ =
            figure->plots.empty() && figure->hasReadouts() && pointTable_ == nullptr ? figure : nullptr;
    }
    plot_.setFigure(std::move(figure), document_.isInGesture());
    if (job_.hasPendingWork()) {
        progressTimer_.start();
    } else {
        progressTimer_.stop();
    }
    plot_.setProgress(isDelayed && job_.hasPendingWork() ? std::optional(job_.getProgressFraction())
                                                         : std::nullopt);
    updateHeader();
    if (hadReadoutFigure || readoutFigure_) {
        emit requiredHeightInvalidated();
    }
}

bool ViewPanel::hasHeader() const {
    return !readoutFigure_ || !readoutFigure_->title.empty() || !readoutFigure_->actions.empty() ||
           !readoutFigure_->switchOptions.empty() || view_->name == selectedViewName_;
}

std::optional<int> ViewPanel::computeRequiredHeight(int panelWidth) const {
    if (!readoutFigure_) {
        return std::nullopt;
    }
    const QMargins margins = layout()->contentsMargins() + contentsMargins();
    const int contentWidth = panelWidth - margins.left() - margins.right();
    return layOutReadouts(*readoutFigure_, contentWidth, appearance_.theme(), true).height + margins.top() +
           margins.bottom() + (hasHeader() ? header_.sizeHint().height() + layout()->spacing() : 0);
}

void ViewPanel::updateHeader() {
    const Scene& scene = document_.scene();
    header_.updateContent(*view_, plot_.figure(), scene.display.xRange || scene.display.tRange);
    header_.setVisible(isMaximized_ || hasHeader());
    plot_.setAccessibleName(QString::fromStdString(view_->title));
}

void ViewPanel::applyAction(const Action& action) {
    document_.edit(sanitizeLine(action.label), [&](Scene& scene) { scene = action.apply(scene); });
}

} // namespace basislab
