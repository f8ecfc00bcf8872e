#include "ui/editor/thumbnail_cache.h"

#include "ui/export/image_formats.h"

namespace basislab {
namespace {

constexpr std::size_t maxThumbnailCount = 200;
/// The size at which a figure is laid out before it is scaled down.
constexpr QSize thumbnailPageSize(320, 180);
/// Shorter than a frame, because a browser runs the job on the GUI thread.
constexpr std::chrono::milliseconds thumbnailTimeSlice(8);

/// Returns a page with `figure`, without the texts that are unreadable in a thumbnail.
Page makeThumbnailPage(Figure figure) {
    figure.legend.clear();
    if (!figure.plots.empty()) {
        figure = {.plots = std::move(figure.plots)};
    }
    for (Plot& plot : figure.plots) {
        plot.title = plot.x.label = plot.y.label = "";
        std::erase_if(plot.marks, [](const Mark& mark) {
            return std::holds_alternative<Label>(mark.shape) ||
                   std::holds_alternative<CurveLabel>(mark.shape);
        });
    }
    return {.size = thumbnailPageSize,
            .theme = {.scale = 0.7, .strokeScale = 1.8},
            .cells = {{.rect = QRect({}, thumbnailPageSize), .figure = std::move(figure)}}};
}

} // namespace

ThumbnailCache::ThumbnailCache() {
    connect(&job_, &BackgroundJob::failed, this, [this] { storeImage(pendingSource_, {}); });
}

const QImage* ThumbnailCache::findImage(const ThumbnailSource& source) const {
    const auto it = std::ranges::find(images_, source, &std::pair<ThumbnailSource, QImage>::first);
    return it == images_.end() ? nullptr : &it->second;
}

void ThumbnailCache::startRendering(const ThumbnailSource& source, QSize size) {
    pendingSource_ = source;
    job_.start([this, source, size]() -> BackgroundJob::Completion {
        if (!source.scene) {
            const QImage image = QImage::fromData(QByteArrayView(*source.picture), "PNG")
                                     .scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            return [this, source, image] { storeImage(source, image); };
        }
        TimeSlice slice{std::chrono::steady_clock::now() + thumbnailTimeSlice};
        const Page page = makeThumbnailPage(getSceneViews(source.scene->display)
                                                .front()
                                                ->makeFigureOrMessage({*source.scene,
                                                                       cache_,
                                                                       thumbnailPageSize.width(),
                                                                       thumbnailPageSize.height(),
                                                                       1,
                                                                       {},
                                                                       &slice}));
        if (slice.hasRemainingWork) {
            return [this] { emit rendered(); };
        }
        return [this, source, page, size] {
            cache_.evictUnused();
            storeImage(source, renderImage(page, 1.0 * size.width() / thumbnailPageSize.width(), false));
        };
    });
}

void ThumbnailCache::storeImage(const ThumbnailSource& source, const QImage& image) {
    images_.emplace_front(source, image);
    if (images_.size() > maxThumbnailCount) {
        images_.pop_back();
    }
    emit rendered();
}

} // namespace basislab
