#include "ui/export/csv.h"

#include "core/base/number_text.h"
#include "core/commands/commands.h"
#include "core/io/csv_cell.h"

#include <algorithm>
#include <climits>
#include <format>
#include <map>

namespace basislab {
namespace {

std::size_t countRows(const Column& column) {
    return std::max(column.values.size(), column.texts.size());
}

std::string formatCsvCell(const Column& column, std::size_t row) {
    if (row < column.texts.size()) {
        return escapeCsvCell(column.texts[row]);
    }
    return row < column.values.size() && std::isfinite(column.values[row]) ? formatExact(column.values[row])
                                                                           : "";
}

/// Returns the column header for `note`. Commas are removed, for parsers that do not support quoting.
std::string formatNoteHeader(const std::string& note) {
    QString text = sanitizeLine(note, INT_MAX);
    return "note: " + text.replace(", ", " – ").remove(',').toStdString();
}

std::vector<Column> collectCsvColumns(const Scene& scene, Cache& cache, ExportOptions options,
                                      std::vector<std::string>* notes) {
    options.sweep.reset();
    const Page page = composePage(scene, cache, options);
    std::vector<Column> columns;
    std::map<std::string, int> nameCounts;
    std::size_t rowCount = 0;
    for (const Page::Cell& cell : page.cells) {
        for (Column& column : cell.figure.getColumns ? cell.figure.getColumns() : std::vector<Column>()) {
            const std::string name = options.view ? column.name : cell.view->name + "." + column.name;
            // A column name from the user's table may equal a built-in name, so duplicates get a numeric
            // suffix.
            const int nameCount = ++nameCounts[name];
            rowCount = std::max(rowCount, countRows(column));
            column.name = nameCount == 1 ? name : std::format("{} ({})", name, nameCount);
            columns.push_back(std::move(column));
        }
    }
    for (const std::string& note : collectNotes({&page, 1})) {
        columns.push_back({formatNoteHeader(note), Values(rowCount, 1)});
        if (notes != nullptr && !std::ranges::contains(*notes, note)) {
            notes->push_back(note);
        }
    }
    return columns;
}

void appendRows(QByteArray& text, const std::vector<std::string>& names, const std::vector<Column>& columns,
                const std::string& rowPrefix) {
    std::vector<const Column*> orderedColumns(names.size());
    std::size_t rowCount = 0;
    for (const Column& column : columns) {
        orderedColumns[std::ranges::find(names, column.name) - names.begin()] = &column;
        rowCount = std::max(rowCount, countRows(column));
    }
    for (std::size_t row = 0; row < rowCount; ++row) {
        throwIfCancelled();
        text += rowPrefix;
        for (const Column* column : orderedColumns) {
            text += column ? formatCsvCell(*column, row) : "";
            text += ',';
        }
        text.back() = '\n';
    }
}

} // namespace

QByteArray encodeCsv(const Scene& scene, Cache& cache, const ExportOptions& options,
                     std::vector<std::string>* notes) {
    std::vector<std::pair<std::string, std::vector<Column>>> blocks;
    if (options.sweep) {
        for (const ParameterValue& value : options.sweep->values) {
            const std::string text = formatValue(value);
            blocks.emplace_back((std::holds_alternative<double>(value) ? text : escapeCsvCell(text)) + ",",
                                collectCsvColumns(applySweepValue(scene, *options.sweep, value, cache), cache,
                                                  options, notes));
        }
    } else {
        blocks.emplace_back("", collectCsvColumns(scene, cache, options, notes));
    }
    std::vector<std::string> names;
    QByteArray text =
        QByteArray::fromStdString(options.sweep ? "swept_" + options.sweep->parameter->key + "," : "");
    for (const auto& [rowPrefix, columns] : blocks) {
        for (const Column& column : columns) {
            if (!std::ranges::contains(names, column.name)) {
                names.push_back(column.name);
                text += escapeCsvCell(column.name) + ",";
            }
        }
    }
    text.chop(1);
    text += '\n';
    for (const auto& [rowPrefix, columns] : blocks) {
        appendRows(text, names, columns, rowPrefix);
    }
    return text;
}

std::string formatCoefficientsTsv(const Scene& scene, Cache& cache) {
    const std::vector<Column> columns =
        collectCsvColumns(scene, cache, {.view = &findView("coefficients")}, nullptr);
    std::vector<std::vector<std::string>> rows(1 + (columns.empty() ? 0 : countRows(columns.front())));
    for (const Column& column : columns) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row].push_back(row == 0 ? escapeCsvCell(column.name) : formatCsvCell(column, row - 1));
            std::ranges::replace(rows[row].back(), '\t', ' ');
        }
    }
    std::string text;
    for (const std::vector<std::string>& cells : rows) {
        text += joinText(cells, "\t") + '\n';
    }
    return text;
}

} // namespace basislab
