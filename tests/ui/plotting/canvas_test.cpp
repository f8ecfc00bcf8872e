#include "core/scene/sampling.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/export/csv.h"
#include "ui/export/image_formats.h"
#include "ui/plotting/canvas.h"
#include "ui/plotting/dirty_rect.h"
#include "ui/plotting/shaped_text.h"
#include "ui/plotting/tickers.h"

using namespace basislab;
using testing::countDifferingPixels;

class CanvasTest : public QObject {
    Q_OBJECT

    static QImage paintImage(const std::function<void(QPainter&)>& paint, QSize size = {300, 200}) {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        paint(painter);
        painter.end();
        return image;
    }

    static double computeDistance(QPointF point, const QPolygonF& line) {
        double minDistance = HUGE_VAL;
        for (const QPointF* vertex = line.constData() + 1; vertex != line.constData() + line.size();
             ++vertex) {
            if (std::min(vertex[-1].x(), vertex->x()) < point.x() + 6 &&
                std::max(vertex[-1].x(), vertex->x()) > point.x() - 6) {
                const QPointF segment = *vertex - vertex[-1];
                const double fraction = std::clamp(QPointF::dotProduct(point - vertex[-1], segment) /
                                                       QPointF::dotProduct(segment, segment),
                                                   0.0, 1.0);
                minDistance = std::min(minDistance, QLineF(point, vertex[-1] + fraction * segment).length());
            }
        }
        return minDistance;
    }

    static bool hasNonFiniteNumber(const Figure& figure) {
        std::string text = figure.note + " " + figure.description;
        for (const Plot& plot : figure.plots) {
            text += std::isfinite(plot.x.toFraction(plot.x.range.high) + plot.y.toFraction(plot.y.range.high))
                        ? ""
                        : " nan";
        }
        return QString::fromStdString(text).contains(QRegularExpression(R"(\b(nan|inf)\b)"));
    }

    const Theme theme_;
    const QRectF box_{0, 0, 300, 200};

private slots:
    void zeroHeightPlotHasLayout() {
        const testing::Driver driver;
        PlotWidget& plot = driver.findPlot();
        plot.setMinimumSize(0, 0);
        plot.resize(200, 0);
        QCOMPARE(plot.height(), 0);
        QCOMPARE(plot.ensureLayout().frames.size(), 1U);
    }

    void lineCoverageMatchesPixelDistance_data() {
        QTest::addColumn<QPolygonF>("line");
        QPolygonF sineCurve;
        QPolygonF circle;
        for (int i = 0; i <= 280; ++i) {
            sineCurve << QPointF(10 + i, 100 + 85 * std::sin(i * i / 2500.0));
            circle << QPointF(150 + 80 * std::cos(i / 50.0), 100 + 80 * std::sin(i / 50.0));
        }
        QTest::newRow("wave") << sineCurve;
        QTest::newRow("circle") << circle;
        QTest::newRow("corners") << QPolygonF{{10, 20}, {60, 20},   {60, 180},
                                              {64, 15}, {200, 170}, {290, 171}};
    }

    void lineCoverageMatchesPixelDistance() {
        QFETCH(QPolygonF, line);
        for (const double width : {1.5, 3.0, 9.0}) {
            const QImage actual = paintImage([&](QPainter& painter) {
                Canvas(painter, box_, theme_).drawPolyline(line, {ColorRole::text, width});
            });
            QImage expected = actual;
            for (int i = 0; i < expected.width() * expected.height(); ++i) {
                const QPoint pixel(i % expected.width(), i / expected.width());
                expected.setPixelColor(
                    pixel, theme_.getTint(
                               ColorRole::text,
                               std::clamp(width / 2 + 0.5 - computeDistance(pixel + QPointF(0.5, 0.5), line),
                                          0.0, 1.0)));
            }
            QCOMPARE(countDifferingPixels(actual, expected, 64), 0);
        }
    }

