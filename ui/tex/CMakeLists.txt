basislab_add_layer(basislab_tex AUTOMOC PCH widgets DEPENDS basislab_style basislab_io)
basislab_add_sources(basislab_tex
    alphabets.cpp
    box.cpp box.h
    command_tables.cpp command_tables.h
    formula.h
    formula_spans.cpp formula_spans.h
    glyph_boxes.cpp glyph_boxes.h
    line_breaking.cpp
    math_font.cpp math_font.h
    missing_glyphs.cpp
    outline_offset.cpp outline_offset.h
    paragraph.cpp paragraph.h
    parser.cpp parser.h
    parser_commands.cpp
    parser_grids.cpp
    rich_text.cpp rich_text.h
    rich_text_label.cpp rich_text_label.h
    scanner.cpp scanner.h
    speech.cpp
    stored_picture.cpp stored_picture.h
    symbols.cpp symbols.h
    text_column.cpp text_column.h
    typeset.cpp typeset.h
    typeset_grid.cpp
    typeset_rules.cpp
    typeset_scripts.cpp
)

find_file(BASISLAB_MATH_FONT latinmodern-math.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/texmf/fonts/opentype/public/lm-math DOC "Latin Modern Math, as in Debian's fonts-lmodern")
set_source_files_properties(${BASISLAB_MATH_FONT} PROPERTIES QT_RESOURCE_ALIAS math.otf)
qt_add_resources(basislab_tex math_font PREFIX / FILES ${BASISLAB_MATH_FONT} OPTIONS --no-compress)
