#include "core/io/scenes/scene_file.h"
#include "core/scene/comparison.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"
#include "ui/views/tabs.h"
#include "ui/views/view.h"

using namespace basislab;
using basislab::testing::makeScene;

class DataViewTest : public QObject {
    Q_OBJECT

    Figure makeFigure(std::string_view name, const Scene& scene) {
        return findView(name).makeFigureOrMessage({scene, cache_});
    }

    Cache cache_;

private slots:
    // The constant fitted to −1 and 3 is 1, so both residuals have magnitude 2.
    void hoverShowsDensityOfVisibleFit() {
        Scene scene = makeScene("points=0 order=0 show-map=off show-band=off alpha=1000");
        scene.data.addFixedPoint(0.2, -1);
        scene.data.addFixedPoint(0.8, 3);
        const Figure figure = makeFigure("data", scene);
        const std::vector<Mark> marks =
            figure.interaction.makeOverlay({.x = 0.5}, 0, {figure.plots[0].x, figure.plots[0].y});
        const auto& density = std::get<Area>(std::ranges::find(marks, "density", &Mark::name)->shape);
        QVERIFY(density.colorRole == ColorRole::ml);
        VERIFY_NEAR(density.y.front(), 1 - 4 * 2, 1e-12);
        VERIFY_NEAR(density.y.back(), 1 + 4 * 2, 1e-12);
    }

    // With no points, the Gaussian process's samples have a standard deviation of `amplitude` = 0.5. The
    // polynomial model's would exceed 14.
    void samplesComeFromVisibleFit() {
        const Figure figure = makeFigure(
            "data",
            makeScene("points=0 kernel=rbf amplitude=0.5 show-map=off show-ml=off show-draws=on draws=100"));
        QVERIFY(!figure.findShape<Lines>("draws"));
        QVERIFY(!figure.findShape<Band>("band"));
        const Eigen::MatrixXd posteriorSamples = figure.findShape<Lines>("gp draws")->y;
        VERIFY_NEAR(std::sqrt(posteriorSamples.array().square().mean()), 0.5, 0.05);
    }

    void failedFitIsOmittedWithSuggestedFix() {
        Scene scene;
        scene.importTable({{makeLinearGrid({2001, 2020}, 20), makeLinearGrid({0, 9}, 20)}});
        scene.model.order = 25;
        const Figure figure = makeFigure("data", scene);
        QVERIFY(!figure.findShape<Lines>("ml"));
        QVERIFY(figure.note.contains("ML is not computed"));
        QVERIFY(makeFigure("data", figure.fixAction->apply(scene)).findShape<Lines>("ml"));
    }

    void manualPointsOnEmptyPlotHaveNoTrueFunction() {
        const Scene defaultScene;
        const Scene emptyScene = makeScene("points=0");
        const auto handleClick = makeFigure("data", emptyScene).interaction.handleClick;
        const Scene manualScene = *handleClick(emptyScene, {.x = 0.3, .y = 1, .isInserting = true});
        QVERIFY(!manualScene.data.hasTruth());
        QCOMPARE(manualScene.data.getPointCount(), 1);
        QVERIFY(makeFigure("data", manualScene).plots[0].y == makeFigure("data", emptyScene).plots[0].y);
        QVERIFY(handleClick(emptyScene, {.x = 0.3})->data.hasTruth());
        QVERIFY(handleClick(defaultScene, {.x = 0.3, .isInserting = true})->data.hasTruth());
    }

    void predictionCanExtrapolate() {
        const Figure figure = makeFigure("data", makeScene("truth=2*x noise=0 order=1 fit=ml predict-at=7"));
        QCOMPARE(figure.findShape<Label>("prediction")->text, "predicted at 7: 14\n(extrapolation)");
        QVERIFY(figure.plots[0].x.range.contains(7));
    }

    void dateInputGetsDateAxis() {
        Scene scene;
        scene.importTable(
            {{{2024.1, 2024.2, 2024.3}, {1, 2, 4}}, {{.name = "when", .timeScale = TimeScale::date}}, "t"});
        for (const char* name :
             {"data", "folds", "ensemble", "compare", "residuals", "bias-variance-x", "kernel"}) {
            QVERIFY2(makeFigure(name, scene).plots.at(0).x.timeScale == TimeScale::date, name);
        }
    }

    void comparedModelsAreSavedWithScene() {
        Scene scene = makeScene("fit=knn neighbours=4 overlay=on");
        selectModel(scene, 2);
        scene = makeScene("basis=gaussian width=0.3 order=2 prior-mean-up=1 beta=4", scene);
        addModel(scene);
        selectModel(scene, 1);
        QVERIFY(decodeScene(encodeScene(scene)) == scene);
        const Figure figure = makeFigure("compare", scene);
        QCOMPARE(figure.plots.size(), 1U);
        QCOMPARE(figure.table.rows.size(), 4U);
        QCOMPARE(figure.table.rows.front().front().text, "A  Neighbours: K = 4");
    }

    void tabLoadsExampleUnlessSceneIsModified() {
        Scene scene;
        for (const Tab& tab : tabs) {
            tab.activate(scene);
            QCOMPARE(scene, tab.getExample());
            QCOMPARE(decodeScene(encodeScene(scene)), scene);
        }
        scene.data.addFixedPoint(0.5, 1);
        const Scene modifiedScene = scene;
        for (const Tab& tab : tabs) {
            tab.activate(scene);
            QVERIFY(tab.isShown(scene));
            QCOMPARE(scene.data, modifiedScene.data);
            QCOMPARE(scene.model, modifiedScene.model);
        }
    }
};

BASISLAB_TEST(DataViewTest)
#include "data_view_test.moc"
