// Tests the lesson editor's operations, without widgets.

#include "core/io/scenes/lesson_file.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"
#include "ui/session/lesson_editor.h"
#include "ui/session/step_transfer.h"

#include <QSignalSpy>

#include <set>

using namespace basislab;

namespace {

/// An open editor for a lesson whose steps have the titles A, B, … and the orders 0, 1, ….
struct EditorFixture {
    explicit EditorFixture(int stepCount = 5) {
        Lesson originalLesson{.title = "Mine", .id = "mine"};
        for (int index = 0; index < stepCount; ++index) {
            LessonStep step{.title = std::string(1, static_cast<char>('A' + index % 26)),
                            .id = std::to_string(index)};
            step.scene.model.order = index % 10;
            originalLesson.steps.append(step);
        }
        document.reset(originalLesson.steps[0].scene, {originalLesson, 0}, {});
        editor.open();
    }

    const Lesson& lesson() const { return document.playback().lesson(); }
    std::string joinTitles() const {
        std::string titles;
        for (const LessonStep& step : lesson().steps) {
            titles += step.title;
        }
        return titles;
    }
    void makePrediction(int index) {
        editor.setSelection({index}, index);
        editor.editStep("Question", [](LessonStep& step) {
            step.asksForPrediction = true;
            step.question = Question{.kind = QuestionKind::number, .quantityKey = "ml.train"};
        });
    }
    void setOrder(double order) { document.setParameter(getParameter("order"), order); }

    Document document;
    SaveTracker tracker{document, nullptr};
    LessonEditor editor{tracker, nullptr};
};

} // namespace

class LessonEditorTest : public QObject {
    Q_OBJECT

private slots:
    void sceneEditIsStoredInStepAsOneUndoStep() {
        EditorFixture fixture;
        fixture.editor.setSelection({2}, 2);
        fixture.setOrder(7);
        QCOMPARE(fixture.lesson().steps[2].scene.model.order, 7);
        QCOMPARE(fixture.document.history().count(), 1);
        fixture.document.history().undo();
        QCOMPARE(fixture.lesson().steps[2].scene.model.order, 2);
        fixture.editor.setSelection({4}, 4);
        QVERIFY(fixture.document.history().canRedo());
    }

    void sceneEditOutsideEditorStaysUncommitted() {
        EditorFixture fixture;
        fixture.editor.close();
        fixture.setOrder(7);
        fixture.editor.open();
        fixture.editor.moveSelection(3);
        QCOMPARE(fixture.joinTitles(), "BCADE");
        QCOMPARE(fixture.lesson().steps[2].scene.model.order, 0);
        QCOMPARE(fixture.document.scene().model.order, 7);
    }

    void moveGathersSelectionAtTarget() {
        EditorFixture fixture;
        fixture.editor.setSelection({0, 4}, 4);
        fixture.editor.moveSelection(2);
        QCOMPARE(fixture.joinTitles(), "BAECD");
        QCOMPARE(fixture.editor.selection(), (std::vector{1, 2}));
        fixture.editor.moveSelection(99);
        QCOMPARE(fixture.joinTitles(), "BCDAE");
        fixture.document.history().setIndex(0);
        QCOMPARE(fixture.joinTitles(), "ABCDE");
    }

    void moveKeepsPredictionWithItsNextStep() {
        EditorFixture fixture;
        fixture.makePrediction(1);
        const QSignalSpy messages(&fixture.document.status(), &StatusChannel::messagePosted);
        fixture.editor.moveSelection(4);
        QCOMPARE(fixture.joinTitles(), "ADBCE");
        fixture.editor.setSelection({3}, 3);
        fixture.editor.moveSelection(1);
        QCOMPARE(fixture.joinTitles(), "ABCDE");
        fixture.editor.setSelection({0}, 0);
        fixture.editor.moveSelection(2);
        QCOMPARE(fixture.joinTitles(), "BCADE");
        fixture.editor.setSelection({4}, 4);
        fixture.editor.moveSelection(1);
        QCOMPARE(fixture.joinTitles(), "EBCAD");
        QCOMPARE(messages.size(), 0);
    }

    void insertionSkipsStepThatRevealsPrediction() {
        EditorFixture fixture;
        fixture.makePrediction(1);
        fixture.editor.insertSteps("Paste", {.steps = {{.title = "X"}}});
        QCOMPARE(fixture.joinTitles(), "ABCXDE");
        QCOMPARE(fixture.editor.selection(), std::vector{3});
    }

    void removalReportsPredictionWithNewNextStep() {
        EditorFixture fixture;
        fixture.makePrediction(1);
        const QSignalSpy messages(&fixture.document.status(), &StatusChannel::messagePosted);
        fixture.editor.setSelection({2}, 2);
        fixture.editor.removeSelection();
        QCOMPARE(messages.size(), 1);
        QVERIFY(messages.at(0).at(0).toString().contains("prediction in step 2"));
    }

