#include "ui/views/data_interaction.h"

#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/scene/sampling.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// Clamps `x` to the range of the domain and `points` unless the view is zoomed, and snaps it to a level of a
/// categorical input. The axis margin is excluded, because it is only padding for the markers.
double clampInputX(const Display& display, const Slice& slice, const Samples& points, double x) {
    const Interval span =
        display.xRange || slice.input().domain.contains(x) ? Interval{x, x} : slice.computeSpan(points);
    return slice.snapToLevel(std::clamp(x, span.low, span.high));
}

/// Returns whether `slice` has the same inputs and levels as `data`. A figure is displayed until its
/// replacement is ready, so `slice` can belong to an earlier scene.
bool isSliceCurrent(const Slice& slice, const Data& data) {
    return std::ranges::equal(slice.inputs, data.getInputs(), {}, &InputColumn::levels, &InputColumn::levels);
}

/// Returns the active points in the plot's coordinates. The rows in `getExcludedRows(split)` have a NaN
/// target, so that the pointer cannot select them.
Ref<Samples> getEditablePoints(DataSplit split, const Slice& slice, Cache& cache) {
    Ref<Samples> points = adjustPoints(slice, getActivePoints(split.data, cache), cache, "points");
    const IndexRange excludedRows = getExcludedRows(split);
    if (excludedRows.size() <= 0) {
        return points;
    }
    return cache.getOrCompute(std::tuple(points, excludedRows), [&] {
        Samples maskedPoints = *points;
        for (int n = excludedRows.first; n < std::min(excludedRows.end, points->size()); ++n) {
            maskedPoints.t[n] = NAN;
        }
        return maskedPoints;
    });
}

Values getOtherInputs(const Values& row) {
    return {row.begin() + 1, row.end()};
}

std::optional<Scene> applyClick(Scene scene, const Slice& slice, const PointerState& pointer, Cache& cache) {
    if (!isSliceCurrent(slice, scene.data)) {
        return std::nullopt;
    }
    const Ref<Samples> points = getActivePoints(scene.data, cache);
    if (pointer.isRemoving) {
        const std::optional<int> pointIndex =
            findPointAtPointer(*getEditablePoints(scene, slice, cache), pointer);
        if (!pointIndex) {
            return std::nullopt;
        }
        scene.data.removePoint(*pointIndex);
    } else if (pointer.isInserting || !scene.data.hasTruth()) {
        if (scene.data.getPointCount() == 0 && slice.inputCount() == 1) {
            // The new points are unrelated to the true function.
            scene.removeTruth();
        }
        const Values row = slice.makeRows({&pointer.x, 1}).x;
        scene.data.addFixedPoint(row.front(), pointer.y, getOtherInputs(row));
    } else {
        const Values row = slice.makeRows(Values{clampInputX(scene.display, slice, *points, pointer.x)}).x;
        scene.data.addSample(row.front(), getOtherInputs(row));
    }
    return scene;
}

DragCallback beginPointDrag(const Scene& scene, const Slice& slice, const PointerState& start, Cache& cache) {
    if (!isSliceCurrent(slice, scene.data)) {
        return {};
    }
    const Ref<Samples> points = getActivePoints(scene.data, cache);
    const Ref<Samples> shownPoints = getEditablePoints(scene, slice, cache);
    const std::optional<int> pointIndex = findPointAtPointer(*shownPoints, start);
    if (!pointIndex) {
        return {};
    }
    // Preserve the point's offset from the pointer, so that it does not jump when dragged by its edge.
    return [scene, slice, start, points, shownPoints, index = *pointIndex](const PointerState& pointer) {
        Samples point = points->slice(index, 1);
        point.x[slice.inputIndex] =
            clampInputX(scene.display, slice, *points, shownPoints->x[index] + (pointer.x - start.x));
        const double t =
            shownPoints->t[index] + (pointer.y - start.y) - slice.computeAdjustments(point.getInputs())(0);
        Scene newScene = scene;
        if (std::isfinite(t)) {
            newScene.data.movePoint(index, point.x.front(), t, getOtherInputs(point.x));
        }
        return newScene;
    };
}

