#include "ui/views/view_messages.h"

#include "core/base/number_text.h"
#include "core/report/diagnostic_messages.h"
#include "core/report/summary.h"

#include <format>

namespace basislab {

void reportDiagnostics(Figure& figure, const FitMethod& method, const Diagnostics& diagnostics,
                       FitSetup setup) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (const std::string message = formatDiagnostic(diagnostic, method.inlineName);
            !figure.note.contains(message)) {
            appendSentence(figure.note, message);
        }
        if (const std::optional<SuggestedFix> suggestedFix =
                findSuggestedFix(diagnostic, setup.data, setup.model);
            suggestedFix && !figure.fixAction) {
            figure.fixAction =
                makeSetParameterAction(suggestedFix->label, suggestedFix->parameterKey, suggestedFix->value);
        }
    }
}

Figure makeMissingFitFigure(const FitMethod& method, const Diagnostics& diagnostics, FitSetup setup) {
    Figure figure;
    reportDiagnostics(figure, method, diagnostics, setup);
    figure.description = figure.note;
    return figure;
}

Action makeSetParameterAction(std::string label, const std::string& key, const ParameterValue& value) {
    return {std::move(label), [key, value](const Scene& scene) { return withParameter(scene, key, value); }};
}

std::string makeBudgetNote(const ViewRequest& request, std::optional<int> datasetCount) {
    const int requestedCount = request.scene.validation.datasetCount;
    const std::string datasetsText =
        datasetCount < requestedCount && datasetCount
            ? std::format("{} of {}", formatCount(*datasetCount), formatCount(requestedCount, "data set"))
            : "";
    const std::string rowsText = formatRowBudgetNote(request.scene, request.cache);
    const std::string limitsText =
        datasetsText + (datasetsText.empty() || rowsText.empty() ? "" : " and ") + rowsText;
    return joinSentences(
        {limitsText.empty() ? "" : std::format("The computation is limited to {}.", limitsText),
         formatReducedFoldsNote(request.scene)});
}

std::string makeGeneralPriorNote(const Model& model) {
    return model.getPrior().isGeneral() ? "This view uses the prior N(0, I/α), not your general prior." : "";
}

std::string makeOutlierFitsNote(int outlierFitCount, int datasetCount) {
    return outlierFitCount == 0
               ? ""
               : std::format(
                     "Half of the variance comes from {} of {}, so a new sample can change it greatly.",
                     formatCount(outlierFitCount, "extreme fit"), formatCount(datasetCount));
}

std::string getPenaltyName(const Model& model, double q) {
    if (q == 2) {
        return model.getPrior().isGeneral() ? "Ridge" : "Ridge (MAP)";
    }
    return q == 1 ? "Lasso" : std::format("q = {}{}", formatRounded(q), q < 1 ? ", local minimum" : "");
}

Figure makeReadoutFigure(std::vector<Readout> readouts, const std::string& note,
                         std::vector<Column> columns) {
    Figure figure{.note = note, .readouts = std::move(readouts)};
    figure.description = joinSentences({describeReadouts(figure.readouts), note});
    figure.setColumns(std::move(columns));
    return figure;
}

std::string describeReadouts(const std::vector<Readout>& readouts) {
    std::string text;
    for (const Readout& readout : readouts) {
        appendSentence(text, std::format("{}: {}.", readout.caption, readout.value));
        appendSentence(text, readout.detailText);
    }
    return text;
}

void appendSentence(std::string& text, const std::string& sentence) {
    text += (text.empty() || sentence.empty() ? "" : " ") + sentence;
}

std::string joinSentences(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        appendSentence(text, part);
    }
    return text;
}

} // namespace basislab
