// K nearest neighbors, as in PRML section 2.5.2 for densities and classes:
//
//     y(x) = the mean t of the K points nearest to x.
//
// Points that tie at the largest distance get equal weights, so the result is independent of the point order.

#include "core/base/parallel_map.h"
#include "core/base/work_budget.h"
#include "core/methods/distance_space.h"
#include "core/methods/registry.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// With several inputs each x is compared with every point, so the training error costs N² distances.
constexpr int maxExhaustiveSearchPointCount = 5000;

/// The points of one numeric input, sorted by x, with a segment tree of their targets.
class SortedPoints {
public:
    explicit SortedPoints(const Samples& points) : size_(points.size()), x_(size_), sums_(2 * size_) {
        std::vector<int> sortedIndices(std::from_range, std::views::iota(0, size_));
        std::ranges::sort(sortedIndices, {}, [&](int n) { return std::pair(points.x[n], points.t[n]); });
        for (int n = 0; n < size_; ++n) {
            x_[n] = points.x[sortedIndices[n]];
            sums_[size_ + n] = points.t[sortedIndices[n]];
        }
        for (int node = size_ - 1; node > 0; --node) {
            sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
        }
    }

    double computeNeighborMean(double x, int neighborCount) const {
        const int effectiveCount = std::min(neighborCount, size_);
        const int firstIndex = findFirstNeighbor(x, effectiveCount);
        const double radius = std::max(x - x_[firstIndex], x_[firstIndex + effectiveCount - 1] - x);
        // Distances that differ only by the rounding error of x are ties.
        const double tieTolerance = 0x1p-50 * (std::abs(x) + radius) + std::numeric_limits<double>::min();
        const auto [low, high] = findRangeWithin(x, radius + tieTolerance);
        if (high - low == effectiveCount) {
            return sumTargets(low, high) / effectiveCount;
        }
        const auto [innerLow, innerHigh] = findRangeWithin(x, radius - tieTolerance);
        const int innerCount = innerHigh - innerLow;
        const double tiedMean =
            (sumTargets(low, innerLow) + sumTargets(innerHigh, high)) / (high - low - innerCount);
        return (sumTargets(innerLow, innerHigh) + (effectiveCount - innerCount) * tiedMean) / effectiveCount;
    }

private:
    /// Returns the first index in `x_` of the `neighborCount` points nearest to `x`, which are contiguous.
    int findFirstNeighbor(double x, int neighborCount) const {
        const auto isWindowTooLow = [&](const double& first) {
            return x - first > *(&first + neighborCount) - x;
        };
        return static_cast<int>(std::partition_point(x_.begin(), x_.end() - neighborCount, isWindowTooLow) -
                                x_.begin());
    }

    /// Returns the index range of the points that are less than `distance` from `x`.
    std::pair<int, int> findRangeWithin(double x, double distance) const {
        const auto low = std::ranges::partition_point(
            x_, [&](double position) { return position < x && x - position >= distance; });
        const auto high = std::partition_point(
            low, x_.end(), [&](double position) { return std::abs(position - x) < distance; });
        return {low - x_.begin(), high - x_.begin()};
    }

    /// Sums t over [`low`, `high`) with the segment tree. A difference of prefix sums would suffer from
    /// cancellation if the targets differ greatly in magnitude.
    double sumTargets(int low, int high) const {
        double targetSum = 0;
        for (low += size_, high += size_; low < high; low /= 2, high /= 2) {
            targetSum += low % 2 == 1 ? sums_[low++] : 0;
            targetSum += high % 2 == 1 ? sums_[--high] : 0;
        }
        return targetSum;
    }

    int size_;
    Values x_;
    Values sums_;
};

