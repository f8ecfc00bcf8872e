#include "core/io/tables/date_parsing.h"

#include "core/io/tables/table_errors.h"

#include <QHash>
#include <QLocale>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>

namespace basislab::tables {
namespace {

/// Maps each month name, and each prefix of at least three letters, to the month's number. An ambiguous
/// prefix, such as "jui", maps to 0.
QHash<QString, int> buildMonthLookup() {
    QHash<QString, int> months{{"mrz", 3}, {"mrt", 3}};
    for (const auto language : {QLocale::English, QLocale::German, QLocale::French, QLocale::Spanish,
                                QLocale::Italian, QLocale::Portuguese, QLocale::Dutch}) {
        for (int month = 1; month <= 12; ++month) {
            for (QString name = QLocale(language).monthName(month).toLower(); name.size() >= 3;
                 name.chop(1)) {
                months[name] = months.value(name, month) == month ? month : 0;
            }
        }
    }
    return months;
}

/// A run of digits or the name of a month.
struct DateField {
    int value = 0;
    short digitCount = 0; ///< A short, so that a DateField fits in one register.
    bool isMonthName = false;
    bool hasApostrophe = false; ///< The century is replaced by an apostrophe, as in '24.

    bool isYear() const { return digitCount == 4; }
    bool isShort() const { return digitCount == 1 || digitCount == 2; }
    bool mayBeMonth() const { return isMonthName || isShort(); }
};

/// Consumes the fields of a date or a time from the start of a cell's text.
class DateScanner {
public:
    explicit DateScanner(std::string_view text) : remainingText_(text) {}

    bool atEnd() const { return remainingText_.empty(); }

    bool skipToken(std::string_view lowerCaseToken) {
        const bool isMatch = isOneOf(remainingText_.substr(0, lowerCaseToken.size()), {lowerCaseToken});
        remainingText_.remove_prefix(isMatch ? lowerCaseToken.size() : 0);
        return isMatch;
    }

    bool skipAnyToken(std::initializer_list<std::string_view> lowerCaseTokens) {
        return !atEnd() && std::ranges::any_of(lowerCaseTokens,
                                               [this](std::string_view text) { return skipToken(text); });
    }

    void skipBlanks() {
        remainingText_ =
            atEnd() || isDigit(remainingText_.front()) ? remainingText_ : trimBlanks(remainingText_);
    }

    void skipWeekday() {
        if (!peekWord().empty() &&
            isOneOf(peekWord().substr(0, 3), {"mon", "tue", "wed", "thu", "fri", "sat", "sun"}) &&
            (peekWord().size() == 3 || peekWord().ends_with("day"))) {
            remainingText_.remove_prefix(peekWord().size());
            readSeparator(", ");
        }
    }

    /// Consumes and returns the next character if it is in `choices`. Otherwise returns 0.
    char readCharacter(std::string_view choices) {
        const char nextCharacter = atEnd() || !std::ranges::contains(choices, remainingText_.front())
                                       ? '\0'
                                       : remainingText_.front();
        remainingText_.remove_prefix(nextCharacter == '\0' ? 0 : 1);
        return nextCharacter;
    }

    /// Like readCharacter(), but also skips the following blanks.
    char readSeparator(std::string_view choices) {
        const char mark = readCharacter(choices);
        skipBlanks();
        return mark;
    }

    DateField readDigits(int maxDigitCount) {
        int value = 0;
        int digitCount = 0;
        for (; digitCount < maxDigitCount && digitCount < std::ssize(remainingText_) &&
               isDigit(remainingText_[digitCount]);
             ++digitCount) {
            value = 10 * value + (remainingText_[digitCount] - '0');
        }
        remainingText_.remove_prefix(digitCount);
        return {value, static_cast<short>(digitCount)};
    }

    DateField readField() {
        const bool hasApostrophe = remainingText_.starts_with('\'');
        remainingText_.remove_prefix(hasApostrophe ? 1 : 0);
        DateField number = readDigits(5);
        number.hasApostrophe = hasApostrophe;
        const std::string_view name = peekWord();
        if (number.isShort() && name.size() == 2) {
            skipAnyToken({"st", "nd", "rd", "th"});
        }
        if (number.digitCount > 0 || name.size() < 3) {
            return number;
        }
        static const QHash<QString, int> months = buildMonthLookup();
        const int month = months.value(decodeUtf8(name).toLower());
        if (month == 0) {
            return {};
        }
        remainingText_.remove_prefix(name.size());
        readCharacter(".");
        return {month, 0, true};
    }

private:
    std::string_view peekWord() const {
        const auto isLetter = [](unsigned char c) {
            return c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        };
        return remainingText_.substr(0, std::ranges::find_if_not(remainingText_, isLetter) -
                                            remainingText_.begin());
    }

