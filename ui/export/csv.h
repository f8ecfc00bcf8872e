#pragma once

#include "ui/export/page.h"

namespace basislab {

/// Returns the views' data as CSV with one header row. A tab's views are side by side, with the view's name
/// as a prefix of each column name. A sweep's blocks are concatenated, with the swept value in the first
/// column. A figure's note becomes the name of a last column, which holds 1 in the rows that it applies to,
/// since a comment line would break most parsers. The notes are also appended to `notes`, unless it is null.
QByteArray encodeCsv(const Scene& scene, Cache& cache, const ExportOptions& options,
                     std::vector<std::string>* notes = nullptr);

/// Returns the columns of the view "coefficients" as tab-separated text, which a spreadsheet pastes into
/// cells.
std::string formatCoefficientsTsv(const Scene& scene, Cache& cache);

} // namespace basislab
