#include "app/table_source.h"

#include "core/features/terms.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/io/tables/table_import.h"
#include "core/io/tables/table_matching.h"

#include <QFileInfo>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

QString withOptionHint(const QString& message, std::optional<FormatField> field) {
    return field ? QString("%1 Choose with --%2 %3.")
                       .arg(message, getFormatSetting(*field).key, getFormatSetting(*field).valueSyntax)
                 : message;
}

TableFormat parseTableFormat(const CommandLine& commandLine) {
    TableFormat format;
    try {
        for (const FormatSetting& setting : getFormatSettings()) {
            if (commandLine.isSet(setting.key)) {
                format.setField(setting.field, commandLine.getValue(setting.key));
            }
        }
    } catch (const FormatError& error) {
        throw UsageError(withOptionHint(error.what(), error.field()));
    }
    return format;
}

/// Returns the indices of the columns that --terms names. The variable x denotes the first input, and not a
/// column named x, if --x-column is set or that column is `target`.
std::vector<int> findTermColumns(const CommandLine& commandLine, const Table& table,
                                 std::optional<int> target) {
    std::vector<std::string> names;
    for (const QString& name : table.columnNames()) {
        const bool isReserved = name == "x" && (commandLine.isSet("x-column") || target == std::ssize(names));
        names.push_back(isReserved ? "" : name.toStdString());
    }
    const std::vector<int> columns = findColumnsInTerms(commandLine.getValue("terms").toStdString(), names);
    if (target && std::ranges::contains(columns, *target)) {
        throw UsageError(
            QString("--terms uses “%1”, which is the target.").arg(table.columnNames()[*target]));
    }
    return columns;
}

/// Returns whether --terms uses x2 or a later input by its number.
bool usesNumberedInputs(const CommandLine& commandLine, const Table& table) {
    std::vector<std::string> names;
    for (qsizetype number = 2; number < table.columnNames().size(); ++number) {
        names.push_back(std::format("x{}", number));
    }
    return !findColumnsInTerms(commandLine.getValue("terms").toStdString(), names).empty();
}

ColumnChoice chooseTableColumns(const CommandLine& commandLine, const Table& table,
                                std::optional<int> targetIndex, const std::vector<int>& termColumns) {
    const QString inputColumnList = commandLine.getValue("x-column");
    const bool hasList = commandLine.isSet("x-column");
    if (!hasList && termColumns.empty()) {
        return usesNumberedInputs(commandLine, table) ? table.chooseAllInputs(targetIndex)
                                                      : table.chooseColumns({}, targetIndex);
    }
    const bool usesAllColumns =
        inputColumnList == "all" && !table.columnNames().contains(inputColumnList, Qt::CaseInsensitive);
    std::vector<int> inputs;
    if (usesAllColumns) {
        const ColumnChoice allColumns = table.chooseAllInputs(targetIndex);
        inputs = allColumns.getInputs();
        targetIndex = allColumns.t;
    } else if (hasList) {
        inputs = table.findColumns(inputColumnList);
    }
    for (const int column : termColumns) {
        if (!std::ranges::contains(inputs, column)) {
            inputs.push_back(column);
        }
    }
    ColumnChoice columns = table.chooseInputs(inputs, targetIndex);
    columns.usesAllColumns = usesAllColumns;
    return columns;
}

void printColumnNotice(const Table& table, const TablePoints& points) {
    const auto describeColumn = [](int column, const QString& name) {
        return std::format("column {}{}", column + 1,
                           name.isEmpty() ? "" : " (" + name.simplified().toStdString() + ")");
    };
    const std::string target = describeColumn(points.columns.t, points.tName);
    if (points.inputs.size() > 1) {
        printNotice(std::format("There are {} inputs, and t is {}.", points.inputs.size(), target));
    } else if (table.columnNames().size() > 2 || points.tName.compare("x", Qt::CaseInsensitive) == 0) {
        printNotice(
            std::format("x is {} and t is {}.", describeColumn(points.columns.x, points.getXName()), target));
    }
}

TablePoints readTrainingRows(const CommandLine& commandLine, const Table& table) {
    const std::optional<int> target = commandLine.isSet("t-column")
                                          ? std::optional(table.findColumn(commandLine.getValue("t-column")))
                                          : std::nullopt;
    const std::vector<int> termColumns = findTermColumns(commandLine, table, target);
    TablePoints points = table.read(chooseTableColumns(commandLine, table, target, termColumns));
    // The terms use the header's names, without the units that the cells add.
    const std::vector<int> inputColumns = points.columns.getInputs();
    for (std::size_t d = 0; d < inputColumns.size(); ++d) {
        if (std::ranges::contains(termColumns, inputColumns[d])) {
            points.inputs[d].name = table.columnNames()[inputColumns[d]].toStdString();
        }
    }
    return points;
}

Samples printNotesAndTakeRows(MatchedRows rows) {
    for (const QString& note : rows.notes) {
        printNotice(note);
    }
    return std::move(rows.samples);
}

} // namespace

bool hasTableFile(const CommandLine& commandLine) {
    const QString file = commandLine.getFilePath();
    return !file.isEmpty() && !isSceneFile(file) && !isLessonFile(file);
}

Dataset readDataset(const CommandLine& commandLine) {
    const TableFormat format = parseTableFormat(commandLine);
    try {
        const Table table = Table::open(commandLine.getFilePath(), format);
        TablePoints points = readTrainingRows(commandLine, table);
        const auto readFileOption = [&](const QString& option) {
            return commandLine.isSet(option)
                       ? readMatchingRows(commandLine.getValue(option), table, points, format)
                       : MatchedRows();
        };
        MatchedRows validationRows = readFileOption("validation-file");
        MatchedRows testRows = readFileOption("test-file");
        printColumnNotice(table, points);
        for (const TableNote& note : points.notes) {
            printNotice(withOptionHint(note.text, note.field));
        }
        TableImport import = makeTableImport(std::move(points));
        if (!import.statusMessage.empty()) {
            printNotice(import.statusMessage);
        }
        import.points.validation = printNotesAndTakeRows(std::move(validationRows));
        import.points.test = printNotesAndTakeRows(std::move(testRows));
        return std::move(import.points);
    } catch (const FormatError& error) {
        throw InputError(withOptionHint(error.what(), error.field()).toStdString());
    }
}

Samples readPredictionInputs(const QString& path, const std::vector<InputColumn>& inputs) {
    return printNotesAndTakeRows(readInputRows(path, inputs));
}

void rejectTableAsOutput(const CommandLine& commandLine, const QString& outputPath) {
    const QFileInfo output(outputPath);
    for (const auto& [path, description] :
         {std::pair{hasTableFile(commandLine) ? commandLine.getFilePath() : QString(), "input table"},
          {commandLine.getValue("test-file"), "test file"},
          {commandLine.getValue("validation-file"), "validation file"}}) {
        if (output.exists() && output == QFileInfo(path)) {
            throw UsageError(QString("The output file “%1” is the %2, which would be overwritten.")
                                 .arg(outputPath, description));
        }
    }
}

} // namespace basislab
