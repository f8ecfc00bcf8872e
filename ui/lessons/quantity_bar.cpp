#include "ui/lessons/quantity_bar.h"

#include <QPainter>

namespace basislab {
namespace {

constexpr int rowHeight = 24;

} // namespace

QuantityBar::QuantityBar(const Appearance& appearance) : appearance_(appearance) {
    setObjectName("numbers");
    setAccessibleName("Numbers");
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&appearance, &Appearance::changed, this, &QuantityBar::updateHeight);
    updateHeight();
    hide();
}

void QuantityBar::updateHeight() {
    const int rowCount = appearance_.isCompact() ? static_cast<int>(entries_.size()) : 1;
    setFixedHeight(rowCount * appearance_.theme().toPixels(rowHeight));
}

void QuantityBar::setEntries(const std::vector<Entry>& entries) {
    if (entries == entries_) {
        return;
    }
    entries_ = entries;
    setVisible(!entries.empty());
    updateHeight();
    QStringList descriptions;
    for (const Entry& entry : entries) {
        descriptions << entry.name + " " + entry.value;
    }
    setAccessibleDescription(descriptions.join(", "));
    update();
}

void QuantityBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = appearance_.theme();
    const QFont nameFont = theme.makeFont(14);
    const QFont valueFont = disableShaping(theme.makeFont(17, QFont::DemiBold));
    const double valueWidth = theme.toPixels(86);
    const auto measureNameWidth = [&](const Entry& entry) {
        return QFontMetricsF(nameFont).horizontalAdvance(entry.name) + theme.toPixels(7);
    };
    double requiredWidth = 0;
    for (const Entry& entry : entries_) {
        const double entryWidth = measureNameWidth(entry) + valueWidth;
        requiredWidth =
            appearance_.isCompact() ? std::max(requiredWidth, entryWidth) : requiredWidth + entryWidth;
    }
    QPainter painter(this);
    painter.fillRect(rect(), theme.getColor(ColorRole::background));
    painter.translate(0, theme.toPixels(18));
    const double scaleFactor = std::min(1.0, width() / std::max(requiredWidth, 1.0));
    painter.scale(scaleFactor, scaleFactor);
    for (const Entry& entry : entries_) {
        painter.setFont(nameFont);
        painter.setPen(theme.getColor(ColorRole::muted));
        painter.drawText(QPointF(), entry.name);
        painter.setFont(valueFont);
        painter.setPen(theme.getColor(entry.colorRole));
        painter.drawText(QPointF(measureNameWidth(entry), 0), entry.value);
        painter.translate(appearance_.isCompact() ? QPointF(0, theme.toPixels(rowHeight))
                                                  : QPointF(measureNameWidth(entry) + valueWidth, 0));
    }
}

} // namespace basislab
