#include "core/io/scenes/points_json.h"

#include "core/io/scenes/dataset_json.h"

#include <algorithm>

namespace basislab {
namespace {

QJsonValue manualPointsToJson(const ManualPoints& points) {
    QJsonArray array;
    for (const ManualPoint& point : points) {
        QJsonObject entry{{"x", point.x}, {"ticket", qint64{point.noiseIndex}}};
        entry["t"] = point.t ? QJsonValue(*point.t) : QJsonValue(QJsonValue::Undefined);
        if (!point.otherInputs.empty()) {
            entry["other_x"] = toJsonArray(point.otherInputs);
        }
        array << entry;
    }
    return array;
}

ManualPoints manualPointsFromJson(const JsonNode& json) {
    ManualPoints points;
    for (const JsonNode& point : json.getItems()) {
        point.checkKeys({"x", "t", "ticket", "other_x"});
        const qint64 noiseIndex =
            point["ticket"].exists() ? point["ticket"].toInteger(0, 1 << 30) : std::ssize(points);
        points.append({point["x"].toNumber(),
                       point["t"].exists() ? std::optional(point["t"].toNumber()) : std::nullopt,
                       static_cast<std::uint32_t>(noiseIndex), readBoundedNumbers(point["other_x"])});
    }
    return points;
}

/// Returns the index of `points` in `pool`, and appends them first if they are absent.
template <class Points>
qint64 findOrAppend(std::vector<Shared<Points>>& pool, const Shared<Points>& points) {
    const qint64 index = std::ranges::find(pool, points) - pool.begin();
    if (index == std::ssize(pool)) {
        pool.push_back(points);
    }
    return index;
}

template <class Points>
Shared<Points> readOrResolvePoints(const JsonNode& json, std::vector<Shared<Points>>& pool,
                                   Points (*parsePoints)(const JsonNode&)) {
    if (!json.value().isDouble()) {
        const qint64 index = findOrAppend(pool, Shared<Points>(parsePoints(json)));
        return pool[index];
    }
    if (pool.empty()) {
        json.throwError("refers to shared points, but the file has none");
    }
    return pool[json.toInteger(0, std::ssize(pool) - 1)];
}

/// Returns the indices of the removed points that remain in the file, renumbered without `omittedRows`.
Values reindexRemovedPoints(const Data& data, const std::vector<int>& omittedRows) {
    Values indices;
    for (const int index : *data.removedIndices) {
        const auto it = std::ranges::lower_bound(omittedRows, index);
        if (it == omittedRows.end() || *it != index) {
            indices.push_back(static_cast<double>(index - (it - omittedRows.begin())));
        }
    }
    return indices;
}

/// Returns the indices of the table rows that the file omits: all removed rows if `sharedPoints` is null.
std::vector<int> listOmittedRows(const Data& data, SharedPoints* sharedPoints) {
    if (*data.table == Dataset()) {
        return {};
    }
    SharedPoints localPoints;
    localPoints.addScene(data);
    SharedPoints& filePoints = sharedPoints ? *sharedPoints : localPoints;
    return filePoints.omittedRows.at(findOrAppend(filePoints.tables, data.table));
}

void checkManualLevels(const JsonNode& json, const Data& data) {
    const std::vector<InputColumn>& inputs = data.table->inputs;
    for (const ManualPoint& point : *data.manualPoints) {
        checkLevelIndex(json, inputs.front(), point.x);
        for (std::size_t d = 1; d < inputs.size(); ++d) {
            if (d <= point.otherInputs.size()) {
                checkLevelIndex(json, inputs[d], point.otherInputs[d - 1]);
            } else if (inputs[d].isCategorical()) {
                json.throwError(QString("must give the input “%1” a level index in “other_x”")
                                    .arg(QString::fromStdString(inputs[d].name)));
            }
        }
    }
}

} // namespace

int countOmittedRows(const Data& data, SharedPoints* sharedPoints, int rowCount) {
    const std::vector<int> omittedRows = listOmittedRows(data, sharedPoints);
    return static_cast<int>(std::ranges::lower_bound(omittedRows, rowCount) - omittedRows.begin());
}

void SharedPoints::addScene(const Data& data) {
    if (*data.table == Dataset()) {
        return;
    }
    std::vector<int> removedRows(data.removedIndices->begin(), data.removedIndices->end());
    std::erase_if(removedRows, [&](int index) { return index >= data.table->training.size(); });
    if (const qint64 index = findOrAppend(tables, data.table); index == std::ssize(omittedRows)) {
        omittedRows.push_back(std::move(removedRows));
    } else {
        std::erase_if(omittedRows[index],
                      [&](int row) { return !std::ranges::binary_search(removedRows, row); });
    }
}

QJsonObject sharedPointsToJson(const SharedPoints& sharedPoints) {
    QJsonArray tables;
    for (std::size_t index = 0; index < sharedPoints.tables.size(); ++index) {
        tables << datasetToJson(*sharedPoints.tables[index], sharedPoints.omittedRows.at(index));
    }
    QJsonArray manualPoints;
    for (const Shared<ManualPoints>& points : sharedPoints.manualPoints) {
        manualPoints << manualPointsToJson(*points);
    }
    return {{"tables", tables}, {"hand_made", manualPoints}};
}

SharedPoints sharedPointsFromJson(const JsonNode& json) {
    json.checkKeys({"tables", "hand_made"});
    SharedPoints sharedPoints;
    for (const JsonNode& table : json["tables"].getItems()) {
        sharedPoints.tables.emplace_back(datasetFromJson(table));
    }
    for (const JsonNode& points : json["hand_made"].getItems()) {
        sharedPoints.manualPoints.emplace_back(manualPointsFromJson(points));
    }
    return sharedPoints;
}

QJsonObject pointsToJson(const Data& data, SharedPoints* sharedPoints) {
    const std::vector<int> omittedRows = listOmittedRows(data, sharedPoints);
    QJsonObject points{{"generated", data.generatedCount},
                       {"removed", toJsonArray(reindexRemovedPoints(data, omittedRows))}};
    if (*data.table != Dataset()) {
        points["table"] = sharedPoints ? QJsonValue(findOrAppend(sharedPoints->tables, data.table))
                                       : datasetToJson(*data.table, omittedRows);
    }
    if (!data.manualPoints->empty()) {
        points["hand_made"] = sharedPoints
                                  ? QJsonValue(findOrAppend(sharedPoints->manualPoints, data.manualPoints))
                                  : manualPointsToJson(*data.manualPoints);
    }
    return points;
}

void readPoints(const JsonNode& json, Data& data, SharedPoints& sharedPoints) {
    json.checkKeys({"generated", "removed", "hand_made", "table"});
    data.table = readOrResolvePoints(json["table"], sharedPoints.tables, datasetFromJson);
    data.manualPoints =
        readOrResolvePoints(json["hand_made"], sharedPoints.manualPoints, manualPointsFromJson);
    checkManualLevels(json["hand_made"], data);
    data.generatedCount =
        json["generated"].exists() ? json["generated"].toInteger(0, 2 * maxGeneratedPointCount) : 0;
    ChunkedList<int> removedIndices;
    for (const JsonNode& item : json["removed"].getItems()) {
        removedIndices.append(item.toInteger(removedIndices.empty() ? 0 : removedIndices.back() + 1,
                                             data.table->training.size() + data.generatedCount - 1));
    }
    data.removedIndices = std::move(removedIndices);
}

} // namespace basislab
