#pragma once

#include "app/command_line.h"
#include "core/base/dataset.h"

namespace basislab {

bool hasTableFile(const CommandLine& commandLine);

/// Reads the table that `commandLine` names, with its test and validation files, and prints the reader's
/// notes.
Dataset readDataset(const CommandLine& commandLine);

/// Reads `inputs` from each row of the table at `path`, and prints the reader's notes. The targets are 0.
Samples readPredictionInputs(const QString& path, const std::vector<InputColumn>& inputs);

/// Throws UsageError if `outputPath` is one of the tables that `commandLine` reads.
void rejectTableAsOutput(const CommandLine& commandLine, const QString& outputPath);

} // namespace basislab
