#include "core/report/library_penalties.h"

#include "core/analysis/points.h"
#include "core/base/number_text.h"

#include <cmath>
#include <format>

namespace basislab {
namespace {

/// Returns whether `model.standardize` changes the minimized objective. It centers t, which changes a
/// penalized intercept, and maps a polynomial's inputs to [0, 1], which feature scaling undoes only at order
/// 1.
bool doesStandardizeChangeProblem(const Model& model) {
    const FeatureSettings& settings = model.featureSettings;
    const bool changesFeatures = settings.terms.empty() && model.basisKind == BasisKind::polynomial &&
                                 (settings.scaling == FeatureScaling::off || model.order > 1);
    return model.standardize && (settings.intercept == Intercept::penalized || changesFeatures);
}

} // namespace

std::optional<LibraryPenalties> computeLibraryPenalties(FitSetup setup, double q, Cache& cache) {
    const Ref<Samples> points = getTrainingPoints(setup, cache);
    const bool isRidge = q == 2 && !setup.model.getPrior().isGeneral();
    if (points->size() == 0 || (q != 1 && !isRidge) || doesStandardizeChangeProblem(setup.model)) {
        return {};
    }
    const double lambda = setup.model.getLambda();
    if (!isRidge) {
        // Both libraries minimize ‖t − Φw‖²/2N + penalty·‖w‖₁. Standardize applies λ to scaled targets.
        const double penalty = lambda * getTargetScaling(setup, cache).scale / (2.0 * points->size());
        return LibraryPenalties{.scikitLearnAlpha = penalty, .glmnetLambda = penalty};
    }
    // glmnet divides both t and its lambda by the standard deviation of t, or by the root mean square of t if
    // it fits no intercept.
    const auto targets = asVector(points->t).array();
    const double center = setup.model.featureSettings.intercept == Intercept::free ? targets.mean() : 0;
    return LibraryPenalties{.scikitLearnAlpha = lambda,
                            .glmnetLambda =
                                lambda * std::sqrt((targets - center).square().mean()) / points->size()};
}

std::optional<LibraryPenalties> computeLibraryPenalties(const FitMethod& method, FitSetup setup,
                                                        Cache& cache) {
    if (method.role == MethodRole::posterior) {
        return computeLibraryPenalties(setup, 2, cache);
    }
    return method.role == MethodRole::penalized ? computeLibraryPenalties(setup, setup.model.q, cache)
                                                : std::nullopt;
}

std::string LibraryPenalties::format(int digitCount) const {
    return std::format("scikit-learn alpha = {}, glmnet lambda = {}",
                       formatRounded(scikitLearnAlpha, digitCount), formatRounded(glmnetLambda, digitCount));
}

} // namespace basislab
