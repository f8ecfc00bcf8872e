#include "core/analysis/basis_selection.h"

#include "core/methods/bayesian.h"
#include "core/methods/estimator.h"
#include "core/solvers/scorer.h"

namespace basislab {
namespace {

/// A larger table is represented by a seeded sample of this many rows.
constexpr int maxSelectionRowCount = 20'000;
/// Two log evidences that differ by at most this tolerance are treated as equal.
constexpr double evidenceTolerance = 1e-3;
/// The log of the prior odds in favour of a polynomial that explains more than the mean of t.
constexpr double polynomialLogOdds = 1;
/// The evidence assumes homoscedastic noise. With other noise, the evidence can favor Gaussians that
/// oscillate between distant points. Their leave-one-out error then exceeds the polynomial's by more than
/// this factor.
constexpr double maxLeaveOneOutRatio = 2;

struct BasisCandidate {
    Ref<TrainingContext> context;
    Model tunedModel;
    double score = 0; ///< The log evidence plus the log of the prior odds.

    double computeLeaveOneOutRms() const {
        return Estimator(getFitMethod("map"), tunedModel).computeLeaveOneOutRms(*context);
    }
};

BasisCandidate evaluateBasis(const Ref<TrainingContext>& context) {
    Model model = tunePrecisions({.followEvidence = true}, *context);
    model.followEvidence = false;
    const Ref<Posterior> posterior = getPosterior(model, *context);
    const bool isFavored =
        context->featureMap().basis().kind == BasisKind::polynomial && posterior->effectiveParameterCount > 1;
    const double score = posterior->logEvidence + (isFavored ? polynomialLogOdds : 0);
    return {.context = context, .tunedModel = model, .score = posterior->isAccurate ? score : -HUGE_VAL};
}

/// Returns the candidate bases: the polynomials, then the Gaussians, each in ascending order.
std::vector<Basis> listCandidateBases(const Data& data, const Model& model) {
    std::vector<Basis> bases;
    Basis basis = makeBasis(data, model);
    basis.kind = BasisKind::polynomial;
    for (const int order : {1, 2, 3}) {
        bases.push_back(basis.withOrder(order));
    }
    basis.kind = BasisKind::gaussian;
    for (const int order : {4, 5, 7, 9, 12, 15, 24, 30}) {
        basis.width = model.width.value_or(data.domain.length() / (order - 1));
        bases.push_back(basis.withOrder(order));
    }
    return bases;
}

} // namespace

Basis selectBasisByEvidence(FitSetup setup, Cache& cache) {
    Ref<Samples> points = getTrainingPoints(setup, cache);
    if (points->size() > maxSelectionRowCount) {
        points =
            std::make_shared<const Samples>(samplePoints(*points, maxSelectionRowCount, setup.data.seed));
    }
    const Ref<DataSets> data = DataSets::fromSingleSet(points);
    BasisCandidate bestCandidate;
    BasisCandidate bestPolynomial;
    for (const Basis& basis : listCandidateBases(setup.data, setup.model)) {
        const auto context = std::make_shared<const TrainingContext>(
            data, FeatureMap(basis, setup.data.getInputs(), setup.model.featureSettings), analysisTolerance);
        const bool isPolynomial = basis.kind == BasisKind::polynomial;
        // If the Gaussians need 64 digits, some region of x has too few points for them. Their ML fit is
        // unstable and slow.
        if (!isPolynomial && context->getProblem()->factor.precision() == Precision::fourfold) {
            break;
        }
        const BasisCandidate candidate = evaluateBasis(context);
        if (bestCandidate.context && candidate.score <= bestCandidate.score + evidenceTolerance) {
            continue;
        }
        if (isPolynomial) {
            bestCandidate = bestPolynomial = candidate;
        } else if (candidate.computeLeaveOneOutRms() <=
                   maxLeaveOneOutRatio * bestPolynomial.computeLeaveOneOutRms()) {
            bestCandidate = candidate;
        }
    }
    return bestCandidate.context->featureMap().basis();
}

} // namespace basislab
