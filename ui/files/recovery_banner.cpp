#include "ui/files/recovery_banner.h"

#include "ui/controls/buttons.h"
#include "ui/controls/long_task.h"
#include "ui/files/save_controller.h"
#include "ui/panels/main_window_base.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace basislab {

RecoveryBanner::RecoveryBanner(MainWindowBase& window, SaveController& saveController, RecoveryStore& store,
                               QString reason)
    : window_(window), saveController_(saveController), store_(store), reason_(std::move(reason)) {
    offerNextCandidate();
}

void RecoveryBanner::offerNextCandidate() {
    candidateDirectory_ = store_.lockNextCandidate();
    if (candidateDirectory_.isEmpty()) {
        return;
    }
    frame_ = new QFrame;
    frame_->setObjectName("card");
    auto* layout = new QHBoxLayout(frame_);
    const QString timestamp = QFileInfo(candidateDirectory_).lastModified().toString("d MMMM, hh:mm");
    QLabel* label = makeLabel("heading", QString("%1 Your work of %2 was kept.").arg(reason_, timestamp));
    label->setMinimumWidth(1);
    layout->addWidget(label, 1);
    for (const auto& [text, handler] : {std::pair("&Restore", &RecoveryBanner::restoreCandidate),
                                        {"Discard", &RecoveryBanner::removeCandidate}}) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, handler);
        layout->addWidget(button);
    }
    window_.addBottomPanel(frame_);
    const auto updateVisibility = [frame = frame_, &appearance = window_.appearance()] {
        frame->setVisible(!appearance.isPresenting());
    };
    connect(&window_.appearance(), &Appearance::changed, frame_, updateVisibility);
    updateVisibility();
}

void RecoveryBanner::restoreCandidate() {
    const auto applyState = [this](const SessionState& state) {
        startLongTask(window_, "Restoring…", [this, writeBackup = store_.restoreState(state)] {
            writeBackup();
            return [this] { removeCandidate(); };
        });
    };
    saveController_.offerToSaveAll([this, applyState] {
        startLongTask(window_, "Restoring…", [this, applyState] {
            const SessionState state = readSessionState(candidateDirectory_);
            throwIfCancelled();
            return [applyState, state] { applyState(state); };
        });
    });
}

void RecoveryBanner::removeCandidate() {
    store_.removeCandidate();
    frame_->hide();
    frame_->deleteLater();
    offerNextCandidate();
}

} // namespace basislab
