#include "core/analysis/noise_estimate.h"
#include "core/analysis/points.h"
#include "core/base/number_text.h"
#include "core/scene/swept_settings.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"

#include <array>
#include <cmath>
#include <format>

namespace basislab {
namespace {

constexpr Pen averagePen{ColorRole::ml, 3};
constexpr Pen expectedPen{ColorRole::text, 2.5, DashStyle::dotted};
constexpr double barOpacity = 0.35;

/// Returns an axis from zero to at least 2σ², so that an underestimate is shown in proportion.
Axis makeEstimateAxis(const ViewRequest& request, const NoiseEstimates& noiseEstimates,
                      double noiseVariance) {
    const double scale = std::pow(getTargetScale(request.scene, request.cache), 2);
    const double upperBound = std::fmax(noiseEstimates.estimates.maxCoeff(), 2 * noiseVariance);
    return makeLinearAxis("ML estimate of the noise variance, 1/β",
                          std::array{0.0, upperBound > 1e-24 * scale ? upperBound : scale});
}

/// Adds a histogram of `estimates`. The first bin is centered on zero, because every estimate is zero when ML
/// interpolates the points.
void addHistogram(Figure& figure, Axis axis, const Eigen::VectorXd& estimates) {
    const int binCount = std::clamp(static_cast<int>(2.5 * std::sqrt(estimates.size())), 20, 60);
    const double width = axis.range.high / binCount;
    const Values centers = makeLinearGrid({0, axis.range.high - width}, binCount);
    const Values counts = computeHistogram(estimates, {-width / 2, axis.range.high - width / 2}, binCount);
    axis.range.low = -0.6 * width;
    Axis yAxis = makeLinearAxis("Data sets", std::array{0.0, 1.1 * asVector(counts).maxCoeff()});
    yAxis.hasIntegerTicks = true;
    figure.addPlot(axis, yAxis)
        .add("estimates", Bars{centers, counts, 0.9 * width, ColorRole::ml, barOpacity});
}

/// Returns a message that compares the expected estimate with `noiseVariance`, with the cause unless
/// `isCompact`.
std::string describeNoiseEstimate(const NoiseEstimates& noiseEstimates, double noiseVariance,
                                  bool isCompact) {
    const auto formatFinding = [&](const std::string& conclusionText, const std::string& reason) {
        return conclusionText + (isCompact ? "." : std::format(": {}.", reason));
    };
    if (noiseEstimates.isInterpolating) {
        return formatFinding("The ML estimate is zero", "the fit interpolates the points");
    }
    if (std::isnan(noiseVariance)) {
        return formatFinding("σ² is unknown", "these are bootstrap samples of the rows");
    }
    if (noiseVariance == 0) {
        return formatFinding("The estimate is only model error", "there is no noise");
    }
    const double ratio = noiseEstimates.getExpectedValue() / noiseVariance;
    if (std::abs(ratio - 1) < 0.01) {
        return "The expected estimate is within 1% of σ².";
    }
    return ratio < 1 ? formatFinding("The estimate is " + formatCount(std::lround(100 * (1 - ratio))) +
                                         "% too low on average",
                                     "the fit follows a part of the noise")
                     : formatFinding("The estimate is " + formatRounded(ratio) + " times σ² on average",
                                     "it includes the error of the model");
}

} // namespace

Figure makeNoiseEstimateFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const NoiseEstimates noiseEstimates = computeNoiseEstimates(scene, request.cache);
    const int datasetCount = static_cast<int>(noiseEstimates.estimates.size());
    const double noiseVariance = scene.data.hasTruth() ? scene.data.noise * scene.data.noise : NAN;
    const double meanEstimate = noiseEstimates.estimates.mean();

    Figure figure;
    addHistogram(figure, makeEstimateAxis(request, noiseEstimates, noiseVariance), noiseEstimates.estimates);
    if (!request.isCompact()) {
        figure.legend.push_back({"Estimates", pens::makeFillPen(ColorRole::ml, barOpacity), Swatch::patch});
    }
    const auto addReferenceLine = [&](const std::string& name, double position, Pen pen) {
        figure.plots.front().add(name, ReferenceLine{Orientation::vertical, position, pen});
        figure.legend.push_back({name, pen});
        figure.description += std::format(" {}: {}.", name, formatRounded(position));
    };
    figure.description =
        std::format("The ML estimates of the noise variance in {}.", formatCount(datasetCount, "data set"));
    addReferenceLine("Mean", meanEstimate, averagePen);
    if (scene.data.hasTruth()) {
        addReferenceLine("Expected", noiseEstimates.getExpectedValue(), expectedPen);
        addReferenceLine("σ²", noiseVariance, pens::truth);
    }
    figure.note = joinSentences({describeNoiseEstimate(noiseEstimates, noiseVariance, request.width < 420),
                                 makeBudgetNote(request, datasetCount)});
    appendSentence(figure.description, figure.note);
    figure.setColumns({{"dataset", makeIntegerRange(1, datasetCount)},
                       {"noise_variance", toValues(noiseEstimates.estimates)},
                       {"expected", Values(datasetCount, noiseEstimates.getExpectedValue())},
                       {"noise", Values(datasetCount, noiseVariance)}});
    return figure;
}

} // namespace basislab
