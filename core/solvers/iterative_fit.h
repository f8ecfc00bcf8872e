#pragma once

#include "core/solvers/diagnostics.h"
#include "core/solvers/weights.h"

#include <optional>

namespace basislab {

/// The result of an iterative solver, which may fail to converge.
struct IterativeFit {
    std::optional<Weights> weights; ///< Empty unless the solution satisfies the optimality conditions.
    Diagnostics diagnostics;        ///< The reason for a failure, or warnings.

    static IterativeFit makeFailure(DiagnosticCode code, double limit = 0) { return {{}, {{code, limit}}}; }
};

} // namespace basislab
