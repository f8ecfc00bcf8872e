#pragma once

#include "ui/plotting/figure_plot.h"

namespace basislab::testing {

/// Returns a message for each text or button of `plot` that extends outside the figure, is elided, or
/// overlaps another text or button.
inline QStringList findTextLayoutErrors(const FigurePlot& plot) {
    const TextLayer textLayer = plot.collectTextLayers();
    std::vector<std::pair<QString, QRectF>> boxes;
    for (const PositionedText& positionedText : textLayer.texts) {
        // A line's bounding box is taller than its glyphs.
        const double verticalInset =
            positionedText.isRotated ? 0 : std::min(0.12 * positionedText.box.height(), 3.0);
        boxes.emplace_back(positionedText.text.toString(),
                           positionedText.box.adjusted(0.5, verticalInset, -0.5, -verticalInset));
    }
    for (const ButtonGeometry& button : textLayer.buttons) {
        if (!button.isTransparent) {
            boxes.emplace_back(button.description, button.box);
        }
    }
    QStringList errors;
    for (auto it = boxes.begin(); it != boxes.end(); ++it) {
        if (!QRectF(plot.currentLayout().area).contains(it->second) || it->first.contains(u'…')) {
            errors << "cut off: " + it->first;
        }
        for (auto other = boxes.begin(); other != it; ++other) {
            if (it->second.intersects(other->second)) {
                errors << it->first + " overlaps " + other->first;
            }
        }
    }
    return errors;
}

} // namespace basislab::testing
