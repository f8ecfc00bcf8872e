#include "core/analysis/validation.h"
#include "tests/ui/lessons/lesson_check.h"

#include <Eigen/Eigenvalues>

#include <numbers>

namespace basislab::testing {

class ModellingLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the ascending eigenvalues of ΦᵀΦ/N.
    static Eigen::VectorXd computeCurvatures(const Eigen::MatrixXd& phi) {
        const Eigen::MatrixXd hessian = phi.transpose() * phi / phi.rows();
        return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(hessian).eigenvalues();
    }

    /// Returns the 1-based indices of the inputs whose lasso weight is nonzero.
    static std::vector<int> listSelectedInputs(const StepFixture& step) {
        const Eigen::VectorXd weights = step.fitWeights("penalized");
        std::vector<int> inputNumbers;
        for (int j = 1; j < weights.size(); ++j) {
            if (weights(j) != 0) {
                inputNumbers.push_back(j);
            }
        }
        return inputNumbers;
    }

    /// Returns the mean of the lasso's mean squared errors on the folds, plus its standard error.
    static double computeOneStandardErrorLimit(const StepFixture& step) {
        const Ref<Validator> validator = Validator::getOrCreate(Sweep::fromSetup(step.scene, step.cache()),
                                                                step.scene, false, step.cache());
        const Values foldRms =
            validator->computeRmsPerFold(Estimator(getFitMethod("penalized"), step.scene.model), 0);
        const Eigen::ArrayXd foldMse = asVector(foldRms).array().square();
        const auto foldCount = static_cast<double>(foldMse.size());
        return foldMse.mean() +
               std::sqrt((foldMse - foldMse.mean()).square().sum() / (foldCount - 1) / foldCount);
    }

private slots:
    void everyLessonIsChecked() const {
        QCOMPARE(findUncheckedLessons(*this, "Building a model"), QStringList());
    }

    void checkTermsLesson() {
        LessonCheck s("terms");
        const Samples points = s[1].getPoints();
        const Eigen::ArrayXd residuals =
            s[1].getTargets() - s[1].withChanges("order=1").makeDesignMatrix() * s[1].fitWeights("ml");
        const Eigen::ArrayXd yearlyWave = (2 * std::numbers::pi * asVector(points.x).array()).sin();
        CLAIM(1,
              (residuals * yearlyWave).sum() > 0.7 * residuals.matrix().norm() * yearlyWave.matrix().norm());
        const double lineError = s[1].evaluate("ml.validation");
        const double waveError = s[2].evaluate("ml.validation");
        ANSWER(1, "\\sin",
               waveError < s[1].withChanges("terms=x;x^2;x^3").evaluate("ml.validation") &&
                   isNear(s[1].withChanges("terms=x;2*x;x+1").evaluate("ml.validation"), lineError, 1e-9));
        CLAIM(2, roundsTo(lineError, 0.88) && roundsTo(waveError, 0.47) &&
                     s[2].evaluate("ml.weight-count") == 4);
        ANSWER(2, "\\sin(w_1",
               s[2].withChanges("terms=x^2").evaluate("ml.weight-count") == 2 &&
                   s[2].withChanges("terms=exp(-x);sqrt(x)").evaluate("ml.weight-count") == 3);

        const Eigen::ArrayXd polynomialErrors =
            s[3].withChanges("last-order=30").getColumn("errors-order", "ml_cv");
        CLAIM(3, polynomialErrors.size() == maxOrder + 1 && findMinIndex(polynomialErrors) == 13 &&
                     roundsTo(polynomialErrors(13), 0.46) && s[3].evaluate("ml.weight-count") == 14);

        const Values orders = makeIntegerRange(1, maxOrder);
        const Eigen::ArrayXd validationErrors = s[4].sweep("ml.validation", "order", orders);
        CLAIM(4, orders[findMinIndex(validationErrors)] == 2 && (validationErrors < 0.35).count() == 1);
        CLAIM(4, isNonIncreasing(s[4].sweep("ml.train", "order", orders)) && !s[4].scene.display.showTest);
        CLAIM(5, s[5].scene.model.order == 2 && s[5].scene.data.noise == 0.3 &&
                     isNear(s[5].evaluate("ml.test"), 0.3, 0.03));
    }

