#include "ui/files/import_sets_panel.h"

#include "core/io/tables/table_errors.h"
#include "ui/controls/buttons.h"
#include "ui/files/file_dialogs.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QSpinBox>

#include <algorithm>

namespace basislab {

ImportSetsPanel::ImportSetsPanel()
    : form_(new QFormLayout(this)), testComboBox_(new QComboBox), testRowSpinBox_(new QSpinBox),
      validationComboBox_(new QComboBox) {
    form_->setContentsMargins({});
    form_->addRow(makeLabel("heading", "Rows that are not fitted"));
    addSetRow(testComboBox_, "Test set", {"None", "The last rows"});
    testRowSpinBox_->setAccessibleName("Test rows");
    testRowSpinBox_->setRange(1, tables::maxRowCount);
    form_->addRow("Test rows", testRowSpinBox_);
    form_->setRowVisible(testRowSpinBox_, false);
    addSetRow(validationComboBox_, "Validation set", {"None: use folds"});
    connect(testRowSpinBox_, &QSpinBox::valueChanged, this, &ImportSetsPanel::changed);
}

/// Adds a form row for `comboBox`. Its items are `choices`, then any selected files, and last the item that
/// opens the file dialog.
void ImportSetsPanel::addSetRow(QComboBox* comboBox, const QString& label, const QStringList& choices) {
    comboBox->addItems(choices + QStringList{"Another file…"});
    comboBox->setAccessibleName(label);
    comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    comboBox->setMinimumContentsLength(14);
    form_->addRow(label, comboBox);
    connect(comboBox, &QComboBox::currentIndexChanged, this,
            [this, comboBox, label, previousIndex = 0](int index) mutable {
                if (index == comboBox->count() - 1) {
                    // Restore `previousIndex`, so that it stays selected if the file dialog is cancelled.
                    const QSignalBlocker signalBlocker(comboBox);
                    comboBox->setCurrentIndex(previousIndex);
                    const auto onChosen = [comboBox](const QString& path) {
                        const auto selectPath = [comboBox, path] { selectFile(*comboBox, path); };
                        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Qt deletes the slot.
                        QMetaObject::invokeMethod(comboBox, selectPath, Qt::QueuedConnection);
                    };
                    promptForOpenPath(*window(), label, tableFileFilter, onChosen);
                    return;
                }
                previousIndex = index;
                if (comboBox == testComboBox_) {
                    const QSignalBlocker signalBlocker(testRowSpinBox_);
                    testRowSpinBox_->setValue(std::max(1, rowCount_ / 5));
                    form_->setRowVisible(testRowSpinBox_, usesLastRows());
                }
                emit changed();
            });
}

void ImportSetsPanel::selectFile(QComboBox& comboBox, const QString& path) {
    if (comboBox.findData(path) < 0) {
        comboBox.insertItem(comboBox.count() - 1, QFileInfo(path).fileName(), path);
    }
    comboBox.setCurrentIndex(comboBox.findData(path));
}

bool ImportSetsPanel::usesLastRows() const {
    return testComboBox_->currentIndex() == 1;
}

void ImportSetsPanel::setSelection(const SetSelection& selection) {
    if (selection.testRowCount > 0) {
        testComboBox_->setCurrentIndex(1);
        testRowSpinBox_->setValue(selection.testRowCount);
    } else if (!selection.testPath.isEmpty()) {
        selectFile(*testComboBox_, selection.testPath);
    }
    if (!selection.validationPath.isEmpty()) {
        selectFile(*validationComboBox_, selection.validationPath);
    }
}

SetSelection ImportSetsPanel::getSelection() const {
    return {.testRowCount = usesLastRows() ? testRowSpinBox_->value() : 0,
            .testPath = testComboBox_->currentData().toString(),
            .validationPath = validationComboBox_->currentData().toString()};
}

} // namespace basislab
