#include "ui/panels/panel_header.h"

#include "ui/controls/buttons.h"
#include "ui/controls/fading.h"
#include "ui/panels/hint_label.h"
#include "ui/platform/hosting.h"

#include <QBoxLayout>
#include <QMenu>

#include <ranges>
#include <utility>

namespace basislab {
namespace {

QHBoxLayout* makeMarginlessRow(QWidget* widget, int spacing) {
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    row->setSpacing(spacing);
    return row;
}

template <class Item>
std::vector<std::string> collectLabels(const std::vector<Item>& items) {
    return {std::from_range, items | std::views::transform(&Item::label)};
}

} // namespace

PanelHeader::PanelHeader(const Appearance& appearance)
    : appearance_(appearance), titleButton_(makeButton("title", "")), viewSwitch_(new QFrame),
      hintLabel_(new HintLabel(appearance)), actionRow_(new QWidget),
      maximizeButton_(makeButton("small", "")),
      switchButtons_(*viewSwitch_, *titleButton_, "segment",
                     [this](std::size_t i) { selectSwitchOption(ViewSwitchOption(switchOptions_[i])); }),
      actionButtons_(*actionRow_, *titleButton_, "headerAction",
                     [this](std::size_t i) { emit actionTriggered(Action(actions_[i])); }),
      resetZoomButton_(makeButton("small", "Reset zoom")), copyButton_(makeButton("small", "Copy")) {
    titleButton_->setToolTip("Choose another view");
    auto* menu = new QMenu(titleButton_);
    attachMenu(*titleButton_, *menu);
    for (const auto& [topic, title] : viewTopics) {
        QMenu* submenu = menu->addMenu(QString::fromUtf8(title));
        for (const View* view : listMenuViews(topic)) {
            submenu->addAction(escapeButtonText(view->title), this,
                               [this, view] { emit viewSelected(QString::fromStdString(view->name)); });
        }
    }
    menu->addSeparator();
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { updateSwitchActions(*menu); });
    viewSwitch_->setObjectName("switch");
    makeMarginlessRow(viewSwitch_, 0);
    makeMarginlessRow(actionRow_, 6);
    QHBoxLayout* row = makeMarginlessRow(this, 5);
    row->addWidget(titleButton_);
    row->addWidget(viewSwitch_);
    row->addWidget(hintLabel_, 1);
    row->addWidget(actionRow_);
    row->addWidget(resetZoomButton_);
    row->addWidget(copyButton_);
    copyButton_->setToolTip("Copy the table with all digits, for a spreadsheet");
    copyButton_->hide();
    row->addWidget(maximizeButton_);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMaximized(false);
    for (QWidget* widget : std::initializer_list<QWidget*>{viewSwitch_, actionRow_, resetZoomButton_,
                                                           copyButton_, maximizeButton_}) {
        fadeWithChrome(*widget, appearance);
    }
    connect(maximizeButton_, &QToolButton::clicked, this, &PanelHeader::maximizeToggled);
    connect(copyButton_, &QToolButton::clicked, this, &PanelHeader::copyRequested);
    connect(resetZoomButton_, &QToolButton::clicked, this, [this] {
        emit actionTriggered({"Reset zoom", [](Scene scene) {
                                  scene.display.resetZoom();
                                  return scene;
                              }});
    });
    // Queued, so that elideTitle() runs after the style sheet has resized the buttons.
    connect(&appearance, &Appearance::changed, this, &PanelHeader::elideTitle, Qt::QueuedConnection);
}

void PanelHeader::updateSwitchActions(QMenu& menu) {
    qDeleteAll(std::exchange(switchActions_, {}));
    if (!viewSwitch_->isHidden()) {
        return;
    }
    for (const ViewSwitchOption& option : switchOptions_) {
        QAction* action = menu.addAction(escapeButtonText(option.label), this,
                                         [this, option] { selectSwitchOption(option); });
        action->setCheckable(true);
        action->setChecked(option.isSelected);
        switchActions_.push_back(action);
    }
}

