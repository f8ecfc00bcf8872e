#include "core/analysis/ensemble.h"
#include "core/base/number_text.h"
#include "core/features/formula.h"
#include "core/solvers/scorer.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

constexpr int maxDrawnFitCount = 200;
/// The grid size for fits without weights, where adaptive sampling would refine every discontinuity.
constexpr int uniformSampleCount = 400;
constexpr Pen meanPen{ColorRole::text, 3};

CurveFunction toCurveFunction(FitResult fits, double tolerance = analysisTolerance) {
    return [fits = std::move(fits), tolerance](InputRows x) { return fits.evaluate(x, tolerance); };
}

SampledCurves sampleFits(const CurvePlot& curves, const FitResult& fits) {
    if (fits.weights) {
        return curves.sampleInViewport(curves.slice().restrictCurves(toCurveFunction(fits)), true);
    }
    const Values x = makeLinearGrid(curves.span(), uniformSampleCount);
    return {x, curves.slice().restrictCurves(toCurveFunction(fits, plotTolerance))(x)};
}

/// Draws a vertical bar labeled `name` where the visible part of `gap` is widest within `xFractionRange`.
/// Returns the bar's position as a fraction of the x axis.
double markWidestGap(Plot& plot, const Band& gap, Interval xFractionRange, const std::string& name) {
    const Interval xRange{plot.x.fromFraction(xFractionRange.low), plot.x.fromFraction(xFractionRange.high)};
    Eigen::Index widestIndex = 0;
    const double maxGap = Eigen::VectorXd::NullaryExpr(gap.low.size(), [&](Eigen::Index i) {
                              const bool isInView = xRange.contains(gap.x[i]) &&
                                                    plot.y.range.contains(gap.low(i)) &&
                                                    plot.y.range.contains(gap.high(i));
                              return isInView ? gap.high(i) - gap.low(i) : 0;
                          }).maxCoeff(&widestIndex);
    if (maxGap > 0.025 * plot.y.range.length()) {
        const double x = gap.x[widestIndex];
        const int ySide = plot.y.toFraction(gap.low(widestIndex) + maxGap / 2) > 0.5 ? 1 : -1;
        const double labelY = ySide > 0 ? gap.high(widestIndex) : gap.low(widestIndex);
        plot.add(
            name,
            Lines{{x, x}, Eigen::Vector2d(gap.low(widestIndex), gap.high(widestIndex)), {gap.colorRole, 5}});
        plot.add(name, Label{x, labelY, name, gap.colorRole, 0, ySide, true});
    }
    return plot.x.toFraction(gap.x[widestIndex]);
}

void addFits(const ViewRequest& request, const CurvePlot& curves, const FitResult& fits, Pen pen) {
    const Scene& scene = request.scene;
    SampledCurves sampledFits =
        sampleFits(curves, fits.sliceCurves(0, std::min(fits.curveCount(), maxDrawnFitCount)));
    const PointwiseMoments moments =
        fits.curveCount() > maxDrawnFitCount
            ? computePointwiseMoments(curves.slice().restrictCurves(toCurveFunction(fits))(sampledFits.x))
            : computePointwiseMoments(sampledFits.y);
    const Eigen::MatrixXd edges = makeBandEdges(moments.mean, moments.variance.cwiseSqrt());
    Plot& plot = curves.plot();
    std::optional<Band> bias;
    if (scene.data.hasTruth() && scene.display.showTruth && fits.curveCount() > 1) {
        const Eigen::VectorXd truth =
            asVector(evaluateFormula(scene.data.truth, curves.slice().makeRows(sampledFits.x).getInputs()));
        bias = Band{sampledFits.x, (truth.array() < moments.mean.array()).select(truth, moments.mean),
                    (truth.array() > moments.mean.array()).select(truth, moments.mean), ColorRole::bias, 0.2};
        addBandWithGaps(plot, "gap", *bias);
        // Ignore differences from the true function within 3.5 standard errors of the mean of L fits.
        const Eigen::ArrayXd samplingError = 3.5 * (moments.variance / fits.curveCount()).cwiseSqrt();
        bias->high = ((bias->high - bias->low).array() > samplingError).select(bias->high, bias->low);
    }
    plot.add("fits", Lines{sampledFits.x, std::move(sampledFits.y), pen}, "Fit to one data set");
    curves.addTrueFunction();
    if (fits.curveCount() == 1) {
        return;
    }
    plot.add("mean", Lines{sampledFits.x, moments.mean, meanPen}, "Mean of the fits");
    const bool isCompact = request.width < 420;
    plot.labelLastCurve(isCompact ? "mean" : "mean of " + formatCount(fits.curveCount(), "fit"), 0.65);
    const bool isBiasOnLeft = bias && markWidestGap(plot, *bias, {0.03, 0.97}, "bias") < 0.5;
    markWidestGap(plot, {sampledFits.x, edges.col(0), edges.col(1), ColorRole::variance},
                  isBiasOnLeft ? Interval{0.55, 0.97} : Interval{0.03, 0.45}, "variance");
}

