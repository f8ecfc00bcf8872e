#pragma once

#include "core/base/chunked_list.h"
#include "core/base/dataset.h"
#include "core/base/random.h"
#include "core/base/shared.h"

#include <cstdint>
#include <optional>
#include <string>

namespace basislab {

constexpr int maxGeneratedPointCount = 100'000;
/// The limit on the magnitude of a data value. A sum of squares of larger numbers would overflow.
constexpr double maxAbsValue = 1e100;

enum class Spacing : std::uint8_t { even, random };

struct ManualPoint {
    double x = 0;
    std::optional<double> t;      ///< If empty, t is sampled from the true function and σ.
    std::uint32_t noiseIndex = 0; ///< Selects the ε of a sampled t.
    Values otherInputs; ///< The inputs after `x`. A missing input defaults to the midpoint of the domain.

    bool operator==(const ManualPoint&) const = default;
};

using ManualPoints = ChunkedList<ManualPoint>;

/// The sources of the points. Points are indexed in the order imported, generated, manual. Removing or moving
/// an imported or generated point adds it to `removedIndices`, so that no other point changes.
struct Data {
    std::string truth = "sin(2*pi*x)"; ///< The true function; empty if unknown.
    Interval domain;
    double noise = 0.3;
    Spacing spacing = Spacing::even;
    std::uint32_t seed = 9;
    int minInputCount = 1; ///< Generated data has more inputs if `truth` names them.

    Shared<Dataset> table;
    int generatedCount = 10; ///< The number of generated points, including removed ones.
    /// The ascending indices of the removed imported and generated points.
    Shared<ChunkedList<int>> removedIndices;
    Shared<ManualPoints> manualPoints;
    std::optional<int> timelineLimit; ///< If set, only the first `timelineLimit` points are active.

    bool hasTruth() const { return !truth.empty(); }
    bool hasTableRows() const { return table->training.size() > 0; }
    std::string getTargetName() const { return table->targetName.empty() ? "t" : table->targetName; }
    int getInputCount() const;
    /// Returns a description of each input. The first input and every generated input use `domain`.
    std::vector<InputColumn> getInputs() const;
    /// Returns whether there is one input, and it is numeric.
    bool isUnivariate() const { return getInputCount() == 1 && !table->inputs.front().isCategorical(); }
    bool hasSeveralInputs() const { return getInputCount() > 1; }
    /// Returns the number of imported and generated points that have not been removed.
    int countSourcePoints() const;
    int countRemovedBefore(int sourceIndex) const;
    int getPointCount() const { return countSourcePoints() + static_cast<int>(manualPoints->size()); }
    int getActivePointCount() const {
        return std::min(getPointCount(), timelineLimit.value_or(getPointCount()));
    }
    /// Returns the number of points that setPointCount() cannot remove.
    int getFixedPointCount() const;
    bool hasFixedTarget(int index) const;

    /// Adjusts `generatedCount` so that the point count is `totalCount`, if possible.
    void setPointCount(int totalCount);
    void addSample(double x, Values otherInputs = {});
    void addRandomSample();
    void addFixedPoint(double x, double t, Values otherInputs = {});
    /// Moves the point at `index` to (`x`, `t`), and returns its new index.
    int movePoint(int index, double x, double t, Values otherInputs = {});
    /// Replaces the inputs and the target of the point at `index` with `row`, and returns its new index.
    /// Replacing a generated point converts all generated points to manual points, which preserves their
    /// order. If there are more than 1,000, the replaced point becomes the last point instead.
    int replacePoint(int index, const Values& row);
    void removePoint(int index);
    void clearPoints();
    /// Resamples every ε, and the generated x under random spacing.
    void resample() { ++seed; }
    /// Replaces all points, clears the true function, and sets the domain to the range of x.
    void importPoints(Dataset points);

    bool operator==(const Data&) const = default;
};

std::vector<std::string> listInputNames(const Data& data);

/// Returns text such as "weight = 2978" or "origin = USA".
std::string formatInputAssignment(std::span<const InputColumn> inputs, int inputIndex, double value,
                                  int digitCount);

} // namespace basislab
