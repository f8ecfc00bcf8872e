#include "core/analysis/weight_space.h"
#include "tests/ui/lessons/lesson_check.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <Eigen/QR>

#include <numbers>

namespace basislab::testing {

class BayesianLessonsTest : public QObject {
    Q_OBJECT

    /// Returns the posterior covariance S = (αI + βΦᵀΦ)⁻¹.
    static Eigen::MatrixXd computeCovariance(const Scene& scene, const Eigen::MatrixXd& phi) {
        return (scene.model.alpha * Eigen::MatrixXd::Identity(phi.cols(), phi.cols()) +
                scene.model.beta * phi.transpose() * phi)
            .inverse();
    }

    /// Returns a constant column and nine Gaussian basis functions with centers evenly spaced over [0, 1].
    static Eigen::MatrixXd makeGaussianFeatures(const Eigen::ArrayXd& x, double width) {
        Eigen::MatrixXd phi = Eigen::MatrixXd::Ones(x.size(), 10);
        for (int j = 1; j < 10; ++j) {
            phi.col(j) = (-((x - (j - 1) / 8.0) / width).square() / 2).exp();
        }
        return phi;
    }

    /// Returns the fraction of the points in `range` whose MAP residual is within ±1/√β. With 200 points the
    /// predictive variance is approximately the noise variance 1/β.
    static double computeCoverage(const StepFixture& step, Interval range) {
        const Eigen::ArrayXd x = step.getColumn("residuals", "point_x");
        const Eigen::ArrayXd residuals = step.getColumn("residuals", "map");
        const auto isInRange = x >= range.low && x <= range.high;
        const auto isInBand = residuals.abs() < 1 / std::sqrt(step.scene.model.beta);
        return static_cast<double>((isInRange && isInBand).count()) / static_cast<double>(isInRange.count());
    }

    static WeightSpace getWeightSpace(const StepFixture& step) {
        return computeWeightSpace(step.scene, step.cache());
    }

    static Eigen::MatrixXd getCovariance(const Gaussian& gaussian) {
        return gaussian.root * gaussian.root.transpose();
    }

    /// Whether the line's posterior has S⁻¹ = S₀⁻¹ + βΦᵀΦ and m = S(S₀⁻¹m₀ + βΦᵀt).
    static bool matchesPosteriorFormula(const StepFixture& step, const Eigen::Vector2d& priorMean,
                                        const Eigen::Matrix2d& priorCovariance) {
        const Eigen::MatrixXd phi = step.makeDesignMatrix();
        const double beta = step.scene.model.beta;
        const Eigen::Matrix2d covariance =
            (priorCovariance.inverse() + beta * phi.transpose() * phi).inverse();
        const Eigen::Vector2d mean =
            covariance * (priorCovariance.inverse() * priorMean + beta * phi.transpose() * step.getTargets());
        const Gaussian posterior = getWeightSpace(step).posterior;
        return covariance.isApprox(getCovariance(posterior), 1e-9) && (posterior.mean - mean).norm() < 1e-9;
    }

    /// Returns the ridge weights as the least-squares solution of Φ and t, extended by √λ I and zeros.
    static Eigen::VectorXd solveRidge(const StepFixture& step, double lambda) {
        const Eigen::MatrixXd phi = step.makeDesignMatrix();
        Eigen::MatrixXd extendedPhi(phi.rows() + phi.cols(), phi.cols());
        extendedPhi << phi, std::sqrt(lambda) * Eigen::MatrixXd::Identity(phi.cols(), phi.cols());
        Eigen::VectorXd extendedTargets = Eigen::VectorXd::Zero(extendedPhi.rows());
        extendedTargets.head(phi.rows()) = step.getTargets();
        return extendedPhi.householderQr().solve(extendedTargets);
    }

    /// Returns φ(x)ᵀSφ(x) at each of `x`, for the nine Gaussian basis functions.
    static Eigen::ArrayXd computeParameterVariance(const StepFixture& step, const Eigen::ArrayXd& x) {
        const Eigen::MatrixXd features = makeGaussianFeatures(x, 0.125);
        const Eigen::MatrixXd covariance =
            computeCovariance(step.scene, makeGaussianFeatures(asVector(step.getPoints().x), 0.125));
        return (features * covariance).cwiseProduct(features).rowwise().sum();
    }

