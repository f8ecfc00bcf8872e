#include "tests/driver/file_walker.h"

#include "core/io/file_io.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"

#include <QDir>

namespace basislab::testing {

FileWalker::FileWalker(Driver& driver, DialogResponder& responder, Random& random)
    : driver_(driver), responder_(responder), random_(random) {
    for (const QString name : {"a", "b"}) {
        const Scene scene =
            withParameter(withParameter({}, "order", name == "a" ? 1.0 : 2.0), "lower-views", "");
        saveScene(scene, directory_.filePath(name + sceneSuffix));
        saveLesson({name.toStdString(), {{scene}, {scene}}}, directory_.filePath(name + lessonSuffix));
    }
    writeAtomically(directory_.filePath("data.csv"), "x,t\n0,1\n1,3\n2,4\n3,8\n");
    files_ = readFiles();
    const UndoHistory& history = driver.document.history();
    connect(&history, &UndoHistory::stateChanged, this, [this, &history] { trackHistory(history.index()); });
    connect(&driver.document, &Document::stateReplaced, this,
            [this, &history] { wasHistoryCleared_ = history.count() == 0; });
}

int FileWalker::drawIndex(qsizetype itemCount) {
    return static_cast<int>(random_.drawUniform() * static_cast<double>(itemCount));
}

FileWalker::FileSnapshots FileWalker::readFiles() const {
    FileSnapshots contents;
    for (const QFileInfo& file : QDir(directory_.path()).entryInfoList(QDir::Files)) {
        contents[file.filePath()] = {readFileBytes(file.filePath()), file.lastModified()};
    }
    return contents;
}

QString FileWalker::runRandomAction() {
    static const QStringList actions{"open",
                                     "open",
                                     "import",
                                     "import",
                                     "close",
                                     "edit",
                                     "edit",
                                     "Save",
                                     "Save",
                                     "Save",
                                     "Export this step's scene…",
                                     "Save as…",
                                     "Save",
                                     "Undo",
                                     "Undo",
                                     "Undo",
                                     "Redo",
                                     "New",
                                     "Example",
                                     "Example",
                                     "Add this scene as a step",
                                     "End lesson"};
    static const std::array messageButtons{QMessageBox::Save, QMessageBox::Discard, QMessageBox::Cancel,
                                           QMessageBox::Yes};
    QString action = actions[drawIndex(actions.size())];
    const QString basePath = directory_.filePath(drawIndex(2) == 0 ? "a" : "b");
    responder_.messageButton = messageButtons.at(drawIndex(messageButtons.size()));
    responder_.filePath = drawIndex(3) == 0 ? QString() : basePath;
    runAction(action, basePath + (drawIndex(2) == 0 ? sceneSuffix : lessonSuffix));
    driver_.waitUntilIdle();
    return action;
}

void FileWalker::runAction(const QString& action, const QString& path) {
    if (action == "open") {
        openedPath_ = path;
        driver_.openFile(path);
    } else if (action == "import") {
        driver_.openFile(directory_.filePath("data.csv"));
    } else if (action == "edit") {
        driver_.document.edit("Add",
                              [this](Scene& scene) { scene.data.addFixedPoint(0.5, random_.drawUniform()); });
    } else if (action == "close") {
        responder_.messages.clear();
        messageCountBeforeAction_ = 0;
        if (driver_.closeWindow()) {
            checkReplacedPoints();
            if (!isSafeToClose()) {
                errors_ << "The window closed with unsaved points and no prompt.";
            }
        }
        driver_.window.show();
    } else {
        driver_.triggerAction(action);
    }
}

bool FileWalker::isSafeToClose() const {
    const Data& currentData = driver_.getScene().data;
    if (!responder_.messages.isEmpty() || currentData.getFixedPointCount() == 0 ||
        driver_.window.course().isActive()) {
        return true;
    }
    std::vector<Data> recoverableData = builtInData_;
    for (const QString& path : files_.keys()) {
        if (isSceneFile(path)) {
            recoverableData.push_back(openScene(path).data);
        }
        const Lesson lesson = isLessonFile(path) ? openLesson(path) : Lesson();
        for (const LessonStep& step : lesson.steps) {
            recoverableData.push_back(step.scene.data);
        }
    }
    return std::ranges::contains(recoverableData, currentData);
}

void FileWalker::checkReplacedPoints() {
    if (!responder_.messages.mid(messageCountBeforeAction_).filter("Example").isEmpty()) {
        return;
    }
    for (const Data& replacedData : previouslyReplacedData_) {
        if (!std::ranges::contains(savedData_, replacedData) &&
            !std::ranges::contains(builtInData_, replacedData)) {
            errors_ << "Points that Example had replaced were discarded without a prompt.";
        }
    }
}

void FileWalker::trackHistory(int historyIndex) {
    const UndoHistory::Entry& entry = driver_.document.history().getEntry(historyIndex);
    historyEntries_.resize(
        std::min<std::size_t>(historyEntries_.size(), driver_.document.history().count() + 1));
    if (historyIndex == 0 ||
        (historyIndex < std::ssize(historyEntries_) && historyEntries_[historyIndex].entryId == entry.id)) {
        return;
    }
    wasHistoryCleared_ = false;
    historyEntries_.resize(historyIndex);
    const bool isLesson = driver_.document.playback().isActive();
    const bool isExample = !isLesson && entry.text == "Example";
    const bool isNewDocument = isExample || isLesson != historyEntries_.back().isLesson ||
                               (!isLesson && entry.text == "Import") || entry.text == "Next lesson" ||
                               entry.text == "Previous lesson";
    historyEntries_.push_back(
        {entry.id, isNewDocument ? ++lastDocumentId_ : historyEntries_.back().documentId, isLesson});
    if (isExample && dataBeforeAction_.getFixedPointCount() > 0 &&
        responder_.messages.size() == messageCountBeforeAction_) {
        historyEntries_.back().replacedData = dataBeforeAction_;
    }
    if (isExample || entry.text == "End lesson") {
        builtInData_.push_back(driver_.getScene().data);
    }
}

QString FileWalker::detectDataLoss() {
    const FileSnapshots previousFiles = std::exchange(files_, readFiles());
    const bool wasPathPrompted =
        !std::exchange(responder_.suggestedPaths, {}).isEmpty() && !responder_.filePath.isEmpty();
    for (const QString& path : previousFiles.keys()) {
        if (files_.value(path) == previousFiles[path]) {
            continue;
        }
        if (!(wasPathPrompted && path.startsWith(responder_.filePath + ".")) &&
            documentIdByPath_.value(path, -1) != previousEntry_.documentId) {
            errors_ << QFileInfo(path).fileName() + " was overwritten by another document without a prompt.";
        }
        documentIdByPath_[path] =
            isLessonFile(path) == previousEntry_.isLesson ? previousEntry_.documentId : -1;
    }
    for (const QString& path : files_.keys()) {
        if (isSceneFile(path) && files_[path] != previousFiles.value(path)) {
            savedData_.push_back(openScene(path).data);
        }
    }
    if (std::exchange(wasHistoryCleared_, false)) {
        checkReplacedPoints();
        historyEntries_ = {{0, ++lastDocumentId_, driver_.document.playback().isActive()}};
        documentIdByPath_[openedPath_] = lastDocumentId_;
    }
    openedPath_.clear();
    dataBeforeAction_ = driver_.getScene().data;
    messageCountBeforeAction_ = responder_.messages.size();
    previouslyReplacedData_.clear();
    for (const HistoryEntry& entry :
         std::span(historyEntries_).first(driver_.document.history().index() + 1)) {
        if (entry.replacedData) {
            previouslyReplacedData_.push_back(*entry.replacedData);
        }
    }
    previousEntry_ = historyEntries_.at(driver_.document.history().index());
    return std::exchange(errors_, {}).join(' ');
}

} // namespace basislab::testing
