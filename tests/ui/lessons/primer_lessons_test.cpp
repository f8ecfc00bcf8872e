#include "core/analysis/primers.h"
#include "tests/ui/lessons/lesson_check.h"
#include "ui/session/catalog.h"

#include <Eigen/LU>

#include <numbers>

namespace basislab::testing {

class PrimerLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the area of the region `regionName` in the joint view, by the shoelace formula.
    static double computeArea(const StepFixture& step, const std::string& regionName) {
        const Figure figure = step.makeFigure("joint");
        const Area* area = figure.findShape<Area>(regionName);
        double doubledArea = 0;
        for (std::size_t i = 1; area != nullptr && i < area->x.size(); ++i) {
            doubledArea += area->x[i - 1] * area->y[i] - area->x[i] * area->y[i - 1];
        }
        return doubledArea / 2;
    }

    static std::string getLabelText(const StepFixture& step, const std::string& regionName) {
        return step.makeFigure("joint").findShape<Label>(regionName + " probability")->text;
    }

    static double computeLogLikelihood(const StepFixture& step) {
        const Eigen::ArrayXd x = step.getColumn("gaussian", "point_x");
        const double sigma = step.scene.primers.gaussianStdDev;
        return (-(x - step.scene.primers.gaussianMean).square() / (2 * sigma * sigma) - std::log(sigma) -
                std::log(2 * std::numbers::pi) / 2)
            .sum();
    }

    static double computeBivariateLogLikelihood(const StepFixture& step) {
        const Scene& scene = step.scene;
        const double crossCovariance =
            scene.primers.correlation * scene.primers.gaussianStdDev * scene.primers.secondStdDev;
        const Eigen::Matrix2d covariance{{std::pow(scene.primers.gaussianStdDev, 2), crossCovariance},
                                         {crossCovariance, std::pow(scene.primers.secondStdDev, 2)}};
        Eigen::MatrixX2d offsets(scene.primers.sampleSize, 2);
        offsets << step.getColumn("gaussian-2d", "point_x1") - scene.primers.gaussianMean,
            step.getColumn("gaussian-2d", "point_x2");
        return -(offsets * covariance.inverse() * offsets.transpose()).trace() / 2 -
               scene.primers.sampleSize *
                   std::log(2 * std::numbers::pi * std::sqrt(covariance.determinant()));
    }

    static double computeShadedArea(const StepFixture& step) {
        const Band band = *step.makeFigure("gaussian").findShape<Band>("within one deviation");
        return band.high.mean() * (band.x.back() - band.x.front());
    }

    static Eigen::ArrayXd getCoinCurve(const StepFixture& step, std::string_view name) {
        return step.getColumn("coin", name);
    }

    static double getCoinEstimate(const StepFixture& step, std::string_view name) {
        return step.getRulePosition("coin", name);
    }

    /// Whether the coin's posterior is proportional to its likelihood times its prior.
    static bool isPosteriorProduct(const StepFixture& step) {
        const Eigen::ArrayXd product = getCoinCurve(step, "likelihood") * getCoinCurve(step, "prior");
        const Eigen::ArrayXd posterior = getCoinCurve(step, "posterior");
        return (posterior / posterior.sum()).isApprox(product / product.sum(), 1e-9);
    }

    /// Whether MAP and the prediction are within 2/N of ML, and ML is within 2/√N of the true μ.
    static bool doEstimatesConverge(const StepFixture& step) {
        const double flipCount = step.scene.primers.flipCount;
        const double ml = getCoinEstimate(step, "ML");
        return flipCount == 0 || (isNear(getCoinEstimate(step, "MAP"), ml, 2 / flipCount) &&
                                  isNear(getCoinEstimate(step, "Predictive"), ml, 2 / flipCount) &&
                                  isNear(ml, step.scene.primers.headsProbability, 2 / std::sqrt(flipCount)));
    }

private slots:
    void everyLessonIsChecked() const { QCOMPARE(findUncheckedLessons(*this, "Primers"), QStringList()); }

