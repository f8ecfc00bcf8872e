// Least squares with a penalty on the weights. At q = 1 this is the lasso, and at q = 2 ridge. PRML (3.29):
//
//     minimize ½‖t − Φw‖² + (λ/2) Σ|wⱼ|^q.

#include "core/base/number_text.h"
#include "core/methods/bayesian.h"
#include "core/methods/registry.h"
#include "core/solvers/penalized.h"

namespace basislab {

FitMethod makePenalizedMethod() {
    return {
        .key = "penalized",
        .role = MethodRole::penalized,
        .label = "Lasso (penalty q)",
        .inlineName = "the penalized fit",
        .formatName =
            [](const Model& model) {
                return model.q == 1 ? "Lasso" : "Penalty q = " + formatRounded(model.q);
            },
        .formatEquations = [](const Model& model, const Basis&, const FitResult&) -> std::vector<Equation> {
            const std::string sum =
                model.featureSettings.intercept == Intercept::free ? R"(\sum_{j \ge 1})" : R"(\sum_j)";
            return {{"Penalized", R"(\min \frac12 ‖\mathbf t - \mathbf{Φw}‖^2 + \frac λ2 )" + sum +
                                      " |w_j|^q" + formatTexAssignment("q", model.q) +
                                      formatTexAssignment("λ", model.getLambda())}};
        },
        .parameterKeys = {"q", "ln-lambda", "follow-evidence"},
        .complexitySettings = {"lambda", "order", "width"},
        .extractSettings =
            [](const Model& model) {
                Model result = model.extractPrecisions();
                result.q = model.q;
                return result;
            },
        .isEnabled = [](const Model& model) { return model.q != 2; },
        .setEnabled = [](Model& model, bool isEnabled) { model.q = isEnabled ? 1 : 2; },
        .fit =
            [](const Model& model, const TrainingContext& context, int setIndex) {
                const double lambda = tunePrecisions(model, context, setIndex).getLambda();
                return FitResult::fromIterativeFit(
                    solvePenalized(*context.getProblem(setIndex), model.q, lambda));
            },
    };
}

} // namespace basislab
