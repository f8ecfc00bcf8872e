#include "core/analysis/ensemble.h"

#include "core/base/parallel_map.h"
#include "core/base/work_budget.h"
#include "core/scene/sampling.h"

namespace basislab {
namespace {

/// The work budget: fewer than L data sets are drawn if their total point count would exceed this limit.
constexpr int maxEnsemblePointCount = 2'000'000;
/// The limits on data sets and points per sweep value, for a sweep that reduces each data set at each value.
constexpr int maxSetsPerValue = 400;
constexpr int maxPointsPerValue = 500'000;
/// The minimum number of data sets, which takes precedence over the work budgets.
constexpr int minSetCount = 5;

/// Returns the generator of data set `datasetIndex`. Substream 0 of each stream is reserved for values that
/// all data sets share.
Random makeDatasetRandom(std::uint32_t seed, RandomStream stream, int datasetIndex) {
    return {seed, stream, static_cast<std::uint32_t>(datasetIndex + 1)};
}

Ref<DataSets> makeDataSets(int setCount, bool sharesX, const std::function<Samples(int)>& makeSet) {
    return std::make_shared<const DataSets>(DataSets{
        parallelMap(setCount, [&](int l) { return std::make_shared<const Samples>(makeSet(l)); }), sharesX});
}

Ref<DataSets> drawBootstrapSets(const Samples& rows, int setCount, std::uint32_t seed,
                                bool listsDistinctRows) {
    const auto drawSample = [&](int l, bool skipsRepeats) {
        Random random = makeDatasetRandom(seed, RandomStream::ensembleX, l);
        std::vector<bool> isDrawn(rows.size());
        Samples sample;
        for (int n = 0; n < rows.size(); ++n) {
            const auto row = static_cast<int>(random.drawUniform() * rows.size());
            if (!skipsRepeats || !isDrawn[row]) {
                sample.addFrom(rows, row);
            }
            isDrawn[row] = true;
        }
        return sample;
    };
    DataSets sets = *makeDataSets(setCount, false, [&](int l) { return drawSample(l, false); });
    if (listsDistinctRows) {
        sets.distinctRows = makeDataSets(setCount, false, [&](int l) { return drawSample(l, true); });
    }
    return std::make_shared<const DataSets>(std::move(sets));
}

bool drawsNewX(DataSplit split) {
    return (split.data.spacing == Spacing::random || !split.data.isUnivariate()) &&
           split.data.getFixedPointCount() == 0 && !split.validation.holdOutRange;
}

Ref<DataSets> sampleTruthAtRandomX(const Data& data, int pointCount, int setCount) {
    return makeDataSets(setCount, false, [&](int l) {
        return makeNoiselessPoints(
            data, drawInputs(data, pointCount, makeDatasetRandom(data.seed, RandomStream::ensembleX, l)));
    });
}

void addNoise(Eigen::Ref<Eigen::VectorXd> t, double stdDev, Random random) {
    for (double& value : t) {
        value += stdDev * random.drawNormal();
    }
}

Ensemble drawEnsemble(const Sweep& sweep, const Estimator& estimator, DataSplit split) {
    const Data& data = split.data;
    const int datasetCount = split.validation.datasetCount;
    const bool sharesX = data.hasTruth() && !drawsNewX(split);
    const bool isReducedOnce = sweep.hasOneStage() || (sharesX && !sweep.setting->isPointCount());
    const int budget = scaleWorkBudget(isReducedOnce ? maxEnsemblePointCount : maxPointsPerValue);
    const auto getSetCount = [&](const SweepStage& stage) {
        return std::min({datasetCount, isReducedOnce ? datasetCount : maxSetsPerValue,
                         std::max(minSetCount, budget / static_cast<int>(stage.points->x.size())),
                         std::max(minSetCount, estimator.getMaxEnsembleSize(stage.points->size()))});
    };
    if (!data.hasTruth()) {
        return {sweep.makeContexts([&](const SweepStage& stage) {
            return drawBootstrapSets(*stage.points, getSetCount(stage), data.seed, estimator.isTuned());
        })};
    }
    const TrainingContexts noiselessContexts = sweep.makeContexts([&](const SweepStage& stage) {
        return sharesX
                   ? makeDataSets(1, false, [&](int) { return makeNoiselessPoints(data, stage.points->x); })
                   : sampleTruthAtRandomX(data, stage.points->size(), getSetCount(stage));
    });
    const auto withNoise = [&](const SweepStage& stage) {
        const TrainingContext& truthContext =
            *getStageItem(noiselessContexts, static_cast<int>(&stage - sweep.stages.data()));
        return makeDataSets(getSetCount(stage), sharesX, [&](int l) {
            Samples points = *truthContext.getPoints(sharesX ? 0 : l);
            addNoise(Eigen::VectorXd::Map(points.t.data(), points.size()), data.noise,
                     makeDatasetRandom(data.seed, RandomStream::ensembleNoise, l));
            return points;
        });
    };
    return {sweep.makeContexts(withNoise), noiselessContexts};
}

} // namespace

Ref<Ensemble> Ensemble::getOrCreate(const Sweep& sweep, const FitMethod& method, DataSplit split,
                                    Cache& cache) {
    const Estimator estimator = sweep.makeEstimators(method).front();
    const int maxSize = std::min(split.validation.datasetCount,
                                 estimator.getMaxEnsembleSize(sweep.stages.back().points->size()));
    // The points in `sweep.fullContexts` identify all of `split.data`.
    return cache.getOrCompute(
        std::tuple(sweep.fullContexts, split.validation.datasetCount, maxSize, estimator.isTuned()),
        [&] { return drawEnsemble(sweep, estimator, split); }, sweep.getPartitionKey());
}

Ref<Ensemble> Ensemble::getOrCreate(FitSetup setup, Cache& cache) {
    return getOrCreate(Sweep::fromSetup(setup, cache), getSelectedMethod(setup.model), setup, cache);
}

Ref<FitResult> getEnsembleFits(FitSetup setup, Cache& cache) {
    const Ref<TrainingContext> context = Ensemble::getOrCreate(setup, cache)->noisyContexts.front();
    const Estimator estimator(getSelectedMethod(setup.model), setup.model);
    return context->cache().getOrCompute(estimator, [&] { return estimator.fitAll(*context); });
}

Eigen::MatrixXd drawTestNormals(std::uint32_t seed, int pointCount, int datasetCount) {
    Eigen::MatrixXd normals = Eigen::MatrixXd::Zero(pointCount, datasetCount);
    parallelFor(datasetCount, [&](int l) {
        addNoise(normals.col(l), 1, makeDatasetRandom(seed, RandomStream::ensembleTest, l));
    });
    return normals;
}

PointwiseMoments computePointwiseMoments(const Eigen::MatrixXd& curves) {
    // Iterate by column, because the matrix is column-major.
    PointwiseMoments moments{Eigen::VectorXd::Zero(curves.rows()), Eigen::VectorXd::Zero(curves.rows())};
    const double weight = 1.0 / curves.cols();
    for (const auto& curve : curves.colwise()) {
        moments.mean += weight * curve;
    }
    for (const auto& curve : curves.colwise()) {
        moments.variance += weight * (curve - moments.mean).cwiseAbs2();
    }
    return moments;
}

} // namespace basislab
