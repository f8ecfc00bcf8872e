#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/progress_entry_store.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>

#include <algorithm>

using namespace basislab;

class ProgressEntryStoreTest : public QObject {
    Q_OBJECT

    static QStringList listFileNames(const QTemporaryDir& directory) {
        return QDir(directory.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name);
    }

    static QJsonObject loadEntries(const QTemporaryDir& directory) {
        return ProgressEntryStore(directory.path()).entries();
    }

private slots:
    void damagedFileIsBackedUpAndReplaced_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("truncated") << QByteArray(R"({"format": "basislab-progress", "last":)");
        QTest::newRow("not JSON") << QByteArray("plain text");
        QTest::newRow("empty") << QByteArray("");
        QTest::newRow("no format") << QByteArray("[]");
    }

    void damagedFileIsBackedUpAndReplaced() {
        QFETCH(const QByteArray, content);
        const QTemporaryDir directory;
        testing::writeFile(directory.filePath("progress.json"), content);
        ProgressEntryStore store(directory.path());
        const QSignalSpy failureSpy(&store, &ProgressEntryStore::failed);
        store.setEntry("a", 1);
        QTRY_COMPARE(failureSpy.size(), 1);
        store.setEntry("b", 2);
        QTRY_COMPARE(loadEntries(directory), (QJsonObject{{"a", 1}, {"b", 2}}));
        QCoreApplication::processEvents();
        QCOMPARE(failureSpy.size(), 1);
        QCOMPARE(listFileNames(directory).size(), 2);
        const QString backupPath = directory.filePath(listFileNames(directory).last());
        QCOMPARE(testing::readFile(backupPath), content);
        QVERIFY(failureSpy.first().first().toString().contains(QDir::toNativeSeparators(backupPath)));
    }

    void earlierBackupIsNotOverwritten() {
        const QTemporaryDir directory;
        for (const QByteArray content : {"{first", "{second"}) {
            testing::writeFile(directory.filePath("progress.json"), content);
            ProgressEntryStore(directory.path()).setEntry("a", 1);
        }
        QByteArrayList backups;
        for (const QString& name : listFileNames(directory).mid(1)) {
            backups << testing::readFile(directory.filePath(name));
        }
        std::ranges::sort(backups);
        QCOMPARE(backups, (QByteArrayList{"{first", "{second"}));
    }

    void loadedEntriesAreRewrittenAfterDamage() {
        const QTemporaryDir directory;
        ProgressEntryStore(directory.path()).setEntry("a", 1);
        {
            ProgressEntryStore store(directory.path());
            testing::writeFile(directory.filePath("progress.json"), "{truncated");
            store.setEntry("b", 2);
        }
        QCOMPARE(loadEntries(directory), (QJsonObject{{"a", 1}, {"b", 2}}));
    }

    void readingDoesNotModifyDamagedFile() {
        const QTemporaryDir directory;
        testing::writeFile(directory.filePath("progress.json"), "{truncated");
        QVERIFY(loadEntries(directory).isEmpty());
        QCOMPARE(listFileNames(directory), QStringList{"progress.json"});
        QCOMPARE(testing::readFile(directory.filePath("progress.json")), "{truncated");
    }

    void newerFileIsNotModified() {
        const QTemporaryDir directory;
        const QByteArray content = R"({"format": "basislab-progress", "version": 2})";
        testing::writeFile(directory.filePath("progress.json"), content);
        ProgressEntryStore(directory.path()).setEntry("a", 1);
        QCOMPARE(listFileNames(directory), QStringList{"progress.json"});
        QCOMPARE(testing::readFile(directory.filePath("progress.json")), content);
    }

    void unreadableFileIsNotModified() {
        // File permissions do not restrict the root user, but no user can open a directory as a file.
        const QTemporaryDir directory;
        QVERIFY(QDir(directory.path()).mkdir("progress.json"));
        ProgressEntryStore store(directory.path());
        const QSignalSpy failureSpy(&store, &ProgressEntryStore::failed);
        store.setEntry("a", 1);
        QTRY_COMPARE(failureSpy.size(), 1);
        QVERIFY(failureSpy.first().first().toString().contains("Cannot read"));
        QCOMPARE(listFileNames(directory), QStringList{"progress.json"});
    }
};

BASISLAB_TEST(ProgressEntryStoreTest)
#include "progress_entry_store_test.moc"
