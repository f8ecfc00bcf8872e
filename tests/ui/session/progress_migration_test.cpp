#include "core/io/scenes/lesson_file.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"
#include "ui/session/changes.h"
#include "ui/session/lesson_state_store.h"
#include "ui/session/progress_store.h"
#include "ui/session/progress_transfer.h"

#include <QDir>
#include <QTemporaryDir>

using namespace basislab;

/// Earlier versions of the program wrote the files in tests/data/stored-progress, so never regenerate them.
/// The student chose B in week-1.basislesson, the correct C in step 1 of "coin", and the incorrect A in step
/// 3 of "overfitting", and then added a point in step 4 of "overfitting".
class ProgressMigrationTest : public QObject {
    Q_OBJECT

    static QString getDataPath(const QString& name) {
        return testing::getSourcePath("tests/data/stored-progress/" + name);
    }

    static void installFiles(const QString& name, const QTemporaryDir& directory) {
        for (const QFileInfo& file : QDir(getDataPath(name)).entryInfoList(QDir::Files)) {
            testing::writeFile(directory.filePath(file.fileName()), testing::readFile(file.filePath()));
        }
    }

    static double getAnswer(const ProgressStore& store, const Lesson& lesson, int stepIndex) {
        return store.findResponse(lesson, stepIndex).value_or(Response{.answer = -1}).answer;
    }

    static void addRowPerKeyScheme() {
        QTest::addColumn<QString>("name");
        QTest::newRow("caption keys") << "caption-keys";
        QTest::newRow("scene keys") << "scene-keys";
    }

    int findStep(const std::string& stepId) const { return findStepIndex(overfitting_, stepId).value(); }

    void checkBuiltInProgress(const ProgressStore& store) const {
        QCOMPARE(getAnswer(store, overfitting_, findStep("s3")), 0.0);
        QCOMPARE(store.listResults(overfitting_).at(findStep("s3")).firstOutcome, Outcome::incorrect);
        QCOMPARE(store.getProgress(overfitting_).visitedSteps, (std::set{findStep("s3"), findStep("s4")}));
        QCOMPARE(store.getProgress(overfitting_).lastStepIndex, findStep("s4"));
        QVERIFY(store.wasLastVisited(overfitting_));
        const Lesson coinLesson = loadBuiltInLesson("coin");
        QCOMPARE(getAnswer(store, coinLesson, findStepIndex(coinLesson, "s1").value()), 2.0);
    }

    Lesson overfitting_;

private slots:
    void initTestCase() { overfitting_ = loadBuiltInLesson("overfitting"); }

    void builtInLessonsHaveUniqueIds() {
        for (const QString& lessonId : listLessonIds()) {
            const Lesson lesson = loadBuiltInLesson(lessonId);
            QCOMPARE(QString::fromStdString(lesson.id), lessonId);
            for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
                QCOMPARE(findStepIndex(lesson, lesson.steps[stepIndex].id), stepIndex);
            }
        }
    }

    void progressSurvivesRewording_data() { addRowPerKeyScheme(); }

    void progressSurvivesRewording() {
        QFETCH(QString, name);
        const QTemporaryDir directory;
        installFiles(name, directory);
        const ProgressStore store(directory.path());
        checkBuiltInProgress(store);
        const Lesson userLesson = openLesson(getDataPath("week-1.basislesson"));
        QCOMPARE(getAnswer(store, userLesson, 0), 1.0);
        QCOMPARE(store.getProgress(userLesson).visitedSteps, (std::set{0, 1}));
    }

    void clearedProgressIsNotMigratedAgain_data() { addRowPerKeyScheme(); }

    void clearedProgressIsNotMigratedAgain() {
        QFETCH(QString, name);
        const QTemporaryDir directory;
        installFiles(name, directory);
        ProgressStore(directory.path()).clearLesson(overfitting_);
        const ProgressStore store(directory.path());
        QCOMPARE(getAnswer(store, overfitting_, findStep("s3")), -1.0);
        QVERIFY(store.getProgress(overfitting_).visitedSteps.empty());
        QCOMPARE(getAnswer(store, openLesson(getDataPath("week-1.basislesson")), 0), 1.0);
    }

    void modifiedCopyHasSeparateProgress_data() { addRowPerKeyScheme(); }

    void modifiedCopyHasSeparateProgress() {
        QFETCH(QString, name);
        const QTemporaryDir directory;
        installFiles(name, directory);
        Lesson modifiedCopy = overfitting_;
        LessonStep step = modifiedCopy.steps[findStep("s3")];
        step.question.value().text = "Which statement is false?";
        modifiedCopy.steps.replace(findStep("s3"), step);
        ProgressStore store(directory.path());
        QCOMPARE(getAnswer(store, modifiedCopy, findStep("s3")), -1.0);
        QVERIFY(store.getProgress(modifiedCopy).visitedSteps.empty());
        store.setResponse(modifiedCopy, findStep("s3"), Response{.answer = 1});
        checkBuiltInProgress(store);
    }

    void versionOneProgressFileIsMigrated() {
        const ProgressArchive archive = openProgress(getDataPath("version-1.basisprogress"));
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        for (const QString& key : archive.entries.keys()) {
            store.setEntry(key, archive.entries[key]);
        }
        checkBuiltInProgress(store);
        QCOMPARE(archive.edits.size(), 1U);
        QCOMPARE(archive.edits[0].lessonId, "overfitting");
        QCOMPARE(archive.edits[0].stepId, "s4");
    }

    void releasedEditsAreMatchedByStepId() {
        const QTemporaryDir directory;
        installFiles("caption-keys", directory);
        const LessonPlayback playback =
            LessonStateStore(directory.path()).loadPlayback(findCourseIndex(overfitting_).value());
        QCOMPARE(findModifiedSteps(playback), std::vector{findStep("s4")});
        QCOMPARE(playback.getStepScene(findStep("s4")).data.getPointCount(), 11);
    }

    void editOfRemovedStepIsRetainedButNotShown() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("overfitting.json");
        Scene editedScene;
        editedScene.model.order = 17;
        LessonPlayback storedPlayback(Lesson{.steps = {LessonStep{.id = "removed"}}}, 0);
        storedPlayback.saveStepEdits(0, editedScene);
        savePlayback(storedPlayback, path);
        LessonStateStore store(directory.path());
        const int lessonIndex = findCourseIndex(overfitting_).value();
        LessonPlayback playback = store.loadPlayback(lessonIndex);
        QVERIFY(findModifiedSteps(playback).empty());
        playback.saveStepEdits(1, editedScene);
        store.storePlayback(lessonIndex, playback);
        QVERIFY(store.tryFlush().has_value());
        QCOMPARE(findModifiedSteps(openPlayback(path)), (std::vector{1, playback.stepCount()}));
    }
};

BASISLAB_TEST(ProgressMigrationTest)
#include "progress_migration_test.moc"
