#include "core/scene/sampling.h"
#include "core/solvers/least_squares.h"
#include "tests/support/testing.h"

using namespace basislab;

class LeastSquaresTest : public QObject {
    Q_OBJECT

    static ReducedProblem makePolynomialProblem(const Samples& points, int order) {
        return {Basis{BasisKind::polynomial, order, computeRange(points.x)}, points, {}, {printTolerance}};
    }

    static Samples makeGridPoints(int pointCount, double pointsPerUnit) {
        Samples points;
        for (int i = 0; i < pointCount; ++i) {
            points.addPoint(i / pointsPerUnit, std::sin(7.0 * i));
        }
        return points;
    }

private slots:
    void singlePointGivesItsTarget() {
        VERIFY_NEAR(solveLeastSquares(makePolynomialProblem({{4}, {2}}, 0)).getValues()(0), 2, 1e-15);
    }

    void repeatedXGivesMinimumNormSolution() {
        const ReducedProblem problem = makePolynomialProblem({{2, 2}, {1, 3}}, 1);
        QCOMPARE(problem.rank, 1);
        VERIFY_NEAR((solveLeastSquares(problem).getValues() - Eigen::Vector2d(0.4, 0.8)).norm(), 0, 1e-15);
        VERIFY_NEAR(computeNoiseVariances(problem)(0), 1, 1e-15);
    }

    void twoDistinctXGiveRankTwo() {
        Samples points;
        for (int n = 0; n < 1000; ++n) {
            points.addPoint(n % 2 == 0 ? 0.3 : 0.7, 1 + n % 4);
        }
        const ReducedProblem problem(Basis{BasisKind::polynomial, 2, {}}, points);
        QCOMPARE(problem.rank, 2);
        VERIFY_NEAR(
            (solveLeastSquares(problem).getValues() - Eigen::Vector3d(1.479869, 1.405386, 1.094614)).norm(),
            0, 1e-6);
    }

    void aCubicInYearsIsExact() {
        Samples points;
        for (int year = 2010; year <= 2020; ++year) {
            points.addPoint(year, std::pow(year - 2015, 3));
        }
        const Weights fit = solveLeastSquares(makePolynomialProblem(points, 3));
        VERIFY_NEAR(fit.getValues()(0) / -std::pow(2015, 3), 1, 1e-14);
        VERIFY_NEAR(fit.evaluate(Values{2012.5})(0), -15.625, 1e-9);
    }

    void roundingOfXDoesNotIncreaseRank_data() {
        QTest::addColumn<BasisKind>("kind");
        QTest::addColumn<double>("step");
        QTest::newRow("a sine that vanishes at every x") << BasisKind::fourier << 10.0;
        QTest::newRow("Gaussians, by symmetry") << BasisKind::gaussian << 9.0;
    }

    void roundingOfXDoesNotIncreaseRank() {
        QFETCH(BasisKind, kind);
        QFETCH(double, step);
        for (const double tolerance : {plotTolerance, printTolerance}) {
            const ReducedProblem problem(Basis{kind, 9, {}, 0.1}, makeGridPoints(10, step), {}, {tolerance});
            QCOMPARE(problem.rank, 9);
            QVERIFY(problem.isAccurate);
            QVERIFY(solveLeastSquares(problem).getValues().norm() < 100);
        }
    }

    void xWithinOneUlpCountAsEqual() {
        const ReducedProblem problem = makePolynomialProblem({{0.3, 0.1 + 0.2, 1}, {1, 3, 5}}, 2);
        QCOMPARE(problem.rank, 2);
        VERIFY_NEAR(solveLeastSquares(problem).evaluate(Values{0.3})(0), 2, 1e-12);
    }

    void fourierOfOrderThirtyInterpolates() {
        Samples points = makeGridPoints(25, 25);
        points.t = makeLinearGrid({0, 1}, 25);
        const Weights fit = solveLeastSquares(ReducedProblem(Basis{BasisKind::fourier, 30, {}}, points));
        VERIFY_NEAR((fit.evaluate(points.x) - asVector(points.t)).norm(), 0, 1e-12);
    }

    void reportsExhaustedPrecision() {
        QVERIFY(!ReducedProblem(Basis{BasisKind::gaussian, 30, {}, 30},
                                generateAllPoints({.spacing = Spacing::random, .generatedCount = 40}))
                     .isAccurate);
    }

    // For the points (0, 1) and (10, 3), the minimum-norm weights are w₀ = 1 and wⱼ = 2·10ʲ / Σ 10²ᵏ.
    void minimumNormIsAccurateInAnyUnits() {
        for (const double tolerance : {printTolerance, plotTolerance, 1e-6}) {
            const ReducedProblem problem(Basis{BasisKind::polynomial, 20, {0, 10}}, {{0, 10}, {1, 3}}, {},
                                         {tolerance});
            double numerator = 0;
            double denominator = 0;
            for (int j = 1; j <= 20; ++j) {
                numerator += 2 * std::pow(90.0, j);
                denominator += std::pow(100.0, j);
            }
            QVERIFY(problem.isAccurate);
            VERIFY_NEAR(solveLeastSquares(problem).evaluate(Values{9})(0), 1 + numerator / denominator, 1e-6);
        }
        const ReducedProblem wideDomainProblem(Basis{BasisKind::polynomial, 30, {0, 1000}},
                                               {{0, 1000}, {1, 3}});
        QVERIFY(!wideDomainProblem.isAccurate);
        QVERIFY(!wideDomainProblem.isTruncated);
    }

    void rejectsBasisOverflow() {
        QVERIFY(testing::captureInputError([] {
                    ReducedProblem(Basis{BasisKind::legendre, 9, {}}, {{0, 1e90}, {1, 2}});
                }).contains("outside the domain"));
    }

    void interceptEqualsMeanResidualOfOtherTerms() {
        const Samples points = generateAllPoints({.spacing = Spacing::random, .generatedCount = 20'000});
        for (std::size_t kind = 0; kind < basisFamilies.size(); ++kind) {
            const Basis basis{static_cast<BasisKind>(kind), 6, {}};
            const Eigen::VectorXd weights = solveLeastSquares(ReducedProblem(basis, points)).getValues();
            const Eigen::VectorXd means = computeDesignMatrix<double>(basis, points.x).colwise().mean();
            VERIFY_NEAR(weights(0), asVector(points.t).mean() - weights.tail(6).dot(means.tail(6)), 1e-9);
        }
    }

    void standardizedFitReportsUserUnits() {
        const Samples points{{1990, 2000, 2020}, {500, 530, 590}};
        const Weights line = solveLeastSquares(ReducedProblem(
            Basis{BasisKind::polynomial, 1, {1990, 2020}, 1, true}, points, Scaling::fromTargets(points.t)));
        VERIFY_NEAR((line.getValuesInUserUnits() - Eigen::Vector2d(-5470, 3)).norm(), 0, 1e-9);
        VERIFY_NEAR(line.evaluate(Values{2010})(0), 560, 1e-11);
    }
};

BASISLAB_TEST(LeastSquaresTest)
#include "least_squares_test.moc"
