#pragma once

#include "core/io/tables/row_reader.h"
#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_format.h"

#include <QStringList>

#include <exception>

namespace basislab::tables {

struct SampleRow {
    LinePosition position;
    std::string_view line;
    QStringList texts;
    std::vector<Cell> cells;
    int rawCellCount = 0;
    std::string_view comment;
    int commentLine = 0;

    int size() const { return static_cast<int>(cells.size()); }
    int countValues() const;
};

/// The first rows of a table, from which its layout is detected.
struct TableSample {
    char delimiter = ',';
    std::vector<SampleRow> rows;
    int typicalCellCount = 0;      ///< The most common cell count among the numeric rows.
    int typicalRowWeight = 0;      ///< The total score of the rows that have `typicalCellCount`.
    std::exception_ptr parseError; ///< The error that ended the sample early, if any.
    std::string_view firstLine;    ///< The first line, without its comment mark.
    QStringList declaredNames;     ///< The attribute names of an ARFF file.
    HashLabels hashLabels = HashLabels::none;
};

TableSample readSample(std::string_view text, char delimiter, LinePosition start = {});

/// Reads a sample that starts at the header row, if `userFormat` sets one. Uses the user's or the file's
/// declared delimiter, or else the one that yields the most numeric rows of equal length.
TableSample detectDialect(std::string_view text, const TableFormat& userFormat);

} // namespace basislab::tables
