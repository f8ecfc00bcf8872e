#include "core/solvers/process_evidence.h"

#include "core/base/progress.h"
#include "core/numerics/maximization.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <ranges>

namespace basislab {
namespace {

/// N times `minNoiseRatioPerPoint` is the smallest ρ at which GaussianProcess solves in doubles.
constexpr double minNoiseRatioPerPoint = 2e-9;
constexpr double maxNoiseRatio = 1e6;
/// The maximum ℓ divided by the range of x. The evidence of linear data keeps increasing with ℓ.
constexpr double maxRelativeLengthScale = 32;
/// With one input, the search skips length scales at which the numerical rank of the RBF kernel's R exceeds
/// `maxSearchRank`.
constexpr Eigen::Index maxSearchRank = 400;

struct CorrelationTerms {
    double quadraticForm = 0;  ///< tᵀ(R + ρI)⁻¹t
    double logDeterminant = 0; ///< ln |R + ρI|
};

/// Maps the noise ratio ρ to the CorrelationTerms for a fixed ℓ, in time linear in N.
using CorrelationTermFunction = std::function<CorrelationTerms(double)>;

/// Returns [t | L] with R = LLᵀ to within rounding, by pivoted Cholesky factorization. Returns nullopt if L
/// would have more than `maxRank` columns.
std::optional<Eigen::MatrixXd> factorCorrelations(const Samples& points, const KernelFunction& correlation,
                                                  Eigen::Index maxRank) {
    Eigen::MatrixXd columns(points.size(), 1 + maxRank);
    columns.col(0) = asVector(points.t);
    auto factor = columns.rightCols(maxRank);
    Eigen::VectorXd remainingDiagonal = Eigen::VectorXd::Ones(points.size());
    Eigen::Index rank = 0;
    for (Eigen::Index pivot = 0; remainingDiagonal.maxCoeff(&pivot) > 1e-13; ++rank) {
        throwIfCancelled();
        if (rank == maxRank) {
            return std::nullopt;
        }
        Eigen::VectorXd column =
            computeCovariances(correlation, points.getInputs(), points.getInputs().getRow(pivot));
        column.noalias() -= factor.leftCols(rank) * factor.row(pivot).head(rank).transpose();
        // Negligible entries become zero, because products of denormal numbers are slow.
        factor.col(rank) =
            (column.array().abs() > 1e-30).select(column / std::sqrt(remainingDiagonal(pivot)), 0);
        remainingDiagonal -= factor.col(rank).cwiseAbs2();
        remainingDiagonal(pivot) = 0;
    }
    return columns.leftCols(1 + rank);
}

/// Returns the term function for `columns` = [t | L], by a tridiagonalization of its Gram matrix that does
/// not permute the first row. Elimination from the last row, with ρ added to all diagonal entries but the
/// first, gives the pivots of LᵀL + ρI, and finally ρ·tᵀ(R + ρI)⁻¹t.
CorrelationTermFunction makeLowRankTerms(const Eigen::MatrixXd& columns) {
    Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(columns.cols(), columns.cols());
    gram.selfadjointView<Eigen::Lower>().rankUpdate(columns.transpose());
    const Eigen::Tridiagonalization<Eigen::MatrixXd> tridiagonal(gram);
    return [diagonal = Eigen::VectorXd(tridiagonal.diagonal()),
            squares = Eigen::VectorXd(tridiagonal.subDiagonal().cwiseAbs2()),
            nullity = columns.rows() + 1 - columns.cols()](double noiseRatio) {
        CorrelationTerms terms{.logDeterminant = static_cast<double>(nullity) * std::log(noiseRatio)};
        double eliminatedTerm = 0;
        for (Eigen::Index k = squares.size(); k > 0; --k) {
            const double pivot = diagonal(k) + noiseRatio - eliminatedTerm;
            terms.logDeterminant += std::log(pivot);
            eliminatedTerm = squares(k - 1) / pivot;
        }
        terms.quadraticForm = std::max(diagonal(0) - eliminatedTerm, 0.0) / noiseRatio;
        return terms;
    };
}

/// The Matérn 3/2 process is a Markov process in the state (y, y′ℓ/√3), whose prior covariance is I. A Kalman
/// filter over `sortedPoints`, which must outlive the result, gives the terms exactly.
CorrelationTermFunction makeMaternTerms(const Samples& sortedPoints, double lengthScale) {
    std::vector<Eigen::Matrix2d> transitions(sortedPoints.size(), Eigen::Matrix2d::Zero());
    for (int n = 1; n < sortedPoints.size(); ++n) {
        const double z =
            std::min(std::numbers::sqrt3 * (sortedPoints.x[n] - sortedPoints.x[n - 1]) / lengthScale, 100.0);
        transitions[n] = std::exp(-z) * Eigen::Matrix2d{{1 + z, z}, {-z, 1 - z}};
    }
    return [&sortedPoints, transitions = std::move(transitions)](double noiseRatio) {
        CorrelationTerms terms;
        Eigen::Vector2d mean = Eigen::Vector2d::Zero();
        Eigen::Matrix2d explainedCovariance = Eigen::Matrix2d::Zero(); // I minus the state's covariance.
        for (int n = 0; n < sortedPoints.size(); ++n) {
            mean = transitions[n] * mean;
            explainedCovariance = transitions[n] * explainedCovariance * transitions[n].transpose();
            const Eigen::Vector2d covariance = Eigen::Vector2d::UnitX() - explainedCovariance.col(0);
            const double variance = covariance(0) + noiseRatio;
            const double innovation = sortedPoints.t[n] - mean(0);
            mean += covariance * (innovation / variance);
            explainedCovariance += covariance * covariance.transpose() / variance;
            terms.quadraticForm += innovation * innovation / variance;
            terms.logDeterminant += std::log(variance);
        }
        return terms;
    };
}

/// Returns logarithms from ln `low` to ln `high`, at most `step` apart.
Values makeLogGrid(double low, double high, double step) {
    const Interval range{.low = std::log(low), .high = std::log(high)};
    return makeLinearGrid(range, 2 + static_cast<int>(std::abs(range.length()) / step));
}

struct PointSpacing {
    double range = 0; ///< The largest distance between two points.
    Values gaps;      ///< The distances between neighboring points, some of which may be zero.
};

/// Returns the range and gaps of `sortedPoints`. With one input, a gap is the distance between adjacent x.
/// Otherwise it is the distance from a point to the nearest distinct point.
PointSpacing measureSpacing(const Samples& sortedPoints) {
    PointSpacing spacing{.gaps = Values(sortedPoints.size())};
    if (sortedPoints.inputCount == 1) {
        std::adjacent_difference(sortedPoints.x.begin(), sortedPoints.x.end(), spacing.gaps.begin());
        spacing.gaps.front() = 0;
        spacing.range = sortedPoints.x.back() - sortedPoints.x.front();
        return spacing;
    }
    const Eigen::MatrixXd columns =
        asVector(sortedPoints.x).reshaped(sortedPoints.inputCount, sortedPoints.size());
    for (Eigen::Index n = 0; n < columns.cols(); ++n) {
        const Eigen::ArrayXd distances = (columns.colwise() - columns.col(n)).colwise().norm().transpose();
        spacing.range = std::max(spacing.range, distances.maxCoeff());
        spacing.gaps[n] = (distances > 0).select(distances, distances.maxCoeff()).minCoeff();
    }
    return spacing;
}

class ProcessEvidenceSearch {
public:
    ProcessEvidenceSearch(const Samples& points, KernelFunction::Shape shape, std::optional<double> amplitude)
        : shape_(shape) {
        // The search runs on targets of RMS one, so that no square overflows or underflows.
        const double rms = asVector(points.t).stableNorm() / std::sqrt(points.size());
        targetUnit_ = rms > 0 ? rms : 1;
        auto indices = std::ranges::to<std::vector>(std::views::iota(0, points.size()));
        std::ranges::stable_sort(indices, {}, [&](int n) { return points.getInputs().getRow(n).front(); });
        for (const int n : indices) {
            points_.addFrom(points, n);
            points_.t.back() /= targetUnit_;
        }
        amplitude_ =
            amplitude.transform([&](double value) { return std::clamp(value / targetUnit_, 1e-50, 1e50); });
        noiseGrid_ = makeLogGrid(minNoiseRatioPerPoint * points.size(),
                                 maxNoiseRatio / std::pow(std::min(amplitude_.value_or(1), 1.0), 2), 1);
    }

