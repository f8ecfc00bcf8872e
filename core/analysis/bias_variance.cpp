#include "core/analysis/bias_variance.h"

#include "core/analysis/ensemble.h"
#include "core/base/input_error.h"
#include "core/scene/sampling.h"
#include "core/solvers/scorer.h"

#include <cmath>
#include <tuple>

namespace basislab {
namespace {

/// A power of two, so that the jumps of Haar wavelets fall between the nodes.
constexpr int quadratureNodeCount = 2048;
constexpr int testPointsPerDataset = 500;
constexpr int pointwiseGridSize = 481;
constexpr int probeStride = 20;
constexpr int testPointsPerProbe = testPointsPerDataset / (pointwiseGridSize / probeStride + 1);

/// Returns one x in each of `sampleCount` equal cells of the domain, at the fraction of its cell that
/// `drawFraction` returns. With several inputs, returns `sampleCount` uniformly random rows instead.
template <class DrawFraction>
Values sampleStratified(const Data& data, int sampleCount, DrawFraction drawFraction) {
    if (!data.isUnivariate()) {
        return drawInputs(data, sampleCount, {data.seed, RandomStream::testX});
    }
    Values x(sampleCount);
    for (int n = 0; n < sampleCount; ++n) {
        x[n] = data.domain.interpolate((n + drawFraction()) / sampleCount);
    }
    return x;
}

auto makeTestKey(const Data& data, int datasetCount) {
    return std::tuple(data.truth, data.domain, data.noise, data.seed, datasetCount, data.getInputCount());
}

/// Returns the noise of the test points, with a column for each data set.
Eigen::MatrixXd getTestNoise(const Data& data, int datasetCount, Cache& cache) {
    return data.noise * *cache.getOrCompute(std::tuple(data.seed, datasetCount), [&] {
        return drawTestNormals(data.seed, testPointsPerDataset, datasetCount);
    });
}

/// The data on which fits are evaluated. Linear combinations of basis functions use the scorers, whose cost
/// is independent of the number of x. Other curves are evaluated at `testPoints`.
struct TestReference {
    Ref<Scorer> truthScorer;
    Samples testPoints;    ///< The targets have no noise.
    Eigen::MatrixXd noise; ///< The test noise, with a column for each data set.
    Scorer testScorer;

