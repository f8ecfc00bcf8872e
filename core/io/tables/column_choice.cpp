#include "core/io/tables/column_choice.h"

#include "core/base/find.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cstdint>
#include <ranges>

namespace basislab::tables {
namespace {

/// The inferred role of a column, in descending order of preference as t.
enum class ColumnRole : std::uint8_t {
    measurement,
    constant,
    timeOfDay,
    year,
    calendarPart,
    date,
    label,
    unusable,
    hidden
};

ColumnRole inferNumericRole(const QString& name, bool isConstant) {
    constexpr auto caseInsensitive = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression labelPattern(
        R"((^|[ ._-])(?i:id([ ._-]?(no|nr|num|number))?|code|index|zip)$|[a-z]I[Dd]$|)"
        R"(^(?i:patient|subject|participant)$|)"
        R"(^(?i:(patient|subject|participant|student|case|record|serial|matrikel)[ ._-]?)"
        R"((id|no\.?|nr\.?|num|number|nummer))$)");
    static const QRegularExpression yearPattern(
        R"(^(dec(imal)?[ ._]?(date|year)?|date|year|yr|yy(yy)?|jahr|année|año|anno|jaar)$)", caseInsensitive);
    static const QRegularExpression calendarPartPattern(
        R"(^(quarter|qtr|month|mon?|mn|mm|week|weekday|day|dy|dd|doy|hour|hh|minute|monat|tag|mois|jour|mes)$|)"
        R"(^(date[ ._]?(excel|serial)|(excel|serial)[ ._]?date)$)",
        caseInsensitive);
    if (labelPattern.match(name).hasMatch()) {
        return ColumnRole::label;
    }
    const bool isYear = yearPattern.match(name).hasMatch();
    if (isYear || calendarPartPattern.match(name).hasMatch()) {
        const ColumnRole calendarRole = isYear ? ColumnRole::year : ColumnRole::calendarPart;
        return isConstant ? ColumnRole::label : calendarRole;
    }
    return isConstant ? ColumnRole::constant : ColumnRole::measurement;
}

ColumnRole inferRole(const TableStructure& layout, int column) {
    const ColumnProfile& profile = layout.columns[column];
    if (profile.isHidden) {
        return ColumnRole::hidden;
    }
    switch (profile.hasCompactDates ? ColumnType::dates : profile.type) {
    case ColumnType::numbers:
        return inferNumericRole(stripUnit(layout.names[column]), profile.isConstant);
    case ColumnType::dates:
        return profile.isConstant && !findTimeOfDayColumn(layout, column) ? ColumnRole::label
                                                                          : ColumnRole::date;
    case ColumnType::timesOfDay:
        return ColumnRole::timeOfDay;
    case ColumnType::rowNames:
        return ColumnRole::label;
    default:
        return ColumnRole::unusable;
    }
}

void moveToFront(std::vector<int>& ranking, int column) {
    if (column >= 0) {
        std::erase(ranking, column);
        ranking.insert(ranking.begin(), column);
    }
}

/// Ranks all columns as candidates for x and for t, the most likely first.
class ColumnRanking {
public:
    explicit ColumnRanking(const TableStructure& layout)
        : layout_(layout), xRanking_(std::from_range, std::views::iota(0, layout.columnCount())) {
        roles_.append_range(xRanking_ |
                            std::views::transform([&](int column) { return inferRole(layout, column); }));
        tRanking_ = xRanking_;
        std::ranges::stable_sort(tRanking_, {}, [&](int column) { return roles_[column]; });
        std::ranges::stable_sort(xRanking_, {}, [&](int column) {
            const ColumnRole role = roles_[column];
            return role == ColumnRole::constant || role >= ColumnRole::label ? role : ColumnRole::measurement;
        });
        promoteTimeColumns();
        isRankedByName_ = promoteNamedColumns();
    }

    ColumnChoice chooseColumns(std::optional<int> x, std::optional<int> t) const {
        const int xColumn = x.value_or(xRanking_[t == xRanking_[0] ? 1 : 0]);
        const int tColumn = t.value_or(tRanking_[xColumn == tRanking_[0] ? 1 : 0]);
        // If the best t is a column that was rejected as x, the file's column order is used.
        const bool isReversed = !x && !t && !isRankedByName_ && tColumn < xColumn &&
                                roles_[tColumn] != ColumnRole::measurement &&
                                roles_[xColumn] != ColumnRole::date;
        return isReversed ? ColumnChoice{tColumn, xColumn} : ColumnChoice{xColumn, tColumn};
    }

