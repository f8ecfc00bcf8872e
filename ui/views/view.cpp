#include "ui/views/view.h"

#include "core/analysis/scene_fits.h"
#include "core/base/input_error.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace basislab {
namespace {

bool isReadBy(const Parameter& parameter, const FitMethod& method) {
    if (parameter.group == ParameterGroup::model) {
        return parameter.key == "standardize" || (method.usesBasis && parameter.key != "fit");
    }
    return std::ranges::contains(method.parameterKeys, parameter.key);
}

/// Appends a column named "standardized" to the columns of `figure`, with a 1 in every row.
void addStandardizedColumn(Figure& figure) {
    figure.getColumns = [getColumns = figure.getColumns] {
        std::vector<Column> columns = getColumns();
        columns.push_back({.name = "standardized", .values = Values(columns.front().values.size(), 1)});
        return columns;
    };
}

} // namespace

const View& findView(std::string_view name) {
    std::string knownNames;
    for (const View& candidate : getViews()) {
        if (candidate.name == name) {
            return candidate;
        }
        knownNames += (knownNames.empty() ? "" : ", ") + candidate.name;
    }
    throw InputError(std::format("There is no view named “{}”. The views are {}.", name, knownNames));
}

std::vector<const View*> listMenuViews(ViewTopic topic) {
    std::vector<const View*> views;
    for (const View& view : getViews()) {
        if (view.topic == topic && view.availability == ViewAvailability::inMenus) {
            views.push_back(&view);
        }
    }
    return views;
}

std::vector<const View*> findViews(const KeyList& names) {
    return {std::from_range,
            names | std::views::transform([](const std::string& name) { return &findView(name); })};
}

std::vector<const View*> getSceneViews(const Display& display) {
    KeyList names = display.upperViews;
    names.append_range(display.lowerViews);
    return findViews(names);
}

const SweptSetting* View::findSweptSetting(const Scene& scene) const {
    return sweepsChosenSetting ? &selectSweptSetting(scene) : sweptSetting;
}

bool View::dependsOn(const Parameter& parameter, const Scene& scene) const {
    if (std::ranges::contains(controlKeys, parameter.key) ||
        std::ranges::contains(dependencyKeys, parameter.key)) {
        return true;
    }
    if (methodScope == MethodScope::none) {
        return false;
    }
    if (parameter.group == ParameterGroup::data || parameter.key == "hold-out" ||
        parameter.key == "train-rows") {
        return true;
    }
    return std::ranges::any_of(getFitMethods(), [&](const FitMethod& method) {
        if (!isReadBy(parameter, method)) {
            return false;
        }
        // A disabled method can be enabled by one of its parameters in `ParameterGroup::alternatives`.
        const bool isInView =
            methodScope == MethodScope::enabled
                ? parameter.group == ParameterGroup::alternatives || isMethodVisible(method, scene)
                : methodScope == MethodScope::scored &&
                      std::ranges::contains(listScoredMethods(scene.model, scene.display), &method);
        return methodScope == MethodScope::linear ? !method.layerKey.empty()
                                                  : isInView || method.key == scene.model.selectedMethod;
    });
}

Figure View::makeFigure(const ViewRequest& request) const {
    try {
        const Scene resolvedScene = methodScope == MethodScope::none
                                        ? request.scene
                                        : resolveHyperparameters(request.scene, request.cache);
        Figure figure = buildFigure(request.withScene(resolvedScene));
        if (exportsWeights && figure.getColumns && WeightNames(resolvedScene).isStandardized()) {
            addStandardizedColumn(figure);
        }
        for (ViewSwitchOption& option : figure.switchOptions) {
            option.isSelected = option.isSelected || option.viewName == name;
        }
        return figure;
    } catch (const NoDataError& error) {
        return Figure::fromMessage(error.what());
    }
}

Figure View::makeFigureOrMessage(const ViewRequest& request) const {
    try {
        return makeFigure(request);
    } catch (const InputError& error) {
        return Figure::fromMessage(error.what());
    }
}

} // namespace basislab
