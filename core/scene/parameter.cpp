#include "core/scene/parameter.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/scene/parameter_builder.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <unordered_map>

namespace basislab {
namespace {

bool isValidInterval(const Interval& range) {
    const double maxMagnitude = std::max(std::abs(range.low), std::abs(range.high));
    return maxMagnitude <= 10 * maxAbsValue && range.length() >= 1 / maxAbsValue;
}

bool isValidValue(const Parameter& parameter, const ParameterValue& value) {
    if (std::holds_alternative<std::monostate>(value)) {
        return parameter.isOptional;
    }
    const auto* number = std::get_if<double>(&value);
    const auto* text = std::get_if<std::string>(&value);
    switch (parameter.type) {
    case ParameterType::real:
    case ParameterType::integer:
        return number != nullptr && parameter.limits.contains(*number) &&
               (parameter.type == ParameterType::real || *number == std::round(*number));
    case ParameterType::choice:
        return text != nullptr && std::ranges::contains(parameter.choices, *text, &Choice::name);
    case ParameterType::toggle:
        return std::holds_alternative<bool>(value);
    case ParameterType::text:
        return text != nullptr;
    case ParameterType::interval:
        return std::holds_alternative<Interval>(value) && isValidInterval(std::get<Interval>(value));
    }
    return false;
}

double toSliderScale(SliderScale scale, double value) {
    if (scale == SliderScale::logarithmic) {
        return std::log(value);
    }
    return scale == SliderScale::count ? std::log1p(value / 2) : value;
}

double fromSliderScale(SliderScale scale, double value) {
    if (scale == SliderScale::logarithmic) {
        return std::exp(value);
    }
    return scale == SliderScale::count ? 2 * std::expm1(value) : value;
}

Interval getScaledSliderRange(const Parameter& parameter, const Scene& scene) {
    const Interval range = parameter.getSliderRange(scene);
    return {toSliderScale(parameter.scale, range.low), toSliderScale(parameter.scale, range.high)};
}

} // namespace

void Parameter::set(Scene& scene, const ParameterValue& value) const {
    if (!isValidValue(*this, value)) {
        const std::string text = formatValue(value);
        const bool isAmbiguous = std::holds_alternative<std::string>(value) && hasAmbiguousComma(text);
        throw InputError(std::format(
            "{} must be {}, not “{}”.{}", key, describeAllowedValues(), text,
            isAmbiguous ? " The comma could mark thousands or decimals: omit it, or use a point." : ""));
    }
    assignValue(scene, value);
    scene.applyLocks();
}

ParameterValue Parameter::parse(const std::string& text) const {
    if (isOptional && (text == "auto" || text.empty())) {
        return {};
    }
    if (type == ParameterType::toggle && (text == "on" || text == "true" || text == "1")) {
        return true;
    }
    if (type == ParameterType::toggle && (text == "off" || text == "false" || text == "0")) {
        return false;
    }
    if (const auto endpoints = splitText(text, ',');
        type == ParameterType::interval && endpoints.size() == 2) {
        if (const auto low = parseNumber(endpoints[0]), high = parseNumber(endpoints[1]); low && high) {
            return Interval{*low, *high};
        }
    }
    const bool isNumeric = type == ParameterType::real || type == ParameterType::integer;
    if (const auto value = parseNumber(text); value && isNumeric) {
        return *value;
    }
    return text;
}

std::string Parameter::describeAllowedValues() const {
    std::string text;
    switch (type) {
    case ParameterType::real:
        text = limits.low > 0 && limits.low < 1e-300
                   ? "a positive number"
                   : std::format("a number from {} to {}", formatExact(limits.low), formatExact(limits.high));
        break;
    case ParameterType::integer:
        text = std::format("a whole number from {} to {}", formatExact(limits.low), formatExact(limits.high));
        break;
    case ParameterType::choice:
        text = "one of " + joinChoiceNames(", ");
        break;
    case ParameterType::toggle:
        text = "on or off";
        break;
    case ParameterType::text:
        text = "text";
        break;
    case ParameterType::interval:
        text = "two numbers LOW,HIGH with LOW below HIGH";
        break;
    }
    return isOptional ? text + ", or auto" : text;
}

std::string Parameter::joinChoiceNames(std::string_view separator) const {
    return joinText({std::from_range, choices | std::views::transform(&Choice::name)}, separator);
}

double Parameter::getNumber(const Scene& scene) const {
    const ParameterValue value = getValue(scene);
    const bool isExplicit = isOptional ? std::holds_alternative<double>(value) : !getAutomaticValue;
    return isExplicit ? std::get<double>(value) : getAutomaticValue(scene);
}

double Parameter::toSliderPosition(const Scene& scene, double value) const {
    const Interval range = getScaledSliderRange(*this, scene);
    return range.length() > 0 ? std::clamp(range.toFraction(toSliderScale(scale, value)), 0.0, 1.0) : 0;
}

double Parameter::fromSliderPosition(const Scene& scene, double position) const {
    const double value = fromSliderScale(scale, getScaledSliderRange(*this, scene).interpolate(position));
    if (type == ParameterType::integer) {
        return std::round(value);
    }
    // Round to the displayed digits, so that the input field shows the exact value.
    const double snappedValue = step > 0 ? step * std::round(value / step) : value;
    return std::clamp(parseNumber(formatRounded(snappedValue)).value_or(snappedValue), limits.low,
                      limits.high);
}

const std::vector<Parameter>& getParameters() {
    using namespace rows;
    static const ParameterList table = [] {
        ParameterList result;
        for (const auto makeSection :
             {makeDataParameters, makeModelParameters, makePriorParameters, makeGeneralPriorParameters,
              makeToggleParameters, makeMethodParameters, makeValidationParameters, makeViewParameters,
              makePrimerParameters, makeLayerParameters, makeLayoutParameters}) {
            result.append_range(makeSection());
        }
        return result;
    }();
    return table;
}

const Parameter& getParameter(std::string_view key) {
    static const auto parametersByKey = [] {
        std::unordered_map<std::string_view, const Parameter*> result;
        for (const Parameter& parameter : getParameters()) {
            result.emplace(parameter.key, &parameter);
        }
        return result;
    }();
    const auto it = parametersByKey.find(key);
    if (it == parametersByKey.end()) {
        throw InputError(std::format("There is no setting named “{}”.", key));
    }
    return *it->second;
}

Scene withParameter(Scene scene, std::string_view key, const ParameterValue& value) {
    getParameter(key).set(scene, value);
    return scene;
}

std::string formatValue(const ParameterValue& value) {
    struct Formatter {
        std::string operator()(std::monostate /*unset*/) const { return "auto"; }
        std::string operator()(bool isOn) const { return isOn ? "on" : "off"; }
        std::string operator()(double number) const { return formatExact(number); }
        std::string operator()(const std::string& text) const { return text; }
        std::string operator()(Interval range) const {
            return formatExact(range.low) + "," + formatExact(range.high);
        }
    };
    return std::visit(Formatter(), value);
}

} // namespace basislab
