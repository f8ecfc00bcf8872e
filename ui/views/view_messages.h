#pragma once

// Messages, readouts and actions shared by several views.

#include "core/methods/fit_method.h"
#include "ui/views/view.h"

namespace basislab {

/// Appends the messages of `diagnostics` to `figure.note`, and sets `figure.fixAction` if one has a fix.
void reportDiagnostics(Figure& figure, const FitMethod& method, const Diagnostics& diagnostics,
                       FitSetup setup);

/// Returns a figure that shows `diagnostics` instead of a fit that does not exist.
Figure makeMissingFitFigure(const FitMethod& method, const Diagnostics& diagnostics, FitSetup setup);

/// Returns an action that sets the parameter `key` to `value`.
Action makeSetParameterAction(std::string label, const std::string& key, const ParameterValue& value);

/// Returns a note if a work budget reduced the rows, folds or ensemble data sets, and otherwise "".
std::string makeBudgetNote(const ViewRequest& request, std::optional<int> datasetCount = {});

/// Returns a note that an analysis over α ignores the general prior of `model`, or "" if it has none.
std::string makeGeneralPriorNote(const Model& model);

/// Returns a note that `outlierFitCount` of `datasetCount` fits cause half the variance, or "" if it is 0.
std::string makeOutlierFitsNote(int outlierFitCount, int datasetCount);

/// Returns the name of the penalized fit with exponent `q`, which is the MAP fit if `q` = 2.
std::string getPenaltyName(const Model& model, double q);

constexpr std::string_view getOptimumWord(ErrorMetric metric) {
    return metric == ErrorMetric::r2 ? "highest" : "lowest";
}

/// Returns a figure without plots that shows `readouts`, with `note` as their conclusion.
Figure makeReadoutFigure(std::vector<Readout> readouts, const std::string& note, std::vector<Column> columns);
std::string describeReadouts(const std::vector<Readout>& readouts);

/// Appends `sentence` to `text`, after a space unless either is empty.
void appendSentence(std::string& text, const std::string& sentence);
/// Joins the non-empty `parts` with spaces.
std::string joinSentences(std::initializer_list<std::string> parts);

} // namespace basislab
