#pragma once

#include "ui/export/export_options.h"
#include "ui/style/theme.h"

namespace basislab {

/// Returns the figure of `view` for a cell of `size`: without its interactive parts and hidden answers, with
/// the axis overrides applied, and with lines wide enough to print.
Figure makeExportFigure(const View& view, const Scene& scene, Cache& cache, const ExportOptions& options,
                        QSize size, const Theme& theme);

} // namespace basislab
