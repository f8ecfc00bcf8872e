#include "core/base/number_text.h"
#include "core/report/summary.h"
#include "core/scene/comparison.h"
#include "core/scene/parameter.h"
#include "tests/support/testing.h"

using namespace basislab;

class FeatureValidationTest : public QObject {
    Q_OBJECT

    static Scene makeTwoInputScene() {
        Scene scene;
        scene.importTable({.training = {.x = {1, 2, 2, 7, 3, 1, 4, 8, 5, 3, 6, 6},
                                        .t = {1, 3, 2, 5, 4, 9},
                                        .inputCount = 2},
                           .inputs = {{.name = "a"}, {.name = "b"}},
                           .validation = {.x = {1, 1, 7, 1}, .t = {0, 0}, .inputCount = 2},
                           .test = {.x = {8, 1}, .t = {0}, .inputCount = 2}});
        scene.model.order = 1;
        return scene;
    }

    static QString findError(const Scene& scene) {
        return testing::captureInputError([&] { validateScene(scene); });
    }

private slots:
    void nonFiniteTermNamesItsRow_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("a; 1/(a-3)")
            << "The term “1/(a-3)” is not finite at imported row 3, where a = 3 and t = 2.";
        QTest::newRow("b/(a-7)") << "The term “b/(a-7)” is not finite at imported validation row 2, where b "
                                    "= 1 and a = 7 and t = 0.";
        QTest::newRow("log(j-a) for j=8..9")
            << "The term “log(8-a)” is not finite at imported test row 1, where a = 8 and t = 0.";
        QTest::newRow("exp(200a)")
            << "The term “exp(200a)” is beyond ±1e100 at imported row 2, where a = 2 and t = 3.";
    }

    void nonFiniteTermNamesItsRow() {
        QTEST(findError(withParameter(makeTwoInputScene(), "terms", QTest::currentDataTag())), "message");
    }

    void validTermIsCheckedAgainAtChangedPoints() {
        Scene scene = withParameter(withParameter({}, "domain", Interval{1, 2}), "terms", "log(x)");
        QCOMPARE(findError(scene), "");
        QCOMPARE(findError(withParameter(scene, "domain", Interval{0, 2})),
                 "The term “log(x)” is not finite at point 1, where x = 0.");
        QCOMPARE(findError(scene), "");
        scene.data.addFixedPoint(0, 1);
        QCOMPARE(findError(scene), "The term “log(x)” is not finite at point 11, where x = 0.");
    }

    void removedRowIsNotChecked() {
        Scene scene = withParameter(makeTwoInputScene(), "terms", "1/(a-3)");
        scene.data.removePoint(2);
        QCOMPARE(findError(scene), "");
    }

    void comparedModelsAreChecked() {
        Scene scene = withParameter(withParameter({}, "input-count", 2.0), "terms", "x2");
        storeDefaultComparison(scene);
        scene = withParameter(withParameter(scene, "basis", "polynomial"), "input-count", 1.0);
        QVERIFY(findError(scene).startsWith("A model on the Compare tab is invalid. In the formula “▸x2”"));
    }

    void weightCountIsLimited() {
        QCOMPARE(findError(withParameter({}, "terms", "cos(j*x) for j=1..499")), "");
        QVERIFY(
            findError(withParameter({}, "terms", "cos(j*x) for j=1..500")).contains("more than 500 weights"));
    }

    void trueFunctionNeedsOneNumericColumn() {
        QVERIFY(
            findError(withParameter(makeTwoInputScene(), "truth", "x")).contains("this table has 2 inputs"));
    }

    void severalInputsReplaceOnlyTheDefaultOrder() {
        QCOMPARE(withParameter({}, "input-count", 20.0).getWeightCount(), 21);
        QCOMPARE(withParameter({}, "truth", "x1*x3").getWeightCount(), 4);
        QCOMPARE(withParameter(withParameter({}, "order", 2.0), "input-count", 3.0).getWeightCount(), 7);
        const Scene explicitOrderScene = withParameter(withParameter({}, "input-count", 2.0), "order", 9.0);
        QCOMPARE(withParameter(explicitOrderScene, "input-count", 3.0).model.order, 9);
    }

    void rankNoteNamesTheLaterCollinearTerms_data() {
        QTest::addColumn<QString>("expectedText");
        QTest::newRow("a; b; 1000a+b; a^2") << "The term “1000a+b” is collinear";
        QTest::newRow("a+b; a; b") << "The term “b” is collinear";
        QTest::newRow("a; 3; b; a/1000; a>9") << "The terms “3”, “a/1000”, “a>9” are collinear";
    }

    void rankNoteNamesTheLaterCollinearTerms() {
        QFETCH(QString, expectedText);
        Cache cache;
        const Scene scene = withParameter(makeTwoInputScene(), "terms", QTest::currentDataTag());
        const std::string notes = joinText(summarizeFits(scene, {&getFitMethod("ml")}, cache).notes, " ");
        QVERIFY2(notes.contains(expectedText.toStdString()), notes.c_str());
    }
};

BASISLAB_TEST(FeatureValidationTest)
#include "feature_validation_test.moc"