    /// Returns the length scale with the highest evidence, searched from `maxRelativeLengthScale` times the
    /// range down to half the median gap. At shorter length scales the process is indistinguishable from
    /// noise.
    double findLengthScale() const {
        PointSpacing spacing = measureSpacing(points_);
        Values& gaps = spacing.gaps;
        std::erase(gaps, 0.0);
        if (gaps.empty()) {
            return 1; // The squared distances underflow, so every length scale gives the same kernel matrix.
        }
        std::ranges::sort(gaps);
        const double range = spacing.range;
        const Eigen::Index maxRank = points_.inputCount == 1 ? maxSearchRank : maxFullRankPointCount;
        const double minLengthScale = std::max(gaps.at(gaps.size() / 2) / 2, 1e-9 * range);
        // The search variable `argument` is ln(range/ℓ). The rank of R increases with `argument`.
        double rankLimitArgument = HUGE_VAL;
        const auto computeProfile = [&](double argument) {
            const CorrelationTermFunction terms =
                argument < rankLimitArgument ? makeTerms(range * std::exp(-argument), maxRank) : nullptr;
            if (!terms) {
                rankLimitArgument = std::min(rankLimitArgument, argument);
                return -HUGE_VAL;
            }
            return findNoiseRatio(terms).value;
        };
        const Values grid =
            makeLogGrid(1 / maxRelativeLengthScale, range / minLengthScale, std::numbers::ln2);
        return range * std::exp(-findGlobalMaximum(computeProfile, grid, 1e-4).argument);
    }

