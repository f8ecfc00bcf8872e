#include "core/io/tables/table_cells.h"

#include "core/base/find.h"
#include "core/io/tables/date_parsing.h"
#include "core/io/tables/table_errors.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace basislab::tables {
namespace {

/// Returns whether `separator` groups the digits of `integerPart`, as in 1,234,567 or the Indian 12,34,567.
bool hasDigitGroups(std::string_view integerPart, char separator) {
    if (integerPart.starts_with('-')) {
        integerPart.remove_prefix(1);
    }
    const auto hasGroupSize = [&](std::size_t digitCount) {
        for (std::size_t i = 0; i < integerPart.size(); ++i) {
            const std::size_t remainingCount = integerPart.size() - i;
            if (remainingCount >= 4 && (remainingCount - 4) % (digitCount + 1) == 0
                    ? integerPart[i] != separator
                    : !isDigit(integerPart[i])) {
                return false;
            }
        }
        return true;
    };
    return integerPart.size() >= 5 && integerPart[integerPart.size() - 4] == separator &&
           integerPart.front() != '0' && integerPart.front() != separator &&
           (hasGroupSize(3) || (separator == ',' && hasGroupSize(2)));
}

double parseGroupedNumber(std::string text, char decimalMark) {
    const char otherMark = decimalMark == '.' ? ',' : '.';
    const std::size_t integerLength = std::min(text.find(decimalMark), text.size());
    for (const char separator : {otherMark, ' '}) {
        if (hasDigitGroups(std::string_view(text).substr(0, integerLength), separator)) {
            text.erase(std::remove(text.begin(), text.begin() + integerLength, separator),
                       text.begin() + integerLength);
            break;
        }
    }
    if (text.contains(otherMark)) {
        return noValue;
    }
    return parsePlainNumber(text, decimalMark);
}

/// Returns `text` with an ASCII minus, no leading plus, a space for each space-like thousands separator, and
/// e for Fortran's exponent D.
std::string normalizeNumberText(std::string_view text) {
    using Replacement = std::pair<std::string_view, char>;
    static constexpr std::array<Replacement, 9> replacements{{{"\u2212", '-'},
                                                              {"\u2013", '-'},
                                                              {"\u00A0", ' '},
                                                              {"\u202F", ' '},
                                                              {"\u2009", ' '},
                                                              {"\u2019", ' '},
                                                              {"'", ' '},
                                                              {"D+", 'e'},
                                                              {"D-", 'e'}}};
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    std::string normalizedText;
    while (!text.empty()) {
        const auto* replacement =
            isDigit(text.front()) ? nullptr : findFirst(replacements, [&](const Replacement& entry) {
                return text.starts_with(entry.first);
            });
        const bool isReplaced = replacement != nullptr;
        normalizedText += isReplaced ? replacement->second : text.front();
        text.remove_prefix(isReplaced && replacement->second != 'e' ? replacement->first.size() : 1);
    }
    return normalizedText;
}

Cell makeNumberCell(double pointValue, double commaValue) {
    const bool isInfinite = std::isinf(pointValue) || std::isinf(commaValue);
    return {isInfinite ? CellType::notFinite : CellType::number, {pointValue, commaValue, noValue}};
}

Cell parseFormattedNumber(std::string_view text) {
    const std::string normalizedText = normalizeNumberText(text);
    const Cell number =
        makeNumberCell(parseGroupedNumber(normalizedText, '.'), parseGroupedNumber(normalizedText, ','));
    return std::isnan(number.getValue()) ? Cell{} : number;
}

/// Returns true for a currency symbol such as $, US$ or €, a currency code, %, ‰ or a degree sign.
bool isNumberUnit(std::string_view text) {
    if (isOneOf(text, {"%",   "‰",   "°",   "°c",  "°f",  "usd", "eur", "gbp", "chf", "jpy", "cny", "inr",
                       "cad", "aud", "nzd", "sek", "nok", "dkk", "pln", "czk", "huf", "brl", "mxn", "zar",
                       "krw", "rub", "kr",  "kr.", "zł",  "kč",  "fr.", "rs",  "rs.", "円",  "元"})) {
        return true;
    }
    const QString symbol = text.size() <= 5 ? decodeUtf8(text) : QString();
    return !symbol.isEmpty() && symbol.back().category() == QChar::Symbol_Currency &&
           std::all_of(symbol.begin(), symbol.end() - 1, [](QChar c) { return c.isUpper(); });
}

Cell parseNumberWithUnit(std::string_view text, std::string_view unit) {
    const std::size_t start = unit.data() - text.data();
    std::string numberText(trimBlanks(text.substr(0, start)));
    numberText += trimBlanks(text.substr(start + unit.size()));
    // Accounting notation writes a negative amount in parentheses.
    if (numberText.starts_with('(') && numberText.ends_with(')')) {
        numberText = '-' + numberText.substr(1, numberText.size() - 2);
    }
    Cell cell = parseFormattedNumber(numberText);
    cell.hasUnit = true;
    return cell;
}

bool isMissingMark(std::string_view text) {
    return text.find_first_not_of("*-.?_:/") == std::string_view::npos ||
           isOneOf(text, {"na",  "n/a",     "n.a.", "n.a",    "#n/a",   "#na",   "#nv",  "<na>",
                          "nan", "-nan",    "nat",  "n.d.",   "n/d",    "k.a.",  "null", "none",
                          "nil", "missing", "\\n",  "\u2013", "\u2014", "\u2026"});
}

} // namespace

