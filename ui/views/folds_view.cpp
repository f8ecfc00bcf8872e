#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/analysis/validation.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "core/scene/input_selection.h"
#include "core/solvers/scorer.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

/// The maximum number of fold cells that fit below the plot. The slider can still select every fold.
constexpr int maxFoldCellCount = 7;

/// A fit with its training points and its validation points.
struct HoldOutFit {
    Ref<FitResult> fit;
    Ref<Samples> trainingPoints;
    Ref<Samples> validationPoints;
};

HoldOutFit fitWithoutFold(FitSetup setup, int foldCount, int fold, Cache& cache) {
    const SweepStage stage = SweepStage::fromSetup(setup, cache);
    const Estimator estimator(getSelectedMethod(setup.model), setup.model);
    return *cache.getOrCompute(
        std::tuple(stage, estimator, foldCount, fold, setup.validation.shufflesFolds), [&] {
            const std::vector<int> foldIndices = assignFolds(setup, stage.points->size(), foldCount);
            const auto selectPoints = [&](bool isInFold) {
                return std::make_shared<const Samples>(
                    filterPoints(*stage.points, [&](int n) { return (foldIndices[n] == fold) == isInFold; }));
            };
            const TrainingContext training(DataSets::fromSingleSet(selectPoints(false)), stage.featureMap,
                                           plotTolerance);
            return HoldOutFit{std::make_shared<const FitResult>(estimator.fit(training)),
                              training.getPoints(), selectPoints(true)};
        });
}

void drawHoldOutFit(const ViewRequest& request, Figure& figure, const HoldOutFit& holdOutFit) {
    const Scene& scene = request.scene;
    const FitMethod& method = getSelectedMethod(scene.model);
    const Pen pen{pens::getMethodPen(method).colorRole, 3};
    const CurvePlot curves(request, figure, holdOutFit.fit);
    Plot& plot = curves.plot();
    // `holdOutRange` is an interval of the first input.
    if (scene.validation.holdOutRange && curves.slice().inputIndex == 0) {
        const Values xLimits{scene.validation.holdOutRange->low, scene.validation.holdOutRange->high};
        const Interval yRange = plot.y.range.withPadding(1);
        plot.add("held-out range", Band{xLimits, Eigen::Vector2d::Constant(yRange.low),
                                        Eigen::Vector2d::Constant(yRange.high), ColorRole::validation, 0.08});
    }
    if (scene.validation.holdOutRange) {
        curves.addPredictiveBand("band", holdOutFit.fit, pens::makeFillPen(pen.colorRole, 0.15));
    }
    curves.addTrueFunction();
    curves.labelTrueFunction();
    reportDiagnostics(figure, method, holdOutFit.fit->diagnostics, scene);
    const Ref<Samples> validationPoints = curves.adjustPoints("held-out points", holdOutFit.validationPoints);
    if (holdOutFit.fit->hasCurves()) {
        if (validationPoints->size() <= maxRingCount) {
            curves.addResidualLines("misses", holdOutFit.validationPoints, *holdOutFit.fit,
                                    {ColorRole::validation, validationPoints->size() > 30 ? 1.0 : 2.5},
                                    analysisTolerance);
        }
        curves.addFit("fit", holdOutFit.fit, pen, method.formatName(scene.model));
        plot.labelLastCurve(method.formatName(scene.model), 0.65);
    }
    if (scene.display.predictionX) {
        // A prediction uses all training points, including the displayed fold.
        const Ref<FitResult> fullFit = getFitResult(method, scene, request.cache);
        if (fullFit->hasCurves() && fullFit != holdOutFit.fit) {
            curves.addFit("whole fit", fullFit, {pen.colorRole, 1.5, DashStyle::dashed}, "Fit to all points");
        }
        curves.addPrediction(*fullFit, pen.colorRole);
    }
    curves.addPoints("points", holdOutFit.trainingPoints);
    if (validationPoints->size() <= maxRingCount) {
        plot.add("held-out points",
                 Dots{validationPoints->x, validationPoints->t, ColorRole::validation, Marker::disc,
                      curves.getScaledRingSize(scene.data.getActivePointCount())});
    } else {
        plot.add("held-out points", PointCloud{validationPoints, ColorRole::validation});
    }
    const int side = scene.data.hasTruth() ? -1 : 1;
    plot.add("held-out points", Label{plot.x.fromFraction(0.5 - 0.49 * side), plot.y.fromFraction(0.985),
                                      "● held-out points", ColorRole::validation, side, -1, true});
}

