// Maximum likelihood under Gaussian noise, which is least squares. PRML (3.15) and (3.21):
//
//     w = Φ⁺t,    1/β = ‖t − Φw‖²/N.

#include "core/base/parallel_map.h"
#include "core/methods/registry.h"
#include "core/solvers/least_squares.h"
#include "core/solvers/leave_one_out.h"

namespace basislab {
namespace {

FitResult fitLeastSquares(const ReducedProblem& problem) {
    if (problem.pointCount == 0 || !problem.isAccurate) {
        return FitResult::makeFailure(problem.pointCount == 0 ? DiagnosticCode::noPoints
                                                              : DiagnosticCode::precisionExhausted);
    }
    return {.weights = solveLeastSquares(problem),
            .noiseVariance = computeNoiseVariances(problem)(0),
            .effectiveParameterCount = static_cast<double>(problem.rank),
            .rank = static_cast<double>(problem.rank)};
}

} // namespace

FitMethod makeMaximumLikelihoodMethod() {
    return {
        .key = "ml",
        .role = MethodRole::leastSquares,
        .label = "Least squares (ML)",
        .inlineName = "ML",
        .formatName = [](const Model&) -> std::string { return "ML"; },
        .formatEquations = [](const Model&, const Basis&, const FitResult& fit) -> std::vector<Equation> {
            return {
                {"ML", R"(\mathbf w = \mathbf Φ^+\mathbf t)" +
                           formatTexAssignment(R"(\rank\mathbf Φ)", fit.rank) +
                           formatTexAssignment(R"(1/β = ‖\mathbf t - \mathbf{Φw}‖^2/N)", fit.noiseVariance)}};
        },
        .complexitySettings = {"order", "width"},
        .extractSettings = [](const Model&) { return Model(); },
        .layerKey = "show-ml",
        .fit = [](const Model&, const TrainingContext& context,
                  int setIndex) { return fitLeastSquares(*context.getProblem(setIndex)); },
        .fitAll =
            [](const Model&, const TrainingContext& context) {
                const auto problems = context.getProblems();
                return FitResult::concatenate(parallelMap(static_cast<int>(problems->size()), [&](int k) {
                    return fitLeastSquares((*problems)[k]);
                }));
            },
        .computeLeaveOneOutRms =
            [](const Model&, const TrainingContext& context) {
                return computeLeaveOneOutRms(*context.getProblem(), *context.getPoints());
            },
        .computeResponse =
            [](const Model&, const TrainingContext& context) {
                return computeLeastSquaresResponse(*context.getProblem());
            },
    };
}

} // namespace basislab
