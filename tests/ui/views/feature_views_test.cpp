#include "core/analysis/evidence_sweeps.h"
#include "core/analysis/weight_space.h"
#include "core/commands/commands.h"
#include "core/report/formula_text.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"
#include "ui/views/view.h"

using namespace basislab;
using basislab::testing::makeScene;

class FeatureViewsTest : public QObject {
    Q_OBJECT

    /// Returns a scene of four points with t = 10 + 3a + b. The centered inputs a and b are orthogonal, with
    /// squared norm 4.
    static Scene makeFactorialScene(const QString& settings) {
        Scene scene;
        scene.importTable(
            {.training = {.x = {-1, -1, -1, 1, 1, -1, 1, 1}, .t = {6, 8, 12, 14}, .inputCount = 2},
             .inputs = {{.name = "a", .domain = {-1, 1}}, {.name = "b", .domain = {-1, 1}}}});
        return makeScene("order=1 standardize=off beta=1 " + settings, scene);
    }

    static Scene makeCategoricalScene(const std::string& inputName, const std::string& level) {
        Dataset table{
            .training = {.inputCount = 2},
            .inputs = {{.name = "price", .domain = {0, 11}}, {.name = inputName, .levels = {"A", level}}}};
        for (int n = 0; n < 12; ++n) {
            table.training.x.insert(table.training.x.end(), {1.0 * n, 1.0 * (n % 2)});
            table.training.t.push_back(n + 3 * (n % 2) + std::sin(n));
        }
        Scene scene;
        scene.importTable(table);
        return makeScene("order=1", scene);
    }

    static Scene makeCoverageScene(const QString& settings) {
        const QString commonSettings = "datasets=4 folds=2 last-order=3 newest-likelihood=on ";
        if (settings == "categorical") {
            return makeScene(commonSettings + "follow-evidence=on", makeCategoricalScene("shelf", "B"));
        }
        return makeScene(commonSettings + settings);
    }

    Figure makeFigure(std::string_view name, const Scene& scene) {
        return findView(name).makeFigure({scene, cache_});
    }

    static Values getColumn(const Figure& figure, const std::string& name) {
        const std::vector<Column> columns = figure.getColumns();
        const auto column = std::ranges::find(columns, name, &Column::name);
        return column == columns.end() ? Values() : column->values;
    }

    Cache cache_;

private slots:
    void everyViewGivesFigureOrSentence_data() {
        QTest::addColumn<QString>("settings");
        for (const char* settings :
             {"terms=x;sin(3*x) intercept=free scale-features=sample q=1",
              "truth=x1-x2^2 order=2 interactions=on spacing=random", "order=1 intercept=none",
              "order=0 intercept=free points=1", "categorical"}) {
            QTest::newRow(settings) << settings;
        }
    }

    void everyViewGivesFigureOrSentence() {
        QFETCH(QString, settings);
        const Scene scene = makeCoverageScene(settings);
        for (const View& view : getViews()) {
            const Figure figure = view.makeFigureOrMessage({scene, cache_});
            const QByteArray context = QByteArray::fromStdString(view.name + ": " + figure.note);
            QVERIFY2(!figure.plots.empty() || figure.hasReadouts() || figure.note.ends_with('.'), context);
            // This message means that a view has passed only one input to the model.
            QVERIFY2(!figure.note.contains("but the points have"), context);
            if (figure.getColumns) {
                QVERIFY2(!figure.getColumns().empty(), context);
            }
        }
    }

    // With orthogonal columns, the lasso's weight is (Φⱼᵀt − λ/2)/4 until it reaches zero.
    void lassoPathIsSoftThresholding() {
        const Figure figure = makeFigure("path", makeFactorialScene("intercept=free q=1 ln-lambda=1"));
        const Values lnLambdas = getColumn(figure, "ln_lambda");
        QVERIFY(lnLambdas.back() > std::log(24));
        for (const auto& [name, gradient] : {std::pair("a", 12.0), {"b", 4.0}}) {
            const Values weights = getColumn(figure, name);
            QCOMPARE(weights.size(), lnLambdas.size());
            for (std::size_t k = 0; k < weights.size(); ++k) {
                VERIFY_NEAR(weights[k], std::max(0.0, gradient - std::exp(lnLambdas[k]) / 2) / 4, 1e-7);
            }
        }
        QCOMPARE(std::ranges::count(figure.plots.at(0).marks, "path", &Mark::name), 2);
    }

    void ridgePathKeepsFreeIntercept() {
        const Figure figure = makeFigure("path", makeFactorialScene("intercept=free ln-lambda=1"));
        const double lambda = std::exp(getColumn(figure, "ln_lambda").back());
        VERIFY_NEAR(getColumn(figure, "intercept").back(), 10, 1e-7);
        VERIFY_NEAR(getColumn(figure, "a").back(), 12 / (4 + lambda), 1e-7);
    }

