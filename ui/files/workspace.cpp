#include "ui/files/workspace.h"

#include "core/commands/commands.h"
#include "core/commands/table_startup.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/row_roles.h"
#include "ui/controls/long_task.h"
#include "ui/files/import_dialog.h"
#include "ui/session/catalog.h"
#include "ui/session/recent_files.h"

#include <QFileInfo>

#include <algorithm>
#include <ranges>

namespace basislab {
namespace {

/// Whether the current step has imported or manually added points, other than those of a built-in lesson.
bool hasUserPoints(const Document& document) {
    const Data& data = document.scene().data;
    const Data& originalData = document.playback().currentStep().scene.data;
    return data.getFixedPointCount() > 0 &&
           (!isBuiltInLesson(document.playback().lesson()) || data.table != originalData.table ||
            data.manualPoints != originalData.manualPoints);
}

/// Loads `table` into `scene` with a model that is tuned by the evidence. Returns the status message.
QString startTunedTable(Scene& scene, const TableImport& table, Cache& cache) {
    const TableOverrides overrides{.usesRawUnits = !table.standardize, .applySettings = [&](Scene& target) {
                                       setTrainingRowCount(target.data, target.validation,
                                                           table.trainingRowCount);
                                   }};
    const std::string basisMessage = startTable(scene, table.points, overrides, cache);
    const std::string warning = adoptEvidenceMaximum(scene, cache);
    return QString::fromStdString(table.statusMessage + " " + basisMessage + " " + warning).simplified();
}

/// Loads `table` into `scene` and keeps the model. Returns the status message.
QString replaceColumns(Scene& scene, const TableImport& table, Cache& cache) {
    const std::string modelMessage = replaceTableColumns(scene, table.points);
    scene.model.lockBeta = false;
    setTrainingRowCount(scene.data, scene.validation, table.trainingRowCount);
    setStandardizeKeepingNoise(scene, table.standardize, cache);
    return QString::fromStdString(table.statusMessage + " " + modelMessage).simplified();
}

} // namespace

Workspace::Workspace(SaveTracker& tracker, QWidget& window)
    : QObject(&window), tracker_(tracker), document_(tracker.document()), window_(window),
      saveController_(new SaveController(tracker, window)) {}

void Workspace::registerFileType(const QString& suffix, const std::function<void(const QString&)>& handler) {
    fileHandlers_[suffix] = handler;
}

void Workspace::openFile(const QString& path) {
    if (const auto it = fileHandlers_.find("." + QFileInfo(path).suffix().toLower());
        it != fileHandlers_.end()) {
        it->second(path);
        return;
    }
    if (!isLessonFile(path) && !isSceneFile(path)) {
        importTable([path] { return loadTableBytes(path); }, path);
        return;
    }
    const auto readFile = [this, path] {
        const FileStamp file = FileStamp::fromPath(path);
        const LessonPlayback playback =
            isLessonFile(path) ? LessonPlayback(openLesson(path), 0) : LessonPlayback();
        const Scene scene = playback.isActive() ? playback.currentStep().scene : openScene(path);
        validateForWindow(scene, playback);
        throwIfCancelled();
        return [this, file, scene, playback] {
            document_.reset(scene, playback, {.file = file, .scene = scene, .lesson = playback.lesson()});
            addRecentFile(file.path);
        };
    };
    // Prompt before reading, because saving may overwrite the file at `path`.
    saveController_->offerToSaveAll([this, readFile] { startLongTask(window_, "Opening…", readFile); });
}

void Workspace::importText(const QString& text) {
    importTable([text] { return text.toUtf8(); }, {});
}

void Workspace::importTable(std::function<QByteArray()> loadBytes, const QString& path) {
    previewTable(window_, std::move(loadBytes),
                 [this, path](const TableImport& table, const TableSource& source) {
                     if (tracker_.isImportDestructive()) {
                         saveController_->offerToSaveDocument(
                             [this, table, source, path] { fitTable(table, source, path); });
                     } else {
                         fitTable(table, source, path);
                     }
                 });
}

void Workspace::fitTable(const TableImport& table, const TableSource& source, const QString& path) {
    startLongTask(window_, "Fitting…", [this, table, source, path, previousScene = document_.scene()] {
        Scene scene = previousScene;
        const QString message = startTunedTable(scene, table, document_.cache());
        return [this, source, path, scene, message] {
            const bool isImported =
                document_.playback().isActive()
                    ? document_.editPlayback("Import",
                                             [&](LessonPlayback&, Scene& target) { target = scene; })
                    : document_.replaceDocument("Import", scene, {}, {});
            addRecentFile(path);
            if (isImported && !document_.playback().isActive()) {
                importedDocument_ = document_.history().state().source;
                importRecords_.clear();
                recordImport(source);
            }
            if (isImported && !message.isEmpty()) {
                document_.status().postMessage(message);
            }
        };
    });
}

void Workspace::recordImport(const TableSource& source) {
    importRecords_.push_back(
        {.table = document_.scene().data.table, .source = std::make_shared<const TableSource>(source)});
}

void Workspace::reselectColumns() {
    if (importedDocument_.lock() != document_.history().state().source) {
        document_.status().postMessage(
            "A scene stores only the columns that it uses. To choose others, import the table again.");
        return;
    }
    // After Undo, the scene has the table of an earlier record.
    const Scene& scene = document_.scene();
    const auto records = importRecords_ | std::views::reverse;
    const auto it = std::ranges::find(records, scene.data.table, &ImportRecord::table);
    TableSource previousSource = *(it != records.end() ? *it : records.front()).source;
    if (previousSource.sets.testPath.isEmpty()) {
        const int rowCount = scene.data.table->training.size();
        previousSource.sets.testRowCount =
            std::max(0, rowCount - scene.validation.trainingRowCount.value_or(rowCount));
    }
    const auto onImport = [this, previousSource](const TableImport& table, const TableSource& source) {
        applyColumns(table, source, previousSource.hasSameTarget(source));
    };
    ImportDialog* dialog = previewTable(window_, [bytes = previousSource.bytes] { return bytes; }, onImport);
    dialog->restoreSelections(previousSource, scene.model.standardize);
}

void Workspace::applyColumns(const TableImport& table, const TableSource& source, bool preservesModel) {
    startLongTask(
        window_, "Fitting…", [this, table, source, preservesModel, previousScene = document_.scene()] {
            Scene scene = previousScene;
            QString message = preservesModel ? replaceColumns(scene, table, document_.cache())
                                             : startTunedTable(scene, table, document_.cache());
            if (!previousScene.data.manualPoints->empty() || !previousScene.data.removedIndices->empty()) {
                message =
                    (message + " Your changes to the points were discarded. Undo restores them.").trimmed();
            }
            return [this, source, scene, message] {
                if (!document_.editPlayback("Choose columns",
                                            [&](LessonPlayback&, Scene& target) { target = scene; })) {
                    return;
                }
                recordImport(source);
                if (!message.isEmpty()) {
                    document_.status().postMessage(message);
                }
            };
        });
}

void Workspace::startNewDocument() {
    saveController_->offerToSaveAll([this] { document_.reset({}, {}, {.scene = Scene()}); });
}

void Workspace::loadExample(const Scene& example) {
    if (document_.playback().isActive()) {
        document_.edit("Example", [&](Scene& scene) { scene = example; });
    } else if (!document_.source().file.path.isEmpty()) {
        saveController_->offerToSaveDocument(
            [this, example] { document_.replaceDocument("Example", example, {}, {.scene = example}); });
    } else {
        tracker_.replaceScene({.scene = example}, {.scene = example});
    }
}

void Workspace::endLesson() {
    saveController_->offerToSaveDocument([this] {
        document_.history().state().source->needsSaveAs = true;
        // The scene becomes a new document, which is marked unsaved if the lesson still differs from the
        // disk.
        const bool isUnsaved = tracker_.differsFromDisk();
        // A step's settings apply only to that step. With the default scene, every tab opens its example.
        const Scene scene = isUnsaved || hasUserPoints(document_) ? document_.scene() : Scene();
        document_.replaceDocument("End lesson", scene, {},
                                  isUnsaved ? DocumentSource() : DocumentSource{.scene = scene});
    });
}

} // namespace basislab