    void checkUncertaintyLesson() {
        LessonCheck s("uncertainty");
        const auto getNoise = [](const StepFixture& step) -> Eigen::ArrayXd {
            return step.getTargets().array() - (2 * std::numbers::pi * step.getCurve("point_x")).sin();
        };
        CLAIM(1, loadBuiltInLesson("uncertainty").steps[0].layout == StepLayout::title);
        CLAIM_FOR_ALL(2, isNear(std::sqrt(getNoise(step).square().mean()), 0.3, 0.2));
        CLAIM(3, s[3].getPoints().size() == 10 && !s[3].scene.display.showTruth);
        ANSWER(3, "noise would remain", (getNoise(s[3]) != getNoise(s[3].withChanges("seed=1"))).all());
        CLAIM(4, loadBuiltInLesson("uncertainty").steps[3].isTextOnly());
    }

    void checkProbabilityLesson() {
        LessonCheck s("probability");
        const auto computeIllArea = [](const StepFixture& step) {
            return computeArea(step, "ill, positive") + computeArea(step, "ill, negative");
        };
        const auto getPosterior = [](const StepFixture& step) {
            return step.evaluate("screening.posterior");
        };
        CLAIM_FOR_ALL(1, isNear(computeIllArea(step), step.scene.primers.prevalence, 1e-12));
        CLAIM_FOR_ALL(2, computeArea(step, "well, positive") == 0 &&
                             isNear(computeArea(step, "ill, positive") / computeIllArea(step),
                                    step.scene.primers.truePositiveRate, 1e-12));
        CLAIM(3, isNear(computeArea(s[3], "ill, positive"), 0.8 * 0.3, 1e-12) &&
                     getLabelText(s[3], "ill, positive") == "0.24");
        CLAIM(3, isNear(computeArea(s[3], "well, positive"), 0.07, 1e-12) &&
                     isNear(s[3].evaluate("screening.false-alarm"), 0.07, 1e-12));
        NUMBER(3, 0.1 * 0.7);
        CLAIM_FOR_ALL(4, isNear(step.evaluate("screening.positive"),
                                computeArea(step, "ill, positive") + computeArea(step, "well, positive"),
                                1e-12));
        CLAIM_FOR_ALL(5, isNear(getPosterior(step), step.scene.primers.prevalence, 1e-12) &&
                             isNear(computeArea(step, "ill, positive"), 0.4 * computeIllArea(step), 1e-12));
        CLAIM(6, isNear(getPosterior(s[6]), 24.0 / 31, 1e-12) && computeArea(s[6], "ill, negative") == 0);
        CLAIM(7, isNear(getPosterior(s[7]), 0.77, 0.005) && s[7].scene.primers.truePositiveRate == 0.8 &&
                     s[7].scene.primers.falsePositiveRate == 0.1);
        ANSWER(7, "14%", isNear(getPosterior(s[8]), 16.0 / 114, 1e-12));
        CLAIM(8, isNear(computeArea(s[8], "well, positive"), 0.098, 1e-12) &&
                     getLabelText(s[8], "ill, positive") == "14% of positives");
        CLAIM_FOR_ALL(8, (getPosterior(step) > getPosterior(s[8])) == (step.scene.primers.prevalence > 0.02));
        CLAIM(9, isNear(getPosterior(s[9].withChanges("detection-rate=0.99")), 0.17, 0.005) &&
                     getPosterior(s[9].withChanges("false-alarm-rate=0.01")) > 0.5);
    }

