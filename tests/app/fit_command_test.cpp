#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QTemporaryDir>

using basislab::testing::ProcessResult;

class FitCommandTest : public QObject {
    Q_OBJECT

    QString writeTable(const QByteArray& text) const {
        basislab::testing::writeFile(directory_.filePath("table.csv"), text);
        return directory_.filePath("table.csv");
    }

    static ProcessResult runFit(const QStringList& arguments, const QStringList& environment = {}) {
        return basislab::testing::runBasisLab(QStringList{"fit"} + arguments, environment);
    }

    QTemporaryDir directory_;

private slots:
    void jsonIsLocaleIndependent() {
        const QJsonObject report =
            runFit({writeTable("1.5,2.5\n2.5,4.5\n"), "--order", "1", "--at=-1,10", "--json"},
                   {"LC_ALL=de_DE.UTF-8"})
                .parseJson();
        QCOMPARE(report["points"], 2);
        QCOMPARE(report["ml"]["weights"], (QJsonArray{-0.5, 2}));
        QCOMPARE(report["ml"]["curve"], (QJsonArray{-2.5, 19.5}));
        QVERIFY(report["ml"]["exact"].toBool());
        QCOMPARE(report["posterior"]["sigma"].toArray().size(), 2);
        QVERIFY(!report.contains("gp"));
    }

    void undefinedValuesAreNull() {
        const QJsonObject report =
            runFit({"--points=0", "--at=0", "--alpha=1", "--beta=1", "--json"}).parseJson();
        QVERIFY(report["ml"]["weights"].isNull());
        QVERIFY(report["ml"]["noise_variance"].isNull());
        VERIFY_NEAR(report["posterior"]["sigma"][0].toDouble(), std::sqrt(2), 1e-15);
    }

    void optionsEnableAdditionalFits() {
        const QJsonObject report =
            runFit({writeTable("0,1\n1,2\n2,100\n"), "--order=0", "--q=1", "--ln-lambda", "9",
                    "--noise-model=laplace", "--kernel=rbf", "--at=1", "--json"})
                .parseJson();
        QCOMPARE(report["penalized"]["weights"], QJsonArray{0});
        VERIFY_NEAR(report["robust"]["curve"][0].toDouble(), 2, 1e-12);
        QVERIFY(report["gp"]["sigma"][0].toDouble() > 0.3);
    }

    void standardizationIsOptional() {
        const QString path = writeTable("year,t\n2000,100\n2010,120\n2020,140\n");
        const auto predictMapAtLastYear = [&](const QStringList& extraArguments) {
            return runFit(QStringList{path, "--order=1", "--at=2020", "--json"} + extraArguments)
                .parseJson()
                .value("posterior")["curve"][0]
                .toDouble();
        };
        VERIFY_NEAR(predictMapAtLastYear({"--standardize"}), 140, 0.05);
        QVERIFY(std::abs(predictMapAtLastYear({"--standardize=off"}) - 140) > 10);
    }

    void textReportContainsScoresAndNotes() {
        const ProcessResult result = runFit({});
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.standardError.isEmpty());
        QVERIFY(result.standardOutput.contains("Test RMS"));
        QVERIFY(result.standardOutput.contains("ML interpolates the data"));
    }

    void reportsSelectedColumnsAndMissingRows() {
        const ProcessResult result = runFit({writeTable("a,b,c\n1,2,3\n2,NA,4\n3,5,6\n"), "--json"});
        QCOMPARE(result.parseJson()["points"], 2);
        QVERIFY(result.standardError.contains("x is column 1 (a) and t is column 2 (b)"));
        QVERIFY(result.standardError.contains("1 row with a missing"));
    }

    void atTakesValuesAndLevelsOfEveryInput() {
        // t = 1 + 2a + 10[g = v]
        const QString path = writeTable("a,g,t\n0,u,1\n1,v,13\n2,u,5\n3,v,17\n5,u,11\n");
        const auto runPrediction = [&](const QString& points) {
            return runFit({path, "--terms=a; g", "--t-column=t", "--json", "--at=" + points});
        };
        const QJsonObject report = runPrediction("4,v; -1, u").parseJson();
        QCOMPARE(report["terms"], (QJsonArray{"intercept", "a", "g[v]"}));
        VERIFY_NEAR(report["ml"]["curve"][0].toDouble(), 19, 1e-12);
        VERIFY_NEAR(report["ml"]["curve"][1].toDouble(), -1, 1e-12);
        QVERIFY(runPrediction("4,v,1,u").standardError.contains("needs 2 values for each point (a,g)"));
        QVERIFY(runPrediction("4,w").standardError.contains("g has no level “w”"));
    }

    void missingSummaryHasReason() {
        const QJsonObject interpolation = runFit({"--json"}).parseJson()["ml"].toObject();
        QVERIFY(!interpolation.contains("summary"));
        QVERIFY(interpolation["summary_note"].toString().contains("no degree of freedom"));
        const QJsonObject collinearFit = runFit({"--terms=x; 2*x", "--json"}).parseJson()["ml"].toObject();
        QVERIFY(!collinearFit.contains("summary"));
        QVERIFY(collinearFit["summary_note"].toString().contains("3 columns but rank 2"));
    }

    void exactFitHasNoPValues() {
        const QJsonObject report = runFit({"--truth=2*x", "--noise=0", "--order=1", "--json"}).parseJson();
        QCOMPARE(report["ml"]["summary"]["r2"], 1);
        QCOMPARE(report["ml"]["summary"]["p_values"], (QJsonArray{QJsonValue(), QJsonValue()}));
    }

    // glmnet's lambda is λ·s/N for ridge, where s = 2 is the standard deviation of t, and λ/(2N) for the
    // lasso.
    void reportsGlmnetLambda() {
        const QJsonObject report = runFit({writeTable("0,1\n1,1\n2,5\n3,5\n"), "--order=1",
                                           "--intercept=free", "--alpha=6", "--beta=1", "--q=1", "--json"})
                                       .parseJson();
        QCOMPARE(report["posterior"]["glmnet_lambda"], 3);
        QCOMPARE(report["penalized"]["glmnet_lambda"], 0.75);
    }

    void errorsPrintOneLine() {
        QVERIFY(runFit({"--order=31"}).failedWith("0 to 30"));
        QVERIFY(runFit({"--ordre=3"}).failedWith("ordre"));
        QVERIFY(runFit({"--truth=0,5*x"}).failedWith("▸"));
        QVERIFY(runFit({"--at=1,x"}).failedWith("--at"));
        QVERIFY(runFit({"--lesson=overfitting", "--step=99"}).failedWith("no step 99"));
        QVERIFY(runFit({directory_.filePath("absent.csv")}).failedWith("absent.csv"));
        QVERIFY(runFit({writeTable("1,2\n3,x\n4,5\n")}).failedWith("2"));
    }

    void helpVersionAndLessonsNeedNoDisplay() {
        using basislab::testing::runBasisLab;
        QVERIFY(runBasisLab({"--help"}).standardOutput.contains("--ln-lambda"));
        QVERIFY(runBasisLab({"--version"}).standardOutput.startsWith("BasisLab 2."));
        QVERIFY(runBasisLab({"lessons"}).standardOutput.contains("\noverfitting\t5\tOverfitting\n"));
    }
};

BASISLAB_TEST(FitCommandTest)
#include "fit_command_test.moc"
