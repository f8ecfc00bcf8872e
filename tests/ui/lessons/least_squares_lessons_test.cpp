#include "tests/ui/lessons/lesson_check.h"

#include <Eigen/LU>

#include <numbers>

namespace basislab::testing {

class LeastSquaresLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the product of the points' Gaussian densities, for `weights` and the noise precision `beta`.
    static double computeLikelihood(const StepFixture& step, const Eigen::VectorXd& weights, double beta) {
        return ((-beta / 2 * step.computeResiduals(weights).square()).exp() *
                std::sqrt(beta / (2 * std::numbers::pi)))
            .prod();
    }

    static bool isMlLocalMaximum(const StepFixture& step, double beta) {
        const Eigen::Vector2d mlWeights = step.fitWeights("ml");
        const std::vector<Eigen::Vector2d> perturbations{{1e-4, 0}, {-1e-4, 0}, {0, 1e-4}, {0, -1e-4}};
        return std::ranges::all_of(perturbations, [&](const Eigen::Vector2d& perturbation) {
            return computeLikelihood(step, mlWeights + perturbation, beta) <
                   computeLikelihood(step, mlWeights, beta);
        });
    }

    static bool isHalfBandTrainingRms(const StepFixture& step) {
        const Band band = *step.makeFigure("data").findShape<Band>("ml band");
        return ((band.high - band.low).array() / 2 - step.evaluate("ml.train")).abs().maxCoeff() < 1e-12;
    }

private slots:
    void everyLessonIsChecked() const {
        QCOMPARE(findUncheckedLessons(*this, "Least squares"), QStringList());
    }

    void checkLeastSquaresLesson() {
        LessonCheck s("least-squares");
        CLAIM(1,
              isNear(s[1].evaluate("own.train"),
                     std::sqrt(
                         s[1].computeResiduals(asVector(*s[1].scene.display.manualWeights)).square().mean()),
                     1e-12) &&
                  roundsTo(s[1].evaluate("ml.train"), 0.15) && !s[1].scene.display.showMl);
        CLAIM(2, isHalfBandTrainingRms(s[2]) && s[2].scene.display.showTargetDensity);
        const Eigen::Vector2d arbitraryWeights(0.1, 0.2);
        const double error = s[3].computeResiduals(arbitraryWeights).square().sum() / 2;
        CLAIM(3, isNear(std::log(computeLikelihood(s[3], arbitraryWeights, 25)),
                        -25 * error + 6 * std::log(25 / (2 * std::numbers::pi)), 1e-9) &&
                     isMlLocalMaximum(s[3], 25));
        CLAIM(4, isMlLocalMaximum(s[4], 1));
        ANSWER(4, "stays", isMlLocalMaximum(s[4], 25) && isMlLocalMaximum(s[4], 25.0 / 4));
    }

    void checkNoiseEstimateLesson() {
        LessonCheck s("noise-estimate");
        const Eigen::VectorXd weights = s[1].fitWeights("ml");
        const double variance = s[1].computeResiduals(weights).square().mean();
        const auto evaluateLikelihood = [&](double factor) {
            return computeLikelihood(s[1], weights, factor / variance);
        };
        CLAIM(1, evaluateLikelihood(1) > std::max(evaluateLikelihood(0.999), evaluateLikelihood(1.001)) &&
                     isNear(s[1].evaluate("ml.noise-variance"), variance, 1e-12) &&
                     isHalfBandTrainingRms(s[1]));
        const auto computeVarianceRatio = [&](int stepNumber) {
            return s[stepNumber].getColumn("noise-estimate", "noise_variance").mean() / 0.09;
        };
        const auto getExpectedRatio = [](const StepFixture& step) {
            return step.getRulePosition("noise-estimate", "Expected") / 0.09;
        };
        CLAIM_FOR_ALL(1, isNear(step.evaluate("ml.noise-variance"),
                                step.computeResiduals(step.fitWeights("ml")).square().mean(), 1e-12));
        CLAIM(2, s[2].scene.data.getPointCount() == 2 && s[2].scene.data.noise == 0.3 &&
                     s[2].scene.model.order == 0);
        CLAIM_FOR_ALL(2, step.evaluate("ml.noise-variance") <
                             (step.getTargets().array() - step.getCurve("truth")(0)).square().mean());
        ANSWER(2, "half", isNear(computeVarianceRatio(3), 0.5, 0.04));
        CLAIM(3, s[3].scene.validation.datasetCount == 2000 &&
                     isNear(s[3].getRulePosition("noise-estimate", "Expected"), 0.045, 1e-12));
        CLAIM(3, isNear(getExpectedRatio(s[3].withChanges("points=10 datasets=10")), 0.9, 1e-9));
        CLAIM(3, isNear(getExpectedRatio(s[3].withChanges("points=1000 datasets=2")), 0.999, 1e-9));
        CLAIM(4, computeVarianceRatio(4) == 0);
        CLAIM(5, isNear(computeVarianceRatio(5), 0.8, 0.02));
        CLAIM(5, isNear(getExpectedRatio(s[5].withChanges("points=12 order=8 datasets=10")), 0.25, 1e-9));
    }

