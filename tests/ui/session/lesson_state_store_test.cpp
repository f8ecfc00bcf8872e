#include "core/io/scenes/lesson_file.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"
#include "ui/session/lesson_state_store.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace basislab;

class LessonStateStoreTest : public QObject {
    Q_OBJECT

private slots:
    void unreadableFileIsRenamedBeforeWrite_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("truncated") << QByteArray(R"({"format": "basislab-lesson", "version":)");
        QTest::newRow("newer version") << QByteArray(R"({"format": "basislab-lesson", "version": 999})");
    }

    void unreadableFileIsRenamedBeforeWrite() {
        QFETCH(QByteArray, content);
        const QTemporaryDir temporaryDirectory;
        const QDir directory(temporaryDirectory.path());
        const QString path = directory.filePath(listLessonIds().at(0) + ".json");
        testing::writeFile(path, content);
        LessonStateStore store(directory.path());
        LessonPlayback playback = store.loadPlayback(0);
        const QSignalSpy failureSpy(&store, &LessonStateStore::failed);
        for (const int order : {17, 18}) {
            Scene editedScene;
            editedScene.model.order = order;
            playback.saveStepEdits(1, editedScene);
            store.storePlayback(0, playback);
            QVERIFY(store.tryFlush().has_value());
            QCOMPARE(openPlayback(path).getStepScene(1).model.order, order);
        }
        const QStringList backupNames = directory.entryList({"*.damaged-*"});
        QCOMPARE(backupNames.size(), 1);
        QCOMPARE(testing::readFile(directory.filePath(backupNames.front())), content);
        QTRY_COMPARE(failureSpy.size(), 1);
        QVERIFY(failureSpy.front().front().toString().contains(backupNames.front()));
    }
};

BASISLAB_TEST(LessonStateStoreTest)
#include "lesson_state_store_test.moc"
