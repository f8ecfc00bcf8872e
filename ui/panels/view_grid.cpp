#include "ui/panels/view_grid.h"

#include "core/base/number_text.h"
#include "ui/controls/buttons.h"
#include "ui/controls/live_region.h"
#include "ui/panels/row_layout.h"

#include <QAccessible>
#include <QApplication>
#include <QMenu>
#include <QScopedValueRollback>

namespace basislab {
namespace {

constexpr int panelGap = 10;
/// The minimum average panel width in a row, at a UI scale of 1. Views that do not fit are hidden, and listed
/// in the row's overflow menu.
constexpr int minPanelWidth = 215;
/// If a row with a plot would be lower than this, at a UI scale of 1, the two rows are laid out side by side.
constexpr int minPlotPanelHeight = 165;
/// The same limit in an enlarged interface, where legends often wrap.
constexpr int minZoomedPlotPanelHeight = 200;

} // namespace

ViewGrid::ViewGrid(Document& document, const Appearance& appearance)
    : document_(document), appearance_(appearance), statusLabel_(makeLiveRegionLabel("message")) {
    statusLabel_->setParent(this);
    statusLabel_->setWordWrap(true);
    statusLabel_->setAttribute(Qt::WA_TransparentForMouseEvents);
    statusLabel_->hide();
    for (PanelRow& row : rows_) {
        addOverflowButton(row);
    }
    statusTimer_.setSingleShot(true);
    connect(&statusTimer_, &QTimer::timeout, statusLabel_, &QWidget::hide);
    connect(&document.status(), &StatusChannel::messagePosted, this, &ViewGrid::showStatusMessage);
    connect(&document, &Document::changed, this, &ViewGrid::syncFromDocument);
    connect(&appearance, &Appearance::changed, this, &ViewGrid::updateLayout);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focusedWidget) {
        for (ViewPanel* panel : getVisiblePanels()) {
            currentPanel_ = panel->isAncestorOf(focusedWidget) ? panel : currentPanel_;
        }
    });
    syncFromDocument();
}

std::vector<ViewPanel*> ViewGrid::getVisiblePanels() const {
    std::vector<ViewPanel*> visiblePanels;
    for (const PanelRow& row : rows_) {
        std::ranges::copy_if(row.panels, std::back_inserter(visiblePanels),
                             [](auto* panel) { return !panel->isHidden(); });
    }
    return visiblePanels;
}

ViewPanel& ViewGrid::getCurrentPanel() const {
    return currentPanel_ && !currentPanel_->isHidden() ? *currentPanel_ : *getVisiblePanels().front();
}

void ViewGrid::toggleMaximized() {
    maximizedPanel_ = maximizedPanel_ || detailsPane_ ? nullptr : &getCurrentPanel();
    updateLayout();
}

void ViewGrid::setSideWidget(QWidget* sideWidget, SidePlacement placement) {
    if (sideWidget == sideWidget_ && placement == sidePlacement_) {
        return;
    }
    if (sideWidget_ != nullptr && sideWidget_ != sideWidget) {
        setSideWidgetInPane(false);
        sideWidget_->hide();
    }
    sideWidget_ = sideWidget;
    sidePlacement_ = placement;
    updateLayout();
}

void ViewGrid::setHeading(QWidget* heading) {
    const QWidget* previousHeading = std::exchange(heading_, heading);
    if (heading != previousHeading || (heading != nullptr && heading->height() != getBodyRect().top())) {
        updateLayout();
    }
}

void ViewGrid::setDetailsPane(DetailsPane* pane, int paneIndex) {
    setSideWidgetInPane(false);
    detailsPane_ = pane;
    sideWidgetPaneIndex_ = paneIndex;
    maximizedPanel_ = nullptr;
    updateLayout();
}

void ViewGrid::scrollToSideWidgetEnd() const {
    if (detailsPane_ != nullptr && sideWidget_ != nullptr && sidePlacement_ != SidePlacement::cover) {
        detailsPane_->scrollToBottomOf(sideWidget_);
    }
}

bool ViewGrid::isSideWidgetBelowViewport() const {
    constexpr int bottomMargin = 12;
    return detailsPane_ != nullptr && sideWidget_ != nullptr && detailsPane_->isAncestorOf(sideWidget_) &&
           sideWidget_->mapTo(detailsPane_, sideWidget_->rect().bottomLeft()).y() >
               detailsPane_->height() + bottomMargin;
}

bool ViewGrid::hasUnseenView() const {
    const bool isCovered = sideWidget_ != nullptr && sidePlacement_ == SidePlacement::cover;
    return detailsPane_ != nullptr && !isCovered && !hasShownLastView_;
}

