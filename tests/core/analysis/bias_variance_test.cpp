#include "core/analysis/bias_variance.h"
#include "core/analysis/ensemble.h"
#include "core/analysis/noise_estimate.h"
#include "core/numerics/vector_units.h"
#include "core/scene/parameter.h"
#include "core/scene/sampling.h"
#include "core/solvers/least_squares.h"
#include "core/solvers/posterior.h"
#include "core/solvers/scorer.h"
#include "tests/support/testing.h"

#include <QScopeGuard>

#include <numbers>

using namespace basislab;

namespace {

Scene makeFigure35Scene(Spacing spacing) {
    Scene scene;
    scene.data.spacing = spacing;
    scene.data.generatedCount = 25;
    scene.model.basisKind = BasisKind::gaussian;
    scene.model.order = 24;
    scene.model.width = 0.1;
    return scene;
}

Ref<TrainingContext> getEnsembleContext(const Scene& scene, Cache& cache) {
    return Ensemble::getOrCreate(scene, cache)->noisyContexts.front();
}

BiasVarianceSweep decomposeByOrder(const Scene& scene, Cache& cache) {
    return computeBiasVarianceSweep(Sweep::fromSetting(getSweptSetting("order"), scene, cache),
                                    getSelectedMethod(scene.model), scene, cache);
}

BiasVarianceSweep decomposeByLambda(const Scene& scene, Cache& cache) {
    return computeBiasVarianceSweep(Sweep::fromSetting(getSweptSetting("lambda"), scene, cache),
                                    getFitMethod("map"), scene, cache);
}

/// Computes the squared bias and variance by their definitions, from the ensemble's curves on a grid.
BiasVarianceDecomposition decomposeByDefinition(const Scene& scene, Cache& cache) {
    const Values x = makeLinearGrid(
        {scene.data.domain.interpolate(1.0 / 512), scene.data.domain.interpolate(511.0 / 512)}, 256);
    const Eigen::MatrixXd curves = getEnsembleFits(scene, cache)->evaluate(x);
    const Eigen::VectorXd mean = curves.rowwise().mean();
    return {(mean - asVector(evaluateTruth(scene.data, x))).array().square().mean(),
            (curves.colwise() - mean).array().square().mean()};
}

BiasVarianceDecomposition decomposeAtOrder(Scene scene, Cache& cache) {
    scene.display.maxPlottedOrder = 1;
    return decomposeByOrder(scene, cache).decompositions.at(scene.model.order);
}

void compareWithSingleFits(Scene scene) {
    const Values x = makeLinearGrid(scene.data.domain, 9);
    Cache cache;
    for (const int setIndex : {0, scene.validation.datasetCount - 1}) {
        const ReducedProblem problem(scene.getBasis(), *getEnsembleContext(scene, cache)->getPoints(setIndex),
                                     {}, {printTolerance});
        scene.model.selectedMethod = "ml";
        const Eigen::VectorXd mlCurve = solveLeastSquares(problem).evaluate(x);
        VERIFY_NEAR((getEnsembleFits(scene, cache)->evaluate(x).col(setIndex) - mlCurve).norm(), 0,
                    1e-6 * mlCurve.norm());
        scene.model.selectedMethod = "map";
        for (const double alpha : {1e-20, 1e-16, 1e-11, 1e-6, 1e-5, 1e-2, 1e3}) {
            scene.model.alpha = alpha;
            const Eigen::VectorXd expected =
                Posterior(problem, scene.model.getPrior(), scene.model.beta).mean.evaluate(x);
            VERIFY_NEAR((getEnsembleFits(scene, cache)->evaluate(x).col(setIndex) - expected).norm(), 0,
                        1e-6 * expected.norm());
        }
    }
}

} // namespace

class BiasVarianceTest : public QObject {
    Q_OBJECT

private slots:
    // The mean of N targets has variance σ²/N. Its squared bias is the mean square of sin 2πx, which is 1/2.
    void constantModelMatchesAnalyticDecomposition() {
        Scene scene;
        scene.model.order = 0;
        scene.model.selectedMethod = "ml";
        Cache cache;
        const BiasVarianceDecomposition decomposition = decomposeAtOrder(scene, cache);
        VERIFY_NEAR(decomposition.squaredBias, 0.5, 1e-9);
        VERIFY_NEAR(decomposition.variance, 0.009, 1e-12);
        VERIFY_NEAR(decomposition.noise, 0.09, 1e-15);
    }

