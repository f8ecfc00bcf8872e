#include "core/analysis/bias_variance.h"
#include "core/commands/commands.h"
#include "core/report/equations.h"
#include "core/scene/comparison.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

using namespace basislab;
using namespace basislab::testing;

namespace {

Scene makeTableScene(const Samples& points, const QString& settings) {
    Scene scene;
    scene.importTable({points});
    return makeScene(settings, scene);
}

/// Returns the mean target of the `neighborCount` nearest points. Each point is weighted by counting the
/// points that are nearer to `x` and the points at the same distance.
double computeReferenceNeighborMean(const Samples& points, double x, int neighborCount) {
    const int effectiveCount = std::min(neighborCount, points.size());
    double sum = 0;
    for (int n = 0; n < points.size(); ++n) {
        const Eigen::ArrayXd distanceDifferences =
            (asVector(points.x).array() - x).abs() - std::abs(points.x[n] - x);
        sum += points.t[n] * std::clamp(1.0 * (effectiveCount - (distanceDifferences < 0).count()) /
                                            (distanceDifferences == 0).count(),
                                        0.0, 1.0);
    }
    return sum / effectiveCount;
}

/// Runs the gradient descent iteration explicitly.
Eigen::VectorXd runReferenceDescent(const Scene& scene, const Samples& points) {
    const Eigen::MatrixXd phi =
        Weights::fromValues(scene.getBasis(), {},
                            Eigen::MatrixXd::Identity(scene.model.order + 1, scene.model.order + 1))
            .evaluate(points.x);
    Eigen::VectorXd topEigenvector = Eigen::VectorXd::Ones(phi.cols());
    for (int iteration = 0; iteration < 2000; ++iteration) {
        topEigenvector = (phi.transpose() * (phi * topEigenvector)).normalized();
    }
    const double learningRate = 1 / (phi * topEigenvector).squaredNorm();
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(phi.cols());
    for (int step = 0; step < scene.model.stepCount; ++step) {
        weights += learningRate * phi.transpose() * (asVector(points.t) - phi * weights);
    }
    return weights;
}

} // namespace

class MethodsTest : public QObject {
    Q_OBJECT

private slots:
    // Integer inputs and half-integer queries produce many ties.
    void nearestNeighborsMatchDefinition() {
        QVERIFY(rc::check([] {
            Samples points;
            for (int n = *rc::gen::inRange(1, 14); n > 0; --n) {
                points.addPoint(*rc::gen::resize(100, rc::gen::inRange(-4, 5)),
                                *rc::gen::resize(100, rc::gen::inRange(-50, 50)));
            }
            const int neighborCount = *rc::gen::resize(100, rc::gen::inRange(1, 16));
            Cache cache;
            const Ref<FitResult> fit = fitWithMethod(
                "knn", makeTableScene(points, "neighbours=" + QString::number(neighborCount)), cache);
            for (int doubledX = -10; doubledX <= 10; ++doubledX) {
                const double x = doubledX / 2.0;
                RC_ASSERT(std::abs(fit->evaluate({&x, 1})(0) -
                                   computeReferenceNeighborMean(points, x, neighborCount)) < 1e-12);
            }
        }));
    }

    void tiesTolerateRoundingOfX() {
        Cache cache;
        const Scene scene = makeTableScene({{0.1, 0.2, 0.3}, {0, 6, 10}}, "neighbours=2");
        QCOMPARE(fitWithMethod("knn", scene, cache)->evaluate(Values{0.2})(0), (6 + 5) / 2.0);
    }

    void hugeTargetDoesNotAffectOtherMeans() {
        Cache cache;
        const Scene scene = makeTableScene({{0, 1, 2, 3}, {1e90, 1, 2, 4}}, "neighbours=2");
        QCOMPARE(fitWithMethod("knn", scene, cache)->evaluate(Values{3})(0), 3.0);
    }

    // The mean of K noisy targets has the variance σ²/K.
    void nearestNeighborsMatchAnalyticVariance() {
        for (const int neighborCount : {1, 4}) {
            Cache cache;
            const Scene scene =
                withParameter(makeScene("fit=knn points=25 datasets=400"), "neighbours", 1.0 * neighborCount);
            VERIFY_NEAR(computeBiasVariance(scene, cache).variance, 0.09 / neighborCount,
                        0.08 * 0.09 / neighborCount);
        }
    }

