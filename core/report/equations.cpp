#include "core/report/equations.h"

#include "core/analysis/scene_fits.h"
#include "core/base/find.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/feature_latex.h"
#include "core/report/formula_text.h"
#include "core/scene/method_visibility.h"
#include "core/scene/truth_presets.h"

#include <format>

namespace basislab {
namespace {

/// Returns the TeX of the true function `truth`. A formula that is not a preset is displayed verbatim.
std::string formatTruthTex(const std::string& truth) {
    const TruthPreset* preset =
        findFirst(truthPresets, [&](const auto& entry) { return entry.formula == truth; });
    return preset ? std::string(preset->tex) : "\\texttt{" + truth + "}";
}

Equation makeDataEquation(const Data& data) {
    return {"Data", R"(t = h(x) + ε,\quad {ε \sim \mathcal N(0, σ^2)},\quad {h(x) = )" +
                        formatTruthTex(data.truth) + "}" + formatTexAssignment("σ", data.noise) +
                        R"(,\quad {N = \text{)" + formatCount(data.getActivePointCount()) + "}}"};
}

/// Returns the sum of the first few features and the last one, each with the symbol of its weight.
std::string formatFeatureSumTex(const FeatureMap& featureMap) {
    constexpr int leadingFeatureCount = 4;
    const Ref<FeatureLayout> layout = featureMap.getLayout();
    std::vector<std::string> summands;
    for (int j = 0; j < featureMap.size(); ++j) {
        if (j < leadingFeatureCount || j == featureMap.size() - 1) {
            summands.push_back(std::format("w_{{{}}}{}", j + (featureMap.hasIntercept() ? 0 : 1),
                                           formatLatexFactor(*layout, layout->features[j])));
        } else if (j == leadingFeatureCount) {
            summands.emplace_back(R"(\cdots)");
        }
    }
    return joinText(summands, " + ");
}

std::string formatModelFunctionTex(const Data& data) {
    return data.hasSeveralInputs() ? R"(y(\mathbf x) = )" : "y(x) = ";
}

Equation makeModelEquation(const Data& data, const Model& model) {
    const FeatureMap featureMap = makeFeatureMap(data, model);
    const BasisFamily& family = getBasisFamily(model.basisKind);
    std::string tex = formatModelFunctionTex(data);
    if (featureMap.isUnivariateBasis()) {
        tex += std::format(R"({}\sum w_j \phi_j(x),\quad {{\phi_j = {}}}{}{})",
                           featureMap.hasIntercept() ? "w_0 + " : "", family.formula,
                           formatTexAssignment("M", model.order),
                           family.hasWidth ? formatTexAssignment("s", makeBasis(data, model).width) : "");
    } else {
        tex += formatFeatureSumTex(featureMap);
    }
    if (featureMap.learnsScaling()) {
        tex += R"(,\quad \text{on standardized features})";
        tex += model.standardize ? R"(\text{ and $t$})" : "";
    } else if (model.standardize) {
        tex += model.featureSettings.terms.empty() ? R"(,\quad \text{on standardized $x$ and $t$})"
                                                   : R"(,\quad \text{on standardized $t$})";
    }
    return {"Model", tex};
}

Equation makeCurveEquation(const Data& data, const Weights& weights) {
    try {
        const std::string tex = formatModelFunctionTex(data) + formatAbbreviatedLatex(weights);
        // Named terms can be too long for one line, and a group has no line break opportunity.
        return {"Fitted function", weights.featureMap.isUnivariateBasis() ? "{" + tex + "}" : tex};
    } catch (const InputError& error) {
        return {"Fitted function", "\\text{" + std::string(error.what()) + "}"};
    }
}

} // namespace

std::vector<SceneEquation> listSceneEquations(const Scene& scene, Cache& cache) {
    const Scene resolvedScene = resolveHyperparameters(scene, cache);
    std::vector<SceneEquation> equations;
    if (scene.data.hasTruth()) {
        equations.push_back({makeDataEquation(scene.data)});
    }
    equations.push_back({makeModelEquation(scene.data, scene.model)});
    for (const FitMethod* method : listEnabledMethods(scene.model)) {
        const Ref<FitResult> fit = getFitResult(*method, resolvedScene, cache);
        const std::vector<Equation> methodEquations =
            method->formatEquations(resolvedScene.model, scene.getBasis(), *fit);
        for (const Equation& equation : methodEquations) {
            equations.push_back({equation, method});
            if (&equation == &methodEquations.front() && fit->weights &&
                method == &getSelectedMethod(scene.model)) {
                equations.push_back({makeCurveEquation(scene.data, *fit->weights), method});
            }
        }
    }
    return equations;
}

} // namespace basislab
