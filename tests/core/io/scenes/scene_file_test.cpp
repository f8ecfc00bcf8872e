#include "core/commands/commands.h"
#include "core/io/file_io.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/released_defaults.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/feature_validation.h"
#include "core/scene/parameter.h"
#include "core/scene/sampling.h"
#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <rapidcheck.h>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace basislab;

class SceneFileTest : public QObject {
    Q_OBJECT

    static int generateIndex(int itemCount) { return *rc::gen::resize(100, rc::gen::inRange(0, itemCount)); }
    static double generateFraction() { return generateIndex(1'000'000'007) / 1'000'000'007.0; }

    static void changeRandomParameter(Scene& scene) {
        const Parameter& parameter = getParameters().at(generateIndex(getParameters().size()));
        if (!parameter.isApplicable(scene)) {
            return;
        }
        if (parameter.scale != SliderScale::none) {
            parameter.set(scene, parameter.type == ParameterType::real
                                     ? parameter.getSliderRange(scene).interpolate(generateFraction())
                                     : parameter.fromSliderPosition(scene, generateFraction() / 2));
        } else if (!parameter.choices.empty()) {
            parameter.set(scene, parameter.choices.at(generateIndex(parameter.choices.size())).name);
        } else if (parameter.type == ParameterType::toggle) {
            parameter.set(scene, generateIndex(2) == 0);
        } else if (parameter.type == ParameterType::interval) {
            parameter.set(scene, Interval{-generateFraction(), 1e-3 + 1e6 * generateFraction()});
        }
    }

    static void editPoints(Scene& scene) {
        const int choice = scene.data.getPointCount() == 0 ? 0 : generateIndex(4);
        if (choice == 0) {
            scene.data.addFixedPoint(generateFraction(), -1e-200 * generateFraction());
        } else if (choice == 1) {
            scene.data.removePoint(generateIndex(scene.data.getPointCount()));
        } else if (choice == 2) {
            scene.data.movePoint(generateIndex(scene.data.getPointCount()), generateFraction(),
                                 1e17 * generateFraction());
        } else if (scene.data.hasTruth()) {
            scene.data.addRandomSample();
        }
    }

private slots:
    void randomSceneRoundTrips() {
        QVERIFY(rc::check([] {
            Scene scene;
            Cache cache;
            if (generateIndex(3) == 0) {
                scene.importTable(
                    {.training = {{generateFraction(), 1 / 3.0, 1e90}, {0.1, generateFraction(), -5e-324}},
                     .inputs = {{.name = "\"year\"\n",
                                 .timeScale = static_cast<TimeScale>(generateIndex(3))}},
                     .targetName = "CO₂ <ppm>"});
            } else if (generateIndex(3) == 0) {
                pinFits(scene, cache);
            }
            for (int step = generateIndex(40); step > 0; --step) {
                // Skips changes that validateFeatures rejects, such as too many weights, as the main window
                // does.
                Scene changedScene = scene;
                (generateIndex(4) == 0 ? editPoints : changeRandomParameter)(changedScene);
                if (testing::captureInputError([&] { validateFeatures(changedScene); }).isEmpty()) {
                    scene = changedScene;
                }
            }
            scene.display.setManualWeight(generateIndex(5), generateFraction());
            // A file omits removed table rows, so only the remaining points must be equal.
            const Scene decodedScene = decodeScene(encodeScene(scene));
            RC_ASSERT(generateAllPoints(decodedScene.data) == generateAllPoints(scene.data));
            if (!scene.data.removedIndices->empty() &&
                scene.data.removedIndices->front() < scene.data.table->training.size()) {
                scene.data.table = decodedScene.data.table;
                scene.data.removedIndices = decodedScene.data.removedIndices;
            }
            RC_ASSERT(decodedScene == scene);
            const Lesson lesson{"A “title”", {{scene, "<b>Caption</b>", "α", {"order"}, true}, {}, {scene}}};
            RC_ASSERT(decodeLesson(encodeLesson(lesson)) == lesson);
        }));
    }

    // Version 1 wrote the files of this test and the next. They must always open without loss, so never
    // regenerate them.
    void opensVersion1Scene() {
        const Scene scene = openScene(testing::getSourcePath("tests/data/version-1.basislab"));
        QCOMPARE(scene.model.basisKind, BasisKind::gaussian);
        QCOMPARE(scene.model.order, 2);
        QCOMPARE_EQ(scene.model.width, 0.25);
        QCOMPARE_EQ(scene.model.q, 1);
        QVERIFY(scene.display.showPosteriorSamples);
        QCOMPARE(scene.data.seed, 4294967295U);
        QCOMPARE(scene.data.truth, "sin(2πx)");
        QCOMPARE(scene.display.tRange, (Interval{-2, 3}));
        QCOMPARE(scene.data.table->targetName, "CO₂ (ppm)");
        QCOMPARE(scene.display.pinnedCurves->at(0).label, "A pin");
        QCOMPARE(*scene.display.manualWeights, (Values{1, -2}));
        VERIFY_NEAR(scene.model.generalPrior->getStdDev(0), 5, 1e-15);
        const Samples points = generateAllPoints(scene.data);
        QCOMPARE(points.x, (Values{0.1, 0, 1, 0.3, 0.7}));
        QCOMPARE_EQ(points.t[0], 0.2);
        QCOMPARE_EQ(points.t[4], -1.5);
    }

    void opensVersion1Lesson() {
        const Lesson lesson = openLesson(testing::getSourcePath("tests/data/version-1.basislesson"));
        QCOMPARE(lesson.title, "Kept");
        QCOMPARE(lesson.steps.size(), 2);
        QVERIFY(lesson.steps[0].asksForPrediction);
        QCOMPARE(lesson.steps[0].formula, "M = 3");
        QCOMPARE(lesson.steps[1].scene.model.order, 3);
        QCOMPARE(lesson.steps[1].scene.data.getPointCount(), 15);
    }

    // Version 1.0 wrote version-1-defaults.basislab from its defaults, with `basislab export`.
    void version1UsesReleasedDefaults() {
        const QByteArray releasedBytes =
            readFileBytes(testing::getSourcePath("tests/data/version-1-defaults.basislab"));
        const Scene scene = decodeScene(R"({"format": "basislab-scene", "version": 1})");
        QCOMPARE(scene, decodeScene(releasedBytes));
        QVERIFY(!scene.model.followEvidence);
        const QJsonObject settings =
            QJsonDocument::fromJson(releasedBytes).object().value("settings").toObject();
        for (const QString& key : settings.keys()) {
            QCOMPARE(getVersion1Defaults().value("settings").toObject().value(key), settings.value(key));
        }
        const Lesson lesson = decodeLesson(R"({"format": "basislab-lesson", "version": 1,
            "steps": [{}, {"changes": {"order": 2}}, {"scene": {}}]})");
        QCOMPARE(lesson.steps[0].scene, scene);
        QCOMPARE(lesson.steps[2].scene, scene);
    }

