#pragma once

#include "core/base/shared.h"

#include <QImage>

#include <string>

namespace basislab {

constexpr int maxSourcePictureByteCount = 50'000'000;
constexpr int maxSourcePicturePixelCount = 32'000'000;

/// An entry for Lesson::pictures.
struct StoredPicture {
    std::string name; ///< A hash of the content, so that equal pictures have equal names in all lessons.
    Shared<std::string> png;
};

QByteArray encodePng(const QImage& image);

/// Returns the pixels of `image` as PNG without metadata, scaled down to `maxPictureSideLength` and
/// `maxPictureByteCount`. Throws InputError if `image` is null.
StoredPicture makeStoredPicture(const QImage& image);
/// Like the above, for the bytes of an image file. Throws InputError if the file cannot be decoded, or
/// exceeds `maxSourcePictureByteCount` or `maxSourcePicturePixelCount`.
StoredPicture makeStoredPicture(const QByteArray& fileBytes);

/// Returns the image in `png`, or a null image if `png` is damaged. Caches the result. GUI thread only.
QImage decodeStoredPicture(const Shared<std::string>& png);

} // namespace basislab
