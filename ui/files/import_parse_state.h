#pragma once

#include "core/io/tables/table_import.h"
#include "ui/files/import_column_panel.h"
#include "ui/files/import_sets_panel.h"

#include <functional>

namespace basislab {

/// The results of the import preview's parsing stages. After an error, those of the earlier stages remain for
/// display.
struct ImportParseState {
    std::function<QByteArray()> loadBytes;
    QByteArray bytes;
    TableFormat format;
    QStringList sheets;
    QStringList lines;
    std::optional<Table> table;
    std::optional<ColumnSelection> columns;
    SetSelection sets;
    int rowCount = 0;
    std::optional<TableImport> import;
    QList<TableNote> notes; ///< Holds the error if `import` is empty.
    std::vector<int> summaryLines;

    /// Runs the stages that have no result yet. An InputError is stored in `notes`.
    void parse();

private:
    void parseTable();
    ColumnChoice chooseColumns();
    void storeSelection(const ColumnChoice& choice);
    void parsePoints(const TableFormat& userFormat);
};

} // namespace basislab
