#pragma once

// A fit method is an entry of a registry. Plots, scores, analyses and exports iterate over the entries.

#include "core/methods/fit_result.h"
#include "core/methods/model.h"
#include "core/methods/training_context.h"

#include <cstdint>
#include <string_view>

namespace basislab {

struct Equation {
    std::string name;
    std::string tex;
};

/// The methods for which reports and analyses have formulas of their own.
enum class MethodRole : std::uint8_t { other, leastSquares, posterior, penalized };

struct FitMethod {
    std::string_view key;
    MethodRole role = MethodRole::other;
    std::string_view label;      ///< The text in selection lists; starts with the non-technical name.
    std::string_view inlineName; ///< The name for use within a sentence.
    std::string (*formatName)(const Model&) = nullptr; ///< A short name for a curve or a column.
    std::string_view legendName; ///< If set, replaces `formatName` in a legend that lists every method.
    std::vector<Equation> (*formatEquations)(const Model&, const Basis&, const FitResult&) = nullptr;

    bool usesBasis = true;
    bool hasBand = false; ///< True if fits have a predictive band and posterior samples.
    /// The keys of the method's parameters, excluding basis parameters.
    std::vector<std::string_view> parameterKeys;
    std::vector<std::string_view> complexitySettings; ///< SweptSetting names, most important first.
    /// Returns a default Model with only the settings that this method reads. The functions below receive the
    /// returned Model, which is also the cache key of their results.
    Model (*extractSettings)(const Model&) = nullptr;

    /// The key of the layer that shows an always-enabled method. If empty, the first of `parameterKeys`
    /// enables the method.
    std::string_view layerKey;
    bool (*isEnabled)(const Model&) = [](const Model&) { return true; };
    void (*setEnabled)(Model&, bool) = [](Model&, bool) {};

    /// Fits data set `setIndex`. All automatic values, such as hyperparameters under `followEvidence`, are
    /// learned from that data set only.
    FitResult (*fit)(const Model&, const TrainingContext&, int setIndex) = nullptr;

    /// Returns the maximum number of data sets of `pointCount` points in an ensemble. Null if the ensemble's
    /// budget suffices.
    int (*getMaxEnsembleSize)(const Model&, int pointCount) = nullptr;

    // Optional fast paths for what Estimator otherwise computes by calling `fit` in a loop. Estimator
    // determines when they apply.
    FitResult (*fitAll)(const Model&, const TrainingContext&) = nullptr;
    double (*computeLeaveOneOutRms)(const Model&, const TrainingContext&) = nullptr;
    /// For a fit that is linear in t: returns curves whose squares sum to its variance under unit noise
    /// variance.
    Weights (*computeResponse)(const Model&, const TrainingContext&) = nullptr;
};

const std::vector<FitMethod>& getFitMethods();

/// Returns the method registered under `key`. Throws InputError if `key` is unknown.
const FitMethod& getFitMethod(std::string_view key);

/// Returns TeX for ", symbol = value", to append to an equation. It contains no line break opportunity.
std::string formatTexAssignment(const std::string& symbol, double value);

} // namespace basislab
