#pragma once

#include "ui/export/formats.h"

#include <QTabWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace basislab {

class AnnotationsForm;
class Document;

/// The fields of the export dialog. Those that do not apply to the selected format are disabled.
class ExportForm : public QTabWidget {
    Q_OBJECT

public:
    explicit ExportForm(Document& document);

    /// Selects `targetView`, and updates the fields that depend on the document.
    void selectView(const View& targetView, QSize sizeOnScreen);
    /// Commits a size that is still being typed, so that it is validated.
    void commitSize();

    const ExportFormat& getSelectedFormat() const;
    /// Returns the options entered in the form. Throws InputError if one, such as the sweep, is invalid.
    ExportOptions readOptions() const;
    /// Returns a file name without a suffix.
    QString suggestFileName() const;

signals:
    void changed();

private:
    void populateComboBoxes();
    /// Adds `targetView` to the view list if it is missing, and returns its index.
    int ensureViewItem(const View& targetView);
    void applyPreset();
    /// Fills `sweepKeyBox_` with the sweepable parameters. Keeps the selected parameter if it is still
    /// listed.
    void populateSweepParameters();
    void suggestSweep();
    /// Returns the view selected in `viewBox_`, or null if the whole tab is selected.
    const View* getSelectedView() const;
    /// Enables the fields that apply to the selected format, and emits changed().
    void updateFields();

    Document& document_;
    QSize sizeOnScreen_;
    bool wasAnimated_ = false;
    QComboBox* viewBox_;
    QComboBox* formatBox_;
    QComboBox* presetBox_;
    QSpinBox* widthBox_;
    QSpinBox* heightBox_;
    QComboBox* scaleBox_;
    QCheckBox* legendCheckBox_;
    QCheckBox* transparentCheckBox_;
    QCheckBox* slideCheckBox_;
    QComboBox* sweepKeyBox_;
    QLineEdit* sweepValuesEdit_;
    AnnotationsForm* annotationsForm_;
};

} // namespace basislab
