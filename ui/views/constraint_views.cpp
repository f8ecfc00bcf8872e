#include "core/analysis/constraint.h"
#include "core/analysis/penalty_path.h"
#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/report/diagnostic_messages.h"
#include "core/solvers/free_intercept.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr Pen tangentContourPen{ColorRole::ml, 2.5};
constexpr int contourCountPerSide = 4;

/// A penalized fit in the plane of the scene's weight pair.
struct PenaltySlice {
    double q;
    Weights weights;
    ConstraintSlice plane;

    /// Returns the half-width of a plot centered on zero that covers the constraint region, and the
    /// unpenalized minimum up to six times the region's radius.
    double computeHalfExtent() const {
        const double radius = plane.computeRadius();
        const double centerMagnitude = plane.getCenter().cwiseAbs().maxCoeff();
        const double halfExtent =
            1.2 * std::max(radius, radius > 0 ? std::min(centerMagnitude, 6 * radius) : centerMagnitude);
        return halfExtent > 1e-290 && halfExtent < 1e290 ? halfExtent : 1;
    }

    /// Returns whether the solution is visibly displaced from the unpenalized minimum.
    bool hasVisibleShrinkage() const {
        return (plane.getCenter() - plane.solution()).stableNorm() >= computeHalfExtent() / 50;
    }
};

struct PenaltySlices {
    std::vector<PenaltySlice> items; ///< Empty if no slice can be computed.
    Figure fallbackFigure;           ///< Explains why `items` is empty.
    std::pair<int, int> weightPair;  ///< The scene's pair, with a free intercept replaced.
    /// The number of other penalized weights, which are fixed at their fitted values.
    int heldWeightCount = 0;
};

/// Returns the scene's weight pair, with a free intercept, which is not constrained, replaced by the first
/// penalized weight that is not in the pair.
std::pair<int, int> selectPenalizedPair(const Scene& scene) {
    const auto [first, second] = scene.getWeightPair();
    if (scene.model.featureSettings.intercept != Intercept::free || std::min(first, second) > 0) {
        return {first, second};
    }
    if (first + second == 1) {
        return {first + 1, second + 1};
    }
    return {std::max(first, 1), std::max(second, 1)};
}

/// Returns a slice for each q in `exponents`, at the scene's λ.
PenaltySlices computePenaltySlices(const ViewRequest& request, const Values& exponents) {
    Scene scene = request.scene;
    const bool hasFreeIntercept = scene.model.featureSettings.intercept == Intercept::free;
    const int penalizedCount = scene.getWeightCount() - (hasFreeIntercept ? 1 : 0);
    if (penalizedCount < 2) {
        return {.fallbackFigure = Figure::fromMessage(std::format(
                    "This view needs two weights{}: {}, or press Example.",
                    hasFreeIntercept ? " besides the free intercept" : "",
                    scene.model.featureSettings.terms.empty() ? "increase the order" : "add a term"))};
    }
    const Ref<ReducedProblem> problem = getTrainingContext(scene, request.cache)->getProblem();
    if (problem->pointCount == 0) {
        return {.fallbackFigure = Figure::fromMessage(
                    "The error cannot be drawn without data points. Add points, or press Example.")};
    }
    PenaltySlices slices{.weightPair = selectPenalizedPair(scene), .heldWeightCount = penalizedCount - 2};
    // A free intercept is not fixed: it minimizes the error at each point of the plane.
    const CenteredProblem centeredProblem(*problem);
    for (const double q : exponents) {
        scene.model.q = q;
        const Ref<IterativeFit> fit = getRegularizedFit(scene, request.cache);
        if (!fit->weights) {
            return {.fallbackFigure = makeMissingFitFigure(getFitMethod(q == 2 ? "map" : "penalized"),
                                                           fit->diagnostics, scene)};
        }
        slices.items.push_back(
            {q, *fit->weights, {centeredProblem.problem, *fit->weights, slices.weightPair, q}});
    }
    return slices;
}

/// The visible square of the weight plane.
struct SliceWindow {
    Eigen::Vector2d center;
    double halfExtent;
};

