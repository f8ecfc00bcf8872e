#include "core/io/tables/table.h"

#include "core/io/tables/column_choice.h"
#include "core/io/tables/row_checks.h"
#include "core/io/tables/table_errors.h"

#include <algorithm>

namespace basislab {

std::vector<int> ColumnChoice::getInputs() const {
    std::vector<int> inputs{x};
    inputs.append_range(otherInputs);
    return inputs;
}

void ColumnChoice::setInputs(const std::vector<int>& inputs) {
    x = inputs.front();
    otherInputs.assign(inputs.begin() + 1, inputs.end());
}

bool ColumnChoice::usesColumn(int column) const {
    return column == x || (hasTarget && column == t) || std::ranges::contains(otherInputs, column);
}

Table Table::open(const QString& path, const TableFormat& userFormat) {
    return Table(loadTableBytes(path), userFormat);
}

Table::Table(QByteArray bytes, const TableFormat& userFormat)
    : Table(TableText(std::move(bytes), userFormat)) {}

Table::Table(TableText text)
    : text_(std::move(text)), layout_(std::make_shared<const tables::TableStructure>(tables::detectLayout(
                                  text_.toStringView(), text_.format, text_.annotations))) {
    tables::checkRowCount(text_.toStringView(), *layout_);
}

const TableFormat& Table::format() const {
    return layout_->format;
}

const QStringList& Table::columnNames() const {
    return layout_->names;
}

const QList<QStringList>& Table::previewRows() const {
    return layout_->previewRows;
}

const QList<int>& Table::previewLineNumbers() const {
    return layout_->previewLineNumbers;
}

bool Table::isColumnHidden(int column) const {
    return layout_->columns[column].isHidden;
}

int Table::findColumn(const QString& nameOrNumber) const {
    QList<int> matches = tables::findColumnsByName(columnNames(), nameOrNumber);
    // The other rows of a multi-row header also name the columns.
    for (const auto& headerRow : layout_->headerRows) {
        if (matches.isEmpty() && std::ssize(headerRow) == layout_->columnCount() &&
            nameOrNumber.toInt() == 0) {
            QStringList alternativeNames(layout_->columnCount());
            std::ranges::transform(headerRow, alternativeNames.begin(), tables::decodeUtf8);
            matches = tables::findColumnsByName(alternativeNames, nameOrNumber);
        }
    }
    if (matches.size() > 1) {
        tables::throwTableError(QString("Columns %1 and %2 are both named %3. Choose one by its number.")
                                    .arg(matches[0] + 1)
                                    .arg(matches[1] + 1)
                                    .arg(tables::quoteExcerpt(nameOrNumber)));
    }
    if (matches.size() == 1) {
        return matches.first();
    }
    if (const int number = nameOrNumber.toInt(); number >= 1 && number <= columnNames().size()) {
        return number - 1;
    }
    QStringList choices{QString("a number from 1 to %1").arg(columnNames().size())};
    for (const QString& name : columnNames().mid(0, 12)) {
        if (!name.isEmpty()) {
            choices.append(tables::quoteExcerpt(name));
        }
    }
    tables::throwTableError(QString("The table has no column %1. Choose from: %2.")
                                .arg(tables::quoteExcerpt(nameOrNumber), choices.join(", ")));
}

std::vector<int> Table::findColumns(const QString& list) const {
    const QStringList parts = list.split(',');
    const auto countCommas = [](const QString& name) { return name.count(','); };
    const qsizetype maxPartCount = 1 + countCommas(std::ranges::max(columnNames(), {}, countCommas));
    std::vector<int> columns;
    for (qsizetype firstIndex = 0; firstIndex < parts.size();) {
        const auto joinParts = [&](qsizetype partCount) {
            return parts.mid(firstIndex, partCount).join(',').trimmed();
        };
        qsizetype partCount = std::min(maxPartCount, parts.size() - firstIndex);
        while (partCount > 1 && tables::findColumnsByName(columnNames(), joinParts(partCount)).isEmpty()) {
            --partCount;
        }
        columns.push_back(findColumn(joinParts(partCount)));
        firstIndex += partCount;
    }
    return columns;
}

ColumnChoice Table::chooseColumns(std::optional<int> x, std::optional<int> t) const {
    return tables::chooseDefaultColumns(*layout_, x, t);
}

ColumnChoice Table::chooseInputs(const std::vector<int>& inputs, std::optional<int> t) const {
    return tables::chooseInputColumns(*layout_, inputs, t);
}

ColumnChoice Table::chooseAllInputs(std::optional<int> t) const {
    return tables::chooseAllInputColumns(*layout_, t);
}

} // namespace basislab
