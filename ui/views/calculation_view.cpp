#include "core/analysis/calculation.h"
#include "core/methods/registry.h"
#include "core/report/calculation_steps.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <format>

namespace basislab {
namespace {

/// Returns a row for each weight, with the vectors and the square matrices in full.
std::vector<Column> makeCalculationColumns(const Scene& scene, Cache& cache) {
    const Calculation calculation = computeCalculation(scene, cache, 2, maxWeightCount);
    const WeightNames names(scene);
    std::vector<Column> columns{{.name = "term"}};
    for (int j = 0; j < names.count(); ++j) {
        columns.front().texts.push_back(names.formatColumnName(j, "w"));
    }
    const auto addMatrix = [&](std::string_view name, const Eigen::MatrixXd& matrix) {
        for (int j = 0; j < matrix.cols(); ++j) {
            columns.push_back({.name = std::format("{}[{}]", name, names.formatColumnName(j, "w")),
                               .values = toValues(matrix.col(j))});
        }
    };
    addMatrix("phi_t_phi", calculation.gram);
    columns.push_back({.name = "phi_t_t", .values = toValues(calculation.featureTargets)});
    if (calculation.ml) {
        columns.push_back({.name = "w_ml", .values = toValues(calculation.ml->weights)});
    }
    if (calculation.posterior) {
        addMatrix("precision", calculation.posterior->precision);
        addMatrix("covariance", calculation.posterior->covariance);
        columns.push_back({.name = "m", .values = toValues(calculation.posterior->mean.weights)});
    }
    if (names.isStandardized()) {
        columns.push_back({.name = "standardized", .values = Values(names.count(), 1)});
    }
    return columns;
}

} // namespace

Figure makeCalculationFigure(const ViewRequest& request) {
    const int maxSize = request.width >= 1000 && request.height >= 560 ? 5 : 4;
    Figure figure{.title = "Calculation"};
    for (const CalculationStep& step : listCalculationSteps(request.scene, request.cache, maxSize)) {
        FormulaGroup& group = figure.formulaGroups.emplace_back(FormulaGroup{.caption = step.caption});
        for (const CalculationFormula& formula : step.formulas) {
            group.formulas.push_back(
                {.expression = formula.expression,
                 .value = formula.value,
                 .colorRole = formula.methodKey.empty()
                                  ? ColorRole::text
                                  : pens::getMethodPen(getFitMethod(formula.methodKey)).colorRole});
        }
        appendSentence(figure.description, step.caption + (step.caption.ends_with('.') ? "" : "."));
    }
    figure.getColumns = [scene = request.scene, &cache = request.cache] {
        return makeCalculationColumns(scene, cache);
    };
    return figure;
}

} // namespace basislab
