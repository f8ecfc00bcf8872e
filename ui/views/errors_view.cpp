#include "core/analysis/metrics.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "ui/views/builders.h"
#include "ui/views/error_styles.h"
#include "ui/views/pens.h"
#include "ui/views/sweep_plot.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

struct ErrorSeries {
    const FitMethod* method;
    const ErrorStyle* style;
    std::string name;
    Values errors; ///< In the scene's metric.
    Values rms;
};

/// Returns the first of `methods` to which `setting` applies, or null.
const FitMethod* findApplicableMethod(const MethodList& methods, const Model& model,
                                      const SweptSetting& setting) {
    const auto it = std::ranges::find_if(
        methods, [&](const FitMethod* method) { return setting.appliesTo(*method, model); });
    return it == methods.end() ? nullptr : *it;
}

/// Returns `methods`. If `setting` applies to none of them, appends the result of `selectSweptMethod` unless
/// it has a layer.
MethodList withApplicableMethod(MethodList methods, const Scene& scene, const SweptSetting& setting) {
    const FitMethod& sweepMethod = selectSweptMethod(scene, setting);
    // A method with a `layerKey` is missing from `methods` only if the user disabled its layer.
    if (findApplicableMethod(methods, scene.model, setting) == nullptr && sweepMethod.layerKey.empty()) {
        methods.push_back(&sweepMethod);
    }
    return methods;
}

/// Adds a legend toggle for each method that is scored or uses `setting` if `isSelectedView`, and otherwise
/// for each enabled method.
void addMethodToggles(Figure& figure, const Scene& scene, const SweptSetting& setting,
                      const MethodList& drawnMethods, bool isSelectedView) {
    const MethodList listedMethods =
        isSelectedView ? listScoredMethods(scene.model, scene.display) : listEnabledMethods(scene.model);
    for (const FitMethod& method : getFitMethods()) {
        if (std::ranges::contains(listedMethods, &method) ||
            (isSelectedView && setting.appliesTo(method, scene.model))) {
            Model enabledModel = scene.model;
            if (!method.isEnabled(scene.model)) {
                method.setEnabled(enabledModel, true);
            }
            // The curves of a single method are colored by the kind of error, so its swatch is neutral.
            const bool isOnlyMethod = drawnMethods.size() == 1 && drawnMethods.front() == &method;
            figure.addLayerToggle(
                scene, isSelectedView ? std::format("score-{}", method.key) : getToggleKey(method),
                {isOnlyMethod ? ColorRole::text : pens::getMethodPen(method).colorRole}, Swatch::disc);
            figure.legend.back().label =
                method.legendName.empty() ? method.formatName(enabledModel) : std::string(method.legendName);
        }
    }
}

/// Adds a toggle for each kind of error and returns the styles of the enabled kinds. Without a true function,
/// or with a validation set, the validation error is always enabled.
std::vector<const ErrorStyle*> addErrorToggles(Figure& figure, const Scene& scene) {
    std::vector<const ErrorStyle*> visibleStyles;
    for (const ErrorStyle& style : errorStyles) {
        const Pen legendPen{style.pen.colorRole, 1.5, style.pen.dash};
        const bool isForcedOn =
            style.kind == ErrorKind::validation && (!scene.data.hasTruth() || hasValidationSet(scene));
        const bool hasToggle = style.kind != ErrorKind::leaveOneOut || scene.display.showLeaveOneOut;
        if (isForcedOn) {
            figure.legend.push_back({getParameter(style.layerKey).label, legendPen});
        }
        if (isForcedOn || (hasToggle && figure.addLayerToggle(scene, style.layerKey, legendPen))) {
            visibleStyles.push_back(&style);
        }
    }
    return visibleStyles;
}

std::string formatAxisLabel(ErrorMetric metric) {
    return metric == ErrorMetric::rms ? "RMS error" : std::string(getMetricName(metric));
}

/// Returns the noise level in the scene's metric: σ for RMS, σ² for MSE. Returns NaN without a true function,
/// and for other metrics, whose noise level differs between the series.
double getNoiseLevel(const Data& data, ErrorMetric metric) {
    return data.hasTruth() && (metric == ErrorMetric::rms || metric == ErrorMetric::mse)
               ? convertRms(data.noise, metric, {})
               : NAN;
}

/// Returns an R² axis whose lower bound is below both the constant model's R² of 0 and the best score of
/// `primaryMethod`. Lower values are clipped.
Axis makeR2Axis(const std::vector<ErrorSeries>& visibleSeries, const FitMethod* primaryMethod) {
    double yMin = -0.1;
    for (const ErrorSeries& series : visibleSeries) {
        const double maxScore = -findFiniteMin(toValues(-asVector(series.errors)));
        yMin = std::fmin(yMin, series.method == primaryMethod ? 1 - 1.25 * (1 - maxScore) : 0);
    }
    Axis axis = makeLinearAxis(formatAxisLabel(ErrorMetric::r2), std::array{yMin, 1.0});
    axis.range.high = 1 + 0.08 * (1 - axis.range.low);
    return axis;
}

