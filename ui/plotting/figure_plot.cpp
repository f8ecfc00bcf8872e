#include "ui/plotting/figure_plot.h"

namespace basislab {

FigurePlot::FigurePlot(bool isInteractive, QWidget* parent)
    : QCustomPlot(parent), isInteractive_(isInteractive) {
    // Disables `replot`, whose buffers cost 3 ms per frame even when they are empty.
    mReplotting = true;
    setPlottingHints(QCP::phNone);
    setAutoAddPlottableToLegend(false);
    addLayer(cloudLayer, layer("axes"));
    addLayer(markLayer, layer(cloudLayer));
    plotLayout()->clear();
    plotLayout()->setColumnSpacing(0);
}

bool FigurePlot::layOut(const Figure& figure, const QRect& area, const Theme& theme, bool isDragging) {
    Backdrop newBackdrop(figure);
    if (isDragging) {
        newBackdrop.holdAxes(backdrop_);
    } else {
        labelCaches_.clear();
    }
    const TextBlock readouts = layOutReadouts(figure, area.width(), theme, isInteractive_, area.height());
    const TextBlock note = layOutNote(figure, area.size(), theme, isInteractive_);
    // A note has a separate row above the plots. The plots must not move under the pointer, so the row height
    // is constant during a drag. For the same reason a prompt has no row, since a click removes the prompt.
    const int requiredNoteHeight = figure.noteRole == TextRole::prompt ? 0 : note.height;
    const int noteRowHeight = isDragging ? noteRowHeight_ : requiredNoteHeight;
    const bool hasChanged = newBackdrop != backdrop_ || area != layout_.area || theme != theme_ ||
                            readouts.height != readoutHeight_ || noteRowHeight != noteRowHeight_;
    if (hasChanged) {
        backdrop_ = std::move(newBackdrop);
        layout_.area = area;
        theme_ = theme;
        readoutHeight_ = readouts.height;
        noteRowHeight_ = noteRowHeight;
        layOutBackdrop();
    }
    for (std::size_t i = 0; i < areas_.size(); ++i) {
        areas_[i]->setMarks(figure.plots[i].marks);
    }
    layOutTextLayer(figure, note, readouts.textLayer);
    return hasChanged;
}

void FigurePlot::resizeAreas(std::size_t areaCount) {
    if (areaCount == areas_.size()) {
        return;
    }
    clearPlottables();
    plotLayout()->clear();
    areas_.clear();
    while (areas_.size() < areaCount) {
        areas_.push_back(new PlotArea(*this, theme_));
        plotLayout()->addElement(0, static_cast<int>(areas_.size()) - 1, areas_.back());
    }
}

void FigurePlot::layOutBackdrop() {
    const QRect& area = layout_.area;
    layout_.legend = Legend(backdrop_.legend, area, theme_, isInteractive_);
    const int top = qRound(layout_.legend.bottom()) + noteRowHeight_ +
                    theme_.toPixels(area.height() > theme_.toPixels(300) ? 5 : 1);
    const QRect plotsRect(area.left(), top, std::max(1, area.width()),
                          std::max(1, area.bottom() + 1 - readoutHeight_ - top));
    resizeAreas(backdrop_.panels.size());
    for (std::size_t i = 0; i < areas_.size(); ++i) {
        areas_[i]->setAxes(backdrop_.panels[i],
                           {plotsRect.width() / static_cast<int>(areas_.size()), plotsRect.height()});
    }
    // QCustomPlot omits a label that touches the viewport's edge, so the viewport is enlarged.
    constexpr QMargins viewportMargins(40, 40, 40, 40);
    plotLayout()->setMargins(viewportMargins);
    setViewport(plotsRect + viewportMargins);
    QCustomPlot::updateLayout();
    layout_.frames.clear();
    titles_ = {};
    for (const PlotArea* plot : areas_) {
        layout_.frames.push_back(plot->getFrame());
        titles_.append(plot->layOutTitles(isInteractive_));
    }
}

void FigurePlot::layOutTextLayer(const Figure& figure, const TextBlock& note, const TextLayer& readouts) {
    const QRect& area = layout_.area;
    const int legendBottom = qRound(layout_.legend.bottom());
    TextLayer& textLayer = layout_.textLayer;
    textLayer = {};
    const int noteTop = areas_.empty() ? area.top() + (area.height() - note.height) / 2 : legendBottom;
    textLayer.append(note.textLayer, {area.left(), noteTop});
    labelCaches_.resize(areas_.size());
    for (std::size_t i = 0; i < areas_.size(); ++i) {
        if (const std::vector<Mark>& marks = figure.plots[i].marks; hasLabels(marks)) {
            PlotArea& plot = *areas_[i];
            TextLayer obstacles = titles_;
            obstacles.append(textLayer);
            textLayer.append(LabelPlacer(marks, plot.getScales(), theme_, plot.getCloudGrid(), obstacles)
                                 .placeLabels(labelCaches_[i], plot.getLabelMarginRect()));
        }
    }
    const int freeHeight = std::max(0, area.bottom() + 1 - legendBottom - readoutHeight_);
    textLayer.append(readouts, {area.left(), legendBottom + (areas_.empty() ? freeHeight / 2 : freeHeight)});
}

void FigurePlot::drawLayers(QCPPainter& painter, bool isMarkPass) {
    const QCPLayer* const dynamicLayer = layer(markLayer);
    for (QCPLayer* candidateLayer : std::as_const(mLayers)) {
        candidateLayer->setVisible((candidateLayer == dynamicLayer) == isMarkPass);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    draw(&painter);
}

void FigurePlot::paintBackdrop(QCPPainter& painter) {
    drawLayers(painter, false);
    titles_.paint(painter, theme_);
    layout_.legend.paint(painter);
}

void FigurePlot::paintMarks(QCPPainter& painter) {
    drawLayers(painter, true);
    layout_.textLayer.paint(painter, theme_);
}

TextLayer FigurePlot::collectTextLayers() const {
    TextLayer textLayer = layout_.legend.layOutLabels();
    textLayer.append(titles_);
    for (const PlotArea* plot : areas_) {
        textLayer.append(plot->layOutTickLabels());
    }
    textLayer.append(layout_.textLayer);
    return textLayer;
}

void beginPainting(QCPPainter& painter, QPaintDevice& device) {
    painter.begin(&device);
    painter.setModes(QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    painter.setMode(QCPPainter::pmVectorized, painter.paintEngine()->type() != QPaintEngine::Raster);
}

} // namespace basislab
