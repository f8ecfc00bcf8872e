#include "ui/editor/text_form.h"

#include "ui/controls/buttons.h"

#include <QBoxLayout>
#include <QComboBox>

#include <utility>

namespace basislab {
namespace {

/// Returns the field's text for `lines`. A paragraph break (Enter) separates derivation lines, except inside
/// $$...$$. QChar::LineSeparator (Shift+Enter) is a break within one derivation line.
QString joinDerivationLines(const std::vector<std::string>& lines) {
    QStringList paragraphs;
    for (const std::string& line : lines) {
        paragraphs << QString::fromStdString(line).replace('\n', QChar::LineSeparator);
    }
    return paragraphs.join('\n');
}

/// The inverse of joinDerivationLines. Lines after `maxDerivationLineCount` are appended to the last line.
std::vector<std::string> parseDerivationLines(const QString& text) {
    std::vector<std::string> lines;
    for (QString line : text.split('\n')) {
        const std::string lineText = line.replace(QChar::LineSeparator, '\n').toStdString();
        if (lines.size() == maxDerivationLineCount ||
            (!lines.empty() && QString::fromStdString(lines.back()).count("$$") % 2 == 1)) {
            lines.back() += "\n" + lineText;
        } else if (!line.trimmed().isEmpty()) {
            lines.push_back(lineText);
        }
    }
    return lines;
}

} // namespace

TextForm::TextForm(LessonEditor& editor, QAction& pictureAction)
    : StepForm(editor), titleField_(new TextField("", 1)), layoutComboBox_(new QComboBox),
      textField_(new TextField(
          "Write **bold**, *emphasis* and TeX, as in $w_0$. Begin a list item with a hyphen.", 9)),
      moreButton_(makeButton("small", "Formula and derivation ▸")),
      formulaField_(new TextField("$y = w_0 + w_1 x^2$", 1)),
      derivationField_(new TextField("Each line here appears with one press of Next.", 4)) {
    for (const NamedLayout& entry : namedLayouts) {
        layoutComboBox_->addItem(entry.name);
    }
    ignoreWheelWithoutFocus(*layoutComboBox_);
    addTextRow(column(), "Title", titleField_);
    addRow(column(), "Layout", layoutComboBox_);
    addTextRow(column(), "Text", textField_);
    column().addWidget(makeButton("", &pictureAction), 0, Qt::AlignLeft);
    column().addWidget(moreButton_, 0, Qt::AlignLeft);
    moreButton_->setCheckable(true);
    for (QWidget* row : {addTextRow(column(), "Formula", formulaField_),
                         addTextRow(column(), "Derivation", derivationField_)}) {
        row->hide();
        connect(moreButton_, &QToolButton::toggled, row, &QWidget::setVisible);
    }
    column().addStretch();

    connect(moreButton_, &QToolButton::toggled, this, [this](bool isExpanded) {
        moreButton_->setText(moreButton_->text().chopped(1) + (isExpanded ? "▾" : "▸"));
    });
    bindField(titleField_, &LessonStep::title);
    bindField(textField_, &LessonStep::caption);
    bindField(formulaField_, &LessonStep::formula);
    connect(derivationField_, &TextField::textChanged, this, [this] {
        typeInStep(*derivationField_, [this](LessonStep& step) {
            step.derivation = parseDerivationLines(derivationField_->getText());
        });
    });
    connect(layoutComboBox_, &QComboBox::currentIndexChanged, this, [this](int index) {
        editStep("Layout", [index](LessonStep& step) { step.layout = namedLayouts.at(index).layout; });
    });
}

void TextForm::bindField(TextField* field, std::string LessonStep::* member) {
    connect(field, &TextField::textChanged, this, [this, field, member] {
        typeInStep(*field, [&](LessonStep& step) { step.*member = field->getStoredText(); });
    });
}

void TextForm::loadStep(const LessonStep& step) {
    titleField_->showText(QString::fromStdString(step.title));
    textField_->showText(QString::fromStdString(step.caption));
    formulaField_->showText(QString::fromStdString(step.formula));
    derivationField_->showText(joinDerivationLines(step.derivation));
    layoutComboBox_->setCurrentIndex(std::to_underlying(step.layout));
    moreButton_->setChecked(!step.formula.empty() || !step.derivation.empty() || formulaField_->hasFocus() ||
                            derivationField_->hasFocus());
}

std::size_t TextForm::getCursorOffset() const {
    return textField_->getText()
        .left(textField_->textCursor().position())
        .replace(QChar::LineSeparator, '\n')
        .toUtf8()
        .size();
}

void TextForm::focusTitle() {
    titleField_->setFocus();
    titleField_->selectAll();
}

} // namespace basislab
