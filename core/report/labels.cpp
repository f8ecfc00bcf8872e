#include "core/report/labels.h"

#include "core/analysis/metrics.h"
#include "core/analysis/validation.h"
#include "core/base/number_text.h"
#include "core/scene/parameter.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace basislab {
namespace {

/// Returns the name of a model with typed terms. Quotes a short list of terms, and states the order only if
/// the terms use M.
std::string formatTermsName(const Model& model) {
    constexpr std::size_t maxQuotedLength = 24;
    static const std::regex orderPattern(R"((^|[^A-Za-z_])M\b)");
    const std::string& terms = model.featureSettings.terms;
    const bool isQuoted = terms.size() <= maxQuotedLength && !terms.contains('\n');
    return (isQuoted ? "terms " + terms : "typed terms") +
           (std::regex_search(terms, orderPattern) ? ", M = " + std::to_string(model.order) : "");
}

} // namespace

std::string formatModelName(const Model& model) {
    const FeatureSettings& settings = model.featureSettings;
    std::string name;
    if (settings.terms.empty()) {
        name = std::string(getBasisFamily(model.basisKind).name) + ", M = " + std::to_string(model.order);
        name += settings.hasInteractions && model.basisKind == BasisKind::polynomial ? ", interactions" : "";
    } else {
        name = formatTermsName(model);
    }
    name += settings.intercept == Intercept::free ? ", free intercept" : "";
    name += settings.intercept == Intercept::none ? ", no intercept" : "";
    return name + (settings.scaling == FeatureScaling::off ? "" : ", scaled features");
}

std::string formatFitLabel(const FitMethod& method, const Scene& scene) {
    std::string text = method.usesBasis ? formatModelName(scene.model) : "";
    for (const SweptSetting* setting : listSweepableSettings(method, scene.model)) {
        if (const Parameter& parameter = getParameter(setting->parameterKey);
            parameter.group == ParameterGroup::prior || parameter.group == ParameterGroup::alternatives) {
            text += (text.empty() ? "" : ", ") + formatSetting(*setting, parameter.getNumber(scene));
        }
    }
    return method.formatName(scene.model) + ": " + text;
}

std::string formatSetting(const SweptSetting& setting, double value) {
    const bool isCount = getParameter(setting.parameterKey).type == ParameterType::integer && value < 1e6;
    return std::string(setting.symbol) + " = " +
           (isCount ? formatCount(std::llround(value)) : formatRounded(value));
}

std::string formatValidationName(FitSetup setup) {
    if (setup.validation.holdOutRange) {
        return "Held-out";
    }
    if (hasValidationSet(setup)) {
        return "Validation set";
    }
    const int pointCount = std::max(1, countIncludedPoints(setup));
    const int foldCount = getFoldCount(setup.validation, pointCount,
                                       Estimator(getSelectedMethod(setup.model), setup.model).isTuned());
    return foldCount == pointCount ? "Leave-one-out" : formatCount(foldCount) + "-fold validation";
}

std::string formatErrorName(const Display& display) {
    const ErrorMetric metric = display.metric;
    return metric == ErrorMetric::rms ? "error" : std::string(getMetricName(metric));
}

std::string formatTestSetName(DataSplit split) {
    return hasTestRows(split) ? "the " + formatCount(countTestPoints(split), "row") + " of the test set"
                              : formatCount(countTestPoints(split), "new point");
}

std::string formatPercent(double fraction) {
    if (std::isnan(fraction)) {
        return formatRounded(fraction);
    }
    // Only exactly 0 and 1 are displayed as 0% and 100%.
    const bool isPartial = fraction > 0 && fraction < 1;
    return formatCount(std::lround(isPartial ? std::clamp(100 * fraction, 1.0, 99.0) : 100 * fraction)) + "%";
}

} // namespace basislab
