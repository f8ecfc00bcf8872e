#pragma once

#include "app/command_line.h"

namespace basislab {

struct ExportPlan;

Command makeWindowCommand();
Command makeFitCommand();
Command makeExportCommand();
/// Runs `plan` with the output file `path`, and prints its notes and warnings.
void runExportPlan(ExportPlan plan, const QString& path);
/// Returns the options of `export` that write a lesson handout.
QList<QCommandLineOption> makeHandoutOptions();
void writeHandout(const CommandLine& commandLine);
/// Returns the options of `export` that write a homework copy.
QList<QCommandLineOption> makeHomeworkOptions();
void writeHomework(const CommandLine& commandLine);
Command makeGradeCommand();
Command makeLessonsCommand();

/// Returns the command called `name`, or the window command if there is none.
const Command& findCommand(QAnyStringView name);

QString formatHelp();

} // namespace basislab
