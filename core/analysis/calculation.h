#pragma once

// The intermediate results of least squares and of the posterior, as a calculation by hand obtains them. They
// are derived from the solvers' factorizations, so they are accurate even if ΦᵀΦ is ill-conditioned, and they
// equal the fits that are drawn.

#include "core/analysis/points.h"
#include "core/scene/scene.h"

namespace basislab {

/// The indices that are shown of a vector: all, or else the first ones and the last one.
struct IndexSelection {
    /// If `totalCount` exceeds `maxCount`, selects `maxCount` − 1 indices, so that an ellipsis takes the
    /// remaining entry.
    IndexSelection(int totalCount, int maxCount);

    std::vector<int> indices;
    bool isElided = false;
};

struct CalculatedWeights {
    Eigen::VectorXd weights;
    double prediction = 0;
    /// The weights of the unscaled features in the units of t, without elision. See
    /// Weights::getValuesInUserUnits.
    Eigen::VectorXd userWeights;
    double userPrediction = 0;
};

struct CalculatedPosterior {
    /// S₀⁻¹. Empty for the prior N(0, I/α).
    Eigen::MatrixXd priorPrecision;
    Eigen::VectorXd priorMean; ///< m₀. Empty unless the prior is general.
    bool hasFreeIntercept = false;
    Eigen::MatrixXd precision;
    Eigen::MatrixXd covariance;
    CalculatedWeights mean;
    double parameterVariance = 0; ///< φᵀSφ at the prediction's inputs.
};

/// Values are in the units of the prior, and restricted to the selected points and weights, unless stated
/// otherwise.
struct Calculation {
    IndexSelection pointSelection;
    IndexSelection weightSelection;
    int pointCount = 0;
    int weightCount = 0;
    bool isSingular = false; ///< Whether ΦᵀΦ is singular.
    Scaling targetScaling;
    Eigen::MatrixXd design;
    Eigen::VectorXd targets;
    Eigen::MatrixXd gram;           ///< ΦᵀΦ
    Eigen::VectorXd featureTargets; ///< Φᵀt
    Values predictionInputs;        ///< In the units of the data.
    Eigen::VectorXd predictionFeatures;
    std::optional<CalculatedWeights> ml;          ///< Empty without points, or if the precision is exhausted.
    std::optional<CalculatedPosterior> posterior; ///< Empty if the precision is exhausted.
};

/// Predicts at `Display::predictionX`, or else at the upper end of the domain. The hyperparameters of `scene`
/// must be resolved.
Calculation computeCalculation(const Scene& scene, Cache& cache, int maxRowCount, int maxColumnCount);

} // namespace basislab
