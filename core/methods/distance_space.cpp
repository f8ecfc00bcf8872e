#include "core/methods/distance_space.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace basislab {
namespace {

/// Avoids getLayout() for a plain basis, which would look up the global cache in every fit.
std::vector<InputColumn> listInputs(const FeatureMap& featureMap) {
    if (featureMap.isPlainBasis()) {
        return {{.domain = featureMap.basis().domain}};
    }
    return featureMap.getLayout()->inputs;
}

} // namespace

DistanceSpace::DistanceSpace(std::span<const InputColumn> inputs, bool isStandardized)
    : isUnivariate_(inputs.size() == 1 && !inputs.front().isCategorical()) {
    double diagonal = 0;
    for (int inputIndex = 0; inputIndex < std::ssize(inputs); ++inputIndex) {
        const InputColumn& input = inputs[inputIndex];
        // A constant categorical input gives one coordinate too, which is always zero.
        for (int level = 1; input.isCategorical() && level < std::max<int>(2, std::ssize(input.levels));
             ++level) {
            coordinates_.push_back({.inputIndex = inputIndex, .level = level});
        }
        const bool isScaled = isStandardized && !isUnivariate_;
        if (!input.isCategorical()) {
            coordinates_.push_back(
                {.inputIndex = inputIndex, .domain = isScaled ? input.domain : Interval()});
        }
        diagonal = std::hypot(diagonal, isScaled || input.isCategorical() ? 1 : input.domain.length());
    }
    extent_ = {.low = 0, .high = diagonal};
}

DistanceSpace::DistanceSpace(const FeatureMap& featureMap)
    : DistanceSpace(listInputs(featureMap), featureMap.basis().isStandardized) {}

Samples DistanceSpace::toCoordinates(InputRows x) const {
    if (period_) {
        Samples circlePoints{.inputCount = 2};
        for (const double value : x.values()) {
            const double angle = 2 * std::numbers::pi * (std::fmod(value, *period_) / *period_);
            circlePoints.x.insert(circlePoints.x.end(), {std::cos(angle), std::sin(angle)});
        }
        return circlePoints;
    }
    if (isUnivariate_) {
        return {.x = {x.values().begin(), x.values().end()}};
    }
    Samples result{.inputCount = getDimension()};
    result.x.reserve(x.rowCount() * getDimension());
    for (std::ptrdiff_t n = 0; n < x.rowCount(); ++n) {
        const std::span<const double> row = x.getRow(n);
        for (const Coordinate& coordinate : coordinates_) {
            const double value = row[coordinate.inputIndex];
            result.x.push_back(coordinate.level == 0 ? coordinate.domain.toFraction(value)
                                                     : static_cast<double>(value == coordinate.level));
        }
    }
    return result;
}

Samples DistanceSpace::transformPoints(const Samples& points) const {
    Samples result = toCoordinates(points.getInputs());
    result.t = points.t;
    return result;
}

void computeSquaredDistances(InputRows rows, std::span<const double> origin,
                             std::span<double> squaredDistances) {
    const double* value = rows.values().data();
    for (double& sum : squaredDistances) {
        sum = 0;
        for (const double originValue : origin) {
            const double difference = *value++ - originValue;
            sum += difference * difference;
        }
    }
}

} // namespace basislab
