#pragma once

#include "ui/figure/figure.h"
#include "ui/plotting/text_layer.h"

class QPainter;

namespace basislab {

/// A figure's legend, wrapped into rows. In the window, entries that toggle a layer are drawn as buttons.
class Legend {
public:
    struct Metrics {
        double fontSize;
        double height;
        double padding;
        double swatchWidth;
        double gap;
    };

    Legend() = default;
    /// If `isInteractive` is false, entries that are off are omitted.
    Legend(const std::vector<LegendEntry>& entries, const QRectF& availableRect, const Theme& theme,
           bool isInteractive);

    double bottom() const { return bottom_; }
    const LegendEntry* findEntry(QPointF position) const;
    /// Returns the rectangle of the entry for `toggleKey`, or an empty one if there is none.
    QRectF findEntryRect(std::string_view toggleKey) const;
    void paint(QPainter& painter) const;
    /// Returns the entries' labels, which `paint` also draws.
    TextLayer layOutLabels() const;

private:
    struct Item {
        LegendEntry entry;
        QRectF rect;
    };

    void layOutItems(const QRectF& availableRect);
    void paintSwatch(QPainter& painter, const LegendEntry& entry, const QRectF& rect) const;

    std::vector<Item> items_;
    Theme theme_;
    bool isInteractive_ = false;
    Metrics metrics_{};
    double bottom_ = 0;
};

} // namespace basislab
