#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>

namespace basislab {

/// Thrown by throwIfCancelled() to abort a cancelled job.
class CancelledError : public std::exception {};

/// The cancellation state and progress of a job, shared with the thread that waits for it.
struct Progress {
    std::atomic<bool> isCancelled = false;
    /// A job that is still running at this time counts as cancelled.
    std::atomic<std::chrono::steady_clock::time_point> deadline =
        std::chrono::steady_clock::time_point::max();
    std::atomic<double> fraction = 0;
    /// If false, parallelFor runs on the calling thread only.
    bool mayUseThreads = true;
};

/// For its lifetime, throwIfCancelled() on this thread reads and updates `progress`.
class ProgressScope {
public:
    explicit ProgressScope(Progress* progress);
    ~ProgressScope();
    ProgressScope(const ProgressScope&) = delete;
    ProgressScope& operator=(const ProgressScope&) = delete;

private:
    Progress* outerProgress_;
};

/// Throws CancelledError if the current job is cancelled. Long loops call it every few milliseconds. It does
/// nothing outside a ProgressScope.
void throwIfCancelled();
/// Like throwIfCancelled(), and also sets Progress::fraction to `fraction`, except inside parallelFor, which
/// reports its own progress.
void throwIfCancelled(double fraction);

/// Runs body(0) … body(taskCount − 1) on the calling thread and the shared ThreadPool, and rethrows the first
/// exception. Each call must write only the data of its index, so that results do not depend on the thread
/// count.
void parallelFor(int taskCount, const std::function<void(int)>& body);

/// Limits parallelFor to `threadLimit` threads; 0 means one per core.
void setMaxThreadCount(int threadLimit);

} // namespace basislab
