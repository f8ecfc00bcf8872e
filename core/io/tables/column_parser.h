#pragma once

#include "core/base/samples.h"
#include "core/base/time_scale.h"
#include "core/io/tables/table_cells.h"
#include "core/io/tables/table_format.h"

namespace basislab::tables {

/// The decimal marks that have occurred in unambiguous numbers.
struct DecimalMarks {
    bool hasPoint = false;
    bool hasComma = false;

    void addCell(const Cell& cell);
};

struct ParsedColumn {
    Values values;
    TimeScale timeScale = TimeScale::none;
    QString unit;
    std::optional<char> decimalMark;    ///< Set for a numeric column.
    std::optional<DateOrder> dateOrder; ///< Set if the order affects the dates.
    QList<TableNote> notes;
};

/// Parses a column under each candidate decimal mark and date order. `finish()` selects the one that is valid
/// for all cells.
class ColumnParser {
public:
    /// `label` names the column in messages.
    ColumnParser(QString label, TableFormat format);

    /// Parses the cell `text`. Throws InputError if `text` is neither a missing value nor a finite value.
    Cell parseValue(std::string_view text, int line);
    void appendCell(const Cell& cell);
    /// Returns the parsed column. If neither the format nor the column determines the convention, uses
    /// `tableMarks` from the rest of the table. Throws FormatError if the convention remains ambiguous.
    ParsedColumn finish(DecimalMarks tableMarks);

private:
    /// The first cell that satisfies some condition, for use in messages.
    struct CellEvidence {
        int line = 0;
        QString text;

        bool isSet() const { return line > 0; }
        void recordIf(bool condition, std::string_view cell, int cellLine);
    };

    bool isMarkedMissing(std::string_view text, const Cell& cell) const;
    void checkUnit(std::string_view text, int line);
    QString formatCellMessage(const CellEvidence& cell, const QString& statement) const;
    QString formatMismatch(const CellEvidence& lhs, const CellEvidence& rhs, const char* cause) const;
    int checkConvention(int convention, FormatField field) const;
    int selectDecimalConvention(DecimalMarks tableMarks);
    int inferDecimalConvention(DecimalMarks tableMarks);
    int selectDateConvention();
    std::vector<int> findValidDateOrders() const;
    void finishNumbers(DecimalMarks tableMarks);
    void finishDates();

    QString label_;
    TableFormat format_;
    Values missingNumbers_;
    CellType cellType_ = CellType::missing;
    std::array<Values, 3> candidates_;
    std::array<CellEvidence, 3> counterexamples_;
    CellEvidence firstCell_;
    CellEvidence ambiguousCell_;
    CellEvidence shortYearCell_;
    CellEvidence cellWithUnit_;
    CellEvidence cellWithoutUnit_;
    std::string unit_;
    bool hasHundreds_ = false;
    bool areAllYearRanges_ = true;
    ParsedColumn column_;
};

} // namespace basislab::tables
