// Expected lengths come from the metrics of Latin Modern Math, in thousandths of an em, or from TeX's rules.

#include "tests/support/testing.h"
#include "ui/tex/math_font.h"
#include "ui/tex/parser.h"
#include "ui/tex/symbols.h"
#include "ui/tex/typeset.h"

using namespace basislab;

class TypesetTest : public QObject {
    Q_OBJECT

    static tex::Box typesetSource(const QString& source, tex::MathSize size = tex::MathSize::display) {
        return tex::typeset(tex::Parser::parse(source), {size});
    }

    static bool hasSameLayout(const QString& first, const QString& second) {
        return std::ranges::equal(
            typesetSource(first).shapes, typesetSource(second).shapes, [](const auto& a, const auto& b) {
                return a.outline == b.outline && a.origin == b.origin && a.scale == b.scale;
            });
    }

private slots:
    void symbolSpacingDependsOnAtomClass() {
        const auto measureSpacing = [](const QString& symbol, tex::MathSize size = tex::MathSize::text) {
            return 18 * (typesetSource("1" + symbol + "2", size).width -
                         typesetSource("1{" + symbol + "}2", size).width);
        };
        VERIFY_NEAR(measureSpacing("="), 10, 1e-9);
        VERIFY_NEAR(measureSpacing("+"), 8, 1e-9);
        VERIFY_NEAR(measureSpacing(","), 3, 1e-9);
        VERIFY_NEAR(measureSpacing("\\ln "), 6, 1e-9);
        VERIFY_NEAR(measureSpacing("=", tex::MathSize::script), 0, 1e-9);
        // A digit is 0.5 em wide, and a minus sign 0.778 em.
        VERIFY_NEAR(typesetSource("-1").width, 1.278, 1e-3);
        QVERIFY(hasSameLayout("a \\color{ml}{+ b} = c", "a + b = c"));
    }

    void fractionBarIsOnMathAxis() {
        const tex::Box box = typesetSource("\\frac{1}{22}");
        const auto& [bar, numerator] = std::tie(box.shapes[0], box.shapes[1]);
        VERIFY_NEAR(bar.computeBounds().center().y(), -0.250, 1e-9);
        VERIFY_NEAR(bar.computeBounds().width(), 1, 1e-3);
        VERIFY_NEAR(numerator.origin.y(), -0.677, 1e-9);
        VERIFY_NEAR(numerator.origin.x() + 0.25, bar.computeBounds().center().x(), 1e-3);
        VERIFY_NEAR(box.shapes[2].origin.y(), 0.686, 1e-9);
        VERIFY_NEAR(typesetSource("\\frac12", tex::MathSize::text).shapes[1].scale, 0.7, 1e-9);
    }

    void scriptsShrinkTwiceAndDoNotOverlap() {
        const tex::Box nestedScripts = typesetSource("x^{y^{z^w}}");
        VERIFY_NEAR(nestedScripts.shapes[1].origin.y(), -0.363, 1e-9);
        for (const auto& [shapeIndex, scale] : {std::pair(1, 0.7), {2, 0.5}, {3, 0.5}}) {
            VERIFY_NEAR(nestedScripts.shapes[shapeIndex].scale, scale, 1e-9);
        }
        const tex::Box subAndSuperscript = typesetSource("x^g_N");
        QVERIFY(subAndSuperscript.shapes[2].computeBounds().top() -
                    subAndSuperscript.shapes[1].computeBounds().bottom() >
                0.15);
    }

    void sumLimitsAreStackedOnlyInDisplayStyle() {
        const tex::Box displaySum = typesetSource("\\sum^N");
        QVERIFY(displaySum.shapes[1].computeBounds().bottom() < displaySum.shapes[0].computeBounds().top());
        VERIFY_NEAR(displaySum.shapes[0].computeBounds().height(), 1.4, 0.03);
        for (const tex::Box& sideLimitsBox : {typesetSource("\\sum^N", tex::MathSize::text),
                                              typesetSource("\\int^N"), typesetSource("\\sum\\nolimits^N")}) {
            QVERIFY(sideLimitsBox.shapes[1].computeBounds().left() >
                    sideLimitsBox.shapes[0].computeBounds().right());
        }
    }

