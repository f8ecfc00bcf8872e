#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/homework_store.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace basislab;

class HomeworkStoreTest : public QObject {
    Q_OBJECT

    static Lesson makeHomework() {
        const LessonStep step{.question = Question{.kind = QuestionKind::number}};
        return {.title = "Week 1",
                .steps = {step, step},
                .homework = HomeworkSettings{.version = "0123456789abcdef", .studentName = "Student A"}};
    }

    static SubmittedAnswer makeAnswer(double value) { return {.response = {.answer = value}}; }

    /// Stores the answer 1 for the first step in `directory`, and returns the path of the file.
    static QString storeFirstAnswer(const QDir& directory) {
        {
            HomeworkStore store(directory.path());
            store.selectLesson(makeHomework());
            store.setAnswer(0, makeAnswer(1));
        }
        return directory.filePath(directory.entryList(QDir::Files).value(0));
    }

private slots:
    void damagedFileIsRenamedOnLoad() {
        const QTemporaryDir temporaryDirectory;
        const QDir directory(temporaryDirectory.path());
        const QString path = storeFirstAnswer(directory);
        testing::writeFile(path, "{truncated");
        HomeworkStore store(directory.path());
        const QSignalSpy failureSpy(&store, &HomeworkStore::failed);
        store.selectLesson(makeHomework());
        store.setAnswer(1, makeAnswer(2));
        store.selectLesson({});
        QCOMPARE(failureSpy.size(), 1);
        QCOMPARE(openSubmission(path).answers.at(1).response.answer, 2.0);
        QCOMPARE(testing::readFile(directory.filePath(directory.entryList({"*.damaged-*"}).value(0))),
                 "{truncated");
    }

    void loadedAnswersAreRewrittenAfterDamage() {
        const QTemporaryDir directory;
        const QString path = storeFirstAnswer(directory.path());
        HomeworkStore store(directory.path());
        store.selectLesson(makeHomework());
        testing::writeFile(path, "{truncated");
        store.setAnswer(1, makeAnswer(2));
        store.selectLesson({});
        QCOMPARE(openSubmission(path).answers.at(0).response.answer, 1.0);
        QCOMPARE(openSubmission(path).answers.at(1).response.answer, 2.0);
    }
};

BASISLAB_TEST(HomeworkStoreTest)
#include "homework_store_test.moc"
