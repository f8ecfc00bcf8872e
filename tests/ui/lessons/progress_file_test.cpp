#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class ProgressFileTest : public QObject {
    Q_OBJECT

    static void openQuestions(const Driver& driver) {
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
    }

    static void answerQuestion(const Driver& driver, double answer) {
        driver.window.quizController().submitAnswer(answer);
        driver.waitUntilIdle();
    }

    static double getAnswer(const Driver& driver) {
        const auto response = driver.window.quizController().progressStore().findResponse(
            driver.document.playback().lesson(), 0);
        return response ? response->answer : -1;
    }

    static void addPoint(Driver& driver) {
        driver.document.edit("Add", [](Scene& scene) { scene.data.addFixedPoint(0.5, 0.25); });
        driver.waitUntilIdle();
    }

    /// Saves progress in which the ridge lesson has a point added in step 2, and questions.basislesson has
    /// the answer 0.4 and a point added in step 2.
    void saveSampleProgress() {
        Driver driver;
        driver.startLesson("ridge", 1);
        addPoint(driver);
        ridgeScene_ = driver.getScene();
        openQuestions(driver);
        answerQuestion(driver, 0.4);
        driver.triggerAction("Next step");
        while (driver.document.playback().stepIndex() == 0) {
            driver.triggerAction("Next step");
        }
        addPoint(driver);
        questionScene_ = driver.getScene();
        DialogResponder responder;
        responder.filePath = getPath();
        driver.triggerAction("Export progress…");
    }

    QString getPath() const { return directory_.filePath("mine.basisprogress"); }

    QTemporaryDir directory_;
    Scene ridgeScene_;
    Scene questionScene_;

private slots:
    void initTestCase() { saveSampleProgress(); }

    void restoresAnswersStepsAndEdits() {
        const Driver driver;
        openQuestions(driver);
        DialogResponder responder;
        responder.filePath = getPath();
        driver.triggerAction("Restore progress…");
        QCOMPARE(responder.messages, QStringList());
        QCOMPARE(getAnswer(driver), 0.4);
        QCOMPARE(driver.document.playback().stepIndex(), 1);
        QVERIFY(driver.getScene() == questionScene_);
        QCOMPARE(driver.window.quizController()
                     .progressStore()
                     .getProgress(loadBuiltInLesson("ridge"))
                     .visitedSteps,
                 std::set{1});
        driver.startLesson("ridge", 1);
        QVERIFY(driver.getScene() == ridgeScene_);
    }

    void promptsBeforeReplacingAnswer_data() {
        QTest::addColumn<QMessageBox::StandardButton>("reply");
        QTest::addColumn<double>("expected");
        QTest::newRow("mine") << QMessageBox::No << 0.9;
        QTest::newRow("the file's") << QMessageBox::Yes << 0.4;
        QTest::newRow("cancel") << QMessageBox::Cancel << 0.9;
    }

    void promptsBeforeReplacingAnswer() {
        QFETCH(QMessageBox::StandardButton, reply);
        QFETCH(double, expected);
        const Driver driver;
        openQuestions(driver);
        answerQuestion(driver, 0.9);
        DialogResponder responder;
        responder.messageButton = reply;
        driver.openFile(getPath());
        QCOMPARE(responder.messages.size(), 1);
        QCOMPARE(getAnswer(driver), expected);
    }

    void reportsEditsOfUnopenedLesson() {
        const Driver driver;
        const DialogResponder responder;
        driver.openFile(getPath());
        QVERIFY(responder.messages.value(0).contains("Open that lesson"));
    }

    void rejectsTruncatedFile() {
        const QString path = directory_.filePath("truncated.basisprogress");
        testing::writeFile(path, testing::readFile(getPath()).chopped(40));
        const Driver driver;
        openQuestions(driver);
        const DialogResponder responder;
        driver.openFile(path);
        QCOMPARE(responder.messages.size(), 1);
        QCOMPARE(getAnswer(driver), -1.0);
    }
};

BASISLAB_TEST(ProgressFileTest)
#include "progress_file_test.moc"
