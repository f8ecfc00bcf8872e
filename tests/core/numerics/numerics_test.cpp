#include "core/base/random.h"
#include "core/features/basis.h"
#include "core/numerics/exponential.h"
#include "core/numerics/householder.h"
#include "core/numerics/vector_units.h"
#include "tests/support/testing.h"

#include <QScopeGuard>

using namespace basislab;

/// Each test runs in every precision, with and without SIMD.
class NumericsTest : public QObject {
    Q_OBJECT

    static void runInAllConfigurations(const auto& test) {
        const auto restoreGuard = qScopeGuard([] { setSimdEnabled(true); });
        for (const bool usesSimd : {true, false}) {
            setSimdEnabled(usesSimd);
            for (const Precision precision : {Precision::plain, Precision::twofold, Precision::fourfold}) {
                dispatchPrecision(precision, [&](auto zero) { test(zero, getUnitRoundoff(precision)); });
            }
        }
    }

    /// Returns random entries that use the full precision of T.
    template <class T>
    static Matrix<T> makeRandomMatrix(int rowCount, int columnCount, std::uint32_t seed) {
        Random random(seed, RandomStream::noise);
        return Matrix<T>::NullaryExpr(rowCount, columnCount,
                                      [&] { return T(T(random.drawNormal()) / (1 + random.drawUniform())); });
    }

    template <class T>
    static Matrix<qd_real> toQuadDouble(const Matrix<T>& matrix) {
        return unpackLimbs<qd_real>(packLimbs(matrix));
    }

    static double computeMaxDifference(const Matrix<qd_real>& lhs, const Matrix<qd_real>& rhs) {
        return toDoubleMatrix<qd_real>(lhs - rhs).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
    }

private slots:
    void exponentialsHaveFullPrecision() {
        runInAllConfigurations([]<class T>(T, double unitRoundoff) {
            const Matrix<T> input = makeRandomMatrix<T>(101, 1, 1);
            const Matrix<qd_real> actual = toQuadDouble<T>(computeElementwiseExp<T>(input));
            const Matrix<qd_real> expected = toQuadDouble(input).array().exp();
            VERIFY_NEAR(computeMaxDifference(actual.cwiseQuotient(expected), Matrix<qd_real>::Ones(101, 1)),
                        0, 8 * unitRoundoff);

            const Eigen::ArrayXd underflowingInputs{{-709, -1e300, -HUGE_VAL, NAN, -2000}};
            QVERIFY(toDoubleMatrix<T>(computeElementwiseExp<T>(underflowingInputs.cast<T>())).isZero(0));
        });
    }

    // (1 + ε)(1 − ε) − 1 = −ε², which rounds to zero in double precision.
    void cancellingProductIsNormalized() {
        runInAllConfigurations([]<class T>(T, double) {
            const Matrix<T> left = Eigen::RowVector2d(1 + 0x1p-40, 1).replicate(5, 1).cast<T>();
            const Matrix<T> right = Eigen::Vector2d(1 - 0x1p-40, -1).cast<T>();
            QVERIFY(limbCount<T> == 1 || (toDoubleMatrix(multiply(left, right)).array() == -0x1p-80).all());
        });
    }

    void productsMatchDefinitionForEveryShape() {
        runInAllConfigurations([]<class T>(T, double unitRoundoff) {
            for (const int rowCount : {1, 3, 4, 5, 13, 31}) {
                for (const int columnCount : {1, 2, 7}) {
                    const Matrix<T> left =
                        makeRandomMatrix<T>(rowCount, 9, 3).template triangularView<Eigen::Upper>();
                    const Matrix<T> right = makeRandomMatrix<T>(9, columnCount, 4);
                    VERIFY_NEAR(computeMaxDifference(toQuadDouble(multiply(left, right)),
                                                     toQuadDouble(left).lazyProduct(toQuadDouble(right))),
                                0, 100 * unitRoundoff);
                }
            }
        });
    }

    void qrPreservesGramMatrixAndSolveInvertsProduct() {
        runInAllConfigurations([]<class T>(T, double unitRoundoff) {
            for (const int dimension : {1, 4, 6, 31}) {
                const Matrix<T> rows = makeRandomMatrix<T>(3 * dimension, dimension + 2, 5);
                Matrix<T> triangle = Matrix<T>::Zero(dimension, dimension + 2);
                const Eigen::RowVectorXd residualSquares = updateQr(triangle, rows);
                const Matrix<qd_real> originalGram =
                    toQuadDouble(rows).transpose().lazyProduct(toQuadDouble(rows));
                const Matrix<qd_real> reducedGram =
                    toQuadDouble(triangle).transpose().lazyProduct(toQuadDouble(triangle));
                QVERIFY(toDoubleMatrix(triangle).isUpperTriangular(0));
                VERIFY_NEAR(
                    computeMaxDifference(originalGram.topRows(dimension), reducedGram.topRows(dimension)), 0,
                    100 * dimension * unitRoundoff);
                VERIFY_NEAR(residualSquares(1),
                            toDouble<qd_real>((originalGram - reducedGram)(dimension + 1, dimension + 1)),
                            1e-12);

                const Matrix<T> right = triangle.rightCols(2);
                const Matrix<qd_real> solution = toQuadDouble(solveUpper(triangle, right));
                VERIFY_NEAR(
                    computeMaxDifference(toQuadDouble(triangle).leftCols(dimension).lazyProduct(solution),
                                         toQuadDouble(right)),
                    0, 100 * unitRoundoff);
            }
        });
    }