    void checkBasesLesson() {
        LessonCheck s("bases");
        const Eigen::ArrayXd cubicFunction = s[1].getColumn("basis", "phi_3");
        CLAIM(1, cubicFunction.isApprox(s[1].getColumn("basis", "x").cube()));
        const Eigen::ArrayXd basisFunction = s[2].getColumn("basis", "phi_4");
        CLAIM(2,
              basisFunction(0) < 1e-3 && isNear(basisFunction(200), 1, 1e-12) && basisFunction(400) < 1e-3);
        CLAIM(2, basisFunction.isApprox(
                     (-(s[2].getColumn("basis", "x") - 0.5).square() / (2 * 0.1 * 0.1)).exp()));
        for (const double width : {0.005, 1.0}) {
            const StepFixture step = s[2].withChanges(QString("width=%1").arg(width));
            const Eigen::ArrayXd distances = (step.getColumn("basis", "x") - 0.5).abs() / width;
            CLAIM(2, (distances < 3 || step.getColumn("basis", "phi_4") < 0.012).all());
        }
        CLAIM(3, s[3].withChanges("order=7 width=0.1").getCurve("ml").isApprox(s[3].getCurve("ml")));
        CLAIM(3, isNonIncreasing(-s[3].getColumn("basis", "phi_4")) &&
                     (s[3].getCurve("ml") - s[2].getCurve("ml")).abs().mean() < 0.06);
        CLAIM(4, (s[4].getColumn("basis", "phi_1") - s[4].getCurve("truth")).abs().maxCoeff() < 1e-12 &&
                     isNear(s[4].evaluate("ml.test"), 0.3, 0.02));
        const Eigen::ArrayXd plateauValues = s[5].getCurve("ml").segment(220, 160);
        ANSWER(4, "oscillate", plateauValues.maxCoeff() > 1.1 && plateauValues.minCoeff() < 0.95);
        CLAIM_FOR_ALL(5, isNear(step.getCurve("ml")(0), step.getCurve("ml")(400), 1e-9));
        CLAIM(5, s[5].scene.model.order == 10 && s[5].evaluate("ml.test") > 0.25 &&
                     s[5].scene.data.noise == 0.1);
        CLAIM(6, isNear(s[6].evaluate("ml.test"), 0.1, 0.01) &&
                     (s[6].getColumn("basis", "phi_1") == -s[6].getCurve("truth")).count() >= 399);
    }

