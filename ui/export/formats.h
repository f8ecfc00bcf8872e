#pragma once

#include "ui/export/page.h"

#include <QStringList>

namespace basislab {

inline constexpr QLatin1StringView webPageSuffix(".html");

/// The steps of an export that remain after its figures are computed.
struct ExportPlan {
    struct Step {
        std::function<void()> paint = [] {};  ///< Runs on the GUI thread.
        std::function<void()> encode = [] {}; ///< Runs after `paint`, on any thread.
    };

    /// The figures' warnings and work limit notices, which are also written to the file.
    std::vector<std::string> notes;
    std::vector<Step> steps;
    /// The file's content. It is complete after all `steps` have run.
    std::shared_ptr<QByteArray> bytes = std::make_shared<QByteArray>();
    /// Messages about text that the file cannot display. The list is complete after all `steps` have run.
    std::shared_ptr<QStringList> warnings = std::make_shared<QStringList>();

    /// Adds a step that warns if no font has a glyph for a character of the rich `texts`.
    void addGlyphCheck(QStringList texts);

    /// Appends a step that writes `path`. An existing file is replaced only if every step succeeds.
    ExportPlan withFileOutput(const QString& path) &&;
    /// Runs all steps synchronously, for the command line.
    void run() const;
};

/// The properties of a format that determine which options apply to it.
struct FormatTraits {
    bool isImage = false;
    bool isRaster = false;
    bool isAnimated = false;
    bool isTable = false;       ///< Like an image, it holds the data of views and of a sweep.
    bool dependsOnView = false; ///< The view matters, although the format is neither an image nor a table.
    bool listsNumbers = false;  ///< It cannot be exported while a question hides the fits' numbers.
};

struct ExportFormat : FormatTraits {
    QString suffix;
    QString label;
    /// Computes the figures or numbers, and returns the remaining export steps. Callable on any thread.
    ExportPlan (*makePlan)(const Scene&, Cache&, const ExportOptions&);
};

const std::vector<ExportFormat>& getExportFormats();

/// Returns the format for the extension of `path`. Throws InputError if the extension is unknown.
const ExportFormat& findExportFormat(const QString& path);

} // namespace basislab
