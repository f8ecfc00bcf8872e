#include "ui/plotting/shaped_text.h"

#include "core/io/text/markdown_escapes.h"

#include "ui/style/theme.h"

#include <QCache>
#include <QCoreApplication>
#include <QPaintEngine>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <utility>

namespace basislab {
namespace {

constexpr double unboundedLineWidth = 1e7;

/// Returns the offset within `freeSpace` that `alignment` selects along one dimension.
double computeAlignmentOffset(double freeSpace, Qt::Alignment alignment, Qt::AlignmentFlag centerFlag,
                              Qt::AlignmentFlag endFlag) {
    if (alignment.testFlag(centerFlag)) {
        return freeSpace / 2;
    }
    return alignment.testFlag(endFlag) ? freeSpace : 0;
}

/// Returns whether `text` has combining marks or a script such as Arabic, which require shaping.
bool needsShaping(const QString& text) {
    return std::ranges::any_of(text,
                               [](QChar c) { return c.isMark() || c.script() > QChar::Script_Cyrillic; });
}

/// Paints `line` unshaped, scaled to its shaped width. Shaping replaces signs such as = and ± with glyphs
/// that have no character mapping, so they could not be copied from a PDF.
void paintCopyableLine(QPainter& painter, const QTextLayout& layout, const QTextLine& line, QPointF corner) {
    const QString text = layout.text().mid(line.textStart(), line.textLength()).remove(QChar::LineSeparator);
    QTextLayout unshapedLayout(text, disableShaping(layout.font()));
    unshapedLayout.beginLayout();
    QTextLine unshapedLine = unshapedLayout.createLine();
    unshapedLine.setLineWidth(unboundedLineWidth);
    unshapedLayout.endLayout();
    if (unshapedLine.horizontalAdvance() > 0) {
        painter.save();
        painter.translate(corner + QPointF(0, line.y() + line.ascent() - unshapedLine.ascent()));
        painter.scale(line.horizontalAdvance() / unshapedLine.horizontalAdvance(), 1);
        unshapedLine.draw(&painter, {});
        painter.restore();
    }
}

} // namespace

struct ShapedText::LayoutData {
    LayoutData(const QString& text, const QFont& font, double width)
        : layout(QString(text).replace('\n', QChar::LineSeparator), font) {
        const double leading = QFontMetricsF(font).leading();
        layout.setCacheEnabled(true);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            line.setPosition({0, line.lineNumber() == 0 ? 0 : std::ceil(size.height() + leading)});
            size = {std::max(size.width(), line.naturalTextWidth()),
                    line.y() + line.ascent() + line.descent()};
        }
        layout.endLayout();
    }

    /// Returns the unwrapped layout of `text`. It is cached, because each layout of a plot shapes the same
    /// labels.
    static std::shared_ptr<const LayoutData> getUnwrapped(const QString& text, const QFont& font) {
        using LayoutCache = QCache<std::pair<QString, QFont>, std::shared_ptr<const LayoutData>>;
        constexpr qsizetype maxCharacterCount = 10'000;
        // The application destroys the cache, because fonts must not outlive it.
        static LayoutCache* cache = nullptr;
        if (cache == nullptr) {
            cache = new LayoutCache(maxCharacterCount);
            qAddPostRoutine([] { delete std::exchange(cache, nullptr); });
        }
        if (const auto* cachedLayout = cache->object({text, font})) {
            return *cachedLayout;
        }
        auto layoutData = std::make_shared<const LayoutData>(text, font, unboundedLineWidth);
        cache->insert({text, font}, new std::shared_ptr(layoutData), text.size() + 1);
        return layoutData;
    }

    QTextLayout layout;
    QSizeF size{0, 0};
};

ShapedText::ShapedText(const QString& text, const QFont& font, std::optional<double> width)
    : layoutData_(LayoutData::getUnwrapped(text, font)) {
    if (width && size().width() > *width) {
        layoutData_ = std::make_shared<const LayoutData>(text, font, std::max(*width, 0.0));
    }
}

ShapedText ShapedText::fromElidedText(const QString& text, const QFont& font, double width) {
    const ShapedText fullText(text, font);
    return fullText.size().width() <= width
               ? fullText
               : ShapedText(QFontMetricsF(font).elidedText(text, Qt::ElideRight, width - 1), font);
}

ShapedText ShapedText::fromRichText(const QString& source, QFont font, const Theme& theme, QSizeF maxSize) {
    ShapedText text(source, font);
    do {
        text.richText_.emplace(basicTextToMarkdown(source), font, theme, maxSize.width(), Qt::AlignHCenter);
        font.setPixelSize(std::max(1, font.pixelSize() * 9 / 10));
    } while (text.height() > maxSize.height() && font.pixelSize() > 1);
    return text;
}

bool ShapedText::operator==(const ShapedText& other) const {
    return toString() == other.toString() && size() == other.size() &&
           layoutData_->layout.font() == other.layoutData_->layout.font();
}

QString ShapedText::toString() const {
    return layoutData_->layout.text();
}

QSizeF ShapedText::size() const {
    return richText_ ? richText_->bounds().size() : layoutData_->size;
}

double ShapedText::getAdvance() const {
    return richText_ ? width() : layoutData_->layout.lineAt(0).horizontalAdvance();
}

QRectF ShapedText::computeAlignedRect(const QRectF& availableRect, Qt::Alignment alignment) const {
    const QSizeF freeSpace = availableRect.size() - size();
    return {
        availableRect.topLeft() +
            QPointF(computeAlignmentOffset(freeSpace.width(), alignment, Qt::AlignHCenter, Qt::AlignRight),
                    computeAlignmentOffset(freeSpace.height(), alignment, Qt::AlignVCenter, Qt::AlignBottom)),
        size()};
}

void ShapedText::paint(QPainter& painter, const QRectF& availableRect, Qt::Alignment alignment) const {
    if (richText_) {
        richText_->paint(
            painter, computeAlignedRect(availableRect, alignment).topLeft() - richText_->bounds().topLeft(),
            painter.pen().color());
        return;
    }
    const double top = computeAlignedRect(availableRect, alignment).top();
    // Vector devices record the painter's current font.
    painter.setFont(layoutData_->layout.font());
    for (int i = 0; i < layoutData_->layout.lineCount(); ++i) {
        const QTextLine line = layoutData_->layout.lineAt(i);
        const double freeSpace = availableRect.width() - line.horizontalAdvance();
        const QPointF corner(availableRect.left() + computeAlignmentOffset(freeSpace, alignment,
                                                                           Qt::AlignHCenter, Qt::AlignRight),
                             top);
        if (painter.paintEngine()->type() == QPaintEngine::Pdf && !needsShaping(toString())) {
            paintCopyableLine(painter, layoutData_->layout, line, corner);
        } else {
            line.draw(&painter, corner);
        }
    }
}

} // namespace basislab
