#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "ui/views/builders.h"
#include "ui/views/data_axes.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr Pen functionPen{ColorRole::text, 3, DashStyle::solid, 1, 0};
constexpr Pen highlightedFunctionPen{ColorRole::text, 5};
constexpr ColorRole positiveCellRole = ColorRole::map;
constexpr ColorRole negativeCellRole = ColorRole::ml;
/// Less than 1, so that a value label is legible on the cell.
constexpr double maxCellOpacity = 0.55;
constexpr int maxMatrixRowCount = 40;
constexpr int maxMatrixColumnCount = 40;
constexpr int maxLegendFunctionCount = 8;

Weights makeIdentityWeights(FitSetup setup, Cache& cache) {
    FeatureMap featureMap = setup.getFeatureMap();
    if (featureMap.learnsScaling()) {
        featureMap = getTrainingContext(setup, cache)->getFittedFeatureMap();
    }
    return Weights::fromValues(featureMap, {},
                               Eigen::MatrixXd::Identity(featureMap.size(), featureMap.size()));
}

/// Returns a column for each input, named with `inputPrefix`, and one for each function.
std::vector<Column> makeFunctionColumns(const Weights& functions, const WeightNames& names,
                                        const std::string& inputPrefix, InputRows x) {
    const Eigen::MatrixXd values = functions.evaluate(x);
    std::vector<Column> columns(x.inputCount());
    for (int d = 0; d < x.inputCount(); ++d) {
        const std::string name =
            x.inputCount() == 1 ? "x" : getInputName(functions.featureMap.getLayout()->inputs, d);
        columns[d] = {inputPrefix + name, extractColumn(x, d)};
    }
    for (int j = 0; j < values.cols(); ++j) {
        columns.push_back({names.formatColumnName(j, "phi_"), toValues(values.col(j))});
    }
    return columns;
}

/// The points that are displayed as rows, from top to bottom.
struct MatrixRows {
    std::vector<int> pointIndices; ///< Indices into the observed points, as `HoverState` uses.
    Samples points;

    int count() const { return static_cast<int>(pointIndices.size()); }
};

/// Returns up to `maxMatrixRowCount` training points. With one numeric input they are sorted by x, so that
/// each matrix column shows the shape of its basis function.
MatrixRows selectMatrixRows(DataSplit split, Cache& cache) {
    const Ref<Samples> observedPoints = getActivePoints(split.data, cache);
    const auto getFirstInput = [&](int n) { return observedPoints->getInputs().getRow(n).front(); };
    const int trainingCount = getTrainingPoints(split, cache)->size();
    std::vector<int> trainingIndices;
    for (int n = 0; n < observedPoints->size() && std::ssize(trainingIndices) < trainingCount; ++n) {
        if (!isHeldOut(split.validation, getFirstInput(n))) {
            trainingIndices.push_back(n);
        }
    }
    const std::size_t rowCount = std::min<std::size_t>(trainingIndices.size(), maxMatrixRowCount);
    MatrixRows rows{.pointIndices = std::vector<int>(rowCount)};
    for (std::size_t row = 0; row < rowCount; ++row) {
        rows.pointIndices[row] =
            trainingIndices[row * (trainingIndices.size() - 1) / std::max<std::size_t>(rowCount - 1, 1)];
    }
    if (split.data.isUnivariate()) {
        std::ranges::stable_sort(rows.pointIndices, {}, getFirstInput);
    }
    for (const int n : rows.pointIndices) {
        rows.points.addFrom(*observedPoints, n);
    }
    return rows;
}

/// Returns an axis that labels each row with its x, or with its point number if the data are not univariate.
Axis makeMatrixRowAxis(const Data& data, const MatrixRows& rows) {
    const bool isUnivariate = data.isUnivariate();
    Axis axis{.label = isUnivariate ? "Point at " + getXLabel(data) : "Point number",
              .range = {0.5 - rows.count(), 0.5},
              .isHeldDuringDrag = false};
    const Axis inputAxis{.range = data.domain, .timeScale = data.table->inputs.front().timeScale};
    for (int row = rows.count() - 1; row >= 0; --row) {
        axis.ticks.push_back({-1.0 * row, isUnivariate ? inputAxis.formatValue(rows.points.x[row])
                                                       : formatCount(rows.pointIndices[row] + 1)});
    }
    return axis;
}

