#pragma once

// The shapes that a plot can draw. Positions are in axis units; widths and sizes are in pixels at interface
// scale 1. Coordinates may be NaN or arbitrarily far outside the view.

#include "core/analysis/curve_sampling.h"
#include "core/base/cache.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace basislab {

/// A semantic color, which the theme maps to an RGB value.
enum class ColorRole : std::uint8_t {
    text,
    muted,
    grid,
    background,
    truth,
    ml,
    map,
    penalized,
    robust,
    gaussianProcess,
    manual,
    bias,
    variance,
    neighbors,
    gradientDescent,
    localRegression,
    validation,
    test,
    training,
    noise,
    warning
};

enum class DashStyle : std::uint8_t { solid, dashed, dotted, dashDot };

struct Pen {
    ColorRole colorRole = ColorRole::text;
    double width = 2;
    DashStyle dash = DashStyle::solid;
    double opacity = 1;
    int hueIndex = -1; ///< If ≥ 0, overrides `colorRole`. Incremented for each column of `Lines`.

    bool operator==(const Pen&) const = default;
};

/// The region between the curves `low` and `high`. `x` must be ascending.
struct Band {
    Values x;
    Eigen::VectorXd low;
    Eigen::VectorXd high;
    ColorRole colorRole = ColorRole::map;
    double opacity = 0.15;
};

/// A filled polygon.
struct Area {
    Values x;
    Values y;
    ColorRole colorRole = ColorRole::map;
    double opacity = 0.15;

    bool operator==(const Area&) const = default;
};

enum class Marker : std::uint8_t { ring, disc, diamond, cross };

/// Scatter markers. If `hasOverflowArrows`, a marker above or below the y range is drawn as an arrowhead at
/// the plot's edge.
struct Dots {
    Values x;
    Values y;
    ColorRole colorRole = ColorRole::text;
    Marker marker = Marker::disc;
    double size = 7; ///< The diameter.
    double opacity = 1;
    bool hasOverflowArrows = false;
};

/// A large point set, drawn below all other marks. It is repainted only when the `points` pointer changes.
struct PointCloud {
    Ref<Samples> points;
    ColorRole colorRole = ColorRole::text;

    bool operator==(const PointCloud&) const = default;
};

/// Vertical bars from zero to `y`.
struct Bars {
    Values x;
    Values y;
    double width = 0.8; ///< In units of x.
    ColorRole colorRole = ColorRole::map;
    double opacity = 1;

    bool operator==(const Bars&) const = default;
};

enum class Orientation : std::uint8_t { horizontal, vertical };

/// A horizontal or vertical line that spans the plot.
struct ReferenceLine {
    Orientation orientation = Orientation::vertical;
    double position = 0;
    Pen pen;

    bool operator==(const ReferenceLine&) const = default;
};

/// The purpose of a text. Redaction and export select texts by role, never by content.
enum class TextRole : std::uint8_t {
    annotation,
    value, ///< Contains a number, which could reveal a quiz answer.
    prompt ///< Asks for input or gives advice in the window, so exports omit it.
};

/// Text next to (`x`, `y`), moved as little as needed to stay inside the plot and avoid other labels.
struct Label {
    double x = 0;
    double y = 0;
    std::string text;
    ColorRole colorRole = ColorRole::muted;
    int xSide = 1; ///< Side of the anchor: 1 (right), 0 (centered) or −1 (left).
    int ySide = 1;
    bool isBold = false;
    TextRole role = TextRole::annotation;
    /// The fill of the labeled band, for a legend entry that replaces this label.
    std::optional<Pen> bandPen;

    bool operator==(const Label&) const = default;
};

/// Bold text next to an unobstructed visible part of a curve. The curve itself is not drawn.
struct CurveLabel {
    Values x;
    Values y;
    std::string text;
    ColorRole colorRole = ColorRole::text;
    double preferredXFraction = 0.8; ///< The preferred position, as a fraction of the x axis.

    bool operator==(const CurveLabel&) const = default;
};

/// One polyline for each column of `y`. `x` need not be sorted. NaN produces a gap.
struct Lines {
    Values x;
    Eigen::MatrixXd y;
    Pen pen;
    bool hasOverflowArrows = false; ///< Draws an arrowhead where a curve crosses the top or bottom edge.

    /// Returns a label for the first polyline, in the color of `pen`, near `xFraction` of the x axis.
    CurveLabel makeLabel(std::string text, double xFraction) const;
    /// Returns the polygon that the first polyline encloses, in the color of `pen`.
    Area makeFill(double opacity) const;
};

/// An interpolated image of opacities from 0 to 1. In `values(i, j)`, i increases with x and j with y.
struct Heatmap {
    Interval x;
    Interval y;
    Eigen::MatrixXd values;
    ColorRole colorRole = ColorRole::map;
};

using Shape =
    std::variant<Lines, Band, Area, Dots, PointCloud, Bars, ReferenceLine, Label, CurveLabel, Heatmap>;

/// The purpose of a mark, by which redaction, export and hit testing select it.
enum class MarkRole : std::uint8_t {
    content,
    trueFunction,
    sampledCurves,  ///< Samples from the posterior, which hovering highlights.
    currentSetting, ///< The current value of the parameters on the axes.
    optimum,        ///< The best value in a sweep. Removed by redaction, and by default from exports.
    surfaceMaximum  ///< The maximum of a contour plot. Removed by redaction, but not from exports.
};

struct Mark {
    std::string name; ///< An identifier for tests.
    Shape shape;
    std::string caption; ///< If set on `Lines`, the hover tooltip shows it with the curve's value.
    MarkRole role = MarkRole::content;
};

} // namespace basislab