    void checkNormalEquationsLesson() {
        LessonCheck s("normal-equations");
        const Eigen::MatrixXd phi = s[1].makeDesignMatrix();
        const auto readDesignMatrix = [](const StepFixture& step) {
            Eigen::MatrixXd matrix(5, 3);
            matrix << step.getColumn("design-matrix", "phi_0"), step.getColumn("design-matrix", "phi_1"),
                step.getColumn("design-matrix", "phi_2");
            return matrix;
        };
        CLAIM(1, readDesignMatrix(s[1]).isApprox(phi));

        CLAIM(2, static_cast<bool>(s[2].makeFigure("design-matrix").interaction.computeHoverState));
        ANSWER(2, "Nothing", readDesignMatrix(s[3]) == readDesignMatrix(s[2]));
        CLAIM(3,
              s[3].getTargets()(2) > s[2].getTargets()(2) && s[3].fitWeights("ml") != s[2].fitWeights("ml"));
        Scene movedScene = s[3].scene;
        movedScene.data.movePoint(2, 0.6, 1.4);
        const Eigen::MatrixXd matrixChange = readDesignMatrix(s[3].withChanges(movedScene)) - phi;
        CLAIM(3, matrixChange.row(2).norm() > 0.1 &&
                     isNear(matrixChange.norm(), matrixChange.row(2).norm(), 1e-12));
        CLAIM(4, s[4].fitWeights("ml").isApprox(
                     (phi.transpose() * phi).inverse() * phi.transpose() * s[4].getTargets(), 1e-10));
        CLAIM_FOR_ALL(
            4, (step.makeDesignMatrix().transpose() * step.computeResiduals(step.fitWeights("ml")).matrix())
                       .norm() < 1e-8);
        CLAIM_FOR_ALL(5, (step.evaluate("ml.weight-count") > 5) == (step.scene.model.order > 4) &&
                             (step.evaluate("ml.train") < 1e-9) == (step.scene.model.order >= 4));
        const StepFixture square = s[5].withChanges("order=4");
        CLAIM(5, square.fitWeights("ml").isApprox(square.makeDesignMatrix().inverse() * square.getTargets(),
                                                  1e-8));
        // The minimum-norm solution of an underdetermined system is Φᵀ(ΦΦᵀ)⁻¹t.
        const StepFixture underdeterminedStep = s[5].withChanges("order=7");
        const Eigen::MatrixXd wideDesignMatrix = underdeterminedStep.makeDesignMatrix();
        CLAIM(5,
              underdeterminedStep.fitWeights("ml").isApprox(
                  wideDesignMatrix.transpose() * (wideDesignMatrix * wideDesignMatrix.transpose()).inverse() *
                      underdeterminedStep.getTargets(),
                  1e-7));
        const Eigen::VectorXd lineWeights = s[6].fitWeights("ml");
        const double meanX = s[6].getCurve("point_x").mean();
        CLAIM(6, isNear(s[6].computeResiduals(lineWeights).sum(), 0, 1e-12) &&
                     isNear(lineWeights(0), s[6].getTargets().mean() - lineWeights(1) * meanX, 1e-12));
        CLAIM(7, isNear(meanX, 0.5, 1e-12) && isNear(s[7].getTargets().mean(), 0.8, 1e-12) &&
                     isNear(s[7].fitWeights("ml")(1), 1.1, 1e-12));
        NUMBER(7, 0.8 - 1.1 * 0.5);
        CLAIM(8, s[8].getColumn("calculation", "phi_t_t").isApprox(Eigen::Array2d(8, 11)));
        CLAIM(8, s[8].getColumn("calculation", "w_ml").isApprox(Eigen::Array2d(7.0 / 6, 1.5)));
    }

    void checkGeometryLesson() {
        LessonCheck s("geometry");
        const Eigen::ArrayXd x = s[1].getCurve("point_x");
        const Eigen::ArrayXd residual = s[3].getColumn("geometry", "residual");
        const auto hasArea = [&](int stepNumber, const char* name) {
            return s[stepNumber].makeFigure("geometry").findShape<Area>(name) != nullptr;
        };
        CLAIM(1, x.size() == 3 && (s[1].getColumn("design-matrix", "phi_0") == 1).all() &&
                     s[1].getColumn("design-matrix", "phi_1").isApprox(x));
        CLAIM(2, hasArea(2, "plane"));
        CLAIM(3, hasArea(3, "plane") && residual.abs().maxCoeff() > 0.1 && isNear(residual.sum(), 0, 1e-12) &&
                     isNear((residual * x).sum(), 0, 1e-12));
        CLAIM_FOR_ALL(4, (step.evaluate("ml.train") < 1e-9) == (step.scene.model.order >= 2));
        ANSWER(3, "zero", s[4].computeResiduals(s[4].fitWeights("ml")).abs().maxCoeff() < 1e-12);
        CLAIM(4,
              s[4].fitWeights("ml").isApprox(s[4].makeDesignMatrix().inverse() * s[4].getTargets(), 1e-10));
    }

