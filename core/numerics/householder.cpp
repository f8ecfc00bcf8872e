#include "core/numerics/householder.h"

#include <Eigen/QR>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace basislab {
namespace {

/// Adds constructors from Eigen::Index to a QD number type. Eigen's pivoting requires that conversion.
template <class Wide>
struct IndexConstructible : Wide {
    using Wide::Wide;
    IndexConstructible() = default;
    IndexConstructible(const Wide& value) : Wide(value) {}
    explicit IndexConstructible(long long count) : Wide(static_cast<double>(count)) {}
    explicit IndexConstructible(long count) : Wide(static_cast<double>(count)) {}
};

template <class T>
using PivotingScalar = std::conditional_t<std::is_floating_point_v<T>, T, IndexConstructible<T>>;

} // namespace
} // namespace basislab

template <class Wide>
struct std::numeric_limits<basislab::IndexConstructible<Wide>> : std::numeric_limits<Wide> {};
template <class Wide>
struct Eigen::NumTraits<basislab::IndexConstructible<Wide>>
    : basislab::WideTraits<basislab::IndexConstructible<Wide>> {};

namespace basislab {
namespace {

/// Returns a power of two that scales the largest of `entries` to about 10¹¹⁷ without rounding. Eigen squares
/// the entries of a column, and treats squares that underflow as zero. At a larger scale, QD's square root
/// would lose its last limbs.
template <class Entries>
double computeSquaringScale(const Entries& entries) {
    int exponent = 0;
    std::frexp(entries.unaryExpr([](const auto& entry) { return std::abs(toDouble(entry)); }).maxCoeff(),
               &exponent);
    return std::ldexp(1.0, std::min(390 - exponent, 900));
}

template <class T>
void makeDiagonalPositive(Matrix<T>& matrix, Eigen::Index firstRow, Eigen::Index end) {
    for (Eigen::Index k = firstRow; k < end; ++k) {
        if (toDouble(matrix(k, k)) < 0) {
            auto row = matrix.row(k).tail(matrix.cols() - k);
            row = -row;
        }
    }
}

/// Multiplies `block` from the left by I − τ·v·vᵀ, where v is 1 followed by `tail`. This function replaces
/// Eigen's HouseholderQR and householderQ(), whose blocked algorithms start at 48 columns and take almost a
/// minute to compile for the three number types.
template <class T>
void reflectBlock(Eigen::Block<Matrix<T>> block, const T* tail, const T& tau, Vector<T>& workspace) {
    block.applyHouseholderOnTheLeft(Vector<T>::Map(tail, block.rows() - 1), tau, workspace.data());
}

/// The Householder reflection I − τ·v·vᵀ that maps a vector to `length` times the first unit vector.
template <class T>
struct Reflection {
    explicit Reflection(Vector<T> vector) : v(std::move(vector)) {
        pollCancellation<T>();
        const double scale = computeSquaringScale(v);
        v *= T(scale);
        v.makeHouseholderInPlace(tau, length);
        length *= 1 / scale;
    }

    void applyOnTheLeft(Eigen::Block<Matrix<T>> block, Vector<T>& workspace) const {
        reflectBlock(block, v.data() + 1, tau, workspace);
    }
    void applyOnTheRight(Eigen::Block<Matrix<T>> block, Vector<T>& workspace) const {
        block.applyHouseholderOnTheRight(v.tail(v.size() - 1), tau, workspace.data());
    }