    void checkLearningRateLesson() {
        LessonCheck s("learning-rate");
        const Eigen::MatrixXd phi = s[1].makeDesignMatrix();
        const Eigen::VectorXd t = s[1].getTargets();
        const auto iterateDescent = [&](double rate, int stepCount) {
            Eigen::VectorXd weights = Eigen::VectorXd::Zero(2);
            for (int step = 0; step < stepCount; ++step) {
                weights -= rate * phi.transpose() * (phi * weights - t) / t.size();
            }
            return weights;
        };
        const double initialError = std::sqrt(t.array().square().mean());
        const double minError = s[1].evaluate("ml.train");
        CLAIM(1, s[1].fitWeights("descent").isApprox(iterateDescent(0.1, 3), 1e-9));
        CLAIM(2, isNonIncreasing(s[2].sweep("descent.train", "steps", makeIntegerRange(1, 20))) &&
                     s[2].evaluate("descent.train") > 4 * minError);
        ANSWER(2, "About 40 ",
               isNear(s[2].withChanges("learning-rate=0.05 steps=40").evaluate("descent.train"),
                      s[2].evaluate("descent.train"), 0.01));

        CLAIM(3, s[3].evaluate("descent.train") > initialError);
        const Eigen::VectorXd curvatures = computeCurvatures(phi);
        CLAIM(3, isNear(2 / curvatures(1), 0.673, 0.0005));
        CLAIM(3, s[3].withChanges("learning-rate=0.674 steps=5000").evaluate("descent.train") > 1000 &&
                     isNear(s[3].withChanges("learning-rate=0.672 steps=5000").evaluate("descent.train"),
                            minError, 1e-6));
        CLAIM(3, (s[3].sweep("descent.train", "learning-rate", {0.4, 0.5, 0.64}) < 0.4).all() &&
                     (s[3].sweep("descent.train", "learning-rate", {0.38, 0.65}) > 0.4).all());
        CLAIM_FOR_ALL(3, isNear(step.withChanges("steps=100000").evaluate("descent.train"), minError, 1e-6) ==
                             (step.scene.model.learningRate < 0.673));
        // A step reverses the error along an eigenvector if η times its eigenvalue exceeds 1.
        CLAIM(4, roundsTo(curvatures(0), 0.21) && roundsTo(curvatures(1), 2.97) &&
                     std::round(curvatures(1) / curvatures(0)) == 14 &&
                     s[4].scene.model.learningRate > 1 / curvatures(1));
        CLAIM(5, s[5].scene.model.stepCount == 1 && s[5].scene.model.learningRate == 1.0 &&
                     isNear(s[5].evaluate("descent.train"), minError, 1e-9));
    }

