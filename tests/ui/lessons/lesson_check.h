#pragma once

// Checks the text of a built-in lesson against what its steps compute and draw.

#include "core/scene/lesson.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"
#include "ui/views/view.h"

#include <functional>
#include <set>

namespace basislab::testing {

/// Gives access to the quantities and figures of one step's scene.
class StepFixture {
public:
    StepFixture(Scene stepScene, Cache& cache) : scene(std::move(stepScene)), cache_(cache) {}

    /// Returns a copy with changed `settings`, such as "order=3 points=15".
    StepFixture withChanges(const QString& settings) const { return withChanges(makeScene(settings, scene)); }
    StepFixture withChanges(const Scene& other) const { return {other, cache_}; }

    /// Evaluates the quantity `key`, such as ml.test.
    double evaluate(std::string_view key) const;
    /// Evaluates the quantity `key` with the setting `parameterKey` at each of `values`.
    Eigen::ArrayXd sweep(std::string_view key, const QString& parameterKey, const Values& values) const;
    /// Returns the figure of the view `viewName`. Throws if the step does not show that view.
    Figure makeFigure(std::string_view viewName) const;
    Eigen::ArrayXd getColumn(std::string_view viewName, std::string_view name) const;
    Eigen::ArrayXd getCurve(std::string_view name) const { return getColumn("data", name); }
    double computeRmsDifference(std::string_view firstCurve, std::string_view secondCurve) const;
    double getRulePosition(std::string_view viewName, std::string_view name) const {
        return makeFigure(viewName).findShape<ReferenceLine>(name)->position;
    }
    bool descriptionContains(std::string_view viewName, std::string_view text) const;

    Samples getPoints() const { return *getTrainingPoints(scene, cache_); }
    Eigen::VectorXd getTargets() const { return asVector(getPoints().t); }
    Eigen::VectorXd fitWeights(std::string_view method) const {
        return fitWithMethod(method, scene, cache_)->weights->getValues();
    }
    /// Returns the polynomial design matrix Φ, computed independently of the program.
    Eigen::MatrixXd makeDesignMatrix() const;
    /// Returns the residuals of the polynomial with `weights`.
    Eigen::ArrayXd computeResiduals(const Eigen::VectorXd& weights) const {
        return getTargets() - makeDesignMatrix() * weights;
    }
    /// Returns the residual of each point under the least-squares polynomial of the other folds, computed
    /// independently of the program. The step must show the view `folds`.
    Eigen::ArrayXd computeHeldOutResiduals() const;
    Cache& cache() const { return cache_; }

    Scene scene;

private:
    Cache& cache_;
};

/// Tracks the checks of one built-in lesson. The destructor fails the test unless every step has a CLAIM, and
/// every choice or number question has an ANSWER or NUMBER.
class LessonCheck {
public:
    explicit LessonCheck(const QString& id);
    LessonCheck(const LessonCheck&) = delete;
    LessonCheck& operator=(const LessonCheck&) = delete;
    ~LessonCheck();

    /// Returns the fixture of step `stepNumber`, which is 1-based, as on the screen.
    StepFixture operator[](int stepNumber) { return {lesson_.steps.at(stepNumber - 1).scene, cache_}; }

    void markChecked(int stepNumber) { checkedSteps_.insert(stepNumber); }
    /// Whether `predicate` holds on a grid of positions of the step's sliders, and for several seeds if the
    /// step offers new samples.
    bool holdsForAllControls(int stepNumber, const std::function<bool(const StepFixture&)>& predicate);
    /// Whether the correct choice, and no other, contains `text`.
    bool correctChoiceContains(int stepNumber, std::string_view text);
    /// Whether the step's answer equals `expected`, within a tenth of the question's tolerance.
    bool hasNumericAnswer(int stepNumber, double expected);

private:
    const Question& markAnswered(int stepNumber);

    Lesson lesson_;
    Cache cache_;
    std::set<int> checkedSteps_;
    std::set<int> answeredSteps_;
};

/// Returns the ids of the lessons in the course part `partTitle` for which `test` has no slot, such as
/// checkMoreDataLesson() for more-data.
QStringList findUncheckedLessons(const QObject& test, const QString& partTitle);

inline bool isNear(double value, double expected, double tolerance) {
    return std::abs(value - expected) <= tolerance;
}

/// Whether `value` rounds to `expected` at two decimal places.
inline bool roundsTo(double value, double expected) {
    return isNear(value, expected, 0.005);
}

inline Eigen::Index findMinIndex(const Eigen::ArrayXd& values) {
    Eigen::Index index = 0;
    values.minCoeff(&index);
    return index;
}

inline bool hasInteriorMinimum(const Eigen::ArrayXd& values) {
    return findMinIndex(values) > 0 && findMinIndex(values) < values.size() - 1;
}

inline bool isNonIncreasing(const Eigen::ArrayXd& values) {
    return (values.tail(values.size() - 1) <= values.head(values.size() - 1) + 1e-12).all();
}

inline bool isMaxWeightNearMillion(const Eigen::ArrayXd& weights) {
    return weights.abs().maxCoeff() > 9e5 && weights.abs().maxCoeff() < 1e6;
}

} // namespace basislab::testing

// These macros use the local LessonCheck `s`. A test continues after a failure, so that all false claims are
// listed.
#define CLAIM(stepNumber, ...)                                                                               \
    (s.markChecked(stepNumber), QTest::qVerify((__VA_ARGS__), #__VA_ARGS__, "", __FILE__, __LINE__))
/// Verifies a claim about the fixture `step` for all settings that the step's controls offer.
#define CLAIM_FOR_ALL(stepNumber, ...)                                                                       \
    CLAIM(stepNumber,                                                                                        \
          s.holdsForAllControls(stepNumber, [&](const StepFixture& step) { return (__VA_ARGS__); }))
/// Verifies that the correct choice contains `text`, and that the condition in the remaining arguments holds.
#define ANSWER(stepNumber, text, ...)                                                                        \
    QTest::qVerify(s.correctChoiceContains(stepNumber, text) && (__VA_ARGS__), #__VA_ARGS__, text, __FILE__, \
                   __LINE__)
#define NUMBER(stepNumber, expected)                                                                         \
    QTest::qVerify(s.hasNumericAnswer(stepNumber, expected), #expected, "", __FILE__, __LINE__)