    Vector<T> v; ///< The Householder vector, whose first entry is an implicit 1.
    T tau{};
    T length{};
};

} // namespace

template <class T>
Eigen::RowVectorXd updateQr(Matrix<T>& triangle, const Matrix<T>& rows) {
    pollCancellation<T>();
    const Eigen::Index dimension = triangle.rows();
    const Eigen::Index targetCount = triangle.cols() - dimension;
    const bool isFirstBlock = (triangle.array() == T(0.0)).all();
    Matrix<T> stack =
        Matrix<T>::Zero(std::max(dimension, rows.rows() + (isFirstBlock ? 0 : dimension)), triangle.cols());
    stack.topRows(dimension) = triangle;
    stack.middleRows(isFirstBlock ? 0 : dimension, rows.rows()) = rows;

    Eigen::VectorXd scales(dimension);
    for (Eigen::Index j = 0; j < dimension; ++j) {
        scales(j) = computeSquaringScale(stack.col(j));
        stack.col(j) *= T(scales(j));
    }
    Matrix<T> rotatedTargets = stack.rightCols(targetCount);
    Vector<T> workspace(stack.cols());
    for (Eigen::Index k = 0; k < dimension; ++k) {
        const Eigen::Index height = stack.rows() - k;
        auto column = stack.col(k).tail(height);
        T tau{};
        T length{};
        column.makeHouseholderInPlace(tau, length);
        column(0) = length;
        reflectBlock(stack.block(k, k + 1, height, dimension - k - 1), column.data() + 1, tau, workspace);
        // Without targets, `rotatedTargets` has a null data pointer, to which a block would add an offset.
        if (targetCount > 0) {
            reflectBlock(rotatedTargets.bottomRightCorner(height, targetCount), column.data() + 1, tau,
                         workspace);
        }
    }

    triangle.leftCols(dimension).template triangularView<Eigen::Upper>() =
        stack.topLeftCorner(dimension, dimension) * scales.cwiseInverse().cast<T>().asDiagonal();
    triangle.rightCols(targetCount) = rotatedTargets.topRows(dimension);
    makeDiagonalPositive(triangle, 0, dimension);
    if (targetCount == 0) {
        return {};
    }
    return toDoubleMatrix<T>(rotatedTargets.bottomRows(rotatedTargets.rows() - dimension))
        .colwise()
        .squaredNorm();
}

template <class T>
std::vector<int> factorizePivotedQr(Matrix<T>& matrix, int columnCount, int stepCount) {
    if (stepCount == 0) {
        return {std::from_range, std::views::iota(0, columnCount)};
    }
    pollCancellation<T>();
    const double scale = computeSquaringScale(matrix.leftCols(columnCount));
    using P = PivotingScalar<T>;
    const Eigen::ColPivHouseholderQR<Matrix<P>> qr(
        (matrix.leftCols(columnCount) * T(scale)).template cast<P>());
    const Matrix<T> factors = qr.matrixQR().template cast<T>();
    Vector<T> workspace(matrix.cols());
    for (Eigen::Index k = 0; k < qr.hCoeffs().size(); ++k) {
        reflectBlock<T>(matrix.bottomRightCorner(matrix.rows() - k, matrix.cols() - columnCount),
                        &factors(k, k) + 1, qr.hCoeffs()(k), workspace);
    }
    matrix.leftCols(columnCount) = factors.template triangularView<Eigen::Upper>();
    matrix.leftCols(columnCount) *= T(1 / scale);
    makeDiagonalPositive(matrix, 0, stepCount);
    const auto& permutation = qr.colsPermutation().indices();
    return {permutation.begin(), permutation.end()};
}

template <class T>
void eliminateBelowDiagonal(Matrix<T>& matrix, Eigen::Index column, Eigen::Index rowCount) {
    auto subcolumn = matrix.col(column).segment(column, rowCount + 1);
    const Reflection<T> reflection(subcolumn);
    Vector<T> workspace(matrix.cols());
    reflection.applyOnTheLeft(matrix.block(column, column + 1, rowCount + 1, matrix.cols() - column - 1),
                              workspace);
    subcolumn.setZero();
    subcolumn(0) = reflection.length;
    makeDiagonalPositive(matrix, column, column + 1);
}

// Golub–Kahan bidiagonalization: a left reflection eliminates a column, then a right reflection a row.
template <class T>
Bidiagonal<T>::Bidiagonal(Matrix<T> a, Matrix<T> c, Matrix<T> rightFactor)
    : diagonal(a.rows()), superdiagonal(Vector<T>::Zero(a.rows())), targets(std::move(c)),
      rotatedRightFactor(std::move(rightFactor)) {
    Vector<T> workspace(std::max({a.cols(), targets.cols(), rotatedRightFactor.rows()}));
    for (Eigen::Index k = 0; k < a.rows(); ++k) {
        const Eigen::Index height = a.rows() - k;
        const Eigen::Index width = a.cols() - k - 1;
        const Reflection<T> left(a.col(k).tail(height));
        diagonal(k) = left.length;
        left.applyOnTheLeft(a.bottomRightCorner(height, width), workspace);
        left.applyOnTheLeft(targets.bottomRightCorner(height, targets.cols()), workspace);
        if (width > 0) {
            const Reflection<T> right(a.row(k).tail(width).transpose());
            superdiagonal(k) = right.length;
            right.applyOnTheRight(a.bottomRightCorner(height - 1, width), workspace);
            right.applyOnTheRight(rotatedRightFactor.bottomRightCorner(rotatedRightFactor.rows(), width),
                                  workspace);
        }
    }
}

template Eigen::RowVectorXd updateQr(Matrix<double>&, const Matrix<double>&);
template Eigen::RowVectorXd updateQr(Matrix<dd_real>&, const Matrix<dd_real>&);
template Eigen::RowVectorXd updateQr(Matrix<qd_real>&, const Matrix<qd_real>&);
template std::vector<int> factorizePivotedQr(Matrix<double>&, int, int);
template std::vector<int> factorizePivotedQr(Matrix<dd_real>&, int, int);
template std::vector<int> factorizePivotedQr(Matrix<qd_real>&, int, int);
template void eliminateBelowDiagonal(Matrix<double>&, Eigen::Index, Eigen::Index);
template void eliminateBelowDiagonal(Matrix<dd_real>&, Eigen::Index, Eigen::Index);
template void eliminateBelowDiagonal(Matrix<qd_real>&, Eigen::Index, Eigen::Index);
template struct Bidiagonal<double>;
template struct Bidiagonal<dd_real>;
template struct Bidiagonal<qd_real>;

} // namespace basislab