    // A line through points at 0 and 1 has the variance σ²(x² + (1 − x)²).
    void linearModelMatchesAnalyticPointwiseVariance() {
        Scene scene;
        scene.model.order = 1;
        scene.data.generatedCount = 2;
        scene.model.selectedMethod = "ml";
        Cache cache;
        const BiasVarianceSweep sweep = computePointwiseBiasVariance(scene, cache);
        for (std::size_t i = 0; i < sweep.decompositions.size(); i += 37) {
            const double x = sweep.settingValues[i];
            VERIFY_NEAR(sweep.decompositions[i].variance, 0.09 * (x * x + (1 - x) * (1 - x)), 1e-12);
            VERIFY_NEAR(sweep.decompositions[i].squaredBias, std::pow(std::sin(2 * std::numbers::pi * x), 2),
                        1e-12);
        }
    }

    void ensembleConvergesToExactDecomposition() {
        Scene scene;
        scene.validation.datasetCount = 2000;
        scene.data.truth = "3+2*sin(2*pi*x)";
        scene.model.order = 5;
        Cache cache;
        for (const char* method : {"ml", "map"}) {
            scene.model.selectedMethod = method;
            const BiasVarianceDecomposition exactTerms = decomposeAtOrder(scene, cache);
            const BiasVarianceDecomposition sampledTerms = decomposeByDefinition(scene, cache);
            VERIFY_NEAR(sampledTerms.variance, exactTerms.variance, 0.05 * exactTerms.variance);
            VERIFY_NEAR(sampledTerms.squaredBias, exactTerms.squaredBias,
                        6 * std::sqrt(exactTerms.squaredBias * exactTerms.variance / 2000));
        }
    }

    void estimatedDecompositionMatchesDefinition() {
        Scene scene = makeFigure35Scene(Spacing::random);
        scene.data.truth = "40+sin(2*pi*x)";
        scene.model.standardize = true;
        scene.model.order = 6;
        Cache cache;
        const BiasVarianceDecomposition decomposition = decomposeAtOrder(scene, cache);
        const BiasVarianceDecomposition sampledTerms = decomposeByDefinition(scene, cache);
        VERIFY_NEAR(decomposition.variance, sampledTerms.variance, 1e-3 * sampledTerms.variance);
        VERIFY_NEAR(decomposition.squaredBias, sampledTerms.squaredBias, 1e-3 * sampledTerms.squaredBias);
    }

    // The values of α cover each solver, and seven data sets are not a multiple of the SIMD width.
    void ensembleFitsMatchIndividualFits() {
        const auto restoreGuard = qScopeGuard([] { setSimdEnabled(true); });
        for (const bool usesSimd : {true, false}) {
            setSimdEnabled(usesSimd);
            Scene scene = makeFigure35Scene(Spacing::random);
            scene.validation.datasetCount = 7;
            for (const Spacing spacing : {Spacing::random, Spacing::even}) {
                for (std::size_t kind = 0; kind < basisFamilies.size(); ++kind) {
                    scene.data.spacing = spacing;
                    scene.model.basisKind = static_cast<BasisKind>(kind);
                    scene.data.domain = {0, spacing == Spacing::random ? 1.0 : 3.0};
                    compareWithSingleFits(withParameter(scene, "order", 5.0));
                    compareWithSingleFits(withParameter(scene, "order", 30.0));
                }
            }
        }
    }

    void orderSweepMatchesIndividualOrders() {
        for (const BasisKind kind : {BasisKind::gaussian, BasisKind::polynomial}) {
            Scene scene = withParameter(makeFigure35Scene(Spacing::random), "ensemble-fit", "ml");
            scene.model.basisKind = kind;
            scene.model.order = 12;
            scene.validation.datasetCount = 10;
            Cache cache;
            const BiasVarianceSweep sweep = decomposeByOrder(scene, cache);
            for (scene.model.order = 0; scene.model.order <= 12; ++scene.model.order) {
                const double variance = decomposeByDefinition(scene, cache).variance;
                VERIFY_NEAR(sweep.decompositions.at(scene.model.order).variance, variance, 0.02 * variance);
            }
        }
    }

    void scorerMatchesDirectTestError() {
        const Basis basis{BasisKind::gaussian, 6, {}};
        const Samples noiselessPoints =
            generateAllPoints({.truth = "40+x", .noise = 0, .generatedCount = 30});
        const Eigen::MatrixXd noise = drawTestNormals(1, 30, 5);
        const Weights curves = Weights::fromValues(basis, {40, 2}, drawTestNormals(2, 7, 5));
        const Eigen::MatrixXd residuals =
            (curves.evaluate(noiselessPoints.x) - noise).colwise() - asVector(noiselessPoints.t);
        VERIFY_NEAR((Scorer(basis, noiselessPoints, noise).computeMeanSquaredErrors(curves) -
                     residuals.colwise().squaredNorm() / 30)
                        .norm(),
                    0, 1e-11);
    }

