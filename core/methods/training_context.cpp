#include "core/methods/training_context.h"

#include "core/base/parallel_map.h"

#include <algorithm>

namespace basislab {
namespace {

/// Like parallelMap, but sequential if `data` is built lazily, so that one set is in memory at a time.
template <class Function>
auto mapDataSets(const DataSets& data, int count, const Function& function) {
    if (!data.lazyFolds) {
        return parallelMap(count, function);
    }
    std::vector<decltype(function(0))> results;
    results.reserve(count);
    for (int setIndex = 0; setIndex < count; ++setIndex) {
        results.push_back(function(setIndex));
    }
    return results;
}

} // namespace

int FoldSplit::countTrainingPoints(int foldIndex) const {
    return points->size() - static_cast<int>(std::ranges::count(foldIndices, foldIndex));
}

Ref<Samples> FoldSplit::makeTrainingSet(int foldIndex) const {
    const auto pointCount = static_cast<std::size_t>(countTrainingPoints(foldIndex));
    Samples trainingSet{.inputCount = points->inputCount};
    trainingSet.x.reserve(pointCount * points->inputCount);
    trainingSet.t.reserve(pointCount);
    for (int n = 0; n < points->size(); ++n) {
        if (foldIndices[n] != foldIndex) {
            trainingSet.addFrom(*points, n);
        }
    }
    return std::make_shared<const Samples>(std::move(trainingSet));
}

Ref<DataSets> DataSets::fromSingleSet(Ref<Samples> points) {
    return std::make_shared<const DataSets>(DataSets{.sets = {std::move(points)}});
}

TrainingContext::TrainingContext(Ref<DataSets> data, const FeatureMap& featureMap, double tolerance,
                                 Ref<TrainingContext> higherOrderContext)
    : data_(std::move(data)), featureMap_(featureMap), tolerance_(tolerance),
      higherOrderContext_(std::move(higherOrderContext)) {
    if (featureMap.basis().isStandardized) {
        scalings_ = data_->cache->getOrCompute(featureMap.hasIntercept(), [&] {
            return mapDataSets(*data_, setCount(), [&](int setIndex) {
                return Scaling::learn(featureMap, loadPoints(setIndex)->t);
            });
        });
    }
}

TrainingContext::TrainingContext(Ref<Samples> points, FeatureMap featureMap, Scaling scaling,
                                 double tolerance)
    : data_(DataSets::fromSingleSet(std::move(points))), featureMap_(std::move(featureMap)),
      scalings_(std::make_shared<const std::vector<Scaling>>(1, scaling)), tolerance_(tolerance) {}

const Ref<Samples>& TrainingContext::getPoints(int setIndex) const {
    if (!data_->lazyFolds) {
        return data_->sets.at(setIndex);
    }
    return *data_->cache->getOrCompute(0, [&] { return loadPoints(setIndex); }, std::to_string(setIndex));
}

int TrainingContext::getPointCount(int setIndex) const {
    return data_->lazyFolds ? data_->lazyFolds->countTrainingPoints(setIndex) : getPoints(setIndex)->size();
}

Ref<Samples> TrainingContext::loadPoints(int setIndex) const {
    return data_->lazyFolds ? data_->lazyFolds->makeTrainingSet(setIndex) : data_->sets.at(setIndex);
}

FeatureMap TrainingContext::getFittedFeatureMap(int setIndex) const {
    if (!featureMap_.learnsScaling()) {
        return featureMap_;
    }
    const int batchIndex = sharesX() ? 0 : setIndex;
    return *cache_.getOrCompute(
        0, [&] { return featureMap_.withLearnedScaling(loadPoints(batchIndex)->getInputs()); },
        std::to_string(batchIndex));
}

Ref<Reduction> TrainingContext::reduceBatch(int batchIndex) const {
    if (!sharesX()) {
        const FeatureMap fittedFeatureMap = getFittedFeatureMap(batchIndex);
        const Ref<Samples> points = loadPoints(batchIndex);
        // A Reduction refers to the inputs, so the result owns `points` too.
        const auto owner =
            std::make_shared<std::pair<Ref<Samples>, std::optional<Reduction>>>(points, std::nullopt);
        return {owner, &owner->second.emplace(fittedFeatureMap, points->getInputs(), asVector(points->t),
                                              getScaling(batchIndex), tolerance_)};
    }
    const Samples& firstSet = *getPoints();
    Eigen::MatrixXd targets(firstSet.size(), setCount());
    for (int setIndex = 0; setIndex < setCount(); ++setIndex) {
        targets.col(setIndex) = getScaling(setIndex).toModelUnits(getPoints(setIndex)->t);
    }
    return std::make_shared<const Reduction>(getFittedFeatureMap(), firstSet.getInputs(), targets, Scaling(),
                                             tolerance_);
}

Ref<std::vector<ReducedProblem>> TrainingContext::getProblems(double minLambda) const {
    return cache_.getOrCompute(minLambda, [&] {
        const auto sharedReductions =
            !higherOrderContext_ ? nullptr : higherOrderContext_->cache_.getOrCompute(0, [&] {
                return parallelMap(getBatchCount(), [&](int batchIndex) {
                    return higherOrderContext_->reduceBatch(batchIndex);
                });
            });
        const auto makeProblem = [&](int batchIndex, double conditionHint) {
            return ReducedProblem(sharedReductions ? *(*sharedReductions)[batchIndex]
                                                   : *reduceBatch(batchIndex),
                                  featureMap_.basis().order, {tolerance_, minLambda, conditionHint});
        };
        // The condition number of the first problem is the precision hint for the others.
        const ReducedProblem firstProblem = makeProblem(0, 1);
        return mapDataSets(*data_, getBatchCount(), [&](int batchIndex) {
            return batchIndex == 0 ? firstProblem : makeProblem(batchIndex, firstProblem.condition);
        });
    });
}

Ref<ReducedProblem> TrainingContext::getProblem(int setIndex, double minLambda) const {
    const Ref<std::vector<ReducedProblem>> allProblems = getProblems(minLambda);
    if (!sharesX()) {
        return {allProblems, &allProblems->at(setIndex)};
    }
    auto singleProblem = std::make_shared<ReducedProblem>(allProblems->front().withTarget(setIndex));
    singleProblem->scaling = getScaling(setIndex);
    return singleProblem;
}

const TrainingContext& TrainingContext::getTuningSets() const {
    if (!data_->distinctRows) {
        return *this;
    }
    return **cache_.getOrCompute(0, [&] {
        return std::make_shared<const TrainingContext>(data_->distinctRows, featureMap_, tolerance_);
    });
}

const TrainingContext& TrainingContext::getLeaveOneOutSets() const {
    const Ref<DataSets> sets = data_->cache->getOrCompute(0, [&] {
        return DataSets{.sets = parallelMap(getPoints()->size(), [&](int n) {
                            return std::make_shared<const Samples>(getPoints()->copyWithoutPoint(n));
                        })};
    });
    return **cache_.getOrCompute(
        0, [&] { return std::make_shared<const TrainingContext>(sets, featureMap_, tolerance_); });
}

} // namespace basislab
