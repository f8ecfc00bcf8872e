#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/plotting/mark_painter.h"

#include <QAbstractButton>

using namespace basislab;
using testing::Driver;

class PresentingTest : public QObject {
    Q_OBJECT

    static int countStrokePixels(Driver& driver) {
        const QImage image = driver.window.grab().toImage();
        const QRgb strokeColor = driver.appearance.theme().getColor(ColorRole::warning).rgb();
        int pixelCount = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                pixelCount += image.pixel(x, y) == strokeColor ? 1 : 0;
            }
        }
        return pixelCount;
    }

private slots:
    void clickAddsPointOnlyIfSwitchedOn() {
        Driver driver;
        const auto clickAndCountPoints = [&](double x) {
            driver.clickPlot("data", driver.mapToPixel("data", x, 1.3));
            return driver.getScene().data.getPointCount();
        };
        driver.pressKey(Qt::Key_F5);
        QCOMPARE(clickAndCountPoints(0.7), 10);
        QVERIFY(!driver.document.history().canUndo());
        driver.findButton("Add points: off")->click();
        QCOMPARE(clickAndCountPoints(0.8), 11);
        QVERIFY(driver.findButton("Add points: on"));
        driver.pressKey(Qt::Key_I);
        driver.pressKey(Qt::Key_Escape);
        QCOMPARE(clickAndCountPoints(0.9), 12);
    }

    void penAndPointerDoNotChangeScene() {
        Driver driver;
        driver.pressKey(Qt::Key_F5);
        const int initialPixelCount = countStrokePixels(driver);
        // The events go through the window, which selects the widget that receives them.
        QWindow* window = driver.window.windowHandle();
        const QPoint start = driver.findPlot().mapTo(&driver.window, driver.findPlot().rect().center());
        for (const Qt::Key toolKey : {Qt::Key_L, Qt::Key_W}) {
            driver.pressKey(toolKey);
            QTest::mousePress(window, Qt::LeftButton, {}, start);
            QTest::mouseMove(window, start + QPoint(100, 0));
            QTest::mouseRelease(window, Qt::LeftButton, {}, start + QPoint(100, 0));
        }
        driver.pressKey(Qt::Key_Escape);
        QVERIFY(driver.appearance.isPresenting());
        QCOMPARE_GT(countStrokePixels(driver), initialPixelCount + 100);
        QCOMPARE(driver.getScene(), Scene());
        QVERIFY(!driver.document.history().canUndo());
        driver.pressKey(Qt::Key_X);
        QCOMPARE_LT(countStrokePixels(driver), initialPixelCount + 20);
    }

    void penReceivesInputAfterEditorWasOpened() {
        Driver driver;
        driver.triggerAction("New lesson from this scene");
        driver.triggerAction("Next step");
        driver.triggerAction("Done");
        driver.pressKey(Qt::Key_F5);
        driver.triggerAction("While presenting: pen");
        const auto findWidgetAbove = [&](const QWidget& widget) {
            return driver.window.childAt(widget.mapTo(&driver.window, widget.rect().center()));
        };
        QCOMPARE(findWidgetAbove(driver.findPlot())->objectName(), "strokeOverlay");
        QCOMPARE(findWidgetAbove(*driver.findButton("Erase")), driver.findButton("Erase"));
    }

    void zoomedTextStepHasFullWidth() {
        Driver driver({}, {1366, 768});
        driver.triggerAction("New lesson from this scene");
        driver.appearance.setPresenting({1366, 768});
        driver.appearance.setZoom(1.46);
        driver.waitUntilIdle();
        QCOMPARE(driver.appearance.getWindowLayout(), WindowLayout::landscape);
        QCOMPARE_GT(driver.window.viewGrid().width(), driver.window.width() * 9 / 10);
        driver.triggerAction("Next step");
        QCOMPARE_LT(driver.window.viewGrid().width(), driver.window.width() * 6 / 10);
    }

    void captionIsHiddenOnlyWhilePresenting() {
        const Driver driver;
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        const auto* caption = driver.window.findChild<QWidget*>("lessonCaption");
        driver.pressKey(Qt::Key_F5);
        driver.pressKey(Qt::Key_H);
        QVERIFY(caption->isHidden());
        driver.pressKey(Qt::Key_Escape);
        QVERIFY(!caption->isHidden());
    }

    void chromeFadesAndReturns() {
        Driver driver;
        driver.pressKey(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(driver.appearance.chromeOpacity(), 0.0, 30'000);
        QTest::mouseMove(driver.window.windowHandle(), {123, 234});
        QCOMPARE(driver.appearance.chromeOpacity(), 1.0);
        driver.appearance.setChromeOpacity(0);
        driver.findButton("Pen")->setFocus(Qt::TabFocusReason);
        QCOMPARE(driver.appearance.chromeOpacity(), 1.0);
    }

    void tickLabelsScaleWithScreen() {
        Appearance appearance;
        appearance.setPresenting({1366, 768});
        QCOMPARE_GE(appearance.theme().makePlotFont(11).pixelSize(), 20);
        appearance.setPresenting({1920, 1080});
        QCOMPARE_GE(appearance.theme().makePlotFont(11).pixelSize(), 28);
    }

    void barDoesNotCoverPlots() {
        Driver driver({}, {1366, 768});
        driver.appearance.setPresenting({1366, 768});
        const QWidget& grid = driver.window.viewGrid();
        const auto* bar = driver.window.findChild<QWidget*>("presenterBar")->parentWidget();
        for (const double zoom : {1.0, 1.46}) {
            driver.appearance.setZoom(zoom);
            driver.waitUntilIdle();
            QCOMPARE_LT(grid.mapTo(&driver.window, grid.rect().bottomLeft()).y(), bar->y());
        }
    }

    void zoomKeepsPlotsReadable() {
        Driver driver({}, {1366, 768});
        driver.openFile(testing::getSourcePath("tests/data/questions.basislesson"));
        driver.document.edit("Views", [](Scene& scene) { scene.display.lowerViews = {"residuals"}; });
        driver.appearance.setPresenting({1366, 768});
        for (const double zoom : {1.0, 1.21, 1.33, 1.46, 2.5}) {
            driver.appearance.setZoom(zoom);
            driver.waitUntilIdle();
            for (ViewPanel* panel : driver.window.viewGrid().getVisiblePanels()) {
                const QSizeF size = getPlotRect(panel->plot().ensureLayout().frames.at(0)).size();
                QVERIFY2(
                    size.width() > 150 && size.height() > 90,
                    qPrintable(QString("zoom %1: %2 x %3").arg(zoom).arg(size.width()).arg(size.height())));
            }
        }
    }
};

BASISLAB_TEST(PresentingTest)
#include "presenting_test.moc"
