#include "core/analysis/error_surface.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

constexpr double initialStepCount = 20;
constexpr Eigen::Index maxStepMarkerCount = 60;
constexpr double minContourLabelSpacing = 26; ///< In pixels.

/// The visible square of the weight plane.
struct SurfaceWindow {
    Eigen::Vector2d center;
    double halfExtent = 1;
};

/// Returns the visible square of the weight plane. With two weights, no convergent iterate is farther from
/// the minimum than the initial weights. The window is then independent of the learning rate, the step count
/// and any initial weights inside the window.
SurfaceWindow computeSurfaceWindow(const ErrorSurface& surface, bool hasTwoWeights) {
    const Eigen::Vector2d minimum = surface.plane.solution();
    const Eigen::Vector2d start = surface.path.iterates.col(0);
    const auto roundUp = [](double extent) { return computeAxisLimit(extent > 0 ? extent : 1); };
    if (!hasTwoWeights) {
        const double pathExtent =
            surface.diagnostics.empty() ? surface.path.iterates.cwiseAbs().maxCoeff() : start.norm();
        return {.center = Eigen::Vector2d::Zero(),
                .halfExtent = roundUp(std::max(pathExtent, minimum.norm()))};
    }
    const double halfExtent = roundUp(minimum.norm());
    const Eigen::Vector2d center = (minimum * (10 / halfExtent)).array().round() * (halfExtent / 10);
    const double startOffset = (start - center).cwiseAbs().maxCoeff();
    return {.center = center,
            .halfExtent = startOffset > 1.001 * halfExtent ? roundUp(startOffset) : halfExtent};
}

void addSurfaceContours(Plot& plot, const ErrorSurface& surface, const SurfaceWindow& window,
                        double sideLength) {
    const double minLabelDistance = minContourLabelSpacing * 2 * window.halfExtent / sideLength;
    Eigen::Vector2d previousPosition = Eigen::Vector2d::Constant(HUGE_VAL);
    for (const ErrorContour& contour : surface.computeContours(1.2 * window.halfExtent, window.halfExtent)) {
        const std::string errorText = formatRounded(contour.error, 6);
        plot.add("contour", makeLines(contour.outline, {ColorRole::ml, 1.2, DashStyle::solid, 0.6}),
                 "MSE " + errorText);
        const Eigen::Vector2d& position = contour.labelPosition;
        if (plot.contains(position) &&
            std::min((position - previousPosition).norm(),
                     (position - surface.plane.solution()).norm() / 1.5) > minLabelDistance) {
            previousPosition = position;
            plot.add("level",
                     Label{position(0), position(1), errorText, ColorRole::ml, 0, 0, false, TextRole::value});
        }
    }
}

void addDescentPath(Plot& plot, const ErrorSurface& surface) {
    constexpr auto colorRole = ColorRole::gradientDescent;
    const Eigen::Matrix2Xd& iterates = surface.path.iterates;
    const Eigen::Matrix2Xd markedIterates = iterates.leftCols(std::min(iterates.cols(), maxStepMarkerCount));
    const Eigen::Vector2d start = iterates.col(0);
    const Eigen::Vector2d offset = start - surface.plane.solution();
    plot.add("path", makePolyline(iterates, {colorRole, 2}));
    plot.add("steps", makeDots(markedIterates, colorRole, Marker::disc, 6));
    plot.add("end", makeDots(iterates.rightCols(1), colorRole, Marker::disc, 10));
    plot.add("start", makeDots(start, colorRole, Marker::ring, 12));
    plot.add("start", Label{start(0), start(1), "start", colorRole, offset(0) < 0 ? -1 : 1,
                            offset(1) < 0 ? -1 : 1, true});
}

std::vector<Readout> makeDescentReadouts(const ErrorSurface& surface, bool hasTwoWeights) {
    const DescentPath& path = surface.path;
    return {{.caption = "MSE after " + formatCount(std::llround(path.steps.back()), "step"),
             .value = formatRounded(path.errors.back(), 4),
             .colorRole = ColorRole::gradientDescent},
            {.caption = hasTwoWeights ? "Minimum, at ML" : "Minimum in this plane",
             .value = formatRounded(surface.minError, 4),
             .colorRole = ColorRole::ml},
            {.caption = "Diverges above η", .value = formatRounded(surface.maxLearningRate)}};
}

