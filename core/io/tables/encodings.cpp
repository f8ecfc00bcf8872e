#include "core/io/tables/encodings.h"

#include "core/base/progress.h"

#include <QStringDecoder>
#include <QStringEncoder>
#include <QStringList>

#include <string_view>

namespace basislab {
namespace {

/// Returns whether `name` denotes Windows-1252. Excel writes this encoding, so its support must not depend on
/// how Qt was built.
bool isWindows1252(const QString& name) {
    return QStringList{"windows-1252", "cp1252"}.contains(name, Qt::CaseInsensitive);
}

/// Decodes `bytes` as Windows-1252, which equals Latin-1 except from 0x80 to 0x9F. Five of those bytes are
/// unassigned and pass through.
QString decodeWindows1252(const QByteArray& bytes) {
    constexpr std::u16string_view characters = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    static_assert(characters.size() == 32);
    QString text = QString::fromLatin1(bytes);
    for (QChar& c : text) {
        if (c.unicode() >= 0x80 && c.unicode() <= 0x9F) {
            c = characters[c.unicode() - 0x80];
        }
    }
    return text;
}

} // namespace

bool isKnownEncoding(const QString& name) {
    return isWindows1252(name) || QStringDecoder(qPrintable(name)).isValid();
}

QByteArray convertToUtf8(const QByteArray& bytes, const QString& encoding) {
    // Converting in chunks avoids holding three copies of a large file.
    constexpr qsizetype chunkSize = 1 << 20;
    QStringDecoder decoder(qPrintable(encoding));
    QStringEncoder encoder(QStringConverter::Utf8);
    QByteArray text;
    for (qsizetype offset = 0; offset < bytes.size(); offset += chunkSize) {
        throwIfCancelled();
        const QByteArray chunk = bytes.mid(offset, chunkSize);
        const QString decodedChunk =
            isWindows1252(encoding) ? decodeWindows1252(chunk) : QString(decoder(chunk));
        text += QByteArray(encoder(decodedChunk));
    }
    return text;
}

} // namespace basislab
