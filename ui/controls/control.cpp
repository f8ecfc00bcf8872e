#include "ui/controls/control.h"

#include "core/base/find.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/commands/commands.h"
#include "core/features/term_text.h"
#include "core/features/terms.h"
#include "core/scene/input_selection.h"
#include "core/scene/truth_presets.h"
#include "ui/controls/buttons.h"
#include "ui/controls/live_region.h"
#include "ui/controls/number_control.h"
#include "ui/controls/penalty_control.h"
#include "ui/controls/terms_control.h"
#include "ui/controls/value_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QTimer>

namespace basislab {
namespace {

QHBoxLayout* makeLabeledRow(QWidget& control, const QString& label) {
    auto* rowLayout = new QHBoxLayout(&control);
    rowLayout->setContentsMargins(0, 1, 0, 2);
    rowLayout->addWidget(makeLabel("caption", label), 2);
    return rowLayout;
}

class ToggleControl : public Control {
public:
    ToggleControl(const Parameter& parameter, Document& document, const Appearance& appearance)
        : Control(parameter, document, appearance), checkBox_(getLabel(), this) {
        auto* rowLayout = new QHBoxLayout(this);
        rowLayout->setContentsMargins(0, 1, 0, 1);
        rowLayout->addWidget(&checkBox_);
        connect(&checkBox_, &QCheckBox::clicked, this, [this](bool isChecked) { commitValue(isChecked); });
    }

    void syncFromDocument() override { checkBox_.setChecked(std::get<bool>(parameter().getValue(scene()))); }

private:
    QCheckBox checkBox_;
};

class ChoiceControl : public Control {
public:
    ChoiceControl(const Parameter& parameter, Document& document, const Appearance& appearance)
        : Control(parameter, document, appearance), comboBox_(this) {
        for (const Choice& choice : parameter.choices) {
            comboBox_.addItem(QString::fromStdString(choice.label), QString::fromStdString(choice.name));
        }
        comboBox_.setAccessibleName(getLabel());
        comboBox_.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        ignoreWheelWithoutFocus(comboBox_);
        makeLabeledRow(*this, getLabel())->addWidget(&comboBox_, 4);
        connect(&comboBox_, &QComboBox::activated, this, &ChoiceControl::commitItem);
    }

    void syncFromDocument() override {
        comboBox_.setCurrentIndex(
            comboBox_.findData(QString::fromStdString(formatValue(parameter().getValue(scene())))));
    }

protected:
    QComboBox& comboBox() { return comboBox_; }
    virtual void commitItem(int index) { commitValue(comboBox_.itemData(index).toString().toStdString()); }

private:
    QComboBox comboBox_;
};

/// A combo box of the basis families. Its last item, "Custom terms", converts the current basis to terms.
class BasisControl : public ChoiceControl {
public:
    BasisControl(const Parameter& parameter, Document& document, const Appearance& appearance)
        : ChoiceControl(parameter, document, appearance) {
        comboBox().addItem("Custom terms");
    }

    void syncFromDocument() override {
        if (hasTerms()) {
            comboBox().setCurrentIndex(comboBox().count() - 1);
        } else {
            ChoiceControl::syncFromDocument();
        }
    }

protected:
    void commitItem(int index) override {
        if (index < comboBox().count() - 1) {
            ChoiceControl::commitItem(index);
        } else if (!hasTerms()) {
            try {
                document().setParameter(getParameter("terms"),
                                        joinText(convertBasisToTerms(scene().getFeatureMap()), "; "));
            } catch (const InputError& error) {
                document().status().postMessage(QString::fromUtf8(error.what()));
            }
            syncFromDocument();
        }
    }

private:
    bool hasTerms() const { return !scene().model.featureSettings.terms.empty(); }
};

/// A combo box of preset functions that also accepts a typed formula.
class TrueFunctionControl : public ChoiceControl {
public:
    TrueFunctionControl(const Parameter& parameter, Document& document, const Appearance& appearance)
        : ChoiceControl(parameter, document, appearance),
          field_(new ValueField("Formula of the true function")) {
        comboBox().setLineEdit(field_);
        comboBox().setCompleter(nullptr);
        comboBox().setInsertPolicy(QComboBox::NoInsert);
        field_->setPlaceholderText("Unknown");
        connect(field_, &ValueField::textCommitted, this, [this](const std::string& text) {
            // An invalid formula stays in `field_` for correction, and the scene keeps the last valid
            // formula.
            if (comboBox().findText(QString::fromStdString(text)) < 0) {
                commitTypedValue([&] { return text; });
            }
        });
    }

    void syncFromDocument() override {
        const auto* preset = findFirst(truthPresets, [&](const TruthPreset& candidate) {
            return candidate.formula == scene().data.truth;
        });
        const bool isCustom = preset == nullptr;
        if (const int index = isCustom ? -1 : static_cast<int>(preset - truthPresets.data());
            index != comboBox().currentIndex()) {
            comboBox().setCurrentIndex(index);
        }
        field_->showValue(isCustom ? scene().data.truth : std::string(preset->label));
    }

private:
    ValueField* field_;
};

/// A combo box of the scene's inputs.
class InputChoiceControl : public ChoiceControl {
public:
    using ChoiceControl::ChoiceControl;

