#include "core/io/scenes/lesson_file.h"
#include "core/io/text/markdown_escapes.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/tex/rich_text_label.h"

#include <QAccessible>
#include <QPainter>
#include <QRegularExpression>

using namespace basislab;

class RichTextTest : public QObject {
    Q_OBJECT

    static RichText makeRichText(const QString& source, double width) {
        return {source, Theme().makeFont(20), {}, width};
    }

    static QImage renderRichText(const RichText& richText, double opacity = 1) {
        QImage image(600, 600, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setOpacity(opacity);
        richText.paint(painter, {100, 100}, Qt::black);
        return image;
    }

    template <class Predicate>
    static QRect findPixelBounds(const QImage& image, Predicate predicate) {
        QRect bounds;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (predicate(image.pixel(x, y))) {
                    bounds |= QRect(x, y, 1, 1);
                }
            }
        }
        return bounds;
    }

    static bool isDarkPixel(QRgb pixel) { return qGray(pixel) < 200; }

private slots:
    void errorsNameTheirCause_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expectedError");
        for (const auto& [source, expectedError] : std::initializer_list<std::pair<QString, QString>>{
                 {"so $x + 1", "not closed"},
                 {"$\\text{\\'}$", "needs a letter"},
                 {"$" + QString("a\\over ").repeated(100) + "$", "nested"},
                 {"$\\frac{a}{b$", "} is missing"},
                 {"$a}$", "no matching {"},
                 {"$\\frac a$", "\\frac lacks"},
                 {"$x^2^3$", "two superscripts"},
                 {"$\\left( x$", "\\right is missing"},
                 {"$\\left x\\right)$", "needs a bracket"},
                 {"$\\begin{cases}x\\end{matrix}$", "\\end{cases}"},
                 {"$\\color{mauve}x$", "mauve"},
                 {"$\\input{notes}$", "\\input is not a known"},
                 {R"($\def\a{\a}\a$)", "\\def is not a known"},
                 {"$\\hspace{1e9em}$", "length"},
                 {"$" + QString(41, '{') + QString(41, '}') + "$", "nested"},
                 {"$" + QString(3000, QChar(u'√')) + "x$", "nested"},
                 {"$x" + QString(3000, QChar(0x302)) + "$", "accent"},
                 {"$" + QString(4001, 'x') + "$", "4001 characters, but the limit is 4000"},
                 {"$" + QString("\\qquad").repeated(300) + "$", "too large"},
                 {"$" + QString("x\\\\").repeated(100) + "$", "too large"},
                 {QString(20'001, 'x'), "20001 characters, but the limit is 20000"}}) {
            QTest::newRow(qPrintable(source.left(30))) << source << expectedError;
        }
    }

    void errorsNameTheirCause() {
        QFETCH(QString, source);
        QFETCH(QString, expectedError);
        QVERIFY2(findTexError(source).contains(expectedError), qPrintable(findTexError(source)));
        QVERIFY(richTextToSpeech(source).contains(source.left(20)));
        QVERIFY(richTextToSpeech(source).contains(expectedError));
    }

    void truncationInsideFormulaReportsOnlyTheLength() {
        for (const QString& formula :
             {QString("$a + b + c + d + e$"), QString("$$a + b + c + d + e$$"),
              QString(R"($\text{if $x$ is small}$)"), "$" + QString(9000, 'x') + "$"}) {
            const QString source = QString("text ").repeated(3997) + formula;
            const QString expected =
                QString("the text has %1 characters, but the limit is 20000").arg(source.size());
            QCOMPARE(findTexError(source), expected);
            QCOMPARE(findTexSyntaxError(source), expected);
            QVERIFY(!richTextToSpeech(source).contains("not closed"));
        }
        QCOMPARE(findTexError(QString(30'000, '*')), "the text has 30000 characters, but the limit is 20000");
    }

    void escapedTextIsLiteral() {
        for (const QString text :
             {"<b>a</b> \\alpha & 50%", "Price ($) per $100", "2**3**4", R"(\$ \* \\$x$)"}) {
            QCOMPARE(richTextToSpeech(escapeMarkdown(text)), text);
        }
        QCOMPARE(richTextToSpeech("a **term**, 2**3 and \\$"), "a term, 2**3 and $");
    }

    void currencySignsAreText() {
        for (const QString text : {"It costs $5 or $6.", "costs $5", "$5-$6", "$1,000k, then $2.50",
                                   "5$ or 6$", "Price ($) per $100", "in US$ per AU$", "Cost [$/kg] in $"}) {
            QCOMPARE(richTextToSpeech(text), text);
        }
        QCOMPARE(richTextToSpeech("$5 buys $x$, at $2 + x $ each"), "$5 buys x, at 2 plus x each");
        QCOMPARE(richTextToSpeech("RMS$ = 2$, $ x $ and $2 \\times$3"), "RMSequals 2, x and 2 times3");
    }

    void latexDelimitersOpenFormulas() {
        for (const auto& [source, expected] : std::initializer_list<std::pair<QString, QString>>{
                 {R"(So \(\beta^{-1}\).)", R"(So $\beta^{-1}$.)"},
                 {R"(So \[ \frac ab \] it is)", R"(So $$\frac ab$$ it is)"},
                 {R"(\begin{align*} y &= 2x \\[2pt] &= z \end{align*})", R"($$y &= 2x \\[2pt] &= z$$)"}}) {
            QCOMPARE(renderRichText(makeRichText(source, 400)), renderRichText(makeRichText(expected, 400)));
        }
        QCOMPARE(richTextToSpeech(R"(a \( b \[ c \begin{d})"), R"(a \( b \[ c \begin{d})");
    }

    void singleBackslashInJsonIsReported() {
        const Lesson lesson = openLesson(testing::getSourcePath("tests/data/tex-mistakes.basislesson"));
        QCOMPARE(findTexError(QString::fromStdString(lesson.steps[0].caption)),
                 R"(\frac has one backslash in the file, but JSON needs two: \\frac)");
        for (const std::string& line : lesson.steps[0].derivation) {
            QCOMPARE(findTexError(QString::fromStdString(line)), "");
        }
        for (const QString source : {"$\theta$", "$\rho$", "$\nu$", "$$\nabla$$", "\begin{align}"}) {
            QVERIFY2(findTexError(source).contains("JSON needs two"), qPrintable(source));
        }
        QCOMPARE(findTexError("$$a \\\\\nu =\tx\r\ne^x$$"), "");
    }

    void versionOneLessonHasNoLatexDelimiters() {
        const QByteArray json =
            R"json({"format": "basislab-lesson", "version": 1, "steps": [{"caption": "\\(x\\)"}]})json";
        const QString caption = QString::fromStdString(decodeLesson(json).steps[0].caption);
        QCOMPARE(richTextToSpeech(caption).remove(QChar(0x2060)), "\\(x\\)");
    }

    void formulasHaveSpokenText() {
        QCOMPARE(richTextToSpeech("So $\\sigma^2 = \\frac{1}{\\beta}$."),
                 "So sigma squared equals 1 over beta.");
        QCOMPARE(richTextToSpeech("$\\sum_{n=1}^{25} \\mathbf w^T x_n$"),
                 "the sum from n equals 1 to 25 of bold w transpose x sub n");
        QCOMPARE(richTextToSpeech("$\\sqrt{a+0.5}\\,\\hat y$"),
                 "the square root of a plus 0.5, end of root, y hat");
    }

    void paintingStaysWithinReportedSize() {
        const QString sum = QString("w_1 x + ").repeated(12) + "1";
        for (const QString& source :
             {"Words and $" + sum + "$, and more.", "$$" + sum + "$$", "a ${" + sum + "}$.", QString(80, 'm'),
              QString("# a\n- b\n  10. c `d`\n> e\n\n```\nf\n```\n---"),
              QString("שלום $\\dfrac{a}{b} = c$ עולם ").repeated(3),
              QString("a\n$$\\int_0^1\\underbrace{x}_y$$\n$\\oops$")}) {
            for (const double width : {120, 400}) {
                const RichText richText = makeRichText(source, width);
                const QRect paintedBounds = findPixelBounds(renderRichText(richText), isDarkPixel);
                QVERIFY(richText.size().width() <= width);
                QVERIFY(!paintedBounds.isEmpty());
                QVERIFY2(QRectF({100, 100}, richText.size()).adjusted(-2, -1, 2, 1).contains(paintedBounds),
                         qPrintable(source));
            }
        }
    }

    void longDisplayFormulaBreaksAtFullSize() {
        const auto measureSquare = [](const QString& formula) {
            const QRgb mlColor = Theme().getColor(ColorRole::ml).rgb();
            const QImage image =
                renderRichText(makeRichText("$$\\color{ml}{\\blacksquare}" + formula + "$$", 200));
            return findPixelBounds(image, [mlColor](QRgb pixel) { return pixel == mlColor; }).height();
        };
        const QString sum = " = " + QString("w_1 x + ").repeated(12) + "1";
        VERIFY_NEAR(measureSquare(sum), measureSquare(""), 1);
        VERIFY_NEAR(measureSquare("(a" + sum + ")"), measureSquare(""), 1);
        const QString fractionSum = QString(R"(\frac{a}{b} + )").repeated(12) + "1";
        const QString matrix = R"(\begin{pmatrix} a & b \\ c & d \end{pmatrix})";
        for (const QString& formula : {fractionSum, QString(R"(\left(%1\right))").arg(fractionSum),
                                       (matrix + "+").repeated(6) + "1", matrix.repeated(6)}) {
            VERIFY_NEAR(measureSquare(" = " + formula), measureSquare(""), 1);
        }
        QCOMPARE_LT(measureSquare("{" + sum + "}"), measureSquare("") / 2);
    }

    void boldTextIsFoundAtItsPosition() {
        const RichText richText = makeRichText("- **error of $E$** and more\n- plain", 400);
        QCOMPARE(richText.findBoldTextAt({50, 10}).value().text, "error of $E$");
        QVERIFY(!richText.findBoldTextAt({200, 10}));
        QVERIFY(!richText.findBoldTextAt({50, 45}));
    }

    void listsAndPicturesHaveSpokenText() {
        QCOMPARE(richTextToSpeech("# A\n1. *b*\n2. c\n\n![A curve](name)"),
                 "A\n1. b\n2. c\n Picture: A curve.");
    }

    void labelShrinksToItsMaximumHeight() {
        const Appearance appearance;
        RichTextLabel label(appearance);
        label.setText("a\nb\nc\nd");
        const int maxHeight = label.heightForWidth(300) * 8 / 10;
        label.setMaximumHeight(maxHeight);
        QCOMPARE_LE(label.heightForWidth(300), maxHeight);
    }

    void displayFormulaIsCenteredAndColored() {
        const RichText richText = makeRichText("$$\\color{ml}{\\blacksquare}$$", 400);
        const QRgb mlColor = Theme().getColor(ColorRole::ml).rgb();
        VERIFY_NEAR(
            findPixelBounds(renderRichText(richText), [mlColor](QRgb pixel) { return pixel == mlColor; })
                .center()
                .x(),
            300, 1.5);
        const QImage translucentImage = renderRichText(makeRichText("a $\\blacksquare\\frac12$", 400), 0.4);
        QVERIFY(findPixelBounds(translucentImage, [](QRgb pixel) { return qGray(pixel) < 140; }).isEmpty());
    }

    void labelUsesStyleSheetAndIsAccessible() {
        const Appearance appearance;
        RichTextLabel label(appearance);
        label.setText(QString("Some words and $x^2 \\blacksquare$. ").repeated(3));
        const int height = label.heightForWidth(300);
        QVERIFY(label.heightForWidth(100) > height);
        label.setStyleSheet("color: #123456; font-size: 30px");
        QVERIFY(label.heightForWidth(300) > 2 * height);
        QVERIFY(!findPixelBounds(label.grab().toImage(), [](QRgb pixel) {
                     return pixel == 0xff123456;
                 }).isEmpty());
        const QAccessibleInterface* accessibleLabel = QAccessible::queryAccessibleInterface(&label);
        QCOMPARE(accessibleLabel->role(), QAccessible::StaticText);
        QVERIFY(accessibleLabel->text(QAccessible::Name).contains("x squared"));
    }

    void documentedCommandsParse() {
        const QString page =
            QString::fromUtf8(testing::readFile(testing::getSourcePath("docs/mathematics.md")));
        const QString commandSection = page.section("## Supported commands", 1).section("## Errors", 0, 0);
        int commandCount = 0;
        for (const auto& code : QRegularExpression("`([^`]+)`").globalMatch(commandSection)) {
            QCOMPARE(code.captured(1) + findTexError("$" + code.captured(1) + "$"), code.captured(1));
            ++commandCount;
        }
        QVERIFY(commandCount > 100);
    }
};

BASISLAB_TEST(RichTextTest)
#include "rich_text_test.moc"
