#include "core/scene/point_editing.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/terms.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {

int setPointRow(Scene& scene, int index, const Values& row) {
    Data& data = scene.data;
    if (index < data.getPointCount()) {
        index = data.replacePoint(index, row);
    } else {
        if (data.getPointCount() == 0 && data.getInputCount() == 1) {
            // The new points are unrelated to the true function.
            scene.removeTruth();
        }
        data.addFixedPoint(row.front(), row.back(), {row.begin() + 1, row.end() - 1});
    }
    if (!data.hasTruth()) {
        data.domain = data.domain.withValuesIncluded({row.data(), 1});
    }
    return index;
}

Values getPointRow(const Samples& points, int index) {
    Values row = points.slice(index, 1).x;
    row.push_back(points.t.at(index));
    return row;
}

PointColumns::PointColumns(const Data& data) {
    const std::vector<InputColumn> inputs = data.getInputs();
    for (int d = 0; d < std::ssize(inputs); ++d) {
        columns_.push_back({.name = getInputName(inputs, d), .levels = inputs[d].levels});
    }
    columns_.push_back({.name = data.getTargetName()});
}

std::string PointColumns::formatCell(int columnIndex, double value) const {
    if (isCategorical(columnIndex)) {
        return columns_[columnIndex].levels.at(std::lround(value));
    }
    constexpr int maxExactDigitCount = 12;
    const std::string longText = formatRounded(value, maxExactDigitCount);
    return parseNumber(longText) == value ? longText : formatRounded(value, std::abs(value) < 100 ? 4 : 7);
}

double PointColumns::parseCell(int columnIndex, const std::string& text) const {
    const InputColumn& column = columns_.at(columnIndex);
    if (column.isCategorical()) {
        const auto level = std::ranges::find(column.levels, text);
        if (level == column.levels.end()) {
            throw InputError(std::format("{} must be one of {}, not “{}”.", column.name,
                                         joinText(column.levels, ", "), text));
        }
        return static_cast<double>(level - column.levels.begin());
    }
    const std::optional<double> value = parseNumber(text);
    if (!value) {
        throw InputError(std::format(
            "{} must be a number, such as 2.5 or 2,5, not “{}”.{}", column.name, text,
            hasAmbiguousComma(text) ? " The comma could mark thousands or decimals: omit it, or use a point."
                                    : ""));
    }
    if (std::abs(*value) > maxAbsValue) {
        throw InputError(std::format("{} must be within ±1e100, not {}.", column.name, text));
    }
    return *value;
}

} // namespace basislab
