#pragma once

// The settings that an analysis can sweep: the point count, and the complexity settings of the methods.

#include "core/scene/method_visibility.h"

#include <cstdint>

namespace basislab {

enum class SweepScale : std::uint8_t { integer, linear, logarithmic };

struct SweptSetting {
    std::string_view name; ///< The identifier that fit methods and view names use.
    std::string_view parameterKey;
    std::string_view symbol;
    SweepScale scale = SweepScale::linear;
    int flexibilitySign = 0; ///< 1 if a larger value increases flexibility, −1 if it decreases it, 0 for N.
    /// Returns the sweep's values in ascending order. They depend on the setting's current value only in that
    /// their range includes it.
    Values (*computeValues)(const Scene&) = nullptr;
    std::string_view label = symbol;      ///< The text of the setting's button in a view's switch.
    std::string_view inlineName = symbol; ///< The name for use within a title.
    std::string_view rangeKey;            ///< The key of the parameter that sets the axis range, or empty.

    bool isPointCount() const { return flexibilitySign == 0; }
    bool appliesTo(const FitMethod& method, const Model& model) const;
};

const std::vector<SweptSetting>& getSweptSettings();
const SweptSetting& getSweptSetting(std::string_view name);

/// Returns the settings that apply to `method`, the most important first and N last.
std::vector<const SweptSetting*> listSweepableSettings(const FitMethod& method, const Model& model);

/// Returns whether the order changes the features. Typed terms depend on it only if they use M.
bool usesOrder(const Data& data, const Model& model);

/// Returns the most important setting that changes the selected method's fit, or N if there is none.
const SweptSetting& findMainSetting(const Data& data, const Model& model);

/// Returns the scene's `sweptSettingName` if it applies to the selected method, or else its main setting.
const SweptSetting& selectSweptSetting(const Scene& scene);

/// Returns the selected method if `setting` applies to it. Otherwise returns the first method that it applies
/// to, preferring visible ones.
const FitMethod& selectSweptMethod(const Scene& scene, const SweptSetting& setting);

/// Returns the range of the ln λ slider, widened for features of large or small magnitude.
Interval getLnLambdaSliderRange(const Scene& scene);

/// Returns the maximum of the order axis, which is at least the current order.
int getMaxPlottedOrder(const Scene& scene);
Values makeIntegerRange(int firstValue, int lastValue);

/// How a sweep over N obtains n points.
enum class SubsetMode : std::uint8_t {
    generated, ///< The points that the scene would generate with N = n.
    timeline,  ///< The scene's first n points.
    shuffled,  ///< The first n points of a seeded shuffle.
    leading    ///< The first n rows, where other rows are the validation set or the test set.
};
SubsetMode getSubsetMode(DataSplit split);

} // namespace basislab
