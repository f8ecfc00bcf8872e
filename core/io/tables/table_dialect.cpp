#include "core/io/tables/table_dialect.h"

#include "core/base/input_error.h"
#include "core/io/tables/table_errors.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace basislab::tables {
namespace {

bool isSampleComplete(const std::vector<SampleRow>& rows) {
    return rows.size() >= 1000 ||
           (rows.size() >= 20 && rows.back().position.offset - rows.front().position.offset > 1 << 18);
}

SampleRow makeSampleRow(const RowReader& reader) {
    SampleRow row{.position = reader.position(),
                  .line = reader.line(),
                  .rawCellCount = reader.rawCellCount(),
                  .comment = parseComment(reader.comment()).value_or(""),
                  .commentLine = reader.commentLine()};
    for (const std::string_view cell : reader.cells()) {
        if (row.size() > maxColumnCount) {
            break;
        }
        row.texts.append(decodeUtf8(cell));
        row.cells.push_back(parseCell(cell));
    }
    return row;
}

/// Returns the score of `row` for delimiter detection. Numeric rows dominate; a header of the same length
/// only breaks a tie.
int computeRowWeight(const SampleRow& row) {
    if (row.countValues() >= 2) {
        return std::ranges::contains(row.cells, CellType::text, &Cell::type) ? 100 : 110;
    }
    if (row.countValues() == 1) {
        return 10;
    }
    return row.rawCellCount > 1 ? 1 : 0;
}

std::string_view getLine(std::string_view text, LinePosition position) {
    const std::string_view remainingText = text.substr(position.offset);
    return remainingText.substr(0, remainingText.find_first_of("\r\n"));
}

LinePosition findNextLine(std::string_view text, LinePosition position) {
    const std::size_t end = position.offset + getLine(text, position).size();
    return {std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)), position.line + 1};
}

LinePosition findLineStart(std::string_view text, int line) {
    LinePosition position;
    while (position.line < line && position.offset < text.size()) {
        position = findNextLine(text, position);
    }
    if (position.offset == text.size()) {
        throw FormatError(FormatField::headerRow, QString("The table has no line %1.").arg(line));
    }
    return position;
}

/// The metadata that a file declares before its rows.
struct Declarations {
    LinePosition end;
    std::optional<char> delimiter;
    QStringList names;
};

