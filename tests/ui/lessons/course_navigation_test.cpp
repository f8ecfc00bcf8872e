#include "tests/driver/dialog_responder.h"
#include "tests/driver/page_tab.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"
#include "ui/session/lesson_score.h"
#include "ui/tex/rich_text_label.h"
#include "ui/views/tabs.h"

#include <QAbstractButton>
#include <QDirIterator>
#include <QLabel>
#include <QListWidget>
#include <QSettings>
#include <QTextBrowser>
#include <QToolTip>

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class CourseNavigationTest : public QObject {
    Q_OBJECT

    static QString getLessonId(const Driver& driver) {
        return QString::fromStdString(driver.document.playback().lesson().id);
    }

    static void useOverview(const Driver& driver, const std::function<void(QDialog&)>& handler) {
        DialogResponder responder;
        responder.dialogHandler = handler;
        driver.triggerAction("Start a lesson, or go to a step…");
    }

private slots:
    void cleanup() {
        QSettings().remove("coursePath");
        QSettings().remove("followsShortPath");
    }

    void shortPathSettingIsMigrated() {
        cleanup();
        QCOMPARE(Course::getPathId(), "");
        QSettings().setValue("followsShortPath", true);
        QCOMPARE(Course::getPathId(), "short");
        QSettings().setValue("coursePath", "");
        QCOMPARE(Course::getPathId(), "");
    }

    void nextFollowsAcceptedPath() {
        const Driver driver;
        const CoursePath& path = *findCoursePath("probabilistic-view");
        for (const auto result : {&QDialog::reject, &QDialog::accept}) {
            QCOMPARE(Course::getPathId(), "");
            useOverview(driver, [&](QDialog& dialog) {
                driver.findButton(path.title)->click();
                (dialog.*result)();
            });
        }
        QCOMPARE(getLessonId(driver), path.lessonIds.front());
        for (const QString& expectedId : path.lessonIds.mid(1)) {
            driver.window.course().goToAdjacentLesson(1);
            QCOMPARE(getLessonId(driver), expectedId);
        }
        QVERIFY(!driver.window.course().findAdjacentLesson(1));
    }

    void lastStepShowsPositionInPath() {
        const Driver driver;
        driver.window.course().setPathId("short");
        driver.startLesson("overfitting", 4);
        const QList<QLabel*> labels = driver.window.findChildren<QLabel*>("hint");
        QVERIFY(std::ranges::contains(labels, QString("Next (2 of 10): Cross-validation"), &QLabel::text));
    }

    void searchOpensMatchingStep() {
        const Driver driver;
        useOverview(driver, [](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText("Haar");
            dialog.accept();
        });
        QCOMPARE(getLessonId(driver), "bases");
        QVERIFY(driver.document.playback().stepIndex() > 0);
    }

    void revealedQuestionIsAskedAgain() {
        const Driver driver;
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        while (driver.document.playback().stepIndex() == 0) {
            driver.triggerAction("Next step");
        }
        useOverview(driver, [&driver](QDialog& dialog) {
            driver.findButton("My mistakes")->click();
            QCOMPARE(dialog.findChild<QListWidget*>("steps")->count(), 1);
            dialog.accept();
        });
        QCOMPARE(driver.document.playback().stepIndex(), 0);
        QVERIFY(!driver.window.quizController().questionState().value().isRevealed);
        QVERIFY(driver.findAction("Retry a mistake").isEnabled());
        driver.window.quizController().submitAnswer(0.4);
        driver.waitUntilIdle();
        const auto results =
            driver.window.quizController().progressStore().listResults(driver.document.playback().lesson());
        QCOMPARE(formatResult(results.at(0)), "revealed, then right");
        QVERIFY(!driver.findAction("Retry a mistake").isEnabled());
    }

    void lessonHidesTabsAndEndsOnDefaultScene() {
        const Driver driver;
        driver.triggerAction("Penalties");
        driver.triggerAction("Start the lesson on this tab");
        QCOMPARE(getLessonId(driver), "lasso");
        QVERIFY(!driver.findButton("Penalties"));
        QVERIFY(!driver.findButton("Export"));
        driver.findButton("End lesson")->click();
        driver.waitUntilIdle();
        QVERIFY(driver.getScene() == Scene());
        QVERIFY(driver.findButton("Penalties"));
        for (const Tab& tab : tabs) {
            QVERIFY(listLessonIds().contains(getTabLessonId(tab.name)));
        }
    }

    void boldTermShowsDefinitionOnClick() {
        Driver driver;
        const Lesson lesson{.steps = {LessonStep{.caption = "**Residuals** are shown."}}};
        driver.document.reset({}, LessonPlayback(lesson, 0), {.lesson = lesson});
        driver.waitUntilIdle();
        QTest::mouseClick(driver.window.findChild<RichTextLabel*>("lessonCaption"), Qt::LeftButton, {},
                          {20, 10});
        QTRY_VERIFY(QToolTip::text().contains("<b>residual</b>"));
        QToolTip::hideText();
    }

    void glossaryFiltersEntries() {
        const Driver driver;
        DialogResponder responder;
        QString text;
        responder.dialogHandler = [&text](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText("overfitting");
            text = dialog.findChild<QTextBrowser*>()->toPlainText();
            dialog.reject();
        };
        driver.triggerAction("Glossary");
        QVERIFY(text.startsWith("overfitting"));
        QVERIFY(!text.contains("Bernoulli"));
    }

    void pageResumesReleasedLessonInCurrentRevision() {
        const QTemporaryDir storage;
        const platform::PageContext page{.address = "a.html"};
        testing::PageTab(storage.path(), page).driver.startLesson("coin");
        // Replace the stored lesson with the released "overfitting" lesson, at its first step.
        QDirIterator files(storage.path(), {"lesson.json"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        testing::writeFile(files.next(), testing::readFile(testing::getSourcePath(
                                             "tests/data/stored-progress/caption-keys/overfitting.json")));
        const testing::PageTab reloadedTab(storage.path(), page);
        QVERIFY(reloadedTab.driver.document.playback().lesson() == loadBuiltInLesson("overfitting"));
        QVERIFY(reloadedTab.driver.window.course().isActive());
    }
};

BASISLAB_TEST(CourseNavigationTest)
#include "course_navigation_test.moc"
