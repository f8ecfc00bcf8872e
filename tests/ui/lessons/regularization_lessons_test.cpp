#include "tests/ui/lessons/lesson_check.h"

#include <Eigen/LU>

#include <numbers>

namespace basislab::testing {

class RegularizationLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the mean of (y − t)² over the ensemble's fits, over x, and over a new point's noise.
    static double computeExpectedSquaredError(const StepFixture& step) {
        const std::vector<Column> columns = step.makeFigure("ensemble").getColumns();
        const Eigen::ArrayXd truth = step.getColumn("ensemble", "truth");
        Values squaredErrors;
        for (const Column& column : columns) {
            if (column.name.starts_with("fit_")) {
                squaredErrors.push_back((asVector(column.values).array() - truth).square().mean());
            }
        }
        return asVector(squaredErrors).mean() + step.scene.data.noise * step.scene.data.noise;
    }

    /// Returns (λI + ΦᵀΦ)⁻¹Φᵀt for the step's polynomial.
    static Eigen::VectorXd solveRidge(const StepFixture& step) {
        const Eigen::MatrixXd phi = step.makeDesignMatrix();
        const Eigen::MatrixXd penalty =
            step.scene.model.getLambda() * Eigen::MatrixXd::Identity(phi.cols(), phi.cols());
        return (penalty + phi.transpose() * phi).inverse() * phi.transpose() * step.getTargets();
    }

private slots:
    void everyLessonIsChecked() const {
        QCOMPARE(findUncheckedLessons(*this, "Regularization and complexity"), QStringList());
        QCOMPARE(findUncheckedLessons(*this, "Review"), QStringList());
    }

    void checkRidgeLesson() {
        LessonCheck s("ridge");
        CLAIM(1, isMaxWeightNearMillion(s[1].fitWeights("ml")));
        ANSWER(1, "Training error rises",
               s[2].evaluate("map.train") > s[1].evaluate("ml.train") &&
                   s[2].evaluate("map.test") < s[1].evaluate("ml.test"));
        CLAIM(2, s[2].fitWeights("map").cwiseAbs().maxCoeff() < 100 &&
                     s[2].evaluate("map.test") < s[2].evaluate("ml.test") / 2);
        // The gradient of E + (λ/2)Σw² is zero at its minimum.
        const auto computeGradientNorm = [](const StepFixture& step) {
            const Eigen::VectorXd weights = step.fitWeights("map");
            return (step.scene.model.alpha / step.scene.model.beta * weights -
                    step.makeDesignMatrix().transpose() * step.computeResiduals(weights).matrix())
                .norm();
        };
        CLAIM_FOR_ALL(3, computeGradientNorm(step) < 1e-8);
        for (const char* settings : {"ln-lambda=-8", "ln-lambda=2", "ln-lambda=-3 points=4"}) {
            const StepFixture step = s[4].withChanges(settings);
            CLAIM(4, step.fitWeights("map").isApprox(solveRidge(step), 1e-7));
        }
        const Eigen::ArrayXd validationErrors = s[5].getColumn("errors-lambda", "map_cv");
        CLAIM(5, isNear(s[5].getColumn("errors-lambda", "ln_lambda")(findMinIndex(validationErrors)), -9, 1));
        CLAIM(5, s[5].getPoints().size() == 30 && !s[5].scene.display.showTest);
        CLAIM(5, s[5].evaluate("map.train") > 0.5 &&
                     isNear(s[5].withChanges("ln-lambda=-40").evaluate("map.test"), s[5].evaluate("ml.test"),
                            0.01));
        const Eigen::ArrayXd exerciseErrors =
            s[6].sweep("map.validation", "ln-lambda", makeIntegerRange(-8, 3));
        CLAIM(6, s[6].scene.model.getLambda() == s[3].scene.model.getLambda() &&
                     s[6].evaluate("map.validation") > 1);
        CLAIM(6, findMinIndex(exerciseErrors) == 7 && s[6].fitWeights("map").cwiseAbs().maxCoeff() < 10);
    }

