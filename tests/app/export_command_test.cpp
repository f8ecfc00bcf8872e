#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QImageReader>
#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace basislab::testing;

class ExportCommandTest : public QObject {
    Q_OBJECT

    QString getTempPath(const QString& name) const { return directory_.filePath(name); }

    ProcessResult runExport(const QString& name, const QStringList& arguments = {}) const {
        return basislab::testing::runBasisLab(QStringList{"export", "-o", getTempPath(name)} + arguments);
    }

    /// Exports to the file `name` under a file size limit, and returns the exit code. Exceeding the limit
    /// kills the process if `killsProcess`, and otherwise fails the write, as a full disk does.
    int exportWithSizeLimit(const QString& name, bool killsProcess) const {
        const QString script = QString(killsProcess ? "" : "trap '' XFSZ; ") +
                               R"(ulimit -c 0; ulimit -f 1; exec "$0" export -o "$1")";
        return QProcess::execute(
            "/bin/sh",
            {"-c", script, QCoreApplication::applicationDirPath() + "/basislab", getTempPath(name)});
    }

    QByteArray exportSvg(const QStringList& arguments) const {
        QFile::remove(getTempPath("figure.svg"));
        return runExport("figure.svg", arguments).exitCode == 0 ? readFile(getTempPath("figure.svg"))
                                                                : QByteArray();
    }

