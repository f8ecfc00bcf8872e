#include "core/analysis/evidence_sweeps.h"
#include "core/base/number_text.h"
#include "core/scene/swept_settings.h"
#include "ui/views/builders.h"
#include "ui/views/evidence_helpers.h"
#include "ui/views/sweep_plot.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// The minimum length of the log evidence axis. A shorter axis would magnify insignificant differences.
constexpr double minEvidenceRange = 2;

/// Returns the log evidence axis. It is truncated below, because the log evidence of very low orders can be
/// thousands less than the maximum.
Axis makeEvidenceAxis(const OrderSelection& selection) {
    const Values& logEvidences = selection.logEvidences;
    const double lowerBound =
        selection.getMaxEvidence() - std::max(40.0, 2 * (selection.getMaxEvidence() - logEvidences.back()));
    Values visibleValues;
    std::ranges::copy_if(logEvidences, std::back_inserter(visibleValues),
                         [&](double value) { return value >= lowerBound; });
    const bool isTruncated = visibleValues.size() < logEvidences.size();
    if (selection.prefersConstantModel()) {
        visibleValues.push_back(selection.constantModelEvidence);
    }
    const Interval range = computeRange(visibleValues);
    const double low = isTruncated ? lowerBound : range.low;
    const double padding = std::max(0.0, minEvidenceRange - (range.high - low)) / 2;
    // Reserve space above the peak for its label.
    return makeLinearAxis("Log evidence",
                          Values{low - padding, range.high + padding + 0.2 * (range.high - low)});
}

std::string describePeak(const OrderSelection& selection) {
    if (selection.tieCount > 1) {
        return selection.tieCount == std::ssize(selection.logEvidences)
                   ? "All orders have equal evidence"
                   : "Several orders have equal evidence";
    }
    const std::string orderText = "M = " + formatCount(selection.bestOrder);
    return selection.prefersConstantModel()
               ? std::format("Maximum at {}, below the constant model", orderText)
               : "Highest evidence: " + orderText;
}

void addConstantModelLevel(Plot& plot, double level) {
    if (plot.y.range.contains(level)) {
        const Lines line{{plot.x.range.low, plot.x.range.high},
                         Eigen::Vector2d::Constant(level),
                         {ColorRole::noise, 1.5, DashStyle::dashed}};
        plot.add("noise", line, "The constant model: order 0, with α and β that maximize its evidence");
        plot.add("noise name", line.makeLabel("constant model", 0.55));
    }
}

} // namespace

Figure makeEvidenceOrderFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (scene.data.getActivePointCount() == 0) {
        return Figure::fromMessage(
            "With no points, every order has the same evidence. Add points, or press Example.");
    }
    if (!usesOrder(scene.data, scene.model)) {
        return makeEvidenceBaseFigure(
            "The terms do not use the order M, so every order has the same evidence.");
    }
    const std::optional<OrderSelection> selection = selectOrderByEvidence(scene, request.cache);
    if (!selection) {
        return makeMissingEvidenceFigure();
    }
    const Values& logEvidences = selection->logEvidences;
    const Values& orders = selection->orders;
    const double peak = selection->getMaxEvidence();

    Figure figure = makeEvidenceBaseFigure();
    const SweepPlot sweep(request, figure, makeSweepAxis(getSweptSetting("order"), scene, orders), orders,
                          makeEvidenceAxis(*selection));
    Plot& plot = sweep.plot();
    addConstantModelLevel(plot, selection->constantModelEvidence);
    sweep.addLine("evidence", logEvidences, {ColorRole::map, 2.5}, "Evidence");
    sweep.addMarkers("evidence", logEvidences, ColorRole::map, Marker::disc);
    if (selection->hasUniqueBest()) {
        sweep.addHighlight("best", selection->bestOrder, peak, ColorRole::map);
        sweep.addComplexityLabels();
    }
    const std::string peakText = describePeak(*selection);
    plot.add("best",
             Label{selection->tieCount == std::ssize(orders) ? orders.back() / 2 : selection->bestOrder,
                   plot.y.fromFraction(plot.y.toFraction(peak) + 14 / request.height), peakText,
                   ColorRole::map, 0, 1, !sweep.isSmall()},
             MarkRole::optimum);
    figure.description =
        std::format("Log evidence against the order. {}, with {}; the current order has {}.", peakText,
                    formatRounded(peak, 4), formatRounded(selection->getEvidence(scene.model.order), 4));
    figure.setColumns({{"order", orders}, {"log_evidence", logEvidences}});
    return figure;
}

} // namespace basislab
