#pragma once

#include "ui/plotting/plot_scales.h"
#include "ui/plotting/text_layer.h"

#include <qcustomplot.h>

namespace basislab {

/// A QCPAxis that displays a figure's `Axis`, with as many ticks as fit.
class FigureAxis : public QCPAxis {
public:
    FigureAxis(QCPAxisRect* parent, AxisType type);

    /// Displays `axis`, choosing ticks for an axis that is about `length` pixels long.
    void setAxis(const Axis& axis, int length, const Theme& theme, bool isCompact);
    const Axis& axis() const { return axis_; }
    PixelScale getPixelScale() const { return {*this, axis_.scale}; }
    /// The maximum distance in pixels that a tick label extends past an end of the axis.
    int overhang() const { return overhang_; }

    /// Returns the row below the tick labels of a horizontal axis, which contains the title.
    QRectF getTitleRowRect() const;
    /// Returns the axis title, at the outer edge of the axis rect. Valid only after layout.
    TextLayer layOutTitle(const Theme& theme) const;
    /// Returns the tick labels that QCustomPlot draws. Valid only after layout.
    TextLayer layOutTickLabels() const;

private:
    void chooseTicks(int length);
    ShapedText shapeTitle(int length, QFont font) const;

    Axis axis_;
    std::optional<ShapedText> title_;
    bool isTitleRotated_ = false;
    int overhang_ = 0;
};

} // namespace basislab
