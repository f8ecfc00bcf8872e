#include "ui/files/import_parse_state.h"

#include "core/base/number_text.h"
#include "core/io/tables/table_matching.h"

#include <QRegularExpression>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

QStringList splitFirstLines(const QByteArray& text) {
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    return QString::fromUtf8(text.left(1 << 16)).split(lineEnd).mid(0, 200);
}

} // namespace

void ImportParseState::parse() {
    const TableFormat userFormat = format;
    try {
        if (!table) {
            parseTable();
        }
        format = table->format();
        parsePoints(userFormat);
    } catch (const FormatError& error) {
        notes = {{error.what(), error.field()}};
    } catch (const InputError& error) {
        notes = {{error.what()}};
    }
}

void ImportParseState::parseTable() {
    if (loadBytes) {
        bytes = loadBytes();
        loadBytes = {};
    }
    sheets = readSheetNames(bytes);
    // `lines` is set before decoding, so that the preview can display it if TableText throws.
    lines = sheets.isEmpty() && !bytes.left(1024).contains('\0') ? splitFirstLines(bytes) : QStringList();
    TableText text(bytes, format);
    format = text.format;
    lines = splitFirstLines(text.utf8);
    table.emplace(std::move(text));
}

ColumnChoice ImportParseState::chooseColumns() {
    const auto isColumn = [&](int column) { return column >= 0 && column < table->columnNames().size(); };
    if (!columns || !isColumn(columns->target) || !std::ranges::all_of(columns->inputs, isColumn)) {
        columns = {.inputs = {0}, .target = 1}; // The fallback if no column pair is detected.
        return table->chooseColumns();
    }
    return columns->usesAllColumns ? table->chooseAllInputs(columns->target)
                                   : table->chooseInputs(columns->inputs, columns->target);
}

void ImportParseState::storeSelection(const ColumnChoice& choice) {
    columns = {.inputs = choice.getInputs(), .target = choice.t, .usesAllColumns = choice.usesAllColumns};
}

void ImportParseState::parsePoints(const TableFormat& userFormat) {
    const ColumnChoice choice = chooseColumns();
    storeSelection(choice);
    TablePoints points = table->read(choice);
    storeSelection(points.columns);
    format = points.format;
    format.decimalMark = format.decimalMark.value_or('.');
    notes = points.notes;
    summaryLines = points.summaryLines;
    rowCount = points.samples.size();
    if (sets.testRowCount >= rowCount) {
        throw InputError(std::format("A test set of {} leaves none to fit: the table has {}.",
                                     formatCount(sets.testRowCount, "row"), formatCount(rowCount)));
    }
    const auto readSet = [&](const QString& path) {
        MatchedRows rows =
            path.isEmpty() ? MatchedRows() : readMatchingRows(path, *table, points, userFormat);
        for (const QString& note : rows.notes) {
            notes.append({.text = note});
        }
        return std::move(rows.samples);
    };
    Samples validationRows = readSet(sets.validationPath);
    Samples testRows = readSet(sets.testPath);
    import = makeTableImport(std::move(points));
    import->points.validation = std::move(validationRows);
    import->points.test = std::move(testRows);
    if (sets.testRowCount > 0) {
        import->trainingRowCount = rowCount - sets.testRowCount;
    }
}

} // namespace basislab