    void checkLassoLesson() {
        LessonCheck s("lasso");
        const auto countZeroWeights = [&](int stepNumber) {
            return (s[stepNumber].fitWeights("penalized").array() == 0).count();
        };
        const auto getSolution = [&](const char* name) { return s[4].getColumn("lasso-ridge", name)(0); };
        CLAIM(1, s[1].scene.model.basisKind == BasisKind::fourier &&

                     s[1].evaluate("map.weight-norm") < s[1].evaluate("ml.weight-norm"));
        CLAIM_FOR_ALL(1, (step.fitWeights("map").array() != 0).all());
        CLAIM(1, isNonIncreasing(s[1].sweep("map.weight-norm", "ln-lambda", {-40, -5, 0, 5, 12})));
        ANSWER(1, "exactly zero", countZeroWeights(2) == 9);
        CLAIM(2, s[2].fitWeights("penalized")(1) > 0.5 && isNear(s[2].scene.model.getLnLambda(), 1.8, 1e-9));
        CLAIM(3,
              isNonIncreasing(s[3].sweep("penalized.nonzero-weights", "ln-lambda", makeIntegerRange(-5, 5))));
        CLAIM(3,
              countZeroWeights(3) < 6 &&
                  s[3].withChanges("ln-lambda=1.8").fitWeights("penalized") == s[2].fitWeights("penalized") &&
                  s[3].withChanges("ln-lambda=5").fitWeights("penalized").isZero());
        CLAIM(3, isNonIncreasing(s[3].sweep("penalized.nonzero-weights", "ln-lambda", {-40, -5, 5, 12})));
        CLAIM_FOR_ALL(4, (step.evaluate("map.weight-norm") < s[4].evaluate("map.weight-norm")) ==
                             (step.scene.model.alpha > s[4].scene.model.alpha));
        CLAIM(4, getSolution("lasso_solution_up") == 0 && getSolution("ridge_solution_up") > 0.1 &&
                     getSolution("lasso_solution_across") > s[4].evaluate("ml.weight-norm") / 2);
        CLAIM(5, (s[5].sweep("penalized.nonzero-weights", "q", {1.2, 1.5, 3, 4}) == 1).all());
    }

    void checkConditionalMeanLesson() {
        LessonCheck s("conditional-mean");
        const Eigen::ArrayXd noise =
            s[1].getTargets().array() - (2 * std::numbers::pi * s[1].getCurve("point_x")).sin();
        CLAIM(1, noise.size() == 1000 && isNear(noise.mean(), 0, 3 * 0.3 / std::sqrt(1000)));
        for (const double offset : {-0.5, 0.2, 1.0}) {
            CLAIM(2, isNear((noise - offset).square().mean(), offset * offset + 0.09, 0.03));
        }
        CLAIM(3, s[3].scene.data.noise == 0.3);
        ANSWER(3, "0.09", isNear(noise.square().mean(), 0.09, 0.01));
        CLAIM(4, s[4].scene.model.order == 7 && s[4].computeRmsDifference("ml", "truth") < 0.05);
        CLAIM(4, isNear(s[4].evaluate("ml.test"), 0.3, 0.015) &&
                     s[4].withChanges("points=15").evaluate("ml.test") > 0.35);
    }

