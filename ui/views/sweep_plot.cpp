#include "ui/views/sweep_plot.h"

#include "core/analysis/metrics.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "core/scene/parameter.h"
#include "core/scene/row_roles.h"
#include "core/solvers/weights.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"

#include <cmath>
#include <format>

namespace basislab {
namespace {

Axis makeSettingAxis(const SweptSetting& setting, const Values& values) {
    const std::string label = getParameter(setting.parameterKey).label;
    const Interval range{values.front(), values.back()};
    if (setting.scale == SweepScale::integer) {
        return makeIntegerAxis(label, 0, static_cast<int>(range.high));
    }
    if (setting.scale == SweepScale::linear) {
        return {label, range};
    }
    const double margin = std::max(1.05, std::pow(range.high / range.low, 0.025));
    Axis axis{label, {range.low / margin, range.high * margin}, AxisScale::logarithmic};
    if (range.high <= 500 * range.low) {
        for (auto decade = static_cast<int>(std::floor(std::log10(range.low)));
             decade <= std::log10(range.high); ++decade) {
            for (const double tick :
                 {std::pow(10, decade), 2 * std::pow(10, decade), 5 * std::pow(10, decade)}) {
                if (axis.range.contains(tick)) {
                    axis.ticks.push_back({tick, formatRounded(tick, 6)});
                }
            }
        }
    }
    return axis;
}

/// Returns `scene` with `setting` set to `value`, clamped and rounded.
Scene withSetting(const Scene& scene, const SweptSetting& setting, double value) {
    const bool isTimeline = setting.isPointCount() && getSubsetMode(scene) == SubsetMode::timeline;
    const Parameter& parameter = getParameter(isTimeline ? "seen" : setting.parameterKey);
    // Exclude the total point count, which would end timeline mode and switch the axis to N during the drag.
    value = std::clamp(value, parameter.limits.low,
                       isTimeline ? scene.data.getPointCount() - 1 : parameter.limits.high);
    value = parameter.type == ParameterType::integer ? std::round(value)
                                                     : parseNumber(formatRounded(value)).value_or(value);
    const Scene newScene = withParameter(scene, parameter.key, value);
    // Preserve the maximum plotted order, which can depend on the order, so that the axis does not change.
    const int lastOrder = getMaxPlottedOrder(scene);
    return getMaxPlottedOrder(newScene) == lastOrder
               ? newScene
               : withParameter(newScene, "last-order", static_cast<double>(lastOrder));
}

} // namespace

Action makeUseSettingAction(const SweptSetting& setting, double value) {
    return {"Use", [&setting, value](const Scene& scene) { return withSetting(scene, setting, value); }};
}

SweepAxis makeSweepAxis(const SweptSetting& setting, const Scene& scene, const Values& values) {
    const Parameter& parameter = getParameter(setting.parameterKey);
    SweepAxis sweepAxis{
        .axis = makeSettingAxis(setting, values),
        .columnName = parameter.key,
        .setting = &setting,
        .currentValue = setting.isPointCount() ? countIncludedPoints(scene) : parameter.getNumber(scene),
        .isDense = setting.scale != SweepScale::integer,
        .warningText = parameter.group == ParameterGroup::prior ? makeGeneralPriorNote(scene.model) : ""};
    std::ranges::replace(sweepAxis.columnName, '-', '_');
    if (const SubsetMode mode = getSubsetMode(scene);
        !setting.isPointCount() || mode == SubsetMode::generated || mode == SubsetMode::timeline) {
        sweepAxis.applyPress = [&setting, range = Interval{values.front(), values.back()}](
                                   const Scene& currentScene, const PointerState& pointer) {
            return withSetting(currentScene, setting, std::clamp(pointer.x, range.low, range.high));
        };
    }
    return sweepAxis;
}

void addSettingSwitch(Figure& figure, const Scene& scene, const std::string& subject) {
    figure.title = subject + " against";
    const FitMethod& method = getSelectedMethod(scene.model);
    std::vector<const SweptSetting*> settings = listSweepableSettings(method, scene.model);
    // The methods with a layer are ML and MAP. ML with a quadratic penalty is MAP, so both list λ.
    if (const SweptSetting& lambda = getSweptSetting("lambda");
        !method.layerKey.empty() && !lambda.appliesTo(method, scene.model)) {
        settings.insert(settings.begin() + 1, &lambda);
    }
    for (const SweptSetting* setting : settings) {
        const auto selectSetting = [setting](const Scene& currentScene) {
            const Scene applicableScene =
                setting->appliesTo(getSelectedMethod(currentScene.model), currentScene.model)
                    ? currentScene
                    : withParameter(currentScene, "fit", "map");
            return withParameter(applicableScene, "against", std::string(setting->name));
        };
        figure.switchOptions.push_back({std::string(setting->label), "",
                                        setting == &selectSweptSetting(scene), selectSetting,
                                        std::string(setting->inlineName)});
    }
}

SweepPlot::SweepPlot(const ViewRequest& request, Figure& figure, SweepAxis sweepAxis, Values settings,
                     Axis errorAxis)
    : figure_(figure), sweepAxis_(std::move(sweepAxis)), settings_(std::move(settings)),
      width_(request.width), isSmall_(request.width < 340 || request.height < 300) {
    figure.addPlot(sweepAxis_.axis, std::move(errorAxis));
    if (sweepAxis_.currentValue &&
        sweepAxis_.axis.range.withPadding(0.001).contains(*sweepAxis_.currentValue)) {
        plot().add("present",
                   ReferenceLine{Orientation::vertical, *sweepAxis_.currentValue, pens::currentValue},
                   MarkRole::currentSetting);
    }
    if (sweepAxis_.applyPress) {
        figure.interaction.setOnPress(sweepAxis_.applyPress);
        figure.interaction.hint = std::format("Click: set {}", sweepAxis_.setting->symbol);
    }
}

std::size_t SweepPlot::findCurrentIndex() const {
    const double currentValue = sweepAxis_.currentValue.value_or(settings_.back());
    const auto computeDistance = [&](double value) { return std::abs(value - currentValue); };
    return std::ranges::min_element(settings_, {}, computeDistance) - settings_.begin();
}

std::string SweepPlot::formatSettingValue(std::size_t index) const {
    const double value = settings_.at(index);
    return sweepAxis_.setting ? formatSetting(*sweepAxis_.setting, value) : "x = " + formatRounded(value, 6);
}

void SweepPlot::addLine(const std::string& name, const Values& errors, Pen pen, std::string caption) const {
    pen.width *= isSmall_ ? 0.75 : 1;
    plot().add(name, Lines{settings_, asVector(errors), pen, true}, std::move(caption));
}

void SweepPlot::addMarkers(const std::string& name, const Values& errors, ColorRole colorRole,
                           Marker marker) const {
    const double pixelsPerMarker = (width_ - 50) / (sweepAxis_.isDense ? 25 : settings_.size());
    const double markerSize =
        std::clamp((sweepAxis_.isDense ? 0.35 : 0.6) * pixelsPerMarker, 4.5, isSmall_ ? 7.0 : 10.0);
    const double spacing = sweepAxis_.isDense ? 2.2 * markerSize / width_ : 0;
    Dots dots{.colorRole = colorRole, .marker = marker, .size = markerSize};
    double previousFraction = -1;
    for (std::size_t i = 0; i < errors.size(); ++i) {
        const double fraction = sweepAxis_.axis.toFraction(settings_[i]);
        if (!std::isnan(errors[i]) && fraction - previousFraction >= spacing) {
            dots.x.push_back(settings_[i]);
            dots.y.push_back(errors[i]);
            previousFraction = fraction;
        }
    }
    plot().add(name, std::move(dots));
}

void SweepPlot::addHighlight(const std::string& name, double setting, double value,
                             ColorRole colorRole) const {
    plot().add(name, Dots{{setting}, {value}, colorRole, Marker::disc, isSmall_ ? 17.0 : 26.0, 0.25},
               MarkRole::optimum);
}

void SweepPlot::markMinimum(const std::string& name, const Values& errors, int index, ColorRole colorRole,
                            const std::string& text) const {
    addHighlight(name, settings_[index], errors[index], colorRole);
    if (!text.empty()) {
        plot().add(name,
                   Label{settings_[index], errors[index],
                         std::format("{}: {}", text, formatSettingValue(index)), colorRole,
                         isSmall_ ? 0 : sweepAxis_.setting->flexibilitySign, 1, !isSmall_},
                   MarkRole::optimum);
    }
}

void SweepPlot::addComplexityLabels() const {
    if (isSmall_ || sweepAxis_.setting->isPointCount()) {
        return;
    }
    const bool isRightFlexible = sweepAxis_.setting->flexibilitySign > 0;
    const double top = plot().y.fromFraction(0.985);
    plot().add("ends",
               Label{sweepAxis_.axis.fromFraction(0.01), top,
                     isRightFlexible ? "← high bias" : "← high variance", ColorRole::muted, 1, -1, true});
    plot().add("ends",
               Label{sweepAxis_.axis.fromFraction(0.99), top,
                     isRightFlexible ? "high variance →" : "high bias →", ColorRole::muted, -1, -1, true});
}

Axis makeBoundedLogAxis(std::string label, Values values, Interval limits) {
    double top = 10 * limits.low;
    for (double& value : values) {
        value = std::clamp(value, limits.low / 100, std::max(limits.low, limits.high));
        top = value > top ? value : top;
    }
    values.push_back(top);
    const double decadeCount = std::ceil(std::log10(1.05 * top)) - std::floor(std::log10(limits.low));
    return makeLogAxis(std::move(label), values, static_cast<int>(std::clamp(decadeCount, 1.0, 600.0)));
}

void addMetricColumn(std::vector<Column>& columns, ErrorMetric metric) {
    if (metric != ErrorMetric::rms) {
        columns.push_back({.name = std::format("metric_{}", getMetricKey(metric)),
                           .values = Values(columns.front().values.size(), 1)});
    }
}

double findFiniteMin(const Values& values) {
    double minValue = NAN;
    for (const double value : values) {
        minValue = std::isfinite(value) ? std::fmin(minValue, value) : minValue;
    }
    return minValue;
}

} // namespace basislab
