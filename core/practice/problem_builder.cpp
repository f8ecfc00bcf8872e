#include "core/practice/problem_builder.h"

#include "core/base/number_text.h"
#include "core/scene/calculation_scene.h"
#include "core/solvers/weights.h"

#include <algorithm>

namespace basislab {

double ProblemBuilder::define(const std::string& name, double value) {
    problem_.variables[name] = value;
    return value;
}

Eigen::ArrayXd ProblemBuilder::defineEach(const std::string& prefix, const Eigen::ArrayXd& values) {
    for (Eigen::Index i = 0; i < values.size(); ++i) {
        define(prefix + std::to_string(i + 1), values(i));
    }
    return values;
}

double ProblemBuilder::drawInteger(const std::string& name, int low, int high) {
    return define(name, low + drawIndex(high - low + 1));
}

double ProblemBuilder::drawChoice(const std::string& name, const Values& choices) {
    return define(name, choices.at(drawIndex(static_cast<int>(choices.size()))));
}

Eigen::ArrayXd ProblemBuilder::drawIntegers(const std::string& prefix, int valueCount, int low, int high) {
    Eigen::ArrayXd values(valueCount);
    for (double& value : values) {
        value = low + drawIndex(high - low + 1);
    }
    return defineEach(prefix, values);
}

Eigen::ArrayXd ProblemBuilder::drawAscendingIntegers(const std::string& prefix, int valueCount, int low,
                                                     int high) {
    // Selection sampling: each integer is taken with the probability (still needed)/(still available).
    Eigen::ArrayXd values(valueCount);
    for (int candidate = low, takenCount = 0; takenCount < valueCount; ++candidate) {
        if (drawIndex(high - candidate + 1) < valueCount - takenCount) {
            values(takenCount++) = candidate;
        }
    }
    return defineEach(prefix, values);
}

void ProblemBuilder::addAnswer(std::string symbol, double value, std::vector<TypicalMistake> mistakes) {
    problem_.answers.push_back(
        {.symbol = std::move(symbol), .value = value, .mistakes = std::move(mistakes)});
}

void ProblemBuilder::setScene(const Eigen::ArrayXd& x, const Eigen::ArrayXd& t, const Model& model,
                              double predictionX, const KeyList& methodKeys) {
    Scene scene = makeCalculationScene({.x = toValues(x), .t = toValues(t)}, model, predictionX);
    scene.display.showMl = std::ranges::contains(methodKeys, "ml");
    scene.display.showMap = std::ranges::contains(methodKeys, "map");
    scene.display.showBand = scene.display.showMap;
    scene.model.selectedMethod = methodKeys.back();
    problem_.scene = std::move(scene);
}

std::string ProblemBuilder::substituteVariables(std::string_view text) const {
    std::vector<std::string> parts = splitText(text, '`');
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        std::string& part = parts[i];
        if (part.starts_with('=')) {
            part = formatProblemResult(problem_.variables.at(part.substr(1)));
        } else if (part.starts_with('(')) {
            const double value = problem_.variables.at(part.substr(1, part.size() - 2));
            part = value < 0 ? "(" + formatProblemNumber(value) + ")" : formatProblemNumber(value);
        } else {
            part = formatProblemNumber(problem_.variables.at(part));
        }
    }
    return joinText(parts, "");
}

} // namespace basislab
