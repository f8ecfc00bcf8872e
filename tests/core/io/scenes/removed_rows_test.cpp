#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/point_editing.h"
#include "core/scene/row_roles.h"
#include "core/scene/sampling.h"
#include "tests/support/fits.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace basislab;

class RemovedRowsTest : public QObject {
    Q_OBJECT

    static Scene makeTableScene() {
        Scene scene;
        scene.importTable(
            {.training = {.x = {-424242, 1, 2, 3, 4, 765432}, .t = {29, 30, 987654, 32, 33, 34}}});
        return scene;
    }

private slots:
    void releasedFileOpensAndIsSavedWithoutItsRemovedRow() {
        const Scene releasedScene = decodeScene(R"({"format": "basislab-scene", "version": 2,
            "settings": {"truth": "x", "noise": 0, "domain": [0, 8]},
            "points": {"generated": 3, "removed": [2, 5], "table": {"x": [1, 2, 3, 4], "t": [30, 31, 987654, 33]}}})");
        const QByteArray savedBytes = encodeScene(releasedScene);
        QVERIFY(!savedBytes.contains("987654"));
        for (const Scene& scene : {releasedScene, decodeScene(savedBytes)}) {
            QCOMPARE(generateAllPoints(scene.data).x, (Values{1, 2, 4, 0, 8}));
            QCOMPARE(generateAllPoints(scene.data).t, (Values{30, 31, 33, 0, 8}));
            QCOMPARE(scene.data.domain, (Interval{0, 8}));
        }
        QCOMPARE(encodeScene(decodeScene(savedBytes)), savedBytes);
    }

    void domainEndsFollowRemovedAndMovedRows() {
        Scene scene = makeTableScene();
        scene.data.removePoint(2);
        QCOMPARE(scene.data.domain, (Interval{-424242, 765432}));
        scene.data.movePoint(4, 6, 35);
        QCOMPARE(scene.data.domain, (Interval{-424242, 6}));
        scene.data.removePoint(0);
        QCOMPARE(scene.data.domain, (Interval{1, 6}));
        const QByteArray savedBytes = encodeScene(scene);
        for (const char* removedValue : {"424242", "765432", "987654"}) {
            QVERIFY2(!savedBytes.contains(removedValue), removedValue);
        }
        QCOMPARE(generateAllPoints(decodeScene(savedBytes).data).t, (Values{30, 32, 33, 35}));
    }

    void domainsOfOtherInputsFollowRemovedRows() {
        Scene scene;
        scene.importTable(
            {.training = {.x = {1, 5, 2, 765432, 3, -424242, 4, 7}, .t = {1, 2, 3, 4}, .inputCount = 2},
             .inputs = {{.name = "a"}, {.name = "b"}}});
        scene.data.removePoint(1);
        QCOMPARE(scene.data.getInputs()[1].domain, (Interval{-424242, 7}));
        const int movedIndex = scene.data.movePoint(1, 3, 9, {-424242});
        QCOMPARE(scene.data.getInputs()[1].domain, (Interval{-424242, 7}));
        scene.data.removePoint(movedIndex);
        QCOMPARE(scene.data.getInputs()[1].domain, (Interval{5, 7}));
        QVERIFY(!encodeScene(scene).contains("765432"));
        QVERIFY(!encodeScene(scene).contains("424242"));
    }

    void savedSceneKeepsItsTestRows() {
        Scene scene = makeTableScene();
        setTrainingRowCount(scene.data, scene.validation, 4);
        scene.data.removePoint(2);
        QCOMPARE(getExcludedRows(decodeScene(encodeScene(scene))), (IndexRange{.first = 3, .end = 5}));
    }

    void domainIsUnchangedUnlessRemovedRowIsItsBound() {
        Scene scene = makeTableScene();
        scene.data.domain = {0.5, 4};
        scene.data.removePoint(1);
        scene.data.removePoint(0);
        QCOMPARE(scene.data.domain, (Interval{0.5, 4}));
    }

    void overwrittenBoundIsNotSaved_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<double>("newX");
        QTest::newRow("no true function") << "truth=none" << 0.0;
        QTest::newRow("true function") << "truth=x" << 0.0;
        QTest::newRow("beyond the bound") << "truth=x" << -500000.0;
        QTest::newRow("generated points") << "truth=x points=9" << 0.0;
    }

    void overwrittenBoundIsNotSaved() {
        QFETCH(QString, settings);
        QFETCH(double, newX);
        Scene scene = testing::makeScene(settings, makeTableScene());
        QCOMPARE(scene.data.replacePoint(0, {newX, 29}), 0);
        QCOMPARE(scene.data.domain, (Interval{newX, 765432}));
        QVERIFY(!encodeScene(scene).contains("424242"));
    }

    void lastTrainingRowIsNotSavedAfterRemoval() {
        Scene scene = makeTableScene();
        setTrainingRowCount(scene.data, scene.validation, 4);
        scene.data.removePoint(3);
        QCOMPARE(scene.data.domain, (Interval{-424242, 2}));
    }

    void overwrittenManualPointIsNotSaved() {
        Scene scene = makeTableScene();
        const int index = setPointRow(scene, 6, {888888, 1});
        setPointRow(scene, index, {8, 1});
        QCOMPARE(scene.data.domain, (Interval{-424242, 765432}));
    }

    void lessonOmitsRowsRemovedInAllSteps() {
        Scene firstScene = makeTableScene();
        firstScene.data.removePoint(2);
        Scene secondScene = firstScene;
        secondScene.data.removePoint(2);
        const QByteArray savedBytes =
            encodeLesson({.title = "Table", .steps = {{.scene = secondScene}, {.scene = firstScene}, {}}});
        QVERIFY(!savedBytes.contains("987654"));
        QCOMPARE(savedBytes.count("x_name"), 1);
        const Lesson lesson = decodeLesson(savedBytes);
        QCOMPARE(generateAllPoints(lesson.steps[0].scene.data).t, (Values{29, 30, 33, 34}));
        QCOMPARE(generateAllPoints(lesson.steps[1].scene.data).t, (Values{29, 30, 32, 33, 34}));
    }

    void recoveryFileOmitsRowsRemovedInAllSteps() {
        Scene editedScene = makeTableScene();
        editedScene.data.removePoint(2);
        Scene originalScene = editedScene;
        originalScene.data.removePoint(2);
        LessonPlayback playback({.title = "Table", .steps = {{.scene = originalScene}}}, 0);
        playback.saveStepEdits(0, editedScene);
        const QTemporaryDir directory;
        const QString path = directory.filePath("lesson.json");
        savePlayback(playback, path);
        QVERIFY(!testing::readFile(path).contains("987654"));
        QCOMPARE(generateAllPoints(openPlayback(path).getStepScene(0).data).t, (Values{29, 30, 32, 33, 34}));
        QCOMPARE(generateAllPoints(openPlayback(path).currentStep().scene.data).t, (Values{29, 30, 33, 34}));
    }
};

BASISLAB_TEST(RemovedRowsTest)
#include "removed_rows_test.moc"
