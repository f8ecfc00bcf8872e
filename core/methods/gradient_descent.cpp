// T steps of gradient descent on ‖t − Φw‖²/2N, from w₀. Early stopping keeps the weights small, like a
// penalty. PRML (5.41) and (5.197): with Φ = U·diag(s)·Vᵀ and rᵢ = (1 − ηsᵢ²/N)ᵀ,
//
//     w ← w + η Φᵀ(t − Φw)/N    gives    w = Σ vᵢ (rᵢ vᵢᵀw₀ + (1 − rᵢ) uᵢᵀt/sᵢ).

#include "core/methods/gradient_descent.h"

#include "core/base/parallel_map.h"
#include "core/methods/registry.h"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include <cmath>

namespace basislab {
namespace {

/// Divergent iterates are returned until their distance from the minimum has grown by this factor.
constexpr double maxDivergenceFactor = 1e12;

/// Returns the problems reduced at the precision for λ = ∞. That suffices, because no allowed step count T
/// fits the directions that doubles cannot resolve.
Ref<std::vector<ReducedProblem>> getDescentProblems(const TrainingContext& context) {
    return context.getProblems(HUGE_VAL);
}

/// The square matrix R with RᵀR = ΦᵀΦ, divided by `maxUnit` to prevent overflow.
struct DescentFactor {
    explicit DescentFactor(const ReducedProblem& problem)
        : maxUnit(getFeatureUnits(problem.featureMap).maxCoeff()),
          relativeUnits(getFeatureUnits(problem.featureMap) / maxUnit),
          matrix(Eigen::MatrixXd::Zero(relativeUnits.size(), relativeUnits.size())) {
        matrix.topRows(problem.rank) = problem.factor.leadingLimb() * relativeUnits.asDiagonal();
    }

    double maxUnit;
    Eigen::VectorXd relativeUnits;
    Eigen::MatrixXd matrix;
};

/// The SVD of the problem, which is independent of the step count, the learning rate and the initial weights.
struct DescentModes {
    explicit DescentModes(const ReducedProblem& problem) {
        const DescentFactor factor(problem);
        const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(
            factor.matrix, Eigen::ComputeFullU | Eigen::ComputeFullV);
        maxUnit = factor.maxUnit;
        relativeUnits = factor.relativeUnits;
        singularValues = svd.singularValues();
        rightVectors = svd.matrixV();
        projectedTargets =
            svd.matrixU().topRows(problem.rank).transpose() * problem.projectedTargets.leadingLimb();
    }

