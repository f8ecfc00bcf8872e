#include "ui/views/data_columns.h"

#include "core/analysis/least_squares_summary.h"
#include "core/analysis/scene_fits.h"
#include "core/features/formula.h"
#include "core/features/terms.h"
#include "core/scene/method_visibility.h"

#include <format>
#include <utility>

namespace basislab {
namespace {

/// Appends the predictions of `fit` at `x`, and its standard deviations if `method.hasBand`. The columns are
/// empty if `fit` has no curves.
void addFitColumns(std::vector<Column>& columns, const FitMethod& method, const FitResult& fit, InputRows x) {
    const std::string key(method.key);
    columns.push_back({key, fit.hasCurves() ? toValues(fit.evaluate(x)) : Values()});
    if (method.hasBand) {
        const PredictiveBand band = fit.predictBand ? fit.predictBand(x, plotTolerance) : PredictiveBand();
        const std::string prefix = method.layerKey.empty() ? key + "_" : "";
        columns.push_back({prefix + "sigma", toValues(band.predictiveStdDev)});
        columns.push_back({prefix + "doubt", toValues(band.parameterStdDev)});
    }
}

/// Adds a column for each input of `points`, with the names of a categorical input's levels.
void addInputColumns(std::vector<Column>& columns, const std::vector<InputColumn>& inputs,
                     const Samples& points) {
    for (int d = 0; d < std::ssize(inputs); ++d) {
        Column column{.name = std::format("point_x[{}]", getInputName(inputs, d)),
                      .values = extractColumn(points.getInputs(), d)};
        if (inputs[d].isCategorical()) {
            for (const double levelIndex : std::exchange(column.values, {})) {
                column.texts.push_back(inputs[d].levels.at(static_cast<std::size_t>(levelIndex)));
            }
        }
        columns.push_back(std::move(column));
    }
}

} // namespace

std::function<std::vector<Column>()> makeDataColumnsGetter(const ViewRequest& request, const Slice& slice,
                                                           Interval span) {
    return [scene = request.scene, &cache = request.cache, slice, span] {
        const Values grid = slice.makeGrid(span, 401);
        const Samples rows = slice.makeRows(grid);
        const InputRows x = rows.getInputs();
        std::vector<Column> columns{
            {"x", grid}, {"truth", scene.data.hasTruth() ? evaluateFormula(scene.data.truth, x) : Values()}};
        for (const FitMethod* method : listEnabledMethods(scene.model)) {
            addFitColumns(columns, *method, *getFitResult(*method, scene, cache), x);
        }
        if (const auto summary =
                scene.display.showConfidenceInterval ? getLeastSquaresSummary(scene, cache) : nullptr;
            summary && summary->has_value()) {
            const LeastSquaresIntervals intervals =
                (*summary)->computeIntervals(x, scene.display.confidenceLevel);
            columns.push_back(
                {"ml_confidence_low", toValues(intervals.mean - intervals.confidenceHalfWidth)});
            columns.push_back(
                {"ml_confidence_high", toValues(intervals.mean + intervals.confidenceHalfWidth)});
        }
        if (!scene.display.manualWeights->empty()) {
            columns.push_back({"own", toValues(getManualFit(scene, cache).evaluate(x))});
        }
        if (const auto fit = getFitResult(*listPredictiveMethods(scene).front(), scene, cache);
            scene.display.showPosteriorSamples && fit->samplePosterior) {
            const Eigen::MatrixXd curveSamples =
                fit->samplePosterior(span, scene.data.seed, scene.display.posteriorSampleCount)(x);
            for (int k = 0; k < curveSamples.cols(); ++k) {
                columns.push_back({std::format("draw_{}", k + 1), toValues(curveSamples.col(k))});
            }
        }
        const Ref<Samples> points = getActivePoints(scene.data, cache);
        const Ref<Samples> shownPoints = adjustPoints(slice, points, cache);
        columns.push_back({"point_x", shownPoints->x});
        columns.push_back({"point_t", points->t});
        if (slice.referenceFit) {
            columns.push_back({"point_t_adjusted", shownPoints->t});
        }
        if (!scene.data.isUnivariate()) {
            addInputColumns(columns, scene.data.getInputs(), *points);
        }
        return columns;
    };
}

} // namespace basislab
