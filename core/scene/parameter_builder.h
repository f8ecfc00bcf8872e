#pragma once

#include "core/base/number_text.h"
#include "core/scene/parameter.h"

#include <algorithm>
#include <limits>

namespace basislab::rows {

using ParameterList = std::vector<Parameter>;
constexpr auto logarithmic = SliderScale::logarithmic;
constexpr auto linear = SliderScale::linear;
constexpr Interval positiveRange{std::numeric_limits<double>::denorm_min(),
                                 std::numeric_limits<double>::max()};

/// A fluent builder for one entry of the parameter table.
class ParameterBuilder {
public:
    ParameterBuilder(ParameterGroup group, std::string key, std::string label, std::string help)
        : parameter_{
              .key = std::move(key), .label = std::move(label), .help = std::move(help), .group = group} {}

    operator Parameter() const { return parameter_; }

    /// Binds the parameter to a getter and a setter of `Value`, from which the ParameterType is deduced.
    template <class Value, class Getter, class Setter>
    ParameterBuilder& bindAccessors(Getter getValue, Setter setValue) {
        deduceType(Value());
        parameter_.getValue = [getValue = std::move(getValue)](const Scene& scene) {
            return toValue(getValue(scene));
        };
        parameter_.assignValue = [setValue = std::move(setValue)](Scene& scene, const ParameterValue& value) {
            Value typedValue{};
            assignField(typedValue, value);
            setValue(scene, typedValue);
        };
        return *this;
    }

    /// Like bindAccessors, for a value that is computed from other fields and is not stored.
    template <class Value, class Getter, class Setter>
    ParameterBuilder& bindDerived(Getter getValue, Setter setValue) {
        return bindAccessors<Value>(std::move(getValue), std::move(setValue))
            .setMember(&Parameter::isDerived, true);
    }

    template <class Field, class Owner>
    ParameterBuilder& bindField(Field Owner::* member) {
        return bindAccessors<Field>(bindPart(member), [member](Scene& scene, const Field& value) {
            bindPart(member)(scene) = value;
        });
    }

    /// `choices` has an entry for each enumerator, in their order.
    template <class Enum, class Owner>
    ParameterBuilder& bindField(Enum Owner::* member, const std::vector<Choice>& choices) {
        const auto getName = [=](const Scene& scene) {
            return choices.at(static_cast<std::size_t>(bindPart(member)(scene))).name;
        };
        const auto setName = [=](Scene& scene, const std::string& name) {
            bindPart(member)(scene) =
                static_cast<Enum>(std::ranges::find(choices, name, &Choice::name) - choices.begin());
        };
        return bindAccessors<std::string>(getName, setName).withChoices(choices);
    }

    ParameterBuilder& withChoices(std::vector<Choice> choices) {
        return withSuggestions(std::move(choices)).setMember(&Parameter::type, ParameterType::choice);
    }

    /// Runs `effect` after each assignment.
    ParameterBuilder& runAfterSet(std::function<void(Scene&)> effect) {
        parameter_.assignValue = [assignValue = parameter_.assignValue,
                                  effect = std::move(effect)](Scene& scene, const ParameterValue& value) {
            assignValue(scene, value);
            effect(scene);
        };
        return *this;
    }

    /// Runs `effect` before each assignment.
    ParameterBuilder& runBeforeSet(std::function<void(Scene&)> effect) {
        parameter_.assignValue = [assignValue = parameter_.assignValue,
                                  effect = std::move(effect)](Scene& scene, const ParameterValue& value) {
            effect(scene);
            assignValue(scene, value);
        };
        return *this;
    }

