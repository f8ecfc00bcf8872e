#include "core/analysis/validation.h"

#include "core/analysis/lambda_path.h"
#include "core/base/parallel_map.h"
#include "core/base/work_budget.h"
#include "core/solvers/scorer.h"

namespace basislab {
namespace {

constexpr int maxTotalFoldPointCount = 2'000'000;
/// Above this number of input values, the training sets of the folds are built on demand instead of stored.
constexpr std::size_t maxStoredFoldValueCount = 1'000'000;

} // namespace

std::vector<int> assignFolds(int pointCount, int foldCount, std::uint32_t seed) {
    std::vector<int> foldIndices = sampleIndices(pointCount, pointCount, {seed, RandomStream::folds});
    for (int n = 0; n < pointCount; ++n) {
        foldIndices[n] = foldCount == pointCount ? n : foldIndices[n] % foldCount;
    }
    return foldIndices;
}

std::vector<int> assignFolds(DataSplit split, int pointCount, int foldCount) {
    if (split.validation.shufflesFolds) {
        return assignFolds(pointCount, foldCount, split.data.seed);
    }
    std::vector<int> foldIndices;
    for (int fold = 0; fold < foldCount; ++fold) {
        foldIndices.insert(foldIndices.end(),
                           pointCount / foldCount + (fold < pointCount % foldCount ? 1 : 0), fold);
    }
    return foldIndices;
}

int getFoldCount(const ValidationSettings& validation, int pointCount, bool isReducible) {
    const bool leavesOneOut = validation.leaveOneOut || validation.foldCount >= pointCount;
    if (isReducible && (leavesOneOut ? pointCount : validation.foldCount) > maxTunedFoldCount) {
        return reducedFoldCount;
    }
    return leavesOneOut ? pointCount
                        : std::min(validation.foldCount,
                                   std::max(2, scaleWorkBudget(maxTotalFoldPointCount) / pointCount));
}

Coverage computeBandCoverage(const Samples& points, const FitResult& fit) {
    if (!fit.predictBand) {
        return {};
    }
    const PredictiveBand band = fit.predictBand(points.getInputs(), plotTolerance);
    const auto coveredCount =
        ((asVector(points.t) - band.mean).array().abs() <= band.predictiveStdDev.array()).count();
    return {.coveredCount = static_cast<int>(coveredCount), .pointCount = points.size()};
}

Ref<Validator> Validator::getOrCreate(const Sweep& sweep, DataSplit split, bool isReducible, Cache& cache) {
    const Ref<Samples> heldOutPoints =
        usesFolds(split) ? nullptr : subsampleToBudget(getHeldOutPoints(split, cache), split.data, cache);
    const bool mayReduce =
        isReducible && (split.validation.leaveOneOut || split.validation.foldCount > maxTunedFoldCount);
    return cache.getOrCompute(
        std::tuple(sweep.fullContexts, heldOutPoints, split.validation.foldCount,
                   split.validation.leaveOneOut, split.validation.shufflesFolds, mayReduce),
        [&] { return Validator(sweep, split, mayReduce, heldOutPoints); }, sweep.getPartitionKey());
}

Validator::Validator(const Sweep& sweep, DataSplit split, bool isReducible, Ref<Samples> heldOutPoints)
    : fullContexts_(sweep.fullContexts), heldOutPoints_(std::move(heldOutPoints)) {
    if (heldOutPoints_) {
        return;
    }
    for (const SweepStage& stage : sweep.stages) {
        folds_.try_emplace(stage.points.get());
    }
    foldContexts_ = sweep.makeContexts([&](const SweepStage& stage) {
        const Samples& points = *stage.points;
        const int foldCount = getFoldCount(split.validation, points.size(), isReducible);
        const auto foldSplit = std::make_shared<const FoldSplit>(
            FoldSplit{.points = stage.points, .foldIndices = assignFolds(split, points.size(), foldCount)});
        const bool isLazy = points.x.size() > maxStoredFoldValueCount;
        DataSets trainingSets{.lazyFolds = isLazy ? foldSplit : nullptr};
        for (int fold = 0; foldCount < points.size() && fold < foldCount; ++fold) {
            folds_.at(&points).push_back(
                filterPoints(points, [&](int n) { return foldSplit->foldIndices[n] == fold; }));
            trainingSets.sets.push_back(isLazy ? nullptr : foldSplit->makeTrainingSet(fold));
        }
        return std::make_shared<const DataSets>(std::move(trainingSets));
    });
}

Values Validator::computeRmsPerFold(const Estimator& estimator, int stageIndex) const {
    if (heldOutPoints_ || getStageItem(foldContexts_, stageIndex)->setCount() == 0) {
        return {};
    }
    const std::vector<Samples>& folds =
        folds_.at(getStageItem(*fullContexts_, stageIndex)->getPoints().get());
    const FitResult fits = estimator.fitAll(*getStageItem(foldContexts_, stageIndex));
    Values errors(folds.size(), NAN);
    for (int fold = 0; fold < fits.curveCount(); ++fold) {
        errors[fold] = computeRmsError(fits.sliceCurves(fold), folds[fold], analysisTolerance);
    }
    return errors;
}

double Validator::computeRms(const Estimator& estimator, int stageIndex) const {
    const TrainingContext& fullContext = *getStageItem(*fullContexts_, stageIndex);
    if (heldOutPoints_) {
        return computeRmsError(estimator.fitAll(fullContext), *heldOutPoints_, analysisTolerance);
    }
    const std::vector<Samples>& folds = folds_.at(fullContext.getPoints().get());
    if (folds.empty()) {
        return estimator.computeLeaveOneOutRms(fullContext);
    }
    Values errors = computeRmsPerFold(estimator, stageIndex);
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        errors[fold] *= std::sqrt(1.0 * folds[fold].size() / fullContext.getPoints()->size());
    }
    return asVector(errors).stableNorm();
}