/// Converts the error `rms` on fold `fold` of `points` to the scene's metric.
double convertFoldError(double rms, const Scene& scene, const Samples& points, int foldCount, int fold) {
    if (scene.display.metric == ErrorMetric::rms) {
        return rms;
    }
    const std::vector<int> foldIndices = assignFolds(scene, points.size(), foldCount);
    return convertRms(rms, scene.display.metric,
                      filterPoints(points, [&](int n) { return foldIndices[n] == fold; }));
}

std::vector<Column> makeFoldColumns(const Scene& scene, const Samples& points, Values foldNumbers) {
    return {{"point_x", extractColumn(points.getInputs(), getSliceInputIndex(scene.data, scene.display))},
            {"point_t", points.t},
            {"fold", std::move(foldNumbers)}};
}

void addFoldPlot(const ViewRequest& request, Figure& figure) {
    const Scene& scene = request.scene;
    const Ref<Samples> points = getAnalysisPoints(scene, request.cache);
    const Estimator estimator(getSelectedMethod(scene.model), scene.model);
    const int foldCount = getFoldCount(scene.validation, points->size(), estimator.isTuned());
    const int foldNumber = std::min(scene.display.selectedFold, foldCount);
    const HoldOutFit holdOutFit = fitWithoutFold(scene, foldCount, foldNumber - 1, request.cache);
    drawHoldOutFit(request, figure, holdOutFit);
    figure.title = std::format("Fit without {}{}", foldCount == points->size() ? "point " : "fold ",
                               formatCount(foldNumber));
    const int firstFoldNumber =
        std::clamp(foldNumber - maxFoldCellCount / 2, 1, std::max(1, foldCount - maxFoldCellCount + 1));
    const Values errors = Validator::getOrCreate(Sweep::fromSetup(scene, request.cache), scene,
                                                 estimator.isTuned(), request.cache)
                              ->computeRmsPerFold(estimator, 0);
    const double error = computeRmsError(*holdOutFit.fit, *holdOutFit.validationPoints);
    // A caption that is wider than its cell is not drawn.
    const bool namesError =
        errors.size() <= 5 && (scene.display.metric != ErrorMetric::rms || request.width >= 480);
    for (int fold = firstFoldNumber; fold < firstFoldNumber + maxFoldCellCount && fold <= std::ssize(errors);
         ++fold) {
        const std::string name = "Fold " + formatCount(fold);
        figure.cells.push_back(
            {namesError ? name + " " + formatErrorName(scene.display) : name,
             formatRounded(convertFoldError(errors[fold - 1], scene, *points, foldCount, fold - 1)),
             fold == foldNumber, makeSetParameterAction("Show " + name, "fold", 1.0 * fold)});
    }
    if (errors.empty()) {
        figure.cells.push_back({std::format("Absolute residual of point {} of {}", formatCount(foldNumber),
                                            formatCount(foldCount)),
                                formatRounded(error), true});
    }
    figure.description = std::format("{} of {}. Its RMS error on the held-out points is {}.", figure.title,
                                     formatCount(foldCount), formatRounded(error));
    const bool isFoldCountReduced = foldCount < std::min(scene.validation.foldCount, points->size());
    figure.note = joinSentences({figure.note, makeBudgetNote(request),
                                 isFoldCountReduced ? std::format("Cross-validation is limited to {}.",
                                                                  formatCount(foldCount, "fold"))
                                                    : ""});
    figure.getColumns = [points, foldCount, scene] {
        const std::vector<int> foldIndices = assignFolds(scene, points->size(), foldCount);
        Values foldNumbers(foldIndices.size());
        std::ranges::transform(foldIndices, foldNumbers.begin(), [](int fold) { return fold + 1; });
        return makeFoldColumns(scene, *points, std::move(foldNumbers));
    };
}

