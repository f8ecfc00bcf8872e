#pragma once

#include "core/io/tables/table_layout.h"

namespace basislab::tables {

/// Thrown if a text column has more than `maxLevelCount` levels.
class LevelLimitError : public InputError {
public:
    LevelLimitError(int column, const QString& message)
        : InputError(message.toStdString()), column_(column) {}
    int column() const { return column_; }

private:
    int column_;
};

/// Parses a text column into the indices of its levels.
class LevelParser {
public:
    /// If `allowedLevels` is empty, the levels are collected from the cells.
    LevelParser(const TableStructure& layout, int column, std::vector<std::string> allowedLevels);

    /// Returns a cell of the type `missing` or `text`.
    Cell classifyCell(std::string_view text) const;
    /// Appends the level index of `text`. Throws InputError if `text` is not an allowed level, and
    /// LevelLimitError if the level count would exceed `maxLevelCount`.
    void appendCell(std::string_view text, int line);
    Values takeValues() { return std::move(values_); }
    /// Returns the levels that `values` use in sorted order, or else the allowed levels, and converts
    /// `values` to indices into them.
    std::vector<std::string> sortLevels(Values& values) const;

private:
    int column_;
    QString label_;
    QStringList missingMarks_;
    std::vector<std::string> levels_;
    bool hasFixedLevels_;
    Values values_;
};

} // namespace basislab::tables
