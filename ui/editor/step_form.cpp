#include "ui/editor/step_form.h"

#include "ui/lessons/widget_factories.h"
#include "ui/tex/rich_text.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace basislab {
namespace {

std::vector<const Quantity*> listAvailableQuantities(const LessonStep& step) {
    std::vector<const Quantity*> result;
    for (const Quantity& candidate : getQuantities()) {
        if (candidate.method == nullptr || candidate.method->isEnabled(step.scene.model) ||
            std::ranges::contains(step.quantityKeys, candidate.key) ||
            (step.question && step.question->quantityKey == candidate.key)) {
            result.push_back(&candidate);
        }
    }
    return result;
}

/// Returns the first TeX error in `source`, or a warning about TeX without delimiters, or an empty string.
QString findTexWarning(const QString& source) {
    static const QRegularExpression texPattern(R"(\\[a-zA-Z]|\w\^[\w{]|\b\w_[\w{])");
    return !source.contains('$') && !containsTex(source) && source.contains(texPattern)
               ? "TeX is typeset only between dollar signs, as in $w_0$."
               : findTexError(source);
}

} // namespace

QLabel* makeMessageLabel(const QString& role) {
    QLabel* label = makeWrappedLabel(role);
    label->hide();
    return label;
}

void showMessage(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

StepForm::StepForm(LessonEditor& editor) : editor_(editor), column_(new QVBoxLayout(this)) {
    setBackgroundRole(QPalette::Base);
    column_->setSpacing(8);
    connect(&editor.document(), &Document::changed, this, &StepForm::syncFromDocument);
}

void StepForm::showEvent(QShowEvent* /*event*/) {
    shownStep_.reset();
    syncFromDocument();
}

void StepForm::syncFromDocument() {
    if (!editor_.isOpen() || !isVisible()) {
        return;
    }
    const LessonStep step = document().playback().currentStep();
    std::vector<const Quantity*> quantities = listAvailableQuantities(step);
    if (shownStep_) {
        shownStep_->scene = step.scene;
    }
    const bool isOutdated = shownStep_ != step || quantities != availableQuantities_;
    shownStep_ = step;
    availableQuantities_ = std::move(quantities);
    if (isOutdated && !isApplyingEdit_) {
        const QScopedValueRollback rollback(isLoading_, true);
        loadStep(step);
    }
    updateComputedValues();
}

void StepForm::editStep(const QString& undoText, const LessonEditor::StepChange& change) {
    if (!isLoading_ && editor_.isOpen()) {
        const QScopedValueRollback rollback(isApplyingEdit_, true);
        editor_.editStep(undoText, change);
    }
}

void StepForm::typeInStep(const QWidget& field, const LessonEditor::StepChange& change) {
    if (!isLoading_ && editor_.isOpen()) {
        const QScopedValueRollback rollback(isApplyingEdit_, true);
        editor_.typeInStep(field.accessibleName(), change);
    }
}

QWidget* StepForm::addRow(QBoxLayout& column, const QString& label, QWidget* field) {
    auto* row = new QWidget;
    auto* rowLayout = new QVBoxLayout(row);
    rowLayout->setContentsMargins({});
    rowLayout->setSpacing(3);
    rowLayout->addWidget(makeLabel("caption", label));
    rowLayout->addWidget(field);
    field->setAccessibleName(label);
    column.addWidget(row);
    return row;
}

QWidget* StepForm::addTextRow(QBoxLayout& column, const QString& label, TextField* field) {
    QWidget* row = addRow(column, label, field);
    QLabel* errorLabel = makeMessageLabel("termError");
    row->layout()->addWidget(errorLabel);
    connect(field, &TextField::textChanged, errorLabel,
            [field, errorLabel] { showMessage(*errorLabel, findTexWarning(field->getText())); });
    return row;
}

} // namespace basislab
