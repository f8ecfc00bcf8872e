#pragma once

#include "ui/editor/step_form.h"

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QLineEdit;

namespace basislab {

/// The editor's page for a step's question. The question that it stores is always valid, so that the lesson
/// can be saved and recovered while a field is incomplete.
class QuestionForm : public StepForm {
public:
    explicit QuestionForm(LessonEditor& editor);

protected:
    void loadStep(const LessonStep& step) override;
    void updateComputedValues() override;

private:
    /// The items of `kindComboBox_`, in order.
    enum class Kind : std::uint8_t { none, choice, computedNumber, suppliedNumber, goal, freeText };

    struct ChoiceRow {
        QWidget* widget;
        TextField* textField;
        TextField* explanationField;
        QCheckBox* correctCheckBox;
    };

    static Kind classifyQuestion(const std::optional<Question>& question);
    Kind getKind() const;
    QWidget* makeChoiceEditor();
    void connectFields();
    void loadChoices(const std::vector<QuestionChoice>& choices);
    std::vector<QuestionChoice> buildChoices() const;
    std::optional<Question> buildQuestion() const;
    void writeQuestion(LessonStep& step) const;
    void updateRowVisibility();
    /// Returns a message about the first incomplete field, or an empty string.
    QString findIncompleteField() const;

    QComboBox* kindComboBox_;
    TextField* textField_;
    std::vector<ChoiceRow> choiceRows_;
    QButtonGroup* correctChoiceGroup_;
    QCheckBox* severalCorrectCheckBox_;
    QComboBox* quantityComboBox_;
    QLabel* currentValueLabel_;
    QLineEdit* answerEdit_;
    QLineEdit* toleranceEdit_;
    QComboBox* directionComboBox_;
    QLineEdit* thresholdEdit_;
    QCheckBox* dataEditsCheckBox_;
    TextField* explanationField_;
    QCheckBox* predictionCheckBox_;
    QLabel* warningLabel_;
    /// Each row, and the kinds for which it is visible.
    std::vector<std::pair<QWidget*, std::vector<Kind>>> rows_;
    BackgroundJob evaluationJob_;
};

} // namespace basislab
