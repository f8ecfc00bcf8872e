#include "core/report/summary.h"

#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/diagnostic_messages.h"
#include "core/report/labels.h"
#include "core/solvers/collinearity.h"

#include <array>
#include <format>
#include <ranges>
#include <utility>

namespace basislab {
namespace {

Scores computeScores(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    return {
        &method,
        method.formatName(scene.model),
        computeMetricScore(method, ErrorKind::training, scene, cache),
        computeMetricScore(method, hasTestSet(scene) ? ErrorKind::test : ErrorKind::validation, scene, cache),
        100 * computeSceneCoverage(method, scene, cache).getFraction(),
        fit->computeWeightNorm(),
        fit->noiseVariance,
        fit->effectiveParameterCount,
        fit->logEvidence,
        hasTestSet(scene) && hasValidationSet(scene)
            ? computeMetricScore(method, ErrorKind::validation, scene, cache)
            : NAN};
}

std::vector<ScoreRow> makeScoreRows(const Scene& scene) {
    constexpr std::array definitions{"The root-mean-square error", "The mean squared error",
                                     "The residual sum of squares",
                                     "The fraction of the variance of t that the fit explains"};
    const auto makeErrorRow = [&](std::string_view name, const std::string& pointsText,
                                  double Scores::* score) {
        return ScoreRow{.label = std::format("{} {}", name, getMetricName(scene.display.metric)),
                        .help =
                            std::format("{} on {}.", definitions.at(std::to_underlying(scene.display.metric)),
                                        pointsText),
                        .score = score};
    };
    return {makeErrorRow("Training", "the points that were fitted", &Scores::trainingError),
            hasTestSet(scene)
                ? makeErrorRow("Test", formatTestSetName(scene) + ", which were not used for fitting",
                               &Scores::testError)
                : makeErrorRow("Validation",
                               "points that were held out from the fit. " + formatValidationName(scene),
                               &Scores::testError),
            {"Coverage in % (expected: 68)",
             "The percentage of unseen points that lie in the predictive interval of ±1 standard deviation. "
             "If the model is correct, about 68% are expected.",
             &Scores::coveragePercent},
            {"Weight norm",
             "The Euclidean norm ‖w‖ of the weight vector. A very large norm can be a sign of overfitting.",
             &Scores::weightNorm, true},
            {"Noise variance 1/β",
             "The variance of the noise that the fit assumes. For ML, it is the mean squared residual.",
             &Scores::noiseVariance, true},
            {"Effective parameters γ",
             "The effective number of parameters. It is the rank of Φ for ML, and Σ βeᵢ/(α + βeᵢ) for MAP, "
             "where eᵢ are the eigenvalues of ΦᵀΦ.",
             &Scores::effectiveParameterCount, true},
            {"Log evidence",
             "The logarithm of the marginal likelihood, ln p(t). Bayesian model selection prefers a higher "
             "value.",
             &Scores::logEvidence, true}};
}

/// Returns a sentence that names the collinear terms, followed by a space. Returns an empty string if there
/// are none, if the rank equals the point count, or for a univariate basis.
std::string formatCollinearityNote(const ReducedProblem& problem) {
    if (problem.featureMap.isUnivariateBasis() || problem.rank == problem.pointCount) {
        return {};
    }
    constexpr std::size_t maxNameCount = 4;
    const std::vector<int> indices = findCollinearFeatures(problem);
    std::vector<std::string> names;
    for (const int index : indices | std::views::take(maxNameCount)) {
        names.push_back(std::format("“{}”", problem.featureMap.getLayout()->features[index].name));
    }
    if (indices.size() > maxNameCount) {
        names.push_back(std::format("and {} more", indices.size() - maxNameCount));
    }
    if (names.size() == 1) {
        return std::format("The term {} is collinear: it is a linear combination of earlier terms. ",
                           names.front());
    }
    return names.empty()
               ? ""
               : std::format("The terms {} are collinear: each is a linear combination of earlier terms. ",
                             joinText(names, ", "));
}

std::string formatRankNote(const ReducedProblem& problem) {
    const std::string weightCountText = formatCount(problem.featureMap.size(), "weight");
    const bool isInterpolating = problem.rank == problem.pointCount;
    if (problem.rank < problem.featureMap.size()) {
        return formatCollinearityNote(problem) + "The data determine only " + std::to_string(problem.rank) +
               " of " + weightCountText + ", so ML uses the weights of minimum norm that " +
               (isInterpolating ? "interpolate the points." : "minimize the squared error.");
    }
    return isInterpolating ? "With " + weightCountText + " for " + formatCount(problem.pointCount, "point") +
                                 ", ML interpolates the data, including the noise."
                           : "";
}

std::string formatPriorNote(const Model& model, const FitResult& mapFit, const ReducedProblem& problem) {
    if (model.getPrior().isGeneral()) {
        return "The prior is the general Gaussian N(m₀, S₀), not N(0, I/α).";
    }
    if (problem.rank - mapFit.effectiveParameterCount < 0.005) {
        return "The prior is so weak that the MAP fit is almost equal to the ML fit.";
    }
    return mapFit.effectiveParameterCount < 0.05
               ? "The prior is so strong that the data have almost no effect on the MAP fit."
               : "";
}

std::vector<std::string> collectNotes(FitSetup setup, const MethodList& methods, Cache& cache) {
    const Ref<TrainingContext> context = getTrainingContext(setup, cache);
    if (context->getPoints()->size() == 0) {
        return {"There are no data points, so there is no ML fit, and the posterior equals the prior."};
    }
    std::vector<std::string> notes;
    for (const FitMethod* method : methods) {
        const Ref<FitResult> fit = getFitResult(*method, setup, cache);
        notes.push_back(formatDiagnostic(fit->diagnostics, method->inlineName));
        notes.push_back(std::isnan(fit->rank) ? "" : formatRankNote(*context->getProblem()));
        notes.push_back(!method->usesBasis || std::isnan(fit->logEvidence)
                            ? ""
                            : formatPriorNote(setup.model, *fit, *context->getProblem()));
    }
    if (setup.validation.holdOutRange && getHeldOutPoints(setup, cache)->size() == 0) {
        notes.emplace_back("No point lies in the range that is held out.");
    }
    if (setup.data.table->test.size() > 0 && getExcludedRows(setup).size() > 0) {
        notes.emplace_back(
            "The rows after the training rows are not used, because the table has its own test set.");
    }
    if (const std::string budgetNote = formatRowBudgetNote(setup, cache); !budgetNote.empty()) {
        notes.push_back("Validation uses " + budgetNote + ".");
    }
    notes.push_back(formatReducedFoldsNote(setup));
    std::erase(notes, "");
    return notes;
}

} // namespace

Summary summarizeFits(const Scene& scene, const MethodList& methods, Cache& cache) {
    const Scene resolvedScene = resolveHyperparameters(scene, cache);
    Summary summary{
        {}, makeScoreRows(scene), collectNotes(resolvedScene, methods, cache), scene.display.metric};
    for (const FitMethod* method : methods) {
        summary.fits.push_back(computeScores(*method, resolvedScene, cache));
    }
    return summary;
}

std::string formatRowBudgetNote(DataSplit split, Cache& cache) {
    const Ref<Samples> points = getTrainingPoints(split, cache);
    const int sampledCount = subsampleToBudget(points, split.data, cache)->size();
    return sampledCount < points->size()
               ? formatCount(sampledCount) + " of " + formatCount(points->size(), "row")
               : "";
}

std::string formatReducedFoldsNote(FitSetup setup) {
    const int foldCount = std::min(getEffectiveFoldCount(setup), countIncludedPoints(setup));
    if (!setup.model.followEvidence || !usesFolds(setup) || foldCount <= maxTunedFoldCount) {
        return {};
    }
    return std::format("Fits that are tuned by the evidence are validated on {} folds, not {}.",
                       reducedFoldCount, formatCount(foldCount));
}

} // namespace basislab
