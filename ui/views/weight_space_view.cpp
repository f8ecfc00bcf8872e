#include "core/analysis/curve_sampling.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"
#include "ui/views/weight_space_marks.h"

#include <format>

namespace basislab {
namespace {

constexpr int surfaceResolution = 96;
/// Less than 1, because the axis adds its own margin.
constexpr double axisExtentFraction = 0.95;
/// Below this figure width, curve labels would cover their curves, so a legend replaces them.
constexpr double minWidthForLabels = 240;
constexpr Pen priorPen{ColorRole::muted, 2.5, DashStyle::dashed};
constexpr Pen likelihoodPen{ColorRole::ml, 2.5, DashStyle::dashDot};

/// The labels of the prior, the likelihood and the posterior, including their point counts.
struct FactorNames {
    std::string prior;
    std::string likelihood;
    std::string posterior;
};

FactorNames makeFactorNames(const ViewRequest& request, const WeightSpace& weightSpace) {
    const int pointCount = getTrainingPoints(request.scene, request.cache)->size();
    const bool isNewestOnly = request.scene.display.showLastPointLikelihood && pointCount > 0;
    return {weightSpace.priorPointCount > 0
                ? "Prior: after " + formatCount(weightSpace.priorPointCount, "point")
                : "Prior",
            "× Likelihood of " +
                (isNewestOnly ? "point " + formatCount(pointCount) : formatCount(pointCount, "point")),
            "= Posterior"};
}

void addContours(Plot& plot, const Gaussian& gaussian, const std::string& caption, Pen pen) {
    for (const int sigmaCount : {1, 2}) {
        plot.add("contour", makePolyline(computeGaussianContour(gaussian, sigmaCount), pen),
                 std::format("{} at {}", caption, formatCount(sigmaCount, "standard deviation")));
    }
}

Plot& addWeightPlane(Figure& figure, const Scene& scene, const WeightSpace& weightSpace) {
    Plot& plot = figure.addPlot(
        makeWeightAxis(scene, scene.getWeightPair().first, axisExtentFraction * weightSpace.extent(0)),
        makeWeightAxis(scene, scene.getWeightPair().second, axisExtentFraction * weightSpace.extent(1)));
    plot.isSquare = true;
    return plot;
}

/// Adds a drag handle at the prior's mean if `priorPointCount` is 0: only the initial prior is draggable.
void addPriorHandle(Plot& plot, const WeightSpace& weightSpace) {
    if (weightSpace.priorPointCount == 0) {
        plot.add("prior mean", makeDots(weightSpace.prior.mean, ColorRole::text, Marker::ring, 11));
    }
}

void setSurfaceColumns(Figure& figure, const Scene& scene, const WeightSpace& weightSpace) {
    const Plot& plot = figure.plots.back();
    figure.getColumns = [names = WeightNames(scene), weightPair = scene.getWeightPair(), weightSpace,
                         xRange = plot.x.range, yRange = plot.y.range] {
        const auto computeCellCenters = [](Interval range) -> Eigen::VectorXd {
            return asVector(makeLinearGrid(range.withPadding(-0.5 / surfaceResolution), surfaceResolution));
        };
        const auto sampleSurface = [&](const GaussianSurface& surface) {
            return toValues(surface.rasterize(xRange, yRange, surfaceResolution).reshaped());
        };
        return std::vector<Column>{
            {names.formatColumnName(weightPair.first, "w"),
             toValues(computeCellCenters(xRange).replicate(surfaceResolution, 1))},
            {names.formatColumnName(weightPair.second, "w"),
             toValues(computeCellCenters(yRange).transpose().replicate(surfaceResolution, 1).reshaped())},
            {"prior", sampleSurface(GaussianSurface::fromGaussian(weightSpace.prior))},
            {"likelihood", sampleSurface(weightSpace.likelihood)},
            {"posterior", sampleSurface(GaussianSurface::fromGaussian(weightSpace.posterior))}};
    };
}

void addSeparatePlots(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace) {
    const auto addSurface = [&](const std::string& name, const std::string& title,
                                const GaussianSurface& surface, ColorRole colorRole) -> Plot& {
        Plot& plot = addWeightPlane(figure, request.scene, weightSpace);
        plot.title = title;
        plot.titleColorRole = colorRole;
        // `maxOpacity` is less than 1, so that markers of the same color are visible on the heatmap.
        const double maxOpacity = surface.rows.isZero(0) ? 0.1 : 0.6;
        plot.add(name, Heatmap{plot.x.range, plot.y.range,
                               maxOpacity * surface.rasterize(plot.x.range, plot.y.range, surfaceResolution),
                               colorRole});
        return plot;
    };
    const FactorNames names = makeFactorNames(request, weightSpace);
    Plot& priorPlot =
        addSurface("prior", names.prior, GaussianSurface::fromGaussian(weightSpace.prior), ColorRole::muted);
    addContours(priorPlot, weightSpace.prior, "Prior", {ColorRole::muted, 1, DashStyle::solid, 0.7});
    addPriorHandle(priorPlot, weightSpace);
    addSurface("likelihood", names.likelihood, weightSpace.likelihood, ColorRole::ml);
    Plot& posteriorPlot = addSurface("posterior", names.posterior,
                                     GaussianSurface::fromGaussian(weightSpace.posterior), ColorRole::map);
    addContours(posteriorPlot, weightSpace.posterior, "Posterior",
                {ColorRole::map, 1, DashStyle::solid, 0.7});
    setSurfaceColumns(figure, request.scene, weightSpace);
}

void addOverlaidPlot(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace) {
    constexpr Pen priorEdgePen{ColorRole::muted, 1.5, DashStyle::dashed};
    constexpr Pen likelihoodEdgePen{ColorRole::ml, 1, DashStyle::solid, 0.5};
    constexpr Pen posteriorEdgePen{ColorRole::map, 2};
    const bool hasCurveLabels = request.width >= minWidthForLabels;
    if (!hasCurveLabels) {
        figure.legend = {
            {"Prior", priorEdgePen},
            {request.scene.display.showLastPointLikelihood ? "Likelihood of the newest point" : "Likelihood",
             likelihoodEdgePen},
            {"Posterior", posteriorEdgePen}};
    }
    Plot& plot = addWeightPlane(figure, request.scene, weightSpace);
    const auto addFactor = [&](const std::string& caption, const std::string& label, const Gaussian& gaussian,
                               Pen pen, double fillOpacity, double xFraction) {
        const Lines outerContour = makePolyline(computeGaussianContour(gaussian, 2), pen);
        plot.add("fill", outerContour.makeFill(fillOpacity));
        plot.add("fill", makePolyline(computeGaussianContour(gaussian, 1), pen).makeFill(fillOpacity));
        addContours(plot, gaussian, caption, pen);
        if (hasCurveLabels) {
            // Insert at the front: labels are placed in mark order, and the posterior's label, which is added
            // last, has the fewest candidate positions.
            plot.marks.insert(plot.marks.begin(), {"name", outerContour.makeLabel(label, xFraction)});
        }
    };
    const FactorNames names = makeFactorNames(request, weightSpace);
    addFactor("Prior", names.prior, weightSpace.prior, priorEdgePen, 0.1, 0.2);
    if (!weightSpace.likelihood.rows.isZero(0)) {
        addFactor("Likelihood", names.likelihood, weightSpace.likelihood.toGaussian(weightSpace.extent),
                  likelihoodEdgePen, 0.1, 0.8);
        addFactor("Posterior", names.posterior, weightSpace.posterior, posteriorEdgePen, 0.2, 0.6);
    }
    addPriorHandle(plot, weightSpace);
    setSurfaceColumns(figure, request.scene, weightSpace);
}

void addSingleWeightPlot(Figure& figure, const ViewRequest& request, const WeightSpace& weightSpace) {
    Plot& plot = figure.addPlot(makeWeightAxis(request.scene, 0, axisExtentFraction * weightSpace.extent(0)),
                                {"Relative to its maximum", {-0.06, 1.1}});
    const auto evaluateFactors = [&](std::span<const double> w) {
        Eigen::MatrixXd densities(w.size(), 3);
        densities << GaussianSurface::fromGaussian(weightSpace.prior).evaluateFirstAxis(w),
            weightSpace.likelihood.evaluateFirstAxis(w),
            GaussianSurface::fromGaussian(weightSpace.posterior).evaluateFirstAxis(w);
        return densities;
    };
    const Values peaks{weightSpace.prior.mean(0),
                       weightSpace.likelihood.target(0) / weightSpace.likelihood.rows(0, 0),
                       weightSpace.posterior.mean(0)};
    const SampledCurves curves =
        sampleCurves(evaluateFactors, plot.x.range, request.computeViewport(plot), peaks);
    const FactorNames names = makeFactorNames(request, weightSpace);
    std::vector<Column> columns{{WeightNames(request.scene).formatColumnName(0, "w"), curves.x}};
    for (const auto& [name, label, pen] : {std::tuple("prior", names.prior, priorPen),
                                           {"likelihood", names.likelihood, likelihoodPen},
                                           {"posterior", names.posterior, pens::map}}) {
        const Lines curve{curves.x, curves.y.col(std::ssize(columns) - 1), pen};
        const double peak = peaks[columns.size() - 1];
        plot.add(name, curve, label);
        plot.add("name", curve.makeLabel(label, std::isfinite(peak) ? plot.x.toFraction(peak) : 0.8));
        columns.push_back({name, toValues(curve.y.col(0))});
    }
    figure.setColumns(columns);
}

using FactorPlotter = void (*)(Figure&, const ViewRequest&, const WeightSpace&);

Figure makeFactorFigure(const ViewRequest& request, FactorPlotter addPairPlots) {
    const Scene& scene = request.scene;
    const WeightSpace weightSpace = computeWeightSpace(scene, request.cache);
    if (!weightSpace.diagnostics.empty()) {
        return makeMissingFitFigure(getFitMethod("map"), weightSpace.diagnostics, scene);
    }
    if (!weightSpace.extent.allFinite() || weightSpace.extent.minCoeff() < 1e-250 ||
        !weightSpace.likelihood.rows.allFinite()) {
        return Figure::fromMessage("These weights are too large or too small to draw. Standardize the data, "
                                   "or choose another pair.");
    }
    const WeightNames names(scene);
    Figure figure{.title = "Weight space",
                  .switchOptions = {{"Overlaid", "weight-update"}, {"Side by side", "weight-space"}}};
    if (names.count() == 1) {
        addSingleWeightPlot(figure, request, weightSpace);
    } else {
        addPairPlots(figure, request, weightSpace);
    }
    if (names.count() > 2) {
        figure.note = "The prior and the posterior are marginals. The likelihood is a slice at MAP.";
    }
    if (weightSpace.isPriorFlat(0) || weightSpace.isPriorFlat(1)) {
        appendSentence(figure.note, "The prior of the free intercept is flat.");
    }
    addWeightMarkers(figure, request, weightSpace);
    addWeightSpaceInteraction(figure, request, weightSpace);
    figure.description = std::format("After {}:", formatCount(scene.data.getActivePointCount(), "point"));
    for (int k = 0; k < std::min(names.count(), 2); ++k) {
        const int j = k == 0 ? scene.getWeightPair().first : scene.getWeightPair().second;
        const std::string priorText =
            weightSpace.isPriorFlat(k) ? "was flat"
                                       : std::format("had {} ± {}", formatRounded(weightSpace.prior.mean(k)),
                                                     formatRounded(weightSpace.prior.getStdDev(k)));
        figure.description +=
            std::format(" weight {} is {} ± {}, where the prior {}.", names.formatColumnName(j, ""),
                        formatRounded(weightSpace.posterior.mean(k)),
                        formatRounded(weightSpace.posterior.getStdDev(k)), priorText);
    }
    return figure;
}

} // namespace

Figure makeWeightSpaceFigure(const ViewRequest& request) {
    return makeFactorFigure(request, addSeparatePlots);
}

Figure makeWeightUpdateFigure(const ViewRequest& request) {
    return makeFactorFigure(request, addOverlaidPlot);
}

} // namespace basislab
