#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/export/export_dialog.h"
#include "ui/export/image_formats.h"
#include "ui/session/recent_files.h"
#include "ui/window/session_hosts.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDirIterator>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QThread>

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class FileCommandsTest : public QObject {
    Q_OBJECT

    static QPushButton* findPushButton(const QWidget& parent, const QString& text) {
        const auto buttons = parent.findChildren<QPushButton*>();
        const auto it = std::ranges::find_if(buttons, [&](QPushButton* candidate) {
            return candidate->isVisible() && candidate->text().contains(text);
        });
        return it == buttons.end() ? nullptr : *it;
    }

    QTemporaryDir directory_;

private slots:
    void exportWritesImageAndCopyFillsClipboard() {
        const Driver driver;
        DialogResponder responder;
        responder.filePath = directory_.filePath("alpha 0.5");
        driver.triggerAction("Export");
        findPushButton(*driver.window.findChild<ExportDialog*>(), "Export")->click();
        driver.waitUntilIdle();
        const QImage image(directory_.filePath("alpha 0.5.png"));
        QCOMPARE(image.size(), QSize(2560, 1440));
        QCOMPARE(image.pixelColor(0, 0), QColor(Qt::white));
        QCOMPARE(driver.window.viewGrid().getStatusMessage(), "Exported “alpha 0.5.png”.");
        driver.triggerAction("Copy picture");
        QCOMPARE(QApplication::clipboard()->image().size(), 2 * driver.findPlot().size());
        QVERIFY(QApplication::clipboard()->mimeData()->data("image/png").startsWith("\x89PNG"));
        driver.triggerAction("Copy fit as LaTeX");
        QVERIFY(QApplication::clipboard()->text().contains("x^{9}"));
    }

    void exportListsOnlySweepsThatAffectView() {
        Document document;
        QWidget window;
        ExportDialog dialog(document, window);
        auto& sweepComboBox = testing::findWidget<QComboBox>(dialog, "Sweep");
        const auto listSweepKeys = [&] {
            QStringList keys;
            for (int i = 1; i < sweepComboBox.count(); ++i) {
                keys << sweepComboBox.itemData(i).toString();
            }
            return keys.join(' ');
        };
        dialog.openWithView(findView("data"), {800, 500});
        QCOMPARE(listSweepKeys(),
                 "spacing points noise input-count seed seen basis order intercept scale-features alpha beta "
                 "ln-lambda q noise-model kernel neighbours steps bandwidth");
        sweepComboBox.setCurrentIndex(sweepComboBox.findData("alpha"));
        auto& viewComboBox = testing::findWidget<QComboBox>(dialog, "View");
        viewComboBox.setCurrentIndex(viewComboBox.findData("ensemble"));
        QVERIFY(listSweepKeys().contains("datasets"));
        QVERIFY(!listSweepKeys().contains("kernel"));
        QCOMPARE(sweepComboBox.currentData(), "alpha");
        dialog.openWithView(findView("decision"), {800, 500});
        QCOMPARE(listSweepKeys(), "class-prior separation spread-ratio decision-stage");
        QCOMPARE(sweepComboBox.currentIndex(), 0);
    }

    void spacesSeparateSweepValues() {
        const Driver driver;
        DialogResponder responder;
        driver.triggerAction("Export");
        const auto& dialog = *driver.window.findChild<ExportDialog*>();
        auto& sweepComboBox = testing::findWidget<QComboBox>(dialog, "Sweep");
        sweepComboBox.setCurrentIndex(sweepComboBox.findData("order"));
        for (const QString values : {"0,1,3", "0 1  3"}) {
            driver.triggerAction("Export");
            auto& field = testing::findWidget<QLineEdit>(dialog, "Values");
            field.selectAll();
            QTest::keyClicks(&field, values);
            responder.filePath = directory_.filePath(values + ".png");
            findPushButton(dialog, "Export")->click();
            driver.waitUntilIdle();
        }
        const QImage spaceSeparatedImage(responder.filePath);
        QVERIFY(!spaceSeparatedImage.isNull());
        QCOMPARE(spaceSeparatedImage, QImage(directory_.filePath("0,1,3.png")));
    }

    void exportDialogCanBeDestroyedDuringPreview() {
        Document document;
        QWidget window;
        for (int delayMilliseconds = 0; delayMilliseconds < 40; delayMilliseconds += 4) {
            ExportDialog dialog(document, window);
            dialog.openWithView(findView("data"), {800, 500});
            QTest::qWait(delayMilliseconds);
            QThread::msleep(5);
        }
    }

    void exportDialogValidatesAxisLimits() {
        Document document;
        QWidget window;
        ExportDialog dialog(document, window);
        dialog.openWithView(findView("errors-order"), {800, 500});
        for (QLineEdit* field : dialog.findChildren<QLineEdit*>()) {
            if (field->accessibleName() == "Y limits") {
                field->setText("2, 1");
                QVERIFY(!findPushButton(dialog, "Export…")->isEnabled());
                field->setText("1, 2");
                QVERIFY(findPushButton(dialog, "Export…")->isEnabled());
                return;
            }
        }
        QFAIL("The dialog has no field for the limits.");
    }

    void pastedTableIsPreviewedStandardizedAndFitted() {
        const Driver driver;
        DialogResponder responder;
        bool isStandardizeChecked = false;
        responder.dialogHandler = [&](QDialog& preview) {
            isStandardizeChecked = preview.findChild<QCheckBox*>()->isChecked();
            preview.accept();
        };
        QByteArray table = "year\t<b>CO2</b> (ppm)\n";
        for (int year = 1960; year < 2020; ++year) {
            table += QString("%1\t%2\n").arg(year).arg(300 + 2 * (year - 1960) + year % 3 - 1).toUtf8();
        }
        QApplication::clipboard()->setText(table);
        driver.triggerAction("Paste a table");
        QVERIFY(isStandardizeChecked);
        QVERIFY(driver.getScene().model.standardize);
        QCOMPARE(driver.getFigure().plots[0].y.label, "<b>CO2</b> (ppm)");
        const Lines& mapCurve = *driver.getFigure().findShape<Lines>("map");
        VERIFY_NEAR(testing::interpolateY(mapCurve.x, mapCurve.y.col(0), 1990), 360, 0.5);
        QCOMPARE(driver.window.resultPanel().summary().rows.at(1).label, "Validation RMS");
        VERIFY_NEAR(driver.window.resultPanel().summary().fits.at(1).testError, 0.85, 0.15);
        driver.clickPlot("data", driver.mapToPixel("data", 1970, 400));
        VERIFY_NEAR(driver.getScene().data.manualPoints->at(0).t.value(), 400, 1);
    }

    void invalidTableLeavesSceneUnchanged() {
        Driver driver;
        DialogResponder responder;
        QString status;
        responder.dialogHandler = [&](QDialog& preview) {
            status = findPushButton(preview, "Import")->isEnabled()
                         ? ""
                         : preview.findChildren<QLabel*>().last()->text();
            preview.reject();
        };
        testing::writeFile(directory_.filePath("bad.csv"), "x,t\n1,2\n2,3\n3,about 4\n");
        QMimeData mimeData;
        mimeData.setUrls({QUrl::fromLocalFile(directory_.filePath("bad.csv"))});
        QDragEnterEvent enterEvent({50, 200}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QDropEvent dropEvent({50, 200}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window, &enterEvent);
        QApplication::sendEvent(&driver.window, &dropEvent);
        QTRY_VERIFY_WITH_TIMEOUT(status.contains("about 4"), 60'000);
        QVERIFY(driver.getScene() == Scene());
    }

    void unsavedChangesPromptBeforeDiscard() {
        Driver driver;
        DialogResponder responder;
        driver.typeValue("order", "4");
        const Scene modifiedScene = driver.getScene();
        responder.messageButton = QMessageBox::Cancel;
        QVERIFY(!driver.closeWindow());
        responder.messageButton = QMessageBox::Save;
        driver.triggerAction("New");
        QVERIFY2(driver.getScene() == modifiedScene, "Cancelling the file dialog must keep the work");
        responder.filePath = directory_.filePath("work.basislab");
        driver.triggerAction("New");
        QVERIFY(driver.getScene() == Scene());
        QCOMPARE(listRecentFiles().first(), responder.filePath);
        driver.triggerAction("Open…");
        QVERIFY(driver.getScene() == modifiedScene);
        QCOMPARE(driver.window.windowTitle(), "work.basislab – BasisLab");
    }

    void externallyModifiedFileIsNotOverwritten() {
        const QString path = directory_.filePath("both.basislab");
        saveScene({}, path);
        const Driver driver;
        const DialogResponder responder;
        driver.openFile(path);
        const Scene externalScene = withParameter({}, "order", 2.0);
        saveScene(externalScene, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite));
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
        driver.typeValue("order", "4");
        driver.triggerAction("Save");
        QVERIFY(responder.messages.value(0).contains("changed by another"));
        QVERIFY(openScene(path) == externalScene);
    }

    void windowsHaveSeparateBackups() {
        const QTemporaryDir rootDirectory;
        Driver firstDriver;
        DesktopHost firstRecovery(firstDriver.window, rootDirectory.path());
        firstDriver.typeValue("order", "4");
        QTRY_VERIFY_WITH_TIMEOUT(!firstRecovery.store.hasPendingWork(), 60'000);
        {
            Driver secondDriver;
            DesktopHost secondRecovery(secondDriver.window, rootDirectory.path());
            secondDriver.typeValue("order", "5");
            QTRY_VERIFY_WITH_TIMEOUT(!secondRecovery.store.hasPendingWork(), 60'000);
            QVERIFY(!findPushButton(secondDriver.window, "Restore"));
        }
        const QFileInfoList backupDirectories =
            QDir(rootDirectory.path()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
        QCOMPARE(backupDirectories.size(), 1);
        QCOMPARE(openScene(backupDirectories[0].filePath() + "/scene.basislab").model.order, 4);
    }

    void backupOfKilledProcessIsRestored() {
#ifndef Q_OS_LINUX
        QSKIP("Only here does a variable move the program's data.");
#endif
        const QTemporaryDir homeDirectory;
        QProcess program;
        program.setEnvironment(QProcess::systemEnvironment() << "XDG_DATA_HOME=" + homeDirectory.path()
                                                             << "XDG_CONFIG_HOME=" + homeDirectory.path());
        program.start(QApplication::applicationDirPath() + "/basislab", {"--order=6"});
        const QString rootDirectory = homeDirectory.filePath("BasisLab/BasisLab/recovery");
        QTRY_VERIFY_WITH_TIMEOUT(
            QDirIterator(rootDirectory, {"scene.basislab"}, QDir::Files, QDirIterator::Subdirectories)
                .hasNext(),
            60'000);
        program.kill();
        program.waitForFinished();

        Driver driver;
        DesktopHost recovery(driver.window, rootDirectory);
        driver.waitUntilIdle();
        QVERIFY(findPushButton(driver.window, "Restore"));
        findPushButton(driver.window, "Restore")->click();
        driver.waitUntilIdle();
        QCOMPARE(driver.getScene().model.order, 6);
        QVERIFY(driver.window.saveTracker().isUnsaved());
    }

    void lessonCanBeWrittenReorderedAndSaved() {
        const Driver driver;
        DialogResponder responder;
        for (const QString caption : {"First <img src='x.png'>", "Second"}) {
            driver.typeValue("order", QString::number(caption.size()));
            driver.triggerAction("Add this scene as a step");
            for (QPlainTextEdit* field : driver.window.findChildren<QPlainTextEdit*>("textField")) {
                if (field->accessibleName() == "Text") {
                    field->setPlainText(caption);
                }
            }
            driver.triggerAction("Done");
        }
        driver.triggerAction("Edit this lesson");
        driver.triggerAction("Move up");
        responder.filePath = directory_.filePath("mine.basislesson");
        driver.triggerAction("Save");
        const Lesson savedLesson = openLesson(responder.filePath);
        QCOMPARE(savedLesson.steps.size(), 2U);
        QCOMPARE(savedLesson.steps[0].caption, "Second");
        QCOMPARE(savedLesson.steps[0].scene.model.order, 6);
        QCOMPARE(savedLesson.steps[1].scene.model.order, 23);
        driver.triggerAction("Next step");
        const auto* caption = driver.window.findChild<QWidget*>("lessonCaption");
        QVERIFY(caption->accessibleName().endsWith("First <img src='x.png'>"));
    }

    void helpAndFormulasAreEmbedded() {
        const Driver driver;
        driver.pressKey(Qt::Key_F2);
        const auto containsAlpha = [](const QWidget* row) {
            return row->accessibleName().contains("alpha equals 0.005");
        };
        QTRY_VERIFY_WITH_TIMEOUT(
            std::ranges::any_of(driver.window.findChildren<QWidget*>("equation"), containsAlpha), 60'000);
        driver.pressKey(Qt::Key_F1);
        QString manualText;
        for (const QTextBrowser* page : driver.window.findChildren<QTextBrowser*>()) {
            QVERIFY(page->toPlainText().size() > 500);
            manualText += page->toPlainText();
        }
        QVERIFY(manualText.contains("Ctrl+E"));
    }
};

BASISLAB_TEST(FileCommandsTest)
#include "file_commands_test.moc"
