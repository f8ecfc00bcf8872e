#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace basislab {

/// Worker threads for parallel loops. The calling thread also runs the loop, so it completes even if all
/// workers are busy.
class ThreadPool {
public:
    explicit ThreadPool(int threadCount);
    ~ThreadPool();

    /// Returns the process-wide pool, which has one thread fewer than there are cores.
    static ThreadPool& getGlobalInstance();

    /// Calls `callback` on this thread, and concurrently on up to `maxWorkerCount` workers as they become
    /// idle. Returns when all calls have returned. `callback` must not throw.
    void run(const std::function<void()>& callback, int maxWorkerCount);

private:
    struct Task {
        const std::function<void()>& callback;
        int requestedWorkerCount;
        int activeWorkerCount = 0;
    };

    void runWorkerLoop();

    std::mutex mutex_;
    std::condition_variable taskQueued_;
    std::condition_variable workerFinished_;
    std::list<Task*> tasks_; ///< Tasks that need more workers, oldest first.
    bool isStopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace basislab