/// Returns the visible square of the weight plane. With only two weights the contours are centered on the ML
/// weights, which are independent of λ. The window is then derived from them, so it does not move with λ.
SliceWindow computeSliceWindow(const PenaltySlices& allSlices) {
    const std::vector<PenaltySlice>& slices = allSlices.items;
    const ConstraintSlice& firstSlice = slices.front().plane;
    const double maxMagnitude = firstSlice.getCenter().cwiseAbs().maxCoeff();
    if (allSlices.heldWeightCount == 0 && firstSlice.hasUniqueCenter() && maxMagnitude > 1e-290 &&
        maxMagnitude < 1e290) {
        return {0.2 * firstSlice.getCenter(), 1.3 * maxMagnitude};
    }
    const double halfExtent = std::max(slices.front().computeHalfExtent(), slices.back().computeHalfExtent());
    return {Eigen::Vector2d::Zero(), computeAxisLimit(halfExtent)};
}

Axis makeSliceAxis(const Scene& scene, int j, double center, double halfExtent) {
    // Round the bounds, so that rounding error in the ML weights does not change the axis.
    const auto roundValue = [](double value) { return parseNumber(formatRounded(value, 6)).value_or(value); };
    return {formatWeightName(scene, j), {roundValue(center - halfExtent), roundValue(center + halfExtent)}};
}

void addErrorContours(Plot& plot, const ConstraintSlice& slice, double halfExtent) {
    for (int index = -contourCountPerSide; index <= contourCountPerSide; ++index) {
        const Outline contour = slice.computeContour(index, halfExtent / 9, halfExtent);
        if (index == 0) {
            const Lines line = makeLines(contour, tangentContourPen);
            plot.add("touching", line, "The minimum error in the constraint region");
            plot.add("error name", line.makeLabel("error contour", plot.x.toFraction(slice.getCenter()(0))));
        } else {
            plot.add("contour",
                     makeLines(contour, {ColorRole::ml, 1.2, DashStyle::solid, 0.5 - 0.09 * std::abs(index)}),
                     index < 0 ? "A lower error, outside the constraint region" : "A higher error");
        }
    }
}

void addSolution(Plot& plot, const WeightNames& names, std::pair<int, int> weightPair,
                 const PenaltySlice& slice) {
    const Eigen::Vector2d& w = slice.plane.solution();
    const ColorRole colorRole = pens::getPenaltyColorRole(slice.q);
    plot.add("halo", makeDots(w, ColorRole::background, Marker::disc, 15));
    plot.add("solution", makeDots(w, colorRole, Marker::disc, 12));
    const auto formatZeroPrefix = [&](double weight, int j) {
        return weight == 0 ? names.formatWeight(j) + " = " : "";
    };
    const std::string zeroPrefix =
        formatZeroPrefix(w(0), weightPair.first) + formatZeroPrefix(w(1), weightPair.second);
    const Eigen::Vector2d offset = w - slice.plane.getCenter();
    plot.add(zeroPrefix.empty() ? "fit" : "zero",
             Label{w(0), w(1), zeroPrefix.empty() ? "fit" : std::format("fit: {}0", zeroPrefix), colorRole,
                   offset(0) < 0 ? -1 : 1, offset(1) < 0 ? -1 : 1, true,
                   zeroPrefix.empty() ? TextRole::annotation : TextRole::value});
}

std::string describeConstraintShape(double q) {
    if (q == 1) {
        return ": a diamond";
    }
    return q == 2 ? ": a circle" : "";
}

