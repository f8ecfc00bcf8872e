#include "core/analysis/primers.h"
#include "core/base/number_text.h"
#include "core/scene/parameter.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>
#include <set>

namespace basislab {
namespace {

constexpr std::array<Pen, 2> classPens{{{ColorRole::bias, 3}, {ColorRole::variance, 3, DashStyle::dashed}}};

Figure makeClassPriorFigure(const TwoClassModel& classModel) {
    Figure figure;
    Plot& plot = figure.addPlot(makeIntegerAxis("Class", 1, 2), {"Prior probability", {0, 1.1}});
    for (int k = 0; k < 2; ++k) {
        const double prior = classModel.priors.at(k);
        const ColorRole colorRole = classPens.at(k).colorRole;
        const std::string text = std::format("p({}) = {}", k == 0 ? "C₁" : "C₂", formatRounded(prior, 2));
        plot.add(std::format("prior{}", k + 1), Bars{{k + 1.0}, {prior}, 0.5, colorRole, 0.6});
        plot.add("prior", Label{k + 1.0, prior, text, colorRole, 0, 1, true, TextRole::value});
        appendSentence(figure.description, text + ".");
    }
    figure.setColumns({{"class", {1, 2}}, {"prior", {classModel.priors[0], classModel.priors[1]}}});
    return figure;
}

/// Reduces the complete decision `figure` to the plots of `stage`, without the boundary and the error rate.
void restrictToStage(Figure& figure, DecisionStage stage) {
    if (stage == DecisionStage::likelihood) {
        figure.plots.resize(1);
        figure.description = "The density of x in each of the two classes.";
    } else {
        figure.plots.erase(figure.plots.begin());
        figure.description = "The likelihood times the prior, and the posterior, of each of the two classes.";
    }
    figure.legend.resize(classPens.size());
    for (Plot& plot : figure.plots) {
        std::erase_if(plot.marks,
                      [](const Mark& mark) { return !std::holds_alternative<Lines>(mark.shape); });
    }
}

} // namespace

Figure makeCoinFigure(const ViewRequest& request) {
    const CoinFlips coinFlips = flipCoin(request.scene.data, request.scene.primers);
    const Values mu = makeLinearGrid({0, 1}, 601);
    Figure figure;
    Plot& plot = figure.addPlot({"μ, the probability of heads", {-0.01, 1.01}}, {});
    std::vector<Column> columns{{"mu", mu}};
    Values peaks{0};
    const auto addDensity = [&](const std::string& name, const std::string& label,
                                const BetaDistribution& beta, Pen pen) {
        const Eigen::VectorXd densities =
            tabulateFunction(mu, [&](double position) { return beta.computeDensity(position); });
        plot.add(name, Lines{mu, densities, pen}, label);
        figure.legend.push_back({label, pen});
        columns.push_back({name, toValues(densities)});
        peaks.push_back(1.1 * densities.maxCoeff());
    };
    addDensity("prior", "Prior", coinFlips.prior, {ColorRole::muted, 2.5, DashStyle::dashed});
    addDensity("likelihood", "Likelihood", coinFlips.getNormalizedLikelihood(),
               {ColorRole::ml, 3, DashStyle::dashDot});
    addDensity("posterior", "Posterior", coinFlips.getPosterior(), pens::map);
    plot.add("posterior", Band{mu, Eigen::VectorXd::Zero(std::ssize(mu)), asVector(columns.back().values)});
    plot.y = makeLinearAxis("Density", peaks);
    plot.y.isHeldDuringDrag = false;

    figure.note = std::format("{} and {}.", formatCount(coinFlips.headCount, "head"),
                              formatCount(coinFlips.tailCount, "tail"));
    figure.description = figure.note;
    double labelYFraction = 0.9;
    for (const auto& [name, position, pen] :
         {std::tuple("True μ", request.scene.primers.headsProbability, pens::noiseLevel),
          {"ML", coinFlips.getNormalizedLikelihood().computeMode(), {ColorRole::ml, 1.5}},
          {"MAP", coinFlips.getPosterior().computeMode(), {ColorRole::map, 1.5}},
          {"Predictive", coinFlips.getPosterior().computeMean(), {ColorRole::map, 2.5, DashStyle::dotted}}}) {
        const std::string text = std::format("{} {}", name, formatRounded(position, 2));
        plot.marks.insert(plot.marks.begin(), {name, ReferenceLine{Orientation::vertical, position, pen}});
        figure.legend.push_back({name, pen});
        plot.add(name, Label{position, plot.y.fromFraction(labelYFraction), text, pen.colorRole,
                             position > 0.85 ? -1 : 1, 0, false, TextRole::value});
        figure.description += std::format(" {}.", text);
        labelYFraction -= 0.06;
    }
    figure.setColumns(columns);
    return figure;
}

Figure makeDecisionFigure(const ViewRequest& request) {
    const TwoClassModel classModel(request.scene.primers);
    const DecisionStage stage = request.scene.primers.decisionStage;
    if (stage == DecisionStage::prior) {
        return makeClassPriorFigure(classModel);
    }
    const Values x = makeLinearGrid({-6, 6}, 481);
    const Pen boundaryPen{ColorRole::text, 2, DashStyle::dotted};
    const double yMax = 0.45 / std::min(1.0, classModel.stdDevs[1]);
    const std::string errorPercent = formatRounded(100 * classModel.computeBayesError(), 2);
    Figure figure{.legend = {{"Class 1", classPens[0]},
                             {"Class 2", classPens[1]},
                             {"Boundary", boundaryPen},
                             {std::format("Misclassification rate: {}%", errorPercent),
                              pens::makeFillPen(ColorRole::muted, 0.3), Swatch::patch}}};
    std::vector<Column> columns{{"x", x}};
    const auto addClassPlot = [&](const std::string& name, const std::string& title, double axisMaximum,
                                  auto computeDensity) {
        Plot& plot = figure.addPlot({"x", {-6, 6}}, {.range = {0, axisMaximum}, .isHeldDuringDrag = false});
        plot.title = title;
        for (int k = 0; k < 2; ++k) {
            const Eigen::VectorXd densities =
                tabulateFunction(x, std::bind_front(computeDensity, classModel, k));
            columns.push_back({name + std::to_string(k + 1), toValues(densities)});
            plot.add(columns.back().name, Lines{x, densities, classPens.at(k)},
                     "Class " + formatCount(k + 1));
        }
    };
    addClassPlot("likelihood", "Likelihood", yMax, &TwoClassModel::computeLikelihood);
    addClassPlot("joint", "Likelihood × prior", yMax, &TwoClassModel::computeJoint);
    addClassPlot("posterior", "Posterior", 1.03, &TwoClassModel::computePosterior);
    Plot& jointPlot = figure.plots[1];
    const Eigen::VectorXd errorDensities = tabulateFunction(x, [&](double position) {
        return std::min(classModel.computeJoint(0, position), classModel.computeJoint(1, position));
    });
    jointPlot.marks.insert(
        jointPlot.marks.begin(),
        {"mistakes", Band{x, Eigen::VectorXd::Zero(std::ssize(x)), errorDensities, ColorRole::muted, 0.3}});
    figure.description = std::format(
        "Choosing the class with the higher posterior probability is wrong in {}% of cases.", errorPercent);
    for (const double boundary : classModel.findDecisionBoundaries()) {
        const ReferenceLine line{Orientation::vertical, boundary, boundaryPen};
        jointPlot.add("boundary", line);
        figure.plots.back().add("boundary", line);
        figure.description += std::format(" A boundary lies at {}.", formatRounded(boundary));
    }
    if (stage != DecisionStage::decision) {
        restrictToStage(figure, stage);
    }
    figure.setColumns(columns);
    return figure;
}

Figure makeDimensionsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    constexpr int maxPlottedInputCount = 100;
    const Values inputCounts = makeIntegerRange(1, maxPlottedInputCount);
    const std::set<int> orders{1, 2, 3, 5, 9, scene.model.order};
    Figure figure;
    Plot& plot = figure.addPlot(
        makeIntegerAxis("Inputs D", 0, maxPlottedInputCount),
        makeLogAxis("Coefficients", Values{1.1, countCoefficients(maxPlottedInputCount, *orders.rbegin())},
                    40));
    plot.y.isHeldDuringDrag = false;
    plot.add("present",
             ReferenceLine{Orientation::vertical, 1.0 * scene.primers.inputCount, pens::currentValue},
             MarkRole::currentSetting);
    std::vector<Column> columns{{"inputs", inputCounts}};
    for (const int order : orders) {
        const Eigen::VectorXd coefficientCounts = tabulateFunction(
            inputCounts, [&](double d) { return countCoefficients(static_cast<int>(d), order); });
        const Pen pen = order == scene.model.order ? Pen{ColorRole::text, 3}
                                                   : Pen{ColorRole::muted, 1.5, DashStyle::solid, 0.6};
        columns.push_back({std::format("order_{}", order), toValues(coefficientCounts)});
        plot.add(columns.back().name, Lines{inputCounts, coefficientCounts, pen}, "Coefficients");
        plot.add("order", Label{maxPlottedInputCount, coefficientCounts(maxPlottedInputCount - 1),
                                std::format("M = {}", order), pen.colorRole, -1, 0, false, TextRole::value});
    }
    const double currentCoefficientCount = countCoefficients(scene.primers.inputCount, scene.model.order);
    figure.description = std::format(
        "Order {} in {} has {}.", scene.model.order, formatCount(scene.primers.inputCount, "input"),
        currentCoefficientCount < 1e15 ? formatCount(std::llround(currentCoefficientCount), "coefficient")
                                       : formatRounded(currentCoefficientCount) + " coefficients");
    figure.note = figure.description;
    plot.add(
        "count",
        Dots{{1.0 * scene.primers.inputCount}, {currentCoefficientCount}, ColorRole::text, Marker::ring, 13});
    figure.setColumns(columns);
    figure.interaction.setOnPress([](const Scene& currentScene, const PointerState& pointer) {
        return withParameter(currentScene, "inputs",
                             std::clamp<double>(std::round(pointer.x), 1, maxPlottedInputCount));
    });
    return figure;
}

} // namespace basislab
