#include "core/scene/input_selection.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/terms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace basislab {
namespace {

/// Returns the default display settings, with the views of the Fit tab.
Display makeFitDisplay(bool isForSeveralInputs) {
    return isForSeveralInputs ? Display{.upperViews = {"data", "surface"}, .lowerViews = {"coefficients"}}
                              : Display();
}

/// Returns the zero-based index for `text`, if it is an integer from 1 to `itemCount`.
std::optional<int> parseOneBasedIndex(std::string_view text, int itemCount) {
    const std::optional<double> number = parseNumber(text);
    return number && *number >= 1 && *number <= itemCount && *number == std::round(*number)
               ? std::optional(static_cast<int>(*number) - 1)
               : std::nullopt;
}

/// Parses `text` as a value of input `inputIndex`. A level is given by its name, or as #k for the one-based
/// level k, which is the form in files.
double parseInputValue(const std::vector<InputColumn>& inputs, int inputIndex, const std::string& text) {
    if (inputIndex >= std::ssize(inputs) || !inputs[inputIndex].isCategorical()) {
        const std::optional<double> number = parseNumber(text);
        if (!number || std::abs(*number) > maxAbsValue) {
            throw InputError(std::format("slice-at needs a number within ±1e100 for input {}, not “{}”.",
                                         inputIndex + 1, text));
        }
        return *number;
    }
    const std::vector<std::string>& levels = inputs[inputIndex].levels;
    if (const auto index = text.starts_with('#')
                               ? parseOneBasedIndex(text.substr(1), static_cast<int>(levels.size()))
                               : std::nullopt) {
        return *index;
    }
    const auto level = std::ranges::find(levels, text);
    if (level == levels.end()) {
        throw InputError(std::format("The input {} has no level “{}”. Its levels are {}.",
                                     getInputName(inputs, inputIndex), text, joinText(levels, ", ")));
    }
    return static_cast<double>(level - levels.begin());
}

} // namespace

int getSliceInputIndex(const Data& data, const Display& display) {
    const int inputIndex = display.sliceInputIndex;
    return inputIndex > 0 && inputIndex < data.getInputCount() ? inputIndex : 0;
}

int getSurfaceInputIndex(const Data& data, const Display& display) {
    const int sliceIndex = getSliceInputIndex(data, display);
    const int inputIndex = display.surfaceInputIndex;
    if (inputIndex != sliceIndex && inputIndex < data.getInputCount()) {
        return inputIndex;
    }
    return sliceIndex == 0 && data.hasSeveralInputs() ? 1 : 0;
}

void selectSliceInput(Display& display, int inputIndex) {
    if (inputIndex != display.sliceInputIndex) {
        display.resetZoom();
        display.predictionX.reset();
    }
    display.sliceInputIndex = inputIndex;
}

void setFixedInputValue(Display& display, int inputIndex, double value) {
    std::vector<std::optional<double>> values = *display.fixedInputValues;
    values.resize(std::max<std::size_t>(values.size(), inputIndex + 1));
    values[inputIndex] = value;
    display.fixedInputValues = std::move(values);
}

int parseInputReference(const Data& data, const std::string& text) {
    if (const std::optional<int> inputIndex = parseOneBasedIndex(text, maxInputCount)) {
        return *inputIndex;
    }
    const std::vector<std::string> names = listInputNames(data);
    if (const auto name = std::ranges::find(names, text); name != names.end()) {
        return static_cast<int>(name - names.begin());
    }
    throw InputError(
        std::format("There is no input named “{}”. The inputs are {}.", text, joinText(names, ", ")));
}

void parseFixedInputValues(Scene& scene, const std::string& text) {
    Display display;
    for (const std::string& assignment : splitText(text, ';')) {
        const std::size_t separatorIndex = assignment.find('=');
        if (separatorIndex == std::string::npos) {
            throw InputError(
                std::format("slice-at must be INPUT=VALUE pairs with semicolons between, not “{}”.", text));
        }
        const int inputIndex = parseInputReference(scene.data, assignment.substr(0, separatorIndex));
        setFixedInputValue(
            display, inputIndex,
            parseInputValue(scene.data.getInputs(), inputIndex, assignment.substr(separatorIndex + 1)));
    }
    scene.display.fixedInputValues = display.fixedInputValues;
}

std::string formatFixedInputValues(const Scene& scene) {
    const std::vector<InputColumn>& inputs = scene.data.table->inputs;
    const std::vector<std::optional<double>>& values = *scene.display.fixedInputValues;
    std::vector<std::string> assignments;
    for (std::size_t d = 0; d < values.size(); ++d) {
        if (const std::optional<double> value = values[d]) {
            const bool isLevel = d < inputs.size() && inputs[d].isCategorical();
            assignments.push_back(
                std::format("{}={}", d + 1, isLevel ? "#" + formatExact(*value + 1) : formatExact(*value)));
        }
    }
    return joinText(assignments, ";");
}

bool hasFitLayout(const Display& display) {
    return std::ranges::any_of(std::array{false, true}, [&](bool isForSeveralInputs) {
        const Display layout = makeFitDisplay(isForSeveralInputs);
        return display.upperViews == layout.upperViews && display.lowerViews == layout.lowerViews;
    });
}

void applyFitLayout(Scene& scene) {
    Display layout = makeFitDisplay(scene.data.hasSeveralInputs());
    scene.display.upperViews = std::move(layout.upperViews);
    scene.display.lowerViews = std::move(layout.lowerViews);
}

void adaptFitLayout(Scene& scene, bool hadSeveralInputs) {
    if (scene.data.hasSeveralInputs() != hadSeveralInputs && hasFitLayout(scene.display)) {
        applyFitLayout(scene);
    }
}

} // namespace basislab
