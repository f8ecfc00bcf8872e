#include "core/commands/commands.h"

#include "core/analysis/basis_selection.h"
#include "core/analysis/curve_sampling.h"
#include "core/analysis/scores.h"
#include "core/analysis/slice.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/diagnostic_messages.h"
#include "core/report/labels.h"
#include "core/scene/comparison.h"
#include "core/scene/parameter.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

/// The limit that keeps the plot readable. At the limit, a new curve replaces the oldest.
constexpr int maxPinnedCurveCount = 6;

double encodePinnedValue(double t) {
    return std::isnan(t) ? pinnedGapValue : std::clamp(t, -maxAbsValue, maxAbsValue);
}

} // namespace

Scene applySweepValue(const Scene& scene, const SweepPlan& sweep, const ParameterValue& value, Cache& cache) {
    return sweep.applyValue(resolveHyperparameters(scene, cache), value);
}

void pinFits(Scene& scene, Cache& cache) {
    const Scene resolvedScene = resolveHyperparameters(scene, cache);
    const Ref<Samples> points = getTrainingPoints(scene, cache);
    const Slice slice = getSlice(scene.data, scene.display, cache);
    const Interval span = slice.computeSpan(*points);
    const std::string sliceText = slice.inputCount() == 2 ? ", " + slice.formatFixedValues() : "";
    const Viewport fineViewport{span, computeRange(points->t).withPadding(4), 1600, 9000};
    std::vector<PinnedCurve> pinnedCurves = *scene.display.pinnedCurves;
    for (const FitMethod* method : listVisibleMethods(scene)) {
        if (const Ref<FitResult> fit = getFitResult(*method, resolvedScene, cache); fit->hasCurves()) {
            const SampledCurves curve =
                sampleCurves(slice.restrictCurves([&](InputRows x) { return fit->evaluate(x); }), span,
                             fineViewport, scene.getBasis().getBreakpoints());
            pinnedCurves.push_back(
                {formatFitLabel(*method, resolvedScene) + ", N = " + formatCount(points->size()) + sliceText,
                 std::string(method->key),
                 {curve.x, toValues(curve.y.col(0).unaryExpr(&encodePinnedValue))},
                 slice.inputIndex});
        }
    }
    const auto previousCount = std::ssize(*scene.display.pinnedCurves);
    const auto addedCount = std::ssize(pinnedCurves) - previousCount;
    if (addedCount == 0) {
        throw InputError("There is no fit to pin. Show a fit first.");
    }
    const auto removedCount = std::clamp<std::ptrdiff_t>(std::ssize(pinnedCurves) - maxPinnedCurveCount, 0,
                                                         std::min(addedCount, previousCount));
    scene.display.pinnedCurves =
        std::vector<PinnedCurve>(pinnedCurves.begin() + removedCount, pinnedCurves.end());
}

void tuneByValidation(Scene& scene, Cache& cache) {
    std::vector<Model> models = listComparedModels(scene);
    for (Model& model : models) {
        Scene modelScene = scene;
        modelScene.setModel(model);
        modelScene = resolveHyperparameters(std::move(modelScene), cache);
        const FitMethod& method = getSelectedMethod(model);
        const SweptSetting& setting = findMainSetting(modelScene.data, modelScene.model);
        if (setting.isPointCount()) {
            continue;
        }
        const Sweep sweep = Sweep::fromSetting(setting, modelScene, cache);
        const Values errors = computeErrorCurve(sweep, method, ErrorKind::validation, modelScene, cache).rms;
        if (const std::optional<int> bestIndex =
                findMinErrorIndex(errors, setting, getTargetScale(modelScene, cache))) {
            // The current value may lie between the sweep's values, and have a lower error than all of them.
            const Scene tunedScene =
                withParameter(modelScene, setting.parameterKey, sweep.values[*bestIndex]);
            const double currentError = computeScore(method, ErrorKind::validation, modelScene, cache);
            if (std::isnan(currentError) ||
                computeScore(method, ErrorKind::validation, tunedScene, cache) <= currentError) {
                model = tunedScene.getStoredModel();
            }
        }
    }
    setModels(scene, std::move(models), getSelectedModelIndex(scene.comparison));
}

