#include "ui/files/import_format_panel.h"

#include "ui/controls/buttons.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace basislab {
namespace {

QList<FormatSetting::Choice> listFormatChoices(const FormatSetting& setting, const QStringList& sheets,
                                               const QStringList& lines) {
    static const QRegularExpression punctuationPattern("[\",;|]");
    QList<FormatSetting::Choice> choices = setting.choices;
    for (const QString& sheet : setting.field == FormatField::sheet ? sheets : QStringList()) {
        choices.append({sheet, sheet});
    }
    for (int i = 0; setting.field == FormatField::headerRow && i < lines.size(); ++i) {
        if (const QString line = lines[i].left(200).replace(punctuationPattern, " ").simplified().left(40);
            !line.isEmpty()) {
            choices.append({QString::number(i + 1), QString("Line %1: ").arg(i + 1) + line});
        }
    }
    return choices;
}

bool isFieldApplicable(FormatField field, const TableFormat& activeFormat, bool isWorkbook) {
    switch (field) {
    case FormatField::sheet:
        return isWorkbook;
    case FormatField::encoding:
    case FormatField::delimiter:
        return !isWorkbook;
    case FormatField::dateOrder:
    case FormatField::hiddenCells:
    case FormatField::summaryRows:
        return !activeFormat.formatField(field).isEmpty();
    default:
        return true;
    }
}

void fillFormatBox(QComboBox& comboBox, const QList<FormatSetting::Choice>& choices,
                   const QString& currentValue) {
    comboBox.clear();
    for (const auto& [text, label] : choices) {
        comboBox.addItem(label, text);
    }
    if (!currentValue.isEmpty() && comboBox.findData(currentValue) < 0) {
        comboBox.addItem(currentValue, currentValue);
    }
    comboBox.setCurrentIndex(comboBox.findData(currentValue));
    comboBox.view()->setMinimumWidth(comboBox.view()->sizeHintForColumn(0) + 24);
}

} // namespace

ImportFormatPanel::ImportFormatPanel() : form_(new QFormLayout(this)), missingMarksEdit_(new QLineEdit) {
    form_->setContentsMargins({});
    form_->addRow(makeLabel("heading", "How the file is read"));
    for (const FormatSetting& setting : getFormatSettings()) {
        QWidget* editor =
            setting.field == FormatField::missingMarks ? missingMarksEdit_ : makeComboBox(setting.field);
        editor->setAccessibleName(setting.label);
        editor->setToolTip(setting.help);
        form_->addRow(setting.label, editor);
        editors_.push_back(editor);
    }
    missingMarksEdit_->setPlaceholderText("Such as -999");
    connect(missingMarksEdit_, &QLineEdit::textEdited, this,
            [this](const QString& text) { overrideFormatField(FormatField::missingMarks, text); });
    showFormat({}, {}, {}, {});
}

QWidget* ImportFormatPanel::makeComboBox(FormatField field) {
    auto* comboBox = new QComboBox;
    comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    comboBox->setMinimumContentsLength(16);
    connect(comboBox, &QComboBox::activated, this,
            [this, comboBox, field] { overrideFormatField(field, comboBox->currentData().toString()); });
    return comboBox;
}

void ImportFormatPanel::overrideFormatField(FormatField field, const QString& text) {
    if (field == FormatField::sheet) {
        formatOverrides_ = {};
    }
    formatOverrides_.setField(field, text);
    emit changed();
}

void ImportFormatPanel::setFormatOverrides(const TableFormat& format) {
    formatOverrides_ = format;
    missingMarksEdit_->setText(format.missingMarks.value_or(QStringList()).join(", "));
}

void ImportFormatPanel::showFormat(const TableFormat& activeFormat, const QStringList& sheets,
                                   const QStringList& lines, const QList<FormatField>& flaggedFields) {
    for (const FormatSetting& setting : getFormatSettings()) {
        QWidget* editor = editors_[static_cast<std::size_t>(setting.field)];
        const bool isFlagged = flaggedFields.contains(setting.field);
        form_->setRowVisible(editor,
                             isFlagged || isFieldApplicable(setting.field, activeFormat, !sheets.isEmpty()));
        form_->labelForField(editor)->setStyleSheet(isFlagged ? "font-weight: bold" : "");
        if (auto* comboBox = qobject_cast<QComboBox*>(editor)) {
            comboBox->setPlaceholderText(isFlagged ? "Choose…" : "Automatic");
            fillFormatBox(*comboBox, listFormatChoices(setting, sheets, lines),
                          activeFormat.formatField(setting.field));
        }
    }
    if (!formatOverrides_.missingMarks) {
        missingMarksEdit_->setText(activeFormat.missingMarks.value_or(QStringList()).join(", "));
    }
}

} // namespace basislab
