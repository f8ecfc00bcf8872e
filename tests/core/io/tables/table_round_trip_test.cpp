#include "core/io/tables/table.h"
#include "tests/support/testing.h"

#include <QDateTime>
#include <QStringEncoder>
#include <rapidcheck.h>

#include <array>
#include <bit>

using namespace basislab;

namespace {

template <typename T>
T generateBelow(T end) {
    return *rc::gen::resize(100, rc::gen::inRange<T>(0, end));
}

/// A randomly generated table dialect.
struct RandomDialect {
    QString delimiter = QStringList{",", ", ", ";", "\t", " ", "   ", "|"}[generateBelow(7)];
    QString lineEnd = QStringList{"\n", "\r\n", "\r"}[generateBelow(3)];
    bool isQuoted = generateBelow(2) == 1;
    bool hasDecimalComma = generateBelow(2) == 1 && (isQuoted || !delimiter.startsWith(','));
    bool hasTrailingDelimiter = generateBelow(2) == 1;

    QString formatNumber(double value) const {
        // Writes all 17 digits, since 1,234 would be ambiguous.
        const QString text =
            generateBelow(2) == 1 ? QString::asprintf("%.16e", value) : QString::asprintf("%#.17g", value);
        return hasDecimalComma ? QString(text).replace('.', ',') : text;
    }

    QString formatRow(QStringList cells) const {
        for (QString& cell : cells) {
            if (isQuoted || cell.contains('"')) {
                cell = '"' + cell.replace('"', "\"\"") + '"';
            }
        }
        const QString paddingText =
            QStringList{"", "", "", lineEnd, "# a \"remark, 1; 2" + lineEnd}[generateBelow(5)];
        return cells.join(delimiter) + (hasTrailingDelimiter ? delimiter : "") + lineEnd + paddingText;
    }
};

double generateFiniteNumber() {
    const auto value = std::bit_cast<double>(generateBelow(std::numeric_limits<std::uint64_t>::max()));
    return generateBelow(2) == 1 && std::isfinite(value) ? value
                                                         : (generateBelow(2'000'000) - 1'000'000) / 1000.0;
}

QByteArray encodeRandomly(const QString& text) {
    using Converter = QStringConverter;
    QStringEncoder encoder(
        std::array{Converter::Utf8, Converter::Utf16LE, Converter::Utf16BE}[generateBelow(3)],
        Converter::Flag::WriteBom);
    return generateBelow(2) == 1 ? text.toUtf8() : encoder(text);
}

void checkPointsRoundTrip() {
    const RandomDialect dialect;
    const bool hasHeader = generateBelow(2) == 1;
    const bool hasRowNames = hasHeader && generateBelow(2) == 1;
    const bool hasNotes = generateBelow(2) == 1;
    const auto formatPointRow = [&](const QString& name, const QString& x, const QString& t,
                                    const QString& note) {
        return dialect.formatRow(QStringList(hasRowNames ? 1 : 0, name) + QStringList{x, t} +
                                 QStringList(hasNotes ? 1 : 0, note));
    };
    QString text = generateBelow(2) == 1 ? "The results of the third run" + dialect.lineEnd.repeated(2) : "";
    text += hasHeader ? formatPointRow("id", "größe", "α", "note") : "";
    Samples expected;
    int missingCount = 0;
    for (int i = generateBelow(30); i >= 0; --i) {
        const double x = generateFiniteNumber();
        const double t = generateFiniteNumber();
        const bool isMissing = i > 0 && generateBelow(10) == 0;
        text += formatPointRow(QString::number(i), dialect.formatNumber(x),
                               isMissing ? "NA" : dialect.formatNumber(t),
                               generateBelow(2) == 1 ? "fine" : "a \"b\",\n;c");
        isMissing ? void(++missingCount) : expected.addPoint(x, t);
    }
    RC_LOG() << text.toStdString();
    const Table table(encodeRandomly(text));
    const TablePoints points = table.read(table.chooseColumns());
    RC_ASSERT(points.samples == expected);
    RC_ASSERT(points.missingRowCount == missingCount);
    RC_ASSERT(points.getXName() == (hasHeader ? "größe" : ""));
}

void checkTimestampAgainstQt() {
    const auto getYearStart = [](int year) { return QDateTime(QDate(year, 1, 1), QTime(0, 0), Qt::UTC); };
    const QDateTime dateTime = getYearStart(1700).addSecs(generateBelow<qint64>(600LL * 365 * 86400));
    const int year = dateTime.date().year();
    const double expected =
        year + 1.0 * getYearStart(year).secsTo(dateTime) / getYearStart(year).secsTo(getYearStart(year + 1));
    const QString timestampText =
        dateTime.toOffsetFromUtc(1800 * (generateBelow(49) - 24)).toString(Qt::ISODate);
    RC_ASSERT(std::abs(Table(timestampText.toUtf8() + ",1").read({}).samples.x.front() - expected) < 1e-12);
}

} // namespace

class TableRoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void pointsRoundTripInAnyDialect() { QVERIFY(rc::check(checkPointsRoundTrip)); }
    void timestampsMatchQtCalendar() { QVERIFY(rc::check(checkTimestampAgainstQt)); }
};

BASISLAB_TEST(TableRoundTripTest)
#include "table_round_trip_test.moc"
