#pragma once

// The weights of several fits in the user's units, with their names and uncertainties.

#include "core/base/cache.h"
#include "core/scene/method_visibility.h"

#include <cstdint>

namespace basislab {

enum class CoefficientKind : std::uint8_t { weight, standardError, tValue, pValue, posteriorStdDev };

struct CoefficientColumn {
    const FitMethod* method = nullptr;
    CoefficientKind kind = CoefficientKind::weight;
    std::string key; ///< The name in a CSV file.
    std::string header;
    Values values; ///< One for each term.
};

struct CoefficientTable {
    std::vector<std::string> terms;
    std::vector<CoefficientColumn> columns;
    std::string note; ///< The reason why ML has no standard errors, or empty.
};

/// Returns a name for each row of Weights::getValuesInUserUnits. Centered features without an intercept have
/// a constant that is not a weight, which is named "offset".
std::vector<std::string> listCoefficientNames(const Data& data, const Model& model);

/// Returns the coefficient table, with columns for each of `methods` whose fit has weights.
CoefficientTable tabulateCoefficients(FitSetup setup, const MethodList& methods, Cache& cache);

/// Returns L with S = LLᵀ, in the user's units, and with the rows of Weights::getValuesInUserUnits.
Eigen::MatrixXd computePosteriorRoot(FitSetup setup, Cache& cache);

} // namespace basislab
