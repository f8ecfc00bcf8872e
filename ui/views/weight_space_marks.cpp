#include "ui/views/weight_space_marks.h"

#include "ui/views/pens.h"
#include "ui/views/shapes.h"

#include <algorithm>

namespace basislab {
namespace {

constexpr Pen crossPen{ColorRole::truth, 2};

/// Returns the weight units per pixel on each axis. The result is approximate, because the plot's margins are
/// unknown before layout.
Eigen::Vector2d estimateWeightsPerPixel(const Figure& figure, const ViewRequest& request) {
    const Plot& lastPlot = figure.plots.back();
    const double width = request.width / static_cast<double>(figure.plots.size());
    const double sideLength = std::max(std::min(width - 70, request.height - 100), 40.0);
    return Eigen::Vector2d(lastPlot.x.range.length(), lastPlot.y.range.length()) / sideLength;
}

/// Returns a cross with a gap at `center`, so that a narrow posterior at `center` remains visible.
Lines makeOpenCross(const Eigen::Vector2d& center, const Eigen::Vector2d& pixelSize) {
    Outline cross;
    for (const auto& [xSign, ySign] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        for (const double pixelOffset : Values{4, 13, NAN}) {
            cross.addPoint(center(0) + xSign * pixelOffset * pixelSize(0),
                           center(1) + ySign * pixelOffset * pixelSize(1));
        }
    }
    return makeLines(cross, crossPen);
}

DragCallback beginPriorDrag(const Scene& scene) {
    return [scene](const PointerState& pointer) {
        Scene newScene = scene;
        for (const auto& [key, value] :
             {std::pair("prior-mean-across", pointer.x), {"prior-mean-up", pointer.y}}) {
            if (getParameter(key).isApplicable(scene)) {
                newScene = withParameter(newScene, key, value);
            }
        }
        return newScene;
    };
}

DragCallback beginManualFitDrag(Scene scene, const Values& mapWeights) {
    if (scene.display.manualWeights->empty()) {
        scene.display.manualWeights = mapWeights;
    }
    return [scene](const PointerState& pointer) {
        Scene newScene = scene;
        newScene.display.setManualWeight(scene.getWeightPair().second, pointer.y);
        newScene.display.setManualWeight(scene.getWeightPair().first, pointer.x);
        return newScene;
    };
}

/// The hit test for dragging the prior, and its hint text.
struct PriorDragTarget {
    std::function<bool(const PointerState&)> isHit;
    std::string hint;
};

PriorDragTarget makePriorDragTarget(const Figure& figure, int weightCount, const WeightSpace& weightSpace) {
    if (weightSpace.priorPointCount > 0) {
        return {[](const PointerState&) { return false; }, "Drag to make your own fit"};
    }
    if (weightCount == 1) {
        return {[](const PointerState& start) { return start.y > 0.5; },
                "Drag the upper half: move the prior · Lower half: your own fit"};
    }
    if (figure.plots.size() > 1) {
        return {[](const PointerState& start) { return start.plotIndex == 0; },
                "Drag in the prior to move it, or elsewhere to make your own fit"};
    }
    return {[mean = weightSpace.prior.mean](const PointerState& start) {
                return start.computePixelDistance(mean(0), mean(1)) < hitRadius;
            },
            "Drag the prior mean, or elsewhere to make your own fit"};
}

} // namespace

void addWeightMarkers(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace) {
    const Scene& scene = request.scene;
    Plot& posteriorPlot = figure.plots.back();
    const auto addToPlots = [&](std::size_t firstPlotIndex, const std::string& name, const Shape& shape) {
        for (std::size_t i = std::min(firstPlotIndex, figure.plots.size() - 1); i < figure.plots.size();
             ++i) {
            figure.plots[i].add(name, shape);
        }
    };
    // Markers shrink with the posterior, so that they do not cover it.
    const Eigen::Vector2d pixelSize = estimateWeightsPerPixel(figure, request);
    const double deviation = std::max(weightSpace.posterior.getStdDev(0) / pixelSize(0),
                                      weightSpace.posterior.getStdDev(1) / pixelSize(1));
    const double scale = std::clamp(deviation / 18, 0.4, 1.0);
    if (figure.addLayerToggle(scene, "show-draws", {ColorRole::map}, Swatch::disc)) {
        if (scene.data.getActivePointCount() == 0) {
            figure.legend.back().label = "Prior samples";
        }
        posteriorPlot.add("draws",
                          makeDots(weightSpace.posteriorSamples, ColorRole::map, Marker::disc, 4.5 * scale));
    }
    if (figure.addLayerToggle(scene, "show-ml", pens::ml, Swatch::diamond) && weightSpace.mlWeights) {
        addToPlots(1, "ml", makeDots(*weightSpace.mlWeights, ColorRole::ml, Marker::diamond, 9 * scale));
        figure.legend.back().label += posteriorPlot.contains(*weightSpace.mlWeights) ? "" : " (out of view)";
    }
    if (figure.addLayerToggle(scene, "show-map", pens::map, Swatch::ring)) {
        posteriorPlot.add("map",
                          makeDots(weightSpace.posterior.mean, ColorRole::map, Marker::ring, 9 * scale));
    }
    figure.legend.back().label = "MAP";
    if (weightSpace.trueWeights && figure.addLayerToggle(scene, "show-truth", crossPen, Swatch::cross)) {
        addToPlots(0, "truth",
                   scene.getWeightCount() == 1
                       ? Shape(makeDots(*weightSpace.trueWeights, ColorRole::truth, Marker::cross, 12))
                       : Shape(makeOpenCross(*weightSpace.trueWeights, pixelSize)));
    }
    if (weightSpace.manualWeights) {
        addToPlots(1, "own", makeDots(*weightSpace.manualWeights, ColorRole::manual, Marker::diamond, 10));
        figure.legend.push_back({"Your fit", pens::manual, Swatch::diamond});
    }
}

void addWeightSpaceInteraction(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace) {
    const int lastPlotIndex = static_cast<int>(figure.plots.size()) - 1;
    const Eigen::Matrix2Xd weightSamples =
        request.scene.display.showPosteriorSamples ? weightSpace.posteriorSamples : Eigen::Matrix2Xd();
    Interaction& interaction = figure.interaction;
    const PriorDragTarget dragTarget =
        makePriorDragTarget(figure, request.scene.getWeightCount(), weightSpace);
    const Values mapWeights =
        toValues(getLinearModel(request.scene, request.cache).posterior->mean.getValues());
    interaction.hint = dragTarget.hint;
    interaction.beginDrag = [mapWeights, dragTarget](const Scene& scene, const PointerState& start) {
        return dragTarget.isHit(start) ? beginPriorDrag(scene) : beginManualFitDrag(scene, mapWeights);
    };
    interaction.computeHoverState = [weightSamples, lastPlotIndex](const PointerState& pointer) {
        HoverState hoverState;
        double minDistance = hitRadius;
        for (int k = 0; k < weightSamples.cols() && pointer.plotIndex == lastPlotIndex; ++k) {
            if (const double distance =
                    pointer.computePixelDistance(weightSamples(0, k), weightSamples(1, k));
                distance < minDistance) {
                minDistance = distance;
                hoverState.sampleIndex = k;
            }
        }
        return hoverState;
    };
    interaction.makeOverlay = [weightSamples, lastPlotIndex](const HoverState& hoverState, int plotIndex,
                                                             const PlotFrame&) {
        std::vector<Mark> marks;
        if (plotIndex == lastPlotIndex && hoverState.sampleIndex &&
            *hoverState.sampleIndex < weightSamples.cols()) {
            marks.push_back({"lit draw", makeDots(weightSamples.col(*hoverState.sampleIndex),
                                                  pens::highlight.colorRole, Marker::ring, 12)});
        }
        return marks;
    };
    interaction.getDragHandles = [weightSpace, lastPlotIndex,
                                  hasSingleWeight = request.scene.getWeightCount() == 1] {
        const Eigen::Vector2d manualWeights = weightSpace.manualWeights.value_or(weightSpace.posterior.mean);
        std::vector<DragHandle> handles{{lastPlotIndex, manualWeights(0), manualWeights(1)}};
        if (weightSpace.priorPointCount == 0) {
            handles.insert(handles.begin(),
                           {0, weightSpace.prior.mean(0), hasSingleWeight ? 1 : weightSpace.prior.mean(1)});
        }
        return handles;
    };
}

} // namespace basislab
