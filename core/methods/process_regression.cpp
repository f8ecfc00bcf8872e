// A Gaussian process: a prior on curves, with no basis. With C = K + I/β, PRML (6.66) and (6.67):
//
//     y(x) = k(x)ᵀC⁻¹t,    σ²(x) = k(x, x) + 1/β − k(x)ᵀC⁻¹k(x).

#include "core/base/work_budget.h"
#include "core/methods/distance_space.h"
#include "core/methods/registry.h"
#include "core/solvers/leave_one_out.h"
#include "core/solvers/process_evidence.h"
#include "core/solvers/process_sampling.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// The number of grid points at which a posterior sample is drawn jointly. Values between them are
/// interpolated linearly.
constexpr int sampleGridSize = 241;

CurveFunction sampleProcessCurves(const GaussianProcess& process, Interval range, std::uint32_t seed,
                                  int sampleCount) {
    return [range, gridValues =
                       process.samplePosterior(makeLinearGrid(range, sampleGridSize),
                                               drawNormals(seed, sampleGridSize, sampleCount))](InputRows x) {
        Eigen::MatrixXd values(x.rowCount(), gridValues.cols());
        for (Eigen::Index i = 0; i < values.rows(); ++i) {
            const double position =
                std::clamp(range.toFraction(x.values()[i]), 0.0, 1.0) * (sampleGridSize - 1);
            const int lowerIndex = std::min(static_cast<int>(position), sampleGridSize - 2);
            values.row(i) =
                gridValues.row(lowerIndex) +
                (position - lowerIndex) * (gridValues.row(lowerIndex + 1) - gridValues.row(lowerIndex));
        }
        return values;
    };
}

/// Returns the space in which the kernel is a function of the Euclidean distance. The periodic kernel is the
/// RBF kernel on the unit circle.
DistanceSpace makeKernelSpace(const Model& model, const FeatureMap& featureMap) {
    DistanceSpace space(featureMap);
    if (model.kernel == Kernel::periodic) {
        space.setPeriod(model.period.value_or(space.getExtent().length()));
    }
    return space;
}

/// Returns a diagnostic if the kernel or `pointCount` is unsupported, or else an empty list. GaussianProcess
/// checks the amplitude and β.
Diagnostics checkProcessLimits(const Model& model, const DistanceSpace& space, int pointCount) {
    const bool isUnivariate = space.isUnivariate();
    if (model.kernel == Kernel::periodic && !isUnivariate) {
        return {{DiagnosticCode::periodicKernelInputs}};
    }
    const int maxPointCount = model.followEvidence && !isUnivariate ? scaleWorkBudget(maxFullRankPointCount)
                                                                    : getMaxProcessPointCount();
    if (pointCount > maxPointCount) {
        return {{DiagnosticCode::tooManyPoints, static_cast<double>(maxPointCount)}};
    }
    return {};
}

bool hasDistinctRows(InputRows x) {
    return std::ranges::any_of(std::views::iota(std::ptrdiff_t{0}, x.rowCount()), [&](std::ptrdiff_t n) {
        return !std::ranges::equal(x.getRow(n), x.getRow(0));
    });
}

ProcessHyperparameters getGivenHyperparameters(const Model& model, const DistanceSpace& space) {
    using Shape = KernelFunction::Shape;
    const Interval extent = getKernelExtent(model.kernel, space);
    return {.kernel = {.shape = model.kernel == Kernel::matern32 ? Shape::matern32 : Shape::rbf,
                       .lengthScale = resolveLength(extent, model.lengthScale),
                       .amplitude = model.amplitude.value_or(defaultAmplitude)},
            .beta = model.beta};
}

/// Returns the hyperparameters of `model`, or under `followEvidence` the ones that maximize the evidence of
/// data set `setIndex`, which must pass checkProcessLimits.
ProcessHyperparameters getHyperparameters(const Model& model, const DistanceSpace& space,
                                          const TrainingContext& context, int setIndex) {
    const ProcessHyperparameters givenHyperparameters = getGivenHyperparameters(model, space);
    if (!model.followEvidence || context.getPoints(setIndex)->size() == 0) {
        return givenHyperparameters;
    }
    const auto computeMaximum = [&] {
        Samples points = space.transformPoints(*context.getTuningSets().getPoints(setIndex));
        points.t = toValues(context.getScaling(setIndex).toModelUnits(points.t));
        const bool tunesLengthScale = !model.lengthScale && hasDistinctRows(points.getInputs());
        return maximizeProcessEvidence(
            points, givenHyperparameters.kernel.shape,
            tunesLengthScale ? std::nullopt : std::optional(givenHyperparameters.kernel.lengthScale),
            model.amplitude);
    };
    return *context.cache().getOrCompute(model, computeMaximum, std::to_string(setIndex));
}

