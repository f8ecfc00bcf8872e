#include "core/analysis/contours.h"
#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/features/terms.h"
#include "core/scene/input_selection.h"
#include "ui/views/builders.h"
#include "ui/views/data_axes.h"
#include "ui/views/data_interaction.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"

#include <algorithm>
#include <array>
#include <format>

namespace basislab {
namespace {

constexpr int surfaceGridSize = 49;
constexpr int maxContourCount = 8;
constexpr int pointShadeCount = 12;
/// The opacities at the lower and upper bounds of `targetRange_`.
constexpr Interval surfaceOpacityRange{0.02, 0.7};
constexpr Pen contourPen{ColorRole::muted, 1.25};
constexpr Pen sliceLinePen{ColorRole::text, 2.5, DashStyle::dashed};

/// The fit on a grid: `values(i, j)` is at `x[i]` and `y[j]`.
struct SurfaceGrid {
    Values x;
    Values y;
    Eigen::MatrixXd values;
};

/// Returns the range covered by cells whose centers are the values of `grid`.
Interval computeCellRange(const Values& grid) {
    return Interval{grid.front(), grid.back()}.withPadding(0.5 / (static_cast<double>(grid.size()) - 1));
}

SurfaceGrid evaluateSurface(const FitResult& fit, Slice xSlice, const Slice& ySlice, Values x, Values y) {
    Samples rows{.inputCount = xSlice.inputCount()};
    for (const double value : y) {
        xSlice.fixedValues[ySlice.inputIndex] = ySlice.snapToLevel(value);
        rows.x.append_range(xSlice.makeRows(x).x);
    }
    Eigen::MatrixXd values = fit.evaluate(rows.getInputs()).reshaped(std::ssize(x), std::ssize(y));
    return {std::move(x), std::move(y), std::move(values)};
}

/// Returns the multiples within `range` of a step that is 1, 2 or 5 times a power of ten.
Values chooseContourLevels(Interval range) {
    const double minStep = range.length() / maxContourCount;
    if (!(minStep > 1e-9 * std::max(std::abs(range.low), std::abs(range.high)))) {
        return {};
    }
    const double decade = std::pow(10, std::floor(std::log10(minStep)));
    constexpr std::array multipliers{1.0, 2.0, 5.0, 10.0};
    const double step = decade * *std::ranges::lower_bound(multipliers, std::min(minStep / decade, 10.0));
    Values levels;
    for (auto k = std::llround(std::ceil(range.low / step)); static_cast<double>(k) * step <= range.high;
         ++k) {
        levels.push_back(static_cast<double>(k) * step);
    }
    return levels;
}

class SurfaceFigureBuilder {
public:
    SurfaceFigureBuilder(const ViewRequest& request, const FitMethod& method, const Ref<FitResult>& fit)
        : request_(request), scene_(request.scene), colorRole_(pens::getMethodPen(method).colorRole),
          xSlice_(getSlice(scene_.data, scene_.display, request.cache)), ySlice_(xSlice_),
          points_(getTrainingPoints(scene_, request.cache)) {
        ySlice_.inputIndex = getSurfaceInputIndex(scene_.data, scene_.display);
        const Ref<Samples> allPoints = getAllPoints(scene_.data, request.cache);
        targetRange_ = *request.cache.getOrCompute(
            allPoints, [&] { return computeTargetRange(scene_.data, *allPoints).withPadding(-0.1); });
        const Plot& plot = figure_.addPlot(makeAxis(xSlice_, *allPoints), makeAxis(ySlice_, *allPoints));

        // The grid is independent of the slice line's position, so exclude that from the cache key.
        Slice gridSlice = xSlice_;
        gridSlice.fixedValues[ySlice_.inputIndex] = 0;
        const Ref<SurfaceGrid> grid = request.cache.getOrCompute(
            std::tuple(fit, gridSlice, ySlice_.inputIndex, plot.x.range, plot.y.range), [&] {
                return evaluateSurface(*fit, gridSlice, ySlice_,
                                       makeLinearGrid(plot.x.range, surfaceGridSize),
                                       makeLinearGrid(plot.y.range, surfaceGridSize));
            });
        const Eigen::MatrixXd shownValues = maskLevelGaps(*grid);
        addHeatmap(*grid, shownValues);
        addPoints();
        addContours(*grid, shownValues);
        addSliceLine();
        addTexts(method, *fit);
        addInteraction();
        figure_.getColumns = [fit, xSlice = xSlice_, ySlice = ySlice_, allPoints] {
            const auto makeGrid = [&](const Slice& slice) {
                return slice.makeGrid(slice.computeSpan(*allPoints), surfaceGridSize);
            };
            return makeColumns(evaluateSurface(*fit, xSlice, ySlice, makeGrid(xSlice), makeGrid(ySlice)));
        };
    }

    Figure takeFigure() { return std::move(figure_); }

private:
    Plot& plot() { return figure_.plots.front(); }

    Axis makeAxis(const Slice& slice, const Samples& points) const {
        return makeInputAxis(scene_.data, slice.computeSpan(points).withPadding(0.025), true,
                             slice.inputIndex);
    }