    void checkGaussianLesson() {
        LessonCheck s("gaussian");
        const std::string likelihoodKey = "gaussian.log-likelihood";
        const auto matchesFormula = [](const StepFixture& step) {
            const double sigma = step.scene.primers.gaussianStdDev;
            const Eigen::ArrayXd z =
                (step.getColumn("gaussian", "x") - step.scene.primers.gaussianMean) / sigma;
            return step.getColumn("gaussian", "density")
                .isApprox((-z.square() / 2).exp() / (sigma * std::sqrt(2 * std::numbers::pi)));
        };
        const auto computeMoment = [](const StepFixture& step, double power) {
            const Eigen::ArrayXd x = step.getColumn("gaussian", "x");
            return (x.pow(power) * step.getColumn("gaussian", "density")).sum() * (x(1) - x(0));
        };
        CLAIM_FOR_ALL(1, matchesFormula(step));
        CLAIM(2,
              isNear(computeMoment(s[2], 0), 1, 1e-3) && isNear(s[2].evaluate("gaussian.peak"), 0.4, 0.005));
        NUMBER(2, 0.8);
        CLAIM(3, s[3].withChanges("gaussian-sd=0.398").evaluate("gaussian.peak") > 1);
        CLAIM(3, s[3].withChanges("gaussian-sd=0.4").evaluate("gaussian.peak") < 1);
        CLAIM_FOR_ALL(3, isNear(computeShadedArea(step), 0.68, 0.005));
        const StepFixture shiftedStep = s[4].withChanges("gaussian-mean=1 gaussian-sd=0.5");
        CLAIM(4, isNear(computeMoment(shiftedStep, 1), 1, 1e-6) &&
                     isNear(computeMoment(shiftedStep, 2), 1.25, 1e-6));
        CLAIM_FOR_ALL(5, step.scene.primers.sampleSize == 8 &&
                             isNear(step.evaluate(likelihoodKey), computeLogLikelihood(step), 1e-10));
        const Eigen::ArrayXd sample = s[7].getColumn("gaussian", "point_x");
        Scene mlScene = s[7].scene;
        mlScene.primers.gaussianMean = sample.mean();
        mlScene.primers.gaussianStdDev = std::sqrt((sample - sample.mean()).square().mean());
        const StepFixture mlStep = s[7].withChanges(mlScene);
        const double goalBound = loadBuiltInLesson("gaussian").steps[5].question.value().threshold;
        const double sigmaAtFixedMean = std::sqrt((sample - s[6].scene.primers.gaussianMean).square().mean());
        CLAIM(6,
              mlStep.evaluate(likelihoodKey) < 0 &&
                  mlStep.withChanges("gaussian-sd=1").evaluate(likelihoodKey) < goalBound &&
                  s[6].withChanges(QString("gaussian-sd=%1").arg(sigmaAtFixedMean)).evaluate(likelihoodKey) <
                      goalBound);
        CLAIM_FOR_ALL(6, step.evaluate(likelihoodKey) < 0);
        CLAIM(7, isNear(s[7].evaluate("sample.mean"), mlScene.primers.gaussianMean, 1e-12) &&
                     isNear(s[7].evaluate("sample.sd"), mlScene.primers.gaussianStdDev, 1e-12));
        CLAIM_FOR_ALL(7, step.evaluate(likelihoodKey) <= mlStep.evaluate(likelihoodKey));
        const auto getContour = [](const StepFixture& step, const char* axis) {
            return step.getColumn("gaussian-2d", std::string("contour1_") + axis);
        };
        const auto getMarginal = [](const StepFixture& step) {
            return step.makeFigure("gaussian-2d").findShape<Lines>("first marginal")->y;
        };
        const Eigen::MatrixXd uncorrelatedMarginal = getMarginal(s[8]);
        CLAIM(8,
              ((getContour(s[8], "x1").square() + getContour(s[8], "x2").square() - 1).abs() < 1e-12).all());
        ANSWER(8, "do not change",
               uncorrelatedMarginal == getMarginal(s[9]) &&
                   isNear(getContour(s[9], "x1").maxCoeff(), 1, 0.01) &&
                   isNear(getContour(s[9], "x2").maxCoeff(), 1, 0.01));
        CLAIM_FOR_ALL(9, getMarginal(step) == uncorrelatedMarginal &&
                             isNear((getContour(step, "x1") * getContour(step, "x2")).mean() /
                                        getContour(step, "x1").square().mean(),
                                    step.scene.primers.correlation, 0.02));
        const std::string bivariateKey = "gaussian-2d.log-likelihood";
        CLAIM(10, s[10].scene.primers.sampleSize == 40 &&
                      s[10].withChanges("gaussian-correlation=0.8").evaluate(bivariateKey) >
                          s[10].withChanges("gaussian-correlation=0.95").evaluate(bivariateKey) + 10);
        CLAIM_FOR_ALL(11, isNear(step.evaluate(bivariateKey), computeBivariateLogLikelihood(step), 1e-8));
    }

