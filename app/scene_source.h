#pragma once

#include "app/command_line.h"
#include "core/base/cache.h"
#include "ui/session/document_snapshot.h"

namespace basislab {

/// Loads the file or lesson that `commandLine` names, if any, and applies its settings.
DocumentSnapshot loadSource(const CommandLine& commandLine, Cache& cache);

} // namespace basislab
