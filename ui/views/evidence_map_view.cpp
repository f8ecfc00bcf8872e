#include "core/analysis/evidence_sweeps.h"
#include "core/base/number_text.h"
#include "core/report/diagnostic_messages.h"
#include "core/scene/parameter.h"
#include "ui/views/builders.h"
#include "ui/views/evidence_helpers.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <format>
#include <ranges>

namespace basislab {
namespace {

/// Returns an axis that is linear in the exponent. A logarithmic axis would clamp values below its range.
Axis makeExponentAxis(const std::string& label, Interval decades) {
    return {.label = label, .range = decades, .hasIntegerTicks = true};
}

/// Returns the lowest y at which `contour` crosses `x` below `y`, or NaN if it does not.
double findCrossingBelow(const EvidenceContour& contour, double x, double y) {
    double minY = NAN;
    for (const Outline& outline : contour.outlines) {
        for (std::size_t k = 1; k < outline.x.size(); ++k) {
            const double fraction = Interval{outline.x[k - 1], outline.x[k]}.toFraction(x);
            const double crossingY = std::lerp(outline.y[k - 1], outline.y[k], fraction);
            if (fraction >= 0 && fraction <= 1 && crossingY < y) {
                minY = std::fmin(minY, crossingY);
            }
        }
    }
    return minY;
}

void addEvidenceContours(Plot& plot, const EvidenceMap& map, DragHandle peak, double height) {
    for (const EvidenceContour& contour : map.contours) {
        for (const Outline& outline : contour.outlines) {
            plot.add("level", Area{outline.x, outline.y, ColorRole::map, 0.13});
            plot.add("level", makeLines(outline, {ColorRole::map, 1, DashStyle::solid, 0.55}),
                     std::format("{} below the maximum: the data are {} less probable",
                                 formatCount(std::llround(contour.logEvidenceGap)),
                                 formatEvidenceRatio(contour.logEvidenceGap)));
        }
    }
    const double labelSpacing = plot.y.range.length() * 16 / std::max(height - 70, 16.0);
    double previousLabelY = peak.y;
    for (const EvidenceContour& contour : std::views::reverse(map.contours)) {
        const double y = findCrossingBelow(contour, peak.x, peak.y);
        if (y < previousLabelY - labelSpacing && y > plot.y.range.low + labelSpacing / 2) {
            previousLabelY = y;
            plot.add("drop", Label{peak.x, y, "−" + formatCount(std::llround(contour.logEvidenceGap)),
                                   ColorRole::text, 0, 0, false, TextRole::value});
        }
    }
}

/// Returns `scene` with α and β from `pointer`, or from `maximum` if that is within `hitRadius` / 2.
Scene withPointerPrecisions(const Scene& scene, const PointerState& pointer, const EvidenceMaximum& maximum) {
    const bool shouldSnap =
        pointer.computePixelDistance(std::log10(maximum.alpha), std::log10(maximum.beta)) < hitRadius / 2;
    return shouldSnap ? withPrecisions(scene, maximum.alpha, maximum.beta)
                      : withPrecisions(scene, std::pow(10, pointer.x), std::pow(10, pointer.y));
}

} // namespace

Figure makeEvidenceMapFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (scene.data.getActivePointCount() == 0) {
        return Figure::fromMessage("With no points, every α and β has the same evidence.");
    }
    const Ref<EvidenceMap> map = getEvidenceMap(scene, request.cache);
    const EvidenceMaximum& maximum = map->maximum;
    const double currentLogEvidence = map->evaluate(scene.model.alpha, scene.model.beta);

    Figure figure = makeEvidenceBaseFigure();
    Plot& plot = figure.addPlot(makeExponentAxis("Prior precision, log₁₀ α", map->log10AlphaRange),
                                makeExponentAxis("Noise precision, log₁₀ β", map->log10BetaRange));
    plot.title = "Log evidence, relative to its maximum";
    const DragHandle peak{0, std::log10(maximum.alpha), std::log10(maximum.beta)};
    addEvidenceContours(plot, *map, peak, request.height);
    const Eigen::Vector2d current(std::log10(scene.model.alpha), std::log10(scene.model.beta));
    plot.add("present", makeDots(current, ColorRole::text, Marker::ring, 13), MarkRole::currentSetting);
    plot.add("maximum", Dots{{peak.x}, {peak.y}, ColorRole::text, Marker::diamond, 8},
             MarkRole::surfaceMaximum);
    const std::string maximumLabel = maximum.isAtBound ? "at the bound" : "maximum";
    const double deficit = std::max(0.0, maximum.logEvidence - currentLogEvidence);
    const int side = scene.model.alpha > maximum.alpha ? 1 : -1;
    plot.add("maximum", Label{peak.x, peak.y, maximumLabel, ColorRole::text, -side, 1, true},
             MarkRole::surfaceMaximum);
    Label currentLabel{current(0), current(1), "now", ColorRole::text, side, 1};
    if (deficit >= 0.01) {
        currentLabel.text = "now: " + formatRounded(-deficit);
        currentLabel.role = TextRole::value;
    }
    plot.add("present", currentLabel, MarkRole::currentSetting);
    const std::string diagnosticText = formatDiagnostic(maximum.diagnostics, "the highest evidence");
    // In a small panel the note is omitted, because the maximum's label has the same information.
    figure.note = maximum.isAtBound && request.height < 400 ? "" : diagnosticText;
    figure.note = scene.model.getPrior().isGeneral() ? makeGeneralPriorNote(scene.model) : figure.note;
    figure.description =
        joinSentences({std::format("The log evidence is highest, {}, at α = {} and β = {}. It is now {}.",
                                   formatRounded(maximum.logEvidence, 4), formatRounded(maximum.alpha),
                                   formatRounded(maximum.beta), formatRounded(currentLogEvidence, 4)),
                       diagnosticText});
    figure.getColumns = [map] {
        const Eigen::MatrixX3d grid = map->computeGrid();
        return std::vector<Column>{{"alpha", toValues(grid.col(0))},
                                   {"beta", toValues(grid.col(1))},
                                   {"log_evidence", toValues(grid.col(2))}};
    };

    figure.interaction.hint = "Click or drag: set α and β";
    figure.interaction.setOnPress([maximum](const Scene& currentScene, const PointerState& pointer) {
        return withPointerPrecisions(currentScene, pointer, maximum);
    });
    figure.interaction.getDragHandles = [peak] { return std::vector{peak}; };
    return figure;
}

} // namespace basislab