void addSlice(Figure& figure, const Scene& scene, const PenaltySlices& slices, const PenaltySlice& slice,
              const SliceWindow& window) {
    const auto [xWeightIndex, yWeightIndex] = slices.weightPair;
    const WeightNames names(scene);
    Plot& plot = figure.addPlot(makeSliceAxis(scene, xWeightIndex, window.center(0), window.halfExtent),
                                makeSliceAxis(scene, yWeightIndex, window.center(1), window.halfExtent));
    const ColorRole colorRole = pens::getPenaltyColorRole(slice.q);
    plot.isSquare = true;
    plot.title = getPenaltyName(scene.model, slice.q) + describeConstraintShape(slice.q);
    plot.titleColorRole = colorRole;
    plot.add("axis", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    plot.add("axis", ReferenceLine{Orientation::vertical, 0, pens::guideLine});
    const Lines boundary = makeLines(slice.plane.computeBallOutline(), {colorRole, 2.5});
    plot.add("ball", boundary.makeFill(0.2));
    plot.add("ball", boundary, "The boundary of the constraint region");
    addErrorContours(plot, slice.plane, window.halfExtent);
    addSolution(plot, names, slices.weightPair, slice);
    const Eigen::Vector2d center = slice.plane.getCenter();
    if (slice.plane.hasUniqueCenter()) {
        plot.add("centre", makeDots(center, ColorRole::ml, Marker::diamond, 11));
        if (plot.contains(center)) {
            plot.add("centre",
                     Label{center(0), center(1), slices.heldWeightCount == 0 ? "ML" : "minimum error",
                           ColorRole::ml, 1, 1, true});
        }
    }
    plot.add("ball name", boundary.makeLabel("constraint region", center(0) < 0 ? 0.75 : 0.25));
    appendSentence(
        figure.description,
        std::format("A contour of the error touches the constraint region of q = {} at {} = {}, {} = {}.",
                    formatRounded(slice.q), names.formatWeight(xWeightIndex),
                    formatRounded(slice.plane.solution()(0)), names.formatWeight(yWeightIndex),
                    formatRounded(slice.plane.solution()(1))));
}

std::vector<Column> makeConstraintColumns(const ConstraintSlice& slice, double halfExtent) {
    const Outline ballOutline = slice.computeBallOutline();
    const Outline tangentContour = slice.computeContour(0, 0, halfExtent);
    return {{"solution_across", {slice.solution()(0)}},
            {"solution_up", {slice.solution()(1)}},
            {"centre_across", {slice.getCenter()(0)}},
            {"centre_up", {slice.getCenter()(1)}},
            {"ball_across", ballOutline.x},
            {"ball_up", ballOutline.y},
            {"contour_across", tangentContour.x},
            {"contour_up", tangentContour.y}};
}

Figure makeSlicesFigure(const ViewRequest& request, const Values& exponents) {
    const Scene& scene = request.scene;
    const PenaltySlices slices = computePenaltySlices(request, exponents);
    if (slices.items.empty()) {
        return slices.fallbackFigure;
    }
    const SliceWindow window = computeSliceWindow(slices);
    Figure figure;
    for (const PenaltySlice& slice : slices.items) {
        addSlice(figure, scene, slices, slice, window);
    }
    if (slices.heldWeightCount > 0) {
        figure.note = std::format("This slice holds {} fixed at the solution.",
                                  formatCount(slices.heldWeightCount, "other weight"));
    }
    // With two slices, `makePenaltyWeightsFigure` shows this message instead.
    if (exponents.size() == 1 && !slices.items.front().hasVisibleShrinkage()) {
        appendSentence(figure.note, "Increase λ to see the shrinkage.");
    }
    appendSentence(figure.description, figure.note);
    figure.getColumns = [allSlices = slices.items, halfExtent = window.halfExtent] {
        std::vector<Column> columns;
        for (const PenaltySlice& slice : allSlices) {
            const std::string prefix = slice.q == 1 ? "lasso_" : "ridge_";
            for (const Column& column : makeConstraintColumns(slice.plane, halfExtent)) {
                columns.push_back({(allSlices.size() > 1 ? prefix : "") + column.name, column.values});
            }
        }
        return columns;
    };
    return figure;
}

/// Returns an action that multiplies α by exp(`step`). The slider spans so many decades that the relevant
/// range of α is only a few pixels wide.
Action makePenaltyStepAction(std::string label, double step) {
    return {std::move(label), [step](const Scene& currentScene) {
                const Interval limits = getParameter("alpha").limits;
                return withParameter(
                    currentScene, "alpha",
                    std::clamp(currentScene.model.alpha * std::exp(step), limits.low, limits.high));
            }};
}

Readout makeWeightPairReadout(const WeightNames& names, std::pair<int, int> weightPair,
                              const std::string& caption, const Values& weights, ColorRole colorRole) {
    const auto formatWeight = [&](int j) {
        return std::format("{} = {}", names.formatWeight(j), formatRounded(weights[j], 2));
    };
    const auto zeroCount = std::ranges::count(weights, 0.0);
    return {.caption = caption,
            .value = std::format("{},  {}", formatWeight(weightPair.first), formatWeight(weightPair.second)),
            .detailText =
                std::format("Exactly zero: {} of {}.", zeroCount == 0 ? "none" : formatCount(zeroCount),
                            formatCount(std::ssize(weights), "weight")),
            .colorRole = colorRole};
}

std::string describePenaltyEffect(const PenaltySlices& slices) {
    const PenaltySlice& lasso = slices.items.front();
    const PenaltySlice& ridge = slices.items.back();
    const auto zeroCount = (lasso.plane.solution().array() == 0).count();
    if (!lasso.hasVisibleShrinkage() && !ridge.hasVisibleShrinkage()) {
        const std::string reason =
            slices.heldWeightCount > 0
                ? "With the other weights fixed, the penalty has almost no effect on these two."
                : "The penalty is too weak to move the solution away from ML.";
        return reason + " Increase ln λ, or press Example.";
    }
    if (zeroCount == 2) {
        return "The constraint region has shrunk to a point, so both weights are zero. Decrease ln λ, or "
               "press Example.";
    }
    return zeroCount == 1 ? "The error contour touches the L1 region at a corner, where a weight is zero. "
                            "The L2 region has no corners."
                          : "The error contour touches the L1 region on an edge. Increase ln λ to move the "
                            "solution to a corner.";
}

} // namespace

