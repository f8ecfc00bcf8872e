#pragma once

#include "ui/controls/control.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace basislab {

/// An editor with one term on each line. Valid text is applied on every keystroke. Invalid text leaves the
/// scene unchanged, and its error is shown once the typing pauses.
class TermsControl : public Control {
    Q_OBJECT

public:
    TermsControl(const Parameter& parameter, Document& document, const Appearance& appearance);

    void syncFromDocument() override;
    QString getErrorText() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Returns the error that `terms` would cause in the scene, or an empty string.
    QString findError(const std::string& terms) const;
    std::string getTypedTerms() const;
    void applyText();
    void finishTyping();
    void discardTyping();
    void clearError();
    void updateEditorHeight();

    const Appearance& appearance_;
    QPlainTextEdit editor_;
    QLabel* countLabel_;
    QLabel* messageLabel_;
    QTimer pauseTimer_;
    /// The scene's terms when `editor_` was last synchronized with the scene.
    std::optional<std::string> syncedTerms_;
    std::optional<Document::Gesture> gesture_; ///< Merges the keystrokes before a pause into one undo step.
};

} // namespace basislab
