#include "ui/controls/number_control.h"

#include "core/base/number_text.h"
#include "ui/controls/buttons.h"

#include <QGridLayout>

namespace basislab {

NumberControl::NumberControl(const Parameter& parameter, Document& document, const Appearance& appearance)
    : Control(parameter, document, appearance), field_(getLabel()) {
    field_.setAlignment(Qt::AlignRight);
    field_.setFont(disableShaping({}));
    setScaledWidth(field_, parameter.scale == SliderScale::none ? 100 : 68);
    connect(&field_, &ValueField::textCommitted, this, [this](const std::string& text) {
        commitTypedValue([&] { return this->parameter().parse(text); });
        syncFromDocument();
    });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 1);
    grid->setSpacing(0);
    grid->setColumnStretch(0, 1);
    QLabel* caption = makeLabel("caption", getLabel());
    caption->setMinimumWidth(1);
    grid->addWidget(caption, 0, 0);
    grid->addWidget(&field_, 0, 2);
    if (parameter.scale != SliderScale::none) {
        addSlider(appearance);
        grid->addWidget(playButton_, 0, 1);
        grid->addWidget(slider_, 1, 0, 1, 3);
    }
}

void NumberControl::addSlider(const Appearance& appearance) {
    slider_ = new Slider(appearance);
    slider_->setAccessibleName(getLabel());
    slider_->setSingleStep(
        parameter().type == ParameterType::integer && parameter().scale == SliderScale::linear ? 1 : 10);
    connect(slider_, &Slider::valueChanged, this, &NumberControl::onSliderMoved);
    connect(slider_, &Slider::valueRequested, this, [this](double value) { commitValue(value); });
    connect(slider_, &Slider::sliderPressed, this, [this] {
        animation_.stop();
        gesture_.emplace(document());
    });
    connect(slider_, &Slider::sliderReleased, this, [this] { gesture_.reset(); });

    playButton_ = makeButton("small", "");
    setScaledWidth(*playButton_, 26);
    setPlaying(false);
    connect(playButton_, &QToolButton::clicked, this, &NumberControl::toggleAnimation);
    connect(&document(), &Document::stateReplaced, &animation_, &QVariantAnimation::stop);
    connect(&animation_, &QVariantAnimation::stateChanged, this,
            [this](auto state) { setPlaying(state == QAbstractAnimation::Running); });
    connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& fraction) {
        if (animation_.state() == QAbstractAnimation::Running) {
            commitValue(parameter().fromSliderPosition(scene(), fraction.toDouble()));
        }
    });
}

double NumberControl::getValue() const {
    Scene resolvedScene = document().getResolvedScene();
    resolvedScene.stopFollowingEvidence();
    return parameter().getNumber(resolvedScene);
}

void NumberControl::syncFromDocument() {
    const double value = getValue();
    const bool showsAllDigits =
        slider_ == nullptr || (parameter().type == ParameterType::integer && value < 1e7);
    const std::string text = std::isnan(value) ? "" : formatRounded(value, showsAllDigits ? 12 : 3);
    field_.showValue(text);
    if (slider_) {
        slider_->setAccessibleValue({parseNumber(text).value_or(value), parameter().getSliderRange(scene())});
        const QSignalBlocker blocker(slider_);
        slider_->setValue(qRound(Slider::stepCount * parameter().toSliderPosition(scene(), value)));
    }
}

void NumberControl::onSliderMoved(int position) {
    const double currentValue = getValue();
    double value = parameter().fromSliderPosition(scene(), static_cast<double>(position) / Slider::stepCount);
    // A key press changes an integer by at least 1.
    if (!slider_->isDragged() && parameter().type == ParameterType::integer && value == currentValue) {
        const Interval range = parameter().getSliderRange(scene());
        value = std::clamp(
            value +
                (position > Slider::stepCount * parameter().toSliderPosition(scene(), currentValue) ? 1 : -1),
            range.low, range.high);
    }
    commitValue(value);
}

void NumberControl::toggleAnimation() {
    if (animation_.state() == QAbstractAnimation::Running) {
        animation_.stop();
        return;
    }
    const double fraction = parameter().toSliderPosition(scene(), getValue());
    const double startFraction = fraction > 0.98 ? 0 : fraction;
    const bool isDiscrete =
        parameter().type == ParameterType::integer && parameter().scale == SliderScale::linear;
    const double durationSeconds =
        isDiscrete ? std::clamp(0.6 * parameter().getSliderRange(scene()).length(), 1.0, 15.0) : 8;
    animation_.setStartValue(startFraction);
    animation_.setEndValue(1.0);
    animation_.setDuration(qRound(1000 * durationSeconds * (1 - startFraction)));
    animation_.start();
}

void NumberControl::setPlaying(bool isPlaying) {
    playButton_->setText(isPlaying ? "■" : "▶");
    playButton_->setToolTip((isPlaying ? "Stop " : "Sweep ") + getLabel());
    playButton_->setAccessibleName(playButton_->toolTip());
    if (isPlaying) {
        gesture_.emplace(document());
    } else {
        gesture_.reset();
    }
}

void NumberControl::hideEvent(QHideEvent* /*event*/) {
    animation_.stop();
    gesture_.reset();
}

} // namespace basislab
