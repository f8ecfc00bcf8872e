#include "ui/export/export_figure.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// The minimum width of an exported line, in CSS pixels (0.75 pt each).
constexpr double minLineWidth = 0.7;

bool hasDotsWithColor(const Figure& figure, ColorRole colorRole) {
    return std::ranges::any_of(figure.plots, [colorRole](const Plot& plot) {
        return std::ranges::any_of(plot.marks, [colorRole](const Mark& mark) {
            const auto* dots = std::get_if<Dots>(&mark.shape);
            const auto* cloud = std::get_if<PointCloud>(&mark.shape);
            return (dots != nullptr && dots->colorRole == colorRole) ||
                   (cloud != nullptr && cloud->colorRole == colorRole);
        });
    });
}

void removeInteractiveParts(Figure& figure) {
    // An export has no pointer input, and the interaction's state can be as large as the data.
    figure.interaction = {};
    if (figure.areCellsSelectorsOnly) {
        figure.cells.clear();
    }
    // A legend entry without matching dots is only a toggle.
    std::erase_if(figure.legend, [&](const LegendEntry& entry) {
        return entry.swatch == Swatch::disc && !entry.toggleKey.empty() &&
               !hasDotsWithColor(figure, entry.pen.colorRole);
    });
    if (figure.noteRole == TextRole::prompt) {
        figure.note.clear();
    }
    for (Readout& readout : figure.readouts) {
        if (readout.detailRole == TextRole::prompt) {
            readout.detailText.clear();
        }
    }
}

void enforceMinLineWidth(Mark& mark, const Theme& theme) {
    if (auto* rule = std::get_if<ReferenceLine>(&mark.shape)) {
        rule->pen.width = std::max(rule->pen.width, minLineWidth / theme.toStrokeWidth(1));
    } else if (auto* lines = std::get_if<Lines>(&mark.shape)) {
        // The curves of an ensemble only show a density, but individually colored curves must be
        // distinguishable, so they get a larger minimum width and opacity.
        Pen& pen = lines->pen;
        const bool hasDistinctColors = pen.hueIndex >= 0;
        const auto curveCount = static_cast<double>(std::max<Eigen::Index>(lines->y.cols(), 1));
        pen.width =
            std::max(pen.width, (hasDistinctColors ? 1.5 : 1) * minLineWidth / theme.toStrokeWidth(1));
        pen.opacity = std::max(pen.opacity, hasDistinctColors ? 0.8 : std::min(0.5, 3 / curveCount));
    }
}

void applyAxisOverride(Axis& axis, const AxisOverride& axisOverride) {
    axis.label = axisOverride.label.value_or(axis.label);
    axis.isTexLabelAllowed = axisOverride.label.has_value();
    if (!axisOverride.limits) {
        return;
    }
    if (axis.scale == AxisScale::logarithmic && axisOverride.limits->low <= 0) {
        throw InputError(std::format("The limits of a logarithmic axis must be above 0, not {},{}.",
                                     axisOverride.limits->low, axisOverride.limits->high));
    }
    axis.range = *axisOverride.limits;
    axis.isHeldDuringDrag = false;
    axis.floorText.clear();
    std::erase_if(axis.ticks, [&](const Tick& tick) { return !axis.range.contains(tick.value); });
}

void applyAxisOverrides(Plot& plot, const ExportAnnotations& annotations, std::vector<LegendEntry>& legend) {
    applyAxisOverride(plot.x, annotations.x);
    applyAxisOverride(plot.y, annotations.y);
    if (annotations.y.limits && plot.y.scale == AxisScale::logarithmic) {
        // Values below `range.low` are drawn at `range.low`.
        plot.y.floorText = "≤" + formatRounded(plot.y.range.low);
    }
    // A label outside the axis limits would be clamped to the plot's edge, and so mark a wrong position.
    const auto isOutOfRange = [&](const Mark& mark) {
        const auto* label = std::get_if<Label>(&mark.shape);
        return label != nullptr && ((annotations.x.limits && !plot.x.range.contains(label->x)) ||
                                    (annotations.y.limits && !plot.y.range.contains(label->y)));
    };
    for (const Mark& mark : plot.marks) {
        // The label of a band becomes a legend entry instead.
        if (const auto* label = std::get_if<Label>(&mark.shape);
            label != nullptr && label->bandPen && isOutOfRange(mark)) {
            legend.push_back({.label = label->text, .pen = *label->bandPen, .swatch = Swatch::patch});
        }
    }
    std::erase_if(plot.marks, isOutOfRange);
}

/// Removes the legend of `figure`, and the labels that name its marks. Values and the optimum keep theirs.
void removeLegend(Figure& figure) {
    figure.legend.clear();
    for (Plot& plot : figure.plots) {
        std::erase_if(plot.marks, [](const Mark& mark) {
            const auto* label = std::get_if<Label>(&mark.shape);
            const bool isName =
                label != nullptr && label->role == TextRole::annotation && mark.role == MarkRole::content;
            return isName || std::holds_alternative<CurveLabel>(mark.shape);
        });
    }
}

} // namespace

Figure makeExportFigure(const View& view, const Scene& scene, Cache& cache, const ExportOptions& options,
                        QSize size, const Theme& theme) {
    const ExportAnnotations& annotations = options.annotations;
    // Curves are sampled over the scene's display range, so the axis limits must be applied to the scene too.
    Scene limitedScene = scene;
    if (annotations.x.limits && view.dependsOn(getParameter("x-range"), limitedScene)) {
        limitedScene.display.xRange = annotations.x.limits;
    }
    if (annotations.y.limits && view.dependsOn(getParameter("t-range"), limitedScene)) {
        limitedScene.display.tRange = annotations.y.limits;
    }
    Figure figure = view.makeFigure({limitedScene, cache, size.width() / theme.scale,
                                     size.height() / theme.scale, options.scale * theme.scale});
    removeInteractiveParts(figure);
    for (Plot& plot : figure.plots) {
        if (!annotations.marksBestValue) {
            std::erase_if(plot.marks, [](const Mark& mark) { return mark.role == MarkRole::optimum; });
        }
        if (!plot.areAxesHidden) {
            applyAxisOverrides(plot, annotations, figure.legend);
        }
        for (Mark& mark : plot.marks) {
            enforceMinLineWidth(mark, theme);
        }
    }
    options.redaction.maskAnswers(figure, scene, cache);
    options.redaction.redactFigure(figure);
    if (!options.hasLegend) {
        removeLegend(figure);
    }
    return figure;
}

} // namespace basislab
