#include "ui/session/background_job.h"

namespace basislab {

void BackgroundJob::start(std::function<Completion()> task) {
    runner_.submit([this, jobId = ++lastStartedId_, task = std::move(task)] {
        Completion completion;
        try {
            completion = task();
        } catch (const CancelledError&) {
            if (!runner_.hasTimedOut()) {
                return;
            }
            completion = [this] {
                emit failed(
                    "This is more than a web page can compute at once. Use fewer points or data sets, or "
                    "the desktop program.");
            };
        } catch (const std::exception& error) {
            completion = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        const auto deliverResult = [this, jobId, completion = std::move(completion)] {
            if (jobId > lastFinishedId_) {
                lastFinishedId_ = jobId;
                completion();
            }
        };
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Qt deletes the slot object.
        QMetaObject::invokeMethod(this, deliverResult, Qt::QueuedConnection);
    });
}

void BackgroundJob::cancel() {
    runner_.cancel();
    lastFinishedId_ = lastStartedId_;
}

} // namespace basislab
