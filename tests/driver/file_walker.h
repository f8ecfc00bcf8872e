#pragma once

#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"

namespace basislab::testing {

/// Randomly opens, imports, saves and closes files in a temporary directory, and checks that no content is
/// overwritten without confirmation. It tracks document identity independently of the program.
class FileWalker : public QObject {
public:
    FileWalker(Driver& driver, DialogResponder& responder, Random& random);

    /// Runs a random file action, and returns its name.
    QString runRandomAction();
    /// Returns a description of the data lost since the last call, or an empty string. Call it after every
    /// action, including those that this class did not run.
    QString detectDataLoss();

private:
    /// The state tracked for one index of the undo history.
    struct HistoryEntry {
        int entryId = 0;
        int documentId = 0;
        bool isLesson = false;
        std::optional<Data> replacedData; ///< The data that the Example command replaced without a prompt.
    };
    using FileSnapshots = QMap<QString, std::pair<QByteArray, QDateTime>>;

    int drawIndex(qsizetype itemCount);
    void runAction(const QString& action, const QString& path);
    /// Returns true if the displayed points are stored in a file, or the user was prompted to save them.
    bool isSafeToClose() const;
    /// Records an error if points that the Example command replaced were discarded unsaved and without a
    /// prompt.
    void checkReplacedPoints();
    void trackHistory(int historyIndex);
    FileSnapshots readFiles() const;

    Driver& driver_;
    DialogResponder& responder_;
    Random& random_;
    QTemporaryDir directory_;
    FileSnapshots files_;
    QMap<QString, int> documentIdByPath_; ///< The document that last read or wrote each file.
    std::vector<HistoryEntry> historyEntries_ = std::vector<HistoryEntry>(1);
    HistoryEntry previousEntry_;
    int lastDocumentId_ = 0;
    bool wasHistoryCleared_ = false;
    std::vector<Data> builtInData_; ///< The data of an ended lesson or of an example.
    std::vector<Data> savedData_;   ///< The data of every scene file that has been written.
    std::vector<Data> previouslyReplacedData_;
    Data dataBeforeAction_;
    qsizetype messageCountBeforeAction_ = 0;
    QString openedPath_;
    QStringList errors_;
};

} // namespace basislab::testing
