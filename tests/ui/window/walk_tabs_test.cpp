// A seeded random walk over the actions of two browser tabs of one page. BASISLAB_WALKS and
// BASISLAB_WALK_STEPS set the number of walks and steps, as in walk_test.

#include "tests/driver/dialog_responder.h"
#include "tests/driver/page_tab.h"
#include "tests/support/testing.h"

#include <QAbstractButton>

using namespace basislab;

namespace {

/// The state that a reload must preserve.
struct TabSnapshot {
    DocumentSnapshot document;
    QString title;
    std::vector<Scene> replacedScenes;
};

class TabWalker {
public:
    explicit TabWalker(std::uint32_t seed) : random_(seed, RandomStream::x) {
        Scene scene;
        scene.display.lowerViews.clear();
        page_.embeddedData = encodeSnapshot({.scene = scene});
        responder_.dialogHandler = &QDialog::accept;
        responder_.filePath = downloads_.filePath("saved");
    }

    /// Opens a random tab, or runs a random action in it if it is open. Returns the action's name.
    QString runRandomAction() {
        static const QStringList actions{
            "edit",   "edit",   "edit",  "Example", "Example", "Add this scene as a step",
            "Undo",   "New",    "Save",  "Restore", "Discard", "close",
            "reload", "reload", "reload"};
        const int index = drawIndex(2);
        std::optional<testing::PageTab>& otherTab = tabs_.at(1 - index);
        if (otherTab) {
            otherTab->moveToBackground();
        }
        const QString action = tabs_.at(index) ? actions[drawIndex(actions.size())] : "open";
        runAction(action, index);
        if (otherTab) {
            otherTab->notifyStorageChanged();
        }
        return QString("%1 in tab %2").arg(action).arg(index);
    }

    /// Reloads the tab at `index`, and appends to `errors` any state that the reload changed.
    void reloadTab(int index) {
        std::optional<testing::PageTab>& tab = tabs_.at(index);
        if (!tab) {
            return;
        }
        const TabSnapshot snapshotBefore = takeSnapshot(tab->driver);
        tab.emplace(storage_.path(), testing::reloadInTab(page_, tabIds_.at(index)));
        const TabSnapshot snapshotAfter = takeSnapshot(tab->driver);
        if (snapshotAfter.document != snapshotBefore.document ||
            snapshotAfter.replacedScenes != snapshotBefore.replacedScenes) {
            errors << "A reload changed the work.";
        }
        if (snapshotAfter.title != snapshotBefore.title) {
            errors << "A reload changed the title from " + snapshotBefore.title + " to " +
                          snapshotAfter.title + ".";
        }
    }

    QStringList errors;

private:
    int drawIndex(qsizetype itemCount) {
        return static_cast<int>(random_.drawUniform() * static_cast<double>(itemCount));
    }

    static TabSnapshot takeSnapshot(const testing::Driver& driver) {
        TabSnapshot snapshot{
            .document = {.scene = driver.getScene(), .playback = driver.document.capturePlayback()},
            .title = driver.window.windowTitle()};
        for (const ReplacedScene& replacedScene :
             driver.window.saveTracker().captureSessionState().replacedScenes) {
            snapshot.replacedScenes.push_back(replacedScene.scene);
        }
        return snapshot;
    }

    void runAction(const QString& action, int index) {
        std::optional<testing::PageTab>& tab = tabs_.at(index);
        if (!tab) {
            tabIds_.at(index) = QString::number(++tabCount_);
            tab.emplace(storage_.path(), testing::openInTab(page_, tabIds_.at(index)));
        } else if (action == "reload") {
            reloadTab(index);
        } else if (action == "close") {
            tab.reset();
        } else {
            runWindowAction(action, tab->driver);
        }
    }

    void runWindowAction(const QString& action, testing::Driver& driver) {
        if (action == "edit") {
            driver.document.edit(
                "Add", [this](Scene& scene) { scene.data.addFixedPoint(0.5, random_.drawUniform()); });
        } else if (action != "Restore" && action != "Discard") {
            driver.findAction(action).trigger();
        } else if (QAbstractButton* button = driver.findButton(action == "Restore" ? "&Restore" : action)) {
            button->click();
        }
        driver.waitUntilIdle();
    }

    Random random_;
    QTemporaryDir storage_;
    QTemporaryDir downloads_;
    platform::PageContext page_{.address = "page.html"};
    testing::DialogResponder responder_;
    std::array<std::optional<testing::PageTab>, 2> tabs_;
    std::array<QString, 2> tabIds_;
    int tabCount_ = 0;
};

} // namespace

class WalkTabsTest : public QObject {
    Q_OBJECT

private slots:
    void reloadPreservesState_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(2, qEnvironmentVariableIntValue("BASISLAB_WALKS")); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void reloadPreservesState() {
        QFETCH(int, seed);
        TabWalker walker(seed);
        QStringList actions;
        while (actions.size() < std::max(40, qEnvironmentVariableIntValue("BASISLAB_WALK_STEPS"))) {
            actions << walker.runRandomAction();
            QVERIFY2(walker.errors.isEmpty(),
                     qPrintable(walker.errors.join(' ') + " After: " + actions.join(", ")));
        }
        walker.reloadTab(0);
        walker.reloadTab(1);
        QCOMPARE(walker.errors, QStringList());
    }
};

BASISLAB_TEST(WalkTabsTest)
#include "walk_tabs_test.moc"
