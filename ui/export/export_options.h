#pragma once

#include "core/scene/lesson.h"
#include "core/scene/sweep_plan.h"
#include "ui/session/redaction.h"
#include "ui/views/view.h"

#include <QSize>

#include <array>

namespace basislab {

/// Overrides of an axis's label and range.
struct AxisOverride {
    std::optional<std::string> label;
    std::optional<Interval> limits;

    bool isSet() const { return label || limits; }
};

/// The title, axis overrides, font size and optional marks of an exported figure.
struct ExportAnnotations {
    std::string title;
    AxisOverride x;
    AxisOverride y;
    double fontPointSize = 0; ///< If 0, the font size is derived from the image size.
    bool hasSettingsLine = false;
    bool marksCurrentValue = false;
    bool marksBestValue = false;
};

/// Parses `text` as "LOW,HIGH". Throws InputError if it has another format, or LOW is not below HIGH.
Interval parseLimits(const std::string& text);

constexpr Interval fontPointSizeLimits{4, 72};

/// The content and appearance of an export.
struct ExportOptions {
    const View* view = nullptr; ///< The view to export, or null for the whole tab.
    std::optional<SweepPlan> sweep;
    QSize size{1280, 800};
    double scale = 1; ///< Pixels per unit of `size`. Also scales text and lines.
    bool hasLegend = true;
    bool isTransparent = false;
    double framesPerSecond = 0; ///< If 0, the frame rate is derived from the frame count.
    ExportAnnotations annotations;
    LessonPlayback lesson; ///< The lesson that the scene is a step of, if any.
    Redaction redaction;   ///< What an open question hides.
    /// If set, an image shows the current step of this playback as a slide, with its title and text.
    std::optional<LessonPlayback> slideStep;

    /// Throws InputError if the size, scale or font size is out of range, or a label has invalid TeX.
    void validate() const;
};

struct SizePreset {
    const char* name;
    const char* label;
    QSize size;
    double scale;
};

constexpr std::array<SizePreset, 2> sizePresets{
    {{"slide", "Slide, 16:9", {1280, 720}, 2}, {"column", "Paper column, 3.5 in", {336, 252}, 4}}};

} // namespace basislab
