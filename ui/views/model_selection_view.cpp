#include "core/analysis/metrics.h"
#include "core/analysis/scores.h"
#include "core/base/number_text.h"
#include "core/report/labels.h"
#include "ui/views/builders.h"
#include "ui/views/error_styles.h"
#include "ui/views/sweep_plot.h"
#include "ui/views/view_messages.h"

#include <format>

namespace basislab {
namespace {

struct SelectionCriterion {
    ErrorKind kind;
    std::string name;
    std::string detailText;
};

std::vector<SelectionCriterion> makeSelectionCriteria(const Scene& scene, bool hasOptimum) {
    // If `hasOptimum` is false, the readouts show error values, so the captions must name the metric.
    const std::string errorName =
        hasOptimum ? formatErrorName(scene.display) : std::string(getMetricName(scene.display.metric));
    const bool namesError = !hasOptimum || !usesFolds(scene);
    std::vector<SelectionCriterion> criteria{
        {ErrorKind::training, "Training " + errorName,
         hasOptimum ? "Do not select by this. It favours overfitting."
                    : "N is not a hyperparameter, so it is not selected."},
        {ErrorKind::validation, formatValidationName(scene) + (namesError ? " " + errorName : ""),
         hasValidationSet(scene) ? std::format("Select by this. It uses the {} of the validation set.",
                                               formatCount(scene.data.table->validation.size(), "row"))
                                 : std::format("Select by this. It uses only your {}.",
                                               formatCount(countIncludedPoints(scene), "point"))}};
    if (hasTestSet(scene)) {
        criteria.push_back({ErrorKind::test, "Test " + errorName,
                            hasTestRows(scene) ? "Selecting by the test set makes its error too optimistic."
                                               : "It is only a check, on 1,000 newly sampled points."});
    }
    return criteria;
}

} // namespace

Figure makeModelSelectionFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const SweptSetting& setting = selectSweptSetting(scene);
    const FitMethod& method = getSelectedMethod(scene.model);
    const Sweep sweep = Sweep::fromSetting(setting, scene, request.cache);
    const std::string methodSuffix = listScoredMethods(scene.model, scene.display).size() == 1
                                         ? ""
                                         : " for " + method.formatName(scene.model);
    const std::string optimumText = std::format("is {}", getOptimumWord(scene.display.metric));

    std::vector<Readout> readouts;
    std::vector<Column> columns;
    for (const SelectionCriterion& criterion : makeSelectionCriteria(scene, !setting.isPointCount())) {
        Readout readout{.caption = criterion.name + methodSuffix,
                        .value = "…",
                        .detailText = criterion.detailText,
                        .colorRole = getErrorStyle(criterion.kind).pen.colorRole,
                        .detailRole = TextRole::prompt};
        double value = NAN;
        if (setting.isPointCount()) {
            value = computeMetricScore(method, criterion.kind, scene, request.cache);
            readout.value = formatRounded(value);
        } else {
            const Values errors =
                computeErrorCurve(sweep, method, criterion.kind, scene, request.cache, request.timeSlice).rms;
            const std::optional<int> minIndex =
                findMinErrorIndex(errors, setting, getTargetScale(scene, request.cache));
            readout.caption =
                std::format("{} {}{}", criterion.name,
                            criterion.kind == ErrorKind::validation ? "selects" : optimumText, methodSuffix);
            if (!request.isUnfinished()) {
                value = minIndex ? sweep.values[*minIndex] : NAN;
                readout.value = minIndex ? formatSetting(setting, value) : formatRounded(value);
            }
            if (!std::isnan(value) && criterion.kind == ErrorKind::validation) {
                readout.action = makeUseSettingAction(setting, value);
            }
        }
        readouts.push_back(std::move(readout));
        columns.push_back({getErrorStyle(criterion.kind).columnName, {value}});
    }
    if (setting.isPointCount()) {
        addMetricColumn(columns, scene.display.metric);
    }
    return makeReadoutFigure(std::move(readouts), makeBudgetNote(request), std::move(columns));
}

} // namespace basislab
