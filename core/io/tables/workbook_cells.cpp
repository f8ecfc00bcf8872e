#include "core/io/tables/workbook_cells.h"

#include "core/base/number_text.h"
#include "core/base/progress.h"
#include "core/base/time_text.h"
#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_errors.h"
#include "core/io/tables/workbook_references.h"
#include "core/io/tables/xml_scanner.h"

#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace basislab::tables {
namespace {

NumberStyle getBuiltInStyle(int id) {
    const auto isInRange = [id](int low, int high) { return id >= low && id <= high; };
    if (id == 46) {
        return NumberStyle::duration;
    }
    if (isInRange(18, 21) || isInRange(32, 33) || isInRange(45, 47)) {
        return NumberStyle::timeOfDay;
    }
    if (isInRange(14, 22) || isInRange(27, 36) || isInRange(50, 58)) {
        return NumberStyle::date;
    }
    return isInRange(9, 10) ? NumberStyle::percent : NumberStyle::plain;
}

NumberStyle parseFormatCode(const QString& code) {
    // Matches quoted and escaped text, padding, colors and currencies, but not the elapsed time [h].
    static const QRegularExpression literalPattern(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\])");
    const QString fields = code.left(255).toLower().remove(literalPattern).section(';', 0, 0);
    if (fields.contains('[')) {
        return NumberStyle::duration;
    }
    if (fields.contains('y') || fields.contains('d')) {
        return NumberStyle::date;
    }
    if (fields.contains('h') || fields.contains('s')) {
        return NumberStyle::timeOfDay;
    }
    if (fields.contains('m')) {
        return NumberStyle::date;
    }
    return fields.contains('%') ? NumberStyle::percent : NumberStyle::plain;
}

std::string formatSerialDate(double days, NumberStyle style, bool uses1904Epoch) {
    const double seconds = std::round(days * secondsPerDay * 1000) / 1000;
    const double step = seconds == std::round(seconds) ? 1 : 0.001;
    // A time of day that exceeds a year is a timestamp whose format hides the date.
    if (style == NumberStyle::duration || (style == NumberStyle::timeOfDay && days < 366)) {
        return formatTime(seconds, TimeScale::clock, step);
    }
    // The 1900 date system includes the nonexistent date 29 February 1900.
    const int daysTo1970 = uses1904Epoch ? 24107 : 25569 - (days < 60 ? 1 : 0);
    const double resolution = std::fmod(seconds, secondsPerDay) == 0 ? secondsPerDay : step;
    return formatTime(toDecimalYear(seconds - daysTo1970 * secondsPerDay), TimeScale::date,
                      resolution / (365 * secondsPerDay));
}

/// Rewrites the stored number `text` in the syntax that the table reader parses for `style`, with all its
/// digits. Returns false if `text` is not a number.
bool applyNumberStyle(std::string& text, NumberStyle style, bool uses1904Epoch) {
    constexpr double endOfYear9999 = 2958466;
    const double value = parsePlainNumber(text, '.');
    if (!std::isfinite(value)) {
        return false;
    }
    if (style == NumberStyle::plain) {
        // 72.814 may be stored as 72.81399999999999, which is the same double.
        if (text.size() > 15 && (text.contains("9999") || text.contains("0000"))) {
            text = formatExact(value);
        }
    } else if (style == NumberStyle::percent) {
        text = QByteArray::number(100 * value, 'g', 15).toStdString() + '%';
    } else if (std::abs(value) < endOfYear9999) {
        text = formatSerialDate(value, style, uses1904Epoch);
    }
    return true;
}

/// Replaces line breaks, escaped control characters and runs of white space with one space.
std::string simplifyText(std::string_view utf8) {
    static const QRegularExpression escapedControl("_x00[01][0-9A-F]_");
    QString text = decodeUtf8(utf8);
    return (utf8.contains("_x00") ? text.replace(escapedControl, " ") : text).simplified().toStdString();
}