void ViewGrid::showFirstView() {
    singleViewIndex_ = 0;
    hasShownLastView_ = false;
    if (detailsPane_ != nullptr) {
        updateLayout();
    }
}

void ViewGrid::showNextView() {
    ++singleViewIndex_;
    updateLayout();
}

void ViewGrid::setSideWidgetInPane(bool isInPane) {
    if (sideWidget_ == nullptr || detailsPane_ == nullptr ||
        isInPane == (sideWidget_->parentWidget() != this)) {
        return;
    }
    if (isInPane) {
        detailsPane_->insertWidget(sideWidgetPaneIndex_, sideWidget_);
    } else {
        detailsPane_->removeWidget(sideWidget_);
        sideWidget_->setParent(this);
    }
}

QRect ViewGrid::getBodyRect() const {
    return rect().adjusted(0, heading_ ? std::min(heading_->heightForWidth(width()), height() / 4) : 0, 0, 0);
}

int ViewGrid::getSideWidth() const {
    const Theme& theme = appearance_.theme();
    if (sideWidget_ == nullptr || detailsPane_ != nullptr) {
        return 0;
    }
    const int regularWidth =
        std::min(width() * 42 / 100, theme.toPixels(sidePlacement_ == SidePlacement::left ? 640 : 520));
    return sidePlacement_ == SidePlacement::narrowRight
               ? std::min(regularWidth, std::max(width() * 26 / 100, theme.toPixels(270)))
               : regularWidth;
}

QRect ViewGrid::getViewsRect() const {
    return getBodyRect() - (sidePlacement_ == SidePlacement::left ? QMargins(getSideWidth(), 0, 0, 0)
                                                                  : QMargins(0, 0, getSideWidth(), 0));
}

void ViewGrid::focusPlot() const {
    PlotWidget& plot = getCurrentPanel().plot();
    plot.setFocus(Qt::OtherFocusReason);
    plot.setCrosshair({});
}

bool ViewGrid::hasPendingWork() const {
    return std::ranges::any_of(getVisiblePanels(), &ViewPanel::hasPendingWork);
}

void ViewGrid::addPanel(PanelRow& row) {
    auto* panel = new ViewPanel(document_, appearance_, this);
    connect(&panel->header(), &PanelHeader::maximizeToggled, this, [this, panel] {
        currentPanel_ = panel;
        ++singleViewIndex_;
        toggleMaximized();
    });
    connect(&panel->header(), &PanelHeader::viewSelected, this,
            [this, &row, index = row.panels.size()](const QString& name) {
                const QScopedValueRollback rollback(isSelectingView_, true);
                document_.edit("Choose a view", [&](Scene& scene) {
                    (scene.display.*row.namesMember).at(index) = name.toStdString();
                });
            });
    connect(&panel->header(), &PanelHeader::copyRequested, this, &ViewGrid::coefficientsCopyRequested);
    connect(&panel->plot(), &PlotWidget::layoutUpdated, this, &ViewGrid::figureUpdated);
    connect(panel, &ViewPanel::requiredHeightInvalidated, this, [this] {
        if (computeLowerRowHeight() != lowerRowHeight_) {
            updateLayout();
        }
    });
    row.panels.push_back(panel);
}

void ViewGrid::addOverflowButton(PanelRow& row) {
    row.overflowButton = makeButton("overflow", "");
    row.overflowButton->setParent(this);
    auto* menu = new QMenu(row.overflowButton);
    attachMenu(*row.overflowButton, *menu);
    connect(menu, &QMenu::aboutToShow, this, [this, &row, menu] {
        menu->clear();
        for (std::size_t i = 0; i < row.views.size(); ++i) {
            if (ViewPanel* panel = row.panels[i]; panel->isHidden()) {
                menu->addAction(QString::fromStdString(row.views[i]->title), this, [this, panel] {
                    maximizedPanel_ = panel;
                    updateLayout();
                    focusPlot();
                });
            }
        }
    });
}