Figure makeConstraintFigure(const ViewRequest& request) {
    return makeSlicesFigure(request, {request.scene.model.q});
}

Figure makeLassoRidgeFigure(const ViewRequest& request) {
    Figure figure = makeSlicesFigure(request, {1, 2});
    if (!figure.plots.empty()) {
        figure.actions = {makePenaltyStepAction("Weaker penalty", -0.3),
                          makePenaltyStepAction("Stronger penalty", 0.3)};
    }
    return figure;
}

Figure makePenaltyWeightsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const PenaltySlices slices = computePenaltySlices(request, {1, 2});
    if (slices.items.empty()) {
        return slices.fallbackFigure;
    }
    const Ref<FitResult> ml = getFitResult(getFitMethod("ml"), scene, request.cache);
    const WeightNames names(scene);
    const std::string mlName = "Least squares (ML)";
    std::vector<Column> columns{{"ml", ml->weights ? toValues(ml->weights->getValues().col(0)) : Values()}};
    std::vector<Readout> readouts{
        ml->weights
            ? makeWeightPairReadout(names, slices.weightPair, mlName, columns.back().values, ColorRole::ml)
            : Readout{"", mlName, formatRounded(NAN), formatDiagnostic(ml->diagnostics, "ML"),
                      ColorRole::ml}};
    for (const PenaltySlice& slice : slices.items) {
        columns.push_back({slice.q == 1 ? "lasso" : "ridge", toValues(slice.weights.getValues().col(0))});
        readouts.push_back(makeWeightPairReadout(names, slices.weightPair,
                                                 getPenaltyName(scene.model, slice.q), columns.back().values,
                                                 pens::getPenaltyColorRole(slice.q)));
    }
    Figure figure = makeReadoutFigure(
        std::move(readouts),
        joinSentences({names.isStandardized() ? "These weights are in standardized units." : "",
                       describePenaltyEffect(slices)}),
        std::move(columns));
    figure.noteRole = names.isStandardized() ? TextRole::annotation : TextRole::prompt;
    return figure;
}

} // namespace basislab
