#include "core/io/tables/workbook.h"

#include "core/io/tables/table_errors.h"
#include "core/io/tables/workbook_references.h"

#include <QDir>
#include <QHash>
#include <QXmlStreamReader>

#include <algorithm>
#include <ranges>
#include <utility>

namespace basislab::tables {
namespace {

/// The package parts that one part refers to.
struct Relationships {
    QHash<QString, QString> sheetsById;
    QMultiHash<QString, QString> pathsByType;
};

Relationships readRelationships(WorkbookArchive& archive, const QString& part) {
    const QString directory = part.left(part.lastIndexOf('/') + 1);
    const QString relationshipsPart = directory + "_rels/" + part.mid(directory.size()) + ".rels";
    Relationships relationships;
    if (archive.hasPart(relationshipsPart)) {
        archive.forEachElement(relationshipsPart, [&](QXmlStreamReader& xml) {
            const QXmlStreamAttributes attributes = xml.attributes();
            const QString target = attributes.value("Target").toString();
            const QString path = QDir::cleanPath(target.startsWith('/') ? target.mid(1) : directory + target);
            const QString type = attributes.value("Type").toString().section('/', -1);
            relationships.pathsByType.insert(type, path);
            if (type == "worksheet") {
                relationships.sheetsById[attributes.value("Id").toString()] = path;
            }
        });
    }
    return relationships;
}

bool isAttributeTrue(const QXmlStreamAttributes& attributes, const char* name) {
    return attributes.value(name) == u"1" || attributes.value(name) == u"true";
}

/// Adds the cells of the totals row, if the table in `tablePart` has one.
void addTotalsRow(WorkbookArchive& archive, const QString& tablePart, SheetAnnotations& annotations) {
    archive.forEachElement(tablePart, [&](QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.name() == u"table" && attributes.value("totalsRowCount").toInt() > 0) {
            const auto [first, last] = parseCellRange(attributes.value("ref").toString().toStdString());
            for (int column = first.column; column <= std::min(last.column, maxColumnCount); ++column) {
                annotations.summaryCells.emplace(last.row, column);
            }
        }
    });
}

} // namespace

Workbook::Workbook(const QByteArray& bytes) : archive_(bytes) {
    const QString part = readRelationships(archive_, "").pathsByType.value("officeDocument");
    const Relationships relationships = readRelationships(archive_, part);
    if (relationships.sheetsById.isEmpty() || !part.endsWith(".xml")) {
        throwTableError("This is an archive, but not an .xlsx workbook. Save the sheet as .xlsx or CSV.");
    }
    stringsPart_ = relationships.pathsByType.value("sharedStrings");
    stylesPart_ = relationships.pathsByType.value("styles");
    archive_.forEachElement(part, [&](QXmlStreamReader& xml) {
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.name() == u"workbookPr" && attributes.hasAttribute("date1904")) {
            context_.uses1904Epoch = isAttributeTrue(attributes, "date1904");
        } else if (xml.name() == u"calcPr") {
            context_.mayHavePlaceholders = isAttributeTrue(attributes, "fullCalcOnLoad");
        }
        for (const QXmlStreamAttribute& id : attributes) {
            const QString sheet =
                id.name() == u"id" ? relationships.sheetsById.value(id.value().toString()) : "";
            if (xml.name() == u"sheet" && !sheet.isEmpty()) {
                sheets_.append({attributes.value("name").toString(), sheet,
                                attributes.value("state").endsWith(u"hidden", Qt::CaseInsensitive)});
            }
        }
    });
}

QStringList Workbook::getSheetNames() const {
    return sheets_ | std::views::transform(&SheetEntry::name) | std::ranges::to<QStringList>();
}

const Workbook::SheetEntry& Workbook::findSheetEntry(const QString& nameOrNumber) const {
    QStringList choices;
    for (const SheetEntry& sheet : sheets_) {
        if (sheet.name.compare(nameOrNumber, Qt::CaseInsensitive) == 0) {
            return sheet;
        }
        choices.append(quoteExcerpt(sheet.name));
    }
    if (const int number = nameOrNumber.toInt(); number >= 1 && number <= sheets_.size()) {
        return sheets_[number - 1];
    }
    throw FormatError(FormatField::sheet,
                      QString("The workbook has no sheet %1, only %2.")
                          .arg(quoteExcerpt(nameOrNumber), choices.mid(0, 12).join(", ")));
}

Sheet Workbook::readSelectedSheet(const TableFormat& format) {
    context_.decimalMark = format.decimalMark.value_or('.');
    context_.includesHiddenCells = format.includesHiddenCells.value_or(false);
    if (archive_.hasPart(stringsPart_)) {
        context_.sharedStrings = readSharedStrings(archive_.extractPart(stringsPart_));
    }
    if (archive_.hasPart(stylesPart_)) {
        context_.styles = readNumberStyles(archive_, stylesPart_);
    }
    Sheet bestSheet = format.sheet ? readSheet(findSheetEntry(*format.sheet)) : Sheet();
    for (const SheetEntry& entry : sheets_) {
        if (!format.sheet && !entry.isHidden && bestSheet.valueCount < minTableValueCount) {
            Sheet sheet = readSheet(entry);
            if (sheet.valueCount == minTableValueCount || sheet.csv.count('\n') > bestSheet.csv.count('\n')) {
                bestSheet = std::move(sheet);
            }
        }
    }
    if (bestSheet.hiddenRowCount > 0 && !bestSheet.csv.trimmed().contains('\n')) {
        throw FormatError(FormatField::hiddenCells,
                          QString("The data rows of the sheet %1 are hidden or filtered out.")
                              .arg(quoteExcerpt(bestSheet.name)));
    }
    if (bestSheet.csv.isEmpty()) {
        throw FormatError(FormatField::sheet,
                          format.sheet ? QString("The sheet %1 is empty.").arg(quoteExcerpt(bestSheet.name))
                                       : "The workbook's visible sheets are empty.");
    }
    return bestSheet;
}

Sheet Workbook::readSheet(const SheetEntry& entry) {
    Sheet sheet = convertSheet(archive_.extractPart(entry.part), context_);
    sheet.name = entry.name;
    for (const QString& tablePart : readRelationships(archive_, entry.part).pathsByType.values("table")) {
        if (archive_.hasPart(tablePart)) {
            addTotalsRow(archive_, tablePart, sheet.annotations);
        }
    }
    return sheet;
}

} // namespace basislab::tables
