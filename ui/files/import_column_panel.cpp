#include "ui/files/import_column_panel.h"

#include "core/base/number_text.h"
#include "ui/controls/buttons.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>

#include <algorithm>

namespace basislab {

ImportColumnPanel::ImportColumnPanel(QWidget* preview)
    : inputComboBox_(new QComboBox), targetComboBox_(new QComboBox),
      severalCheckBox_(new QCheckBox("Se&veral inputs")), allCheckBox_(new QCheckBox("&All but the target")),
      inputList_(new QListWidget) {
    buildLayout(preview);
    updateVisibility();
    setFocusProxy(inputComboBox_);
    for (const QComboBox* comboBox : {inputComboBox_, targetComboBox_}) {
        connect(comboBox, &QComboBox::currentIndexChanged, this, &ImportColumnPanel::changed);
    }
    connect(severalCheckBox_, &QCheckBox::clicked, this, [this](bool isChecked) {
        if (!isChecked) {
            const QSignalBlocker signalBlocker(inputComboBox_);
            inputComboBox_->setCurrentIndex(firstInput_);
        }
        updateVisibility();
        emit changed();
    });
    connect(allCheckBox_, &QCheckBox::clicked, this, [this](bool isChecked) {
        const QSignalBlocker signalBlocker(inputList_);
        for (int column = 0; column < inputList_->count() && !isChecked; ++column) {
            inputList_->item(column)->setCheckState(Qt::Unchecked);
        }
        emit changed();
    });
    connect(inputList_, &QListWidget::itemChanged, this, [this] {
        allCheckBox_->setChecked(false);
        emit changed();
    });
}

void ImportColumnPanel::buildLayout(QWidget* preview) {
    auto* selectorLayout = new QHBoxLayout;
    selectorLayout->setSpacing(8);
    const auto addSelector = [&](QComboBox* comboBox, const QString& text, const QString& accessibleName) {
        QLabel* label = makeLabel("", text);
        label->setBuddy(comboBox);
        comboBox->setAccessibleName(accessibleName);
        comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        selectorLayout->addWidget(label);
        selectorLayout->addWidget(comboBox, 1);
    };
    addSelector(inputComboBox_, "Input &x", "Column of x");
    selectorLayout->addSpacing(12);
    addSelector(targetComboBox_, "Target &t", "Column of t");

    severalCheckBox_->setAccessibleName("Several inputs");
    allCheckBox_->setAccessibleName("All but the target");
    inputList_->setAccessibleName("Inputs");
    inputList_->setFixedWidth(22 * fontMetrics().averageCharWidth());
    inputList_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* checkBoxLayout = new QHBoxLayout;
    checkBoxLayout->addWidget(severalCheckBox_);
    checkBoxLayout->addWidget(allCheckBox_);
    checkBoxLayout->addStretch();
    auto* tableLayout = new QHBoxLayout;
    tableLayout->addWidget(inputList_);
    tableLayout->addWidget(preview, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(selectorLayout);
    layout->addLayout(checkBoxLayout);
    layout->addLayout(tableLayout, 1);
}

void ImportColumnPanel::updateVisibility() {
    const bool hasSeveralInputs = severalCheckBox_->isChecked();
    severalCheckBox_->setVisible(inputList_->count() > 2);
    inputComboBox_->setEnabled(!hasSeveralInputs);
    allCheckBox_->setVisible(hasSeveralInputs);
    inputList_->setVisible(hasSeveralInputs);
}

ColumnSelection ImportColumnPanel::getSelection() const {
    ColumnSelection selection{.target = targetComboBox_->currentIndex()};
    if (!severalCheckBox_->isChecked()) {
        selection.inputs = {inputComboBox_->currentIndex()};
        return selection;
    }
    selection.usesAllColumns = allCheckBox_->isChecked();
    for (int column = 0; column < inputList_->count(); ++column) {
        if (column != selection.target && inputList_->item(column)->checkState() == Qt::Checked) {
            selection.inputs.push_back(column);
        }
    }
    return selection;
}

void ImportColumnPanel::showSelection(const QStringList& labels, const ColumnSelection& selection) {
    const QSignalBlocker signalBlocker(this);
    const QSignalBlocker listSignalBlocker(inputList_);
    // The items are reused, so that the list keeps its scroll position and its current item.
    if (inputList_->count() != labels.size()) {
        inputList_->clear();
        inputList_->addItems(labels);
    }
    for (int column = 0; column < labels.size(); ++column) {
        QListWidgetItem& item = *inputList_->item(column);
        item.setText(labels[column]);
        item.setCheckState(std::ranges::contains(selection.inputs, column) ? Qt::Checked : Qt::Unchecked);
        item.setFlags(item.flags().setFlag(Qt::ItemIsEnabled, column != selection.target));
    }
    severalCheckBox_->setChecked((severalCheckBox_->isChecked() || selection.inputs.size() > 1) &&
                                 labels.size() > 2);
    allCheckBox_->setChecked(selection.usesAllColumns);
    firstInput_ =
        selection.inputs.empty() ? static_cast<int>(selection.target == 0) : selection.inputs.front();
    const bool hasOneInput = selection.inputs.size() == 1;
    inputComboBox_->setPlaceholderText(
        labels.isEmpty() ? QString()
                         : QString::fromStdString(formatCount(std::ssize(selection.inputs), "column")));
    for (const auto& [comboBox, column] :
         {std::pair{inputComboBox_, hasOneInput ? firstInput_ : -1}, {targetComboBox_, selection.target}}) {
        comboBox->clear();
        comboBox->addItems(labels);
        comboBox->setCurrentIndex(column);
    }
    updateVisibility();
}

} // namespace basislab
