#include "core/report/coefficients.h"

#include "core/analysis/least_squares_summary.h"
#include "core/analysis/scene_fits.h"

#include <format>

namespace basislab {

std::vector<std::string> listCoefficientNames(const Data& data, const Model& model) {
    const FeatureMap featureMap = makeFeatureMap(data, model);
    // The layout of a plain basis does not contain the input's name.
    const Ref<FeatureLayout> layout =
        featureMap.isPlainBasis()
            ? std::make_shared<const FeatureLayout>(featureMap.basis(), data.getInputs(), FeatureSettings())
            : featureMap.getLayout();
    std::vector<std::string> names;
    if (featureMap.hasUserConstant() && !featureMap.hasIntercept()) {
        names.emplace_back("offset");
    }
    for (const Feature& feature : layout->features) {
        names.push_back(feature.name);
    }
    return names;
}

CoefficientTable tabulateCoefficients(FitSetup setup, const MethodList& methods, Cache& cache) {
    using enum CoefficientKind;
    CoefficientTable table{.terms = listCoefficientNames(setup.data, setup.model)};
    for (const FitMethod* method : methods) {
        const Ref<FitResult> fit = getFitResult(*method, setup, cache);
        if (!fit->weights) {
            continue;
        }
        const auto addColumn = [&](CoefficientKind kind, std::string_view name, std::string header,
                                   const Eigen::VectorXd& values) {
            table.columns.push_back({.method = method,
                                     .kind = kind,
                                     .key = std::format("{}_{}", method->key, name),
                                     .header = std::move(header),
                                     .values = toValues(values)});
        };
        addColumn(weight, "weight", method->formatName(setup.model), fit->weights->getValuesInUserUnits());
        if (method->role == MethodRole::posterior) {
            addColumn(posteriorStdDev, "sd", "Posterior sd",
                      computePosteriorRoot(setup, cache).rowwise().stableNorm());
        }
        if (method->role != MethodRole::leastSquares) {
            continue;
        }
        const Ref<LeastSquaresSummaryResult> result = getLeastSquaresSummary(setup, cache);
        if (const LeastSquaresSummaryResult& summary = *result) {
            addColumn(standardError, "standard_error", "Standard error", summary->standardErrors);
            addColumn(tValue, "t_value", "t statistic", summary->tValues);
            addColumn(pValue, "p_value", "p-value", summary->pValues);
        } else {
            table.note = summary.error();
        }
    }
    return table;
}

Eigen::MatrixXd computePosteriorRoot(FitSetup setup, Cache& cache) {
    return getPosterior(setup.model, *getTrainingContext(setup, cache))->root.getValuesInUserUnits();
}

} // namespace basislab
