// Tests the lesson editor in the window.

#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/editor/insert_dialog.h"
#include "ui/editor/text_field.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>

using namespace basislab;
using testing::Driver;

class EditorWindowTest : public QObject {
    Q_OBJECT

    static const Lesson& getLesson(const Driver& driver) { return driver.document.playback().lesson(); }

    static void focusWidget(QWidget& widget) {
        QApplication::setActiveWindow(widget.window());
        widget.setFocus();
    }

private slots:
    void typingIsStoredAndUndoneAsOneStep() {
        const Driver driver;
        driver.triggerAction("New lesson from this scene");
        auto& field = testing::findWidget<TextField>(driver.window, "Text");
        focusWidget(field);
        QTest::keyClicks(&field, R"(Week $\nosuch$)");
        QCOMPARE(getLesson(driver).steps[0].caption, R"(Week $\nosuch$)");
        QVERIFY(field.parentWidget()->findChild<QLabel*>("termError")->text().contains("nosuch"));
        driver.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(getLesson(driver).steps[0].caption, "");
        QCOMPARE(field.getText(), "");
    }

    void dragAndKeysReorderSteps() {
        const Driver driver;
        driver.triggerAction("New lesson from this scene");
        auto& list = testing::findWidget<ThumbnailList>(driver.window, "Steps");
        driver.dragMouse(*list.viewport(), list.visualItemRect(list.item(0)).center(),
                         list.visualItemRect(list.item(1)).bottomLeft() + QPoint(40, 0));
        QCOMPARE(getLesson(driver).steps[1].layout, StepLayout::title);
        focusWidget(list);
        driver.pressKey(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(getLesson(driver).steps[0].layout, StepLayout::title);
        driver.pressKey(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(list.count(), 3);
        driver.pressKey(Qt::Key_Delete);
        QCOMPARE(list.count(), 2);
    }

    void clipboardCarriesStepsAndPicturesBetweenWindows() {
        const Driver sourceDriver;
        sourceDriver.triggerAction("New lesson from this scene");
        QImage image(30, 20, QImage::Format_RGB32);
        image.fill(Qt::red);
        QApplication::clipboard()->setImage(image);
        sourceDriver.triggerAction("Paste steps");
        sourceDriver.triggerAction("Cut steps");
        QCOMPARE(getLesson(sourceDriver).steps.size(), 1U);

        const Driver driver;
        driver.triggerAction("Add this scene as a step");
        focusWidget(driver.findPlot());
        driver.pressKey(Qt::Key_V, Qt::ControlModifier);
        const Lesson lesson = decodeLesson(encodeLesson(getLesson(driver)));
        QCOMPARE(lesson.steps.size(), 2U);
        QCOMPARE(lesson.pictures.size(), 1U);
        QVERIFY(lesson.steps[1].caption.contains(lesson.pictures.begin()->first));
        QCOMPARE(QImage::fromData(QByteArrayView(*lesson.pictures.begin()->second)).pixelColor(3, 3),
                 QColor(Qt::red));
    }

    void insertsSceneFileAndCompletesPrediction() {
        const Driver driver;
        driver.triggerAction("Add this scene as a step");
        const QString path = driver.temporaryDirectory.filePath("source.basislesson");
        const Question question{.kind = QuestionKind::number, .quantityKey = "ml.test"};
        saveLesson({.steps = {{.title = "Skipped"},
                              {.asksForPrediction = true, .question = question},
                              {.title = "Answer"}}},
                   path);
        driver.triggerAction("Insert from a lesson…");
        auto& dialog = *driver.window.findChild<InsertDialog*>();
        const QString scenePath = driver.temporaryDirectory.filePath("source.basislab");
        Scene scene;
        scene.model.order = 8;
        saveScene(scene, scenePath);
        dialog.openFile(scenePath);
        driver.waitUntilIdle();
        QCOMPARE(dialog.getSelectedSteps().steps.front().scene.model.order, 8);
        dialog.openFile(path);
        driver.waitUntilIdle();
        dialog.findChild<ThumbnailList*>()->item(1)->setSelected(true);
        dialog.accept();
        QCOMPARE(getLesson(driver).steps.size(), 3U);
        QCOMPARE(getLesson(driver).steps[2].title, "Answer");
    }

    void presentingDoesNotChangeStep() {
        const Driver driver;
        driver.triggerAction("Add this scene as a step");
        driver.typeValue("order", "4");
        driver.pressKey(Qt::Key_F5);
        driver.typeValue("order", "8");
        driver.pressKey(Qt::Key_Escape);
        QVERIFY(driver.document.isEditingLesson());
        QCOMPARE(getLesson(driver).steps[0].scene.model.order, 4);
        QVERIFY(driver.findButton("Keep changes"));
    }

    void handOutMenuHasHomeworkAndHandout() {
        const Driver driver;
        driver.triggerAction("Add this scene as a step");
        driver.findButton("Hand out ▾")->click();
        const QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu->actions().contains(&driver.findAction("Hand out as homework…")));
        QVERIFY(menu->actions().contains(&driver.findAction("Write a handout…")));
    }

    void editingStoresNoResponse() {
        const Driver driver;
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        driver.triggerAction("Edit this lesson");
        driver.window.quizController().submitAnswer(0.4);
        driver.waitUntilIdle();
        driver.triggerAction("Done");
        QVERIFY(!driver.window.quizController().questionState().value().response);
    }

    void incompleteQuestionsCanBeSaved() {
        const Driver driver;
        driver.triggerAction("Add this scene as a step");
        driver.findButton("Question")->click();
        auto& kindComboBox = testing::findWidget<QComboBox>(driver.window, "Kind of question");
        for (int index = kindComboBox.count() - 1; index > 0; --index) {
            kindComboBox.setCurrentIndex(index);
            QVERIFY(getLesson(driver).steps[0].question.has_value());
            QVERIFY(decodeLesson(encodeLesson(getLesson(driver))) == getLesson(driver));
        }
        testing::findWidget<TextField>(driver.window, "Choice A").setPlainText("A line");
        testing::findWidget<TextField>(driver.window, "Choice B").setPlainText("A cubic");
        testing::findWidget<QCheckBox>(driver.window, "B is correct").click();
        QVERIFY((getLesson(driver).steps[0].question.value().choices ==
                 std::vector<QuestionChoice>{{.text = "A line"}, {.text = "A cubic", .isCorrect = true}}));
    }

    void questionFormPreservesOtherFields() {
        const Driver driver;
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        const Lesson originalLesson = getLesson(driver);
        driver.triggerAction("Edit this lesson");
        driver.findButton("Question")->click();
        for (LessonStep expected : originalLesson.steps) {
            if (expected.question) {
                testing::findWidget<TextField>(driver.window, "Question").setPlainText("Changed");
                expected.question->text = "Changed";
            }
            QVERIFY(driver.document.playback().currentStep() == expected);
            driver.triggerAction("Next step");
        }
    }
};

BASISLAB_TEST(EditorWindowTest)
#include "editor_window_test.moc"
