#include "core/analysis/least_squares_summary.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/features/terms.h"
#include "core/report/labels.h"
#include "core/scene/input_selection.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/data_columns.h"
#include "ui/views/data_interaction.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr Pen innerBandPen = pens::makeFillPen(ColorRole::map, 0.15);
constexpr Pen outerBandPen = pens::makeFillPen(ColorRole::map, 0.08);
constexpr Pen uncertaintyBandPen = pens::makeFillPen(ColorRole::map, 0.25);
constexpr Pen noiseEdgePen{ColorRole::noise, 2.5, DashStyle::dotted};
constexpr Pen mlBandPen = pens::makeFillPen(ColorRole::ml, 0.13);
constexpr Pen confidenceIntervalPen = pens::makeFillPen(ColorRole::ml, 0.25);
constexpr Pen residualLinePen{ColorRole::muted, 1.5};
constexpr Pen basisPen{ColorRole::muted, 1.5, DashStyle::solid, 0.6, 0};

/// The maximum number of pinned curves in the legend. Older ones are identified by their hover tooltips.
constexpr int maxLegendPinCount = 3;
/// The maximum total length of the input names in the title's switch. The sidebar has no such limit.
constexpr std::size_t maxInputSwitchLength = 36;

class DataFigureBuilder {
public:
    explicit DataFigureBuilder(const ViewRequest& request)
        : request_(request), scene_(request.scene), points_(getTrainingPoints(scene_, request.cache)),
          curves_(request, figure_,
                  scene_.data.hasSeveralInputs() ? getFit(getPrimaryMethod(scene_)) : nullptr) {
        addInputSwitch();
        addLegend();
        for (const FitMethod* method : listPredictiveMethods(scene_)) {
            addPredictions(*method);
        }
        addMlBand();
        addConfidenceInterval();
        addTargetDensity();
        addBasis();
        addPins();
        curves_.addTrueFunction();
        addFits();
        addPoints();
        if (scene_.data.getPointCount() == 0) {
            figure_.note = "There are no data points. Click to add one.";
            figure_.noteRole = TextRole::prompt;
        }
        figure_.description = describeFigure();
        figure_.getColumns = makeDataColumnsGetter(request, curves_.slice(), curves_.span());
        addDataInteraction(figure_, request, curves_.slice());
    }

    Figure takeFigure() { return std::move(figure_); }

private:
    Ref<FitResult> getFit(const FitMethod& method) const {
        return getFitResult(method, scene_, request_.cache);
    }

    void addInputSwitch() {
        const Slice& slice = curves_.slice();
        if (slice.inputCount() == 1) {
            return;
        }
        std::size_t switchLength = 0;
        for (int d = 0; d < slice.inputCount(); ++d) {
            const std::string name = getInputName(slice.inputs, d);
            switchLength += name.size() + 3;
            figure_.switchOptions.push_back({name, "", d == slice.inputIndex, [d](Scene scene) {
                                                 selectSliceInput(scene.display, d);
                                                 return scene;
                                             }});
        }
        figure_.title = "Slice along";
        if (switchLength > maxInputSwitchLength) {
            figure_.switchOptions.clear();
            figure_.title += " " + curves_.plot().x.label;
        }
    }

    void addLegend() {
        figure_.addLayerToggle(scene_, "show-truth", pens::truth);
        figure_.addLayerToggle(scene_, "show-ml", pens::ml);
        figure_.addLayerToggle(scene_, "show-map", pens::map);
        figure_.addLayerToggle(scene_, "show-band", innerBandPen, Swatch::patch);
        figure_.addLayerToggle(scene_, "show-wide-band", outerBandPen, Swatch::patch);
        if (figure_.addLayerToggle(scene_, "show-split", uncertaintyBandPen, Swatch::patch)) {
            figure_.legend.back().label = "Parameter uncertainty";
            figure_.legend.push_back({"Noise", noiseEdgePen, Swatch::line, "show-split"});
        }
        figure_.addLayerToggle(scene_, "show-ml-band", mlBandPen, Swatch::patch);
        if ((scene_.display.showConfidenceInterval || !scene_.data.isUnivariate()) &&
            figure_.addLayerToggle(scene_, "show-confidence", confidenceIntervalPen, Swatch::patch)) {
            figure_.legend.back().label = std::format("ML {}% confidence interval",
                                                      formatRounded(100 * scene_.display.confidenceLevel, 6));
        }
        if (figure_.addLayerToggle(scene_, "show-draws", pens::curveSample) && points_->size() == 0) {
            figure_.legend.back().label = "Prior samples";
        }
        figure_.addLayerToggle(scene_, "show-residuals", residualLinePen);
        figure_.addLayerToggle(scene_, "show-basis", basisPen);
        testColorRole_ = addTestPointsToggle(figure_, scene_);
    }

