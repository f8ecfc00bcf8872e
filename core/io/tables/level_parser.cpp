#include "core/io/tables/level_parser.h"

#include "core/io/tables/table.h"
#include "core/io/tables/table_errors.h"

#include <algorithm>

namespace basislab::tables {

LevelParser::LevelParser(const TableStructure& layout, int column, std::vector<std::string> allowedLevels)
    : column_(column), label_(layout.describeColumn(column)),
      missingMarks_(layout.format.missingMarks.value_or(QStringList())), levels_(std::move(allowedLevels)),
      hasFixedLevels_(!levels_.empty()) {
    missingMarks_.removeAll("none");
}

Cell LevelParser::classifyCell(std::string_view text) const {
    if (std::ranges::contains(levels_, text)) {
        return {.type = CellType::text};
    }
    // "None" is a missing value in a numeric column, but a level in a text column such as None, Low, High.
    const bool isMissing = (parseCell(text).type == CellType::missing && !isOneOf(text, {"none", "nil"})) ||
                           missingMarks_.contains(decodeUtf8(text), Qt::CaseInsensitive);
    return {.type = isMissing ? CellType::missing : CellType::text};
}

void LevelParser::appendCell(std::string_view text, int line) {
    const auto index = std::ranges::find(levels_, text) - levels_.begin();
    if (index == std::ssize(levels_)) {
        if (hasFixedLevels_) {
            throwTableError(line, QString("the level %1 in %2 does not occur in the training rows.")
                                      .arg(quoteExcerpt(text), label_));
        }
        if (index == maxLevelCount) {
            throw LevelLimitError(
                column_,
                formatLineMessage(line, QString("%1 has more than %2 levels, the limit for a text input.")
                                            .arg(label_, QString::number(maxLevelCount))));
        }
        levels_.emplace_back(text);
    }
    values_.push_back(static_cast<double>(index));
}

std::vector<std::string> LevelParser::sortLevels(Values& values) const {
    if (hasFixedLevels_) {
        return levels_;
    }
    std::vector<std::string> sortedLevels;
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        if (std::ranges::contains(values, static_cast<double>(index))) {
            sortedLevels.push_back(levels_[index]);
        }
    }
    std::ranges::sort(sortedLevels);
    Values sortedIndices;
    for (const std::string& level : levels_) {
        sortedIndices.push_back(
            static_cast<double>(std::ranges::find(sortedLevels, level) - sortedLevels.begin()));
    }
    for (double& value : values) {
        value = sortedIndices[static_cast<std::size_t>(value)];
    }
    return sortedLevels;
}

} // namespace basislab::tables
