#include "ui/plotting/legend.h"

#include "ui/plotting/canvas.h"
#include "ui/plotting/shaped_text.h"

#include <array>
#include <cmath>

namespace basislab {
namespace {

constexpr std::array<Legend::Metrics, 3> legendMetrics{
    {{13, 26, 10, 19, 6}, {12, 24, 7, 15, 4}, {11, 18, 5, 14, 3}}};

std::optional<Marker> getSwatchMarker(Swatch swatch) {
    switch (swatch) {
    case Swatch::ring:
        return Marker::ring;
    case Swatch::disc:
        return Marker::disc;
    case Swatch::diamond:
        return Marker::diamond;
    case Swatch::cross:
        return Marker::cross;
    default:
        return std::nullopt;
    }
}

} // namespace

Legend::Legend(const std::vector<LegendEntry>& entries, const QRectF& availableRect, const Theme& theme,
               bool isInteractive)
    : theme_(theme), isInteractive_(isInteractive) {
    for (const LegendEntry& entry : entries) {
        if (entry.isOn || isInteractive) {
            items_.push_back({entry, {}});
        }
    }
    // Select the largest metrics at which all entries fit in one row.
    const bool isCompact =
        availableRect.width() < 460 * theme.scale || availableRect.height() < 300 * theme.scale;
    for (const Metrics& metrics : std::span(legendMetrics).last(isCompact ? 1 : legendMetrics.size())) {
        metrics_ = {metrics.fontSize, metrics.height * theme.scale * std::sqrt(theme.plotTextScale),
                    metrics.padding * theme.scale, metrics.swatchWidth * theme.scale,
                    metrics.gap * theme.scale};
        layOutItems(availableRect);
        if (bottom_ - availableRect.top() < 1.5 * metrics_.height) {
            break;
        }
    }
    // If the legend exceeds a quarter of the height, omit entries that are off. The menu has the same
    // toggles.
    if (bottom_ - availableRect.top() > 0.25 * availableRect.height()) {
        std::erase_if(items_, [](const Item& item) { return !item.entry.isOn; });
        layOutItems(availableRect);
    }
}

void Legend::layOutItems(const QRectF& availableRect) {
    const QFont font = theme_.makePlotFont(metrics_.fontSize);
    QPointF cursor = availableRect.topLeft();
    bottom_ = availableRect.top();
    for (Item& item : items_) {
        const double width = ShapedText(sanitizeLine(item.entry.label), font).getAdvance() +
                             metrics_.swatchWidth + metrics_.gap + 2 * metrics_.padding;
        if (cursor.x() > availableRect.left() && cursor.x() + width > availableRect.right()) {
            cursor = {availableRect.left(), cursor.y() + metrics_.height + metrics_.gap * 0.7};
        }
        item.rect = QRectF(cursor, QSizeF(std::min(width, availableRect.width()), metrics_.height)).toRect();
        cursor.rx() += width + metrics_.gap;
        bottom_ = item.rect.bottom();
    }
}

const LegendEntry* Legend::findEntry(QPointF position) const {
    const auto it =
        std::ranges::find_if(items_, [&](const Item& item) { return item.rect.contains(position); });
    return it == items_.end() ? nullptr : &it->entry;
}

QRectF Legend::findEntryRect(std::string_view toggleKey) const {
    const auto it =
        std::ranges::find_if(items_, [&](const Item& item) { return item.entry.toggleKey == toggleKey; });
    return it == items_.end() ? QRectF() : it->rect;
}

void Legend::paintSwatch(QPainter& painter, const LegendEntry& entry, const QRectF& rect) const {
    Theme swatchTheme = theme_;
    swatchTheme.strokeScale = 1;
    const Canvas canvas(painter, rect, swatchTheme);
    Pen pen = entry.pen;
    pen.width = std::min(pen.width, metrics_.fontSize / 5);
    pen.opacity = entry.isOn ? std::max(pen.opacity, entry.swatch == Swatch::patch ? 0.1 : 0.45) : 0.3;
    pen.colorRole = entry.isOn ? pen.colorRole : ColorRole::muted;
    pen.hueIndex = entry.isOn ? pen.hueIndex : -1;
    const double centerY = rect.center().y();
    if (entry.swatch == Swatch::patch) {
        const double halfHeight = 0.2 * rect.height();
        painter.fillRect(QRectF(rect.left(), centerY - halfHeight, rect.width(), 2 * halfHeight),
                         theme_.getColor(pen));
    } else if (entry.swatch == Swatch::line) {
        canvas.drawPolyline({{rect.left() + 1, centerY}, {rect.right() - 1, centerY}}, pen);
    }
    if (const auto marker = getSwatchMarker(entry.swatch)) {
        canvas.drawMarker(rect.center(), *marker, metrics_.fontSize - 4, theme_.getColor(pen));
    }
}

void Legend::paint(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [entry, rect] : items_) {
        if (isInteractive_ && !entry.toggleKey.empty()) {
            painter.setPen(QPen(theme_.getBorderColor(), 1));
            painter.setBrush(entry.isOn ? theme_.getTint(ColorRole::muted, 0.08)
                                        : theme_.getColor(ColorRole::background));
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), rect.height() / 2,
                                    rect.height() / 2);
        }
        const QRectF swatchRect(rect.left() + metrics_.padding, rect.top(), metrics_.swatchWidth,
                                rect.height());
        paintSwatch(painter, entry, swatchRect);
    }
    layOutLabels().paint(painter, theme_);
}

TextLayer Legend::layOutLabels() const {
    const QFont font = theme_.makePlotFont(metrics_.fontSize);
    TextLayer textLayer;
    for (const auto& [entry, rect] : items_) {
        const QRectF availableRect =
            rect.adjusted(metrics_.padding + metrics_.swatchWidth + metrics_.gap, 0, 0, 0);
        textLayer.addText(ShapedText::fromElidedText(sanitizeLine(entry.label), font, availableRect.width()),
                          availableRect, Qt::AlignVCenter,
                          theme_.getColor(entry.isOn ? ColorRole::text : ColorRole::muted));
    }
    return textLayer;
}

} // namespace basislab
