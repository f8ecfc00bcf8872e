// Locally weighted regression. At each x, a constant or a linear function f minimizes
//
//     Σ exp(−‖xₙ − x‖²/2τ²) (tₙ − f(xₙ))²,    and y(x) = f(x).
//
// The constant gives the Nadaraya–Watson model, PRML (6.45).
//
// Far from the points, or at a small τ, the weights span more than the range of a double. So the points at
// the nearest position form an anchor with weight 1 each, and the others have weights ε·vₙ, of which the
// largest v is 1. The slope is solved from the problem divided by ε, which remains valid if ε underflows.

#include "core/base/progress.h"
#include "core/base/work_budget.h"
#include "core/methods/distance_space.h"
#include "core/methods/registry.h"

#include <Eigen/QR>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

constexpr int maxLocalPointCount = 5000;
/// The maximum of point count × coefficient count of f. Evaluating one x costs point count × (coefficient
/// count)² operations.
constexpr int maxLocalProblemSize = 20'000;
/// The maximum total point count of the data sets of an ensemble.
constexpr int maxLocalEnsemblePointCount = 100'000;
/// A point is excluded if its −ln v is at least `maxWeightExponent`.
constexpr double maxWeightExponent = 230;
/// With several inputs, the slope is zero along directions whose relative pivot is below `minSlopePivot`.
constexpr double minSlopePivot = 1e-10;

struct LocalProblem {
    Samples points; ///< In the coordinates of the DistanceSpace.
    double bandwidth = 1;
    bool isLinear = true;
};

/// Evaluates the fit at one x at a time, and reuses its buffers.
class LocalSolver {
public:
    explicit LocalSolver(const LocalProblem& problem)
        : problem_(problem), dimension_(problem.points.inputCount), squaredDistances_(problem.points.size()),
          means_(dimension_ + 1) {}

    double evaluate(std::span<const double> x) {
        computeSquaredDistances(problem_.points.getInputs(), x, squaredDistances_);
        findAnchor();
        collectRows();
        double value = anchorTarget_ + epsilon_ * means_[dimension_];
        if (problem_.isLinear && !weights_.empty()) {
            centerRows();
            solveSlopes();
            for (int d = 0; d < dimension_; ++d) {
                value += slopes_[d] * (x[d] - anchor_[d] - epsilon_ * means_[d]);
            }
        }
        return value;
    }

private:
    double computeExponent(double squaredDistanceExcess) const {
        return squaredDistanceExcess / problem_.bandwidth / problem_.bandwidth / 2;
    }

    /// Sets `anchor_`, its count and mean target, `otherSquaredDistance_` and `epsilon_`. Sets the distances
    /// of the anchor's points to infinity, which excludes them from `rows_`.
    void findAnchor() {
        const InputRows inputs = problem_.points.getInputs();
        const auto minDistanceIterator = std::ranges::min_element(squaredDistances_);
        const double minSquaredDistance = *minDistanceIterator;
        anchor_ = inputs.getRow(minDistanceIterator - squaredDistances_.begin());
        anchorCount_ = 0;
        anchorTarget_ = 0;
        otherSquaredDistance_ = HUGE_VAL;
        for (int n = 0; double& squaredDistance : squaredDistances_) {
            if (squaredDistance == minSquaredDistance && std::ranges::equal(inputs.getRow(n), anchor_)) {
                anchorTarget_ += (problem_.points.t[n] - anchorTarget_) / ++anchorCount_;
                squaredDistance = HUGE_VAL;
            }
            otherSquaredDistance_ = std::min(otherSquaredDistance_, squaredDistance);
            ++n;
        }
        epsilon_ = std::exp(-computeExponent(otherSquaredDistance_ - minSquaredDistance));
    }

    /// Sets `weights_`, `rows_` and `means_`.
    void collectRows() {
        weights_.clear();
        rows_.clear();
        std::ranges::fill(means_, 0);
        double weightSum = anchorCount_;
        for (int n = 0; const double squaredDistance : squaredDistances_) {
            // The exponent of a point of the anchor is infinite or NaN.
            if (const double exponent = computeExponent(squaredDistance - otherSquaredDistance_);
                exponent < maxWeightExponent) {
                const double weight = weights_.emplace_back(std::exp(-exponent));
                weightSum += epsilon_ * weight;
                for (int d = 0; d < dimension_; ++d) {
                    means_[d] +=
                        weight * rows_.emplace_back(problem_.points.x[n * dimension_ + d] - anchor_[d]);
                }
                means_[dimension_] += weight * rows_.emplace_back(problem_.points.t[n] - anchorTarget_);
            }
            ++n;
        }
        for (double& mean : means_) {
            mean /= weightSum;
        }
    }

