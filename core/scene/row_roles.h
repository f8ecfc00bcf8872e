#pragma once

// Selects the test rows and the validation rows of a scene. Neither are used for fitting.

#include "core/scene/fit_setup.h"

namespace basislab {

/// The point indices from `first` up to, but not including, `end`.
struct IndexRange {
    int first = 0;
    int end = 0;

    int size() const { return end - first; }
    bool contains(int index) const { return first <= index && index < end; }
    bool operator==(const IndexRange&) const = default;
};

/// Returns the points whose index satisfies `predicate`.
template <class Predicate>
Samples filterPoints(const Samples& points, const Predicate& predicate) {
    Samples result{.inputCount = points.inputCount};
    for (int n = 0; n < points.size(); ++n) {
        if (predicate(n)) {
            result.addFrom(points, n);
        }
    }
    return result;
}

inline bool isHeldOut(const ValidationSettings& validation, double x) {
    return validation.holdOutRange && validation.holdOutRange->contains(x);
}

Samples removeHeldOutPoints(const Samples& points, const ValidationSettings& validation);

/// Returns the points that `trainingRowCount` excludes from fitting: the imported and generated rows after
/// the first `trainingRowCount`. Removed rows are counted, and manual points are always fitted, so no edit
/// changes another row's role.
IndexRange getExcludedRows(DataSplit split);
/// Returns the number of active points that are not excluded by `trainingRowCount`.
int countIncludedPoints(DataSplit split);

/// Returns whether the table has a test set, or `trainingRowCount` excludes rows. The table's test set takes
/// precedence.
bool hasTestRows(DataSplit split);
/// Returns whether a test error can be computed: from test rows, or else from samples of the true function.
bool hasTestSet(DataSplit split);
int countTestPoints(DataSplit split);

/// Returns whether the table's validation set replaces the folds. A held-out range replaces both.
bool hasValidationSet(DataSplit split);
/// Returns whether validation uses neither a validation set nor a held-out range.
bool usesFolds(DataSplit split);
/// Returns the number of folds, limited to the number of active points.
int getEffectiveFoldCount(DataSplit split);

/// Sets `trainingRowCount` to `rowCount`, and the domains of a table's inputs to their ranges over the new
/// training rows. The first input's domain changes only if it equalled the range of the previous training
/// rows.
void setTrainingRowCount(Data& data, ValidationSettings& validation, std::optional<int> rowCount);

} // namespace basislab
