#include "core/solvers/prior.h"

#include <Eigen/Jacobi>

#include <cmath>

namespace basislab {
namespace {

/// Returns the upper triangular U with UUᵀ = rows·rowsᵀ, by Givens rotations of the columns.
Eigen::MatrixXd triangularizeRoot(Eigen::MatrixXd rows) {
    const Eigen::Index extraColumnCount = rows.cols() - rows.rows();
    for (Eigen::Index i = rows.rows() - 1; i >= 0; --i) {
        for (Eigen::Index j = 0; j < i + extraColumnCount; ++j) {
            Eigen::JacobiRotation<double> rotation;
            rotation.makeGivens(rows(i, i + extraColumnCount), rows(i, j));
            rows.applyOnTheRight(i + extraColumnCount, j, rotation);
        }
    }
    return rows.rightCols(rows.rows()).triangularView<Eigen::Upper>();
}

} // namespace

Gaussian Gaussian::fromRoot(const Eigen::VectorXd& mean, const Eigen::MatrixXd& rectangularRoot) {
    return {mean, triangularizeRoot(rectangularRoot)};
}

double Gaussian::getStdDev(int j) const {
    return root.row(j).stableNorm();
}

double Gaussian::getCorrelation(int i, int j) const {
    return (root.row(i) / getStdDev(i)).dot(root.row(j) / getStdDev(j));
}

void Gaussian::setStdDev(int j, double value) {
    root.row(j) = root.row(j) / getStdDev(j) * value;
}

void Gaussian::setCorrelation(int i, int j, double value) {
    const Eigen::RowVectorXd parallelComponent = root.row(i) / getStdDev(i);
    const Eigen::RowVectorXd orthogonalComponent =
        (root.row(j) - root.row(j).dot(parallelComponent) * parallelComponent).stableNormalized();
    root.row(j) =
        getStdDev(j) * (value * parallelComponent + std::sqrt(1 - value * value) * orthogonalComponent);
    root = triangularizeRoot(root);
}

Gaussian Prior::toGaussian(int weightCount) const {
    Gaussian prior{Eigen::VectorXd::Zero(weightCount),
                   Eigen::MatrixXd::Identity(weightCount, weightCount) / std::sqrt(alpha)};
    const int generalSize = std::min(weightCount, generalGaussian->size());
    prior.mean.head(generalSize) = generalGaussian->mean.head(generalSize);
    prior.root.topLeftCorner(generalSize, generalSize) =
        generalSize == generalGaussian->size()
            ? generalGaussian->root
            : triangularizeRoot(generalGaussian->root.topRows(generalSize));
    return prior;
}

} // namespace basislab