    /// Whether the parameter uncertainty is below the noise at every data point, and far above it at every x
    /// that is more than three basis widths from all data points.
    static bool isUncertainOnlyFarFromData(const StepFixture& step) {
        const Eigen::ArrayXd pointX = asVector(step.getPoints().x);
        const Eigen::ArrayXd grid = Eigen::ArrayXd::LinSpaced(21, 0, 1);
        const Eigen::ArrayXd distances =
            grid.unaryExpr([&](double x) { return pointX.size() == 0 ? 1 : (pointX - x).abs().minCoeff(); });
        const double noiseVariance = 1 / step.scene.model.beta;
        return (computeParameterVariance(step, pointX) < noiseVariance).all() &&
               (distances < 0.375 || computeParameterVariance(step, grid) > 10 * noiseVariance).all();
    }

    /// Whether the density that is drawn along the t axis at x = 0.5 has `mean` and `stdDev`.
    static bool isTargetDensity(const StepFixture& step, double mean, double stdDev) {
        const Lines density = *step.makeFigure("data").findShape<Lines>("noise bell");
        const Eigen::ArrayXd heights = (asVector(density.x).array() - 0.5).abs();
        const Eigen::ArrayXd z = (density.y.col(0).array() - mean) / stdDev;
        return (heights / heights.maxCoeff()).isApprox((-z.square() / 2).exp(), 1e-6);
    }

    /// Returns the RBF kernel of amplitude 1 between each of `first` and each of `second`.
    static Eigen::MatrixXd computeKernel(const Eigen::ArrayXd& first, const Eigen::ArrayXd& second,
                                         double lengthScale) {
        return (-((first.replicate(1, second.size()).rowwise() - second.transpose()) / lengthScale).square() /
                2)
            .exp();
    }

private slots:
    void everyLessonIsChecked() const {
        QCOMPARE(findUncheckedLessons(*this, "The Bayesian view"), QStringList());
    }

    void checkProbabilisticFitLesson() {
        LessonCheck s("probabilistic-fit");
        const auto getMaxError = [](const StepFixture& step, Eigen::Index firstIndex) {
            return (step.getCurve("ml") - step.getCurve("truth")).segment(firstIndex, 45).abs().maxCoeff();
        };
        CLAIM_FOR_ALL(1, step.fitWeights("ml").size() == step.scene.model.order + 1);
        CLAIM(2, isTargetDensity(s[2], s[2].getCurve("ml")(200), s[2].evaluate("ml.train")));
        CLAIM(2, s[2].withChanges("predict-at=0.2").getRulePosition("data", "target density's x") == 0.2);
        CLAIM(3, s[3].fitWeights("ml").isApprox(solveRidge(s[3], 0), 1e-9));
        CLAIM(4, s[4].getPoints().size() == 10 && s[4].evaluate("ml.train") < 1e-9 &&
                     s[4].evaluate("ml.weight-norm") > 1e5);
        CLAIM(4, getMaxError(s[4], 0) > 0.7 && getMaxError(s[4], 356) > 0.7);
        ANSWER(4, "increases", s[5].evaluate("map.train") > 0.1);
        CLAIM_FOR_ALL(5, step.fitWeights("map").isApprox(
                             solveRidge(step, step.scene.model.alpha / step.scene.model.beta), 1e-6));
        CLAIM_FOR_ALL(5, (step.evaluate("map.weight-norm") < s[5].evaluate("map.weight-norm")) ==
                             (step.scene.model.alpha > s[5].scene.model.alpha));
        CLAIM(6, s[6].getRulePosition("coin", "ML") == 1 && s[6].getRulePosition("coin", "MAP") < 0.9 &&
                     s[6].evaluate("ml.train") < 1e-9 &&
                     s[6].getCurve("map").abs().maxCoeff() < s[6].getCurve("ml").abs().maxCoeff());
        CLAIM(7, isNear(s[7].getRulePosition("coin", "MAP"), (3.0 + 2 - 1) / (3 + 2 + 2 - 2), 1e-12));
    }

