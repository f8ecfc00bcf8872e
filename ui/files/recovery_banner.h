#pragma once

#include "ui/session/recovery_store.h"

class QFrame;

namespace basislab {

class SaveController;
class MainWindowBase;

/// A banner that prompts to restore or discard each candidate directory of a RecoveryStore in turn.
class RecoveryBanner : public QObject {
public:
    /// `reason` is the banner's first sentence, which explains why a recoverable session exists.
    RecoveryBanner(MainWindowBase& window, SaveController& saveController, RecoveryStore& store,
                   QString reason);

private:
    void offerNextCandidate();
    void restoreCandidate();
    void removeCandidate();

    MainWindowBase& window_;
    SaveController& saveController_;
    RecoveryStore& store_;
    QString reason_;
    QString candidateDirectory_;
    QFrame* frame_ = nullptr;
};

} // namespace basislab
