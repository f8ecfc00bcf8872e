#include "ui/export/page.h"

#include "core/base/input_error.h"
#include "core/commands/commands.h"
#include "core/scene/swept_settings.h"
#include "ui/export/export_figure.h"
#include "ui/export/page_annotations.h"
#include "ui/panels/row_layout.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

constexpr int maxGridCellCount = 36;

/// The font size at a theme scale of 1.
constexpr double defaultFontPointSize = 9;

/// Returns the theme for a cell of `cellSize`. Unless `annotations` sets a font size, the text scales with
/// `cellSize`, since a large figure is for a slide that is read from a distance.
Theme makeExportTheme(QSize cellSize, const ExportAnnotations& annotations) {
    const double scale = std::max(1.0, std::min(cellSize.width() / 850.0, cellSize.height() / 480.0));
    const double weight = cellSize.width() < 480 ? 0.65 : 1;
    const double textScale =
        annotations.fontPointSize > 0 ? annotations.fontPointSize / defaultFontPointSize : scale;
    // A smaller font size does not reduce the line width.
    return {.scale = textScale, .strokeScale = weight * std::max(1.0, std::min(scale, 1.0) / textScale)};
}

/// Returns the title as in the panel header. The selected option of the view switch completes it, as in
/// "Error against N", unless that option is a view, which has its own title.
std::string formatCellTitle(const View& view, const Figure& figure) {
    if (figure.title.empty()) {
        return figure.plots.empty() && figure.hasReadouts() ? "" : view.title;
    }
    const auto selectedOption =
        std::ranges::find_if(figure.switchOptions, std::mem_fn(&ViewSwitchOption::isSelected));
    if (selectedOption == figure.switchOptions.end()) {
        return figure.title;
    }
    if (!selectedOption->viewName.empty()) {
        return view.title;
    }
    return figure.title + " " +
           (selectedOption->inlineLabel.empty() ? selectedOption->label : selectedOption->inlineLabel);
}

Scene makeSweptScene(const Scene& scene, Cache& cache, const SweepPlan& sweep, std::size_t index) {
    throwIfCancelled(static_cast<double>(index) / static_cast<double>(sweep.values.size()));
    return applySweepValue(scene, sweep, sweep.values[index], cache);
}

/// Adds a cell without a title for each of `views`, side by side in `rowRect`.
void addViewRow(Page& page, const std::vector<const View*>& views, const QRect& rowRect, const Scene& scene,
                Cache& cache, const ExportOptions& options) {
    const std::vector<QRect> rects = layOutViewRow(views, rowRect, 0);
    for (std::size_t i = 0; i < views.size(); ++i) {
        page.cells.push_back(
            {views[i], "", rects[i],
             makeExportFigure(*views[i], scene, cache, options, rects[i].size(), page.theme)});
    }
}

/// Returns a page with one view or the whole tab. `caption` is added to the title of the first cell.
Page composeScenePage(const Scene& scene, Cache& cache, const ExportOptions& options,
                      const std::string& caption) {
    const QSize size = options.size;
    if (options.view) {
        Page page{size, makeExportTheme(size, options.annotations)};
        page.cells.push_back({options.view, caption, QRect({}, size),
                              makeExportFigure(*options.view, scene, cache, options, size, page.theme)});
        return page;
    }
    Page page{size, makeExportTheme(size * 0.65, options.annotations)};
    const int splitY = scene.display.lowerViews.empty() ? size.height() : size.height() * 6 / 10;
    addViewRow(page, findViews(scene.display.upperViews), {0, 0, size.width(), splitY}, scene, cache,
               options);
    addViewRow(page, findViews(scene.display.lowerViews), {0, splitY, size.width(), size.height() - splitY},
               scene, cache, options);
    page.lowerRowTop = splitY;
    if (page.cells.empty()) {
        throw InputError("The scene shows no view.");
    }
    for (Page::Cell& cell : page.cells) {
        cell.title = formatCellTitle(*cell.view, cell.figure);
    }
    page.cells.front().title += caption.empty() ? "" : ": " + caption;
    return page;
}

Theme makeGridTheme(QSize cellSize, const ExportAnnotations& annotations) {
    Theme theme = makeExportTheme(cellSize * 1.6, annotations);
    theme.strokeScale *= 0.85;
    return theme;
}

/// Returns a grid with a cell for each swept value.
Page composeSingleViewGrid(const Scene& scene, Cache& cache, const ExportOptions& options) {
    const int cellCount = static_cast<int>(options.sweep->values.size());
    const int smallGridColumnCount = options.size.height() > options.size.width() ? 1 : cellCount;
    const int columnCount =
        cellCount <= 3 ? smallGridColumnCount : static_cast<int>(std::ceil(std::sqrt(cellCount)));
    const QSize size(options.size.width() / columnCount,
                     options.size.height() / ((cellCount + columnCount - 1) / columnCount));
    Page page{options.size, makeGridTheme(size, options.annotations)};
    page.cells.reserve(cellCount);
    for (int i = 0; i < cellCount; ++i) {
        const QRect rect({i % columnCount * size.width(), i / columnCount * size.height()}, size);
        const Scene sweptScene = makeSweptScene(scene, cache, *options.sweep, i);
        page.cells.push_back({options.view, options.sweep->formatCaption(options.sweep->values[i]), rect,
                              makeExportFigure(*options.view, sweptScene, cache, options, size, page.theme)});
    }
    return page;
}