    void syncFromDocument() override {
        if (std::vector<InputColumn> inputs = scene().data.getInputs(); inputs != inputs_) {
            inputs_ = std::move(inputs);
            comboBox().clear();
            for (int d = 0; d < std::ssize(inputs_); ++d) {
                comboBox().addItem(QString::fromStdString(getInputName(inputs_, d)), QString::number(d + 1));
            }
        }
        comboBox().setCurrentIndex(parameter().key == "slice-input"
                                       ? getSliceInputIndex(scene().data, scene().display)
                                       : getSurfaceInputIndex(scene().data, scene().display));
    }

private:
    std::vector<InputColumn> inputs_;
};

class IntervalControl : public Control {
public:
    IntervalControl(const Parameter& parameter, Document& document, const Appearance& appearance)
        : Control(parameter, document, appearance), lowField_(getLabel() + " from"),
          highField_(getLabel() + " to") {
        QHBoxLayout* rowLayout = makeLabeledRow(*this, getLabel());
        for (const auto& [field, bound] :
             {std::pair(&lowField_, &Interval::low), std::pair(&highField_, &Interval::high)}) {
            field->setAlignment(Qt::AlignRight);
            setScaledWidth(*field, 72);
            rowLayout->addWidget(field);
            connect(field, &ValueField::textCommitted, this,
                    [this, bound](const std::string& text) { commitBound(bound, text); });
        }
    }

    void syncFromDocument() override {
        lowField_.showValue(formatRounded(getRange().low, 7));
        highField_.showValue(formatRounded(getRange().high, 7));
    }

private:
    Interval getRange() const { return std::get<Interval>(parameter().getValue(scene())); }

    void commitBound(double Interval::* bound, const std::string& text) {
        commitTypedValue([&] {
            const std::optional<double> number = parseNumber(text);
            Interval newRange = getRange();
            newRange.*bound = number.value_or(0);
            return number ? ParameterValue(newRange) : ParameterValue(text);
        });
        syncFromDocument();
    }

    ValueField lowField_;
    ValueField highField_;
};

} // namespace

Control* Control::create(const Parameter& parameter, Document& document, const Appearance& appearance) {
    if (parameter.key == "basis") {
        return new BasisControl(parameter, document, appearance);
    }
    if (parameter.key == "terms") {
        return new TermsControl(parameter, document, appearance);
    }
    if (parameter.key == "ln-lambda") {
        return new PenaltyControl(parameter, document, appearance);
    }
    if (parameter.key == "slice-input" || parameter.key == "surface-input") {
        return new InputChoiceControl(parameter, document, appearance);
    }
    switch (parameter.type) {
    case ParameterType::toggle:
        return new ToggleControl(parameter, document, appearance);
    case ParameterType::choice:
        return new ChoiceControl(parameter, document, appearance);
    case ParameterType::text:
        return new TrueFunctionControl(parameter, document, appearance);
    case ParameterType::interval:
        return new IntervalControl(parameter, document, appearance);
    default:
        return new NumberControl(parameter, document, appearance);
    }
}

Control::Control(const Parameter& parameter, Document& document, const Appearance& appearance)
    : parameter_(parameter), document_(document), appearance_(appearance) {
    setObjectName(QString::fromStdString(parameter.key));
    setToolTip(QString::fromStdString(parameter.help));
}

void Control::commitValue(const ParameterValue& value) {
    Parameter parameter = parameter_;
    if (parameter.rescalesNoise) {
        // Files and options state β in the units that they select, so only the control converts it.
        parameter.assignValue = [this](Scene& editedScene, const ParameterValue& isOn) {
            setStandardizeKeepingNoise(editedScene, std::get<bool>(isOn), document_.cache());
        };
    }
    document_.setParameter(parameter, value);
    syncFromDocument();
}

void Control::commitTypedValue(const std::function<ParameterValue()>& parseValue) {
    delete errorLabel_;
    try {
        const ParameterValue value = parseValue();
        validateScene(withParameter(scene(), parameter_.key, value));
        document_.setParameter(parameter_, value);
    } catch (const InputError& error) {
        showError(QString::fromUtf8(error.what()));
    }
}

// `errorLabel_` overlays the adjacent controls, so that the layout does not change.
void Control::showError(const QString& text) {
    errorLabel_ = makeLiveRegionLabel("fault");
    errorLabel_->setParent(window());
    errorLabel_->setWordWrap(true);
    errorLabel_->setText(text);
    errorLabel_->setAttribute(Qt::WA_TransparentForMouseEvents);
    const QRect controlRect(mapTo(window(), QPoint()), size());
    const int labelHeight = errorLabel_->heightForWidth(width());
    const bool fitsBelow = controlRect.bottom() + labelHeight < window()->height();
    errorLabel_->setGeometry(controlRect.left(),
                             fitsBelow ? controlRect.bottom() : controlRect.top() - labelHeight, width(),
                             labelHeight);
    errorLabel_->show();
    notifyScreenReader(*errorLabel_, text);
    connect(&document_, &Document::changed, errorLabel_, &QObject::deleteLater);
    QTimer::singleShot(4000 + 60 * static_cast<int>(text.size()), errorLabel_.data(), &QObject::deleteLater);
}

QString Control::getErrorText() const {
    return errorLabel_ ? errorLabel_->text() : QString();
}

void Control::setScaledWidth(QWidget& widget, int width) const {
    const auto updateWidth = [this, &widget, width] {
        widget.setFixedWidth(appearance_.theme().toPixels(width));
    };
    connect(&appearance_, &Appearance::changed, &widget, updateWidth);
    updateWidth();
}

} // namespace basislab
