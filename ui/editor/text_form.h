#pragma once

#include "ui/editor/step_form.h"

class QComboBox;
class QToolButton;

namespace basislab {

/// The editor's page for a step's title, layout, text, formula and derivation.
class TextForm : public StepForm {
public:
    /// A button next to the text triggers `pictureAction`.
    TextForm(LessonEditor& editor, QAction& pictureAction);

    /// Returns the byte offset of the cursor in the step's text.
    std::size_t getCursorOffset() const;
    void focusTitle();

protected:
    void loadStep(const LessonStep& step) override;

private:
    void bindField(TextField* field, std::string LessonStep::* member);

    TextField* titleField_;
    QComboBox* layoutComboBox_;
    TextField* textField_;
    QToolButton* moreButton_;
    TextField* formulaField_;
    TextField* derivationField_;
};

struct NamedLayout {
    StepLayout layout;
    const char* name;
};

/// In the order of StepLayout.
constexpr std::array<NamedLayout, 4> namedLayouts{
    {{.layout = StepLayout::plot, .name = "Plot"},
     {.layout = StepLayout::textBesidePlot, .name = "Text beside plot"},
     {.layout = StepLayout::text, .name = "Text"},
     {.layout = StepLayout::title, .name = "Title slide"}}};

} // namespace basislab