/// Returns a grid with a row for each swept value, and a column for each view.
Page composeMultiViewGrid(const Scene& scene, Cache& cache, const ExportOptions& options) {
    const std::vector<const View*> sceneViews = getSceneViews(scene.display);
    const int rowCount = static_cast<int>(options.sweep->values.size());
    const QSize rowSize(options.size.width(), options.size.height() / rowCount);
    Page page{options.size,
              makeGridTheme({rowSize.width() / static_cast<int>(sceneViews.size()), rowSize.height()},
                            options.annotations)};
    const int headingHeight = std::min(page.theme.toPixels(18), rowSize.height() / 2);
    for (int i = 0; i < rowCount; ++i) {
        const QRect availableRect({0, i * rowSize.height()}, rowSize);
        page.rowHeadings.push_back({options.sweep->formatCaption(options.sweep->values[i]), availableRect});
        addViewRow(page, sceneViews, availableRect.adjusted(0, headingHeight, 0, 0),
                   makeSweptScene(scene, cache, *options.sweep, i), cache, options);
    }
    return page;
}

Page composeGrid(const Scene& scene, Cache& cache, const ExportOptions& options) {
    const std::size_t cellCount =
        options.sweep->values.size() * (options.view ? 1 : getSceneViews(scene.display).size());
    if (cellCount == 0) {
        throw InputError("The scene shows no view.");
    }
    if (cellCount > maxGridCellCount) {
        throw InputError(
            std::format("The sweep needs {} cells, but a grid has {} cells at most. A GIF can show more.",
                        cellCount, maxGridCellCount));
    }
    Page page = options.view ? composeSingleViewGrid(scene, cache, options)
                             : composeMultiViewGrid(scene, cache, options);
    mergeLegends(page);
    return page;
}

Page composeFigurePage(const Scene& scene, Cache& cache, const ExportOptions& options) {
    options.validate();
    Page page =
        options.sweep ? composeGrid(scene, cache, options) : composeScenePage(scene, cache, options, "");
    annotatePages({&page, 1}, scene, cache, options);
    return page;
}

/// Returns the current step of `playback` as a slide. Its figure hides the answer to the step's question.
Page composeSlidePage(const Scene& scene, Cache& cache, ExportOptions options,
                      const LessonPlayback& playback) {
    const QSize size = options.size;
    const Slide slide = layOutSlide(playback.lesson(), playback.stepIndex(), size);
    options.size = slide.figureRect.size();
    options.redaction =
        computeRedaction(findStepQuestion(playback.lesson(), playback.stepIndex(), std::nullopt, false));
    Page page = slide.figureRect.isEmpty() ? Page() : composeFigurePage(scene, cache, options);
    page.size = size;
    page.slide = slide;
    return page;
}

} // namespace

Page composePage(const Scene& scene, Cache& cache, const ExportOptions& options) {
    return options.slideStep ? composeSlidePage(scene, cache, options, *options.slideStep)
                             : composeFigurePage(scene, cache, options);
}

std::vector<std::string> collectNotes(std::span<const Page> pages) {
    std::vector<std::string> notes;
    for (const Page& page : pages) {
        for (const Page::Cell& cell : page.cells) {
            if (const std::string& note = cell.figure.note;
                !note.empty() && !std::ranges::contains(notes, note)) {
                notes.push_back(note);
            }
        }
    }
    return notes;
}

QStringList listTexts(std::span<const Page> pages) {
    QStringList texts;
    const auto addLegend = [&](const std::vector<LegendEntry>& legend) {
        for (const LegendEntry& entry : legend) {
            texts << sanitizeLine(entry.label);
        }
    };
    for (const Page& page : pages) {
        texts << sanitizeLine(page.title) << sanitizeLine(page.footer);
        addLegend(page.sharedLegend);
        const Slide slide = page.slide.value_or(Slide());
        for (const Slide::TextArea& area : slide.textAreas) {
            std::ranges::transform(area.texts, std::back_inserter(texts), &ColumnText::source);
        }
        for (const Page::Cell& cell : page.cells) {
            texts << sanitizeLine(cell.title) << sanitizeLine(cell.figure.note);
            addLegend(cell.figure.legend);
            for (const Plot& plot : cell.figure.plots) {
                texts << sanitizeLine(plot.title) << sanitizeLine(plot.x.label) << sanitizeLine(plot.y.label);
            }
        }
    }
    texts.removeDuplicates();
    return texts;
}

std::vector<Page> composeFrames(const Scene& scene, Cache& cache, const ExportOptions& options) {
    if (!options.sweep) {
        throw InputError("A GIF needs a sweep, such as --sweep order=0:9:10.");
    }
    options.validate();
    std::vector<Page> frames;
    frames.reserve(options.sweep->values.size());
    for (std::size_t i = 0; i < options.sweep->values.size(); ++i) {
        frames.push_back(composeScenePage(makeSweptScene(scene, cache, *options.sweep, i), cache, options,
                                          options.sweep->formatCaption(options.sweep->values[i])));
    }
    annotatePages(frames, scene, cache, options);
    return frames;
}

} // namespace basislab
