#include "core/io/tables/table_text.h"

#include "core/base/number_text.h"
#include "core/base/progress.h"
#include "core/io/tables/encodings.h"
#include "core/io/tables/table_errors.h"
#include "core/io/tables/workbook.h"

#include <QFile>
#include <QStringConverter>

#include <array>
#include <format>
#include <string_view>

namespace basislab {
namespace {

constexpr qsizetype readChunkSize = 1 << 20;

struct BinaryFormat {
    std::string_view signature;
    const char* description;
    const char* errorHint = "Export the table as CSV.";
};

/// Throws an InputError that names the format if `bytes` start with the signature of an unsupported one.
void rejectBinaryFormat(const QByteArray& bytes) {
    using namespace std::string_view_literals;
    constexpr const char* matlabErrorHint = "Export the table as CSV, with writematrix or writetable.";
    constexpr const char* archiveErrorHint = "Decompress it, and open the table that it holds.";
    static constexpr auto formats = std::to_array<BinaryFormat>({
        {"\xD0\xCF\x11\xE0", "an old .xls file, or a workbook with a password", "Save it as .xlsx or CSV."},
        {"MATLAB 5.0 MAT-file", "a MATLAB .mat file", matlabErrorHint},
        {"MATLAB 7.3 MAT-file", "a MATLAB .mat file", matlabErrorHint},
        {"Octave-1-", "an Octave .mat file", "Export the table as CSV, with csvwrite."},
        {"\x93NUMPY", "a NumPy .npy file", "Export the table as CSV, with numpy.savetxt."},
        {"\x80\x04\x95", "a Python pickle"},
        {"\x80\x05\x95", "a Python pickle"},
        {"\x89HDF\r\n", "an HDF5 or NetCDF file"},
        {"CDF\x01", "a NetCDF file"},
        {"CDF\x02", "a NetCDF file"},
        {"PAR1\x15", "a Parquet file"},
        {"ARROW1\0"sv, "an Arrow or Feather file"},
        {"SQLite format 3\0"sv, "an SQLite database"},
        {"$FL2", "an SPSS .sav file"},
        {"$FL3", "an SPSS .zsav file"},
        {"<stata_dta>", "a Stata .dta file"},
        {"%PDF-", "a PDF document", "Copy the table from it, and paste it."},
        {"\x89PNG", "a PNG image", "Open the table as CSV or .xlsx."},
        {"\xFF\xD8\xFF", "a JPEG image", "Open the table as CSV or .xlsx."},
        {"\x1F\x8B", "compressed with gzip, as .gz, .rds and .RData files are",
         "Decompress it, or export the table as CSV."},
        {"\xFD\x37zXZ", "compressed with xz", archiveErrorHint},
        {"7z\xBC\xAF", "a 7z archive", archiveErrorHint},
    });
    for (const auto& [signature, description, errorHint] : formats) {
        if (bytes.startsWith(QByteArrayView(signature))) {
            tables::throwTableError(
                QString("This file is %1. BasisLab reads text tables and .xlsx workbooks. %2")
                    .arg(description, errorHint));
        }
    }
}

bool isArchive(const QByteArray& bytes) {
    return bytes.startsWith("PK\x03\x04");
}

void checkText(const QByteArray& text) {
    if (text.left(1024).contains('\0')) {
        throw FormatError(FormatField::encoding,
                          "This is a binary file, or text in an encoding such as utf-16le.");
    }
    if (!text.isValidUtf8()) {
        throw FormatError(FormatField::encoding,
                          "The file is not in UTF-8, so its encoding must be specified. "
                          "Excel's plain CSV is often in Western (windows-1252).");
    }
}

} // namespace

QByteArray loadTableBytes(const QString& path) {
    QFile file(path);
    const auto throwReadError = [&] {
        tables::throwTableError(QString("Cannot read %1: %2.").arg(path.simplified(), file.errorString()));
    };
    if (!file.open(QIODevice::ReadOnly)) {
        throwReadError();
    }
    tables::checkByteCount(file.size());
    QByteArray bytes;
    bytes.reserve(file.size());
    for (QByteArray chunk; !(chunk = file.read(readChunkSize)).isEmpty();) {
        tables::checkByteCount(bytes.size() + chunk.size());
        bytes += chunk;
        throwIfCancelled();
    }
    if (file.error() != QFile::NoError) {
        throwReadError();
    }
    return bytes;
}

QStringList readSheetNames(const QByteArray& bytes) {
    return isArchive(bytes) ? tables::Workbook(bytes).getSheetNames() : QStringList();
}

TableText::TableText(QByteArray bytes, TableFormat userFormat) : format(std::move(userFormat)) {
    tables::checkByteCount(bytes.size());
    rejectBinaryFormat(bytes);
    if (isArchive(bytes)) {
        tables::Workbook workbook(bytes);
        tables::Sheet sheet = workbook.readSelectedSheet(format);
        if (const qsizetype sheetCount = workbook.getSheetNames().size(); sheetCount > 1 && !format.sheet) {
            notes.append(
                {QString("Of %1 sheets, %2 is read.").arg(sheetCount).arg(tables::quoteExcerpt(sheet.name)),
                 FormatField::sheet});
        }
        if (sheet.hiddenRowCount > 0) {
            notes.append(
                {QString::fromStdString(std::format("Left out {} that the sheet hides or filters out.",
                                                    formatCount(sheet.hiddenRowCount, "row"))),
                 FormatField::hiddenCells});
        }
        if (sheet.hiddenRowCount > 0 || !sheet.annotations.hiddenColumns.empty()) {
            format.includesHiddenCells = false;
        }
        annotations = std::move(sheet.annotations);
        utf8 = sheet.csv;
        format.sheet = sheet.name;
        format.delimiter = ',';
        return;
    }
    if (format.sheet) {
        tables::throwTableError("The file is not a workbook, so it has no sheets.");
    }
    if (!format.encoding) {
        const auto detectedEncoding =
            QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8);
        format.encoding = QString(QStringConverter::nameForEncoding(detectedEncoding)).toLower();
    }
    if (QStringConverter::encodingForName(qPrintable(*format.encoding)) == QStringConverter::Utf8) {
        utf8 = std::move(bytes.remove(0, bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0));
    } else {
        utf8 = convertToUtf8(bytes, *format.encoding);
    }
    checkText(utf8);
}

} // namespace basislab