std::optional<int> findSampleAtPointer(const Lines& curveSamples, const PointerState& pointer) {
    const auto upperIndex =
        std::clamp<Eigen::Index>(std::ranges::lower_bound(curveSamples.x, pointer.x) - curveSamples.x.begin(),
                                 1, curveSamples.y.rows() - 1);
    const double fraction =
        Interval{curveSamples.x[upperIndex - 1], curveSamples.x[upperIndex]}.toFraction(pointer.x);
    const Eigen::RowVectorXd yValues =
        (1 - fraction) * curveSamples.y.row(upperIndex - 1) + fraction * curveSamples.y.row(upperIndex);
    Eigen::Index nearestIndex = 0;
    (yValues.array() - pointer.y).abs().minCoeff(&nearestIndex);
    return pointer.computePixelDistance(pointer.x, yValues(nearestIndex)) <= hitRadius / 2
               ? std::optional<int>(nearestIndex)
               : std::nullopt;
}

/// The fit whose density is shown on hover, and its color.
struct HoveredFit {
    Ref<FitResult> fit;
    ColorRole colorRole = ColorRole::map;
};

/// Returns the first visible fit that has a noise variance, preferring one with a predictive band.
HoveredFit selectHoveredFit(const Scene& scene, Cache& cache) {
    MethodList methods = listVisibleMethods(scene);
    const FitMethod* predictiveMethod = listPredictiveMethods(scene).front();
    if (std::ranges::contains(methods, predictiveMethod) || scene.display.showBand ||
        scene.display.showWideBand || scene.display.showVarianceComponents ||
        scene.display.showPosteriorSamples) {
        methods.insert(methods.begin(), predictiveMethod);
    }
    for (const FitMethod* method : methods) {
        if (Ref<FitResult> fit = getFitResult(*method, scene, cache); !std::isnan(fit->noiseVariance)) {
            return {std::move(fit), pens::getMethodPen(*method).colorRole};
        }
    }
    return {};
}

/// Returns the marks for the predictive density at `x`, drawn along the t axis.
std::vector<Mark> makeDensityMarks(double x, const Slice& slice, const HoveredFit& hoveredFit,
                                   const PlotFrame& frame) {
    const FitResult& fit = *hoveredFit.fit;
    const double noise = std::sqrt(fit.noiseVariance);
    const Samples row = slice.makeRows({&x, 1});
    const double mean = fit.evaluate(row.getInputs())(0);
    if (!std::isfinite(mean) || slice.isBetweenLevels(x)) {
        return {};
    }
    const double parameterStdDev =
        fit.predictBand ? fit.predictBand(row.getInputs(), plotTolerance).parameterStdDev(0) : 0;
    const double sigma = std::hypot(noise, parameterStdDev);
    const int side = frame.x.toFraction(x) > 0.7 ? -1 : 1;
    const double sigmaFraction = sigma / frame.y.range.length();
    const double peak = side * frame.x.range.length() * std::min(0.005 / sigmaFraction, 0.12);
    Area density{{x}, {mean - 4 * sigma}, hoveredFit.colorRole, 0.3};
    for (const double z : makeLinearGrid({-4, 4}, 65)) {
        density.x.push_back(x + peak * std::exp(-z * z / 2));
        density.y.push_back(mean + z * sigma);
    }
    density.x.push_back(x);
    density.y.push_back(mean + 4 * sigma);
    const std::string meanText = sigmaFraction < 0.02 ? formatRounded(mean, 6) : frame.y.formatValue(mean);
    const std::string valueText =
        std::format("x = {}   t = {} ± {}{}",
                    slice.input().isCategorical() ? slice.input().levels.at(std::lround(slice.snapToLevel(x)))
                                                  : frame.x.formatValue(x),
                    meanText, formatRounded(sigma, 2),
                    fit.predictBand ? std::format("\nnoise {}, parameter uncertainty {}",
                                                  formatRounded(noise, 2), formatRounded(parameterStdDev, 2))
                                    : "");
    return {{"cursor", ReferenceLine{Orientation::vertical, x, pens::guideLine}},
            {"density", density},
            {"reading", Label{x, frame.y.fromFraction(0.93), valueText, ColorRole::muted, side, -1, false,
                              TextRole::value}}};
}

} // namespace

