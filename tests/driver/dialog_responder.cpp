#include "tests/driver/dialog_responder.h"

#include "ui/export/export_dialog.h"
#include "ui/files/import_dialog.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>

namespace basislab::testing {

namespace {

int responderCount = 0;

QDialog* findPendingDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    // Tests operate the export dialog directly.
    const bool isIgnored = dialog == nullptr || dialog->objectName() == "longTask" ||
                           qobject_cast<ExportDialog*>(dialog) != nullptr;
    return isIgnored ? nullptr : dialog;
}

} // namespace

DialogResponder::DialogResponder() {
    ++responderCount;
    connect(&timer_, &QTimer::timeout, this, &DialogResponder::handleActiveDialog);
    timer_.start(2);
}

DialogResponder::~DialogResponder() {
    --responderCount;
}

bool DialogResponder::hasPendingDialog() {
    return responderCount > 0 && findPendingDialog() != nullptr;
}

void DialogResponder::handleActiveDialog() {
    QDialog* dialog = findPendingDialog();
    const auto* importDialog = qobject_cast<ImportDialog*>(dialog);
    if (!dialog || (importDialog && importDialog->hasPendingWork())) {
        return;
    }
    auto* fileDialog = qobject_cast<QFileDialog*>(dialog);
    if (fileDialog && fileDialog->acceptMode() == QFileDialog::AcceptSave) {
        suggestedPaths << fileDialog->selectedFiles();
    }
    auto* messageBox = qobject_cast<QMessageBox*>(dialog);
    if (messageBox != nullptr && messageBox->text().endsWith("Replace it?")) {
        // Always confirm overwriting, since the test has chosen the path.
        messageBox->button(QMessageBox::Yes)->click();
    } else if (messageBox) {
        messages << messageBox->text();
        (messageBox->button(messageButton) ? messageBox->button(messageButton)
                                           : messageBox->buttons().first())
            ->click();
    } else if (!fileDialog) {
        dialogHandler(*dialog);
    } else if (filePath.isEmpty() ||
               (fileDialog->acceptMode() == QFileDialog::AcceptOpen && !QFileInfo::exists(filePath))) {
        // Accepting a missing file would open a warning in a nested event loop, which stops this timer.
        dialog->reject();
    } else {
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(filePath);
        dialog->accept();
    }
}

} // namespace basislab::testing