    // The column (3, 4) × `scale` has the norm 5 × `scale`, even if its squares overflow or underflow.
    void columnNormsAreAccurateAtAnyScale() {
        runInAllConfigurations([]<class T>(T, double) {
            for (const double scale : {1e-250, 1.0, 1e250}) {
                const Matrix<T> rows = (Eigen::MatrixXd{{3 * scale, 1}, {4 * scale, 2}}).cast<T>();
                Matrix<T> updatedQr = Matrix<T>::Zero(1, 2);
                Matrix<T> pivotedQr = rows;
                Matrix<T> eliminatedRows = rows;
                updateQr(updatedQr, rows);
                factorizePivotedQr(pivotedQr, 1, 1);
                eliminateBelowDiagonal(eliminatedRows, 0, 1);
                for (const Matrix<T>& triangle : {updatedQr, pivotedQr, eliminatedRows}) {
                    VERIFY_NEAR(toDouble(triangle(0, 0)) / scale, 5, 1e-14);
                    VERIFY_NEAR(toDouble(triangle(0, 1)), 11 / 5.0, 1e-14);
                }
            }
        });
    }

    void pivotingSelectsLargestRemainingColumn() {
        runInAllConfigurations([]<class T>(T, double) {
            // Column 2 has a larger norm than column 0, but is nearly parallel to column 1.
            Matrix<T> rows = (Eigen::MatrixXd{{0, 9, 8}, {2, 0, 0}, {0, 0, 1}}).cast<T>();
            QCOMPARE(factorizePivotedQr(rows, 3, 3), (std::vector{1, 0, 2}));
            VERIFY_NEAR((toDoubleMatrix(rows) - Eigen::MatrixXd{{9, 0, 8}, {0, 2, 0}, {0, 0, 1}}).norm(), 0,
                        1e-14);
        });
    }

    // In extended precision, Gaussians and sigmoids use faster formulas unless their width is small.
    void gaussiansAndSigmoidsHaveFullPrecision() {
        const Values x = makeLinearGrid({-30, 36}, 41);
        runInAllConfigurations([&]<class T>(T, double unitRoundoff) {
            for (const double width : {0.01, 0.125, 0.5, 20.0}) {
                const Matrix<qd_real> gaussians =
                    toQuadDouble(computeDesignMatrix<T>({BasisKind::gaussian, 9, {-1, 7}, width}, x));
                const Matrix<qd_real> sigmoids =
                    toQuadDouble(computeDesignMatrix<T>({BasisKind::sigmoid, 9, {-1, 7}, width}, x));
                for (int n = 0; n < std::ssize(x); ++n) {
                    for (int j = 1; j <= 9; ++j) {
                        const qd_real a = (qd_real(x[n]) - (j - 2.0)) / width;
                        const double tolerance = (10 + 20 / width) * unitRoundoff;
                        VERIFY_NEAR(toDouble(gaussians(n, j) - exp(-a * a / 2)), 0, tolerance);
                        VERIFY_NEAR(toDouble(sigmoids(n, j) - (a < -500 ? qd_real(0.0) : 1 / (1 + exp(-a)))),
                                    0, tolerance);
                    }
                }
            }
        });
    }

    void featuresAgreeWithThoseOfSinglePoints() {
        const Values x = makeLinearGrid({-1.5, 7.5}, 23);
        runInAllConfigurations([&]<class T>(T, double unitRoundoff) {
            for (std::size_t kind = 0; kind < basisFamilies.size(); ++kind) {
                for (const int order : {1, 2, 3, 30}) {
                    const Basis basis{static_cast<BasisKind>(kind), order, {-1, 7}, 0.5};
                    const Matrix<qd_real> batchFeatures = toQuadDouble(computeDesignMatrix<T>(basis, x));
                    for (std::size_t n = 0; n < x.size(); ++n) {
                        const Matrix<qd_real> singleFeatures =
                            computeDesignMatrix<qd_real>(basis, {&x[n], 1});
                        VERIFY_NEAR(computeMaxDifference(batchFeatures.row(n), singleFeatures), 0,
                                    300 * unitRoundoff *
                                        toDoubleMatrix(singleFeatures).cwiseAbs().maxCoeff());
                    }
                }
            }
        });
    }

    // The inverse of [1 1; 0 ε] is [1 −1/ε; 0 1/ε].
    void conditionOfGradedTriangleMatchesFormula() {
        VERIFY_NEAR(estimateCondition(Eigen::MatrixXd{{1, 1}, {0, 1e-30}}), 2e30, 1e16);
        QVERIFY(std::isinf(estimateCondition(Eigen::MatrixXd{{1e-30, 1}, {0, 1}})));
        QVERIFY(std::isinf(estimateCondition(Eigen::MatrixXd{{1, 1}, {0, 0}})));
    }
};

BASISLAB_TEST(NumericsTest)
#include "numerics_test.moc"
