#pragma once

// Helpers shared by the evidence views.

#include "core/base/number_text.h"
#include "ui/views/view.h"

namespace basislab {

/// Returns a figure without plots whose title switches between the two evidence plots.
inline Figure makeEvidenceBaseFigure(const std::string& message = {}) {
    return {.note = message,
            .description = message,
            .title = "Evidence against",
            .switchOptions = {{"Order", "evidence-order"}, {"α and β", "evidence-map"}}};
}

/// Formats exp(`logRatio`) as a factor, such as "20 times".
inline std::string formatEvidenceRatio(double logRatio) {
    const double ratio = std::exp(logRatio);
    if (ratio > 1e6) {
        return "over a million times";
    }
    const double unit = std::pow(10, std::floor(std::log10(ratio)) - 1);
    const double roundedRatio = unit * std::round(ratio / unit);
    return (ratio < 10 ? formatRounded(roundedRatio) : formatCount(std::llround(roundedRatio))) + " times";
}

inline Figure makeMissingEvidenceFigure() {
    return Figure::fromMessage("At this α and β the evidence of some orders cannot be computed.");
}

/// Returns `scene` with `alpha` and `beta` set and the prior reset to N(0, I/α), which evidence maximization
/// assumes.
inline Scene withPrecisions(Scene scene, double alpha, double beta) {
    scene.model.generalPrior = {};
    return withParameter(withParameter(scene, "alpha", alpha), "beta", beta);
}

} // namespace basislab
