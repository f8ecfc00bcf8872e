#pragma once

// A·B and R⁻¹·B, explicitly instantiated for the scalar type of each Precision. A zero on R's diagonal gives
// infinities or NaN, and does not throw.

#include "core/numerics/scalars.h"

namespace basislab {

template <class T>
Matrix<T> multiply(const Matrix<T>& left, const Matrix<T>& right);

/// Solves R·x = right, where R is the leading square of `triangle`.
template <class T>
Matrix<T> solveUpper(const Matrix<T>& triangle, const Matrix<T>& right);

/// Solves Rᵀ·x = right.
template <class T>
Matrix<T> solveUpperTransposed(const Matrix<T>& triangle, const Matrix<T>& right) {
    const Eigen::Index dimension = right.rows();
    const Matrix<T> reversedTriangle = triangle.topLeftCorner(dimension, dimension).transpose().reverse();
    return solveUpper<T>(reversedTriangle, right.colwise().reverse()).colwise().reverse();
}

/// Returns ‖R‖·‖R⁻¹‖ in the Frobenius norm, an upper bound on the condition number of `triangle`. It can far
/// exceed 10¹⁶ if the rows differ in magnitude, and is infinite if double precision cannot resolve it.
double estimateCondition(const Eigen::MatrixXd& triangle);

} // namespace basislab