    /// Returns the column that is named as a target, or else the last of the highest-ranked columns.
    int chooseTarget(const std::vector<int>& inputs) const {
        std::vector<int> candidates = tRanking_;
        std::erase_if(candidates, [&](int column) {
            return std::ranges::contains(inputs, column) || roles_[column] >= ColumnRole::unusable;
        });
        if (candidates.empty()) {
            throwTableError("No column of numbers remains for the target. Choose fewer inputs.");
        }
        for (const char* name : {"y", "target", "response", "t"}) {
            if (const int column = findVisibleColumn(name); std::ranges::contains(candidates, column)) {
                return column;
            }
        }
        return std::ranges::min(candidates, {},
                                [&](int column) { return std::pair{roles_[column], -column}; });
    }

private:
    int findVisibleColumn(const char* name) const {
        QList<int> columns = findColumnsByName(layout_.names, name);
        columns.removeIf([this](int column) { return roles_[column] == ColumnRole::hidden; });
        return columns.value(0, -1);
    }
    bool isIncreasing(int column) const { return column >= 0 && layout_.columns[column].isIncreasing; }

    /// Ranks the first column that has `role` highest as x, if there is one.
    void promoteFirstColumn(ColumnRole role, bool mustIncrease = false) {
        for (int column = 0; column < layout_.columnCount(); ++column) {
            if (roles_[column] == role && (!mustIncrease || isIncreasing(column))) {
                moveToFront(xRanking_, column);
                return;
            }
        }
    }

    void promoteTimeColumns() {
        if (roles_[xRanking_[0]] == ColumnRole::calendarPart) {
            promoteFirstColumn(ColumnRole::year);
        }
        if (roles_[xRanking_[0]] == ColumnRole::year) {
            promoteFirstColumn(ColumnRole::year, /*mustIncrease=*/true);
        }
        if (!isIncreasing(xRanking_[0])) {
            promoteFirstColumn(ColumnRole::timeOfDay, /*mustIncrease=*/true);
        }
        promoteFirstColumn(ColumnRole::date);
    }

    bool promoteNamedColumns() {
        // In laboratory data, a column named t is the time: it precedes column x and increases.
        if (findVisibleColumn("t") < findVisibleColumn("x") && isIncreasing(findVisibleColumn("t"))) {
            moveToFront(xRanking_, findVisibleColumn("t"));
            moveToFront(tRanking_, findVisibleColumn("y"));
            moveToFront(tRanking_, findVisibleColumn("x"));
            return true;
        }
        for (const auto& [x, t] : {std::pair{"x", "t"}, {"x", "y"}, {"x1", "y1"}}) {
            if (findVisibleColumn(x) >= 0 && findVisibleColumn(t) >= 0) {
                moveToFront(xRanking_, findVisibleColumn(t));
                moveToFront(xRanking_, findVisibleColumn(x));
                moveToFront(tRanking_, findVisibleColumn(t));
                return true;
            }
        }
        return promoteTarget();
    }

    /// Selects a column named y, target or response as t, unless y is the year of the columns y, m, d.
    bool promoteTarget() {
        const std::array columns{findVisibleColumn("y"), findVisibleColumn("target"),
                                 findVisibleColumn("response")};
        const int* target = findFirst(
            columns, [this](int column) { return column >= 0 && roles_[column] == ColumnRole::measurement; });
        if (!target || (findVisibleColumn("m") >= 0 && findVisibleColumn("d") >= 0)) {
            return false;
        }
        moveToFront(tRanking_, *target);
        if (xRanking_[0] == *target && roles_[xRanking_[1]] < ColumnRole::unusable) {
            std::swap(xRanking_[0], xRanking_[1]);
        }
        return true;
    }