std::string describeSurface(const ErrorSurface& surface, int weightCount) {
    if (weightCount > 2) {
        return std::format("The contours hold {} fixed at the {} of the path.",
                           formatCount(weightCount - 2, "other weight"),
                           surface.diagnostics.empty() ? "end" : "start");
    }
    const bool isOscillating =
        surface.learningRate > 0.55 * surface.maxLearningRate && surface.diagnostics.empty();
    return isOscillating ? "Each step overshoots, so the path oscillates." : "";
}

Scene withDescentEnabled(const Scene& scene) {
    return scene.model.stepCount > 0
               ? scene
               : withParameter(withParameter(scene, "fit", "descent"), "steps", initialStepCount);
}

Scene withPointerStart(const Scene& scene, const PointerState& pointer) {
    const auto [xWeightIndex, yWeightIndex] = scene.getWeightPair();
    Values weights = *scene.model.initialWeights;
    weights.resize(std::max<std::size_t>(weights.size(), std::max(xWeightIndex, yWeightIndex) + 1));
    weights[xWeightIndex] = std::clamp(pointer.x, -maxAbsValue, maxAbsValue);
    weights[yWeightIndex] = std::clamp(pointer.y, -maxAbsValue, maxAbsValue);
    Scene newScene = withDescentEnabled(scene);
    newScene.model.initialWeights = std::move(weights);
    return newScene;
}

} // namespace

Figure makeErrorSurfaceFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const int weightCount = scene.getWeightCount();
    if (weightCount < 2) {
        return Figure::fromMessage("The error surface needs two weights. Increase the order.");
    }
    const ErrorSurface surface = computeErrorSurface(scene, request.cache);
    const SurfaceWindow window = computeSurfaceWindow(surface, weightCount == 2);
    if (!window.center.allFinite() || !Interval{1e-100, 1e100}.contains(window.halfExtent)) {
        return Figure::fromMessage("These weights are too large or too small to draw. Standardize the data.");
    }
    const auto [xWeightIndex, yWeightIndex] = scene.getWeightPair();
    const auto makeAxis = [&](int weightIndex, double center) {
        return Axis{formatWeightName(scene, weightIndex),
                    {center - window.halfExtent, center + window.halfExtent}};
    };
    Figure figure{.readouts = makeDescentReadouts(surface, weightCount == 2)};
    Plot& plot =
        figure.addPlot(makeAxis(xWeightIndex, window.center(0)), makeAxis(yWeightIndex, window.center(1)));
    plot.isSquare = true;
    addSurfaceContours(plot, surface, window,
                       std::max(std::min(request.width - 70, request.height - 150), 40.0));
    addDescentPath(plot, surface);
    if (const Eigen::Vector2d& minimum = surface.plane.solution(); surface.plane.hasUniqueCenter()) {
        plot.add("minimum", makeDots(minimum, ColorRole::ml, Marker::diamond, 11));
        plot.add("minimum", Label{minimum(0), minimum(1), weightCount == 2 ? "ML" : "minimum", ColorRole::ml,
                                  1, 1, true});
    }

    figure.note = describeSurface(surface, weightCount);
    reportDiagnostics(figure, getFitMethod("descent"), surface.diagnostics, scene);
    if (scene.model.stepCount == 0) {
        figure.actions.push_back({"Run gradient descent", withDescentEnabled});
    }
    if (!scene.model.initialWeights->empty()) {
        figure.actions.push_back(makeSetParameterAction("Start from zero", "initial-weights", ""));
    }
    figure.description =
        joinSentences({"Contours of the mean squared error, with the path of gradient descent.",
                       describeReadouts(figure.readouts), figure.note});
    const DescentPath& path = surface.path;
    figure.setColumns({{"step", path.steps},
                       {std::format("w{}", xWeightIndex), toValues(path.iterates.row(0))},
                       {std::format("w{}", yWeightIndex), toValues(path.iterates.row(1))},
                       {"mse", path.errors}});
    figure.interaction.hint = "Click or drag: set the start";
    figure.interaction.setOnPress(withPointerStart);
    figure.interaction.getDragHandles = [start = DragHandle{0, path.iterates(0, 0), path.iterates(1, 0)}] {
        return std::vector{start};
    };
    return figure;
}

} // namespace basislab