    void delimitersAndRadicalsStretchToContent() {
        QString lines = "x";
        for (int rowCount = 2; rowCount < 12; ++rowCount) {
            lines += "\\\\x";
            const QString column = "\\begin{matrix}" + lines + "\\end{matrix}";
            const double height = typesetSource(column).height();
            VERIFY_NEAR(height, 1.2 * rowCount, 1e-9);
            for (const QString bracket : {"(", "[", "\\{", "|", "\\|"}) {
                const QRectF bracketBounds =
                    typesetSource("\\left" + bracket + column + "\\right.").shapes[0].computeBounds();
                QVERIFY(bracketBounds.height() > std::max(0.9 * height, height - 0.5) - 0.03);
                QVERIFY(bracketBounds.height() < height + 0.7);
                VERIFY_NEAR(bracketBounds.center().y(), -0.25, 0.01);
            }
            const tex::Box root = typesetSource("\\sqrt{" + column + "}");
            QVERIFY(root.shapes[0].computeBounds().height() > height);
            VERIFY_NEAR(root.shapes[0].computeBounds().top(), root.shapes[1].computeBounds().top(), 0.005);
            const QString digits(3 * rowCount, '1');
            VERIFY_NEAR(typesetSource("\\underbrace{" + digits + "}").shapes.back().computeBounds().width(),
                        1.5 * rowCount + 0.25, 0.3);
        }
    }

    void accentIsAboveItsBase() {
        for (const QString letter : {"x", "A", "\\beta", "\\mathbf w"}) {
            const tex::Box box = typesetSource("\\hat{" + letter + "}");
            const QRectF base = box.shapes[0].computeBounds();
            const QRectF accentBounds = box.shapes[1].computeBounds();
            VERIFY_NEAR(base.top() - accentBounds.bottom(), 0.12, 0.05);
            QVERIFY(base.left() < accentBounds.center().x());
            QVERIFY(accentBounds.center().x() < base.right());
            QCOMPARE(box.width, typesetSource(letter).width);
        }
    }

    void alignedRowsShareAlignmentPoint() {
        const tex::Box box = typesetSource(R"(\begin{aligned} 111 &= 2 \\ 1 &= 222 \end{aligned})");
        QCOMPARE(box.shapes[3].origin.x(), box.shapes[6].origin.x());
        VERIFY_NEAR(box.shapes[3].origin.x(), 1.5 + 5 / 18.0, 1e-3);
    }

    void equivalentSourcesHaveSameLayout() {
        for (const auto& [first, second] :
             {std::pair("α² ≤ x₁₀", "\\alpha^2 \\le x_{10}"),
              {"ŵ + x̄", "\\hat w + \\bar{x}"},
              {"f''", "f^{\\prime\\prime}"},
              {"\\varPhi", "\\mathit{\\Phi}"},
              {"\\mathbbm{1}", "\\mathbb{1}"},
              {"\\cfrac[l]{a}{b}", "\\dfrac{a}{b}"},
              {"n \\choose k", "\\binom{n}{k}"},
              {"{a + 1 \\over b}", "\\frac{a + 1}{b}"},
              {"\\AA", "\\text{Å}"},
              {R"(\text{na\"ive \c{c}})", "\\text{naïve ç}"},
              {"x_a^b", "x^b_a"},
              {"{\\bf w}", "\\mathbf{w}"},
              {"a &= b \\\\ &= c", R"(\begin{align*} a &= b \\ &= c \\ \end{align*})"}}) {
            QVERIFY2(hasSameLayout(first, second), first);
        }
        QVERIFY(!hasSameLayout("\\upmu", "\\mu"));
        QVERIFY(!hasSameLayout("\\phi", "\\boldsymbol\\phi"));
    }

    // Unicode's compatibility normalization maps each mathematical letter to its plain letter.
    void mathAlphabetsMapToCorrectCodePoints() {
        const std::u32string letters = U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz059αλσωϕϵΓΣΦΩ∂∇";
        for (int alphabetIndex = 0; alphabetIndex < 18; ++alphabetIndex) {
            for (const char32_t letter : letters) {
                const char32_t styledLetter = tex::mapToAlphabet(
                    letter, {static_cast<tex::FontFamily>(alphabetIndex / 2), alphabetIndex % 2 == 1});
                QCOMPARE(tex::codePointToQString(styledLetter).normalized(QString::NormalizationForm_KC),
                         tex::codePointToQString(letter).normalized(QString::NormalizationForm_KC));
                QVERIFY(tex::findGlyphId(styledLetter) != 0);
            }
        }
    }

    void colorIsScopedToGroup() {
        std::vector<std::optional<ColorRole>> colorRoles;
        for (const auto& fragment :
             typesetSource(R"(\color{ml}{a \textcolor{map}{b}} c {\color{train} d} e)").shapes) {
            colorRoles.push_back(fragment.colorRole);
        }
        QVERIFY(colorRoles == decltype(colorRoles)({ColorRole::ml, ColorRole::map, std::nullopt,
                                                    ColorRole::training, std::nullopt}));
    }
};

BASISLAB_TEST(TypesetTest)
#include "typeset_test.moc"