    void checkBiasVarianceLesson() {
        LessonCheck s("bias-variance");
        CLAIM(1, s[1].descriptionContains("ensemble", "3 data sets") &&
                     s[1].makeFigure("ensemble").findShape<Dots>("shown points") != nullptr);
        CLAIM(2, s[2].evaluate("ml.bias2") > 10 * s[2].evaluate("ml.variance"));
        ANSWER(2, "Less bias, more",
               s[3].evaluate("ml.bias2") < s[2].evaluate("ml.bias2") &&
                   s[3].evaluate("ml.variance") > 5 * s[2].evaluate("ml.variance"));
        CLAIM(3, s[3].evaluate("ml.bias2") < 0.003);
        CLAIM(4, isNear(computeExpectedSquaredError(s[4]),
                        s[4].evaluate("ml.bias2") + s[4].evaluate("ml.variance") + 0.09, 0.005));
        for (const char* settings : {"order=0", "order=9"}) {
            const StepFixture step = s[4].withChanges(settings);
            CLAIM(4, isNear(computeExpectedSquaredError(step),
                            step.evaluate("ml.bias2") + step.evaluate("ml.variance") + 0.09, 0.005));
        }
        const Eigen::ArrayXd expectedErrors = s[5].getColumn("bias-variance-order", "sum");
        CLAIM(5, findMinIndex(expectedErrors) == 3 &&
                     isNear(s[5].getColumn("error-parts", "test_error")(0) / expectedErrors(3), 1, 0.05));
        CLAIM(6,
              s[6].evaluate("map.bias2") > 3 * s[6].evaluate("map.variance") &&
                  s[6].withChanges("ln-lambda=0").evaluate("map.variance") > s[6].evaluate("map.variance"));
        const auto computeReducibleError = [](const StepFixture& step) {
            return step.evaluate("map.bias2") + step.evaluate("map.variance");
        };
        CLAIM(7, isNear(s[6].scene.model.getLnLambda(), 2.6, 0.05) &&
                     isNear(s[7].scene.model.getLnLambda(), -0.3, 0.05));
        CLAIM(7, s[7].evaluate("map.bias2") < s[6].evaluate("map.bias2") / 10 &&
                     isNear(s[7].evaluate("map.variance") - s[6].evaluate("map.variance"), 0.0075, 0.0075));
        CLAIM(7,
              computeReducibleError(s[7]) < std::min(computeReducibleError(s[7].withChanges("ln-lambda=-5")),
                                                     computeReducibleError(s[6])));
        CLAIM(7, computeReducibleError(s[7].withChanges("ln-lambda=12")) > computeReducibleError(s[6]));
    }

    void checkEarlyStoppingLesson() {
        LessonCheck s("early-stopping");
        const auto getErrorCurve = [&](const char* name) { return s[4].getColumn("errors-steps", name); };
        CLAIM(1, s[1].getCurve("descent").abs().maxCoeff() < 0.4);
        // From zero weights, one step changes the weights by ηΦᵀt/N.
        const StepFixture line = s[1].withChanges("basis=polynomial order=1 learning-rate=0.5");
        CLAIM(1, line.fitWeights("descent").isApprox(0.5 * line.makeDesignMatrix().transpose() *
                                                     line.getTargets() / 15));
        CLAIM(2, isNear(s[2].evaluate("descent.test"), 0.3, 0.03) &&
                     isNonIncreasing(getErrorCurve("descent_train")));
        ANSWER(2, "Higher", isNear(s[3].evaluate("descent.test") / s[2].evaluate("descent.test"), 1.9, 0.1));
        CLAIM(3, s[3].evaluate("descent.train") < 1e-9 &&
                     isNear(s[3].evaluate("descent.test"), s[3].evaluate("ml.test"), 1e-6));
        CLAIM(4, getErrorCurve("steps")(findMinIndex(getErrorCurve("descent_cv"))) == 30);
        CLAIM(5, isNonIncreasing(s[5].sweep("descent.weight-norm", "steps", {1e5, 1e3, 30, 1})) &&
                     isNonIncreasing(s[5].sweep("map.weight-norm", "ln-lambda", {-10, -0.7, 12})));
        CLAIM(5, s[5].computeRmsDifference("descent", "map") < 0.06 &&
                     s[5].fitWeights("descent").cwiseAbs().maxCoeff() < 0.5);
    }

