#include "core/io/scenes/scene_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/fits.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QCheckBox>

using namespace basislab;

class TuningControlsTest : public QObject {
    Q_OBJECT

private slots:
    void onATableTheSlidersFollowTheEvidence() {
        const QTemporaryDir directory;
        testing::DialogResponder responder;
        responder.dialogHandler = &QDialog::accept;
        responder.filePath = directory.filePath("following.basislab");
        testing::writeFile(directory.filePath("t.csv"),
                           "x,t\n0,0.1\n0.2,0.9\n0.4,0.7\n0.6,-0.5\n0.8,-1\n1,0.2\n");
        testing::Driver driver;
        driver.openFile(directory.filePath("t.csv"));
        QVERIFY(driver.findControl("follow-evidence")->findChild<QCheckBox*>()->isChecked());
        const Scene importedScene = driver.getScene();

        driver.typeValue("order", "0");
        QCOMPARE(driver.document.history().count(), 2);
        // Standardized targets have mean 0 and variance 1, so a constant model has noise precision 1.
        QCOMPARE(driver.findControl("beta")->findChild<QLineEdit*>()->text(), "1");
        QCOMPARE(driver.getScene().model.beta, importedScene.model.beta);
        driver.triggerAction("Maximize evidence");
        QVERIFY(driver.getScene().model.followEvidence);
        QCOMPARE(driver.document.history().count(), 2);

        const Scene tunedScene = driver.getScene();
        driver.typeValue("alpha", "3");
        QVERIFY(!driver.getScene().model.followEvidence);
        QCOMPARE(driver.getScene().model.alpha, 3.0);
        VERIFY_NEAR(driver.getScene().model.beta, 1, 1e-6);
        driver.triggerAction("Undo");
        driver.triggerAction("Undo");
        QVERIFY(driver.getScene() == importedScene);
        driver.triggerAction("Redo");
        QVERIFY(driver.getScene() == tunedScene);

        Scene withUnusedBeta = tunedScene;
        withUnusedBeta.model.beta = 100;
        saveScene(withUnusedBeta, responder.filePath);
        driver.openFile(responder.filePath);
        QCOMPARE(driver.findControl("beta")->findChild<QLineEdit*>()->text(), "1");
        QVERIFY(driver.getScene() == withUnusedBeta);
        QCOMPARE(driver.document.history().count(), 0);
        QCOMPARE(driver.window.windowTitle(), "following.basislab – BasisLab");
    }

    void togglingStandardizeKeepsLambdaAndNoise() {
        Scene scene;
        // The targets have a standard deviation of 10.
        scene.importTable({.training = {.x = {0, 1, 2, 3}, .t = {40, 60, 40, 60}}});
        const testing::Driver driver(testing::makeScene("order=1 standardize=on alpha=12 beta=4", scene));
        auto* checkBox = driver.findControl("standardize")->findChild<QCheckBox*>();
        checkBox->click();
        QVERIFY(!driver.getScene().model.standardize);
        QCOMPARE(driver.getScene().model.getLambda(), 3.0);
        QCOMPARE(driver.getScene().model.beta, 0.04);
        checkBox->click();
        QCOMPARE(driver.getScene().model.getLambda(), 3.0);
        QCOMPARE(driver.getScene().model.beta, 4.0);
    }
};

BASISLAB_TEST(TuningControlsTest)
#include "tuning_controls_test.moc"
