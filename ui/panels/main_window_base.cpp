#include "ui/panels/main_window_base.h"

#include "ui/controls/buttons.h"
#include "ui/controls/dialog_fitting.h"
#include "ui/controls/long_task.h"
#include "ui/panels/repaint_delay.h"
#include "ui/views/tabs.h"

#include <QBoxLayout>
#include <QMenuBar>
#include <QScreen>

namespace basislab {

MainWindowBase::MainWindowBase(Document& document, Appearance& appearance)
    : document_(document), appearance_(appearance), viewGrid_(new ViewGrid(document, appearance)),
      controlPanel_(new ControlPanel(document, appearance)),
      resultPanel_(new ResultPanel(document, appearance)), topBar_(new TopBar), sidebar_(new QFrame),
      bodyLayout_(new QVBoxLayout), contentLayout_(new QHBoxLayout), detailsPane_(new DetailsPane),
      detailsColumn_(new QWidget), pinnedLayout_(new QVBoxLayout(detailsColumn_)) {
    installDialogFitter(*this);
    new RepaintDelay(*this, document, *viewGrid_);
    setWindowIcon(QIcon(":/basislab.png"));
    for (const char* title : {"&File", "&Edit", "&Data", "F&it", "&View", "&Lessons", "&Help"}) {
        menus_.push_back(menuBar()->addMenu(title));
    }

    sidebar_->setObjectName("card");
    auto* sidebarLayout = new QVBoxLayout(sidebar_);
    sidebarLayout->setSpacing(0);
    sidebarLayout->addWidget(controlPanel_, 1);
    sidebarLayout->addWidget(resultPanel_);
    pinnedLayout_->setContentsMargins({});
    pinnedLayout_->setSpacing(3);
    pinnedLayout_->addWidget(detailsPane_, 1);
    detailsColumn_->hide();
    contentLayout_->addWidget(viewGrid_, 1);
    contentLayout_->addWidget(sidebar_);
    contentLayout_->addWidget(detailsColumn_);
    bodyLayout_->addLayout(contentLayout_, 1);
    setCentralWidget(new QWidget);
    auto* rootLayout = new QVBoxLayout(centralWidget());
    rootLayout->setContentsMargins({});
    rootLayout->setSpacing(0);
    rootLayout->addWidget(topBar_);
    rootLayout->addLayout(bodyLayout_, 1);

    connect(&appearance, &Appearance::changed, this, &MainWindowBase::applyAppearance);
    // An author needs the switches of all layers, including those that the step has turned off.
    connect(&document, &Document::stateReplaced, this, [this] {
        document_.redaction().setRestrictsLayers(allowedControlKeys_ && !document_.isEditingLesson());
    });
    connect(&document, &Document::changed, this, [this] {
        if (isCompact_ && appearance_.isPresenting()) {
            arrangePanels();
        }
    });
    connect(viewGrid_, &ViewGrid::viewsChanged, this, &MainWindowBase::updateSidebar);
    connect(&document.redaction(), &RedactionState::changed, this, &MainWindowBase::updateSidebar);
    applyAppearance();
    updateSidebar();
    setMinimumSize(320, 280);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(8, 36)));
    viewGrid_->getCurrentPanel().plot().setFocus();
}

QAction* MainWindowBase::addCommand(MenuId menuId, const QString& text, const QKeySequence& shortcut,
                                    const std::function<void()>& onTriggered) {
    QAction* action = getMenu(menuId).addAction(text, shortcut, this, onTriggered);
    addAction(action);
    return action;
}

void MainWindowBase::addBottomPanel(QWidget* panel) {
    isCompact_ ? detailsPane_->insertWidget(static_cast<int>(bottomPanels_.size()), panel)
               : bodyLayout_->addWidget(panel);
    bottomPanels_.push_back(panel);
}

void MainWindowBase::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    appearance_.setWindowSize(size());
    arrangePanels();
}

