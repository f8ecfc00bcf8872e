#include "ui/session/redaction.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/answers.h"
#include "core/report/quantities.h"
#include "core/scene/parameter.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace basislab {
namespace {

/// Replaces each number in `text` that is `value` rounded to that number's digits with "?". A number with one
/// significant digit must equal `value`, since it is more likely a setting.
void maskValue(std::string& text, double value) {
    static const QRegularExpression numberPattern(R"((?<![\w.])(\d+(?:\.\d+)?)(e[-−+]?\d+)?)");
    const QString source = QString::fromStdString(text);
    QString maskedText;
    qsizetype copiedLength = 0;
    for (const QRegularExpressionMatch& match : numberPattern.globalMatch(source)) {
        static const QRegularExpression insignificantCharacters(R"(^[0.]+|\.)");
        const auto digitCount = static_cast<int>(
            std::min<qsizetype>(match.captured(1).remove(insignificantCharacters).size(), 15));
        const std::optional<double> number = parseNumber(match.captured().toStdString());
        if (number &&
            number == parseNumber(formatRounded(std::abs(value), digitCount < 2 ? 6 : digitCount))) {
            maskedText += source.sliced(copiedLength, match.capturedStart() - copiedLength) + "?";
            copiedLength = match.capturedEnd();
        }
    }
    text = (maskedText + source.sliced(copiedLength)).toStdString();
}

} // namespace

std::string Redaction::redactQuantity(const std::string& quantityKey, const std::string& valueText) const {
    return std::ranges::contains(hiddenQuantityKeys, quantityKey) ? "?" : valueText;
}

void Redaction::maskAnswers(Figure& figure, const Scene& scene, Cache& cache) const {
    for (const std::string& key : hiddenQuantityKeys) {
        double value = NAN;
        try {
            value = getQuantity(key).evaluate(scene, cache);
        } catch (const InputError&) {
            continue; // No text can contain a value that cannot be computed.
        }
        maskValue(figure.title, value);
        maskValue(figure.note, value);
        for (LegendEntry& entry : figure.legend) {
            maskValue(entry.label, value);
        }
        for (Plot& plot : figure.plots) {
            maskValue(plot.title, value);
            for (Mark& mark : plot.marks) {
                if (auto* label = std::get_if<Label>(&mark.shape)) {
                    maskValue(label->text, value);
                }
            }
        }
    }
}

void Redaction::requireVisibleNumbers() const {
    if (hidesNumbers()) {
        throw InputError(
            "The numbers of the fits are hidden in this step, because they would answer a question.");
    }
}

void Redaction::redactFigure(Figure& figure, const LessonPlayback& playback) const {
    basislab::redactFigure(figure, level);
    if (restrictsLayers && playback.isActive()) {
        // A layer that is enabled in the step's original scene keeps its legend entry when disabled.
        std::erase_if(figure.legend, [&](const LegendEntry& entry) {
            return !entry.isOn && getParameter(entry.toggleKey).getValue(playback.currentStep().scene) !=
                                      ParameterValue(true);
        });
    }
}

Redaction computeRedaction(const std::optional<QuestionState>& state, bool restrictsLayers) {
    Redaction redaction{.restrictsLayers = restrictsLayers};
    if (!state) {
        return redaction;
    }
    const bool isOpen = !state->isRevealed && state->question.kind != QuestionKind::freeText;
    // The student needs the current numeric results for a prediction, and for a question whose step shows the
    // result table.
    if (state->isPrediction || state->showsResults) {
        redaction.level = isOpen ? RedactionLevel::optima : RedactionLevel::none;
        return redaction;
    }
    redaction.hiddenQuantityKeys = state->relatedQuantityKeys;
    if (isOpen && isComputedNumber(state->question)) {
        redaction.hiddenQuantityKeys.push_back(state->question.quantityKey);
    }
    if (isOpen || !redaction.hiddenQuantityKeys.empty()) {
        redaction.level = RedactionLevel::numbers;
    }
    return redaction;
}

void RedactionState::setQuestion(const std::optional<QuestionState>& state) {
    setCurrent(computeRedaction(state, redaction_.restrictsLayers));
}

void RedactionState::setRestrictsLayers(bool restrictsLayers) {
    Redaction redaction = redaction_;
    redaction.restrictsLayers = restrictsLayers;
    setCurrent(redaction);
}

void RedactionState::setCurrent(const Redaction& redaction) {
    if (std::exchange(redaction_, redaction) != redaction) {
        emit changed();
    }
}

} // namespace basislab
