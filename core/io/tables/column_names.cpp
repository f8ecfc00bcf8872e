#include "core/io/tables/column_names.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace basislab::tables {
namespace {

bool isBracketed(const QString& text) {
    return (text.startsWith('(') && text.endsWith(')')) || (text.startsWith('[') && text.endsWith(']'));
}

/// Returns whether `text` is a unit. Excludes t (tonne), y (year) and similar symbols, which are more often
/// column names.
bool isUnit(const QString& text) {
    static const QRegularExpression unitPattern(
        "^([kMGcdmnpuµμh]?(m|s|g|l|L|A|V|W|J|N|K|Pa|Hz|Wh|eV|mol|bar|Ω|[Oo]hm|rad|B)|[CFh%$€£]|°.*|deg.*|dB|"
        "pp[mb]|"
        "min|sec|hr|yr|ft|in|lbs?|mph|rpm|psi|USD|EUR|a\\.u\\.|"
        "(?i:(milli|centi|kilo)?(second|met(er|re)|gram|volt)s?|(minute|hour|day|year)s|units?|percent))"
        "([/·*^²³].*|[23])?$");
    return isBracketed(text) || (text.size() < 40 && unitPattern.match(text).hasMatch());
}

/// Returns whether the last of `rows` names only the first column, as in a multi-level pandas header.
bool endsWithIndexName(const QList<QStringList>& rows) {
    return rows.size() > 2 && rows.last().size() == 1;
}

/// Returns whether `rows[index]` is a row of units. The levels of a pandas header hold labels, which may
/// resemble units: A, F and V are also stock tickers.
bool hasUnitsRow(const QList<QStringList>& rows, int index) {
    return index < rows.size() && !endsWithIndexName(rows) && isUnitsRow(rows[index]);
}

/// Counts the distinct non-empty names in `row`, except in the first column, which often labels the row.
qsizetype countDistinctNames(const QStringList& row) {
    QSet<QString> names(row.begin() + 1, row.end());
    names.remove("");
    return names.size();
}

/// Returns the nearest non-empty cell of `row` at or before `column`, since a group's name appears only above
/// its first column.
QString findGroupName(const QStringList& row, qsizetype column) {
    while (column > 1 && row.value(column).isEmpty()) {
        --column;
    }
    return row.value(column);
}

QString makeQualifiedName(const QList<QStringList>& rows, int nameRowIndex, qsizetype column) {
    QStringList words;
    for (int i = 0; i < rows.size(); ++i) {
        if (i <= nameRowIndex || !hasUnitsRow(rows, i)) {
            words.append(i < nameRowIndex ? findGroupName(rows[i], column) : rows[i].value(column));
        }
    }
    return words.join(' ').simplified();
}

} // namespace

QStringList joinHeaderWords(const QStringList& words, const QString& line, int columnCount) {
    QStringList names;
    for (const QString& word : words) {
        if (isBracketed(word) && !names.isEmpty() && !isBracketed(names.last())) {
            names.last() += ' ' + word;
        } else {
            names.append(word);
        }
    }
    if (names.size() > columnCount && names.first().endsWith(':')) {
        names.removeFirst();
    }
    // A date and its time of day form one cell, so their names are joined.
    for (qsizetype i = 1; i < names.size() && names.size() > columnCount; ++i) {
        if (names[i - 1].startsWith("dat", Qt::CaseInsensitive) &&
            names[i].startsWith("time", Qt::CaseInsensitive)) {
            const QString time = names.takeAt(i);
            names[i - 1] += ' ' + time;
        }
    }
    static const QRegularExpression wideGapPattern(R"(\s\s+|\t)");
    const QStringList phrases = line.trimmed().split(wideGapPattern);
    return names.size() > columnCount && phrases.size() == columnCount ? phrases : names;
}

std::optional<int> findNameRow(const QList<QStringList>& rows) {
    const bool isMultiLevel = endsWithIndexName(rows);
    if (rows.last().size() < 2 && !isMultiLevel && (rows.size() == 1 || !isUnitsRow(rows.last()))) {
        return {};
    }
    int bestIndex = 0;
    for (int i = 1; i < rows.size(); ++i) {
        if (hasUnitsRow(rows, i)) {
            return rows[i - 1].size() < 2 ? std::nullopt : std::optional(i - 1);
        }
        // A text row below the names x and t is an invalid data row.
        if (containsXAndT(rows[i - 1])) {
            return {};
        }
        // If two rows have equally many distinct names, the upper one is more often a note.
        bestIndex = !isMultiLevel && countDistinctNames(rows[i]) >= countDistinctNames(rows[bestIndex])
                        ? i
                        : bestIndex;
    }
    return bestIndex;
}

QStringList mergeHeaderRows(const QList<QStringList>& rows, int nameRowIndex) {
    QStringList names;
    for (qsizetype column = 0; column < std::ranges::max(rows, {}, &QStringList::size).size(); ++column) {
        QString name = rows[nameRowIndex].value(column);
        if (column == 0 && endsWithIndexName(rows) && !rows.last().first().isEmpty()) {
            name = rows.last().first();
        } else if (rows.size() > 1 && (name.isEmpty() || rows[nameRowIndex].count(name) > 1)) {
            name = makeQualifiedName(rows, nameRowIndex, column);
        }
        if (hasUnitsRow(rows, nameRowIndex + 1)) {
            name = withUnit(name, rows[nameRowIndex + 1].value(column));
        }
        names.append(name);
    }
    return names;
}

bool containsXAndT(const QStringList& names) {
    const auto containsName = [&](const QString& name) { return names.contains(name, Qt::CaseInsensitive); };
    return containsName("x") && (containsName("t") || containsName("y"));
}

bool isEmptyUnit(const QString& text) {
    return text.isEmpty() || text == "-";
}

bool isUnitsRow(const QStringList& cells) {
    const auto unitCount = std::ranges::count_if(cells, isUnit);
    return unitCount > 0 && 2 * unitCount >= cells.size() - std::ranges::count_if(cells, isEmptyUnit);
}

QString withUnit(const QString& name, const QString& unit) {
    const QString unitText = isBracketed(unit) ? unit.mid(1, unit.size() - 2) : unit;
    return isEmptyUnit(unitText) || name.isEmpty() ? name : name + " (" + unitText + ')';
}

QString stripUnit(const QString& name) {
    const qsizetype bracketIndex = name.lastIndexOf(name.endsWith(']') ? '[' : '(');
    return bracketIndex > 0 && isBracketed(name.mid(bracketIndex)) ? name.left(bracketIndex).trimmed() : name;
}

} // namespace basislab::tables
