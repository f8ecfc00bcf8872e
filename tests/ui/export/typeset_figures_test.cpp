#include "core/analysis/scene_fits.h"
#include "core/report/equations.h"
#include "core/scene/method_visibility.h"
#include "core/scene/truth_presets.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/export/image_formats.h"
#include "ui/tex/rich_text.h"
#include "ui/views/pens.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

using namespace basislab;

class TypesetFiguresTest : public QObject {
    Q_OBJECT

    static QByteArray exportSvg(const Scene& scene, const ExportAnnotations& annotations) {
        Cache cache;
        return renderSvg(composePage(scene, cache, {.view = &findView("data"), .annotations = annotations}),
                         false);
    }

private slots:
    void cellTitleOmitsViewSwitch() {
        Scene scene;
        scene.model.order = 1;
        scene.display.upperViews = {"weight-update", "errors"};
        scene.display.lowerViews = {};
        scene.display.sweptSettingName = "order";
        Cache cache;
        const Page page = composePage(scene, cache, {});
        QCOMPARE(page.cells.at(0).title, "Weight space");
        QCOMPARE(page.cells.at(1).title, "Error against order");
    }

    void everyActiveEquationIsValidTex() {
        std::vector<Scene> scenes{
            withParameter({}, "truth", "x>0.2 && x<0.6 ? e^-x : x²"), withParameter({}, "points", 0.0),
            withParameter(withParameter({}, "order", 30.0), "standardize", true),
            withParameter(withParameter({}, "kernel", "matern32"), "noise-model", "student"),
            withParameter(withParameter({}, "order", 1.0), "prior-mean-up", 1.0)};
        for (const BasisFamily& family : basisFamilies) {
            scenes.push_back(withParameter({}, "basis", std::string(family.name)));
        }
        for (const TruthPreset& preset : truthPresets) {
            scenes.push_back(withParameter({}, "truth", std::string(preset.formula)));
        }
        Cache cache;
        for (Scene& scene : scenes) {
            for (const FitMethod& method : getFitMethods()) {
                if (!method.isEnabled(scene.model)) {
                    method.setEnabled(scene.model, true);
                }
            }
            for (const char* methodKey : {"ml", "map"}) {
                scene.model.selectedMethod = methodKey;
                for (const SceneEquation& equation : listSceneEquations(scene, cache)) {
                    const QString source = makeColoredFormula(
                        QString::fromStdString(equation.tex),
                        equation.method ? pens::getMethodPen(*equation.method).colorRole : ColorRole::text);
                    QCOMPARE(source + findTexError(source), source);
                }
            }
        }
    }

    void formulaPanelCopiesToClipboard() {
        const testing::Driver driver;
        driver.pressKey(Qt::Key_F2);
        QTRY_VERIFY_WITH_TIMEOUT(driver.window.findChild<QWidget*>("equation"), 60'000);
        driver.window.findChild<QWidget*>("equation")->parent()->findChild<QToolButton*>()->click();
        QVERIFY(QApplication::clipboard()->text().contains("α = 0.005"));
    }

    void customLabelsAreTypesetAsOutlines() {
        const QByteArray baselineSvg = exportSvg({}, {});
        for (const ExportAnnotations& annotations : {ExportAnnotations{.title = "Against $\\lambda$"},
                                                     ExportAnnotations{.x = {"Against $\\lambda$"}},
                                                     ExportAnnotations{.y = {"Against $\\lambda$"}}}) {
            const QByteArray svg = exportSvg({}, annotations);
            QVERIFY(svg.contains("Against"));
            QVERIFY(!svg.contains("lambda"));
            QVERIFY(svg.count("<path") > baselineSvg.count("<path"));
        }
        QCOMPARE(testing::captureInputError([] { exportSvg({}, {.y = {"$\\lamda$"}}); }),
                 "The y label cannot be typeset: \\lamda is not a known command.");
    }

    void formulasMayAdjoinLabelText() {
        for (const char* label :
             {"Area (m$^2$)", "CO$_2$", "H$_2$O", "$\\times$10", "5$\\sigma$", "d$x$", "\\(x\\)"}) {
            const QByteArray svg = exportSvg({}, {.title = label, .x = {label}});
            QVERIFY2(!svg.contains('$'), label);
            QVERIFY2(!svg.contains('\\'), label);
        }
        QCOMPARE(exportSvg({}, {.title = "Price ($) per m$^2$"}).count('$'), 1);
        QCOMPARE(exportSvg({}, {.title = "Price in $ per m$^2$"}).count('$'), 1);
    }

    void pricesAndColumnNamesStayText() {
        for (const char* label : {"Price ($) per $100", "$5 to $10", "Cost ($) and gain ($)", "US$ per AU$",
                                  "US$/kg and AU$/kg", "In $ and in $", "2**3**4"}) {
            QCOMPARE(exportSvg({}, {.title = label, .x = {label}}).count(label), 2);
        }
        Scene scene;
        auto table = *scene.data.table;
        table.inputs.front().name = "$x^2$";
        scene.data.table = table;
        QVERIFY(exportSvg(scene, {}).contains("$x^2$"));
    }

    void noiseDensityWidthMatchesBand() {
        const Scene scene = withParameter(
            withParameter(withParameter({}, "order", 3.0), "show-ml-band", true), "predict-at", 0.5);
        Cache cache;
        const Figure figure = findView("data").makeFigure({scene, cache});
        const auto* densityCurve = figure.findShape<Lines>("noise bell");
        const auto* band = figure.findShape<Band>("ml band");
        const Eigen::ArrayXd density = (asVector(densityCurve->x).array() - 0.5).abs();
        const Eigen::ArrayXd t = densityCurve->y.col(0);
        const double mean = (density * t).sum() / density.sum();
        const double stdDev = std::sqrt((density * (t - mean).square()).sum() / density.sum());
        VERIFY_NEAR(mean, getFitResult(getFitMethod("ml"), scene, cache)->evaluate(Values{0.5})(0), 1e-9);
        VERIFY_NEAR(2 * stdDev / (band->high(0) - band->low(0)), 1, 0.01);
    }
};

BASISLAB_TEST(TypesetFiguresTest)
#include "typeset_figures_test.moc"
