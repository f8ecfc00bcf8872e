#include "core/io/scenes/lesson_file.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/progress_store.h"

#include <QTemporaryDir>

using namespace basislab;

class ProgressStoreTest : public QObject {
    Q_OBJECT

    /// Returns a lesson in which step 0 asks for a number, step 1 for a choice, and step 2 for a prediction
    /// about step 3.
    static Lesson loadLesson() {
        return openLesson(testing::getSourcePath("tests/data/questions.basislesson"));
    }

    static Lesson editStep(int index, const std::function<void(LessonStep&)>& edit) {
        Lesson lesson = loadLesson();
        LessonStep step = lesson.steps[index];
        edit(step);
        lesson.steps.replace(index, step);
        return lesson;
    }

    static Lesson changeOrder(int index) {
        return editStep(index, [](LessonStep& step) { step.scene.model.order = 2; });
    }

    static Lesson changeCaption(int index) {
        return editStep(index, [](LessonStep& step) { step.caption += " Corrected."; });
    }

    static Lesson rewordQuestion(int index) {
        return editStep(index, [](LessonStep& step) { step.question.value().text += " Reworded."; });
    }

    static Lesson addIds(Lesson lesson) {
        lesson.id = "week-1";
        for (int index = 0; index < std::ssize(lesson.steps); ++index) {
            LessonStep step = lesson.steps[index];
            step.id = std::to_string(index);
            lesson.steps.replace(index, step);
        }
        return lesson;
    }

    static void installProgress(const QTemporaryDir& directory, const QString& name) {
        testing::writeFile(directory.filePath("progress.json"),
                           testing::readFile(testing::getSourcePath("tests/data/" + name)));
    }

private slots:
    void answerBelongsToItsScene() {
        const QTemporaryDir directory;
        ProgressStore record(directory.path());
        record.setResponse(loadLesson(), 0, Response{.answer = 0.4, .quantityValue = 0.408});
        record.setResponse(loadLesson(), 2, Response{.answer = 1, .quantityValue = 1});
        QVERIFY(!record.findResponse(changeOrder(0), 0));
        QVERIFY(!record.findResponse(changeOrder(3), 2));
        QVERIFY(record.findResponse(changeOrder(3), 0));
        QVERIFY(!record.findResponse(
            editStep(0, [](LessonStep& step) { step.scene.data.addFixedPoint(0.2, 3); }), 0));
    }

    void answerAndPositionSurviveCorrectedText() {
        const QTemporaryDir directory;
        ProgressStore record(directory.path());
        record.setResponse(loadLesson(), 0, Response{.answer = 0.4, .quantityValue = 0.408});
        record.recordVisit(LessonPlayback(loadLesson(), 3));
        for (const Lesson& correctedLesson : {changeCaption(0), editStep(0, [](LessonStep& step) {
                                                  step.question.value().explanation = "Corrected.";
                                              })}) {
            QCOMPARE(record.findResponse(correctedLesson, 0).value_or(Response()).answer, 0.4);
            QCOMPARE(record.getProgress(correctedLesson).lastStepIndex, 3);
        }
    }

    void answerSurvivesRewordingInLessonWithIds() {
        const QTemporaryDir directory;
        ProgressStore record(directory.path());
        record.setResponse(addIds(loadLesson()), 1, Response{.answer = 1});
        QVERIFY(record.findResponse(addIds(rewordQuestion(1)), 1));
        QVERIFY(!record.findResponse(addIds(changeOrder(1)), 1));
        QVERIFY(!record.findResponse(
            addIds(editStep(1, [](LessonStep& step) { step.question.value().choices[0].text = "Other"; })),
            1));
        QVERIFY(!record.findResponse(addIds(editStep(1,
                                                     [](LessonStep& step) {
                                                         for (QuestionChoice& choice :
                                                              step.question.value().choices) {
                                                             choice.isCorrect = !choice.isCorrect;
                                                         }
                                                     })),
                                     1));
    }

    void contentKeyMigratesToIds() {
        const QTemporaryDir directory;
        ProgressStore record(directory.path());
        record.recordReveal(loadLesson(), 1);
        record.setResponse(loadLesson(), 1, Response{.answer = 1});
        QVERIFY(!record.findResponse(rewordQuestion(1), 1));
        QVERIFY(record.findResponse(addIds(loadLesson()), 1));
        record.recordVisit(LessonPlayback(addIds(loadLesson()), 0));
        QVERIFY(record.findResponse(addIds(rewordQuestion(1)), 1));
        QVERIFY(record.wasRevealed(addIds(rewordQuestion(1)), 1));
        record.clearLesson(addIds(loadLesson()));
        QVERIFY(!record.findResponse(addIds(loadLesson()), 1));
    }

    void answerSurvivesSavingALessonWithARemovedRow() {
        const Lesson lesson = editStep(0, [](LessonStep& step) {
            step.scene.importTable({.training = {.x = {1, 2, 3}, .t = {4, 9, 5}}});
            step.scene.data.removePoint(1);
        });
        const QTemporaryDir directory;
        ProgressStore record(directory.path());
        record.setResponse(lesson, 0, Response{.answer = 0.5, .quantityValue = 0.5});
        QVERIFY(record.findResponse(decodeLesson(encodeLesson(lesson)), 0));
    }

    // Never regenerate the progress files of these tests: they represent data that users have stored.
    void legacyProgressMigrates() {
        const QTemporaryDir directory;
        installProgress(directory, "progress-legacy-keys.json");
        {
            ProgressStore record(directory.path());
            QVERIFY(record.wasLastVisited(loadLesson()));
            QCOMPARE(record.getProgress(loadLesson()).visitedSteps, (std::set{0, 1}));
            QCOMPARE(record.findResponse(loadLesson(), 0).value_or(Response()).answer, 0.4);
            record.recordVisit(LessonPlayback(loadLesson(), 2));
        }
        ProgressStore record(directory.path());
        QCOMPARE(record.getProgress(changeCaption(0)).visitedSteps, (std::set{0, 1, 2}));
        QCOMPARE(record.findResponse(changeCaption(0), 0).value_or(Response()).answer, 0.4);
        QVERIFY(record.findResponse(changeCaption(1), 1));
        QVERIFY(!record.findResponse(changeOrder(1), 1));
        record.setResponse(loadLesson(), 1, std::nullopt);
        QVERIFY(!record.findResponse(loadLesson(), 1));
    }

    void legacyNumberIsNotAppliedToAnotherScene() {
        const QTemporaryDir directory;
        installProgress(directory, "progress-legacy-keys.json");
        ProgressStore record(directory.path());
        record.recordVisit(LessonPlayback(changeOrder(0), 0));
        QVERIFY(!record.findResponse(changeOrder(0), 0));
        QVERIFY(record.findResponse(loadLesson(), 0));
    }

    void storedKeysAreStable() {
        const QTemporaryDir directory;
        installProgress(directory, "progress-scene-keys.json");
        const ProgressStore record(directory.path());
        QCOMPARE(record.getProgress(loadLesson()).lastStepIndex, 1);
        QVERIFY(record.findResponse(loadLesson(), 0));
    }
};

BASISLAB_TEST(ProgressStoreTest)
#include "progress_store_test.moc"
