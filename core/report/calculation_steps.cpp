#include "core/report/calculation_steps.h"

#include "core/analysis/calculation.h"
#include "core/analysis/scene_fits.h"
#include "core/base/number_text.h"
#include "core/report/tex_numbers.h"
#include "core/scene/method_visibility.h"

#include <format>

namespace basislab {
namespace {

constexpr std::string_view gramText = "ΦᵀΦ";
constexpr std::string_view gramTex = R"(\boldsymbol\Phi^{\mathsf T}\boldsymbol\Phi)";
constexpr std::string_view featureTargetsTex = R"(\boldsymbol\Phi^{\mathsf T}\mathbf t)";
constexpr std::string_view mlWeightsTex = R"(\mathbf w_{\mathrm{ML}})";

class StepWriter {
public:
    StepWriter(const Scene& scene, Cache& cache, int maxSize)
        : scene_(scene), maxSize_(maxSize), calculation_(computeCalculation(scene, cache, maxSize, maxSize)),
          isScaled_(scene.model.standardize || scene.getFeatureMap().learnsScaling()) {
        const Display& display = scene.display;
        showsPosterior_ =
            display.showMap || ((display.showBand || display.showPosteriorSamples) &&
                                listPredictiveMethods(scene).front()->role == MethodRole::posterior);
        ml_ = display.showMl && calculation_.ml ? &*calculation_.ml : nullptr;
        posterior_ = showsPosterior_ && calculation_.posterior ? &*calculation_.posterior : nullptr;
    }

    std::vector<CalculationStep> writeSteps() && {
        if (scene_.display.showMl || showsPosterior_) {
            addUnits();
            addDesign();
            addMaximumLikelihood();
            addPosterior();
            addPrediction();
            addUserUnits();
        }
        addOtherFits();
        return std::move(steps_);
    }

private:
    std::string formatVector(const Eigen::VectorXd& vector) const {
        return formatTexMatrix(vector, calculation_.weightSelection.isElided);
    }
    std::string formatSquareMatrix(const Eigen::MatrixXd& matrix) const {
        return formatTexMatrix(matrix, calculation_.weightSelection.isElided,
                               calculation_.weightSelection.isElided);
    }
    std::string formatFullVector(const Eigen::VectorXd& vector) const {
        const IndexSelection selection(static_cast<int>(vector.size()), maxSize_);
        return formatTexMatrix(vector(selection.indices), selection.isElided);
    }
    void addStep(std::string caption) { steps_.push_back({.caption = std::move(caption)}); }
    void addFormula(std::string_view expression, std::string value, std::string methodKey = {}) {
        steps_.back().formulas.push_back({.expression = std::string(expression),
                                          .value = std::move(value),
                                          .methodKey = std::move(methodKey)});
    }

    void addUnits() {
        const auto formatScaling = [](char symbol, double offset, double scale) {
            return std::format("({} {} {})/{}", symbol, offset < 0 ? '+' : '-',
                               formatTexNumber(std::abs(offset)), formatTexNumber(scale));
        };
        const Model& model = scene_.model;
        if (model.standardize) {
            const bool scalesInputs =
                model.basisKind == BasisKind::polynomial && model.featureSettings.terms.empty();
            addStep(std::format("Standardize is on, so the steps use standardized targets{}.",
                                scalesInputs ? ", and inputs whose domain is scaled to [0, 1]" : ""));
            addFormula(R"(\text{standardized } t)", formatScaling('t', calculation_.targetScaling.offset,
                                                                  calculation_.targetScaling.scale));
            if (scalesInputs && scene_.data.isUnivariate()) {
                addFormula(R"(\text{scaled } x)",
                           formatScaling('x', scene_.data.domain.low, scene_.data.domain.length()));
            }
        }
        if (model.featureSettings.scaling != FeatureScaling::off) {
            addStep(std::format("Each feature except the intercept is centred and divided by its standard "
                                "deviation, whose variance has the divisor {}.",
                                model.featureSettings.scaling == FeatureScaling::sample ? "N − 1" : "N"));
        }
    }