    void checkCoinLesson() {
        LessonCheck s("coin");
        const auto getA = [](const StepFixture& step) { return step.scene.primers.priorHeads; };
        const auto getB = [](const StepFixture& step) { return step.scene.primers.priorTails; };
        CLAIM_FOR_ALL(1, getCoinCurve(step, "posterior").isApprox(getCoinCurve(step, "prior")) &&
                             isNear(getCoinEstimate(step, "Predictive"),
                                    getA(step) / (getA(step) + getB(step)), 1e-12));
        CLAIM(2, getA(s[2]) == 2 && getB(s[2]) == 2 && getCoinEstimate(s[2], "MAP") == 0.5);
        ANSWER(2, "0.7",
               isNear(getCoinEstimate(s[3], "Predictive"), 5.0 / 7, 1e-12) &&
                   s[3].descriptionContains("coin", "3 heads and 0 tails"));
        CLAIM(3, getCoinEstimate(s[3], "ML") == 1 &&
                     getCoinCurve(s[3], "likelihood").isApprox(4 * getCoinCurve(s[3], "mu").cube()));
        CLAIM_FOR_ALL(4, isPosteriorProduct(step));
        CLAIM_FOR_ALL(
            5, isNear(getCoinEstimate(step, "MAP"), (getA(step) + 2) / (getA(step) + getB(step) + 1), 1e-12));
        CLAIM(5, isNear(getCoinEstimate(s[5], "MAP"), 0.8, 1e-12) &&
                     getCoinEstimate(s[5].withChanges("prior-heads=1 prior-tails=1"), "MAP") == 1);
        CLAIM_FOR_ALL(6, isNear(getCoinEstimate(step, "Predictive"),
                                (getA(step) + 3) / (getA(step) + getB(step) + 3), 1e-12));
        CLAIM_FOR_ALL(7, doEstimatesConverge(step));
    }

    void checkInferenceLesson() {
        LessonCheck s("inference");
        CLAIM_FOR_ALL(1, isNear(step.evaluate("gaussian.log-likelihood"), computeLogLikelihood(step), 1e-9));
        Eigen::ArrayXd estimates(400);
        for (int seed = 0; seed < estimates.size(); ++seed) {
            const Scene scene = withParameter(s[2].scene, "seed", 1.0 + seed);
            estimates(seed) = flipCoin(scene.data, scene.primers).headCount / 10.0;
        }
        CLAIM(2, s[2].scene.primers.flipCount == 10 && isNear(estimates.mean(), 0.6, 0.03) &&
                     isNear((estimates - 0.6).square().mean(), 0.6 * 0.4 / 10, 0.006));
        CLAIM_FOR_ALL(3, isPosteriorProduct(step) &&
                             isNear(getCoinCurve(step, "posterior").sum() / 600, 1, 0.01));
        const Eigen::ArrayXd posterior = getCoinCurve(s[4], "posterior");
        CLAIM(4, isPosteriorProduct(s[4]));
        ANSWER(4, "Given these flips", posterior.tail(300).sum() > posterior.head(300).sum());
        CLAIM_FOR_ALL(5, isNear(getCoinEstimate(step, "Predictive"),
                                (getCoinCurve(step, "mu") * getCoinCurve(step, "posterior")).sum() / 600,
                                0.005));
        CLAIM_FOR_ALL(6, doEstimatesConverge(step));
        const StepFixture shortSequence = s[6].withChanges("flips=3");
        CLAIM(6, getCoinEstimate(shortSequence, "ML") - getCoinEstimate(shortSequence, "Predictive") > 0.2);
    }

