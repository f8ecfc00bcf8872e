#include "core/analysis/errors.h"

#include "core/analysis/lambda_path.h"
#include "core/analysis/metrics.h"
#include "core/analysis/validation.h"
#include "core/solvers/scorer.h"

#include <algorithm>

namespace basislab {
namespace {

struct ErrorResult {
    double rms = NAN;
    Diagnostics diagnostics;
};

/// The test points, with a Scorer for fits in the scene's basis.
struct TestSet {
    Ref<Samples> points;
    std::optional<Scorer> scorer; ///< Unset for test rows, which may lie far outside the domain.

    double computeRms(const FitResult& fit) const {
        return fit.weights && scorer && scorer->canScore(*fit.weights)
                   ? std::sqrt(scorer->computeMeanSquaredErrors(*fit.weights)(0))
                   : computeRmsError(fit, *points, analysisTolerance);
    }
};

Ref<TestSet> getTestSet(const Sweep& sweep, DataSplit split, Cache& cache) {
    const Ref<Samples> points = getTestPoints(split, cache);
    const Basis basis = sweep.stages.front().featureMap.basis().withOrder(0);
    return cache.getOrCompute(std::tuple(points, basis), [&] {
        return TestSet{points, hasTestRows(split) ? std::nullopt : std::optional(Scorer(basis, *points))};
    });
}

/// Returns the errors of the fits of fitLambdaPath, or an empty list if each λ must be fitted separately.
Values computePathErrors(const Sweep& sweep, const FitMethod& method, ErrorKind kind, DataSplit split,
                         Cache& cache) {
    if (kind == ErrorKind::leaveOneOut || !hasLambdaPath(sweep, method)) {
        return {};
    }
    const std::vector<Estimator> estimators = sweep.makeEstimators(method);
    const std::string partitionKey = sweep.getPartitionKey(method);
    if (kind == ErrorKind::validation && usesFolds(split)) {
        const Ref<Validator> validator = Validator::getOrCreate(sweep, split, false, cache);
        return *cache.getOrCompute(
            std::tuple(validator, estimators), [&] { return validator->computePathRms(sweep, method); },
            partitionKey);
    }
    const TrainingContext& context = *sweep.fullContexts->front();
    const Ref<FitResult> path = context.cache().getOrCompute(
        estimators, [&] { return fitLambdaPath(sweep, method, context); }, partitionKey);
    const Ref<Samples> points = getScoredPoints(kind, context.getPoints(), split, cache);
    const auto computeErrors = [&] {
        if (kind != ErrorKind::training) {
            return computeRmsPerCurve(*path, *points);
        }
        Values errors(path->curveCount());
        for (int i = 0; i < path->curveCount(); ++i) {
            errors[i] = computeTrainingRms(path->sliceCurves(i), context);
        }
        return errors;
    };
    return *cache.getOrCompute(std::tuple(path, points), computeErrors, partitionKey);
}

ErrorCurve computeErrorsByRefitting(const Sweep& sweep, const FitMethod& method, ErrorKind kind,
                                    FitSetup setup, Cache& cache, TimeSlice* slice) {
    std::vector<Estimator> estimators = sweep.makeEstimators(method);
    // A fit that does not depend on the setting is computed once.
    const bool hasConstantData = sweep.hasOneStage() || (!method.usesBasis && !sweep.setting->isPointCount());
    if (hasConstantData && std::ranges::count(estimators, estimators.front()) == sweep.size()) {
        estimators.erase(estimators.begin() + 1, estimators.end());
    }
    const int fitCount = static_cast<int>(estimators.size());
    const std::string partitionKey = sweep.getPartitionKey(method);
    const Ref<TestSet> testSet = kind == ErrorKind::test ? getTestSet(sweep, setup, cache) : nullptr;
    const Ref<Validator> validator =
        kind == ErrorKind::validation
            ? Validator::getOrCreate(sweep, setup, estimators.front().isTuned(), cache)
            : nullptr;

    const auto computeError = [&](int i) -> ErrorResult {
        const TrainingContext& context = *getStageItem(*sweep.fullContexts, i);
        const Ref<FitResult> fit = context.cache().getOrCompute(
            estimators[i], [&] { return estimators[i].fitAll(context); }, partitionKey + std::to_string(i));
        if (!fit->hasCurves()) {
            return {NAN, fit->diagnostics};
        }
        if (testSet || validator) {
            return {testSet ? testSet->computeRms(*fit) : validator->computeRms(estimators[i], i)};
        }
        return {kind == ErrorKind::training ? computeTrainingRms(*fit, context)
                                            : estimators[i].computeLeaveOneOutRms(context)};
    };
    const auto results = cache.getOrCompute(
        std::tuple(sweep.fullContexts, estimators, testSet, validator),
        [&] { return IncrementalResults<ErrorResult>(fitCount); },
        partitionKey + std::to_string(static_cast<int>(kind)));

    ErrorCurve curve;
    for (const ErrorResult& result : results->computeResults(computeError, slice)) {
        curve.rms.push_back(result.rms);
        curve.diagnostics = curve.diagnostics.empty() ? result.diagnostics : curve.diagnostics;
    }
    const int pointCount = sweep.stages.back().points->size();
    const bool leavesOneOut =
        kind == ErrorKind::leaveOneOut ||
        (validator && usesFolds(setup) &&
         getFoldCount(setup.validation, pointCount, estimators.front().isTuned()) == pointCount);
    if (const auto limit = estimators.front().getLeaveOneOutLimit(setup.getFeatureMap());
        leavesOneOut && limit && pointCount > *limit) {
        curve.diagnostics.push_back(
            {.code = DiagnosticCode::tooManyPointsForLeaveOneOut, .limit = static_cast<double>(*limit)});
    }
    curve.rms.resize(sweep.size(), curve.rms.front());
    return curve;
}

} // namespace

ErrorCurve computeErrorCurve(const Sweep& sweep, const FitMethod& method, ErrorKind kind, FitSetup setup,
                             Cache& cache, TimeSlice* slice) {
    if (kind == ErrorKind::test && !hasTestSet(setup)) {
        return {.rms = Values(sweep.size(), NAN)};
    }
    if (Values errors = computePathErrors(sweep, method, kind, setup, cache); !errors.empty()) {
        return {.rms = std::move(errors)};
    }
    return computeErrorsByRefitting(sweep, method, kind, setup, cache, slice);
}

Ref<Samples> getScoredPoints(ErrorKind kind, const Ref<Samples>& fittedPoints, DataSplit split,
                             Cache& cache) {
    if (kind == ErrorKind::test) {
        return getTestPoints(split, cache);
    }
    return kind == ErrorKind::validation && !usesFolds(split)
               ? subsampleToBudget(getHeldOutPoints(split, cache), split.data, cache)
               : fittedPoints;
}

Values convertErrorCurve(Values rms, const Sweep& sweep, ErrorKind kind, const Scene& scene, Cache& cache) {
    for (int i = 0; i < sweep.size() && scene.display.metric != ErrorMetric::rms; ++i) {
        rms[i] = convertRms(rms[i], scene.display.metric,
                            *getScoredPoints(kind, sweep.stages[i].points, scene, cache));
    }
    return rms;
}

double computeTrainingRms(const FitResult& fit, const TrainingContext& context) {
    if (!fit.weights || context.getPoints()->size() == 0) {
        return computeRmsError(fit, *context.getPoints());
    }
    const Ref<ReducedProblem> problem = context.getProblem();
    const double targetScale = problem->typicalSize * problem->scaling.scale;
    // The reduced problem holds squares, which underflow for tiny targets.
    const double rms = targetScale > 1e-100 ? std::sqrt(problem->computeMeanSquaredErrors(*fit.weights)(0))
                                            : computeRmsError(fit, *context.getPoints());
    // The residual of an interpolating fit is only rounding error.
    const double roundingError = std::max(problem->tolerance, 1e-12) * targetScale;
    return problem->rank == problem->pointCount && rms < roundingError ? 0 : rms;
}

std::optional<int> findMinErrorIndex(const Values& errors, const SweptSetting& setting, double targetScale) {
    const double minError =
        std::ranges::fold_left(errors, HUGE_VAL, [](double a, double b) { return std::fmin(a, b); });
    std::optional<int> bestIndex;
    for (int i = 0; i < std::ssize(errors) && std::isfinite(minError); ++i) {
        if (errors[i] <= minError + 1e-9 * (minError + targetScale) &&
            (!bestIndex || setting.flexibilitySign < 0)) {
            bestIndex = i;
        }
    }
    return bestIndex;
}

} // namespace basislab
