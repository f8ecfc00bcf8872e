#include "ui/tex/rich_text.h"

#include "ui/tex/formula_spans.h"
#include "ui/tex/paragraph.h"
#include "ui/tex/stored_picture.h"
#include "ui/tex/typeset.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace basislab::tex {

/// The paragraphs, display formulas, pictures and rules of rich text, at their positions.
struct TextLayout {
    struct PositionedParagraph {
        std::unique_ptr<Paragraph> paragraph;
        QPointF topLeft;
    };
    struct DisplayFormula {
        Box box;
        QPointF origin;
        double em;
    };
    struct PositionedPicture {
        QImage image;
        QRectF rect;
        mutable QImage scaledImage; ///< `image` at the resolution at which it was last painted.
    };
    struct ShadedRect {
        QRectF rect;
        double opacity;
    };

    Theme theme;
    QSizeF size;
    QRectF bounds;
    std::vector<PositionedParagraph> paragraphs;
    std::vector<DisplayFormula> displayFormulas;
    std::vector<PositionedPicture> pictures;
    std::vector<ShadedRect> shadedRects;
};

namespace {

/// Compensates for the math font's glyphs being smaller than the UI font's at the same size.
constexpr double mathFontScale = 1.16;
/// The font size, in pixels, at which a picture has its natural size.
constexpr double pictureReferenceFontSize = 15;

double getPixelSize(const QFont& font) {
    return font.pixelSize() > 0 ? font.pixelSize() : QFontInfo(font).pixelSize();
}

QFont makeHeadingFont(QFont font, int headingLevel) {
    constexpr std::array scales{1.4, 1.2, 1.05};
    font.setPixelSize(qRound(getPixelSize(font) * scales.at(std::min(headingLevel, 3) - 1)));
    font.setWeight(QFont::DemiBold);
    return font;
}

bool isOnSeparateLine(const TextSpan& span) {
    return span.type == TextSpan::Type::displayMath || span.type == TextSpan::Type::picture;
}

/// Builds a TextLayout from top to bottom.
class TextFlow {
public:
    TextFlow(const QFont& font, const Theme& theme, double width, Qt::Alignment alignment,
             const PictureOptions& pictureOptions)
        : baseFont_(font), width_(width), alignment_(alignment), pictureOptions_(pictureOptions),
          layout_{theme} {}

    TextLayout layOut(const std::vector<MarkdownBlock>& blocks) &&;

private:
    void addBlock(const MarkdownBlock& block);
    void addSpans(const std::vector<TextSpan>& spans);
    void addListMarker(const QString& marker, std::size_t paragraphIndex, double top);
    void addText(const TextSpan& span);
    void addDisplayFormula(TypesetSpan span);
    void addPicture(const TextSpan& span);
    Paragraph& ensureParagraph();
    void endParagraph();
    /// Ends the paragraph, and returns the rectangle of a centered item of `itemSize` below it.
    QRectF allocateCenteredRect(QSizeF itemSize);
    double getColumnWidth() const { return width_ - indent_; }
    double getMathEm() const { return mathFontScale * getPixelSize(font_); }