    void addDesign() {
        if (calculation_.pointCount == 0) {
            addStep(
                "There are no training points, so ML has no solution and the posterior equals the prior.");
            return;
        }
        const bool areRowsElided = calculation_.pointSelection.isElided;
        addStep(std::format("Design matrix and targets: {}, {}",
                            formatCount(calculation_.pointCount, "point"),
                            formatCount(calculation_.weightCount, "weight")));
        addFormula(R"(\boldsymbol\Phi)", formatTexMatrix(calculation_.design, areRowsElided,
                                                         calculation_.weightSelection.isElided));
        addFormula(R"(\mathbf t)", formatTexMatrix(calculation_.targets, areRowsElided));
        addFormula(gramTex, formatSquareMatrix(calculation_.gram));
        addFormula(featureTargetsTex, formatVector(calculation_.featureTargets));
    }

    void addMaximumLikelihood() {
        if (!scene_.display.showMl || calculation_.pointCount == 0) {
            return;
        }
        if (ml_ == nullptr) {
            addStep(std::format("{} is too ill-conditioned to compute the ML weights accurately.", gramText));
        } else if (calculation_.isSingular) {
            addStep(
                std::format("{} is singular, so ML uses the pseudo-inverse, which gives the solution with "
                            "the smallest norm.",
                            gramText));
            addFormula(std::format(R"({} = \boldsymbol\Phi^+\mathbf t)", mlWeightsTex),
                       formatVector(ml_->weights), "ml");
        } else {
            addStep("Maximum likelihood: the normal equations");
            addFormula(std::format("{} = ({})^{{-1}}{}", mlWeightsTex, gramTex, featureTargetsTex),
                       formatVector(ml_->weights), "ml");
        }
    }

    void addPosterior() {
        if (posterior_ == nullptr) {
            if (showsPosterior_) {
                addStep(
                    "The posterior precision is too ill-conditioned to compute the posterior accurately.");
            }
            return;
        }
        const bool isIsotropic = posterior_->priorPrecision.size() == 0;
        const bool hasPriorMean = posterior_->priorMean.size() > 0;
        if (!isIsotropic) {
            addStep(posterior_->hasFreeIntercept ? "Prior: the intercept is free, so its prior precision is 0"
                                                 : "Prior mean and precision");
            if (hasPriorMean) {
                addFormula(R"(\mathbf m_0)", formatVector(posterior_->priorMean));
            }
            addFormula(R"(\mathbf S_0^{-1})", formatSquareMatrix(posterior_->priorPrecision));
        }
        addStep(toAsciiMinus(
            std::format("Posterior precision and covariance, with {}β = {}",
                        isIsotropic ? std::format("α = {} and ", formatRounded(scene_.model.alpha, 4)) : "",
                        formatRounded(scene_.model.beta, 4))));
        addFormula(std::format(R"(\mathbf S_N^{{-1}} = {} + \beta{})",
                               isIsotropic ? R"(\alpha\mathbf I)" : R"(\mathbf S_0^{-1})", gramTex),
                   formatSquareMatrix(posterior_->precision));
        addFormula(R"(\mathbf S_N)", formatSquareMatrix(posterior_->covariance));
        addStep("Posterior mean, which is the MAP estimate");
        addFormula(hasPriorMean
                       ? std::format(R"(\mathbf m_N = \mathbf S_N(\mathbf S_0^{{-1}}\mathbf m_0 + \beta{}))",
                                     featureTargetsTex)
                       : std::format(R"(\mathbf m_N = \beta\,\mathbf S_N{})", featureTargetsTex),
                   formatVector(posterior_->mean.weights), "map");
    }