FitResult fitProcess(const Model& model, const TrainingContext& context, int setIndex) {
    const auto space = std::make_shared<const DistanceSpace>(makeKernelSpace(model, context.featureMap()));
    const Samples& points = *context.getPoints(setIndex);
    const Diagnostics diagnostics = checkProcessLimits(model, *space, points.size());
    const auto [kernel, beta] = diagnostics.empty() ? getHyperparameters(model, *space, context, setIndex)
                                                    : getGivenHyperparameters(model, *space);
    FitResult fit{.diagnostics = diagnostics,
                  .beta = beta,
                  .lengthScale = kernel.lengthScale,
                  .amplitude = kernel.amplitude};
    if (!diagnostics.empty()) {
        return fit;
    }
    const auto process = std::make_shared<const GaussianProcess>(kernel, space->transformPoints(points), beta,
                                                                 context.getScaling(setIndex));
    fit.diagnostics = process->diagnostics();
    if (!process->isSolved()) {
        return fit;
    }
    fit.curves = {[space, meanProcess = process->withMeanOnly()](InputRows x) {
        return meanProcess.predictMean(space->toCoordinates(x).getInputs());
    }};
    fit.predictBand = [space, process](InputRows x, double) {
        return process->predict(space->toCoordinates(x).getInputs());
    };
    const bool isSampledOnGrid = space->isUnivariate() && model.kernel != Kernel::periodic;
    fit.samplePosterior = [space, process, isSampledOnGrid](Interval range, std::uint32_t seed,
                                                            int sampleCount) -> CurveFunction {
        if (isSampledOnGrid) {
            return sampleProcessCurves(*process, range, seed, sampleCount);
        }
        return [space, evaluateSamples = samplePosteriorFunctions(*process, seed, sampleCount)](InputRows x) {
            return evaluateSamples(space->toCoordinates(x).getInputs());
        };
    };
    fit.noiseVariance = std::pow(context.getScaling(setIndex).scale, 2) / beta;
    fit.logEvidence = process->getLogEvidence();
    return fit;
}

double computeProcessLeaveOneOutRms(const Model& model, const TrainingContext& context) {
    const Samples& points = *context.getPoints();
    const DistanceSpace space = makeKernelSpace(model, context.featureMap());
    if (points.size() < 2 || !checkProcessLimits(model, space, points.size()).empty()) {
        return NAN;
    }
    const auto [kernel, beta] = getHyperparameters(model, space, context, 0);
    const Eigen::VectorXd meanShifts = context.featureMap().centersTargets()
                                           ? computeMeanShifts(points.t)
                                           : Eigen::VectorXd::Zero(points.size());
    const GaussianProcess process(kernel, space.transformPoints(points), beta, context.getScaling());
    return process.computeLeaveOneOutResiduals(meanShifts).stableNorm() / std::sqrt(points.size());
}

std::string formatKernel(const Model& model, const Basis& basis) {
    if (model.kernel == Kernel::periodic) {
        return R"(a^2 \exp(-2\sin^2(πd/p)/ℓ^2))" +
               formatTexAssignment("p", model.period.value_or(basis.domain.length()));
    }
    return model.kernel == Kernel::matern32 ? R"(a^2 (1 + \sqrt3 d/ℓ) \exp(-\sqrt3 d/ℓ))"
                                            : R"(a^2 \exp(-d^2/2ℓ^2))";
}

/// Returns the maximum number of data sets in an ensemble. A fit takes time proportional to `pointCount`³,
/// and about ten times as long if it is tuned.
int getMaxProcessEnsembleSize(const Model& model, int pointCount) {
    const double budget = scaleWorkBudget(model.followEvidence ? 400 : 4000) * 1e6;
    return static_cast<int>(std::min(budget / std::pow(pointCount, 3), 1e9));
}

} // namespace

FitMethod makeProcessMethod() {
    return {
        .key = "gp",
        .label = "Gaussian process",
        .inlineName = "the Gaussian process",
        .formatName = [](const Model&) -> std::string { return "Gaussian process"; },
        .formatEquations = [](const Model& model, const Basis& basis,
                              const FitResult& fit) -> std::vector<Equation> {
            return {{"Process",
                     R"(y(x) = \mathbf k(x)^{\mathsf T}(\mathbf K + \mathbf I/β)^{-1}\mathbf t,\quad k = )" +
                         formatKernel(model, basis) + formatTexAssignment("a", fit.amplitude.value_or(NAN)) +
                         formatTexAssignment("ℓ", fit.lengthScale.value_or(NAN)) +
                         formatTexAssignment("β", fit.beta.value_or(NAN))}};
        },
        .usesBasis = false,
        .hasBand = true,
        .parameterKeys = {"kernel", "length-scale", "amplitude", "period", "beta", "follow-evidence"},
        .complexitySettings = {"length-scale"},
        .extractSettings =
            [](const Model& model) {
                return Model{.beta = model.extractPrecisions().beta,
                             .followEvidence = model.followEvidence,
                             .kernel = model.kernel,
                             .lengthScale = model.lengthScale,
                             .amplitude = model.amplitude,
                             .period = model.period};
            },
        .isEnabled = [](const Model& model) { return model.kernel != Kernel::none; },
        .setEnabled = [](Model& model,
                         bool isEnabled) { model.kernel = isEnabled ? Kernel::rbf : Kernel::none; },
        .fit = fitProcess,
        .getMaxEnsembleSize = getMaxProcessEnsembleSize,
        .computeLeaveOneOutRms = computeProcessLeaveOneOutRms,
    };
}

} // namespace basislab
