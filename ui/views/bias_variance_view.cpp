#include "core/analysis/bias_variance.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/data_axes.h"
#include "ui/views/error_styles.h"
#include "ui/views/sweep_plot.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

constexpr Pen sumPen{ColorRole::text, 2.5};

struct DecompositionChart {
    BiasVarianceSweep sweep;
    SweepAxis sweepAxis;
    const FitMethod* method;
    Values totals; ///< The sum of the components or, without a true function, the squared validation error.
};

/// Returns the error axis. A linear axis spans from zero to slightly above the constant model's error, or to
/// twice the minimum total if that is larger. Larger errors are clipped.
Axis makeDecompositionAxis(const ViewRequest& request, const DecompositionChart& chart) {
    const std::string label = request.scene.data.hasTruth() ? "Expected squared test error" : "Squared error";
    const double scale = std::pow(getTargetScale(request.scene, request.cache), 2);
    const double minError = findFiniteMin(chart.totals);
    if (request.scene.display.useLogErrorAxis) {
        const double lowerBound = std::fmax(minError / 100, std::max(1e-24 * scale, 1e-290));
        Values rangeValues = chart.totals;
        rangeValues.push_back(lowerBound / 100);
        return makeBoundedLogAxis(label, rangeValues, {lowerBound, 1e20 * std::fmax(minError, scale)});
    }
    const double maxError = Interval{0, 0}.withValuesIncluded(chart.totals).high;
    const double top = std::fmax(std::min(1.15 * maxError, 1.2 * scale), 2 * minError);
    return makeLinearAxis(label, std::array{0.0, top > 0 ? top : scale});
}

/// Adds `component` as a band on top of `baseline`, labels the band where it is thickest, and sets `baseline`
/// to the band's upper edge.
void addStackedBand(const SweepPlot& sweepPlot, const BiasVarianceSweep& sweep, Eigen::VectorXd& baseline,
                    double BiasVarianceDecomposition::* component, const std::string& name,
                    ColorRole colorRole) {
    Plot& plot = sweepPlot.plot();
    const Eigen::VectorXd top = baseline + asVector(sweep.extractColumn(component));
    const Pen bandPen{.colorRole = colorRole, .opacity = colorRole == ColorRole::noise ? 0.25 : 0.5};
    plot.add(name, Band{sweep.settingValues, baseline, top, colorRole, bandPen.opacity});
    const auto toVisibleFraction = [&](double value) {
        return std::clamp(plot.y.toFraction(value), 0.0, 0.9);
    };
    Label label{.text = name,
                .colorRole = ColorRole::text,
                .xSide = 0,
                .ySide = 0,
                .isBold = true,
                .bandPen = bandPen};
    double maxThickness = sweepPlot.isSmall() ? 0.09 : 0.045;
    for (Eigen::Index i = 0; i < top.size(); ++i) {
        // Ties favor the axis center for the noise label, and the axis ends for the other labels.
        const double centerDistance = std::abs(plot.x.toFraction(sweep.settingValues[i]) - 0.5);
        const double thickness = (toVisibleFraction(top(i)) - toVisibleFraction(baseline(i))) *
                                 (1 + (colorRole == ColorRole::noise ? -0.01 : 0.5) * centerDistance);
        if (thickness > maxThickness && centerDistance < 0.42) {
            maxThickness = thickness;
            label.x = sweep.settingValues[i];
            label.y = plot.y.fromFraction(toVisibleFraction(baseline(i)) + std::min(thickness / 2.5, 0.12));
        }
    }
    if (label.y != 0) {
        plot.add(name, label);
    } else {
        plot.add(name, CurveLabel{sweep.settingValues, toValues(top), name, colorRole, 0.5});
    }
    baseline = top;
}

std::string describeDecomposition(const SweepPlot& plot, const DecompositionChart& chart) {
    const BiasVarianceDecomposition& decomposition = chart.sweep.decompositions.at(plot.findCurrentIndex());
    const std::string text = std::format(
        "The squared error of {} against {}{}. At {}, variance {}", chart.method->inlineName,
        chart.sweepAxis.axis.label, chart.sweep.isExact ? ", exact for these x" : ", estimated from the fits",
        plot.formatSettingValue(plot.findCurrentIndex()), formatRounded(decomposition.variance));
    if (std::isnan(decomposition.noise)) {
        return text + ".";
    }
    return std::format("{}, bias² {} and noise {} add up to {}. The measured test error is {}.", text,
                       formatRounded(decomposition.squaredBias), formatRounded(decomposition.noise),
                       formatRounded(decomposition.getTotal()), formatRounded(decomposition.testError));
}

std::vector<Column> makeDecompositionColumns(const DecompositionChart& chart) {
    const BiasVarianceSweep& sweep = chart.sweep;
    return {{chart.sweepAxis.columnName, sweep.settingValues},
            {"bias2", sweep.extractColumn(&BiasVarianceDecomposition::squaredBias)},
            {"variance", sweep.extractColumn(&BiasVarianceDecomposition::variance)},
            {"noise", sweep.extractColumn(&BiasVarianceDecomposition::noise)},
            {"test_error", sweep.extractColumn(&BiasVarianceDecomposition::testError)},
            {"sum", sweep.extractColumn(&BiasVarianceDecomposition::getTotal)},
            {"bias2_unresolved", sweep.extractColumn(&BiasVarianceDecomposition::isBiasUnresolved)},
            {"wild_fits", sweep.extractColumn(&BiasVarianceDecomposition::outlierFitCount)}};
}

