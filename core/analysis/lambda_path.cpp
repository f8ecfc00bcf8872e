#include "core/analysis/lambda_path.h"

#include "core/solvers/penalized.h"

#include <algorithm>
#include <ranges>

namespace basislab {
namespace {

bool isLasso(const Sweep& sweep, const FitMethod& method) {
    return method.role == MethodRole::penalized && sweep.sceneModel.q == 1;
}

} // namespace

bool hasLambdaPath(const Sweep& sweep, const FitMethod& method) {
    return sweep.setting != nullptr && sweep.setting->name == "lambda" &&
           !sweep.stages.front().featureMap.isPlainBasis() &&
           (method.role == MethodRole::posterior || isLasso(sweep, method));
}

FitResult fitLambdaPath(const Sweep& sweep, const FitMethod& method, const TrainingContext& context) {
    std::vector<FitResult> fits;
    fits.reserve(sweep.size());
    if (isLasso(sweep, method)) {
        const Values descendingLambdas(std::from_range, sweep.models | std::views::reverse |
                                                            std::views::transform(&Model::getLambda));
        for (IterativeFit& fit : solvePenalizedPath(*context.getProblem(), 1, descendingLambdas)) {
            fits.push_back(FitResult::fromIterativeFit(std::move(fit)));
        }
        std::ranges::reverse(fits);
    } else {
        for (const Estimator& estimator : sweep.makeEstimators(method)) {
            fits.push_back(estimator.fitAll(context));
        }
    }
    return FitResult::concatenate(std::move(fits));
}

} // namespace basislab
