#include "core/analysis/curve_sampling.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace basislab {
namespace {

constexpr double initialStepPixels = 8;
constexpr double minStepPixels = 0.1;
constexpr double maxErrorPixels = 0.1;

struct CurveSample {
    double x;
    const double* y; ///< One value per curve.
    bool isNew;
};

/// Bisects the segments next to each sample at which a curve has too much curvature, or becomes non-finite.
class AdaptiveSampler {
public:
    AdaptiveSampler(const UnivariateCurves& curves, const Viewport& viewport, const Values& x)
        : curves_(curves), yRange_(viewport.y), pixelsPerX_(viewport.width / viewport.x.length()),
          pixelsPerY_(viewport.height / viewport.y.length()) {
        Values pendingX = x;
        while (!pendingX.empty()) {
            addSamples(pendingX);
            pendingX = findMidpoints();
        }
    }

    SampledCurves getCurves() const {
        SampledCurves result{{}, Eigen::MatrixXd(samples_.size(), curveCount())};
        for (const CurveSample& sample : samples_) {
            result.y.row(std::ssize(result.x)) = Eigen::RowVectorXd::Map(sample.y, curveCount());
            result.x.push_back(sample.x);
        }
        return result;
    }

private:
    Eigen::Index curveCount() const { return valueBatches_.front().rows(); }

    void addSamples(const Values& x) {
        const Eigen::MatrixXd& values = valueBatches_.emplace_back(curves_(x).transpose());
        const auto previousCount = std::ssize(samples_);
        std::ranges::for_each(samples_, [](CurveSample& sample) { sample.isNew = false; });
        for (Eigen::Index i = 0; i < values.cols(); ++i) {
            samples_.push_back({x[i], values.col(i).data(), true});
        }
        std::ranges::inplace_merge(samples_, samples_.begin() + previousCount,
                                   [](const CurveSample& a, const CurveSample& b) { return a.x < b.x; });
    }

    bool exceedsTolerance(const CurveSample& previousSample, const CurveSample& currentSample,
                          const CurveSample& nextSample) const {
        const double chordWidth = (nextSample.x - previousSample.x) * pixelsPerX_;
        const double fraction = (currentSample.x - previousSample.x) / (nextSample.x - previousSample.x);
        for (Eigen::Index k = 0; k < curveCount(); ++k) {
            // For a parabola, the distance of the sample from its neighbors' chord is four times the error of
            // either segment.
            const double deltaY = nextSample.y[k] - previousSample.y[k];
            const double chordDeviation =
                std::abs(currentSample.y[k] - previousSample.y[k] - fraction * deltaY);
            if (std::pow(chordDeviation * pixelsPerY_ * chordWidth, 2) <=
                16 * maxErrorPixels * maxErrorPixels *
                    (chordWidth * chordWidth + std::pow(deltaY * pixelsPerY_, 2))) {
                continue;
            }
            const auto [low, high] = std::minmax({previousSample.y[k], currentSample.y[k], nextSample.y[k]});
            const bool isOutOfView =
                low - chordDeviation > yRange_.high || high + chordDeviation < yRange_.low;
            if (!isOutOfView && (std::isfinite(previousSample.y[k]) || std::isfinite(currentSample.y[k]) ||
                                 std::isfinite(nextSample.y[k]))) {
                return true;
            }
        }
        return false;
    }

    Values findMidpoints() const {
        Values midpoints;
        bool wasInaccurate = false;
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const CurveSample& previousSample = samples_[i - 1];
            const CurveSample& currentSample = samples_[i];
            const bool isInaccurate =
                i + 1 < samples_.size() &&
                (previousSample.isNew || currentSample.isNew || samples_[i + 1].isNew) &&
                exceedsTolerance(previousSample, currentSample, samples_[i + 1]);
            const double midpoint = (previousSample.x + currentSample.x) / 2;
            if ((std::exchange(wasInaccurate, isInaccurate) || isInaccurate) &&
                (currentSample.x - previousSample.x) * pixelsPerX_ > minStepPixels &&
                previousSample.x < midpoint && midpoint < currentSample.x) {
                midpoints.push_back(midpoint);
            }
        }
        return midpoints;
    }

    const UnivariateCurves& curves_;
    Interval yRange_;
    double pixelsPerX_;
    double pixelsPerY_;
    std::deque<Eigen::MatrixXd> valueBatches_; ///< Each matrix has a column for each sample.
    std::vector<CurveSample> samples_;         ///< Sorted by ascending `x`.
};

} // namespace

SampledCurves sampleCurves(const UnivariateCurves& curves, Interval span, const Viewport& viewport,
                           std::span<const double> breakpoints) {
    const double pixelWidth = viewport.width * span.length() / viewport.x.length();
    Values x =
        makeLinearGrid(span, static_cast<int>(std::clamp(pixelWidth / initialStepPixels, 64.0, 2000.0)));
    std::ranges::copy_if(breakpoints, std::back_inserter(x),
                         [&](double position) { return span.contains(position); });
    std::ranges::sort(x);
    x.erase(std::ranges::unique(x).begin(), x.end());
    return AdaptiveSampler(curves, viewport, x).getCurves();
}

} // namespace basislab
