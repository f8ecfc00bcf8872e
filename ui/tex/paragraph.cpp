#include "ui/tex/paragraph.h"

#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace basislab::tex {
namespace {

constexpr QChar placeholderCharacter = QChar::Nbsp;
constexpr QChar zeroWidthSpace(0x200b);

bool hasRightToLeft(const QString& text) {
    return std::ranges::any_of(
        text, [](QChar c) { return c.direction() == QChar::DirR || c.direction() == QChar::DirAL; });
}

Box concatenateBoxes(const std::vector<Box>& segments) {
    Box result;
    for (const Box& segment : segments) {
        result.append(segment);
    }
    return result;
}

} // namespace

Paragraph::Paragraph(const QFont& font, double width) : font_(font), width_(width) {}

void Paragraph::addText(const QString& text, TextStyle style, const QColor& color) {
    QTextCharFormat format;
    if (style.isItalic) {
        format.setFontItalic(true);
    }
    if (style.isCode) {
        format.setFontFamilies({"DejaVu Sans Mono"});
    }
    if (style.isBold) {
        format.setFontWeight(std::max(QFont::DemiBold, font_.weight()));
    }
    if (color.isValid()) {
        format.setForeground(color);
    }
    if (!format.isEmpty()) {
        formats_.append({static_cast<int>(text_.size()), static_cast<int>(text.size()), format});
    }
    text_ += text;
    if (style.isBold && !color.isValid()) {
        addBoldRange(text_.size() - text.size(), text);
    }
    hasRightToLeft_ = hasRightToLeft_ || hasRightToLeft(text);
}

void Paragraph::addBoldRange(qsizetype start, const QString& source) {
    if (boldRanges_.empty() || boldRanges_.back().end != start) {
        boldRanges_.push_back({.start = static_cast<int>(start)});
    }
    boldRanges_.back().end = static_cast<int>(text_.size());
    boldRanges_.back().source += source;
}

void Paragraph::addFormula(std::vector<Box> segments, double em, const QString& source, TextStyle style) {
    const qsizetype start = text_.size();
    // A formula narrower than `width_` / 3 is joined into one segment for legibility. So is any formula in
    // right-to-left text, where its segments would be reversed.
    if (Box joinedBox = concatenateBoxes(segments); joinedBox.width * em < width_ / 3 || hasRightToLeft_) {
        segments = {std::move(joinedBox)};
    }
    // Reserves space for a trailing comma or period.
    const double availableWidth = std::max(width_ - em / 2, width_ / 2);
    const double maxSegmentWidth = std::ranges::max(segments, {}, &Box::width).width;
    const double scaledEm = maxSegmentWidth * em > availableWidth ? availableWidth / maxSegmentWidth : em;
    for (Box& segment : segments) {
        if (&segment != &segments.front()) {
            text_ += zeroWidthSpace;
        }
        addInlineFormula(std::move(segment), scaledEm);
    }
    if (style.isBold) {
        addBoldRange(start, source);
    }
}

void Paragraph::addInlineFormula(Box box, double em) {
    const int position = static_cast<int>(text_.size());
    QTextCharFormat format;
    format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
    format.setFontLetterSpacing(std::max(0.0, box.width) * em -
                                QFontMetricsF(font_).horizontalAdvance(placeholderCharacter));
    formats_.append({position, 1, format});
    text_ += placeholderCharacter;
    formulas_.push_back({std::move(box), em, position});
}

/// Disables shaping for symbols such as = and (, since it substitutes glyphs without a code point, which
/// cannot be copied from a PDF. Skips right-to-left text, which needs shaping to mirror brackets.
void Paragraph::disableSymbolShaping() {
    if (hasRightToLeft_) {
        return;
    }
    QTextCharFormat unshapedFormat;
    unshapedFormat.setFontStyleStrategy(disableShaping(font_).styleStrategy());
    for (int i = 0; i < text_.size(); ++i) {
        const QChar c = text_[i];
        const bool isSymbol =
            c.category() == QChar::Symbol_Math || (c.isPunct() && !QStringView(u".,'’").contains(c));
        if (isSymbol || (c == 'x' && i > 0 && text_[i - 1].isDigit())) {
            formats_.append({i, 1, unshapedFormat});
        }
    }
}

