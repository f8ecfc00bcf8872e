#include "ui/controls/control_panel.h"

#include "ui/controls/buttons.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace basislab {
namespace {

/// setVisible would invalidate the layout even if the visibility is unchanged.
void setVisibleIfChanged(QWidget& widget, bool isShown) {
    if (widget.isHidden() == isShown || !widget.testAttribute(Qt::WA_WState_ExplicitShowHide)) {
        widget.setVisible(isShown);
    }
}

/// setSpacing would invalidate the layout even if `spacing` is unchanged.
void setSpacingIfChanged(QLayout& layout, int spacing) {
    if (layout.spacing() != spacing) {
        layout.setSpacing(spacing);
    }
}

bool showsSurface(const ControlFilter& filter) {
    return std::ranges::contains(filter.views, ViewRole::surface, &View::role);
}

/// Returns the estimated additional height of the terms editor and of PenaltyControl's detail rows, in pixels
/// at a UI scale of 1.
int estimateExtraHeight(const Data& data, const Model& model) {
    return (model.featureSettings.terms.empty() ? 0 : 100) + (data.hasTableRows() ? 60 : 0);
}

} // namespace

ControlPanel::ControlPanel(Document& document, const Appearance& appearance)
    : document_(document), appearance_(appearance) {
    setObjectName("plain");
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    // An opaque background lets Qt repaint a control without repainting the parent frame.
    content->setBackgroundRole(QPalette::Base);
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* columnLayout = new QVBoxLayout(content);
    setWidget(content);
    addSection({ParameterGroup::data}, "Data");
    addSection({ParameterGroup::model}, "Model");
    addSection({ParameterGroup::prior}, "Prior and noise");
    addSection({ParameterGroup::alternatives}, "Other fits");
    addSection({ParameterGroup::validation, ParameterGroup::view}, "Validation and views");
    addSection({ParameterGroup::generalPrior}, "Weight space");
    addSection({ParameterGroup::primer}, "Primer");
    columnLayout->addStretch();
    connect(&document, &Document::changed, this, [this] {
        syncFromDocument();
        if (estimateExtraHeight(document_.scene().data, document_.scene().model) != extraHeight_) {
            updateSpacing();
        }
    });
    connect(&document, &Document::tunedValuesChanged, this, &ControlPanel::syncFromDocument);
    connect(&appearance, &Appearance::changed, this, [this] {
        syncFromDocument();
        updateSpacing();
    });
    syncFromDocument();
}

void ControlPanel::addSection(const std::set<ParameterGroup>& groups, const QString& title) {
    Section section{groups, new QWidget, new QVBoxLayout, makeLabel("heading", title),
                    makeButton("small", "More ▾")};
    section.expandButton->setCheckable(true);
    section.expandButton->setAccessibleName(title + ": more settings");
    connect(section.expandButton, &QToolButton::toggled, this,
            [this, expandButton = section.expandButton](bool isExpanded) {
                expandButton->setText(isExpanded ? "Less ▴" : "More ▾");
                syncFromDocument();
            });
    auto* header = new QHBoxLayout;
    header->addWidget(section.heading, 1);
    header->addWidget(section.expandButton);
    section.columnLayout->setContentsMargins({});
    section.columnLayout->addLayout(header);
    section.widget->setLayout(section.columnLayout);
    widget()->layout()->addWidget(section.widget);
    for (const Parameter& parameter : getParameters()) {
        if (groups.contains(parameter.group)) {
            section.controls.push_back({&parameter});
        }
    }
    sections_.push_back(section);
}

void ControlPanel::addButtons(ParameterGroup group, const std::string& key, const QList<QAction*>& actions,
                              std::function<bool(const Scene&)> isRelevant) {
    Section& section = *std::ranges::find_if(
        sections_, [&](const Section& candidate) { return candidate.groups.contains(group); });
    auto* container = new QWidget;
    auto* rowLayout = new QHBoxLayout(container);
    rowLayout->setContentsMargins(0, 2, 0, 0);
    for (QAction* action : actions) {
        QToolButton* button = makeButton("", action);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        rowLayout->addWidget(button, static_cast<int>(button->text().size()) + 2);
    }
    section.columnLayout->addWidget(container);
    section.buttonRows.push_back({key, container, std::move(isRelevant)});
    syncFromDocument();
}

void ControlPanel::setViews(std::vector<const View*> views) {
    if (views != filter_.views) {
        filter_.views = std::move(views);
        rebuildSections();
    }
}

void ControlPanel::setAllowedKeys(std::optional<ControlKeys> keys, bool isCompact) {
    filter_.allowedKeys = std::move(keys);
    isCompact_ = isCompact;
    rebuildSections();
}

QSize ControlPanel::sizeHint() const {
    return isCompact_ ? QSize(appearance_.theme().toPixels(240), widget()->sizeHint().height())
                      : QScrollArea::sizeHint();
}

QSize ControlPanel::minimumSizeHint() const {
    return isCompact_ ? sizeHint() : QScrollArea::minimumSizeHint();
}

