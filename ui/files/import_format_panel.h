#pragma once

#include "core/io/tables/table_format.h"

#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace basislab {

/// Shows one row for each FormatField of a table's format, and lets the user override each field.
class ImportFormatPanel : public QWidget {
    Q_OBJECT

public:
    ImportFormatPanel();

    /// Returns the format fields that the user has overridden.
    const TableFormat& formatOverrides() const { return formatOverrides_; }
    void setFormatOverrides(const TableFormat& format);
    /// `activeFormat` is the format that the reader used, and `lines` are the file's first lines.
    /// `flaggedFields` are highlighted.
    void showFormat(const TableFormat& activeFormat, const QStringList& sheets, const QStringList& lines,
                    const QList<FormatField>& flaggedFields);

signals:
    void changed();

private:
    QWidget* makeComboBox(FormatField field);
    void overrideFormatField(FormatField field, const QString& text);

    TableFormat formatOverrides_;
    QFormLayout* form_;
    QLineEdit* missingMarksEdit_;
    std::vector<QWidget*> editors_;
};

} // namespace basislab
