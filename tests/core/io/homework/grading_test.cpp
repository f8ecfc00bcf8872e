// From its second step on, the lesson's points are (0, 0), (½, ½) and (1, 1).

#include "core/io/file_io.h"
#include "core/io/homework/goal_settings.h"
#include "core/io/homework/gradebook_text.h"
#include "core/io/homework/homework_copy.h"
#include "core/io/homework/submission.h"
#include "core/io/scenes/lesson_file.h"
#include "core/report/feedback.h"
#include "core/scene/parameter.h"
#include "core/scene/sampling.h"
#include "tests/support/testing.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace basislab;

class GradingTest : public QObject {
    Q_OBJECT

    static SubmittedAnswer makeAnswer(double number) { return {.response = {.answer = number}}; }

    /// Returns the mean target of the first step, which is the weight of a constant.
    static double computeMeanTarget(const Lesson& lesson) {
        const Values targets = generateAllPoints(lesson.steps[0].scene.data).t;
        return (targets[0] + targets[1] + targets[2] + targets[3]) / 4;
    }

    QString writeBytes(const QByteArray& bytes) {
        QString path = directory_.filePath(QString("file%1.basisanswers").arg(++fileCount_));
        writeAtomically(path, bytes);
        return path;
    }

    QString writeSubmission(const Lesson& copy, const QString& name,
                            const std::map<int, SubmittedAnswer>& answers) {
        return writeBytes(
            encodeSubmission({.lessonTitle = QString::fromStdString(copy.title),
                              .homeworkVersion = QString::fromStdString(copy.homework.value().version),
                              .studentName = name,
                              .answers = answers}));
    }

    Lesson makeCopy(bool variesData) { return makeHomeworkCopy(lesson_, variesData, cache_).lesson; }

    QByteArrayList gradeToRows(const QStringList& paths) {
        return encodeGradebookCsv(gradeSubmissions(lesson_, paths, cache_)).trimmed().split('\n');
    }

    Lesson lesson_ = openLesson(testing::getSourcePath("tests/data/homework.basislesson"));
    Cache cache_;
    QTemporaryDir directory_;
    int fileCount_ = 0;

private slots:
    void copyHasNoSolutions() {
        const Lesson copy = makeCopy(true);
        const QByteArray bytes = encodeLesson(copy);
        for (const char* text : {"Secret", "\"right\"", "\"why\"", "\"within\"", "\"answer\": 0"}) {
            QVERIFY2(!bytes.contains(text), text);
        }
        QVERIFY(decodeLesson(bytes) == copy);
        QVERIFY(decodeLesson(encodeLesson(lesson_)) == lesson_);
        QVERIFY(
            testing::captureInputError([&] { gradeSubmissions(copy, {}, cache_); }).contains("no solutions"));
    }

    void questionWithoutTextIsReported() {
        Lesson lesson = lesson_;
        LessonStep step = lesson.steps[5];
        step.question.value().text.clear();
        lesson.steps.replace(5, step);
        QVERIFY(std::ranges::contains(makeHomeworkCopy(lesson, false, cache_).notes,
                                      "The question of step 6 has no text."));
    }

    void onlyComputedNumbersVary() {
        QCOMPARE(makeCopy(true).homework.value().variedStepIndices, std::vector{0});
        Lesson lesson = lesson_;
        lesson.steps.erase(0);
        QVERIFY(testing::captureInputError([&] {
                    makeHomeworkCopy(lesson, true, cache_);
                }).contains("no generated data"));
    }

    void normalizedNameDeterminesSeed() {
        // The expected seed is 9 XOR the first four bytes of the SHA-256 of "student é", from Python's
        // hashlib.
        const Lesson copy = makeCopy(true);
        for (const QString name : {"Student É", " student   e\u0301 "}) {
            QCOMPARE(assignStudent(assignStudent(copy, "Student B"), name).steps[0].scene.data.seed,
                     4001376073U);
        }
        QVERIFY(assignStudent(assignStudent(copy, "Student B"), {}) == copy);
    }

    void verdictsAreRecomputed() {
        const Lesson copy = makeCopy(true);
        const SubmittedAnswer mean = makeAnswer(computeMeanTarget(assignStudent(copy, "A")));
        const LessonStep& goalStep = copy.steps[4];
        const SubmittedAnswer line{
            .goalSettings = captureGoalSettings(goalStep, withParameter(goalStep.scene, "order", 1.0))};
        const QString firstPath = writeSubmission(copy, "A",
                                                  {{0, mean},
                                                   {1, makeAnswer(1)},
                                                   {2, makeAnswer(0)},
                                                   {4, line},
                                                   {5, makeAnswer(0.25)},
                                                   {6, {.response = {.text = "It is flat."}}}});
        // B copies the number of A, and claims a training error of 0 without any settings.
        const QString secondPath = writeSubmission(
            copy, "B", {{0, mean}, {1, makeAnswer(0)}, {4, makeAnswer(0)}, {5, makeAnswer(0.26)}});
        QCOMPARE(gradeToRows({secondPath, firstPath}),
                 (QByteArrayList{"student,step 1,step 2,step 3,step 5,step 6,step 7 (free text),total",
                                 "A,1,1,1,1,1,It is flat.,5", "B,0,0,0,0,0,,0"}));
        QCOMPARE(formatStudentTotals(gradeSubmissions(lesson_, {firstPath, secondPath}, cache_)),
                 "A: 5 out of 5.\nB: 0 out of 5. Incorrect or unanswered: steps 1, 2, 3, 5, 6.\n");
        const QString results =
            formatClassResults(gradeSubmissions(lesson_, {firstPath, secondPath}, cache_));
        QVERIFY2(results.contains("The mean total is 2.5 out of 5."), qPrintable(results));
        QVERIFY2(
            results.contains("1 correct (50%), 1 incorrect, 0 unanswered. Choices: A: 1, B (correct): 1."),
            qPrintable(results));
    }

