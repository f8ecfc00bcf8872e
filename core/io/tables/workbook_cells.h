#pragma once

#include "core/io/tables/workbook_archive.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace basislab::tables {

class XmlScanner;

/// A workbook stores dates, times and percentages as plain numbers, distinguished only by the cell's style.
enum class NumberStyle : std::uint8_t { plain, percent, date, timeOfDay, duration };

/// The parts of a workbook, and the user's settings, that determine the text of a sheet.
struct WorkbookContext {
    std::vector<std::string> sharedStrings;
    std::vector<NumberStyle> styles;
    bool uses1904Epoch = false;
    char decimalMark = '.';
    bool includesHiddenCells = false;
    /// The workbook requests recalculation on load, so a formula's saved 0 may be a placeholder.
    bool mayHavePlaceholders = false;
};

struct SheetCell {
    /// The value on one line, or "=" and the formula if the formula has no saved value.
    std::string text;
    std::optional<std::string> formula;
    bool isFilledDown = false; ///< The formula is shared with the rows below.
    bool isZero = false;
    bool isDuration = false;
};

std::vector<std::string> readSharedStrings(std::string_view xml);
/// Returns the styles, indexed as in the cells' `s` attribute.
std::vector<NumberStyle> readNumberStyles(WorkbookArchive& archive, const QString& part);

/// Reads the scanner's current `c` element into `cell`, whose buffer is reused.
void readSheetCell(XmlScanner& xml, const WorkbookContext& context, SheetCell& cell);

std::string formatUncalculatedFormula(std::string_view formula);

} // namespace basislab::tables
