#include "ui/export/formats.h"

#include "core/analysis/scene_fits.h"
#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/io/scenes/scene_file.h"
#include "core/report/calculation_steps.h"
#include "core/report/fit_formula.h"
#include "core/report/formula_text.h"
#include "ui/export/csv.h"
#include "ui/export/gif.h"
#include "ui/export/image_formats.h"
#include "ui/export/web_page.h"
#include "ui/platform/hosting.h"
#include "ui/tex/rich_text.h"
#include "ui/tex/stored_picture.h"

namespace basislab {
namespace {

ExportPlan startImagePlan(std::span<const Page> pages) {
    ExportPlan plan{collectNotes(pages)};
    plan.addGlyphCheck(listTexts(pages));
    return plan;
}

ExportPlan makePngPlan(const Scene& scene, Cache& cache, const ExportOptions& options) {
    const auto page = std::make_shared<Page>(composePage(scene, cache, options));
    const auto image = std::make_shared<QImage>();
    ExportPlan plan = startImagePlan({page.get(), 1});
    plan.steps.push_back({[=] { *image = renderImage(*page, options.scale, options.isTransparent); },
                          [image, bytes = plan.bytes] { *bytes = encodePng(*image); }});
    return plan;
}

template <QByteArray (*Encode)(const Page&, bool)>
ExportPlan makeVectorImagePlan(const Scene& scene, Cache& cache, const ExportOptions& options) {
    // Curves are oversampled, so that they stay smooth when zoomed.
    ExportOptions highResolutionOptions = options;
    highResolutionOptions.scale = std::max(options.size.width(), options.size.height()) < 2500 ? 4 : 1;
    const auto page = std::make_shared<Page>(composePage(scene, cache, highResolutionOptions));
    ExportPlan plan = startImagePlan({page.get(), 1});
    plan.steps.push_back(
        {.paint = [page, options, bytes = plan.bytes] { *bytes = Encode(*page, options.isTransparent); }});
    return plan;
}

ExportPlan makeGifPlan(const Scene& scene, Cache& cache, const ExportOptions& options) {
    if (options.isTransparent) {
        throw InputError("A GIF cannot be transparent: its bands and smooth edges need a background.");
    }
    const auto frames = std::make_shared<std::vector<Page>>(composeFrames(scene, cache, options));
    const int frameCount = static_cast<int>(frames->size());
    const double frameRate =
        options.framesPerSecond > 0 ? options.framesPerSecond : std::clamp(frameCount / 6.0, 1.0, 25.0);
    const auto gif = std::make_shared<GifWriter>(frameCount, frameRate);
    const auto image = std::make_shared<QImage>();
    ExportPlan plan = startImagePlan(*frames);
    for (int i = 0; i < frameCount; ++i) {
        plan.steps.push_back(
            {[=, scale = options.scale] { *image = renderImage((*frames)[i], scale, false); },
             [=] { gif->addFrame(*image); }});
    }
    plan.steps.push_back({.encode = [gif, bytes = plan.bytes] { *bytes = gif->finish(); }});
    return plan;
}

ExportPlan makeCsvPlan(const Scene& scene, Cache& cache, const ExportOptions& options) {
    ExportPlan plan;
    *plan.bytes = encodeCsv(scene, cache, options, &plan.notes);
    return plan;
}

ExportPlan makeCompletedPlan(const QByteArray& bytes) {
    return {.bytes = std::make_shared<QByteArray>(bytes)};
}

ExportPlan makeScenePlan(const Scene& scene, Cache& /*cache*/, const ExportOptions& /*options*/) {
    return makeCompletedPlan(encodeScene(scene));
}

ExportPlan makeWebPagePlan(const Scene& scene, Cache& /*cache*/, const ExportOptions& options) {
    return makeCompletedPlan(embedSnapshotInPage({scene, options.lesson}, platform::readProgramHtml()));
}

/// Returns a plan whose output is the formula notes, as lines starting with `CommentCharacter`, followed by
/// the result of `FormatFits`.
template <std::string (*FormatFits)(const Scene&, Cache&), char CommentCharacter>
ExportPlan makeFormulaPlan(const Scene& scene, Cache& cache, const ExportOptions& /*options*/) {
    const Scene resolvedScene = resolveHyperparameters(scene, cache);
    ExportPlan plan{listFormulaNotes(resolvedScene, cache)};
    for (const std::string& note : plan.notes) {
        *plan.bytes += CommentCharacter + QByteArray::fromStdString(" " + note + "\n");
    }
    *plan.bytes += QByteArray::fromStdString(FormatFits(resolvedScene, cache));
    return plan;
}

/// Exports the steps of the calculation view, and for any other view the formulas of the fits.
ExportPlan makeLatexPlan(const Scene& scene, Cache& cache, const ExportOptions& options) {
    return options.view != nullptr && options.view->role == ViewRole::calculation
               ? makeCompletedPlan(QByteArray::fromStdString(exportCalculationLatex(scene, cache)))
               : makeFormulaPlan<exportLatex, '%'>(scene, cache, options);
}

} // namespace

const std::vector<ExportFormat>& getExportFormats() {
    static const std::vector<ExportFormat> formats{
        {{.isImage = true, .isRaster = true}, ".png", "PNG picture", makePngPlan},
        {{.isImage = true}, ".svg", "SVG drawing", makeVectorImagePlan<renderSvg>},
        {{.isImage = true}, ".pdf", "PDF drawing", makeVectorImagePlan<renderPdf>},
        {{.isImage = true, .isRaster = true, .isAnimated = true}, ".gif", "GIF animation", makeGifPlan},
        {{.isTable = true, .listsNumbers = true}, ".csv", "CSV numbers", makeCsvPlan},
        {{.dependsOnView = true, .listsNumbers = true}, ".tex", "LaTeX formula", makeLatexPlan},
        {{.listsNumbers = true}, ".py", "NumPy code", makeFormulaPlan<exportNumpy, '#'>},
        {{}, sceneSuffix, "BasisLab scene", makeScenePlan},
        {{}, webPageSuffix, "Web page", makeWebPagePlan},
    };
    return formats;
}

const ExportFormat& findExportFormat(const QString& path) {
    QStringList suffixes;
    for (const ExportFormat& format : getExportFormats()) {
        if (path.endsWith(format.suffix, Qt::CaseInsensitive)) {
            return format;
        }
        suffixes << format.suffix;
    }
    throw InputError(QString("The extension of “%1” is not an export format. Use one of %2.")
                         .arg(path, suffixes.join(", "))
                         .toStdString());
}

void ExportPlan::addGlyphCheck(QStringList texts) {
    steps.push_back({.paint = [texts = std::move(texts), messages = warnings] {
        if (const QString message = describeMissingGlyphs(texts); !message.isEmpty()) {
            messages->append(message);
        }
    }});
}

ExportPlan ExportPlan::withFileOutput(const QString& path) && {
    steps.push_back({.encode = [path, content = bytes] {
        throwIfCancelled();
        writeAtomically(path, *content);
    }});
    return std::move(*this);
}

void ExportPlan::run() const {
    for (const Step& step : steps) {
        throwIfCancelled();
        step.paint();
        step.encode();
    }
}

} // namespace basislab
