#include "ui/views/curve_plot.h"

#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/features/formula.h"
#include "ui/views/data_axes.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"

#include <algorithm>
#include <array>
#include <format>

namespace basislab {
namespace {

constexpr int maxBreakpointCount = 100;
/// If the prediction's marker is beyond this fraction of the x axis, its label is placed on its left.
constexpr double labelFlipFraction = 0.6;

struct Extent {
    Interval x;
    Interval t;
};

/// The maximum length of the list of fixed input values that fits in the t axis label.
constexpr std::size_t maxFixedValuesLength = 32;

std::string formatSliceTargetLabel(const Data& data, const Slice& slice) {
    if (slice.inputCount() == 1) {
        return data.getTargetName();
    }
    const std::string valuesText = slice.formatFixedValues();
    if (slice.inputCount() == 2 || valuesText.size() <= maxFixedValuesLength) {
        return std::format("{}{} {}", data.getTargetName(), slice.referenceFit ? ", adjusted to" : " at",
                           valuesText);
    }
    const std::string inputsText = formatCount(slice.inputCount() - 1, "other input");
    return slice.referenceFit ? std::format("{}, adjusted for {}", data.getTargetName(), inputsText)
                              : std::format("{}, with {} fixed", data.getTargetName(), inputsText);
}

} // namespace

CurvePlot::CurvePlot(const ViewRequest& request, Figure& figure, const Ref<FitResult>& referenceFit)
    : request_(request), figure_(figure), plotIndex_(figure.plots.size()),
      slice_(getSlice(request.scene.data, request.scene.display, request.cache, referenceFit)),
      breakpoints_((slice_.inputIndex == 0
                        ? request.scene.getBasis()
                        : request.scene.getFeatureMap().getLayout()->inputBases.at(slice_.inputIndex))
                       .getBreakpoints()) {
    const Scene& scene = request.scene;
    const Ref<Samples> points = getAllPoints(scene.data, request.cache);
    Extent extent = *request.cache.getOrCompute(std::tuple(points, slice_.inputIndex), [&] {
        return Extent{slice_.computeSpan(*points), computeTargetRange(scene.data, *points)};
    });
    if (slice_.referenceFit) {
        extent.t = extendRangeInSteps(extent.t, adjustPoints("points", points)->t, 10, 10);
    }
    if (scene.display.predictionX) {
        // Extend the axes to include the prediction, unless its t is far out of range.
        extent.x = extent.x.withValuesIncluded(std::array{*scene.display.predictionX});
        const Ref<FitResult> fit = getFitResult(getSelectedMethod(scene.model), scene, request.cache);
        const Samples row = makePredictionRow(scene.data, scene.display, request.cache);
        if (const double t = fit->hasCurves() ? fit->evaluate(row.getInputs())(0) : NAN;
            extent.t.withPadding(2).contains(t)) {
            extent.t = extent.t.withPadding(-0.05).withValuesIncluded(std::array{t}).withPadding(0.1);
        }
    }
    span_ = scene.display.xRange.value_or(extent.x);
    if (points->size() <= maxBreakpointCount) {
        breakpoints_.append_range(extractColumn(points->getInputs(), slice_.inputIndex));
    }
    figure.addPlot(makeInputAxis(scene.data, scene.display.xRange.value_or(extent.x.withPadding(0.02)),
                                 !scene.display.xRange, slice_.inputIndex),
                   {.label = formatSliceTargetLabel(scene.data, slice_),
                    .range = scene.display.tRange.value_or(extent.t),
                    .isHeldDuringDrag = !scene.display.tRange});
    figure.interaction.isZoomable = true;
}

SampledCurves CurvePlot::sampleInViewport(const UnivariateCurves& curves, bool isLowOpacity) const {
    Viewport viewport = request_.computeViewport(plot());
    const double downsampleFactor = isLowOpacity ? 2.5 : 1;
    viewport.width /= downsampleFactor;
    viewport.height /= downsampleFactor;
    return sampleCurves(curves, span_, viewport, breakpoints_);
}

Ref<SampledCurves> CurvePlot::sampleCached(const std::string& name, const Ref<FitResult>& fit,
                                           const CurveFunction& curves) const {
    const Viewport viewport = request_.computeViewport(plot());
    const auto key = std::tuple(fit, slice_.inputIndex, slice_.fixedValues, span_, viewport.x, viewport.y,
                                viewport.width, viewport.height);
    return request_.cache.getOrCompute(
        key, [&] { return sampleInViewport(slice_.restrictCurves(curves)); }, name);
}

void CurvePlot::addCurves(const std::string& name, const CurveFunction& curves, Pen pen,
                          std::string caption) const {
    SampledCurves sampledCurves = sampleInViewport(slice_.restrictCurves(curves), pen.opacity < 0.5);
    plot().add(name, Lines{std::move(sampledCurves.x), std::move(sampledCurves.y), pen}, std::move(caption));
}

void CurvePlot::addFit(const std::string& name, const Ref<FitResult>& fit, Pen pen,
                       std::string caption) const {
    const Ref<SampledCurves> sampledCurves =
        sampleCached(name, fit, [&](InputRows x) { return fit->evaluate(x); });
    plot().add(name, Lines{sampledCurves->x, sampledCurves->y, pen}, std::move(caption));
}

void CurvePlot::addPredictiveBand(const std::string& name, const Ref<FitResult>& fit, Pen fillPen,
                                  double sigmaCount, Eigen::VectorXd PredictiveBand::* component) const {
    if (!fit->predictBand) {
        return;
    }
    const Ref<SampledCurves> sampledCurves = sampleCached(name, fit, [&](InputRows x) {
        const PredictiveBand band = fit->predictBand(x, plotTolerance);
        return makeBandEdges(band.mean, sigmaCount * band.*component);
    });
    addSampledBand(name, *sampledCurves, fillPen);
}

void CurvePlot::addSampledBand(const std::string& name, const SampledCurves& edges, Pen fillPen) const {
    addBandWithGaps(plot(), name,
                    {edges.x, edges.y.col(0), edges.y.col(1), fillPen.colorRole, fillPen.opacity});
}

void CurvePlot::labelTrueFunction() const {
    const std::vector<Mark>& marks = plot().marks;
    if (const auto curve = std::ranges::find(marks, MarkRole::trueFunction, &Mark::role);
        curve != marks.end()) {
        plot().add(curve->name, std::get<Lines>(curve->shape).makeLabel("true function", 0.45));
    }
}

void CurvePlot::addPrediction(const FitResult& fit, ColorRole colorRole) const {
    const std::optional<double>& x = request_.scene.display.predictionX;
    if (!x || !fit.hasCurves()) {
        return;
    }
    const Samples row = slice_.makeRows({&*x, 1});
    const double t = fit.evaluate(row.getInputs())(0);
    const double sigma =
        fit.predictBand ? fit.predictBand(row.getInputs(), plotTolerance).predictiveStdDev(0) : NAN;
    const std::string valueText =
        std::format("at {}: {}{}", plot().x.formatValue(*x), formatRounded(t, 4),
                    fit.predictBand ? std::format(" ± {} (1 sd)", formatRounded(sigma, 2)) : "");
    const bool isExtrapolation =
        !computeRange(adjustPoints("points", getTrainingPoints(request_.scene, request_.cache))->x)
             .contains(*x);
    const Axis& yAxis = plot().y;
    const double yFraction = std::clamp(yAxis.toFraction(t), 0.1, 0.9);
    plot().add("prediction's x", ReferenceLine{Orientation::vertical, *x, pens::guideLine});
    plot().add("prediction", Dots{{*x}, {t}, colorRole, Marker::diamond, 13, 1, true});
    plot().add("prediction",
               Label{*x, yAxis.fromFraction(yFraction + (yFraction > 0.5 ? -0.04 : 0.04)),
                     std::format("predicted {}{}", valueText, isExtrapolation ? "\n(extrapolation)" : ""),
                     colorRole, plot().x.toFraction(*x) > labelFlipFraction ? -1 : 1,
                     yFraction > 0.5 ? -1 : 1, true, TextRole::value});
}

bool CurvePlot::addTargetDensity(const FitResult& fit, ColorRole colorRole, double x) const {
    const Samples row = slice_.makeRows({&x, 1});
    const double stdDev = fit.predictBand
                              ? fit.predictBand(row.getInputs(), plotTolerance).predictiveStdDev(0)
                              : std::sqrt(fit.noiseVariance);
    if (!(stdDev > 0)) {
        return false;
    }
    // Draw the density on the side opposite to the prediction's label, if there is enough space.
    constexpr double widthFraction = 0.14;
    const double xFraction = plot().x.toFraction(x);
    const bool isRightward =
        xFraction < widthFraction || (xFraction > labelFlipFraction && xFraction < 1 - widthFraction);
    const double peak = (isRightward ? 1 : -1) * widthFraction * plot().x.range.length();
    const Eigen::ArrayXd zScores = Eigen::ArrayXd::LinSpaced(81, -3.5, 3.5);
    const Eigen::VectorXd xValues = x + peak * (-zScores.square() / 2).exp();
    const Eigen::VectorXd yValues = fit.evaluate(row.getInputs())(0) + stdDev * zScores;
    plot().add("noise bell's area", Area{toValues(xValues), toValues(yValues), colorRole, 0.15});
    plot().add("noise bell", Lines{toValues(xValues), yValues, {colorRole, 2}});
    return true;
}

void CurvePlot::addBand(const std::string& name, const CurveFunction& edges, Pen fillPen) const {
    addSampledBand(name, sampleInViewport(slice_.restrictCurves(edges)), fillPen);
}

void CurvePlot::addTrueFunction() const {
    const auto evaluateTrueFunction = [&](InputRows x) -> Eigen::MatrixXd {
        return asVector(evaluateFormula(request_.scene.data.truth, x));
    };
    if (request_.scene.data.hasTruth() && request_.scene.display.showTruth) {
        addCurves("truth", evaluateTrueFunction, pens::truth, "True function");
        plot().marks.back().role = MarkRole::trueFunction;
    }
}

void CurvePlot::addPoints(const std::string& name, const Ref<Samples>& points, ColorRole colorRole) const {
    const Ref<Samples> shownPoints = adjustPoints(name, points);
    if (points->size() > maxRingCount) {
        plot().add(name, PointCloud{shownPoints, colorRole});
    } else {
        // The extension of the t axis is limited, so an adjusted target can be outside its range.
        const bool hasOverflowArrows = slice_.referenceFit && !request_.scene.display.tRange;
        plot().add(name, Dots{shownPoints->x, shownPoints->t, colorRole, Marker::ring,
                              getScaledRingSize(points->size()), 1, hasOverflowArrows});
    }
}

Ref<Samples> CurvePlot::adjustPoints(const std::string& name, const Ref<Samples>& points) const {
    return basislab::adjustPoints(slice_, points, request_.cache, name);
}

void CurvePlot::addResidualLines(const std::string& name, const Ref<Samples>& points, const FitResult& fit,
                                 Pen pen, double tolerance) const {
    const Ref<Samples> shownPoints = adjustPoints(name, points);
    plot().add(name,
               makeResidualLines(*shownPoints,
                                 fit.evaluate(slice_.makeRows(shownPoints->x).getInputs(), tolerance), pen));
}

double CurvePlot::getScaledRingSize(int pointCount) const {
    return computeRingSize(pointCount) * std::clamp(request_.height / 340, 0.65, 1.0);
}

std::optional<ColorRole> addTestPointsToggle(Figure& figure, const Scene& scene) {
    const ColorRole colorRole = scene.data.hasTruth() ? ColorRole::truth : ColorRole::test;
    const Swatch swatch = scene.data.hasTruth() ? Swatch::disc : Swatch::diamond;
    const bool isOn = figure.addLayerToggle(scene, "show-test-points", {colorRole}, swatch);
    return isOn ? std::optional(colorRole) : std::nullopt;
}

} // namespace basislab
