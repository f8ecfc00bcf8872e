#pragma once

#include "core/io/tables/sheet_annotations.h"
#include "core/io/tables/workbook_cells.h"

#include <QString>

namespace basislab::tables {

/// A sheet with fewer numbers and dates than this minimum is treated as a cover sheet.
constexpr int minTableValueCount = 4;

struct Sheet {
    QString name;
    /// One line for each row, so that line numbers in messages equal the sheet's row numbers.
    QByteArray csv;
    int valueCount = 0; ///< The number of numbers and dates, counted up to `minTableValueCount`.
    int hiddenRowCount = 0;
    SheetAnnotations annotations;
};

/// Converts a worksheet part to CSV. A hidden row becomes an empty line. A hidden column keeps its cells, so
/// that the user can still choose it.
Sheet convertSheet(std::string_view xml, const WorkbookContext& context);

} // namespace basislab::tables
