#include "core/io/tables/missing_marks.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace basislab::tables {
namespace {

/// Matches nines such as -9, 99.9 and -9999, the limits of integer and float types, and NetCDF's fill values.
bool isConventionalMark(double value) {
    const double magnitude = std::abs(value);
    if (magnitude >= 1e20) {
        constexpr std::array fillValues{1e20, 1e30, 9.96921e36, 3.402823e38, 1e99};
        return std::ranges::any_of(
            fillValues, [&](double fillValue) { return std::abs(magnitude / fillValue - 1) < 1e-5; });
    }
    // These numeric tests avoid the conversion to text for almost every value.
    double power = 10;
    while (power < magnitude) {
        power *= 10;
    }
    if (power - magnitude > 1) {
        return std::ranges::contains(std::array{-32768.0, -32767.0, 32767.0, 65535.0, -2147483648.0}, value);
    }
    static const QRegularExpression ninesPattern(R"(^(-9|99)9*(\.9+)?$|^-999\.25$)");
    const double scaledMagnitude = 1e4 * magnitude;
    return std::abs(scaledMagnitude - std::round(scaledMagnitude)) < 1e-3 &&
           ninesPattern.match(QString::number(value, 'g', 15)).hasMatch();
}

/// Returns the distance of `value` from `range`, which is negative inside it.
double getDistance(double value, Interval range) {
    return std::max(range.low - value, value - range.high);
}

/// Returns whether `mark` denotes a missing value. `gap` is the distance of `mark` from `range`, which holds
/// the other `valueCount` values of the column.
bool isMissingValue(double mark, int markCount, double gap, Interval range, int valueCount) {
    const bool isUnambiguous = mark <= -99;
    if (valueCount < (isUnambiguous ? 2 : 3) || gap < std::abs(mark) / 2) {
        return false;
    }
    if (isUnambiguous && range.low >= 0) {
        // If `mark` is the only negative value, it denotes a missing value, unless it continues an evenly
        // spaced series.
        return std::abs(gap - range.length() / (valueCount - 1)) > 1e-9 * gap;
    }
    // 999 is a plausible price or count, and -9 a plausible temperature.
    const double minRatio = markCount > 1 ? 2 : 5;
    return gap > (isUnambiguous ? 1 : minRatio) * range.length();
}

} // namespace

QStringList findDeclaredMissingMarks(const QString& preamble) {
    static const QRegularExpression sentencePattern(
        R"(^[^\r\n]*?(missing|no[ _-]?(data|value|reading)|fill[ _]?value|not (available|measured|recorded)|fehl|manquant).*$)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    // A count or a year in such a sentence is not a mark. A mark is negative, all nines, or explicitly
    // declared.
    static const QRegularExpression markPattern(
        R"((?:(?:denoted|marked|coded|indicated|flagged|represented|shown|written) (?:by|as|with)|)"
        R"((?:value|code|mark|flag) ?[:=])\s*["']?(?!(?:an?|the)\b)([^\s"',;]*[^\s"',;.)](?:,\d+)?)|)"
        R"((?<![\w.\-])([-−]\d+(?:[.,]\d+)?(?:e\+?\d+)?|9{2,}(?:[.,][09]+)?)(?![\w%]|\.\d| ?%))",
        QRegularExpression::CaseInsensitiveOption);
    QStringList marks;
    for (const auto& line : sentencePattern.globalMatch(QString(preamble).replace('\r', '\n'))) {
        for (const auto& match : markPattern.globalMatch(line.captured())) {
            marks.append(match.captured(match.lastCapturedIndex()).replace(',', '.'));
        }
    }
    marks.removeDuplicates();
    return marks.mid(0, 20);
}

std::vector<OutlyingMark> findOutlyingMarks(const Values& values, const Values& pairedValues) {
    std::map<double, Values> pairedValuesByMark;
    Interval range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    Interval pairedRange = range;
    int valueCount = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (isConventionalMark(values[i])) {
            pairedValuesByMark[values[i]].push_back(pairedValues[i]);
        } else {
            range = {std::min(range.low, values[i]), std::max(range.high, values[i])};
            pairedRange = {std::min(pairedRange.low, pairedValues[i]),
                           std::max(pairedRange.high, pairedValues[i])};
            ++valueCount;
        }
    }
    const auto isPairedOutlier = [&](double value) {
        return getDistance(value, pairedRange) > 2 * pairedRange.length() && !isConventionalMark(value);
    };
    std::vector<OutlyingMark> marks;
    for (const auto& [mark, markPairedValues] : pairedValuesByMark) {
        const double gap = getDistance(mark, range);
        const bool isMissing =
            isMissingValue(mark, static_cast<int>(markPairedValues.size()), gap, range, valueCount) &&
            (mark < 0 || !std::ranges::all_of(markPairedValues, isPairedOutlier));
        if (isMissing || (valueCount > 0 && gap > range.length() && (mark <= -99 || mark >= 999))) {
            marks.push_back({.value = mark, .isMissing = isMissing});
        }
    }
    return marks;
}

} // namespace basislab::tables