    std::string_view remainingText_;
};

/// Returns the time zone's offset from UTC in seconds.
std::optional<int> parseZoneOffset(DateScanner& scanner) {
    scanner.skipBlanks();
    scanner.skipAnyToken({"z", "utc", "gmt"});
    if (scanner.atEnd()) {
        return 0;
    }
    const char sign = scanner.readCharacter("+-");
    const DateField hours = scanner.readDigits(2);
    scanner.readCharacter(":");
    const DateField minutes = scanner.readDigits(2);
    if (sign == '\0' || hours.digitCount != 2 || hours.value > 14 || minutes.value > 59) {
        return {};
    }
    return (sign == '-' ? -60 : 60) * (60 * hours.value + minutes.value);
}

/// Parses the remaining text as seconds since midnight UTC. A stopwatch time such as 1:23.45 starts with
/// minutes.
std::optional<double> parseTimeOfDay(DateScanner& scanner, int maxHours) {
    DateField hours = scanner.readDigits(7);
    const DateField minutes = scanner.readCharacter(":") != '\0' ? scanner.readDigits(2) : DateField{};
    const bool hasSeconds = scanner.readCharacter(":") != '\0';
    const DateField seconds = hasSeconds ? scanner.readDigits(2) : DateField{};
    const DateField decimals = scanner.readCharacter(".,") != '\0' ? scanner.readDigits(9) : DateField{};
    const double fraction =
        decimals.digitCount == 0 ? 0 : decimals.value / std::pow(10.0, decimals.digitCount);
    scanner.skipBlanks();
    const bool isAfternoon = scanner.skipAnyToken({"pm", "p.m."});
    const bool isTwelveHour = isAfternoon || scanner.skipAnyToken({"am", "a.m."});
    const auto offset = parseZoneOffset(scanner);
    const bool isHourOnly = isTwelveHour && minutes.digitCount + decimals.digitCount == 0;
    if (!offset || !scanner.atEnd() || hours.digitCount == 0 ||
        hours.value > (isTwelveHour ? 12 : maxHours) || minutes.value > 59 || seconds.value > 60 ||
        (minutes.digitCount != 2 && !isHourOnly)) {
        return {};
    }
    if (isTwelveHour) {
        hours.value = hours.value % 12 + (isAfternoon ? 12 : 0);
    }
    if (!hasSeconds && decimals.digitCount > 0) {
        return 60 * hours.value + minutes.value + fraction;
    }
    return 3600.0 * hours.value + 60 * minutes.value + seconds.value + fraction - *offset;
}

/// Returns the start of the day in seconds since 1970, or NaN if the date is invalid.
double toEpochSeconds(DateField year, DateField month, DateField day) {
    if ((!year.isYear() && year.digitCount != 2) || !month.mayBeMonth() || !day.isShort()) {
        return noValue;
    }
    const int fullYear =
        year.isYear() ? year.value : earliestShortYear + (year.value + 100 - earliestShortYear % 100) % 100;
    const auto date = std::chrono::year(fullYear) / month.value / day.value;
    return date.ok() ? secondsPerDay * std::chrono::sys_days(date).time_since_epoch().count() : noValue;
}

Cell makeDateCell(const std::array<double, 3>& candidates, bool hasShortYear) {
    const Cell cell{CellType::date, candidates, false, hasShortYear};
    return std::isnan(cell.getValue()) ? Cell{} : cell;
}

Cell makeUnambiguousDateCell(double seconds, DateField year) {
    return makeDateCell({seconds, seconds, seconds}, !year.isYear());
}

/// Returns the start of a month, quarter, half-year or ISO week. `letter` is the period's code in official
/// statistics.
Cell makePeriodCell(DateField year, char letter, DateField periodNumber) {
    if (!periodNumber.isShort() || periodNumber.value == 0) {
        return {};
    }
    if (letter == 'W') {
        constexpr double secondsPerWeek = 7 * secondsPerDay;
        constexpr double firstEpochMonday = 4 * secondsPerDay;
        const double weekOffset =
            std::floor((toEpochSeconds(year, {1, 1}, {4, 1}) - firstEpochMonday) / secondsPerWeek);
        return periodNumber.value > 53
                   ? Cell{}
                   : makeUnambiguousDateCell(
                         firstEpochMonday + secondsPerWeek * (weekOffset + periodNumber.value - 1), year);
    }
    int monthsPerPeriod = letter == 'H' || letter == 'S' ? 6 : 3;
    monthsPerPeriod = letter == 'M' ? 1 : monthsPerPeriod;
    return makeUnambiguousDateCell(
        toEpochSeconds(year, {1 + monthsPerPeriod * (periodNumber.value - 1), 2}, {1, 1}), year);
}

/// Parses a period such as 2020-Q1, 2020M01, Q1 2020 or 1Q20.
Cell parsePeriod(DateScanner scanner) {
    const DateField firstField = scanner.readDigits(5);
    scanner.readSeparator("-/.:_ ");
    const char letter = scanner.readCharacter(firstField.isYear() ? "QqTKMHSW" : "QqTH");
    if (letter == '\0') {
        return {};
    }
    scanner.skipAnyToken({"uarter ", "tr "});
    if (firstField.isYear()) {
        const DateField periodNumber = scanner.readDigits(2);
        return scanner.atEnd() ? makePeriodCell(firstField, letter, periodNumber) : Cell{};
    }
    const DateField periodNumber = firstField.digitCount > 0 ? firstField : scanner.readDigits(1);
    const bool hasSeparator = scanner.readSeparator("-/.,_ ") != '\0';
    const bool hasApostrophe = scanner.skipToken("'");
    const DateField year = scanner.readDigits(5);
    // Q101 is more often a question number than a quarter, and T1-20 a sample number.
    const bool isUnambiguous = letter == 'Q' ? hasSeparator || hasApostrophe || firstField.digitCount > 0
                                             : hasSeparator && year.isYear();
    return scanner.atEnd() && isUnambiguous ? makePeriodCell(year, letter, periodNumber) : Cell{};
}

/// Returns the date cell of a month. Accepts 2024-03, 03/2024, March 2024 and Mar-24, but not "Mar 24", which
/// is more often a day.
Cell makeMonthCell(DateField firstField, char separator, DateField secondField) {
    const DateField year = firstField.isYear() ? firstField : secondField;
    const DateField month = firstField.isYear() ? secondField : firstField;
    const bool hasDashOrSlash = separator == '-' || separator == '/';
    const bool isUnambiguous = year.isYear() ? month.isMonthName || hasDashOrSlash
                                             : month.isMonthName && (hasDashOrSlash || year.hasApostrophe);
    return isUnambiguous ? makeUnambiguousDateCell(toEpochSeconds(year, month, {1, 1}), year) : Cell{};
}

Cell makeDayCell(DateField firstField, DateField secondField, DateField thirdField, double seconds) {
    const double yearFirst = toEpochSeconds(firstField, secondField, thirdField) + seconds;
    if (firstField.isYear()) {
        return makeUnambiguousDateCell(yearFirst, firstField);
    }
    const double monthFirst = toEpochSeconds(thirdField, firstField, secondField) + seconds;
    const double dayFirst = toEpochSeconds(thirdField, secondField, firstField) + seconds;
    if (firstField.isMonthName || (secondField.isMonthName && thirdField.isYear())) {
        return makeUnambiguousDateCell(firstField.isMonthName ? monthFirst : dayFirst, thirdField);
    }
    return makeDateCell({secondField.isMonthName ? dayFirst : monthFirst, dayFirst, yearFirst},
                        !thirdField.isYear());
}

Cell parseCalendarDate(DateScanner scanner) {
    scanner.skipWeekday();
    const DateField firstField = scanner.readField();
    const char separator = scanner.readSeparator("-/., ");
    const DateField secondField = scanner.readField();
    const bool hasMonthName = firstField.isMonthName || secondField.isMonthName;
    if (separator == '\0' && !hasMonthName) {
        return {};
    }
    if (scanner.atEnd()) {
        return makeMonthCell(firstField, separator, secondField);
    }
    const bool hasSameSeparator =
        scanner.readSeparator("-/., ") == separator && separator != ',' && separator != ' ';
    if (!hasMonthName && !hasSameSeparator) {
        return {};
    }
    const DateField thirdField = scanner.readDigits(5);
    if (scanner.atEnd()) {
        return makeDayCell(firstField, secondField, thirdField, 0);
    }
    scanner.readSeparator("T,_ ");
    const auto seconds = parseTimeOfDay(scanner, 24);
    return seconds ? makeDayCell(firstField, secondField, thirdField, *seconds) : Cell{};
}

} // namespace

Cell parseDateTime(std::string_view text) {
    DateScanner scanner(text);
    if (const Cell date = parseCalendarDate(scanner); date.isValue()) {
        return date;
    }
    if (const Cell period = parsePeriod(scanner); period.isValue()) {
        return period;
    }
    // A duration may be negative, and may exceed a day.
    const double sign = scanner.skipAnyToken({"-", "\u2212"}) ? -1 : 1;
    const auto seconds =
        parseTimeOfDay(scanner, 9'999'999).transform([sign](double value) { return sign * value; });
    return seconds ? Cell{CellType::timeOfDay, {*seconds, *seconds, *seconds}} : Cell{};
}

double parseCompactDate(double number, bool allowsMonths) {
    if (number < 1e5 || number >= 1e14 || number != std::floor(number)) {
        return noValue;
    }
    const std::string digits = std::to_string(std::llround(number));
    DateScanner scanner(digits);
    const DateField year = scanner.readDigits(4);
    const DateField month = scanner.readDigits(2);
    const DateField day =
        scanner.atEnd() && allowsMonths ? DateField{.value = 1, .digitCount = 1} : scanner.readDigits(2);
    const int hours = scanner.readDigits(2).value;
    const int minutes = scanner.readDigits(2).value;
    const int seconds = scanner.readDigits(2).value;
    if (digits.size() % 2 == 1 || year.value < 1750 || year.value > 2100 || hours > 24 || minutes > 59 ||
        seconds > 59) {
        return noValue;
    }
    return toEpochSeconds(year, month, day) + 3600 * hours + 60 * minutes + seconds;
}

} // namespace basislab::tables
