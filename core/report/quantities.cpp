#include "core/report/quantities.h"

#include "core/analysis/bias_variance.h"
#include "core/analysis/probability.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/analysis/slice.h"
#include "core/base/input_error.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// A quantity that is defined for every fit method.
struct Metric {
    const char* key;
    const char* label;
    double (*compute)(const FitMethod&, const Scene&, Cache&);
    QuantityColor color = QuantityColor::method;
    bool isPercentage = false;
};

template <ErrorKind Kind>
double computeErrorMetric(const FitMethod& method, const Scene& scene, Cache& cache) {
    return computeScore(method, Kind, scene, cache);
}

template <double FitResult::* Member>
double getFitMetric(const FitMethod& method, const Scene& scene, Cache& cache) {
    return (*getFitResult(method, scene, cache)).*Member;
}

template <double BiasVarianceDecomposition::* Term>
double computeBiasVarianceMetric(const FitMethod& method, const Scene& scene, Cache& cache) {
    const BiasVarianceSweep sweep =
        computeBiasVarianceSweep(Sweep::fromSetup(scene, cache), method, scene, cache);
    return sweep.decompositions.front().*Term;
}

double computeCoveragePercent(const FitMethod& method, const Scene& scene, Cache& cache) {
    return 100 * computeSceneCoverage(method, scene, cache).getFraction();
}

double computeFitWeightNorm(const FitMethod& method, const Scene& scene, Cache& cache) {
    return getFitResult(method, scene, cache)->computeWeightNorm();
}

double computePrediction(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    return scene.display.predictionX && fit->hasCurves()
               ? fit->evaluate(makePredictionRow(scene.data, scene.display, cache).getInputs())(0)
               : NAN;
}

double computePredictiveStdDev(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    return scene.display.predictionX && fit->predictBand
               ? fit->predictBand(makePredictionRow(scene.data, scene.display, cache).getInputs(),
                                  plotTolerance)
                     .predictiveStdDev(0)
               : NAN;
}

double computeIntercept(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    return fit->weights && fit->weights->featureMap.hasUserConstant()
               ? fit->weights->getValuesInUserUnits()(0, 0)
               : NAN;
}

double countFitWeights(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    return fit->weights ? static_cast<double>(fit->weights->featureMap.size()) : NAN;
}

/// Returns the number of nonzero weights other than the intercept, or NaN if the fit has no weights.
double countNonzeroFeatureWeights(const FitMethod& method, const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = getFitResult(method, scene, cache);
    if (!fit->weights) {
        return NAN;
    }
    const Eigen::ArrayXd weights = fit->weights->getValues().col(0);
    const Eigen::Index featureCount = weights.size() - (fit->weights->featureMap.hasIntercept() ? 1 : 0);
    return static_cast<double>((weights.tail(featureCount) != 0).count());
}

constexpr std::array metrics{
    Metric{"train", "training error", computeErrorMetric<ErrorKind::training>},
    Metric{"test", "test error", computeErrorMetric<ErrorKind::test>},
    Metric{"validation", "validation error", computeErrorMetric<ErrorKind::validation>},
    Metric{
        .key = "coverage", .label = "coverage in %", .compute = computeCoveragePercent, .isPercentage = true},
    Metric{"weight-norm", "norm of the weights", computeFitWeightNorm},
    Metric{"w0", "weight w₀", computeIntercept},
    Metric{"weight-count", "number of weights", countFitWeights},
    Metric{"nonzero-weights", "nonzero weights besides w₀", countNonzeroFeatureWeights},
    Metric{"noise-variance", "noise variance 1/β", getFitMetric<&FitResult::noiseVariance>},
    Metric{"effective-weights", "effective number of parameters γ",
           getFitMetric<&FitResult::effectiveParameterCount>},
    Metric{"log-evidence", "log evidence", getFitMetric<&FitResult::logEvidence>},
    Metric{"bias2", "bias²", computeBiasVarianceMetric<&BiasVarianceDecomposition::squaredBias>,
           QuantityColor::bias},
    Metric{"variance", "variance", computeBiasVarianceMetric<&BiasVarianceDecomposition::variance>,
           QuantityColor::variance},
    Metric{"prediction", "prediction", computePrediction},
    Metric{"deviation", "predictive standard deviation", computePredictiveStdDev}};