    void checkSequentialLesson() {
        LessonCheck s("sequential");
        const auto getPosteriorCovariance = [](const StepFixture& step) {
            return getCovariance(getWeightSpace(step).posterior);
        };
        const auto removeLastPoint = [](const StepFixture& step) {
            return step.withChanges(QString("seen=%1").arg(std::max(0, step.getPoints().size() - 1)));
        };
        const auto isVarianceNonIncreasing = [&](const StepFixture& step) {
            const Eigen::Matrix2d covarianceDecrease =
                getPosteriorCovariance(removeLastPoint(step)) - getPosteriorCovariance(step);
            return Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d>()
                       .computeDirect(covarianceDecrease)
                       .eigenvalues()
                       .minCoeff() > -1e-12;
        };
        const Eigen::Matrix2d priorCovariance = Eigen::Matrix2d::Identity() / 2;
        CLAIM(1, s[1].scene.display.showPosteriorSamples && getWeightSpace(s[1]).trueWeights.has_value());
        CLAIM(2, getPosteriorCovariance(s[2]).isApprox(priorCovariance) &&
                     s[2].makeFigure("data").findShape<Dots>("unseen points"));
        ANSWER(2, "strip",
               getWeightSpace(s[3]).likelihood.rows.row(0).norm() > 1 &&
                   getWeightSpace(s[3]).likelihood.rows.row(1).norm() < 1e-12);
        CLAIM(3,
              s[3].getCurve("point_x").size() == 1 && matchesPosteriorFormula(s[3], {0, 0}, priorCovariance));
        const Eigen::Matrix2Xd samples = getWeightSpace(s[4]).posteriorSamples;
        const Eigen::ArrayXd residuals =
            (s[4].makeDesignMatrix() * samples).array().transpose() - s[4].getTargets()(0);
        CLAIM(4, residuals.abs().maxCoeff() < 0.6 && samples.row(1).maxCoeff() > 0.5 &&
                     samples.row(1).minCoeff() < -0.5);
        CLAIM_FOR_ALL(5, isVarianceNonIncreasing(step) &&
                             getWeightSpace(step).prior.mean.isApprox(
                                 getWeightSpace(removeLastPoint(step)).posterior.mean));
        CLAIM_FOR_ALL(6, matchesPosteriorFormula(step, {0, 0}, priorCovariance));
        CLAIM_FOR_ALL(7, isVarianceNonIncreasing(step));
        CLAIM(7,
              (getWeightSpace(s[7]).posterior.mean - Eigen::Vector2d(-0.3, 0.5)).cwiseAbs().maxCoeff() < 0.1);
        const Samples points = s[7].getPoints();
        Scene reversedScene = s[7].scene;
        reversedScene.data.clearPoints();
        for (int n = points.size() - 1; n >= 0; --n) {
            reversedScene.data.addFixedPoint(points.x[n], points.t[n]);
        }
        ANSWER(7, "exactly the same",
               points.size() == 20 &&
                   s[7].withChanges(reversedScene).fitWeights("map").isApprox(s[7].fitWeights("map")));
        CLAIM(8, getPosteriorCovariance(s[8]).isApprox(Eigen::Matrix2d{{2, -1}, {-1, 2}} / 3) &&
                     s[8].fitWeights("map").isApprox(Eigen::Vector2d(1, 1)));
        NUMBER(8, 1);
        QVERIFY(isNear(s[8].evaluate("map.w0"), 1, 1e-6));
        CLAIM(9, s[9].fitWeights("map").isApprox(s[8].fitWeights("map")) &&
                     !s[9].makeFigure("calculation").description.empty());
    }

    void checkGeneralPriorLesson() {
        LessonCheck s("general-prior");
        const Eigen::Vector2d priorMean(0, -0.5);
        const Eigen::Matrix2d priorCovariance{{0.5, 0}, {0, 0.0625}};
        const auto computeSlopeError = [](const StepFixture& step) {
            return std::abs(getWeightSpace(step).posterior.mean(1) - 0.5);
        };
        const auto computeDistanceToMl = [](const StepFixture& step) {
            return (step.fitWeights("map") - step.fitWeights("ml")).norm();
        };
        CLAIM_FOR_ALL(1, getWeightSpace(step).posterior.mean.isApprox(priorMean));
        CLAIM_FOR_ALL(2, matchesPosteriorFormula(step, priorMean, priorCovariance));
        CLAIM(3, getWeightSpace(s[3]).posterior.mean.isApprox(priorMean) &&
                     getCovariance(getWeightSpace(s[3]).posterior).isApprox(priorCovariance));
        CLAIM_FOR_ALL(3, step.getPoints().size() == 0 || computeSlopeError(step) < computeSlopeError(s[3]));
        CLAIM(4, s[4].getPoints().size() == 5 &&
                     s[4].fitWeights("map").norm() < 0.6 * s[4].fitWeights("ml").norm());
        ANSWER(4, "ML weights", computeDistanceToMl(s[4].withChanges("alpha=1e-12")) < 1e-9);
        CLAIM_FOR_ALL(5, (computeDistanceToMl(step) < computeDistanceToMl(s[5])) ==
                             (step.scene.model.alpha < s[5].scene.model.alpha));
    }

