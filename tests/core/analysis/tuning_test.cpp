#include "core/analysis/bias_variance.h"
#include "core/analysis/ensemble.h"
#include "core/analysis/scores.h"
#include "core/commands/commands.h"
#include "core/numerics/maximization.h"
#include "core/report/summary.h"
#include "core/scene/comparison.h"
#include "core/scene/sampling.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

#include <numbers>

using namespace basislab;
using namespace basislab::testing;

/// Tests the scaling, hyperparameters and basis that a fit learns from its points.
class TuningTest : public QObject {
    Q_OBJECT

    static Scene makeTableScene(Samples points, const QString& settings = {}) {
        Scene scene;
        scene.importTable({.training = std::move(points)});
        return makeScene("standardize=on follow-evidence=on " + settings, scene);
    }

private slots:
    // The peaks of cos x + x/10 rise with x, and lie where sin x = 0.1.
    void globalMaximumIsTheHighestPeak() {
        const auto evaluateObjective = [](double x) { return std::cos(x) + x / 10; };
        const FunctionSample bestSample =
            findGlobalMaximum(evaluateObjective, makeLinearGrid({.low = -1, .high = 15}, 18), 1e-7);
        VERIFY_NEAR(bestSample.argument, 4 * std::numbers::pi + std::asin(0.1), 1e-6);
    }

    // A fit counts as inaccurate if its RMS distance from the true curve exceeds 30% of that curve's
    // deviation.
    void automaticBasisApproximatesTrueFunction() {
        int inaccurateFitCount = 0;
        Coverage totalCoverage;
        for (std::uint32_t seed = 0;
             const char* truth : {"x", "(x-0.4)^2", "sin(2*pi*x)", "exp(-4*x)", "exp(-(x-0.5)^2/0.045)"}) {
            for (const int pointCount : {8, 12, 25, 50}) {
                Data data{.truth = truth, .seed = ++seed, .generatedCount = pointCount};
                const Values x = makeLinearGrid(data.domain, 101);
                const Values expected = evaluateTruth(data, x);
                const double curveStdDev = Scaling::fromTargets(expected).scale;
                data.noise = 0.15 * curveStdDev;
                Scene scene = makeTableScene(generateAllPoints(data));
                Cache cache;
                adoptBestBasis(scene, cache);
                const Ref<FitResult> fit = fitWithMethod("map", scene, cache);
                inaccurateFitCount +=
                    computeRmsError(*fit, {.x = x, .t = expected}) > 0.3 * curveStdDev ? 1 : 0;
                const Coverage coverage = computeBandCoverage(generateTestPoints(data), *fit);
                totalCoverage.coveredCount += coverage.coveredCount;
                totalCoverage.pointCount += coverage.pointCount;
            }
        }
        QCOMPARE(inaccurateFitCount, 0);
        VERIFY_NEAR(totalCoverage.getFraction(), 0.68, 0.1);
    }

    // Most points are near zero and have low noise. A few distant points have much higher noise.
    void heteroscedasticNoiseDoesNotSelectOscillatingFit() {
        Samples points;
        Random random(1, RandomStream::noise);
        for (int n = 1; n <= 200; ++n) {
            points.addPoint(1000.0 / n / n, 1000.0 / n / n * (1 + 0.02 * random.drawNormal()));
        }
        Scene scene = makeTableScene(points);
        Cache cache;
        adoptBestBasis(scene, cache);
        VERIFY_NEAR(fitWithMethod("map", scene, cache)->evaluate(Values{600})(0), 600, 60);
    }

    void automaticBasisIsScaleInvariant() {
        const Samples points =
            generateAllPoints({.noise = 0.2, .spacing = Spacing::random, .generatedCount = 20});
        const auto predictValue = [&](const char* fit, double xUnit, double tUnit) {
            Scene scene = makeTableScene({.x = toValues((asVector(points.x).array() + 7) * xUnit),
                                          .t = toValues((asVector(points.t).array() - 3) * tUnit)},
                                         QString("fit=") + fit);
            Cache cache;
            adoptBestBasis(scene, cache);
            return getFitResult(getSelectedMethod(scene.model), scene, cache)
                       ->evaluate(Values{7.3 * xUnit})(0) /
                   tUnit;
        };
        for (const char* fit : {"map", "penalized", "gp", "robust noise-model=student"}) {
            VERIFY_NEAR(predictValue(fit, 1e6, 1e-9), predictValue(fit, 1, 1), 1e-5);
        }
    }

