#include "ui/tex/rich_text.h"

#include "core/io/text/markdown.h"
#include "ui/tex/formula.h"
#include "ui/tex/math_font.h"

#include <QFontMetrics>

#include <set>

namespace basislab {
namespace {

bool needsGlyphCheck(char32_t code) {
    const bool isVariationSelector = code >= 0xfe00 && code <= 0xfe0f;
    const bool isVisible = QChar::isPrint(code) || QChar::category(code) == QChar::Other_PrivateUse ||
                           QChar::category(code) == QChar::Other_NotAssigned;
    return code >= 0x80 && isVisible && !QChar::isSpace(code) && !isVariationSelector;
}

} // namespace

QString describeMissingGlyphs(const QStringList& texts) {
    std::set<char32_t> codes;
    for (const QString& text : texts) {
        for (const TextSpan& span : listTextSpans(text)) {
            for (const char32_t code : span.text.toStdU32String()) {
                if (needsGlyphCheck(code) && (!span.isFormula() || tex::findGlyphId(code) == 0)) {
                    codes.insert(code);
                }
            }
        }
    }
    constexpr qsizetype maxListedCount = 20;
    const QFontMetrics metrics(Theme().makeFont());
    QStringList names;
    for (const char32_t code : codes) {
        if (!metrics.inFontUcs4(code)) {
            names << tex::codePointToQString(code) +
                         QString::asprintf(" (U+%04X)", static_cast<unsigned>(code));
        }
    }
    if (names.isEmpty()) {
        return {};
    }
    const QString remainder = names.size() > maxListedCount
                                  ? QString(" and %1 more").arg(names.size() - maxListedCount)
                                  : QString();
    return "The file may show boxes, because the available fonts are missing the glyphs " +
           names.mid(0, maxListedCount).join(", ") + remainder + ".";
}

} // namespace basislab