void setStandardizeKeepingNoise(Scene& scene, bool isStandardized, Cache& cache) {
    const double previousScale = getTargetScaling(scene, cache).scale;
    getParameter("standardize").set(scene, isStandardized);
    const double unitRatio = getTargetScaling(scene, cache).scale / previousScale;
    Model& model = scene.model;
    const double alpha = model.alpha * unitRatio * unitRatio;
    const double beta = model.beta * unitRatio * unitRatio;
    if (!model.followEvidence && std::isnormal(alpha) && std::isnormal(beta)) {
        model.alpha = alpha;
        model.beta = beta;
        model.amplitude = model.amplitude.transform([&](double amplitude) { return amplitude / unitRatio; });
    }
}

void adoptPosterior(Scene& scene, Cache& cache) {
    if (scene.model.standardize) {
        throw InputError("The posterior cannot be used as a prior while standardize is on, because new data "
                         "would be standardized differently.");
    }
    const FeatureMap featureMap = scene.getFeatureMap();
    if (featureMap.learnsScaling()) {
        throw InputError("The posterior cannot be used as a prior while scale-features is on, because the "
                         "features of new data would be scaled differently.");
    }
    if (featureMap.intercept() == Intercept::free) {
        throw InputError("The posterior cannot be used as a prior while intercept is free, because a free "
                         "intercept has no prior.");
    }
    Data emptyData = scene.data;
    emptyData.clearPoints();
    if (!featureMap.isUnivariateBasis() && emptyData.getInputs() != scene.data.getInputs()) {
        throw InputError("The posterior cannot be used as a prior, because clearing the points would remove "
                         "the table's columns, which the model uses.");
    }
    scene = resolveHyperparameters(scene, cache);
    const Posterior posterior = *getLinearModel(scene, cache).posterior;
    // A prior is stored in double precision.
    if (!posterior.isAccurate || selectPrecision(std::max(posterior.mean.estimateCancellation(),
                                                          posterior.root.estimateCancellation()),
                                                 1e-6) != Precision::plain) {
        throw InputError(std::format("The posterior covariance is too ill-conditioned to use as a prior "
                                     "(alpha = {}, order = {}). Increase alpha or decrease order.",
                                     formatRounded(scene.model.alpha), scene.model.order));
    }
    scene.model.generalPrior = posterior.getWeightDistribution();
    scene.stopFollowingEvidence();
    scene.data = std::move(emptyData);
}

std::string adoptEvidenceMaximum(Scene& scene, Cache& cache) {
    const EvidenceMaximum evidenceMaximum = maximizeEvidence(scene.model, *getTrainingContext(scene, cache));
    const bool tunesProcess =
        getSweptSetting("length-scale").appliesTo(getSelectedMethod(scene.model), scene.model);
    if (scene.data.getActivePointCount() > 0) {
        // Without a true function, validation is the only test, and values tuned on all points would bias it.
        const bool remainsTuned = scene.model.followEvidence || !scene.data.hasTruth();
        scene.model.lockBeta = false;
        scene.model.generalPrior = {};
        if (tunesProcess) {
            scene.model.lengthScale = scene.model.amplitude = std::nullopt;
        }
        if (remainsTuned) {
            scene.model.followEvidence = true;
        } else if (tunesProcess) {
            scene.model.followEvidence = true;
            scene = resolveHyperparameters(scene, cache);
            scene.stopFollowingEvidence();
        } else {
            scene.model.alpha = evidenceMaximum.alpha;
            scene.model.beta = evidenceMaximum.beta;
        }
    }
    return tunesProcess ? "" : formatDiagnostic(evidenceMaximum.diagnostics, "the highest evidence");
}

std::string adoptBestBasis(Scene& scene, Cache& cache) {
    const Basis basis = selectBasisByEvidence(scene, cache);
    scene.model.basisKind = basis.kind;
    scene.model.order = basis.order;
    if (!basis.getFamily().hasWidth) {
        return std::format("The evidence selected a polynomial of order {}.", basis.order);
    }
    scene.model.width = basis.width;
    return std::format("The evidence selected {} Gaussian basis functions of width {}.", basis.order,
                       formatRounded(basis.width));
}

} // namespace basislab
