#pragma once

// The classical inference for least squares, as statsmodels' OLS defines it. With P weights:
//
//     s² = ‖t − Φw‖²/(N − P),    Cov(w) = s²(ΦᵀΦ)⁻¹,    Var(y(x)) = φ(x)ᵀCov(w)φ(x).

#include "core/base/cache.h"
#include "core/scene/scene.h"
#include "core/solvers/weights.h"

#include <expected>

namespace basislab {

/// Confidence and prediction intervals, each `mean` ± a half-width, with an entry for each row of x.
struct LeastSquaresIntervals {
    Eigen::VectorXd mean;
    Eigen::VectorXd confidenceHalfWidth; ///< For the expected target.
    Eigen::VectorXd predictionHalfWidth; ///< For a new target, which includes the noise.
};

struct LeastSquaresSummary {
    /// Returns the intervals at `x`. `level` is the coverage probability, such as 0.95.
    LeastSquaresIntervals computeIntervals(InputRows x, double level, double tolerance = plotTolerance) const;

    Weights fit;
    Weights response; ///< The result of computeLeastSquaresResponse.
    int residualDegreesOfFreedom = 0;
    double residualStdError = 0; ///< The estimate s of the noise standard deviation.

    // `standardErrors`, `tValues` and `pValues` have the rows of Weights::getValuesInUserUnits.
    Eigen::VectorXd standardErrors;
    Eigen::VectorXd tValues;
    Eigen::VectorXd pValues;

    /// Whether Φ spans a constant. `r2`, `adjustedR2` and `fStatistic` compare the fit with the mean of t if
    /// true, and with zero if false.
    bool hasConstant = true;
    double r2 = 0;
    double adjustedR2 = 0;
    double fStatistic = 0;

    // `aic` and `bic` do not count the noise variance as a parameter.
    double aic = 0;
    double bic = 0;
};

/// A summary, or a sentence that states why it cannot be computed.
using LeastSquaresSummaryResult = std::expected<LeastSquaresSummary, std::string>;

Ref<LeastSquaresSummaryResult> getLeastSquaresSummary(FitSetup setup, Cache& cache);

} // namespace basislab
