#include "core/io/tables/table.h"
#include "tests/support/testing.h"

#include <QDateTime>

using namespace basislab;

class FormatDetectionTest : public QObject {
    Q_OBJECT

    static TablePoints readPoints(const QByteArray& text, const TableFormat& format = {}) {
        const Table table(text, format);
        return table.read(table.chooseColumns());
    }

    /// Converts `isoDate` to a decimal year with Qt's calendar, as an independent reference.
    static double toDecimalYear(const QString& isoDate) {
        const QDateTime dateTime =
            QDateTime::fromString(isoDate + (isoDate.contains('T') ? "Z" : "T00:00Z"), Qt::ISODate);
        const QDateTime start = QDate(dateTime.date().year(), 1, 1).startOfDay(Qt::UTC);
        return start.date().year() + 1.0 * start.secsTo(dateTime) / start.secsTo(start.addYears(1));
    }

    /// Returns the format field that the error or the first note for `text` refers to.
    static std::optional<FormatField> findAmbiguousField(const QByteArray& text) {
        try {
            return readPoints(text).notes.value(0).field;
        } catch (const FormatError& error) {
            return error.field();
        }
    }

private slots:
    void readsCommonLayouts_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<Values>("x");
        QTest::addColumn<Values>("t");
        const auto addCase = [](const char* text, const char* names, const Values& x, const Values& t) {
            QTest::newRow(QByteArray(text).simplified()) << QByteArray(text) << QString(names) << x << t;
        };
        // Headers
        addCase("Country,Code,2000,2020\nAland,ALA,10,20\nBorduria,BOR,20,40\n", "2000|2020", {10, 20},
                {20, 40});
        addCase("GDP,,\nSource,me\n\n,2020,2010\nA,1,2\nB,3,4\n", "2020|2010", {1, 3}, {2, 4});
        addCase("2000,2020\n10,20\n", "2000|2020", {10}, {20});
        addCase("Region,Pop,Pop\nName,2000,2020\nA,10,20\n", "2000|2020", {10}, {20});
        addCase("age,2020\n1,2\n3,4\n", "age|2020", {1, 3}, {2, 4});
        addCase("Land,2020-Q1,2020-Q2\nA,1,2\nB,3,4\n", "2020-Q1|2020-Q2", {1, 3}, {2, 4});
        addCase("Ada,1815,1852\nCarl,1777,1855\n", "|", {1815, 1777}, {1852, 1855});
        addCase("Year T\n2000 1\n\nYear  T\n2002 3\n", "Year|T", {2000, 2002}, {1, 3});
        addCase("a,b\ns,m\n1,2\na,b\ns,m\n3,4\n", "a (s)|b (m)", {1, 3}, {2, 4});
        addCase("Price,Close,High\nTicker,ABC,ABC\nDate,,\n2024-07-02,10,11\n", "Date|Close", {2024.5}, {10});
        addCase("Price,Close,Close\nTicker,A,B\nDate,,\n2024-07-02,10,11\n", "Date|Close A", {2024.5}, {10});
        addCase(",Men,,Women,\nage,mean,sd,mean,sd\n1,2,3,4,5\n", "age|Men mean", {1}, {2});
        addCase("depth,temp,salt\nm,degC,ppm\nSmp,Avg,Avg\n1,2,3\n", "depth (m)|temp (degC)", {1}, {2});
        addCase("@relation demo\n@attribute size real\n@attribute cost real\n@data\n1,2\n2,4\n", "size|cost",
                {1, 2}, {2, 4});
        addCase("% c\n@RELATION r\n@ATTRIBUTE k {a,b}\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE c "
                "REAL\n\n@DATA\na,1,2\nb,?,4\n",
                "a b|c", {1}, {2});
        addCase("a,b\n1,2\n3,4\nSource: a survey of 2020\n", "a|b", {1, 3}, {2, 4});
        // Columns
        addCase("mass_A\nt\tx\ty\n0.0\t0.0\t2.0\n0.1\t0.3\t1.95\n", "t|x", {0, 0.1}, {0, 0.3});
        addCase("t (s),x (m)\n0,5\n1,3\n", "t (s)|x (m)", {0, 1}, {5, 3});
        addCase("year,month,co2\n2000,1,370\n2000,2,371\n2001,1,374\n", "year|co2", {2000, 2000, 2001},
                {370, 371, 374});
        addCase("year,month,decimal date,mean\n2000,1,2000.04,3\n2000,2,2000.12,4\n", "decimal date|mean",
                {2000.04, 2000.12}, {3, 4});
        addCase("month,sales\n1,5\n2,7\n", "month|sales", {1, 2}, {5, 7});
        addCase("station_id,run,a,b\n71,1,1,2\n93,1,3,4\n12,1,5,6\n", "a|b", {1, 3, 5}, {2, 4, 6});
        addCase("a,b\n1,2\n1,4\n1,6\n", "a|b", {1, 1, 1}, {2, 4, 6});
        addCase(
            "source,updated,TIME_PERIOD,OBS_VALUE\nA,2025-06-13,2019,1\nA,2025-06-13,2020,5\nA,2025-06-13,"
            "2021,3\n",
            "TIME_PERIOD|OBS_VALUE", {2019, 2020, 2021}, {1, 5, 3});
        addCase("y,dose\n12,1\n15,2\n", "dose|y", {1, 2}, {12, 15});
        addCase("a,b,Target\n1,2,3\n4,5,6\n", "a|Target", {1, 4}, {3, 6});
        addCase("idnum,age,bmd\n1,11,3\n2,12,4\n", "age|bmd", {11, 12}, {3, 4});
        addCase("Student No.,hours,mark\n31,1,3\n47,2,4\n", "hours|mark", {1, 2}, {3, 4});
        // Comment marks
        addCase("% body fat,weight\n10,60\n20,70\n", "% body fat|weight", {10, 20}, {60, 70});
        addCase("% fat,weight\n%,kg\n10,60\n20,70\n", "% fat (%)|weight (kg)", {10, 20}, {60, 70});
        addCase("a,b\n% checked, twice\n1,60\n2,70\n", "a|b", {1, 2}, {60, 70});
        addCase("# of rooms,price\n1,60\n2,70\n", "# of rooms|price", {1, 2}, {60, 70});
        addCase("% Model,beam\n% time,load\n1,60\n2,70\n", "time|load", {1, 2}, {60, 70});
        addCase("% x,y\n1,60\n2,70\n", "x|y", {1, 2}, {60, 70});
        addCase("run,a,b\n#1,1,2\n#2,3,5\nextra,4,6\n# old,9,9\n", "a|b", {1, 3, 4}, {2, 5, 6});
        addCase("tag,a,b\n#red,1,2\n#blue,3,5\n", "a|b", {1, 3}, {2, 5});
        // Missing values
        addCase("# Missing values are denoted by -99.99\nyear,co2\n2000,370\n2003,-99.99\n", "year|co2",
                {2000}, {370});
        addCase("9999 = no data\na;b\n1;2\n3;9999,0\n", "a|b", {1}, {2});
        addCase("# missing_value: M\na b\n1 2\n3 M\n", "a|b", {1}, {2});
        addCase("# 3 missing rows, 1975-1976\na,b\n1975,3\n1976,-1976\n", "a|b", {1975, 1976}, {3, -1976});
        addCase("Land-Ocean: Global Means\nYear,J-D\n2021,.85\n2024,***\n2025,:\n", "Year|J-D", {2021},
                {0.85});
        // Numbers
        addCase("area,price\n50,\"$100,000\"\n60,\"-$1,200.50\"\n70,($3)\n", "area|price ($)", {50, 60, 70},
                {100000, -1200.5, -3});
        addCase("a;b\n1;1.234,50 €\n2;7\u00A0€\n", "a|b (€)", {1, 2}, {1234.5, 7});
        addCase("a\tb\nCHF 1'000\t£2,000\n", "a (CHF)|b (£)", {1000}, {2000});
        addCase("a,b\nR$ 5,\"₹1,23,456\"\n", "a (R$)|b (₹)", {5}, {123456});
        addCase("year,share\n2020,10%\n2021,12.5 %\n2022,0\n", "year|share (%)", {2020, 2021, 2022},
                {10, 12.5, 0});
        addCase("year,population\n1960,\"72,814\"\n1970,\"78,169\"\n", "year|population", {1960, 1970},
                {72814, 78169});
        // Times of day
        addCase("run,wear\n-0:30:00,1\n10800:00:00,2\n", "run|wear", {-1800, 38'880'000}, {1, 2});
        addCase("time,temp\n10:00:00,80\n10:00:30,77\n", "time|temp", {36000, 36030}, {80, 77});
        addCase("time temp\n12:30 AM 1\n12:30 PM 2\n1pm 3\n", "time|temp", {1800, 45000, 46800}, {1, 2, 3});
        addCase("23:59:30,1\n00:00:10,2\n", "|", {86370, 86410}, {1, 2});
        addCase("year,time\n2000,1:43.5\n2004,2:03:59\n", "year|time", {2000, 2004}, {103.5, 7439});
    }

    void readsCommonLayouts() {
        QFETCH(QByteArray, text);
        const TablePoints points = readPoints(text);
        QTEST(QString(points.getXName() + '|' + points.tName), "names");
        QTEST(points.samples.x, "x");
        QTEST(points.samples.t, "t");
    }

    void readsDates_data() {
        QTest::addColumn<QString>("firstDate");
        const auto addCases = [](const char* firstDate, std::initializer_list<const char*> texts) {
            for (const char* text : texts) {
                QTest::newRow(text) << QString(firstDate);
            }
        };
        addCases("2020-04-01",
                 {"2020-Q2,5", "2020Q2,5", "2020 q2,5", "Q2 2020,5", "Q2-20,5", "2Q20,5", "2020-T2,5",
                  "2020M04,5", "Apr-20,5", "Apr '20,5", "avril 2020,5", "01APR2020,5", "01-Apr-20,5",
                  "1. April 2020;5", "Wed, 1 Apr 2020\t5", "April 1st, 2020\t5", "01.04.20;5",
                  "4/1/20,5\n4/13/20,6", "20-04-01,5\n45-04-02,6"});
        addCases("1999-09-01", {"Sept. 1999,5", "Sep-99,5"});
        addCases("2021-03-01", {"März 2021,5", "2021-W09,5"});
        addCases("2024-03-05T22:30",
                 {"date,time,v\n2024-03-05,22:30:00,5", "time;day;v\n10:30 PM;05.03.2024;5",
                  "date time v\n2024-03-05 22:30 5", "date,v\n202403052230,5"});
        addCases("2023-12-27",
                 {"day,v\n20231227,5\n20240103,6\n20240110,8", "v,a\n5,20231227\n6,20240103\n8,20240110"});
        addCases("2023-12-01", {"month,v\n202312,5\n202401,6"});
    }

    void readsDates() {
        QFETCH(QString, firstDate);
        const TablePoints points = readPoints(QTest::currentDataTag());
        QCOMPARE(points.inputs.front().timeScale, TimeScale::date);
        VERIFY_NEAR(points.samples.x.front(), toDecimalYear(firstDate), 1e-12);
        QCOMPARE(points.samples.t.front(), 5.0);
    }

    void keepsNumbersThatAreNotAllDates() {
        QCOMPARE(readPoints("people,v\n20100512,1\n19000000,2\n20200101,4\n").inputs.front().timeScale,
                 TimeScale::none);
        QCOMPARE(readPoints("price,v\n200001,1\n200002,2\n200010,4\n").inputs.front().timeScale,
                 TimeScale::none);
    }

    void evenSpacingDeterminesDateOrder() {
        for (const QString dateFormat : {"M/d/yyyy", "d/M/yyyy", "M/d/yy", "yy-MM-dd"}) {
            QByteArray text = "DATE,rate\n";
            for (int month = 0; month < 13; ++month) {
                text += QDate(2020, 1, 1).addMonths(month).toString(dateFormat).toUtf8() + ",1\n";
            }
            VERIFY_NEAR(readPoints(text).samples.x[1], toDecimalYear("2020-02-01"), 1e-12);
        }
    }

    void formatSettingResolvesAmbiguity_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<FormatField>("field");
        QTest::addColumn<QString>("choice");
        QTest::addColumn<Samples>("samples");
        const auto addCase = [](const char* text, FormatField field, const char* choice,
                                const Samples& samples) {
            QTest::newRow(QByteArray(text).toPercentEncoding(" ,;/."))
                << QByteArray(text) << field << QString(choice) << samples;
        };
        addCase("Jahr\tEinwohner\n1960\t72.814\n", FormatField::decimalMark, "comma", {{1960}, {72814}});
        addCase("1\t1,234\n", FormatField::decimalMark, "point", {{1}, {1234}});
        addCase("1,\"1,234\"\n", FormatField::decimalMark, "comma", {{1}, {1.234}});
        addCase("02/07/2024,1\n", FormatField::dateOrder, "dmy", {{2024.5}, {1}});
        addCase("24-07-02,1\n", FormatField::dateOrder, "ymd", {{2024.5}, {1}});
        addCase("1,2\n2,3\n3,-999\n", FormatField::missingMarks, "none", {{1, 2, 3}, {2, 3, -999}});
        addCase("1,200\n2,300\n3,999\n", FormatField::missingMarks, "999", {{1, 2}, {200, 300}});
        addCase("n,x,t\na,1,2\nb,3,4\nTotal,4,6\n", FormatField::summaryRows, "include",
                {{1, 3, 4}, {2, 4, 6}});
        addCase("1,2\n2,3\n3,bdl\n", FormatField::missingMarks, "x, BDL", {{1, 2}, {2, 3}});
        addCase("nm,400\n1,2\n", FormatField::headerRow, "1", {{1}, {2}});
        addCase("sample,400,500\nA,1,2\n", FormatField::headerRow, "1", {{1}, {2}});
        addCase("A,1900,2000\nB,1,2\n", FormatField::headerRow, "none", {{1900, 1}, {2000, 2}});
        addCase("a~b\n1~2\n", FormatField::delimiter, "~", {{1}, {2}});
        addCase("\xB0;\xB5\n1;2\n", FormatField::encoding, "latin1", {{1}, {2}});
    }

    void formatSettingResolvesAmbiguity() {
        QFETCH(QByteArray, text);
        QFETCH(FormatField, field);
        QFETCH(QString, choice);
        QFETCH(Samples, samples);
        QCOMPARE(findAmbiguousField(text), std::optional(field));
        TableFormat format;
        format.setField(field, choice);
        const TablePoints points = readPoints(text, format);
        QCOMPARE(points.samples, samples);
        QCOMPARE(points.format.formatField(field), choice);
        QVERIFY(std::ranges::count(points.notes, field, &TableNote::field) == 0);
    }

    void findsColumnByAnyHeaderRow() {
        QCOMPARE(Table("Ticker,A,A\nPrice,Open,Close\nDate,,\n2024-01-02,1,2\n").findColumn("Close"), 2);
    }

    void readsWindows1252() {
        const TablePoints points = readPoints("Temperatur (\xB0"
                                              "C);L\xE4nge (\x80)\r\n10,5;2\r\n",
                                              {.encoding = "windows-1252"});
        QCOMPARE(points.getXName() + '|' + points.tName, "Temperatur (°C)|Länge (€)");
    }

    void detectedFormatReproducesPoints() {
        for (const QByteArray text : {"# -9 is missing\n# a b\n1,5 2\n3 -9\n", "Run\n\na;b\ns;m\n1;2,5\n",
                                      "p,Close,High\nq,A,A\nDate,,\n13/01/2024,1,2\n", "1,2\n3,4\n"}) {
            const TablePoints detectedPoints = readPoints(text);
            const TablePoints explicitPoints = readPoints(text, detectedPoints.format);
            QCOMPARE(explicitPoints.samples, detectedPoints.samples);
            QCOMPARE(explicitPoints.getXName() + explicitPoints.tName,
                     detectedPoints.getXName() + detectedPoints.tName);
        }
    }

    void rejectsIncompatibleFormat() {
        const auto captureReadError = [](const QByteArray& text, const TableFormat& format) {
            return testing::captureInputError([&] { readPoints(text, format); });
        };
        QVERIFY(captureReadError("1;2.5\n", {.decimalMark = ','}).contains("chosen decimal mark"));
        QVERIFY(captureReadError("13/01/2024,2\n", {.dateOrder = DateOrder::monthFirst})
                    .contains("chosen date order"));
        QVERIFY(captureReadError("a,b\n1,2\n", {.headerRow = 2}).contains("below its header"));
        QVERIFY(captureReadError("a,b\n1,2\n", {.headerRow = 9}).contains("no line 9"));
    }
};

BASISLAB_TEST(FormatDetectionTest)
#include "format_detection_test.moc"
