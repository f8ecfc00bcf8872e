#include "core/base/thread_pool.h"

#include <algorithm>

namespace basislab {

ThreadPool::ThreadPool(int threadCount) {
    threads_.reserve(threadCount);
    for (int i = 0; i < threadCount; ++i) {
        threads_.emplace_back([this] { runWorkerLoop(); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        isStopping_ = true;
    }
    taskQueued_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

ThreadPool& ThreadPool::getGlobalInstance() {
    static ThreadPool pool(std::max(1, static_cast<int>(std::thread::hardware_concurrency())) - 1);
    return pool;
}

void ThreadPool::run(const std::function<void()>& callback, int maxWorkerCount) {
    Task task{callback, std::min(maxWorkerCount, static_cast<int>(threads_.size()))};
    if (task.requestedWorkerCount <= 0) {
        callback();
        return;
    }
    std::unique_lock lock(mutex_);
    tasks_.push_back(&task);
    lock.unlock();
    taskQueued_.notify_all();
    callback();
    lock.lock();
    tasks_.remove(&task);
    workerFinished_.wait(lock, [&] { return task.activeWorkerCount == 0; });
}

void ThreadPool::runWorkerLoop() {
    std::unique_lock lock(mutex_);
    while (true) {
        taskQueued_.wait(lock, [this] { return isStopping_ || !tasks_.empty(); });
        if (isStopping_) {
            return;
        }
        Task& task = *tasks_.front();
        ++task.activeWorkerCount;
        if (--task.requestedWorkerCount == 0) {
            tasks_.pop_front();
        }
        lock.unlock();
        task.callback();
        lock.lock();
        --task.activeWorkerCount;
        workerFinished_.notify_all();
    }
}

} // namespace basislab
