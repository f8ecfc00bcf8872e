#pragma once

// The coordinates in which nearest neighbors, local regression and the Gaussian process measure Euclidean
// distances.

#include "core/methods/model.h"

namespace basislab {

/// Maps inputs to coordinates. A single numeric input is unchanged, so that lengths are in the units of x.
/// Otherwise each numeric input gives one coordinate, with its domain mapped to [0, 1] if `isStandardized`,
/// and each categorical input gives an indicator for each level but the first.
class DistanceSpace {
public:
    DistanceSpace(std::span<const InputColumn> inputs, bool isStandardized);
    explicit DistanceSpace(const FeatureMap& featureMap);

    /// Whether there is a single numeric input.
    bool isUnivariate() const { return isUnivariate_; }
    int getDimension() const { return period_ ? 2 : static_cast<int>(coordinates_.size()); }
    /// Returns an interval as long as the diagonal of the inputs' domains.
    Interval getExtent() const { return extent_; }
    /// Makes toCoordinates map a single numeric input to the unit circle, where two inputs at a distance d
    /// have the squared distance 4 sin²(πd/`period`).
    void setPeriod(double period) { period_ = period; }
    /// Returns the coordinates of the rows of `x`, without targets.
    Samples toCoordinates(InputRows x) const;
    /// Returns `points` with their inputs replaced by coordinates.
    Samples transformPoints(const Samples& points) const;

    bool operator==(const DistanceSpace&) const = default;

private:
    struct Coordinate {
        int inputIndex = 0;
        int level = 0;   ///< The level of an indicator, or 0 for a numeric input.
        Interval domain; ///< The range of a numeric input that maps to [0, 1].

        bool operator==(const Coordinate&) const = default;
    };

    std::vector<Coordinate> coordinates_;
    bool isUnivariate_;
    Interval extent_;
    std::optional<double> period_;
};

/// Sets `squaredDistances[n]` to the squared Euclidean distance between row n of `rows` and `origin`.
void computeSquaredDistances(InputRows rows, std::span<const double> origin,
                             std::span<double> squaredDistances);

/// Returns the interval from which resolveLength derives the default length scale of `kernel`. The length
/// scale of the periodic kernel is dimensionless, and its default is 1.
inline Interval getKernelExtent(Kernel kernel, const DistanceSpace& space) {
    return kernel == Kernel::periodic ? Interval{.low = 0, .high = 10} : space.getExtent();
}

} // namespace basislab
