#pragma once

#include "core/base/cache.h"
#include "core/io/tables/table_import.h"
#include "ui/files/import_column_panel.h"
#include "ui/files/import_sets_panel.h"
#include "ui/session/background_job.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QTableWidget;

namespace basislab {

class ImportFormatPanel;
struct ImportParseState;

/// A table's content and the user's selections in the preview, from which the preview can be opened again.
struct TableSource {
    QByteArray bytes;
    TableFormat formatOverrides;
    ColumnSelection columns;
    SetSelection sets;

    bool hasSameTarget(const TableSource& other) const {
        return columns.target == other.columns.target && formatOverrides.sheet == other.formatOverrides.sheet;
    }
};

/// Shows a table's first rows and its format, and lets the user correct the format and select the inputs, the
/// target, and the test and validation sets.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `loadBytes` is called off the GUI thread.
    ImportDialog(std::function<QByteArray()> loadBytes, QWidget& window);

    /// Returns the parsed import. Valid only after the dialog has been accepted.
    TableImport getImport() const;
    TableSource getSource() const;
    /// Restores the selections of `source`, which has been imported before, and sets the Standardize box.
    void restoreSelections(const TableSource& source, bool shouldStandardize);
    bool hasPendingWork() const { return job_.hasPendingWork(); }
    /// Does nothing while parsing is in progress or after it has failed.
    void accept() override;

private:
    void buildLayout(QWidget* buttons);
    void startParsing();
    void showParseState(Ref<ImportParseState> parseState);
    void fillPreview();

    Ref<ImportParseState> parseState_;
    /// The user's selection, or nullopt to detect the columns automatically.
    std::optional<ColumnSelection> selectedColumns_;
    std::optional<QString> selectedSheet_;
    std::optional<TableSource> previousSource_; ///< Set by restoreSelections().
    bool isStandardizeOverridden_ = false;
    bool isTableCurrent_ = false;
    QTableWidget* previewTable_;
    ImportColumnPanel* columnPanel_;
    ImportFormatPanel* formatPanel_;
    ImportSetsPanel* setsPanel_;
    QCheckBox* standardizeCheckBox_;
    QLabel* statusLabel_;
    QPushButton* importButton_ = nullptr;
    BackgroundJob job_;
};

using ImportCallback = std::function<void(const TableImport&, const TableSource&)>;

/// Opens the preview over `window` without blocking. The preview reads the table and displays any error, so
/// that the user can correct the format. `onImport` is called only if the user presses Import.
ImportDialog* previewTable(QWidget& window, std::function<QByteArray()> loadBytes, ImportCallback onImport);

} // namespace basislab