    void checkPredictiveLesson() {
        LessonCheck s("predictive");
        const auto getNoiseStdDev = [](const StepFixture& step) {
            return 1 / std::sqrt(step.scene.model.beta);
        };
        const auto matchesVarianceFormula = [](const StepFixture& step) {
            return step.getCurve("sigma").square().isApprox(
                1 / step.scene.model.beta + computeParameterVariance(step, step.getCurve("x")), 1e-8);
        };
        CLAIM_FOR_ALL(1, isUncertainOnlyFarFromData(step));
        CLAIM_FOR_ALL(2, step.scene.display.showPosteriorSamples && isUncertainOnlyFarFromData(step));
        CLAIM_FOR_ALL(3, matchesVarianceFormula(step));
        CLAIM(3, s[3].getCurve("map").matrix().isApprox(
                     makeGaussianFeatures(s[3].getCurve("x"), 0.125) * s[3].fitWeights("map"), 1e-8));
        CLAIM(4, s[4].getPoints().size() == s[3].getPoints().size() + 6 &&
                     (s[4].getCurve("sigma") < s[3].getCurve("sigma")).all() &&
                     (s[4].getCurve("sigma") < getNoiseStdDev(s[4]) + s[4].getCurve("doubt")).all());
        ANSWER(4, "dotted",
               s[5].getPoints().size() == 1000 &&
                   s[5].getCurve("sigma").maxCoeff() < 1.05 * getNoiseStdDev(s[5]));
        CLAIM_FOR_ALL(5, step.withChanges("predict-at=0.5").evaluate("map.deviation") > getNoiseStdDev(step));
        CLAIM(5, s[5].getCurve("doubt").mean() < 0.04);
        CLAIM(6,
              getCovariance(getWeightSpace(s[6]).posterior).isApprox(Eigen::Matrix2d{{2, -1}, {-1, 2}} / 3));
        NUMBER(6, std::sqrt(3));
        QVERIFY(isNear(s[6].evaluate("map.deviation"), std::sqrt(3), 1e-6));
        CLAIM(7, isTargetDensity(s[7], s[7].getCurve("map")(200), s[7].getCurve("sigma")(200)));
        Scene extendedScene = s[7].scene;
        extendedScene.data.addFixedPoint(0.5, 2);
        CLAIM(7, s[7].withChanges(extendedScene).getCurve("sigma")(200) < s[7].getCurve("sigma")(200));
        // The short path ends with this scene, which every tab must be able to show.
        CLAIM(7, s[7].getPoints().size() <= 30);
    }

    void checkHonestBandLesson() {
        LessonCheck s("honest-band");
        CLAIM_FOR_ALL(1, (step.getCurve("sigma") * std::sqrt(step.scene.model.beta) < 1.1).all());
        CLAIM(2, isNear(1 / std::sqrt(s[2].scene.model.beta), 0.3, 0.001) && s[2].scene.data.noise == 0.3 &&
                     isNear(s[2].evaluate("map.coverage"), 68, 3));
        NUMBER(2, 100 * std::erf(1.0 / 3 / std::sqrt(2)));
        CLAIM(3, s[3].scene.model.beta == 100 && isNear(s[3].evaluate("map.coverage"), 25, 3) &&
                     (s[3].getCurve("map") - s[2].getCurve("map")).abs().mean() < 0.05);
        CLAIM(4, s[4].evaluate("map.train") > 2.5 / std::sqrt(s[4].scene.model.beta) &&
                     isNear(computeCoverage(s[4].withChanges("beta=11"), {0, 1}), 0.68, 0.04));
        CLAIM(5, s[5].scene.model.beta == 1 && s[5].evaluate("map.coverage") > 99);
        CLAIM(6, s[6].scene.model.order == 1 && s[6].scene.model.beta == 3.2 &&
                     isNear(s[6].evaluate("map.coverage"), 68, 3));
        ANSWER(6, "too low",
               s[6].scene.model.beta == s[7].scene.model.beta && computeCoverage(s[7], {0.95, 1}) < 0.3);
        for (const char* settings : {"beta=0.01", "beta=1", "beta=3.2", "beta=10", "beta=30", "beta=1e6"}) {
            const StepFixture step = s[7].withChanges(settings);
            CLAIM(7, !isNear(computeCoverage(step, {0.45, 0.55}), 0.68, 0.15) ||
                         !isNear(computeCoverage(step, {0.95, 1}), 0.68, 0.15));
        }
        CLAIM(7, computeCoverage(s[7], {0.45, 0.55}) > 0.85 && s[7].evaluate("map.train") > 0.5 &&
                     isNear(s[7].withChanges("order=5").evaluate("map.train"), 0.3, 0.02));
    }

