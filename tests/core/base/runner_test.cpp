#include "core/base/cache.h"
#include "core/base/runner.h"
#include "core/base/thread_pool.h"
#include "tests/support/testing.h"

#include <future>
#include <latch>
#include <stdexcept>

using namespace basislab;
using namespace std::chrono_literals;

class RunnerTest : public QObject {
    Q_OBJECT

    /// Signals `startSignal`, and loops until the job is cancelled.
    static int runUntilCancelled(std::promise<void>& startSignal) {
        startSignal.set_value();
        while (true) {
            parallelFor(100, [](int) { std::this_thread::yield(); });
        }
    }

private slots:
    void shortJobFinishesAndOnlyNewestIsQueued() {
        std::promise<void> startSignal;
        std::promise<void> resumeSignal;
        std::promise<void> endSignal;
        std::vector<int> completedJobs;
        Runner runner(1h);
        runner.submit([&] {
            startSignal.set_value();
            resumeSignal.get_future().wait();
            throwIfCancelled();
            completedJobs.push_back(0);
        });
        startSignal.get_future().wait();
        for (const int job : {1, 2, 3}) {
            runner.submit([&, job] {
                completedJobs.push_back(job);
                endSignal.set_value();
            });
        }
        resumeSignal.set_value();
        QCOMPARE(endSignal.get_future().wait_for(1min), std::future_status::ready);
        QCOMPARE(completedJobs, (std::vector{0, 3}));
    }

    void newJobCancelsLongJob() {
        std::promise<void> startSignal;
        std::promise<void> newJobSignal;
        Runner runner(1ms);
        runner.submit([&] { runUntilCancelled(startSignal); });
        startSignal.get_future().wait();
        runner.submit([&] { newJobSignal.set_value(); });
        QCOMPARE(newJobSignal.get_future().wait_for(1min), std::future_status::ready);
    }

    void withAnEventLoopOnlyTheNewestJobRunsAndOnThisThread() {
        std::vector<std::function<void()>> events;
        std::vector<int> completedJobs;
        std::vector<std::thread::id> threadIds(200);
        Runner runner([&](std::function<void()> callback) { events.push_back(std::move(callback)); });
        for (const int job : {1, 2, 3}) {
            runner.submit([&, job] {
                parallelFor(200, [&](int i) {
                    std::this_thread::sleep_for(50us);
                    threadIds[i] = std::this_thread::get_id();
                });
                completedJobs.push_back(job);
            });
        }
        QVERIFY(completedJobs.empty());
        for (const auto& event : events) {
            event();
        }
        QCOMPARE(completedJobs, std::vector{3});
        QVERIFY(threadIds == std::vector(200, std::this_thread::get_id()));
    }

    void postedJobIsSkippedAfterCancelOrDestruction() {
        std::function<void()> event;
        int runCount = 0;
        auto runner =
            std::make_unique<Runner>([&](std::function<void()> callback) { event = std::move(callback); });
        runner->submit([&] { ++runCount; });
        runner->cancel();
        event();
        QCOMPARE(runCount, 0);
        runner->submit([&] {
            throwIfCancelled();
            ++runCount;
        });
        event();
        QCOMPARE(runCount, 1);
        runner->submit([&] { ++runCount; });
        runner.reset();
        event();
        QCOMPARE(runCount, 1);
    }

    void poolReusesThreads() {
        ThreadPool pool(2);
        std::atomic<int> distinctThreadCount = 0;
        for (int iteration = 0; iteration < 20; ++iteration) {
            std::latch latch(3);
            const auto runTask = [&] {
                thread_local bool hasRunTask = false;
                distinctThreadCount += std::exchange(hasRunTask, true) ? 0 : 1;
                latch.arrive_and_wait();
            };
            pool.run(runTask, 5);
        }
        QCOMPARE(distinctThreadCount.load(), 3);
    }

    void loopsFromManyThreadsEachVisitEveryIndexOnce() {
        const auto runLoops = [] {
            std::vector<int> visitCounts(400);
            for (int iteration = 0; iteration < 50; ++iteration) {
                parallelFor(20, [&](int i) { parallelFor(20, [&](int j) { ++visitCounts[20 * i + j]; }); });
            }
            return visitCounts;
        };
        std::array futures{std::async(std::launch::async, runLoops), std::async(std::launch::async, runLoops),
                           std::async(std::launch::async, runLoops)};
        for (auto& visitCounts : futures) {
            QCOMPARE(visitCounts.get(), std::vector(400, 50));
        }
    }

    void parallelForRethrowsException() {
        QVERIFY_THROWS_EXCEPTION(std::out_of_range,
                                 parallelFor(100, [](int i) { std::vector<int>(99).at(i) = 0; }));
    }

    void cacheEvictsOnlyUnusedEntries() {
        Cache cache;
        const auto lookUpValue = [&](int key) { return cache.getOrCompute(key, [&] { return key; }); };
        const std::weak_ptr usedEntry = lookUpValue(1);
        const std::weak_ptr unusedEntry = lookUpValue(2);
        cache.evictUnused();
        lookUpValue(1);
        QVERIFY(!unusedEntry.expired());
        cache.evictUnused();
        QVERIFY(unusedEntry.expired());
        QVERIFY(!usedEntry.expired());
    }

    void waitingThreadRecomputesCancelledEntry() {
        Cache cache;
        std::promise<void> startSignal;
        const auto lookUpValue = [&](const std::function<int()>& compute) {
            return *cache.getOrCompute(1, [&] { return compute(); });
        };
        Runner runner;
        runner.submit([&] { lookUpValue([&] { return runUntilCancelled(startSignal); }); });
        startSignal.get_future().wait();
        auto waitingLookup = std::async(std::launch::async, lookUpValue, [] { return 7; });
        runner.cancel();
        QCOMPARE(waitingLookup.get(), 7);
        QCOMPARE(lookUpValue([] { return 8; }), 7);
    }
};

BASISLAB_TEST(RunnerTest)
#include "runner_test.moc"
