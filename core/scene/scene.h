#pragma once

#include "core/scene/fit_setup.h"

#include <cstdint>
#include <functional>
#include <tuple>

namespace basislab {

/// The models that are compared with the scene's model.
struct Comparison {
    static constexpr int maxModelCount = 4;

    Shared<std::vector<Model>> comparedModels;
    /// The index at which the scene's model is inserted into `comparedModels` to list all models.
    int selectedModelIndex = 0;
    bool overlay = false;

    bool operator==(const Comparison&) const = default;
};

/// A curve that stays on the plot for comparison with later fits.
struct PinnedCurve {
    std::string label;
    std::string methodKey;
    Samples curve;
    int inputIndex = 0; ///< The input along which `curve` is a slice.

    bool operator==(const PinnedCurve&) const = default;
};

using KeyList = std::vector<std::string>;

enum class ErrorMetric : std::uint8_t { rms, mse, rss, r2 };

/// The display settings.
struct Display {
    KeyList upperViews{"data"};
    KeyList lowerViews{"errors-order", "weights"};
    std::optional<Interval> xRange; ///< Set by zooming.
    std::optional<Interval> tRange;

    bool showTruth = true;
    bool showMl = true;
    bool showMlBand = false;
    bool showMap = true;
    bool showBand = true;
    bool showWideBand = false;
    bool showVarianceComponents = false;
    bool showPosteriorSamples = false;
    bool showResiduals = false;
    bool showBasis = false;
    bool showTestPoints = false;
    bool showWeightedBasis = false;
    bool showTargetDensity = false; ///< Draws p(t|x) along the t axis, at `predictionX`.
    int posteriorSampleCount = 20;
    std::optional<double> predictionX;
    Shared<std::vector<PinnedCurve>> pinnedCurves;
    Shared<Values> manualWeights; ///< The weights of the manual fit; empty if there is none.

    ErrorMetric metric = ErrorMetric::rms;
    double confidenceLevel = 0.95;
    bool showConfidenceInterval = false; ///< Shows the confidence interval of the ML curve.
    int sliceInputIndex = 0;   ///< With several inputs, the index of the input on the horizontal axis.
    int surfaceInputIndex = 1; ///< The index of the input on the vertical axis of the surface.
    /// The fixed value of each input in a slice. An absent or unset entry uses the input's mean or most
    /// frequent level.
    Shared<std::vector<std::optional<double>>> fixedInputValues;

    bool showTraining = true;
    bool showTest = true;
    bool showValidation = false;
    bool showLeaveOneOut = false;
    bool useLogErrorAxis = false;
    std::optional<int> maxPlottedOrder; ///< The maximum of the order axis; automatic if unset.

    std::string sweptSettingName = "auto"; ///< The setting that single-method analyses sweep.
    KeyList extraScoredMethods;            ///< The methods that are scored besides the selected one.
    int selectedFold = 1;
    std::optional<int> visibleFitCount; ///< The number of ensemble fits that are drawn; all if unset.
    int selectedDataset = 0;            ///< One-based; 0 for none.

    int xWeightIndex = 0;
    int yWeightIndex = 1;
    bool showLastPointLikelihood = false;
    double azimuth = 35; ///< `azimuth` and `elevation` are the geometry view's angles, in degrees.
    double elevation = 20;
    double kernelPosition = 0.5; ///< The equivalent kernel's default x, as a fraction of the domain.

    void resetZoom() { xRange = tRange = std::nullopt; }
    void setManualWeight(int j, double value);
    /// Starts the manual fit at zero, and hides the computed fits.
    void startManualFit();

