#pragma once

// The layout and speech of rich text, whose syntax is described in core/io/text/markdown.h. Plain text must
// pass through escapeMarkdown first. Functions that typeset or produce speech are for the GUI thread only.

#include "core/base/shared.h"
#include "ui/style/theme.h"

#include <QRectF>
#include <QStringList>

#include <map>
#include <memory>
#include <optional>
#include <string>

class QPainter;

namespace basislab {

namespace tex {
struct TextLayout;
} // namespace tex

struct PictureOptions {
    std::map<std::string, Shared<std::string>> pictures; ///< As in Lesson::pictures.
    double maxHeight = 1e6;                              ///< A taller picture is scaled down.

    bool operator==(const PictureOptions&) const = default;
};

/// A run of bold text, such as a glossary term.
struct BoldText {
    QString text; ///< The whole run. A formula in it is given as its source, with the delimiters.
    QRectF rect;  ///< The part of the run that is on one line.
};

/// Rich text that is laid out on construction. Text wraps, and a formula wider than `width` breaks at its
/// relations and operators, or else is scaled down.
/// Invalid TeX is shown as source, followed by its error message.
class RichText {
public:
    RichText(const QString& source, const QFont& font, const Theme& theme, double width,
             Qt::Alignment alignment = Qt::AlignLeft, const PictureOptions& pictureOptions = {});

    /// Returns the occupied size, which is at most `width` wide. Centered content occupies the full width.
    QSizeF size() const;
    /// Returns the bounding rectangle of the content.
    QRectF bounds() const;
    /// Paints the content at `topLeft` in `defaultColor`, except where \color sets another color.
    void paint(QPainter& painter, QPointF topLeft, const QColor& defaultColor) const;
    /// Returns the bold text at `position`, which is relative to the top left corner.
    std::optional<BoldText> findBoldTextAt(QPointF position) const;

private:
    std::shared_ptr<const tex::TextLayout> layout_;
};

/// Returns `source` as text for a screen reader.
QString richTextToSpeech(const QString& source);
/// Returns the first TeX error in `source`, or an empty string.
QString findTexError(const QString& source);
/// Like findTexError, but callable on any thread. It does no layout, so it cannot detect an oversized
/// formula.
QString findTexSyntaxError(const QString& source);
/// Returns true if the basic text `label` appears to contain a formula: true for "Area (m$^2$)", and false
/// for "Cost ($) per $100".
bool containsTex(const QString& label);
/// Returns a message that lists the characters of the rich `texts` for which no font has a glyph, or an empty
/// string. For the GUI thread only.
QString describeMissingGlyphs(const QStringList& texts);
/// Returns rich text that shows `formula` inline in `colorRole`, which must have a TeX color name.
QString makeColoredFormula(const QString& formula, ColorRole colorRole);

} // namespace basislab
