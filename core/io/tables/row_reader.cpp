#include "core/io/tables/row_reader.h"

#include "core/base/progress.h"
#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_errors.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <memory>

namespace basislab::tables {
namespace {

constexpr std::size_t maxRowBytes = 1 << 20;

bool isSpreadsheetError(std::string_view text) {
    constexpr std::array errors{"#N/A",  "#NV",    "#DIV/0!", "#VALUE!", "#WERT!",
                                "#REF!", "#NAME?", "#NUM!",   "#NULL!"};
    return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

bool isHorizontalRule(std::string_view line) {
    return line.find_first_not_of("-=+|: \t") == std::string_view::npos &&
           (line.contains("---") || line.contains("==="));
}

/// Parses one row that contains quotes, by passing it to libcsv line by line.
class QuotedRowParser {
public:
    QuotedRowParser(char delimiter, std::string& text) : delimiter_(delimiter), text_(text) {
        text_.clear();
        csv_init(&parser_, CSV_EMPTY_IS_NULL);
        csv_set_delim(&parser_, delimiter);
    }
    ~QuotedRowParser() { csv_free(&parser_); }
    QuotedRowParser(const QuotedRowParser&) = delete;
    QuotedRowParser& operator=(const QuotedRowParser&) = delete;

    bool isComplete() const { return isComplete_; }

    /// Passes `line` to the parser. Returns false if the quoting is invalid.
    bool parseLine(std::string_view line) {
        std::string bytes = std::string(line) + '\n';
        if (delimiter_ == blankDelimiter) {
            std::ranges::replace(bytes, '\t', ' ');
        }
        const bool isParsed =
            csv_parse(&parser_, bytes.data(), bytes.size(), endCell, endRow, this) == bytes.size();
        // An inch mark is allowed within a line, but an unmatched quote must not consume the following rows.
        csv_set_opts(&parser_, CSV_EMPTY_IS_NULL | CSV_STRICT);
        return isParsed;
    }

    void appendCells(std::vector<std::string_view>& cells) const {
        std::size_t start = 0;
        for (const std::size_t cellSize : cellSizes_) {
            cells.push_back(trimBlanks(std::string_view(text_).substr(start, cellSize)));
            start += cellSize + 1;
        }
    }

private:
    static void endCell(void* data, std::size_t cellSize, void* self) {
        auto& row = *static_cast<QuotedRowParser*>(self);
        if (data || row.delimiter_ != blankDelimiter) {
            row.text_.append(data ? static_cast<const char*>(data) : "", cellSize).push_back(' ');
            row.cellSizes_.push_back(cellSize);
        }
    }
    static void endRow(int /*terminator*/, void* self) {
        static_cast<QuotedRowParser*>(self)->isComplete_ = true;
    }

    csv_parser parser_{};
    char delimiter_;
    std::string& text_;
    std::vector<std::size_t> cellSizes_;
    bool isComplete_ = false;
};

} // namespace

std::optional<std::string_view> parseComment(std::string_view line) {
    if (line.empty() || isDigit(line.front())) {
        return {};
    }
    for (const std::string_view mark : {"#", "%", "//", "```"}) {
        if (line.starts_with(mark) && !isSpreadsheetError(line)) {
            return line.substr(mark.size());
        }
    }
    return {};
}

RowReader::RowReader(std::string_view text, RowSyntax syntax, LinePosition start)
    : text_(text), delimiter_(syntax.delimiter), hashLabels_(syntax.hashLabels), nextPosition_(start) {}

bool RowReader::readNextRow() {
    comment_ = {};
    cells_.clear();
    while (cells_.empty() && nextPosition_.offset < text_.size()) {
        position_ = nextPosition_;
        line_ = readLine();
        const std::string_view content = trimBlanks(line_);
        if (!content.empty() && !skipComment(content) && !isHorizontalRule(content)) {
            line_.contains('"') ? splitQuotedRow() : splitUnquotedRow();
            if (delimiter_ == blankDelimiter) {
                mergeBlankDelimitedCells();
            }
            rawCellCount_ = static_cast<int>(cells_.size());
            while (!cells_.empty() && cells_.back().empty()) {
                cells_.pop_back();
            }
        }
    }
    return !cells_.empty();
}

/// Returns true, and records the line, if `content` is a comment.
bool RowReader::skipComment(std::string_view content) {
    const auto comment = parseComment(content);
    if (!comment) {
        return false;
    }
    // A row of units, such as "%,kg", is not a comment.
    if (delimiter_ != blankDelimiter && content.starts_with('%') && comment->starts_with(delimiter_) &&
        comment->find_first_not_of(delimiter_) != std::string_view::npos) {
        return false;
    }
    line_ = *comment;
    splitUnquotedRow();
    line_ = content;
    const auto valueCount = std::ranges::count_if(cells_, holdsValue);
    const bool hasLaterValue = cells_.size() > 1 && valueCount > (holdsValue(cells_.front()) ? 1 : 0);
    const bool isRow =
        valueCount >= 2 && (delimiter_ != blankDelimiter || 2 * valueCount > std::ssize(cells_));
    cells_.clear();
    if (content.starts_with('#') && hasLaterValue && !isBlank(comment->front()) &&
        (hashLabels_ == HashLabels::all ||
         (hashLabels_ == HashLabels::numbered && isDigit(comment->front())))) {
        return false;
    }
    comment_ = content;
    commentLine_ = position_.line;
    commentedRowCount_ += isRow ? 1 : 0;
    return true;
}

std::string_view RowReader::readLine() {
    const std::size_t start = nextPosition_.offset;
    const std::string_view remainingText = text_.substr(start, maxRowBytes + 1);
    const std::size_t byteCount =
        std::ranges::find_if(remainingText, [](char c) { return c <= '\r' && (c == '\n' || c == '\r'); }) -
        remainingText.begin();
    if (byteCount > maxRowBytes) {
        throwTableError(nextPosition_.line,
                        "the line is longer than the limit of 1 MB. A table has at most 1,000 columns.");
    }
    nextPosition_.offset += byteCount + (text_.substr(start + byteCount).starts_with("\r\n") ? 2 : 1);
    ++nextPosition_.line;
    if (start >> 18 != nextPosition_.offset >> 18) {
        throwIfCancelled();
    }
    return remainingText.substr(0, byteCount);
}

void RowReader::splitUnquotedRow() {
    const bool isBlankDelimited = delimiter_ == blankDelimiter;
    for (std::size_t start = 0; start <= line_.size();) {
        const std::string_view remainingText = line_.substr(start);
        const std::size_t byteCount =
            isBlankDelimited ? std::ranges::find_if(remainingText, isBlank) - remainingText.begin()
                             : std::min(remainingText.find(delimiter_), remainingText.size());
        if (byteCount > 0 || !isBlankDelimited) {
            cells_.push_back(trimBlanks(remainingText.substr(0, byteCount)));
        }
        start += byteCount + 1;
    }
}

void RowReader::splitQuotedRow() {
    QuotedRowParser row(delimiter_, unquotedText_);
    bool isValid = row.parseLine(line_);
    while (isValid && !row.isComplete() &&
           nextPosition_.offset < std::min(text_.size(), position_.offset + maxRowBytes)) {
        isValid = row.parseLine(readLine());
    }
    if (!isValid || !row.isComplete()) {
        throwTableError(position_.line, "a quote opens a cell and is not closed at the cell's end.");
    }
    row.appendCells(cells_);
}

/// Drops a trailing comment, and joins a time of day to the preceding date.
void RowReader::mergeBlankDelimitedCells() {
    std::size_t outputCount = 0;
    for (const std::string_view word : cells_) {
        if (outputCount > 0 && word == "#") {
            break;
        }
        const bool isTime = word.contains(':') || isOneOf(word, {"am", "pm"});
        if (outputCount > 0 && isTime) {
            const std::string_view joinedText(std::to_address(cells_[outputCount - 1].begin()),
                                              std::to_address(word.end()));
            if (const CellType type = parseCell(joinedText).type;
                type == CellType::date || type == CellType::timeOfDay) {
                cells_[outputCount - 1] = joinedText;
                continue;
            }
        }
        cells_[outputCount++] = word;
    }
    cells_.resize(outputCount);
}

} // namespace basislab::tables
