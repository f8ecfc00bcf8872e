#pragma once

#include "core/base/runner.h"

namespace basislab::platform {

/// Returns a Runner with a worker thread, on platforms that have threads.
Runner makeRunner();

/// Returns how long a slow analysis runs before it shows a partial result.
std::chrono::milliseconds getTimeSliceDuration();

/// Returns how long a repaint may wait for jobs. It is zero if jobs run on the GUI thread, where no timer
/// could end the wait.
std::chrono::milliseconds getMaxRepaintDelay();

} // namespace basislab::platform
