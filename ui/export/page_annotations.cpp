#include "ui/export/page_annotations.h"

#include "core/base/input_error.h"
#include "core/commands/commands.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace basislab {
namespace {

bool dependsOnFixedParameter(const View& targetView, const Parameter& parameter, const Scene& scene) {
    const SweptSetting* axisSetting = targetView.findSweptSetting(scene);
    const bool isOnAxis =
        axisSetting != nullptr && (axisSetting->parameterKey == parameter.key ||
                                   (axisSetting->parameterKey == "ln-lambda" && parameter.key == "alpha"));
    return targetView.dependsOn(parameter, scene) && !isOnAxis;
}

/// Returns the settings of `page` as one line: the parameters in `mainKeys`, and any other that differs from
/// its default. Omits parameters that the views ignore, or that vary along an axis or `sweep`.
std::string formatSettingsLine(const Page& page, const Scene& scene, Cache& cache,
                               const std::optional<SweepPlan>& sweep) {
    static const std::set<std::string> mainKeys{"truth", "points", "noise", "seed",
                                                "basis", "order",  "alpha", "beta"};
    const bool hasFits = std::ranges::any_of(
        page.cells, [](const Page::Cell& cell) { return cell.view->methodScope != MethodScope::none; });
    std::vector<Scene> scenes(sweep ? sweep->values.size() : 1, scene);
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        scenes[i] = sweep ? applySweepValue(scene, *sweep, sweep->values[i], cache) : scene;
        scenes[i] = hasFits ? resolveHyperparameters(scenes[i], cache) : scenes[i];
        // The settings line shows effective values, so automatic values are replaced by their resolved
        // numbers.
        const bool followsEvidence = scenes[i].model.followEvidence;
        scenes[i].stopFollowingEvidence();
        scenes[i].model.followEvidence = followsEvidence;
    }
    const Scene& firstScene = scenes.front();
    std::string line;
    for (const Parameter& parameter : getParameters()) {
        const ParameterValue value = parameter.getValue(firstScene);
        const bool isModelOrData = !hasFits || parameter.group < ParameterGroup::view;
        const bool isInformative =
            !hasFits || mainKeys.contains(parameter.key) || value != parameter.getValue(Scene());
        if (isModelOrData && isInformative && parameter.isApplicable(firstScene) &&
            value != ParameterValue(std::string()) &&
            std::ranges::all_of(
                scenes, [&](const Scene& sweptScene) { return parameter.getValue(sweptScene) == value; }) &&
            std::ranges::any_of(page.cells, [&](const Page::Cell& cell) {
                return dependsOnFixedParameter(*cell.view, parameter, firstScene);
            })) {
            line += (line.empty() ? "" : " · ") + SweepPlan{&parameter}.formatCaption(value);
        }
    }
    return line;
}

/// Gives corresponding axes of `figures` a common range if they have `isHeldDuringDrag`, so that the figures
/// can be compared.
void unifyAxes(const std::vector<Figure*>& figures) {
    std::map<std::tuple<std::size_t, bool, std::string>, std::vector<Axis*>> axisGroups;
    for (Figure* figure : figures) {
        for (std::size_t i = 0; i < figure->plots.size(); ++i) {
            for (Axis* axis : {&figure->plots[i].x, &figure->plots[i].y}) {
                if (axis->isHeldDuringDrag) {
                    axisGroups[{i, axis == &figure->plots[i].x, axis->label}].push_back(axis);
                }
            }
        }
    }
    for (const auto& axes : axisGroups | std::views::values) {
        Axis mergedAxis = *axes.front();
        for (const Axis* axis : axes) {
            mergedAxis = mergeAxes(mergedAxis, *axis);
        }
        std::ranges::for_each(axes, [&](Axis* axis) { *axis = mergedAxis; });
    }
}

Values getCurrentValuePosition(const Figure& figure) {
    if (const auto* dots = figure.findShape<Dots>(&Mark::role, MarkRole::currentSetting)) {
        return {dots->x.front(), dots->y.front()};
    }
    const auto* rule = figure.findShape<ReferenceLine>(&Mark::role, MarkRole::currentSetting);
    return rule != nullptr ? Values{rule->position} : Values();
}

/// Removes the current-value marks from one view's `figures`, unless a sweep moves them between figures.
void removeStaticCurrentValueMarks(const std::vector<Figure*>& figures) {
    if (std::ranges::any_of(figures, [&](const Figure* figure) {
            return getCurrentValuePosition(*figure) != getCurrentValuePosition(*figures.front());
        })) {
        return;
    }
    for (Figure* figure : figures) {
        for (Plot& plot : figure->plots) {
            std::erase_if(plot.marks, [](const Mark& mark) { return mark.role == MarkRole::currentSetting; });
        }
    }
}

} // namespace

void annotatePages(std::span<Page> pages, const Scene& scene, Cache& cache, const ExportOptions& options) {
    const ExportAnnotations& annotations = options.annotations;
    const std::string footer =
        annotations.hasSettingsLine ? formatSettingsLine(pages.front(), scene, cache, options.sweep) : "";
    std::map<const View*, std::vector<Figure*>> figuresByView;
    bool hasAxes = false;
    for (Page& page : pages) {
        page.title = annotations.title;
        page.footer = footer;
        for (Page::Cell& cell : page.cells) {
            figuresByView[cell.view].push_back(&cell.figure);
            hasAxes = hasAxes || !std::ranges::all_of(cell.figure.plots, &Plot::areAxesHidden);
        }
    }
    if (!hasAxes && (annotations.x.isSet() || annotations.y.isSet())) {
        throw InputError("This view has no axes to label or to limit.");
    }
    for (const auto& figures : figuresByView | std::views::values) {
        if (options.sweep) {
            unifyAxes(figures);
        }
        if (!annotations.marksCurrentValue) {
            removeStaticCurrentValueMarks(figures);
        }
    }
}

void mergeLegends(Page& page) {
    std::map<const View*, std::vector<LegendEntry>> legendsByView;
    for (const Page::Cell& cell : page.cells) {
        if (legendsByView.try_emplace(cell.view, cell.figure.legend).first->second != cell.figure.legend) {
            return;
        }
    }
    for (Page::Cell& cell : page.cells) {
        for (const LegendEntry& entry : std::exchange(cell.figure.legend, {})) {
            if (!std::ranges::contains(page.sharedLegend, entry)) {
                page.sharedLegend.push_back(entry);
            }
        }
    }
}

} // namespace basislab
