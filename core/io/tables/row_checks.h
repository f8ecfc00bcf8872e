#pragma once

#include "core/io/tables/row_reader.h"
#include "core/io/tables/table_layout.h"

namespace basislab::tables {

/// Throws InputError if the table exceeds `maxRowCount`. Parses the rows only if the number of line breaks
/// exceeds that limit.
void checkRowCount(std::string_view text, const TableStructure& layout);

/// Throws InputError if the row's cell count suggests that cells are in the wrong columns. Trailing text
/// cells are allowed.
void checkCellCount(const RowReader& row, const TableStructure& layout);

/// Returns whether the rest of the table, from `firstRow`, is a few lines of text, such as a citation.
bool isFootnoteStart(std::string_view text, const TableStructure& layout, const RowReader& firstRow,
                     bool followsEmptyLine);

} // namespace basislab::tables
