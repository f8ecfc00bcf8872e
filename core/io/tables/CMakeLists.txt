basislab_add_sources(basislab_io
    column_choice.cpp column_choice.h
    column_names.cpp column_names.h
    column_parser.cpp column_parser.h
    column_profile.cpp column_profile.h
    date_parsing.cpp date_parsing.h
    encodings.cpp encodings.h
    header_detection.cpp header_detection.h
    level_parser.cpp level_parser.h
    missing_marks.cpp missing_marks.h
    row_checks.cpp row_checks.h
    row_reader.cpp row_reader.h
    sheet_annotations.h
    summary_evidence.cpp summary_evidence.h
    summary_rows.cpp summary_rows.h
    table.cpp table.h
    table_cells.cpp table_cells.h
    table_dialect.cpp table_dialect.h
    table_errors.cpp table_errors.h
    table_format.cpp table_format.h
    table_import.cpp table_import.h
    table_layout.cpp table_layout.h
    table_matching.cpp table_matching.h
    table_omissions.cpp table_omissions.h
    table_points.cpp
    table_text.cpp table_text.h
    time_columns.cpp time_columns.h
    workbook.cpp workbook.h
    workbook_archive.cpp workbook_archive.h
    workbook_cells.cpp workbook_cells.h
    workbook_references.cpp workbook_references.h
    workbook_sheet.cpp workbook_sheet.h
    xml_scanner.cpp xml_scanner.h
)
