#include "core/analysis/penalty_path.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/sweep_plot.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace basislab {
namespace {

Axis makePathAxis(const WeightNames& names, const Eigen::MatrixXd& paths) {
    Values weights = toValues(paths.reshaped());
    weights.push_back(0);
    const Axis symmetricAxis = names.makeValueAxis(weights);
    return symmetricAxis.scale == AxisScale::linear
               ? makeLinearAxis(symmetricAxis.label, toValues(1.05 * asVector(weights)))
               : symmetricAxis;
}

/// Labels the paths from index `firstIndex` at the left end, where they are farthest apart. Overlapping
/// labels are omitted. Among named terms, those with the largest weights at the current λ have priority.
void addWeightLabels(Plot& plot, const PenaltyPath& path, const WeightNames& names, int firstIndex,
                     double height) {
    const Values priorities =
        names.hasTermNames()
            ? toValues(path.weights.row(path.currentRow).cwiseAbs() + 1e-9 * path.weights.row(0).cwiseAbs())
            : Values(names.count());
    // `LabelPlacer` would move an overlapping label, which could then appear to label another path.
    const double minSpacing = names.hasTermNames() ? 21 : 14;
    Values occupiedPixels;
    for (const int j : rankByMagnitude(priorities)) {
        const double weight = path.weights(0, j);
        const double pixel = plot.y.toFraction(weight) * std::max(height - 75, 1.0);
        if (j >= firstIndex && std::ranges::all_of(occupiedPixels, [&](double otherPixel) {
                return std::abs(otherPixel - pixel) > minSpacing;
            })) {
            occupiedPixels.push_back(pixel);
            plot.add("name",
                     Label{path.lnLambdas.front(), weight, names.formatLabel(j), ColorRole::text, -1, 0});
        }
    }
}

/// Returns a ring for each weight at the smallest λ from which the weight remains zero.
Dots makeZeroOnsetMarkers(const PenaltyPath& path, double markerSize) {
    Dots rings{.marker = Marker::ring, .size = markerSize};
    for (const auto& weight : path.weights.colwise()) {
        Eigen::Index firstZeroIndex = weight.size();
        while (firstZeroIndex > 0 && weight(firstZeroIndex - 1) == 0) {
            --firstZeroIndex;
        }
        if (firstZeroIndex > 0 && firstZeroIndex < weight.size()) {
            rings.x.push_back(path.lnLambdas[firstZeroIndex]);
            rings.y.push_back(0);
        }
    }
    return rings;
}

std::vector<Column> makePathColumns(const PenaltyPath& path, const WeightNames& names) {
    std::vector<Column> columns{{"ln_lambda", path.lnLambdas}};
    for (int j = 0; j < path.weights.cols(); ++j) {
        columns.push_back({names.formatColumnName(j, "w"), toValues(path.weights.col(j))});
    }
    return columns;
}

} // namespace

Figure makePenaltyPathFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (scene.data.getActivePointCount() == 0) {
        return Figure::fromMessage("There are no data points to fit.");
    }
    const WeightNames names(scene);
    // A free intercept does not shrink, and would dominate the axis.
    const int firstIndex = names.hasFreeIntercept() ? 1 : 0;
    const int pathCount = names.count() - firstIndex;
    if (pathCount == 0) {
        return Figure::fromMessage("The only weight is a free intercept, on which no penalty acts.");
    }
    const PenaltyPath path = computePenaltyPath(scene, request.cache);
    const Values currentWeights = toValues(path.weights.row(path.currentRow).tail(pathCount));
    const ColorRole colorRole = pens::getPenaltyColorRole(scene.model.q);
    SweepAxis sweepAxis = makeSweepAxis(getSweptSetting("lambda"), scene, path.lnLambdas);
    const Interval range = sweepAxis.axis.range;
    const double labelWidth =
        names.hasTermNames() ? std::min(names.estimateLabelWidth() + 14, request.width / 3) : 30;
    sweepAxis.axis.range.low -=
        labelWidth * range.length() / std::max(request.width - 70 - labelWidth, 100.0);
    sweepAxis.applyPress = [range, applyPress = sweepAxis.applyPress](const Scene& currentScene,
                                                                      PointerState pointer) {
        pointer.x = std::max(pointer.x, range.low);
        return applyPress(currentScene, pointer);
    };

    Figure figure;
    const SweepPlot sweep(request, figure, sweepAxis, path.lnLambdas,
                          makePathAxis(names, path.weights.rightCols(pathCount)));
    Plot& plot = sweep.plot();
    const double scale = request.isCompact() ? 0.7 : 1;
    const double markerSize = (pathCount > maxOrder + 1 ? 5 : 9) * scale;
    plot.add("zero", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    for (int j = firstIndex; j < names.count(); ++j) {
        const Pen pen{.width = scale * (pathCount > 13 ? 1.4 : 2.4), .hueIndex = j};
        plot.add("path", Lines{path.lnLambdas, path.weights.col(j), pen}, names.formatLabel(j));
    }
    addWeightLabels(plot, path, names, firstIndex, request.height);

    figure.legend = {{getPenaltyName(scene.model, scene.model.q), {colorRole}, Swatch::disc}};
    figure.description =
        std::format("{}: {} against ln λ, which is now {}.", getPenaltyName(scene.model, scene.model.q),
                    formatCount(pathCount, "weight"), formatRounded(scene.model.getLnLambda()));
    if (scene.model.q <= 1) {
        const std::string zeroCountText = std::format(
            "{} of {} zero", formatCount(std::ranges::count(currentWeights, 0.0)), formatCount(pathCount));
        figure.legend.front().label += ": " + zeroCountText;
        figure.legend.push_back({"Zero for every larger λ", {ColorRole::text}, Swatch::ring});
        figure.description += std::format(" Weights: {}.", zeroCountText);
        plot.add("vanishing", makeZeroOnsetMarkers(path, markerSize));
    }
    plot.add("weights", Dots{Values(currentWeights.size(), scene.model.getLnLambda()), currentWeights,
                             colorRole, Marker::disc, markerSize});
    figure.note = path.gapMessage;
    figure.getColumns = [path, names] { return makePathColumns(path, names); };
    return figure;
}

} // namespace basislab
