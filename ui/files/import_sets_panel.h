#pragma once

#include <QWidget>

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace basislab {

/// The test and validation sets that the user has selected in the import preview.
struct SetSelection {
    int testRowCount = 0; ///< The number of rows at the end of the table that are the test set.
    QString testPath;
    QString validationPath;
};

/// Lets the user select a test set and a validation set.
class ImportSetsPanel : public QWidget {
    Q_OBJECT

public:
    ImportSetsPanel();

    SetSelection getSelection() const;
    void setSelection(const SetSelection& selection);
    /// Sets the table's row count. The default test set is the last `rowCount / 5` rows, and at least one
    /// row.
    void setRowCount(int rowCount) { rowCount_ = rowCount; }

signals:
    void changed();

private:
    void addSetRow(QComboBox* comboBox, const QString& label, const QStringList& choices);
    static void selectFile(QComboBox& comboBox, const QString& path);
    bool usesLastRows() const;

    QFormLayout* form_;
    QComboBox* testComboBox_;
    QSpinBox* testRowSpinBox_;
    QComboBox* validationComboBox_;
    int rowCount_ = 0;
};

} // namespace basislab
