#pragma once

#include "core/base/input_error.h"

#include <QCommandLineParser>

#include <memory>

namespace basislab {

class CommandLine;

/// An error in the command-line arguments, independent of any file's content.
class UsageError : public InputError {
public:
    explicit UsageError(QAnyStringView message) : InputError(message.toString().toStdString()) {}
};

struct Command {
    QString name; ///< Empty for the window command.
    QString usage;
    QString summary;
    QList<QCommandLineOption> options; ///< The options other than those that define the scene.
    void (*run)(const CommandLine&);
    bool acceptsSeveralFiles = false;
};

/// Returns the options that select the scene's source, which are not in the parameter table.
QList<QCommandLineOption> makeSourceOptions();
/// Returns the options that control how a table is parsed.
QList<QCommandLineOption> makeTableOptions();

class CommandLine {
public:
    CommandLine(const Command& command, QStringList arguments);

    bool isSet(const QString& option) const { return parser_->isSet(option); }
    QString getValue(const QString& option) const { return parser_->value(option); }
    double getNumber(const QString& option) const;
    QStringList getOptionNames() const { return parser_->optionNames(); }
    bool hasOptions() const { return !getOptionNames().isEmpty(); }
    /// Returns the value of `option`, or an empty string if it is not set or the command does not define it.
    QString findValue(const QString& option) const {
        return getOptionNames().contains(option) ? getValue(option) : QString();
    }
    QString getFilePath() const { return parser_->positionalArguments().value(0); }
    QStringList getFilePaths() const { return parser_->positionalArguments(); }
    /// Throws UsageError, which names `subject`, if an option outside `allowedOptions` is set.
    void rejectOtherOptions(const QStringList& allowedOptions, const QString& subject) const;
    /// Throws UsageError if both options are set.
    void rejectOptionPair(const QString& firstOption, const QString& secondOption) const;

private:
    std::unique_ptr<QCommandLineParser> parser_ = std::make_unique<QCommandLineParser>();
};

/// Writes a line to standard error, after the program's name.
void printNotice(QAnyStringView text);

} // namespace basislab