    ProcessHyperparameters tuneAtLengthScale(double lengthScale) const {
        const CorrelationTermFunction terms = makeTerms(lengthScale, points_.size());
        const double noiseRatio = std::exp(findNoiseRatio(terms).argument);
        const double amplitude = targetUnit_ * getAmplitude(terms(noiseRatio));
        return {.kernel = {.shape = shape_, .lengthScale = lengthScale, .amplitude = amplitude},
                .beta = std::min(1 / (noiseRatio * amplitude * amplitude), 1e300)};
    }

private:
    /// Returns the term function for `lengthScale`, or null if the rank of R exceeds `maxRank`.
    CorrelationTermFunction makeTerms(double lengthScale, Eigen::Index maxRank) const {
        throwIfCancelled();
        if (shape_ == KernelFunction::Shape::matern32 && points_.inputCount == 1) {
            return makeMaternTerms(points_, lengthScale);
        }
        const auto columns = factorCorrelations(points_, {.shape = shape_, .lengthScale = lengthScale},
                                                std::min<Eigen::Index>(maxRank, points_.size()));
        return columns ? makeLowRankTerms(*columns) : nullptr;
    }

    /// Returns `amplitude_` if it is set, or else the optimal amplitude. The lower bound 10⁻⁶ applies if all
    /// targets are zero.
    double getAmplitude(const CorrelationTerms& terms) const {
        return amplitude_.value_or(std::max(std::sqrt(terms.quadraticForm / points_.size()), 1e-6));
    }

    /// Returns the optimal ln ρ, with its log evidence up to a constant.
    FunctionSample findNoiseRatio(const CorrelationTermFunction& computeTerms) const {
        const auto computeLogEvidence = [&](double logNoiseRatio) {
            const CorrelationTerms terms = computeTerms(std::exp(logNoiseRatio));
            const double amplitude = getAmplitude(terms);
            return -(terms.quadraticForm / (amplitude * amplitude) + terms.logDeterminant) / 2 -
                   points_.size() * std::log(amplitude);
        };
        return findGlobalMaximum(computeLogEvidence, noiseGrid_, 1e-5);
    }

    KernelFunction::Shape shape_;
    Samples points_; ///< Sorted by the first input, with t in units of `targetUnit_`.
    double targetUnit_ = 1;
    std::optional<double> amplitude_; ///< In units of `targetUnit_`.
    Values noiseGrid_;
};

} // namespace

ProcessHyperparameters maximizeProcessEvidence(const Samples& points, KernelFunction::Shape shape,
                                               std::optional<double> lengthScale,
                                               std::optional<double> amplitude) {
    const ProcessEvidenceSearch search(points, shape, amplitude);
    ProcessHyperparameters bestHyperparameters =
        search.tuneAtLengthScale(lengthScale ? *lengthScale : search.findLengthScale());
    bestHyperparameters.kernel.amplitude = amplitude.value_or(bestHyperparameters.kernel.amplitude);
    return bestHyperparameters;
}

} // namespace basislab
