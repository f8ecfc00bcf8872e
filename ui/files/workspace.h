#pragma once

#include "ui/files/save_controller.h"

#include <map>
#include <memory>
#include <vector>

namespace basislab {

struct TableImport;
struct TableSource;

/// Loads other documents into a window. A command prompts to save any unsaved content that it would discard.
class Workspace : public QObject {
public:
    Workspace(SaveTracker& tracker, QWidget& window);

    SaveController& saveController() const { return *saveController_; }

    /// Opens a scene, a lesson or a table, according to the suffix of `path`.
    void openFile(const QString& path);
    /// Makes openFile() pass the files that end in `suffix` to `handler`.
    void registerFileType(const QString& suffix, const std::function<void(const QString& path)>& handler);
    void importText(const QString& text);
    /// Opens the preview of the table that the current document was imported from, with its selections.
    void reselectColumns();
    void startNewDocument();
    /// Loads `example` in one undo step. Outside a lesson it becomes a new document without a file.
    void loadExample(const Scene& example);
    /// Ends the lesson. The new document has the current scene if that has unsaved content or the user's
    /// points, or else the default scene.
    void endLesson();

private:
    /// The `source` from which the scene's `table` was read.
    struct ImportRecord {
        Shared<Dataset> table;
        Ref<TableSource> source;
    };

    /// `path` is empty for pasted or dropped text.
    void importTable(std::function<QByteArray()> loadBytes, const QString& path);
    void fitTable(const TableImport& table, const TableSource& source, const QString& path);
    void applyColumns(const TableImport& table, const TableSource& source, bool preservesModel);
    void recordImport(const TableSource& source);

    SaveTracker& tracker_;
    Document& document_;
    QWidget& window_;
    SaveController* saveController_;
    std::map<QString, std::function<void(const QString&)>> fileHandlers_;
    std::weak_ptr<DocumentSource> importedDocument_; ///< The document that the last import created.
    std::vector<ImportRecord> importRecords_; ///< The selections made for `importedDocument_`, oldest first.
};

} // namespace basislab
