#include "core/io/scenes/lesson_pictures.h"

#include "core/base/input_error.h"
#include "core/io/text/markdown.h"
#include "core/scene/step_texts.h"

#include <QtEndian>

#include <format>

namespace basislab {
namespace {

std::string pictureFromJson(const JsonNode& json) {
    const std::string base64 = json.toString();
    if (base64.size() / 4 * 3 > maxPictureByteCount + 2) {
        json.throwError(QString("must have at most %1 bytes, not %2")
                            .arg(maxPictureByteCount)
                            .arg(base64.size() / 4 * 3));
    }
    std::string png =
        QByteArray::fromBase64(QByteArray::fromStdString(base64), QByteArray::AbortOnBase64DecodingErrors)
            .toStdString();
    const QSize size = readPngSize(png);
    if (size.isEmpty()) {
        json.throwError("must be a PNG file in base64");
    }
    if (std::max(size.width(), size.height()) > maxPictureSideLength) {
        json.throwError(QString("must have at most %1 × %1 pixels, not %2 × %3")
                            .arg(maxPictureSideLength)
                            .arg(size.width())
                            .arg(size.height()));
    }
    return png;
}

} // namespace

QSize readPngSize(std::string_view png) {
    // The signature, and the length and type of the IHDR chunk, which starts with the width and the height.
    constexpr std::string_view prefix("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    if (!png.starts_with(prefix) || png.size() < prefix.size() + 8) {
        return {};
    }
    return {qFromBigEndian<qint32>(&png[prefix.size()]), qFromBigEndian<qint32>(&png[prefix.size() + 4])};
}

std::set<std::string> listPictureNames(const LessonStep& step) {
    std::set<std::string> names;
    visitStepTexts(step, [&names](const std::string& text) {
        if (!text.contains("![")) {
            return;
        }
        for (const TextSpan& span : listTextSpans(QString::fromStdString(text))) {
            if (span.type == TextSpan::Type::picture) {
                names.insert(span.source.toStdString());
            }
        }
    });
    return names;
}

Pictures collectUsedPictures(const Lesson& lesson) {
    Pictures pictures;
    for (const LessonStep& step : lesson.steps) {
        for (const std::string& name : listPictureNames(step)) {
            if (const auto picture = lesson.pictures.find(name); picture != lesson.pictures.end()) {
                pictures.insert(*picture);
            }
        }
    }
    if (pictures.size() > maxLessonPictureCount) {
        throw InputError(std::format("A lesson can have at most {} pictures, not {}.", maxLessonPictureCount,
                                     pictures.size()));
    }
    return pictures;
}

QJsonObject picturesToJson(const Pictures& pictures) {
    QJsonObject json;
    for (const auto& [name, png] : pictures) {
        json[QString::fromStdString(name)] = QString::fromLatin1(QByteArray::fromStdString(*png).toBase64());
    }
    return json;
}

Pictures picturesFromJson(const JsonNode& json) {
    const QStringList names = json.getKeys();
    json.checkMaxCount(names.size(), maxLessonPictureCount, "pictures");
    Pictures pictures;
    for (const QString& name : names) {
        pictures.emplace(name.toStdString(), pictureFromJson(json[name]));
    }
    return pictures;
}

} // namespace basislab
