#include "ui/session/document_snapshot.h"

#include "core/base/input_error.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "ui/session/document.h"

#include <QByteArrayList>

namespace basislab {
namespace {

/// The size in bytes of the uncompressed length that qCompress prepends. The encoding omits this prefix,
/// because a length from a link is untrusted input.
constexpr int lengthPrefixSize = 4;

QByteArray compressToBase64(const QByteArray& bytes) {
    return qCompress(bytes)
        .mid(lengthPrefixSize)
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QByteArray decompressBase64(const QByteArray& text) {
    QByteArray bytes = qUncompress(QByteArray(lengthPrefixSize, '\0') +
                                   QByteArray::fromBase64(text, QByteArray::Base64UrlEncoding));
    if (bytes.isEmpty()) {
        throw InputError("The compressed data is damaged or truncated.");
    }
    return bytes;
}

} // namespace

QByteArray encodeSnapshot(const DocumentSnapshot& snapshot) {
    if (!snapshot.playback.isActive()) {
        return "scene=" + compressToBase64(encodeScene(snapshot.scene));
    }
    return "lesson=" + compressToBase64(encodeLesson(snapshot.playback.lesson())) + "." +
           QByteArray::number(snapshot.playback.stepIndex() + 1);
}

bool isEncodedSnapshot(const QByteArray& text) {
    return text.startsWith("scene=") || text.startsWith("lesson=");
}

DocumentSnapshot decodeSnapshot(const QByteArray& text) {
    const QByteArrayList parts = text.mid(text.indexOf('=') + 1).split('.');
    const QByteArray json = decompressBase64(parts.first());
    DocumentSnapshot snapshot =
        text.startsWith("scene=")
            ? DocumentSnapshot{.scene = decodeScene(json)}
            : DocumentSnapshot::fromPlayback({decodeLesson(json), parts.value(1, "1").toShort() - 1});
    validateForWindow(snapshot.scene, snapshot.playback);
    return snapshot;
}

} // namespace basislab
