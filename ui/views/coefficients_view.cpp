#include "core/analysis/least_squares_summary.h"
#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/coefficients.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

std::string formatCoefficient(CoefficientKind kind, double value) {
    if (kind == CoefficientKind::pValue && value < 0.001) {
        return "< 0.001";
    }
    return formatRounded(value, kind == CoefficientKind::weight ? 4 : 3);
}

TextTable makeCoefficientTextTable(const CoefficientTable& coefficients, bool hasSeveralFits) {
    TextTable table{.header = {"Term"}};
    for (const std::string& term : coefficients.terms) {
        table.rows.push_back({{.text = term}});
    }
    for (const CoefficientColumn& column : coefficients.columns) {
        const bool isWeight = column.kind == CoefficientKind::weight;
        const ColorRole colorRole =
            hasSeveralFits ? pens::getMethodPen(*column.method).colorRole : ColorRole::text;
        table.header.push_back(column.header + (isWeight ? " weight" : ""));
        for (std::size_t j = 0; j < table.rows.size(); ++j) {
            table.rows[j].push_back(
                {.text = formatCoefficient(column.kind, column.values[j]), .colorRole = colorRole});
        }
    }
    return table;
}

/// Returns the R² readout of `method`. For ML it is the least-squares summary's R², which is uncentered if
/// the model has no constant term.
Readout makeR2Readout(const FitMethod& method, const Scene& scene, Cache& cache) {
    if (method.role == MethodRole::leastSquares) {
        if (const Ref<LeastSquaresSummaryResult> result = getLeastSquaresSummary(scene, cache); *result) {
            const LeastSquaresSummary& summary = **result;
            return {.caption = summary.hasConstant ? "Training R²" : "Uncentered R²",
                    .value = formatRounded(summary.r2)};
        }
    }
    return {.caption = "Training R²",
            .value = formatRounded(convertRms(computeScore(method, ErrorKind::training, scene, cache),
                                              ErrorMetric::r2, *getTrainingPoints(scene, cache)))};
}

std::vector<Readout> makeFitQualityReadouts(const FitMethod& method, const Scene& scene, Cache& cache) {
    std::vector<Readout> readouts{makeR2Readout(method, scene, cache)};
    const auto addError = [&](ErrorKind kind, std::string_view name, ColorRole colorRole) {
        readouts.push_back({.caption = std::format("{} {}", name, getMetricName(scene.display.metric)),
                            .value = formatRounded(computeMetricScore(method, kind, scene, cache)),
                            .colorRole = colorRole});
    };
    if (scene.display.metric != ErrorMetric::r2) {
        addError(ErrorKind::training, "Training", ColorRole::training);
    }
    if (!hasTestSet(scene) || !usesFolds(scene)) {
        addError(ErrorKind::validation, "Validation", ColorRole::validation);
    }
    if (hasTestSet(scene)) {
        addError(ErrorKind::test, "Test", ColorRole::test);
    }
    return readouts;
}

} // namespace

Figure makeCoefficientsFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    MethodList methods = listVisibleMethods(scene);
    std::erase_if(methods, [](const FitMethod* method) { return !method->usesBasis; });
    if (methods.empty()) {
        return Figure::fromMessage(
            "No fit that is shown has weights. Choose ML, MAP or the lasso to see them.");
    }
    const CoefficientTable coefficients = tabulateCoefficients(scene, methods, request.cache);
    if (coefficients.columns.empty()) {
        return makeMissingFitFigure(*methods.front(),
                                    getFitResult(*methods.front(), scene, request.cache)->diagnostics, scene);
    }
    const FitMethod* scoredMethod = &getSelectedMethod(scene.model);
    if (!std::ranges::contains(coefficients.columns, scoredMethod, &CoefficientColumn::method)) {
        scoredMethod = coefficients.columns.front().method;
    }
    std::vector<Readout> readouts = makeFitQualityReadouts(*scoredMethod, scene, request.cache);
    for (Readout& readout : readouts) {
        readout.detailText = methods.size() > 1 ? scoredMethod->formatName(scene.model) : "";
    }
    std::vector<Column> columns{{.name = "term", .texts = coefficients.terms}};
    for (const CoefficientColumn& column : coefficients.columns) {
        columns.push_back({.name = column.key, .values = column.values});
    }
    Figure figure = makeReadoutFigure(std::move(readouts), coefficients.note, std::move(columns));
    figure.title = "Coefficients";
    figure.table = makeCoefficientTextTable(coefficients, methods.size() > 1);
    figure.description = joinSentences(
        {std::format("A table of the weights of {}.", formatCount(std::ssize(coefficients.terms), "term")),
         figure.description});
    for (const FitMethod* method : methods) {
        reportDiagnostics(figure, *method, getFitResult(*method, scene, request.cache)->diagnostics, scene);
    }
    return figure;
}

} // namespace basislab
