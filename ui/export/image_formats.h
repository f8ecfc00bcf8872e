#pragma once

// Conversions of a Page to each image format. They paint, and so require the GUI thread.

#include "ui/export/page.h"

#include <QImage>

class QPageSize;
class QPdfWriter;

namespace basislab {

QImage renderImage(const Page& page, double scale, bool isTransparent);
QByteArray renderSvg(const Page& page, bool isTransparent);
QByteArray renderPdf(const Page& page, bool isTransparent);

/// Sets up `writer` for painting in CSS pixels, without margins.
void preparePdf(QPdfWriter& writer, const QPageSize& size);

} // namespace basislab
