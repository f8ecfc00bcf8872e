#include "core/analysis/constraint.h"
#include "core/analysis/penalty_path.h"
#include "core/analysis/scene_fits.h"
#include "core/numerics/products.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

using namespace basislab;

namespace {

Scene makePenalizedScene(double q, double lambda, int order = 9, int pointCount = 10) {
    Scene scene;
    scene.model.q = q;
    scene.model.alpha = lambda;
    scene.model.beta = 1;
    scene.model.order = order;
    scene.data.generatedCount = pointCount;
    return scene;
}

/// Checks the optimality conditions in 64 digits on the unreduced points. Returns the first violation, or an
/// empty string.
QString findOptimalityViolation(const Scene& scene, Cache& cache) {
    const Ref<FitResult> fit = testing::fitWithMethod("penalized", scene, cache);
    const QString caseLabel = QString::asprintf(
        "basis %d, order %d, N %d, q %g, λ %g: ", static_cast<int>(scene.model.basisKind), scene.model.order,
        scene.data.getPointCount(), scene.model.q, scene.model.getLambda());
    if (!fit->hasCurves()) {
        return caseLabel + "not converged";
    }
    const Ref<Samples> points = getActivePoints(scene.data, cache);
    const Matrix<qd_real> phi = computeDesignMatrix<qd_real>(scene.getBasis(), points->x);
    const Matrix<qd_real> targets = asVector(points->t).cast<qd_real>();
    const Matrix<qd_real> weights = unpackLimbs<qd_real>(fit->weights->solverValues);
    const Eigen::VectorXd gradients =
        toDoubleMatrix(multiply<qd_real>(phi.transpose(), targets - multiply(phi, weights)));
    const Eigen::MatrixXd absFeatures = toDoubleMatrix(phi).cwiseAbs();
    const Eigen::VectorXd termMagnitudes =
        absFeatures.transpose() *
        (absFeatures * toDoubleMatrix(weights).cwiseAbs() + toDoubleMatrix(targets).cwiseAbs());
    for (int j = 0; j <= scene.model.order; ++j) {
        const double w = fit->weights->getValues()(j);
        const double slope = scene.model.getLambda() / 2 * scene.model.q *
                             std::pow(std::abs(w), scene.model.q - 1) / getFeatureUnit(scene.getBasis(), j);
        const double error =
            w == 0 ? std::abs(gradients(j)) - slope : std::abs(gradients(j) - std::copysign(slope, w));
        const double tolerance = (scene.model.q == 1 ? 1e-9 : 1e-5) * slope +
                                 (scene.model.q == 1 ? 1e-29 : 1e-24) * termMagnitudes.maxCoeff();
        if (error > tolerance || std::isnan(error)) {
            return caseLabel +
                   QString::asprintf("w%d = %g is pulled by %.12g against %.12g", j, w, gradients(j), slope);
        }
    }
    return {};
}

/// Returns a scene of four points on which φ₀ and the first Haar wavelet are orthogonal, each with squared
/// norm 4.
Scene makeOrthogonalScene(double q, double lambda, double step = 1) {
    Scene scene = makePenalizedScene(q, lambda, 1, 0);
    scene.model.basisKind = BasisKind::haar;
    for (const double x : {0.1, 0.3, 0.7, 0.9}) {
        scene.data.addFixedPoint(x, x < 0.5 ? 3 + step : 3 - step);
    }
    return scene;
}

} // namespace

class PenalizedTest : public QObject {
    Q_OBJECT
private slots:
    void lassoIsOptimalAtEveryOrder() {
        Cache cache;
        for (int order = 0; order <= maxOrder; ++order) {
            for (const double lambda : {1e-22, 1e-9, 1e-3, 1e8}) {
                QCOMPARE(findOptimalityViolation(makePenalizedScene(1, lambda, order), cache), "");
            }
            QCOMPARE(findOptimalityViolation(makePenalizedScene(1, 1e-9, order, 40), cache), "");
        }
        QCOMPARE(findOptimalityViolation(makePenalizedScene(1, 1e-22, maxOrder, 40), cache), "");
    }

