#include "core/analysis/calculation.h"

#include "core/analysis/scene_fits.h"
#include "core/analysis/slice.h"

#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// The ratio to the magnitude of its terms below which a sum is rounding error.
constexpr double roundingErrorRatio = 1e-14;

/// Replaces each entry of `values` that is rounding error, relative to that entry of `magnitudes`, with zero.
Eigen::MatrixXd removeRoundingErrors(const Eigen::MatrixXd& values, const Eigen::MatrixXd& magnitudes) {
    const Eigen::ArrayXXd bounds = roundingErrorRatio * magnitudes.array();
    return (values.array().abs() < bounds && bounds.isFinite()).select(0.0, values);
}

double removeRoundingError(double value, double magnitude) {
    return std::abs(value) < roundingErrorRatio * magnitude ? 0 : value;
}

/// Returns AᵀB, for A = `lhs` and B = `rhs`.
Eigen::MatrixXd multiplyColumns(const Eigen::MatrixXd& lhs, const Eigen::MatrixXd& rhs) {
    return removeRoundingErrors(lhs.transpose() * rhs,
                                lhs.colwise().norm().transpose() * rhs.colwise().norm());
}

/// Returns the rows of Φ at `x`, in the units of the prior.
Eigen::MatrixXd evaluateFeatures(const FeatureMap& featureMap, InputRows x) {
    const Eigen::MatrixXd features = featureMap.evaluate<double>(x);
    // Powers are exact to their last digits, however small they are.
    const bool hasCancellation = featureMap.learnsScaling() ||
                                 featureMap.basis().kind == BasisKind::fourier ||
                                 featureMap.basis().kind == BasisKind::legendre;
    return removeRoundingErrors(features, Eigen::MatrixXd::Constant(features.rows(), features.cols(),
                                                                    hasCancellation ? 1 : 0)) *
           getFeatureUnits(featureMap).asDiagonal();
}

class Calculator {
public:
    Calculator(const ReducedProblem& problem, std::vector<int> weightIndices, Samples predictionRow)
        : problem_(problem), weightIndices_(std::move(weightIndices)),
          predictionRow_(std::move(predictionRow)),
          factor_(problem.factor.leadingLimb() * getFeatureUnits(problem.featureMap).asDiagonal()),
          targetNorm_(std::hypot(problem.projectedTargets.leadingLimb().norm(),
                                 std::sqrt(problem.residualSquares(0)))) {}

    /// Returns ΦᵀΦ = RᵀR.
    Eigen::MatrixXd computeGram() const { return multiplyColumns(selectFactor(), selectFactor()); }

    /// Returns Φᵀt = Rᵀc.
    Eigen::VectorXd computeFeatureTargets() const {
        const Eigen::MatrixXd factor = selectFactor();
        return removeRoundingErrors(factor.transpose() * problem_.projectedTargets.leadingLimb(),
                                    factor.colwise().norm().transpose() * targetNorm_);
    }

    /// `shrinkage` bounds the ratio of each weight to its magnitude without a prior.
    CalculatedWeights computeWeights(const Weights& fit, const Eigen::ArrayXd& shrinkage) const {
        const Eigen::VectorXd magnitudes =
            shrinkage * targetNorm_ / factor_.colwise().norm().transpose().array();
        const Eigen::VectorXd weights = removeRoundingErrors(fit.getValues(), magnitudes);
        const Scaling scaling = fit.scaling;
        const double targetMagnitude = shrinkage.maxCoeff() * targetNorm_ / std::sqrt(problem_.pointCount);
        // The offset is omitted, because it would cancel the digits of a small prediction.
        Weights unscaledFit = fit;
        unscaledFit.scaling = {};
        const double prediction = removeRoundingError(
            unscaledFit.evaluate(predictionRow_.getInputs(), printTolerance)(0), targetMagnitude);
        return {.weights = weights(weightIndices_),
                .prediction = prediction,
                .userWeights = fit.getValuesInUserUnits(),
                .userPrediction = removeRoundingError(scaling.offset + scaling.scale * prediction,
                                                      std::abs(scaling.offset))};
    }

