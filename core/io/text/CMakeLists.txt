basislab_add_sources(basislab_io
    formula_masking.cpp formula_masking.h
    formula_scanner.cpp formula_scanner.h
    markdown.cpp markdown.h
    markdown_escapes.cpp markdown_escapes.h
)