    const TableStructure& layout_;
    std::vector<ColumnRole> roles_;
    std::vector<int> xRanking_;
    std::vector<int> tRanking_;
    bool isRankedByName_ = false;
};

} // namespace

QList<int> findColumnsByName(const QStringList& names, const QString& query) {
    const auto normalizeName = [](const QString& name) {
        return name.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QList<int> exactMatches;
    QList<int> caseInsensitiveMatches;
    QList<int> unitlessMatches;
    for (int i = 0; i < names.size() && !query.isEmpty(); ++i) {
        if (names[i] == query) {
            exactMatches.append(i);
        } else if (normalizeName(names[i]) == normalizeName(query)) {
            caseInsensitiveMatches.append(i);
        } else if (normalizeName(stripUnit(names[i].mid(names[i].startsWith('%') ? 1 : 0))) ==
                   normalizeName(query)) {
            unitlessMatches.append(i);
        }
    }
    if (!exactMatches.isEmpty()) {
        return exactMatches;
    }
    return caseInsensitiveMatches.isEmpty() ? unitlessMatches : caseInsensitiveMatches;
}

std::optional<int> findTimeOfDayColumn(const TableStructure& layout, int dateColumn,
                                       std::optional<int> excludedColumn) {
    const ColumnProfile& dateProfile = layout.columns[dateColumn];
    for (const int column : {dateColumn + 1, dateColumn - 1}) {
        if (dateProfile.type == ColumnType::dates && !dateProfile.hasTimesOfDay && column >= 0 &&
            column < layout.columnCount() && column != excludedColumn) {
            const ColumnProfile& timeProfile = layout.columns[column];
            if (timeProfile.type == ColumnType::timesOfDay && !timeProfile.isHidden &&
                !timeProfile.isDuration) {
                return column;
            }
        }
    }
    return {};
}

ColumnChoice chooseDefaultColumns(const TableStructure& layout, std::optional<int> x, std::optional<int> t) {
    const ColumnChoice choice = ColumnRanking(layout).chooseColumns(x, t);
    const auto isHidden = [&](int column) { return layout.columns[column].isHidden; };
    const auto isUsableButHidden = [](const ColumnProfile& column) {
        return column.isHidden && column.hasValues();
    };
    const auto isUnavailable = [&](int column) {
        return isHidden(column) ||
               (!layout.columns[column].hasValues() && layout.columns[column].type != ColumnType::rowNames &&
                std::ranges::any_of(layout.columns, isUsableButHidden));
    };
    if ((!x && isUnavailable(choice.x)) || (!t && isUnavailable(choice.t))) {
        throw FormatError(FormatField::hiddenCells,
                          "The sheet shows fewer than two columns of numbers, and hides the others.");
    }
    if (!x && !t && layout.columns[choice.x].type == ColumnType::rowNames &&
        layout.names[choice.x].isEmpty()) {
        throwTableError(layout.dataStart.line, "the table has only one column beside its row names. "
                                               "To use them as x, give their column a name or choose it.");
    }
    return choice;
}

ColumnChoice chooseInputColumns(const TableStructure& layout, const std::vector<int>& inputs,
                                std::optional<int> t) {
    if (inputs.empty()) {
        throwTableError("No column is chosen as an input.");
    }
    if (std::ssize(inputs) > maxInputCount) {
        throwTableError(
            QString("%1 inputs are chosen, but the limit is %2.").arg(inputs.size()).arg(maxInputCount));
    }
    ColumnChoice choice = inputs.size() == 1
                              ? chooseDefaultColumns(layout, inputs.front(), t)
                              : ColumnChoice{.t = t ? *t : ColumnRanking(layout).chooseTarget(inputs)};
    choice.setInputs(inputs);
    for (const int column : inputs) {
        if (std::ranges::count(inputs, column) > 1) {
            throwTableError(QString("The inputs contain %1 twice.").arg(layout.describeColumn(column)));
        }
        if (column == choice.t && inputs.size() > 1) {
            throwTableError(
                QString("The target, %1, cannot also be an input.").arg(layout.describeColumn(column)));
        }
        if (layout.columns[column].type == ColumnType::text) {
            choice.levelsByColumn[column] = {};
        }
    }
    return choice;
}

ColumnChoice chooseAllInputColumns(const TableStructure& layout, std::optional<int> t) {
    const int target = t ? *t : ColumnRanking(layout).chooseTarget({});
    std::vector<int> inputs;
    for (int column = 0; column < layout.columnCount(); ++column) {
        const ColumnProfile& profile = layout.columns[column];
        if (column != target && !profile.isHidden &&
            (profile.hasValues() || profile.type == ColumnType::text)) {
            inputs.push_back(column);
        }
    }
    ColumnChoice choice = chooseInputColumns(layout, inputs, target);
    choice.usesAllColumns = true;
    return choice;
}

} // namespace basislab::tables
