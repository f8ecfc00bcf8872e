// Tests homework and the rules of open questions in the real window. From its second step on, the lesson's
// points are (0, 0), (½, ½) and (1, 1).

#include "core/io/homework/homework_copy.h"
#include "core/io/scenes/lesson_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/page_tab.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QPlainTextEdit>

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class HomeworkTest : public QObject {
    Q_OBJECT

    static QString getLessonPath() { return testing::getSourcePath("tests/data/homework.basislesson"); }

    template <class Field>
    static Field& findField(const Driver& driver, const QString& name) {
        for (Field* field : driver.window.findChildren<Field*>()) {
            if (field->isVisible() && field->accessibleName() == name) {
                return *field;
            }
        }
        throw std::runtime_error("There is no visible field " + name.toStdString());
    }

    static void enterName(const Driver& driver, const QString& name) {
        findField<QLineEdit>(driver, "Your name").setText(name);
        driver.findButton("Start")->click();
        driver.waitUntilIdle();
    }

    static bool goToStep(const Driver& driver, int index) {
        const bool isAccepted = driver.window.document().editPlayback(
            "Go", [index](LessonPlayback& playback, Scene& scene) { playback.goToStep(index, scene); });
        driver.waitUntilIdle();
        return isAccepted;
    }

    static bool removeFirstPoint(const Driver& driver) {
        return driver.window.document().edit("Remove", [](Scene& scene) { scene.data.removePoint(0); });
    }

    static QString getStatusText(const Driver& driver) {
        return driver.window.findChild<QLabel*>("homeworkStatus")->text();
    }

    static void openLessonValue(const Driver& driver, const Lesson& lesson) {
        const QString path = driver.temporaryDirectory.filePath("edited.basislesson");
        saveLesson(lesson, path);
        driver.openFile(path);
    }

private slots:
    void homeworkIsHandedOutAnsweredAndGraded() {
        const Driver driver;
        DialogResponder responder;
        driver.openFile(getLessonPath());
        responder.dialogHandler = [](QDialog& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentText("Lesson file");
            dialog.accept();
        };
        responder.filePath = driver.temporaryDirectory.filePath("copy.basislesson");
        driver.triggerAction("Hand out as homework…");
        driver.openFile(responder.filePath);
        // Without a window manager, nothing activates the window after a dialog closes.
        QApplication::setActiveWindow(driver.window.window());
        enterName(driver, "Student A");
        QVERIFY(!driver.findButton("Show answer"));
        driver.pressKey(Qt::Key_PageDown);
        driver.pressKey(Qt::Key_2);
        QVERIFY(!driver.window.findChild<QWidget*>("feedback"));
        QVERIFY(!goToStep(driver, 3));
        QVERIFY(goToStep(driver, 2));
        QVERIFY(!driver.window.document().setParameter(getParameter("order"), 1.0));
        QTest::keyClicks(&findField<QLineEdit>(driver, "Your number"), "0.001");
        QVERIFY(goToStep(driver, 4));
        QVERIFY(!removeFirstPoint(driver));
        driver.typeValue("order", "1");
        QVERIFY(!driver.findButton("Keep changes"));
        goToStep(driver, 2);
        driver.window.quizController().submitAnswer(5);
        goToStep(driver, 5);
        QCOMPARE(findField<QLineEdit>(driver, "Your number").placeholderText(),
                 "Your number, as precisely as you can");
        QTest::keyClicks(&findField<QLineEdit>(driver, "Your number"), "1/4");
        goToStep(driver, 6);
        QTest::keyClicks(&findField<QPlainTextEdit>(driver, "Your answer"), "It is flat.");
        QCOMPARE(getStatusText(driver), "Student A: 5 of 6 questions answered");

        const QString submissionPath = driver.temporaryDirectory.filePath("a.basisanswers");
        responder.messageButton = QMessageBox::Save;
        responder.filePath = submissionPath;
        driver.findButton("Hand in…")->click();
        driver.waitUntilIdle();
        driver.openFile(getLessonPath());
        responder.dialogHandler = [&](QDialog& dialog) {
            QCOMPARE(dialog.findChildren<QWidget*>("gradedQuestion").size(), 6);
            responder.filePath = driver.temporaryDirectory.filePath("grades.csv");
            dialog.accept();
        };
        driver.triggerAction("Grade homework…");
        QCOMPARE(testing::readFile(responder.filePath).split('\n').at(1),
                 "Student A,0,1,1,1,1,It is flat.,4");
    }

    void savingHomeworkPreservesGoalAnswer() {
        const Driver driver;
        DialogResponder responder;
        Cache cache;
        Lesson lesson = openLesson(getLessonPath());
        lesson.steps = {lesson.steps[4]};
        openLessonValue(driver, makeHomeworkCopy(lesson, false, cache).lesson);
        enterName(driver, "Student A");
        driver.window.document().setParameter(getParameter("order"), 1.0);
        driver.waitUntilIdle();
        responder.messageButton = QMessageBox::Yes;
        responder.filePath = driver.temporaryDirectory.filePath("edited.basislesson");
        driver.triggerAction("Save as…");
        const Lesson savedLesson = openLesson(responder.filePath);
        QCOMPARE(savedLesson.homework.value().studentName, "Student A");
        QCOMPARE(savedLesson.steps[0].scene.model.order, 0);
        const QJsonObject expectedSettings{{"settings", QJsonObject{{"order", "1"}}}};
        QCOMPARE(driver.window.quizController().homeworkStore().findAnswer(0).value().goalSettings,
                 expectedSettings);
    }

    void answersSurviveReloadAndStayWithTheirStudent() {
        Cache cache;
        const QTemporaryDir storage;
        const Lesson copy = makeHomeworkCopy(openLesson(getLessonPath()), true, cache).lesson;
        const platform::PageContext page{
            .address = "a.html", .embeddedData = encodeSnapshot(DocumentSnapshot::fromPlayback({copy, 0}))};
        {
            const testing::PageTab tab(storage.path(), testing::openInTab(page, "first"));
            enterName(tab.driver, "Student A");
            findField<QLineEdit>(tab.driver, "Your number").setText("0.5");
        }
        {
            const testing::PageTab tab(storage.path(), testing::reloadInTab(page, "first"));
            tab.driver.waitUntilIdle();
            QCOMPARE(findField<QLineEdit>(tab.driver, "Your number").text(), "0.5");
        }
        const testing::PageTab tab(storage.path(), testing::openInTab(page, "second"));
        QVERIFY(!tab.driver.findButton("&Restore"));
        enterName(tab.driver, "Student B");
        QCOMPARE(getStatusText(tab.driver), "Student B: 0 of 6 questions answered");
        QMetaObject::invokeMethod(tab.driver.findButton("Questions ▾"), "click");
        QWidget* menu = QApplication::activePopupWidget();
        menu->close();
        menu->actions().last()->trigger();
        enterName(tab.driver, "student a");
        QCOMPARE(getStatusText(tab.driver), "student a: 1 of 6 questions answered");
    }

    void lessonLocksRevealedPredictionAndGoalData() {
        const Driver driver;
        driver.openFile(getLessonPath());
        QuizController& quiz = driver.window.quizController();
        for (const double trialAnswer : {0.3, 0.0}) {
            goToStep(driver, 2);
            quiz.submitAnswer(trialAnswer);
            driver.waitUntilIdle();
            goToStep(driver, 3);
            QCOMPARE(quiz.predictionState().value().response.value().answer, 0.3);
        }
        QVERIFY(removeFirstPoint(driver));
        goToStep(driver, 4);
        QVERIFY(!removeFirstPoint(driver));
        goToStep(driver, 5);
        quiz.submitAnswer(0.25);
        driver.waitUntilIdle();
        QCOMPARE(quiz.progressStore().listResults(driver.document.playback().lesson()).at(5).firstOutcome,
                 Outcome::correct);
    }

    void answerDoesNotRevealAnotherQuestion() {
        Lesson lesson;
        const Scene scene = openLesson(getLessonPath()).steps[1].scene;
        for (const char* key : {"ml.w0", "ml.train"}) {
            lesson.steps.append(
                {.scene = scene,
                 .quantityKeys = {"ml.w0", "ml.train"},
                 .question = Question{.kind = QuestionKind::number, .text = key, .quantityKey = key}});
        }
        const Driver driver;
        DialogResponder responder;
        openLessonValue(driver, lesson);
        driver.window.quizController().submitAnswer(0.5);
        driver.waitUntilIdle();
        const Redaction redaction = driver.window.document().redaction().current();
        QCOMPARE(redaction.redactQuantity("ml.w0", "0.5"), "0.5");
        QCOMPARE(redaction.redactQuantity("ml.train", "0.408"), "?");
        driver.triggerAction("Copy fit as NumPy");
        QVERIFY(responder.messages.join(' ').contains("hidden in this step"));

        Figure figure{.legend = {{.label = "M = 0, error 0.41"}},
                      .note = "The error is 0.408, and not 0.418."};
        redaction.maskAnswers(figure, scene, driver.window.document().cache());
        QCOMPARE(figure.legend.front().label, "M = 0, error ?");
        QCOMPARE(figure.note, "The error is ?, and not 0.418.");
    }

    void questionBesideResultTableHidesNoNumbers() {
        Lesson lesson = openLesson(getLessonPath());
        LessonStep step = lesson.steps[0];
        step.controlKeys = {"results"};
        lesson.steps.replace(0, step);
        const Driver driver;
        openLessonValue(driver, lesson);
        QVERIFY(driver.window.resultPanel().isVisible());
    }
};

BASISLAB_TEST(HomeworkTest)
#include "homework_test.moc"
