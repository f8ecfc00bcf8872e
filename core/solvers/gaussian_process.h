#pragma once

// Gaussian process regression with mean zero and noise precision β:
//
//     C = K + I/β                                 (PRML 6.62)
//     m(x) = k(x)ᵀC⁻¹t                            (PRML 6.66)
//     σ²(x) = k(x, x) + 1/β − k(x)ᵀC⁻¹k(x)        (PRML 6.67)
//
// The Cholesky factorization of C costs N³/3 operations, in the precision that its condition number requires.

#include "core/solvers/diagnostics.h"
#include "core/solvers/weights.h"

#include <cstdint>

namespace basislab {

/// The covariance of two values, as a function of the Euclidean distance between their x.
struct KernelFunction {
    enum class Shape : std::uint8_t { rbf, matern32 };

    Shape shape = Shape::rbf;
    double lengthScale = 1;
    double amplitude = 1;
};

/// Returns k(x, otherX) for each row of `x`.
Eigen::VectorXd computeCovariances(const KernelFunction& kernel, InputRows x, std::span<const double> otherX);

/// Returns the largest point count for which a process is solved.
int getMaxProcessPointCount();

class GaussianProcess {
public:
    /// `kernel` and `beta` are in model units. `points` and the predictions are in the units of t.
    GaussianProcess(KernelFunction kernel, const Samples& points, double beta, Scaling scaling = {});

    /// Returns whether the fit succeeded. If false, diagnostics() gives the reason and the process must not
    /// be used for predictions or samples.
    bool isSolved() const { return diagnostics_.empty(); }
    const Diagnostics& diagnostics() const { return diagnostics_; }

    const KernelFunction& kernel() const { return kernel_; }
    Scaling scaling() const { return scaling_; }
    double noiseVariance() const { return noiseVariance_; }
    InputRows getInputs() const { return inputs_.getInputs(); }

    /// Returns ln N(t | 0, C), in the units of t.
    double getLogEvidence() const { return logEvidence_; }
    /// Returns the leave-one-out residuals [C⁻¹t]ₙ/[C⁻¹]ₙₙ in the units of t. The offset of the fit without
    /// point n is lower by `meanShifts(n)`: see leave_one_out.h. They are NaN unless isSolved().
    Eigen::VectorXd computeLeaveOneOutResiduals(const Eigen::VectorXd& meanShifts) const;

    /// Returns the mean at `x`, with a column for each target vector. Costs O(N) per x, whereas predict()
    /// costs O(N²).
    Eigen::MatrixXd predictMean(InputRows x) const;
    /// Returns a copy that supports only predictMean(), and stores N numbers instead of N².
    GaussianProcess withMeanOnly() const;
    /// Returns a copy like withMeanOnly(), fitted to the targets plus each column of `shifts`, which are in
    /// model units.
    GaussianProcess withShiftedTargets(const Eigen::MatrixXd& shifts) const;
    PredictiveBand predict(InputRows x) const;
    /// Samples noise-free curves from the posterior at one to a few hundred `x`. `normals` and the result
    /// have a row for each x and a column for each sample.
    Eigen::MatrixXd samplePosterior(InputRows x, const Eigen::MatrixXd& normals) const;

private:
    KernelFunction kernel_;
    Scaling scaling_;
    Samples inputs_; ///< The training inputs, without targets.
    double noiseVariance_;
    double logEvidence_ = NAN;
    PreciseMatrix choleskyFactor_; ///< The upper triangular U with UᵀU = C.
    PreciseMatrix coefficients_;   ///< C⁻¹t
    Diagnostics diagnostics_;
};

} // namespace basislab