    void bandsMatchQPainter() {
        const QPolygonF upperEdge{{10, 90}, {100, 10.3}, {130, 120}, {290, 40}};
        const QPolygonF lowerEdge{{10, 91}, {100, 190}, {130, 121}, {290, 160.6}};
        const QColor color = theme_.getColor(ColorRole::map, 0.5);
        const QImage actual = paintImage(
            [&](QPainter& painter) { Canvas(painter, box_, theme_).fillBand(upperEdge, lowerEdge, color); });
        const QImage expected = paintImage([&](QPainter& painter) {
            Canvas(painter, box_, theme_)
                .fillPolygon(upperEdge + QList<QPointF>(lowerEdge.rbegin(), lowerEdge.rend()), color);
        });
        QCOMPARE(countDifferingPixels(actual, expected, 24), 0);
    }

    void rectanglesMatchQPainter() {
        const QColor color = theme_.getColor(ColorRole::map, 0.7);
        for (const QRectF& rect : {QRectF(10.3, 20.6, 41.5, 150.2), QRectF(290.5, -5, 30, 20.25)}) {
            const QImage actual =
                paintImage([&](QPainter& painter) { Canvas(painter, box_, theme_).fillRect(rect, color); });
            const QImage expected = paintImage([&](QPainter& painter) { painter.fillRect(rect, color); });
            QCOMPARE(countDifferingPixels(actual, expected, 3), 0);
        }
    }

    void copiedImageMatchesQPainter() {
        const QImage source = paintImage([](QPainter& painter) { painter.drawEllipse(5, 5, 280, 190); });
        for (const QPointF offset : {QPointF(0, 0), QPointF(20, 70), QPointF(-31, -3), QPointF(400, 0)}) {
            const QImage actual = paintImage([&](QPainter& painter) {
                painter.translate(offset);
                Canvas(painter, box_, theme_).copyImage(source, findSourceRows(source));
            });
            QCOMPARE(actual, paintImage([&](QPainter& painter) { painter.drawImage(offset, source); }));
        }
    }

    void fieldsMatchScaledQImage() {
        Eigen::ArrayXXf opacities(5, 3);
        QImage cells(5, 3, QImage::Format_ARGB32_Premultiplied);
        for (int n = 0; n < 15; ++n) {
            opacities(n) = static_cast<float>(n * 7 % 15) / 14;
            cells.setPixelColor(n % 5, n / 5, theme_.getColor(ColorRole::map, opacities(n)));
        }
        const QRectF target(-40, 30, 360, 150);
        const QImage actual = paintImage([&](QPainter& painter) {
            Canvas(painter, box_, theme_).drawHeatmap(opacities, target, theme_.getColor(ColorRole::map));
        });
        const QImage expected = paintImage([&](QPainter& painter) {
            painter.setRenderHint(QPainter::SmoothPixmapTransform);
            painter.drawImage(target, cells);
        });
        QCOMPARE(countDifferingPixels(actual, expected, 6), 0);
    }

    void shapedTextMatchesQPainter() {
        const QRectF textRect(20.5, 10, 151, 171);
        for (const QString text :
             {"ln λ = −8", "two\nlines", "A note that is too long for one line of its room."}) {
            for (const Qt::Alignment alignment : std::initializer_list<Qt::Alignment>{
                     Qt::AlignLeft, Qt::AlignCenter, Qt::AlignRight | Qt::AlignBottom}) {
                const QImage actual = paintImage([&](QPainter& painter) {
                    ShapedText(text, theme_.makeFont(), textRect.width()).paint(painter, textRect, alignment);
                });
                const QImage expected = paintImage([&](QPainter& painter) {
                    painter.setFont(theme_.makeFont());
                    painter.drawText(textRect, static_cast<int>(alignment) | Qt::TextWordWrap, text);
                });
                QCOMPARE(actual, expected);
            }
        }
    }