/// Returns the outline of the cells `columns` in `row`. Column j is centered at x = j, and `row` at y =
/// −`row`.
Lines makeCellOutline(Interval columns, int row, Pen pen) {
    const double left = columns.low - 0.5;
    const double right = columns.high + 0.5;
    return {
        {left, right, right, left, left}, asVector(Values{-0.5, -0.5, 0.5, 0.5, -0.5}).array() - row, pen};
}

std::string formatCell(double value) {
    return std::abs(value) < 100 ? formatRounded(std::round(100 * value) / 100 + 0.0, 4)
                                 : formatRounded(value, 2);
}

void addMatrixCells(Plot& plot, const Eigen::MatrixXd& matrix, bool hasValueLabels) {
    for (int j = 0; j < matrix.cols(); ++j) {
        const double maxMagnitude = std::fmax(1, matrix.col(j).cwiseAbs().maxCoeff());
        for (int row = 0; row < matrix.rows(); ++row) {
            const double value = matrix(row, j);
            const double intensity = std::fmin(1, std::abs(value) / maxMagnitude);
            plot.add("cell", Area{{j - 0.48, j + 0.48, j + 0.48, j - 0.48},
                                  {-row - 0.47, -row - 0.47, -row + 0.47, -row + 0.47},
                                  value < 0 ? negativeCellRole : positiveCellRole,
                                  std::lerp(0.03, maxCellOpacity, intensity)});
            if (hasValueLabels) {
                plot.add("number", Label{1.0 * j, -1.0 * row, formatCell(value), ColorRole::text, 0, 0, false,
                                         TextRole::value});
            }
        }
    }
}

void addMatrixInteraction(Interaction& interaction, const MatrixRows& rows, const WeightNames& names,
                          int lastColumn) {
    interaction.hint = "Hover over a cell to highlight its point and function";
    interaction.computeHoverState = [rows, lastColumn](const PointerState& pointer) {
        const int row = std::clamp(static_cast<int>(std::lround(-pointer.y)), 0, rows.count() - 1);
        return HoverState{.pointIndex = rows.pointIndices[row],
                          .basisIndex = std::clamp(static_cast<int>(std::lround(pointer.x)), 0, lastColumn)};
    };
    interaction.makeOverlay = [rows, names, lastColumn](const HoverState& hoverState, int, const PlotFrame&) {
        std::vector<Mark> marks;
        const auto row =
            static_cast<int>(std::ranges::find(rows.pointIndices, hoverState.pointIndex.value_or(-1)) -
                             rows.pointIndices.begin());
        if (row == rows.count()) {
            return marks;
        }
        marks.push_back({"lit row", makeCellOutline({0, 1.0 * lastColumn}, row, {ColorRole::text, 1})});
        if (const std::optional<int> j = hoverState.basisIndex; j && *j <= lastColumn) {
            marks.push_back({"lit cell", makeCellOutline({1.0 * *j, 1.0 * *j}, row, {ColorRole::text, 3})});
            if (names.hasTermNames()) {
                marks.push_back({"lit name", Label{1.0 * *j, 0.5 - row, names.formatLabel(*j),
                                                   ColorRole::text, 0, 1, true}});
            }
        }
        return marks;
    };
}

} // namespace