void ControlPanel::orderSections() {
    const auto hasPriority = [this](const Section& section) {
        const bool hasRequestedControl =
            std::ranges::any_of(
                section.controls,
                [&](const ControlEntry& entry) { return filter_.isRequested(entry.parameter->key); }) ||
            std::ranges::any_of(section.buttonRows, [&](const ButtonRow& buttonRow) {
                return filter_.isRequested(buttonRow.key);
            });
        return filter_.hasFitSelector() ? !section.groups.contains(ParameterGroup::data)
                                        : hasRequestedControl && !filter_.allowedKeys;
    };
    // The surface view appears during a drag of the "input-count" slider, so it must not reorder the
    // sections.
    const bool preservesOrder = showsSurface(filter_);
    auto* columnLayout = static_cast<QBoxLayout*>(widget()->layout());
    int layoutIndex = 0;
    for (const bool isPriorityPass : {true, false}) {
        for (const Section& section : sections_) {
            if ((preservesOrder || hasPriority(section)) == isPriorityPass &&
                columnLayout->indexOf(section.widget) != layoutIndex++) {
                columnLayout->removeWidget(section.widget);
                columnLayout->insertWidget(layoutIndex - 1, section.widget);
            }
        }
    }
}

void ControlPanel::rebuildSections() {
    orderSections();
    syncFromDocument();
    updateSpacing();
    // Activate all layouts now. Qt would lay out one nesting level per frame, and repaint the panel each
    // time.
    for (const Section& section : sections_) {
        section.columnLayout->activate();
    }
    widget()->layout()->activate();
    QCoreApplication::sendPostedEvents(viewport(), QEvent::LayoutRequest);
}

bool ControlPanel::syncControls(Section& section) {
    const bool isExpanded = section.expandButton->isChecked();
    bool hasVisibleControl = false;
    bool isExpandable = false;
    int layoutIndex = 1;
    for (ControlEntry& entry : section.controls) {
        // A control stays visible during a drag. Otherwise the q slider would be hidden at its default value.
        const bool isInUse = entry.control != nullptr && entry.control->isVisible() &&
                             entry.control->underMouse() && document_.isInGesture();
        const bool isShown = isInUse || filter_.isVisible(*entry.parameter, document_.scene(), isExpanded);
        if (isShown && !entry.control) {
            entry.control = Control::create(*entry.parameter, document_, appearance_);
            section.columnLayout->insertWidget(layoutIndex, entry.control);
        }
        if (entry.control) {
            setVisibleIfChanged(*entry.control, isShown);
            ++layoutIndex;
        }
        if (isShown) {
            entry.control->syncFromDocument();
        }
        hasVisibleControl = hasVisibleControl || isShown;
        isExpandable =
            isExpandable || filter_.isVisible(*entry.parameter, document_.scene(), !isExpanded) != isShown;
    }
    setVisibleIfChanged(*section.expandButton, isExpandable);
    setVisibleIfChanged(*section.heading,
                        !isCompact_ && (isExpandable || !filter_.hasFitSelector() ||
                                        !section.groups.contains(ParameterGroup::alternatives)));
    return hasVisibleControl || (isExpandable && !appearance_.isPresenting());
}

void ControlPanel::syncFromDocument() {
    filter_.isPresenting = appearance_.isPresenting();
    for (Section& section : sections_) {
        bool hasVisibleControl = syncControls(section);
        for (const ButtonRow& buttonRow : section.buttonRows) {
            const bool isShown = filter_.isRequested(buttonRow.key) ||
                                 (!filter_.allowedKeys && buttonRow.isRelevant(document_.scene()));
            setVisibleIfChanged(*buttonRow.widget, isShown);
            hasVisibleControl = hasVisibleControl || isShown;
        }
        setVisibleIfChanged(*section.widget, hasVisibleControl);
    }
}

bool ControlPanel::viewportEvent(QEvent* event) {
    if (isCompact_ && event->type() == QEvent::LayoutRequest) {
        updateGeometry();
    }
    return QScrollArea::viewportEvent(event);
}

void ControlPanel::resizeEvent(QResizeEvent* event) {
    updateSpacing();
    QScrollArea::resizeEvent(event);
}

void ControlPanel::updateSpacing() {
    const Theme& theme = appearance_.theme();
    // The spacing grows with `availableHeight`, which is derived from the window's height: the panel's height
    // varies with the result notes below it, and a slider must not move during a drag.
    const auto visibleCount = std::ranges::count_if(
        findChildren<Control*>(), [this](Control* control) { return control->isVisibleTo(this); });
    extraHeight_ = estimateExtraHeight(document_.scene().data, document_.scene().model);
    const bool hasTable =
        filter_.allowedKeys || showsSurface(filter_) ||
        std::ranges::all_of(filter_.views, [](const View* view) { return view->controlKeys.empty(); });
    const double availableHeight =
        window()->height() / theme.scale - (hasTable ? 400 : 260) - 36.0 * visibleCount - extraHeight_;
    const double spacingFactor = isCompact_ ? 0.15 : std::clamp(availableHeight / 170, 0.0, 1.0);
    widget()->layout()->setContentsMargins(
        isCompact_ ? QMargins() : QMargins(theme.toPixels(13), theme.toPixels(2), theme.toPixels(11), 0));
    setSpacingIfChanged(*widget()->layout(), theme.toPixels(1 + 14 * spacingFactor));
    for (const Section& section : sections_) {
        setSpacingIfChanged(*section.columnLayout, theme.toPixels(7 * spacingFactor));
    }
}

} // namespace basislab
