#include "app/fit_report.h"
#include "core/analysis/metrics.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/coefficients.h"
#include "core/report/labels.h"
#include "core/report/library_penalties.h"
#include "core/report/summary.h"

#include <QString>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr int printedDigitCount = 6;

/// A header, followed by a cell for each row.
using PrintedColumn = std::vector<std::string>;

std::string formatPrinted(double value) {
    return formatRounded(value, printedDigitCount);
}

PrintedColumn makePrintedColumn(std::string header, std::span<const double> values) {
    PrintedColumn column{std::move(header)};
    std::ranges::transform(values, std::back_inserter(column), formatPrinted);
    return column;
}

/// Aligns `labels` left and `columns` right. An empty line precedes the table.
std::string formatColumns(const PrintedColumn& labels, const std::vector<PrintedColumn>& columns) {
    qsizetype labelWidth = 20;
    for (const std::string& label : labels) {
        labelWidth = std::max(labelWidth, QString::fromStdString(label).size());
    }
    QString text = "\n";
    for (std::size_t row = 0; row < labels.size(); ++row) {
        text += QString::fromStdString(labels[row]).simplified().leftJustified(labelWidth);
        for (const PrintedColumn& column : columns) {
            text += QString::fromStdString(" " + column[row]).rightJustified(17);
        }
        text += '\n';
    }
    return text.toStdString();
}

std::string formatScores(const Summary& summary, const Scene& scene, Cache& cache) {
    PrintedColumn labels{""};
    std::ranges::transform(summary.rows, std::back_inserter(labels), &ScoreRow::label);
    // `summary` may have a row for the test error instead of the validation error.
    const std::string validationLabel = std::format("Validation {}", getMetricName(scene.display.metric));
    const bool hasValidationRow = std::ranges::contains(labels, validationLabel);
    std::vector<PrintedColumn> columns;
    for (const Scores& fit : summary.fits) {
        PrintedColumn& column = columns.emplace_back(1, fit.name);
        for (const ScoreRow& row : summary.rows) {
            column.push_back(formatPrinted(fit.*row.score));
        }
        if (!hasValidationRow) {
            column.push_back(
                formatPrinted(computeMetricScore(*fit.method, ErrorKind::validation, scene, cache)));
        }
    }
    labels.insert(labels.end(), hasValidationRow ? 0 : 1, validationLabel);
    return formatColumns(labels, columns);
}

/// Formats the weights of all fits, and then ML's standard errors and tests.
std::string formatCoefficients(FitSetup setup, Cache& cache) {
    const CoefficientTable table = tabulateCoefficients(setup, listEnabledMethods(setup.model), cache);
    std::vector<PrintedColumn> weightColumns;
    std::vector<PrintedColumn> testColumns;
    for (const CoefficientColumn& column : table.columns) {
        const bool isTest =
            column.method->role == MethodRole::leastSquares && column.kind != CoefficientKind::weight;
        (isTest ? testColumns : weightColumns).push_back(makePrintedColumn(column.header, column.values));
    }
    const auto formatTable = [&](const char* title, const std::vector<PrintedColumn>& columns) {
        PrintedColumn labels{title};
        labels.append_range(table.terms);
        return columns.empty() ? "" : formatColumns(labels, columns);
    };
    return formatTable("Weights", weightColumns) + formatTable("ML summary", testColumns);
}

std::string formatFitStatistics(const LeastSquaresSummaryResult& summary) {
    if (!summary) {
        return std::format("\n{}\n", summary.error());
    }
    return std::format("{}R² = {}, adjusted R² = {}, F = {}, AIC = {}, BIC = {}\n"
                       "Residual standard error = {}, degrees of freedom = {}\n",
                       summary->hasConstant ? "" : "Uncentered ", formatPrinted(summary->r2),
                       formatPrinted(summary->adjustedR2), formatPrinted(summary->fStatistic),
                       formatPrinted(summary->aic), formatPrinted(summary->bic),
                       formatPrinted(summary->residualStdError), summary->residualDegreesOfFreedom);
}