void addValidationSetPlot(const ViewRequest& request, Figure& figure) {
    const Scene& scene = request.scene;
    const FitMethod& method = getSelectedMethod(scene.model);
    const HoldOutFit holdOutFit{getFitResult(method, scene, request.cache),
                                getTrainingPoints(scene, request.cache),
                                getHeldOutPoints(scene, request.cache)};
    drawHoldOutFit(request, figure, holdOutFit);
    figure.title = "Fit and validation set";
    if (const std::optional<Interval> range = scene.validation.holdOutRange) {
        const Interval trainingRange = computeRange(extractColumn(holdOutFit.trainingPoints->getInputs(), 0));
        const bool isGap = trainingRange.contains(range->low) && trainingRange.contains(range->high);
        figure.title = isGap ? "Fit across the held-out gap" : "Extrapolation to the held-out range";
        figure.actions.push_back(makeSetParameterAction(
            scene.data.table->validation.size() > 0 ? "Back to the validation set" : "Back to folds",
            "hold-out", {}));
    }
    const std::string_view metricName = getMetricName(scene.display.metric);
    const std::string_view errorName = scene.display.metric == ErrorMetric::rms ? "Error" : metricName;
    const std::string trainingErrorText =
        formatRounded(computeMetricScore(method, ErrorKind::training, scene, request.cache));
    const std::string validationErrorText =
        formatRounded(computeMetricScore(method, ErrorKind::validation, scene, request.cache));
    figure.cells = {
        {std::format("{} on {} training points", errorName, formatCount(holdOutFit.trainingPoints->size())),
         trainingErrorText},
        {std::format("{} on {} held-out points", errorName, formatCount(holdOutFit.validationPoints->size())),
         validationErrorText, true}};
    figure.note = joinSentences(
        {figure.note, holdOutFit.validationPoints->size() == 0 ? "No point lies in this range." : "",
         makeBudgetNote(request)});
    figure.description = std::format("The {} is {} on the points that were fitted, and {} on those held out.",
                                     metricName, trainingErrorText, validationErrorText);
    figure.getColumns = [scene, &cache = request.cache] {
        Samples points = *removeExcludedRows(getActivePoints(scene.data, cache), scene, cache);
        Values holdOutFlags;
        for (const double x : extractColumn(points.getInputs(), 0)) {
            holdOutFlags.push_back(isHeldOut(scene.validation, x) ? 1 : 0);
        }
        for (int n = 0; hasValidationSet(scene) && n < scene.data.table->validation.size(); ++n) {
            points.addFrom(scene.data.table->validation, n);
            holdOutFlags.push_back(1);
        }
        return makeFoldColumns(scene, points, std::move(holdOutFlags));
    };
}

/// Returns a callback that sets `holdOutRange`, with bounds rounded to about the pixel resolution.
DragCallback beginHoldOutDrag(const Scene& scene, const PointerState& start) {
    return [scene, start](const PointerState& pointer) {
        const double step = std::pow(10, std::floor(std::log10(start.frame.x.range.length() / 50)));
        const auto roundToStep = [&](double x) {
            return parseNumber(formatRounded(step * std::round(x / step), 14)).value_or(x);
        };
        const Interval range{roundToStep(std::min(start.x, pointer.x)),
                             roundToStep(std::max(start.x, pointer.x))};
        return range.length() > 0 ? withParameter(scene, "hold-out", range) : scene;
    };
}

} // namespace

Figure makeFoldsFigure(const ViewRequest& request) {
    if (!hasValidationSet(request.scene) && countIncludedPoints(request.scene) < 2) {
        return Figure::fromMessage("Validation needs at least two points: one to fit, and one to hold out.");
    }
    Figure figure;
    (usesFolds(request.scene) ? addFoldPlot : addValidationSetPlot)(request, figure);
    figure.interaction.beginDrag = beginHoldOutDrag;
    figure.interaction.hint = "Drag: hold out a range";
    return figure;
}

} // namespace basislab
