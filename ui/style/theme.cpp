#include "ui/style/theme.h"

#include "core/base/number_text.h"

#include <QStringList>

#include <algorithm>
#include <array>
#include <cmath>

namespace basislab {
namespace {

/// Indexed by `ColorScheme`.
using SchemeColors = std::array<QRgb, 3>;

// Indexed by `ColorRole`. The fit methods use the Okabe–Ito colors.
constexpr std::array<SchemeColors, 21> roleColors{{
    {0x1b2028, 0xe9edf2, 0x000000}, // text
    {0x5b6472, 0xa3adbb, 0x1a1a1a}, // muted
    {0xeceef1, 0x2c323b, 0xd0d0d0}, // grid
    {0xffffff, 0x1d2229, 0xffffff}, // background
    {0x009e73, 0x2fcb9b, 0x00704f}, // truth
    {0xd55e00, 0xff8a3d, 0xb53c00}, // ml
    {0x0072b2, 0x4aaef0, 0x00439c}, // map
    {0x6f8500, 0xb9d14a, 0x4c5c00}, // penalized
    {0xe69f00, 0xf0d442, 0x8f6400}, // robust
    {0x3fa9e4, 0xb0e3ff, 0x007f9c}, // gaussianProcess
    {0x1b2028, 0xe9edf2, 0x000000}, // manual
    {0x6a3d9a, 0xb794f0, 0x4b1c85}, // bias
    {0xa6761d, 0xdcb25c, 0x70500a}, // variance
    {0x44546a, 0xc3cfe0, 0x2b3a4f}, // neighbors
    {0x882255, 0xff9fae, 0x6b0f3c}, // gradientDescent
    {0x00787a, 0x5fe0dc, 0x005557}, // localRegression
    {0xb8548f, 0xf08cc6, 0x96246c}, // validation
    {0x1b2028, 0xe9edf2, 0x000000}, // test
    {0x667080, 0x98a3b3, 0x4d4d4d}, // training
    {0x757d8a, 0x8b95a3, 0x595959}, // noise
    {0xb3261e, 0xff8f85, 0x9c0000}, // warning
}};
constexpr SchemeColors windowColors{0xf2f4f7, 0x13161b, 0xffffff};
constexpr SchemeColors borderColors{0xdde1e7, 0x39414d, 0x000000};

QColor selectSchemeColor(const SchemeColors& colors, ColorScheme colorScheme) {
    return QColor::fromRgb(colors.at(static_cast<std::size_t>(colorScheme)));
}

} // namespace

QColor Theme::getColor(ColorRole role, double opacity) const {
    QColor result = selectSchemeColor(roleColors.at(static_cast<std::size_t>(role)), colorScheme);
    // The dark and high-contrast schemes increase `opacity`, so that layers are visible on a dim projector.
    result.setAlphaF(colorScheme == ColorScheme::light ? opacity : std::pow(opacity, 0.8));
    return result;
}

QColor Theme::getColor(const Pen& pen) const {
    if (pen.hueIndex < 0) {
        return getColor(pen.colorRole, pen.opacity);
    }
    // Golden-angle steps keep consecutive hues distinct for any number of curves.
    return QColor::fromHslF(std::fmod(0.58 + 0.382 * pen.hueIndex, 1), 0.5,
                            colorScheme == ColorScheme::dark ? 0.66 : 0.44, pen.opacity);
}

QFont disableShaping(QFont font) {
    const int flags = QFont::NoSubpixelAntialias | QFont::PreferNoShaping;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): Qt's strategies are bit flags.
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(flags));
    return font;
}

QString sanitizeLine(const std::string& text, int maxLength) {
    QString line = QString::fromStdString(text).left(maxLength);
    std::ranges::replace_if(
        line, [](QChar c) { return c.category() == QChar::Other_Control || c.isNonCharacter(); }, QChar(' '));
    return line;
}

QString sanitizeLines(const std::string& text) {
    QStringList lines;
    for (const std::string& line : splitText(text, '\n')) {
        lines << sanitizeLine(line);
    }
    return lines.join('\n');
}

QColor Theme::getWindowColor() const {
    return selectSchemeColor(windowColors, colorScheme);
}

QColor Theme::getBorderColor() const {
    return selectSchemeColor(borderColors, colorScheme);
}

QColor Theme::getTint(ColorRole role, double fraction) const {
    const QColor backgroundColor = getColor(ColorRole::background);
    const QColor roleColor = getColor(role);
    return QColor::fromRgbF(std::lerp(backgroundColor.redF(), roleColor.redF(), fraction),
                            std::lerp(backgroundColor.greenF(), roleColor.greenF(), fraction),
                            std::lerp(backgroundColor.blueF(), roleColor.blueF(), fraction));
}

QFont Theme::makeFont(double fontSize, QFont::Weight fontWeight) const {
    QFont result({"Inter", "DejaVu Sans"});
    result.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    // Unhinted text has the same width on every device, so a PDF has the same layout as a PNG.
    result.setHintingPreference(QFont::PreferNoHinting);
    result.setPixelSize(std::max(1, toPixels(fontSize)));
    result.setWeight(fontWeight);
    return result;
}

} // namespace basislab
