#include "tests/support/testing.h"
#include "ui/session/lesson_score.h"
#include "ui/session/progress_transfer.h"

#include <QTemporaryDir>

using namespace basislab;

class LessonScoreTest : public QObject {
    Q_OBJECT

    /// Returns a lesson with `questionCount` questions, whose choice 1 is correct, and a last step without
    /// one.
    static Lesson makeLesson(int questionCount, bool asksForPrediction = false) {
        Lesson lesson{.title = "Quiz"};
        for (int index = 0; index < questionCount; ++index) {
            lesson.steps.append(
                {.asksForPrediction = asksForPrediction,
                 .question = Question{.text = std::to_string(index),
                                      .choices = {{.text = "No"}, {.text = "Yes", .isCorrect = true}}}});
        }
        lesson.steps.append({});
        return lesson;
    }

    static void visitAllSteps(ProgressStore& store, const Lesson& lesson) {
        for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
            store.recordVisit(LessonPlayback(lesson, stepIndex));
        }
    }

private slots:
    void countsEachOutcome() {
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        const Lesson lesson = makeLesson(4);
        QCOMPARE(formatScore(computeLessonScore(store, lesson)), "");
        store.setResponse(lesson, 0, Response{.answer = 1});
        store.setResponse(lesson, 1, Response{.answer = 0});
        LessonPlayback playback(lesson, 2);
        playback.revealNext();
        store.recordVisit(playback);
        visitAllSteps(store, lesson);
        const LessonScore score = computeLessonScore(store, lesson);
        QCOMPARE(formatScore(score), "1 of 4 right at the first attempt, 1 wrong, 1 revealed, 1 skipped");
        QCOMPARE(score.mistakeIndices, (std::vector{1, 2, 3}));
        QVERIFY(!score.isComplete);
    }

    void homeworkCopySharesNoProgressWithItsOriginal() {
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        const Lesson lesson = makeLesson(1);
        Lesson homeworkCopy = lesson;
        homeworkCopy.homework = HomeworkSettings{.version = "1"};
        store.setResponse(lesson, 0, Response{.answer = 1});
        visitAllSteps(store, lesson);
        QCOMPARE(formatScore(computeLessonScore(store, homeworkCopy)), "");
        store.clearLesson(homeworkCopy);
        QVERIFY(computeLessonScore(store, lesson).isComplete);
    }

    void stepsWithEqualIdsAreVisitedSeparately() {
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        const Lesson lesson{.title = "Quiz", .steps = {{.id = "same"}, {.id = "same"}}};
        visitAllSteps(store, lesson);
        QCOMPARE(store.getProgress(lesson).visitedSteps, (std::set{0, 1}));
    }

    void retryPreservesFirstOutcome() {
        const QTemporaryDir directory;
        const Lesson lesson = makeLesson(2);
        {
            ProgressStore store(directory.path());
            store.setResponse(lesson, 0, Response{.answer = 0});
            store.recordReveal(lesson, 1);
            visitAllSteps(store, lesson);
            for (const int stepIndex : {0, 1}) {
                store.setResponse(lesson, stepIndex, std::nullopt);
                store.setResponse(lesson, stepIndex, Response{.answer = 1});
            }
        }
        ProgressStore store(directory.path());
        QCOMPARE(formatResult(store.listResults(lesson).at(0)), "wrong, then right");
        QCOMPARE(formatResult(store.listResults(lesson).at(1)), "revealed, then right");
        QCOMPARE(formatScore(computeLessonScore(store, lesson)),
                 "0 of 2 right at the first attempt, 1 wrong, 1 revealed; 2 corrected later");
        QVERIFY(computeLessonScore(store, lesson).isComplete);
        store.clearLesson(lesson);
        QCOMPARE(formatScore(computeLessonScore(store, lesson)), "");
    }

    void predictionIsGradedWhenRevealed() {
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        const Lesson lesson = makeLesson(1, true);
        store.setResponse(lesson, 0, Response{.answer = 1});
        QCOMPARE(formatScore(computeLessonScore(store, lesson)), "1 answered");
        store.setResponse(lesson, 0, Response{.answer = 0});
        visitAllSteps(store, lesson);
        store.setResponse(lesson, 0, Response{.answer = 1});
        QCOMPARE(formatResult(store.listResults(lesson).at(0)), "wrong, then right");
    }

    void freeTextHasNoVerdict() {
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        Lesson lesson = makeLesson(2);
        lesson.steps.replace(0, {.question = Question{.kind = QuestionKind::freeText}});
        store.setResponse(lesson, 0, Response{.text = "It overfits."});
        store.setResponse(lesson, 1, Response{.answer = 1});
        QCOMPARE(store.findResponse(lesson, 0).value().text, "It overfits.");
        QCOMPARE(formatScore(computeLessonScore(store, lesson)),
                 "1 of 1 right at the first attempt, 1 answered");
    }

    void importMergesPracticeAttempts() {
        const QTemporaryDir directory;
        ProgressStore localStore(directory.filePath("local"));
        ProgressStore otherStore(directory.filePath("other"));
        localStore.recordPracticeOutcome("line", Outcome::incorrect);
        otherStore.recordPracticeOutcome("line", Outcome::incorrect);
        otherStore.recordPracticeOutcome("line", Outcome::revealed);
        for (int importCount = 0; importCount < 2; ++importCount) {
            const QJsonObject updates =
                selectUpdates({.entries = localStore.entries()}, {.entries = otherStore.entries()},
                              ConflictPolicy::useImported)
                    .entries;
            for (const QString& key : updates.keys()) {
                localStore.setEntry(key, updates[key]);
            }
        }
        localStore.recordPracticeOutcome("line", Outcome::correct);
        const PracticeProgress expected{
            .correctCount = 1, .incorrectCount = 2, .revealedCount = 1, .lastOutcome = Outcome::correct};
        QCOMPARE(localStore.getPracticeProgress("line"), expected);
    }

    void importPreservesFirstOutcome() {
        const ProgressArchive localArchive{.entries = {{"first/a", "incorrect"}, {"first/b", "revealed"}}};
        const ProgressArchive importedArchive{.entries = {{"first/a", "correct"}, {"first/b", QJsonValue()}}};
        QCOMPARE(selectUpdates(localArchive, importedArchive, ConflictPolicy::useImported).entries,
                 QJsonObject());
    }
};

BASISLAB_TEST(LessonScoreTest)
#include "lesson_score_test.moc"
