#include "app/fit_report.h"
#include "core/analysis/scene_fits.h"
#include "core/analysis/scores.h"
#include "core/io/scenes/json_file.h"
#include "core/report/coefficients.h"
#include "core/report/diagnostic_messages.h"
#include "core/report/library_penalties.h"
#include "core/report/summary.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <span>

namespace basislab {
namespace {

QJsonValue toJsonOrNull(const std::optional<Eigen::VectorXd>& numbers) {
    return numbers ? toJsonArray(toValues(*numbers)) : QJsonValue();
}

/// Returns the last `weightCount` of `values`. That omits the offset of centered features without an
/// intercept, which is not a weight.
QJsonArray coefficientsToJson(const Eigen::VectorXd& values, int weightCount) {
    return toJsonArray(toValues(values.tail(weightCount)));
}

QJsonArray termsToJson(const Data& data, const Model& model) {
    const std::vector<std::string> names = listCoefficientNames(data, model);
    return toJsonArray(std::span(names).last(makeFeatureMap(data, model).size()));
}

QJsonArray intervalsToJson(const Eigen::VectorXd& centers, const Eigen::VectorXd& halfWidths) {
    QJsonArray intervals;
    for (Eigen::Index n = 0; n < centers.size(); ++n) {
        intervals.append(QJsonArray{centers(n) - halfWidths(n), centers(n) + halfWidths(n)});
    }
    return intervals;
}

QJsonObject summaryToJson(const LeastSquaresSummary& summary, const LeastSquaresIntervals& intervals,
                          const Scene& scene) {
    const int weightCount = scene.getWeightCount();
    return {{"terms", termsToJson(scene.data, scene.model)},
            {"standard_errors", coefficientsToJson(summary.standardErrors, weightCount)},
            {"t_values", coefficientsToJson(summary.tValues, weightCount)},
            {"p_values", coefficientsToJson(summary.pValues, weightCount)},
            {"r2", summary.r2},
            {"adjusted_r2", summary.adjustedR2},
            {"f_statistic", summary.fStatistic},
            {"aic", summary.aic},
            {"bic", summary.bic},
            {"degrees_of_freedom", summary.residualDegreesOfFreedom},
            {"residual_standard_error", summary.residualStdError},
            {"level", scene.display.confidenceLevel},
            {"confidence_interval", intervalsToJson(intervals.mean, intervals.confidenceHalfWidth)},
            {"prediction_interval", intervalsToJson(intervals.mean, intervals.predictionHalfWidth)}};
}

QJsonArray covarianceToJson(FitSetup setup, Cache& cache) {
    const Eigen::MatrixXd root = computePosteriorRoot(setup, cache).bottomRows(setup.getFeatureMap().size());
    QJsonArray rows;
    for (Eigen::Index j = 0; j < root.rows(); ++j) {
        rows.append(toJsonArray(toValues(root.lazyProduct(root.row(j).transpose()))));
    }
    return rows;
}

/// Adds the keys that only ML, MAP or the penalized fit has.
void addMethodResults(QJsonObject& json, const FitReport& fitReport, const Scene& scene, Cache& cache) {
    if (fitReport.intervals) {
        json["summary"] = summaryToJson(**fitReport.summary, *fitReport.intervals, scene);
    } else if (fitReport.summary) {
        json["summary_note"] = QString::fromStdString(fitReport.summary->error());
    }
    if (fitReport.method->role == MethodRole::posterior) {
        json["covariance"] = fitReport.fit->weights ? covarianceToJson(scene, cache) : QJsonValue();
    }
    if (const auto penalties = computeLibraryPenalties(*fitReport.method, scene, cache)) {
        json["sklearn_alpha"] = penalties->scikitLearnAlpha;
        json["glmnet_lambda"] = penalties->glmnetLambda;
    }
}

QJsonObject fitToJson(const FitReport& fitReport, const Scene& scene, Cache& cache) {
    const FitResult& fit = *fitReport.fit;
    QJsonArray diagnosticCodes;
    for (const Diagnostic& diagnostic : fit.diagnostics) {
        diagnosticCodes << QString::fromUtf8(getDiagnosticKey(diagnostic.code));
    }
    QJsonObject json{
        {"weights", QJsonValue()},
        {"curve", toJsonOrNull(fitReport.curve)},
        {"sigma", toJsonOrNull(fitReport.sigma)},
        {"noise_variance", fit.noiseVariance},
        {"rank", fit.rank},
        {"effective_parameters", fit.effectiveParameterCount},
        {"log_evidence", fit.logEvidence},
        {"exact", !hasDiagnostic(fit.diagnostics, DiagnosticCode::precisionExhausted)},
        {"converged", fit.hasCurves()},
        {"caveats", diagnosticCodes},
        {"note", QString::fromStdString(formatDiagnostic(fit.diagnostics, fitReport.method->inlineName))}};
    for (const auto& [key, value] :
         {std::pair("beta", fit.beta), {"length_scale", fit.lengthScale}, {"amplitude", fit.amplitude}}) {
        if (value) {
            json[key] = *value;
        }
    }
    if (fit.weights) {
        const Eigen::VectorXd weights = fit.weights->getValuesInUserUnits();
        json["weights"] = coefficientsToJson(weights, scene.getWeightCount());
        if (weights.size() > scene.getWeightCount()) {
            json["offset"] = weights(0);
        }
    }
    addMethodResults(json, fitReport, scene, cache);
    return json;
}

QJsonObject scoresToJson(const FitMethod& method, const Scene& scene, Cache& cache) {
    return {{"train_rms", computeScore(method, ErrorKind::training, scene, cache)},
            {"test_rms", computeScore(method, ErrorKind::test, scene, cache)},
            {"cv_rms", computeScore(method, ErrorKind::validation, scene, cache)},
            {"coverage", computeSceneCoverage(method, scene, cache).getFraction()}};
}

} // namespace

std::string formatJsonReport(const Scene& scene, InputRows queryRows, Cache& cache) {
    QJsonObject report{{"points", getTrainingPoints(scene, cache)->size()},
                       {"alpha", scene.model.alpha},
                       {"beta", scene.model.beta},
                       {"basis", QString::fromUtf8(scene.getBasis().getFamily().name)},
                       {"order", scene.model.order},
                       {"inputs", toJsonArray(listInputNames(scene.data))},
                       {"terms", termsToJson(scene.data, scene.model)}};
    if (scene.getBasis().getFamily().hasWidth) {
        report["width"] = scene.getBasis().width;
    }
    QJsonObject scores;
    for (const FitMethod* method : listEnabledMethods(scene.model)) {
        const QString key = QString::fromUtf8(method->key);
        report[key == "map" ? "posterior" : key] =
            fitToJson({*method, scene, queryRows, cache}, scene, cache);
        scores[key] = scoresToJson(*method, scene, cache);
    }
    report["scores"] = scores;
    const std::string budgetNote = formatRowBudgetNote(scene, cache);
    const std::string note =
        (budgetNote.empty() ? "" : "Validation uses " + budgetNote + ". ") + formatReducedFoldsNote(scene);
    if (!note.empty()) {
        report["note"] = QString::fromStdString(note).trimmed();
    }
    return QJsonDocument(report).toJson().toStdString();
}

} // namespace basislab