    void checkNeighboursLesson() {
        LessonCheck s("neighbours");
        CLAIM(1, s[1].scene.model.neighborCount == 3 && s[1].computeRmsDifference("knn", "truth") <
                                                            s[3].computeRmsDifference("knn", "truth") / 2);
        NUMBER(1, 0);
        CLAIM(2, s[2].evaluate("knn.test") > s[1].evaluate("knn.test"));
        CLAIM_FOR_ALL(2, (step.evaluate("knn.train") == 0) == (step.scene.model.neighborCount == 1));
        CLAIM(3, (s[3].getCurve("knn") - s[3].getTargets().mean()).abs().maxCoeff() < 1e-12);
        const Eigen::ArrayXd validationErrors =
            s[3].sweep("knn.validation", "neighbours", makeIntegerRange(1, 40));
        CLAIM(3, (validationErrors < 0.37).count() == 3 && validationErrors.segment(2, 3).maxCoeff() < 0.37);
        CLAIM(4,
              findMinIndex(validationErrors) == 2 && isNear(validationErrors(3), validationErrors(2), 0.005));
        CLAIM(4,
              !s[4].scene.display.showTest && isNear(validationErrors(2), s[4].evaluate("knn.test"), 0.02));
        CLAIM_FOR_ALL(5, isNear(step.withChanges("predict-at=0.76").evaluate("knn.prediction"),
                                step.withChanges("predict-at=0.99").evaluate("knn.prediction"), 1e-12));
        CLAIM(5, s[5].evaluate("knn.validation") > 0.6);
    }

    void checkDoubleDescentLesson() {
        LessonCheck s("double-descent");
        const Eigen::ArrayXd testErrors = s[2].getColumn("errors-order", "ml_test");
        CLAIM(1, s[1].evaluate("ml.train") == 0 && s[1].scene.model.order == 14 &&
                     s[1].scene.data.getPointCount() == 15);
        const Eigen::ArrayXd basisFunction =
            s[1].withChanges("lower-views=basis").getColumn("basis", "phi_3");
        CLAIM(1, isNear(basisFunction.square().mean(), 1, 0.03) && findMinIndex(-testErrors.head(15)) == 14);
        ANSWER(1, "falls",
               s[2].evaluate("ml.train") == 0 && s[2].evaluate("ml.test") < s[1].evaluate("ml.test") / 2);
        CLAIM(2, findMinIndex(-testErrors) == 14);
        CLAIM(3, testErrors.size() == 31 && testErrors.tail(17).minCoeff() > s[3].evaluate("ml.test"));
        const Eigen::ArrayXd powerErrors = s[4].getColumn("errors-order", "ml_test");
        CLAIM(4, powerErrors.head(15).isApprox(testErrors.head(15), 1e-6));
        CLAIM(4, powerErrors.size() == 31 && isNonIncreasing(-powerErrors.tail(16)));
    }

    void checkLinearSummaryLesson() {
        LessonCheck s("linear-summary");
        CLAIM(1, s[1].fitWeights("map").isApprox(solveRidge(s[1]), 1e-7));
        CLAIM(2, s[2].evaluate("map.bias2") > s[2].evaluate("ml.bias2") &&
                     s[2].evaluate("map.variance") < s[2].evaluate("ml.variance"));
        const Eigen::MatrixXd phi = s[2].makeDesignMatrix();
        const Model& model = s[2].scene.model;
        const Eigen::MatrixXd covariance =
            (model.alpha * Eigen::MatrixXd::Identity(10, 10) + model.beta * phi.transpose() * phi).inverse();
        // At x = 0, φ(x) is the first unit vector.
        ANSWER(2, "uncertainty",
               isNear(s[2].withChanges("predict-at=0").evaluate("map.deviation"),
                      std::sqrt(1 / model.beta + covariance(0, 0)), 1e-6));
        s.markChecked(3); // This step is a reading list, with no numerical claim.
    }
};

BASISLAB_TEST(RegularizationLessonsTest)

} // namespace basislab::testing

#include "regularization_lessons_test.moc"
