#pragma once

#include "core/scene/scene.h"

#include <array>
#include <string_view>

namespace basislab {

/// A preset of views and layers for the topic in `question`, with an example scene.
struct Tab {
    std::string_view name;
    std::string_view title;
    std::string_view question;
    std::string_view upperViews; ///< Empty for the Fit tab, whose views depend on the inputs.
    std::string_view lowerViews;
    std::string_view exampleSettings; ///< Space-separated KEY=VALUE pairs.
    bool showsPosteriorSamples = false;
    bool showsValidation = false;
    /// The upper row after the view switch in a panel's title has replaced a view.
    std::string_view alternateUpperViews;

    bool isShown(const Scene& scene) const;
    /// Sets the views and layers of `scene`, preserving its data and model.
    void applyLayout(Scene& scene) const;
    const Scene& getExample() const;
    /// Loads this tab's example if `scene` is an unedited example of any tab; otherwise calls `applyLayout`.
    void activate(Scene& scene) const;
};

inline constexpr std::array<Tab, 7> tabs{{
    {"fit", "Fit", "Which function fits these data points?", "", "", ""},
    {"complexity", "Complexity", "Which model complexity generalizes to new data?", "folds,errors", "picks",
     "fit=ml points=30 spacing=random seed=61 order=9 last-order=10", false, true},
    {"bias-variance", "Bias–variance", "How much of the error is bias, variance and noise?",
     "ensemble,bias-variance", "error-parts", "ensemble-fit=ml order=2 dataset=3 last-order=9"},
    {"compare", "Compare", "Which model has the lowest validation error?", "compare", "",
     "fit=ml points=40 seed=28"},
    {"weight-space", "Weight space", "How does each data point change the posterior of the weights?",
     "data,weight-update", "weight-estimates",
     "truth=line order=1 spacing=random points=20 noise=0.2 alpha=2 beta=25 seen=2 newest-likelihood=on "
     "show-ml=off show-band=off",
     true, false, "data,weight-space"},
    {"penalties", "Penalties", "Why does the lasso set weights to zero?", "lasso-ridge", "penalty-weights",
     "truth=1+0.7*x domain=-1,1 spacing=random points=12 order=1 q=1 ln-lambda=2.5"},
    {"evidence", "Evidence", "Which model has the highest evidence?", "data,evidence-order", "evidence-picks",
     "basis=legendre points=30 seed=1 order=10 alpha=1 show-ml=off", false, false, "data,evidence-map"},
}};

} // namespace basislab
