#pragma once

#include "ui/figure/marks.h"

#include <QColor>
#include <QFont>

#include <cstdint>

namespace basislab {

enum class ColorScheme : std::uint8_t { light, dark, highContrast };

/// The colors, fonts and line widths of the interface.
struct Theme {
    ColorScheme colorScheme = ColorScheme::light;
    double scale = 1;         ///< Scale factor of all text, lines and spacing.
    double strokeScale = 1;   ///< Additional scale factor of lines and markers.
    double plotTextScale = 1; ///< Additional scale factor of ticks, axis titles, labels and legends.

    QColor getColor(ColorRole role, double opacity = 1) const;
    QColor getColor(const Pen& pen) const;
    /// Returns the window color behind the panels.
    QColor getWindowColor() const;
    QColor getBorderColor() const;
    /// Returns the background color blended with `fraction` of the color of `role`.
    QColor getTint(ColorRole role, double fraction) const;

    QFont makeFont(double fontSize = 13, QFont::Weight fontWeight = QFont::Normal) const;
    QFont makePlotFont(double fontSize, QFont::Weight fontWeight = QFont::Normal) const {
        return makeFont(fontSize * plotTextScale, fontWeight);
    }
    int toPixels(double length) const { return qRound(length * scale); }
    double toStrokeWidth(double width) const { return width * scale * strokeScale; }

    bool operator==(const Theme&) const = default;
};

/// Returns `font` with shaping disabled, for numbers that change every frame. Shaping takes longer than
/// painting a curve.
QFont disableShaping(QFont font);

/// Returns `text` truncated to `maxLength`, with control characters and noncharacters replaced by spaces, so
/// that every export format can store it.
QString sanitizeLine(const std::string& text, int maxLength = 300);
/// Applies `sanitizeLine` to each line of `text`, preserving the line breaks.
QString sanitizeLines(const std::string& text);

} // namespace basislab
