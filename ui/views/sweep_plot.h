#pragma once

// Code shared by all plots of an error against one setting: the axis, the series and the minimum.

#include "ui/views/view.h"

namespace basislab {

/// The variable on the horizontal axis.
struct SweepAxis {
    Axis axis;
    std::string columnName;                ///< The column name in a CSV file.
    const SweptSetting* setting = nullptr; ///< Null if the variable is x.
    std::optional<double> currentValue;
    bool isDense = false; ///< There are too many values to mark each one.
    std::function<Scene(const Scene&, const PointerState&)> applyPress;
    std::string warningText; ///< A warning to show with the plot, or empty.
};

SweepAxis makeSweepAxis(const SweptSetting& setting, const Scene& scene, const Values& values);

/// Returns a "Use" button that sets `setting` to `value`, clamped and rounded.
Action makeUseSettingAction(const SweptSetting& setting, double value);

/// Adds a title switch between the settings that apply to the scene's selected method.
void addSettingSwitch(Figure& figure, const Scene& scene, const std::string& subject);

class SweepPlot {
public:
    /// Adds a plot to `figure` that marks `sweepAxis.currentValue`. A click or drag calls
    /// `sweepAxis.applyPress`.
    SweepPlot(const ViewRequest& request, Figure& figure, SweepAxis sweepAxis, Values settings,
              Axis errorAxis);

    Plot& plot() const { return figure_.plots.back(); }
    bool isSmall() const { return isSmall_; }
    /// Returns the index of the element of `settings_` nearest to `currentValue`, or the last index if
    /// `currentValue` is unset.
    std::size_t findCurrentIndex() const;
    /// Formats the setting at `index`, such as "M = 3".
    std::string formatSettingValue(std::size_t index) const;

    void addLine(const std::string& name, const Values& errors, Pen pen, std::string caption = {}) const;
    /// Adds a marker for each of `errors`. If the axis `isDense`, skips markers that would overlap.
    void addMarkers(const std::string& name, const Values& errors, ColorRole colorRole, Marker marker) const;
    void addHighlight(const std::string& name, double setting, double value, ColorRole colorRole) const;
    /// Highlights `errors[index]`, and labels it with `text` unless that is empty.
    void markMinimum(const std::string& name, const Values& errors, int index, ColorRole colorRole,
                     const std::string& text) const;
    /// Labels the high-bias end and the high-variance end of the axis.
    void addComplexityLabels() const;

private:
    Figure& figure_;
    SweepAxis sweepAxis_;
    Values settings_;
    double width_;
    bool isSmall_;
};

/// Returns an axis of full decades over the `values` within `limits`. Lower values are drawn at its lower
/// bound.
Axis makeBoundedLogAxis(std::string label, Values values, Interval limits);

/// Unless `metric` is RMS, appends a column of ones whose name, such as `metric_mse`, identifies the metric.
void addMetricColumn(std::vector<Column>& columns, ErrorMetric metric);

/// Returns the minimum finite element of `values`, or NaN if there is none.
double findFiniteMin(const Values& values);

} // namespace basislab
