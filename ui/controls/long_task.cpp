#include "ui/controls/long_task.h"

#include "ui/controls/dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

namespace basislab {
namespace {

int runningTaskCount = 0;

/// A modal progress dialog that runs a task. It replaces QProgressDialog, which runs the event loop from
/// within setValue().
class LongTask : public QDialog {
public:
    LongTask(QWidget& parent, const QString& label, const std::function<BackgroundJob::Completion()>& task)
        : QDialog(&parent), progressBar_(new QProgressBar) {
        setObjectName("longTask");
        setWindowTitle("BasisLab");
        setWindowModality(Qt::ApplicationModal);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &LongTask::reject);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(new QLabel(label));
        layout->addWidget(progressBar_);
        layout->addWidget(buttons);

        connect(&progressTimer_, &QTimer::timeout, this, [this] {
            progressBar_->setValue(qRound(progressBar_->maximum() * progress_.fraction));
            progressTimer_.setInterval(50);
            show();
        });
        progressTimer_.start(250);
        qApp->installEventFilter(this);
        ++runningTaskCount;
        startWork(task);
    }

    void startWork(const std::function<BackgroundJob::Completion()>& task) {
        job_.start(
            [this, task] { return [this, completion = runWork(task)] { finishWorkItem(completion); }; });
    }

    /// If set, called after each work item to get the next work item.
    WorkGenerator nextWork;

    ~LongTask() override {
        progress_.isCancelled = true;
        runningTaskCount -= progressTimer_.isActive() ? 1 : 0;
    }

    /// Requests cancellation. The dialog stays open until the running work item has stopped.
    void reject() override { progress_.isCancelled = true; }

protected:
    /// Blocks input until the modal dialog appears, so that the user cannot change the data that the task
    /// reads.
    bool eventFilter(QObject* watched, QEvent* event) override {
        static const QList<QEvent::Type> inputEventTypes{
            QEvent::KeyPress, QEvent::Shortcut, QEvent::MouseButtonPress, QEvent::MouseButtonDblClick,
            QEvent::Wheel,    QEvent::Drop,     QEvent::TouchBegin};
        const bool isCloseEvent = event->type() == QEvent::Close && watched == parentWidget()->window();
        const bool isBlocked = !isVisible() && !watched->isWindowType() &&
                               (isCloseEvent || inputEventTypes.contains(event->type()));
        if (isBlocked) {
            event->setAccepted(!isCloseEvent);
        }
        return isBlocked;
    }

private:
    Continuation abortWithError(const std::exception& error) {
        isAborted_ = true;
        return [this, message = QString::fromUtf8(error.what())] { showError(*parentWidget(), message); };
    }

    Continuation runWork(const std::function<BackgroundJob::Completion()>& task) {
        const ProgressScope scope(&progress_);
        try {
            return task();
        } catch (const CancelledError&) {
            isAborted_ = true;
            return [] {};
        } catch (const std::exception& error) {
            return abortWithError(error);
        }
    }

    void finishWorkItem(Continuation completion) {
        try {
            if (const auto task = nextWork && !isAborted_ ? nextWork() : nullptr) {
                startWork(task);
                return;
            }
        } catch (const std::exception& error) {
            completion = abortWithError(error);
        }
        --runningTaskCount;
        progressTimer_.stop();
        qApp->removeEventFilter(this);
        hide();
        deleteLater();
        completion();
    }

    QProgressBar* progressBar_;
    bool isAborted_ = false;
    QTimer progressTimer_;
    Progress progress_;
    BackgroundJob job_;
};

} // namespace

void startLongTask(QWidget& parent, const QString& label,
                   const std::function<BackgroundJob::Completion()>& task, const WorkGenerator& nextWork) {
    (new LongTask(parent, label, task))->nextWork = nextWork;
}

bool isLongTaskRunning() {
    return runningTaskCount > 0;
}

} // namespace basislab