/// Returns `header`, followed by each row's values in the syntax of --at.
PrintedColumn makeQueryLabels(std::string header, InputRows queryRows, const Data& data) {
    const std::vector<InputColumn> inputs = data.getInputs();
    PrintedColumn labels{std::move(header)};
    for (std::ptrdiff_t n = 0; n < queryRows.rowCount(); ++n) {
        std::vector<std::string> cells;
        for (const double value : queryRows.getRow(n)) {
            const InputColumn& input = inputs[cells.size()];
            cells.push_back(input.isCategorical() ? input.levels[static_cast<std::size_t>(value)]
                                                  : formatExact(value));
        }
        labels.push_back(joinText(cells, ","));
    }
    return labels;
}

std::string formatCurves(const std::vector<FitReport>& fits, const Data& data, const Model& model,
                         InputRows queryRows) {
    std::vector<PrintedColumn> columns;
    for (const FitReport& fit : fits) {
        columns.push_back(
            makePrintedColumn(fit.method->formatName(model),
                              fit.curve ? toValues(*fit.curve) : Values(queryRows.rowCount(), NAN)));
        if (fit.sigma) {
            columns.push_back(makePrintedColumn("± sd", toValues(*fit.sigma)));
        }
    }
    return formatColumns(makeQueryLabels("At x", queryRows, data), columns);
}

std::string formatIntervals(const LeastSquaresIntervals& intervals, const Data& data, const Display& display,
                            InputRows queryRows) {
    const auto& [mean, confidenceHalfWidth, predictionHalfWidth] = intervals;
    return formatColumns(
        makeQueryLabels(std::format("ML {}% intervals", formatPrinted(100 * display.confidenceLevel)),
                        queryRows, data),
        {makePrintedColumn("Confidence low", toValues(mean - confidenceHalfWidth)),
         makePrintedColumn("Confidence high", toValues(mean + confidenceHalfWidth)),
         makePrintedColumn("Prediction low", toValues(mean - predictionHalfWidth)),
         makePrintedColumn("Prediction high", toValues(mean + predictionHalfWidth))});
}

/// Returns a line with the fit's penalty in the conventions of other libraries, or with its hyperparameters
/// if they are not the linear model's α and β.
std::string formatMethodHyperparameters(const FitReport& fitReport, FitSetup setup, Cache& cache) {
    const FitResult& fit = *fitReport.fit;
    const std::string name = fitReport.method->formatName(setup.model);
    if (const auto penalties = computeLibraryPenalties(*fitReport.method, setup, cache)) {
        return std::format("{}: {}\n", name, penalties->format(printedDigitCount));
    }
    if (!fit.beta) {
        return {};
    }
    const std::string kernel =
        fit.lengthScale && fit.amplitude
            ? std::format("ℓ = {}, a = {}, ", formatPrinted(*fit.lengthScale), formatPrinted(*fit.amplitude))
            : "";
    return std::format("{}: {}β = {}\n", name, kernel, formatPrinted(*fit.beta));
}

} // namespace

std::string formatTextReport(const Scene& scene, InputRows queryRows, Cache& cache) {
    const Summary summary = summarizeFits(scene, listEnabledMethods(scene.model), cache);
    std::string text = std::format(
        "{}; {}; α = {}, β = {}, ln λ = {}\n", formatCount(getTrainingPoints(scene, cache)->size(), "point"),
        formatModelName(scene.model), formatPrinted(scene.model.alpha), formatPrinted(scene.model.beta),
        formatRounded(scene.model.getLnLambda(), 4));
    std::vector<FitReport> fits;
    for (const FitMethod* method : listEnabledMethods(scene.model)) {
        text +=
            formatMethodHyperparameters(fits.emplace_back(*method, scene, queryRows, cache), scene, cache);
    }
    text += formatScores(summary, scene, cache) + formatCoefficients(scene, cache) +
            formatFitStatistics(*getLeastSquaresSummary(scene, cache));
    if (!queryRows.empty()) {
        text += formatCurves(fits, scene.data, scene.model, queryRows);
        for (const FitReport& fit : fits) {
            text +=
                fit.intervals ? formatIntervals(*fit.intervals, scene.data, scene.display, queryRows) : "";
        }
    }
    return summary.notes.empty() ? text : std::format("{}\n{}\n", text, joinText(summary.notes, "\n"));
}

} // namespace basislab
