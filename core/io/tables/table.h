#pragma once

#include "core/base/dataset.h"
#include "core/io/tables/table_text.h"

#include <map>
#include <memory>
#include <optional>

namespace basislab {

namespace tables {
struct TableStructure;
} // namespace tables

constexpr int maxLevelCount = 20;

/// The columns to read from a table, as zero-based indices.
struct ColumnChoice {
    int x = 0; ///< The first input.
    int t = 1;
    std::vector<int> otherInputs;
    /// The columns that are read as text, each with its allowed levels. An empty list allows any level.
    std::map<int, std::vector<std::string>> levelsByColumn;
    /// If true, an input with more than `maxLevelCount` levels is omitted, and unused columns are reported.
    bool usesAllColumns = false;
    bool hasTarget = true; ///< If false, `t` is ignored and every target is 0.

    std::vector<int> getInputs() const;
    /// Sets `x` and `otherInputs` from `inputs`, which must not be empty.
    void setInputs(const std::vector<int>& inputs);
    bool usesColumn(int column) const;
};

struct TablePoints {
    Samples samples;
    ColumnChoice columns; ///< The columns that were read.
    /// Each input's name is its header text with its unit, or empty if there is no header.
    std::vector<InputColumn> inputs;
    QString tName;
    int missingRowCount = 0;
    /// The table's format, with the decimal mark and the date order set if they affected the values.
    TableFormat format;
    QList<TableNote> notes;
    std::vector<int> summaryLines; ///< The line numbers of the excluded summary rows, in ascending order.

    QString getXName() const { return QString::fromStdString(inputs.front().name); }
};

/// A text table or a worksheet. Invalid input throws an InputError that names the line and the cause. Copies
/// are cheap, and may be read on any thread.
class Table {
public:
    /// Loads the table at `path`, which may be a file or a pipe.
    static Table open(const QString& path, const TableFormat& userFormat = {});
    /// Detects the layout from the first rows. The remaining rows are parsed by read().
    explicit Table(QByteArray bytes, const TableFormat& userFormat = {});
    explicit Table(TableText text);

    /// The user's format, completed with the values detected in the first rows.
    const TableFormat& format() const;
    /// One name for each column, which is empty if the header has none.
    const QStringList& columnNames() const;
    /// The unparsed first rows, each with one cell for each column.
    const QList<QStringList>& previewRows() const;
    const QList<int>& previewLineNumbers() const;
    /// Returns whether `column` is hidden in the workbook. A hidden column is read only if the user chooses
    /// it.
    bool isColumnHidden(int column) const;
    /// Returns the index of a column, given its name or its one-based number.
    int findColumn(const QString& nameOrNumber) const;
    /// Returns the index of each column in the comma-separated `list`. A name that contains commas takes
    /// precedence over its parts.
    std::vector<int> findColumns(const QString& list) const;
    /// Chooses the most likely column for each of `x` and `t` that is unset.
    ColumnChoice chooseColumns(std::optional<int> x = {}, std::optional<int> t = {}) const;
    /// Returns a choice of `inputs`, with text columns as categorical, and of the target `t`. If `t` is
    /// unset, chooses the most likely target.
    ColumnChoice chooseInputs(const std::vector<int>& inputs, std::optional<int> t = {}) const;
    /// Like chooseInputs, with every column as an input except the target, row names, and empty and hidden
    /// columns.
    ColumnChoice chooseAllInputs(std::optional<int> t = {}) const;
    /// Parses `columns` from all rows. Returns at least one point, or throws InputError. Reports progress and
    /// can be cancelled.
    TablePoints read(ColumnChoice columns) const;

private:
    TableText text_;
    std::shared_ptr<const tables::TableStructure> layout_;
};

} // namespace basislab
