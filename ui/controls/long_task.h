#pragma once

#include "ui/session/background_job.h"

class QWidget;

namespace basislab {

/// Called on the GUI thread between two work items of a task. Returns the next item, or an empty function
/// after the last. Only the last item's completion runs.
using WorkGenerator = std::function<std::function<BackgroundJob::Completion()>()>;

/// Runs `task` off the GUI thread, then runs its completion on the GUI thread. A progress dialog with Cancel
/// appears after 250 ms. While the task runs, the window repaints but ignores input. If `task` throws, the
/// error message is shown.
void startLongTask(QWidget& parent, const QString& label,
                   const std::function<BackgroundJob::Completion()>& task,
                   const WorkGenerator& nextWork = {});

bool isLongTaskRunning();

} // namespace basislab