    void termsSumToMeasuredTestError() {
        for (const Spacing spacing : {Spacing::even, Spacing::random}) {
            Scene scene = makeFigure35Scene(spacing);
            scene.model.order = 7;
            Cache cache;
            for (const auto& sweep : {decomposeByLambda(scene, cache), decomposeByOrder(scene, cache)}) {
                for (const BiasVarianceDecomposition& decomposition : sweep.decompositions) {
                    VERIFY_NEAR(decomposition.testError, decomposition.getTotal(),
                                0.05 * decomposition.getTotal());
                    QVERIFY(decomposition.testError != decomposition.getTotal());
                }
            }
            const BiasVarianceSweep pointwiseSweep = computePointwiseBiasVariance(scene, cache);
            for (const BiasVarianceDecomposition& decomposition :
                 {pointwiseSweep.decompositions.at(100), pointwiseSweep.decompositions.at(240)}) {
                VERIFY_NEAR(decomposition.testError, decomposition.getTotal(),
                            0.12 * decomposition.getTotal());
            }
        }
    }

    void termsSumToTestErrorForEveryMethod() {
        for (const FitMethod& method : getFitMethods()) {
            Scene scene = withParameter(makeFigure35Scene(Spacing::even), "fit", std::string(method.key));
            scene.model.order = 5;
            scene.validation.datasetCount = 30;
            for (const SweptSetting* setting : listSweepableSettings(method, scene.model)) {
                Cache cache;
                const Sweep sweep = Sweep::fromSetting(*setting, scene, cache);
                const int middleIndex = sweep.size() / 2;
                const BiasVarianceDecomposition decomposition =
                    computeBiasVarianceSweep(sweep, method, scene, cache).decompositions.at(middleIndex);
                const BiasVarianceDecomposition sampledTerms = decomposeByDefinition(
                    withParameter(scene, setting->parameterKey, sweep.values[middleIndex]), cache);
                VERIFY_NEAR(decomposition.testError, decomposition.getTotal(),
                            0.08 * decomposition.getTotal());
                VERIFY_NEAR(decomposition.squaredBias + decomposition.variance,
                            sampledTerms.squaredBias + sampledTerms.variance,
                            0.05 * decomposition.getTotal());
            }
        }
    }

    void figure35TradesBiasForVariance() {
        for (const Spacing spacing : {Spacing::even, Spacing::random}) {
            Cache cache;
            BiasVarianceDecomposition previousDecomposition{HUGE_VAL, 0};
            for (const double lnLambda : {2.6, -0.31, -2.4}) {
                const BiasVarianceDecomposition decomposition = decomposeByDefinition(
                    withParameter(makeFigure35Scene(spacing), "ln-lambda", lnLambda), cache);
                QVERIFY(decomposition.squaredBias < previousDecomposition.squaredBias);
                QVERIFY(decomposition.variance > previousDecomposition.variance);
                previousDecomposition = decomposition;
            }
            // The sweep's nearest values are 2.5, −0.5 and −2.5.
            const BiasVarianceSweep sweep = decomposeByLambda(makeFigure35Scene(spacing), cache);
            QCOMPARE(sweep.settingValues.at(25), -2.5);
            for (const auto& [weakerIndex, strongerIndex] : {std::pair(25, 29), {29, 35}}) {
                QVERIFY(sweep.decompositions[weakerIndex].squaredBias <
                        sweep.decompositions[strongerIndex].squaredBias);
                QVERIFY(sweep.decompositions[weakerIndex].variance >
                        sweep.decompositions[strongerIndex].variance);
            }
        }
    }

    void flagsUnresolvedBiasAndOutlierFits() {
        Scene scene;
        scene.data.spacing = Spacing::random;
        scene.model.selectedMethod = "ml";
        Cache cache;
        const BiasVarianceSweep sweep = decomposeByOrder(scene, cache);
        QVERIFY(!sweep.decompositions[0].isBiasUnresolved);
        QCOMPARE(sweep.decompositions[0].outlierFitCount, 0);
        QVERIFY(sweep.decompositions[9].isBiasUnresolved);
        QVERIFY(sweep.decompositions[9].outlierFitCount > 0);
    }

