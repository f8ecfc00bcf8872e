#pragma once

#include <QPainterPath>

namespace basislab::tex {

/// The width added to each side of a stroke, in ems. The font's hairlines are designed for print, and would
/// be invisible on a projector.
constexpr double outlineOffset = 0.006;

/// Returns `outline` with every point moved outward by `outlineOffset`.
QPainterPath offsetOutline(QPainterPath outline);

} // namespace basislab::tex
