#include "core/io/text/formula_scanner.h"
#include "core/io/text/markdown.h"
#include "core/io/text/markdown_escapes.h"
#include "tests/support/testing.h"

#include <random>

using namespace basislab;

class MarkdownTest : public QObject {
    Q_OBJECT

    /// Returns the spans in a notation such as "a B{bold} F{x^2}".
    static QString describeSpans(const std::vector<TextSpan>& spans) {
        QString description;
        for (const TextSpan& span : spans) {
            const QString tag = QString(span.style.isBold ? "B" : "") + (span.style.isItalic ? "I" : "") +
                                (span.style.isCode ? "C" : "") + (span.isFormula() ? "F" : "") +
                                (span.type == TextSpan::Type::picture ? "P:" + span.source : "");
            description += tag.isEmpty() ? span.text : tag + '{' + span.text + '}';
        }
        return description;
    }

    /// Returns the characters that `markdown` displays, with those that are bold in upper case.
    static QString flattenMarkdown(const QString& markdown) {
        QString text;
        for (const TextSpan& span : listTextSpans(markdown)) {
            const QString spanText = span.isFormula() ? "<" + span.text + ">" : span.text;
            text += span.style.isBold && span.error.isEmpty() ? spanText.toUpper() : spanText;
            text += span.style.isItalic || span.style.isCode ? "(unexpected style)" : "";
        }
        return text;
    }

    /// Like flattenMarkdown, by the rules of lesson format 2. Returns nullopt if a formula is not closed.
    static std::optional<QString> flattenBasicText(const QString& source) {
        FormulaScanner scanner(source);
        QString text;
        bool isBold = false;
        for (qsizetype i = 0; i < source.size();) {
            QString part = source.mid(i, 1);
            qsizetype length = 1;
            if (source.mid(i, 2) == "\\$" || source.mid(i, 2) == "\\*") {
                part = source.mid(i + 1, 1);
                length = 2;
            } else if (const auto match = scanner.matchFormula(i)) {
                if (match->type == FormulaMatch::Type::unclosed) {
                    return std::nullopt;
                }
                length = match->length;
                part =
                    "<" + source.mid(i + match->delimiterLength, length - 2 * match->delimiterLength) + ">";
            } else if (source.mid(i, 2) == "**" && (isBold || source.indexOf("**", i + 2) > 0)) {
                isBold = !isBold;
                part.clear();
                length = 2;
            }
            text += replaceControlCharacters(isBold ? part.toUpper() : part);
            i += length;
        }
        return text;
    }

    static QStringList drawRandomTexts() {
        static const QStringList tokens{
            "a", "b c", " ",   "  ", "\n",      "\n\n",  "\t", "**",     "**", "*",    "_",
            "#", "- ",  "+",   "1.", "2) ",     "`",     "<",  ">",      "&",  "amp;", "#9;",
            "[", "]",   "(",   ")",  "!",       ":",     "\\", "$",      "$5", "$x$",  "$$",
            "=", "~~~", "---", "\r", "\\(x\\)", "<a:b>", "“",  "\u2060", "."};
        std::mt19937 generator(1); // NOLINT(bugprone-random-generator-seed): the test is reproducible.
        QStringList texts;
        while (texts.size() < 4000) {
            QString text;
            for (std::size_t remainingCount = generator() % 10; remainingCount > 0; --remainingCount) {
                text += tokens[static_cast<qsizetype>(generator() % tokens.size())];
            }
            texts << text;
        }
        return texts;
    }

private slots:
    void spansHaveExpectedStyles_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        for (const auto& [source, expected] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"**a** *b* ***c*** `d`", "B{a} I{b} BI{c} C{d}"},
                 {"$a_1 * b_2 * c$ and _$d$_", "F{a_1 * b_2 * c} and IF{d}"},
                 {"$$a\n- b\n\n# c$$", "F{a\n- b\n\n# c}"},
                 {"`$x` costs $5, *or* $6", "C{$x} costs $5, I{or} $6"},
                 {"a\nb", "a\nb"},
                 {"<b>a</b> <!-- b --> &lt; &#65; &other;", "<b>a</b> <!-- b --> < A &other;"},
                 {"[a](https://example.org) <https://example.org>",
                  "a (https://example.org) https://example.org"},
                 {"![a *b* $c$](name)", "P:name{a b $c$}"},
                 {"\U00100000 $x$", "\U00100000 F{x}"}}) {
            QTest::newRow(source) << source << expected;
        }
    }

    void spansHaveExpectedStyles() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        QCOMPARE(describeSpans(listTextSpans(source)), expected);
    }

    void blocksHaveTypesAndListMarkers() {
        QStringList descriptions;
        for (const MarkdownBlock& block : parseMarkdown("## a\n3. b\n   - c\n4. d\n\n```\n$e$\n```\n> f")) {
            descriptions << QString("%1 %2 %3 %4|%5")
                                .arg(block.headingLevel)
                                .arg(block.listDepth)
                                .arg(block.quoteDepth)
                                .arg(block.listMarker, describeSpans(block.spans));
        }
        QCOMPARE(descriptions, QStringList({"2 0 0 |a", "0 1 0 3.|b", "0 2 0 –|c", "0 1 0 4.|d",
                                            "0 0 0 |C{$e$\n}", "0 0 1 |f"}));
    }

    void ordinaryBasicTextNeedsNoEscapes() {
        const QString text = "A **term** (see $w_0$) costs $5: 1.5 < 2 & x_1 - 3.\nNext line.";
        QCOMPARE(basicTextToMarkdown(text), text);
    }

    void basicTextDisplaysUnchanged() {
        for (const QString& text : drawRandomTexts()) {
            if (const std::optional<QString> expected = flattenBasicText(text)) {
                const QString markdown = basicTextToMarkdown(text);
                QCOMPARE(text + '|' + flattenMarkdown(markdown), text + '|' + *expected);
                QCOMPARE_LE(parseMarkdown(markdown).size(), 1U);
            }
        }
    }

    void basicTextRoundTrips() {
        for (const QString& text : drawRandomTexts()) {
            QCOMPARE(QString::fromStdString(markdownToBasicText(basicTextToMarkdown(text.toStdString()))),
                     text);
        }
    }

    void entityBeforeSurrogatePairRoundTrips() {
        const std::string text = "*a𝐱";
        QCOMPARE(markdownToBasicText(basicTextToMarkdown(text)), text);
    }

    void escapedPlainTextIsLiteral() {
        for (const QString& text : drawRandomTexts()) {
            const QString expected = replaceControlCharacters(text).remove(QChar(0x2060));
            QCOMPARE(flattenMarkdown(escapeMarkdown(text + '.')), expected + '.');
        }
    }
};

BASISLAB_TEST(MarkdownTest)
#include "markdown_test.moc"