    // The bootstrap variance of a mean is the variance of the rows divided by the row count.
    void aTableHasAVarianceButNoBias() {
        Scene scene;
        scene.data.importPoints({{{0, 1, 2, 3}, {1, -1, 1, -1}}});
        scene.model.order = 0;
        scene.validation.datasetCount = 400;
        scene.model.selectedMethod = "ml";
        Cache cache;
        const BiasVarianceDecomposition decomposition = decomposeAtOrder(scene, cache);
        VERIFY_NEAR(decomposition.variance, 0.25, 0.05);
        QVERIFY(std::isnan(decomposition.squaredBias));
        QVERIFY(std::isnan(decomposition.testError));

        // With a constant true function, the cached bootstrap ensemble must not be reused.
        scene = withParameter(withParameter(scene, "truth", "5"), "noise", 0.2);
        const BiasVarianceDecomposition sampledDecomposition = decomposeAtOrder(scene, cache);
        VERIFY_NEAR(sampledDecomposition.squaredBias, 0, 1e-3);
        VERIFY_NEAR(sampledDecomposition.variance, 0.2 * 0.2 / 4, 2e-3);
    }

    void adjacentDataSetsAreUncorrelated() {
        Scene scene;
        scene.data.truth = "0";
        scene.data.noise = 1;
        scene.data.generatedCount = 1;
        scene.data.spacing = Spacing::random;
        scene.validation.datasetCount = 2000;
        Cache cache;
        const Ref<TrainingContext> ensemble = getEnsembleContext(scene, cache);
        Eigen::ArrayXXd firstPoints(2000, 2);
        for (int l = 0; l < 2000; ++l) {
            firstPoints.row(l) << (ensemble->getPoints(l)->x[0] - 0.5) * std::sqrt(12),
                ensemble->getPoints(l)->t[0];
        }
        const double tolerance = 4 / std::sqrt(2000);
        for (const auto& column : firstPoints.colwise()) {
            VERIFY_NEAR(column.mean(), 0, tolerance);
            VERIFY_NEAR(column.square().mean(), 1, 1.5 * tolerance);
            VERIFY_NEAR((column.head(1999) * column.tail(1999)).mean(), 0, tolerance);
        }
        VERIFY_NEAR((firstPoints.col(0) * firstPoints.col(1)).mean(), 0, tolerance);
    }

    void resultsAreIndependentOfThreadCount() {
        const auto restoreGuard = qScopeGuard([] { setMaxThreadCount(0); });
        const auto computeResults = [](Spacing spacing, int threadCount) {
            setMaxThreadCount(threadCount);
            Scene scene = makeFigure35Scene(spacing);
            scene.model.order = 5;
            scene.validation.datasetCount = 30;
            Cache cache;
            std::vector<Values> results{toValues(computeNoiseEstimates(scene, cache).estimates)};
            for (const auto member :
                 {&BiasVarianceDecomposition::squaredBias, &BiasVarianceDecomposition::variance,
                  &BiasVarianceDecomposition::testError}) {
                results.push_back(decomposeByLambda(scene, cache).extractColumn(member));
                results.push_back(decomposeByOrder(scene, cache).extractColumn(member));
            }
            return results;
        };
        for (const Spacing spacing : {Spacing::even, Spacing::random}) {
            QVERIFY(computeResults(spacing, 1) == computeResults(spacing, 5));
        }
    }

    void mlUnderestimatesTheNoiseOfAConstant() {
        Scene scene;
        scene.data.truth = "1";
        scene.model.order = 3;
        scene.validation.datasetCount = 2000;
        Cache cache;
        VERIFY_NEAR(computeNoiseEstimates(scene, cache).getExpectedValue(), 0.09 * 6 / 10, 1e-12);
        VERIFY_NEAR(computeNoiseEstimates(scene, cache).estimates.mean(), 0.09 * 6 / 10, 0.003);
        scene.model.order = 0;
        scene.data.generatedCount = 1;
        QVERIFY(computeNoiseEstimates(scene, cache).isInterpolating);
        QCOMPARE(computeNoiseEstimates(scene, cache).estimates.maxCoeff(), 0.0);
    }

    void approximationErrorInflatesNoiseEstimate() {
        Scene scene;
        scene.model.order = 1;
        scene.validation.datasetCount = 1000;
        scene.data.spacing = Spacing::random;
        Cache cache;
        const NoiseEstimates noiseEstimates = computeNoiseEstimates(scene, cache);
        QVERIFY(noiseEstimates.getExpectedValue() > 2 * 0.09);
        VERIFY_NEAR(noiseEstimates.estimates.mean(), noiseEstimates.getExpectedValue(), 0.01);
    }
};

BASISLAB_TEST(BiasVarianceTest)
#include "bias_variance_test.moc"