/// Returns the y axis for the scene's metric. A linear axis extends above both the constant model's error and
/// the minimum error of `primaryMethod`. Larger errors are clipped.
Axis makeErrorAxis(const ViewRequest& request, const Sweep& sweep,
                   const std::vector<ErrorSeries>& visibleSeries, const FitMethod* primaryMethod) {
    const Scene& scene = request.scene;
    const ErrorMetric metric = scene.display.metric;
    if (metric == ErrorMetric::r2) {
        return makeR2Axis(visibleSeries, primaryMethod);
    }
    const double targetScale = getTargetScale(scene, request.cache);
    const Ref<Samples>& fittedPoints = sweep.stages.back().points;
    double scale = convertRms(targetScale, metric, *fittedPoints);
    const double noise = getNoiseLevel(scene.data, metric);
    Values allErrors{noise > 0 ? noise : NAN};
    Values minErrors{scale};
    double yMax = 0;
    for (const ErrorSeries& series : visibleSeries) {
        if (metric == ErrorMetric::rss) {
            scale = std::max(
                scale, convertRms(targetScale, metric,
                                  *getScoredPoints(series.style->kind, fittedPoints, scene, request.cache)));
        }
        allErrors.append_range(series.errors);
        const double minError = findFiniteMin(series.errors);
        minErrors.push_back(series.style->kind == ErrorKind::training ? NAN : minError);
        yMax = std::fmax(yMax, series.method == primaryMethod ? 1.25 * minError : 0);
    }
    if (!scene.display.useLogErrorAxis) {
        return makeLinearAxis(formatAxisLabel(metric), std::array{0.0, std::max(yMax, 1.45 * scale)});
    }
    const double lowerBound = std::max({findFiniteMin(minErrors) / 10, 1e-13 * scale, 1e-290});
    return makeBoundedLogAxis(formatAxisLabel(metric), allErrors, {lowerBound, 1e15 * scale});
}

/// Plots `visibleSeries`. The line style identifies the kind of error. If `hasMultipleMethods`, the marker
/// color identifies the method.
void addSeries(const SweepPlot& plot, const std::vector<ErrorSeries>& visibleSeries,
               bool hasMultipleMethods) {
    for (const ErrorSeries& series : visibleSeries) {
        Pen pen = series.style->pen;
        pen.width = hasMultipleMethods ? 1.75 : pen.width;
        plot.addLine(series.name, series.errors, pen, series.name);
    }
    for (const ErrorSeries& series : visibleSeries) {
        plot.addMarkers(series.name, series.errors,
                        hasMultipleMethods ? pens::getMethodPen(*series.method).colorRole
                                           : series.style->pen.colorRole,
                        series.style->marker);
    }
}

std::vector<Column> makeErrorColumns(const Scene& scene, const SweptSetting& setting,
                                     const MethodList& methods, std::string columnName, Cache& cache) {
    const Sweep sweep = Sweep::fromSetting(setting, scene, cache);
    std::vector<Column> columns{{std::move(columnName), sweep.values}};
    for (const FitMethod* method : methods) {
        for (const ErrorKind kind :
             {ErrorKind::training, ErrorKind::test, ErrorKind::leaveOneOut, ErrorKind::validation}) {
            columns.push_back({std::format("{}_{}", method->key, getErrorStyle(kind).columnName),
                               convertErrorCurve(computeErrorCurve(sweep, *method, kind, scene, cache).rms,
                                                 sweep, kind, scene, cache)});
        }
    }
    addMetricColumn(columns, scene.display.metric);
    return columns;
}

/// Marks the optimum of each series except training errors, and returns a description of the optima. Only one
/// series of `labeledMethod`, which may be null, gets a label: the validation error if it is visible, because
/// that is the criterion for model selection.
std::string markErrorMinima(const ViewRequest& request, const SweepPlot& plot, const SweptSetting& setting,
                            const std::vector<ErrorSeries>& visibleSeries, const FitMethod* labeledMethod) {
    const double scale = getTargetScale(request.scene, request.cache);
    const std::string errorName = formatErrorName(request.scene.display);
    const std::string_view optimumWord = getOptimumWord(request.scene.display.metric);
    const bool hasValidationError = std::ranges::contains(
        visibleSeries, ErrorKind::validation, [](const ErrorSeries& series) { return series.style->kind; });
    std::string text;
    for (const ErrorSeries& series : visibleSeries) {
        const std::optional<int> minIndex = findMinErrorIndex(series.rms, setting, scale);
        if (minIndex && series.style->kind != ErrorKind::training &&
            setting.appliesTo(*series.method, request.scene.model)) {
            const bool hasLabel = series.method == labeledMethod &&
                                  (!hasValidationError || series.style->kind == ErrorKind::validation);
            plot.markMinimum(series.name + " least", series.errors, *minIndex, series.style->pen.colorRole,
                             hasLabel ? std::format("{} {} {}", optimumWord, series.name, errorName) : "");
            labeledMethod = hasLabel ? nullptr : labeledMethod;
            appendSentence(text, std::format("The {} {} is {} at {}.", series.name, errorName, optimumWord,
                                             plot.formatSettingValue(*minIndex)));
        }
    }
    return text;
}