    void answerMorePreciseThanDisplayedSolutionIsCorrect() {
        // The solution is displayed as 0.235, but 0.2345 rounds to 0.234 in binary floating point.
        const Question question{.kind = QuestionKind::number, .quantityKey = "ml.train"};
        QVERIFY(isCorrectResponse(question, {.answer = 0.2345, .quantityValue = 0.23451}));
        QVERIFY(isCorrectResponse(question, {.answer = 0.235, .quantityValue = 0.23451}));
        QVERIFY(!isCorrectResponse(question, {.answer = 0.233, .quantityValue = 0.23451}));
    }

    void goalIgnoresDataEditsUnlessAllowed() {
        // A constant fits one point exactly.
        const SubmittedAnswer onePoint{
            .goalSettings = {{"points", QJsonObject{{"generated", 3}, {"removed", QJsonArray{0, 1}}}}}};
        const SubmittedAnswer flatTruth{.goalSettings = {{"settings", QJsonObject{{"truth", "0"}}}}};
        Lesson lesson = lesson_;
        for (const bool allowsDataEdits : {false, true}) {
            LessonStep step = lesson.steps[4];
            step.question.value().allowsDataEdits = allowsDataEdits;
            lesson.steps.replace(4, step);
            const Lesson copy = makeHomeworkCopy(lesson, false, cache_).lesson;
            const Gradebook gradebook = gradeSubmissions(
                lesson,
                {writeSubmission(copy, "A", {{4, onePoint}}), writeSubmission(copy, "B", {{4, flatTruth}})},
                cache_);
            QCOMPARE(gradebook.students.at(0).countCorrectAnswers(), allowsDataEdits ? 1 : 0);
            QCOMPARE(gradebook.students.at(1).countCorrectAnswers(), allowsDataEdits ? 1 : 0);
        }
    }

    void invalidFilesAreNamedAndSkipped() {
        const Lesson copy = makeCopy(false);
        Lesson otherVersion = lesson_;
        otherVersion.steps.erase(0);
        Lesson otherLesson = otherVersion;
        otherLesson.title = "Week\x1b 2";
        const QStringList paths{
            writeBytes("{"),
            writeBytes(QByteArray(maxSubmissionBytes + 1, ' ')),
            writeSubmission(makeHomeworkCopy(otherVersion, false, cache_).lesson, "C", {}),
            writeSubmission(makeHomeworkCopy(otherLesson, false, cache_).lesson, "D", {}),
            writeSubmission(copy, "E", {{1, makeAnswer(7)}}),
            writeSubmission(copy, "student a", {})};
        const Gradebook gradebook = gradeSubmissions(
            lesson_, QStringList(writeSubmission(copy, "Student A", {{1, makeAnswer(1)}})) + paths, cache_);
        QCOMPARE(gradebook.students.size(), 1);
        QCOMPARE(gradebook.students.front().countCorrectAnswers(), 1);
        const QStringList causes{"damaged", "limit is 1 MB", "another version", "another lesson, “Week 2”",
                                 "step 2",  "duplicate"};
        QCOMPARE(gradebook.problems.size(), causes.size());
        for (qsizetype i = 0; i < causes.size(); ++i) {
            QVERIFY2(gradebook.problems[i].contains(QFileInfo(paths[i]).fileName()),
                     qPrintable(gradebook.problems[i]));
            QVERIFY2(gradebook.problems[i].contains(causes[i]), qPrintable(gradebook.problems[i]));
        }
    }

    void correctedSolutionKeepsSubmissionsValid() {
        const QString path = writeSubmission(makeCopy(false), "A", {{5, makeAnswer(0.5)}});
        Lesson lesson = lesson_;
        LessonStep step = lesson.steps[5];
        step.caption = "Corrected.";
        step.question.value().suppliedAnswer = 0.5;
        lesson.steps.replace(5, step);
        QCOMPARE(gradeSubmissions(lesson, {path}, cache_).students.at(0).countCorrectAnswers(), 1);
    }

    void studentTextIsNoFormula() {
        const QString path =
            writeSubmission(makeCopy(false), "=1+1", {{6, {.response = {.text = " @SUM(1,2)"}}}});
        QCOMPARE(gradeToRows({path}).at(1), "'=1+1,0,0,0,0,0,\"'@SUM(1,2)\",0");
    }
};

BASISLAB_TEST(GradingTest)
#include "grading_test.moc"
