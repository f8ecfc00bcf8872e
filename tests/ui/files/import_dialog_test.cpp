#include "tests/support/testing.h"
#include "ui/controls/dialog_fitting.h"
#include "ui/files/import_dialog.h"
#include "ui/files/import_sets_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

using namespace basislab;

class ImportDialogTest : public QObject {
    Q_OBJECT

    /// A window with an open import dialog.
    struct PreviewFixture {
        QWidget window;
        std::optional<TableImport> acceptedImport;

        explicit PreviewFixture(const QString& file) {
            previewTable(
                window, [path = testing::getSourcePath("tests/" + file)] { return loadTableBytes(path); },
                [this](const TableImport& import, const TableSource&) { acceptedImport = import; });
            waitUntilParsed();
        }
        ImportDialog& findDialog() const { return *window.findChild<ImportDialog*>(); }
        QString getStatusText() const { return findDialog().findChildren<QLabel*>().last()->text(); }
        void waitUntilParsed() const { QTRY_VERIFY_WITH_TIMEOUT(!findDialog().hasPendingWork(), 60'000); }
        QComboBox& findComboBox(const QString& name) const {
            const auto comboBoxes = findDialog().findChildren<QComboBox*>();
            return **std::ranges::find(comboBoxes, name, &QWidget::accessibleName);
        }
        QCheckBox& findCheckBox(const QString& name) const {
            const auto checkBoxes = findDialog().findChildren<QCheckBox*>();
            return **std::ranges::find(checkBoxes, name, &QWidget::accessibleName);
        }
        void selectItem(const QString& name, const QString& label) const {
            findComboBox(name).setCurrentIndex(findComboBox(name).findText(label, Qt::MatchStartsWith));
            emit findComboBox(name).activated(findComboBox(name).currentIndex());
            waitUntilParsed();
        }
    };

private slots:
    void showsDetectedFormatAndAcceptsOverride() {
        const PreviewFixture preview("data/tables/thou2.tsv");
        QCOMPARE(preview.findComboBox("Delimiter").currentText(), "Tab");
        QCOMPARE(preview.findComboBox("Header row").currentText(), "Line 1: Jahr Einwohner");
        QVERIFY(preview.getStatusText().contains("“Decimal mark”"));
        QVERIFY(!preview.findComboBox("Sheet").isVisible());
        preview.selectItem("Decimal mark", "Comma");
        QVERIFY(!preview.getStatusText().contains("thousands"));
        QTest::keyClicks(preview.findDialog().findChild<QLineEdit*>(), "78169");
        preview.waitUntilParsed();
        preview.findDialog().accept();
        QCOMPARE(preview.acceptedImport.value().points.training.t, Values({72814, 81288}));
        QCOMPARE(preview.acceptedImport->missingRowCount, 1);
    }

    void encodingErrorCanBeCorrected() {
        const PreviewFixture preview("data/tables/cp1252.csv");
        QVERIFY(preview.getStatusText().contains("“Encoding”"));
        preview.findDialog().accept();
        QVERIFY(!preview.acceptedImport);
        preview.selectItem("Encoding", "Western");
        preview.findDialog().accept();
        QCOMPARE(preview.acceptedImport.value().points.targetName, "Länge (µm)");
    }

    void errorIsVisibleInShortWindow() {
        QWidget window;
        window.resize(844, 340);
        installDialogFitter(window);
        const QString path = testing::getSourcePath("tests/data/tables/cp1252.csv");
        const auto* dialog = previewTable(window, [path] { return loadTableBytes(path); }, {});
        QTRY_VERIFY(!dialog->hasPendingWork());
        const auto labels = dialog->findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(labels, [](const QLabel* label) {
            return label->text().contains("not in UTF-8") && label->visibleRegion().contains(QPoint(1, 1));
        }));
    }

    void includesOmittedRowsOnRequest_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("otherSetting");
        QTest::addColumn<int>("pointCount");
        QTest::newRow("data/workbooks/autosum.xlsx") << "Summary rows" << "Hidden cells" << 11;
        QTest::newRow("data/workbooks/filtered.xlsx") << "Hidden cells" << "Summary rows" << 12;
    }

    void includesOmittedRowsOnRequest() {
        QFETCH(QString, setting);
        QFETCH(QString, otherSetting);
        const PreviewFixture preview(QTest::currentDataTag());
        QVERIFY(preview.getStatusText().startsWith("Left out"));
        QCOMPARE(preview.findComboBox(setting).currentText(), "Left out");
        QVERIFY(!preview.findComboBox(otherSetting).isVisible());
        preview.selectItem(setting, "Included");
        QVERIFY(preview.findComboBox(setting).isVisible());
        preview.findDialog().accept();
        QTEST(preview.acceptedImport.value().points.training.size(), "pointCount");
    }

    void twoColumnsOfferOneInput() {
        const PreviewFixture preview("data/tables/line8.csv");
        QVERIFY(preview.findComboBox("Column of x").isVisible());
        QVERIFY(!preview.findCheckBox("Several inputs").isVisible());
    }

    void selectsInputsAndSets() {
        const PreviewFixture preview("data/tables/two-inputs.csv");
        for (const char* name : {"Several inputs", "All but the target"}) {
            preview.findCheckBox(name).click();
            preview.waitUntilParsed();
        }
        QVERIFY(preview.getStatusText().startsWith("5 points with 3 inputs"));
        preview.findDialog().findChild<QListWidget*>()->item(1)->setCheckState(Qt::Unchecked);
        preview.selectItem("Test set", "The last rows");
        preview.findDialog().findChild<ImportSetsPanel*>()->setSelection(
            {.validationPath = testing::getSourcePath("tests/data/tables/two-inputs.csv")});
        preview.waitUntilParsed();
        QVERIFY(preview.getStatusText().startsWith(
            "4 training points with 2 inputs, 5 validation points, 1 test point"));
        preview.findDialog().accept();
        QCOMPARE(preview.acceptedImport.value().points.validation.x, (Values{1, 0, 2, 1, 3, 0, 4, 1, 5, 0}));
        QCOMPARE(preview.acceptedImport->trainingRowCount, std::optional(4));
    }

    void changingSheetResetsColumns() {
        const PreviewFixture preview("data/workbooks/shared.xlsx");
        preview.selectItem("Column of x", "The");
        preview.selectItem("Sheet", "Empty");
        QVERIFY(preview.getStatusText().contains("is empty"));
        preview.selectItem("Sheet", "Styles");
        preview.findDialog().accept();
        QCOMPARE(preview.acceptedImport.value().points.inputs.front().name, "day");
        QCOMPARE(preview.acceptedImport->points.inputs.front().timeScale, TimeScale::date);
    }
};

BASISLAB_TEST(ImportDialogTest)
#include "import_dialog_test.moc"