    void checkSeveralInputsLesson() {
        LessonCheck s("several-inputs");
        const double planeError = s[1].evaluate("ml.validation");
        CLAIM(1, s[1].scene.data.getInputCount() == 2 && s[1].evaluate("ml.weight-count") == 3);
        ANSWER(1, "x_1 x_2",
               s[1].withChanges("terms=x1;x2;x1*x2").evaluate("ml.validation") < planeError / 2 &&
                   s[1].withChanges("terms=x1;x2;x1^2;x2^2").evaluate("ml.validation") > planeError);
        CLAIM(2, roundsTo(planeError, 0.75) && roundsTo(s[2].evaluate("ml.validation"), 0.28) &&
                     s[2].evaluate("ml.weight-count") == 6);
        ANSWER(2, "Only the test",
               s[3].evaluate("ml.train") < s[2].evaluate("ml.train") &&
                   s[3].evaluate("ml.test") > s[2].evaluate("ml.test"));
        CLAIM(3, s[3].evaluate("ml.weight-count") == 231 && s[3].getPoints().size() == 250 &&
                     s[3].evaluate("ml.test") > 3 * s[2].evaluate("ml.test") &&
                     s[3].scene.data.truth == s[2].scene.data.truth);
        CLAIM_FOR_ALL(3, 2 * step.scene.getWeightCount() ==
                             (step.scene.data.getInputCount() + 1) * (step.scene.data.getInputCount() + 2));
        CLAIM(4, s[4].scene.model.neighborCount == 5 && isNear(s[4].evaluate("knn.test"), 0.3, 0.07));
        ANSWER(4, "82%", roundsTo(std::pow(5.0 / 250, 1.0 / 20), 0.82));
        CLAIM(5, roundsTo(s[5].evaluate("knn.test"), 0.88) &&
                     roundsTo(s[5].withChanges("order=0").evaluate("ml.test"), 1.11));
        CLAIM(5, isNonIncreasing(-s[5].sweep("knn.test", "input-count", {2, 5, 10, 20})));
    }

    void checkSparsityLesson() {
        LessonCheck s("sparsity");
        CLAIM(1, s[1].getPoints().size() == 50 && s[1].evaluate("ml.nonzero-weights") == 20 &&
                     s[1].evaluate("ml.validation") > 1.5 * s[1].evaluate("ml.train"));
        ANSWER(1, "L1",
               s[4].evaluate("penalized.nonzero-weights") == 3 &&
                   s[1].withChanges("ln-lambda=12").evaluate("map.nonzero-weights") == 20);
        const StepFixture strongPenalty = s[2].withChanges("ln-lambda=12");
        CLAIM(2, s[2].evaluate("penalized.nonzero-weights") > 10 &&
                     listSelectedInputs(strongPenalty).empty() &&
                     isNear(strongPenalty.evaluate("penalized.w0"), s[2].getTargets().mean(), 1e-9));

        const Values lnLambdas{-40, -5, -2, 0, 1, 1.5, 1.9, 2, 2.1, 2.5, 2.7, 2.8, 3, 4, 12};
        const Eigen::ArrayXd validationErrors = s[3].sweep("penalized.validation", "ln-lambda", lnLambdas);
        const StepFixture minimum = s[3].withChanges("ln-lambda=2");
        CLAIM(3, isNonIncreasing(-s[3].sweep("penalized.train", "ln-lambda", lnLambdas)));
        CLAIM(3, lnLambdas[findMinIndex(validationErrors)] == 2 &&
                     roundsTo(validationErrors.minCoeff(), 1.16) && listSelectedInputs(minimum).size() == 4);
        const double mseLimit = computeOneStandardErrorLimit(minimum);
        CLAIM(4, isNear(s[4].scene.model.getLnLambda(), 2.7, 1e-9) &&
                     std::pow(s[4].evaluate("penalized.validation"), 2) < mseLimit &&
                     (asVector(lnLambdas).array() <= 2.7 || validationErrors.square() > mseLimit).all());
        CLAIM(4, listSelectedInputs(s[4]) == std::vector{3, 8, 15});

        const Eigen::VectorXd weights = s[5].fitWeights("penalized");
        const Eigen::Array3d ratiosToTrueWeights{weights(3) / 3, weights(8) / -2, weights(15) / 1.5};
        ANSWER(4, "closer", (ratiosToTrueWeights > 0).all() && (ratiosToTrueWeights < 1).all());
        CLAIM(5, s[5].scene.data.truth == "3*x3-2*x8+1.5*x15" &&
                     s[5].evaluate("penalized.test") < s[5].evaluate("ml.test"));
    }
};

BASISLAB_TEST(ModellingLessonsTest)

} // namespace basislab::testing

#include "modelling_lessons_test.moc"
