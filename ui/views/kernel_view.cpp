#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/scene/parameter.h"
#include "core/solvers/equivalent_kernel.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr int maxKernelPointCount = 100;

/// Returns a y axis that covers the median kernel peak, doubled until it covers the kernel at `x`, so that
/// the axis rarely changes when the pointer moves.
Axis makeKernelAxis(const Posterior& posterior, const EquivalentKernel& kernel, Interval span, double x) {
    Values grid = makeLinearGrid(span, 41);
    Values peaks = toValues(computeKernelDiagonal(posterior, grid));
    std::ranges::replace_if(peaks, [](double peak) { return std::isnan(peak); }, 0);
    std::nth_element(peaks.begin(), peaks.begin() + 20, peaks.end());
    const double defaultTop = computeAxisLimit(1.5 * peaks[20]);
    grid.push_back(x);
    const Interval requiredRange = computeRange(toValues(kernel.evaluate(x, grid)));
    const double overflowRatio = 1.1 * std::max(requiredRange.high, -3 * requiredRange.low) / defaultTop;
    const double yMax = defaultTop * std::exp2(std::max(0.0, std::ceil(std::log2(overflowRatio))));
    return {"k", std::isnormal(yMax) ? Interval{-yMax / 3, yMax} : Interval{-0.5, 1}};
}

} // namespace

Figure makeKernelFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (!scene.data.isUnivariate()) {
        return Figure::fromMessage(
            "The equivalent kernel is drawn along x, so it needs exactly one numeric input.");
    }
    const LinearModel fit = getLinearModel(scene, request.cache);
    if (!fit.posterior->isAccurate) {
        return makeMissingFitFigure(getFitMethod("map"), {{DiagnosticCode::precisionExhausted}}, scene);
    }
    const double x =
        request.hoverState.x.value_or(scene.data.domain.interpolate(scene.display.kernelPosition));
    const EquivalentKernel kernel(*fit.problem, fit.points->x, *fit.posterior, scene.model.getPrior(),
                                  scene.model.beta);

    Figure figure;
    const CurvePlot curves(request, figure);
    Plot& plot = curves.plot();
    plot.y = makeKernelAxis(*fit.posterior, kernel, curves.span(), x);
    const SampledCurves sampledKernel = curves.sampleInViewport(
        [&](std::span<const double> inputs) -> Eigen::MatrixXd { return kernel.evaluate(x, inputs); });
    plot.add("kernel area", Band{sampledKernel.x, sampledKernel.y.cwiseMin(0), sampledKernel.y.cwiseMax(0),
                                 ColorRole::map, 0.12});
    plot.add("zero", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    plot.add("probe", ReferenceLine{Orientation::vertical, x, pens::currentValue});
    plot.add("kernel", Lines{sampledKernel.x, sampledKernel.y, pens::map}, "Equivalent kernel");

    // An `x` that is large relative to the domain, such as a year, needs more digits.
    const double digitCount = 3 + std::log10(std::max(1.0, std::abs(x) / scene.data.domain.length()));
    const std::string xText = formatRounded(x, static_cast<int>(std::min(digitCount, 17.0)));
    plot.labelLastCurve(std::format("k({}, x)", xText), plot.x.toFraction(x));
    figure.description = std::format(
        "The equivalent kernel is the coefficient of a target at each x in the MAP prediction at {}.", xText);
    std::vector<Column> columns{{"x", sampledKernel.x}, {"kernel", toValues(sampledKernel.y.col(0))}};
    if (const Values& points = fit.points->x; points.empty()) {
        figure.note = "With no data points, the kernel is β times the prior covariance.";
    } else if (points.size() <= maxKernelPointCount) {
        const Values kernelWeights = toValues(kernel.evaluate(x, points));
        if (asVector(kernelWeights).hasNaN()) {
            return makeMissingFitFigure(getFitMethod("map"), {{DiagnosticCode::precisionExhausted}}, scene);
        }
        const std::string sumText = formatRounded(asVector(kernelWeights).sum());
        plot.add("points", Dots{points, kernelWeights, ColorRole::text, Marker::ring,
                                0.65 * computeRingSize(fit.points->size())});
        figure.legend.push_back({"Sum over the points: " + sumText, {ColorRole::text}, Swatch::ring});
        figure.description += std::format(" Over the points it sums to {}.", sumText);
        columns.insert(columns.end(), {{"point_x", points}, {"point_kernel", kernelWeights}});
    }
    figure.setColumns(columns);

    figure.interaction.isZoomable = false;
    figure.interaction.hint = "Hover to move the kernel · Click to fix its position";
    figure.interaction.computeHoverState = [](const PointerState& pointer) {
        return HoverState{.x = pointer.x};
    };
    figure.interaction.setOnPress([](const Scene& currentScene, const PointerState& pointer) {
        return withParameter(currentScene, "probe",
                             std::clamp(currentScene.data.domain.toFraction(pointer.x), 0.0, 1.0));
    });
    return figure;
}

} // namespace basislab