    void checkEvidenceLesson() {
        LessonCheck s("evidence");
        const auto getLogEvidences = [](const StepFixture& step) {
            return step.getColumn("evidence-order", "log_evidence");
        };
        const auto matchesEvidenceFormula = [](const StepFixture& step) {
            const Model& model = step.scene.model;
            const Eigen::MatrixXd phi = step.makeDesignMatrix();
            const Eigen::VectorXd mean = solveRidge(step, model.alpha / model.beta);
            const double dataTerm =
                -model.beta / 2 * (step.getTargets() - phi * mean).squaredNorm() +
                static_cast<double>(phi.rows()) / 2 * std::log(model.beta / (2 * std::numbers::pi));
            const double complexityTerm =
                -model.alpha / 2 * mean.squaredNorm() +
                std::log((model.alpha * computeCovariance(step.scene, phi)).determinant()) / 2;
            return complexityTerm <= 0 &&
                   isNear(step.evaluate("map.log-evidence"), dataTerm + complexityTerm, 1e-6);
        };
        const Eigen::ArrayXd logEvidences = getLogEvidences(s[2]);
        const double constantLogEvidence = s[2].makeFigure("evidence-order").findShape<Lines>("noise")->y(0);
        const EvidenceMaximum maximum = findEvidenceMaximum(s[5].scene, s[5].cache());
        CLAIM(1, s[1].evaluate("ml.train") < s[2].evaluate("ml.train"));
        ANSWER(1, "intermediate", hasInteriorMinimum(-logEvidences));
        CLAIM(2, findMinIndex(-logEvidences) == 4 && logEvidences.head(3).maxCoeff() < logEvidences(4) - 10 &&
                     logEvidences.tail(8).minCoeff() > logEvidences(4) - 2);
        CLAIM_FOR_ALL(2, step.scene.model.order == 4 || step.evaluate("map.log-evidence") < logEvidences(4));
        CLAIM_FOR_ALL(3, matchesEvidenceFormula(step));
        CLAIM(4,
              s[2].scene.model.beta == 11.1 && logEvidences.segment(1, 2).maxCoeff() < constantLogEvidence);
        CLAIM(4, s[4].scene.model.alpha == 1 && s[4].scene.model.beta == 3 &&
                     getLogEvidences(s[4]).segment(1, 2).minCoeff() > constantLogEvidence);
        CLAIM(4, findMinIndex(-getLogEvidences(s[4])) != 4);
        CLAIM(5, s[5].scene.model.alpha > 20 * maximum.alpha && s[5].scene.model.beta < maximum.beta &&
                     s[5].getCurve("map").abs().maxCoeff() < 0.1);
        CLAIM(6, isNear(s[6].evaluate("map.log-evidence"), maximum.logEvidence, 0.01) &&
                     isNear(1 / std::sqrt(maximum.beta), 0.27, 0.005));
        const std::string gammaKey = "map.effective-weights";
        const Eigen::MatrixXd covariance = computeCovariance(
            s[6].scene, makeGaussianFeatures(s[6].getCurve("point_x"), s[6].scene.getBasis().width));
        CLAIM(6, isNear(s[6].evaluate(gammaKey), 10 - s[6].scene.model.alpha * covariance.trace(), 1e-9));
        CLAIM_FOR_ALL(6, (step.evaluate(gammaKey) < s[6].evaluate(gammaKey)) ==
                             (step.scene.model.alpha > s[6].scene.model.alpha));
    }

