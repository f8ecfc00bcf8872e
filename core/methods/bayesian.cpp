// Bayesian linear regression. Its curve is the posterior's mean, which is also MAP and ridge regression with
// λ = α/β. PRML (3.53), (3.54) and (3.59):
//
//     m = βSΦᵀt,    S⁻¹ = αI + βΦᵀΦ,    σ²(x) = 1/β + φ(x)ᵀSφ(x).

#include "core/methods/bayesian.h"

#include "core/base/parallel_map.h"
#include "core/features/latex_format.h"
#include "core/methods/registry.h"
#include "core/solvers/leave_one_out.h"
#include "core/solvers/ridge.h"

namespace basislab {
namespace {

FitResult fitPosterior(const Model& model, const TrainingContext& context, int setIndex) {
    const Ref<Posterior> posterior = getPosterior(model, context, setIndex);
    if (!posterior->isAccurate) {
        return FitResult::makeFailure(DiagnosticCode::precisionExhausted);
    }
    const auto predictBand = [posterior](InputRows x, double tolerance) -> PredictiveBand {
        return posterior->predict(x, tolerance);
    };
    const auto makeSampler = [posterior](Interval, std::uint32_t seed, int sampleCount) -> CurveFunction {
        return [posterior, normals = drawNormals(seed, posterior->mean.featureMap.size(), sampleCount)](
                   InputRows x) { return posterior->predict(x).sampleCurves(normals); };
    };
    return {.weights = posterior->mean,
            .predictBand = predictBand,
            .samplePosterior = makeSampler,
            .noiseVariance = std::pow(posterior->noiseStdDev, 2),
            .effectiveParameterCount = posterior->effectiveParameterCount,
            .logEvidence = posterior->logEvidence};
}

/// The reduced problems and, under N(0, I/α), a RidgeSolver, whose one decomposition per data set is valid
/// for all but the smallest λ.
struct RidgeFits {
    RidgeFits(const Model& model, const TrainingContext& context) : lambda(model.getLambda()) {
        // Doubles suffice from this λ upward. All larger λ use the same bound, so that they share cached
        // problems.
        const double doublePrecisionLambda = 2.0 * context.getPointCount() * context.featureMap().size() /
                                             getMaxAmplification(Precision::plain, context.tolerance());
        const bool isRidge = !model.getPrior().isGeneral();
        problems =
            context.getProblems(isRidge && lambda >= doublePrecisionLambda ? doublePrecisionLambda : 0);
        if (isRidge) {
            solver = context.cache().getOrCompute(problems, [&] { return RidgeSolver(*problems); });
        }
    }

    bool isAccurateFor(int problemIndex) const {
        return solver && solver->isAccurateFor(problemIndex, lambda);
    }

