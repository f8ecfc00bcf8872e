#include "ui/tex/math_font.h"

#include "ui/tex/formula.h"
#include "ui/tex/outline_offset.h"

#include <QRawFont>
#include <QTransform>
#include <QtEndian>

#include <algorithm>
#include <map>
#include <optional>

namespace basislab::tex {
namespace {

constexpr double unitsPerEm = 1000;

/// A view of an OpenType table as 16-bit words. Reading past the end returns 0.
class FontTable {
public:
    explicit FontTable(QByteArrayView bytes) : bytes_(bytes) {}

    int readWord(int index) const {
        return 2 * index + 2 <= bytes_.size() ? qFromBigEndian<quint16>(bytes_.data() + 2 * index) : 0;
    }
    int readSignedWord(int index) const { return static_cast<qint16>(readWord(index)); }

    /// Returns the subtable whose offset is the word at `index`.
    FontTable getSubtable(int index) const {
        const int offset = readWord(index);
        return FontTable(offset > 0 && offset < bytes_.size() ? bytes_.sliced(offset) : QByteArrayView());
    }

    /// Returns the record index of `glyph` in this coverage table, which lists either glyphs or glyph ranges.
    std::optional<int> findCoverageIndex(quint32 glyph) const {
        const int id = static_cast<int>(glyph);
        const bool isRangeFormat = readWord(0) == 2;
        for (int i = 0; i < readWord(1); ++i) {
            if (!isRangeFormat && readWord(2 + i) == id) {
                return i;
            }
            if (isRangeFormat && readWord(2 + 3 * i) <= id && id <= readWord(3 + 3 * i)) {
                return readWord(4 + 3 * i) + id - readWord(2 + 3 * i);
            }
        }
        return {};
    }

private:
    QByteArrayView bytes_;
};

/// Returns the value of glyph `id` in a `table` of italic corrections or of accent attachment positions.
std::optional<double> findGlyphValue(GlyphId id, const FontTable& table) {
    const std::optional<int> index = table.getSubtable(0).findCoverageIndex(id);
    return index ? std::optional(table.readSignedWord(2 + 2 * *index) / unitsPerEm) : std::nullopt;
}

/// Returns the alternates of the GSUB feature "ssty", which are glyphs designed for script sizes.
FontTable findScriptAlternates(const FontTable& gsubTable) {
    const FontTable features = gsubTable.getSubtable(3);
    for (int i = 0; i < features.readWord(0); ++i) {
        if (features.readWord(1 + 3 * i) == ('s' << 8 | 's') &&
            features.readWord(2 + 3 * i) == ('t' << 8 | 'y')) {
            const int lookupIndex = features.getSubtable(3 + 3 * i).readWord(2);
            return gsubTable.getSubtable(4).getSubtable(1 + lookupIndex).getSubtable(3);
        }
    }
    return FontTable({});
}

struct MathFont {
    QRawFont rawFont{QString(":/math.otf"), unitsPerEm, QFont::PreferNoHinting};
    QByteArray mathBytes = rawFont.fontTable("MATH");
    QByteArray gsubBytes = rawFont.fontTable("GSUB");
    // Words 2 to 4 of the MATH table are the offsets of its three subtables.
    FontTable constants = FontTable(mathBytes).getSubtable(2);
    FontTable glyphInfo = FontTable(mathBytes).getSubtable(3);
    FontTable variants = FontTable(mathBytes).getSubtable(4);
    FontTable scriptAlternates = findScriptAlternates(FontTable(gsubBytes));
};

const MathFont& getMathFont() {
    // `font` is never deleted, since a QRawFont must not be destroyed after the QGuiApplication.
    static const auto* const font = new MathFont;
    return *font;
}

Box loadGlyphBox(GlyphId id) {
    const MathFont& font = getMathFont();
    const QPainterPath outline =
        QTransform::fromScale(1 / unitsPerEm, 1 / unitsPerEm).map(font.rawFont.pathForGlyph(id));
    const QRectF bounds = outline.boundingRect();
    Box box = Box::makeOutline(
        offsetOutline(outline), bounds,
        font.rawFont.advancesForGlyphIndexes({id}, QRawFont::UseDesignMetrics).value(0).x() / unitsPerEm);
    box.italicCorrection = findGlyphValue(id, font.glyphInfo.getSubtable(0)).value_or(0);
    box.accentX = findGlyphValue(id, font.glyphInfo.getSubtable(1)).value_or(bounds.center().x());
    return box;
}

} // namespace

double getConstant(MathConstant constant, bool isDisplayStyle) {
    const int index = static_cast<int>(constant) + (isDisplayStyle ? 1 : 0);
    return getMathFont().constants.readSignedWord(4 + 2 * index) / unitsPerEm;
}

double getScriptScale(int scriptLevel) {
    return scriptLevel == 0 ? 1 : getMathFont().constants.readWord(scriptLevel - 1) / 100.0;
}

double getRadicalDegreeRaise() {
    return getMathFont().constants.readWord(106) / 100.0;
}

GlyphId findGlyphId(char32_t code, int scriptLevel) {
    const GlyphId id = getMathFont().rawFont.glyphIndexesForString(codePointToQString(code)).value(0);
    const FontTable& scriptAlternates = getMathFont().scriptAlternates;
    const std::optional<int> index =
        scriptLevel > 0 ? scriptAlternates.getSubtable(1).findCoverageIndex(id) : std::nullopt;
    if (!index) {
        return id;
    }
    const FontTable alternates = scriptAlternates.getSubtable(3 + *index);
    return alternates.readWord(std::min(scriptLevel, alternates.readWord(0)));
}

const Box& getGlyphBox(GlyphId id) {
    static std::map<GlyphId, Box> cache;
    const auto entry = cache.find(id);
    return (entry != cache.end() ? entry : cache.emplace(id, loadGlyphBox(id)).first)->second;
}

GlyphConstruction getGlyphConstruction(char32_t code, Qt::Orientation orientation) {
    const GlyphId id = findGlyphId(code);
    const FontTable& variants = getMathFont().variants;
    const bool isVertical = orientation == Qt::Vertical;
    const std::optional<int> index = variants.getSubtable(isVertical ? 1 : 2).findCoverageIndex(id);
    if (!index) {
        return {{{id, 0}}};
    }
    const FontTable construction = variants.getSubtable(5 + *index + (isVertical ? 0 : variants.readWord(3)));
    GlyphConstruction result{.minOverlap = variants.readWord(0) / unitsPerEm};
    for (int i = 0; i < construction.readWord(1); ++i) {
        result.variants.push_back({static_cast<GlyphId>(construction.readWord(2 + 2 * i)),
                                   construction.readWord(3 + 2 * i) / unitsPerEm});
    }
    const FontTable assembly = construction.getSubtable(0);
    for (int i = 0; i < assembly.readWord(2); ++i) {
        const int recordOffset = 3 + 5 * i;
        result.parts.push_back({static_cast<GlyphId>(assembly.readWord(recordOffset)),
                                assembly.readWord(recordOffset + 1) / unitsPerEm,
                                assembly.readWord(recordOffset + 3) / unitsPerEm,
                                (assembly.readWord(recordOffset + 4) & 1) != 0});
    }
    return result;
}

} // namespace basislab::tex
