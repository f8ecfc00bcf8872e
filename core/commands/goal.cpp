#include "core/commands/goal.h"

#include "core/analysis/scene_fits.h"
#include "core/base/input_error.h"
#include "core/base/progress.h"
#include "core/report/quantities.h"
#include "core/scene/parameter.h"

#include <algorithm>

namespace basislab {
namespace {

std::vector<ParameterValue> listCandidateValues(const Parameter& parameter, const Scene& scene) {
    constexpr int intervalCount = 40;
    std::vector<ParameterValue> values;
    if (parameter.type == ParameterType::choice) {
        std::ranges::transform(parameter.choices, std::back_inserter(values), &Choice::name);
    } else if (parameter.scale != SliderScale::none) {
        for (int i = 0; i <= intervalCount; ++i) {
            values.emplace_back(parameter.fromSliderPosition(scene, 1.0 * i / intervalCount));
        }
    }
    return values;
}

/// A scene and its value of the goal's quantity.
struct GoalCandidate {
    Scene scene;
    double value;
};

GoalCandidate optimizeParameter(const Parameter& parameter, const Question& goal, GoalCandidate bestCandidate,
                                Cache& cache) {
    const Scene initialScene = bestCandidate.scene;
    for (const ParameterValue& value : listCandidateValues(parameter, initialScene)) {
        throwIfCancelled();
        try {
            const Scene candidateScene = withParameter(initialScene, parameter.key, value);
            validateScene(candidateScene);
            const double candidateValue = getQuantity(goal.quantityKey).evaluate(candidateScene, cache);
            if (std::isnan(bestCandidate.value) ||
                (goal.isGoalAbove ? candidateValue > bestCandidate.value
                                  : candidateValue < bestCandidate.value)) {
                bestCandidate = {candidateScene, candidateValue};
            }
        } catch (const InputError&) {
            continue; // The control would also reject this value.
        }
    }
    return bestCandidate;
}

} // namespace

void solveGoal(const LessonStep& step, Scene& scene, Cache& cache) {
    const Question& goal = step.question.value();
    if (goal.quantityKey == "own.train" && !goal.isGoalAbove) {
        // The manual weights have no slider. The least-squares weights minimize their training error.
        if (const Ref<FitResult> fit = getFitResult(getFitMethod("ml"), scene, cache); fit->weights) {
            Scene solvedScene = scene;
            solvedScene.display.manualWeights = toValues(fit->weights->getValues());
            if (goal.isGoalMet(getQuantity(goal.quantityKey).evaluate(solvedScene, cache))) {
                scene = solvedScene;
            }
        }
    }
    GoalCandidate bestCandidate{resolveHyperparameters(scene, cache),
                                getQuantity(goal.quantityKey).evaluate(scene, cache)};
    // Two passes are needed, because the optimum of one parameter can depend on another.
    for (int pass = 0; pass < 2 && !goal.isGoalMet(bestCandidate.value); ++pass) {
        for (const Parameter& parameter : getParameters()) {
            if (std::ranges::contains(step.controlKeys, parameter.key) &&
                parameter.isApplicable(bestCandidate.scene)) {
                bestCandidate = optimizeParameter(parameter, goal, bestCandidate, cache);
            }
        }
    }
    if (goal.isGoalMet(bestCandidate.value)) {
        scene = bestCandidate.scene;
        scene.clearTunedValues();
    }
}

} // namespace basislab
