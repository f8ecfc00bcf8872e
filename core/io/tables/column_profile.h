#pragma once

#include "core/io/tables/table_dialect.h"

#include <cstdint>

namespace basislab::tables {

enum class ColumnType : std::uint8_t { numbers, dates, timesOfDay, empty, text, rowNames };

/// The properties of a column, inferred from the sampled rows.
struct ColumnProfile {
    ColumnType type = ColumnType::empty; ///< The type of the majority of its cells.
    bool isConstant = false;
    bool isIncreasing = false; ///< At least 90% of the values exceed their predecessor.
    bool hasTimesOfDay = false;
    bool hasCompactDates = false; ///< Every number is a date such as 20240131.
    bool isHidden = false;
    bool isDuration = false;

    bool hasValues() const { return type <= ColumnType::timesOfDay; }
};

/// Returns the rows that have the typical cell count and contain values. Throws InputError if there are none,
/// or if the table has only one column.
std::vector<const SampleRow*> findTypicalRows(const TableSample& sample);

std::vector<ColumnProfile> computeColumnProfiles(const std::vector<const SampleRow*>& rows);

bool isFirstColumnInteger(const std::vector<const SampleRow*>& rows);

} // namespace basislab::tables
