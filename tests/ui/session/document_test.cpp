// Tests Document: queued edits, gestures, and the memory use of the undo history.

#include "core/commands/commands.h"
#include "tests/support/testing.h"
#include "ui/session/document.h"

#include <atomic>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace basislab;

class DocumentTest : public QObject {
    Q_OBJECT

    /// Wraps `command` so that it blocks until `isUnblocked_` is set.
    std::function<std::string(Scene&, Cache&)> makeBlockedEdit(void (*command)(Scene&, Cache&)) {
        isUnblocked_ = false;
        return [this, command](Scene& scene, Cache& cache) {
            while (!isUnblocked_) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
            command(scene, cache);
            return std::string();
        };
    }

    bool unblockAndWait(const Document& document) {
        isUnblocked_ = true;
        return QTest::qWaitFor([&] { return !document.hasPendingWork(); }, 60'000);
    }

    /// Returns the allocated heap memory in megabytes, or 0 if the allocator provides no statistics.
    static double getAllocatedMegabytes() {
#ifdef __GLIBC__
        return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
#else
        return 0;
#endif
    }

    std::atomic<bool> isUnblocked_ = true;

private slots:
    void backgroundEditsRunInOrder() {
        Document document;
        document.editInBackground("Pin fit", makeBlockedEdit(pinFits));
        document.editInBackground("Maximize evidence", adoptEvidenceMaximum);
        QTest::qWait(150);
        QVERIFY(unblockAndWait(document));
        QCOMPARE(document.scene().display.pinnedCurves->size(), 2U);
        QCOMPARE(document.history().count(), 2);
        QCOMPARE(document.history().getEntry(2).text, "Maximize evidence");
    }

    void backgroundPinUsesSceneAtRequestTime() {
        Document document;
        document.editInBackground("Pin fit", makeBlockedEdit(pinFits));
        document.setParameter(getParameter("order"), 2.0);
        QVERIFY(unblockAndWait(document));
        QCOMPARE(document.scene().model.order, 2);
        QVERIFY(QString::fromStdString(document.scene().display.pinnedCurves->at(0).label).contains("M = 9"));
    }

    void undoAndStepChangeCancelBackgroundEdit() {
        for (const bool usesUndo : {true, false}) {
            Document document;
            document.editPlayback("Write", [](LessonPlayback& playback, Scene& currentScene) {
                playback =
                    LessonPlayback({"", {{currentScene}, {withParameter(currentScene, "order", 2.0)}}}, 0);
            });
            document.setParameter(getParameter("order"), 3.0);
            document.editInBackground("Posterior as prior", makeBlockedEdit(adoptPosterior));
            if (usesUndo) {
                document.history().undo();
            } else {
                document.editPlayback("Next", [](LessonPlayback& playback, Scene& currentScene) {
                    playback.goToStep(1, currentScene);
                });
            }
            QVERIFY(unblockAndWait(document));
            QTest::qWait(50);
            QCOMPARE(document.scene().data.getPointCount(), 10);
            QVERIFY(!document.scene().model.getPrior().isGeneral());
        }
    }

    void undoHistoryStoresOnlyChanges() {
        if (getAllocatedMegabytes() == 0) {
            QSKIP("The allocator does not tell how much is in use.");
        }
        Document document;
        const auto measureMegabytes = [](int editCount, const std::function<void(int)>& edit) {
            const double initialMegabytes = getAllocatedMegabytes();
            for (int i = 0; i < editCount; ++i) {
                edit(i);
            }
            return getAllocatedMegabytes() - initialMegabytes;
        };
        const double insertMegabytes = measureMegabytes(500, [&](int) {
            document.editPlayback("Add step", [](LessonPlayback& playback, Scene& currentScene) {
                playback.insertStep({currentScene});
            });
        });
        const double navigationMegabytes = measureMegabytes(998, [&](int i) {
            document.editPlayback("Turn", [i](LessonPlayback& playback, Scene& currentScene) {
                playback.goToStep(std::abs(498 - i), currentScene);
            });
        });
        const double pointMegabytes = measureMegabytes(2000, [&](int i) {
            document.edit("Add", [i](Scene& scene) { scene.data.addFixedPoint(i / 2000.0, 0); });
        });
        QCOMPARE(document.history().count(), 3498);
        qInfo("Megabytes: %.1f to write, %.1f to page, %.1f to add", insertMegabytes, navigationMegabytes,
              pointMegabytes);
        QVERIFY(insertMegabytes < 20);
        QVERIFY(navigationMegabytes < 5);
        QVERIFY(pointMegabytes < 15);
    }

    void gestureIsOneUndoStepUnlessItsEditsCancelOut() {
        Document document;
        const auto dragOrder = [&](std::initializer_list<double> orders) {
            const Document::Gesture gesture(document);
            for (const double order : orders) {
                document.setParameter(getParameter("order"), order);
            }
        };
        dragOrder({1, 2, 3});
        QCOMPARE(document.history().count(), 1);
        dragOrder({4, 3});
        QCOMPARE(document.history().count(), 1);
        dragOrder({4, 3, 5});
        QCOMPARE(document.history().count(), 2);
        document.history().undo();
        QCOMPARE(document.scene().model.order, 3);
        dragOrder({6});
        QCOMPARE(document.history().count(), 2);
        QVERIFY(!document.history().canRedo());
    }
};

BASISLAB_TEST(DocumentTest)
#include "document_test.moc"
