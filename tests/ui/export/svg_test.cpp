#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/export/image_formats.h"
#include "ui/export/svg_device.h"
#include "ui/tex/rich_text.h"

#include <QPainterPath>
#include <QProcess>
#include <QStandardPaths>

using namespace basislab;

/// Tests exported SVG files by rendering them with librsvg, an independent implementation.
class SvgTest : public QObject {
    Q_OBJECT

    static QImage rasterizeSvg(const QByteArray& svg) {
        QProcess renderer;
        renderer.start("rsvg-convert", {"--background-color=white"});
        renderer.write(svg);
        renderer.closeWriteChannel();
        renderer.waitForFinished();
        return QImage::fromData(renderer.readAllStandardOutput()).convertToFormat(QImage::Format_RGB32);
    }

    static void paintShapes(QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath ring;
        ring.addEllipse(QPointF(50, 50), 40, 30);
        ring.addRect(35, 40, 30, 20);
        painter.fillPath(ring, QColor(0, 80, 200, 128));
        painter.translate(190, 20);
        painter.rotate(30);
        painter.scale(2, 1.5);
        painter.setPen(QPen(Qt::red, 6, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.drawRect(QRectF(0, 0, 30, 30));
        painter.setPen(QPen(Qt::black, 4, Qt::DashLine, Qt::FlatCap));
        painter.drawLine(QLineF(-30, 70, 60, 70));
    }

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("rsvg-convert").isEmpty()) {
            QSKIP("rsvg-convert is absent.");
        }
    }

    void pathsPreserveHolesJoinsAndTransforms() {
        QImage expected(300, 200, QImage::Format_RGB32);
        expected.fill(Qt::white);
        paintShapes(expected);
        SvgDevice svgDevice(expected.size(), 96);
        paintShapes(svgDevice);
        const QImage actual = rasterizeSvg(svgDevice.toUtf8());
        QCOMPARE(actual.size(), expected.size());
        QCOMPARE(testing::countDifferingPixels(actual, expected, 60), 0);
    }

    void textBesideFormulaIsIndependentOfViewerFonts() {
        const RichText richText("Illicit little $x^2$ fill **it**", Theme().makeFont(30), {}, 400);
        const auto paintRichText = [&](QPaintDevice& device) {
            QPainter painter(&device);
            richText.paint(painter, {10, 10}, Qt::black);
        };
        SvgDevice svgDevice({480, 96}, 96);
        paintRichText(svgDevice);
        QVERIFY(svgDevice.toUtf8().contains("Illicit little"));
        const QImage substitutedFontImage =
            rasterizeSvg(svgDevice.toUtf8().replace("Inter", "DejaVu Sans Mono"));
        QCOMPARE(substitutedFontImage, rasterizeSvg(svgDevice.toUtf8()));
        QImage expected(480, 96, QImage::Format_RGB32);
        expected.fill(Qt::white);
        paintRichText(expected);
        QCOMPARE(substitutedFontImage.size(), expected.size());
        QCOMPARE(testing::countDifferingPixels(substitutedFontImage, expected, 200), 0);
    }

    void svgMatchesPngForEveryView() {
        Cache cache;
        Scene overfitScene;
        getParameter("order").set(overfitScene, 14.0);
        getParameter("show-draws").set(overfitScene, true);
        const auto downscaleImage = [](const QImage& image) {
            return image.scaled(120, 80, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        for (const View& testedView : getViews()) {
            const Page page = composePage(overfitScene, cache, {.view = &testedView, .size = {480, 320}});
            const QImage actual = rasterizeSvg(renderSvg(page, false));
            QCOMPARE(actual.size(), page.size);
            QVERIFY2(testing::countDifferingPixels(downscaleImage(actual),
                                                   downscaleImage(renderImage(page, 1, false)), 60) < 40,
                     testedView.name.c_str());
        }
    }
};

BASISLAB_TEST(SvgTest)
#include "svg_test.moc"