    ParameterBuilder& withLimits(Interval limits) { return setMember(&Parameter::limits, limits); }
    ParameterBuilder& withSlider(SliderScale scale, std::function<Interval(const Scene&)> range) {
        return setMember(&Parameter::scale, scale).setMember(&Parameter::getSliderRange, std::move(range));
    }
    ParameterBuilder& withSlider(SliderScale scale, Interval range) {
        return withSlider(scale, [range](const Scene&) { return range; });
    }
    /// Sets `limits`, and adds a slider that covers them.
    ParameterBuilder& withFullSlider(Interval limits, SliderScale scale = linear) {
        return withLimits(limits).withSlider(scale, limits);
    }
    ParameterBuilder& withStep(double step) { return setMember(&Parameter::step, step); }
    ParameterBuilder& withSuggestions(std::vector<Choice> choices) {
        return setMember(&Parameter::choices, std::move(choices));
    }
    ParameterBuilder& withAutomaticValue(std::function<double(const Scene&)> getValue) {
        return setMember(&Parameter::getAutomaticValue, std::move(getValue));
    }
    ParameterBuilder& withCondition(std::function<bool(const Scene&)> isApplicable) {
        return setMember(&Parameter::isApplicable, std::move(isApplicable));
    }
    ParameterBuilder& markAdvanced() { return setMember(&Parameter::visibility, Visibility::advanced); }
    ParameterBuilder& markOnDemand() { return setMember(&Parameter::visibility, Visibility::onDemand); }
    ParameterBuilder& markModelSetting() { return setMember(&Parameter::isModelSetting, true); }
    ParameterBuilder& markRescalesNoise() { return setMember(&Parameter::rescalesNoise, true); }

private:
    template <class Field>
    ParameterBuilder& setMember(Field Parameter::* member, Field value) {
        parameter_.*member = std::move(value);
        return *this;
    }

    template <class Field>
    using StoredType =
        std::conditional_t<std::is_arithmetic_v<Field> && !std::is_same_v<Field, bool>, double, Field>;

    template <class Field>
    void deduceType(const Field& /*example*/) {
        if constexpr (std::is_same_v<Field, bool>) {
            parameter_.type = ParameterType::toggle;
        } else if constexpr (std::is_arithmetic_v<Field>) {
            parameter_.type = std::is_integral_v<Field> ? ParameterType::integer : ParameterType::real;
        } else {
            parameter_.type = std::is_same_v<Field, Interval> ? ParameterType::interval : ParameterType::text;
        }
    }
    template <class Field>
    void deduceType(const std::optional<Field>& /*example*/) {
        parameter_.isOptional = true;
        deduceType(Field());
    }

    template <class Field>
    static ParameterValue toValue(const Field& field) {
        return static_cast<StoredType<Field>>(field);
    }
    static ParameterValue toValue(const KeyList& keys) { return joinText(keys, ","); }
    template <class Field>
    static ParameterValue toValue(const std::optional<Field>& field) {
        return field ? toValue(*field) : ParameterValue();
    }

    template <class Field>
    static void assignField(Field& field, const ParameterValue& value) {
        field = static_cast<Field>(std::get<StoredType<Field>>(value));
    }
    static void assignField(KeyList& keys, const ParameterValue& value) {
        keys = splitText(std::get<std::string>(value), ',');
    }
    template <class Field>
    static void assignField(std::optional<Field>& field, const ParameterValue& value) {
        field.reset();
        if (!std::holds_alternative<std::monostate>(value)) {
            assignField(field.emplace(), value);
        }
    }

    Parameter parameter_;
};

/// Returns a choice for each of `entries`, from its members `name` and `label`.
template <class Entries, class Member>
std::vector<Choice> makeChoices(const Entries& entries, Member name, Member label) {
    std::vector<Choice> choices;
    choices.reserve(entries.size());
    for (const auto& entry : entries) {
        choices.push_back({std::string(entry.*name), std::string(entry.*label)});
    }
    return choices;
}

/// Returns the slider range of a basis width, a length scale or a bandwidth within `extent`.
inline Interval getLengthSliderRange(Interval extent) {
    return {0.005 * extent.length(), extent.length()};
}

// The sections of the parameter table.
ParameterList makeDataParameters();
ParameterList makeModelParameters();
ParameterList makePriorParameters();
ParameterList makeGeneralPriorParameters();
ParameterList makeToggleParameters();
ParameterList makeMethodParameters();
ParameterList makeValidationParameters();
ParameterList makeViewParameters();
ParameterList makePrimerParameters();
ParameterList makeLayerParameters();
ParameterList makeLayoutParameters();

} // namespace basislab::rows
