#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace basislab {
namespace {

struct WeightSeries {
    std::string name;
    std::string label;
    ColorRole colorRole;
    Values weights;
};

DragCallback beginWeightDrag(const Scene& scene, const PointerState& start) {
    const int j = std::clamp(static_cast<int>(std::round(start.x)), 0, scene.getWeightCount() - 1);
    return [scene, j](const PointerState& pointer) {
        Scene newScene = scene;
        newScene.display.setManualWeight(j, pointer.y);
        return newScene;
    };
}

void addBars(Plot& plot, const std::vector<WeightSeries>& visibleSeries) {
    const double width = 0.8 / static_cast<double>(visibleSeries.size());
    double offset = (width - 0.8) / 2;
    for (const WeightSeries& series : visibleSeries) {
        Bars bars{{}, series.weights, width, series.colorRole};
        Dots zeroMarkers{.colorRole = series.colorRole, .marker = Marker::ring};
        zeroMarkers.size *= series.weights.size() > 50 ? 0.4 : 1;
        for (std::size_t j = 0; j < series.weights.size(); ++j) {
            bars.x.push_back(static_cast<double>(j) + offset);
            if (series.weights[j] == 0) {
                zeroMarkers.x.push_back(bars.x.back());
                zeroMarkers.y.push_back(0);
            }
        }
        plot.add(series.name, bars);
        plot.add(series.name + " zeros", zeroMarkers);
        offset += width;
    }
}

/// Returns, for each weight index, the value with the largest magnitude among `visibleSeries`.
Values findBarTips(const std::vector<WeightSeries>& visibleSeries) {
    Values tips = visibleSeries.front().weights;
    for (const WeightSeries& series : visibleSeries) {
        std::ranges::transform(tips, series.weights, tips.begin(), [](double lhs, double rhs) {
            return std::abs(rhs) > std::abs(lhs) ? rhs : lhs;
        });
    }
    return tips;
}

/// Labels the hovered bar, and the terms with the largest magnitudes overall or in the last series.
void addTermLabels(Figure& figure, const WeightNames& names, const std::vector<WeightSeries>& visibleSeries,
                   double width) {
    const Values tips = findBarTips(visibleSeries);
    const Values priorities = toValues(asVector(tips).stableNormalized().cwiseAbs() +
                                       asVector(visibleSeries.back().weights).stableNormalized().cwiseAbs());
    const double labelWidth = names.estimateLabelWidth();
    const auto maxLabelCount = static_cast<int>(std::max(1.0, 2 * width / (labelWidth + 8)));
    Plot& plot = figure.plots.back();
    std::vector<int> labeledIndices;
    for (const int j : rankByMagnitude(priorities) | std::views::take(maxLabelCount)) {
        // `LabelPlacer` would move an overlapping label, which could then appear to label another bar.
        const auto overlapsLabel = [&](int otherIndex) {
            return std::abs(otherIndex - j) * width / names.count() < 0.8 * labelWidth &&
                   (tips[otherIndex] < 0) == (tips[j] < 0) &&
                   std::abs(plot.y.toFraction(tips[otherIndex]) - plot.y.toFraction(tips[j])) < 0.07;
        };
        if (tips[j] != 0 && std::ranges::none_of(labeledIndices, overlapsLabel)) {
            labeledIndices.push_back(j);
            plot.add("name", Label{.x = 1.0 * j,
                                   .y = tips[j],
                                   .text = names.formatLabel(j),
                                   .colorRole = ColorRole::text,
                                   .xSide = 0,
                                   .ySide = tips[j] < 0 ? -1 : 1});
        }
    }
    figure.interaction.computeHoverState = [lastIndex = names.count() - 1](const PointerState& pointer) {
        return HoverState{.basisIndex = std::clamp(static_cast<int>(std::lround(pointer.x)), 0, lastIndex)};
    };
    figure.interaction.makeOverlay = [names](const HoverState& hoverState, int, const PlotFrame& frame) {
        std::vector<Mark> marks;
        if (const std::optional<int> j = hoverState.basisIndex; j && *j < names.count()) {
            marks.push_back(
                {"lit weight", ReferenceLine{Orientation::vertical, 1.0 * *j, pens::currentValue}});
            marks.push_back({"lit name", Label{.x = 1.0 * *j,
                                               .y = frame.y.range.low,
                                               .text = names.formatLabel(*j),
                                               .colorRole = ColorRole::text,
                                               .isBold = true}});
        }
        return marks;
    };
}

} // namespace

