#include "core/analysis/scores.h"
#include "core/analysis/validation.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

using namespace basislab;
using namespace basislab::testing;

namespace {

/// Returns the squared error on `validationPoints` of a fit to a scene that contains only `trainingPoints`.
double computeHeldOutSquaredError(const Samples& validationPoints, const Samples& trainingPoints,
                                  const FitMethod& method, Scene scene) {
    Cache cache;
    scene.data.clearPoints();
    scene.validation.holdOutRange.reset();
    scene.data.table = Dataset{trainingPoints};
    return (getFitResult(method, scene, cache)->evaluate(validationPoints.x) - asVector(validationPoints.t))
        .squaredNorm();
}

double computeRmsByRefitting(const Scene& scene, const FitMethod& method, int foldCount) {
    Cache cache;
    const Samples points = *getActivePoints(scene.data, cache);
    const std::vector<int> foldIndices = assignFolds(points.size(), foldCount, scene.data.seed);
    double sum = 0;
    for (int fold = 0; fold < foldCount; ++fold) {
        sum += computeHeldOutSquaredError(filterPoints(points, [&](int n) { return foldIndices[n] == fold; }),
                                          filterPoints(points, [&](int n) { return foldIndices[n] != fold; }),
                                          method, scene);
    }
    return std::sqrt(sum / points.size());
}

/// Compares every `step`th value of the sweep `name` with the scene's fit at that value, evaluated point by
/// point.
void verifySweep(const Scene& scene, const FitMethod& method, std::string_view name, std::string_view key,
                 int step) {
    Cache cache;
    const Sweep sweep = Sweep::fromSetting(getSweptSetting(name), scene, cache);
    const auto getError = [&](ErrorKind kind, int i) {
        return computeErrorCurve(sweep, method, kind, scene, cache).rms.at(i);
    };
    for (int i = 0; i < sweep.size(); i += step) {
        const Scene variedScene = withParameter(scene, key, sweep.values[i]);
        Cache separateCache;
        const Ref<FitResult> fit = getFitResult(method, variedScene, separateCache);
        const Samples points = *getActivePoints(variedScene.data, separateCache);
        const Samples testPoints = *getTestPoints(variedScene.data, separateCache);
        const double testRms = computeRmsErrors(fit->evaluate(testPoints.x), testPoints)(0);
        VERIFY_NEAR(getError(ErrorKind::training, i), computeRmsErrors(fit->evaluate(points.x), points)(0),
                    1e-6);
        VERIFY_NEAR(getError(ErrorKind::test, i), testRms, 1e-5 * testRms);
        if (points.size() > 1 && points.size() < 30) {
            const double leaveOneOutRms = computeRmsByRefitting(variedScene, method, points.size());
            const double foldRms =
                computeRmsByRefitting(variedScene, method, getEffectiveFoldCount(variedScene));
            VERIFY_NEAR(getError(ErrorKind::leaveOneOut, i), leaveOneOutRms, 1e-5 * leaveOneOutRms);
            VERIFY_NEAR(getError(ErrorKind::validation, i), foldRms, 1e-5 * foldRms);
        }
    }
}

void verifyMlAndMap(const Scene& scene, std::string_view name, std::string_view key, int step) {
    verifySweep(scene, getFitMethod("ml"), name, key, step);
    verifySweep(scene, getFitMethod("map"), name, key, step);
}

} // namespace

class ErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void orderSweepMatchesSceneFits() {
        for (const BasisFamily& family : basisFamilies) {
            verifyMlAndMap(withParameter({}, "basis", std::string(family.name)), "order", "order", 4);
        }
    }

    void lambdaSweepMatchesSceneFits() {
        for (const char* standardize : {"standardize=off", "standardize=on"}) {
            verifyMlAndMap(makeScene(standardize, makeScene("truth=50+sin(x) domain=3,9")), "lambda",
                           "ln-lambda", 9);
        }
    }

    void pointCountSweepMatchesSceneFits() {
        Scene scene;
        scene.data.addFixedPoint(0.31, 2);
        verifyMlAndMap(scene, "points", "points", 5);
        scene.data.timelineLimit = 4;
        QCOMPARE(getSweptSetting("points").computeValues(scene).back(), 11.0);
        verifyMlAndMap(scene, "points", "seen", 3);
    }

    void complexitySweepsMatchSceneFits() {
        for (const FitMethod& method : getFitMethods()) {
            const Scene scene =
                withParameter(makeScene("basis=gaussian order=4 points=12 spacing=random last-order=6"),
                              "fit", std::string(method.key));
            for (const std::string_view name : method.complexitySettings) {
                verifySweep(scene, method, name, getSweptSetting(name).parameterKey,
                            name == "order" ? 3 : 11);
                QVERIFY2(!QTest::currentTestFailed(),
                         (std::string(method.key) + " " + std::string(name)).c_str());
            }
        }
    }

    // The expected errors come from scenes that hold only the training points of each fold.
    void foldsUseOnlyTheirTrainingPoints_data() {
        QTest::addColumn<QString>("settings");
        for (const char* fit : {"ml", "map", "penalized", "robust noise-model=student", "gp",
                                "gp kernel=matern32", "descent"}) {
            for (const char* tuning : {"follow-evidence=off", "follow-evidence=on"}) {
                QTest::addRow("%s %s", fit, tuning) << QString("fit=%1 %2").arg(fit, tuning);
            }
        }
        QTest::addRow("general prior") << "fit=map prior-mean-across=2 prior-sd-across=0.1";
    }

    void foldsUseOnlyTheirTrainingPoints() {
        QFETCH(QString, settings);
        const Scene scene = makeScene(
            settings,
            makeScene(
                "truth=50+9*sin(x) domain=3,9 noise=2 points=14 spacing=random order=3 standardize=on"));
        const FitMethod& method = getSelectedMethod(scene.model);
        Cache cache;
        const double foldRms = computeRmsByRefitting(scene, method, scene.validation.foldCount);
        VERIFY_NEAR(computeScore(method, ErrorKind::validation, scene, cache), foldRms, 1e-5 * foldRms);
        const double leaveOneOutRms = computeRmsByRefitting(scene, method, scene.data.getPointCount());
        VERIFY_NEAR(computeScore(method, ErrorKind::leaveOneOut, scene, cache), leaveOneOutRms,
                    1e-5 * leaveOneOutRms);
    }

    // 2,100 rows of 500 inputs exceed the size up to which the training sets of the folds are stored.
    void foldsOfLargeTableUseOnlyTheirTrainingPoints() {
        constexpr int rowCount = 2100;
        Dataset table{.training = {.inputCount = maxInputCount},
                      .inputs = std::vector<InputColumn>(maxInputCount)};
        table.training.x.resize(std::size_t{rowCount} * maxInputCount);
        // The first half has t = 1 and the second t = 4, so a constant fitted to one half errs by 3 in the
        // other.
        table.training.t.assign(rowCount / 2, 1);
        table.training.t.resize(rowCount, 4);
        Scene scene;
        scene.importTable(std::move(table));
        scene = makeScene("order=0 standardize=on folds=2 shuffle-folds=off", scene);
        Cache cache;
        VERIFY_NEAR(computeScore(getFitMethod("ml"), ErrorKind::validation, scene, cache), 3, 1e-9);
        VERIFY_NEAR(computeScore(getFitMethod("map"), ErrorKind::validation, scene, cache), 3, 1e-9);
    }

    void sweepingLambdaLeavesOtherMethodsTuned() {
        const Scene scene = makeScene("points=14 kernel=rbf follow-evidence=on");
        Cache cache;
        const Sweep sweep =
            Sweep::fromSetting(getSweptSetting("lambda"), resolveHyperparameters(scene, cache), cache);
        VERIFY_NEAR(
            computeErrorCurve(sweep, getFitMethod("gp"), ErrorKind::validation, scene, cache).rms.at(3),
            computeRmsByRefitting(scene, getFitMethod("gp"), scene.validation.foldCount), 1e-6);
    }

    void foldsDifferInSizeByAtMostOne() {
        for (const auto& [pointCount, foldCount] : {std::pair(10, 5), {11, 5}, {133, 7}, {4, 4}}) {
            const std::vector<int> foldIndices = assignFolds(pointCount, foldCount, 3);
            for (int fold = 0; fold < foldCount; ++fold) {
                const auto foldSize = std::ranges::count(foldIndices, fold);
                QVERIFY(foldSize == pointCount / foldCount ||
                        foldSize == (pointCount + foldCount - 1) / foldCount);
            }
        }
        QVERIFY(assignFolds(20, 5, 3) != assignFolds(20, 5, 4));
    }

    // The points up to x = 2 lie on t = x. The other two have residuals of 3 and −4.
    void heldOutRangeMeasuresExtrapolationError() {
        Scene scene;
        scene.importTable({{{0, 1, 2, 3, 4}, {0, 1, 2, 6, 0}}});
        for (const char* settings : {"order=1 hold-out=2.5,9", "order=1 hold-out=3,4 standardize=on"}) {
            Cache cache;
            const Scene holdOutScene = makeScene(settings, scene);
            VERIFY_NEAR(computeScore(getFitMethod("ml"), ErrorKind::training, holdOutScene, cache), 0, 1e-14);
            VERIFY_NEAR(computeScore(getFitMethod("ml"), ErrorKind::validation, holdOutScene, cache),
                        std::sqrt(12.5), 1e-12);
            QCOMPARE(computeSceneCoverage(getFitMethod("map"), holdOutScene, cache).pointCount, 2);
        }
    }

    void heldOutPointsDoNotAffectFit() {
        const auto computeCurve = [](double lastTarget) {
            Scene scene;
            scene.importTable({{{0, 1, 2, 3, 4}, {0, 3, 2, 6, lastTarget}}});
            Cache cache;
            scene = makeScene("order=2 hold-out=3.5,4 standardize=on follow-evidence=on", scene);
            return toValues(fitWithMethod("map", scene, cache)->evaluate(Values{0.5, 4}));
        };
        QCOMPARE(computeCurve(0), computeCurve(1000));
    }

    void calibratedBandCovers68Percent() {
        Cache cache;
        const Scene scene = makeScene("points=400 order=7 lock-beta=on");
        VERIFY_NEAR(computeSceneCoverage(getFitMethod("map"), scene, cache).getFraction(), 0.6827, 0.04);
        QVERIFY(computeSceneCoverage(getFitMethod("map"), withParameter(scene, "beta", 1000.0), cache)
                    .getFraction() < 0.15);
        QVERIFY(std::isnan(computeSceneCoverage(getFitMethod("ml"), scene, cache).getFraction()));
    }

    void timeSlicedSweepResumesIncrementally() {
        Cache cache;
        const Scene scene;
        const Sweep sweep = Sweep::fromSetting(getSweptSetting("order"), scene, cache);
        Values errors;
        int sliceCount = 0;
        for (bool hasRemainingWork = true; hasRemainingWork; ++sliceCount) {
            TimeSlice expiredSlice{{}};
            errors =
                computeErrorCurve(sweep, getFitMethod("ml"), ErrorKind::test, scene, cache, &expiredSlice)
                    .rms;
            hasRemainingWork = expiredSlice.hasRemainingWork;
            QCOMPARE(asVector(errors).array().isFinite().count(), sliceCount + 1);
        }
        Cache otherCache;
        QCOMPARE(errors, computeErrorCurve(Sweep::fromSetting(getSweptSetting("order"), scene, otherCache),
                                           getFitMethod("ml"), ErrorKind::test, scene, otherCache)
                             .rms);
    }

    void legendreShowsDoubleDescent() {
        const Scene scene = makeScene("basis=legendre points=15 last-order=30");
        Cache cache;
        const Sweep sweep = Sweep::fromSetting(getSweptSetting("order"), scene, cache);
        const Values trainingErrors =
            computeErrorCurve(sweep, getFitMethod("ml"), ErrorKind::training, scene, cache).rms;
        const Values testErrors =
            computeErrorCurve(sweep, getFitMethod("ml"), ErrorKind::test, scene, cache).rms;
        // Order 15 adds only an odd function, so the even part of the oscillating fit remains and the errors
        // may tie.
        QVERIFY(testErrors[14] > 0.99 * std::ranges::max(testErrors));
        QVERIFY(trainingErrors[13] > 0);
        QVERIFY(trainingErrors[14] == 0);
        const double secondDescent = *std::min_element(testErrors.begin() + 15, testErrors.end());
        QVERIFY(secondDescent < testErrors[14] / 3);
        QVERIFY(secondDescent > testErrors[3]);
        QVERIFY(findMinErrorIndex(testErrors, *sweep.setting, 1) < 14);
    }

    void aTableHasNoTestErrorAndIsShuffled() {
        const Values x = makeLinearGrid({0, 1}, 50);
        Scene scene;
        scene.data.importPoints({{x, x}});
        scene.model.order = 0;
        Cache cache;
        const Sweep sweep = Sweep::fromSetting(getSweptSetting("points"), scene, cache);
        QVERIFY(std::isnan(
            computeErrorCurve(sweep, getFitMethod("ml"), ErrorKind::test, scene, cache).rms.back()));
        const Values trainingErrors =
            computeErrorCurve(sweep, getFitMethod("ml"), ErrorKind::training, scene, cache).rms;
        // The expected value is the standard deviation of all 50 rows. For the first ten rows in table order
        // it is 0.06.
        VERIFY_NEAR(trainingErrors.back(), std::sqrt(51.0 / 49 / 12), 1e-12);
        QVERIFY(trainingErrors.at(8) > 0.15);
        Values shuffledX = samplePoints({x, x}, 50, 7).x;
        std::ranges::sort(shuffledX);
        QCOMPARE(shuffledX, x);
    }

    void lambdaRangeExtendsOnlyToIncludeCurrentValue() {
        const auto computeValues = getSweptSetting("lambda").computeValues;
        const Values defaultValues = computeValues({});
        QCOMPARE(computeValues(withParameter({}, "ln-lambda", defaultValues.front())), defaultValues);
        QCOMPARE(computeValues(withParameter({}, "ln-lambda", defaultValues.back())), defaultValues);
        QVERIFY(computeValues(withParameter({}, "ln-lambda", -61.0)).front() <= -61);
    }
};

BASISLAB_TEST(ErrorsTest)
#include "errors_test.moc"
