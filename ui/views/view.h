#pragma once

#include "core/base/time_slice.h"
#include "core/scene/parameter.h"
#include "core/scene/swept_settings.h"
#include "ui/figure/figure.h"

#include <array>
#include <cmath>
#include <cstdint>

namespace basislab {

struct ViewRequest {
    const Scene& scene;
    Cache& cache;       ///< Must outlive the figure.
    double width = 800; ///< The entire figure's width in logical pixels, the unit of pens and text.
    double height = 500;
    double pixelRatio = 1; ///< Device pixels per logical pixel.
    HoverState hoverState; ///< Set only for views with `dependsOnHover`.
    /// If set, a slow analysis returns partial results when the time slice expires.
    TimeSlice* timeSlice = nullptr;

    ViewRequest withScene(const Scene& other) const {
        return {other, cache, width, height, pixelRatio, hoverState, timeSlice};
    }

    /// Returns whether the results are partial, so that the analysis resumes in the next time slice.
    bool isUnfinished() const { return timeSlice != nullptr && timeSlice->hasRemainingWork; }

    /// Returns whether the panel is small enough to need short labels and thin marks.
    bool isCompact() const { return width < 620 || height < 300; }
    Viewport computeViewport(const Plot& plot) const {
        // Round up to a multiple of 32, so that most resize steps do not resample the curves.
        const auto toDevicePixels = [this](double length) {
            return 32 * std::ceil(length / 32) * pixelRatio;
        };
        return {plot.x.range, plot.y.range, toDevicePixels(width), toDevicePixels(height)};
    }
};

/// The fit methods whose settings affect a view.
enum class MethodScope : std::uint8_t {
    none,
    linear,  ///< ML and MAP.
    enabled, ///< Every enabled method.
    selected,
    scored ///< The selected method and the methods from `listScoredMethods`.
};

enum class ViewAvailability : std::uint8_t {
    inMenus,
    byName, ///< Not in menus, because another view's switch shows the same figure.
    inLessons
};

/// The views that the window or an export treats differently from the others.
enum class ViewRole : std::uint8_t {
    other,
    pointTable,   ///< The panel shows the editable point table instead of a plot.
    coefficients, ///< The panel has a button that copies the table.
    calculation,  ///< The LaTeX export holds its steps.
    surface       ///< It appears when a second input is added, which must not reorder the sidebar.
};

/// The submenu of the view menu that lists a view.
enum class ViewTopic : std::uint8_t {
    data,
    leastSquares,
    validation,
    biasVariance,
    regularization,
    bayesian
};

struct ViewTopicInfo {
    ViewTopic topic;
    std::string_view title;
};

/// In the order of the view menu.
inline constexpr std::array<ViewTopicInfo, 6> viewTopics{{
    {.topic = ViewTopic::data, .title = "Data and fit"},
    {.topic = ViewTopic::leastSquares, .title = "Least squares"},
    {.topic = ViewTopic::validation, .title = "Model selection"},
    {.topic = ViewTopic::biasVariance, .title = "Bias and variance"},
    {.topic = ViewTopic::regularization, .title = "Regularization"},
    {.topic = ViewTopic::bayesian, .title = "Bayesian regression"},
}};

/// A stateless function from a scene to a figure, with its metadata. It contains no numerical algorithms.
struct View {
    std::string name;
    std::string title;
    std::function<Figure(const ViewRequest&)> buildFigure;
    ViewTopic topic = ViewTopic::data;
    MethodScope methodScope = MethodScope::linear;
    /// Keys of the view's parameters and commands, listed first in the sidebar.
    std::vector<std::string> controlKeys;
    /// Keys of other parameters that affect the view, except data and fit settings.
    std::vector<std::string> dependencyKeys;
    int columnSpan = 1;          ///< The view's relative width in a row.
    bool dependsOnHover = false; ///< Rebuilt when the hovered x changes.
    ViewAvailability availability = ViewAvailability::inMenus;
    const SweptSetting* sweptSetting = nullptr; ///< Set if the view always sweeps the same setting.
    /// The view sweeps the setting that the scene selects, rather than `sweptSetting`.
    bool sweepsChosenSetting = false;
    /// The view uses another method if `sweptSetting` does not apply to the selected method.
    bool substitutesMethod = false;
    bool comparesModels = false; ///< The view shows the scene's compared models.
    /// The exported columns contain weights, so `makeFigure` appends a "standardized" column if applicable.
    bool exportsWeights = false;
    ViewRole role = ViewRole::other;

    /// Returns the setting that `scene` selects if `sweepsChosenSetting`, otherwise `sweptSetting`, which may
    /// be null.
    const SweptSetting* findSweptSetting(const Scene& scene) const;

    /// Returns whether changing `parameter` can change this view's figure.
    bool dependsOn(const Parameter& parameter, const Scene& scene) const;

    /// Calls `buildFigure` with the scene's automatic hyperparameters resolved. Converts a NoDataError to a
    /// figure that shows its message.
    Figure makeFigure(const ViewRequest& request) const;
    /// Calls `makeFigure`, and converts an InputError to a figure that shows its message.
    Figure makeFigureOrMessage(const ViewRequest& request) const;
};

const std::vector<View>& getViews();

/// Returns the views that menus list under `topic`.
std::vector<const View*> listMenuViews(ViewTopic topic);

/// Throws InputError if no view is named `name`.
const View& findView(std::string_view name);

/// Calls findView() for each of `names`.
std::vector<const View*> findViews(const KeyList& names);

/// Returns the views of the upper and lower rows of `display`.
std::vector<const View*> getSceneViews(const Display& display);

} // namespace basislab
