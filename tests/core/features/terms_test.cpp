#include "core/base/random.h"
#include "tests/support/term_invariants.h"
#include "tests/support/testing.h"

#include <numbers>

using namespace basislab;

class TermsTest : public QObject {
    Q_OBJECT

    static TermList parseAtOrder3(const QString& text) {
        return parseTerms(text.toStdString(), testing::makeTermInputs(), 3, 500);
    }

private slots:
    void termsExpandToNamesAndValues_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<Values>("values"); // At a = 2, wind speed = 5 and shelf = good.
        const auto addRow = [](const char* text, const QStringList& names, const Values& values) {
            QTest::newRow(text) << text << names << values;
        };
        addRow("a; a^2 ;;\r\n 3a²", {"a", "a^2", "3a²"}, {2, 4, 12});
        addRow("x; x2; x1*x2", {"x", "x2", "x1*x2"}, {2, 5, 10});
        addRow("a `wind speed`", {"a wind speed"}, {10});
        addRow("a^j for j=-1..1", {"a^(-1)", "a^0", "a^1"}, {0.5, 1, 2});
        addRow("2k a for k = 2 .. M", {"2*2 a", "2*3 a"}, {8, 12});
        addRow("a/j for j=M-2..M - 1; a^M", {"a/1", "a/2", "a^3"}, {2, 1, 8});
        addRow("a^j for j=4..M", {}, {});
        addRow("shelf", {"shelf[good]", "shelf[medium]"}, {1, 0});
        addRow("a*shelf", {"a*shelf[good]", "a*shelf[medium]"}, {2, 0});
        addRow("shelf[bad]; `shelf[good]`", {"shelf[bad]", "shelf[good]"}, {0, 1});
        addRow("log(a); log10(50a)", {"log(a)", "log10(50a)"}, {std::numbers::ln2, 2});
        addRow("a*(0.5 && 1); a*(0.5 || 0)", {"a*(0.5 && 1)", "a*(0.5 || 0)"}, {2, 2});
        addRow("1 < a < 3; max(a, 4)", {"1 < a < 3", "max(a, 4)"}, {1, 4});
    }

    void termsExpandToNamesAndValues() {
        QFETCH(QString, text);
        QFETCH(Values, values);
        const Samples point{.x = {2, 5, 1}, .inputCount = 3};
        QStringList actualNames;
        for (const Term& term : parseAtOrder3(text).terms) {
            QCOMPARE(term.evaluate(point.getInputs()).front(), values.at(actualNames.size()));
            actualNames << QString::fromStdString(term.name);
        }
        QTEST(actualNames, "names");
    }

    void errorsNameTheirCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto addRow = [](const QString& text, const QString& message) {
            QTest::newRow(qPrintable(message)) << text << message;
        };
        addRow("a; 2*speed", "2*▸speed”, “speed” is not an input (a, wind speed, shelf)");
        addRow("x4", "“x4” is not an input");
        addRow("shelf[top]", "“shelf[top]” is not an input");
        addRow("a, a^2", "separate the terms with");
        addRow("0,5a", "write decimals with a point");
        addRow("a; sin(a", "sin(a▸”, a closing bracket is missing");
        addRow("a^j for j=1", "must be followed by a range of integers");
        addRow("a^j for j=3..1", "3 is greater than 1");
        addRow("__import__('os')", "“__import__” is not an input");
        addRow("a # 2", "a ▸# 2”, this token is unexpected");
        addRow(QString("2a") + QChar(0) + "#", "In the formula “2a▸");
        addRow(QString(501, 'a'), "501 characters, but the limit is 500");
        addRow(QString(20'001, ';'), "20001 characters, but the limit is 20000");
    }

    void errorsNameTheirCause() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString error = testing::captureInputError([&] { parseAtOrder3(text); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void expansionStopsAfterTheLimit() {
        QCOMPARE(parseAtOrder3("a*j for j=1..999999; a").terms.size(), 501U);
    }

    void onlyTermsWithMDependOnTheOrder() {
        QVERIFY(parseAtOrder3("a^j for j=1..M").dependsOnOrder);
        QVERIFY(parseAtOrder3("a^M").dependsOnOrder);
        QVERIFY(!parseAtOrder3("a^j for j=1..3").dependsOnOrder);
        QVERIFY(!parseTerms("M^2", std::vector<InputColumn>{{.name = "M"}}, 3, 500).dependsOnOrder);
    }

    void columnsAreFoundInOrderOfFirstUse() {
        const std::vector<std::string> columns{"j", "a", "b; c", "exp", "shelf"};
        QCOMPARE(findColumnsInTerms("`b; c`*exp(a); a^j for j=1..2; shelf[good]", columns),
                 (std::vector{2, 1, 4}));
    }

    void convertedTermsEqualTheBasis() {
        const Interval domain{-1, 3};
        const std::vector<InputColumn> inputs{{.name = "wind speed", .domain = domain},
                                              testing::makeTermInputs().back()};
        const Samples points{.x = {-0.7, 0, 0.4, 1, 2.9, 2}, .inputCount = 2};
        for (const BasisKind kind :
             {BasisKind::polynomial, BasisKind::gaussian, BasisKind::sigmoid, BasisKind::fourier}) {
            const Basis basis{.kind = kind, .order = 5, .domain = domain, .width = 0.5};
            const FeatureMap basisMap(basis, inputs, {});
            const FeatureMap termMap(basis, inputs, {.terms = joinText(convertBasisToTerms(basisMap), ";")});
            QCOMPARE(termMap.size(), basisMap.size());
            const auto evaluateFeature = [&](const FeatureMap& featureMap, int j) -> Eigen::VectorXd {
                return std::ldexp(1.0, featureMap.getUnitExponent(j)) *
                       featureMap.evaluate<double>(points.getInputs()).col(j);
            };
            for (int j = 0; j < basisMap.size(); ++j) {
                VERIFY_NEAR((evaluateFeature(termMap, j) - evaluateFeature(basisMap, j)).norm(), 0, 1e-11);
            }
        }
    }

    void randomTextSatisfiesTheInvariants() {
        const std::vector<std::string> tokens = splitText(
            "a@a@x@x2@j@M@e@π@²@shelf@shelf[good]@`wind speed`@`@;@;@\n@ @ @ for j=1..M@ for j=-2..2@"
            " for @..@sin(@max(@(@)@)@,@^@*@+@-@2@0.5@1e308@<@==@&&@?@:@[@\"@\xff",
            '@');
        Random random(1, RandomStream::x);
        int acceptedCount = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            std::string text;
            for (int k = 0; k <= trial % 6; ++k) {
                text += tokens[static_cast<std::size_t>(random.drawUniform() * std::ssize(tokens))];
            }
            QVERIFY2(testing::satisfiesTermInvariants(text), text.c_str());
            acceptedCount +=
                testing::captureInputError([&] { parseAtOrder3(QString::fromStdString(text)); }).isEmpty()
                    ? 1
                    : 0;
        }
        QVERIFY(acceptedCount > 100);
    }
};

BASISLAB_TEST(TermsTest)
#include "terms_test.moc"
