#include "core/solvers/least_absolute_error.h"

#include "core/base/progress.h"
#include "core/base/random.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace basislab {
namespace {

/// Perturbs `targets`, because ties, as among collinear points, can make the simplex method cycle.
Eigen::VectorXd breakTies(Eigen::VectorXd targets) {
    const double medianMagnitude = computeMedian(targets.cwiseAbs());
    const double minMagnitude =
        medianMagnitude > 0 ? medianMagnitude : std::max(1e-3 * targets.cwiseAbs().mean(), 1e-200);
    for (Eigen::Index i = 0; i < targets.size(); ++i) {
        const double perturbation = std::ldexp(static_cast<double>(hashBits(i + 1)), -64) - 0.5;
        targets(i) += 1e-11 * perturbation * (std::abs(targets(i)) + minMagnitude);
    }
    return targets;
}

/// The Barrodale–Roberts simplex method for least absolute error. An optimal fit interpolates one basis point
/// per coordinate. Each step releases one basis point and moves along that edge while the error decreases. It
/// terminates when no Lagrange multiplier exceeds 1 in magnitude.
class L1Simplex {
public:
    L1Simplex(const Eigen::MatrixXd& orthonormalBasis, const Eigen::VectorXd& targets)
        : q_(orthonormalBasis), targets_(targets), basisPoints_(q_.cols(), noPoint),
          edgeDirections_(Eigen::MatrixXd::Identity(q_.cols(), q_.cols())), residuals_(breakTies(targets)),
          residualSigns_(residuals_.unaryExpr([](double r) { return std::copysign(1.0, r); })),
          tolerance_(1e-9 + 1e-12 * q_.rows()) {}

    bool solve() {
        constexpr int maxStepCount = 10'000;
        for (int iteration = 0; iteration < maxStepCount; ++iteration) {
            throwIfCancelled();
            const Eigen::VectorXd multipliers = computeMultipliers();
            Eigen::Index steepestIndex = std::ranges::find(basisPoints_, noPoint) - basisPoints_.begin();
            if (steepestIndex == q_.cols()) {
                const Eigen::ArrayXd excess = multipliers.array().abs() - 1 - tolerance_;
                if ((excess / edgeDirections_.colwise().norm().transpose().array())
                        .maxCoeff(&steepestIndex) <= 0) {
                    return true;
                }
            }
            if (!pivotAlongEdge(steepestIndex, multipliers(steepestIndex))) {
                return false;
            }
        }
        return false;
    }

    /// Interpolates the unperturbed targets of the basis points, then moves halfway along each edge on which
    /// the error is constant.
    Eigen::VectorXd computeCoordinates() const {
        Eigen::VectorXd solution = Eigen::VectorXd::Zero(q_.cols());
        for (int refinement = 0; refinement < 3; ++refinement) {
            for (Eigen::Index k = 0; k < q_.cols(); ++k) {
                if (basisPoints_[k] != noPoint) {
                    solution += edgeDirections_.col(k) *
                                (targets_(basisPoints_[k]) - q_.row(basisPoints_[k]).dot(solution));
                }
            }
        }
        const Eigen::VectorXd multipliers = computeMultipliers();
        for (Eigen::Index k = 0; k < q_.cols(); ++k) {
            if (std::abs(std::abs(multipliers(k)) - 1) <= tolerance_) {
                const Eigen::VectorXd direction = edgeDirections_.col(k) * std::copysign(1.0, multipliers(k));
                const std::vector<Crossing> crossings =
                    findCrossings(targets_ - q_ * solution, q_ * direction);
                solution += direction * (crossings.empty() ? 0 : crossings.front().first / 2);
            }
        }
        return solution;
    }

    /// Checks the duality gap: sᵀt is a lower bound on the error for any s with Qᵀs = 0 and all |sₙ| ≤ 1.
    bool isOptimal(const Eigen::VectorXd& solution) const {
        Eigen::VectorXd dual = residualSigns_;
        dual(basisPoints_) = -computeMultipliers().cwiseMax(-1).cwiseMin(1);
        const Eigen::VectorXd residuals = targets_ - q_ * solution;
        return (q_.transpose() * dual).norm() <= 1e-6 &&
               residuals.lpNorm<1>() - dual.dot(residuals) <= 1e-8 * targets_.lpNorm<1>();
    }

private:
    static constexpr Eigen::Index noPoint = -1;
    using Crossing = std::pair<double, Eigen::Index>; ///< A step length and a point index.