    double maxUnit = 1;
    Eigen::VectorXd relativeUnits;
    Eigen::VectorXd singularValues;   ///< Divided by `maxUnit`.
    Eigen::MatrixXd rightVectors;     ///< V
    Eigen::MatrixXd projectedTargets; ///< Uᵀt
};

/// Returns N/s₁², which is infinite if Φ is zero.
double toDefaultLearningRate(int pointCount, double maxSingularValue) {
    return pointCount / maxSingularValue / maxSingularValue;
}

/// Returns 1 − (1 − `gain`)ᵀ, without cancellation for a small `gain`.
double computeFilterFactor(double gain, std::int64_t stepCount) {
    const auto exponent = static_cast<double>(stepCount);
    return gain < 1 ? -std::expm1(exponent * std::log1p(-gain)) : 1 - std::pow(1 - gain, exponent);
}

std::vector<Equation> formatDescentEquations(const Model& model, const Basis& /*basis*/,
                                             const FitResult& /*fit*/) {
    const std::string start =
        model.initialWeights->empty() ? R"($\mathbf w = \mathbf 0$)" : "the initial weights";
    const std::string rate =
        model.learningRate
            ? formatTexAssignment("η", *model.learningRate)
            : R"(,\quad {N/η = \text{the largest eigenvalue of }\mathbf Φ^{\mathsf T}\mathbf Φ})";
    return {{"Descent", R"(\mathbf w ← \mathbf w + η\mathbf Φ^{\mathsf T}(\mathbf t - \mathbf{Φw})/N)"
                        R"(\text{, $T$ times from )" +
                            start + "}" + rate +
                            formatTexAssignment("T", static_cast<double>(model.stepCount))}};
}

} // namespace

double computeDefaultLearningRate(const TrainingContext& context) {
    const Ref<std::vector<ReducedProblem>> problems = getDescentProblems(context);
    const DescentFactor factor(problems->front());
    return toDefaultLearningRate(problems->front().pointCount, factor.matrix.operatorNorm() * factor.maxUnit);
}

FitResult fitGradientDescent(const Model& model, const TrainingContext& context, int setIndex) {
    const int pointCount = context.getPointCount(setIndex);
    if (pointCount == 0) {
        return FitResult::makeFailure(DiagnosticCode::noPoints);
    }
    const auto problems = getDescentProblems(context);
    const auto allModes = context.cache().getOrCompute(problems, [&] {
        return parallelMap(static_cast<int>(problems->size()),
                           [&](int k) { return DescentModes((*problems)[k]); });
    });
    const DescentModes& modes = (*allModes)[context.sharesX() ? 0 : setIndex];
    const double defaultRate = toDefaultLearningRate(pointCount, modes.singularValues(0) * modes.maxUnit);
    const double maxGain = model.learningRate ? *model.learningRate / defaultRate : 1;
    FitResult fit;
    if (maxGain > 2) {
        fit.diagnostics = {{DiagnosticCode::diverged, 2 * defaultRate}};
        if (std::pow(maxGain - 1, static_cast<double>(model.stepCount)) > maxDivergenceFactor) {
            return fit;
        }
    }
    // The coordinates of the weights in the basis V, times `modes.maxUnit`.
    Eigen::VectorXd coordinates = Eigen::VectorXd::Zero(modes.singularValues.size());
    if (Values initialWeights = *model.initialWeights; !initialWeights.empty()) {
        initialWeights.resize(coordinates.size());
        coordinates = modes.rightVectors.transpose() * asVector(initialWeights) * modes.maxUnit;
    }
    for (Eigen::Index i = 0; i < coordinates.size() && model.stepCount > 0; ++i) {
        const double singularValue = modes.singularValues(i);
        if (const double gain = maxGain * std::pow(singularValue / modes.singularValues(0), 2); gain > 0) {
            const double filterFactor = computeFilterFactor(gain, model.stepCount);
            coordinates(i) =
                (1 - filterFactor) * coordinates(i) +
                filterFactor / singularValue * modes.projectedTargets(i, context.sharesX() ? setIndex : 0);
        }
    }
    if (!coordinates.allFinite()) {
        return FitResult::makeFailure(DiagnosticCode::precisionExhausted);
    }
    fit.weights = Weights{context.getFittedFeatureMap(setIndex), context.getScaling(setIndex),
                          PreciseMatrix(modes.relativeUnits.cwiseProduct(modes.rightVectors * coordinates)),
                          problems->front().typicalSize};
    return fit;
}

FitMethod makeGradientDescentMethod() {
    return {
        .key = "descent",
        .label = "Gradient descent",
        .inlineName = "gradient descent",
        .formatName = [](const Model&) -> std::string { return "Descent"; },
        .formatEquations = formatDescentEquations,
        .parameterKeys = {"steps", "learning-rate", "initial-weights"},
        .complexitySettings = {"steps", "order", "width"},
        .extractSettings =
            [](const Model& model) {
                return Model{.stepCount = model.stepCount,
                             .learningRate = model.learningRate,
                             .initialWeights = model.initialWeights};
            },
        .isEnabled = [](const Model& model) { return model.stepCount > 0; },
        .setEnabled = [](Model& model, bool isEnabled) { model.stepCount = isEnabled ? 1000 : 0; },
        .fit = fitGradientDescent,
    };
}

} // namespace basislab
