#include "tests/ui/lessons/lesson_check.h"

#include "core/report/quantities.h"
#include "ui/session/catalog.h"

#include <Eigen/QR>
#include <QMetaMethod>

#include <algorithm>
#include <stdexcept>

namespace basislab::testing {
namespace {

/// Returns copies of `scene` with the control `key` at five seeds, or at five slider positions that include
/// both ends. Returns an empty list for any other control.
std::vector<Scene> listControlVariants(const Scene& scene, const std::string& key) {
    if (key == "maximize-evidence") {
        return {};
    }
    const Parameter& parameter = getParameter(key == "sampling" ? "seed" : key);
    std::vector<Scene> variants;
    for (const double fraction : makeLinearGrid({0, 1}, 5)) {
        if (parameter.key == "seed") {
            variants.push_back(withParameter(scene, parameter.key, 100 + 4 * fraction));
        } else if (parameter.scale != SliderScale::none) {
            variants.push_back(withParameter(scene, key, parameter.fromSliderPosition(scene, fraction)));
        }
    }
    return variants;
}

} // namespace

double StepFixture::evaluate(std::string_view key) const {
    return getQuantity(key).evaluate(scene, cache_);
}

Eigen::ArrayXd StepFixture::sweep(std::string_view key, const QString& parameterKey,
                                  const Values& values) const {
    return asVector(values).unaryExpr(
        [&](double value) { return withChanges(parameterKey + "=" + QString::number(value)).evaluate(key); });
}

Figure StepFixture::makeFigure(std::string_view viewName) const {
    for (const View* candidate : getSceneViews(scene.display)) {
        if (candidate->name == viewName) {
            return candidate->makeFigure({scene, cache_});
        }
    }
    throw std::runtime_error("The step does not show " + std::string(viewName));
}

Eigen::ArrayXd StepFixture::getColumn(std::string_view viewName, std::string_view name) const {
    for (const Column& candidate : makeFigure(viewName).getColumns()) {
        if (candidate.name == name) {
            return asVector(candidate.values);
        }
    }
    throw std::runtime_error("No column " + std::string(name));
}

double StepFixture::computeRmsDifference(std::string_view firstCurve, std::string_view secondCurve) const {
    return std::sqrt((getCurve(firstCurve) - getCurve(secondCurve)).square().mean());
}

bool StepFixture::descriptionContains(std::string_view viewName, std::string_view text) const {
    return makeFigure(viewName).description.contains(text);
}

Eigen::MatrixXd StepFixture::makeDesignMatrix() const {
    const Values x = getPoints().x;
    Eigen::MatrixXd powers(x.size(), scene.model.order + 1);
    for (int j = 0; j <= scene.model.order; ++j) {
        powers.col(j) = asVector(x).array().pow(static_cast<double>(j));
    }
    return powers;
}

Eigen::ArrayXd StepFixture::computeHeldOutResiduals() const {
    const Eigen::MatrixXd phi = makeDesignMatrix();
    const Eigen::VectorXd t = getTargets();
    const Eigen::ArrayXd folds = getColumn("folds", "fold");
    Eigen::ArrayXd residuals = Eigen::ArrayXd::Zero(t.size());
    for (int fold = 1; fold <= folds.maxCoeff(); ++fold) {
        const Eigen::VectorXd trainingMask = (folds != fold).cast<double>();
        const Eigen::MatrixXd trainingPhi = trainingMask.asDiagonal() * phi;
        const Eigen::VectorXd weights = trainingPhi.householderQr().solve(t);
        residuals = (folds == fold).select(computeResiduals(weights), residuals);
    }
    return residuals;
}

LessonCheck::LessonCheck(const QString& id) : lesson_(loadBuiltInLesson(id)) {}

LessonCheck::~LessonCheck() {
    try {
        for (int stepNumber = 1; stepNumber <= std::ssize(lesson_.steps); ++stepNumber) {
            const std::optional<Question>& question = lesson_.steps[stepNumber - 1].question;
            const bool needsAnswer = question && question->kind != QuestionKind::goal;
            if (!checkedSteps_.contains(stepNumber) ||
                (needsAnswer && !answeredSteps_.contains(stepNumber))) {
                QTest::qFail(qPrintable(QString("Step %1 is not checked").arg(stepNumber)), __FILE__,
                             __LINE__);
            }
        }
    } catch (const std::exception& error) {
        QTest::qFail(error.what(), __FILE__, __LINE__);
    }
}

bool LessonCheck::holdsForAllControls(int stepNumber,
                                      const std::function<bool(const StepFixture&)>& predicate) {
    const LessonStep& step = lesson_.steps.at(stepNumber - 1);
    std::vector<Scene> scenes{step.scene};
    for (const std::string& key : step.controlKeys) {
        for (const Scene& baseScene : std::vector(scenes)) {
            scenes.append_range(listControlVariants(baseScene, key));
        }
    }
    return std::ranges::all_of(scenes, [&](const Scene& scene) { return predicate({scene, cache_}); });
}

const Question& LessonCheck::markAnswered(int stepNumber) {
    answeredSteps_.insert(stepNumber);
    return lesson_.steps.at(stepNumber - 1).question.value();
}

bool LessonCheck::correctChoiceContains(int stepNumber, std::string_view text) {
    const std::vector<QuestionChoice>& choices = markAnswered(stepNumber).choices;
    return !choices.empty() && std::ranges::all_of(choices, [&](const QuestionChoice& choice) {
        return choice.isCorrect == choice.text.contains(text);
    });
}

bool LessonCheck::hasNumericAnswer(int stepNumber, double expected) {
    const Question& question = markAnswered(stepNumber);
    const int resolvingStep = lesson_.isPrediction(stepNumber - 1) ? stepNumber + 1 : stepNumber;
    const double answer = question.suppliedAnswer ? *question.suppliedAnswer
                                                  : (*this)[resolvingStep].evaluate(question.quantityKey);
    return isNear(answer, expected, question.tolerance / 10);
}

QStringList findUncheckedLessons(const QObject& test, const QString& partTitle) {
    QStringList slotNames;
    for (int i = 0; i < test.metaObject()->methodCount(); ++i) {
        slotNames << test.metaObject()->method(i).name();
    }
    const auto it = std::ranges::find(getCourseParts(), partTitle, &CoursePart::title);
    QStringList ids = getCourseParts().at(it - getCourseParts().begin()).lessonIds;
    ids.removeIf([&](QString id) {
        return slotNames.contains("check" + id.remove('-') + "Lesson", Qt::CaseInsensitive);
    });
    return ids;
}

} // namespace basislab::testing
