#include "ui/export/export_form.h"

#include "core/base/number_text.h"
#include "ui/files/file_dialogs.h"
#include "ui/session/document.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include <algorithm>
#include <utility>

namespace basislab {
namespace {

constexpr int screenSizeIndex = sizePresets.size();
constexpr int customSizeIndex = screenSizeIndex + 1;

QSpinBox* makeSizeBox() {
    auto* box = new QSpinBox;
    box->setRange(100, 16'384);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return box;
}

QLineEdit* makeOptionalField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    return field;
}

AxisOverride readAxisOverride(const QLineEdit& labelEdit, const QLineEdit& limitsEdit) {
    AxisOverride result;
    if (!labelEdit.text().isEmpty()) {
        result.label = labelEdit.text().trimmed().toStdString();
    }
    if (!limitsEdit.text().trimmed().isEmpty()) {
        result.limits = parseLimits(limitsEdit.text().toStdString());
    }
    return result;
}

/// Gives `page` a form layout with `rows`, and uses each label as its field's accessible name.
void addLabeledRows(QWidget& page, std::initializer_list<std::pair<QString, QWidget*>> rows) {
    auto* form = new QFormLayout;
    page.setLayout(form);
    for (const auto& [label, field] : rows) {
        form->addRow(label, field);
        field->setAccessibleName(QString(label).remove('&'));
    }
}

/// Returns true if `parameter` can be swept, and affects `selectedView` or, if that is null, any view of
/// `scene`.
bool isSweepable(const Parameter& parameter, const Scene& scene, const View* selectedView) {
    const bool hasSweepValues = parameter.scale != SliderScale::none ||
                                parameter.type == ParameterType::choice || parameter.key == "seed";
    return hasSweepValues && parameter.isApplicable(scene) &&
           std::ranges::any_of(selectedView ? std::vector{selectedView} : getSceneViews(scene.display),
                               [&](const View* view) { return view->dependsOn(parameter, scene); });
}

} // namespace

/// The page for a title, the axes, the text size and the marks.
class AnnotationsForm : public QWidget {
public:
    explicit AnnotationsForm(const std::function<void()>& onChanged) {
        // The spin box's minimum, 1 below `fontPointSizeLimits.low`, selects the automatic font size.
        fontSizeBox_->setRange(qRound(fontPointSizeLimits.low) - 1, qRound(fontPointSizeLimits.high));
        fontSizeBox_->setSpecialValueText("Auto");
        fontSizeBox_->setSuffix(" pt");
        fontSizeBox_->setButtonSymbols(QAbstractSpinBox::NoButtons);
        addLabeledRows(*this, {{"&Title", titleEdit_},
                               {"&X label", xLabelEdit_},
                               {"X &limits", xLimitsEdit_},
                               {"&Y label", yLabelEdit_},
                               {"Y li&mits", yLimitsEdit_},
                               {"T&ext size", fontSizeBox_},
                               {"", settingsLineCheckBox_},
                               {"", currentValueCheckBox_},
                               {"", bestValueCheckBox_}});
        for (const QLineEdit* field : {titleEdit_, xLabelEdit_, yLabelEdit_, xLimitsEdit_, yLimitsEdit_}) {
            connect(field, &QLineEdit::textChanged, this, onChanged);
        }
        for (QLineEdit* field : {titleEdit_, xLabelEdit_, yLabelEdit_}) {
            field->setToolTip("Mathematics goes between dollar signs, as in $\\ln\\lambda$.");
        }
        for (const QCheckBox* box : {settingsLineCheckBox_, currentValueCheckBox_, bestValueCheckBox_}) {
            connect(box, &QCheckBox::toggled, this, onChanged);
        }
        connect(fontSizeBox_, &QSpinBox::valueChanged, this, onChanged);
    }