    Eigen::VectorXd computeMultipliers() const {
        return edgeDirections_.transpose() * (q_.transpose() * residualSigns_);
    }

    /// Returns the points whose residuals reach zero along an edge, as a min-heap by step length.
    std::vector<Crossing> findCrossings(const Eigen::VectorXd& residuals,
                                        const Eigen::VectorXd& rates) const {
        const double minRate = 1e-11 * rates.cwiseAbs().maxCoeff();
        std::vector<Crossing> crossings;
        for (Eigen::Index i = 0; i < rates.size(); ++i) {
            if (residualSigns_(i) * rates(i) > minRate) {
                crossings.emplace_back(std::max(0.0, residuals(i) / rates(i)), i);
            }
        }
        std::ranges::make_heap(crossings, std::greater());
        return crossings;
    }

    bool pivotAlongEdge(Eigen::Index k, double multiplier) {
        const double sign = std::copysign(1.0, multiplier);
        const Eigen::VectorXd rates = q_ * (edgeDirections_.col(k) * sign);
        std::vector<Crossing> crossings = findCrossings(residuals_, rates);
        if (crossings.empty()) {
            return false;
        }
        double descentRate = std::abs(multiplier) - (basisPoints_[k] == noPoint ? 0 : 1);
        Crossing crossing;
        do {
            std::ranges::pop_heap(crossings, std::greater());
            crossing = crossings.back();
            crossings.pop_back();
            descentRate -= 2 * std::abs(rates(crossing.second));
            residualSigns_(crossing.second) *= -1;
        } while (descentRate > tolerance_ && !crossings.empty());
        residuals_ -= crossing.first * rates;
        if (basisPoints_[k] != noPoint) {
            residualSigns_(basisPoints_[k]) = -sign;
        }
        setBasisPoint(k, crossing.second);
        return true;
    }

    void setBasisPoint(Eigen::Index k, Eigen::Index pointIndex) {
        basisPoints_[k] = pointIndex;
        residualSigns_(pointIndex) = 0;
        residuals_(pointIndex) = 0;
        const Eigen::RowVectorXd rates = q_.row(pointIndex) * edgeDirections_;
        const Eigen::VectorXd pivotColumn = edgeDirections_.col(k) / rates(k);
        edgeDirections_ -= pivotColumn * rates;
        edgeDirections_.col(k) = pivotColumn;
    }

    const Eigen::MatrixXd& q_;
    const Eigen::VectorXd& targets_;
    std::vector<Eigen::Index> basisPoints_;
    /// Column k changes the curve by 1 at basis point k and by 0 at the other basis points.
    Eigen::MatrixXd edgeDirections_;
    Eigen::VectorXd residuals_;
    Eigen::VectorXd residualSigns_; ///< 1 above the curve, −1 below it, and 0 for a basis point.
    double tolerance_;
};

} // namespace

double computeMedian(Eigen::VectorXd values) {
    const auto medianIterator = values.begin() + values.size() / 2;
    std::nth_element(values.begin(), medianIterator, values.end());
    return *medianIterator;
}

std::optional<Eigen::VectorXd> solveLeastAbsoluteError(const Eigen::MatrixXd& orthonormalBasis,
                                                       const Eigen::VectorXd& targets, bool hasIntercept) {
    const double median = hasIntercept ? computeMedian(targets) : 0;
    const Eigen::VectorXd centeredTargets = targets.array() - median;
    L1Simplex simplex(orthonormalBasis, centeredTargets);
    if (!simplex.solve()) {
        return std::nullopt;
    }
    const Eigen::VectorXd solution = simplex.computeCoordinates();
    if (!simplex.isOptimal(solution)) {
        return std::nullopt;
    }
    return Eigen::VectorXd(solution + median * orthonormalBasis.colwise().sum().transpose());
}

} // namespace basislab