Figure makeBasisFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    if (!scene.data.isUnivariate()) {
        return Figure::fromMessage(
            "Basis functions are drawn along x, so this view needs exactly one numeric "
            "input; the design matrix shows their values at the points.");
    }
    const WeightNames names(scene);
    const Weights functions = makeIdentityWeights(scene, request.cache);
    const Interval span = scene.display.xRange.value_or(scene.data.domain);
    Values yValues = toValues(functions.evaluate(makeLinearGrid(span, 201)).reshaped());
    yValues.push_back(0);

    Figure figure;
    Plot& plot = figure.addPlot(
        makeInputAxis(scene.data, scene.display.xRange.value_or(span.withPadding(0.02)), false),
        {"φ(x)", computeRange(yValues).withPadding(0.08)});
    const SampledCurves curves =
        sampleCurves([&](std::span<const double> x) { return functions.evaluate(x); }, span,
                     request.computeViewport(plot), scene.getBasis().getBreakpoints());
    plot.add("zero", ReferenceLine{Orientation::horizontal, 0, pens::guideLine});
    plot.add("basis", Lines{curves.x, curves.y, functionPen}, "Basis function");
    for (int j = 0; j < functions.curveCount() && functions.curveCount() <= maxLegendFunctionCount; ++j) {
        Pen pen = functionPen;
        pen.hueIndex = j;
        figure.legend.push_back({names.formatLabel(j, "φ"), pen});
    }
    figure.description = std::format("The basis {}: {}{}.", formatModelName(scene.model),
                                     formatCount(functions.curveCount(), "function"),
                                     functions.featureMap.hasIntercept() ? ", the constant included" : "");
    figure.getColumns = [functions, names, span] {
        return makeFunctionColumns(functions, names, "", makeLinearGrid(span, 401));
    };
    figure.interaction.makeOverlay = [functions, curves, points = getActivePoints(scene.data, request.cache)](
                                         const HoverState& hoverState, int, const PlotFrame&) {
        std::vector<Mark> marks;
        if (!hoverState.pointIndex || *hoverState.pointIndex >= points->size()) {
            return marks;
        }
        const double x = points->x[*hoverState.pointIndex];
        marks.push_back({"lit x", ReferenceLine{Orientation::vertical, x, pens::currentValue}});
        if (const std::optional<int> j = hoverState.basisIndex; j && *j < functions.curveCount()) {
            marks.push_back({"lit function", Lines{curves.x, curves.y.col(*j), highlightedFunctionPen}});
            marks.push_back(
                {"lit value",
                 Dots{{x}, {functions.evaluate({&x, 1})(0, *j)}, ColorRole::text, Marker::ring, 16}});
        }
        return marks;
    };
    return figure;
}

Figure makeDesignMatrixFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const MatrixRows rows = selectMatrixRows(scene, request.cache);
    if (rows.count() == 0) {
        return Figure::fromMessage("Φ has one row for each data point, and there are no data points.");
    }
    const WeightNames names(scene);
    const Weights functions = makeIdentityWeights(scene, request.cache);
    const int columnCount = std::min(names.count(), maxMatrixColumnCount);
    const Eigen::MatrixXd matrix = functions.evaluate(rows.points.getInputs()).leftCols(columnCount);
    const Ref<Samples> trainingPoints = getTrainingPoints(scene, request.cache);

    const Axis xAxis{.range = {-0.5, columnCount - 0.5},
                     .ticks = names.makeTicks(columnCount, request.width - 90, "φ"),
                     .isHeldDuringDrag = false};
    const bool hasSpaceForValues =
        request.width - 90 >= 44.0 * columnCount && request.height - 70 >= 22.0 * rows.count();
    Figure figure;
    addMatrixCells(figure.addPlot(xAxis, makeMatrixRowAxis(scene.data, rows)), matrix, hasSpaceForValues);
    if (!hasSpaceForValues) {
        figure.legend = {{"Positive", pens::makeFillPen(positiveCellRole, maxCellOpacity), Swatch::patch},
                         {"Negative", pens::makeFillPen(negativeCellRole, maxCellOpacity), Swatch::patch}};
    }
    if (rows.count() < trainingPoints->size()) {
        figure.note = std::format("{} of {} are drawn.", formatCount(rows.count()),
                                  formatCount(trainingPoints->size(), "row"));
    }
    if (columnCount < names.count()) {
        appendSentence(figure.note, std::format("The first {} of {} are drawn.", columnCount,
                                                formatCount(names.count(), "column")));
    }
    figure.description =
        joinSentences({std::format("Φ has {}, one for each point, and {}, one for each function.",
                                   formatCount(trainingPoints->size(), "row"),
                                   formatCount(functions.curveCount(), "column")),
                       figure.note});
    figure.getColumns = [functions, names, trainingPoints] {
        return makeFunctionColumns(functions, names, "point_", trainingPoints->getInputs());
    };
    addMatrixInteraction(figure.interaction, rows, names, columnCount - 1);
    return figure;
}

} // namespace basislab
