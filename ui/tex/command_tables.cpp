#include "ui/tex/command_tables.h"

#include <cmath>

namespace basislab::tex {

const CommandTables& getCommands() {
    static const CommandTables tables;
    return tables;
}

std::optional<BigDelimiterSpec> parseBigDelimiterCommand(QStringView name) {
    static const CommandTable<double> heights{{u"big", 1.2}, {u"Big", 1.8}, {u"bigg", 2.4}, {u"Bigg", 3}};
    static const CommandTable<AtomClass> suffixes{
        {u"l", AtomClass::open}, {u"m", AtomClass::relation}, {u"r", AtomClass::close}};
    const AtomClass* atom = findEntry(suffixes, name.right(1));
    const double* height = findEntry(heights, atom ? name.chopped(1) : name);
    return height ? std::optional(BigDelimiterSpec{*height, atom ? *atom : AtomClass::ordinary})
                  : std::nullopt;
}

double parseLength(const QString& text) {
    // Ems per unit, for a 10 pt font.
    static const CommandTable<double> units{{u"em", 1},     {u"ex", 0.431}, {u"mu", 1 / 18.0}, {u"pt", 0.1},
                                            {u"mm", 0.285}, {u"cm", 2.845}, {u"in", 7.227}};
    constexpr double maxLength = 20;
    bool isNumber = false;
    const double* unit = findEntry(units, text.right(2));
    const double ems = unit ? text.chopped(2).toDouble(&isNumber) * *unit : 0;
    if (!isNumber || !std::isfinite(ems) || std::abs(ems) > maxLength) {
        throw FormulaError{QString("“%1” is not a length of at most 20em, such as 0.5em or 4pt").arg(text)};
    }
    return ems;
}

} // namespace basislab::tex
