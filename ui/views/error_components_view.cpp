#include "core/analysis/bias_variance.h"
#include "core/analysis/ensemble.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "ui/views/builders.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

/// Returns a message that states which error component dominates and which setting to change.
std::string describeDominantError(const BiasVarianceDecomposition& decomposition, const Scene& scene,
                                  double targetScale) {
    const SweptSetting& setting = findMainSetting(scene.data, scene.model);
    const auto formatAdvice = [&](int side) -> std::string {
        if (setting.isPointCount()) {
            return side > 0 ? "Add terms" : "Remove terms";
        }
        const Parameter& parameter = getParameter(setting.parameterKey);
        const bool shouldRaise = side == setting.flexibilitySign;
        const bool isAtLimit =
            parameter.toSliderPosition(scene, parameter.getNumber(scene)) == (shouldRaise ? 1 : 0);
        return isAtLimit ? "Try another fit"
                         : (shouldRaise ? "Increase " : "Decrease ") + std::string(setting.symbol);
    };
    if (decomposition.getTotal() < 1e-12 * targetScale * targetScale) {
        return "There is no noise, and the fits equal the true function.";
    }
    if (decomposition.squaredBias + decomposition.variance < decomposition.noise) {
        return "Most of the error is irreducible: it is noise, which no fit can predict.";
    }
    if (decomposition.squaredBias > 2 * decomposition.variance) {
        return std::format("The bias is high: the mean of the fits differs from the true function. {}.",
                           formatAdvice(1));
    }
    if (decomposition.variance > 2 * decomposition.squaredBias) {
        return std::format(
            "The variance is high: the fit depends strongly on the data set. {}, or add points.",
            formatAdvice(-1));
    }
    return "The squared bias and the variance are of similar size.";
}

/// Returns readouts of the components and their sum. The components are rounded to the same decimal position,
/// so that the displayed values add up.
std::vector<Readout> makeSumReadouts(const BiasVarianceDecomposition& decomposition) {
    const double unit =
        std::pow(10, std::floor(std::log10(std::clamp(decomposition.getTotal(), 1e-290, 1e290))) - 2);
    const auto roundComponent = [&](double component) {
        return unit > 0.1 ? component : unit * std::round(component / unit);
    };
    const double sum = roundComponent(decomposition.squaredBias) + roundComponent(decomposition.variance) +
                       roundComponent(decomposition.noise);
    return {{"", "Bias²", formatRounded(roundComponent(decomposition.squaredBias)), "", ColorRole::bias},
            {"+", "Variance", formatRounded(roundComponent(decomposition.variance)), "", ColorRole::variance},
            {"+", "Irreducible error σ²", formatRounded(roundComponent(decomposition.noise)), "",
             ColorRole::noise},
            {"=", "Expected squared test error", formatRounded(sum)}};
}

} // namespace

Figure makeErrorComponentsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const BiasVarianceDecomposition decomposition = computeBiasVariance(scene, request.cache);
    if (std::isnan(decomposition.variance)) {
        return makeMissingFitFigure(getSelectedMethod(scene.model), decomposition.diagnostics, scene);
    }
    const int datasetCount = getEnsembleFits(scene, request.cache)->curveCount();
    std::vector<Readout> readouts;
    std::vector<BarSegment> barSegments;
    std::string conclusion;
    std::vector<Column> columns{{"bias2", {decomposition.squaredBias}},
                                {"variance", {decomposition.variance}},
                                {"noise", {decomposition.noise}},
                                {"test_error", {decomposition.testError}}};
    if (scene.data.hasTruth()) {
        readouts = makeSumReadouts(decomposition);
        readouts.push_back({.caption = "Test MSE, measured on new points",
                            .value = formatRounded(decomposition.testError),
                            .colorRole = ColorRole::muted,
                            .isRightAligned = true});
        // The bar's scale is constant unless the sum exceeds 1.2 times the constant model's error.
        const double barScale =
            std::max(decomposition.getTotal(), 1.2 * std::pow(getTargetScale(scene, request.cache), 2));
        barSegments = {{decomposition.squaredBias / barScale, ColorRole::bias},
                       {decomposition.variance / barScale, ColorRole::variance},
                       {decomposition.noise / barScale, ColorRole::noise}};
        const bool isBiasUnreliable =
            decomposition.isBiasUnresolved && decomposition.squaredBias > 0.02 * decomposition.getTotal();
        conclusion = joinSentences(
            {describeDominantError(decomposition, scene, getTargetScale(scene, request.cache)),
             isBiasUnreliable ? "With so few data sets, this bias² may be only sampling error." : ""});
    } else {
        const double validationError =
            computeScore(getSelectedMethod(scene.model), ErrorKind::validation, scene, request.cache);
        readouts = {{"", "Bias²", "?", "", ColorRole::bias},
                    {"+", "Variance", formatRounded(decomposition.variance), "", ColorRole::variance},
                    {"+", "Irreducible error σ²", "?", "", ColorRole::noise},
                    {"≈", formatValidationName(scene) + " MSE",
                     formatRounded(validationError * validationError), "", ColorRole::validation}};
        columns.push_back({"cv_error", {validationError * validationError}});
        conclusion = "The true function is unknown, so only the variance can be estimated, from bootstrap "
                     "samples of the rows.";
    }
    Figure figure = makeReadoutFigure(
        std::move(readouts),
        joinSentences({conclusion, makeOutlierFitsNote(decomposition.outlierFitCount, datasetCount),
                       makeBudgetNote(request, datasetCount)}),
        std::move(columns));
    figure.barSegments = barSegments;
    return figure;
}

} // namespace basislab