double computeManualTrainingError(const Scene& scene, Cache& cache) {
    return scene.display.manualWeights->empty()
               ? NAN
               : computeTrainingRms(FitResult{getManualFit(scene, cache)}, *getTrainingContext(scene, cache));
}

std::vector<Quantity> makePrimerQuantities() {
    const auto makeQuantity = [](const char* key, const char* label, double (*compute)(const Scene&)) {
        return Quantity{key, label, nullptr,
                        [compute](const Scene& scene, Cache&) { return compute(scene); }};
    };
    return {makeQuantity(
                "screening.false-alarm", "p(well, positive)",
                [](const Scene& scene) { return ScreeningModel{scene.primers}.computeJoint(false, true); }),
            makeQuantity(
                "screening.positive", "p(positive)",
                [](const Scene& scene) { return ScreeningModel{scene.primers}.computePositiveMarginal(); }),
            makeQuantity(
                "screening.posterior", "p(ill | positive)",
                [](const Scene& scene) { return ScreeningModel{scene.primers}.computeDiseasePosterior(); }),
            makeQuantity("gaussian.peak", "Maximum density",
                         [](const Scene& scene) {
                             return BivariateNormal::fromSettings(scene.primers)
                                 .first.computeDensity(scene.primers.gaussianMean);
                         }),
            makeQuantity("gaussian.log-likelihood", "Log likelihood",
                         [](const Scene& scene) {
                             return BivariateNormal::fromSettings(scene.primers)
                                 .first.computeLogLikelihood(drawGaussianSample(scene.data, scene.primers).x);
                         }),
            makeQuantity("gaussian-2d.log-likelihood", "Log likelihood",
                         [](const Scene& scene) {
                             return BivariateNormal::fromSettings(scene.primers)
                                 .computeLogLikelihood(drawGaussianSample(scene.data, scene.primers));
                         }),
            makeQuantity(
                "sample.mean", "ML mean",
                [](const Scene& scene) {
                    return Normal::fitMaximumLikelihood(drawGaussianSample(scene.data, scene.primers).x).mean;
                }),
            makeQuantity("sample.sd", "ML standard deviation", [](const Scene& scene) {
                return Normal::fitMaximumLikelihood(drawGaussianSample(scene.data, scene.primers).x).stdDev;
            })};
}

} // namespace

double Quantity::evaluate(const Scene& scene, Cache& cache) const {
    try {
        return method == nullptr || method->isEnabled(scene.model)
                   ? compute(resolveHyperparameters(scene, cache), cache)
                   : NAN;
    } catch (const NoDataError&) {
        return NAN;
    }
}

std::string Quantity::formatName(const Scene& scene) const {
    return method ? method->formatName(scene.model) + " " + label : label;
}

const std::vector<Quantity>& getQuantities() {
    static const std::vector<Quantity> registry = [] {
        std::vector<Quantity> result;
        for (const FitMethod& method : getFitMethods()) {
            for (const Metric& metric : metrics) {
                result.push_back({std::string(method.key) + "." + metric.key, metric.label, &method,
                                  std::bind_front(metric.compute, std::cref(method)), metric.color,
                                  metric.isPercentage});
            }
        }
        result.push_back({"own.train", "Your training error", nullptr, computeManualTrainingError});
        result.append_range(makePrimerQuantities());
        return result;
    }();
    return registry;
}

const Quantity& getQuantity(std::string_view key) {
    const auto it = std::ranges::find(getQuantities(), key, &Quantity::key);
    if (it == getQuantities().end()) {
        throw InputError(
            std::format("There is no quantity “{}”. An example of a valid key is ml.test.", key));
    }
    return *it;
}

} // namespace basislab
