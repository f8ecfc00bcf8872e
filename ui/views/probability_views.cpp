#include "core/analysis/probability.h"
#include "core/analysis/weight_space.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

constexpr Interval gaussianRange{-4, 4};
constexpr Pen densityLinePen{ColorRole::ml, 2};
constexpr Pen marginalPen{ColorRole::muted, 2};

std::string formatProbability(double probability, ScreeningCondition condition) {
    if (condition == ScreeningCondition::none) {
        return formatRounded(probability, 2);
    }
    return formatRounded(100 * probability, 2) +
           (condition == ScreeningCondition::ill ? "% of the ill" : "% of positives");
}

/// Adds the rectangle of one joint outcome: on the left if `hasDisease`, and at the bottom if `isPositive`.
void addCase(Figure& figure, const ScreeningModel& screening, bool hasDisease, bool isPositive) {
    const double xSplit = screening.computePrior(true);
    const double ySplit = screening.computeLikelihood(true, hasDisease);
    const Interval xRange = hasDisease ? Interval{0, xSplit} : Interval{xSplit, 1};
    const Interval yRange = isPositive ? Interval{0, ySplit} : Interval{ySplit, 1};
    const Values x{xRange.low, xRange.high, xRange.high, xRange.low, xRange.low};
    const Values y{yRange.low, yRange.low, yRange.high, yRange.high, yRange.low};
    const std::string name =
        std::string(hasDisease ? "ill" : "well") + (isPositive ? ", positive" : ", negative");
    const ColorRole colorRole = hasDisease ? ColorRole::bias : ColorRole::variance;
    const double probability = screening.computeConditional(hasDisease, isPositive);
    Plot& plot = figure.plots.front();
    if (probability == 0) {
        plot.add(name, Lines{x, asVector(y), pens::guideLine});
        return;
    }
    // Insert before all labels, because a narrow rectangle's label extends into the adjacent rectangle.
    plot.marks.insert(plot.marks.begin(), {{name, Area{x, y, colorRole, isPositive ? 0.35 : 0.08}},
                                           {name, Lines{x, asVector(y), {colorRole, 1.5}}}});
    const bool isNarrow = hasDisease && xRange.length() < 0.2;
    const double labelX = isNarrow ? xRange.high + 0.02 : xRange.interpolate(0.5);
    const std::string probabilityText = formatProbability(probability, screening.settings.screeningCondition);
    // A rectangle that is too low for two lines of text has its name and its probability side by side.
    const bool isLow = !isNarrow && yRange.length() < 0.2;
    const int xSide = isNarrow ? 1 : 0;
    plot.add(name, Label{labelX, yRange.interpolate(0.5), name, colorRole, isLow ? -1 : xSide, isLow ? 0 : 1,
                         true});
    plot.add(name + " probability", Label{labelX, yRange.interpolate(0.5), probabilityText, colorRole,
                                          isLow ? 1 : xSide, isLow ? 0 : -1, true, TextRole::value});
    appendSentence(figure.description, std::format("The probability of {} is {}.", name, probabilityText));
}

std::string describeNormal(const Normal& normal) {
    return std::format("mean {} and standard deviation {}", formatRounded(normal.mean),
                       formatRounded(normal.stdDev));
}

std::string describeLikelihood(const Samples& sample, double logLikelihood) {
    return sample.size() == 0
               ? ""
               : std::format("The log likelihood of {} is {}.", formatCount(sample.size(), "point"),
                             formatRounded(logLikelihood));
}

Eigen::VectorXd computeDensities(const Normal& normal, const Values& x) {
    return tabulateFunction(x, std::bind_front(&Normal::computeDensity, normal));
}

void addOneSigmaBand(Plot& plot, const Normal& normal) {
    const Values x = makeLinearGrid({normal.mean - normal.stdDev, normal.mean + normal.stdDev}, 101);
    plot.add("within one deviation",
             Band{x, Eigen::VectorXd::Zero(std::ssize(x)), computeDensities(normal, x)});
    plot.add("share", Label{normal.mean, 0.35 * normal.computeDensity(normal.mean), "68% within\nμ ± σ",
                            ColorRole::map, 0, 0, true, TextRole::value});
}

void addDensityLines(Figure& figure, const Normal& normal, const Values& sample) {
    const Samples points{sample, Values(sample.size(), 0)};
    Plot& plot = figure.plots.front();
    plot.add("heights", makeResidualLines(points, computeDensities(normal, sample), densityLinePen));
    plot.add("sample", Dots{points.x, points.t, ColorRole::text, Marker::ring, 10});
    figure.legend.push_back({"Sample", {ColorRole::text}, Swatch::ring});
    figure.legend.push_back({"Density at each point", densityLinePen});
}

