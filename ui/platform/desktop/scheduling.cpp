#include "ui/platform/scheduling.h"

#ifdef __linux__
#include <unistd.h>
#endif

namespace basislab::platform {
namespace {

/// Lowers the calling thread's priority, so that workers do not starve the GUI thread. Does nothing outside
/// Linux, since only there does nice() affect a single thread.
void lowerThreadPriority() {
#ifdef __linux__
    [[maybe_unused]] const int niceness = nice(8);
#endif
}

} // namespace

Runner makeRunner() {
    return Runner(std::chrono::milliseconds(120), lowerThreadPriority);
}

std::chrono::milliseconds getTimeSliceDuration() {
    return std::chrono::milliseconds(100);
}

std::chrono::milliseconds getMaxRepaintDelay() {
    return std::chrono::milliseconds(16);
}

} // namespace basislab::platform
