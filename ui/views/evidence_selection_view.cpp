#include "core/analysis/evidence_sweeps.h"
#include "core/analysis/scores.h"
#include "core/report/diagnostic_messages.h"
#include "ui/views/builders.h"
#include "ui/views/evidence_helpers.h"
#include "ui/views/sweep_plot.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

Readout makeOrderReadout(const Model& model, const OrderSelection& selection) {
    const std::string conditionText = model.followEvidence ? "with α and β tuned" : "at this α and β";
    Readout readout{
        .caption = "Highest evidence, " + conditionText, .value = "No order", .colorRole = ColorRole::map};
    if (!selection.hasUniqueBest()) {
        readout.detailText = selection.prefersConstantModel()
                                 ? "The constant model has a higher evidence."
                                 : formatCount(selection.tieCount, "order") + " have equal evidence.";
        return readout;
    }
    readout.value = "M = " + formatCount(selection.bestOrder);
    readout.detailText = selection.bestOrder == model.order
                             ? "This is the current order."
                             : std::format("Its evidence is {} that of M = {}.",
                                           formatEvidenceRatio(selection.getMaxEvidence() -
                                                               selection.getEvidence(model.order)),
                                           formatCount(model.order));
    readout.action = makeUseSettingAction(getSweptSetting("order"), selection.bestOrder);
    return readout;
}

Readout makePrecisionsReadout(const Data& data, const Model& model, const EvidenceMaximum& maximum) {
    Readout readout{.caption = usesOrder(data, model) ? "Highest evidence, at M = " + formatCount(model.order)
                                                      : "Highest evidence, with these terms",
                    .value = "No maximum",
                    .detailText = "The evidence increases up to a bound of α or β.",
                    .colorRole = ColorRole::map};
    if (maximum.isAtBound) {
        return readout;
    }
    readout.value =
        std::format("α = {},  β = {}", formatRounded(maximum.alpha, 2), formatRounded(maximum.beta, 2));
    readout.detailText =
        std::format("{} sd is 1/√β = {}.", model.standardize ? "The standardized noise" : "The noise",
                    formatRounded(1 / std::sqrt(maximum.beta), 2));
    if (data.hasTruth() && !model.standardize) {
        readout.detailText += std::format(" The true σ is {}.", formatRounded(data.noise));
    }
    if (!model.followEvidence) {
        readout.action = {"Use", [maximum](const Scene& currentScene) {
                              return withPrecisions(currentScene, maximum.alpha, maximum.beta);
                          }};
    }
    return readout;
}

/// Returns the order with the lowest MAP test error, or nullopt if the sweep is unfinished or has no minimum.
std::optional<int> findMinTestErrorOrder(const ViewRequest& request) {
    const SweptSetting& order = getSweptSetting("order");
    const Sweep sweep = Sweep::fromSetting(order, request.scene, request.cache);
    const Values errors = computeErrorCurve(sweep, getFitMethod("map"), ErrorKind::test, request.scene,
                                            request.cache, request.timeSlice)
                              .rms;
    if (request.isUnfinished()) {
        return std::nullopt;
    }
    return findMinErrorIndex(errors, order, getTargetScale(request.scene, request.cache))
        .transform([&](int index) { return static_cast<int>(sweep.values[index]); });
}

std::string describeEvidenceSelection(const OrderSelection& selection, const EvidenceMaximum& maximum) {
    if (maximum.isAtBound) {
        return joinSentences({formatDiagnostic(maximum.diagnostics, "the highest evidence"),
                              "Press Example for data with a clear maximum."});
    }
    if (selection.prefersConstantModel()) {
        return "At this α and β, every order has a lower evidence than the tuned constant model. Change α "
               "and β, or press Example.";
    }
    return selection.tieCount > 1
               ? "The evidence does not distinguish the orders. Press Example for data with a clear maximum."
               : "The evidence is the probability of the data under a model, averaged over the prior. It "
                 "needs no validation set.";
}

} // namespace

Figure makeEvidenceSelectionFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (scene.data.getActivePointCount() == 0) {
        return Figure::fromMessage("The evidence cannot select a model without data points.");
    }
    const EvidenceMaximum maximum = maximizeEvidence(scene.model, *getTrainingContext(scene, request.cache));
    const auto makeOptionalCell = [](bool isKnown, double value) { return Values{isKnown ? value : NAN}; };
    std::vector<Column> columns{{"alpha", makeOptionalCell(!maximum.isAtBound, maximum.alpha)},
                                {"beta", makeOptionalCell(!maximum.isAtBound, maximum.beta)}};
    if (!usesOrder(scene.data, scene.model)) {
        return makeReadoutFigure({makePrecisionsReadout(scene.data, scene.model, maximum)},
                                 "The terms do not use the order M, so the evidence selects only α and β.",
                                 std::move(columns));
    }
    const std::optional<OrderSelection> selection = selectOrderByEvidence(scene, request.cache);
    if (!selection) {
        return makeMissingEvidenceFigure();
    }
    std::vector<Readout> readouts{makeOrderReadout(scene.model, *selection),
                                  makePrecisionsReadout(scene.data, scene.model, maximum)};
    columns.insert(columns.begin(),
                   {"order", makeOptionalCell(selection->hasUniqueBest(), selection->bestOrder)});
    if (hasTestSet(scene)) {
        const std::optional<int> bestTestOrder = findMinTestErrorOrder(request);
        readouts.push_back({.caption = "Lowest test error, for comparison only",
                            .value = bestTestOrder ? "M = " + formatCount(*bestTestOrder) : "…",
                            .detailText = hasTestRows(scene) ? "Do not select a model by the test set."
                                                             : "It is measured on newly sampled points.",
                            .colorRole = ColorRole::test,
                            .detailRole = TextRole::prompt});
        columns.push_back(
            {"test_order", makeOptionalCell(bestTestOrder.has_value(), bestTestOrder.value_or(0))});
    }
    const std::string budgetNote = makeBudgetNote(request);
    Figure figure = makeReadoutFigure(
        std::move(readouts), joinSentences({describeEvidenceSelection(*selection, maximum), budgetNote}),
        std::move(columns));
    // Without a warning, the note only explains the evidence, so exports omit it.
    if (budgetNote.empty() && !maximum.isAtBound && selection->hasUniqueBest()) {
        figure.noteRole = TextRole::prompt;
    }
    return figure;
}

} // namespace basislab