    void checkDecisionLesson() {
        LessonCheck s("decision");
        const auto getColumn = [](const StepFixture& step, const char* name) {
            return step.getColumn("decision", name);
        };
        const auto getPrior = [](const StepFixture& step) { return step.scene.primers.classPrior; };
        const auto getSeparation = [](const StepFixture& step) { return step.scene.primers.separation; };
        const auto computeDensity = [&](const StepFixture& step, double mean) -> Eigen::ArrayXd {
            return (-(getColumn(step, "x") - mean).square() / 2).exp() / std::sqrt(2 * std::numbers::pi);
        };
        const auto matchesBayesTheorem = [&](const StepFixture& step) {
            const Eigen::ArrayXd firstDensity =
                (1 - getPrior(step)) * computeDensity(step, -getSeparation(step) / 2);
            const Eigen::ArrayXd secondDensity =
                getPrior(step) * computeDensity(step, getSeparation(step) / 2);
            return getColumn(step, "posterior1").isApprox(firstDensity / (firstDensity + secondDensity)) &&
                   getColumn(step, "posterior2").isApprox(secondDensity / (firstDensity + secondDensity));
        };
        CLAIM_FOR_ALL(1,
                      getColumn(step, "prior").isApprox(Eigen::Array2d(1 - getPrior(step), getPrior(step))));
        CLAIM_FOR_ALL(
            2, step.makeFigure("decision").plots.size() == 1 &&
                   getColumn(step, "likelihood2").isApprox(computeDensity(step, getSeparation(step) / 2)));
        CLAIM_FOR_ALL(3, matchesBayesTheorem(step));
        CLAIM(3, s[3].makeFigure("decision").plots.size() == 2 &&
                     !s[3].makeFigure("decision").findShape<ReferenceLine>("boundary"));
        CLAIM_FOR_ALL(4, getPrior(step) == 0.5 &&
                             (getSeparation(step) == 0 || step.getRulePosition("decision", "boundary") == 0));
        // With equal priors, the misclassification rate is Φ(−d/2).
        CLAIM(5, s[5].getRulePosition("decision", "boundary") == 0 &&
                     s[5].descriptionContains("decision", "16%"));
        ANSWER(5, "To the right", s[6].getRulePosition("decision", "boundary") > 0);
        CLAIM_FOR_ALL(6,
                      isNear(step.getRulePosition("decision", "boundary"),
                             std::log((1 - getPrior(step)) / getPrior(step)) / getSeparation(step), 1e-12));
        const auto isWiderClassOutside = [](const StepFixture& step) {
            const TwoClassModel classModel(step.scene.primers);
            const Values boundaries = classModel.findDecisionBoundaries();
            const int widerClass = step.scene.primers.stdDevRatio > 1 ? 1 : 0;
            return boundaries.size() == 2 &&
                   classModel.computePosterior(widerClass, boundaries.front() - 0.1) > 0.5 &&
                   classModel.computePosterior(widerClass, boundaries.back() + 0.1) > 0.5;
        };
        CLAIM_FOR_ALL(7, isNear(step.scene.primers.stdDevRatio, 1, 1e-9) || isWiderClassOutside(step));
    }

    void checkDimensionsLesson() {
        LessonCheck s("dimensions");
        const Eigen::ArrayXd cubicTermCounts = s[1].getColumn("dimensions", "order_3");
        CLAIM(1, cubicTermCounts(0) == 4 && cubicTermCounts(1) == 10);
        const auto matchesCountFormula = [](const StepFixture& step) {
            const int order = step.scene.model.order;
            const int inputCount = step.scene.primers.inputCount;
            const double count =
                step.getColumn("dimensions", "order_" + std::to_string(order))(inputCount - 1);
            return isNear(std::log(count),
                          std::lgamma(inputCount + order + 1) - std::lgamma(inputCount + 1) -
                              std::lgamma(order + 1),
                          1e-9);
        };
        CLAIM_FOR_ALL(2, matchesCountFormula(step));
        ANSWER(1, "180,000", isNear(cubicTermCounts(99), 180'000, 5'000));
        CLAIM(2, s[2].descriptionContains("dimensions", "176,851"));
        CLAIM(3, s[3].descriptionContains("dimensions", "92,378"));
    }
};

BASISLAB_TEST(PrimerLessonsTest)

} // namespace basislab::testing

#include "primer_lessons_test.moc"
