#pragma once

#include "ui/export/export_options.h"
#include "ui/export/slide.h"
#include "ui/style/theme.h"

#include <QRect>
#include <QStringList>

namespace basislab {

/// Figures laid out for export.
struct Page {
    struct Cell {
        const View* view = nullptr;
        std::string title;
        QRect rect;
        Figure figure;
    };

    struct Heading {
        std::string text;
        QRect rect;
    };

    QSize size;
    Theme theme;
    std::vector<LegendEntry> sharedLegend;
    std::vector<Cell> cells;
    /// The y coordinate of the lower row of views. Set only if the page shows a whole tab.
    std::optional<int> lowerRowTop;
    std::vector<Heading> rowHeadings;
    std::string title;
    std::string footer;
    /// If set, the other members describe the figure in the `figureRect` of the slide.
    std::optional<Slide> slide;
};

/// Returns a page with one view, the whole tab, or a sweep's grid. For each swept value, the grid has a cell
/// of the one view, or a row of the tab's views.
Page composePage(const Scene& scene, Cache& cache, const ExportOptions& options);

/// Returns the figures' notes, without duplicates.
std::vector<std::string> collectNotes(std::span<const Page> pages);

/// Returns the distinct titles, labels, legend entries and notes. Only these can contain user text.
QStringList listTexts(std::span<const Page> pages);

/// Returns a page for each value of the sweep, all with the same axes.
std::vector<Page> composeFrames(const Scene& scene, Cache& cache, const ExportOptions& options);

} // namespace basislab
