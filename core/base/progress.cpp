#include "core/base/progress.h"

#include "core/base/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

namespace basislab {
namespace {

thread_local Progress* currentProgress = nullptr;
thread_local bool isInsideParallelFor = false;
std::atomic<int> maxThreadCount = 0;

} // namespace

ProgressScope::ProgressScope(Progress* progress) : outerProgress_(std::exchange(currentProgress, progress)) {}

ProgressScope::~ProgressScope() {
    currentProgress = outerProgress_;
}

void throwIfCancelled() {
    if (currentProgress != nullptr && (currentProgress->isCancelled ||
                                       std::chrono::steady_clock::now() > currentProgress->deadline.load())) {
        throw CancelledError();
    }
}

void throwIfCancelled(double fraction) {
    throwIfCancelled();
    if (currentProgress && !isInsideParallelFor) {
        currentProgress->fraction = fraction;
    }
}

void parallelFor(int taskCount, const std::function<void(int)>& body) {
    const bool isOutermost = !isInsideParallelFor;
    std::atomic<int> nextIndex = 0;
    std::exception_ptr firstException;
    std::once_flag exceptionFlag;
    const auto runIterations = [&, progress = currentProgress] {
        const ProgressScope scope(progress);
        const bool wasInside = std::exchange(isInsideParallelFor, true);
        try {
            for (int i = nextIndex++; i < taskCount; i = nextIndex++) {
                throwIfCancelled();
                if (progress && isOutermost) {
                    progress->fraction = static_cast<double>(i) / taskCount;
                }
                body(i);
            }
        } catch (...) {
            nextIndex = taskCount;
            std::call_once(exceptionFlag, [&] { firstException = std::current_exception(); });
        }
        isInsideParallelFor = wasInside;
    };
    if (isOutermost && (currentProgress == nullptr || currentProgress->mayUseThreads)) {
        const int threadCount = maxThreadCount > 0 ? std::min(taskCount, maxThreadCount.load()) : taskCount;
        ThreadPool::getGlobalInstance().run(runIterations, threadCount - 1);
    } else {
        runIterations();
    }
    if (firstException) {
        std::rethrow_exception(firstException);
    }
}

void setMaxThreadCount(int threadLimit) {
    maxThreadCount = threadLimit;
}

} // namespace basislab