void Paragraph::layOut(Qt::Alignment alignment) {
    disableSymbolShaping();
    QTextOption option(alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(text_.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
    layout_.setText(text_);
    layout_.setFont(font_);
    layout_.setTextOption(option);
    layout_.setFormats(formats_);
    layout_.setCacheEnabled(true);
    layout_.beginLayout();
    double bottom = 0;
    auto nextFormula = formulas_.begin();
    for (QTextLine line = layout_.createLine(); line.isValid(); line = layout_.createLine()) {
        line.setLineWidth(width_);
        double ascent = line.ascent();
        double descent = line.descent();
        for (; nextFormula != formulas_.end() && nextFormula->position < line.textStart() + line.textLength();
             ++nextFormula) {
            constexpr double padding = 0.07;
            ascent = std::max(ascent, (nextFormula->box.ascent + padding) * nextFormula->em);
            descent = std::max(descent, (nextFormula->box.descent + padding) * nextFormula->em);
        }
        const double baseline = std::round(bottom + ascent);
        line.setPosition({0, baseline - line.ascent()});
        bottom = baseline + descent;
        bounds_ |= line.naturalTextRect();
    }
    layout_.endLayout();
    bounds_.setTop(0);
    bounds_.setBottom(std::ceil(bottom));
}

double Paragraph::getFirstBaseline() const {
    return layout_.lineAt(0).y() + layout_.lineAt(0).ascent();
}

std::optional<BoldText> Paragraph::findBoldTextAt(QPointF position) const {
    for (const BoldRange& range : boldRanges_) {
        const int lastLineIndex = layout_.lineForTextPosition(range.end - 1).lineNumber();
        for (int i = layout_.lineForTextPosition(range.start).lineNumber(); i <= lastLineIndex; ++i) {
            const QTextLine line = layout_.lineAt(i);
            const int lineEnd = line.textStart() + line.textLength();
            const QRectF rect =
                QRectF(QPointF(line.cursorToX(std::max(range.start, line.textStart())), line.y()),
                       QPointF(line.cursorToX(std::min(range.end, lineEnd)), line.y() + line.height()))
                    .normalized();
            if (rect.contains(position)) {
                return BoldText{range.source, rect};
            }
        }
    }
    return std::nullopt;
}

QPointF Paragraph::locateFormula(const InlineFormula& formula) const {
    const QTextLine line = layout_.lineForTextPosition(formula.position);
    const double leadingX = line.cursorToX(formula.position, QTextLine::Leading);
    const double left = hasRightToLeft_
                            ? std::min(leadingX, line.cursorToX(formula.position, QTextLine::Trailing))
                            : leadingX;
    return {left, line.y() + line.ascent()};
}

void Paragraph::paintTextAsOutlines(QPainter& painter, QPointF topLeft, const QColor& defaultColor) const {
    QPainterPath outlines;
    outlines.setFillRule(Qt::WindingFill);
    for (const QGlyphRun& run : layout_.glyphRuns()) {
        const QList<quint32> glyphs = run.glyphIndexes();
        const QList<QPointF> positions = run.positions();
        for (qsizetype i = 0; i < glyphs.size(); ++i) {
            outlines.addPath(run.rawFont().pathForGlyph(glyphs[i]).translated(topLeft + positions[i]));
        }
    }
    painter.fillPath(outlines, defaultColor);
}

void Paragraph::paint(QPainter& painter, QPointF topLeft, const QColor& defaultColor,
                      const Theme& theme) const {
    // An SVG viewer may substitute a wider font, whose text would overlap the formulas. So the visible text
    // is painted as outlines, with a transparent copy for searching and selecting.
    const bool needsOutlines = !formulas_.empty() && painter.paintEngine()->type() == QPaintEngine::SVG;
    if (needsOutlines) {
        paintTextAsOutlines(painter, topLeft, defaultColor);
    }
    painter.setPen(needsOutlines ? QColor(Qt::transparent) : defaultColor);
    // The SVG writer takes the font family from the painter.
    painter.setFont(font_);
    layout_.draw(&painter, topLeft);
    for (const InlineFormula& formula : formulas_) {
        formula.box.paint(painter, topLeft + locateFormula(formula), formula.em, defaultColor, theme);
    }
}

} // namespace basislab::tex
