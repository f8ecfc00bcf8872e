#pragma once

#include "core/solvers/diagnostics.h"
#include "core/solvers/iterative_fit.h"

#include <functional>

namespace basislab {

/// Returns a matrix with a row for each x and a column for each curve.
using CurveFunction = std::function<Eigen::MatrixXd(InputRows)>;

/// The result of fitting one or more data sets: a curve for each, or diagnostics that explain the failure.
struct FitResult {
    std::optional<Weights> weights;    ///< Set if the curves are linear combinations of basis functions.
    std::vector<CurveFunction> curves; ///< Set if `weights` cannot represent the curves.
    Diagnostics diagnostics;

    // The remaining members describe the fit of a single data set, and are empty or NaN if the method does
    // not provide them.
    std::function<PredictiveBand(InputRows x, double tolerance)> predictBand;
    /// Returns `sampleCount` posterior sample curves over `range`.
    std::function<CurveFunction(Interval range, std::uint32_t seed, int sampleCount)> samplePosterior;
    double noiseVariance = NAN; ///< In the squared units of t.
    double effectiveParameterCount = NAN;
    double logEvidence = NAN;
    double rank = NAN;
    /// The hyperparameters that a Gaussian process or a Student fit used, whether given or tuned.
    std::optional<double> beta;
    std::optional<double> lengthScale;
    std::optional<double> amplitude;
    std::optional<double> bandwidth; ///< The given or automatic bandwidth of local regression.

    static FitResult fromIterativeFit(IterativeFit fit) {
        return {std::move(fit.weights), {}, std::move(fit.diagnostics)};
    }
    static FitResult makeFailure(DiagnosticCode code, double limit = 0) {
        return {.diagnostics = {{code, limit}}};
    }
    /// Concatenates the curves of `parts`. If a part has no curves, returns that part.
    static FitResult concatenate(std::vector<FitResult> parts);

    int curveCount() const { return weights ? weights->curveCount() : static_cast<int>(curves.size()); }
    bool hasCurves() const { return curveCount() > 0; }
    /// Returns the weight norm of the first curve, or NaN if there are no weights.
    double computeWeightNorm() const;
    /// Returns `sliceLength` curves, starting at index `firstIndex`.
    FitResult sliceCurves(int firstIndex, int sliceLength = 1) const;
    Eigen::MatrixXd evaluate(InputRows x, double tolerance = plotTolerance) const;
};

/// Returns a `rowCount` × `sampleCount` matrix of standard normal numbers. They are deterministic in `seed`,
/// so that sample curves change continuously with a parameter.
Eigen::MatrixXd drawNormals(std::uint32_t seed, int rowCount, int sampleCount);

} // namespace basislab