    void lassoIsOptimalInEveryBasisAndRank() {
        Cache cache;
        for (std::size_t kind = 0; kind < basisFamilies.size(); ++kind) {
            for (const int pointCount : {1, 2, 10, 25}) {
                for (const double lambda : {1e-5, 0.1}) {
                    Scene scene = makePenalizedScene(1, lambda, pointCount == 10 ? 9 : 20, pointCount);
                    scene.model.basisKind = static_cast<BasisKind>(kind);
                    QCOMPARE(findOptimalityViolation(scene, cache), "");
                }
            }
        }
    }

    void penalizesRawWeightsOnYears() {
        Cache cache;
        for (const double q : {1.0, 1.5, 3.0}) {
            Scene scene = makePenalizedScene(q, 1e-3, 3, 12);
            scene.data.domain = {2010, 2020};
            QCOMPARE(findOptimalityViolation(scene, cache), "");
        }
    }

    void otherExponentsAreStationary() {
        Cache cache;
        for (const int order : {0, 3, 9, 20}) {
            for (const double q : {0.5, 0.8, 1.2, 1.5, 1.9, 2.5, 4.0}) {
                for (const double lambda : {1e-12, 1e-4, 1.0}) {
                    QCOMPARE(findOptimalityViolation(makePenalizedScene(q, lambda, order), cache), "");
                }
            }
        }
    }

    void tinyWeightsConvergeForQNearOne() {
        Cache cache;
        for (const BasisKind kind : {BasisKind::gaussian, BasisKind::haar}) {
            Scene scene = makePenalizedScene(kind == BasisKind::haar ? 1.1 : 1.01, 10, 20, 25);
            scene.model.basisKind = kind;
            scene.data.spacing = Spacing::random;
            scene.data.seed = 64;
            QCOMPARE(findOptimalityViolation(scene, cache), "");
        }
    }

    void lassoThresholdsAnOrthogonalDesign() {
        // ML is (3, 1), and each weight shrinks by λ/8.
        Cache cache;
        const Eigen::VectorXd weakPenaltyWeights =
            testing::fitWithMethod("penalized", makeOrthogonalScene(1, 4), cache)->weights->getValues();
        VERIFY_NEAR(weakPenaltyWeights(0), 2.5, 1e-14);
        VERIFY_NEAR(weakPenaltyWeights(1), 0.5, 1e-14);
        const Eigen::VectorXd strongPenaltyWeights =
            testing::fitWithMethod("penalized", makeOrthogonalScene(1, 12), cache)->weights->getValues();
        VERIFY_NEAR(strongPenaltyWeights(0), 1.5, 1e-14);
        QVERIFY(strongPenaltyWeights(1) == 0);
    }

    void qNearTwoMatchesMap() {
        Cache cache;
        const Eigen::VectorXd mapWeights =
            getLinearModel(makePenalizedScene(2, 1e-4), cache).posterior->mean.getValues();
        QVERIFY(testing::fitWithMethod("penalized", makePenalizedScene(2, 1e-4), cache)
                    ->weights->getValues()
                    .isApprox(mapWeights, 1e-7));
        for (const double q : {2 - 1e-9, 2 + 1e-9}) {
            QVERIFY(testing::fitWithMethod("penalized", makePenalizedScene(q, 1e-4), cache)
                        ->weights->getValues()
                        .isApprox(mapWeights, 1e-7));
        }
    }

    void withoutPointsEveryWeightIsZero() {
        Cache cache;
        for (const double q : {0.5, 1.0, 3.0}) {
            QVERIFY(testing::fitWithMethod("penalized", makePenalizedScene(q, 1, 9, 0), cache)
                        ->weights->getValues()
                        .isZero(0));
        }
    }