    /// Returns a function that evaluates the mean of `fit` ± 1 noise standard deviation.
    static CurveFunction makeNoiseEdges(const Ref<FitResult>& fit) {
        return [fit](InputRows x) {
            return makeBandEdges(fit->evaluate(x),
                                 Eigen::ArrayXd::Constant(x.rowCount(), std::sqrt(fit->noiseVariance)));
        };
    }

    /// Adds the bands and posterior samples of `method`. If `method.layerKey` is empty, the marks' names are
    /// prefixed with `method.key`.
    void addPredictions(const FitMethod& method) {
        const bool hasLayer = !method.layerKey.empty();
        const bool isBandShown = scene_.display.showBand || !hasLayer;
        if (!isBandShown && !scene_.display.showWideBand && !scene_.display.showVarianceComponents &&
            !scene_.display.showPosteriorSamples) {
            return;
        }
        const Ref<FitResult> fit = getFit(method);
        if (!fit->predictBand) {
            reportDiagnostics(figure_, method, fit->diagnostics, scene_);
            return;
        }
        const std::string prefix = hasLayer ? "" : std::format("{} ", method.key);
        const auto applyMethodColor = [&](Pen pen) {
            return Pen{pens::getMethodPen(method).colorRole, pen.width, pen.dash, pen.opacity};
        };
        if (scene_.display.showWideBand) {
            curves_.addPredictiveBand(prefix + "wide band", fit, applyMethodColor(outerBandPen), 2);
        }
        if (isBandShown) {
            curves_.addPredictiveBand(prefix + "band", fit, applyMethodColor(innerBandPen));
        }
        if (scene_.display.showVarianceComponents) {
            curves_.addPredictiveBand(prefix + "doubt", fit, applyMethodColor(uncertaintyBandPen), 1,
                                      &PredictiveBand::parameterStdDev);
            curves_.addCurves(prefix + "noise", makeNoiseEdges(fit),
                              hasLayer ? noiseEdgePen : applyMethodColor(noiseEdgePen), "±1 sd of the noise");
        }
        if (scene_.display.showPosteriorSamples) {
            curves_.addCurves(
                prefix + "draws",
                fit->samplePosterior(curves_.span(), scene_.data.seed, scene_.display.posteriorSampleCount),
                applyMethodColor(pens::curveSample), "Sampled function");
            curves_.plot().marks.back().role = hasLayer ? MarkRole::sampledCurves : MarkRole::content;
        }
    }

    void addMlBand() {
        if (const Ref<FitResult> ml = scene_.display.showMlBand ? getFit(getFitMethod("ml")) : nullptr;
            ml && ml->hasCurves()) {
            curves_.addBand("ml band", makeNoiseEdges(ml), mlBandPen);
            if (const std::optional<double>& x = scene_.display.predictionX) {
                curves_.addTargetDensity(*ml, ColorRole::ml, *x);
            }
        }
    }

    /// Adds p(t | x) at `predictionX`, or else at the center of the plot.
    void addTargetDensity() {
        if (!scene_.display.showTargetDensity) {
            return;
        }
        const FitMethod* method = listPredictiveMethods(scene_).front();
        if (!std::ranges::contains(listVisibleMethods(scene_), method)) {
            method = &getFitMethod("ml");
        }
        const Ref<FitResult> fit = getFit(*method);
        const ColorRole colorRole = pens::getMethodPen(*method).colorRole;
        const double x =
            scene_.display.predictionX.value_or(curves_.slice().snapToLevel(curves_.span().interpolate(0.5)));
        if (fit->hasCurves() && curves_.addTargetDensity(*fit, colorRole, x)) {
            curves_.plot().add("target density's x",
                               ReferenceLine{Orientation::vertical, x, pens::guideLine});
        }
        figure_.legend.push_back({std::format("p(t | x = {})", curves_.plot().x.formatValue(x)),
                                  pens::makeFillPen(colorRole, 0.3), Swatch::patch, "show-target-density"});
    }

