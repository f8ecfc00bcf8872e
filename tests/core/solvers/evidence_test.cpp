#include "core/analysis/evidence_sweeps.h"
#include "core/solvers/equivalent_kernel.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

#include <numbers>

using namespace basislab;

namespace {

Scene makeEvidenceScene(int order, const Samples& points) {
    Scene scene;
    scene.model.order = order;
    scene.data.importPoints({.training = points});
    return scene;
}

Scene makeFifteenPointScene(int order, const std::function<double(int, double)>& computeTarget) {
    Samples points;
    for (int i = 0; i < 15; ++i) {
        points.addPoint(i / 14.0, computeTarget(i, i / 14.0));
    }
    return makeEvidenceScene(order, points);
}

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT
private slots:
    void sweepAgreesWithEachPosterior() {
        Cache cache;
        Scene scene;
        scene.model.basisKind = BasisKind::spline;
        scene.model.standardize = true;
        const Values logEvidences = computeEvidenceByOrder(scene, cache);
        for (scene.model.order = 0; scene.model.order <= 12; ++scene.model.order) {
            VERIFY_NEAR(logEvidences.at(scene.model.order),
                        getLinearModel(scene, cache).posterior->logEvidence, 1e-7);
        }
    }

    void curveAgreesWithSolvingAtEachLambda() {
        for (std::uint32_t seed = 0; seed < 42; ++seed) {
            Cache cache;
            Scene scene;
            scene.data.seed = seed;
            scene.data.spacing = Spacing::random;
            scene.model.basisKind = static_cast<BasisKind>(seed % basisFamilies.size());
            scene.model.order = std::array{0, 4, 30}.at(seed % 3);
            scene.data.generatedCount = seed % 2 == 0 ? 12 : 100;
            scene.data.domain = seed % 4 == 0 ? Interval{1950, 2020} : scene.data.domain;
            const Ref<EvidenceCurve> curve = getEvidenceCurve(*getTrainingContext(scene, cache));
            for (const double lambda : {1e-200, 1e-60, 1e-25, 1e-8, 1.0, 1e30}) {
                const EvidenceTerms expected = computeEvidenceTerms(curve->problem(), {lambda}, 1);
                VERIFY_NEAR(curve->evaluate(lambda, 1).penalizedRss, expected.penalizedRss,
                            1e-7 * expected.penalizedRss);
                VERIFY_NEAR(curve->evaluate(lambda, 1).complexity, expected.complexity, 1e-6);
            }
        }
    }

    void findsTheHigherOfTwoPeaks() {
        Cache cache;
        const Scene scene = makeFifteenPointScene(3, [](int i, double x) {
            return std::sin(2 * std::numbers::pi * x) + (i % 2 == 0 ? 0.1 : -0.1);
        });
        const EvidenceMaximum bestEstimate = testing::findEvidenceMaximum(scene, cache);
        VERIFY_NEAR(bestEstimate.logEvidence, -10.229, 5e-4);
        VERIFY_NEAR(bestEstimate.alpha, 0.00259, 5e-6);
        VERIFY_NEAR(bestEstimate.beta, 45.2, 0.05);
        QVERIFY(bestEstimate.diagnostics.empty());
    }

    void maximumBoundsEveryGridCell() {
        Cache cache;
        for (std::uint32_t seed = 0; seed < 14; ++seed) {
            Scene scene;
            scene.data.seed = seed;
            scene.model.basisKind = static_cast<BasisKind>(seed % basisFamilies.size());
            scene.model.order = static_cast<int>(seed);
            const Ref<EvidenceMap> map = getEvidenceMap(scene, cache);
            const Eigen::MatrixX3d grid = map->computeGrid();
            QVERIFY(grid.col(2).maxCoeff() <= map->maximum.logEvidence + 1e-7);
            scene.model.alpha = grid(100, 0);
            scene.model.beta = grid(100, 1);
            const double expected = getLinearModel(scene, cache).posterior->logEvidence;
            VERIFY_NEAR(grid(100, 2), expected, 1e-9 * std::abs(expected));
        }
    }

    void boundsScaleWithTheData() {
        Cache cache;
        for (const double scale : {1e-20, 1.0, 1e20}) {
            const EvidenceMaximum lineMaximum = testing::findEvidenceMaximum(
                makeFifteenPointScene(1, [&](int i, double) { return scale * i; }), cache);
            // The variance of 0, 1, …, 14 is 56/3.
            VERIFY_NEAR(lineMaximum.beta * scale * scale * 56 / 3, 1e12, 1e3);
            QVERIFY(hasDiagnostic(lineMaximum.diagnostics, DiagnosticCode::noNoise));
            const EvidenceMaximum noiseMaximum =
                testing::findEvidenceMaximum(makeEvidenceScene(0, {{0, 1}, {scale, -scale}}), cache);
            VERIFY_NEAR(noiseMaximum.alpha * scale * scale, 1e12, 1e3);
            VERIFY_NEAR(noiseMaximum.beta * scale * scale, 1, 1e-6);
            QVERIFY(hasDiagnostic(noiseMaximum.diagnostics, DiagnosticCode::onlyNoise));
        }
    }

    void zeroTargetsStopAtBothBounds() {
        Cache cache;
        const EvidenceMaximum bestEstimate =
            testing::findEvidenceMaximum(makeFifteenPointScene(0, [](int, double) { return 0; }), cache);
        VERIFY_NEAR(bestEstimate.alpha, 1e12, 1e3);
        VERIFY_NEAR(bestEstimate.beta, 1e12, 1e3);
        QVERIFY(hasDiagnostic(bestEstimate.diagnostics, DiagnosticCode::zeroTargets));
    }

    void emptyDataLeavesHyperparametersUnchanged() {
        Cache cache;
        Scene scene;
        scene.data.timelineLimit = 0;
        const EvidenceMaximum bestEstimate = testing::findEvidenceMaximum(scene, cache);
        QCOMPARE(std::pair(bestEstimate.alpha, bestEstimate.beta),
                 std::pair(scene.model.alpha, scene.model.beta));
        QVERIFY(hasDiagnostic(bestEstimate.diagnostics, DiagnosticCode::flatEvidence));
    }

    void contoursLieAtTheirLevels() {
        Cache cache;
        for (const int pointCount : {3, 10, 5000}) {
            Scene scene;
            scene.data.generatedCount = pointCount;
            const Ref<EvidenceMap> map = getEvidenceMap(scene, cache);
            for (const EvidenceContour& contour : map->contours) {
                const Outline& outline = contour.outlines.at(0);
                for (std::size_t k = 0; k < outline.x.size(); k += 5) {
                    VERIFY_NEAR(map->maximum.logEvidence -
                                    map->evaluate(std::pow(10, outline.x[k]), std::pow(10, outline.y[k])),
                                contour.logEvidenceGap, 0.06 * contour.logEvidenceGap);
                }
            }
        }
    }

    void equivalentKernelReproducesMapCurve() {
        Cache cache;
        Scene scene;
        for (const double alpha : {1e-14, 0.005, 10.0}) {
            scene.model.alpha = alpha;
            const LinearModel fit = getLinearModel(scene, cache);
            const EquivalentKernel kernel(*fit.problem, fit.points->x, *fit.posterior, scene.model.getPrior(),
                                          scene.model.beta);
            VERIFY_NEAR(kernel.evaluate(0.37, fit.points->x).dot(asVector(fit.points->t)),
                        fit.posterior->mean.evaluate(Values{0.37})(0), 1e-7);
        }
    }
};

BASISLAB_TEST(EvidenceTest)
#include "evidence_test.moc"
