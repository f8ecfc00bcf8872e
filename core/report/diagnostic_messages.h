#pragma once

// The messages of the solvers' diagnostic codes.

#include "core/scene/parameter.h"
#include "core/solvers/diagnostics.h"

namespace basislab {

/// Returns a sentence that describes `diagnostic`. `fitName` is in mid-sentence form: "ML", "the robust fit".
std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view fitName);
/// Joins the sentences of `diagnostics` with spaces.
std::string formatDiagnostic(const Diagnostics& diagnostics, std::string_view fitName);

/// Returns the machine-readable name of `code`, as used in JSON.
std::string_view getDiagnosticKey(DiagnosticCode code);

/// A parameter change that removes the cause of a diagnostic.
struct SuggestedFix {
    std::string label;
    std::string parameterKey;
    ParameterValue value;
};

std::optional<SuggestedFix> findSuggestedFix(const Diagnostic& diagnostic, const Data& data,
                                             const Model& model);

} // namespace basislab
