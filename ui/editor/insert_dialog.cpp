#include "ui/editor/insert_dialog.h"

#include "ui/controls/long_task.h"
#include "ui/files/file_dialogs.h"
#include "ui/lessons/widget_factories.h"
#include "ui/session/catalog.h"
#include "ui/session/step_transfer.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>

namespace basislab {

InsertDialog::InsertDialog(QWidget& window, const Appearance& appearance)
    : QDialog(&window), sourceComboBox_(new QComboBox), stepList_(new ThumbnailList(appearance)),
      hintLabel_(makeWrappedLabel("caption")) {
    setWindowTitle("Insert steps");
    for (const Lesson& lesson : getBuiltInLessons()) {
        addSource(sanitizeLine(lesson.title), lesson);
    }
    sourceComboBox_->setAccessibleName("Lesson");
    sourceComboBox_->setMaxVisibleItems(24);
    sourceComboBox_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* fileButton = new QPushButton("From a &file…");
    fileButton->setAutoDefault(false);
    stepList_->setFlow(QListView::LeftToRight);
    stepList_->setWrapping(true);
    stepList_->setResizeMode(QListView::Adjust);
    stepList_->setSelectionMode(QAbstractItemView::MultiSelection);
    auto* buttons = makeButtonBox(*this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    insertButton_ = buttons->button(QDialogButtonBox::Ok);

    auto* sourceRow = new QHBoxLayout;
    sourceRow->addWidget(makeLabel("caption", "Lesson"));
    sourceRow->addWidget(sourceComboBox_, 1);
    sourceRow->addWidget(fileButton);
    auto* column = new QVBoxLayout(this);
    column->addLayout(sourceRow);
    column->addWidget(stepList_, 1);
    column->addWidget(hintLabel_);
    column->addWidget(buttons);

    connect(sourceComboBox_, &QComboBox::currentIndexChanged, this, &InsertDialog::showSource);
    connect(stepList_, &QListWidget::itemSelectionChanged, this, &InsertDialog::updateSummary);
    connect(fileButton, &QPushButton::clicked, this, [this] {
        promptForOpenPath(*this, "Insert steps", "Lessons and scenes (*.basislesson *.basislab)",
                          [this](const QString& path) { openFile(path); });
    });
    resize((QSize(830, 520) * appearance.theme().scale).boundedTo(window.size()));
    sourceComboBox_->setFocus();
    showSource();
}

void InsertDialog::addSource(const QString& label, const Lesson& lesson) {
    sources_.push_back(lesson);
    sourceComboBox_->addItem(label);
}

void InsertDialog::openFile(const QString& path) {
    startLongTask(*this, "Opening…", [this, path] {
        return [this, path, lesson = openStepSource(path)] {
            addSource(QFileInfo(path).fileName(), lesson);
            sourceComboBox_->setCurrentIndex(sourceComboBox_->count() - 1);
        };
    });
}

void InsertDialog::showSource() {
    stepList_->clearSelection();
    stepList_->setLesson(sources_.at(sourceComboBox_->currentIndex()));
    stepList_->scrollToTop();
    updateSummary();
}

std::vector<int> InsertDialog::getSelectedIndices() const {
    const Lesson& lesson = sources_.at(sourceComboBox_->currentIndex());
    const std::vector<int> selection = stepList_->getSelectedSteps();
    std::vector<int> indices;
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        const bool answersPrediction =
            !indices.empty() && indices.back() == index - 1 && lesson.isPrediction(index - 1);
        if (selection.empty() || answersPrediction || std::ranges::contains(selection, index)) {
            indices.push_back(index);
        }
    }
    return indices;
}

Lesson InsertDialog::getSelectedSteps() const {
    return extractSteps({sources_.at(sourceComboBox_->currentIndex()), 0}, getSelectedIndices());
}

void InsertDialog::updateSummary() {
    const std::size_t selectedCount = stepList_->getSelectedSteps().size();
    const std::size_t insertedCount = getSelectedIndices().size();
    const QString pattern = selectedCount == 0 ? "Insert all %1 steps" : "Insert %1 steps";
    insertButton_->setText(insertedCount == 1 ? "Insert 1 step" : pattern.arg(insertedCount));
    hintLabel_->setText(
        selectedCount > 0 && insertedCount > selectedCount
            ? "A step that asks for a prediction is inserted with the next step, which answers it."
            : "Click the steps that you want to insert.");
}

} // namespace basislab
