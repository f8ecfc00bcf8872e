#pragma once

#include "core/io/tables/table_format.h"
#include "core/io/tables/workbook_sheet.h"

#include <QStringList>

namespace basislab::tables {

/// A reader for an .xlsx file.
class Workbook {
public:
    explicit Workbook(const QByteArray& bytes);

    QStringList getSheetNames() const;
    /// Reads `format.sheet`, a name or a number from 1, or else the first visible sheet that holds a table.
    Sheet readSelectedSheet(const TableFormat& format);

private:
    struct SheetEntry {
        QString name;
        QString part;
        bool isHidden = false;
    };

    const SheetEntry& findSheetEntry(const QString& nameOrNumber) const;
    Sheet readSheet(const SheetEntry& entry);

    WorkbookArchive archive_;
    QList<SheetEntry> sheets_;
    QString stringsPart_;
    QString stylesPart_;
    WorkbookContext context_;
};

} // namespace basislab::tables
