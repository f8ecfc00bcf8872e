#pragma once

#include "core/scene/scene.h"
#include "ui/figure/axis.h"

namespace basislab {

/// The names of a scene's weights and features. A weight's subscript is its index, plus one if there is no
/// w₀.
class WeightNames {
public:
    explicit WeightNames(const Scene& scene);

    int count() const { return featureMap_.size(); }
    /// Returns whether the features are user-defined terms or belong to named inputs, so that an index does
    /// not identify them.
    bool hasTermNames() const { return !featureMap_.isUnivariateBasis(); }
    bool hasFreeIntercept() const { return featureMap_.intercept() == Intercept::free; }
    /// Returns whether the weights apply to a standardized target or to standardized features.
    bool isStandardized() const { return featureMap_.basis().isStandardized || featureMap_.learnsScaling(); }

    int getSubscript(int j) const { return j + (featureMap_.hasIntercept() ? 0 : 1); }
    /// Returns `letter` with the subscript of weight `j`, such as w₃.
    std::string formatSymbol(int j, const std::string& letter = "w") const {
        return appendSubscript(letter, getSubscript(j));
    }
    /// Returns the name of term `j`, elided if it is long, or the symbol if there are no term names.
    std::string formatLabel(int j, const std::string& letter = "w") const;
    /// Returns the name of weight `j`, such as "w(Hits)" or w₃.
    std::string formatWeight(int j) const;
    /// Returns the full name of term `j`, or `prefix` and the subscript if there are no term names.
    std::string formatColumnName(int j, const std::string& prefix) const;

    /// Returns the approximate width in pixels of the longest label.
    double estimateLabelWidth() const;
    /// Returns whether `labelCount` labels fit side by side in `width` pixels.
    bool canFitLabels(int labelCount, double width) const {
        return labelCount * (estimateLabelWidth() + 8) <= width;
    }
    /// Returns a tick for each of the first `tickCount` features: its label if all fit in `width` pixels, and
    /// else its symbol.
    std::vector<Tick> makeTicks(int tickCount, double width, const std::string& letter) const;
    /// Returns an axis that covers the weights in `values`, symmetric about zero.
    Axis makeValueAxis(std::span<const double> values) const;

private:
    FeatureMap featureMap_;
    std::shared_ptr<const FeatureLayout> layout_; ///< Null if there are no term names.
};

/// Returns a name such as w₃ or "Weight of Hits". A straight line's unstandardized weights are prefixed with
/// Intercept or Slope.
std::string formatWeightName(const Scene& scene, int j);

/// Returns an axis for weight `j`, symmetric about zero, with rounded bounds beyond `maxMagnitude`.
Axis makeWeightAxis(const Scene& scene, int j, double maxMagnitude);

/// Returns the indices of `magnitudes`, ordered from the largest magnitude to the smallest. NaN comes last.
std::vector<int> rankByMagnitude(std::span<const double> magnitudes);

} // namespace basislab