    // The released version wrote version-2-defaults.basislab from its defaults, with `basislab export`.
    void version2UsesReleasedDefaults() {
        const QByteArray releasedBytes =
            readFileBytes(testing::getSourcePath("tests/data/version-2-defaults.basislab"));
        QCOMPARE(getVersion2Defaults().value("settings"),
                 QJsonDocument::fromJson(releasedBytes).object().value("settings"));
        QVERIFY(decodeScene(R"({"format": "basislab-scene", "version": 2})") == decodeScene(releasedBytes));
    }

    void version2DefaultAmplitudeMigratesToAuto() {
        const auto decodeAmplitude = [](int version, int amplitude) {
            const QString json =
                R"({"format": "basislab-scene", "version": %1, "settings": {"amplitude": %2}})";
            return decodeScene(json.arg(version).arg(amplitude).toUtf8()).model.amplitude;
        };
        QVERIFY(!decodeAmplitude(2, 1));
        QCOMPARE(decodeAmplitude(2, 3).value_or(0), 3.0);
        QCOMPARE(decodeAmplitude(3, 1).value_or(0), 1.0);
    }

    void lessonStoresSharedPointsOnce() {
        const Values column = makeLinearGrid({0, 1}, 100'000);
        Scene scene;
        scene.importTable({{column, column}});
        scene.data.addFixedPoint(0.5, 2);
        Lesson lesson{"One table"};
        for (int step = 0; step < 150; ++step) {
            lesson.steps.append({withParameter(scene, "order", static_cast<double>(step % 30))});
        }
        const QByteArray bytes = encodeLesson(lesson);
        QVERIFY(bytes.size() < 2 * encodeScene(scene).size());
        const Lesson decodedLesson = decodeLesson(bytes);
        QVERIFY(decodedLesson == lesson);
        QCOMPARE(&*decodedLesson.steps.front().scene.data.table,
                 &*decodedLesson.steps.back().scene.data.table);
        QCOMPARE(&*decodedLesson.steps.front().scene.data.manualPoints,
                 &*decodedLesson.steps.back().scene.data.manualPoints);
    }

    void chunkedListMatchesVectorAndPreservesCopies() {
        QVERIFY(rc::check([] {
            ChunkedList<int> list;
            std::vector<int> expected;
            const int operationCount = generateIndex(400);
            for (int item = 0; item < operationCount; ++item) {
                const auto previousState = std::pair(list, expected);
                const int index = generateIndex(static_cast<int>(expected.size()) + 1);
                // The list grows in the first half of the operations, and mostly shrinks in the second.
                if (index == std::ssize(expected) || item < operationCount / 2) {
                    list.insert(index, item);
                    expected.insert(expected.begin() + index, item);
                } else if (generateIndex(8) == 0) {
                    list.replace(index, item);
                    expected[index] = item;
                } else {
                    list.erase(index);
                    expected.erase(expected.begin() + index);
                }
                RC_ASSERT(std::vector(list.begin(), list.end()) == expected && list != previousState.first);
                RC_ASSERT(std::vector(previousState.first.begin(), previousState.first.end()) ==
                          previousState.second);
            }
        }));
    }

    void fullDiskErrorNamesCause() {
#ifdef Q_OS_UNIX
        const QTemporaryDir directory;
        const QString path = directory.filePath("full.basislab");
        writeAtomically(path, "old");
        // As on a full disk, the first write is partial and the next one fails.
        rlimit originalLimit{};
        getrlimit(RLIMIT_FSIZE, &originalLimit);
        const rlimit reducedLimit{1000, originalLimit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        for (const int size : {2000, 200'000}) {
            setrlimit(RLIMIT_FSIZE, &reducedLimit);
            const QString message =
                testing::captureInputError([&] { writeAtomically(path, QByteArray(size, 'x')); });
            setrlimit(RLIMIT_FSIZE, &originalLimit);
            QVERIFY2(message.contains(qt_error_string(EFBIG)), qPrintable(message));
            QCOMPARE(readFileBytes(path), "old");
        }
#else
        QSKIP("Only Unix can limit the size of a file.");
#endif
    }

    void invalidFileErrorNamesCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto makeSceneJson = [](const char* content) {
            return QByteArray(R"({"format": "basislab-scene", "version": 1, )") + content + "}";
        };
        QTest::newRow("damaged at line 1") << QByteArray();
        QTest::newRow("damaged at line") << encodeScene({}).left(400);
        QTest::newRow("not a BasisLab scene") << QByteArray("{}");
        QTest::newRow("newer BasisLab") << QByteArray(R"({"format": "basislab-scene", "version": 4})");
        QTest::newRow("order must be a whole number") << makeSceneJson(R"("settings": {"order": 31})");
        QTest::newRow("“settings.ordre” is not a known") << makeSceneJson(R"("settings": {"ordre": 3})");
        QTest::newRow("“points.removed[0]”")
            << makeSceneJson(R"("points": {"generated": 2, "removed": [2]})");
        QTest::newRow("as many x as t") << makeSceneJson(R"("points": {"table": {"x": [1], "t": []}})");
        QTest::newRow("“points.table” refers to shared") << makeSceneJson(R"("points": {"table": 0})");
        QTest::newRow("“points.table.x_time”") << makeSceneJson(R"("points": {"table": {"x_time": "tide"}})");
        QTest::newRow("“prior.root[0]”") << makeSceneJson(R"("prior": {"mean": [1], "root": [[0]]})");
    }

    void invalidFileErrorNamesCause() {
        QFETCH(QByteArray, bytes);
        const QString message = testing::captureInputError([&] { decodeScene(bytes); });
        QVERIFY2(message.contains(QTest::currentDataTag()), qPrintable(message));
    }
};

BASISLAB_TEST(SceneFileTest)
#include "scene_file_test.moc"