/// Returns the mean of `t` over the `neighborCount` smallest `squaredDistances`. `originNorm` is the norm of
/// the query point, and scales the tie tolerance.
double computeNearestMean(const Values& squaredDistances, const Values& t, int neighborCount,
                          double originNorm) {
    const int effectiveCount = std::min(neighborCount, static_cast<int>(t.size()));
    Values orderedDistances = squaredDistances;
    std::ranges::nth_element(orderedDistances, orderedDistances.begin() + effectiveCount - 1);
    const double radius = std::sqrt(orderedDistances[effectiveCount - 1]);
    // Distances that differ only by the rounding error of the coordinates are ties.
    const double tieTolerance = 0x1p-48 * (originNorm + radius);
    const Interval tiedRange{.low = std::pow(std::max(radius - tieTolerance, 0.0), 2),
                             .high = std::pow(radius + tieTolerance, 2)};
    double innerSum = 0;
    double tiedSum = 0;
    int innerCount = 0;
    int tiedCount = 0;
    for (std::size_t n = 0; n < t.size(); ++n) {
        if (squaredDistances[n] < tiedRange.low) {
            innerSum += t[n];
            ++innerCount;
        } else if (squaredDistances[n] <= tiedRange.high) {
            tiedSum += t[n];
            ++tiedCount;
        }
    }
    return (innerSum + (effectiveCount - innerCount) * tiedSum / tiedCount) / effectiveCount;
}

FitResult fitByExhaustiveSearch(const DistanceSpace& space, const Ref<Samples>& points, int neighborCount) {
    if (const int maxPointCount = scaleWorkBudget(maxExhaustiveSearchPointCount);
        points->size() > maxPointCount) {
        return FitResult::makeFailure(DiagnosticCode::tooManyPoints, maxPointCount);
    }
    // The coordinates are not stored, because a sweep holds thousands of fits to the same points.
    const auto evaluateCurve = [space, points, neighborCount](InputRows x) {
        const Samples coordinates = space.toCoordinates(points->getInputs());
        const Samples queries = space.toCoordinates(x);
        Values squaredDistances(points->size());
        Eigen::MatrixXd values(x.rowCount(), 1);
        for (int i = 0; i < queries.size(); ++i) {
            throwIfCancelled();
            const std::span<const double> query = queries.getInputs().getRow(i);
            computeSquaredDistances(coordinates.getInputs(), query, squaredDistances);
            values(i) =
                computeNearestMean(squaredDistances, points->t, neighborCount, asVector(query).norm());
        }
        return values;
    };
    return {.curves = {evaluateCurve}};
}

FitResult fitNearestNeighbors(const Model& model, const TrainingContext& context, int setIndex) {
    if (context.getPoints(setIndex)->size() == 0) {
        return FitResult::makeFailure(DiagnosticCode::noPoints);
    }
    if (const DistanceSpace space(context.featureMap()); !space.isUnivariate()) {
        return fitByExhaustiveSearch(space, context.getPoints(setIndex), model.neighborCount);
    }
    const auto sortedSets = context.cache().getOrCompute(0, [&] {
        return parallelMap(context.setCount(), [&](int k) { return SortedPoints(*context.getPoints(k)); });
    });
    const auto evaluateCurve = [sortedSets, setIndex,
                                count = model.neighborCount](InputRows x) -> Eigen::MatrixXd {
        return asVector(x.values()).unaryExpr([&](double position) {
            return (*sortedSets)[setIndex].computeNeighborMean(position, count);
        });
    };
    return {.curves = {evaluateCurve}};
}

} // namespace

FitMethod makeNearestNeighborsMethod() {
    return {
        .key = "knn",
        .label = "Nearest neighbours",
        .inlineName = "the nearest-neighbour fit",
        .formatName = [](const Model&) -> std::string { return "Neighbours"; },
        .formatEquations = [](const Model& model, const Basis&, const FitResult&) -> std::vector<Equation> {
            return {{"Neighbours", R"(y(x) = \text{the mean $t$ of the $K$ points nearest to $x$})" +
                                       formatTexAssignment("K", model.neighborCount)}};
        },
        .usesBasis = false,
        .parameterKeys = {"neighbours"},
        .complexitySettings = {"neighbours"},
        .extractSettings =
            [](const Model& model) { return Model{.neighborCount = std::max(1, model.neighborCount)}; },
        .isEnabled = [](const Model& model) { return model.neighborCount > 0; },
        .setEnabled = [](Model& model, bool isEnabled) { model.neighborCount = isEnabled ? 3 : 0; },
        .fit = fitNearestNeighbors,
    };
}

} // namespace basislab
