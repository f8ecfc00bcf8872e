#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/data_axes.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

/// Returns the targets of `points` against the predictions of `fit`.
Ref<Samples> getPredictedPoints(const Ref<FitResult>& fit, const Ref<Samples>& points, Cache& cache,
                                const std::string& partitionKey) {
    const auto computePredictions = [&] {
        return Samples{.x = toValues(fit->evaluate(points->getInputs())), .t = points->t};
    };
    return cache.getOrCompute(std::tuple(fit, points), computePredictions, partitionKey);
}

} // namespace

Figure makePredictedFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    Cache& cache = request.cache;
    const Ref<Samples> trainingPoints = getAnalysisPoints(scene, cache);
    const FitMethod& method = getPrimaryMethod(scene);
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    if (!fit->hasCurves()) {
        return makeMissingFitFigure(method, fit->diagnostics, scene);
    }
    const std::string methodName = method.formatName(scene.model);
    const ColorRole colorRole = pens::getMethodPen(method).colorRole;
    const Ref<Samples> fittedPoints = getPredictedPoints(fit, trainingPoints, cache, "points");

    Figure figure;
    Plot& plot =
        figure.addPlot({.label = std::format("Predicted {} ({})", scene.data.getTargetName(), methodName)},
                       {.label = "Observed " + scene.data.getTargetName()});
    figure.legend.push_back({"Observed = predicted", pens::currentValue});
    figure.legend.push_back({"Training points", {colorRole}, Swatch::disc});
    std::vector<std::pair<std::string, Ref<Samples>>> exportedPoints{{"", fittedPoints}};
    const auto addUnfittedPoints = [&](const std::string& name, const Ref<Samples>& rows,
                                       ColorRole rowColorRole, Marker marker) {
        const Ref<Samples> points = getPredictedPoints(fit, rows, cache, name);
        plot.add(name + " points", makeScatter(points, rowColorRole, marker));
        exportedPoints.emplace_back(name + "_", points);
    };
    if (const Ref<Samples> heldOutPoints = getHeldOutPoints(scene, cache); heldOutPoints->size() > 0) {
        addUnfittedPoints("validation", heldOutPoints, ColorRole::validation, Marker::ring);
        figure.legend.push_back({"Validation points", {ColorRole::validation}, Swatch::ring});
    }
    if (const std::optional<ColorRole> testColorRole = addTestPointsToggle(figure, scene)) {
        addUnfittedPoints("test", getTestPoints(scene, cache), *testColorRole, Marker::diamond);
    }
    plot.add("points", makeScatter(fittedPoints, colorRole));

    // Both axes have the same range, so that the diagonal is the line of exact predictions.
    Interval range = computeRange(fittedPoints->t);
    for (const auto& [prefix, points] : exportedPoints) {
        range = range.withValuesIncluded(points->x).withValuesIncluded(points->t);
    }
    plot.x.range = plot.y.range = range.withPadding(0.06);
    const Interval lineRange = range.withPadding(10);
    plot.add("diagonal", Lines{{lineRange.low, lineRange.high},
                               Eigen::Vector2d(lineRange.low, lineRange.high),
                               pens::currentValue});

    reportDiagnostics(figure, method, fit->diagnostics, scene);
    appendSentence(figure.note, makeBudgetNote(request));
    figure.description = joinSentences(
        {std::format(
             "Observed {} against the prediction of {}, for {}. A point on the diagonal has no residual.",
             scene.data.getTargetName(), methodName, formatCount(fittedPoints->size(), "training point")),
         figure.note});
    figure.getColumns = [exportedPoints] {
        std::vector<Column> columns;
        for (const auto& [prefix, points] : exportedPoints) {
            columns.push_back({prefix + "predicted", points->x});
            columns.push_back({prefix + "observed", points->t});
        }
        return columns;
    };
    return figure;
}

} // namespace basislab
