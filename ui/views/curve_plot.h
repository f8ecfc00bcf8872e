#pragma once

// Builds a plot of t against x: the axes, the true function, the points and sampled curves. With several
// inputs, x is the input of the scene's slice.

#include "core/analysis/slice.h"
#include "ui/views/view.h"

namespace basislab {

class CurvePlot {
public:
    /// Adds a zoomable plot to `figure`. With several inputs, `referenceFit` adjusts the points to the slice.
    CurvePlot(const ViewRequest& request, Figure& figure, const Ref<FitResult>& referenceFit = nullptr);

    Plot& plot() const { return figure_.plots.at(plotIndex_); }
    /// Returns the x range of the curves: `display.xRange` if set, otherwise the domain and the points'
    /// range.
    Interval span() const { return span_; }
    const Slice& slice() const { return slice_; }

    /// Samples `curves` adaptively, with a larger tolerance if `isLowOpacity`.
    SampledCurves sampleInViewport(const UnivariateCurves& curves, bool isLowOpacity = false) const;
    void addCurves(const std::string& name, const CurveFunction& curves, Pen pen,
                   std::string caption = {}) const;
    void addFit(const std::string& name, const Ref<FitResult>& fit, Pen pen, std::string caption) const;
    /// Adds the band mean ± `sigmaCount` × `component` of `fit`. Does nothing if `fit` has no `predictBand`.
    void
    addPredictiveBand(const std::string& name, const Ref<FitResult>& fit, Pen fillPen, double sigmaCount = 1,
                      Eigen::VectorXd PredictiveBand::* component = &PredictiveBand::predictiveStdDev) const;
    /// Labels the true function's curve. Does nothing unless `addTrueFunction` has drawn it.
    void labelTrueFunction() const;
    /// Marks the prediction of `fit` at `display.predictionX`, if that is set.
    void addPrediction(const FitResult& fit, ColorRole colorRole) const;
    /// Draws the Gaussian density p(t | `x`) of `fit` along the t axis: the predictive density if `fit` has
    /// one, or else the noise density. Returns false, and draws nothing, if the variance is not positive.
    bool addTargetDensity(const FitResult& fit, ColorRole colorRole, double x) const;
    /// Fills between the two columns that `edges` returns.
    void addBand(const std::string& name, const CurveFunction& edges, Pen fillPen) const;
    /// Draws the true function if it exists and its layer is on. The caller adds the legend entry.
    void addTrueFunction() const;
    /// Draws `points` as rings, or as a point cloud if there are more than `maxRingCount`.
    void addPoints(const std::string& name, const Ref<Samples>& points,
                   ColorRole colorRole = ColorRole::text) const;
    /// Returns `points` in the plot's coordinates. `name` distinguishes the point sets in the cache.
    Ref<Samples> adjustPoints(const std::string& name, const Ref<Samples>& points) const;
    /// Draws a line from each of `points` to `fit`, which must be the reference fit if there are several
    /// inputs.
    void addResidualLines(const std::string& name, const Ref<Samples>& points, const FitResult& fit, Pen pen,
                          double tolerance = plotTolerance) const;

    double getScaledRingSize(int pointCount) const;

private:
    /// Returns the samples of `curves`, cached under `name` until `fit`, the slice or the viewport changes.
    Ref<SampledCurves> sampleCached(const std::string& name, const Ref<FitResult>& fit,
                                    const CurveFunction& curves) const;
    void addSampledBand(const std::string& name, const SampledCurves& edges, Pen fillPen) const;

    const ViewRequest& request_;
    Figure& figure_;
    std::size_t plotIndex_;
    Slice slice_;
    Interval span_;
    Values breakpoints_;
};

/// Adds the toggle of the test points to the legend. Returns their color if the layer is on.
std::optional<ColorRole> addTestPointsToggle(Figure& figure, const Scene& scene);

} // namespace basislab
