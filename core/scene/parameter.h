#pragma once

#include "core/scene/scene.h"

#include <cstdint>
#include <functional>
#include <variant>

namespace basislab {

/// A parameter's value. std::monostate represents "auto": the value is computed from other settings.
using ParameterValue = std::variant<std::monostate, bool, double, std::string, Interval>;

enum class ParameterType : std::uint8_t { real, integer, choice, toggle, text, interval };

/// The sidebar section of a parameter's control. A `layer` is a toggle on its view, and `layout` has no
/// control.
enum class ParameterGroup : std::uint8_t {
    data,
    model,
    prior,
    generalPrior,
    alternatives,
    validation,
    view,
    primer,
    layer,
    layout
};

enum class Visibility : std::uint8_t {
    always,
    advanced, ///< Rarely needed; shown under "More".
    onDemand  ///< Shown if a view requests it, or if it has been changed.
};

enum class SliderScale : std::uint8_t { none, linear, logarithmic, count };

struct Choice {
    std::string name;
    std::string label;
};

/// An entry of the parameter table, which defines the controls, command-line options, help, validation and
/// file keys.
struct Parameter {
    std::string key;
    std::string label;
    std::string help; ///< A description, followed by the formula if there is one.
    ParameterGroup group = ParameterGroup::view;
    ParameterType type = ParameterType::real;
    Visibility visibility = Visibility::always;
    SliderScale scale = SliderScale::none;

    Interval limits;                                      ///< The range of valid values.
    std::function<Interval(const Scene&)> getSliderRange; ///< A subrange of `limits`.
    double step = 0;             ///< If positive, the slider snaps to multiples of `step`.
    std::vector<Choice> choices; ///< The allowed values, or suggestions if `type` is `text`.

    std::function<ParameterValue(const Scene&)> getValue;
    /// Assigns a value without validation; set() validates.
    std::function<void(Scene&, const ParameterValue&)> assignValue;
    std::function<double(const Scene&)> getAutomaticValue; ///< The effective value of "auto".
    std::function<bool(const Scene&)> isApplicable = [](const Scene&) { return true; };
    bool isOptional = false;     ///< Accepts "auto".
    bool isDerived = false;      ///< Computed from other fields of the scene, and not stored.
    bool isModelSetting = false; ///< Belongs to the model, although `group` is not one of the model's.
    bool rescalesNoise = false;  ///< A control must set it with setStandardizeKeepingNoise.

    /// Returns whether each compared model has a separate value.
    bool belongsToModel() const {
        return group == ParameterGroup::model || group == ParameterGroup::prior ||
               group == ParameterGroup::alternatives || isModelSetting;
    }

    /// Validates and assigns `value`. Throws InputError with the allowed values if it is invalid.
    void set(Scene& scene, const ParameterValue& value) const;
    ParameterValue parse(const std::string& text) const;
    /// Returns a description of the valid values, for error messages and help.
    std::string describeAllowedValues() const;
    std::string joinChoiceNames(std::string_view separator) const;

    double getNumber(const Scene& scene) const;
    /// toSliderPosition and fromSliderPosition convert between values and slider positions in [0, 1].
    double toSliderPosition(const Scene& scene, double value) const;
    double fromSliderPosition(const Scene& scene, double position) const;
};

/// Returns the parameters in the order of application: a later one overrides the side effects of an earlier
/// one.
const std::vector<Parameter>& getParameters();

/// Returns the parameter with `key`. Throws InputError if `key` is unknown.
const Parameter& getParameter(std::string_view key);

/// Returns a copy of `scene` with the parameter `key` set to `value`.
Scene withParameter(Scene scene, std::string_view key, const ParameterValue& value);

/// The inverse of Parameter::parse.
std::string formatValue(const ParameterValue& value);

} // namespace basislab
