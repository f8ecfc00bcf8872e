#pragma once

#include "core/scene/swept_settings.h"

namespace basislab {

/// Returns text such as "polynomial, M = 9".
std::string formatModelName(const Model& model);

/// Returns `method` with its settings, such as "MAP: polynomial, M = 9, ln λ = −7.7" or "Neighbours: K = 3".
std::string formatFitLabel(const FitMethod& method, const Scene& scene);

/// Returns text such as "M = 3".
std::string formatSetting(const SweptSetting& setting, double value);

/// Returns text such as "5-fold validation".
std::string formatValidationName(FitSetup setup);

/// Returns "error" for the default metric, and otherwise the metric's name.
std::string formatErrorName(const Display& display);

/// Returns text such as "1,000 new points" or "the 21 rows of the test set".
std::string formatTestSetName(DataSplit split);

/// Formats `fraction` as "68%", or as a dash if it is NaN.
std::string formatPercent(double fraction);

} // namespace basislab