void PanelHeader::selectSwitchOption(const ViewSwitchOption& option) {
    if (option.viewName.empty()) {
        emit actionTriggered({option.label, option.apply});
    } else {
        emit viewSelected(QString::fromStdString(option.viewName));
    }
}

void PanelHeader::updateContent(const View& currentView, const Figure& figure, bool isZoomed) {
    const QString title = sanitizeLine(figure.title.empty() ? currentView.title : figure.title);
    const bool canResetZoom = isZoomed && figure.interaction.isZoomable;
    const bool canCopy = currentView.role == ViewRole::coefficients && !figure.table.rows.empty();
    const bool hasChanged =
        title != titleText_ || collectLabels(figure.switchOptions) != collectLabels(switchOptions_) ||
        collectLabels(figure.actions) != collectLabels(actions_) ||
        canResetZoom == resetZoomButton_->isHidden() || canCopy == copyButton_->isHidden();
    titleText_ = title;
    switchOptions_ = figure.switchOptions;
    actions_ = figure.actions;
    if (hasChanged) {
        titleButton_->setAccessibleName("View: " + title);
        actionButtons_.setLabels(collectLabels(actions_));
        actionRow_->setVisible(!actions_.empty());
        switchButtons_.setLabels(collectLabels(switchOptions_));
        resetZoomButton_->setVisible(canResetZoom);
        copyButton_->setVisible(canCopy);
        elideTitle();
    }
    for (std::size_t i = 0; i < switchOptions_.size(); ++i) {
        switchButtons_[i].setCheckable(true);
        switchButtons_[i].setAutoExclusive(true);
        switchButtons_[i].setChecked(switchOptions_[i].isSelected);
    }
    static const bool isTouchScreen =
        platform::getPageContext().value_or(platform::PageContext()).isTouchScreen;
    const QString hint = QString::fromStdString(figure.interaction.hint);
    hintLabel_->setText(isTouchScreen ? adaptHintToTouch(hint) : hint);
    hintLabel_->setToolTip(hintLabel_->text());
}

// Elides the title to the available width. If the title would be narrower than `minTitleWidth`, `viewSwitch_`
// is hidden, because the title's menu then lists the switch's options.
void PanelHeader::elideTitle() {
    const auto getOuterWidth = [this](const QWidget* widget) {
        return widget->sizeHint().width() + layout()->spacing();
    };
    titleButton_->ensurePolished();
    const QFontMetrics metrics = titleButton_->fontMetrics();
    const QString arrow = " ▾";
    int availableWidth = width() - metrics.horizontalAdvance(arrow + "    ") - layout()->spacing() - 8;
    for (const QWidget* widget :
         std::initializer_list<const QWidget*>{actionRow_, resetZoomButton_, copyButton_, maximizeButton_}) {
        availableWidth -= widget->isHidden() ? 0 : getOuterWidth(widget);
    }
    const int minTitleWidth =
        std::min(metrics.horizontalAdvance(titleText_), appearance_.theme().toPixels(70));
    viewSwitch_->setVisible(!switchOptions_.empty() &&
                            availableWidth - getOuterWidth(viewSwitch_) >= minTitleWidth);
    availableWidth -= viewSwitch_->isHidden() ? 0 : getOuterWidth(viewSwitch_);
    titleButton_->setText(metrics.elidedText(titleText_, Qt::ElideRight, availableWidth).replace('&', "&&") +
                          arrow);
}

void PanelHeader::setViewNumber(int number, int viewCount) {
    maximizeButton_->setVisible(viewCount > 1);
    maximizeButton_->setText(QString("View %1 of %2 ▸").arg(number).arg(viewCount));
    maximizeButton_->setToolTip("Show the next view");
    maximizeButton_->setAccessibleName(maximizeButton_->toolTip());
    elideTitle();
}

void PanelHeader::setMaximized(bool isMaximized) {
    maximizeButton_->show();
    maximizeButton_->setText(isMaximized ? "↙" : "↗");
    maximizeButton_->setToolTip(isMaximized ? "Show the other views again"
                                            : "Fill the window with this view");
    maximizeButton_->setAccessibleName(maximizeButton_->toolTip());
}

} // namespace basislab