void ViewGrid::syncFromDocument() {
    statusLabel_->hide();
    if (document_.isInTextEdit()) {
        return;
    }
    bool hasViewsChanged = false;
    for (PanelRow& row : rows_) {
        const std::vector<const View*> sceneViews = findViews(document_.scene().display.*row.namesMember);
        if (std::exchange(row.views, sceneViews) == sceneViews) {
            continue;
        }
        hasViewsChanged = true;
        for (std::size_t i = 0; i < sceneViews.size(); ++i) {
            if (i == row.panels.size()) {
                addPanel(row);
            }
            row.panels[i]->setView(*sceneViews[i]);
        }
    }
    if (hasViewsChanged) {
        maximizedPanel_ = isSelectingView_ ? maximizedPanel_ : nullptr;
        singleViewIndex_ = isSelectingView_ ? singleViewIndex_ : 0;
        hasShownLastView_ = isSelectingView_ && hasShownLastView_;
        updateLayout();
    }
    for (ViewPanel* panel : getVisiblePanels()) {
        panel->refresh();
    }
}

std::vector<QRect> ViewGrid::computePanelRects(const PanelRow& row, const QRect& availableRect) const {
    const Theme& theme = appearance_.theme();
    const std::size_t visibleCount = std::min<std::size_t>(
        row.views.size(), std::max(1, availableRect.width() / theme.toPixels(minPanelWidth)));
    return layOutViewRow({row.views.data(), visibleCount}, availableRect, theme.toPixels(panelGap));
}

std::optional<int> ViewGrid::computeRequiredHeight(const PanelRow& row) const {
    const std::vector<QRect> rects = computePanelRects(row, getViewsRect());
    int maxHeight = 0;
    for (std::size_t i = 0; i < rects.size(); ++i) {
        const std::optional<int> requiredHeight = row.panels[i]->computeRequiredHeight(rects[i].width());
        if (!requiredHeight) {
            return std::nullopt;
        }
        maxHeight = std::max(maxHeight, *requiredHeight);
    }
    return maxHeight;
}

int ViewGrid::computeLowerRowHeight() const {
    const Theme& theme = appearance_.theme();
    const int viewsHeight = getViewsRect().height();
    if (const std::optional<int> requiredHeight = computeRequiredHeight(rows_[1])) {
        return std::min(*requiredHeight, viewsHeight * 6 / 10);
    }
    if (const std::optional<int> upperRowHeight = computeRequiredHeight(rows_[0])) {
        return std::max(viewsHeight - *upperRowHeight - theme.toPixels(panelGap), viewsHeight * 4 / 10);
    }
    const int preferredHeight =
        std::max(viewsHeight * (rows_[0].views.size() > 1 ? 42 : 33) / 100, theme.toPixels(220));
    return std::min(preferredHeight, viewsHeight * (appearance_.isPresenting() ? 45 : 50) / 100);
}

void ViewGrid::layOutRow(const PanelRow& row, const QRect& availableRect) {
    const Theme& theme = appearance_.theme();
    const bool isCollapsed = &row == &rows_[1] && availableRect.height() == 0;
    const std::vector<QRect> rects =
        isCollapsed ? std::vector<QRect>() : computePanelRects(row, availableRect);
    const std::size_t visibleCount = rects.size();
    const std::size_t hiddenCount = row.views.size() - visibleCount;
    row.overflowButton->setVisible(hiddenCount > 0 && maximizedPanel_ == nullptr);
    if (hiddenCount > 0) {
        // The button overlays the row's bottom right corner, because an overflowing row has no free width.
        QRect buttonRect(0, 0, theme.toPixels(22), theme.toPixels(17));
        buttonRect.moveBottomRight(availableRect.bottomRight() - QPoint(1, 1) * theme.toPixels(3));
        row.overflowButton->setGeometry(buttonRect);
        row.overflowButton->raise();
        row.overflowButton->setText(QString("+%1").arg(hiddenCount));
        row.overflowButton->setToolTip(QString::fromStdString(
            "No room for " + formatCount(static_cast<long long>(hiddenCount), "more view")));
        row.overflowButton->setAccessibleName(row.overflowButton->toolTip());
    }
    for (std::size_t i = 0; i < row.panels.size(); ++i) {
        ViewPanel* panel = row.panels[i];
        if (i < visibleCount && !maximizedPanel_) {
            panel->setGeometry(rects[i]);
        }
        panel->setMaximized(panel == maximizedPanel_);
        panel->setVisible(maximizedPanel_ ? panel == maximizedPanel_ : i < visibleCount);
    }
}

void ViewGrid::layOutSingleView() {
    const int viewCount = static_cast<int>(rows_[0].views.size() + rows_[1].views.size());
    singleViewIndex_ %= viewCount;
    hasShownLastView_ = hasShownLastView_ || singleViewIndex_ == viewCount - 1;
    int viewIndex = 0;
    for (const PanelRow& row : rows_) {
        row.overflowButton->hide();
        for (std::size_t i = 0; i < row.panels.size(); ++i) {
            ViewPanel* panel = row.panels[i];
            const bool isShown = i < row.views.size() && viewIndex++ == singleViewIndex_;
            if (isShown) {
                panel->setGeometry(getBodyRect());
                panel->setViewNumber(viewIndex, viewCount);
            }
            const bool wasHidden = panel->isHidden();
            panel->setVisible(isShown);
            if (isShown && wasHidden) {
                panel->refresh();
            }
        }
    }
}

