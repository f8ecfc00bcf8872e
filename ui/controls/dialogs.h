#pragma once

// Non-blocking dialogs with callbacks, so that no event loop is nested in another.

#include <QMessageBox>

#include <functional>

namespace basislab {

/// The callback that runs after an asynchronous operation.
using Continuation = std::function<void()>;

/// Opens `dialog` modally over its parent. When it closes, calls `onClosed` and deletes `dialog`.
void openDialog(QDialog* dialog, const std::function<void(bool isAccepted)>& onClosed);

struct MessageButton {
    QMessageBox::StandardButton button;
    Continuation continuation;
    QString label; ///< Replaces the button's standard text, if not empty.
};

/// Shows `text` as plain text, with a button for each of `options`. The first option is the default button.
void showQuestion(QWidget& parent, const QString& text, const std::vector<MessageButton>& options,
                  QMessageBox::Icon icon = QMessageBox::Question);

void showError(QWidget& parent, const QString& message, const Continuation& continuation = {});

} // namespace basislab
