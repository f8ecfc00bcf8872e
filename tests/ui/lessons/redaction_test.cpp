// Searches all text that the window paints or exposes to a screen reader for analytically derived values. The
// points are (0, 0), (½, ½) and (1, 1). A constant has a training error of √(1/6) = 0.408, and predicts 0.5.
// A held-out end point has a residual of 0.75, so the validation error is √(3/8) = 0.612.

#include "tests/driver/driver.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QRegularExpression>

using namespace basislab;
using testing::Driver;

class RedactionTest : public QObject {
    Q_OBJECT

    static QStringList listStrings(const TextLayer& layer) {
        QStringList strings;
        for (const PositionedText& positionedText : layer.texts) {
            strings << positionedText.text.toString();
        }
        for (const ButtonGeometry& button : layer.buttons) {
            strings << button.description;
        }
        return strings;
    }

    static QString readHoverText(PlotWidget& plot) {
        QStringList strings;
        const PlotFrame frame = plot.ensureLayout().frames.front();
        for (const double x : {0.0, 0.5, 1.0}) {
            for (int y = 0; y < plot.height(); y += 4) {
                plot.setHoverPosition(QPointF(frame.toPixelX(x), y));
                strings << listStrings(plot.makeTooltip());
            }
        }
        if (const auto& overlay = plot.figure().interaction.makeOverlay) {
            for (const Mark& mark : overlay({.x = 0.3}, 0, frame)) {
                if (const auto* label = std::get_if<Label>(&mark.shape)) {
                    strings << QString::fromStdString(label->text);
                }
            }
        }
        return strings.join('\n');
    }

    static QString readText(const Driver& driver, const QString& viewName, const QString& channel) {
        PlotWidget& plot = driver.findPlot(viewName.toStdString());
        if (channel == "hover") {
            return readHoverText(plot);
        }
        return channel == "spoken" ? plot.accessibleDescription()
                                   : listStrings(plot.ensureLayout().textLayer).join('\n');
    }

private slots:
    void openQuestionHidesValue_data() {
        QTest::addColumn<QString>("viewName");
        QTest::addColumn<QString>("channel");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<bool>("isPrediction");
        const auto addRow = [](const char* viewName, const char* channel, const char* pattern,
                               bool isPrediction = false) {
            QTest::addRow("%s %s %s %d", viewName, channel, pattern, static_cast<int>(isPrediction))
                << viewName << channel << pattern << isPrediction;
        };
        addRow("data", "spoken", "0\\.408");
        addRow("data", "hover", "t = 0\\.5");
        addRow("errors-order", "spoken", "0\\.408");
        addRow("errors-order", "hover", "0\\.408");
        addRow("folds", "painted", "0\\.75");
        addRow("folds", "spoken", "0\\.75|by 0 |e−1\\d");
        addRow("compare", "painted", "0\\.612");
        addRow("compare", "spoken", "lowest");
        addRow("errors-order", "spoken", "lowest", true);
        addRow("errors-order", "hover", "0\\.408", true);
    }

    void openQuestionHidesValue() {
        QFETCH(QString, viewName);
        QFETCH(QString, channel);
        QFETCH(QString, pattern);
        QFETCH(bool, isPrediction);
        const Driver driver;
        const QString path = driver.temporaryDirectory.filePath("quiz.basislesson");
        const QString lesson = R"({"format": "basislab-lesson", "version": 2, "steps": [
            {"scene": {"settings": {"truth": "x", "noise": 0, "points": 3, "order": 0, "show-map": false,
                                    "ensemble-fit": "ml", "upper-views": "%1", "lower-views": ""}},
             "asks": %2, "question": {"text": "How large?", "number": "ml.train", "within": 0.02}}, {}]})";
        testing::writeFile(path, lesson.arg(viewName, isPrediction ? "true" : "false").toUtf8());
        driver.openFile(path);
        const QRegularExpression valuePattern(pattern);
        const QString hiddenText = readText(driver, viewName, channel);
        QVERIFY2(!hiddenText.contains(valuePattern), qPrintable(hiddenText));
        // Page Down reveals the answer, which verifies that `valuePattern` can match the value.
        driver.pressKey(Qt::Key_PageDown);
        const QString revealedText = readText(driver, viewName, channel);
        QVERIFY2(revealedText.contains(valuePattern), qPrintable(revealedText));
    }
};

BASISLAB_TEST(RedactionTest)
#include "redaction_test.moc"