    /// Returns the dispersion of `fits` relative to the true function, and their mean squared test error.
    std::pair<CurveDispersion, double> evaluateFits(const FitResult& fits) const {
        if (fits.weights && truthScorer->canScore(*fits.weights)) {
            return {truthScorer->computeDispersion(*fits.weights),
                    testScorer.computeMeanSquaredErrors(*fits.weights).mean()};
        }
        const Eigen::MatrixXd residuals =
            fits.evaluate(testPoints.getInputs(), analysisTolerance).colwise() - asVector(testPoints.t);
        const Eigen::VectorXd meanResidual = residuals.rowwise().mean();
        const Eigen::RowVectorXd distances = (residuals.colwise() - meanResidual).colwise().squaredNorm();
        return {{distances / testPoints.size(), meanResidual.squaredNorm() / testPoints.size()},
                (residuals - noise.leftCols(fits.curveCount())).squaredNorm() / residuals.size()};
    }
};

/// Returns the inputs of the test points of the ensemble, row by row.
Values drawTestInputs(const Data& data) {
    Random random(data.seed, RandomStream::ensembleTest);
    if (data.isUnivariate() || !data.hasTableRows()) {
        return sampleStratified(data, testPointsPerDataset, [&] { return random.drawUniform(); });
    }
    // The inputs of a table do not cover the Cartesian product of their domains, so its rows are resampled.
    const Samples& rows = data.table->training;
    Values x;
    for (int n = 0; n < testPointsPerDataset; ++n) {
        x.append_range(rows.getInputs().getRow(static_cast<int>(random.drawUniform() * rows.size())));
    }
    return x;
}

Ref<TestReference> getTestReference(const Data& data, int datasetCount, const Basis& modelBasis,
                                    Cache& cache) {
    const Basis basis = modelBasis.withOrder(0);
    const Ref<Scorer> truthScorer =
        cache.getOrCompute(std::tuple(data.truth, basis, data.getInputCount()), [&] {
            Values x = sampleStratified(data, quadratureNodeCount, [] { return 0.5; });
            return Scorer(basis, makeNoiselessPoints(data, std::move(x)));
        });
    return cache.getOrCompute(std::tuple(makeTestKey(data, datasetCount), truthScorer, data.table), [&] {
        const Samples testPoints = makeNoiselessPoints(data, drawTestInputs(data));
        const Eigen::MatrixXd noise = getTestNoise(data, datasetCount, cache);
        return TestReference{truthScorer, testPoints, noise, Scorer(basis, testPoints, noise)};
    });
}

/// Returns the number of largest `distances` that account for half of their sum, or 0 if it exceeds
/// `maxOutlierCount`. For squared normal variates it is an eighth of the sample; far fewer indicates heavy
/// tails.
int countOutlierFits(Eigen::RowVectorXd distances) {
    const int maxOutlierCount = static_cast<int>(distances.size() + 10) / 30;
    const double halfTotal = distances.sum() / 2;
    if (!std::isnormal(halfTotal)) {
        return 0;
    }
    std::partial_sort(distances.begin(), distances.begin() + maxOutlierCount, distances.end(),
                      std::greater());
    double sum = 0;
    for (int outlierCount = 1; outlierCount <= maxOutlierCount; ++outlierCount) {
        sum += distances(outlierCount - 1);
        if (sum > halfTotal) {
            return outlierCount;
        }
    }
    return 0;
}

bool isUnresolved(const BiasVarianceDecomposition& decomposition, int datasetCount) {
    return decomposition.squaredBias < 3 * decomposition.variance / datasetCount;
}

bool hasClosedForm(const Ensemble& ensemble, const Estimator& estimator) {
    return estimator.hasResponse(ensemble.noisyContexts.front()->featureMap()) &&
           ensemble.noisyContexts.front()->sharesX();
}

BiasVarianceDecomposition computeMeanDecomposition(const Estimator& estimator, const Ensemble& ensemble,
                                                   int stageIndex, const TestReference& reference,
                                                   const Data& data) {
    const FitResult fits = estimator.fitAll(*getStageItem(ensemble.noisyContexts, stageIndex));
    if (!fits.hasCurves()) {
        return {.diagnostics = fits.diagnostics};
    }
    const auto [dispersion, testError] = reference.evaluateFits(fits);
    BiasVarianceDecomposition decomposition{.variance = dispersion.squaredDistances.mean()};
    if (data.hasTruth()) {
        decomposition = {dispersion.errorOfMean, decomposition.variance, data.noise * data.noise, testError};
    }
    if (hasClosedForm(ensemble, estimator)) {
        // The fit is linear in t, so the expected fit is the fit to the true function.
        const TrainingContext& noiselessContext = *getStageItem(ensemble.noiselessContexts, stageIndex);
        const Weights response = estimator.computeResponse(noiselessContext);
        const FitResult meanFit = estimator.fitAll(noiselessContext);
        const bool isScorerCompatible = reference.truthScorer->canScore(response);
        decomposition.squaredBias =
            meanFit.hasCurves() ? reference.evaluateFits(meanFit).first.errorOfMean : NAN;
        decomposition.variance =
            decomposition.noise *
            (isScorerCompatible
                 ? reference.truthScorer->computeMeanSquare(response)
                 : response.evaluate(reference.testPoints.getInputs(), analysisTolerance).squaredNorm() /
                       testPointsPerDataset);
    } else {
        decomposition.isBiasUnresolved = isUnresolved(decomposition, fits.curveCount());
        decomposition.outlierFitCount = countOutlierFits(dispersion.squaredDistances);
    }
    return decomposition;
}

/// Returns the mean and variance at `x` of a fit that is linear in t, under the noise variance `noise`.
PointwiseMoments computeExactMoments(const Estimator& estimator, const TrainingContext& noiselessContext,
                                     const Values& x, double noise) {
    return {estimator.fitAll(noiselessContext).evaluate(x, analysisTolerance),
            noise * estimator.computeResponse(noiselessContext)
                        .evaluate(x, analysisTolerance)
                        .rowwise()
                        .squaredNorm()};
}

/// The mean and variance of each data set's test targets at each probe x. They determine the mean squared
/// error of any prediction at that x.
struct ProbeMoments {
    Eigen::MatrixXd means;
    Eigen::MatrixXd variances;
};

ProbeMoments sampleProbes(const Data& data, const Values& gridX, int datasetCount, Cache& cache) {
    Values x;
    for (int i = 0; i < pointwiseGridSize; i += probeStride) {
        x.insert(x.end(), testPointsPerProbe, gridX[i]);
    }
    const Eigen::MatrixXd testTargets =
        getTestNoise(data, datasetCount, cache).colwise() + asVector(evaluateTruth(data, x));
    const Eigen::Index testInputCount = std::ssize(x) / testPointsPerProbe;
    ProbeMoments probes{Eigen::MatrixXd(datasetCount, testInputCount),
                        Eigen::MatrixXd(datasetCount, testInputCount)};
    for (Eigen::Index j = 0; j < testInputCount; ++j) {
        const PointwiseMoments moments = computePointwiseMoments(
            testTargets.middleRows(j * testPointsPerProbe, testPointsPerProbe).transpose());
        probes.means.col(j) = moments.mean;
        probes.variances.col(j) = moments.variance;
    }
    return probes;
}

void addPointwiseTestErrors(const Data& data, Cache& cache, const FitResult& fits, BiasVarianceSweep& sweep) {
    const Ref<ProbeMoments> probes = cache.getOrCompute(makeTestKey(data, sweep.datasetCount), [&] {
        return sampleProbes(data, sweep.settingValues, sweep.datasetCount, cache);
    });
    const int testInputCount = static_cast<int>(probes->means.cols());
    const Eigen::MatrixXd residuals =
        fits.evaluate(makeLinearGrid(data.domain, testInputCount), analysisTolerance).transpose() -
        probes->means;
    for (int j = 0; j < testInputCount; ++j) {
        sweep.decompositions[j * probeStride].testError =
            (residuals.col(j).cwiseAbs2() + probes->variances.col(j)).mean();
    }
}

} // namespace

BiasVarianceSweep computeBiasVarianceSweep(const Sweep& sweep, const FitMethod& method, DataSplit split,
                                           Cache& cache, TimeSlice* slice) {
    const Ref<Ensemble> ensemble = Ensemble::getOrCreate(sweep, method, split, cache);
    const Ref<TestReference> reference = getTestReference(split.data, split.validation.datasetCount,
                                                          sweep.stages.front().featureMap.basis(), cache);
    const std::vector<Estimator> estimators = sweep.makeEstimators(method);
    const auto results = cache.getOrCompute(
        std::tuple(ensemble, estimators, reference),
        [&] { return IncrementalResults<BiasVarianceDecomposition>(sweep.size()); },
        sweep.getPartitionKey(method));
    const auto computeAtIndex = [&](int i) {
        return computeMeanDecomposition(estimators[i], *ensemble, i, *reference, split.data);
    };
    return {sweep.values, results->computeResults(computeAtIndex, slice), ensemble->getDatasetCount(),
            hasClosedForm(*ensemble, estimators.front())};
}

BiasVarianceDecomposition computeBiasVariance(FitSetup setup, Cache& cache) {
    return computeBiasVarianceSweep(Sweep::fromSetup(setup, cache), getSelectedMethod(setup.model), setup,
                                    cache)
        .decompositions.front();
}

BiasVarianceSweep computePointwiseBiasVariance(FitSetup setup, Cache& cache) {
    if (!setup.data.isUnivariate()) {
        throw NoDataError("Bias and variance can be plotted along x only if there is one numeric input.");
    }
    const Estimator estimator(getSelectedMethod(setup.model), setup.model);
    const Ref<Ensemble> ensemble = Ensemble::getOrCreate(setup, cache);
    const Ref<FitResult> fits = getEnsembleFits(setup, cache);
    const BiasVarianceDecomposition meanDecomposition = computeBiasVariance(setup, cache);
    const Values x = makeLinearGrid(setup.data.domain, pointwiseGridSize);
    BiasVarianceSweep sweep{x, {}, ensemble->getDatasetCount(), hasClosedForm(*ensemble, estimator)};
    if (std::isnan(meanDecomposition.variance) ||
        (setup.data.hasTruth() && std::isnan(meanDecomposition.squaredBias))) {
        sweep.decompositions.assign(x.size(), meanDecomposition);
        return sweep;
    }
    const double noise = meanDecomposition.noise;
    const PointwiseMoments moments =
        sweep.isExact ? computeExactMoments(estimator, *ensemble->noiselessContexts.front(), x, noise)
                      : computePointwiseMoments(fits->evaluate(x, analysisTolerance));
    const Values trueValues = makeNoiselessPoints(setup.data, x).t;
    for (int i = 0; i < pointwiseGridSize; ++i) {
        BiasVarianceDecomposition decomposition{
            setup.data.hasTruth() ? std::pow(moments.mean(i) - trueValues[i], 2) : NAN, moments.variance(i),
            noise};
        decomposition.isBiasUnresolved = !sweep.isExact && isUnresolved(decomposition, sweep.datasetCount);
        decomposition.outlierFitCount = meanDecomposition.outlierFitCount;
        sweep.decompositions.push_back(decomposition);
    }
    if (setup.data.hasTruth()) {
        addPointwiseTestErrors(setup.data, cache, *fits, sweep);
    }
    return sweep;
}

} // namespace basislab
