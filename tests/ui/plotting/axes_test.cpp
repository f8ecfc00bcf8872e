#include "tests/driver/text_layout_errors.h"
#include "tests/support/testing.h"

using namespace basislab;

class AxesTest : public QObject {
    Q_OBJECT

    void layOutAxes(const Axis& x, const Axis& y, QSize size = {600, 400}) {
        figure_ = {};
        figure_.addPlot(x, y);
        plot_->layOut(figure_, {{}, size}, {});
    }

    const QCPAxis& getAxis(QCPAxis::AxisType side) const { return *plot_->axisRect()->axis(side); }

    QString formatTickLabels(const Axis& x) {
        layOutAxes(x, {});
        return getAxis(QCPAxis::atBottom).tickVectorLabels().join('|');
    }

    QStringList listTexts() const {
        QStringList strings;
        for (const PositionedText& positionedText : plot_->collectTextLayers().texts) {
            strings << positionedText.text.toString();
        }
        return strings;
    }

    Figure figure_;
    std::unique_ptr<FigurePlot> plot_;

private slots:
    void init() { plot_ = std::make_unique<FigurePlot>(false); }
    void cleanup() { plot_.reset(); }

    void qCustomPlotReceivesRangesAndMarks() {
        figure_ = {};
        Plot& plot = figure_.addPlot({"x", {3, 7}}, makeLogAxis("Error", Values{0.02, 50}));
        plot.add("rule", ReferenceLine{Orientation::vertical, 4});
        plot.add("dot", Dots{{5}, {1}});
        plot_->layOut(figure_, {0, 0, 600, 400}, {});
        QCOMPARE(plot_->plottableCount(), 2);
        QVERIFY(getAxis(QCPAxis::atBottom).range() == QCPRange(3, 7));
        QVERIFY(getAxis(QCPAxis::atLeft).range() == QCPRange(0.01, 100));
        QCOMPARE(getAxis(QCPAxis::atLeft).scaleType(), QCPAxis::stLogarithmic);
        // PlotFrame, which does not depend on Qt, must map coordinates as QCustomPlot does.
        const PlotFrame& frame = plot_->currentLayout().frames[0];
        VERIFY_NEAR(frame.toPixelX(4.2), getAxis(QCPAxis::atBottom).coordToPixel(4.2) + 0.5, 1e-9);
        VERIFY_NEAR(frame.toPixelY(0.3), getAxis(QCPAxis::atLeft).coordToPixel(0.3) + 0.5, 1e-9);
    }

    void tickLabelsAreRoundAndConsistent() {
        QCOMPARE(formatTickLabels({"", {-0.6, 0.6}}), "−0.6|−0.4|−0.2|0|0.2|0.4|0.6");
        QCOMPARE(formatTickLabels({"", {0, 1.55}}), "0|0.25|0.50|0.75|1.00|1.25|1.50");
        QCOMPARE(formatTickLabels(makeIntegerAxis("", 0, 3)), "0|1|2|3");
        QCOMPARE(formatTickLabels(makeLogAxis("", Values{0, 0.002, 30})), "0|10⁻³|0.01|0.1|1|10|100");
        QCOMPARE(formatTickLabels(makeSignedAxis("", Values{9e5})), "−10⁶|−10⁴|−100|0|100|10⁴|10⁶");
    }

    void timeAxesFormatDatesAndTimes() {
        const auto makeDateAxis = [](double low, double high) {
            return Axis{.range = {low, high}, .timeScale = TimeScale::date};
        };
        QCOMPARE(formatTickLabels(makeDateAxis(1958, 2024)), "1960|1970|1980|1990|2000|2010|2020");
        QCOMPARE(formatTickLabels(makeDateAxis(2022.95, 2024.05)),
                 "2023-01|2023-03|2023-05|2023-07|2023-09|2023-11|2024-01");
        QCOMPARE(formatTickLabels(makeDateAxis(2023 + 30.5 / 365, 2023 + 35.5 / 365)),
                 "2023-02-01|2023-02-02|2023-02-03|2023-02-04|2023-02-05");
        QCOMPARE(formatTickLabels({.range = {9 * 3600, 12 * 3600}, .timeScale = TimeScale::clock}),
                 "09:00|09:30|10:00|10:30|11:00|11:30|12:00");
        QCOMPARE(makeDateAxis(2020, 2025).formatValue(2024.5), "2024-07-02");
    }

    void verticalTitleWrapsInsteadOfEliding() {
        layOutAxes({}, {"Root mean square error of the fit", {0, 1}}, {600, 180});
        QCOMPARE(listTexts().filter("of the fit").size(), 1);
    }

    void logAxisLabelNamesScale() {
        layOutAxes(makeLogAxis("Points N", Values{2, 500}), makeSignedAxis("Weight", Values{3e4}));
        QVERIFY(listTexts().contains("Points N (log scale)"));
        QVERIFY(listTexts().contains("Weight (log scale)"));
        layOutAxes({}, makeSignedAxis("Weight", Values{3}));
        QVERIFY(listTexts().contains("Weight"));
        layOutAxes({}, makeSignedAxis("A name for the weights that is too long for two lines", Values{3e4}),
                   {300, 150});
        QCOMPARE(listTexts().filter("… (log)").size(), 1);
    }

    void extremeRangesHaveDistinctTicks() {
        const std::vector<Axis> axes{makeLinearAxis("", Values{-1e299, 1e299}),
                                     makeLinearAxis("", Values{1e-200, 3e-200}),
                                     makeLinearAxis("", Values{1e6, 1e6 + 0.01}),
                                     makeLogAxis("", Values{1e-300, 1e300}, 600),
                                     makeLogAxis("", Values{2, 3}),
                                     makeSignedAxis("", Values{1e250}),
                                     makeIntegerAxis("", 0, 100000),
                                     {.range = {2024.1, 2024.1001}, .timeScale = TimeScale::date},
                                     {.range = {-1e7, 1e7}, .timeScale = TimeScale::date},
                                     {.range = {10, 10.02}, .timeScale = TimeScale::clock}};
        for (const Axis& axis : axes) {
            for (const QSize size : {QSize(560, 170), QSize(900, 600)}) {
                layOutAxes(axis, axis, size);
                QCOMPARE(testing::findTextLayoutErrors(*plot_).join('\n'), "");
                for (const auto side : {QCPAxis::atBottom, QCPAxis::atLeft}) {
                    QStringList labels = getAxis(side).tickVectorLabels();
                    QVERIFY2(labels.size() >= 2, qPrintable(listTexts().join('|')));
                    QVERIFY2(labels.removeDuplicates() == 0, qPrintable(listTexts().join('|')));
                }
            }
        }
    }
};

BASISLAB_TEST(AxesTest)
#include "axes_test.moc"
