#pragma once

#include "core/base/shared.h"

#include <Eigen/Core>

namespace basislab {

/// N(mean, root·rootᵀ), with an upper triangular root.
struct Gaussian {
    Eigen::VectorXd mean;
    Eigen::MatrixXd root;

    /// Returns the Gaussian with `mean` and the covariance root `rectangularRoot`, which must have at least
    /// as many columns as rows.
    static Gaussian fromRoot(const Eigen::VectorXd& mean, const Eigen::MatrixXd& rectangularRoot);

    int size() const { return static_cast<int>(mean.size()); }
    double getStdDev(int j) const;
    double getCorrelation(int i, int j) const;

    /// Both setters preserve all other standard deviations. setCorrelation rotates only row `j` of the root.
    void setStdDev(int j, double value);
    void setCorrelation(int i, int j, double value);

    bool operator==(const Gaussian& other) const {
        return size() == other.size() && mean == other.mean && root == other.root;
    }
};

/// N(0, I/α) (PRML 3.52), unless `generalGaussian` (PRML 3.48) replaces it for the leading weights.
struct Prior {
    double alpha = 0.005;
    Shared<Gaussian> generalGaussian;

    bool isGeneral() const { return generalGaussian->size() > 0; }
    /// Returns the prior over `weightCount` weights: `generalGaussian`, marginalized or extended with N(0,
    /// 1/α).
    Gaussian toGaussian(int weightCount) const;

    bool operator==(const Prior&) const = default;
};

} // namespace basislab