void addTotals(const ViewRequest& request, const SweepPlot& plot, const DecompositionChart& chart) {
    const bool hasTruth = request.scene.data.hasTruth();
    const Pen pen = hasTruth ? sumPen : getErrorStyle(ErrorKind::validation).pen;
    plot.addLine("sum", chart.totals, pen, hasTruth ? "Expected squared error" : "Validation MSE");
    if (!hasTruth) {
        plot.plot().labelLastCurve("validation MSE", 0.2);
    }
    const SweptSetting* setting = chart.sweepAxis.setting;
    const double scale = std::pow(getTargetScale(request.scene, request.cache), 2);
    if (const auto minIndex = setting->isPointCount() || request.isUnfinished()
                                  ? std::nullopt
                                  : findMinErrorIndex(chart.totals, *setting, scale)) {
        plot.markMinimum("least", chart.totals, *minIndex, pen.colorRole,
                         hasTruth ? "minimum error" : "minimum validation error");
    }
    plot.addComplexityLabels();
}

Figure makeDecompositionFigure(const ViewRequest& request, const DecompositionChart& chart) {
    const Scene& scene = request.scene;
    const BiasVarianceSweep& sweep = chart.sweep;
    Figure figure;
    const SweepPlot plot(request, figure, chart.sweepAxis, sweep.settingValues,
                         makeDecompositionAxis(request, chart));
    Eigen::VectorXd baseline = Eigen::VectorXd::Zero(std::ssize(sweep.settingValues));
    if (scene.data.hasTruth()) {
        addStackedBand(plot, sweep, baseline, &BiasVarianceDecomposition::noise, "irreducible error σ²",
                       ColorRole::noise);
    }
    addStackedBand(plot, sweep, baseline, &BiasVarianceDecomposition::variance, "variance",
                   ColorRole::variance);
    if (scene.data.hasTruth()) {
        addStackedBand(plot, sweep, baseline, &BiasVarianceDecomposition::squaredBias, "bias²",
                       ColorRole::bias);
    }
    if (chart.sweepAxis.setting) {
        addTotals(request, plot, chart);
    } else {
        plot.addLine("sum", chart.totals, sumPen,
                     scene.data.hasTruth() ? "Expected squared error" : "Variance");
    }
    for (const BiasVarianceDecomposition& decomposition : sweep.decompositions) {
        reportDiagnostics(figure, *chart.method, decomposition.diagnostics, scene);
    }
    figure.note = joinSentences({figure.note.empty() ? "" : "The curves have gaps. " + figure.note,
                                 chart.sweepAxis.warningText, makeBudgetNote(request, sweep.datasetCount)});
    figure.title = std::format("Bias and variance of {}", chart.method->inlineName);
    figure.description = joinSentences({describeDecomposition(plot, chart), figure.note});
    figure.setColumns(makeDecompositionColumns(chart));
    return figure;
}

Values squareValues(const Values& values) {
    return toValues(asVector(values).cwiseAbs2());
}

} // namespace

Figure makeBiasVarianceFigure(const ViewRequest& request, const SweptSetting& setting) {
    const Scene& scene = request.scene;
    const FitMethod& method = selectSweptMethod(scene, setting);
    const Sweep sweep = Sweep::fromSetting(setting, scene, request.cache);
    DecompositionChart chart{computeBiasVarianceSweep(sweep, method, scene, request.cache, request.timeSlice),
                             makeSweepAxis(setting, scene, sweep.values), &method};
    if (scene.data.hasTruth()) {
        chart.totals = chart.sweep.extractColumn(&BiasVarianceDecomposition::getTotal);
        return makeDecompositionFigure(request, chart);
    }
    chart.totals = squareValues(
        computeErrorCurve(sweep, method, ErrorKind::validation, scene, request.cache, request.timeSlice).rms);
    Figure figure = makeDecompositionFigure(request, chart);
    figure.getColumns = [chart, sweep, scene, &cache = request.cache] {
        std::vector<Column> columns = makeDecompositionColumns(chart);
        columns.push_back(
            {"loo_error",
             squareValues(
                 computeErrorCurve(sweep, *chart.method, ErrorKind::leaveOneOut, scene, cache).rms)});
        columns.push_back({"cv_error", chart.totals});
        return columns;
    };
    return figure;
}

Figure makeSelectedBiasVarianceFigure(const ViewRequest& request) {
    Figure figure = makeBiasVarianceFigure(request, selectSweptSetting(request.scene));
    addSettingSwitch(figure, request.scene, "Trade-off");
    return figure;
}

Figure makePointwiseBiasVarianceFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    DecompositionChart chart{
        computePointwiseBiasVariance(scene, request.cache),
        {.axis = makeInputAxis(scene.data, scene.data.domain), .columnName = "x", .isDense = true},
        &getSelectedMethod(scene.model)};
    chart.totals = scene.data.hasTruth() ? chart.sweep.extractColumn(&BiasVarianceDecomposition::getTotal)
                                         : chart.sweep.extractColumn(&BiasVarianceDecomposition::variance);
    return makeDecompositionFigure(request, chart);
}

} // namespace basislab
