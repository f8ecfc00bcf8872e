#include "core/scene/feature_validation.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

namespace basislab {
namespace {

/// Returns an assignment such as "a = 1" for each input of `row` that `term` reads.
std::vector<std::string> describeTermInputs(const Term& term, std::span<const InputColumn> inputs,
                                            std::span<const double> row) {
    std::vector<std::string> assignments;
    for (const TermArgument& argument : term.arguments) {
        if (const std::optional<int> d = argument.inputIndex) {
            assignments.push_back(formatInputAssignment(inputs, *d, row[*d], 6));
        }
    }
    return assignments;
}

/// Throws InputError if one of `terms` is not within ±`maxAbsValue` at a row of `points`. The message refers
/// to row n as `rowName` with the number `firstRowNumber` + n. That is not a line number, so it also gives
/// the target of a table's row, under `targetName`, unless that is empty.
void validateTermValues(std::span<const Term* const> terms, std::span<const InputColumn> inputs,
                        const Samples& points, std::string_view rowName, std::string_view targetName,
                        int firstRowNumber = 1) {
    if (points.size() == 0) {
        return;
    }
    for (const Term* term : terms) {
        const Values values = term->evaluate(points.getInputs());
        const auto invalidValue =
            std::ranges::find_if_not(values, [](double value) { return std::abs(value) <= maxAbsValue; });
        if (invalidValue != values.end()) {
            const auto rowIndex = invalidValue - values.begin();
            std::vector<std::string> assignments =
                describeTermInputs(*term, inputs, points.getInputs().getRow(rowIndex));
            if (!targetName.empty()) {
                assignments.push_back(
                    std::format("{} = {}", targetName, formatRounded(points.t[rowIndex], 6)));
            }
            throw InputError(std::format("The term “{}” is {} at {} {}{}{}.", term->name,
                                         std::isfinite(*invalidValue) ? "beyond ±1e100" : "not finite",
                                         rowName, formatCount(firstRowNumber + rowIndex),
                                         assignments.empty() ? "" : ", where ",
                                         joinText(assignments, " and ")));
        }
    }
}

/// Caches which terms are valid at the imported and generated rows, so that a slider or a dragged point does
/// not cause a scan of a large table, and an edit of the terms scans the table only for the changed terms.
class TermValidator {
public:
    void validateTerms(const Data& data, const FeatureLayout& layout) {
        selectRows(data);
        std::vector<const Term*> terms;
        std::vector<const Term*> newTerms;
        for (const Feature& feature : layout.features) {
            if (feature.term) {
                terms.push_back(&*feature.term);
                if (!validTermKeys_.contains(makeKey(*feature.term))) {
                    newTerms.push_back(&*feature.term);
                }
            }
        }
        if (!newTerms.empty()) {
            validateTermsOnRows(newTerms, layout.inputs);
        }
        Samples manualPoints{.inputCount = data.getInputCount()};
        for (const ManualPoint& point : *data.manualPoints) {
            manualPoints.x.append_range(getPointInputs(data, point));
        }
        validateTermValues(terms, layout.inputs, manualPoints, "point", "", rows_.getPointCount() + 1);
    }

private:
    /// A term's name and variables. The name omits backticks, so it is not a unique key without the
    /// variables.
    using TermKey = std::pair<std::string, std::vector<std::string>>;
    static constexpr std::size_t maxKeyCount = 10'000;

    static TermKey makeKey(const Term& term) { return {term.name, term.formula->variables()}; }

    void selectRows(Data data) {
        data.noise = 0;
        data.manualPoints = {};
        data.timelineLimit.reset();
        if (data != rows_ || validTermKeys_.size() > maxKeyCount) {
            validTermKeys_.clear();
        }
        rows_ = std::move(data);
    }

    void validateTermsOnRows(std::span<const Term* const> terms, std::span<const InputColumn> inputs) {
        const Dataset& table = *rows_.table;
        const std::string targetName = rows_.getTargetName();
        const bool hasTable = rows_.hasTableRows();
        validateTermValues(terms, inputs, generateAllPoints(rows_), hasTable ? "imported row" : "point",
                           hasTable ? targetName : "");
        validateTermValues(terms, inputs, table.validation, "imported validation row", targetName);
        validateTermValues(terms, inputs, table.test, "imported test row", targetName);
        if (rows_.hasTruth()) {
            validateTermValues(terms, inputs, generateTestPoints(rows_), "generated test point", "");
        }
        for (const Term* term : terms) {
            validTermKeys_.insert(makeKey(*term));
        }
    }

    Data rows_;
    std::set<TermKey> validTermKeys_;
};

} // namespace

void validateFeatures(const Scene& scene) {
    thread_local TermValidator validator;
    bool hasTerms = false;
    const auto validateModel = [&](const Scene& modelScene) {
        const FeatureMap featureMap = modelScene.getFeatureMap();
        if (!modelScene.model.featureSettings.terms.empty()) {
            hasTerms = true;
            validator.validateTerms(scene.data, *featureMap.getLayout());
        }
    };
    validateModel(scene);
    for (const Model& model : *scene.comparison.comparedModels) {
        Scene modelScene = scene;
        modelScene.setModel(model);
        try {
            validateModel(modelScene);
        } catch (const InputError& error) {
            throw InputError(std::format("A model on the Compare tab is invalid. {}", error.what()));
        }
    }
    if (!hasTerms) {
        validator = {}; // Releases the table.
    }
}

} // namespace basislab