    void onlyChangedFigureHasDirtyRegion() {
        Cache cache;
        const Scene scene;
        const Scene otherScene = withParameter(withParameter(scene, "seed", 5.0), "order", 4.0);
        const PlotFrame frame{{.range = {-1e9, 1e9}}, {.range = {-1e9, 1e9}}, {0, 300}, {0, 200}};
        for (const View& testedView : getViews()) {
            const Figure figure = testedView.makeFigureOrMessage({scene, cache});
            const FigureLayout layout{box_.toRect(), {}, std::vector(figure.plots.size(), frame)};
            QVERIFY2(computeDirtyRect(figure, testedView.makeFigureOrMessage({scene, cache}), layout, theme_)
                         .isEmpty(),
                     testedView.name.c_str());
            QVERIFY2(testedView.availability == ViewAvailability::inLessons || figure.plots.empty() ||
                         !computeDirtyRect(figure, testedView.makeFigureOrMessage({otherScene, cache}),
                                           layout, theme_)
                              .isEmpty(),
                     testedView.name.c_str());
        }
    }

    void extremeCurvesAreClippedAccurately() {
        for (const double magnitude : {1e3, 1e4, 1e12, 1e300, HUGE_VAL}) {
            const QImage image = paintImage([&](QPainter& painter) {
                const Canvas canvas(painter, box_, theme_);
                canvas.fillBand({{0, -magnitude}, {50, -magnitude}}, {{0, magnitude}, {50, magnitude}},
                                Qt::red);
                canvas.drawPolyline(
                    {{99, -magnitude}, {100.5, 100.5}, {102, magnitude}, {150, NAN}, {200, magnitude}},
                    {ColorRole::ml, 3});
            });
            QCOMPARE(image.pixelColor(25, 100), QColor(Qt::red));
            QCOMPARE(image.pixelColor(100, 100), theme_.getColor(ColorRole::ml));
            QCOMPARE(image.pixelColor(100, 5), theme_.getColor(ColorRole::ml));
            QCOMPARE(image.pixelColor(150, 100), QColor(Qt::white));
        }
    }

    void logAxisHandlesZeroAndNarrowRange() {
        const Axis axisWithZero = makeLogAxis("", Values{0, 0.5, 30});
        QCOMPARE(computeTicks(axisWithZero, 5).front().text, "0");
        QVERIFY(axisWithZero.toFraction(0) == 0);
        QVERIFY(axisWithZero.toFraction(0.5) > 0.2);
        QVERIFY(axisWithZero.toFraction(30) < 1);
        QVERIFY(makeLogAxis("", Values{2, 2.000001}).range == (Interval{1, 10}));
    }

    void everyViewHandlesDegenerateScenes_data() {
        QTest::addColumn<QString>("settings");
        for (const char* settings :
             {"points=0", "points=1", "points=2", "noise=0", "order=30", "order=0 points=1 truth=0 noise=0",
              "alpha=1e-300 beta=1e300", "alpha=1e300 beta=1e-300",
              "domain=1896,2020 q=1 kernel=rbf noise-model=student", "basis=haar standardize=on seen=3"}) {
            QTest::newRow(settings) << settings;
        }
    }

    void everyViewHandlesDegenerateScenes() {
        QFETCH(QString, settings);
        Scene scene;
        for (const QString& setting : settings.split(' ')) {
            const Parameter& definition = getParameter(setting.section('=', 0, 0).toStdString());
            definition.set(scene, definition.parse(setting.section('=', 1).toStdString()));
        }
        Cache cache;
        for (const View& testedView : getViews()) {
            const ExportOptions options{.view = &testedView, .size = {340, 230}};
            const Page page = composePage(scene, cache, options);
            const Figure& figure = page.cells[0].figure;
            QVERIFY2(!hasNonFiniteNumber(figure), testedView.name.c_str());
            QVERIFY2(!figure.description.empty(), testedView.name.c_str());
            QVERIFY2(figure.plots.empty() && !figure.hasReadouts() ? !figure.note.empty()
                                                                   : !!figure.getColumns,
                     testedView.name.c_str());
            QVERIFY(countDifferingPixels(renderImage(page, 1, false), paintImage([](QPainter&) {}, page.size),
                                         30) > 100);
            QVERIFY(encodeCsv(scene, cache, options).endsWith('\n'));
        }
    }
};

BASISLAB_TEST(CanvasTest)
#include "canvas_test.moc"
