#pragma once

// Conversions of dates and times that depend on all values of a column.

#include "core/base/samples.h"

#include <QString>

namespace basislab::tables {

/// Adds a day to `seconds` at each crossing of midnight, and returns whether it changed. Tries both row
/// orders, since a log may have its newest row first.
bool unwrapMidnight(Values& seconds);

/// Converts `values` to decimal years if each is a date such as 20240131, and returns whether they were
/// converted.
bool convertCompactDates(Values& values, const QString& columnName);

} // namespace basislab::tables