void MainWindowBase::arrangePanels() {
    if (isCompact_ != appearance_.isCompact()) {
        isCompact_ = !isCompact_;
        viewGrid_->setDetailsPane(nullptr, 0);
        int paneIndex = 0;
        for (QWidget* panel : bottomPanels_) {
            detailsPane_->removeWidget(panel);
            isCompact_ ? detailsPane_->insertWidget(paneIndex++, panel) : bodyLayout_->addWidget(panel);
        }
        detailsPane_->removeWidget(sidebar_);
        isCompact_ ? detailsPane_->insertWidget(paneIndex, sidebar_)
                   : contentLayout_->insertWidget(1, sidebar_);
        viewGrid_->setDetailsPane(isCompact_ ? detailsPane_ : nullptr, paneIndex);
        detailsColumn_->setVisible(isCompact_);
    }
    // A presented step without a plot has all its text in the view grid, which then needs the full width.
    const bool isTextSlide = isCompact_ && appearance_.isPresenting() && document_.playback().isActive() &&
                             document_.playback().currentStep().isTextOnly();
    const WindowLayout layout = isTextSlide ? WindowLayout::portrait : appearance_.getWindowLayout();
    const int sidebarWidth = appearance_.theme().toPixels(appearance_.isPresenting() ? 248 : 296);
    sidebar_->setMinimumWidth(isCompact_ ? 0 : sidebarWidth);
    sidebar_->setMaximumWidth(isCompact_ ? QWIDGETSIZE_MAX : sidebarWidth);
    contentLayout_->setDirection(layout == WindowLayout::portrait ? QBoxLayout::TopToBottom
                                                                  : QBoxLayout::LeftToRight);
    viewGrid_->setMinimumHeight(layout == WindowLayout::portrait ? height() * 45 / 100 : 0);
    detailsColumn_->setMinimumWidth(layout == WindowLayout::landscape ? width() * 46 / 100 : 0);
    detailsColumn_->setMaximumWidth(layout == WindowLayout::landscape ? width() * 46 / 100 : QWIDGETSIZE_MAX);
}

void MainWindowBase::restrictControls(const std::optional<ControlKeys>& keys, QBoxLayout* targetLayout) {
    if (keys == allowedControlKeys_ && targetLayout == controlsLayout_) {
        return;
    }
    if (std::exchange(controlsLayout_, targetLayout) != targetLayout) {
        targetLayout ? targetLayout->addWidget(controlPanel_, 0, Qt::AlignTop)
                     : static_cast<QBoxLayout*>(sidebar_->layout())->insertWidget(0, controlPanel_, 1);
    }
    allowedControlKeys_ = keys;
    document_.redaction().setRestrictsLayers(keys && !document_.isEditingLesson());
    controlPanel_->setVisible(!keys || !keys->empty());
    controlPanel_->setAllowedKeys(keys, targetLayout != nullptr);
    resultPanel_->setExpanded(keys.has_value());
    updateSidebar();
    sidebar_->setVisible(targetLayout == nullptr);
}

bool MainWindowBase::hasPendingWork() const {
    return isLongTaskRunning() || document_.hasPendingWork() || viewGrid_->hasPendingWork() ||
           resultPanel_->hasPendingWork();
}

void MainWindowBase::applyAppearance() {
    const Theme& theme = appearance_.theme();
    const bool isPresenting = appearance_.isPresenting();
    const int gap = theme.toPixels(isPresenting || appearance_.isCompact() ? 5 : 8);
    menuBar()->setProperty("compact", appearance_.isCompact());
    appearance_.applyToWindow(*this);
    menuBar()->setVisible(!isPresenting);
    topBar_->setVisible(!isPresenting);
    topBar_->layout()->setContentsMargins(gap, theme.toPixels(2), gap, theme.toPixels(5));
    topBar_->layout()->setSpacing(theme.toPixels(2));
    topBar_->updateOverflow();
    bodyLayout_->setContentsMargins(gap, gap, gap, gap);
    bodyLayout_->setSpacing(gap);
    arrangePanels();
    sidebar_->layout()->setContentsMargins(1, theme.toPixels(5), 1, theme.toPixels(6));
}

void MainWindowBase::updateSidebar() {
    std::vector<const View*> views;
    for (const ViewPanel* panel : viewGrid_->getVisiblePanels()) {
        views.push_back(&panel->currentView());
    }
    controlPanel_->setViews(std::move(views));
    // The tabs after the first have readouts that replace the result table.
    const bool hasTabReadouts = std::any_of(tabs.begin() + 1, tabs.end(),
                                            [&](const Tab& tab) { return tab.isShown(document_.scene()); });
    const bool areResultsRequested =
        allowedControlKeys_ ? allowedControlKeys_->contains("results") : !hasTabReadouts;
    resultPanel_->setVisible(areResultsRequested && !document_.redaction().current().hidesNumbers());
}

} // namespace basislab