/// Draws each marginal density along an edge of `plot`.
void addMarginals(Plot& plot, const BivariateNormal& pair) {
    const Values grid = makeLinearGrid(gaussianRange, 321);
    const auto computeOffsetDensity = [&](const Normal& marginal) {
        return toValues(gaussianRange.low + 2 * computeDensities(marginal, grid).array());
    };
    plot.add("first marginal", Lines{grid, asVector(computeOffsetDensity(pair.first)), marginalPen});
    plot.add("second marginal", Lines{computeOffsetDensity(pair.second), asVector(grid), marginalPen});
}

} // namespace

Figure makeJointProbabilityFigure(const ViewRequest& request) {
    const ScreeningModel screening{request.scene.primers};
    Figure figure;
    figure.addPlot({"Fraction of all people", Interval().withPadding(0.01)},
                   {"Fraction of the ill, or of the well", Interval().withPadding(0.01)});
    std::vector<Column> columns{{"ill"}, {"positive"}, {"joint"}, {"conditional"}};
    for (const bool hasDisease : {true, false}) {
        for (const bool isPositive : {true, false}) {
            addCase(figure, screening, hasDisease, isPositive);
            columns[0].values.push_back(hasDisease ? 1 : 0);
            columns[1].values.push_back(isPositive ? 1 : 0);
            columns[2].values.push_back(screening.computeJoint(hasDisease, isPositive));
            columns[3].values.push_back(screening.computeConditional(hasDisease, isPositive));
        }
    }
    figure.setColumns(columns);
    return figure;
}

Figure makeGaussianFigure(const ViewRequest& request) {
    const Normal normal = BivariateNormal::fromSettings(request.scene.primers).first;
    const Samples sample = drawGaussianSample(request.scene.data, request.scene.primers);
    const Values x = makeLinearGrid(gaussianRange, 641);
    const Eigen::VectorXd density = computeDensities(normal, x);
    // The axis is fixed except for very small σ, so that a wider density is visibly lower.
    const double yMax = std::max(0.85, 1.06 * normal.computeDensity(normal.mean));
    Figure figure{.legend = {{"Gaussian", pens::map}}};
    Plot& plot = figure.addPlot(
        {"x", gaussianRange}, {.label = "Density", .range = {-0.03 * yMax, yMax}, .isHeldDuringDrag = false});
    if (sample.size() == 0) {
        addOneSigmaBand(plot, normal);
    } else {
        addDensityLines(figure, normal, sample.x);
    }
    plot.add("density", Lines{x, density, pens::map}, "Density");
    figure.description = joinSentences({std::format("A Gaussian with {}.", describeNormal(normal)),
                                        describeLikelihood(sample, normal.computeLogLikelihood(sample.x))});
    figure.setColumns({{"x", x}, {"density", toValues(density)}, {"point_x", sample.x}});
    return figure;
}

Figure makeBivariateGaussianFigure(const ViewRequest& request) {
    const BivariateNormal pair = BivariateNormal::fromSettings(request.scene.primers);
    const Gaussian gaussian = pair.toGaussian();
    const Samples sample = drawGaussianSample(request.scene.data, request.scene.primers);
    Figure figure{.legend = {{"Joint density", pens::map}, {"Marginals", marginalPen}}};
    Plot& plot = figure.addPlot({"x₁", gaussianRange}, {"x₂", gaussianRange});
    plot.isSquare = true;
    constexpr double maxOpacity = 0.5;
    plot.add("density", Heatmap{gaussianRange, gaussianRange,
                                maxOpacity * GaussianSurface::fromGaussian(gaussian).rasterize(
                                                 gaussianRange, gaussianRange, 128)});
    std::vector<Column> columns{{"point_x1", sample.x}, {"point_x2", sample.t}};
    for (const int sigmaCount : {1, 2}) {
        const Lines contour =
            makePolyline(computeGaussianContour(gaussian, sigmaCount), {ColorRole::map, 3.0 / sigmaCount});
        const std::string name = std::format("contour{}", sigmaCount);
        plot.add(name, contour);
        columns.push_back({name + "_x1", contour.x});
        columns.push_back({name + "_x2", toValues(contour.y.col(0))});
    }
    addMarginals(plot, pair);
    if (sample.size() > 0) {
        plot.add("sample", Dots{sample.x, sample.t, ColorRole::text, Marker::ring, 7});
        figure.legend.push_back({"Sample", {ColorRole::text}, Swatch::ring});
    }
    figure.description =
        joinSentences({std::format("A Gaussian in which x₁ has {}, x₂ has {}, and their correlation is {}.",
                                   describeNormal(pair.first), describeNormal(pair.second),
                                   formatRounded(pair.correlation)),
                       describeLikelihood(sample, pair.computeLogLikelihood(sample))});
    figure.setColumns(columns);
    return figure;
}

} // namespace basislab
