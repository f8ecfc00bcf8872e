#include "ui/export/image_formats.h"

#include "core/base/input_error.h"
#include "ui/export/page_painter.h"
#include "ui/export/svg_device.h"

#include <QBuffer>
#include <QPdfWriter>

#include <format>

namespace basislab {
namespace {

/// A page is measured in CSS pixels.
constexpr int unitsPerInch = 96;

} // namespace

QImage renderImage(const Page& page, double scale, bool isTransparent) {
    QImage image(page.size * scale,
                 isTransparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull()) {
        throw InputError(std::format("There is not enough memory for an image of size {}x{} at scale {}.",
                                     page.size.width(), page.size.height(), scale));
    }
    image.fill(Qt::transparent);
    paintPage(image, page, isTransparent, scale);
    const int dotsPerMeter = qRound(unitsPerInch * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    return image;
}

QByteArray renderSvg(const Page& page, bool isTransparent) {
    SvgDevice svgDevice(page.size, unitsPerInch);
    paintPage(svgDevice, page, isTransparent);
    return svgDevice.toUtf8();
}

void preparePdf(QPdfWriter& writer, const QPageSize& size) {
    writer.setResolution(unitsPerInch);
    writer.setCreator("BasisLab");
    writer.setPageSize(size);
    writer.setPageMargins({});
}

QByteArray renderPdf(const Page& page, bool isTransparent) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    preparePdf(writer,
               QPageSize(QSizeF(page.size) / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    paintPage(writer, page, isTransparent);
    return buffer.data();
}

} // namespace basislab
