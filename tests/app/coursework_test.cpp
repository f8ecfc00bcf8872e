// Compares results with the answers of university assignments. Each tolerance is half a unit in the last
// digit of the answer.

#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>

class CourseworkTest : public QObject {
    Q_OBJECT

    /// Runs `fit --json` with the arguments in `command`, and returns the report. Arguments that end in .csv
    /// are files in the external coursework directory.
    static QJsonObject fitCoursework(const QString& command) {
        QStringList arguments{"fit", "--json"};
        for (const QString& argument : QProcess::splitCommand(command)) {
            arguments << (argument.endsWith(".csv")
                              ? basislab::testing::getExternalDataPath("coursework/" + argument)
                              : argument);
        }
        return basislab::testing::runBasisLab(arguments).parseJson();
    }

    static double getMse(const QJsonObject& report, const char* methodKey, const char* scoreKey) {
        return std::pow(report["scores"][methodKey][scoreKey].toDouble(NAN), 2);
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_OUTSIDE_DATA(); }

    void ngGradientDescent() {
        const QJsonObject report =
            fitCoursework("ng_ex1data1.csv --order 1 --steps 1500 --learning-rate 0.01 --standardize=off");
        VERIFY_NEAR(report["descent"]["weights"][0].toDouble(), -3.6303, 5e-5);
        VERIFY_NEAR(report["descent"]["weights"][1].toDouble(), 1.1664, 5e-5);
    }

    void ngRegularizedPolynomial() {
        const QJsonObject report =
            fitCoursework("ng_ex5_train.csv --test-file ng_ex5_test.csv --order 8 "
                          "--ln-lambda 1.0986123 --intercept free --scale-features sample");
        VERIFY_NEAR(getMse(report, "map", "test_rms") / 2, 3.8599, 5e-5);
    }

    void cs229LocalRegression() {
        const QJsonObject report = fitCoursework("cs229_lwr_train.csv --validation-file cs229_lwr_valid.csv "
                                                 "--test-file cs229_lwr_test.csv --bandwidth 0.05");
        VERIFY_NEAR(getMse(report, "local", "cv_rms"), 0.012400, 5e-7);
        VERIFY_NEAR(getMse(report, "local", "test_rms"), 0.016990, 5e-7);
    }

    void cs181CosineBasis() {
        const QJsonObject report = fitCoursework(
            "cs181_sunspots.csv --x-column Year --t-column Republican_Count --terms \"cos(x/j) for j=1..5\"");
        VERIFY_NEAR(getMse(report, "ml", "train_rms") * report["points"].toDouble(), 1082.81, 5e-3);
    }

    void islpSimpleRegression() {
        const QJsonObject report =
            fitCoursework("islp_Boston.csv --x-column lstat --t-column medv --order 1 --at 5");
        const QJsonValue summary = report["ml"]["summary"];
        QCOMPARE(summary["terms"], (QJsonArray{"intercept", "lstat"}));
        VERIFY_NEAR(summary["standard_errors"][0].toDouble(), 0.563, 5e-4);
        VERIFY_NEAR(summary["standard_errors"][1].toDouble(), 0.039, 5e-4);
        VERIFY_NEAR(summary["r2"].toDouble(), 0.544, 5e-4);
        VERIFY_NEAR(summary["aic"].toDouble(), 3287, 0.5);
        VERIFY_NEAR(summary["confidence_interval"][0][0].toDouble(), 29.00741, 5e-6);
        VERIFY_NEAR(summary["prediction_interval"][0][0].toDouble(), 17.56567, 5e-6);
    }

    void matchesIslpRidge() {
        const QJsonObject report =
            fitCoursework("islp_Hitters.csv --x-column all --t-column Salary --intercept free "
                          "--scale-features population --ln-lambda 4.6051702");
        QCOMPARE(report["points"], 263);
        QCOMPARE(report["posterior"]["weights"].toArray().size(), 1 + 19);
        VERIFY_NEAR(getMse(report, "map", "train_rms"), 105'442.24, 5e-3);
    }

    void cambridgeGaussianProcess() {
        const QJsonValue process =
            fitCoursework("4f13_cw1a.csv --fit gp --standardize=off --maximize-evidence").value("gp");
        VERIFY_NEAR(process["length_scale"].toDouble(), 0.128, 5e-4);
        VERIFY_NEAR(process["amplitude"].toDouble(), 0.897, 5e-4);
        VERIFY_NEAR(std::sqrt(process["noise_variance"].toDouble()), 0.118, 5e-4);
        VERIFY_NEAR(process["log_evidence"].toDouble(), -11.9, 0.05);
    }

    // The expected values are exact integrals. Each tolerance is three standard errors for 2,000 data sets.
    void caltechBiasAndVariance() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("parts.csv");
        const QStringList arguments =
            QProcess::splitCommand(u"export --view error-parts --truth sin(pi*x) --domain=-1,1 --points 2 "
                                   u"--spacing random --noise 0 "
                                   "--order 1 --intercept none --fit ml --datasets 2000 -o");
        QCOMPARE(basislab::testing::runBasisLab(arguments + QStringList{path}).exitCode, 0);
        const QList<QByteArray> lines = basislab::testing::readFile(path).split('\n');
        QVERIFY(lines.value(0).startsWith("bias2,variance,"));
        const QList<QByteArray> cells = lines.value(1).split(',');
        VERIFY_NEAR(cells.value(0).toDouble(), 0.271, 0.018);
        VERIFY_NEAR(cells.value(1).toDouble(), 0.237, 0.018);
    }
};

BASISLAB_TEST(CourseworkTest)
#include "coursework_test.moc"