    void addPrediction() {
        if (ml_ == nullptr && posterior_ == nullptr) {
            return;
        }
        const Values& inputs = calculation_.predictionInputs;
        if (scene_.data.isUnivariate()) {
            addStep("Prediction at x = " + formatRounded(inputs.front(), 7));
        } else {
            addStep("Prediction on the slice that the data plot shows");
        }
        addFormula(R"(\boldsymbol\phi)", formatVector(calculation_.predictionFeatures));
        if (ml_ != nullptr) {
            addFormula(std::format(R"({}^{{\mathsf T}}\boldsymbol\phi)", mlWeightsTex),
                       formatTexNumber(ml_->prediction), "ml");
        }
        if (posterior_ != nullptr) {
            addFormula(R"(\mathbf m_N^{\mathsf T}\boldsymbol\phi)",
                       formatTexNumber(posterior_->mean.prediction), "map");
            addFormula(R"(\sigma_N^2 = 1/\beta + \boldsymbol\phi^{\mathsf T}\mathbf S_N\boldsymbol\phi)",
                       std::format("{} + {} = {}", formatTexNumber(1 / scene_.model.beta),
                                   formatTexNumber(posterior_->parameterVariance),
                                   formatTexNumber(computePredictiveVariance())));
        }
    }

    double computePredictiveVariance() const { return 1 / scene_.model.beta + posterior_->parameterVariance; }

    void addUserUnits() {
        if (!isScaled_ || (ml_ == nullptr && posterior_ == nullptr)) {
            return;
        }
        addStep("The same results, converted to the units of the data");
        const auto addResults = [&](const CalculatedWeights& result, std::string_view symbol,
                                    std::string_view predictionSymbol, const std::string& methodKey) {
            addFormula(symbol, formatFullVector(result.userWeights), methodKey);
            addFormula(predictionSymbol, formatTexNumber(result.userPrediction), methodKey);
        };
        if (ml_ != nullptr) {
            addResults(*ml_, mlWeightsTex, R"(y_{\mathrm{ML}})", "ml");
        }
        if (posterior_ != nullptr) {
            addResults(posterior_->mean, R"(\mathbf m_N)", R"(y_{\mathrm{MAP}})", "map");
            addFormula(R"(\sigma_N^2)", formatTexNumber(computePredictiveVariance() *
                                                        std::pow(calculation_.targetScaling.scale, 2)));
        }
    }

    void addOtherFits() {
        for (const FitMethod* method : listVisibleMethods(scene_)) {
            if (method->role != MethodRole::leastSquares && method->role != MethodRole::posterior) {
                addStep(std::format("The fit “{}” {}, so these formulas do not apply to it.", method->label,
                                    method->usesBasis ? "is computed iteratively" : "has no weights"));
            }
        }
    }

    const Scene& scene_;
    int maxSize_;
    Calculation calculation_;
    bool isScaled_;
    bool showsPosterior_ = false;
    const CalculatedWeights* ml_ = nullptr;          ///< Null if ML is hidden or has no result.
    const CalculatedPosterior* posterior_ = nullptr; ///< Null if the posterior is hidden or has no result.
    std::vector<CalculationStep> steps_;
};

/// Converts the non-ASCII symbols of a caption to LaTeX.
std::string convertCaptionToLatex(std::string caption) {
    const std::string inlineGram = std::format("${}$", gramTex);
    const std::vector<std::pair<std::string_view, std::string_view>> replacements{
        {gramText, inlineGram}, {"α", R"($\alpha$)"}, {"β", R"($\beta$)"},
        {"−", "$-$"},           {"“", "``"},          {"”", "''"}};
    for (const auto& [symbol, latex] : replacements) {
        caption = replaceSymbol(std::move(caption), symbol, latex);
    }
    return caption;
}

} // namespace

std::vector<CalculationStep> listCalculationSteps(const Scene& scene, Cache& cache, int maxSize) {
    std::vector<CalculationStep> steps = StepWriter(scene, cache, maxSize).writeSteps();
    if (steps.empty()) {
        steps.push_back({.caption = "The calculation covers ML and MAP, and neither is shown."});
    }
    return steps;
}

std::string exportCalculationLatex(const Scene& scene, Cache& cache) {
    // Wider matrices would not fit the text width of an article.
    constexpr int maxSize = 5;
    std::string latex = "% Needs \\usepackage{amsmath}.\n";
    for (const CalculationStep& step :
         listCalculationSteps(resolveHyperparameters(scene, cache), cache, maxSize)) {
        latex += "\n" + convertCaptionToLatex(step.caption) + "\n";
        for (const CalculationFormula& formula : step.formulas) {
            latex += std::format("\\[ {} = {} \\]\n", formula.expression, formula.value);
        }
    }
    return latex;
}

} // namespace basislab
