#include "ui/editor/step_inspector.h"

#include "ui/editor/controls_form.h"
#include "ui/editor/question_form.h"
#include "ui/lessons/widget_factories.h"

#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QStackedWidget>

namespace basislab {
namespace {

/// Shows all controls of the window's views. They are created when the page is first shown.
class PlotPage : public QWidget {
public:
    explicit PlotPage(MainWindowBase& window) : window_(window) {
        (new QVBoxLayout(this))->setContentsMargins({});
        connect(&window.viewGrid(), &ViewGrid::viewsChanged, this, &PlotPage::updateViews);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        if (controlPanel_ == nullptr) {
            controlPanel_ = new ControlPanel(window_.document(), window_.appearance());
            layout()->addWidget(controlPanel_);
            updateViews();
        }
    }

private:
    void updateViews() {
        if (controlPanel_ != nullptr) {
            controlPanel_->setViews(getSceneViews(window_.document().scene().display));
        }
    }

    MainWindowBase& window_;
    ControlPanel* controlPanel_ = nullptr;
};

/// Returns a new scroll area for `form`, which keeps the text cursor visible.
QScrollArea* makeFormPage(StepForm* form, QAction& pasteAction) {
    QScrollArea* scrollArea = makeVerticalScrollArea(Qt::NoFocus);
    scrollArea->setWidget(form);
    for (TextField* field : form->findChildren<TextField*>()) {
        QObject::connect(field, &TextField::attachmentPasted, &pasteAction, &QAction::trigger);
        QObject::connect(field, &TextField::cursorPositionChanged, scrollArea, [scrollArea, form, field] {
            if (field->hasFocus()) {
                scrollArea->ensureVisible(0, field->mapTo(form, field->cursorRect().center()).y());
            }
        });
    }
    return scrollArea;
}

} // namespace

QFrame* makeSegmentedControl(QButtonGroup& group, const QStringList& texts) {
    auto* frame = new QFrame;
    frame->setObjectName("switch");
    auto* row = new QHBoxLayout(frame);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (int index = 0; index < texts.size(); ++index) {
        QToolButton* button = makeButton("segment", texts[index]);
        button->setCheckable(true);
        button->setChecked(index == 0);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setMinimumHeight(26);
        group.addButton(button, index);
        row->addWidget(button);
    }
    return frame;
}

StepInspector::StepInspector(MainWindowBase& window, LessonEditor& editor, QAction& pictureAction,
                             QAction& pasteAction)
    : pageButtons_(new QButtonGroup(this)), textForm_(new TextForm(editor, pictureAction)) {
    setObjectName("card");
    auto* pages = new QStackedWidget;
    pages->addWidget(makeFormPage(textForm_, pasteAction));
    pages->addWidget(new PlotPage(window));
    pages->addWidget(makeFormPage(new ControlsForm(editor), pasteAction));
    pages->addWidget(makeFormPage(new QuestionForm(editor), pasteAction));
    auto* switchRow = new QHBoxLayout;
    switchRow->setContentsMargins(9, 3, 9, 0);
    switchRow->addWidget(makeSegmentedControl(*pageButtons_, {"Text", "Plot", "Controls", "Question"}));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 6, 1, 6);
    column->addLayout(switchRow);
    column->addWidget(pages, 1);
    connect(pageButtons_, &QButtonGroup::idClicked, pages, &QStackedWidget::setCurrentIndex);
}

TextForm& StepInspector::showTextForm() {
    pageButtons_->button(0)->click();
    return *textForm_;
}

} // namespace basislab
