#include "core/solvers/gaussian_process.h"

#include "core/base/work_budget.h"
#include "core/numerics/exponential.h"
#include "core/numerics/products.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numbers>

namespace basislab {
namespace {

constexpr Eigen::Index processBlockSize = 128;
constexpr int maxProcessPointCount = 2000;
constexpr int maxFourfoldPointCount = 200;
constexpr double maxAmplitude = 1e100;
constexpr double processTolerance = 1e-7;

/// Returns the Euclidean distance of each row of `x` from `origin`.
template <class T>
Eigen::ArrayX<T> computeDistances(const Matrix<T>& x, std::span<const double> origin) {
    if (x.cols() == 1) {
        return (x.col(0).array() - T(origin.front())).abs();
    }
    Eigen::ArrayX<T> squares = Eigen::ArrayX<T>::Zero(x.rows());
    for (Eigen::Index d = 0; d < x.cols(); ++d) {
        squares += (x.col(d).array() - T(origin[d])).square();
    }
    return squares.sqrt();
}

/// Returns k(rows, columns): a²·exp(−r) with r = d²/2ℓ², or a²(1 + r)·exp(−r) with r = √3d/ℓ.
template <class T>
Matrix<T> computeCovarianceMatrix(const KernelFunction& kernel, InputRows rows, InputRows columns) {
    using std::sqrt;
    // Covariances below exp(−`maxExponent`) become zero, because subnormal products are slow.
    const T maxExponent(160.0);
    const bool isRbf = kernel.shape == KernelFunction::Shape::rbf;
    const T distanceScale = sqrt(T(isRbf ? 0.5 : 3.0)) / std::max(kernel.lengthScale, 1e-150);
    const Matrix<T> x =
        asVector(rows.values()).reshaped(rows.inputCount(), rows.rowCount()).transpose().cast<T>();
    Matrix<T> matrix(rows.rowCount(), columns.rowCount());
    for (Eigen::Index k = 0; k < matrix.cols(); ++k) {
        pollCancellation<T>();
        Eigen::ArrayX<T> r = (computeDistances(x, columns.getRow(k)) * distanceScale).min(maxExponent);
        if (isRbf) {
            r = r.square();
        }
        matrix.col(k) = computeElementwiseExp<T>(
            -r.unaryExpr([&](const T& exponent) { return exponent < maxExponent ? exponent : T(1e4); }));
        if (!isRbf) {
            matrix.col(k).array() *= r + T(1.0);
        }
    }
    return matrix * (T(kernel.amplitude) * kernel.amplitude);
}

/// Returns the upper triangular U with UᵀU = `matrix`. Eigen's LLT cannot be cancelled.
template <class T>
Matrix<T> factorizeCholesky(Matrix<T> matrix) {
    using std::sqrt;
    const Eigen::Index dimension = matrix.rows();
    for (Eigen::Index startIndex = 0; startIndex < dimension; startIndex += processBlockSize) {
        const Eigen::Index width = std::min(processBlockSize, dimension - startIndex);
        auto panel = matrix.block(startIndex, startIndex, dimension - startIndex, width);
        if (startIndex > 0) {
            panel -= multiply<T>(matrix.bottomLeftCorner(dimension - startIndex, startIndex),
                                 matrix.block(startIndex, 0, width, startIndex).transpose());
        }
        for (Eigen::Index j = 0; j < width; ++j) {
            throwIfCancelled(static_cast<double>(startIndex) / dimension);
            auto column = panel.col(j).tail(panel.rows() - j);
            for (Eigen::Index k = 0; k < j; ++k) {
                column -= panel.col(k).tail(column.size()) * panel(j, k);
            }
            column *= T(1.0 / sqrt(column(0)));
        }
    }
    return matrix.transpose().template triangularView<Eigen::Upper>();
}

/// Calls function(startIndex, block) for consecutive blocks of `x`, to limit memory use.
template <class Function>
void forEachBlock(InputRows x, const Function& function) {
    for (Eigen::Index startIndex = 0; startIndex < x.rowCount(); startIndex += processBlockSize) {
        throwIfCancelled();
        function(startIndex, x.sliceRows(startIndex, std::min<Eigen::Index>(processBlockSize,
                                                                            x.rowCount() - startIndex)));
    }
}

} // namespace

Eigen::VectorXd computeCovariances(const KernelFunction& kernel, InputRows x,
                                   std::span<const double> otherX) {
    return computeCovarianceMatrix<double>(kernel, x, {otherX.data(), 1, x.inputCount()});
}

int getMaxProcessPointCount() {
    return scaleWorkBudget(maxProcessPointCount);
}

GaussianProcess::GaussianProcess(KernelFunction kernel, const Samples& points, double beta, Scaling scaling)
    : kernel_(kernel), scaling_(scaling), noiseVariance_(std::min(1 / beta, 1e280)) {
    // C's eigenvalues lie between 1/β and trace + 1/β.
    const double trace = points.size() * kernel.amplitude * kernel.amplitude;
    const Precision maxPrecision =
        points.size() <= maxFourfoldPointCount ? Precision::fourfold : Precision::twofold;
    const double maxBeta = getMaxAmplification(maxPrecision, processTolerance) / trace;
    if (points.size() > getMaxProcessPointCount()) {
        diagnostics_ = {{DiagnosticCode::tooManyPoints, static_cast<double>(getMaxProcessPointCount())}};
    } else if (kernel.amplitude > maxAmplitude) {
        diagnostics_ = {{DiagnosticCode::amplitudeTooLarge, maxAmplitude}};
    } else if (beta > maxBeta) {
        diagnostics_ = {{DiagnosticCode::betaTooLarge, std::pow(10, std::floor(std::log10(maxBeta)))}};
    }
    if (!isSolved()) {
        return;
    }
    inputs_ = {.x = points.x, .inputCount = points.inputCount};
    dispatchPrecision(selectPrecision(trace * beta, processTolerance), [&]<class T>(T) {
        Matrix<T> covariance = computeCovarianceMatrix<T>(kernel_, getInputs(), getInputs());
        covariance.diagonal().array() += T(noiseVariance_);
        const Matrix<T> choleskyFactor = factorizeCholesky(std::move(covariance));
        const Matrix<T> whitenedTargets =
            solveUpperTransposed<T>(choleskyFactor, scaling.toModelUnits(points.t).cast<T>());
        coefficients_ = packLimbs(solveUpper(choleskyFactor, whitenedTargets));
        choleskyFactor_ = packLimbs(choleskyFactor);
        logEvidence_ = -toDoubleMatrix(whitenedTargets).squaredNorm() / 2 -
                       choleskyFactor_.leadingLimb().diagonal().array().log().sum() -
                       points.size() * (std::log(2 * std::numbers::pi) / 2 + std::log(scaling.scale));
    });
}

Eigen::VectorXd GaussianProcess::computeLeaveOneOutResiduals(const Eigen::VectorXd& meanShifts) const {
    const Eigen::Index dimension = meanShifts.size();
    if (!isSolved()) {
        return Eigen::VectorXd::Constant(dimension, NAN);
    }
    return dispatchPrecision(choleskyFactor_.precision(), [&]<class T>(T) -> Eigen::VectorXd {
        const Matrix<T> choleskyFactor = unpackLimbs<T>(choleskyFactor_);
        // C⁻¹ = U⁻¹U⁻ᵀ, and column k of U⁻¹ depends on the first k + 1 rows of U only.
        Eigen::VectorXd inverseDiagonal = Eigen::VectorXd::Zero(dimension);
        for (Eigen::Index k = 0; k < dimension; ++k) {
            throwIfCancelled();
            inverseDiagonal.head(k + 1) +=
                toDoubleMatrix(solveUpper<T>(choleskyFactor, Vector<T>::Unit(k + 1, k))).cwiseAbs2();
        }
        const Eigen::VectorXd unitCoefficients = toDoubleMatrix(solveUpper(
            choleskyFactor, solveUpperTransposed<T>(choleskyFactor, Matrix<T>::Ones(dimension, 1))));
        return (scaling_.scale * coefficients_.leadingLimb() + meanShifts.cwiseProduct(unitCoefficients))
            .cwiseQuotient(inverseDiagonal);
    });
}

Eigen::MatrixXd GaussianProcess::predictMean(InputRows x) const {
    Eigen::MatrixXd means(x.rowCount(), coefficients_.cols());
    dispatchPrecision(coefficients_.precision(), [&]<class T>(T) {
        const Matrix<T> coefficients = unpackLimbs<T>(coefficients_);
        forEachBlock(x, [&](Eigen::Index startIndex, InputRows block) {
            means.middleRows(startIndex, block.rowCount()) = toDoubleMatrix(
                multiply(computeCovarianceMatrix<T>(kernel_, block, getInputs()), coefficients));
        });
    });
    return scaling_.offset + scaling_.scale * means.array();
}

GaussianProcess GaussianProcess::withMeanOnly() const {
    GaussianProcess result = *this;
    result.choleskyFactor_ = {};
    return result;
}

GaussianProcess GaussianProcess::withShiftedTargets(const Eigen::MatrixXd& shifts) const {
    GaussianProcess result = withMeanOnly();
    result.coefficients_ = dispatchPrecision(choleskyFactor_.precision(), [&]<class T>(T) {
        const Matrix<T> choleskyFactor = unpackLimbs<T>(choleskyFactor_);
        return packLimbs<T>(
            solveUpper(choleskyFactor, solveUpperTransposed<T>(choleskyFactor, shifts.cast<T>())) +
            unpackLimbs<T>(coefficients_).replicate(1, shifts.cols()));
    });
    return result;
}

PredictiveBand GaussianProcess::predict(InputRows x) const {
    PredictiveBand prediction{.mean = predictMean(x),
                              .predictiveStdDev = Eigen::VectorXd(x.rowCount()),
                              .parameterStdDev = Eigen::VectorXd(x.rowCount())};
    dispatchPrecision(choleskyFactor_.precision(), [&]<class T>(T) {
        const Matrix<T> choleskyFactor = unpackLimbs<T>(choleskyFactor_);
        const T priorVariance = T(kernel_.amplitude) * kernel_.amplitude;
        forEachBlock(x, [&](Eigen::Index startIndex, InputRows block) {
            const Matrix<T> whitenedCovariances =
                solveUpperTransposed(choleskyFactor, computeCovarianceMatrix<T>(kernel_, getInputs(), block));
            for (Eigen::Index k = 0; k < whitenedCovariances.cols(); ++k) {
                const double variance = std::max(
                    toDouble<T>(priorVariance - whitenedCovariances.col(k).array().square().sum()), 0.0);
                prediction.predictiveStdDev(startIndex + k) =
                    scaling_.scale * std::sqrt(variance + noiseVariance_);
                prediction.parameterStdDev(startIndex + k) = scaling_.scale * std::sqrt(variance);
            }
        });
    });
    return prediction;
}

Eigen::MatrixXd GaussianProcess::samplePosterior(InputRows x, const Eigen::MatrixXd& normals) const {
    Eigen::MatrixXd covariance = dispatchPrecision(choleskyFactor_.precision(), [&]<class T>(T) {
        const Matrix<T> whitenedCovariances = solveUpperTransposed(
            unpackLimbs<T>(choleskyFactor_), computeCovarianceMatrix<T>(kernel_, getInputs(), x));
        return toDoubleMatrix<T>(computeCovarianceMatrix<T>(kernel_, x, x) -
                                 multiply<T>(whitenedCovariances.transpose(), whitenedCovariances));
    });
    // The covariance of a smooth kernel is numerically singular. A diagonal jitter whose effect is far below
    // one pixel makes it positive definite.
    const double roundingError =
        1e4 * getUnitRoundoff(choleskyFactor_.precision()) * kernel_.amplitude * kernel_.amplitude;
    covariance.diagonal().array() +=
        std::max({1e-10 * covariance.diagonal().maxCoeff(), roundingError, 1e-300});
    const Eigen::MatrixXd deviations = covariance.llt().matrixL() * normals;
    return (scaling_.scale * deviations).colwise() + predictMean(x).col(0);
}

} // namespace basislab
