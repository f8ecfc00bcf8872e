#include "core/analysis/bias_variance.h"
#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "core/scene/comparison.h"
#include "ui/views/builders.h"
#include "ui/views/curve_plot.h"
#include "ui/views/data_interaction.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"

#include <format>
#include <ranges>

namespace basislab {
namespace {

/// The maximum point count for the bias and variance columns, which need L additional fits of each model.
constexpr int maxDecompositionPointCount = 500;

struct ComparedModel {
    std::string letter;
    Scene scene;
    const FitMethod* method;
    Pen pen;
};

struct ScoreColumn {
    std::string key;
    std::string header;
    std::function<double(const ComparedModel&)> computeScore;
    bool isCriterion = false; ///< The column selects a model, whose value is highlighted.
    std::function<std::string(double)> formatScore = [](double value) { return formatRounded(value); };
};

/// Assigns an unused color to each model whose method's color an earlier model already has.
void assignDistinctColors(std::vector<ComparedModel>& models) {
    constexpr std::array fallbackRoles{ColorRole::bias, ColorRole::gaussianProcess, ColorRole::penalized,
                                       ColorRole::gradientDescent};
    const auto getColorRole = [](const ComparedModel& model) { return model.pen.colorRole; };
    for (auto model = models.begin(); model != models.end(); ++model) {
        if (std::ranges::contains(models.begin(), model, model->pen.colorRole, getColorRole)) {
            model->pen.colorRole = *std::ranges::find_if(fallbackRoles, [&](ColorRole role) {
                return !std::ranges::contains(models, role, getColorRole);
            });
        }
    }
}

std::vector<ComparedModel> makeComparedModels(const ViewRequest& request) {
    std::vector<ComparedModel> models;
    for (const Model& model : listComparedModels(request.scene)) {
        Scene scene = request.scene;
        scene.setModel(model);
        const FitMethod* method = &getSelectedMethod(model);
        // In an overlay, models with the same method need different dash styles.
        const auto sameMethodCount =
            request.scene.comparison.overlay ? std::ranges::count(models, method, &ComparedModel::method) : 0;
        models.push_back(
            {std::string(1, static_cast<char>('A' + models.size())),
             resolveHyperparameters(std::move(scene), request.cache),
             method,
             {pens::getMethodPen(*method).colorRole, 3, static_cast<DashStyle>(sameMethodCount)}});
    }
    if (request.scene.comparison.overlay) {
        assignDistinctColors(models);
    }
    return models;
}

std::vector<ScoreColumn> makeScoreColumns(const ViewRequest& request) {
    Cache& cache = request.cache;
    const auto makeErrorScorer = [&cache](ErrorKind kind) {
        return [&cache, kind](const ComparedModel& model) {
            return computeMetricScore(*model.method, kind, model.scene, cache);
        };
    };
    const ErrorMetric metric = request.scene.display.metric;
    const std::string keySuffix = std::format("_{}", getMetricKey(metric));
    const std::string nameSuffix = " " + formatErrorName(request.scene.display);
    std::vector<ScoreColumn> columns{
        {"train" + keySuffix, "Training" + nameSuffix, makeErrorScorer(ErrorKind::training)},
        {.key = "cv" + keySuffix,
         .header = formatValidationName(request.scene) + (metric == ErrorMetric::rms ? "" : nameSuffix),
         .computeScore = makeErrorScorer(ErrorKind::validation),
         .isCriterion = true}};
    if (hasTestSet(request.scene)) {
        columns.push_back({"test" + keySuffix, "Test" + nameSuffix, makeErrorScorer(ErrorKind::test)});
    }
    if (request.scene.data.hasTruth() &&
        request.scene.data.getActivePointCount() <= maxDecompositionPointCount && request.width >= 600) {
        const double negligibleBias = 1e-6 * std::pow(getTargetScale(request.scene, cache), 2);
        const auto computeBias = [&cache](const ComparedModel& model) {
            // If the variance is very large, the bias estimate is dominated by sampling error.
            const BiasVarianceDecomposition decomposition = computeBiasVariance(model.scene, cache);
            return decomposition.isBiasUnresolved && decomposition.squaredBias > decomposition.noise
                       ? NAN
                       : decomposition.squaredBias;
        };
        const auto formatBias = [negligibleBias](double bias) {
            return formatRounded(bias < negligibleBias ? 0 : bias);
        };
        columns.push_back(
            {.key = "bias2", .header = "Bias²", .computeScore = computeBias, .formatScore = formatBias});
        columns.push_back({"variance", "Variance", [&cache](const ComparedModel& model) {
                               return computeBiasVariance(model.scene, cache).variance;
                           }});
    }
    const auto computeCoverage = [&cache](const ComparedModel& model) {
        return computeSceneCoverage(*model.method, model.scene, cache).getFraction();
    };
    columns.push_back({.key = "coverage",
                       .header = "Within ±1 sd (expected: 68%)",
                       .computeScore = computeCoverage,
                       .formatScore = formatPercent});
    return columns;
}

/// Returns the table's first header, which reports a tie if the two lowest `validationErrors` are within 5%
/// in RMS, as sampling error can cause. If `metric` is R², `validationErrors` holds 1 − R².
std::string describeComparison(Values validationErrors, ErrorMetric metric) {
    std::erase_if(validationErrors, [](double error) { return std::isnan(error); });
    std::ranges::sort(validationErrors);
    const double tieRatio = metric == ErrorMetric::rms ? 1.05 : 1.05 * 1.05;
    const bool isNearTie =
        validationErrors.size() > 1 && validationErrors[1] < tieRatio * validationErrors[0];
    if (metric == ErrorMetric::r2) {
        return isNearTie ? "The two highest validation scores are nearly equal"
                         : "The highest validation R² selects the model";
    }
    return isNearTie ? "The two lowest validation errors are nearly equal"
                     : "The lowest validation error selects the model";
}

void addScores(const ViewRequest& request, Figure& figure, const std::vector<ComparedModel>& models) {
    const ErrorMetric metric = request.scene.display.metric;
    TextTable& table = figure.table;
    table.header = {"Model"};
    for (const ComparedModel& model : models) {
        table.rows.push_back(
            {{std::format("{}  {}", model.letter,
                          request.width >= 600 ? formatFitLabel(*model.method, model.scene)
                                               : model.method->formatName(model.scene.model)),
              model.pen.colorRole}});
    }
    std::vector<Column> dataColumns{{"model", makeIntegerRange(1, static_cast<int>(models.size()))}};
    for (const ScoreColumn& column : makeScoreColumns(request)) {
        Values scores(std::from_range, models | std::views::transform(column.computeScore));
        const Values errors =
            metric == ErrorMetric::r2 ? toValues((1 - asVector(scores).array()).matrix()) : scores;
        const double minError = asVector(errors).minCoeff<Eigen::PropagateNumbers>();
        table.header.push_back(column.header);
        for (std::size_t i = 0; i < scores.size(); ++i) {
            const bool isBest = column.isCriterion && errors[i] == minError;
            table.rows[i].push_back({column.formatScore(scores[i]), ColorRole::text, isBest});
            if (isBest) {
                appendSentence(figure.description,
                               std::format("{} is {} for {}.", column.header, getOptimumWord(metric),
                                           table.rows[i].front().text));
            }
        }
        if (column.isCriterion && request.width >= 600) {
            table.header.front() = describeComparison(errors, metric);
        }
        dataColumns.push_back({column.key, std::move(scores)});
    }
    figure.setColumns(std::move(dataColumns));
}

/// Adds one plot with the fits of `models`, and returns its slice. The points are adjusted to the slice with
/// the fit of `referenceModel`.
Slice addPlot(const ViewRequest& request, Figure& figure, std::span<const ComparedModel> models,
              const ComparedModel& referenceModel) {
    const CurvePlot curves(request, figure,
                           getFitResult(*referenceModel.method, referenceModel.scene, request.cache));
    curves.addTrueFunction();
    for (const ComparedModel& model : models) {
        const Ref<FitResult> fit = getFitResult(*model.method, model.scene, request.cache);
        reportDiagnostics(figure, *model.method, fit->diagnostics, model.scene);
        if (fit->hasCurves()) {
            curves.addPredictiveBand(model.letter + " band", fit,
                                     pens::makeFillPen(model.pen.colorRole, models.size() > 1 ? 0.08 : 0.15));
            const std::string caption =
                std::format("{} {}", model.letter, model.method->formatName(model.scene.model));
            curves.addFit(model.letter, fit, model.pen, caption);
            if (models.size() > 1) {
                curves.plot().labelLastCurve(caption, 0.15 + 0.22 * (model.letter.front() - 'A'));
            }
            curves.addPrediction(*fit, model.pen.colorRole);
        }
    }
    curves.addPoints("points", getTrainingPoints(request.scene, request.cache));
    curves.addPoints("held-out points", getHeldOutPoints(request.scene, request.cache),
                     ColorRole::validation);
    return curves.slice();
}

Action makeEditAction(std::string label, const std::function<void(Scene&)>& editScene) {
    return {std::move(label), [editScene](Scene scene) {
                editScene(scene);
                return scene;
            }};
}

void addModelControls(const Comparison& comparison, Figure& figure,
                      const std::vector<ComparedModel>& models) {
    const auto modelCount = static_cast<int>(models.size());
    const std::string activeLetter = models[getSelectedModelIndex(comparison)].letter;
    figure.areCellsSelectorsOnly = true;
    for (int index = 0; index < modelCount; ++index) {
        const ComparedModel& model = models[index];
        const auto selectThisModel = [index](Scene& currentScene) { selectModel(currentScene, index); };
        figure.cells.push_back({model.letter == activeLetter ? "The controls edit" : "Click to edit",
                                "Model " + model.letter, model.letter == activeLetter,
                                makeEditAction("Edit model " + model.letter, selectThisModel),
                                model.pen.colorRole});
    }
    if (modelCount < Comparison::maxModelCount) {
        figure.actions.push_back(makeEditAction("+ Add a model", addModel));
    }
    if (modelCount > 2) {
        figure.actions.push_back(makeEditAction("Remove " + activeLetter, removeSelectedModel));
    }
    figure.actions.push_back(makeSetParameterAction(comparison.overlay ? "Side by side" : "Overlay",
                                                    "overlay", !comparison.overlay));
    if (!comparison.overlay) {
        figure.interaction.handleClick = [](Scene currentScene, const PointerState& pointer) {
            selectModel(currentScene, pointer.plotIndex);
            return std::optional(currentScene);
        };
    }
}

} // namespace

Figure makeComparisonFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    getAnalysisPoints(scene, request.cache); // Throws if the scene has no points to fit.
    const std::vector<ComparedModel> models = makeComparedModels(request);
    Figure figure;
    std::vector<Slice> slices;
    if (scene.comparison.overlay) {
        slices.push_back(addPlot(request, figure, models, models[getSelectedModelIndex(scene.comparison)]));
    } else {
        ViewRequest plotRequest = request;
        plotRequest.width /= static_cast<double>(models.size());
        for (const ComparedModel& model : models) {
            slices.push_back(addPlot(plotRequest, figure, {&model, 1}, model));
            Plot& plot = figure.plots.back();
            plot.title = std::format("{}  {}", model.letter,
                                     plotRequest.width >= 230 ? std::string(model.method->label)
                                                              : model.method->formatName(model.scene.model));
            plot.titleColorRole = model.pen.colorRole;
            plot.isSelected = &model == &models[getSelectedModelIndex(scene.comparison)];
        }
    }
    addScores(request, figure, models);
    addModelControls(scene.comparison, figure, models);
    enablePointDragging(figure, request.cache, std::move(slices));
    figure.interaction.hint = "Drag a point to update all fits";
    appendSentence(figure.note, makeBudgetNote(request));
    return figure;
}

} // namespace basislab