Figure makeErrorSweepFigure(const ViewRequest& request, const SweptSetting& setting, bool isSelectedView) {
    const Scene& scene = request.scene;
    const MethodList methods = isSelectedView
                                   ? listScoredMethods(scene.model, scene.display)
                                   : withApplicableMethod(listVisibleMethods(scene), scene, setting);
    const Sweep sweep = Sweep::fromSetting(setting, scene, request.cache);
    const SweepAxis sweepAxis = makeSweepAxis(setting, scene, sweep.values);
    const bool hasMultipleMethods = methods.size() > 1;

    Figure figure;
    addMethodToggles(figure, scene, setting, methods, isSelectedView);
    std::vector<ErrorSeries> visibleSeries;
    for (const ErrorStyle* style : addErrorToggles(figure, scene)) {
        for (const FitMethod* method : methods) {
            const ErrorCurve curve =
                computeErrorCurve(sweep, *method, style->kind, scene, request.cache, request.timeSlice);
            reportDiagnostics(figure, *method, curve.diagnostics, scene);
            visibleSeries.push_back(
                {method, style,
                 (hasMultipleMethods ? method->formatName(scene.model) + " " : "") + style->name,
                 convertErrorCurve(curve.rms, sweep, style->kind, scene, request.cache), curve.rms});
        }
    }
    figure.note = figure.note.empty() ? "" : "The curves have gaps. " + figure.note;

    const FitMethod* primaryMethod = findApplicableMethod(methods, scene.model, setting);
    const SweepPlot plot(request, figure, sweepAxis, sweep.values,
                         makeErrorAxis(request, sweep, visibleSeries, primaryMethod));
    if (const double noise = getNoiseLevel(scene.data, scene.display.metric); !std::isnan(noise)) {
        plot.plot().add("noise", ReferenceLine{Orientation::horizontal, noise, pens::noiseLevel});
        const Interval xRange = sweepAxis.axis.range;
        const std::string text = scene.display.metric == ErrorMetric::mse ? "noise σ²" : "noise σ";
        plot.plot().add("noise",
                        CurveLabel{{xRange.low, xRange.high}, {noise, noise}, text, ColorRole::truth, 0.05});
    }
    addSeries(plot, visibleSeries, hasMultipleMethods);
    plot.addComplexityLabels();
    figure.description = std::format("{} against {}. At {}", formatAxisLabel(scene.display.metric),
                                     sweepAxis.axis.label, plot.formatSettingValue(plot.findCurrentIndex()));
    for (const ErrorSeries& series : visibleSeries) {
        figure.description +=
            std::format(", {} {}", series.name, formatRounded(series.errors.at(plot.findCurrentIndex())));
        if (!plot.isSmall()) {
            plot.plot().add(series.name,
                            CurveLabel{sweep.values, series.errors, series.name, series.style->pen.colorRole,
                                       setting.flexibilitySign < 0 ? 0.15 : 0.85});
        }
    }
    figure.description += ".";
    if (!setting.isPointCount() && !request.isUnfinished()) {
        appendSentence(figure.description, markErrorMinima(request, plot, setting, visibleSeries,
                                                           isSelectedView ? nullptr : primaryMethod));
    }
    figure.note =
        joinSentences({visibleSeries.empty() ? "Turn on a fit and an error in the legend." : figure.note,
                       sweepAxis.warningText, makeBudgetNote(request)});
    const MethodList exportedMethods =
        isSelectedView ? methods : withApplicableMethod(listEnabledMethods(scene.model), scene, setting);
    figure.getColumns = [scene, &setting, exportedMethods, columnName = sweepAxis.columnName,
                         &cache = request.cache] {
        return makeErrorColumns(scene, setting, exportedMethods, columnName, cache);
    };
    return figure;
}

} // namespace

Figure makeErrorsFigure(const ViewRequest& request, const SweptSetting& setting) {
    return makeErrorSweepFigure(request, setting, false);
}

Figure makeSelectedErrorsFigure(const ViewRequest& request) {
    Figure figure = makeErrorSweepFigure(request, selectSweptSetting(request.scene), true);
    addSettingSwitch(figure, request.scene, "Error");
    return figure;
}

} // namespace basislab
