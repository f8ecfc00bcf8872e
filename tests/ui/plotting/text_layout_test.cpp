#include "tests/driver/driver.h"
#include "tests/driver/text_layout_errors.h"
#include "tests/support/testing.h"
#include "tests/ui/sample_figures.h"
#include "ui/export/csv.h"
#include "ui/export/image_formats.h"

using namespace basislab;

class TextLayoutTest : public QObject {
    Q_OBJECT

    static QRectF findTextRect(const FigurePlot& plot, const QString& text) {
        for (const PositionedText& positionedText : plot.collectTextLayers().texts) {
            if (positionedText.text.toString() == text) {
                return positionedText.box;
            }
        }
        return {};
    }

    static QImage renderFigure(const Figure& figure) {
        return renderImage({{400, 300}, {}, {}, {{nullptr, "", {0, 0, 400, 300}, figure}}}, 1, false);
    }

private slots:
    void textsAreNotClippedOrOverlapping() {
        FigurePlot plot(true);
        for (const Figure& figure : {testing::makeCurvesFigure(), testing::makeSumFigure(),
                                     testing::makeSelectionsFigure(), testing::makeScoresFigure()}) {
            for (int width = 380; width < 1500; width += 37) {
                const double scale = width > 700 && width % 2 == 0 ? 1.5 : 1;
                plot.layOut(figure, {0, 0, width, 420}, {.scale = scale});
                QCOMPARE(testing::findTextLayoutErrors(plot).join('\n'), "");
                for (const Readout& readout : figure.readouts) {
                    QVERIFY(!findTextRect(plot, QString::fromStdString(readout.value)).isEmpty());
                }
                for (const char* label :
                     {"truth", "least squares", "5-fold validation", "in the same place", "far outside"}) {
                    QCOMPARE(findTextRect(plot, label).isEmpty(), figure.plots.empty());
                }
            }
        }
    }

    void wrappedTableSeparatesGroups() {
        Figure figure;
        figure.table.header = {"Term", "Weight"};
        for (int row = 10; row < 30; ++row) {
            figure.table.rows.push_back(
                {{.text = "x" + std::to_string(row)}, {.text = "0." + std::to_string(row)}});
        }
        FigurePlot plot(true);
        plot.layOut(figure, {0, 0, 620, 240}, {});
        QCOMPARE(testing::findTextLayoutErrors(plot).join('\n'), "");
        const QRectF name = findTextRect(plot, "x10");
        const QRectF value = findTextRect(plot, "0.10");
        const QRectF nextName = findTextRect(plot, "x17");
        QCOMPARE(nextName.top(), name.top());
        QCOMPARE_GT(nextName.left() - value.right(), value.left() - name.right());
    }

    void layoutCheckDetectsClippedText() {
        FigurePlot plot(true);
        const Figure figure = testing::makeSelectionsFigure();
        plot.layOut(figure, {0, 0, 900, 30}, {});
        QVERIFY(testing::findTextLayoutErrors(plot).contains("cut off: M = 3"));
    }

    void curveLabelIsAdjacentAndStable() {
        FigurePlot plot(true);
        QRectF previousBox;
        int jumpCount = 0;
        for (int step = 0; step < 100; ++step) {
            const double phase = 0.01 * step;
            const Figure figure = testing::makeCurvesFigure(phase);
            plot.layOut(figure, {0, 0, 700, 500}, {}, true);
            const QRectF box = findTextRect(plot, "least squares");
            const auto intersectsCurve = [&](const QRectF& rect) {
                const PlotFrame& frame = plot.currentLayout().frames[0];
                return std::ranges::any_of(makeLinearGrid({0, 1}, 500), [&](double x) {
                    return rect.contains(frame.toPixelX(x), frame.toPixelY(0.8 * std::sin(6 * x + phase)));
                });
            };
            QVERIFY(!intersectsCurve(box));
            QVERIFY(intersectsCurve(box.adjusted(-25, -25, 25, 25)));
            jumpCount +=
                static_cast<int>(step > 0 && QLineF(previousBox.center(), box.center()).length() > 10);
            previousBox = box;
        }
        QVERIFY2(jumpCount <= 4, qPrintable(QString::number(jumpCount)));
    }

    void offscreenCurveHasNoLabel() {
        Figure figure;
        testing::addNamedCurve(figure.addPlot({}, {}), "wild", {}, [](double) { return 1e12; });
        FigurePlot plot(true);
        plot.layOut(figure, {0, 0, 400, 300}, {});
        QVERIFY(findTextRect(plot, "wild").isEmpty());
    }

    void onlyClippedCurveHasArrowhead() {
        const auto countArrowPixels = [](double endY) {
            Figure figure;
            figure.addPlot({}, {}).add("line", Lines{{0.2, 0.8}, Eigen::Vector2d(0, endY)});
            const QImage baselineImage = renderFigure(figure);
            std::get<Lines>(figure.plots[0].marks[0].shape).hasOverflowArrows = true;
            return testing::countDifferingPixels(baselineImage, renderFigure(figure), 60);
        };
        QVERIFY(countArrowPixels(3) > 15);
        QVERIFY(countArrowPixels(1e300) > 15);
        QVERIFY(countArrowPixels(-2) > 15);
        QCOMPARE(countArrowPixels(0.9), 0);
        QCOMPARE(countArrowPixels(0), 0);
    }

    void densePointsArePaintedBelowCurves() {
        Figure figure;
        Plot& plot = figure.addPlot({}, {});
        plot.add("curve", Lines{{0, 1}, Eigen::Vector2d(0.5, 0.5), {ColorRole::ml, 3}});
        plot.add("points",
                 Dots{makeLinearGrid({0, 1}, 200), Values(200, 0.5), ColorRole::text, Marker::ring});
        const QImage column = renderFigure(figure).copy(200, 0, 1, 300);
        const auto* pixels = reinterpret_cast<const QRgb*>(column.constBits());
        QVERIFY(std::count(pixels, pixels + 300, Theme().getColor(ColorRole::ml).rgb()) >= 2);
    }

    void exportsIncludeNoteAndReadoutsButNoButtons() {
        static const std::string note = "Only 1,000 rows, " + std::string(300, 'a') + " then the end.";
        const View viewWithNote{"noted", "Noted", [](const ViewRequest&) {
                                    Figure figure = testing::makeSelectionsFigure();
                                    figure.note = note;
                                    figure.setColumns({{" =x", {1, 2}}, {"t", {3}}, {"t", {4, 5}}});
                                    return figure;
                                }};
        Cache cache;
        const QByteArray svg = renderSvg(composePage({}, cache, {.view = &viewWithNote}), false);
        QVERIFY(svg.contains("Only 1,000 rows"));
        QVERIFY(svg.contains("the end."));
        QVERIFY(svg.contains("M = 12"));
        QVERIFY(!svg.contains(">Use<"));
        std::vector<std::string> notes;
        QCOMPARE(encodeCsv({}, cache, {.view = &viewWithNote}, &notes),
                 "' =x,t,t (2),note: Only 1000 rows – " + QByteArray(300, 'a') +
                     " then the end.\n1,3,4,1\n2,,5,1\n");
        QVERIFY(notes == std::vector{note});
    }
};

BASISLAB_TEST(TextLayoutTest)
#include "text_layout_test.moc"