void ViewGrid::layOutRows() {
    const Theme& theme = appearance_.theme();
    const QRect availableRect = getViewsRect();
    if (maximizedPanel_) {
        maximizedPanel_->setGeometry(availableRect);
    }
    const int gap = lowerRowHeight_ > 0 ? theme.toPixels(panelGap) : 0;
    QRect upperRect = availableRect.adjusted(0, 0, 0, -lowerRowHeight_ - gap);
    QRect lowerRect = availableRect.adjusted(0, availableRect.height() - lowerRowHeight_, 0, 0);
    const int minHeight =
        theme.toPixels(appearance_.zoom() > 1 ? minZoomedPlotPanelHeight : minPlotPanelHeight);
    const auto isBelowMinHeight = [&](const PanelRow& row, const QRect& rowRect) {
        return rowRect.height() < minHeight && !computeRequiredHeight(row);
    };
    const bool needsMoreHeight = lowerRowHeight_ > 0 && (isBelowMinHeight(rows_[0], upperRect) ||
                                                         isBelowMinHeight(rows_[1], lowerRect));
    if (needsMoreHeight && availableRect.width() >= theme.toPixels(3 * minPanelWidth)) {
        const int upperWidth =
            availableRect.width() * (rows_[1].views.size() > rows_[0].views.size() ? 45 : 55) / 100;
        upperRect = {availableRect.topLeft(), QSize(upperWidth, availableRect.height())};
        lowerRect = availableRect.adjusted(upperWidth + gap, 0, 0, 0);
    } else if (needsMoreHeight && appearance_.zoom() > 1) {
        upperRect = availableRect;
        lowerRect.setTop(availableRect.bottom() + 1); // The overflow menu lists the views of an empty row.
    }
    layOutRow(rows_[0], upperRect);
    layOutRow(rows_[1], lowerRect);
}

void ViewGrid::layOutSideWidget() {
    const bool coversViews = sidePlacement_ == SidePlacement::cover;
    setSideWidgetInPane(!coversViews);
    if (sideWidget_->parentWidget() == this) {
        QRect sideRect = getBodyRect();
        if (!coversViews) {
            const int inset = width() - getSideWidth() + appearance_.theme().toPixels(8);
            sideRect -=
                sidePlacement_ == SidePlacement::left ? QMargins(0, 0, inset, 0) : QMargins(inset, 0, 0, 0);
        }
        sideWidget_->setGeometry(sideRect);
        sideWidget_->raise();
        statusLabel_->raise();
    }
    sideWidget_->show();
}

void ViewGrid::updateLayout() {
    if (heading_ != nullptr) {
        heading_->setGeometry(0, 0, width(), getBodyRect().top());
    }
    lowerRowHeight_ = computeLowerRowHeight();
    const QWidget* focusedWidget = QApplication::focusWidget();
    detailsPane_ ? layOutSingleView() : layOutRows();
    if (sideWidget_) {
        layOutSideWidget();
    }
    // Qt would move the focus to a text field, which would consume the presentation keys.
    if (focusedWidget && isAncestorOf(focusedWidget) && !focusedWidget->isVisibleTo(this)) {
        focusPlot();
    }
    emit viewsChanged();
}

void ViewGrid::showStatusMessage(const QString& text) {
    statusLabel_->setText(text);
    statusLabel_->ensurePolished();
    const Theme& theme = appearance_.theme();
    const QRect availableRect = sidePlacement_ == SidePlacement::cover ? rect() : getViewsRect();
    const int availableWidth = availableRect.width();
    const int labelWidth =
        std::min({availableWidth - theme.toPixels(40), theme.toPixels(640),
                  statusLabel_->fontMetrics().horizontalAdvance(text) + theme.toPixels(48)});
    statusLabel_->setGeometry(availableRect.left() + (availableWidth - labelWidth) / 2,
                              std::min(theme.toPixels(100), height() / 5), labelWidth,
                              statusLabel_->heightForWidth(labelWidth));
    statusLabel_->show();
    statusLabel_->raise();
    statusTimer_.start(4000 + 60 * static_cast<int>(text.size()));
    notifyScreenReader(*statusLabel_, text);
}

} // namespace basislab