    CalculatedPosterior computePosterior(const Posterior& posterior, const Model& model) const {
        const Eigen::MatrixXd root = posterior.root.getValues();
        const Eigen::MatrixXd selectedRoot = root(weightIndices_, Eigen::all).transpose();
        const Eigen::ArrayXd shrinkage = (model.beta * root.rowwise().squaredNorm().array() *
                                          factor_.colwise().squaredNorm().transpose().array())
                                             .min(1.0);
        const double stdDev =
            posterior.predict(predictionRow_.getInputs(), printTolerance).parameterStdDev(0);
        const Eigen::MatrixXd priorPrecision = computePriorPrecision(model.getPrior());
        const Eigen::MatrixXd dataPrecision = model.beta * computeGram();
        CalculatedPosterior result{
            .hasFreeIntercept = problem_.hasFreeIntercept(),
            .precision = removeRoundingErrors(priorPrecision + dataPrecision, dataPrecision.cwiseAbs()),
            .covariance = multiplyColumns(selectedRoot, selectedRoot),
            .mean = computeWeights(posterior.mean, shrinkage),
            .parameterVariance = std::pow(stdDev / problem_.scaling.scale, 2)};
        if (model.getPrior().isGeneral()) {
            result.priorMean = model.getPrior().toGaussian(problem_.featureMap.size()).mean(weightIndices_);
        }
        if (model.getPrior().isGeneral() || result.hasFreeIntercept) {
            result.priorPrecision = priorPrecision;
        }
        return result;
    }

private:
    Eigen::MatrixXd selectFactor() const { return factor_(Eigen::all, weightIndices_); }

    /// Returns S₀⁻¹ = WᵀW, with W the inverse of the prior's root. A free intercept has a zero row in W.
    Eigen::MatrixXd computePriorPrecision(const Prior& prior) const {
        const int weightCount = problem_.featureMap.size();
        const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(weightCount, weightCount);
        Eigen::MatrixXd rows = identity(Eigen::all, weightIndices_);
        prior.toGaussian(weightCount).root.triangularView<Eigen::Upper>().solveInPlace(rows);
        if (problem_.hasFreeIntercept()) {
            rows.row(0).setZero();
        }
        return multiplyColumns(rows, rows);
    }

    const ReducedProblem& problem_;
    std::vector<int> weightIndices_;
    Samples predictionRow_;
    Eigen::MatrixXd factor_; ///< R, in the units of the prior.
    double targetNorm_;
};

} // namespace

IndexSelection::IndexSelection(int totalCount, int maxCount)
    : indices(std::from_range, std::views::iota(0, totalCount > maxCount ? maxCount - 1 : totalCount)),
      isElided(totalCount > maxCount) {
    if (isElided) {
        indices.back() = totalCount - 1;
    }
}

Calculation computeCalculation(const Scene& scene, Cache& cache, int maxRowCount, int maxColumnCount) {
    const LinearModel linearModel = getLinearModel(scene, cache);
    const ReducedProblem& problem = *linearModel.problem;
    const FeatureMap& featureMap = problem.featureMap;
    const Slice slice = getSlice(scene.data, scene.display, cache);
    const Samples predictionRow =
        slice.makeRows(Values{scene.display.predictionX.value_or(slice.input().domain.high)});
    Calculation result{.pointSelection = {problem.pointCount, maxRowCount},
                       .weightSelection = {featureMap.size(), maxColumnCount},
                       .pointCount = problem.pointCount,
                       .weightCount = featureMap.size(),
                       .isSingular = problem.rank < featureMap.size(),
                       .targetScaling = problem.scaling,
                       .predictionInputs = predictionRow.x};
    const std::vector<int>& weightIndices = result.weightSelection.indices;
    Samples selectedPoints{.inputCount = slice.inputCount()};
    for (const int n : result.pointSelection.indices) {
        selectedPoints.addFrom(*linearModel.points, n);
    }
    result.design = evaluateFeatures(featureMap, selectedPoints.getInputs())(Eigen::all, weightIndices);
    result.targets = removeRoundingErrors(
        problem.scaling.toModelUnits(selectedPoints.t),
        Eigen::VectorXd::Constant(selectedPoints.size(),
                                  std::abs(problem.scaling.offset) / problem.scaling.scale));
    result.predictionFeatures =
        evaluateFeatures(featureMap, predictionRow.getInputs())(Eigen::all, weightIndices).transpose();

    const Calculator calculator(problem, weightIndices, predictionRow);
    result.gram = calculator.computeGram();
    result.featureTargets = calculator.computeFeatureTargets();
    if (const std::optional<Weights>& mlWeights = linearModel.mlFit->weights) {
        result.ml = calculator.computeWeights(*mlWeights, Eigen::ArrayXd::Ones(featureMap.size()));
    }
    if (linearModel.posterior->isAccurate) {
        result.posterior = calculator.computePosterior(*linearModel.posterior, scene.model);
    }
    return result;
}

} // namespace basislab
