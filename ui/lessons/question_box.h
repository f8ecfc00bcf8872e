#pragma once

#include "ui/session/question_state.h"
#include "ui/style/appearance.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace basislab {

class RichTextLabel;

/// Displays a QuestionState: the question text, the input widgets, and the feedback if `isRevealed` is set.
class QuestionBox : public QWidget {
    Q_OBJECT

public:
    QuestionBox(QuestionState state, const Appearance& appearance);

    /// Displays `value`, the current value of the question's quantity, in the goal and feedback labels.
    void setQuantityValue(double value);

signals:
    void answered(double answer);
    /// Free text is submitted, or a homework field is edited. `response` is empty if the field has no valid
    /// answer.
    void responseTyped(const std::optional<Response>& response);
    void retryRequested();

private:
    void addChoices();
    void addNumberField();
    void addTextField();
    void addFeedback();
    /// Emits responseTyped() for an edit of a homework field, which keeps its widgets and its focus.
    void updateDraft(const std::optional<Response>& response);

    QuestionState state_;
    const Appearance& appearance_;
    QBoxLayout* layout_;
    QLabel* goalLabel_ = nullptr;
    QLabel* promptLabel_ = nullptr;
    RichTextLabel* feedbackLabel_ = nullptr;
};

} // namespace basislab