    void addConfidenceInterval() {
        if (!scene_.display.showConfidenceInterval) {
            return;
        }
        const Ref<LeastSquaresSummaryResult> summary = getLeastSquaresSummary(scene_, request_.cache);
        if (!summary->has_value()) {
            appendSentence(figure_.note, summary->error());
            return;
        }
        const auto computeEdges = [&](InputRows x) {
            const LeastSquaresIntervals intervals =
                (*summary)->computeIntervals(x, scene_.display.confidenceLevel);
            return makeBandEdges(intervals.mean, intervals.confidenceHalfWidth);
        };
        curves_.addBand("confidence interval", computeEdges, confidenceIntervalPen);
    }

    void addBasis() {
        if (!scene_.display.showBasis) {
            return;
        }
        const FeatureMap featureMap = getTrainingContext(scene_, request_.cache)->getFittedFeatureMap();
        Eigen::VectorXd weights = Eigen::VectorXd::Ones(featureMap.size());
        if (scene_.display.showWeightedBasis) {
            const Ref<FitResult> source = getFit(getFitMethod(scene_.display.showMap ? "map" : "ml"));
            weights = source->weights ? Eigen::VectorXd(source->weights->getValues())
                                      : Eigen::VectorXd(0 * weights);
        }
        const Weights terms =
            Weights::fromValues(featureMap, getTargetScaling(scene_, request_.cache), weights.asDiagonal());
        curves_.addCurves(
            "basis", [&](InputRows x) { return terms.evaluate(x); }, basisPen, "Basis function");
    }

    void addPins() {
        std::vector<const PinnedCurve*> pins;
        for (const PinnedCurve& pin : *scene_.display.pinnedCurves) {
            if (pin.inputIndex == curves_.slice().inputIndex) {
                pins.push_back(&pin);
            }
        }
        const auto unlistedCount = std::ssize(pins) - maxLegendPinCount;
        for (int pinIndex = 0; const PinnedCurve* pin : pins) {
            const Pen pinPen{pens::getMethodPen(getFitMethod(pin->methodKey)).colorRole, 2.5,
                             static_cast<DashStyle>(pinIndex / 2 % 4), 0.4};
            const auto t = asVector(pin->curve.t).array();
            curves_.plot().add(
                "pin", Lines{pin->curve.x, (t == pinnedGapValue).select(static_cast<double>(NAN), t), pinPen},
                pin->label);
            if (pinIndex++ >= unlistedCount) {
                figure_.legend.push_back({pin->label, pinPen});
            }
        }
        if (unlistedCount > 0) {
            figure_.legend.push_back(
                {formatCount(unlistedCount, "older pin"), {ColorRole::muted, 2.5, DashStyle::solid, 0.4}});
        }
    }

    void addFit(const std::string& name, const std::string& caption, const Ref<FitResult>& fit, Pen pen) {
        // Adjusting the points to the slice preserves only the residuals of `referenceFit`.
        const bool hasTrueResiduals =
            curves_.slice().inputCount() == 1 || fit == curves_.slice().referenceFit;
        if (scene_.display.showResiduals && points_->size() <= maxRingCount && hasTrueResiduals) {
            const Pen linePen = pen.colorRole == ColorRole::ml ? Pen{pen.colorRole, 4, DashStyle::solid, 0.45}
                                                               : Pen{pen.colorRole, 1.5};
            curves_.addResidualLines(name + " residuals", points_, *fit, linePen);
        }
        curves_.addFit(name, fit, pen, caption);
        curves_.addPrediction(*fit, pen.colorRole);
    }

    void addFits() {
        if (scene_.display.showResiduals && points_->size() > maxRingCount) {
            appendSentence(figure_.note, std::format("Residuals are drawn for up to {}.",
                                                     formatCount(maxRingCount, "point")));
        }
        for (const FitMethod* method : listVisibleMethods(scene_)) {
            const Ref<FitResult> fit = getFit(*method);
            if (points_->size() > 0) {
                reportDiagnostics(figure_, *method, fit->diagnostics, scene_);
            }
            if (!fit->hasCurves()) {
                continue;
            }
            const std::string name = method->formatName(scene_.model);
            const Pen pen = pens::getMethodPen(*method);
            addFit(std::string(method->key), name, fit, pen);
            if (method->layerKey.empty()) {
                figure_.legend.push_back(
                    {name + (method->hasBand ? " ±1 sd" : ""), pen, Swatch::line, getToggleKey(*method)});
            }
        }
        if (!scene_.display.manualWeights->empty()) {
            addManualFit();
        }
    }

