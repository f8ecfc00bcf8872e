#include "ui/platform/scheduling.h"

#include "ui/platform/web/bridge.h"

#include <deque>

namespace basislab::platform {
namespace {

/// Posts `job` as a separate browser task, so that input and painting can run between jobs. Qt would run its
/// whole queue in one task.
void postToBrowser(std::function<void()> job) {
    static std::deque<std::function<void()>> pendingJobs;
    static const JsValue runNextJob = makeJsFunction([](const JsValue&) {
        const auto nextJob = std::move(pendingJobs.front());
        pendingJobs.pop_front();
        nextJob();
    });
    pendingJobs.push_back(std::move(job));
    getHost().call<void>("post", runNextJob);
}

} // namespace

Runner makeRunner() {
    return Runner(postToBrowser, std::chrono::seconds(2));
}

std::chrono::milliseconds getTimeSliceDuration() {
    return std::chrono::milliseconds(30);
}

std::chrono::milliseconds getMaxRepaintDelay() {
    return std::chrono::milliseconds(0);
}

} // namespace basislab::platform
