#include "ui/export/gif.h"

#include "core/base/input_error.h"

#include <QHash>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>

namespace basislab {
namespace {

constexpr int paletteSize = 256;

int computeColorDistance(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    return red * red + green * green + blue * blue;
}

/// Returns `frame` with an indexed palette that keeps uniform colors exact: it selects the most frequent
/// color, and then repeatedly the color with the largest total error. Qt's quantization dithers over a fixed
/// color cube, which would add noise to the bands.
QImage quantizeImage(const QImage& frame) {
    QHash<QRgb, int> pixelCounts;
    const auto* const pixels = reinterpret_cast<const QRgb*>(frame.constBits());
    const QRgb* const end = pixels + frame.sizeInBytes() / 4;
    for (const QRgb* runStart = pixels; runStart != end;) {
        const QRgb* runEnd =
            std::find_if(runStart, end, [runStart](QRgb pixel) { return pixel != *runStart; });
        pixelCounts[*runStart] += static_cast<int>(runEnd - runStart);
        runStart = runEnd;
    }
    struct HistogramEntry {
        QRgb color;
        qint64 pixelCount;
        int distance = 1 << 20;
        uchar paletteIndex = 0;
    };
    std::vector<HistogramEntry> histogram;
    for (auto it = pixelCounts.cbegin(); it != pixelCounts.cend(); ++it) {
        histogram.push_back({it.key(), it.value()});
    }
    const auto getPriority = [](const HistogramEntry& entry) {
        return std::pair(entry.pixelCount * entry.distance, entry.color);
    };
    QList<QRgb> palette;
    while (palette.size() < paletteSize) {
        const QRgb color = std::ranges::max_element(histogram, {}, getPriority)->color;
        for (HistogramEntry& entry : histogram) {
            if (const int distance = computeColorDistance(entry.color, color); distance < entry.distance) {
                entry = {entry.color, entry.pixelCount, distance, static_cast<uchar>(palette.size())};
            }
        }
        palette << color;
    }
    QHash<QRgb, uchar> indices;
    for (const HistogramEntry& entry : histogram) {
        indices[entry.color] = entry.paletteIndex;
    }
    QImage result(frame.size(), QImage::Format_Indexed8);
    result.setColorTable(palette);
    for (int y = 0; y < frame.height(); ++y) {
        const auto* sourceLine = reinterpret_cast<const QRgb*>(frame.constScanLine(y));
        uchar* targetLine = result.scanLine(y);
        for (int x = 0; x < frame.width(); ++x) {
            targetLine[x] = x > 0 && sourceLine[x] == sourceLine[x - 1] ? targetLine[x - 1]
                                                                        : indices.value(sourceLine[x]);
        }
    }
    return result;
}

void checkGifStatus(int status) {
    if (status != GIF_OK) {
        throw InputError("The GIF could not be encoded.");
    }
}

void writeGifHeader(GifFileType* gif, QSize size) {
    EGifSetGifVersion(gif, true);
    checkGifStatus(EGifPutScreenDesc(gif, size.width(), size.height(), 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> infiniteLoopBlock{1, 0, 0};
    checkGifStatus(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    checkGifStatus(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
    checkGifStatus(EGifPutExtensionBlock(gif, infiniteLoopBlock.size(), infiniteLoopBlock.data()));
    checkGifStatus(EGifPutExtensionTrailer(gif));
}

void writeGifFrame(GifFileType* gif, QImage frame, int delayCentiseconds) {
    const GraphicsControlBlock controlBlock{DISPOSE_DO_NOT, false, delayCentiseconds, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&controlBlock, extension.data());
    checkGifStatus(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    std::array<GifColorType, paletteSize> colors{};
    for (int i = 0; i < paletteSize; ++i) {
        const QRgb color = frame.color(i);
        colors.at(i) = {static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                        static_cast<GifByteType>(qBlue(color))};
    }
    const ColorMapObject palette{paletteSize, 8, false, colors.data()};
    checkGifStatus(EGifPutImageDesc(gif, 0, 0, frame.width(), frame.height(), false, &palette));
    for (int y = 0; y < frame.height(); ++y) {
        checkGifStatus(EGifPutLine(gif, frame.scanLine(y), frame.width()));
    }
}

} // namespace

GifWriter::GifWriter(int frameCount, double framesPerSecond)
    : frameCount_(frameCount), delayCentiseconds_(qRound(100 / framesPerSecond)) {
    const auto appendBytes = [](GifFileType* gif, const GifByteType* data, int byteCount) {
        static_cast<QByteArray*>(gif->UserData)->append(reinterpret_cast<const char*>(data), byteCount);
        return byteCount;
    };
    gif_.reset(EGifOpen(&bytes_, appendBytes, nullptr),
               [](GifFileType* gif) { EGifCloseFile(gif, nullptr); });
    checkGifStatus(gif_ ? GIF_OK : GIF_ERROR);
}

void GifWriter::addFrame(const QImage& frame) {
    if (++addedFrameCount_ == 1) {
        writeGifHeader(gif_.get(), frame.size());
    }
    writeGifFrame(gif_.get(), quantizeImage(frame),
                  addedFrameCount_ < frameCount_ ? delayCentiseconds_ : std::max(delayCentiseconds_, 150));
}

QByteArray GifWriter::finish() {
    gif_.reset();
    return bytes_;
}

} // namespace basislab