    static std::vector<Column> makeColumns(const SurfaceGrid& grid) {
        Column xColumn{.name = "x"};
        Column yColumn{.name = "y"};
        for (const double y : grid.y) {
            xColumn.values.append_range(grid.x);
            yColumn.values.insert(yColumn.values.end(), grid.x.size(), y);
        }
        return {xColumn, yColumn, {"fit", toValues(grid.values.reshaped())}};
    }

    Eigen::MatrixXd maskLevelGaps(const SurfaceGrid& grid) const {
        return Eigen::MatrixXd::NullaryExpr(
            grid.values.rows(), grid.values.cols(), [&](Eigen::Index i, Eigen::Index j) -> double {
                return xSlice_.isBetweenLevels(grid.x[i]) || ySlice_.isBetweenLevels(grid.y[j])
                           ? NAN
                           : grid.values(i, j);
            });
    }

    double toShadeFraction(double t) const { return std::clamp(targetRange_.toFraction(t), 0.0, 1.0); }

    void addHeatmap(const SurfaceGrid& grid, const Eigen::MatrixXd& values) {
        const auto toOpacity = [this](double t) {
            return std::isfinite(t) ? surfaceOpacityRange.interpolate(toShadeFraction(t)) : 0;
        };
        plot().add("surface", Heatmap{computeCellRange(grid.x), computeCellRange(grid.y),
                                      values.unaryExpr(toOpacity), colorRole_});
    }

    /// Adds the training points, each shaded by its target, so that a point with a small residual has the
    /// same shade as the heatmap around it.
    void addPoints() {
        positions_ =
            request_.cache.getOrCompute(std::tuple(points_, xSlice_.inputIndex, ySlice_.inputIndex), [&] {
                return Samples{.x = extractColumn(points_->getInputs(), xSlice_.inputIndex),
                               .t = extractColumn(points_->getInputs(), ySlice_.inputIndex)};
            });
        if (points_->size() > maxRingCount) {
            plot().add("points", PointCloud{positions_});
            return;
        }
        const double markerSize = computeRingSize(points_->size());
        plot().add("point backgrounds",
                   Dots{positions_->x, positions_->t, ColorRole::background, Marker::disc, markerSize});
        plot().add("points", Dots{positions_->x, positions_->t, ColorRole::text, Marker::ring, markerSize});
        std::vector<Dots> shades;
        for (const double opacity : makeLinearGrid(surfaceOpacityRange, pointShadeCount)) {
            shades.push_back({.colorRole = colorRole_, .size = 0.8 * markerSize, .opacity = opacity});
        }
        for (int n = 0; n < points_->size(); ++n) {
            Dots& shade = shades.at(std::lround(toShadeFraction(points_->t[n]) * (pointShadeCount - 1)));
            shade.x.push_back(positions_->x[n]);
            shade.y.push_back(positions_->t[n]);
        }
        for (Dots& shade : shades) {
            plot().add("point shades", std::move(shade));
        }
    }

    void addContours(const SurfaceGrid& grid, const Eigen::MatrixXd& values) {
        const Interval valueRange = Interval{INFINITY, -INFINITY}.withValuesIncluded(
            {values.data(), static_cast<std::size_t>(values.size())});
        // Limit the levels to about `targetRange_`, so that a fit that diverges at the border still has
        // contours near the points.
        const Interval limits = targetRange_.withPadding(0.25);
        const Interval levelRange{std::max(valueRange.low, limits.low),
                                  std::min(valueRange.high, limits.high)};
        const Axis targetAxis{.range = levelRange};
        for (const double level : chooseContourLevels(levelRange)) {
            Outline line;
            for (Outline& contour : traceContours(values, level, ContourBorder::open)) {
                contour.close();
                for (std::size_t k = 0; k < contour.x.size(); ++k) {
                    line.addPoint(computeCellRange(grid.x).interpolate(contour.x[k] / surfaceGridSize),
                                  computeCellRange(grid.y).interpolate(contour.y[k] / surfaceGridSize));
                }
                line.addPoint(NAN, NAN);
            }
            plot().add("contour", makeLines(line, contourPen));
            labelContour(line, targetAxis.formatValue(level));
        }
    }

    /// Places `text` at the vertex of `line` that is farthest from the border, the slice's line and the
    /// points.
    void labelContour(const Outline& line, const std::string& text) {
        const Axis& xAxis = plot().x;
        const Axis& yAxis = plot().y;
        const double sliceFraction = yAxis.toFraction(ySlice_.fixedValues[ySlice_.inputIndex]);
        std::optional<Label> label;
        double maxClearance = 0.015;
        for (std::size_t k = 0; k < line.x.size(); k += 2) {
            const double x = xAxis.toFraction(line.x[k]);
            const double y = yAxis.toFraction(line.y[k]);
            double clearance =
                std::isnan(x) ? 0 : std::min({x, 1 - x, y, 1 - y, std::abs(y - sliceFraction)});
            for (int n = 0; n < std::min(positions_->size(), maxRingCount) && clearance > maxClearance; ++n) {
                clearance = std::min(clearance, std::max(std::abs(xAxis.toFraction(positions_->x[n]) - x),
                                                         std::abs(yAxis.toFraction(positions_->t[n]) - y)));
            }
            if (clearance > maxClearance) {
                maxClearance = clearance;
                label = Label{line.x[k], line.y[k], text, ColorRole::text, 0, 0, false, TextRole::value};
            }
        }
        if (label) {
            plot().add("contour", *label);
        }
    }

