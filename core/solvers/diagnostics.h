#pragma once

// The errors and warnings of a solver. Their texts are in core/report/diagnostic_messages.h.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace basislab {

enum class DiagnosticCode : std::uint8_t {
    // Errors: there is no fit.
    noPoints,
    tooManyPoints,      ///< `limit` is the maximum point count.
    amplitudeTooLarge,  ///< `limit` is the maximum amplitude.
    betaTooLarge,       ///< `limit` is a β for which the process can be solved.
    precisionExhausted, ///< 64 digits are not enough.
    notConverged,
    periodicKernelInputs, ///< The periodic kernel requires one numeric input.

    // Warnings: there is a fit.
    localMinimum,
    /// `limit` is the learning rate below which descent converges. There is no fit if the divergence exceeds
    /// `maxDivergenceFactor`.
    diverged,
    tooManyPointsForLeaveOneOut, ///< `limit` is the maximum point count.

    // Warnings of evidence maximization.
    flatEvidence, ///< There are no points.
    onlyNoise,    ///< `limit` is the bound that α reached.
    noNoise,      ///< `limit` is the bound that β reached.
    zeroTargets,  ///< Both α and β reached their bounds.
};

struct Diagnostic {
    DiagnosticCode code{};
    double limit = 0;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

inline bool hasDiagnostic(const Diagnostics& diagnostics, DiagnosticCode code) {
    return std::ranges::contains(diagnostics, code, &Diagnostic::code);
}

} // namespace basislab
