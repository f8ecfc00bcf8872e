#include "core/analysis/noise_estimate.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "ui/views/builders.h"
#include "ui/views/data_axes.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>
#include <numbers>

namespace basislab {
namespace {

struct Residuals {
    const FitMethod* method;
    Ref<FitResult> fit;
    Ref<Samples> points; ///< t − y(x) against x, or against y(x) unless there is one numeric input.
};

Residuals computeMethodResiduals(const FitMethod& method, FitSetup setup, Cache& cache) {
    const Ref<Samples> points = getAnalysisPoints(setup, cache);
    const Ref<FitResult> fit = getFitResult(method, setup, cache);
    const auto subtractFit = [&] {
        if (!fit->hasCurves()) {
            return Samples();
        }
        const Eigen::VectorXd fittedValues = fit->evaluate(points->getInputs());
        return Samples{setup.data.isUnivariate() ? points->x : toValues(fittedValues),
                       toValues(asVector(points->t) - fittedValues)};
    };
    return {&method, fit, cache.getOrCompute(std::tuple(fit, points), subtractFit, std::string(method.key))};
}

Axis makeResidualXAxis(const Data& data, const std::vector<Residuals>& series) {
    Interval range = data.isUnivariate() ? data.domain : computeRange(series.front().points->x);
    for (const Residuals& residuals : series) {
        range = range.withValuesIncluded(residuals.points->x);
    }
    return data.isUnivariate()
               ? makeInputAxis(data, range.withPadding(0.02))
               : Axis{.label = "Fitted " + data.getTargetName(), .range = range.withPadding(0.04)};
}

std::vector<Column> makeResidualColumns(FitSetup setup, Cache& cache) {
    std::vector<Column> columns;
    if (setup.data.isUnivariate()) {
        columns.push_back({"point_x", getAnalysisPoints(setup, cache)->x});
    }
    for (const FitMethod* method : listEnabledMethods(setup.model)) {
        const Ref<Samples> points = computeMethodResiduals(*method, setup, cache).points;
        if (!setup.data.isUnivariate()) {
            columns.push_back({std::format("{}_fitted", method->key), points->x});
        }
        columns.push_back({std::string(method->key), points->t});
    }
    return columns;
}

void addHistogram(Figure& figure, const Residuals& residuals, const std::string& name, Axis axis) {
    const Values& values = residuals.points->t;
    const int binCount = 2 * std::clamp(static_cast<int>(std::sqrt(values.size())), 4, 25) + 1;
    const double width = axis.range.length() / binCount;
    const Values counts = computeHistogram(asVector(values), axis.range, binCount);
    const Values grid = makeLinearGrid(axis.range, 201);
    const double variance = residuals.fit->noiseVariance;
    const Eigen::VectorXd expectedCounts = (-asVector(grid).array().square() / (2 * variance)).exp() * width *
                                           static_cast<double>(values.size()) /
                                           std::sqrt(2 * std::numbers::pi * variance);
    const double maxCount = asVector(counts).maxCoeff();
    Axis yAxis = makeLinearAxis(
        "Points",
        std::array{0.0, 1.15 * std::fmax(maxCount, std::fmin(expectedCounts.maxCoeff(), 2 * maxCount))});
    yAxis.hasIntegerTicks = true;
    const ColorRole colorRole = pens::getMethodPen(*residuals.method).colorRole;
    const Values centers = makeLinearGrid(axis.range.withPadding(-0.5 / binCount), binCount);
    Plot& plot = figure.addPlot(std::move(axis), yAxis);
    plot.title = "Residuals of " + name;
    plot.add("histogram", Bars{centers, counts, 0.9 * width, colorRole, 0.4});
    if (variance > 0) {
        plot.add("model's noise", Lines{grid, expectedCounts, {ColorRole::text, 2}, true}, "Expected count");
        plot.labelLastCurve("assumed noise distribution", 0.65);
    }
}

} // namespace

Figure makeResidualsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    Figure figure;
    std::vector<Residuals> visibleResiduals;
    double maxMagnitude = 0;
    for (const FitMethod* method : listEnabledMethods(scene.model)) {
        const bool isOn = figure.addLayerToggle(scene, getToggleKey(*method),
                                                {pens::getMethodPen(*method).colorRole}, Swatch::disc);
        figure.legend.back().label = method->formatName(scene.model);
        if (!isOn) {
            continue;
        }
        const Residuals residuals = computeMethodResiduals(*method, scene, request.cache);
        reportDiagnostics(figure, *method, residuals.fit->diagnostics, scene);
        if (residuals.fit->hasCurves()) {
            maxMagnitude = std::fmax(maxMagnitude, asVector(residuals.points->t).cwiseAbs().maxCoeff());
            visibleResiduals.push_back(residuals);
        }
    }
    if (visibleResiduals.empty()) {
        figure.description = figure.note = figure.note.empty() ? "Turn on a fit in the legend." : figure.note;
        return figure;
    }
    const auto firstWithBand = std::ranges::find_if(
        visibleResiduals, [](const Residuals& series) { return series.method->hasBand; });
    const Residuals& primarySeries =
        firstWithBand == visibleResiduals.end() ? visibleResiduals.front() : *firstWithBand;
    maxMagnitude = std::fmax(std::fmax(maxMagnitude, 2.5 * std::sqrt(primarySeries.fit->noiseVariance)),
                             1e-3 * getTargetScale(scene, request.cache));
    const double limit = computeAxisLimit(maxMagnitude);
    const Axis axis{"Residual t − y(x)", {-limit, limit}};

    Plot& plot = figure.addPlot(makeResidualXAxis(scene.data, visibleResiduals), axis);
    plot.title = "Residual plot";
    plot.add("zero", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    for (const Residuals& series : visibleResiduals) {
        plot.add(std::string(series.method->key),
                 makeScatter(series.points, pens::getMethodPen(*series.method).colorRole));
    }
    addHistogram(figure, primarySeries, primarySeries.method->formatName(scene.model), axis);

    figure.description = std::format("Residuals against {}, and their histogram.",
                                     scene.data.isUnivariate() ? getXLabel(scene.data) : "the fitted value");
    const bool countsTrainingPoints = scene.data.hasTruth() && !hasTestRows(scene);
    const std::string_view unseenPointsName = hasTestRows(scene) ? "Test points" : "Held-out points";
    const Coverage coverage =
        countsTrainingPoints
            ? computeBandCoverage(*getAnalysisPoints(scene, request.cache), *primarySeries.fit)
            : computeSceneCoverage(*primarySeries.method, scene, request.cache);
    if (coverage.pointCount > 0) {
        figure.readouts.push_back(
            {.caption = std::format("{} in the ±1 sd predictive interval of {}",
                                    countsTrainingPoints ? "Training points" : unseenPointsName,
                                    primarySeries.method->formatName(scene.model)),
             .value = std::format("{} of {} ({})", formatCount(coverage.coveredCount),
                                  formatCount(coverage.pointCount), formatPercent(coverage.getFraction())),
             .detailText = "A correct model covers about 68% of new points, and more of the training points.",
             .colorRole = pens::getMethodPen(*primarySeries.method).colorRole,
             .detailRole = TextRole::prompt});
        figure.description +=
            std::format(" The predictive interval contains {}. For new points, 68% are expected.",
                        figure.readouts.back().value);
    }
    appendSentence(figure.note, makeBudgetNote(request));
    figure.getColumns = [scene, &cache = request.cache] { return makeResidualColumns(scene, cache); };
    return figure;
}

} // namespace basislab
