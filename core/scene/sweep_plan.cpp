#include "core/scene/sweep_plan.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"

#include <cmath>
#include <format>
#include <iterator>
#include <sstream>

namespace basislab {
namespace {

std::vector<ParameterValue> parseValueRange(const Parameter& parameter,
                                            const std::vector<std::string>& parts) {
    const auto start = parseNumber(parts[0]);
    const auto end = parseNumber(parts[1]);
    const double frameCount = parseNumber(parts[2]).value_or(0);
    if (!start || !end) {
        throw InputError(
            std::format("FROM and TO of a sweep must be numbers, not “{}” and “{}”.", parts[0], parts[1]));
    }
    if (frameCount != std::round(frameCount) || frameCount < 2 || frameCount > SweepPlan::maxValueCount) {
        throw InputError(
            std::format("A sweep must have 2 to {} frames, not “{}”.", SweepPlan::maxValueCount, parts[2]));
    }
    const bool isGeometric =
        (parameter.scale == SliderScale::logarithmic || parameter.scale == SliderScale::count) &&
        *start > 0 && *end > 0;
    std::vector<ParameterValue> values;
    for (const double fraction : makeLinearGrid({0, 1}, static_cast<int>(frameCount))) {
        const double value = isGeometric ? std::pow(*start, 1 - fraction) * std::pow(*end, fraction)
                                         : std::lerp(*start, *end, fraction);
        values.emplace_back(parameter.type == ParameterType::integer
                                ? std::round(value)
                                : parseNumber(formatRounded(value, 14)).value_or(value));
    }
    return values;
}

/// Splits `list` at commas, or at spaces if `list` has no other separator. A formula may contain spaces, so
/// it is never split at spaces.
std::vector<std::string> splitValueList(const Parameter& parameter, const std::string& list) {
    if (parameter.type == ParameterType::text || list.find_first_of(",:") != std::string::npos) {
        return splitText(list, ',');
    }
    std::istringstream stream(list);
    return {std::istream_iterator<std::string>(stream), {}};
}

} // namespace

SweepPlan SweepPlan::parse(const std::string& text) {
    const std::size_t equalsPosition = text.find('=');
    if (equalsPosition == std::string::npos ||
        text.find_first_not_of(" \t\n\v\f\r", equalsPosition + 1) == std::string::npos) {
        throw InputError(std::format("A sweep is KEY=FROM:TO:FRAMES or KEY=V1,V2,…, not “{}”.", text));
    }
    SweepPlan plan{&getParameter(text.substr(0, equalsPosition))};
    const std::string list = text.substr(equalsPosition + 1);
    if (const auto parts = splitText(list, ':');
        parts.size() == 3 &&
        (plan.parameter->type == ParameterType::real || plan.parameter->type == ParameterType::integer)) {
        plan.values = parseValueRange(*plan.parameter, parts);
        return plan;
    }
    for (const std::string& item : splitValueList(*plan.parameter, list)) {
        plan.values.push_back(plan.parameter->parse(item));
    }
    if (plan.values.size() > maxValueCount) {
        throw InputError(
            std::format("A sweep can have at most {} values, not {}.", maxValueCount, plan.values.size()));
    }
    return plan;
}

std::string SweepPlan::suggestValues(const Parameter& parameter, const Scene& scene, bool isAnimated) {
    if (parameter.key == "order") {
        return isAnimated ? "0:9:10" : "0,1,3,9";
    }
    if (parameter.scale == SliderScale::none) {
        return parameter.choices.empty() ? "1:4:4" : parameter.joinChoiceNames(",");
    }
    const Interval range =
        parameter.scale == SliderScale::count ? Interval{1, 100} : parameter.getSliderRange(scene);
    const double frameCount =
        std::min(isAnimated ? 40 : 4, parameter.type == ParameterType::integer
                                          ? std::max(2, static_cast<int>(range.length()) + 1)
                                          : maxValueCount);
    return formatExact(range.low) + ":" + formatExact(range.high) + ":" + formatExact(frameCount);
}

Scene SweepPlan::applyValue(Scene scene, const ParameterValue& value) const {
    parameter->set(scene, value);
    validateScene(scene);
    return scene;
}

std::string SweepPlan::formatCaption(const ParameterValue& value) const {
    const auto* number = std::get_if<double>(&value);
    return parameter->label +
           (number ? " = " + formatRounded(*number, parameter->type == ParameterType::integer ? 12 : 3)
                   : ": " + formatValue(value));
}

} // namespace basislab
