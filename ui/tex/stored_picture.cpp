#include "ui/tex/stored_picture.h"

#include "core/base/input_error.h"
#include "core/io/scenes/lesson_pictures.h"

#include <QBuffer>
#include <QCache>
#include <QColorSpace>
#include <QCryptographicHash>
#include <QImageReader>

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {

QByteArray encodePng(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, "PNG");
    return buffer.data();
}

StoredPicture makeStoredPicture(const QImage& image) {
    if (image.isNull()) {
        throw InputError("The picture is empty.");
    }
    QImage source =
        image.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    const QImage::Format format = source.format();
    if (source.colorSpace().isValid()) {
        source.convertToColorSpace(QColorSpace::SRgb);
    }
    double scale = std::min(1.0, 1.0 * maxPictureSideLength / std::max(image.width(), image.height()));
    while (true) {
        const QSize size = (image.size() * scale).expandedTo({1, 1});
        const QImage scaledImage =
            source.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(format);
        // An image that only refers to the pixels has no text keys, color profile or resolution.
        const QByteArray png =
            encodePng(QImage(scaledImage.constBits(), scaledImage.width(), scaledImage.height(),
                             scaledImage.bytesPerLine(), scaledImage.format()));
        if (png.size() <= maxPictureByteCount) {
            const QByteArray hash = QCryptographicHash::hash(png, QCryptographicHash::Sha256);
            return {"picture-" + hash.first(6).toHex().toStdString(), png.toStdString()};
        }
        scale *= 0.95 * std::sqrt(maxPictureByteCount / static_cast<double>(png.size()));
    }
}

StoredPicture makeStoredPicture(const QByteArray& fileBytes) {
    if (fileBytes.size() > maxSourcePictureByteCount) {
        throw InputError(std::format("The picture's file has {} bytes, but the limit is {}.",
                                     fileBytes.size(), maxSourcePictureByteCount));
    }
    QBuffer buffer;
    buffer.setData(fileBytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (1.0 * size.width() * size.height() > maxSourcePicturePixelCount) {
        throw InputError(std::format("The picture has {} × {} pixels, but the limit is {} million pixels.",
                                     size.width(), size.height(), maxSourcePicturePixelCount / 1'000'000));
    }
    const QImage image = size.isEmpty() ? QImage() : reader.read();
    if (image.isNull()) {
        throw InputError("The file is damaged, or its picture format cannot be read here. Use a PNG file.");
    }
    return makeStoredPicture(image);
}

QImage decodeStoredPicture(const Shared<std::string>& png) {
    struct CacheEntry {
        Shared<std::string> png; ///< Prevents reuse of the address that is the cache key.
        QImage image;
    };
    constexpr qsizetype maxCachedByteCount = 64'000'000;
    static QCache<const std::string*, CacheEntry> cache(maxCachedByteCount);
    if (const CacheEntry* entry = cache.object(&*png)) {
        return entry->image;
    }
    QImage image = QImage::fromData(QByteArrayView(*png), "PNG");
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    cache.insert(&*png, new CacheEntry{png, image}, image.sizeInBytes() + std::ssize(*png));
    return image;
}

} // namespace basislab
