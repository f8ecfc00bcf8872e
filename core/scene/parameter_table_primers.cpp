#include "core/scene/parameter_builder.h"

namespace basislab::rows {
namespace {

template <class Field>
ParameterBuilder makePrimerSlider(const char* key, const char* label, const char* help,
                                  Field PrimerSettings::* field, Interval limits,
                                  SliderScale scale = linear) {
    return ParameterBuilder(ParameterGroup::primer, key, label, help)
        .bindField(field)
        .withFullSlider(limits, scale)
        .markOnDemand();
}

ParameterBuilder makeProbability(const char* key, const char* label, const char* help,
                                 double PrimerSettings::* field) {
    return makePrimerSlider(key, label, help, field, {0.01, 0.99}).withStep(0.01);
}

ParameterBuilder makeStdDev(const char* key, const char* label, const char* help,
                            double PrimerSettings::* field) {
    return makePrimerSlider(key, label, help, field, {0.2, 3}).withStep(0.05);
}

} // namespace

ParameterList makePrimerParameters() {
    return {
        makeProbability("ill-share", "Fraction who are ill",
                        "The prior probability of the illness, also called its prevalence. Formula: p(ill).",
                        &PrimerSettings::prevalence),
        makeProbability(
            "detection-rate", "Positive if ill",
            "The true positive rate of the test, also called its sensitivity. Formula: p(positive | ill).",
            &PrimerSettings::truePositiveRate),
        makeProbability("false-alarm-rate", "Positive if well",
                        "The false positive rate of the test. Formula: p(positive | well).",
                        &PrimerSettings::falsePositiveRate),
        ParameterBuilder(ParameterGroup::primer, "given", "Given",
                         "The event on which the probabilities are conditioned. The outcomes that it "
                         "excludes are drawn faintly.")
            .bindField(&PrimerSettings::screeningCondition,
                       {{"nothing", "Nothing"}, {"ill", "Ill"}, {"positive", "Positive"}})
            .markOnDemand(),
        makePrimerSlider("gaussian-mean", "Mean μ",
                         "The mean of the Gaussian, at which its density is highest.",
                         &PrimerSettings::gaussianMean, {-3, 3})
            .withStep(0.05),
        makeStdDev("gaussian-sd", "Std. deviation σ",
                   "The standard deviation of the Gaussian along the horizontal axis.",
                   &PrimerSettings::gaussianStdDev),
        makeStdDev("gaussian-sd-up", "Std. deviation of x₂",
                   "The standard deviation of the Gaussian along the vertical axis.",
                   &PrimerSettings::secondStdDev),
        makePrimerSlider("gaussian-correlation", "Correlation ρ", "The linear correlation of x₁ and x₂.",
                         &PrimerSettings::correlation, {-0.95, 0.95})
            .withStep(0.05),
        makePrimerSlider("sample-size", "Sample size N",
                         "The number of points that are sampled from a hidden Gaussian. Their likelihood is "
                         "computed under the Gaussian that you set.",
                         &PrimerSettings::sampleSize, {0, 200}, SliderScale::count),
        makePrimerSlider("flips", "Flips N", "The number of coin flips.", &PrimerSettings::flipCount,
                         {0, 1000}, SliderScale::count),
        makePrimerSlider("heads-chance", "True μ",
                         "The true probability of heads, which the model does not know.",
                         &PrimerSettings::headsProbability, {0, 1})
            .withStep(0.01),
        makePrimerSlider("prior-heads", "Prior heads a",
                         "The parameter a of the prior, which can be read as an effective number of earlier "
                         "heads. Formula: Beta(a, b).",
                         &PrimerSettings::priorHeads, {1, 100}, logarithmic),
        makePrimerSlider("prior-tails", "Prior tails b",
                         "The parameter b of the prior, which can be read as an effective number of earlier "
                         "tails. Formula: Beta(a, b).",
                         &PrimerSettings::priorTails, {1, 100}, logarithmic),
        makeProbability("class-prior", "Prior of class 2",
                        "The prior probability of the second class. Formula: p(C₂).",
                        &PrimerSettings::classPrior),
        makePrimerSlider(
            "separation", "Separation",
            "The distance between the means of the two classes, in standard deviations of the first class.",
            &PrimerSettings::separation, {0, 6})
            .withStep(0.05),
        makePrimerSlider("spread-ratio", "Sd of class 2",
                         "The standard deviation of the second class. That of the first class is 1.",
                         &PrimerSettings::stdDevRatio, {0.25, 4}, logarithmic),
        ParameterBuilder(ParameterGroup::primer, "decision-stage", "Stage",
                         "The factor of Bayes' theorem that is plotted for the two classes.")
            .bindField(&PrimerSettings::decisionStage, {{"prior", "Priors"},
                                                        {"likelihood", "Likelihoods"},
                                                        {"posterior", "Posteriors"},
                                                        {"decision", "Decision"}})
            .markOnDemand(),
        makePrimerSlider("inputs", "Inputs D", "The number of input variables of the polynomial.",
                         &PrimerSettings::inputCount, {1, 100}),
    };
}

} // namespace basislab::rows
