#include "ui/plotting/figure_axis.h"

#include "ui/plotting/tickers.h"

#include <algorithm>

namespace basislab {
namespace {

/// Returns whether `label` is a symbol such as t or w₁, which is italic and never rotated.
bool isSymbol(const QString& label) {
    return !label.isEmpty() && label.size() <= 3 &&
           std::none_of(label.begin() + 1, label.end(), [](QChar c) { return c.isLetter(); });
}

bool needsScaleSuffix(const Axis& axis) {
    const QString label = QString::fromStdString(axis.label);
    return axis.scale != AxisScale::linear && !label.contains("log scale") && !label.contains("logarithmic");
}

} // namespace

FigureAxis::FigureAxis(QCPAxisRect* parent, AxisType type) : QCPAxis(parent, type) {
    setLayer("axes");
    grid()->setVisible(true);
    grid()->setLayer("grid");
    grid()->setZeroLinePen(Qt::NoPen);
    setTickPen(Qt::NoPen);
    setSubTicks(false);
}

void FigureAxis::setAxis(const Axis& axis, int length, const Theme& theme, bool isCompact) {
    const bool isHorizontal = orientation() == Qt::Horizontal;
    axis_ = axis;
    // QCPAxis's setters ignore ranges beyond 10²⁵⁰, which the error of an ill-conditioned fit can exceed.
    mScaleType = axis.scale == AxisScale::logarithmic ? stLogarithmic : stLinear;
    mRange = getCoordinateRange(axis);
    setBasePen(
        QPen(theme.getTint(ColorRole::muted, theme.colorScheme == ColorScheme::highContrast ? 1 : 0.35), 1));
    setTickLabelFont(disableShaping(theme.makePlotFont(isCompact ? 11 : 12)));
    setTickLabelColor(theme.getColor(ColorRole::muted));
    setTickLabelPadding(theme.toPixels(5));
    grid()->setPen(QPen(theme.getColor(ColorRole::grid), 1));
    chooseTicks(length);

    // QCustomPlot would rotate a symbol, so it only reserves space for the title; see `layOutTitle`.
    const QFont font = theme.makePlotFont(isCompact ? 12 : 14);
    const QString label = sanitizeLine(axis.label);
    const bool isTypeset = axis.isTexLabelAllowed && containsTex(label);
    title_ = isTypeset ? ShapedText::fromRichText(label + (needsScaleSuffix(axis) ? " (log scale)" : ""),
                                                  font, theme, QSizeF(length, 3 * font.pixelSize()))
                       : shapeTitle(length, font);
    const bool isShort = isTypeset ? title_->width() < 1.6 * font.pixelSize() : isSymbol(title_->toString());
    isTitleRotated_ = !isHorizontal && !isShort;
    const int gap = isTitleRotated_ && !isTypeset ? 3 : 6;
    setPadding(qCeil(isHorizontal || isTitleRotated_ ? title_->height() : title_->width()) +
               theme.toPixels(isHorizontal ? 0 : gap));
}

ShapedText FigureAxis::shapeTitle(int length, QFont font) const {
    const QString label = sanitizeLine(axis_.label);
    // Returns `title` in at most two lines, if it fits. A horizontal axis has no height for a second line.
    const auto wrapTitle = [&](const QString& title) -> std::optional<ShapedText> {
        const auto isWordTooLong = [&](const QString& word) {
            return ShapedText(word, font).width() > length;
        };
        const ShapedText wrappedTitle(title, font, length);
        const bool fits = orientation() == Qt::Vertical &&
                          wrappedTitle.height() < 2.5 * QFontMetricsF(font).height() &&
                          std::ranges::none_of(title.split(' '), isWordTooLong);
        return fits ? std::optional(wrappedTitle) : std::nullopt;
    };
    if (!needsScaleSuffix(axis_)) {
        font.setItalic(isSymbol(label));
        // If `label` does not fit, its trailing symbol is more informative than an elided prefix.
        const QString symbol = label.section(' ', -1);
        if (font.italic() || (isSymbol(symbol) && ShapedText(label, font).width() > length)) {
            return {symbol, font};
        }
        return wrapTitle(label).value_or(ShapedText::fromElidedText(label, font, length));
    }
    ShapedText fullTitle(label.isEmpty() ? "Log scale" : label + " (log scale)", font);
    if (fullTitle.width() <= length) {
        return fullTitle;
    }
    const QString shortSuffix = " (log)";
    const QString elidedLabel =
        ShapedText::fromElidedText(label, font, length - ShapedText(shortSuffix, font).width()).toString();
    return wrapTitle(label + shortSuffix).value_or(ShapedText(elidedLabel + shortSuffix, font));
}

void FigureAxis::chooseTicks(int length) {
    const QFontMetrics metrics(tickLabelFont());
    const bool isHorizontal = orientation() == Qt::Horizontal;
    const bool hasExplicitTicks = !axis_.ticks.empty();
    const double pitch = metrics.height() * (hasExplicitTicks ? 1.1 : 2.3);
    const int maxTickCount = hasExplicitTicks || axis_.hasIntegerTicks ? 32 : 6;
    // Labels on a horizontal axis need more spacing than those on a vertical axis.
    const double spacingFactor = isHorizontal && !hasExplicitTicks && !axis_.hasIntegerTicks ? 1.6 : 1;
    int tickCount = std::clamp(static_cast<int>(length / (pitch * spacingFactor)), 2, maxTickCount);
    for (;; tickCount = tickCount * 4 / 5) {
        const std::vector<Tick> ticks = computeTicks(axis_, tickCount);
        bool hasOverlap = false;
        double previousEnd = -HUGE_VAL;
        overhang_ = 0;
        for (const Tick& tick : ticks) {
            const int extent = isHorizontal ? metrics.horizontalAdvance(QString::fromStdString(tick.text))
                                            : metrics.height();
            const double tickPosition = length * axis_.toFraction(tick.value);
            hasOverlap = hasOverlap || tickPosition - extent / 2.0 < previousEnd;
            previousEnd = tickPosition + extent / 2.0 + metrics.height() * (isHorizontal ? 0.55 : 0.1);
            overhang_ = std::max(overhang_, extent / 2 + 1);
        }
        if (!hasOverlap || tickCount == 1) {
            setTicker(makeTicker(axis_, tickCount));
            return;
        }
    }
}

QRectF FigureAxis::getTitleRowRect() const {
    const QRect innerBounds = axisRect()->rect();
    return QRect(innerBounds.left(), innerBounds.bottom() + 1 + mCachedMargin - padding(),
                 innerBounds.width(), padding());
}

TextLayer FigureAxis::layOutTitle(const Theme& theme) const {
    const QRect outerBounds = axisRect()->outerRect();
    const QRect innerBounds = axisRect()->rect();
    const QColor color = theme.getColor(ColorRole::text);
    TextLayer textLayer;
    if (orientation() == Qt::Horizontal) {
        textLayer.addText(*title_, getTitleRowRect(), Qt::AlignHCenter, color);
        return textLayer;
    }
    QRectF box({}, isTitleRotated_ ? title_->size().transposed() : title_->size());
    box.moveCenter(innerBounds.center());
    box.moveLeft(std::max(outerBounds.left() + 1, innerBounds.left() - mCachedMargin));
    if (title_->height() > 0) {
        textLayer.texts.push_back({*title_, box, color, Qt::AlignHCenter, isTitleRotated_});
    }
    return textLayer;
}

TextLayer FigureAxis::layOutTickLabels() const {
    const QRect innerBounds = axisRect()->rect();
    TextLayer textLayer;
    for (qsizetype i = 0; i < mTickVectorLabels.size(); ++i) {
        const ShapedText text(mTickVectorLabels[i], tickLabelFont());
        const double tickPosition = coordToPixel(mTickVector[i]);
        if (orientation() == Qt::Horizontal) {
            textLayer.addText(text, QRectF(tickPosition, innerBounds.bottom() + tickLabelPadding(), 0, 0),
                              Qt::AlignHCenter, tickLabelColor());
        } else {
            textLayer.addText(text, QRectF(innerBounds.left() - tickLabelPadding(), tickPosition, 0, 0),
                              Qt::AlignRight | Qt::AlignVCenter, tickLabelColor());
        }
    }
    return textLayer;
}

} // namespace basislab