/// Parses Excel's "sep=;" line, or ARFF's lines from "@relation" to "@data".
Declarations parseDeclarations(std::string_view text) {
    constexpr auto caseInsensitive = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression separatorPattern(R"re(^"?sep=([\t -~])"?[,;\t ]*$)re", caseInsensitive);
    static const QRegularExpression attributePattern(R"re(^@attribute\s+(?|'([^']*)'|"([^"]*)"|([^\s{]+)))re",
                                                     caseInsensitive);
    if (const auto match = separatorPattern.match(decodeUtf8(getLine(text.substr(0, 2000), {})));
        match.hasMatch()) {
        return {findNextLine(text, {}), match.captured(1).front().toLatin1()};
    }
    QStringList names;
    for (LinePosition position; position.offset < text.size() && names.size() <= maxColumnCount;
         position = findNextLine(text, position)) {
        const std::string_view line = trimBlanks(getLine(text, position));
        if (isOneOf(line, {"@data"})) {
            return {findNextLine(text, position), {}, names};
        }
        if (line.starts_with('@')) {
            names += attributePattern.match(decodeUtf8(line)).capturedTexts().mid(1);
        } else if (!line.empty() && !parseComment(line)) {
            break;
        }
    }
    return {};
}

/// Returns the comment before the current row of `reader` as a row, if it is a header such as
/// "% body fat,weight" or "# of rooms,price", in which the sign is part of the first name.
std::optional<SampleRow> readCommentLikeHeader(std::string_view text, const RowReader& reader,
                                               char delimiter) {
    const std::string_view line = reader.comment();
    if (delimiter == blankDelimiter || !(line.starts_with('%') || line.starts_with("# of "))) {
        return {};
    }
    // An earlier % shows that the file uses it as its comment mark.
    const std::string_view precedingText = text.substr(0, line.data() - text.data());
    RowReader headerReader(line.substr(1), {.delimiter = delimiter});
    if (precedingText.starts_with('%') || precedingText.contains("\n%") || !headerReader.readNextRow() ||
        headerReader.rawCellCount() != reader.rawCellCount() ||
        isOneOf(headerReader.getCell(0), {"x", "y", "t"})) {
        return {};
    }
    SampleRow header = makeSampleRow(headerReader);
    header.position = {.offset = precedingText.size(), .line = reader.commentLine()};
    header.line = line;
    header.texts.front().prepend(decodeUtf8(line.substr(0, isBlank(line[1]) ? 2 : 1)));
    return header.countValues() == 0 ? std::optional(header) : std::nullopt;
}

TableSample readSampleRows(std::string_view text, RowSyntax syntax, LinePosition start) {
    TableSample sample{.delimiter = syntax.delimiter, .hashLabels = syntax.hashLabels};
    RowReader reader(text, syntax, start);
    try {
        while (!isSampleComplete(sample.rows) && reader.readNextRow()) {
            const auto isNarrower = [&](const SampleRow& row) { return row.size() < reader.rawCellCount(); };
            if (const auto header = readCommentLikeHeader(text, reader, syntax.delimiter);
                header && std::ranges::all_of(sample.rows, isNarrower)) {
                sample.rows.push_back(*header);
            }
            sample.rows.push_back(makeSampleRow(reader));
        }
    } catch (const InputError&) {
        // The delimiter may be wrong. If it is correct, the full parse throws the same error again.
        sample.parseError = std::current_exception();
    }
    std::map<int, int> weightsByCellCount;
    for (const SampleRow& row : sample.rows) {
        const int weight = weightsByCellCount[row.rawCellCount] += computeRowWeight(row);
        if (weight > sample.typicalRowWeight) {
            sample.typicalCellCount = row.rawCellCount;
            sample.typicalRowWeight = weight;
        }
    }
    return sample;
}

/// Infers from `rows` which lines that start with # are data. In a first column of numbers, "#3" is a row
/// that has been commented out. Among labels, it is a label.
HashLabels inferHashLabels(const std::vector<SampleRow>& rows) {
    const auto rowCount =
        std::ranges::count_if(rows, [](const SampleRow& row) { return row.countValues() >= 2; });
    const auto unlabeledCount = std::ranges::count_if(
        rows, [](const SampleRow& row) { return row.countValues() >= 2 && row.cells.front().isValue(); });
    if (rowCount == 0) {
        return HashLabels::all;
    }
    return 2 * unlabeledCount > rowCount ? HashLabels::none : HashLabels::numbered;
}

} // namespace

int SampleRow::countValues() const {
    return static_cast<int>(std::ranges::count_if(cells, &Cell::isValue));
}

TableSample readSample(std::string_view text, char delimiter, LinePosition start) {
    TableSample sample = readSampleRows(text, {.delimiter = delimiter}, start);
    const HashLabels hashLabels = inferHashLabels(sample.rows);
    if (hashLabels == HashLabels::none || !text.contains('#')) {
        return sample;
    }
    return readSampleRows(text, {.delimiter = delimiter, .hashLabels = hashLabels}, start);
}

TableSample detectDialect(std::string_view text, const TableFormat& userFormat) {
    const Declarations declarations = parseDeclarations(text);
    const LinePosition start =
        userFormat.headerRow > 0 ? findLineStart(text, *userFormat.headerRow) : declarations.end;
    const std::optional<char> knownDelimiter =
        userFormat.delimiter ? userFormat.delimiter : declarations.delimiter;
    // On a tie, the earlier delimiter is chosen, because commas and spaces also occur inside cells.
    TableSample bestSample = readSample(text, knownDelimiter.value_or('\t'), start);
    for (const char delimiter : std::string_view(knownDelimiter ? "" : ";|, ")) {
        TableSample candidate = readSample(text, delimiter, start);
        if (candidate.typicalRowWeight > bestSample.typicalRowWeight) {
            bestSample = std::move(candidate);
        }
    }
    const std::string_view firstLine = trimBlanks(getLine(text, start));
    bestSample.firstLine = parseComment(firstLine).value_or(firstLine);
    bestSample.declaredNames = declarations.names;
    return bestSample;
}

} // namespace basislab::tables
