#include "core/io/tables/time_columns.h"

#include "core/base/time_text.h"
#include "core/io/tables/date_parsing.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace basislab::tables {
namespace {

/// Adds a day at each decrease of over 12 hours in `seconds`, if there is no smaller decrease. Returns
/// whether `seconds` changed.
bool addDayOffsets(Values& seconds) {
    const auto isSmallDecrease = [](double previousValue, double nextValue) {
        return nextValue < previousValue && nextValue >= previousValue - secondsPerDay / 2;
    };
    if (std::ranges::is_sorted(seconds) || std::ranges::max(seconds) > secondsPerDay ||
        std::ranges::adjacent_find(seconds, isSmallDecrease) != seconds.end()) {
        return false;
    }
    double dayCount = 0;
    for (std::size_t i = 1; i < seconds.size(); ++i) {
        dayCount += seconds[i] + dayCount * secondsPerDay < seconds[i - 1] ? 1 : 0;
        seconds[i] += dayCount * secondsPerDay;
    }
    return true;
}

} // namespace

bool unwrapMidnight(Values& seconds) {
    if (addDayOffsets(seconds)) {
        return true;
    }
    if (std::ranges::is_sorted(seconds)) {
        return false;
    }
    std::ranges::reverse(seconds);
    const bool isUnwrapped = addDayOffsets(seconds);
    std::ranges::reverse(seconds);
    return isUnwrapped;
}

bool convertCompactDates(Values& values, const QString& columnName) {
    static const QRegularExpression dateNamePattern("dat[eu]|month|monat|period|time|y+m+",
                                                    QRegularExpression::CaseInsensitiveOption);
    const bool hasDateName = dateNamePattern.match(columnName).hasMatch();
    const auto isDate = [&](double value) { return !std::isnan(parseCompactDate(value, hasDateName)); };
    if ((values.size() < 3 && !hasDateName) || !std::ranges::all_of(values, isDate)) {
        return false;
    }
    for (double& value : values) {
        value = toDecimalYear(parseCompactDate(value, hasDateName));
    }
    return true;
}

} // namespace basislab::tables
