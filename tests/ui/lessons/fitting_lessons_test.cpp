#include "tests/ui/lessons/lesson_check.h"
#include "ui/views/tabs.h"

namespace basislab::testing {

class FittingLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the largest relative difference between `validationErrors` and `testErrors`.
    static double computeMaxDisagreement(const Eigen::ArrayXd& validationErrors,
                                         const Eigen::ArrayXd& testErrors) {
        return (validationErrors / testErrors - 1).abs().maxCoeff();
    }

private slots:
    void everyLessonIsChecked() const {
        QCOMPARE(findUncheckedLessons(*this, "Fitting a curve"), QStringList());
    }

    void checkLinearModelsLesson() {
        LessonCheck s("linear-models");
        s.markChecked(1); // The title, the definitions and the outline state no result.
        s.markChecked(3);
        s.markChecked(5);
        CLAIM(2, s[2].getPoints().size() == 10 && !s[2].scene.display.showMl);
        CLAIM(4, s[4].evaluate("ml.weight-count") == 2 && s[4].scene.display.showMl);
        ANSWER(4, "optimizer",
               s[4].withChanges("steps=10000").fitWeights("descent").isApprox(s[4].fitWeights("ml"), 1e-9));
    }

    void checkOverfittingLesson() {
        LessonCheck s("overfitting");
        CLAIM(1, isNear(s[1].getCurve("ml")(0), s[1].getTargets().mean(), 1e-12));
        const Eigen::ArrayXd residuals = s[2].computeResiduals(s[2].fitWeights("ml"));
        CLAIM(2, s[2].fitWeights("ml")(1) < 0 && s[2].evaluate("ml.test") > 0.5 &&
                     isNear(s[2].evaluate("ml.train"), std::sqrt(residuals.square().mean()), 1e-12));
        CLAIM(3, isNear(s[3].evaluate("ml.test"), 0.3, 0.06) && s[3].scene.data.noise == 0.3);
        ANSWER(3, "Training error falls",
               s[4].evaluate("ml.train") < s[3].evaluate("ml.train") &&
                   s[4].evaluate("ml.test") > s[3].evaluate("ml.test"));
        const Values seeds = makeIntegerRange(0, 39);
        CLAIM(4, (s[4].sweep("ml.train", "seed", seeds) == 0).all());
        CLAIM(4, (s[4].sweep("ml.test", "seed", seeds) > s[3].sweep("ml.test", "seed", seeds)).count() >= 36);
        CLAIM_FOR_ALL(4, (step.evaluate("ml.train") < 1e-9) == (step.scene.model.order >= 9));
        CLAIM(5, isNonIncreasing(s[5].sweep("ml.train", "order", {0, 8, 9, 10, maxOrder})));
        CLAIM(5, s[5].getColumn("errors-order", "ml_train").head(3).minCoeff() > 0.45);
        CLAIM(5, s[5].makeFigure("errors-order").legend.front().pen.colorRole == ColorRole::text);
        CLAIM(5, isNonIncreasing(s[5].getColumn("errors-order", "ml_train")) &&
                     hasInteriorMinimum(s[5].getColumn("errors-order", "ml_test").head(10)) &&
                     isMaxWeightNearMillion(s[5].fitWeights("ml")));
    }

