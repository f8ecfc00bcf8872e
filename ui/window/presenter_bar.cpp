#include "ui/window/presenter_bar.h"

#include "ui/controls/buttons.h"
#include "ui/controls/fading.h"

#include <QAction>
#include <QEvent>
#include <QGridLayout>
#include <QPainter>

namespace basislab {

PresenterBar::PresenterBar(MainWindowBase& window, QAction& presentAction)
    : QWidget(&window), window_(window), overlay_(new StrokeOverlay(window.viewGrid(), window.appearance())),
      fader_(new ChromeFader(window, window.appearance())), frame_(new QFrame(this)),
      buttonLayout_(new QGridLayout(frame_)),
      pointerAction_(addTool("While presenting: pointer", "Pointer", "L")),
      penAction_(addTool("While presenting: pen", "Pen", "W")),
      eraseAction_(addTool("While presenting: erase the pen's strokes", "Erase", "X")),
      addPointsAction_(addTool("While presenting: let clicks add and remove points", "", "I")),
      hideCaptionsAction_(addTool("While presenting: hide captions", "Hide captions", "H")) {
    frame_->setObjectName("presenterBar");
    markAsChrome(*this);
    buttons_.push_back(makeButton("tool", "Exit"));
    buttons_.back()->setToolTip("Stop presenting (Escape)");
    connect(buttons_.back(), &QToolButton::clicked, &presentAction, &QAction::toggle);
    connectTools();
    window.viewGrid().installEventFilter(this);
    connect(&window.appearance(), &Appearance::changed, this, &PresenterBar::applyAppearance);
    connect(&window.appearance(), &Appearance::chromeOpacityChanged, this, &PresenterBar::updateOpacity);
    window.document().observeChanges(this, [this] {
        const LessonPlayback& playback = window_.document().playback();
        if (const std::pair stepKey(playback.lesson().title, playback.stepIndex());
            std::exchange(strokeStepKey_, stepKey) != stepKey) {
            overlay_->eraseStrokes();
            if (!isHidden()) {
                updatePlacement();
            }
        }
    });
    applyAppearance();
}

QAction* PresenterBar::addTool(const QString& text, const QString& buttonText, const QString& shortcut) {
    auto* action = new QAction(text, this);
    action->setIconText(buttonText);
    action->setShortcut(shortcut);
    action->setToolTip(text + " (" + shortcut + ")");
    action->setCheckable(true);
    window_.addAction(action);
    buttons_.push_back(makeButton("tool", action));
    connect(action, &QAction::triggered, fader_, &ChromeFader::showChrome);
    return action;
}

void PresenterBar::connectTools() {
    eraseAction_->setCheckable(false);
    connect(eraseAction_, &QAction::triggered, overlay_, &StrokeOverlay::eraseStrokes);
    connect(pointerAction_, &QAction::triggered, this,
            [this](bool isChecked) { selectTool(isChecked ? PresenterTool::pointer : PresenterTool::none); });
    connect(penAction_, &QAction::triggered, this,
            [this](bool isChecked) { selectTool(isChecked ? PresenterTool::pen : PresenterTool::none); });
    connect(addPointsAction_, &QAction::toggled, this, &PresenterBar::updatePointEditing);
    connect(hideCaptionsAction_, &QAction::toggled, &window_.appearance(), &Appearance::setCaptionsHidden);
}

void PresenterBar::selectTool(PresenterTool tool) {
    overlay_->setTool(tool);
    pointerAction_->setChecked(tool == PresenterTool::pointer);
    penAction_->setChecked(tool == PresenterTool::pen);
    addPointsAction_->setChecked(addPointsAction_->isChecked() && tool == PresenterTool::none);
}

bool PresenterBar::deselectTool() {
    const bool hadTool = overlay_->tool() != PresenterTool::none;
    selectTool(PresenterTool::none);
    return hadTool;
}

void PresenterBar::updatePointEditing() {
    const bool isChecked = addPointsAction_->isChecked();
    if (isChecked) {
        deselectTool();
    }
    addPointsAction_->setIconText(isChecked ? "Add points: on" : "Add points: off");
    window_.document().pointer().setAllowsPointClicks(isChecked || !window_.appearance().isPresenting());
    updatePlacement();
}

void PresenterBar::applyAppearance() {
    const bool isPresenting = window_.appearance().isPresenting();
    for (QAction* action :
         {pointerAction_, penAction_, eraseAction_, addPointsAction_, hideCaptionsAction_}) {
        action->setEnabled(isPresenting);
    }
    if (!isPresenting) {
        deselectTool();
        overlay_->eraseStrokes();
        addPointsAction_->setChecked(false);
    }
    setVisible(isPresenting);
    updatePointEditing();
}

void PresenterBar::updatePlacement() {
    const Theme& theme = window_.appearance().theme();
    const int gap = theme.toPixels(3);
    buttonLayout_->setContentsMargins(gap, gap, gap, gap);
    buttonLayout_->setSpacing(gap);
    const int columnCount = window_.width() < theme.toPixels(480) ? 3 : 6;
    for (int i = 0; i < std::ssize(buttons_); ++i) {
        buttonLayout_->removeWidget(buttons_[i]);
        buttonLayout_->addWidget(buttons_[i], i / columnCount, i % columnCount);
    }
    QRect rect({}, frame_->sizeHint());
    // The bar fits into the navigation row of a lesson in a regular window. Otherwise it would cover an axis.
    const bool needsOwnRow =
        !isHidden() && (window_.appearance().isCompact() || !window_.document().playback().isActive());
    window_.setContentsMargins(0, 0, 0, needsOwnRow ? rect.height() + gap : 0);
    if (isHidden()) {
        return;
    }
    frame_->resize(rect.size());
    // The bar must not overlap a lesson's navigation buttons, which are at the bottom right.
    const int maxLeft = window_.width() - (needsOwnRow ? 0 : theme.toPixels(310)) - rect.width();
    rect.moveLeft(std::max(gap, std::min((window_.width() - rect.width()) / 2, maxLeft)));
    rect.moveBottom(window_.height() - (needsOwnRow ? 1 : 3) * gap);
    setGeometry(rect);
    raise();
    // A central widget that was created later, such as the editor's frame, would cover the overlay.
    overlay_->stackUnder(this);
}

void PresenterBar::updateOpacity() {
    // The bar stays visible while clicks add points, because nothing else shows that state.
    const bool isFading = window_.appearance().chromeOpacity() < 1 && !addPointsAction_->isChecked();
    if (isFading && snapshot_.isNull()) {
        snapshot_ = frame_->grab();
    } else if (!isFading) {
        snapshot_ = {};
    }
    // Outside the bar's rectangle the buttons are invisible, but the Tab key still reaches them.
    frame_->move(0, isFading ? -2 * height() : 0);
    setAttribute(Qt::WA_TransparentForMouseEvents, isFading);
    update();
}

bool PresenterBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize && !isHidden()) {
        updatePlacement();
    }
    return false;
}

void PresenterBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setOpacity(window_.appearance().chromeOpacity());
    painter.drawPixmap(0, 0, snapshot_);
}

} // namespace basislab
