#pragma once

#include "ui/export/page.h"

namespace basislab {

/// Sets the title and footer of `pages`, and makes the axes and marks of each view consistent.
void annotatePages(std::span<Page> pages, const Scene& scene, Cache& cache, const ExportOptions& options);

/// Moves the cells' legends into one shared legend, unless a view's entries differ between cells.
void mergeLegends(Page& page);

} // namespace basislab