    void checkMoreDataLesson() {
        LessonCheck s("more-data");
        CLAIM(1, s[1].evaluate("ml.test") > 1 && s[1].evaluate("ml.train") == 0);
        ANSWER(1, "rises", s[2].scene.data.getPointCount() == 15 && s[2].evaluate("ml.train") > 0.05);
        CLAIM(2, s[2].evaluate("ml.test") < s[1].evaluate("ml.test"));
        CLAIM(2, (s[2].sweep("ml.train", "points", {11, 12}) > 0).all());
        CLAIM_FOR_ALL(2, (step.evaluate("ml.train") > 1e-9) == (step.getPoints().size() > 10));
        CLAIM(3, s[3].scene.data.noise == 0.3 &&
                     isNear(s[3].withChanges("points=1000").evaluate("ml.test"), 0.3, 0.015));
        const Eigen::ArrayXd testErrors = s[4].getColumn("errors-points", "ml_test");
        CLAIM(4, s[4].getColumn("errors-points", "points")(findMinIndex(-testErrors)) == 10);
        // The plot omits N = 9 and N = 11, which the slider offers.
        CLAIM(4, findMinIndex(-s[4].sweep("ml.test", "points", {9, 10, 11})) == 1);
        CLAIM(4, s[4].computeRmsDifference("ml", "truth") < 0.12 &&
                     isNear(s[4].evaluate("ml.train"), 0.3, 0.04) &&
                     isNear(s[4].evaluate("ml.test"), 0.3, 0.04));
    }

    void checkCrossValidationLesson() {
        LessonCheck s("cross-validation");
        const Eigen::ArrayXd validationErrors = s[5].getColumn("errors-order", "ml_cv");
        const Eigen::ArrayXd folds = s[2].getColumn("folds", "fold");
        CLAIM(1, isNonIncreasing(s[1].sweep("ml.train", "order", makeIntegerRange(0, maxOrder))));
        CLAIM(2, folds.size() == 30 && folds.maxCoeff() == 5 && (folds == 1).count() == 6 &&
                     s[2].scene.model.order == 3);
        CLAIM_FOR_ALL(2, (step.getColumn("folds", "fold") == step.scene.display.selectedFold).count() == 6);
        CLAIM_FOR_ALL(3, isNear(step.evaluate("ml.validation"),
                                std::sqrt(step.computeHeldOutResiduals().square().mean()), 1e-9));
        ANSWER(3, "Higher", s[4].evaluate("ml.validation") > s[3].evaluate("ml.validation"));
        CLAIM(4, s[4].evaluate("ml.train") < s[3].evaluate("ml.train"));
        CLAIM(4, roundsTo(s[3].evaluate("ml.validation"), 0.34) &&
                     roundsTo(s[4].evaluate("ml.validation"), 0.44));
        CLAIM(5, findMinIndex(validationErrors) == 5 && !s[5].scene.display.showTest);
        CLAIM(5, computeMaxDisagreement(validationErrors,
                                        s[6].sweep("ml.test", "order", makeIntegerRange(0, 9))) < 0.2);
        CLAIM(5, (s[5].sweep("ml.validation", "order", {10, 15, maxOrder}) > validationErrors(5)).all());
        CLAIM(5, findMinIndex(s[5].withChanges("folds=2").getColumn("errors-order", "ml_cv")) != 5);
        CLAIM(6, s[6].scene.model.order == 5 &&
                     isNear(s[6].evaluate("ml.validation"), s[6].evaluate("ml.test"), 0.03));
        const Eigen::ArrayXd exerciseErrors =
            s[7].sweep("ml.validation", "order", makeIntegerRange(0, maxOrder));
        CLAIM(7, (exerciseErrors < 0.33).count() == 2 && exerciseErrors.segment(7, 2).maxCoeff() < 0.33);
        CLAIM(7, !s[7].scene.display.showTruth);
    }

    void validationAgreesWithTestErrorInTabExamples() {
        Cache cache;
        const StepFixture complexityStep(std::ranges::find(tabs, "complexity", &Tab::name)->getExample(),
                                         cache);
        QCOMPARE_LT(computeMaxDisagreement(complexityStep.getColumn("errors", "ml_cv"),
                                           complexityStep.getColumn("errors", "ml_test")),
                    0.2);
        const StepFixture compare(std::ranges::find(tabs, "compare", &Tab::name)->getExample(), cache);
        QCOMPARE_LT(computeMaxDisagreement(compare.getColumn("compare", "cv_rms"),
                                           compare.getColumn("compare", "test_rms")),
                    0.15);
    }
};

BASISLAB_TEST(FittingLessonsTest)

} // namespace basislab::testing

#include "fitting_lessons_test.moc"
