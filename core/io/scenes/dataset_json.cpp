#include "core/io/scenes/dataset_json.h"

#include "core/io/tables/table.h"
#include "core/scene/data.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// Returns the names in the order of TimeScale's enumerators.
QStringList getTimeScaleNames() {
    return {"none", "date", "clock"};
}

TimeScale timeScaleFromJson(const JsonNode& json) {
    const qsizetype index =
        json.exists() ? getTimeScaleNames().indexOf(QString::fromStdString(json.toString())) : 0;
    if (index < 0) {
        json.throwError(QString("must be one of %1").arg(getTimeScaleNames().join(", ")));
    }
    return static_cast<TimeScale>(index);
}

QJsonObject samplesToJson(const Samples& samples) {
    return {{"x", toJsonArray(samples.x)}, {"t", toJsonArray(samples.t)}};
}

QJsonObject inputToJson(const InputColumn& input) {
    QJsonObject json{{"name", QString::fromStdString(input.name)},
                     {"time", getTimeScaleNames().at(static_cast<int>(input.timeScale))},
                     {"domain", QJsonArray{input.domain.low, input.domain.high}}};
    if (input.isCategorical()) {
        json["levels"] = toJsonArray(input.levels);
    }
    return json;
}

InputColumn inputFromJson(const JsonNode& json) {
    json.checkKeys({"name", "time", "domain", "levels"});
    InputColumn input{.name = json["name"].toString(), .timeScale = timeScaleFromJson(json["time"])};
    for (const JsonNode& item : json["levels"].getItems()) {
        if (std::ssize(input.levels) == maxLevelCount ||
            std::ranges::contains(input.levels, item.toString())) {
            json["levels"].throwError(
                QString("must contain at most %1 levels, each only once").arg(maxLevelCount));
        }
        input.levels.push_back(item.toString());
    }
    if (json["domain"].exists()) {
        // The range of a constant column is widened, and may then exceed `maxAbsValue`.
        const Values bounds = json["domain"].toNumbers();
        if (bounds.size() != 2 || bounds[0] >= bounds[1] ||
            std::max(-bounds[0], bounds[1]) > 2 * maxAbsValue) {
            json["domain"].throwError("must contain two ascending numbers from -1e100 to 1e100");
        }
        input.domain = {.low = bounds[0], .high = bounds[1]};
    }
    return input;
}

std::vector<InputColumn> inputsFromJson(const JsonNode& json) {
    if (!json["inputs"].exists()) {
        json.checkKeys({"x", "t", "x_name", "t_name", "x_time", "validation", "test"});
        return {{.name = json["x_name"].toString(), .timeScale = timeScaleFromJson(json["x_time"])}};
    }
    json.checkKeys({"x", "t", "inputs", "t_name", "validation", "test"});
    const std::vector<JsonNode> items = json["inputs"].getItems();
    if (items.empty() || std::ssize(items) > maxInputCount) {
        json["inputs"].throwError(QString("must contain from 1 to %1 inputs").arg(maxInputCount));
    }
    return items | std::views::transform(inputFromJson) | std::ranges::to<std::vector>();
}

Samples rowsFromJson(const JsonNode& json, const std::vector<InputColumn>& inputs) {
    Samples rows = samplesFromJson(json, static_cast<int>(inputs.size()));
    const JsonNode valuesJson = json["x"];
    for (std::size_t index = 0; index < rows.x.size(); ++index) {
        checkLevelIndex(valuesJson, inputs[index % inputs.size()], rows.x[index]);
    }
    return rows;
}

} // namespace

QJsonObject datasetToJson(const Dataset& table, const std::vector<int>& omittedRows) {
    Samples samples;
    for (int row = 0; row < table.training.size(); ++row) {
        if (!std::ranges::binary_search(omittedRows, row)) {
            samples.addFrom(table.training, row);
        }
    }
    QJsonObject json = samplesToJson(samples);
    json["t_name"] = QString::fromStdString(table.targetName);
    if (const InputColumn& firstInput = table.inputs.front();
        table.inputs.size() == 1 && !firstInput.isCategorical()) {
        json["x_name"] = QString::fromStdString(firstInput.name);
        json["x_time"] = getTimeScaleNames().at(static_cast<int>(firstInput.timeScale));
    } else {
        json["inputs"] = table.inputs | std::views::transform(inputToJson) | std::ranges::to<QJsonArray>();
    }
    for (const auto& [key, rows] : {std::pair{"validation", &table.validation}, {"test", &table.test}}) {
        if (rows->size() > 0) {
            json[key] = samplesToJson(*rows);
        }
    }
    return json;
}

Dataset datasetFromJson(const JsonNode& json) {
    Dataset table{.inputs = inputsFromJson(json), .targetName = json["t_name"].toString()};
    table.training = rowsFromJson(json, table.inputs);
    for (const auto& [key, rows] : {std::pair{"validation", &table.validation}, {"test", &table.test}}) {
        if (json[key].exists()) {
            json[key].checkKeys({"x", "t"});
            *rows = rowsFromJson(json[key], table.inputs);
        }
    }
    const std::vector<JsonNode> items = json["inputs"].getItems();
    for (int d = 1; d < std::ssize(items); ++d) {
        if (!items[d]["domain"].exists()) {
            table.inputs[d].domain = computeRange(extractColumn(table.training.getInputs(), d));
        }
    }
    return table;
}

Samples samplesFromJson(const JsonNode& json, int inputCount) {
    Samples samples{
        .x = readBoundedNumbers(json["x"]), .t = readBoundedNumbers(json["t"]), .inputCount = inputCount};
    if (samples.x.size() != samples.t.size() * inputCount) {
        const QString factor = inputCount == 1 ? QString() : QString("%1 times ").arg(inputCount);
        json.throwError(
            QString("must have %1as many x as t values, not %2 and %3")
                .arg(factor, QString::number(samples.x.size()), QString::number(samples.t.size())));
    }
    return samples;
}

Values readBoundedNumbers(const JsonNode& json) {
    Values values = json.toNumbers();
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > maxAbsValue; })) {
        json.throwError("must contain only numbers from -1e100 to 1e100");
    }
    return values;
}

void checkLevelIndex(const JsonNode& json, const InputColumn& input, double value) {
    if (input.isCategorical() &&
        (value < 0 || value >= static_cast<double>(input.levels.size()) || value != std::floor(value))) {
        json.throwError(QString("must give the input “%1” a level index from 0 to %2, not %3")
                            .arg(QString::fromStdString(input.name), QString::number(input.levels.size() - 1),
                                 QString::number(value)));
    }
}

} // namespace basislab
