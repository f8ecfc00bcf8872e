#include "tests/driver/driver.h"
#include "tests/support/testing.h"

#include <QScopeGuard>

#include <future>

using namespace basislab;
using testing::Driver;

class RepaintDelayTest : public QObject {
    Q_OBJECT

    int paintCount_ = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paintCount_ += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

private slots:
    void init() { paintCount_ = 0; }

    void onlyReplacedStateDelaysRepaint() {
        Driver driver;
        PlotWidget& plot = driver.findPlot();
        plot.installEventFilter(this);
        // No timer fires and no figure arrives, because only the request to repaint is delivered.
        const auto requestRepaint = [&] {
            plot.update();
            QCoreApplication::sendPostedEvents(&driver.window, QEvent::UpdateRequest);
        };
        driver.document.setParameter(getParameter("order"), 3.0);
        requestRepaint();
        QCOMPARE(paintCount_, 1);
        driver.waitUntilIdle();

        paintCount_ = 0;
        driver.document.reset(Scene(), {}, {});
        requestRepaint();
        QCOMPARE(paintCount_, 0);
        driver.waitUntilIdle();
        QVERIFY(paintCount_ > 0);
    }

    void slowViewDoesNotPreventRepaint() {
        std::promise<void> unblock;
        const View blockedView{.name = "blocked",
                               .buildFigure = [future = unblock.get_future().share()](const ViewRequest&) {
                                   future.wait();
                                   return Figure();
                               }};
        Driver driver;
        const auto unblockOnExit = qScopeGuard([&] { unblock.set_value(); });
        ViewPanel& panel = driver.window.viewGrid().getCurrentPanel();
        panel.setView(blockedView);
        driver.document.reset(Scene(), {}, {});
        driver.window.topBar().installEventFilter(this);
        driver.window.topBar().update();
        QTRY_VERIFY(paintCount_ > 0);
        QVERIFY(panel.hasPendingWork());
    }
};

BASISLAB_TEST(RepaintDelayTest)
#include "repaint_delay_test.moc"
