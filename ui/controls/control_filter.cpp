#include "ui/controls/control_filter.h"

#include <algorithm>
#include <array>

namespace basislab {
namespace {

/// The controls shown in presentation mode, in addition to those that the views request.
constexpr auto presentationKeys = std::to_array<std::string_view>(
    {"points", "basis", "order", "width", "interactions", "alpha", "beta", "follow-evidence"});

/// The keys of controls that are shown while their values differ from the defaults. The same rule applies to
/// ParameterGroup::alternatives.
constexpr auto nonDefaultKeys =
    std::to_array<std::string_view>({"seen", "standardize", "hold-out", "predict-at", "intercept",
                                     "scale-features", "train-rows", "shuffle-folds", "metric"});

/// Whether `parameter` affects the fit and differs from its default. Its control then stays visible, so that
/// no hidden control affects the result.
bool isActiveNonDefault(const Parameter& parameter, const Scene& scene) {
    static const Scene defaults;
    const bool affectsFit = parameter.group == ParameterGroup::alternatives ||
                            std::ranges::contains(nonDefaultKeys, parameter.key);
    return affectsFit && parameter.getValue(scene) != parameter.getValue(defaults);
}

/// Whether `scene` has table rows and exactly one visible fit method, as after a selection in the Fit
/// control.
bool showsSingleTableFit(const Scene& scene) {
    return scene.data.hasTableRows() && listVisibleMethods(scene).size() == 1;
}

/// Whether the data or the selected fit makes `parameter` visible without expanding "More".
bool isPromoted(const Parameter& parameter, const Scene& scene) {
    if (parameter.key == "input-count" || parameter.key == "slice-input") {
        return scene.data.getInputCount() > 1;
    }
    // Courses differ in whether the intercept is penalized and in whether the features are scaled.
    return (parameter.key == "intercept" || parameter.key == "scale-features") &&
           showsSingleTableFit(scene) &&
           std::ranges::contains(listVisibleMethods(scene).front()->parameterKeys, "ln-lambda");
}

/// Whether `parameter` is a basis setting that neither the single visible table fit nor any of `views` uses.
bool isUnusedBasisSetting(const Parameter& parameter, const Scene& scene,
                          const std::vector<const View*>& views) {
    constexpr auto basisKeys = std::to_array<std::string_view>({"basis", "order", "width", "interactions"});
    const auto showsOnlyVisibleFits = [](const View* view) {
        return view->methodScope == MethodScope::enabled;
    };
    return std::ranges::contains(basisKeys, parameter.key) && showsSingleTableFit(scene) &&
           !listVisibleMethods(scene).front()->usesBasis && !scene.display.showBasis &&
           std::ranges::all_of(views, showsOnlyVisibleFits);
}

/// Whether a visible or scored fit method uses `parameter`. For a method that uses ln λ, α and β are visible
/// only if `isExpanded`.
bool isVisibleUnderFitSelector(const Parameter& parameter, const Scene& scene, bool isExpanded) {
    const auto hasSetting = [](const FitMethod& method, std::string_view key) {
        return std::ranges::contains(method.parameterKeys, key);
    };
    MethodList methods = listVisibleMethods(scene);
    methods.append_range(listScoredMethods(scene.model, scene.display));
    return std::ranges::any_of(methods, [&](const FitMethod* method) {
        const bool isAdvanced =
            hasSetting(*method, "ln-lambda") && (parameter.key == "alpha" || parameter.key.ends_with("beta"));
        return hasSetting(*method, parameter.key) && (isExpanded || !isAdvanced);
    });
}

} // namespace

bool ControlFilter::isRequested(const std::string& key) const {
    return allowedKeys ? allowedKeys->contains(key) : std::ranges::any_of(views, [&](const View* view) {
        return std::ranges::contains(view->controlKeys, key);
    });
}

bool ControlFilter::isVisible(const Parameter& parameter, const Scene& scene, bool isExpanded) const {
    // The terms editor is shown below the basis control when "Custom terms" is selected.
    if (parameter.key == "terms") {
        return (allowedKeys && isRequested("terms")) ||
               (!scene.model.featureSettings.terms.empty() &&
                isRelevant(getParameter("basis"), scene, isExpanded));
    }
    return (parameter.key == "basis" || parameter.isApplicable(scene)) &&
           isRelevant(parameter, scene, isExpanded);
}

bool ControlFilter::isRelevant(const Parameter& parameter, const Scene& scene, bool isExpanded) const {
    if (allowedKeys) {
        // "follow-evidence" stays visible, to show why the tuned sliders move without user input.
        const bool explainsTunedSliders =
            parameter.key == "follow-evidence" && scene.model.followEvidence &&
            (isRequested("alpha") || isRequested("beta") || isRequested("ln-lambda"));
        return explainsTunedSliders || isRequested(parameter.key);
    }
    if (isRequested(parameter.key)) {
        return true;
    }
    if (parameter.key == "fit" && (scene.data.hasTableRows() || !scene.data.isUnivariate())) {
        return std::ranges::contains(views, MethodScope::enabled, &View::methodScope);
    }
    return isOffered(parameter, scene, isExpanded) && !isUnusedBasisSetting(parameter, scene, views) &&
           std::ranges::any_of(views, [&](const View* view) { return view->dependsOn(parameter, scene); });
}

bool ControlFilter::isOffered(const Parameter& parameter, const Scene& scene, bool isExpanded) const {
    if (hasFitSelector() &&
        (parameter.group == ParameterGroup::prior || parameter.group == ParameterGroup::alternatives)) {
        return isVisibleUnderFitSelector(parameter, scene, isExpanded);
    }
    if (isActiveNonDefault(parameter, scene) || isPromoted(parameter, scene)) {
        return true;
    }
    if (parameter.group == ParameterGroup::prior && !isExpanded && showsSingleTableFit(scene)) {
        return isVisibleUnderFitSelector(parameter, scene, isExpanded);
    }
    if (!isExpanded) {
        return isPresenting ? std::ranges::contains(presentationKeys, parameter.key)
                            : parameter.visibility == Visibility::always;
    }
    return parameter.visibility != Visibility::onDemand;
}

} // namespace basislab
