#pragma once

// A figure is a value type that describes marks and pointer interaction. Views build figures on any thread;
// the window and every export paint them with the same code.

#include "core/scene/scene.h"
#include "ui/figure/axis.h"
#include "ui/figure/marks.h"
#include "ui/figure/readouts.h"

#include <cstdint>

namespace basislab {

struct Plot {
    Axis x;
    Axis y;
    std::string title;          ///< Needed only if the figure has several plots.
    bool isSquare = false;      ///< Equal width and height in pixels, to preserve angles and circles.
    bool areAxesHidden = false; ///< Hides the axes and the grid.
    std::vector<Mark> marks;    ///< In paint order, from back to front.
    ColorRole titleColorRole = ColorRole::text;
    bool isSelected = false; ///< Outlined in the window as the plot that the controls edit.

    void add(std::string name, Shape shape, std::string caption = {}) {
        marks.push_back({std::move(name), std::move(shape), std::move(caption)});
    }
    void add(std::string name, Shape shape, MarkRole role) {
        marks.push_back({.name = std::move(name), .shape = std::move(shape), .role = role});
    }
    /// Places `text` beside the last mark, which must hold `Lines`, near `xFraction` of the x axis.
    void labelLastCurve(std::string text, double xFraction);
    bool contains(const Eigen::Vector2d& position) const {
        return x.range.contains(position(0)) && y.range.contains(position(1));
    }
};

enum class Swatch : std::uint8_t { line, patch, ring, disc, diamond, cross };

struct LegendEntry {
    std::string label;
    Pen pen; ///< `pen.opacity` also applies to a patch swatch.
    Swatch swatch = Swatch::line;
    std::string toggleKey; ///< Key of the parameter that a click toggles, or empty.
    bool isOn = true;      ///< If false, the entry is shown in the window but not exported.

    bool operator==(const LegendEntry&) const = default;
};

/// A column of a figure's exported data. Columns may differ in length; NaN is an empty cell.
struct Column {
    std::string name;
    Values values;
    std::vector<std::string> texts; ///< Replaces `values` in a column of text, such as the terms' names.
};

struct Pixel {
    double x = 0;
    double y = 0;
};

/// A plot's axes and their pixel ranges on the screen.
struct PlotFrame {
    Axis x;
    Axis y;
    Interval xPixelRange; ///< From left to right.
    Interval yPixelRange; ///< From top to bottom.

    double toPixelX(double value) const { return xPixelRange.interpolate(x.toFraction(value)); }
    double toPixelY(double value) const { return yPixelRange.interpolate(1 - y.toFraction(value)); }
    Pixel toPixel(double xValue, double yValue) const { return {toPixelX(xValue), toPixelY(yValue)}; }
};

struct PointerState {
    int plotIndex = 0;
    double x = 0; ///< Clamped to the axis range, even if a drag has left the plot.
    double y = 0;
    PlotFrame frame;
    bool isInserting = false; ///< Shift is pressed, or the Place mode is active.
    bool isRemoving = false;  ///< The right button or Delete is pressed.

    double computePixelDistance(double xValue, double yValue) const;
};

/// The maximum distance in pixels at which the pointer hits an item.
constexpr double hitRadius = 14;

/// The item under the pointer. Every view receives this state, so that all highlight the same item.
struct HoverState {
    std::optional<double> x; ///< The hovered x in a plot of t against x.
    std::optional<int> pointIndex;
    std::optional<int> sampleIndex;
    std::optional<int> basisIndex;

    bool operator==(const HoverState&) const = default;
};

/// Returns the scene for each pointer position during a drag.
using DragCallback = std::function<Scene(const PointerState&)>;

/// The position of a draggable item, for keyboard navigation.
struct DragHandle {
    int plotIndex = 0;
    double x = 0;
    double y = 0;
};

/// Pointer callbacks, each of which may be empty. They run on the GUI thread with the current scene.
struct Interaction {
    /// Starts a drag. Returns an empty callback if the pointer hits no draggable item.
    std::function<DragCallback(const Scene&, const PointerState&)> beginDrag;
    std::function<std::optional<Scene>(const Scene&, const PointerState&)> handleClick;
    std::function<HoverState(const PointerState&)> computeHoverState;
    std::function<std::vector<Mark>(const HoverState&, int plot, const PlotFrame&)> makeOverlay;
    std::function<std::vector<DragHandle>()> getDragHandles;
    bool isZoomable = false; ///< The wheel and a background drag set the scene's `xRange` and `tRange`.
    std::string hint;
    /// Returns the position of the point that a click added, given the resulting scene. The window animates a
    /// trail from the pointer to that position.
    std::function<std::optional<DragHandle>(const Scene&, const PointerState&)> findAddedPoint;

    /// Registers `applyPress` as the handler of both a click and a drag at any position.
    void setOnPress(const std::function<Scene(const Scene&, const PointerState&)>& applyPress);
};

struct Figure {
    std::vector<Plot> plots; ///< Laid out from left to right.
    std::vector<LegendEntry> legend;
    std::string note;        ///< A short message above the plots, or instead of them.
    std::string description; ///< A text alternative for screen readers.
    std::function<std::vector<Column>()> getColumns;
    Interaction interaction;
    std::string title; ///< Overrides the view's title unless empty.
    std::vector<ViewSwitchOption> switchOptions;
    std::vector<Action> actions;     ///< Buttons beside the title.
    std::optional<Action> fixAction; ///< A button beside the note.
    // `cells`, `readouts`, `barSegments` and `table` are laid out below the plots, in this order.
    std::vector<ChoiceCell> cells;
    std::vector<Readout> readouts;
    std::vector<BarSegment> barSegments;
    TextTable table;
    std::vector<FormulaGroup> formulaGroups; ///< If not empty, the figure has no other content.
    bool areCellsSelectorsOnly = false;      ///< `cells` contains no results, so exports omit it.
    TextRole noteRole = TextRole::annotation;

    bool hasReadouts() const {
        return !cells.empty() || !readouts.empty() || !barSegments.empty() || !table.rows.empty() ||
               !formulaGroups.empty();
    }

    /// Returns a figure without plots that shows only `text`.
    static Figure fromMessage(const std::string& text);

    Plot& addPlot(Axis x, Axis y) { return plots.emplace_back(Plot{std::move(x), std::move(y)}); }
    /// Adds the legend entry of the layer parameter `key`, if it applies. Returns whether the layer is on.
    bool addLayerToggle(const Scene& scene, std::string_view key, Pen pen, Swatch swatch = Swatch::line);
    void setColumns(std::vector<Column> columns);

    /// Returns the shape of the first mark named `name` that holds a `RequestedShape`, or null.
    template <class RequestedShape>
    const RequestedShape* findShape(std::string_view name) const {
        return findShape<RequestedShape>(&Mark::name, name);
    }

    /// Returns the shape of the first mark that holds a `ShapeType` and whose `field` equals `value`, or
    /// null.
    template <class ShapeType>
    const ShapeType* findShape(auto Mark::* field, const auto& value) const {
        for (const Plot& plot : plots) {
            for (const Mark& mark : plot.marks) {
                if (const auto* shape = std::get_if<ShapeType>(&mark.shape); shape && mark.*field == value) {
                    return shape;
                }
            }
        }
        return nullptr;
    }
};

} // namespace basislab
