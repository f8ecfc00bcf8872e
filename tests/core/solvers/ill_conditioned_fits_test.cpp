#include "core/scene/sampling.h"
#include "core/solvers/equivalent_kernel.h"
#include "core/solvers/least_squares.h"
#include "core/solvers/leave_one_out.h"
#include "core/solvers/penalized.h"
#include "core/solvers/robust.h"
#include "tests/support/testing.h"

using namespace basislab;

/// Ill-conditioned fits. The expected values come from tests/accuracy/reference.py.
class IllConditionedFitsTest : public QObject {
    Q_OBJECT

    static constexpr double alpha = 0.005;
    static constexpr double beta = 11.1;

    static Samples makeIncreasingPoints(Interval range, int pointCount) {
        const Values t{3, 5, 4, 7, 6, 9, 8, 12, 10, 11, 15, 13, 14, 18, 16, 17, 21, 19, 20, 24};
        Samples points;
        for (int n = 0; n < pointCount; ++n) {
            points.addPoint(range.low + n * range.length() / (pointCount - 1), t.at(n));
        }
        return points;
    }

    static ReducedProblem makeMonomialProblem(const Samples& points, int order) {
        return {Basis{BasisKind::polynomial, order, computeRange(points.x)}, points, {}, {printTolerance}};
    }

    static Eigen::VectorXd evaluateKernel(const Samples& points, int order, double x, const Values& otherX) {
        const ReducedProblem problem = makeMonomialProblem(points, order);
        const Posterior posterior(problem, {alpha}, beta);
        return EquivalentKernel(problem, points.x, posterior, {alpha}, beta).evaluate(x, otherX);
    }

private slots:
    void penalizedFitsOnYearsMatchReference() {
        const ReducedProblem problem = makeMonomialProblem(makeIncreasingPoints({2011, 2020}, 10), 13);
        for (const auto& [q, expected] : {std::pair(0.5, Eigen::Vector3d(3.0046438, 7.3220036, 10.9823772)),
                                          {1, {3.0046614, 7.3218946, 10.9823601}},
                                          {1.5, {3.0047068, 7.3216126, 10.9823157}},
                                          {3, {3.0056108, 7.3160034, 10.9814335}}}) {
            const IterativeFit fit = solvePenalized(problem, q, alpha / beta);
            QVERIFY(fit.weights.has_value());
            VERIFY_NEAR((fit.weights->evaluate(Values{2011, 2015, 2020}) - expected).norm(), 0, 1e-6);
        }
    }

    void noPenalizedFitOnYearsIsWorseThanZeroWeights() {
        const Samples points = makeIncreasingPoints({2011, 2020}, 10);
        for (int order = 1; order <= 16; ++order) {
            const ReducedProblem problem = makeMonomialProblem(points, order);
            for (const double q : {1.0, 1.1, 1.5, 1.9}) {
                const IterativeFit fit = solvePenalized(problem, q, alpha / beta);
                QVERIFY2(fit.weights.has_value(), qPrintable(QString("order %1, q %2").arg(order).arg(q)));
                QVERIFY((fit.weights->evaluate(points.x) - asVector(points.t)).norm() <
                        asVector(points.t).norm());
            }
        }
    }

    void kernelOnLargeXMatchesReference() {
        const Samples points = makeIncreasingPoints({100, 1000}, 10);
        const Eigen::VectorXd kernelValues = evaluateKernel(points, 15, 550, points.x);
        VERIFY_NEAR(kernelValues(6), -0.031665147, 1e-8);
        VERIFY_NEAR(kernelValues(8), -0.000321888, 1e-8);
        VERIFY_NEAR(evaluateKernel(points, 15, 700, {550})(0), -0.031665147, 1e-8);
    }

    void kernelOnYearsSumsToOne() {
        const Samples points = makeIncreasingPoints({2000, 2025}, 6);
        const Eigen::VectorXd kernelValues = evaluateKernel(points, 20, 2012.5, points.x);
        VERIFY_NEAR(kernelValues(2), 0.59696486, 1e-7);
        VERIFY_NEAR(kernelValues.sum(), 1, 1e-6);
    }

    void aNarrowGaussianBetweenTwoPointsHasRankOne() {
        const ReducedProblem problem(Basis{BasisKind::gaussian, 1, {}, 0.02},
                                     generateAllPoints({.generatedCount = 2}), {}, {printTolerance});
        QVERIFY(problem.isAccurate);
        QCOMPARE(problem.rank, 1);
        VERIFY_NEAR(std::sqrt(computeNoiseVariances(problem)(0)), 0.1515, 5e-5);
        VERIFY_NEAR(Posterior(problem, {alpha}, beta).logEvidence, -3.885, 5e-4);
    }

    // The Gaussian is e⁻²⁰⁰ at 0.1 and far less at 1, so it takes a weight of e²⁰⁰ to fit the first point.
    void narrowGaussianTailIsPreserved() {
        const ReducedProblem problem(Basis{BasisKind::gaussian, 1, {}, 0.02}, {{0.1, 1}, {3, 2}});
        QVERIFY(problem.isAccurate);
        VERIFY_NEAR(std::log(solveLeastSquares(problem).getValues()(1)), 200, 1e-9);
    }

    void robustFitReportsExhaustedPrecision() {
        const Samples points = makeIncreasingPoints({1e6, 1e6 + 10}, 16);
        for (const RobustNoise noise : {RobustNoise::laplace, RobustNoise::student}) {
            const IterativeFit fit = solveRobust(makeMonomialProblem(points, 15), points, noise, beta);
            QVERIFY(!fit.weights);
            QVERIFY(hasDiagnostic(fit.diagnostics, DiagnosticCode::precisionExhausted));
        }
    }

    void mapAccuracyIsIndependentOfMl() {
        const Samples points = makeIncreasingPoints({2001, 2020}, 20);
        const ReducedProblem problem = makeMonomialProblem(points, 25);
        const Posterior posterior(problem, {alpha}, beta);
        QVERIFY(!problem.isAccurate);
        QVERIFY(posterior.isAccurate);
        VERIFY_NEAR(posterior.mean.evaluate(Values{2010.5})(0), 12.95340622, 1e-6);
        QVERIFY(!Posterior(problem, {1e-80}, beta).isAccurate);

        QVERIFY(std::isnan(computeLeaveOneOutRms(problem, points)));
        VERIFY_NEAR(computeLeaveOneOutRms(problem, points, {alpha}, beta), 190.71244, 1e-4);
    }
};

BASISLAB_TEST(IllConditionedFitsTest)
#include "ill_conditioned_fits_test.moc"