double parsePlainNumber(std::string_view text, char decimalMark) {
    double value = 0;
    const char* begin = text.data();
    const char* end = begin + text.size();
    const auto [parseEnd, error] = fast_float::from_chars_advanced(
        begin, end, value, fast_float::parse_options(fast_float::chars_format::general, decimalMark));
    if (parseEnd != end || error == std::errc::invalid_argument) {
        return noValue;
    }
    // A value that underflows must not be accepted as 0.
    const bool hasUnderflowed = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    return error == std::errc() && !hasUnderflowed ? value : std::numeric_limits<double>::infinity();
}

double Cell::getValue() const {
    const auto* candidate = findFirst(candidates, [](double value) { return !std::isnan(value); });
    return candidate ? *candidate : noValue;
}

std::string_view findUnit(std::string_view text) {
    const std::size_t firstDigitIndex = text.find_first_of("0123456789");
    if (firstDigitIndex == std::string_view::npos) {
        return {};
    }
    std::string_view prefix = text.substr(0, firstDigitIndex);
    std::string_view suffix = text.substr(text.find_last_of("0123456789") + 1);
    for (const std::string_view sign : {"(", "-", "+", "\u2212"}) {
        prefix.remove_prefix(prefix.starts_with(sign) ? sign.size() : 0);
        prefix.remove_suffix(prefix.ends_with(sign) ? sign.size() : 0);
    }
    suffix.remove_suffix(suffix.ends_with(')') ? 1 : 0);
    for (const std::string_view unit : {trimBlanks(prefix), trimBlanks(suffix)}) {
        if (!unit.empty() && isNumberUnit(unit)) {
            return unit;
        }
    }
    return {};
}

Cell parseCell(std::string_view text) {
    if (const double value = parsePlainNumber(text, '.'); !std::isnan(value)) {
        if (!text.contains('.')) {
            return makeNumberCell(value, value);
        }
        return makeNumberCell(value, hasDigitGroups(text, '.') ? std::round(1000 * value) : noValue);
    }
    if (const double value = text.find(',') < text.size() ? parsePlainNumber(text, ',') : noValue;
        !std::isnan(value)) {
        return makeNumberCell(hasDigitGroups(text, ',') ? std::round(1000 * value) : noValue, value);
    }
    if (text.empty() || (!isDigit(text.front()) && isMissingMark(text))) {
        return {CellType::missing};
    }
    if (const Cell time = parseDateTime(text); time.isValue()) {
        return time;
    }
    if (const Cell number = parseFormattedNumber(text); number.isValue()) {
        return number;
    }
    const std::string_view unit = findUnit(text);
    return unit.empty() ? Cell{} : parseNumberWithUnit(text, unit);
}

std::string_view trimBlanks(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00A0";
    constexpr std::string_view narrowSpace = "\u202F";
    text.remove_prefix(text.starts_with(narrowSpace) ? narrowSpace.size() : 0);
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
    const auto equalsIgnoringCase = [](char c, char lower) {
        return (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == lower;
    };
    return std::ranges::any_of(
        words, [&](std::string_view word) { return std::ranges::equal(text, word, equalsIgnoringCase); });
}

} // namespace basislab::tables