std::optional<int> findPointAtPointer(const Samples& points, const PointerState& pointer) {
    const PlotFrame& frame = pointer.frame;
    const double xScale = frame.xPixelRange.length() / frame.x.range.length();
    const double yScale = frame.yPixelRange.length() / frame.y.range.length();
    // The hit radius decreases with the marker size, so that a click between dense points hits none.
    double minSquaredDistance = std::pow(hitRadius * computeRingSize(points.size()) / computeRingSize(1), 2);
    std::optional<int> nearestIndex;
    for (int n = 0; n < points.size(); ++n) {
        const double dx = (points.x[n] - pointer.x) * xScale;
        const double dy = (points.t[n] - pointer.y) * yScale;
        if (dx * dx + dy * dy <= minSquaredDistance) {
            minSquaredDistance = dx * dx + dy * dy;
            nearestIndex = n;
        }
    }
    return nearestIndex;
}

std::vector<Mark> makePointHalo(const Samples& points, const HoverState& hoverState) {
    if (!hoverState.pointIndex || *hoverState.pointIndex >= points.size()) {
        return {};
    }
    return {{.name = "halo",
             .shape = Dots{.x = {points.x[*hoverState.pointIndex]},
                           .y = {points.t[*hoverState.pointIndex]},
                           .size = 2 * computeRingSize(points.size()),
                           .opacity = 0.15}}};
}

void enablePointDragging(Figure& figure, Cache& cache, std::vector<Slice> slices) {
    figure.interaction.beginDrag = [&cache, slices = std::move(slices)](const Scene& scene,
                                                                        const PointerState& pointer) {
        return beginPointDrag(scene, slices.at(pointer.plotIndex), pointer, cache);
    };
}

void addDataInteraction(Figure& figure, const ViewRequest& request, const Slice& slice) {
    Cache& cache = request.cache;
    const Ref<Samples> points = getEditablePoints(request.scene, slice, cache);
    const auto* sampleLines = figure.findShape<Lines>(&Mark::role, MarkRole::sampledCurves);
    const auto curveSamples = sampleLines ? std::make_shared<const Lines>(*sampleLines) : nullptr;

    Interaction& interaction = figure.interaction;
    interaction.hint =
        std::format("{} · Drag: move · Right-click: remove",
                    request.scene.data.hasTruth() ? "Click: sample a point · Shift-click: place"
                                                  : "Click: place a point");
    interaction.handleClick = [&cache, slice](const Scene& scene, const PointerState& pointer) {
        return applyClick(scene, slice, pointer, cache);
    };
    interaction.findAddedPoint =
        [inputIndex = slice.inputIndex](const Scene& scene,
                                        const PointerState& pointer) -> std::optional<DragHandle> {
        if (pointer.isRemoving || scene.data.manualPoints->empty() || scene.data.manualPoints->back().t) {
            return std::nullopt;
        }
        const ManualPoint& addedPoint = scene.data.manualPoints->back();
        return DragHandle{0, getPointInputs(scene.data, addedPoint).at(inputIndex),
                          computeTarget(scene.data, addedPoint)};
    };
    enablePointDragging(figure, cache, {slice});
    interaction.computeHoverState = [points, curveSamples](const PointerState& pointer) {
        const std::optional<int> pointIndex = findPointAtPointer(*points, pointer);
        return HoverState{pointer.x, pointIndex,
                          pointIndex || !curveSamples ? std::nullopt
                                                      : findSampleAtPointer(*curveSamples, pointer)};
    };
    interaction.makeOverlay = [points, slice, curveSamples,
                               hoveredFit = selectHoveredFit(request.scene, cache)](
                                  const HoverState& hoverState, int, const PlotFrame& frame) {
        std::vector<Mark> marks = hoverState.x && hoveredFit.fit
                                      ? makeDensityMarks(*hoverState.x, slice, hoveredFit, frame)
                                      : std::vector<Mark>();
        if (hoverState.sampleIndex && curveSamples && *hoverState.sampleIndex < curveSamples->y.cols()) {
            marks.push_back({"lit draw", Lines{curveSamples->x, curveSamples->y.col(*hoverState.sampleIndex),
                                               pens::highlight}});
        }
        marks.append_range(makePointHalo(*points, hoverState));
        return marks;
    };
    interaction.getDragHandles = [points] {
        std::vector<DragHandle> handles;
        for (int n = 0; n < points->size(); ++n) {
            if (!std::isnan(points->t[n])) {
                handles.push_back({0, points->x[n], points->t[n]});
            }
        }
        return handles;
    };
}

} // namespace basislab
