#pragma once

// Non-owning references to the parts of a scene that determine its fits. A Scene converts to them implicitly,
// as a std::string converts to a std::string_view. Use them as parameters, and do not store them.

#include "core/methods/model.h"
#include "core/scene/data.h"

namespace basislab {

/// The settings of cross-validation and of the bias–variance ensemble.
struct ValidationSettings {
    int foldCount = 5;
    bool leaveOneOut = false; ///< If true, each point is a separate fold.
    /// Points in this range of x are excluded from fitting, and replace the folds.
    std::optional<Interval> holdOutRange;
    int datasetCount = 100;
    bool shufflesFolds = true; ///< If false, each fold is a run of consecutive points.
    /// If set, the rows after the first `trainingRowCount` are the test set.
    std::optional<int> trainingRowCount;

    bool operator==(const ValidationSettings&) const = default;
};

inline Basis makeBasis(const Data& data, const Model& model) {
    return {model.basisKind, model.order, data.domain, resolveLength(data.domain, model.width),
            model.standardize};
}

/// Throws an InputError if the terms of `model` have an error or the number of weights is out of range.
inline FeatureMap makeFeatureMap(const Data& data, const Model& model) {
    return {makeBasis(data, model), data.getInputs(), model.featureSettings};
}

/// The data, with the settings that divide it into training, validation and test rows.
struct DataSplit {
    const Data& data;
    const ValidationSettings& validation;
};

/// A DataSplit, with the model that is fitted to its training rows.
struct FitSetup {
    const Data& data;
    const ValidationSettings& validation;
    const Model& model;

    operator DataSplit() const { return {.data = data, .validation = validation}; }
    Basis getBasis() const { return makeBasis(data, model); }
    FeatureMap getFeatureMap() const { return makeFeatureMap(data, model); }
};

} // namespace basislab