    void descentMatchesExplicitIteration() {
        for (const char* model :
             {"order=9", "order=3 domain=0,7", "basis=gaussian order=12", "order=2 points=1"}) {
            for (const char* steps : {"steps=1", "steps=7", "steps=3000"}) {
                Cache cache;
                const Scene scene = makeScene(steps, makeScene(model));
                const Eigen::VectorXd expected =
                    runReferenceDescent(scene, *getActivePoints(scene.data, cache));
                VERIFY_NEAR((fitWithMethod("descent", scene, cache)->weights->getValues() - expected).norm(),
                            0, 1e-9 * expected.norm());
            }
        }
    }

    void descentConvergesToLeastSquares() {
        for (const char* settings :
             {"steps=1e12 order=4", "steps=1e12 order=3 truth=40+x domain=5,9 standardize=on"}) {
            Cache cache;
            const Scene scene = makeScene(settings);
            const Values x = makeLinearGrid(scene.data.domain, 7);
            VERIFY_NEAR((fitWithMethod("descent", scene, cache)->evaluate(x) -
                         fitWithMethod("ml", scene, cache)->evaluate(x))
                            .norm(),
                        0, 1e-9);
        }
    }

    void everyMethodIsPinnedAndHasAnEquation() {
        for (const FitMethod& method : getFitMethods()) {
            Cache cache;
            Scene scene = withParameter({}, "fit", std::string(method.key));
            QVERIFY(listVisibleMethods(scene) == MethodList{&method});
            QVERIFY(std::ranges::count(listSceneEquations(scene, cache), &method, &SceneEquation::method) >
                    0);
            pinFits(scene, cache);
            QCOMPARE(scene.display.pinnedCurves->size(), 1U);
            QVERIFY(scene.display.pinnedCurves->front().methodKey == method.key);
            for (const std::string_view key : method.parameterKeys) {
                QVERIFY(getParameter(key).key == key);
            }
        }
    }

    void newPinsReplaceTheOldest() {
        Cache cache;
        Scene scene;
        for (scene.model.order = 0; scene.model.order < 9; ++scene.model.order) {
            pinFits(scene, cache);
        }
        QCOMPARE(scene.display.pinnedCurves->size(), 6U);
        QCOMPARE(scene.display.pinnedCurves->front().label, "ML: polynomial, M = 6, N = 10");
    }

    void comparedModelsHaveIndependentSettings() {
        Scene scene = makeScene("fit=ml order=3");
        selectModel(scene, 2);
        scene = withParameter(scene, "neighbours", 7.0);
        addModel(scene);
        QVERIFY(captureInputError([&] { addModel(scene); }).contains("At most 4 models"));
        selectModel(scene, 1);
        scene = withParameter(scene, "order", 12.0);
        selectModel(scene, 0);
        removeSelectedModel(scene);
        const std::vector<Model> models = listComparedModels(scene);
        QCOMPARE(models.size(), 3U);
        QCOMPARE(scene.model, models[0]);
        QCOMPARE(models[0].selectedMethod, "map");
        QCOMPARE(models[0].order, 12);
        QCOMPARE(models[1].selectedMethod, "knn");
        QCOMPARE(models[1].neighborCount, 7);
        QCOMPARE(models[2].selectedMethod, "penalized");
        QVERIFY(models[2].q == 1);
        QCOMPARE(models[2].order, 3);
    }

    void disabledMethodIsDeselected() {
        QCOMPARE(makeScene("fit=gp kernel=none").model.selectedMethod, "map");
        QCOMPARE(makeScene("fit=knn score-ml=on neighbours=0").model.selectedMethod, "ml");
    }

    void removingTruthPreservesPoints() {
        Scene scene;
        scene.data.addSample(0.4);
        Cache cache;
        const Scene sceneWithoutTruth = withParameter(scene, "truth", "none");
        validateScene(sceneWithoutTruth);
        QVERIFY(!sceneWithoutTruth.data.hasTruth());
        QCOMPARE(*getAllPoints(sceneWithoutTruth.data, cache), *getAllPoints(scene.data, cache));
    }
};

BASISLAB_TEST(MethodsTest)
#include "methods_test.moc"
