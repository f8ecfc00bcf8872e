#pragma once

#include "core/base/cache.h"
#include "core/scene/method_visibility.h"

namespace basislab {

/// The scores of one fit; NaN where undefined. Errors are in the scene's metric.
struct Scores {
    const FitMethod* method = nullptr;
    std::string name;
    double trainingError = NAN;
    double testError = NAN; ///< The validation error if there is no test set.
    double coveragePercent = NAN;
    double weightNorm = NAN;
    double noiseVariance = NAN;           ///< 1/β_ML, or 1/β.
    double effectiveParameterCount = NAN; ///< The rank, or γ.
    double logEvidence = NAN;
    double validationSetError = NAN; ///< Set only if the scene has both a validation set and a test set.
};

struct ScoreRow {
    std::string label;
    std::string help;
    double Scores::* score;
    bool isAdvanced = false; ///< True for a score that beginners do not need.
};

/// The contents of the result table, with notes on them.
struct Summary {
    std::vector<Scores> fits;
    std::vector<ScoreRow> rows;
    std::vector<std::string> notes;
    ErrorMetric metric = ErrorMetric::rms;
};

Summary summarizeFits(const Scene& scene, const MethodList& methods, Cache& cache);

/// Returns text such as "100,000 of 250,000 rows" if the analyses use a subsample, or else an empty string.
std::string formatRowBudgetNote(DataSplit split, Cache& cache);

/// Returns a note if tuned fits are validated on fewer folds than `setup` requests, or else an empty
/// string.
std::string formatReducedFoldsNote(FitSetup setup);

} // namespace basislab
