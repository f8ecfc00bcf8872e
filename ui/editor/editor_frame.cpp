#include "ui/editor/editor_frame.h"

#include "ui/controls/buttons.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace basislab {
namespace {

constexpr int minThreeColumnWidth = 1000;
constexpr int inspectorWidth = 310;

QToolButton* makeMenuButton(const QString& role, QMenu& menu) {
    QToolButton* button = makeButton(role, menu.title() + " ▾");
    attachMenu(*button, menu);
    return button;
}

QString formatLiveStepHint(const Document& document) {
    const LessonStep& step = document.playback().currentStep();
    if (step.scene != document.scene()) {
        return "You changed this plot outside the editor. Choose Keep changes or Reset step.";
    }
    if (step.isTextOnly()) {
        return "This step shows no plot. To show one, choose another layout.";
    }
    return document.playback().lesson().isPrediction(document.playback().stepIndex() - 1)
               ? "This step reveals a prediction, whose question belongs to the previous step. The plot is "
                 "live."
               : "The plot is live: each change to it becomes part of this step. Undo takes it back.";
}

} // namespace

EditorFrame::EditorFrame(MainWindowBase& window, LessonEditor& editor, const EditorActions& actions)
    : window_(window), editor_(editor), pasteAction_(*actions.pasteAction), titleEdit_(new QLineEdit),
      saveButton_(makeButton("quiet", actions.saveAction)),
      stepList_(new StepList(editor, window.appearance())), bar_(makeBar(actions)),
      stepPanel_(makeStepPanel(actions)), liveStep_(new QWidget), hintLabel_(makeMessageLabel("hint")),
      inspector_(new StepInspector(window, editor, *actions.insertPictureAction, pasteAction_)),
      columnButtons_(new QButtonGroup(this)),
      columnSwitch_(makeSegmentedControl(*columnButtons_, {"Steps", "Preview", "Edit"})),
      columns_(new QHBoxLayout) {
    columnButtons_->button(1)->setChecked(true);
    hintLabel_->setAlignment(Qt::AlignCenter);
    liveStep_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* liveColumn = new QVBoxLayout(liveStep_);
    liveColumn->addWidget(window.takeCentralWidget(), 1);
    liveColumn->addWidget(hintLabel_);
    columns_->addWidget(stepPanel_);
    columns_->addWidget(liveStep_, 1);
    columns_->addWidget(inspector_);
    auto* rootLayout = new QVBoxLayout(this);
    rootLayout->addWidget(bar_);
    rootLayout->addWidget(columnSwitch_);
    rootLayout->addLayout(columns_, 1);
    for (QBoxLayout* box : std::initializer_list<QBoxLayout*>{liveColumn, columns_, rootLayout}) {
        box->setContentsMargins({});
        box->setSpacing(0);
    }
    window.setCentralWidget(this);

    connect(columnButtons_, &QButtonGroup::idClicked, this, &EditorFrame::arrangeColumns);
    connect(&window.appearance(), &Appearance::changed, this, &EditorFrame::arrangeColumns);
    connect(titleEdit_, &QLineEdit::textEdited, this,
            [this](const QString& text) { editor_.typeLessonTitle(text.toStdString()); });
    arrangeColumns();
    window.document().observeChanges(this, [this] { syncFromDocument(); });
    show();
}

QFrame* EditorFrame::makeBar(const EditorActions& actions) {
    auto* bar = new QFrame;
    bar->setObjectName("topBar");
    titleEdit_->setObjectName("lessonTitle");
    titleEdit_->setAccessibleName("Lesson title");
    titleEdit_->setPlaceholderText("Lesson title");
    titleEdit_->setToolTip("The title of the lesson");
    titleEdit_->setMinimumWidth(60);
    titleEdit_->setMaximumWidth(420);
    forwardUndoShortcuts(*titleEdit_);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 2, 8, 5);
    row->setSpacing(2);
    row->addWidget(titleEdit_, 1);
    row->addStretch();
    for (QToolButton* button :
         {makeButton("quiet", actions.undoAction), saveButton_, makeMenuButton("quiet", *actions.handOutMenu),
          makeButton("quiet", actions.closeAction), makeButton("primary", actions.presentAction)}) {
        row->addWidget(button);
    }
    return bar;
}

QFrame* EditorFrame::makeStepPanel(const EditorActions& actions) {
    stepList_->addActions(actions.selectionMenu->actions());
    stepList_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(stepList_, &QWidget::customContextMenuRequested, this,
            [this, menu = actions.selectionMenu](QPoint position) {
                menu->popup(stepList_->mapToGlobal(position));
            });
    auto* buttonGrid = new QGridLayout;
    buttonGrid->setContentsMargins(6, 0, 6, 0);
    buttonGrid->setSpacing(4);
    const std::array buttons{makeMenuButton("", *actions.newStepMenu),
                             makeMenuButton("", *actions.selectionMenu),
                             makeButton("", actions.insertStepsAction)};
    for (QToolButton* button : buttons) {
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }
    buttonGrid->addWidget(buttons[0], 0, 0);
    buttonGrid->addWidget(buttons[1], 0, 1);
    buttonGrid->addWidget(buttons[2], 1, 0, 1, 2);
    auto* panel = new QFrame;
    panel->setObjectName("card");
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(1, 6, 1, 6);
    column->addWidget(stepList_, 1);
    column->addLayout(buttonGrid);
    return panel;
}

void EditorFrame::syncFromDocument() {
    if (editor_.isOpen() == bar_->isHidden()) {
        arrangeColumns();
    }
    if (editor_.isOpen()) {
        const QString title = QString::fromStdString(window_.document().playback().lesson().title);
        if (title != titleEdit_->text()) {
            titleEdit_->setText(title);
        }
        hintLabel_->setText(formatLiveStepHint(window_.document()));
    }
}

void EditorFrame::arrangeColumns() {
    const Theme& theme = window_.appearance().theme();
    const bool isOpen = editor_.isOpen();
    const bool isNarrow = window_.width() < theme.toPixels(minThreeColumnWidth);
    const auto isColumnShown = [&](int index) { return !isNarrow || columnButtons_->checkedId() == index; };
    const auto setColumnWidth = [isNarrow](QWidget* column, int width) {
        column->setMinimumWidth(isNarrow ? 0 : width);
        column->setMaximumWidth(isNarrow ? QWIDGETSIZE_MAX : width);
    };
    setColumnWidth(stepPanel_, stepList_->getItemSize().width() + theme.toPixels(14));
    setColumnWidth(inspector_, theme.toPixels(inspectorWidth));
    columns_->setContentsMargins(QMargins(1, 1, 1, 1) * theme.toPixels(isOpen ? 6 : 0));
    bar_->setVisible(isOpen);
    saveButton_->setVisible(!isNarrow);
    hintLabel_->setVisible(isOpen);
    columnSwitch_->setVisible(isOpen && isNarrow);
    stepPanel_->setVisible(isOpen && isColumnShown(0));
    liveStep_->setVisible(!isOpen || isColumnShown(1));
    inspector_->setVisible(isOpen && isColumnShown(2));
    window_.topBar().setVisible(!isOpen && !window_.appearance().isPresenting());
}

bool EditorFrame::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        arrangeColumns();
    }
    const bool isKeyEvent = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKeyEvent || !editor_.isOpen() || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste)) {
        return QWidget::event(event);
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        pasteAction_.trigger();
    }
    return true;
}

} // namespace basislab
