#include "ui/controls/dialogs.h"

#include <QPushButton>

namespace basislab {

void openDialog(QDialog* dialog, const std::function<void(bool isAccepted)>& onClosed) {
    QObject::connect(
        dialog, &QDialog::finished, dialog,
        [dialog, onClosed](int result) {
            dialog->deleteLater();
            onClosed(result == QDialog::Accepted);
        },
        Qt::SingleShotConnection);
    dialog->open();
}

void showQuestion(QWidget& parent, const QString& text, const std::vector<MessageButton>& options,
                  QMessageBox::Icon icon) {
    auto* messageBox = new QMessageBox(icon, "BasisLab", text, QMessageBox::NoButton, &parent);
    messageBox->setTextFormat(Qt::PlainText);
    for (const MessageButton& option : options) {
        QPushButton* button = messageBox->addButton(option.button);
        if (!option.label.isEmpty()) {
            button->setText(option.label);
        }
    }
    messageBox->setDefaultButton(options.front().button);
    openDialog(messageBox, [messageBox, options](bool /*accepted*/) {
        for (const MessageButton& option : options) {
            if (option.continuation && messageBox->clickedButton() == messageBox->button(option.button)) {
                option.continuation();
            }
        }
    });
}

void showError(QWidget& parent, const QString& message, const Continuation& continuation) {
    showQuestion(parent, message, {{QMessageBox::Ok, continuation}}, QMessageBox::Warning);
}

} // namespace basislab