    void addSliceLine() {
        const double y = ySlice_.fixedValues[ySlice_.inputIndex];
        plot().add("slice", ReferenceLine{Orientation::horizontal, y, sliceLinePen});
        plot().add("slice",
                   Label{plot().x.fromFraction(0.99), y, "slice", sliceLinePen.colorRole, -1, 1, true});
    }

    void addTexts(const FitMethod& method, const FitResult& fit) {
        const std::string methodName = method.formatName(scene_.model);
        figure_.title = std::format("{} over two inputs", methodName);
        const int otherInputCount = xSlice_.inputCount() - 2;
        const std::string caption =
            std::format("Predicted {}{}", scene_.data.getTargetName(),
                        otherInputCount > 0
                            ? std::format(", with {} held fixed", formatCount(otherInputCount, "other input"))
                            : "");
        figure_.legend.push_back({caption, contourPen});
        figure_.legend.push_back({"Higher " + scene_.data.getTargetName(),
                                  pens::makeFillPen(colorRole_, surfaceOpacityRange.high), Swatch::patch});
        if (points_->size() > 0) {
            reportDiagnostics(figure_, method, fit.diagnostics, scene_);
        }
        figure_.description =
            joinSentences({std::format("Contours of {} as {} predicts it, over {} and {}, with {}.",
                                       scene_.data.getTargetName(), methodName, plot().x.label,
                                       plot().y.label, formatCount(points_->size(), "point")),
                           figure_.note});
    }

    void addInteraction() {
        Interaction& interaction = figure_.interaction;
        interaction.hint = "Drag: move the slice";
        interaction.setOnPress([ySlice = ySlice_](Scene scene, const PointerState& pointer) {
            setFixedInputValue(scene.display, ySlice.inputIndex, ySlice.snapToLevel(pointer.y));
            return scene;
        });
        interaction.getDragHandles =
            [handle = DragHandle{0, plot().x.fromFraction(0.5), ySlice_.fixedValues[ySlice_.inputIndex]}] {
                return std::vector{handle};
            };
        // Indices into `positions_` equal the scene's point indices only if all active points are fitted.
        const Ref<Samples> indexedPositions = points_->size() == scene_.data.getActivePointCount()
                                                  ? positions_
                                                  : std::make_shared<const Samples>();
        interaction.makeOverlay = [positions = indexedPositions](const HoverState& hoverState, int,
                                                                 const PlotFrame&) {
            return makePointHalo(*positions, hoverState);
        };
        if (!scene_.data.hasTruth() || xSlice_.inputCount() != 2 || xSlice_.input().isCategorical() ||
            ySlice_.input().isCategorical()) {
            return;
        }
        interaction.hint = "Click: sample a point · Drag: move the slice";
        interaction.handleClick = [positions = indexedPositions, isSwapped = xSlice_.inputIndex == 1](
                                      Scene scene, const PointerState& pointer) -> std::optional<Scene> {
            if (!pointer.isRemoving) {
                const auto clampToDomain = [domain = scene.data.domain](double x) {
                    return std::clamp(x, domain.low, domain.high);
                };
                scene.data.addSample(clampToDomain(isSwapped ? pointer.y : pointer.x),
                                     {clampToDomain(isSwapped ? pointer.x : pointer.y)});
                return scene;
            }
            const std::optional<int> pointIndex = findPointAtPointer(*positions, pointer);
            if (!pointIndex || positions->size() != scene.data.getActivePointCount()) {
                return std::nullopt;
            }
            scene.data.removePoint(*pointIndex);
            return scene;
        };
    }

    const ViewRequest& request_;
    const Scene& scene_;
    ColorRole colorRole_;
    Slice xSlice_;
    Slice ySlice_;
    Ref<Samples> points_;    ///< The training points.
    Ref<Samples> positions_; ///< `points_` in the plot's coordinates.
    Interval targetRange_;   ///< The target range that maps to `surfaceOpacityRange`.
    Figure figure_;
};

} // namespace

Figure makeSurfaceFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (!scene.data.hasSeveralInputs()) {
        return Figure::fromMessage("A surface needs two inputs, and these data have one.");
    }
    const FitMethod& method = getPrimaryMethod(scene);
    const Ref<FitResult> fit = getFitResult(method, scene, request.cache);
    return fit->hasCurves() ? SurfaceFigureBuilder(request, method, fit).takeFigure()
                            : makeMissingFitFigure(method, fit->diagnostics, scene);
}

} // namespace basislab
