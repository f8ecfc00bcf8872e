#include "app/command_line.h"

#include "core/base/number_text.h"
#include "core/io/tables/table_format.h"
#include "core/scene/parameter.h"

#include <iostream>

namespace basislab {
namespace {

/// Expands a boolean option without a value, such as --standardize, to --standardize=on.
void expandBooleanOptions(QStringList& arguments) {
    for (const Parameter& parameter : getParameters()) {
        const QString option = QString::fromStdString("--" + parameter.key);
        for (qsizetype i = 0; parameter.type == ParameterType::toggle && i < arguments.size(); ++i) {
            if (arguments[i] == option &&
                !std::holds_alternative<bool>(parameter.parse(arguments.value(i + 1).toStdString()))) {
                arguments[i] += "=on";
            }
        }
    }
}

} // namespace

QList<QCommandLineOption> makeTableOptions() {
    QList<QCommandLineOption> options{
        {"x-column",
         "The table's inputs: names, or numbers from 1, with commas between. With all, every usable "
         "column but the target. A text column becomes an indicator for each level but the first.",
         "A,B,…|all"},
        {"t-column", "The table's column of t.", "COLUMN"},
        {"test-file", "A table with the same columns, which gives the test error.", "FILE"},
        {"validation-file", "A table with the same columns, which replaces the folds of cross-validation.",
         "FILE"},
    };
    for (const FormatSetting& setting : getFormatSettings()) {
        options.append({setting.key, setting.help, setting.valueSyntax});
    }
    return options;
}

QList<QCommandLineOption> makeSourceOptions() {
    return {
        {"lesson", "Start from a lesson that comes with the program.", "ID"},
        {"step", "The lesson's step, from 1.", "K"},
        {"tab",
         "The views of a tab: fit, complexity, bias-variance, compare, weight-space, penalties or evidence.",
         "NAME"},
        {"maximize-evidence", "Set α and β to the values that maximize the evidence."},
    };
}

CommandLine::CommandLine(const Command& command, QStringList arguments) {
    if (!command.name.isEmpty()) {
        arguments.removeAt(1);
    }
    expandBooleanOptions(arguments);
    parser_->addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version")});
    parser_->addOptions(makeSourceOptions() + makeTableOptions() + command.options);
    for (const Parameter& parameter : getParameters()) {
        parser_->addOption({QString::fromStdString(parameter.key), {}, "VALUE"});
    }
    if (!parser_->parse(arguments)) {
        throw UsageError(parser_->errorText() + " See basislab --help.");
    }
    if (const QStringList files = parser_->positionalArguments();
        files.size() > 1 && !command.acceptsSeveralFiles) {
        throw UsageError(QString("Expected at most one file, not %1. The command must be the first argument. "
                                 "See basislab --help.")
                             .arg(files.join(" and ")));
    }
}

void CommandLine::rejectOtherOptions(const QStringList& allowedOptions, const QString& subject) const {
    for (const QString& option : getOptionNames()) {
        if (!allowedOptions.contains(option)) {
            throw UsageError(QString("--%1 does not apply to %2.").arg(option, subject));
        }
    }
}

void CommandLine::rejectOptionPair(const QString& firstOption, const QString& secondOption) const {
    if (isSet(firstOption) && isSet(secondOption)) {
        throw UsageError(QString("Specify --%1 or --%2, not both.").arg(firstOption, secondOption));
    }
}

double CommandLine::getNumber(const QString& option) const {
    if (const auto number = parseNumber(getValue(option).toStdString())) {
        return *number;
    }
    throw UsageError(QString("--%1 must be a number, not “%2”.").arg(option, getValue(option)));
}

void printNotice(QAnyStringView text) {
    std::cerr << "basislab: " << text.toString().toStdString() << '\n';
}

} // namespace basislab
