#include "app/commands.h"
#include "app/fit_report.h"
#include "app/scene_source.h"
#include "app/table_source.h"
#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/report/coefficients.h"

#include <algorithm>
#include <format>
#include <iostream>

namespace basislab {
namespace {

/// Returns the number in `text`, or for a categorical `input` the index of the level.
double parseQueryValue(const std::string& text, const InputColumn& input, const std::string& inputName) {
    if (!input.isCategorical()) {
        if (const auto value = parseNumber(text)) {
            return *value;
        }
        throw UsageError(std::format("--at needs a number for {}, not “{}”.", inputName, text));
    }
    const auto level = std::ranges::find(input.levels, QString::fromStdString(text).trimmed().toStdString());
    if (level == input.levels.end()) {
        throw UsageError(std::format("--at: {} has no level “{}”. Its levels are {}.", inputName, text,
                                     joinText(input.levels, ", ")));
    }
    return static_cast<double>(level - input.levels.begin());
}

/// Parses the `list` of --at. Commas separate the values of a point, and semicolons the points. With one
/// input, both separate points.
Samples parseQueryPoints(const QString& list, const Data& data) {
    const std::vector<InputColumn> inputs = data.getInputs();
    const std::vector<std::string> names = listInputNames(data);
    Samples points{.inputCount = static_cast<int>(inputs.size())};
    for (const std::string& pointText : splitText(list.toStdString(), ';')) {
        const std::vector<std::string> cells = splitText(pointText, ',');
        if (inputs.size() > 1 && cells.size() != inputs.size()) {
            throw UsageError(std::format(
                "--at needs {} for each point ({}), but “{}” has {}. Separate points with semicolons.",
                formatCount(points.inputCount, "value"), joinText(names, ","), pointText, cells.size()));
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            points.x.push_back(
                parseQueryValue(cells[i], inputs[i % inputs.size()], names[i % inputs.size()]));
        }
    }
    return points;
}

void runFit(const CommandLine& commandLine) {
    commandLine.rejectOptionPair("at", "predict");
    Cache cache;
    const Scene scene = resolveHyperparameters(loadSource(commandLine, cache).scene, cache);
    const Samples queryPoints =
        commandLine.isSet("predict")
            ? readPredictionInputs(commandLine.getValue("predict"), scene.data.getInputs())
            : parseQueryPoints(commandLine.getValue("at"), scene.data);
    std::cout << (commandLine.isSet("json") ? formatJsonReport
                                            : formatTextReport)(scene, queryPoints.getInputs(), cache);
}

} // namespace

FitReport::FitReport(const FitMethod& fitMethod, const Scene& scene, InputRows queryRows, Cache& cache)
    : method(&fitMethod), fit(getFitResult(fitMethod, scene, cache)),
      summary(fitMethod.role == MethodRole::leastSquares ? getLeastSquaresSummary(scene, cache) : nullptr) {
    if (fit->hasCurves()) {
        curve = fit->evaluate(queryRows, printTolerance);
    }
    if (fit->predictBand) {
        sigma = fit->predictBand(queryRows, printTolerance).predictiveStdDev;
    }
    if (summary && *summary) {
        intervals = (*summary)->computeIntervals(queryRows, scene.display.confidenceLevel, printTolerance);
    }
}

Command makeFitCommand() {
    return {"fit",
            "[FILE] [OPTIONS] [--at X1,X2,… | --predict TABLE] [--json]",
            "Print the fits' numbers.",
            {{"at",
              "Give the curves' values at these x. With several inputs, a point has a value or level for "
              "each, in their order, and semicolons separate the points: '100,Good;120,Bad'.",
              "X1,X2,…"},
             {"predict", "As --at, for the rows of a table that has the inputs' columns.", "TABLE"},
             {"json", "Print JSON, in full precision."}},
            runFit};
}

} // namespace basislab