    double lambda;
    Ref<std::vector<ReducedProblem>> problems;
    Ref<RidgeSolver> solver;
};

FitResult fitMean(const ReducedProblem& problem, const Model& model) {
    std::optional<Weights> mean = trySolveMap(problem, model.getPrior(), model.beta);
    return mean ? FitResult{.weights = std::move(mean)}
                : FitResult::makeFailure(DiagnosticCode::precisionExhausted);
}

FitResult fitAllMeans(const Model& model, const TrainingContext& context) {
    if (model.followEvidence) {
        return FitResult::concatenate(parallelMap(context.setCount(), [&](int setIndex) {
            return fitMean(*context.getProblem(setIndex), tunePrecisions(model, context, setIndex));
        }));
    }
    const RidgeFits ridge(model, context);
    const int problemCount = static_cast<int>(ridge.problems->size());
    const int accurateCount = ridge.solver ? ridge.solver->countAccurateProblems(ridge.lambda) : 0;
    FitResult ridgeResult = accurateCount > 0 ? FitResult{ridge.solver->fit(ridge.lambda)} : FitResult();
    if (accurateCount == problemCount) {
        return ridgeResult;
    }
    return FitResult::concatenate(parallelMap(problemCount, [&](int k) {
        return ridge.isAccurateFor(k) ? ridgeResult.sliceCurves(k) : fitMean((*ridge.problems)[k], model);
    }));
}

Weights computeMeanResponse(const Model& model, const TrainingContext& context) {
    const RidgeFits ridge(model, context);
    return ridge.isAccurateFor(0) && !ridge.problems->front().hasFreeIntercept()
               ? ridge.solver->computeResponse(ridge.lambda)
               : computeMapResponse(ridge.problems->front(), model.getPrior(), model.beta);
}

std::vector<Equation> formatPosteriorEquations(const Model& model, const Basis& /*basis*/,
                                               const FitResult& fit) {
    const bool isGeneral = model.getPrior().isGeneral();
    const std::string posterior =
        isGeneral
            ? R"(\mathbf S^{-1} = \mathbf S_0^{-1} + β\mathbf Φ^{\mathsf T}\mathbf Φ,\quad )"
              R"({\mathbf m = \mathbf S(\mathbf S_0^{-1}\mathbf m_0 + β\mathbf Φ^{\mathsf T}\mathbf t)})"
            : R"(\mathbf S^{-1} = α\mathbf I + β\mathbf Φ^{\mathsf T}\mathbf Φ,\quad )"
              R"({\mathbf m = β\mathbf{SΦ}^{\mathsf T}\mathbf t})" +
                  formatTexAssignment("α", model.alpha) + formatTexAssignment("λ = α/β", model.getLambda());
    const std::string evidence =
        isGeneral
            ? R"(\ln\mathcal N(\mathbf t \mid \mathbf{Φm}_0, \mathbf I/β + \mathbf{ΦS}_0\mathbf Φ^{\mathsf T}) = )"
            : R"(\ln\mathcal N(\mathbf t \mid \mathbf 0, \mathbf I/β + \mathbf{ΦΦ}^{\mathsf T}/α) = )";
    const bool hasFreeIntercept = model.featureSettings.intercept == Intercept::free;
    const std::string flatPriorNote =
        hasFreeIntercept ? R"(,\quad \text{with prior precision 0 for $w_0$})" : "";
    return {{"Posterior", posterior + formatTexAssignment("β", model.beta) + flatPriorNote},
            {"Predictive", R"(t \sim \mathcal N\big(\mathbf m^{\mathsf T}\bm\phi(x),\ )"
                           R"(1/β + \bm\phi(x)^{\mathsf T}\mathbf S\bm\phi(x)\big))" +
                               formatTexAssignment(R"(\text{noise sd})", std::sqrt(fit.noiseVariance))},
            {"Evidence", (hasFreeIntercept ? R"(\ln p(\mathbf t) = )" : evidence) +
                             formatLatexRounded(fit.logEvidence) +
                             formatTexAssignment("γ", fit.effectiveParameterCount)}};
}

/// Returns the cached evidence maximum of data set `setIndex`, which must not be empty.
Ref<EvidenceMaximum> findEvidenceMaximum(const TrainingContext& context, int setIndex) {
    const auto computeMaximum = [&] {
        return maximizeEvidence(setIndex == 0 ? *getEvidenceCurve(context)
                                              : EvidenceCurve(*context.getProblem(setIndex)));
    };
    return context.cache().getOrCompute(0, computeMaximum, std::to_string(setIndex));
}

} // namespace

Ref<EvidenceCurve> getEvidenceCurve(const TrainingContext& context) {
    return context.cache().getOrCompute(0, [&] { return EvidenceCurve(*context.getProblem()); });
}

EvidenceMaximum maximizeEvidence(const Model& model, const TrainingContext& context) {
    if (context.getPointCount() == 0) {
        return {.alpha = model.alpha,
                .beta = model.beta,
                .diagnostics = {{.code = DiagnosticCode::flatEvidence}}};
    }
    return *findEvidenceMaximum(context, 0);
}

Model tunePrecisions(Model model, const TrainingContext& context, int setIndex) {
    if (model.followEvidence) {
        const bool hasPoints = context.getPointCount(setIndex) > 0;
        const Ref<EvidenceMaximum> bestEstimate =
            hasPoints ? findEvidenceMaximum(context.getTuningSets(), setIndex) : nullptr;
        model.alpha = bestEstimate ? bestEstimate->alpha : Model().alpha;
        model.beta = bestEstimate ? bestEstimate->beta : Model().beta;
    }
    return model;
}

Ref<Posterior> getPosterior(const Model& model, const TrainingContext& context, int setIndex) {
    const Model tunedModel = tunePrecisions(model, context, setIndex);
    return context.cache().getOrCompute(std::tuple(tunedModel.getPrior(), tunedModel.beta, setIndex), [&] {
        return Posterior(*context.getProblem(setIndex), tunedModel.getPrior(), tunedModel.beta);
    });
}

FitMethod makeBayesianMethod() {
    return {
        .key = "map",
        .role = MethodRole::posterior,
        .label = "Bayesian ridge (MAP)",
        .inlineName = "MAP",
        .formatName = [](const Model&) -> std::string { return "MAP"; },
        .formatEquations = formatPosteriorEquations,
        .hasBand = true,
        .parameterKeys = {"alpha", "beta", "ln-lambda", "lock-beta", "follow-evidence"},
        .complexitySettings = {"lambda", "order", "width"},
        .extractSettings =
            [](const Model& model) {
                Model result = model.extractPrecisions();
                result.generalPrior = model.generalPrior;
                return result;
            },
        .layerKey = "show-map",
        .fit = fitPosterior,
        .fitAll = fitAllMeans,
        .computeLeaveOneOutRms =
            [](const Model& model, const TrainingContext& context) {
                return computeLeaveOneOutRms(*context.getProblem(), *context.getPoints(), model.getPrior(),
                                             model.beta);
            },
        .computeResponse = computeMeanResponse,
    };
}

} // namespace basislab