    QTemporaryDir directory_;

private slots:
    void pngScalesTextAndStoresResolution() {
        QCOMPARE(runExport("one.png", {"--size=500x300"}).standardError, "");
        QCOMPARE(runExport("three.png", {"--size=500x300", "--scale=3"}).exitCode, 0);
        const QImage unscaledImage(getTempPath("one.png"));
        const QImage scaledImage(getTempPath("three.png"));
        QCOMPARE(scaledImage.size(), QSize(1500, 900));
        QCOMPARE(qRound(scaledImage.dotsPerMeterX() * 0.0254), 288);
        QVERIFY(scaledImage.textKeys().isEmpty());
        const auto computeDarkness = [](const QImage& image) {
            return 255 -
                   qGray(image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
        };
        QVERIFY(computeDarkness(unscaledImage) > 10);
        QVERIFY(std::abs(computeDarkness(unscaledImage) - computeDarkness(scaledImage)) <= 2);
    }

    void missingGlyphsAreReported() {
        // U+10FFFD is a private-use character, so no common font has it.
        writeFile(getTempPath("names.csv"), "time \U0010FFFD,größe\n0,1\n1,3\n2,4\n");
        const ProcessResult result = runExport("names.pdf", {getTempPath("names.csv"), "--order=1"});
        QCOMPARE(result.exitCode, 0);
        QVERIFY2(result.standardError.contains("missing the glyphs \U0010FFFD (U+10FFFD)."),
                 qPrintable(result.standardError));
    }

    void latexConstantsHaveNoRoundingError() {
        writeFile(getTempPath("hours.csv"),
                  "when,t\n2023-05-04 09:00,17\n2023-05-04 10:00,20\n2023-05-04 10:30,19\n"
                  "2023-05-04 11:00,21\n2023-05-04 12:00,23\n");
        runExport("hours.tex", {getTempPath("hours.csv"), "--order=3"});
        QVERIFY2(readFile(getTempPath("hours.tex")).contains("(x - 2023.3382)"),
                 readFile(getTempPath("hours.tex")));
        runExport("gaussian.tex", {"--domain=1900.1,1902.3", "--basis=gaussian", "--order=3"});
        QVERIFY2(readFile(getTempPath("gaussian.tex")).contains("s = 0.22, \\quad \\mu_j = 1900.1 + 2.2\\,"),
                 readFile(getTempPath("gaussian.tex")));
    }

    void backgroundIsWhiteOrTransparent() {
        runExport("white.png", {"--view=tab", "--tab=evidence"});
        runExport("clear.png", {"--transparent", "--preset=column"});
        QCOMPARE(QImage(getTempPath("white.png")).pixelColor(0, 0), QColor(Qt::white));
        QCOMPARE(QImage(getTempPath("clear.png")).pixelColor(0, 0).alpha(), 0);
        QCOMPARE(QImage(getTempPath("clear.png")).width(), 1344);
    }

    void sweepExportsAnimationOrGrid() {
        QCOMPARE(runExport("sweep.gif", {"--size=320x200", "--sweep=order=0:9:4"}).exitCode, 0);
        QImageReader frames(getTempPath("sweep.gif"));
        QCOMPARE(frames.imageCount(), 4);
        const QImage firstFrame = frames.read();
        QCOMPARE(firstFrame.pixelColor(0, 0), Qt::white);
        QVERIFY(firstFrame != frames.read());
        runExport("grid.svg", {"--sweep=order=0,1,3,9"});
        QCOMPARE(readFile(getTempPath("grid.svg")).count("Order M = "), 4);
    }

    void gridHasRowPerValueAndColumnPerView() {
        const QByteArray svg = exportSvg({"--view=data,errors-order", "--sweep=noise=0.1,0.2,0.4"});
        QCOMPARE(svg.count(">RMS error<"), 3);
        QCOMPARE(svg.count(">t<"), 3);
        QCOMPARE(svg.count("σ = 0.4<"), 1);
        QVERIFY(runExport("no.png", {"--view=data,weights", "--sweep=order=0:18:19"}).failedWith("36 cells"));
        QVERIFY(runExport("no.png", {"--view=data,nothing"}).failedWith("no view named"));
    }

    void noLegendOmitsCurveLabels() {
        QVERIFY(exportSvg({"--view=ensemble"}).contains(">true function"));
        QVERIFY(!exportSvg({"--view=ensemble", "--no-legend"}).contains(">true function"));
        QVERIFY(exportSvg({"--view=bias-variance"}).contains(">variance"));
        QVERIFY(!exportSvg({"--view=bias-variance", "--no-legend"}).contains(">variance"));
    }

    void teachingNotesAreOmitted() {
        const QString residualsSvg = exportSvg({"--view=residuals"});
        QVERIFY(residualsSvg.contains("Training points in"));
        QVERIFY(!residualsSvg.contains("correct model"));
        QVERIFY(!exportSvg({"--view=weight-estimates"}).contains("Example"));
        QVERIFY(!exportSvg(
                     {"--alpha=1", "--basis=legendre", "--points=30", "--order=10", "--view=evidence-picks"})
                     .contains("The evidence is the"));
    }

    void interactiveElementsAreOmitted() {
        const QByteArray comparisonSvg = exportSvg({"--view=compare"});
        QVERIFY(comparisonSvg.contains("Training error"));
        QVERIFY(!comparisonSvg.contains("edit"));
        const QByteArray emptySvg = exportSvg({"--points=0"});
        QVERIFY(emptySvg.contains("True function"));
        QVERIFY(!emptySvg.contains("Click"));
        for (const QString view : {"--view=errors-order", "--view=bias-variance-lambda"}) {
            const QByteArray optimumLabel = view.contains("errors") ? ">lowest" : ">minimum";
            QVERIFY(!exportSvg({view}).contains(optimumLabel));
            QVERIFY(exportSvg({view, "--mark-best"}).contains(optimumLabel));
            QVERIFY(exportSvg({view}).count("<polyline") <
                    exportSvg({view, "--mark-present"}).count("<polyline"));
        }
        // If the swept parameter is the one on the x axis, the current value is marked by default.
        const QStringList sweepArguments{"--view=errors-order", "--sweep=order=1,3"};
        QVERIFY(!exportSvg(sweepArguments).isEmpty());
        QCOMPARE(exportSvg(sweepArguments), exportSvg(sweepArguments + QStringList{"--mark-present"}));
    }

    void annotationOptionsAreApplied() {
        const QByteArray svg =
            exportSvg({"--view=errors-order", "--title=A <b>", "--x-label=Degree", "--y-label=Miss",
                       "--y-limits=0,500", "--settings-line", "--seed=77"});
        QVERIFY(svg.contains(">A &lt;b&gt;<"));
        QVERIFY(svg.contains(">Degree<"));
        QVERIFY(svg.contains(">Miss<"));
        QVERIFY(svg.contains(">400<"));
        QVERIFY(svg.contains("= 77"));
        QVERIFY(!svg.contains("M = 9"));
        QVERIFY(exportSvg({"--x-limits=2,3", "--y-limits=-9,9"}) ==
                exportSvg({"--x-range=2,3", "--t-range=-9,9"}));
        QVERIFY(exportSvg({"--view=bias-variance-lambda", "--x-limits=-3,-2"}).contains(">bias²<"));
        // A font size of 18 pt is 24 CSS pixels.
        QVERIFY(exportSvg({"--text-size=18"}).contains("font-size=\"24\""));
        QVERIFY(runExport("no.png", {"--x-limits=3,2"}).failedWith("LOW below HIGH"));
        QVERIFY(runExport("no.png", {"--view=dimensions", "--y-limits=0,9"}).failedWith("above 0"));
        QVERIFY(runExport("no.png", {"--view=error-parts", "--x-label=x"}).failedWith("no axes"));
        QVERIFY(runExport("no.png", {"--text-size=2"}).failedWith("4 to 72"));
        QVERIFY(runExport("no.png", {"--title=" + QString("$x^2$ ").repeated(49) + "$a + b + c$"})
                    .failedWith("longer than 300"));
        QVERIFY(runExport("no.csv", {"--title=A"}).failedWith("does not apply"));
    }

    void pdfMapsGlyphsToUnicode() {
        runExport("signs.pdf", {"--title=M = 3 ±1", "--no-legend"});
        const QByteArray pdf = readFile(getTempPath("signs.pdf")).toUpper();
        QVERIFY(pdf.contains("<003D>"));
        QVERIFY(pdf.contains("<00B1>"));
    }

    void csvHasOneHeaderRow() {
        runExport("errors.csv", {"--view=errors-order", "--truth=x", "--noise=0"});
        const QByteArrayList lines = readFile(getTempPath("errors.csv")).split('\n');
        QVERIFY(lines[0].startsWith("order,ml_train,ml_test,ml_loo,ml_cv,map_train,map_test,map_loo,map_cv"));
        // The training error of order 0 is the standard deviation of t, for ten evenly spaced points on t =
        // x.
        VERIFY_NEAR(lines[1].split(',')[1].toDouble(), std::sqrt(11 / 108.0), 1e-14);
    }

    void namesAreEscapedAndPathsOmitted() {
        writeFile(getTempPath("secret.csv"), "\"=cmd()\",\"</text><script>\x01&\"\n1,2\n2,3\n3,5\n");
        for (const QString name : {"t.svg", "t.pdf", "t.png", "t.csv", "t.tex", "t.py", "t.basislab"}) {
            QCOMPARE(runExport(name, {getTempPath("secret.csv")}).exitCode, 0);
            QVERIFY(!readFile(getTempPath(name)).contains("secret"));
            QVERIFY(!readFile(getTempPath(name)).startsWith("="));
        }
        QXmlStreamReader svg(readFile(getTempPath("t.svg")));
        QString text;
        while (!svg.atEnd()) {
            text += svg.readNext() == QXmlStreamReader::Characters ? svg.text() : QStringView();
        }
        QVERIFY(!svg.hasError());
        QVERIFY(text.contains("</text><script>"));
        QVERIFY(runExport("secret.csv", {getTempPath("secret.csv")}).failedWith("overwritten"));
    }

    void cubicFormulaInYearsIsExact() {
        QByteArray table;
        for (int year = 2010; year <= 2020; ++year) {
            table += QByteArray::number(year) + "," + QByteArray::number(std::pow(year - 2015, 3)) + "\n";
        }
        writeFile(getTempPath("years.csv"), table);
        runExport("years.tex", {getTempPath("years.csv"), "--order=3", "--show-map=off"});
        QCOMPARE(readFile(getTempPath("years.tex")),
                 "\\begin{align*}\ny_{\\mathrm{ML}}(x) &= 1\\,(x - 2015)^{3}\n\\end{align*}\n");
    }

    void interruptedWritePreservesExistingFile() {
#ifndef Q_OS_UNIX
        QSKIP("Needs a limit on the size of files.");
#endif
        for (const QString name : {"kept.basislab", "kept.pdf", "kept.png"}) {
            writeFile(getTempPath(name), "old");
            QCOMPARE(exportWithSizeLimit(name, false), 1);
            QCOMPARE(readFile(getTempPath(name)), "old");
            QCOMPARE(exportWithSizeLimit(name, true), -1);
            QCOMPARE(readFile(getTempPath(name)), "old");
        }
    }

    void errorsPrintOneLineAndPreserveExistingFile() {
        writeFile(getTempPath("old.png"), "old");
        QVERIFY(runExport("old.png", {"--view=nothing"}).failedWith("no view named"));
        QVERIFY(runExport("old.png", {"--size=99999x99999"}).failedWith("at most"));
        QVERIFY(runExport("old.png", {"--sweep=order=0:99:3"}).failedWith("0 to 30"));
        QVERIFY(runExport("old.bmp").failedWith("not an export format"));
        QVERIFY(runExport("absent/new.png").failedWith("Cannot write"));
#ifdef Q_OS_LINUX
        // This path is not writable even for root.
        QVERIFY(basislab::testing::runBasisLab({"export", "-o", "/proc/new.basislab"})
                    .failedWith("Cannot write"));
#endif
        QCOMPARE(readFile(getTempPath("old.png")), "old");
    }
};

BASISLAB_TEST(ExportCommandTest)
#include "export_command_test.moc"