    // This process interpolates its training points, and its held-out residuals far exceed its predictive
    // band.
    void coverageOnATableCountsHeldOutPoints() {
        const Scene scene =
            makeTableScene(generateAllPoints({.generatedCount = 30}), "fit=gp length-scale=0.06 beta=1e6");
        Cache cache;
        const Coverage coverage = computeSceneCoverage(getFitMethod("gp"), scene, cache);
        QCOMPARE(coverage.pointCount, 30);
        QVERIFY(coverage.coveredCount < 10);
    }

    void tuningAllModelsNeverRaisesAValidationError() {
        const Values line = makeLinearGrid({.low = 1, .high = 8}, 8);
        for (const Samples& points :
             {Samples{.x = line, .t = line}, generateAllPoints({.generatedCount = 15})}) {
            const auto computeErrors = [](Scene scene) {
                Values errors;
                for (const Model& model : listComparedModels(scene)) {
                    scene.setModel(model);
                    Cache cache;
                    errors.push_back(
                        computeScore(getSelectedMethod(model), ErrorKind::validation, scene, cache));
                }
                return errors;
            };
            Scene scene = makeTableScene(points);
            const Values initialErrors = computeErrors(scene);
            Cache cache;
            tuneByValidation(scene, cache);
            QVERIFY((asVector(computeErrors(scene)).array() <= asVector(initialErrors).array()).all());
        }
    }

    void tunedLeaveOneOutOfManyPointsUsesTenFolds() {
        const Scene scene =
            makeTableScene(generateAllPoints({.generatedCount = 120}), "order=3 leave-one-out=on");
        Cache cache;
        QCOMPARE(computeScore(getFitMethod("map"), ErrorKind::validation, scene, cache),
                 computeScore(getFitMethod("map"), ErrorKind::validation,
                              makeScene("leave-one-out=off folds=10", scene), cache));
        QVERIFY(formatReducedFoldsNote(scene).contains("10 folds, not 120"));
    }

    void disablingTuningPreservesCurve() {
        for (const char* fit : {"fit=map", "fit=gp", "fit=robust noise-model=student"}) {
            const Scene tunedScene =
                makeTableScene(generateAllPoints({.generatedCount = 25}), QString("order=3 ") + fit);
            Cache cache;
            Scene resolvedScene = resolveHyperparameters(tunedScene, cache);
            const Scene fixedScene = withParameter(resolvedScene, "follow-evidence", false);
            VERIFY_NEAR(getFitResult(getSelectedMethod(fixedScene.model), fixedScene, cache)
                            ->evaluate(Values{0.3})(0),
                        getFitResult(getSelectedMethod(tunedScene.model), tunedScene, cache)
                            ->evaluate(Values{0.3})(0),
                        1e-6);
            resolvedScene.clearTunedValues();
            QVERIFY(resolvedScene == tunedScene);
        }
    }

    void ensembleDataSetsAreTunedIndependently() {
        for (const char* fit : {"fit=map", "fit=penalized", "fit=descent"}) {
            const Scene scene = makeScene(
                QString("truth=40+sin(6*x) order=3 datasets=4 standardize=on follow-evidence=on ") + fit);
            Cache cache;
            Scene singleSetScene = scene;
            singleSetScene.data.clearPoints();
            singleSetScene.data.table = Dataset{
                .training = *Ensemble::getOrCreate(scene, cache)->noisyContexts.front()->getPoints(2)};
            VERIFY_NEAR(
                getEnsembleFits(scene, cache)->evaluate(Values{0.3})(0, 2),
                getFitResult(getSelectedMethod(scene.model), singleSetScene, cache)->evaluate(Values{0.3})(0),
                1e-5);
        }
    }

    // A fit that interpolated each bootstrap sample would have a variance near the noise variance, 0.09.
    void repeatedRowsOfABootstrapSampleAreNotTakenAsNoiseless() {
        Cache cache;
        const Scene scene = makeTableScene(generateAllPoints({.generatedCount = 40}), "fit=gp datasets=10");
        QVERIFY(computeBiasVariance(scene, cache).variance < 0.04);
    }

    void processEnsembleHasABudget() {
        Cache cache;
        QCOMPARE(Ensemble::getOrCreate(makeScene("fit=gp points=100"), cache)->getDatasetCount(), 100);
        QCOMPARE(Ensemble::getOrCreate(makeScene("fit=gp points=1000"), cache)->getDatasetCount(), 5);
    }
};

BASISLAB_TEST(TuningTest)
#include "tuning_test.moc"
