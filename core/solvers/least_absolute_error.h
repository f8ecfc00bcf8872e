#pragma once

#include <Eigen/Core>

#include <optional>

namespace basislab {

/// Returns the median, or the upper of the two central values. `values` must not be empty.
double computeMedian(Eigen::VectorXd values);

/// Returns the coordinates in `orthonormalBasis` that minimize the sum of absolute residuals, or nullopt if
/// the simplex method fails. If `hasIntercept`, solves for `targets` minus their median, so that a large
/// offset causes no loss of precision.
std::optional<Eigen::VectorXd> solveLeastAbsoluteError(const Eigen::MatrixXd& orthonormalBasis,
                                                       const Eigen::VectorXd& targets, bool hasIntercept);

} // namespace basislab
