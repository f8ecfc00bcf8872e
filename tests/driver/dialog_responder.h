#pragma once

#include <QDialog>
#include <QMessageBox>
#include <QTimer>

namespace basislab::testing {

/// Responds automatically to the modal dialogs that open during its lifetime.
class DialogResponder : public QObject {
public:
    DialogResponder();
    ~DialogResponder() override;

    static bool hasPendingDialog();

    QString filePath; ///< Entered in file dialogs. An empty path, or a missing file to open, cancels them.
    /// The button to click in message boxes. If a box lacks it, the first button is clicked.
    QMessageBox::StandardButton messageButton = QMessageBox::Discard;
    /// Called for a dialog that is neither a file dialog nor a message box, once the dialog is ready.
    std::function<void(QDialog&)> dialogHandler = &QDialog::reject;
    QStringList messages;       ///< The texts of the message boxes so far.
    QStringList suggestedPaths; ///< The default paths of the save dialogs so far.

private:
    void handleActiveDialog();

    QTimer timer_;
};

} // namespace basislab::testing