    void addManualFit() {
        const auto manualFit =
            std::make_shared<const FitResult>(FitResult{getManualFit(scene_, request_.cache)});
        addFit("own", "Your fit", manualFit, pens::manual);
        figure_.legend.push_back({"Your fit", pens::manual});
        const std::string scoreText = std::format(
            "Training RMS error: your fit {}, ML {}",
            formatRounded(computeTrainingRms(*manualFit, *getTrainingContext(scene_, request_.cache))),
            formatRounded(std::sqrt(getFit(getFitMethod("ml"))->noiseVariance)));
        Plot& plot = curves_.plot();
        plot.add("own score", Label{plot.x.range.low, plot.y.range.low, scoreText, ColorRole::manual, 1, 1,
                                    false, TextRole::value});
    }

    void addPoints() {
        if (testColorRole_) {
            const Ref<Samples> testPoints =
                curves_.adjustPoints("test points", getTestPoints(scene_, request_.cache));
            curves_.plot().add("test points", makeScatter(testPoints, *testColorRole_, Marker::diamond));
        }
        const Ref<Samples> allPoints =
            curves_.adjustPoints("points", getAllPoints(scene_.data, request_.cache));
        const auto addDotsFrom = [&](const std::string& name, int firstIndex, Dots dots) {
            dots.x.assign(allPoints->x.begin() + firstIndex, allPoints->x.end());
            dots.y.assign(allPoints->t.begin() + firstIndex, allPoints->t.end());
            curves_.plot().add(name, std::move(dots));
        };
        const int observedCount = scene_.data.getActivePointCount();
        if (observedCount < allPoints->size() && allPoints->size() <= maxRingCount) {
            addDotsFrom("unseen points", observedCount,
                        {.colorRole = ColorRole::muted, .size = 5, .opacity = 0.35});
        }
        const int firstManualIndex = allPoints->size() - static_cast<int>(scene_.data.manualPoints->size());
        const double ringSize = curves_.getScaledRingSize(observedCount > maxRingCount ? 1 : observedCount);
        if (observedCount > maxRingCount && points_ == allPoints) {
            // Manual points are separate from the point cloud, so that dragging one does not repaint the
            // cloud.
            Data dataWithoutManualPoints = scene_.data;
            dataWithoutManualPoints.manualPoints = {};
            curves_.plot().add("points", PointCloud{getAllPoints(dataWithoutManualPoints, request_.cache)});
            addDotsFrom("points", firstManualIndex, {.marker = Marker::ring, .size = ringSize});
        } else {
            curves_.addPoints("points", points_);
        }
        if (const Ref<Samples> heldOutPoints = getHeldOutPoints(scene_, request_.cache);
            scene_.validation.holdOutRange || heldOutPoints->size() > 0) {
            curves_.addPoints("held-out points", heldOutPoints, ColorRole::validation);
            figure_.legend.push_back({scene_.validation.holdOutRange ? "Held out" : "Validation points",
                                      {ColorRole::validation},
                                      Swatch::ring});
        }
        // A dot inside the ring distinguishes a point with a fixed target from a sampled point.
        Dots centerDots{.size = 0.36 * ringSize};
        for (int n = firstManualIndex; n < observedCount; ++n) {
            if (scene_.data.hasFixedTarget(n)) {
                centerDots.x.push_back(allPoints->x[n]);
                centerDots.y.push_back(allPoints->t[n]);
            }
        }
        curves_.plot().add("placed points", centerDots);
    }

    std::string describeFigure() const {
        std::string text = std::format("{} against {}: {}, fitted with the basis {}.", curves_.plot().y.label,
                                       curves_.plot().x.label, formatCount(points_->size(), "point"),
                                       formatModelName(scene_.model));
        if (curves_.slice().inputCount() > 1) {
            text += std::format(" The slice is at {}.", curves_.slice().formatFixedValues());
        }
        if (points_->size() == 0) {
            return text + " The predictive interval is that of the prior.";
        }
        for (const FitMethod* method : listVisibleMethods(scene_)) {
            if (const double rms = computeScore(*method, ErrorKind::training, scene_, request_.cache);
                !std::isnan(rms)) {
                text += std::format(" The training RMS error of {} is {}.", method->formatName(scene_.model),
                                    formatRounded(rms));
            }
        }
        return joinSentences({text, figure_.note});
    }

    const ViewRequest& request_;
    const Scene& scene_;
    Ref<Samples> points_;                    ///< The training points.
    std::optional<ColorRole> testColorRole_; ///< Empty if the test points are hidden.
    Figure figure_;
    CurvePlot curves_;
};

} // namespace

Figure makeDataFigure(const ViewRequest& request) {
    return DataFigureBuilder(request).takeFigure();
}

} // namespace basislab