Figure makeWeightsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const WeightNames names(scene);
    Figure figure;
    std::vector<WeightSeries> visibleSeries;
    for (const FitMethod* method : listEnabledMethods(scene.model)) {
        const Pen fillPen = pens::makeFillPen(pens::getMethodPen(*method).colorRole, 1);
        if (!method->usesBasis) {
            continue;
        }
        const bool isOn = figure.addLayerToggle(scene, getToggleKey(*method), fillPen, Swatch::patch);
        figure.legend.back().label = method->formatName(scene.model);
        if (const Ref<FitResult> fit = isOn ? getFitResult(*method, scene, request.cache) : nullptr;
            fit && fit->weights) {
            visibleSeries.push_back({std::string(method->key), method->formatName(scene.model),
                                     fillPen.colorRole, toValues(fit->weights->getValues())});
        } else if (fit && scene.data.getActivePointCount() > 0) {
            reportDiagnostics(figure, *method, fit->diagnostics, scene);
        }
    }
    const bool hasManualFit = !scene.display.manualWeights->empty();
    if (hasManualFit) {
        visibleSeries.push_back(
            {"own", "your fit", ColorRole::manual, toValues(getManualFit(scene, request.cache).getValues())});
        figure.legend.push_back({"Your fit", pens::makeFillPen(ColorRole::manual, 1), Swatch::patch});
    }

    // Include hidden ML weights in the axis range, so that the manual weights can be dragged to them.
    const Ref<FitResult> ml = getFitResult(getFitMethod("ml"), scene, request.cache);
    Values rangeValues = (hasManualFit || visibleSeries.empty()) && ml->weights
                             ? toValues(ml->weights->getValues())
                             : Values();
    std::vector<Column> columns{
        {"j", makeIntegerRange(names.getSubscript(0), names.getSubscript(names.count() - 1))}};
    figure.description = formatCount(names.count(), "weight") + ".";
    for (const WeightSeries& series : visibleSeries) {
        rangeValues.append_range(series.weights);
        columns.push_back({series.name, series.weights});
        figure.description += std::format(" The largest weight of {} has magnitude {}.", series.label,
                                          formatRounded(asVector(series.weights).cwiseAbs().maxCoeff()));
    }
    const double plotWidth = request.width - 70;
    Axis xAxis = makeIntegerAxis("", 0, names.count() - 1);
    xAxis.ticks = names.makeTicks(names.count(), plotWidth, "w");
    Plot& plot = figure.addPlot(xAxis, names.makeValueAxis(rangeValues));
    plot.add("zero", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    addBars(plot, visibleSeries);
    if (names.hasTermNames() && !names.canFitLabels(names.count(), plotWidth) && !visibleSeries.empty()) {
        addTermLabels(figure, names, visibleSeries, plotWidth);
    }
    figure.setColumns(columns);

    figure.interaction.hint = "Drag a bar to make your own fit";
    figure.interaction.beginDrag = beginWeightDrag;
    figure.interaction.getDragHandles = [manualWeights =
                                             toValues(getManualFit(scene, request.cache).getValues())] {
        std::vector<DragHandle> handles(manualWeights.size());
        for (std::size_t j = 0; j < manualWeights.size(); ++j) {
            handles[j] = {0, static_cast<double>(j), manualWeights[j]};
        }
        return handles;
    };
    return figure;
}

} // namespace basislab
