#include "core/scene/sampling.h"
#include "core/solvers/gaussian_process.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

#include <Eigen/Cholesky>

using namespace basislab;

namespace {

Scene makeProcessScene(Kernel kernel, int pointCount, double beta) {
    Scene scene;
    scene.model.kernel = kernel;
    scene.data.generatedCount = pointCount;
    scene.model.beta = beta;
    return scene;
}

} // namespace

class GaussianProcessTest : public QObject {
    Q_OBJECT
private slots:
    void emptyDataGivesThePrior() {
        const GaussianProcess process({.lengthScale = 0.1, .amplitude = 3}, {}, 1.0 / 16);
        VERIFY_NEAR(process.predict(Values{0.5}).mean(0), 0, 0);
        VERIFY_NEAR(process.predict(Values{0.5}).predictiveStdDev(0), 5, 1e-14);
        VERIFY_NEAR(process.samplePosterior(Values{0.5}, Eigen::MatrixXd::Ones(1, 1))(0), 3, 1e-8);
    }

    void predictionMatchesClosedForm() {
        const Samples points = generateAllPoints({.spacing = Spacing::random, .generatedCount = 300});
        const Values x = makeLinearGrid({-0.1, 1.1}, 150);
        const auto computeCovarianceMatrix = [](const Values& rows,
                                                const Values& columns) -> Eigen::MatrixXd {
            return Eigen::MatrixXd::NullaryExpr(rows.size(), columns.size(),
                                                [&](Eigen::Index i, Eigen::Index j) {
                                                    return std::exp(-50 * std::pow(rows[i] - columns[j], 2));
                                                });
        };
        const Eigen::MatrixXd noisyCovariance =
            computeCovarianceMatrix(points.x, points.x) + Eigen::MatrixXd::Identity(300, 300) / 10;
        const Eigen::MatrixXd gains = noisyCovariance.llt().solve(computeCovarianceMatrix(points.x, x));
        const Eigen::MatrixXd posterior =
            computeCovarianceMatrix(x, x) - computeCovarianceMatrix(x, points.x) * gains;

        const GaussianProcess process({.lengthScale = 0.1, .amplitude = 1}, points, 10);
        const PredictiveBand prediction = process.predict(x);
        QVERIFY(prediction.mean.isApprox(gains.transpose() * asVector(points.t), 1e-9));
        QVERIFY(
            prediction.predictiveStdDev.array().square().isApprox(posterior.diagonal().array() + 0.1, 1e-9));
        const Eigen::MatrixXd modes =
            process.samplePosterior(x, Eigen::MatrixXd::Identity(150, 150)).colwise() - prediction.mean;
        QVERIFY(posterior.isApprox(modes * modes.transpose(), 1e-7));
    }

    void singlePointMatchesClosedForm() {
        Cache cache;
        // The correlations at one length scale: exp(−1/2), and (1 + √3)·exp(−√3).
        for (const auto& [kernel, correlation] :
             {std::pair(Kernel::rbf, 0.6065306597126334), std::pair(Kernel::matern32, 0.4833577245965077)}) {
            Scene scene = makeProcessScene(kernel, 0, 1);
            scene.model.amplitude = 2;
            scene.data.addFixedPoint(0.5, 5);
            const PredictiveBand prediction =
                testing::fitWithMethod("gp", scene, cache)->predictBand(Values{0.6}, plotTolerance);
            VERIFY_NEAR(prediction.mean(0), 4 * correlation, 1e-12);
            VERIFY_NEAR(prediction.predictiveStdDev(0), std::sqrt(5 - 3.2 * correlation * correlation),
                        1e-12);
        }
    }

    void repeatedPointsAndHugeBetaStayExact() {
        Cache cache;
        Scene scene = makeProcessScene(Kernel::rbf, 0, 1e30);
        for (const auto& [x, t] : {std::pair(0.2, 1.0), std::pair(0.2, 3.0), std::pair(0.3, -1.0)}) {
            scene.data.addFixedPoint(x, t);
        }
        const Ref<FitResult> fit = testing::fitWithMethod("gp", scene, cache);
        const PredictiveBand prediction = fit->predictBand(Values{0.2, 0.3}, plotTolerance);
        QVERIFY(fit->hasCurves());
        QVERIFY(prediction.mean.isApprox(Eigen::Vector2d(2, -1)));
        QVERIFY(
            prediction.predictiveStdDev.isApprox(1e-15 * Eigen::Vector2d(std::sqrt(1.5), std::sqrt(2.0))));
    }

    void reportsPrecisionLimitOfBeta() {
        Cache cache;
        Scene scene = makeProcessScene(Kernel::rbf, 100, 1e90);
        scene.data.noise = 0;
        const Ref<FitResult> fit = testing::fitWithMethod("gp", scene, cache);
        QVERIFY(hasDiagnostic(fit->diagnostics, DiagnosticCode::betaTooLarge));
        scene.model.beta = fit->diagnostics.front().limit;
        VERIFY_NEAR(testing::fitWithMethod("gp", scene, cache)->evaluate(Values{0.25})(0), 1, 1e-7);
    }

    void rejectsMoreThanTwoThousandPoints() {
        Cache cache;
        const Ref<FitResult> fit =
            testing::fitWithMethod("gp", makeProcessScene(Kernel::rbf, 2001, 1), cache);
        QVERIFY(!fit->hasCurves());
        QVERIFY(fit->diagnostics == Diagnostics({{DiagnosticCode::tooManyPoints, 2000}}));
        QVERIFY(!getFitMethod("gp").isEnabled({}));
    }
};

BASISLAB_TEST(GaussianProcessTest)
#include "gaussian_process_test.moc"
