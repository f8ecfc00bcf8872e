#pragma once

#include "core/report/quantities.h"
#include "ui/editor/text_field.h"
#include "ui/session/lesson_editor.h"

class QBoxLayout;
class QLabel;

namespace basislab {

/// The base class of the editor's pages. A page writes each edit into the current step at once, and loads the
/// step again whenever something else changes it.
class StepForm : public QWidget {
protected:
    explicit StepForm(LessonEditor& editor);

    /// Shows `step` in the fields. Edits that this causes are not applied.
    virtual void loadStep(const LessonStep& step) = 0;
    /// Called after the step's scene or texts changed, including by this form.
    virtual void updateComputedValues() {}

    void editStep(const QString& undoText, const LessonEditor::StepChange& change);
    void typeInStep(const QWidget& field, const LessonEditor::StepChange& change);
    /// Appends `field` with a label above it to `column`. Returns the widget that holds both.
    static QWidget* addRow(QBoxLayout& column, const QString& label, QWidget* field);
    /// Like addRow(), and shows the field's first TeX error below it.
    static QWidget* addTextRow(QBoxLayout& column, const QString& label, TextField* field);

    Document& document() const { return editor_.document(); }
    QBoxLayout& column() const { return *column_; }
    /// The quantities of the enabled fit methods, and those that the step already uses.
    const std::vector<const Quantity*>& availableQuantities() const { return availableQuantities_; }
    void showEvent(QShowEvent* event) override;

private:
    void syncFromDocument();

    LessonEditor& editor_;
    QBoxLayout* column_;
    std::optional<LessonStep> shownStep_;
    std::vector<const Quantity*> availableQuantities_;
    bool isLoading_ = false;
    bool isApplyingEdit_ = false;
};

/// Returns a hidden, word-wrapped label with the style sheet role `role`.
QLabel* makeMessageLabel(const QString& role);
/// Shows `text` in `label`, or hides `label` if `text` is empty.
void showMessage(QLabel& label, const QString& text);

} // namespace basislab