    void duplicatesHaveUniqueIds() {
        EditorFixture fixture;
        fixture.editor.setSelection({0, 2}, 0);
        fixture.editor.insertSteps("Duplicate", fixture.editor.copySelection());
        QCOMPARE(fixture.joinTitles(), "ABCACDE");
        std::set<std::string> ids;
        for (const LessonStep& step : fixture.lesson().steps) {
            ids.insert(step.id);
        }
        QCOMPARE(ids.size(), 7U);
        QCOMPARE(fixture.lesson().steps[2].id, "2");
    }

    void removalKeepsAtLeastOneStep() {
        EditorFixture fixture;
        fixture.editor.setSelection({1, 4}, 4);
        fixture.editor.removeSelection();
        QCOMPARE(fixture.joinTitles(), "ACD");
        QCOMPARE(fixture.document.scene().model.order, 2);
        fixture.editor.setSelection({0, 1, 2}, 0);
        fixture.editor.removeSelection();
        QCOMPARE(fixture.joinTitles(), "ACD");
    }

    void insertionBeyondStepLimitChangesNothing() {
        EditorFixture fixture(maxLessonStepCount);
        const QSignalSpy messages(&fixture.document.status(), &StatusChannel::messagePosted);
        fixture.editor.addStep(StepLayout::text);
        QCOMPARE(fixture.document.playback().stepCount(), maxLessonStepCount);
        QCOMPARE(messages.size(), 1);
    }

    void typingMergesUntilFieldChanges() {
        EditorFixture fixture;
        for (const char* text : {"x", "xy", "xyz"}) {
            fixture.editor.typeInStep("Text", [text](LessonStep& step) { step.caption = text; });
        }
        fixture.editor.typeLessonTitle("Week 3");
        QCOMPARE(fixture.document.history().count(), 2);
        fixture.document.history().undo();
        QCOMPARE(fixture.lesson().title, "Mine");
        QCOMPARE(fixture.lesson().steps[0].caption, "xyz");
    }

    void newLessonIsNamedAfterItsTitleStep() {
        EditorFixture fixture;
        fixture.editor.setSelection({3}, 3);
        fixture.editor.startLesson();
        fixture.editor.typeInStep("Title", [](LessonStep& step) { step.title = "Week 3"; });
        QCOMPARE(fixture.lesson().title, "Week 3");
        QCOMPARE(fixture.lesson().steps[1].scene.model.order, 3);
    }

    void builtInLessonIsCopied() {
        EditorFixture fixture;
        const Lesson builtIn = loadBuiltInLesson("ridge");
        fixture.document.reset(builtIn.steps[0].scene, {builtIn, 0}, {.lesson = builtIn});
        QVERIFY(!fixture.editor.isOpen());
        QVERIFY(fixture.editor.open());
        QVERIFY(fixture.lesson().id != builtIn.id);
        QVERIFY(fixture.lesson().steps == builtIn.steps);
        QVERIFY(fixture.tracker.isUnsaved());
        fixture.document.history().undo();
        QVERIFY(!fixture.editor.isOpen());
    }

    void homeworkIsNeitherEditedNorInserted() {
        EditorFixture fixture;
        const Lesson homework{.steps = {LessonStep()}, .homework = HomeworkSettings()};
        fixture.editor.insertSteps("Paste", homework);
        QCOMPARE(fixture.joinTitles(), "ABCDE");
        fixture.document.reset({}, {homework, 0}, {});
        QVERIFY(!fixture.editor.open());
    }

    void renamedPictureDoesNotTakeAnotherPicturesName() {
        const Pictures source{{"figure", std::string("first")}, {"figure-2", std::string("second")}};
        Pictures target{{"figure", std::string("old")}};
        LessonStep step{.caption = "![A](figure) ![B](figure-2)"};
        copyStepPictures(step, source, target);
        QCOMPARE(step.caption, "![A](figure-3) ![B](figure-2)");
        QCOMPARE(*target.at("figure-3"), "first");
        QCOMPARE(*target.at("figure-2"), "second");
    }

    void conflictingPictureNameIsRenamed() {
        const Lesson source{.steps = {{.caption = "![A plot](figure)"}},
                            .pictures = {{"figure", std::string("new")}, {"unused", std::string("other")}}};
        Lesson target{.pictures = {{"figure", std::string("old")}}};
        LessonStep step = source.steps[0];
        copyStepPictures(step, source.pictures, target.pictures);
        QCOMPARE(step.caption, "![A plot](figure-2)");
        QCOMPARE(target.pictures.size(), 2U);
        QCOMPARE(*target.pictures.at("figure"), "old");
        QCOMPARE(*target.pictures.at("figure-2"), "new");
    }
};

BASISLAB_TEST(LessonEditorTest)
#include "lesson_editor_test.moc"