    /// Eliminates the intercept: centers `rows_`, scales each row by √v, and appends the anchor's row.
    void centerRows() {
        double* value = rows_.data();
        for (const double weight : weights_) {
            const double rowScale = std::sqrt(weight);
            for (const double mean : means_) {
                *value = rowScale * (*value - epsilon_ * mean);
                ++value;
            }
        }
        for (const double mean : means_) {
            rows_.push_back(-std::sqrt(anchorCount_ * epsilon_) * mean);
        }
    }

    void solveSlopes() {
        if (dimension_ == 1) {
            double squareSum = 0;
            double productSum = 0;
            for (std::size_t i = 0; i < rows_.size(); i += 2) {
                squareSum += rows_[i] * rows_[i];
                productSum += rows_[i] * rows_[i + 1];
            }
            slopes_.assign(1, squareSum > 0 ? productSum / squareSum : 0);
            return;
        }
        const Eigen::MatrixXd rows = asVector(rows_).reshaped(dimension_ + 1, Eigen::AutoSize).transpose();
        Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> decomposition;
        decomposition.setThreshold(minSlopePivot).compute(rows.leftCols(dimension_));
        slopes_ = toValues(decomposition.solve(rows.col(dimension_)));
    }

    const LocalProblem& problem_;
    int dimension_;
    Values squaredDistances_;
    std::span<const double> anchor_;
    int anchorCount_ = 0;
    double anchorTarget_ = 0;         ///< The mean t of the anchor's points.
    double otherSquaredDistance_ = 0; ///< The squared distance of the nearest point outside the anchor.
    double epsilon_ = 0;
    Values weights_; ///< The relative weight v of each row of `rows_`.
    Values rows_;    ///< For each weight, the point's coordinates and t, minus those of the anchor.
    Values means_;   ///< The weighted column means of `rows_` over all points, divided by ε.
    Values slopes_;
};

FitResult fitLocalRegression(const Model& model, const TrainingContext& context, int setIndex) {
    const Samples& points = *context.getPoints(setIndex);
    if (points.size() == 0) {
        return FitResult::makeFailure(DiagnosticCode::noPoints);
    }
    const DistanceSpace space(context.featureMap());
    const int coefficientCount = 1 + model.localOrder * space.getDimension();
    const int maxPointCount =
        scaleWorkBudget(std::min(maxLocalPointCount, maxLocalProblemSize / coefficientCount));
    if (points.size() > maxPointCount) {
        return FitResult::makeFailure(DiagnosticCode::tooManyPoints, maxPointCount);
    }
    const auto problem = std::make_shared<const LocalProblem>(
        LocalProblem{.points = space.transformPoints(points),
                     .bandwidth = resolveLength(space.getExtent(), model.bandwidth),
                     .isLinear = model.localOrder == 1});
    const auto evaluateCurve = [problem, space](InputRows x) {
        const Samples queries = space.toCoordinates(x);
        LocalSolver solver(*problem);
        Eigen::MatrixXd values(x.rowCount(), 1);
        for (int i = 0; i < queries.size(); ++i) {
            throwIfCancelled();
            values(i) = solver.evaluate(queries.getInputs().getRow(i));
        }
        return values;
    };
    return {.curves = {evaluateCurve}, .bandwidth = problem->bandwidth};
}

std::vector<Equation> formatLocalEquations(const Model& model, const Basis& /*basis*/, const FitResult& fit) {
    const std::string estimate =
        model.localOrder == 0 ? R"(y(x) = \sum_n k_n t_n / \sum_n k_n)"
                              : R"(y(x) = a\text{ at }\min_{a, b} \sum_n k_n (t_n - a - b\cdot(x_n - x))^2)";
    return {{"Local", estimate + R"(,\quad {k_n = \exp(-‖x_n - x‖^2/2τ^2)})" +
                          formatTexAssignment("τ", fit.bandwidth.value_or(NAN))}};
}

} // namespace

FitMethod makeLocalRegressionMethod() {
    return {
        .key = "local",
        .label = "Local regression",
        .inlineName = "local regression",
        .formatName = [](const Model&) -> std::string { return "Local"; },
        .formatEquations = formatLocalEquations,
        .usesBasis = false,
        .parameterKeys = {"bandwidth", "local-order"},
        .complexitySettings = {"bandwidth"},
        .extractSettings =
            [](const Model& model) {
                return Model{.bandwidth = model.bandwidth == 0.0 ? std::nullopt : model.bandwidth,
                             .localOrder = model.localOrder};
            },
        .isEnabled = [](const Model& model) { return model.bandwidth != 0.0; },
        .setEnabled = [](Model& model,
                         bool isEnabled) { model.bandwidth = isEnabled ? std::nullopt : std::optional(0.0); },
        .fit = fitLocalRegression,
        .getMaxEnsembleSize =
            [](const Model&, int pointCount) {
                return scaleWorkBudget(maxLocalEnsemblePointCount) / std::max(pointCount, 1);
            },
    };
}

} // namespace basislab
