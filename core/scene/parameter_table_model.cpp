#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/scene/method_visibility.h"
#include "core/scene/parameter_builder.h"
#include "core/scene/swept_settings.h"

#include <cmath>
#include <format>

namespace basislab::rows {
namespace {

bool usesBasisFamily(const Scene& scene) {
    return scene.model.featureSettings.terms.empty();
}

void applyBetaLock(Scene& scene) {
    if (scene.model.lockBeta) {
        scene.stopFollowingEvidence();
    }
    if (scene.model.lockBeta && scene.model.standardize) {
        throw InputError("lock-beta (β = 1/σ²) cannot be on while standardize is on.");
    }
}

void setFollowEvidence(Scene& scene, bool isOn) {
    if (!isOn) {
        scene.stopFollowingEvidence();
        return;
    }
    if (!scene.model.followEvidence) {
        scene.model.lengthScale = scene.model.amplitude = std::nullopt;
    }
    scene.model.followEvidence = true;
    scene.model.lockBeta = false;
    scene.model.generalPrior = {};
}

void setLnLambda(Scene& scene, double value) {
    const double alpha = std::exp(value) * scene.model.beta;
    if (!positiveRange.contains(alpha)) {
        throw InputError(
            std::format("ln-lambda = {} with beta = {} puts alpha = λβ beyond the range of a double.",
                        formatExact(value), formatExact(scene.model.beta)));
    }
    scene.model.alpha = alpha;
}

Gaussian getPriorGaussian(const Data& data, const Model& model) {
    return model.getPrior().toGaussian(makeFeatureMap(data, model).size());
}

/// Builds a parameter of the general prior for the displayed pair of weights.
ParameterBuilder makePriorParameter(const std::string& key, const std::string& label, const std::string& help,
                                    const std::function<double(const Gaussian&, int, int)>& getValue,
                                    const std::function<void(Gaussian&, int, int, double)>& assignValue) {
    const auto readValue = [getValue](const Scene& scene) {
        return getValue(getPriorGaussian(scene.data, scene.model), scene.getWeightPair().first,
                        scene.getWeightPair().second);
    };
    const auto writeValue = [assignValue](Scene& scene, double value) {
        Gaussian prior = getPriorGaussian(scene.data, scene.model);
        assignValue(prior, scene.getWeightPair().first, scene.getWeightPair().second, value);
        scene.model.generalPrior = std::move(prior);
        scene.stopFollowingEvidence();
    };
    return ParameterBuilder(ParameterGroup::generalPrior, key, label, help)
        .bindDerived<double>(readValue, writeValue)
        .markOnDemand();
}

} // namespace

ParameterList makeModelParameters() {
    constexpr auto model = ParameterGroup::model;
    return {
        ParameterBuilder(model, "fit", "Fit", "The fitting method. Choosing one hides the other fits.")
            .bindDerived<std::string>(
                bindPart(&Model::selectedMethod),
                [](Scene& scene, const std::string& key) { showOnlyMethod(scene, getFitMethod(key)); })
            .withChoices(makeChoices(getFitMethods(), &FitMethod::key, &FitMethod::label))
            .markOnDemand(),
        ParameterBuilder(model, "basis", "Basis",
                         "The family of basis functions. The model is a linear combination of them. Formula: "
                         "y(x) = Σ wⱼ φⱼ(x).")
            .bindField(&Model::basisKind, makeChoices(basisFamilies, &BasisFamily::name, &BasisFamily::label))
            .runAfterSet([](Scene& scene) { scene.model.featureSettings.terms.clear(); })
            .withCondition(usesBasisFamily),
        ParameterBuilder(
            model, "terms", "Terms",
            "Your own basis functions, as formulas separated by semicolons or line breaks: a; b^2; a*b; "
            "cos(x/j) for j=1..M. x1, x2, … are the inputs by position. The intercept is added.")
            .bindField(&FeatureSettings::terms),
        ParameterBuilder(model, "order", "Order M",
                         "The order, also called the degree of a polynomial. The model has M basis functions "
                         "besides the constant, and so M + 1 weights.")
            .bindField(&Model::order)
            .withFullSlider({0, maxOrder})
            .withCondition([](const Scene& scene) {
                return usesBasisFamily(scene) || scene.getFeatureMap().getLayout()->dependsOnOrder;
            }),
        ParameterBuilder(
            model, "width", "Width s",
            "The width of each Gaussian or sigmoid, in units of x. Auto is a tenth of the domain.")
            .bindField(&Model::width)
            .withLimits(positiveRange)
            .withSlider(logarithmic,
                        [](const Scene& scene) { return getLengthSliderRange(scene.data.domain); })
            .withAutomaticValue([](const Scene& scene) { return resolveLength(scene.data.domain, {}); })
            .withCondition([](const Scene& scene) {
                return usesBasisFamily(scene) && getBasisFamily(scene.model.basisKind).hasWidth;
            }),
        ParameterBuilder(model, "interactions", "Interactions",
                         "The polynomial has every product of the inputs of total degree up to M.")
            .bindField(&FeatureSettings::hasInteractions)
            .withCondition([](const Scene& scene) {
                return scene.data.hasSeveralInputs() && scene.model.basisKind == BasisKind::polynomial &&
                       usesBasisFamily(scene);
            }),
        ParameterBuilder(model, "standardize", "Standardize x and t",
                         "The model is fitted with x scaled to [0, 1], and t scaled to mean 0 and standard "
                         "deviation 1. Results are shown in your units. A course that standardizes the "
                         "features means Scale features instead.")
            .bindField(&Model::standardize)
            .runAfterSet(
                [](Scene& scene) { scene.model.lockBeta = scene.model.lockBeta && !scene.model.standardize; })
            .markRescalesNoise()
            .markAdvanced(),
        ParameterBuilder(model, "intercept", "Intercept",
                         "The intercept w₀ can be penalized like the other weights, be free of the prior and "
                         "the penalty, or be omitted.")
            .bindField(&FeatureSettings::intercept,
                       {{"penalized", "Penalized"}, {"free", "Free"}, {"none", "None"}})
            .markAdvanced(),
        ParameterBuilder(model, "scale-features", "Scale features",
                         "Centre each feature, and divide it by its standard deviation over the training "
                         "points, computed with N (population) or N − 1 (sample).")
            .bindField(&FeatureSettings::scaling,
                       {{"off", "Off"}, {"population", "Population (N)"}, {"sample", "Sample (N − 1)"}})
            .markAdvanced(),
    };
}

ParameterList makePriorParameters() {
    constexpr auto prior = ParameterGroup::prior;
    return {
        ParameterBuilder(prior, "alpha", "Prior precision α",
                         "The inverse variance of the prior. A larger α shrinks the weights more strongly "
                         "toward zero. Formula: w ~ N(0, I/α).")
            .bindField(&Model::alpha)
            .withLimits(positiveRange)
            .withSlider(logarithmic, {1e-16, 1e6})
            .runBeforeSet(&Scene::stopFollowingEvidence),
        ParameterBuilder(prior, "beta", "Noise precision β",
                         "The inverse variance of the noise that the model assumes. A larger β gives the "
                         "data more influence relative to the prior. Formula: t ~ N(y(x), 1/β).")
            .bindField(&Model::beta)
            .withLimits(positiveRange)
            .withSlider(logarithmic, {1e-2, 1e6})
            .runAfterSet([](Scene& scene) { scene.model.lockBeta = false; })
            .runBeforeSet(&Scene::stopFollowingEvidence),
        ParameterBuilder(prior, "lock-beta", "Lock β to 1/σ²",
                         "Sets the noise precision β of the model to its true value, 1/σ².")
            .bindField(&Model::lockBeta)
            .runAfterSet(applyBetaLock)
            .withCondition(
                [](const Scene& scene) { return scene.data.hasTruth() && !scene.model.standardize; }),
        ParameterBuilder(prior, "ln-lambda", "Penalty ln λ",
                         "The logarithm of the regularization coefficient. A larger λ penalizes large "
                         "weights more, which usually gives a smoother fit. Changing it changes α. "
                         "Formula: λ = α/β.")
            .bindDerived<double>(bindPart(&Model::getLnLambda), setLnLambda)
            .withLimits({-700, 700})
            .withSlider(linear, getLnLambdaSliderRange)
            .withStep(0.1)
            .runBeforeSet(&Scene::stopFollowingEvidence),
        ParameterBuilder(prior, "follow-evidence", "Tune by the evidence",
                         "Each fit selects its hyperparameters, such as α and β, by maximizing the evidence "
                         "of its training points. Setting α or β yourself turns this off.")
            .bindAccessors<bool>(bindPart(&Model::followEvidence), setFollowEvidence)
            .withCondition(
                [](const Scene& scene) { return scene.model.followEvidence || !scene.data.hasTruth(); }),
    };
}

ParameterList makeGeneralPriorParameters() {
    // A free intercept has no prior.
    static constexpr auto hasPrior = [](const Scene& scene, int j) {
        return j > 0 || scene.model.featureSettings.intercept != Intercept::free;
    };
    const auto hasXPrior = [](const Scene& scene) { return hasPrior(scene, scene.getWeightPair().first); };
    const auto hasYPrior = [](const Scene& scene) {
        return scene.getWeightCount() > 1 && hasPrior(scene, scene.getWeightPair().second);
    };
    const auto hasJointPrior = [=](const Scene& scene) { return hasXPrior(scene) && hasYPrior(scene); };
    const auto getIndexRange = [](const Scene& scene) { return Interval{0, scene.getWeightCount() - 1.0}; };
    const auto hasMultiplePairs = [](const Scene& scene) { return scene.getWeightCount() > 2; };
    constexpr Interval meanRange{-1e50, 1e50};
    constexpr Interval stdDevRange{1e-50, 1e50};
    return {
        ParameterBuilder(ParameterGroup::generalPrior, "weight-across", "Horizontal weight",
                         "The index of the weight on the horizontal axis of weight space.")
            .bindField(&Display::xWeightIndex)
            .withLimits({0, maxWeightCount - 1})
            .withSlider(linear, getIndexRange)
            .withCondition(hasMultiplePairs)
            .markOnDemand(),
        ParameterBuilder(ParameterGroup::generalPrior, "weight-up", "Vertical weight",
                         "The index of the weight on the vertical axis of weight space.")
            .bindField(&Display::yWeightIndex)
            .withLimits({0, maxWeightCount - 1})
            .withSlider(linear, getIndexRange)
            .withCondition(hasMultiplePairs)
            .markOnDemand(),
        makePriorParameter(
            "prior-mean-across", "Horiz. prior mean",
            "The prior mean of the weight on the horizontal axis. Formula: w ~ N(m₀, S₀).",
            [](const Gaussian& g, int i, int) { return g.mean(i); },
            [](Gaussian& g, int i, int, double v) { g.mean(i) = v; })
            .withLimits(meanRange)
            .withCondition(hasXPrior),
        makePriorParameter(
            "prior-mean-up", "Vert. prior mean",
            "The prior mean of the weight on the vertical axis. Formula: w ~ N(m₀, S₀).",
            [](const Gaussian& g, int, int j) { return g.mean(j); },
            [](Gaussian& g, int, int j, double v) { g.mean(j) = v; })
            .withLimits(meanRange)
            .withCondition(hasYPrior),
        makePriorParameter(
            "prior-sd-across", "Horiz. prior sd",
            "The prior standard deviation of the weight on the horizontal axis. Formula: w ~ N(m₀, S₀).",
            [](const Gaussian& g, int i, int) { return g.getStdDev(i); },
            [](Gaussian& g, int i, int, double v) { g.setStdDev(i, v); })
            .withLimits(stdDevRange)
            .withSlider(logarithmic, {0.01, 100})
            .withCondition(hasXPrior),
        makePriorParameter(
            "prior-sd-up", "Vert. prior sd",
            "The prior standard deviation of the weight on the vertical axis. Formula: w ~ N(m₀, S₀).",
            [](const Gaussian& g, int, int j) { return g.getStdDev(j); },
            [](Gaussian& g, int, int j, double v) { g.setStdDev(j, v); })
            .withLimits(stdDevRange)
            .withSlider(logarithmic, {0.01, 100})
            .withCondition(hasYPrior),
        makePriorParameter(
            "prior-correlation", "Prior correlation",
            "The correlation of the two weights under the prior. Formula: w ~ N(m₀, S₀).",
            &Gaussian::getCorrelation,
            [](Gaussian& g, int i, int j, double v) {
                if (i == j) {
                    throw InputError(
                        "prior-correlation needs two weights, so order must be at least 1, not 0.");
                }
                g.setCorrelation(i, j, v);
            })
            .withLimits({-0.999, 0.999})
            .withSlider(linear, {-0.99, 0.99})
            .withStep(0.01)
            .withCondition(hasJointPrior),
    };
}

} // namespace basislab::rows
