#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/row_roles.h"
#include "tests/support/testing.h"

using namespace basislab;

class DatasetFileTest : public QObject {
    Q_OBJECT

    static Scene makeTableScene() {
        Scene scene;
        scene.importTable(
            {.training = {.x = {1, 0, 5, 2, 1, 7, 3, 0, 6, 4, 1, 9}, .t = {1, 2, 4, 8}, .inputCount = 3},
             .inputs = {{.name = "a"},
                        {.name = "site", .levels = {"east", "west"}},
                        {.name = "day", .timeScale = TimeScale::date}},
             .targetName = "y",
             .validation = {.x = {0.5, 1, 3}, .t = {7}, .inputCount = 3}});
        scene.model.order = 1;
        return scene;
    }

private slots:
    void severalInputsRoundTrip() {
        Scene scene = makeTableScene();
        scene.data.table.modify([](Dataset& table) { table.test = table.training.slice(1, 2); });
        scene.data.addFixedPoint(1.5, 3, {1, 1 / 3.0});
        scene.model.initialWeights = Values{1, -2};
        scene.comparison.comparedModels = std::vector{scene.model};
        scene.display.fixedInputValues = std::vector<std::optional<double>>{std::nullopt, 1, 0.1};
        scene.display.pinnedCurves = std::vector<PinnedCurve>{
            {.label = "Pin", .methodKey = "ml", .curve = {{0, 1}, {2, 3}}, .inputIndex = 2}};
        QCOMPARE(decodeScene(encodeScene(scene)), scene);
        const Lesson lesson{"Title", {{scene}, {}, {scene}}};
        QVERIFY(decodeLesson(encodeLesson(lesson)) == lesson);
    }

    void omittedRowsKeepTestSet() {
        Scene scene = makeTableScene();
        setTrainingRowCount(scene.data, scene.validation, 2);
        for (const int trainingCount : {1, 0}) {
            scene.data.removePoint(0);
            const Scene decodedScene = decodeScene(encodeScene(scene));
            QCOMPARE(getExcludedRows(decodedScene).first, trainingCount);
            QCOMPARE(getExcludedRows(decodedScene).size(), 2);
            QVERIFY(decodedScene.data.getInputs() == scene.data.getInputs());
        }
    }

    void damagedTableIsRefused_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow(R"("inputs": [], "x": [], "t": [])") << "from 1 to 500 inputs";
        QTest::newRow(R"("inputs": [{}, {}], "x": [1, 2, 3], "t": [1])") << "2 times as many";
        QTest::newRow(R"("inputs": [{"levels": ["a", "a"]}], "x": [0], "t": [1])") << "each only once";
        QTest::newRow(R"("inputs": [{"levels": ["a", "b"]}], "x": [0.5], "t": [1])") << "level index";
        QTest::newRow(R"("inputs": [{"levels": ["a"]}], "test": {"x": [1], "t": [1]})")
            << "points.table.test.x";
        QTest::newRow(R"("inputs": [{}, {"domain": [1, 1]}])") << "two ascending numbers";
    }

    void damagedTableIsRefused() {
        QFETCH(QString, cause);
        const QByteArray bytes =
            QByteArray(R"({"format": "basislab-scene", "version": 3, "points": {"table": {)") +
            QTest::currentDataTag() + "}}}";
        const QString message = testing::captureInputError([&] { decodeScene(bytes); });
        QVERIFY2(message.contains(cause), qPrintable(message));
    }
};

BASISLAB_TEST(DatasetFileTest)
#include "dataset_file_test.moc"