Values Validator::computePathRms(const Sweep& sweep, const FitMethod& method) const {
    if (heldOutPoints_ || foldContexts_.front()->setCount() == 0) {
        return {};
    }
    const TrainingContext& context = *foldContexts_.front();
    const Samples& points = *fullContexts_->front()->getPoints();
    const std::vector<Samples>& folds = folds_.at(&points);
    const std::vector<Values> foldErrors = parallelMap(context.setCount(), [&](int fold) {
        const auto makeContext = [&] {
            return std::make_shared<const TrainingContext>(DataSets::fromSingleSet(context.getPoints(fold)),
                                                           context.featureMap(), context.tolerance());
        };
        const Ref<TrainingContext> foldContext =
            *context.cache().getOrCompute(0, makeContext, std::to_string(fold));
        return computeRmsPerCurve(fitLambdaPath(sweep, method, *foldContext), folds[fold]);
    });
    if (std::ranges::any_of(foldErrors, [](const Values& errors) { return errors.empty(); })) {
        return {};
    }
    Values errors(sweep.size());
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        const double weight = std::sqrt(1.0 * folds[fold].size() / points.size());
        for (int i = 0; i < sweep.size(); ++i) {
            errors[i] = std::hypot(errors[i], weight * foldErrors[fold][i]);
        }
    }
    return errors;
}

Coverage Validator::computeCoverage(const Estimator& estimator) const {
    const TrainingContext& fullContext = *fullContexts_->front();
    if (heldOutPoints_) {
        return computeBandCoverage(*heldOutPoints_, estimator.fit(fullContext));
    }
    const Samples& points = *fullContext.getPoints();
    const std::vector<Samples>& folds = folds_.at(&points);
    const TrainingContext& context =
        folds.empty() ? fullContext.getLeaveOneOutSets() : *foldContexts_.front();
    const std::vector<Coverage> coverages = parallelMap(context.setCount(), [&](int fold) {
        const FitResult fit = estimator.fit(context, fold);
        return folds.empty() ? computeBandCoverage(points.slice(fold, 1), fit)
                             : computeBandCoverage(folds[fold], fit);
    });
    Coverage totalCoverage;
    for (const Coverage& coverage : coverages) {
        totalCoverage.coveredCount += coverage.coveredCount;
        totalCoverage.pointCount += coverage.pointCount;
    }
    return totalCoverage;
}

Values computeRmsPerCurve(const FitResult& fits, const Samples& points) {
    if (!fits.hasCurves()) {
        return {};
    }
    const Eigen::MatrixXd residuals =
        fits.evaluate(points.getInputs(), analysisTolerance).colwise() - asVector(points.t);
    return toValues(residuals.colwise().stableNorm().transpose() / std::sqrt(points.size()));
}

double computeRmsError(const FitResult& fit, const Samples& points, double tolerance) {
    if (!fit.hasCurves() || points.size() == 0) {
        return NAN;
    }
    return (fit.evaluate(points.getInputs(), tolerance).col(0) - asVector(points.t)).stableNorm() /
           std::sqrt(points.size());
}

} // namespace basislab