    void constraintExcludesFreeIntercept() {
        const Figure figure = makeFigure("constraint", makeFactorialScene("intercept=free q=1 alpha=4"));
        QCOMPARE(figure.plots.at(0).x.label, "Weight of a");
        VERIFY_NEAR(getColumn(figure, "centre_across").at(0), 3, 1e-9);
        VERIFY_NEAR(getColumn(figure, "centre_up").at(0), 1, 1e-9);
        VERIFY_NEAR(getColumn(figure, "solution_across").at(0), 2.5, 1e-9);
    }

    void generalPriorLeavesInterceptFree() {
        const WeightSpace space =
            computeWeightSpace(makeFactorialScene("intercept=free alpha=4 prior-mean-up=1"), cache_);
        QVERIFY(space.isPriorFlat(0));
        VERIFY_NEAR(space.posterior.mean(0), 10, 1e-9);
        VERIFY_NEAR(space.posterior.mean(1), (12 + 4 * 1.0) / (4 + 4), 1e-9);
    }

    void findsTrueWeightsOfTerms() {
        const Eigen::VectorXd weights =
            findTrueWeights(makeScene("truth=2*x1-3*x1*x2 terms=x1*x2;x1 intercept=none"), cache_).value();
        VERIFY_NEAR(weights(0), -3, 1e-9);
        VERIFY_NEAR(weights(1), 2, 1e-9);
    }

    // The second term is zero at the midpoints of 61 equal intervals.
    void lassoFitsTermThatVanishesAtProbes() {
        const Scene scene =
            makeScene("truth=2*x noise=0 points=20 terms=x;cos(61*pi*x) intercept=free q=1 ln-lambda=-12");
        const Values weights = getColumn(makeFigure("weights", scene), "penalized");
        VERIFY_NEAR(weights.at(0), 0, 1e-4);
        VERIFY_NEAR(weights.at(1), 2, 1e-4);
    }

    void evidenceContoursAreLevelWithFreeIntercept() {
        const Ref<EvidenceMap> map = getEvidenceMap(makeScene("order=3 intercept=free"), cache_);
        const EvidenceContour& contour = map->contours.back();
        const Outline& outline = contour.outlines.at(0);
        for (std::size_t k = 0; k < outline.x.size(); ++k) {
            VERIFY_NEAR(map->evaluate(std::pow(10, outline.x[k]), std::pow(10, outline.y[k])),
                        map->maximum.logEvidence - contour.logEvidenceGap, 0.03);
        }
    }

    void designMatrixHasNamedColumns() {
        const Figure figure = makeFigure("design-matrix", makeFactorialScene("terms=a*b intercept=none"));
        QCOMPARE(getColumn(figure, "a*b"), (Values{1, -1, -1, 1}));
    }

    void scaledPosteriorIsNotAdopted() {
        Scene scene = makeScene("order=2 scale-features=sample");
        QVERIFY(
            testing::captureInputError([&] { adoptPosterior(scene, cache_); }).contains("scale-features"));
    }

    // NOLINTBEGIN(modernize-raw-string-literal): moc cannot parse raw literals that contain quotes.
    void exportsEscapeNamesAndLevels() {
        const Scene scene = makeCategoricalScene("a_%\"\n", "\\B}");
        const std::string python = exportNumpy(scene, cache_);
        QVERIFY(python.contains("[\"price\", \"a_%\\\"\\x0a\"]"));
        QVERIFY(python.contains("x2[\"\\\\B}\"]"));
        QVERIFY(exportLatex(scene, cache_).contains("\\text{a\\_\\%\" } = \\text{{$\\backslash$}B\\}}"));
    }

    void latexWritesGreekNamesAsCommands() {
        const std::string latex = exportLatex(makeCategoricalScene("Δt", "λ"), cache_);
        QVERIFY2(latex.contains("\\text{{$\\Delta$}t} = \\text{{$\\lambda$}}"), latex.c_str());
    }

    void latexGivesTermsInUserUnits() {
        const std::string latex = exportLatex(
            makeFactorialScene("terms=a/2;-(b+1) scale-features=sample show-map=off show-band=off"), cache_);
        QVERIFY2(latex.contains(
                     "9 + 6 \\cdot \\frac{\\text{a}}{2} - 1\\,\\left(-\\left(\\text{b} + 1\\right)\\right)"),
                 latex.c_str());
    }
    // NOLINTEND(modernize-raw-string-literal)
};

BASISLAB_TEST(FeatureViewsTest)
#include "feature_views_test.moc"
