#include "core/scene/row_roles.h"

#include "core/scene/sampling.h"

#include <algorithm>

namespace basislab {
namespace {

/// Returns the range of input `inputIndex` over the first `rowCount` of `rows`, or over all rows if
/// `rowCount` is unset.
Interval computeLeadingRange(const Samples& rows, std::optional<int> rowCount, int inputIndex) {
    const int selectedCount = std::min(rows.size(), rowCount.value_or(rows.size()));
    return computeRange(extractColumn(rows.getInputs().sliceRows(0, selectedCount), inputIndex));
}

} // namespace

Samples removeHeldOutPoints(const Samples& points, const ValidationSettings& validation) {
    return filterPoints(points,
                        [&](int n) { return !isHeldOut(validation, points.getInputs().getRow(n).front()); });
}

IndexRange getExcludedRows(DataSplit split) {
    if (!split.validation.trainingRowCount) {
        return {};
    }
    const int rowCount = *split.validation.trainingRowCount;
    const int end = split.data.countSourcePoints();
    return {.first = std::min(rowCount - split.data.countRemovedBefore(rowCount), end), .end = end};
}

int countIncludedPoints(DataSplit split) {
    const IndexRange excludedRows = getExcludedRows(split);
    const int activeCount = split.data.getActivePointCount();
    return activeCount - std::clamp(activeCount - excludedRows.first, 0, excludedRows.size());
}

bool hasTestRows(DataSplit split) {
    return split.data.table->test.size() > 0 || getExcludedRows(split).size() > 0;
}

bool hasTestSet(DataSplit split) {
    return split.data.hasTruth() || hasTestRows(split);
}

int countTestPoints(DataSplit split) {
    if (!hasTestRows(split)) {
        return split.data.hasTruth() ? testPointCount : 0;
    }
    const int tableRowCount = split.data.table->test.size();
    return tableRowCount > 0 ? tableRowCount : getExcludedRows(split).size();
}

bool hasValidationSet(DataSplit split) {
    return split.data.table->validation.size() > 0 && !split.validation.holdOutRange;
}

bool usesFolds(DataSplit split) {
    return !split.validation.holdOutRange && !hasValidationSet(split);
}

int getEffectiveFoldCount(DataSplit split) {
    const int pointCount = split.data.getActivePointCount();
    return split.validation.leaveOneOut ? pointCount : std::min(split.validation.foldCount, pointCount);
}

void setTrainingRowCount(Data& data, ValidationSettings& validation, std::optional<int> rowCount) {
    const std::optional<int> previousCount = validation.trainingRowCount;
    validation.trainingRowCount = rowCount;
    if (rowCount == previousCount || !data.hasTableRows()) {
        return;
    }
    if (data.domain == computeLeadingRange(data.table->training, previousCount, 0)) {
        data.domain = computeLeadingRange(data.table->training, rowCount, 0);
    }
    if (data.hasSeveralInputs()) {
        data.table.modify([&](Dataset& table) {
            for (int d = 1; d < std::ssize(table.inputs); ++d) {
                table.inputs[d].domain = computeLeadingRange(table.training, rowCount, d);
            }
        });
    }
}

} // namespace basislab