/// Concatenates the runs of the current string element, without its phonetic guide.
std::string readRichText(XmlScanner& xml) {
    std::string text;
    for (const int depth = xml.depth(); xml.findChild(depth);) {
        if (xml.name() == "t") {
            text += xml.readText();
        } else if (xml.name() == "r") {
            while (xml.findChild(depth + 1)) {
                text += xml.name() == "t" ? xml.readText() : "";
            }
        }
    }
    return text;
}

std::optional<std::size_t> parseIndex(std::string_view text) {
    std::size_t index = 0;
    const bool isValid = std::from_chars(text.data(), text.data() + text.size(), index).ec == std::errc();
    return isValid ? std::optional(index) : std::nullopt;
}

/// Converts `cell.text` from the stored value, according to the cell's `t` and `s` attributes.
void formatStoredValue(SheetCell& cell, std::string_view type, std::size_t styleIndex,
                       const WorkbookContext& context) {
    const NumberStyle style =
        styleIndex < context.styles.size() ? context.styles[styleIndex] : NumberStyle::plain;
    if (type == "s") {
        const auto index = parseIndex(cell.text);
        if (!index || *index >= context.sharedStrings.size()) {
            throwWorkbookError(
                QString("the shared string index %1 is out of range").arg(quoteExcerpt(cell.text)));
        }
        cell.text = context.sharedStrings[*index];
    } else if (type == "b") {
        cell.text = cell.text == "0" ? "FALSE" : "TRUE";
    } else if ((type.empty() || type == "n") && applyNumberStyle(cell.text, style, context.uses1904Epoch)) {
        cell.isDuration = style == NumberStyle::duration;
        if (context.decimalMark != '.') {
            std::ranges::replace(cell.text, '.', context.decimalMark);
        }
    } else {
        cell.text = simplifyText(cell.text);
    }
}

} // namespace

std::vector<std::string> readSharedStrings(std::string_view xml) {
    std::vector<std::string> strings;
    XmlScanner scanner(xml);
    scanner.findChild(0);
    while (scanner.findChild(1)) {
        if (scanner.name() == "si") {
            strings.push_back(simplifyText(readRichText(scanner)));
        }
        if (strings.size() % 4096 == 0) {
            throwIfCancelled(scanner.getProgress());
        }
    }
    return strings;
}

std::vector<NumberStyle> readNumberStyles(WorkbookArchive& archive, const QString& part) {
    QHash<int, NumberStyle> customStyles;
    std::vector<NumberStyle> styles;
    const auto getFormatId = [](const QXmlStreamReader& xml) {
        return xml.attributes().value("numFmtId").toInt();
    };
    archive.forEachElement(part, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"numFmt") {
            customStyles[getFormatId(xml)] = parseFormatCode(xml.attributes().value("formatCode").toString());
        } else if (xml.name() == u"cellXfs") {
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                styles.push_back(customStyles.value(getFormatId(xml), getBuiltInStyle(getFormatId(xml))));
            }
        }
    });
    return styles;
}

void readSheetCell(XmlScanner& xml, const WorkbookContext& context, SheetCell& cell) {
    const std::string_view type = xml.getAttribute("t");
    const std::size_t styleIndex = parseIndex(xml.getAttribute("s")).value_or(0);
    cell.text.clear();
    cell.formula.reset();
    cell.isDuration = false;
    bool hasValueElement = false;
    for (const int depth = xml.depth(); xml.findChild(depth);) {
        if (xml.name() == "v") {
            cell.text = xml.readText();
            hasValueElement = true;
        } else if (xml.name() == "is") {
            cell.text = readRichText(xml);
        } else if (xml.name() == "f") {
            const CellRange sharedRange = parseCellRange(xml.getAttribute("ref"));
            cell.isFilledDown = sharedRange.last.row > sharedRange.first.row;
            cell.formula = xml.readText();
        }
    }
    cell.isZero = cell.text == "0";
    if (!cell.text.empty()) {
        formatStoredValue(cell, type, styleIndex, context);
    } else if (cell.formula && !(type == "str" && hasValueElement)) {
        cell.text = formatUncalculatedFormula(*cell.formula);
    }
}

std::string formatUncalculatedFormula(std::string_view formula) {
    return '=' + simplifyText(formula);
}

} // namespace basislab::tables
