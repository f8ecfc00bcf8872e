#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/files/import_dialog.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>

#include <algorithm>

using namespace basislab;
using testing::DialogResponder;
using testing::Driver;

class ColumnSelectionTest : public QObject {
    Q_OBJECT

    using PreviewEdit = std::function<void(QDialog&)>;

    template <class Widget>
    static Widget& findWidget(const QDialog& dialog, const QString& name) {
        const auto widgets = dialog.findChildren<Widget*>();
        return **std::ranges::find(widgets, name, &QWidget::accessibleName);
    }

    static PreviewEdit selectItem(const QString& name, const QString& text) {
        return
            [name, text](const QDialog& dialog) { findWidget<QComboBox>(dialog, name).setCurrentText(text); };
    }

    static PreviewEdit clickButton(const QString& name) {
        return [name](const QDialog& dialog) { findWidget<QAbstractButton>(dialog, name).click(); };
    }

    static PreviewEdit uncheckInput(int column) {
        return [column](const QDialog& dialog) {
            findWidget<QListWidget>(dialog, "Inputs").item(column)->setCheckState(Qt::Unchecked);
        };
    }

    /// Triggers `actionText`, applies each of `edits` once the preview is idle, and accepts the preview.
    static void runPreview(const Driver& driver, const QString& actionText, QList<PreviewEdit> edits) {
        DialogResponder responder;
        responder.filePath = testing::getSourcePath("tests/data/tables/two-inputs.csv");
        responder.dialogHandler = [&](QDialog& dialog) {
            if (edits.isEmpty()) {
                dialog.accept();
            } else {
                edits.takeFirst()(dialog);
            }
        };
        driver.triggerAction(actionText);
    }

    static void importAllInputs(const Driver& driver) {
        runPreview(driver, "Import a table…",
                   {selectItem("Column of t", "y"), clickButton("Several inputs"),
                    clickButton("All but the target")});
    }

    static void reselectColumns(const Driver& driver, const QList<PreviewEdit>& edits) {
        runPreview(driver, "Choose columns and sets…", edits);
    }

    static void setParameter(Driver& driver, const std::string& key, const ParameterValue& value) {
        QVERIFY(driver.document.setParameter(getParameter(key), value));
        driver.waitUntilIdle();
    }

private slots:
    void changingInputsKeepsPenalty() {
        Driver driver;
        QVERIFY(!driver.findButton("Columns and sets…"));
        importAllInputs(driver);
        QVERIFY(driver.findButton("Columns and sets…"));
        setParameter(driver, "ln-lambda", 2.0);
        reselectColumns(driver, {uncheckInput(1)});
        QCOMPARE(driver.getScene().data.table->training.x, (Values{1, 0, 2, 1, 3, 0, 4, 1, 5, 0}));
        QCOMPARE(driver.getScene().model.getLnLambda(), 2.0);
        QVERIFY(!driver.getScene().model.followEvidence);

        // After Undo, the preview has the earlier selection.
        driver.triggerAction("Undo");
        reselectColumns(driver, {});
        QCOMPARE(driver.getScene().data.getInputCount(), 3);
    }

    void termsAreKeptWhileTheirInputsExist() {
        Driver driver;
        importAllInputs(driver);
        setParameter(driver, "terms", "a^2");
        reselectColumns(driver, {uncheckInput(1)});
        QVERIFY(!driver.getScene().model.featureSettings.terms.empty());
        reselectColumns(driver, {uncheckInput(0)});
        QVERIFY(driver.getScene().model.featureSettings.terms.empty());
        QCOMPARE(driver.window.viewGrid().getStatusMessage(),
                 "The model for the new inputs is a polynomial of order 1.");
    }

    void changingSetsKeepsModelAndChangingTargetTunesIt() {
        Driver driver;
        importAllInputs(driver);
        setParameter(driver, "ln-lambda", 2.0);
        const Model expectedModel = driver.getScene().model;
        reselectColumns(driver, {selectItem("Test set", "The last rows")});
        QVERIFY(driver.getScene().model == expectedModel);
        reselectColumns(driver, {selectItem("Column of t", "b")});
        QCOMPARE(driver.getScene().data.table->targetName, "b");
        QCOMPARE(driver.getScene().validation.trainingRowCount, std::optional(4));
        QVERIFY(driver.getScene().model.followEvidence);
    }

    void penaltyHintNamesVisibleCheckBox() {
        const Driver driver;
        importAllInputs(driver);
        QVERIFY(driver.findButton("Standardize x and t"));
        const auto labels = driver.findControl("ln-lambda")->findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(labels, [](const QLabel* label) {
            return label->text().startsWith(
                "λ applies to standardized x and t.\nTurn off Standardize x and t");
        }));
    }

    void otherDocumentDoesNotOpenPreview() {
        Driver driver;
        importAllInputs(driver);
        const Scene scene = driver.getScene();
        driver.document.reset(scene, {}, {.scene = scene});
        reselectColumns(driver, {});
        QVERIFY(driver.window.viewGrid().getStatusMessage().startsWith("A scene stores only the columns"));
    }

    void copiesCoefficientsAsTabSeparatedText() {
        Driver driver;
        importAllInputs(driver);
        setParameter(driver, "fit", "ml");
        setParameter(driver, "terms", "a");
        driver.findButton("Copy")->click();
        driver.waitUntilIdle();
        const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines[0].section('\t', 0, 0), "term");
        QCOMPARE(lines[2].section('\t', 0, 0), "a");
        // The slope of y = (2, 9, 4, 11, 13) on a = 1..5 is 24/10.
        QCOMPARE(lines[2].section('\t', 1, 1).toDouble(), 2.4);
    }
};

BASISLAB_TEST(ColumnSelectionTest)
#include "column_selection_test.moc"
