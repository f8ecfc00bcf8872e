#pragma once

// Points as rows of text. A row has a column for each input, followed by the target.

#include "core/scene/scene.h"

namespace basislab {

/// Replaces the point at `index` with `row`, or appends `row` if `index` is the point count. Without a true
/// function, the domain is extended to contain the point. Returns the point's new index.
int setPointRow(Scene& scene, int index, const Values& row);

Values getPointRow(const Samples& points, int index);

/// The names and value types of the columns.
class PointColumns {
public:
    explicit PointColumns(const Data& data);

    int count() const { return static_cast<int>(columns_.size()); }
    const std::string& getName(int columnIndex) const { return columns_.at(columnIndex).name; }
    bool isCategorical(int columnIndex) const { return columns_.at(columnIndex).isCategorical(); }
    /// Returns the level's name, or else the number: exact if that is short, and otherwise rounded.
    std::string formatCell(int columnIndex, double value) const;
    /// Throws InputError if `text` is not a level of a categorical column, or a number of a numeric one.
    double parseCell(int columnIndex, const std::string& text) const;

    bool operator==(const PointColumns&) const = default;

private:
    std::vector<InputColumn> columns_;
};

} // namespace basislab