    QFont baseFont_;
    QFont font_; ///< The font of the current block.
    double width_;
    Qt::Alignment alignment_;
    const PictureOptions& pictureOptions_;
    TextLayout layout_;
    bool isCentered_ = alignment_.testFlag(Qt::AlignHCenter);
    double indent_ = 0; ///< The left edge of the current block.
    std::unique_ptr<Paragraph> currentParagraph_;
    QRectF bounds_;
    double bottom_ = 0;
    double pendingGap_ = 0; ///< The vertical gap before the next item.
};

TextLayout TextFlow::layOut(const std::vector<MarkdownBlock>& blocks) && {
    for (const MarkdownBlock& block : blocks) {
        const double gap = block.type == MarkdownBlock::Type::heading ? 0.9 : 0.6;
        pendingGap_ =
            bottom_ > 0 ? std::round((block.listMarker.isEmpty() ? gap : 0.35) * getPixelSize(baseFont_)) : 0;
        addBlock(block);
    }
    layout_.size = {std::clamp(isCentered_ ? width_ : bounds_.right(), 0.0, width_), bottom_};
    layout_.bounds = {bounds_.left(), 0, bounds_.width(), bottom_};
    return std::move(layout_);
}

void TextFlow::addBlock(const MarkdownBlock& block) {
    const double fontSize = getPixelSize(baseFont_);
    font_ = block.type == MarkdownBlock::Type::heading ? makeHeadingFont(baseFont_, block.headingLevel)
                                                       : baseFont_;
    const double padding = block.type == MarkdownBlock::Type::code ? std::round(0.4 * fontSize) : 0;
    indent_ = std::min(std::round((1.6 * block.listDepth + 0.9 * block.quoteDepth) * fontSize) + padding,
                       width_ / 2);
    const double top = bottom_ + pendingGap_;
    const std::size_t paragraphIndex = layout_.paragraphs.size();
    pendingGap_ += padding;
    addSpans(block.spans);
    const double thickness = std::max(1.0, std::round(fontSize / 12));
    if (block.type == MarkdownBlock::Type::rule) {
        bottom_ = top + thickness;
        layout_.shadedRects.push_back({{indent_, top, getColumnWidth(), thickness}, 0.4});
        bounds_ |= layout_.shadedRects.back().rect;
    } else if (block.type == MarkdownBlock::Type::code) {
        bottom_ = std::max(bottom_, top) + padding;
        layout_.shadedRects.push_back(
            {QRectF(QPointF(std::max(0.0, indent_ - padding), top), QPointF(width_, bottom_)), 0.1});
        bounds_ |= layout_.shadedRects.back().rect;
    }
    if (!block.listMarker.isEmpty()) {
        addListMarker(block.listMarker, paragraphIndex, top);
    }
    if (block.quoteDepth > 0) {
        layout_.shadedRects.push_back({{0, top, 2 * thickness, bottom_ - top}, 0.4});
    }
}

void TextFlow::addSpans(const std::vector<TextSpan>& spans) {
    static const QRegularExpression leadingNewline("^ *\n?");
    bool isAfterSeparateLine = false;
    for (const TextSpan& sourceSpan : spans) {
        TypesetSpan span = typesetSpan(sourceSpan);
        if (std::exchange(isAfterSeparateLine, isOnSeparateLine(span)) && span.type == TextSpan::Type::text) {
            span.text.remove(0, leadingNewline.match(span.text).capturedLength());
        }
        switch (span.type) {
        case TextSpan::Type::displayMath:
            addDisplayFormula(std::move(span));
            break;
        case TextSpan::Type::inlineMath:
            ensureParagraph().addFormula(std::move(span.segments), getMathEm(), span.source, span.style);
            break;
        case TextSpan::Type::picture:
            addPicture(span);
            break;
        default:
            addText(span);
        }
    }
    endParagraph();
}

/// Adds `marker` to the left of the block that starts at `top`, on the baseline of the paragraph at
/// `paragraphIndex` if that is the block's first item.
void TextFlow::addListMarker(const QString& marker, std::size_t paragraphIndex, double top) {
    const double gap = 0.45 * getPixelSize(baseFont_);
    auto paragraph = std::make_unique<Paragraph>(baseFont_, 1e6);
    paragraph->addText(marker, {}, {});
    paragraph->layOut(Qt::AlignLeft);
    QPointF topLeft(indent_, top);
    if (paragraphIndex < layout_.paragraphs.size() && layout_.paragraphs[paragraphIndex].topLeft.y() <= top) {
        const Paragraph& item = *layout_.paragraphs[paragraphIndex].paragraph;
        topLeft += QPointF(alignment_.testFlag(Qt::AlignHCenter) ? item.bounds().left() : 0,
                           item.getFirstBaseline() - paragraph->getFirstBaseline());
    }
    topLeft.setX(std::max(0.0, topLeft.x() - gap - paragraph->bounds().width()));
    bounds_ |= paragraph->bounds().translated(topLeft);
    bottom_ = std::max(bottom_, top + paragraph->bounds().height());
    layout_.paragraphs.push_back({std::move(paragraph), topLeft});
}

Paragraph& TextFlow::ensureParagraph() {
    if (!currentParagraph_) {
        currentParagraph_ = std::make_unique<Paragraph>(font_, getColumnWidth());
    }
    return *currentParagraph_;
}

void TextFlow::endParagraph() {
    if (currentParagraph_) {
        currentParagraph_->layOut(alignment_);
        const QPointF topLeft(indent_, bottom_ + std::exchange(pendingGap_, 0));
        bounds_ |= currentParagraph_->bounds().translated(topLeft);
        bottom_ = topLeft.y() + currentParagraph_->bounds().height();
        layout_.paragraphs.push_back({std::move(currentParagraph_), topLeft});
    }
}

void TextFlow::addText(const TextSpan& span) {
    const QColor color = span.error.isEmpty() ? QColor() : layout_.theme.getColor(ColorRole::warning);
    const QStringList lines = span.text.split('\n');
    for (qsizetype i = 0; i < lines.size(); ++i) {
        if (!lines[i].isEmpty()) {
            ensureParagraph().addText(lines[i], span.style, color);
        }
        if (i + 1 < lines.size()) {
            ensureParagraph();
            endParagraph();
        }
    }
    if (!span.error.isEmpty()) {
        ensureParagraph().addText(" (" + span.error.simplified() + ")", {.isBold = true}, color);
    }
}

QRectF TextFlow::allocateCenteredRect(QSizeF itemSize) {
    endParagraph();
    const double gap = std::round(0.3 * getMathEm());
    const double top = bottom_ > 0 ? bottom_ + std::max(gap, pendingGap_) : 0;
    const QRectF rect({indent_ + (getColumnWidth() - itemSize.width()) / 2, top}, itemSize);
    pendingGap_ = gap;
    bottom_ = std::ceil(rect.bottom());
    bounds_ |= rect;
    isCentered_ = true;
    return rect;
}

void TextFlow::addDisplayFormula(TypesetSpan span) {
    // Italic letters extend slightly beyond their boxes.
    constexpr double padding = 0.2;
    const double maxWidth = getColumnWidth() / getMathEm() - padding;
    Box box = span.segments.front().width > maxWidth ? breakDisplayFormula(span.formula, maxWidth)
                                                     : std::move(span.segments.front());
    const double paddedWidth = std::max(0.0, box.width) + padding;
    const double em = std::min(getMathEm(), getColumnWidth() / paddedWidth);
    const double ascent = std::ceil((std::max(box.ascent, 0.75) + 0.08) * em);
    const double descent = std::ceil((std::max(box.descent, 0.25) + 0.08) * em);
    const QRectF rect = allocateCenteredRect({paddedWidth * em, ascent + descent});
    const QPointF origin(rect.center().x() - box.width * em / 2, rect.top() + ascent);
    layout_.displayFormulas.push_back({std::move(box), origin, em});
}

void TextFlow::addPicture(const TextSpan& span) {
    const auto entry = pictureOptions_.pictures.find(span.source.toStdString());
    if (entry == pictureOptions_.pictures.end()) {
        addText({.text = span.text, .error = QString("the lesson has no picture “%1”").arg(span.source)});
        return;
    }
    const QImage image = decodeStoredPicture(entry->second);
    if (image.isNull()) {
        addText({.text = span.text, .error = QString("the picture “%1” is damaged").arg(span.source)});
        return;
    }
    const double scale =
        std::min({getPixelSize(baseFont_) / pictureReferenceFontSize, getColumnWidth() / image.width(),
                  pictureOptions_.maxHeight / image.height()});
    layout_.pictures.push_back({.image = image, .rect = allocateCenteredRect(QSizeF(image.size()) * scale)});
}

void paintPicture(QPainter& painter, const TextLayout::PositionedPicture& picture, QPointF offset) {
    // QPainter's bilinear filter aliases when it reduces an image, whereas QImage::scaled averages areas.
    const QSize deviceSize = painter.deviceTransform().mapRect(picture.rect).size().toSize();
    const bool isReduced = painter.paintEngine()->type() == QPaintEngine::Raster && !deviceSize.isEmpty() &&
                           deviceSize.width() < picture.image.width();
    if (isReduced && picture.scaledImage.size() != deviceSize) {
        picture.scaledImage =
            picture.image.scaled(deviceSize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
    painter.drawImage(QRectF((picture.rect.topLeft() + offset).toPoint(), picture.rect.size()),
                      isReduced ? picture.scaledImage : picture.image);
}

} // namespace
} // namespace basislab::tex

namespace basislab {

RichText::RichText(const QString& source, const QFont& font, const Theme& theme, double width,
                   Qt::Alignment alignment, const PictureOptions& pictureOptions) {
    tex::TextFlow flow(font, theme, std::clamp(width, 1.0, 1e6), alignment, pictureOptions);
    layout_ = std::make_shared<const tex::TextLayout>(std::move(flow).layOut(parseMarkdown(source)));
}

QSizeF RichText::size() const {
    return layout_->size;
}

QRectF RichText::bounds() const {
    return layout_->bounds;
}

void RichText::paint(QPainter& painter, QPointF topLeft, const QColor& defaultColor) const {
    painter.save();
    for (const auto& shadedRect : layout_->shadedRects) {
        painter.fillRect(shadedRect.rect.translated(topLeft),
                         layout_->theme.getTint(ColorRole::muted, shadedRect.opacity));
    }
    for (const auto& entry : layout_->paragraphs) {
        entry.paragraph->paint(painter, topLeft + entry.topLeft, defaultColor, layout_->theme);
    }
    for (const auto& display : layout_->displayFormulas) {
        display.box.paint(painter, topLeft + display.origin, display.em, defaultColor, layout_->theme);
    }
    for (const auto& picture : layout_->pictures) {
        tex::paintPicture(painter, picture, topLeft);
    }
    painter.restore();
}

std::optional<BoldText> RichText::findBoldTextAt(QPointF position) const {
    for (const auto& entry : layout_->paragraphs) {
        if (std::optional<BoldText> boldText = entry.paragraph->findBoldTextAt(position - entry.topLeft)) {
            boldText->rect.translate(entry.topLeft);
            return boldText;
        }
    }
    return std::nullopt;
}

} // namespace basislab
