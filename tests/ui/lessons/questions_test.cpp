// Tests derivations and questions in the real window. The lesson's points are (0, 0), (½, ½) and (1, 1).

#include "core/io/scenes/lesson_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/ui/leak_oracle.h"
#include "ui/lessons/overview_dialog.h"
#include "ui/session/catalog.h"
#include "ui/tex/rich_text.h"
#include "ui/tex/rich_text_label.h"

#include <QApplication>
#include <QCheckBox>
#include <QListWidget>
#include <QPushButton>

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class QuestionsTest : public QObject {
    Q_OBJECT

    static void openLessonAtStep(const Driver& driver, int step) {
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        driver.window.document().editPlayback("Go", [step](LessonPlayback& playback, Scene& currentScene) {
            playback.goToStep(step, currentScene);
            playback.revealAllLines();
        });
        driver.waitUntilIdle();
    }

    static QString getVisibleText(const QWidget& window) {
        QStringList texts;
        for (const RichTextLabel* label : window.findChildren<RichTextLabel*>()) {
            texts << (label->isVisible() ? label->text() : QString());
        }
        return texts.join('|');
    }

    static bool showsText(const Driver& driver, const QString& text) {
        return getVisibleText(driver.window).contains(text);
    }

    static QString getQuantityText(const Driver& driver) {
        return driver.window.findChild<QWidget*>("numbers")->accessibleDescription();
    }

    static void submitNumber(const Driver& driver, const QString& text) {
        auto* field = driver.window.findChild<QLineEdit*>("guess");
        field->setFocus();
        field->setText(text);
        driver.pressKey(Qt::Key_Return);
    }

    static bool hasOptimumMark(const Driver& driver) {
        return !testing::findOptimumMarks(driver.getFigure("errors-order")).isEmpty();
    }

private slots:
    void nextRevealsLinesAndThenQuestion() {
        const Driver driver;
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        QVERIFY(showsText(driver, "First line"));
        QVERIFY(!showsText(driver, "Second line"));
        QVERIFY(driver.findButton("Next line ▶"));
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(showsText(driver, "Second line"));
        QVERIFY(!showsText(driver, "What is the training error?"));
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(showsText(driver, "What is the training error?"));
        QVERIFY(driver.findButton("Show answer"));
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(showsText(driver, "It is 0.408. It is the root of a sixth."));
        driver.pressKey(Qt::Key_PageDown);
        // A line that both steps share is not revealed a second time.
        QVERIFY(showsText(driver, "Another second line"));
        QVERIFY(!showsText(driver, "Another third line"));
        driver.pressKey(Qt::Key_PageUp);
        QVERIFY(showsText(driver, "Third line"));
        QVERIFY(!showsText(driver, "It is 0.408"));
        driver.pressKey(Qt::Key_PageUp);
        QVERIFY(!showsText(driver, "Third line"));
        QVERIFY(!driver.window.saveTracker().isUnsaved());
    }

    void quantityIsHiddenUntilAnswered() {
        const Driver driver;
        openLessonAtStep(driver, 0);
        QCOMPARE(getQuantityText(driver), "ML training error ?, ML norm of the weights 0.5");
        QVERIFY(!driver.findAction("Formulas of the model").isEnabled());
        submitNumber(driver, "many");
        QVERIFY(!driver.window.quizController().questionState().value().response);
        submitNumber(driver, "0,5");
        QVERIFY(showsText(driver, "**Wrong.** You said 0.5, and it is 0.408."));
        QCOMPARE(getQuantityText(driver), "ML training error 0.408, ML norm of the weights 0.5");
        driver.findButton("Try again")->click();
        driver.waitUntilIdle();
        submitNumber(driver, "40 %");
        QVERIFY(showsText(driver, "**Right.** You said 0.4"));
        QVERIFY(driver.findButton("Next ▶"));
    }

    void wrongChoiceShowsExplanationAndAnswer() {
        const Driver driver;
        openLessonAtStep(driver, 1);
        driver.pressKey(Qt::Key_1);
        QVERIFY(showsText(driver, "**Wrong.** Zero misses two points.\nThe answer is B. It is the mean."));
        driver.pressKey(Qt::Key_2);
        QVERIFY(showsText(driver, "**Wrong.**"));
        driver.findButton("Try again")->click();
        driver.waitUntilIdle();
        driver.pressKey(Qt::Key_B);
        QVERIFY(showsText(driver, "**Right.** It is the mean."));
    }

    void predictionIsResolvedInNextStep() {
        const Driver driver;
        openLessonAtStep(driver, 2);
        submitNumber(driver, "1.05");
        QVERIFY(!showsText(driver, "Right"));
        QVERIFY(!hasOptimumMark(driver));
        QVERIFY(driver.findButton("Reveal ▶"));
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(showsText(driver, "**Right.** You said 1.05, and it is 1. They are 0 and 1."));
        QVERIFY(hasOptimumMark(driver));
    }

    void goalIsCheckedOnSliderRelease() {
        const Driver driver;
        openLessonAtStep(driver, 4);
        Slider& slider = driver.findSlider("order");
        driver.pressMouse(slider, {5, 5});
        driver.moveMouse(slider, slider.rect().center());
        QVERIFY(driver.getScene().model.order > 0);
        QVERIFY(!showsText(driver, "Right"));
        driver.releaseMouse(slider, slider.rect().center());
        QVERIFY(showsText(driver, "**Right.** You reached"));
        QVERIFY(showsText(driver, "The truth is a line."));
        driver.findButton("Try again")->click();
        driver.waitUntilIdle();
        QCOMPARE(driver.getScene().model.order, 0);
        QVERIFY(!showsText(driver, "Right"));
    }

    void revealedGoalIsNotRecordedAsAnswer() {
        const Driver driver;
        openLessonAtStep(driver, 4);
        driver.findSlider("points").setFocus();
        driver.pressKey(Qt::Key_PageDown);
        QVERIFY(driver.getScene().model.order > 0 || driver.getScene().data.getPointCount() == 1);
        QVERIFY(showsText(driver, "The truth is a line."));
        QVERIFY(driver.findPlot().hasFocus());
        driver.pressKey(Qt::Key_PageUp);
        QVERIFY(!showsText(driver, "The truth is a line."));
        QVERIFY(!driver.window.quizController().questionState().value().response);
        QVERIFY(driver.getScene() == driver.document.playback().currentStep().scene);
    }

    void duplicateQuestionsHaveSeparateAnswers() {
        const LessonStep questionStep =
            openLesson(testing::getSourcePath("tests/data/questions.basislesson")).steps[0];
        const Lesson duplicateLesson{"Twice", {questionStep, questionStep}};
        const QTemporaryDir directory;
        ProgressStore store(directory.path());
        store.setResponse(duplicateLesson, 0, Response{0.4, 0.408});
        store.recordVisit(LessonPlayback(duplicateLesson, 1));
        QVERIFY(store.findResponse(duplicateLesson, 0));
        QVERIFY(!store.findResponse(duplicateLesson, 1));
        QVERIFY(!store.getProgress(duplicateLesson).isFinished);
        store.recordVisit(LessonPlayback(duplicateLesson, 0));
        QVERIFY(store.getProgress(duplicateLesson).isFinished);
    }

    void restartOffersToResumeLesson() {
        const QTemporaryDir directory;
        Driver({}, {1280, 800}, directory.path()).startLesson("ridge", 2);
        const Driver restartedDriver({}, {1280, 800}, directory.path());
        restartedDriver.findButton("Continue")->click();
        restartedDriver.waitUntilIdle();
        QVERIFY(restartedDriver.document.playback() == LessonPlayback(loadBuiltInLesson("ridge"), 2));
    }

    void inlineControlsHideSidebar() {
        const Driver driver({}, {1024, 768});
        openLessonAtStep(driver, 4);
        QVERIFY(driver.findControl("order"));
        QVERIFY(driver.findControl("points"));
        QVERIFY(!driver.findControl("alpha"));
        QVERIFY(driver.window.viewGrid().width() > 1000);
        QVERIFY(driver.findControl("points")->visibleRegion().boundingRect() ==
                driver.findControl("points")->rect());
        driver.findButton("All controls")->click();
        driver.waitUntilIdle();
        QVERIFY(driver.findControl("noise"));
        QVERIFY(driver.window.viewGrid().width() < 750);
    }

    void textOnlyStepHidesPlots() {
        const Driver driver;
        openLessonAtStep(driver, 5);
        QVERIFY(showsText(driver, "That is all."));
        const ViewGrid& viewGrid = driver.window.viewGrid();
        QVERIFY(!viewGrid.getCurrentPanel().isAncestorOf(viewGrid.childAt(100, 200)));
    }

    void answersAndProgressPersist() {
        const QTemporaryDir directory;
        {
            const Driver firstDriver({}, {1280, 800}, directory.path());
            openLessonAtStep(firstDriver, 0);
            const Driver secondDriver({}, {1280, 800}, directory.path());
            firstDriver.window.quizController().submitAnswer(0.4);
            firstDriver.waitUntilIdle();
            openLessonAtStep(secondDriver, 1);
            secondDriver.pressKey(Qt::Key_2);
        }
        const Driver restartedDriver({}, {1280, 800}, directory.path());
        openLessonAtStep(restartedDriver, 0);
        QVERIFY(showsText(restartedDriver, "**Right.** You said 0.4"));
        openLessonAtStep(restartedDriver, 1);
        QVERIFY(showsText(restartedDriver, "**Right.** It is the mean."));

        Lesson editedLesson = restartedDriver.document.playback().lesson();
        LessonStep step = editedLesson.steps[1];
        std::ranges::reverse(step.question.value().choices);
        editedLesson.steps.replace(1, step);
        const ProgressStore& store = restartedDriver.window.quizController().progressStore();
        QVERIFY(store.findResponse(editedLesson, 0));
        QVERIFY(!store.findResponse(editedLesson, 1));
        QCOMPARE(store.getProgress(editedLesson).lastStepIndex, 1);
        QVERIFY(!store.getProgress(editedLesson).isFinished);
    }

    void unreadableProgressFileIsNotModified() {
        const QTemporaryDir directory;
        const QByteArray newerVersionJson = R"({"format": "basislab-progress", "version": 7})";
        testing::writeFile(directory.filePath("progress.json"), newerVersionJson);
        const Driver driver({}, {1280, 800}, directory.path());
        // The change of step hides a message that was posted before it.
        QString messages;
        const QObject receiver;
        connect(&driver.window.document().status(), &StatusChannel::messagePosted, &receiver,
                [&](const QString& message) { messages += message; });
        openLessonAtStep(driver, 1);
        QTRY_VERIFY(messages.contains("Cannot write the answers and progress"));
        QCOMPARE(testing::readFile(directory.filePath("progress.json")), newerVersionJson);
    }

    void handoutIncludesAnswersOnlyOnRequest() {
        const QTemporaryDir directory;
        const Driver driver;
        DialogResponder responder;
        openLessonAtStep(driver, 1);
        driver.pressKey(Qt::Key_1);
        for (const auto answer : {QMessageBox::Yes, QMessageBox::No}) {
            responder.messageButton = answer;
            responder.filePath = directory.filePath(QString::number(answer) + ".pdf");
            driver.triggerAction("Write a handout…");
            QCOMPARE(testing::extractPdfPages(responder.filePath)
                         .at(1)
                         .contains("Your answer: A Wrong. Zero misses"),
                     answer == QMessageBox::Yes);
        }
    }

    void overviewOpensAnyStepOrLesson() {
        const Driver driver;
        DialogResponder responder;
        openLessonAtStep(driver, 1);
        responder.dialogHandler = [](QDialog& dialog) {
            dialog.findChild<QListWidget*>("steps")->setCurrentRow(3);
            dialog.accept();
        };
        driver.pressKey(Qt::Key_F3);
        QCOMPARE(driver.document.playback().stepIndex(), 3);
        QCOMPARE(driver.getScene().model.order, 1);
        responder.dialogHandler = [&driver](QDialog& dialog) {
            driver.findButton(getCoursePaths().front().title)->click();
            // Row 4 is the short path's second lesson: rows 0 to 2 are the open lesson and two headings.
            dialog.findChild<QListWidget*>("lessons")->setCurrentRow(4);
            dialog.accept();
        };
        driver.triggerAction("Start a lesson, or go to a step…");
        QVERIFY(driver.document.playback().lesson() == loadBuiltInLesson(getShortPathIds().at(1)));
        QVERIFY(*driver.window.course().findAdjacentLesson(1) == loadBuiltInLesson(getShortPathIds().at(2)));
        driver.window.course().setPathId({});
        QVERIFY(*driver.window.course().findAdjacentLesson(1) ==
                loadBuiltInLesson(listLessonIds().at(listLessonIds().indexOf(getShortPathIds().at(1)) + 1)));
    }

    void versionOneCaptionRemainsPlainText() {
        const QString text = R"(From $5 to $10, 2**3 and \$ or \* <b>x</b>)";
        const Lesson versionOneLesson =
            decodeLesson(R"({"format": "basislab-lesson", "version": 1, "steps": [{"caption": ")" +
                         QString(text).replace('\\', R"(\\)").toUtf8() + R"("}]})");
        for (const Lesson& lesson : {versionOneLesson, decodeLesson(encodeLesson(versionOneLesson))}) {
            QCOMPARE(richTextToSpeech(QString::fromStdString(lesson.steps[0].caption)), text);
        }
    }
};

BASISLAB_TEST(QuestionsTest)
#include "questions_test.moc"
