#include "core/solvers/weights.h"

#include "core/base/progress.h"
#include "core/numerics/products.h"

#include <algorithm>
#include <cmath>

namespace basislab {
namespace {

Eigen::MatrixXd scaleByUnits(const FeatureMap& featureMap, Eigen::MatrixXd matrix, int power) {
    for (int j = 0; j < matrix.rows() && featureMap.hasUnits(); ++j) {
        const int exponent = power * featureMap.getUnitExponent(j);
        matrix.row(j) = matrix.row(j).unaryExpr([&](double value) { return std::ldexp(value, exponent); });
    }
    return matrix;
}

} // namespace

Scaling Scaling::fromTargets(std::span<const double> t) {
    if (t.empty()) {
        return {};
    }
    const auto values = asVector(t).array();
    if (values.minCoeff() == values.maxCoeff()) {
        return {t.front(), 1};
    }
    const double mean = values.mean();
    return {mean, (values - mean).matrix().stableNorm() / std::sqrt(values.size())};
}

Scaling Scaling::learn(const FeatureMap& featureMap, std::span<const double> t) {
    const Scaling scaling = featureMap.basis().isStandardized ? fromTargets(t) : Scaling();
    return featureMap.hasIntercept() ? scaling : Scaling{.scale = std::hypot(scaling.offset, scaling.scale)};
}

Eigen::VectorXd Scaling::toModelUnits(std::span<const double> t) const {
    return (asVector(t).array() - offset) / scale;
}

double getFeatureUnit(const FeatureMap& featureMap, int j) {
    return std::ldexp(1.0, std::clamp(featureMap.getUnitExponent(j), -900, 900));
}

Eigen::VectorXd getFeatureUnits(const FeatureMap& featureMap) {
    if (!featureMap.hasUnits()) {
        return Eigen::VectorXd::Ones(featureMap.size());
    }
    return Eigen::VectorXd::NullaryExpr(featureMap.size(),
                                        [&](Eigen::Index j) { return getFeatureUnit(featureMap, j); });
}

double getMaxUnit(const FeatureMap& featureMap) {
    return featureMap.hasUnits() ? std::max(1.0, getFeatureUnits(featureMap).maxCoeff()) : 1;
}

Weights Weights::fromValues(const FeatureMap& featureMap, Scaling scaling, const Eigen::MatrixXd& values) {
    return {featureMap, scaling, PreciseMatrix(scaleByUnits(featureMap, values, 1))};
}

Weights Weights::concatenate(std::span<const Weights> parts) {
    const double minTypicalSize = std::ranges::min_element(parts, {}, &Weights::typicalSize)->typicalSize;
    Weights result{parts.front().featureMap, parts.front().scaling, {}, minTypicalSize};
    Eigen::Index columnCount = 0;
    std::size_t maxLimbCount = 1;
    for (const Weights& part : parts) {
        columnCount += part.curveCount();
        maxLimbCount = std::max(maxLimbCount, part.solverValues.limbs.size());
    }
    result.solverValues.limbs.assign(maxLimbCount,
                                     Eigen::MatrixXd::Zero(result.featureMap.size(), columnCount));
    Eigen::Index column = 0;
    for (const Weights& part : parts) {
        for (std::size_t k = 0; k < part.solverValues.limbs.size(); ++k) {
            result.solverValues.limbs[k].middleCols(column, part.curveCount()) = part.solverValues.limbs[k];
        }
        column += part.curveCount();
    }
    return result;
}

Eigen::MatrixXd Weights::getValues() const {
    return scaleByUnits(featureMap, solverValues.leadingLimb(), -1);
}

Eigen::MatrixXd Weights::getValuesInUserUnits() const {
    const Eigen::MatrixXd values = toUserUnits(0).leadingLimb();
    return values.bottomRows(values.rows() - (featureMap.hasUserConstant() ? 0 : 1));
}

PreciseMatrix Weights::toUserUnits(double center) const {
    Matrix<qd_real> weights = unpackLimbs<qd_real>(featureMap.toUserWeights(solverValues, center));
    for (int curveIndex = 0; curveIndex < curveCount(); ++curveIndex) {
        weights.col(curveIndex) *= qd_real(getScaling(curveIndex).scale);
        weights(0, curveIndex) += getScaling(curveIndex).offset;
    }
    return packLimbs(weights);
}

double Weights::estimateCancellation() const {
    return curveCount() == 0 ? 0
                             : solverValues.leadingLimb().cwiseAbs().colwise().sum().maxCoeff() / typicalSize;
}

Eigen::MatrixXd Weights::evaluate(InputRows x, double tolerance) const {
    // `blockRowCount` is not a power of two, at which all columns would map to the same CPU cache sets.
    constexpr Eigen::Index blockRowCount = 504;
    Eigen::MatrixXd curves(x.rowCount(), curveCount());
    dispatchPrecision(selectPrecision(estimateCancellation(), tolerance), [&]<class T>(T) {
        const Matrix<T> weights = unpackLimbs<T>(solverValues);
        for (Eigen::Index blockStart = 0; blockStart < curves.rows(); blockStart += blockRowCount) {
            throwIfCancelled();
            const Eigen::Index rowCount = std::min(blockRowCount, curves.rows() - blockStart);
            const Matrix<T> block =
                multiply(featureMap.evaluate<T>(x.sliceRows(blockStart, rowCount)), weights);
            for (int curveIndex = 0; curveIndex < curveCount(); ++curveIndex) {
                curves.col(curveIndex).segment(blockStart, rowCount) =
                    block.col(curveIndex).unaryExpr([curveScaling = getScaling(curveIndex)](const T& y) {
                        return curveScaling.offset + curveScaling.scale * toDouble(y);
                    });
            }
        }
    });
    return curves;
}

} // namespace basislab
