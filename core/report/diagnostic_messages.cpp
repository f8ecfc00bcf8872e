#include "core/report/diagnostic_messages.h"

#include "core/base/number_text.h"

#include <cctype>
#include <cmath>
#include <format>

namespace basislab {
namespace {

struct DiagnosticText {
    std::string_view key;
    std::string sentence;
};

DiagnosticText getDiagnosticText(const Diagnostic& diagnostic, const std::string& fitName) {
    const std::string limitText = formatRounded(diagnostic.limit);
    switch (diagnostic.code) {
    case DiagnosticCode::noPoints:
        return {"no_points", fitName + " needs data points."};
    case DiagnosticCode::tooManyPoints:
        return {"too_many_points", std::format("{} is limited to {} here.", fitName,
                                               formatCount(std::llround(diagnostic.limit), "point"))};
    case DiagnosticCode::amplitudeTooLarge:
        return {"amplitude_too_large",
                std::format("{} needs an amplitude of at most {}.", fitName, limitText)};
    case DiagnosticCode::betaTooLarge:
        return {
            "beta_too_large",
            std::format("{} is not computed, because β is too large for the available precision.", fitName)};
    case DiagnosticCode::precisionExhausted:
        return {"precision_exhausted",
                fitName + " is not computed, because it needs more than 64 digits of precision."};
    case DiagnosticCode::notConverged:
        return {"not_converged", fitName + " is not shown, because the solver has not converged."};
    case DiagnosticCode::periodicKernelInputs:
        return {"periodic_kernel_inputs",
                "The periodic kernel needs exactly one numeric input. Choose the RBF or the Matérn kernel."};
    case DiagnosticCode::diverged:
        return {"diverged",
                std::format("{} diverges. It converges at a learning rate below {}.", fitName, limitText)};
    case DiagnosticCode::localMinimum:
        return {"local_minimum",
                std::format("The penalty is not convex for q < 1, so {} is a local minimum.", fitName)};
    case DiagnosticCode::tooManyPointsForLeaveOneOut:
        return {"too_many_to_leave_out",
                std::format("Leave-one-out is limited to {} points for {}. Use k-fold cross-validation.",
                            limitText, fitName)};
    case DiagnosticCode::flatEvidence:
        return {"flat_evidence", "With no points, every α and β has the same evidence."};
    case DiagnosticCode::onlyNoise:
        return {"only_noise", std::format("With this basis, the evidence explains the data as only noise, "
                                          "and α reaches its bound, {}. Try another basis, or add points.",
                                          limitText)};
    case DiagnosticCode::noNoise:
        return {"no_noise",
                std::format("The evidence estimates that there is no noise, and β reaches its bound, {}.",
                            limitText)};
    case DiagnosticCode::zeroTargets:
        return {"zero_targets", "All targets are equal, so α and β reach their bounds."};
    }
    return {};
}

/// Returns a suggested fix for ill-conditioning, if any. The usual causes are raw powers of large x, an
/// extreme width, and too high an order.
std::optional<SuggestedFix> findConditioningFix(const Data& data, const Model& model) {
    if (!model.standardize && makeBasis(data, model).getUnitExponent() != 0) {
        return SuggestedFix{"Standardize", "standardize", true};
    }
    if (makeBasis(data, model).getFamily().hasWidth && model.width) {
        return SuggestedFix{"Use the default width", "width", {}};
    }
    if (const int lowerOrder = model.order / 2; model.order > 1) {
        return SuggestedFix{"Lower the order to " + formatCount(lowerOrder), "order",
                            static_cast<double>(lowerOrder)};
    }
    return std::nullopt;
}

} // namespace

std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view fitName) {
    std::string sentence = getDiagnosticText(diagnostic, std::string(fitName)).sentence;
    sentence.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence.front())));
    return sentence;
}

std::string formatDiagnostic(const Diagnostics& diagnostics, std::string_view fitName) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += (text.empty() ? "" : " ") + formatDiagnostic(diagnostic, fitName);
    }
    return text;
}

std::string_view getDiagnosticKey(DiagnosticCode code) {
    return getDiagnosticText({code}, "").key;
}

std::optional<SuggestedFix> findSuggestedFix(const Diagnostic& diagnostic, const Data& data,
                                             const Model& model) {
    switch (diagnostic.code) {
    case DiagnosticCode::precisionExhausted:
        return findConditioningFix(data, model);
    case DiagnosticCode::betaTooLarge:
        return SuggestedFix{"Lower β to " + formatRounded(diagnostic.limit), "beta", diagnostic.limit};
    case DiagnosticCode::diverged:
        return SuggestedFix{"Use the automatic learning rate", "learning-rate", {}};
    case DiagnosticCode::amplitudeTooLarge:
        return SuggestedFix{"Set the amplitude to 1", "amplitude", 1.0};
    default:
        return std::nullopt;
    }
}

} // namespace basislab
