#include "core/analysis/geometry.h"
#include "core/analysis/weight_space.h"
#include "core/scene/parameter.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

using namespace basislab;

class WeightSpaceTest : public QObject {
    Q_OBJECT

    static Scene makeLineScene() {
        Scene scene = withParameter({}, "truth", "line");
        scene.data.noise = 0.2;
        scene.data.spacing = Spacing::random;
        scene.model.order = 1;
        scene.model.alpha = 2;
        scene.model.beta = 25;
        return withParameter(scene, "points", 20.0);
    }

    /// Returns the log normalizer at `w`, which is independent of `w` if the posterior is proportional to the
    /// prior times the likelihood.
    static double computeLogNormalizer(const WeightSpace& space, const Eigen::Vector2d& w) {
        const auto computeEnergy = [&](const GaussianSurface& surface) {
            return (surface.rows * w - surface.target).squaredNorm();
        };
        return computeEnergy(GaussianSurface::fromGaussian(space.posterior)) -
               computeEnergy(GaussianSurface::fromGaussian(space.prior)) - computeEnergy(space.likelihood);
    }

    Cache cache_;

private slots:
    void posteriorConvergesToTrueWeights() {
        const Eigen::Vector2d trueWeights(-0.3, 0.5);
        double area = HUGE_VAL;
        WeightSpace space;
        for (const double activeCount : {0, 1, 2, 20}) {
            space = computeWeightSpace(withParameter(makeLineScene(), "seen", activeCount), cache_);
            const GaussianSurface surface = GaussianSurface::fromGaussian(space.posterior);
            QVERIFY((surface.rows * trueWeights - surface.target).norm() < 3);
            QVERIFY(space.posterior.root.diagonal().prod() <
                    std::exchange(area, space.posterior.root.diagonal().prod()));
        }
        VERIFY_NEAR((*space.trueWeights - trueWeights).norm(), 0, 1e-14);
        QVERIFY((space.posterior.mean - trueWeights).norm() < 0.15);
    }

    void thePosteriorIsThePriorTimesTheLikelihood() {
        const WeightSpace space =
            computeWeightSpace(withParameter(makeLineScene(), "domain", Interval{0, 9}), cache_);
        VERIFY_NEAR(computeLogNormalizer(space, {0.3, -0.2}), computeLogNormalizer(space, {-1, 0.7}), 1e-8);
    }

    void sequentialPriorIsPreviousPosterior() {
        const Scene scene = withParameter(makeLineScene(), "newest-likelihood", true);
        for (const double activeCount : {1, 2, 20}) {
            const WeightSpace currentSpace =
                computeWeightSpace(withParameter(scene, "seen", activeCount), cache_);
            const WeightSpace previousSpace =
                computeWeightSpace(withParameter(scene, "seen", activeCount - 1), cache_);
            QCOMPARE(currentSpace.priorPointCount, static_cast<int>(activeCount) - 1);
            VERIFY_NEAR((currentSpace.prior.mean - previousSpace.posterior.mean).norm(), 0, 1e-12);
            VERIFY_NEAR(computeLogNormalizer(currentSpace, {0.3, -0.2}),
                        computeLogNormalizer(currentSpace, {-1, 0.7}), 1e-8);
            QVERIFY(currentSpace.extent == previousSpace.extent);
        }
    }

    void lastPointLikelihoodSkipsHeldOutPoints() {
        Scene scene = withParameter(makeLineScene(), "newest-likelihood", true);
        scene.data.addFixedPoint(0.95, 2);
        scene.validation.holdOutRange = Interval{0.9, 1};
        const WeightSpace space = computeWeightSpace(scene, cache_);
        VERIFY_NEAR(computeLogNormalizer(space, {0.3, -0.2}), computeLogNormalizer(space, {-1, 0.7}), 1e-8);
    }

    void rankOneLikelihoodBecomesLongGaussian() {
        // w₀ = 2 ± 0.2, independently of w₁.
        GaussianSurface likelihood;
        likelihood.rows(0, 0) = 5;
        likelihood.target(0) = 10;
        const Gaussian gaussian = likelihood.toGaussian({3, 3});
        VERIFY_NEAR(gaussian.mean(0), 2, 1e-6);
        VERIFY_NEAR(gaussian.getStdDev(0), 0.2, 1e-6);
        QVERIFY(gaussian.getStdDev(1) > 300);
    }

    void newestLikelihoodIsMaximalOnLinesThroughItsPoint() {
        Scene scene = withParameter(makeLineScene(), "newest-likelihood", true);
        scene.data.addFixedPoint(0.5, 2);
        const GaussianSurface likelihood = computeWeightSpace(scene, cache_).likelihood;
        VERIFY_NEAR((likelihood.rows * Eigen::Vector2d(1, 2) - likelihood.target).norm(), 0, 1e-12);
        VERIFY_NEAR((likelihood.rows * Eigen::Vector2d(0, 0) - likelihood.target).norm(), 5 * 2, 1e-12);
    }

    void trueWeightsExistOnlyWithinBasisSpan() {
        QVERIFY(!findTrueWeights(withParameter({}, "order", 30.0), cache_));
        VERIFY_NEAR(
            (*findTrueWeights(withParameter({}, "basis", "fourier"), cache_) - Eigen::VectorXd::Unit(10, 1))
                .norm(),
            0, 1e-14);
        QCOMPARE(findTrueWeights(withParameter(makeLineScene(), "order", 30.0), cache_)->tail(29).norm(),
                 0.0);
    }

    void residualIsOrthogonalToSpan() {
        Scene scene = withParameter(withParameter({}, "points", 0.0), "order", 1.0);
        for (const auto& [x, t] : {std::pair(0.0, 1.0), {0.5, 4.0}, {1.0, 1.0}}) {
            scene.data.addFixedPoint(x, t);
        }
        const Projection projection = computeProjection(getLinearModel(scene, cache_));
        VERIFY_NEAR(projection.fitLength, std::sqrt(12), 1e-14);
        VERIFY_NEAR(projection.computeTargetLength(), std::sqrt(18), 1e-14);
        VERIFY_NEAR((projection.coordinates3d->target - projection.coordinates3d->fit -
                     Eigen::Vector3d(0, 0, std::sqrt(6)))
                        .norm(),
                    0, 1e-14);
        VERIFY_NEAR(projection.coordinates3d->columns.row(2).norm(), 0, 1e-15);
    }
};

BASISLAB_TEST(WeightSpaceTest)
#include "weight_space_test.moc"