    void reportsLocalMinimum() {
        Cache cache;
        QVERIFY(hasDiagnostic(
            testing::fitWithMethod("penalized", makePenalizedScene(0.5, 1e-3), cache)->diagnostics,
            DiagnosticCode::localMinimum));
        QVERIFY(testing::fitWithMethod("penalized", makePenalizedScene(1, 1e-3), cache)->diagnostics.empty());
    }

    void reportsNonConvergence() {
        // At this λ the local minimum at w₁ = 0.1 is about to vanish, so reweighting converges too slowly.
        Cache cache;
        const Ref<FitResult> fit =
            testing::fitWithMethod("penalized", makeOrthogonalScene(0.5, 3.2 * std::sqrt(0.1), 0.3), cache);
        QVERIFY(!fit->hasCurves());
        QVERIFY(hasDiagnostic(fit->diagnostics, DiagnosticCode::notConverged));
    }

    void pathAgreesWithSingleFits() {
        Cache cache;
        for (const double q : {0.5, 1.0, 1.5, 2.0, 4.0}) {
            const PenaltyPath path = computePenaltyPath(makePenalizedScene(q, 1e-3), cache);
            QVERIFY(std::ranges::is_sorted(path.lnLambdas));
            QVERIFY(path.weights.allFinite());
            for (int k = 0; k < path.weights.rows(); k += 7) {
                const Eigen::VectorXd singleFitWeights =
                    getRegularizedFit(makePenalizedScene(q, std::exp(path.lnLambdas[k])), cache)
                        ->weights->getValues();
                QVERIFY((path.weights.row(k).transpose() - singleFitWeights).norm() <=
                        1e-6 * singleFitWeights.norm());
            }
        }
    }

    void contourTouchesTheBall() {
        Cache cache;
        const Scene scene = makeOrthogonalScene(1, 12);
        const ConstraintSlice slice(*getTrainingContext(scene, cache)->getProblem(),
                                    *getRegularizedFit(scene, cache)->weights, {0, 1}, 1);
        QVERIFY(slice.getCenter().isApprox(Eigen::Vector2d(3, 1)));
        const Outline ballOutline = slice.computeBallOutline();
        QVERIFY((asVector(ballOutline.x).cwiseAbs() + asVector(ballOutline.y).cwiseAbs()).isConstant(1.5));
        const Outline circle = slice.computeContour(0, 1, 100);
        QVERIFY(!circle.x.empty());
        for (std::size_t k = 0; k < circle.x.size(); ++k) {
            VERIFY_NEAR(std::hypot(circle.x[k] - 3, circle.y[k] - 1), std::hypot(1.5, 1), 1e-12);
        }
    }

    void sliceContourHasTheFitsError() {
        Cache cache;
        for (const int pointCount : {1, 10}) {
            const Scene scene = makePenalizedScene(1.5, 0.3, 4, pointCount);
            const LinearModel model = getLinearModel(scene, cache);
            const Weights fit = *getRegularizedFit(scene, cache)->weights;
            const ConstraintSlice slice(*model.problem, fit, {3, 1}, scene.model.q);
            QCOMPARE(slice.hasUniqueCenter(), pointCount > 1);
            const Outline contour = slice.computeContour(0, 1, 100);
            Eigen::MatrixXd contourWeights = fit.getValues().replicate(1, contour.x.size());
            contourWeights.row(3) = asVector(contour.x);
            contourWeights.row(1) = asVector(contour.y);
            QVERIFY(contourWeights.cols() > 50);
            QVERIFY(
                testing::computeRmsErrors(
                    Weights::fromValues(scene.getBasis(), {}, contourWeights).evaluate(model.points->x),
                    *model.points)
                    .isConstant(testing::computeRmsErrors(fit.evaluate(model.points->x), *model.points)(0),
                                1e-9));
        }
    }
};

BASISLAB_TEST(PenalizedTest)
#include "penalized_test.moc"