    void checkExtrapolationLesson() {
        LessonCheck s("extrapolation");
        CLAIM(1, isNear(s[1].evaluate("ml.validation"), 0.3, 0.01));
        ANSWER(1, "ten times", s[2].evaluate("ml.validation") > 10 * s[1].evaluate("ml.validation"));
        CLAIM(2, isNear(s[2].evaluate("ml.train"), s[1].evaluate("ml.train"), 0.02) &&
                     s[2].scene.model.order == 7);
        CLAIM(3, s[3].evaluate("ml.validation") < 0.4);
        ANSWER(3, "return",
               isNear(s[4].withChanges("predict-at=0").evaluate("ml.prediction"),
                      s[4].withChanges("predict-at=1").evaluate("ml.prediction"), 1e-9));
        CLAIM(4, s[4].evaluate("ml.train") < 0.3 && s[4].evaluate("ml.validation") > 1);
        const Eigen::ArrayXd squaredResiduals = s[5].computeHeldOutResiduals().square();
        const Eigen::ArrayXd folds = s[5].getColumn("folds", "fold");
        CLAIM(5, isNear((squaredResiduals(0) + squaredResiduals(19)) / squaredResiduals.sum(), 0.8, 0.03));
        CLAIM(5, folds.size() == 20 && folds(0) == 2 && folds(19) == 3);
        CLAIM(5, s[5].evaluate("ml.validation") > 3 * s[5].evaluate("ml.test"));
    }

    void checkOutliersLesson() {
        LessonCheck s("outliers");
        CLAIM(1, s[1].scene.data.getPointCount() == 11 && s[1].computeRmsDifference("ml", "truth") < 0.15);
        const auto predictAtOutlier = [&](int stepNumber) {
            return s[stepNumber].withChanges("predict-at=0.7").evaluate("ml.prediction");
        };
        ANSWER(1, "moves far",
               s[2].getTargets()(7) == 3 && predictAtOutlier(2) > predictAtOutlier(1) + 0.8 &&
                   predictAtOutlier(2) < 1);
        CLAIM(2, s[2].evaluate("ml.test") > 2 * s[1].evaluate("ml.test"));
        Scene extremeOutlierScene = s[3].scene;
        extremeOutlierScene.data.movePoint(7, 0.7, 30);
        CLAIM(3, (s[3].withChanges(extremeOutlierScene).getCurve("robust") - s[3].getCurve("robust"))
                             .abs()
                             .maxCoeff() < 1e-6 &&
                     s[3].computeRmsDifference("robust", "truth") < 0.2);
        CLAIM(3, s[3].withChanges(extremeOutlierScene).getCurve("ml")(280) > s[3].getCurve("ml")(280) + 1);
        CLAIM(4, s[4].computeRmsDifference("robust", "truth") < 0.15);
        const auto predictAtEnd = [](const StepFixture& step) {
            return step.withChanges("noise-model=laplace predict-at=1").evaluate("robust.prediction");
        };
        CLAIM(5, s[5].getTargets()(10) == 3 && isNear(predictAtEnd(s[1]), 0, 0.1) &&
                     isNear(predictAtEnd(s[5]), 1.4, 0.05));
        const Eigen::MatrixXd phi = s[5].makeDesignMatrix();
        const Eigen::VectorXd leverages =
            (phi * (phi.transpose() * phi).inverse() * phi.transpose()).diagonal();
        CLAIM(5, leverages(10) > 2 * leverages.segment(1, 9).maxCoeff());
    }
};

BASISLAB_TEST(LeastSquaresLessonsTest)

} // namespace basislab::testing

#include "least_squares_lessons_test.moc"