    void checkGaussianProcessLesson() {
        LessonCheck s("gaussian-process");
        const auto computeRoughness = [](const StepFixture& step) {
            const Eigen::MatrixXd samples = step.makeFigure("data").findShape<Lines>("gp draws")->y;
            return (samples.bottomRows(samples.rows() - 1) - samples.topRows(samples.rows() - 1))
                .cwiseAbs()
                .sum();
        };
        const auto matchesPredictionFormula = [](const StepFixture& step) {
            const Eigen::ArrayXd x = asVector(step.getPoints().x);
            const double noiseVariance = 1 / step.scene.model.beta;
            const Eigen::VectorXd k =
                computeKernel(x, Eigen::ArrayXd::Constant(1, 0.3), step.scene.getLengthScale());
            const Eigen::MatrixXd inverseCovariance =
                (computeKernel(x, x, step.scene.getLengthScale()) +
                 noiseVariance * Eigen::MatrixXd::Identity(x.size(), x.size()))
                    .inverse();
            const StepFixture prediction = step.withChanges("predict-at=0.3");
            return isNear(prediction.evaluate("gp.prediction"), k.dot(inverseCovariance * step.getTargets()),
                          1e-6) &&
                   isNear(prediction.evaluate("gp.deviation"),
                          std::sqrt(noiseVariance + 1 - k.dot(inverseCovariance * k)), 1e-6);
        };
        CLAIM_FOR_ALL(1,
                      isNear(step.getColumn("kernel", "x")(findMinIndex(-step.getColumn("kernel", "kernel"))),
                             step.scene.display.kernelPosition, 0.03));
        CLAIM(2, s[2].getPoints().size() == 0 &&
                     computeRoughness(s[2].withChanges("length-scale=1")) < computeRoughness(s[2]) / 2);
        CLAIM(2, computeRoughness(s[2].withChanges("length-scale=0.005")) > computeRoughness(s[2]));
        CLAIM_FOR_ALL(3, matchesPredictionFormula(step));
        CLAIM(4, s[4].computeRmsDifference("map", "truth") > 0.5 &&
                     s[4].computeRmsDifference("gp", "truth") < 0.25);
        ANSWER(4, "approaches",
               s[5].scene.model.order == 30 && s[5].getPoints().size() == 25 &&
                   s[5].evaluate("map.train") > 0.1 && s[5].computeRmsDifference("gp", "map") < 0.03);
        CLAIM(4, s[4].withChanges("order=30").computeRmsDifference("gp", "map") < 0.03);
        // Away from the ends of the domain, the kernel Σφⱼ(x)φⱼ(x′) has the length scale √2·s, with s = 0.07.
        const auto computeBasisKernel = [](double x) {
            const Eigen::ArrayXd centers = Eigen::ArrayXd::LinSpaced(30, 0, 1);
            return (-((centers - 0.5).square() + (centers - x).square()) / (2 * 0.07 * 0.07)).exp().sum();
        };
        CLAIM(4, isNear(computeBasisKernel(0.5 + s[4].scene.getLengthScale()) / computeBasisKernel(0.5),
                        std::exp(-0.5), 0.01));
        CLAIM(5, s[5].scene.model.alpha == 3.6 && s[5].computeRmsDifference("gp", "map") < 0.03);
    }

    void checkProbabilisticSummaryLesson() {
        LessonCheck s("probabilistic-summary");
        const Model model = s[3].scene.model;
        const StepFixture scaledStep =
            s[3].withChanges(QString("alpha=%1 beta=%2").arg(4 * model.alpha).arg(4 * model.beta));
        CLAIM(1, s[1].evaluate("ml.train") < s[1].evaluate("map.train") &&
                     s[1].evaluate("map.test") < s[1].evaluate("ml.test") &&
                     s[1].getCurve("sigma").minCoeff() > 1 / std::sqrt(model.beta));
        CLAIM(2, s[2].fitWeights("ml").isApprox(solveRidge(s[2], 0), 1e-6) &&
                     s[2].fitWeights("map").isApprox(solveRidge(s[2], model.alpha / model.beta), 1e-6));
        CLAIM(3, s[3].scene.display.showMap && s[3].scene.display.showBand);
        ANSWER(3, "Only",
               scaledStep.getCurve("map").isApprox(s[3].getCurve("map"), 1e-8) &&
                   scaledStep.getCurve("sigma").isApprox(s[3].getCurve("sigma") / 2, 1e-8));
        // The path ends with this scene, which every tab must be able to show.
        CLAIM(4, s[4].getPoints().size() <= 30);
    }
};

BASISLAB_TEST(BayesianLessonsTest)

} // namespace basislab::testing

#include "bayesian_lessons_test.moc"
