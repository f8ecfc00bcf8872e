#include "core/analysis/noise_estimate.h"

#include "core/analysis/ensemble.h"
#include "core/solvers/least_squares.h"

namespace basislab {

NoiseEstimates computeNoiseEstimates(FitSetup setup, Cache& cache) {
    const Ref<Ensemble> ensemble =
        Ensemble::getOrCreate(Sweep::fromSetup(setup, cache), getFitMethod("ml"), setup, cache);
    const Ref<std::vector<ReducedProblem>> problems = ensemble->noisyContexts.front()->getProblems();
    NoiseEstimates result{Eigen::VectorXd(ensemble->getDatasetCount())};
    double residualFraction = 0;
    for (Eigen::Index firstIndex = 0; const ReducedProblem& problem : *problems) {
        result.estimates.segment(firstIndex, problem.residualSquares.size()) = computeNoiseVariances(problem);
        residualFraction += 1.0 * (problem.pointCount - problem.rank) / problem.pointCount / problems->size();
        firstIndex += problem.residualSquares.size();
    }
    if (const TrainingContext& context = *ensemble->noisyContexts.front(); context.sharesX()) {
        // With shared x, the targets were converted to the model's units before the reduction.
        for (int setIndex = 0; setIndex < context.setCount(); ++setIndex) {
            result.estimates(setIndex) *= std::pow(context.getScaling(setIndex).scale, 2);
        }
    }
    result.isInterpolating = residualFraction == 0;
    if (setup.data.hasTruth()) {
        result.residualNoise = setup.data.noise * setup.data.noise * residualFraction;
        const Ref<std::vector<ReducedProblem>> noiselessProblems =
            ensemble->noiselessContexts.front()->getProblems();
        result.approximationError = 0;
        for (const ReducedProblem& problem : *noiselessProblems) {
            result.approximationError += computeNoiseVariances(problem)(0) / noiselessProblems->size();
        }
    }
    return result;
}

Values computeHistogram(const Eigen::VectorXd& values, Interval range, int binCount) {
    Values binCounts(binCount);
    for (const double value : values) {
        if (!std::isnan(value)) {
            binCounts[static_cast<int>(
                std::clamp(range.toFraction(value) * binCount, 0.0, binCount - 1.0))] += 1;
        }
    }
    return binCounts;
}

} // namespace basislab
