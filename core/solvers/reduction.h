#pragma once

// Reduces N points to a triangular matrix of the model's size by a QR factorization of [Φ | t]:
//
//     ‖Φw − t‖² = ‖R·w − c‖² + residual.
//
// ΦᵀΦ is never formed, because that would square the condition number. Throws InputError if the basis
// overflows at points far outside the domain.

#include "core/solvers/weights.h"

#include <map>
#include <mutex>

namespace basislab {

struct TargetScale {
    double typicalSize = 1; ///< The standard deviation, or the magnitude if that is zero.
    double offsetRatio = 1; ///< max(1, |mean|/typicalSize): the error amplification due to the mean.

    static TargetScale fromTargets(const Eigen::VectorXd& targets);
};

/// [Φ | t] = Q·[R | c], with the residual of each column of t.
struct TriangularFactor {
    PreciseMatrix rows;
    Eigen::RowVectorXd residualSquares; ///< The residual sum of squares of each column of t.
};

/// Computes the TriangularFactor lazily, once per precision. This is the only step whose cost grows with N.
/// For a nested basis, the result is also valid for every lower order.
class Reduction {
public:
    /// `targets` has a column of t for each data set that shares these x. `x` must outlive this object.
    Reduction(const FeatureMap& featureMap, InputRows x, const Eigen::MatrixXd& targets, Scaling scaling,
              double tolerance);

    const FeatureMap& featureMap() const { return featureMap_; }
    Scaling scaling() const { return scaling_; }
    int pointCount() const { return static_cast<int>(x_.rowCount()); }
    /// The number of distinct x, capped at twice the weight count.
    int distinctXCount() const { return distinctXCount_; }
    /// Like distinctXCount, but x that differ by little more than rounding error count once.
    int separatedXCount() const { return separatedXCount_; }
    /// Returns the TargetScale of the first data set.
    TargetScale targetScale() const { return targetScale_; }

    const TriangularFactor& getFactor(Precision precision) const {
        return getOrComputeFactor(precision, false);
    }
    /// Returns the triangle with every x shifted by slightly more than its rounding error.
    const TriangularFactor& getPerturbedFactor(Precision precision) const {
        return getOrComputeFactor(precision, true);
    }

private:
    const TriangularFactor& getOrComputeFactor(Precision precision, bool isPerturbed) const;
    const TriangularFactor* findLegendreFactor(Precision requiredPrecision) const;

    FeatureMap featureMap_;
    Scaling scaling_;
    double tolerance_;
    InputRows x_;
    Eigen::MatrixXd targets_;
    int distinctXCount_ = 0;
    int separatedXCount_ = 0;
    TargetScale targetScale_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<Precision, bool>, TriangularFactor> factors_;
    mutable std::map<Precision, TriangularFactor> legendreFactors_;
};

} // namespace basislab