    bool operator==(const Display&) const = default;
};

/// The event on which the screening example conditions its probabilities.
enum class ScreeningCondition : std::uint8_t { none, ill, positive };

/// The factor of Bayes' rule that the two-class primer shows.
enum class DecisionStage : std::uint8_t { prior, likelihood, posterior, decision };

/// The settings of the primers' views.
struct PrimerSettings {
    double prevalence = 0.3;
    double truePositiveRate = 0.8;
    double falsePositiveRate = 0.1;
    ScreeningCondition screeningCondition = ScreeningCondition::none;
    double gaussianMean = 0;
    double gaussianStdDev = 1;
    double secondStdDev = 1;
    double correlation = 0;
    int sampleSize = 0;
    int flipCount = 3;
    double headsProbability = 0.7;
    double priorHeads = 2; ///< The Beta prior's a; `priorTails` is its b.
    double priorTails = 2;
    double classPrior = 0.5;
    double separation = 2;
    double stdDevRatio = 1;
    DecisionStage decisionStage = DecisionStage::decision;
    int inputCount = 2;

    bool operator==(const PrimerSettings&) const = default;
};

/// The hyperparameters that the scene's fits have learned under `followEvidence`.
struct TunedValues {
    double alpha = 0; ///< The linear model's weight precision α.
    double beta = 0;  ///< The linear model's noise precision β.
    /// The β for all fits once `followEvidence` is turned off: that of the main visible fit.
    double sharedBeta = 0;
    /// `lengthScale` and `amplitude` are set if the Gaussian process is enabled.
    std::optional<double> lengthScale;
    std::optional<double> amplitude;

    bool operator==(const TunedValues&) const = default;
};

/// All displayed and saved state, as a value type.
struct Scene {
    Data data;
    Model model;
    ValidationSettings validation;
    Comparison comparison;
    Display display;
    PrimerSettings primers;

    operator DataSplit() const { return {.data = data, .validation = validation}; }
    operator FitSetup() const { return {.data = data, .validation = validation, .model = model}; }

    /// Returns the settings of type `Part`.
    template <class Part, class Self>
    auto& getPart(this Self& self) {
        return std::get<std::conditional_t<std::is_const_v<Self>, const Part&, Part&>>(
            std::tie(self.data, self.model, self.validation, self.comparison, self.display, self.primers,
                     self.model.featureSettings));
    }
    /// Returns the model without the changes of `applyTunedValues`.
    Model getStoredModel() const;
    void setModel(const Model& newModel);
    /// Calls Data::importPoints, and resets all settings that were in the units of the old points.
    void importTable(Dataset points);

    /// Removes the true function, and converts the current points to imported points.
    void removeTruth();
    /// Sets β = 1/σ² in each model that has `lockBeta` set.
    void applyLocks();
    Basis getBasis() const { return makeBasis(data, model); }
    FeatureMap getFeatureMap() const { return makeFeatureMap(data, model); }
    int getWeightCount() const { return getFeatureMap().size(); }
    /// getLengthScale and getAmplitude return the effective value: explicit, tuned, or else the default.
    double getLengthScale() const;
    double getAmplitude() const;
    /// Returns the indices of the two weights in the weight-space view. They differ unless the model has only
    /// one weight.
    std::pair<int, int> getWeightPair() const;

    /// Applies `values` to `model.alpha`, `model.beta`, getLengthScale() and getAmplitude(), for display and
    /// for edits that start from them. Use only on temporary copies: a scene that is stored or saved has no
    /// tuned values.
    void applyTunedValues(const TunedValues& values);
    /// Reverts `applyTunedValues`.
    void clearTunedValues() { setModel(getStoredModel()); }
    /// Turns off `followEvidence`, and stores any applied tuned values as explicit settings.
    void stopFollowingEvidence();

    bool operator==(const Scene&) const = default;

private:
    struct AppliedTuning {
        TunedValues values;
        double storedAlpha;
        double storedBeta;

        bool operator==(const AppliedTuning&) const = default;
    };

    std::optional<AppliedTuning> tuning_;
};

/// Returns a function of a scene that invokes `member` on the part of the scene that declares it.
template <class Member, class Part>
auto bindPart(Member Part::* member) {
    return [member](auto& scene) -> decltype(auto) {
        return std::invoke(member, scene.template getPart<Part>());
    };
}

/// Throws InputError if individually valid settings are inconsistent.
void validateScene(const Scene& scene);

} // namespace basislab