    /// Throws InputError if the axis limits are invalid.
    ExportAnnotations readAnnotations() const {
        return {.title = titleEdit_->text().toStdString(),
                .x = readAxisOverride(*xLabelEdit_, *xLimitsEdit_),
                .y = readAxisOverride(*yLabelEdit_, *yLimitsEdit_),
                .fontPointSize =
                    fontSizeBox_->value() > fontSizeBox_->minimum() ? fontSizeBox_->value() : 0.0,
                .hasSettingsLine = settingsLineCheckBox_->isChecked(),
                .marksCurrentValue = currentValueCheckBox_->isChecked(),
                .marksBestValue = bestValueCheckBox_->isChecked()};
    }

private:
    QLineEdit* titleEdit_ = makeOptionalField("None");
    QLineEdit* xLabelEdit_ = makeOptionalField("Default");
    QLineEdit* yLabelEdit_ = makeOptionalField("Default");
    QLineEdit* xLimitsEdit_ = makeOptionalField("Low, high");
    QLineEdit* yLimitsEdit_ = makeOptionalField("Low, high");
    QSpinBox* fontSizeBox_ = new QSpinBox;
    QCheckBox* settingsLineCheckBox_ = new QCheckBox("Line with the settings");
    QCheckBox* currentValueCheckBox_ = new QCheckBox("Mark the current value");
    QCheckBox* bestValueCheckBox_ = new QCheckBox("Mark the optimum of the criterion");
};

ExportForm::ExportForm(Document& document)
    : document_(document), viewBox_(new QComboBox), formatBox_(new QComboBox), presetBox_(new QComboBox),
      widthBox_(makeSizeBox()), heightBox_(makeSizeBox()), scaleBox_(new QComboBox),
      legendCheckBox_(new QCheckBox("Legend")), transparentCheckBox_(new QCheckBox("Transparent background")),
      slideCheckBox_(new QCheckBox("Title and text of the step")), sweepKeyBox_(new QComboBox),
      sweepValuesEdit_(new QLineEdit), annotationsForm_(new AnnotationsForm([this] { updateFields(); })) {
    populateComboBoxes();
    auto* filePage = new QWidget;
    addLabeledRows(*filePage, {{"&View", viewBox_},
                               {"&Format", formatBox_},
                               {"Si&ze", presetBox_},
                               {"&Width", widthBox_},
                               {"&Height", heightBox_},
                               {"&Scale", scaleBox_},
                               {"", legendCheckBox_},
                               {"", transparentCheckBox_},
                               {"", slideCheckBox_},
                               {"Swee&p", sweepKeyBox_},
                               {"V&alues", sweepValuesEdit_}});
    addTab(filePage, "File");
    addTab(annotationsForm_, "Labels and axes");

    connect(viewBox_, &QComboBox::currentIndexChanged, this, &ExportForm::populateSweepParameters);
    connect(presetBox_, &QComboBox::currentIndexChanged, this, &ExportForm::applyPreset);
    connect(sweepKeyBox_, &QComboBox::currentIndexChanged, this, &ExportForm::suggestSweep);
    connect(formatBox_, &QComboBox::currentIndexChanged, this, &ExportForm::suggestSweep);
    for (QComboBox* box : {viewBox_, formatBox_, presetBox_, scaleBox_, sweepKeyBox_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ExportForm::updateFields);
    }
    for (QSpinBox* box : {widthBox_, heightBox_}) {
        connect(box, &QSpinBox::valueChanged, this, [this] {
            presetBox_->setCurrentIndex(customSizeIndex);
            updateFields();
        });
    }
    for (QCheckBox* box : {legendCheckBox_, transparentCheckBox_, slideCheckBox_}) {
        connect(box, &QCheckBox::toggled, this, &ExportForm::updateFields);
    }
    connect(sweepValuesEdit_, &QLineEdit::textEdited, this, &ExportForm::updateFields);
}

void ExportForm::populateComboBoxes() {
    viewBox_->addItem("The whole tab");
    for (const ViewTopicInfo& topicInfo : viewTopics) {
        for (const View* targetView : listMenuViews(topicInfo.topic)) {
            ensureViewItem(*targetView);
        }
    }
    for (const ExportFormat& format : getExportFormats()) {
        formatBox_->addItem(format.label);
    }
    for (const SizePreset& preset : sizePresets) {
        presetBox_->addItem(preset.label);
    }
    presetBox_->addItems({"As on the screen", "Custom"});
    for (const double scale : {0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0}) {
        scaleBox_->addItem(QString::fromStdString(formatExact(scale) + "×"), scale);
    }
    legendCheckBox_->setChecked(true);
    sweepValuesEdit_->setToolTip(
        "A list such as 0,1,3,9 or 0 1 3 9, or FROM:TO:FRAMES. A GIF plays them, and "
        "other pictures show a grid.");
}

int ExportForm::ensureViewItem(const View& targetView) {
    const QString name = QString::fromStdString(targetView.name);
    if (viewBox_->findData(name) < 0) {
        viewBox_->addItem(QString::fromStdString(targetView.title), name);
    }
    return viewBox_->findData(name);
}

void ExportForm::selectView(const View& targetView, QSize sizeOnScreen) {
    sizeOnScreen_ = sizeOnScreen;
    viewBox_->setCurrentIndex(ensureViewItem(targetView));
    populateSweepParameters();
    applyPreset();
    const LessonPlayback& playback = document_.playback();
    slideCheckBox_->setVisible(playback.isActive());
    slideCheckBox_->setChecked(playback.isActive() && playback.currentStep().layout != StepLayout::plot);
    updateFields();
}

void ExportForm::commitSize() {
    widthBox_->interpretText();
    heightBox_->interpretText();
}

void ExportForm::applyPreset() {
    const int presetIndex = presetBox_->currentIndex();
    if (presetIndex != customSizeIndex) {
        const SizePreset preset = presetIndex == screenSizeIndex ? SizePreset{"", "", sizeOnScreen_, 2}
                                                                 : sizePresets.at(presetIndex);
        const QSignalBlocker widthBlocker(widthBox_);
        const QSignalBlocker heightBlocker(heightBox_);
        widthBox_->setValue(preset.size.width());
        heightBox_->setValue(preset.size.height());
        scaleBox_->setCurrentIndex(scaleBox_->findData(preset.scale));
    }
}

void ExportForm::populateSweepParameters() {
    const QVariant previousKey = sweepKeyBox_->currentData();
    {
        const QSignalBlocker blocker(sweepKeyBox_);
        sweepKeyBox_->clear();
        sweepKeyBox_->addItem("Nothing");
        for (const Parameter& parameter : getParameters()) {
            if (isSweepable(parameter, document_.scene(), getSelectedView())) {
                sweepKeyBox_->addItem(QString::fromStdString(parameter.label),
                                      QString::fromStdString(parameter.key));
            }
        }
        sweepKeyBox_->setCurrentIndex(std::max(0, sweepKeyBox_->findData(previousKey)));
    }
    if (sweepKeyBox_->currentIndex() == 0) {
        suggestSweep();
    }
}

void ExportForm::suggestSweep() {
    const bool isAnimated = getSelectedFormat().isAnimated;
    if (std::exchange(wasAnimated_, isAnimated) && !isAnimated) {
        // Clears the animation's sweep, which would make a static image a grid with a cell for each frame.
        sweepKeyBox_->setCurrentIndex(0);
    }
    if (isAnimated && sweepKeyBox_->currentIndex() == 0) {
        sweepKeyBox_->setCurrentIndex(std::max(1, sweepKeyBox_->findData("order")));
    }
    if (sweepKeyBox_->currentIndex() == 0) {
        sweepValuesEdit_->clear();
    } else if (sender() == sweepKeyBox_ || !sweepValuesEdit_->isModified()) {
        sweepValuesEdit_->setText(QString::fromStdString(
            SweepPlan::suggestValues(getParameter(sweepKeyBox_->currentData().toString().toStdString()),
                                     document_.scene(), isAnimated)));
    }
}

const View* ExportForm::getSelectedView() const {
    return viewBox_->currentIndex() > 0 ? &findView(viewBox_->currentData().toString().toStdString())
                                        : nullptr;
}

const ExportFormat& ExportForm::getSelectedFormat() const {
    return getExportFormats().at(formatBox_->currentIndex());
}

ExportOptions ExportForm::readOptions() const {
    ExportOptions options{.view = getSelectedView(),
                          .size = {widthBox_->value(), heightBox_->value()},
                          .scale = scaleBox_->isEnabled() ? scaleBox_->currentData().toDouble() : 1,
                          .hasLegend = legendCheckBox_->isChecked(),
                          .isTransparent =
                              transparentCheckBox_->isEnabled() && transparentCheckBox_->isChecked()};
    options.redaction = document_.redaction().current();
    if (getSelectedFormat().listsNumbers) {
        options.redaction.requireVisibleNumbers();
    }
    if (getSelectedFormat().isImage) {
        options.annotations = annotationsForm_->readAnnotations();
    }
    if (document_.playback().isActive()) {
        options.lesson = {document_.playback().lesson(), 0};
    }
    if (slideCheckBox_->isEnabled() && slideCheckBox_->isChecked() && document_.playback().isActive()) {
        options.slideStep = document_.playback();
    }
    if (sweepValuesEdit_->isEnabled()) {
        options.sweep = SweepPlan::parse(
            (sweepKeyBox_->currentData().toString() + "=" + sweepValuesEdit_->text()).toStdString());
    }
    options.validate();
    return options;
}

QString ExportForm::suggestFileName() const {
    const QString name = viewBox_->currentIndex() > 0 && viewBox_->isEnabled()
                             ? viewBox_->currentData().toString()
                             : "basislab";
    return getSelectedFormat().suffix == webPageSuffix
               ? makeFileName(document_.playback().lesson().title, name)
               : name;
}

void ExportForm::updateFields() {
    const ExportFormat& format = getSelectedFormat();
    for (QWidget* field : std::initializer_list<QWidget*>{presetBox_, widthBox_, heightBox_, legendCheckBox_,
                                                          annotationsForm_}) {
        field->setEnabled(format.isImage);
    }
    scaleBox_->setEnabled(format.isRaster);
    transparentCheckBox_->setEnabled(format.isImage && !format.isAnimated);
    slideCheckBox_->setEnabled(format.isImage && !format.isAnimated);
    sweepKeyBox_->setEnabled(format.isImage || format.isTable);
    viewBox_->setEnabled(sweepKeyBox_->isEnabled() || format.dependsOnView);
    sweepValuesEdit_->setEnabled(sweepKeyBox_->isEnabled() && sweepKeyBox_->currentIndex() > 0);
    emit changed();
}

} // namespace basislab
