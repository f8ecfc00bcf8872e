#pragma once

#include <array>
#include <initializer_list>
#include <limits>
#include <string_view>

namespace basislab::tables {

enum class CellType : char { missing, text, number, date, timeOfDay, notFinite };

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();
constexpr double secondsPerDay = 86400;
constexpr int decimalPointIndex = 0;
constexpr int decimalCommaIndex = 1;

/// A parsed cell. Text such as 1,234 or 01/02/2024 is ambiguous, so a cell has one candidate value for each
/// convention: each decimal mark for a number, and each DateOrder for a date. The candidates are equal if the
/// convention does not matter.
struct Cell {
    CellType type = CellType::text;
    /// Dates are in seconds since 1970, and times of day in seconds since midnight.
    std::array<double, 3> candidates{noValue, noValue, noValue};
    bool hasUnit = false;
    bool hasShortYear = false;

    /// Returns whether the cell is a number, a date or a time, even a non-finite one.
    bool isValue() const { return type != CellType::missing && type != CellType::text; }
    /// Returns the first candidate that is not NaN.
    double getValue() const;
};

/// Parses `text`, correctly rounded and independently of the locale. Returns NaN if `text` is not a number,
/// and infinity if it is beyond the range of a double.
double parsePlainNumber(std::string_view text, char decimalMark);

Cell parseCell(std::string_view text);

inline bool holdsValue(std::string_view text) {
    return parseCell(text).isValue();
}

/// Returns the currency, % or degree sign before or after the number in `text`, or an empty view.
std::string_view findUnit(std::string_view text);

inline bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Removes leading and trailing spaces, tabs and no-break spaces.
std::string_view trimBlanks(std::string_view text);

/// Returns whether `text` equals one of `words`, ignoring case. `words` must be in lower case.
bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words);

} // namespace basislab::tables