void addDataset(const ViewRequest& request, const CurvePlot& curves, const FitResult& fits, int index,
                Pen pen) {
    const Ref<Ensemble> ensemble = Ensemble::getOrCreate(request.scene, request.cache);
    const std::string name = "data set " + formatCount(index + 1);
    curves.addCurves("shown fit", toCurveFunction(fits.sliceCurves(index)), pen, "Fit to " + name);
    curves.plot().labelLastCurve(name + " and its fit", 0.15);
    curves.addPoints("shown points", ensemble->noisyContexts.front()->getPoints(index), pen.colorRole);
}

std::vector<Column> makeEnsembleColumns(const Data& data, const FitResult& fits, const Slice& slice,
                                        Interval span) {
    const Values x = slice.makeGrid(span, 201);
    const Samples rows = slice.makeRows(x);
    const Eigen::MatrixXd curves = fits.evaluate(rows.getInputs());
    const PointwiseMoments moments = computePointwiseMoments(curves);
    std::vector<Column> columns{
        {"x", x},
        {"truth", data.hasTruth() ? evaluateFormula(data.truth, rows.getInputs()) : Values()},
        {"mean", toValues(moments.mean)},
        {"sd", toValues(moments.variance.cwiseSqrt())}};
    for (int l = 0; l < fits.curveCount(); ++l) {
        columns.push_back({std::format("fit_{}", l + 1), toValues(curves.col(l))});
    }
    return columns;
}

} // namespace

Figure makeEnsembleFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const FitMethod& method = getSelectedMethod(scene.model);
    const Ref<FitResult> allFits = getEnsembleFits(scene, request.cache);
    if (!allFits->hasCurves()) {
        return makeMissingFitFigure(method, allFits->diagnostics, scene);
    }
    const FitResult fits = allFits->sliceCurves(
        0, std::min(allFits->curveCount(), scene.display.visibleFitCount.value_or(allFits->curveCount())));
    // If `visibleFitCount` is set, the last visible fit is highlighted.
    const int datasetNumber = scene.display.visibleFitCount
                                  ? fits.curveCount()
                                  : std::min(scene.display.selectedDataset, fits.curveCount());
    const ColorRole colorRole = pens::getMethodPen(method).colorRole;

    Figure figure;
    const CurvePlot curves(
        request, figure,
        datasetNumber > 0 ? std::make_shared<const FitResult>(fits.sliceCurves(datasetNumber - 1)) : nullptr);
    addFits(request, curves, fits,
            {colorRole, pens::curveSample.width, DashStyle::solid,
             std::clamp(1.5 / std::sqrt(fits.curveCount()), 0.15, 0.5)});
    curves.labelTrueFunction();
    if (datasetNumber > 0) {
        addDataset(request, curves, fits, datasetNumber - 1, {colorRole, 3});
    }
    figure.title =
        std::format("{}, fitted to {}", method.formatName(scene.model),
                    formatCount(fits.curveCount(), scene.data.hasTruth() ? "data set" : "bootstrap sample"));
    figure.note =
        joinSentences({makeBudgetNote(request, allFits->curveCount()),
                       fits.curveCount() > maxDrawnFitCount
                           ? std::format("The first {} fits are drawn.", formatCount(maxDrawnFitCount))
                           : ""});
    figure.description =
        joinSentences({figure.title + ". The bias is the difference between their mean and the true "
                                      "function. The variance measures their spread around their mean.",
                       figure.note});
    figure.getColumns = [scene, fits, slice = curves.slice(), span = curves.span()] {
        return makeEnsembleColumns(scene.data, fits, slice, span);
    };
    return figure;
}

} // namespace basislab
