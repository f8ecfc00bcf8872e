#pragma once

#include "ui/platform/scheduling.h"

#include <QObject>

namespace basislab {

/// Runs a job on a worker thread and delivers its result on the GUI thread. A newer job supersedes an older
/// one: see Runner.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// The callback that a job returns, which runs on the GUI thread.
    using Completion = std::function<void()>;

    void start(std::function<Completion()> task);
    void cancel();
    /// Whether the newest job's result has not been delivered yet.
    bool hasPendingWork() const { return lastFinishedId_ < lastStartedId_; }
    double getProgressFraction() const { return runner_.getProgressFraction(); }

signals:
    /// The job threw an exception with `message`.
    void failed(const QString& message);

private:
    std::uint64_t lastStartedId_ = 0;
    std::uint64_t lastFinishedId_ = 0;
    Runner runner_ = platform::makeRunner();
};

} // namespace basislab
